#include "formats/gain-csv-private.h"
#include "formats/gain-samples-csv-private.h"
#include "model/gain-number-private.h"

/* Headings are for programs, so they are not translated. */
static void
append_heading (GString *csv, GHashTable *taken, const char *id, const char *suffix)
{
  GString *heading = g_string_append (g_string_new (id), suffix);

  while (g_hash_table_contains (taken, heading->str))
    g_string_append_c (heading, '_');
  g_string_append_c (csv, ',');
  gain_csv_append_heading (csv, heading->str);
  g_hash_table_add (taken, g_string_free (heading, FALSE));
}

/* The outputs come first and keep their ids; any other column gives way. */
static void
append_header (GString *csv, const GainNetlist *circuit, bool timed)
{
  g_autoptr (GHashTable) taken = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < circuit->n_outputs; i++)
    append_heading (csv, taken, circuit->outputs[i].id, "");
  for (guint i = 0; i < circuit->n_inputs; i++)
    append_heading (csv, taken, circuit->nets[circuit->inputs[i]].id, "");
  for (guint i = 0; i < circuit->n_outputs; i++)
    {
      append_heading (csv, taken, circuit->outputs[i].id, ".exact");
      append_heading (csv, taken, circuit->outputs[i].id, ".error");
      if (timed)
        append_heading (csv, taken, circuit->outputs[i].id, ".time");
    }
  append_heading (csv, taken, "clips", "");
  append_heading (csv, taken, "out-of-range", "");
  g_string_erase (csv, 0, 1);
  g_string_append_c (csv, '\n');
}

static void
append_number (GString *csv, double value)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  if (isfinite (value))
    g_string_append (csv, gain_number_format (text, value));
  g_string_append_c (csv, ',');
}

static void
append_row (
    GString *csv, const GainSampleRun *run, guint row, const double *inputs, const GainNetlist *circuit)
{
  const double *decoded = run->decoded + (gsize) row * circuit->n_outputs;
  const double *exact = run->exact + (gsize) row * circuit->n_outputs;
  GainSampleStatus status = run->statuses[row];

  for (guint i = 0; i < circuit->n_outputs; i++)
    append_number (csv, decoded[i]);
  for (guint i = 0; i < circuit->n_inputs; i++)
    append_number (csv, inputs[i]);
  for (guint i = 0; i < circuit->n_outputs; i++)
    {
      append_number (csv, exact[i]);
      append_number (csv, decoded[i] - exact[i]);
      if (run->times != NULL)
        append_number (csv, run->times[(gsize) row * circuit->n_outputs + i]);
    }
  g_string_append (csv, status.clipped_net != GAIN_NO_NET ? "1," : "0,");
  g_string_append (csv, status.outside_input != GAIN_NO_NET ? "1\n" : "0\n");
}

GBytes *
gain_sample_run_to_csv (const GainSampleRun *run, const GainSamples *samples, const GainNetlist *circuit)
{
  GString *csv = g_string_new (NULL);

  append_header (csv, circuit, run->times != NULL);
  for (guint row = 0; row < run->n_rows; row++)
    append_row (csv, run, row, gain_samples_get_row (samples, row), circuit);
  return g_string_free_to_bytes (csv);
}

/* The times come first, where a spreadsheet looks for a chart's axis, but they too give way to an output. */
static void
append_trace_header (GString *csv, const GainNetlist *circuit)
{
  g_autoptr (GHashTable) taken = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GString) outputs = g_string_new (NULL);

  for (guint i = 0; i < circuit->n_outputs; i++)
    append_heading (outputs, taken, circuit->outputs[i].id, "");
  append_heading (csv, taken, "time", "");
  append_heading (csv, taken, "machine-seconds", "");
  g_string_append (csv, outputs->str);
  for (guint i = 0; i < circuit->n_outputs; i++)
    {
      append_heading (csv, taken, circuit->outputs[i].id, ".exact");
      append_heading (csv, taken, circuit->outputs[i].id, ".error");
    }
  for (guint i = 0; i < circuit->n_nets; i++)
    append_heading (csv, taken, circuit->nets[i].id, ".volts");
  g_string_erase (csv, 0, 1);
  g_string_append_c (csv, '\n');
}

static void
append_trace_row (GString *csv, const GainTrace *trace, guint step)
{
  const GainProgram *program = trace->schedule->program;

  append_number (csv, trace->times[step]);
  append_number (csv, trace->times[step] * program->time_scale);
  for (guint i = 0; i < program->circuit->n_outputs; i++)
    append_number (csv, gain_trace_get_decoded (trace, step, i));
  for (guint i = 0; i < program->circuit->n_outputs; i++)
    {
      append_number (csv, gain_trace_get_exact (trace, step, i));
      append_number (csv, gain_trace_get_decoded (trace, step, i) - gain_trace_get_exact (trace, step, i));
    }
  for (guint i = 0; i < program->circuit->n_nets; i++)
    append_number (csv, gain_trace_get_volts (trace, step, i));
  csv->str[csv->len - 1] = '\n';
}

GBytes *
gain_trace_to_csv (const GainTrace *self)
{
  GString *csv = g_string_new (NULL);

  append_trace_header (csv, self->schedule->program->circuit);
  for (guint step = 0; step < self->n_times; step++)
    append_trace_row (csv, self, step);
  return g_string_free_to_bytes (csv);
}
