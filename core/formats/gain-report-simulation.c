#include "formats/gain-report-private.h"
#include "formats/gain-text-private.h"

#include <glib/gi18n-lib.h>

#define DIGITS 6
#define ERROR_DIGITS 4
#define CODE_DIGITS 10
#define MAX_NETS 40
#define MAX_LINES 5

static void
append_preamble (GString *out, const GainSchedule *schedule)
{
  gain_text_line (
      out, 0, "%s",
      _ ("Simulated, with the target’s gain error, offset and noise at zero. This proves nothing."));
  if (!schedule->legal)
    gain_text_line (out, 0, "%s", _ ("Warning: the schedule is not legal."));
}

/* What a file says is not proven until it is checked. */
static GainFigure
stated_bound (const GainSchedule *schedule, guint output)
{
  return gain_figure_up (schedule->budgets[output].total, ERROR_DIGITS);
}

static const char *
stated_heading (const GainSchedule *schedule)
{
  return schedule->simulated ? _ ("Simulated total") : _ ("Stated bound");
}

static void
append_inputs_outside (GString *out, const GainSimulation *self)
{
  const GainNetlist *circuit = self->schedule->program->circuit;

  for (guint i = 0; i < circuit->n_inputs; i++)
    if (!gain_simulation_is_in_range (self, i))
      gain_text_line (
          out, 0, _ ("Warning: “%s” is outside its declared range, so the schedule’s figures do not apply."),
          circuit->nets[circuit->inputs[i]].id);
}

static void
append_point_warnings (GString *out, const GainSimulation *self)
{
  const GainNetlist *circuit = self->schedule->program->circuit;
  guint clipped = gain_simulation_first_clip (self);

  append_inputs_outside (out, self);
  if (clipped != GAIN_NO_NET)
    gain_text_line (out, 0, _ ("Warning: “%s” clips. What follows it is shown as if there were no rails."),
                    circuit->nets[clipped].id);
}

static void
append_point_outputs (GString *out, const GainSimulation *self)
{
  const GainNetlist *circuit = self->schedule->program->circuit;
  g_autoptr (GainTable) table = gain_table_new ("lrrrrr");

  gain_table_add_row (table, _ ("Output"), _ ("Decoded"), _ ("Exact"), _ ("Error"), _ ("Stated bound"),
                      _ ("ADC code"), NULL);
  for (guint i = 0; i < circuit->n_outputs; i++)
    gain_table_add_row (table, circuit->outputs[i].id,
                        gain_figure (gain_simulation_get_decoded (self, i), DIGITS).text,
                        gain_figure (gain_simulation_get_exact (self, i), DIGITS).text,
                        gain_figure (gain_simulation_get_error (self, i), ERROR_DIGITS).text,
                        stated_bound (self->schedule, i).text,
                        gain_figure (gain_simulation_get_adc_code (self, i), CODE_DIGITS).text, NULL);
  g_string_append_c (out, '\n');
  gain_table_append_to (table, out, 2);
}

static void
add_net_row (GainTable *table, const GainSimulation *self, guint index)
{
  const GainProgram *program = self->schedule->program;
  const GainNet *net = &program->circuit->nets[index];
  double realized = ldexp (self->volts[index], -program->scale_log2[index]);
  GainFigure code = { "" };

  if (net->kind == GAIN_CELL_INPUT)
    code = gain_figure (gain_simulation_get_dac_code (self, net->input), CODE_DIGITS);
  else if (net->kind == GAIN_CELL_CONST)
    code = gain_figure (program->level_codes[index], CODE_DIGITS);
  gain_table_add_row (table, net->id, gain_figure (realized, DIGITS).text,
                      gain_figure (gain_simulation_get_value (self, index), DIGITS).text,
                      gain_figure (self->volts[index], DIGITS).text, code.text,
                      gain_simulation_clips (self, index) ? C_ ("net", "clips") : "", NULL);
}

static void
append_net_table (GString *out, const GainTable *table, guint n_shown, guint n_nets)
{
  g_string_append_c (out, '\n');
  if (n_shown > 0)
    gain_table_append_to (table, out, 2);
  if (n_shown < n_nets)
    gain_text_line (out, 2,
                    g_dngettext (GETTEXT_PACKAGE, "The JSON report has %u more net.",
                                 "The JSON report has %u more nets.", n_nets - n_shown),
                    n_nets - n_shown);
}

