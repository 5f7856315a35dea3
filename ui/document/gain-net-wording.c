#include "document/gain-net-wording.h"

#include "document/gain-readout.h"

#include <glib/gi18n.h>

static char *
describe_range (const char *format, double low, double high)
{
  return g_strdup_printf (format, gain_readout (low, 4, GAIN_ROUND_DOWN).text,
                          gain_readout (high, 4, GAIN_ROUND_UP).text);
}

char *
gain_net_describe_values (const GainSchedule *schedule, guint net)
{
  GainInterval swing = schedule->swings[net];
  int scale_log2 = schedule->program->scale_log2[net];

  return describe_range (_ ("%s to %s"), ldexp (swing.low, -scale_log2), ldexp (swing.high, -scale_log2));
}

char *
gain_net_describe_volts (const GainSchedule *schedule, guint net)
{
  return describe_range (_ ("%s to %s V"), schedule->swings[net].low, schedule->swings[net].high);
}

char *
gain_net_describe_headroom (const GainSchedule *schedule, guint net)
{
  double headroom_db = gain_schedule_headroom_db (schedule, net);

  /* An excess promises nothing, so it is rounded as the violation's own sentence has it. */
  if (headroom_db < 0)
    return g_strdup_printf (_ ("%s dB over the rails"),
                            gain_readout (-headroom_db, 3, GAIN_ROUND_NEAREST).text);
  return g_strdup_printf (_ ("%s dB"), gain_readout_tenths (headroom_db).text);
}

char *
gain_net_describe_origin (const GainSchedule *schedule, guint net)
{
  GainOrigin origin;
  const char *id;
  GString *text;

  if (schedule->origins == NULL || schedule->origins[net].net == GAIN_NO_NET)
    return NULL;
  origin = schedule->origins[net];
  id = schedule->source->nets[origin.net].id;
  if (origin.factor == 0)
    return g_strdup_printf (_ ("a part of %s"), id);
  if (origin.factor == 1 && origin.shift == 0 && g_str_equal (id, schedule->program->circuit->nets[net].id))
    return NULL;

  text = g_string_new (NULL);
  if (origin.factor != 1)
    g_string_append_printf (text, "%s × ", gain_readout (origin.factor, 6, GAIN_ROUND_NEAREST).text);
  g_string_append (text, id);
  if (origin.shift != 0)
    g_string_append_printf (text, origin.shift < 0 ? " − %s" : " + %s",
                            gain_readout (fabs (origin.shift), 6, GAIN_ROUND_NEAREST).text);
  return g_string_free (text, FALSE);
}
