#include "formats/gain-report-sections-private.h"

#include <glib/gi18n-lib.h>

#define MAX_NETS 40

/* What a rewritten net carries, unless that is just what the user drew; or NULL. */
static char *
describe_origin (const GainSchedule *schedule, guint net)
{
  GainOrigin origin = schedule->origins[net];
  const char *id = origin.net != GAIN_NO_NET ? schedule->source->nets[origin.net].id : NULL;
  GString *text;

  if (id == NULL
      || (origin.factor == 1 && origin.shift == 0
          && g_str_equal (id, schedule->program->circuit->nets[net].id)))
    return NULL;
  if (origin.factor == 0)
    return g_strdup_printf (_ ("a part of %s"), id);

  text = g_string_new (NULL);
  if (origin.factor != 1)
    g_string_append_printf (text, "%s × ", gain_figure (origin.factor, 6).text);
  g_string_append (text, id);
  if (origin.shift != 0)
    g_string_append_printf (text, origin.shift < 0 ? " − %s" : " + %s",
                            gain_figure (fabs (origin.shift), 6).text);
  return g_string_free (text, FALSE);
}

/* @zero_points is by net: that of the input itschedule, or of an output that reads it. */
static guint
add_origin_rows (GainTable *table, const GainSchedule *schedule, const int *zero_points)
{
  const GainNetlist *circuit = schedule->program->circuit;
  guint n_rewritten = 0;

  for (guint net = 0; net < circuit->n_nets; net++)
    {
      g_autofree char *origin = describe_origin (schedule, net);

      if (origin != NULL && n_rewritten++ < MAX_NETS)
        gain_table_add_row (table, circuit->nets[net].id, origin,
                            zero_points[net] != 0 ? gain_figure (zero_points[net], 10).text : "", NULL);
    }
  return n_rewritten;
}

void
gain_report_append_origins (GString *out, const GainSchedule *schedule)
{
  const GainProgram *program = schedule->program;
  const GainNetlist *circuit = program->circuit;
  g_autoptr (GainTable) table = gain_table_new ("llr");
  g_autofree int *zero_points = g_new0 (int, circuit->n_nets);
  guint n_rewritten;

  for (guint i = 0; i < circuit->n_inputs; i++)
    zero_points[circuit->inputs[i]] = program->level_codes[circuit->inputs[i]];
  for (guint o = 0; o < circuit->n_outputs; o++)
    if (program->output_zero_points[o] != 0)
      zero_points[circuit->outputs[o].net] = program->output_zero_points[o];

  gain_table_add_row (table, _ ("Net"), _ ("Carries"), _ ("Zero point"), NULL);
  n_rewritten = add_origin_rows (table, schedule, zero_points);
  if (n_rewritten == 0)
    return;
  g_string_append_printf (out, "\n%s\n", _ ("Rewritten nets"));
  gain_table_append_to (table, out, 2);
  if (n_rewritten > MAX_NETS)
    gain_text_line (out, 2,
                    g_dngettext (GETTEXT_PACKAGE, "The schedule has %u more.", "The schedule has %u more.",
                                 n_rewritten - MAX_NETS),
                    n_rewritten - MAX_NETS);
}