/* Of a large design, only the nets that clip. */
static void
append_point_nets (GString *out, const GainSimulation *self)
{
  guint n_nets = self->schedule->program->circuit->n_nets;
  g_autoptr (GainTable) table = gain_table_new ("lrrrrl");
  guint n_shown = 0;

  gain_table_add_row (table, _ ("Net"), _ ("Realized"), _ ("Exact"), _ ("Volts"), _ ("DAC code"), "", NULL);
  for (guint i = 0; i < n_nets && n_shown < MAX_NETS; i++)
    if (n_nets <= MAX_NETS || gain_simulation_clips (self, i))
      {
        add_net_row (table, self, i);
        n_shown++;
      }
  append_net_table (out, table, n_shown, n_nets);
}

GBytes *
gain_simulation_to_report (const GainSimulation *self)
{
  GString *out = g_string_new (NULL);

  append_preamble (out, self->schedule);
  append_point_warnings (out, self);
  append_point_outputs (out, self);
  append_point_nets (out, self);
  return g_string_free_to_bytes (out);
}

static void
append_outside (GString *out,
                const GainSampleRun *run,
                const GainSamples *samples,
                const GainNetlist *circuit)
{
  guint n_shown = 0;

  if (run->n_outside > 0)
    gain_text_line (
        out, 0,
        g_dngettext (
            GETTEXT_PACKAGE,
            "Warning: %u sample is outside the declared ranges, where the schedule’s figures do not apply.",
            "Warning: %u samples are outside the declared ranges, where the schedule’s figures do not apply.",
            run->n_outside),
        run->n_outside);
  for (guint row = 0; row < run->n_rows && n_shown < MAX_LINES; row++)
    {
      guint input = run->statuses[row].outside_input;

      if (input == GAIN_NO_NET)
        continue;
      gain_text_line (out, 2, _ ("line %u: %s=%s"), g_array_index (samples->lines, guint, row),
                      circuit->nets[circuit->inputs[input]].id,
                      gain_figure (gain_samples_get_row (samples, row)[input], 15).text);
      n_shown++;
    }
}

static void
append_clipped (GString *out,
                const GainSampleRun *run,
                const GainSamples *samples,
                const GainNetlist *circuit)
{
  guint row = 0;

  gain_text_line (out, 0, _ ("Samples that clip: %u of %u (%s%%)."), run->n_clipped, run->n_rows,
                  gain_figure (100.0 * run->n_clipped / run->n_rows, 3).text);
  if (run->n_clipped == 0)
    return;
  while (run->statuses[row].clipped_net == GAIN_NO_NET)
    row++;
  gain_text_line (out, 2, _ ("The first is on line %u, at “%s”."), g_array_index (samples->lines, guint, row),
                  circuit->nets[run->statuses[row].clipped_net].id);
}

GBytes *
gain_sample_run_to_report (const GainSampleRun *run, const GainSamples *samples, const GainSchedule *schedule)
{
  const GainNetlist *circuit = schedule->program->circuit;
  g_autoptr (GainTable) table = gain_table_new ("lrrrrr");
  GString *out = g_string_new (NULL);

  append_preamble (out, schedule);
  if (run->times != NULL)
    gain_text_line (out, 0, _ ("Each sample is a run, and its error is its worst up to t = %s."),
                    gain_figure (schedule->source->run.horizon, DIGITS).text);
  append_outside (out, run, samples, circuit);
  append_clipped (out, run, samples, circuit);

  gain_table_add_row (table, _ ("Output"), _ ("Max error"), _ ("RMS error"), _ ("Effective bits"),
                      stated_heading (schedule), _ ("Undefined rows"), NULL);
  for (guint i = 0; i < circuit->n_outputs; i++)
    {
      const GainSampleErrors *errors = &run->errors[i];

      gain_table_add_row (table, circuit->outputs[i].id, gain_figure (errors->max_error, ERROR_DIGITS).text,
                          gain_figure (errors->rms_error, ERROR_DIGITS).text,
                          gain_figure_tenths (errors->effective_bits).text, stated_bound (schedule, i).text,
                          gain_figure (errors->n_undefined, CODE_DIGITS).text, NULL);
    }
  g_string_append_c (out, '\n');
  gain_table_append_to (table, out, 2);
  return g_string_free_to_bytes (out);
}

