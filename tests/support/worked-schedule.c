#include "worked-schedule.h"

#include "formats/gain-schedule-xml.h"

#include <string.h>

static const char worked[] =
    "<schedule version='1' mode='per-net' legal='true' scale-log2='-1' out-descale-log2='1' mul-vref='0.5'>\n"
    "<netlist version='1' name='worked'>\n"
    "<input id='a' min='-1' max='1'/> <input id='b' min='-1' max='1'/>\n"
    "<mul id='p' a='a' b='b'/> <const id='c' value='0.25'/>\n"
    "<sum id='s'> <term from='p' weight='0.5'/> <term from='a' weight='0.25'/> <term from='c'/> </sum>\n"
    "<output id='y' from='s' tolerance='0.05'/>\n"
    "</netlist>\n"
    "<target version='1' name='paper'> <rails low='-1' high='1' headroom='1'/>\n"
    "<scale min-log2='-8' max-log2='0'/> <weights bits='8' max='1.984375'/>\n"
    "<reference volts='0.5 0.25' shared='true'/> <dac bits='8' channels='4'/> <adc bits='8' channels='4'/>\n"
    "<fabric cells='16' multipliers='4' fan-in='4'/> </target>\n"
    "<quantized>\n"
    "<output id='y' from='s'/>\n"
    "<sum id='s' scale-log2='-1' volt-min='-0.3' volt-max='0.51'>\n"
    "<term from='p' code='32' weight='0.5'/>\n"
    "<term from='a' code='16' weight='0.25'/>\n"
    "<term from='c' code='64' weight='1'/> </sum>\n"
    "<input id='b' scale-log2='-1' volt-min='-0.51' volt-max='0.51'/>\n"
    "<input id='a' scale-log2='-1' volt-min='-0.51' volt-max='0.51'/>\n"
    "<mul id='p' a='a' b='b' vref='0.5' scale-log2='-1' volt-min='-0.52' volt-max='0.52'/>\n"
    "<const id='c' code='16' scale-log2='-1' volt-min='0.12' volt-max='0.13'/>\n"
    "</quantized>\n"
    "<budget output='y' total='0.03125'>\n"
    "<term source='adc-quant' net='s' error='0.0078125'/> <term source='dac-quant' error='0.0234375'/>\n"
    "</budget>\n"
    "</schedule>\n";

char *
worked_schedule_text (const char *find, ...)
{
  GString *text = g_string_new (worked);
  va_list arguments;

  va_start (arguments, find);
  for (; find != NULL; find = va_arg (arguments, const char *))
    {
      guint n_replaced = g_string_replace (text, find, va_arg (arguments, const char *), 0);

      g_assert_cmpuint (n_replaced, >, 0);
    }
  va_end (arguments);
  return g_string_free (text, FALSE);
}

GainSchedule *
worked_schedule_parse (const char *text, GError **error)
{
  g_autoptr (GBytes) xml = g_bytes_new (text, strlen (text));

  return gain_schedule_new_from_bytes (xml, "worked.xml", error);
}

GainSchedule *
worked_schedule_new (const char *find, const char *replacement)
{
  g_autofree char *text = worked_schedule_text (find, replacement, NULL);
  g_autoptr (GError) error = NULL;
  GainSchedule *schedule = worked_schedule_parse (text, &error);

  g_assert_no_error (error);
  return schedule;
}
