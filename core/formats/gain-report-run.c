#include "formats/gain-report-sections-private.h"

#include <glib/gi18n-lib.h>

#define DIGITS 4
#define TIME_SCALE_DIGITS 7
#define MAX_INTEGRATORS 40

static char *
describe_seconds (double seconds, int digits)
{
  static const char *const units[] = { "s", "ms", "µs", "ns", "ps" };
  /* Rounded first, so that a hair below a second is not 1000 ms. */
  double amount = g_ascii_strtod (gain_figure (seconds, digits).text, NULL);
  guint unit = 0;

  for (; amount > 0 && amount < 1 && unit + 1 < G_N_ELEMENTS (units); unit++)
    amount *= 1000;
  return g_strdup_printf ("%s %s", gain_figure (amount, digits).text, units[unit]);
}

static char *
describe_time_scale (const GainRun *run, double time_scale)
{
  g_autofree char *seconds = describe_seconds (time_scale, TIME_SCALE_DIGITS);

  if (run->min_time_scale == time_scale && run->max_time_scale == time_scale)
    return g_strdup_printf (_ ("%s for each unit of model time, as pinned"), seconds);
  return g_strdup_printf (_ ("%s for each unit of model time"), seconds);
}

void
gain_report_add_run_rows (GainTable *table, const GainSchedule *schedule)
{
  const GainRun *run = &schedule->source->run;
  double time_scale = schedule->program->time_scale;
  g_autofree char *span =
      g_strdup_printf (_ ("to model time %s, with errors counted up to %s"),
                       gain_figure (run->duration, 15).text, gain_figure (run->horizon, 15).text);
  g_autofree char *scale = describe_time_scale (run, time_scale);
  g_autofree char *machine_time = describe_seconds (run->duration * time_scale, DIGITS);

  gain_table_add_row (table, C_ ("noun", "Run"), span, NULL);
  gain_table_add_row (table, _ ("Time scale"), scale, NULL);
  gain_table_add_row (table, _ ("Machine time"), machine_time, NULL);
}

void
gain_report_append_integrators (GString *out, const GainSchedule *schedule)
{
  const GainProgram *program = schedule->program;
  const GainNetlist *circuit = program->circuit;
  guint n_shown = MIN (circuit->n_states, MAX_INTEGRATORS);
  guint n_hidden = circuit->n_states - n_shown;
  g_autoptr (GainTable) table = gain_table_new ("lrrrr");
  const char *headings[] = { _ ("Net"), _ ("Rate 1/s"), _ ("Initial code"), _ ("Starts from"), _ ("Ideal") };

  gain_table_add_cells (table, headings);
  for (guint i = 0; i < n_shown; i++)
    {
      guint net = circuit->states[i];

      gain_table_add_row (table, circuit->nets[net].id, gain_figure (program->rates[net], 15).text,
                          gain_figure (program->level_codes[net], 15).text,
                          gain_figure (gain_program_realized_const (program, net), 6).text,
                          gain_figure (circuit->nets[net].range.low, 6).text, NULL);
    }
  g_string_append_printf (out, "\n%s\n", _ ("Integrators"));
  gain_table_append_to (table, out, 2);
  if (n_hidden > 0)
    gain_text_line (
        out, 2,
        g_dngettext (GETTEXT_PACKAGE, "The schedule has %u more.", "The schedule has %u more.", n_hidden),
        n_hidden);
}

void
gain_report_append_time_within (GString *out, const GainSchedule *schedule, guint output)
{
  const GainBudget *budget = &schedule->budgets[output];
  bool has_tolerance = schedule->program->circuit->outputs[output].tolerance > 0;
  GainFigure until = gain_figure_down (budget->within_until, DIGITS);

  /* Nothing was simulated, or the file does not say. */
  if (budget->worst_input == NULL && budget->within_until == 0)
    return;
  if (budget->within_until >= schedule->source->run.duration)
    gain_text_line (out, 2, "%s",
                    has_tolerance
                        ? _ ("In simulation it stays within its tolerance for the whole run.")
                        : _ ("In simulation it errs by less than a tenth of its width for the whole run."));
  else
    gain_text_line (out, 2,
                    has_tolerance
                        ? _ ("In simulation it stays within its tolerance up to time %s.")
                        : _ ("In simulation it errs by less than a tenth of its width up to time %s."),
                    until.text);
}