static void
append_trace_course (GString *out, const GainTrace *self)
{
  const GainProgram *program = self->schedule->program;
  const GainRun *run = &self->schedule->source->run;

  gain_text_line (
      out, 0, _ ("The run lasts until t = %s, which takes %s s on the machine. Errors count up to t = %s."),
      gain_figure (run->duration, DIGITS).text,
      gain_figure (run->duration * program->time_scale, ERROR_DIGITS).text,
      gain_figure (run->horizon, DIGITS).text);
  if (self->overload_net != GAIN_NO_NET)
    gain_text_line (
        out, 0,
        _ ("Warning: “%s” is the first to clip, at t = %s. What follows is shown as if there were no rails."),
        program->circuit->nets[self->overload_net].id, gain_figure (self->overload_time, ERROR_DIGITS).text);
  else if (self->stop_reason == NULL)
    gain_text_line (out, 0, "%s", _ ("Nothing clips in this run."));
  if (self->stop_reason != NULL)
    gain_text_line (out, 0, "%s", self->stop_reason);
}

static void
append_trace_outputs (GString *out, const GainTrace *self)
{
  const GainNetlist *circuit = self->schedule->program->circuit;
  bool has_tolerance = gain_netlist_has_tolerance (circuit);
  g_autoptr (GainTable) table = gain_table_new (has_tolerance ? "lrrrrrr" : "lrrrrr");
  const char *headings[] = { _ ("Output"),
                             _ ("Worst error"),
                             _ ("At t"),
                             _ ("Decoded"),
                             _ ("Exact"),
                             stated_heading (self->schedule),
                             _ ("In tolerance until t") };

  gain_table_add_cells (table, headings);
  for (guint i = 0; i < circuit->n_outputs; i++)
    {
      GainFigure figures[] = {
        gain_figure (self->worst_errors[i].size, ERROR_DIGITS),
        gain_figure (self->worst_errors[i].time, ERROR_DIGITS),
        gain_figure (self->worst_decoded[i], DIGITS),
        gain_figure (self->worst_exact[i], DIGITS),
        stated_bound (self->schedule, i),
        gain_figure (fmin (self->missed_at[i], self->reached), ERROR_DIGITS),
      };
      const char *cells[G_N_ELEMENTS (headings)] = { circuit->outputs[i].id };

      if (circuit->outputs[i].tolerance == 0)
        figures[G_N_ELEMENTS (figures) - 1] = (GainFigure){ "" };
      for (gsize k = 0; k < G_N_ELEMENTS (figures); k++)
        cells[k + 1] = figures[k].text;
      gain_table_add_cells (table, cells);
    }
  g_string_append_c (out, '\n');
  gain_table_append_to (table, out, 2);
}

static void
append_trace_nets (GString *out, const GainTrace *self)
{
  const GainProgram *program = self->schedule->program;
  guint n_nets = program->circuit->n_nets;
  g_autoptr (GainTable) table = gain_table_new ("lrrrl");
  guint n_shown = 0;

  gain_table_add_row (table, _ ("Net"), _ ("Peak volts"), _ ("At t"), _ ("Headroom (dB)"), "", NULL);
  for (guint i = 0; i < n_nets && n_shown < MAX_NETS; i++)
    if (n_nets <= MAX_NETS || gain_trace_clips (self, i))
      {
        GainPeak peak = self->peaks_volts[i];

        gain_table_add_row (
            table, program->circuit->nets[i].id, gain_figure (peak.size, ERROR_DIGITS).text,
            gain_figure (peak.time, ERROR_DIGITS).text,
            gain_figure_tenths (20 * log10 (program->target->half_span_volts / peak.size)).text,
            gain_trace_clips (self, i) ? C_ ("net", "clips") : "", NULL);
        n_shown++;
      }
  append_net_table (out, table, n_shown, n_nets);
}

GBytes *
gain_trace_to_report (const GainTrace *self)
{
  g_autoptr (GainSimulation) start = gain_trace_get_simulation (self, 0);
  GString *out = g_string_new (NULL);

  append_preamble (out, self->schedule);
  append_inputs_outside (out, start);
  append_trace_course (out, self);
  append_trace_outputs (out, self);
  append_trace_nets (out, self);
  return g_string_free_to_bytes (out);
}
