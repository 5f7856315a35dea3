#include "formats/gain-json-private.h"
#include "formats/gain-simulation-json-private.h"

static GainJson *
begin_document (const GainSchedule *schedule)
{
  GainJson *json = gain_json_new ();

  gain_json_begin_object (json, NULL);
  gain_json_integer (json, "version", 1);
  gain_json_string (json, "basis", "simulated");
  gain_json_boolean (json, "legal", schedule->legal);
  return json;
}

static void
add_point_input (GainJson *json, const GainSimulation *self, guint input)
{
  const GainNetlist *circuit = self->schedule->program->circuit;

  gain_json_begin_object (json, NULL);
  gain_json_net (json, "id", circuit, circuit->inputs[input]);
  gain_json_number (json, "value", self->inputs[input]);
  gain_json_integer (json, "code", gain_simulation_get_dac_code (self, input));
  gain_json_boolean (json, "in-range", gain_simulation_is_in_range (self, input));
  gain_json_end_object (json);
}

static void
add_point_net (GainJson *json, const GainSimulation *self, guint net)
{
  gain_json_begin_object (json, NULL);
  gain_json_net (json, "id", self->schedule->program->circuit, net);
  gain_json_number (json, "exact", gain_simulation_get_value (self, net));
  gain_json_number (json, "volts", gain_simulation_get_volts (self, net));
  gain_json_boolean (json, "clips", gain_simulation_clips (self, net));
  gain_json_end_object (json);
}

static void
add_point_output (GainJson *json, const GainSimulation *self, guint output)
{
  gain_json_begin_object (json, NULL);
  gain_json_string (json, "id", self->schedule->program->circuit->outputs[output].id);
  gain_json_number (json, "value", gain_simulation_get_decoded (self, output));
  gain_json_number (json, "exact", gain_simulation_get_exact (self, output));
  gain_json_number (json, "error", gain_simulation_get_error (self, output));
  gain_json_number (json, "total", self->schedule->budgets[output].total);
  gain_json_integer (json, "code", gain_simulation_get_adc_code (self, output));
  gain_json_end_object (json);
}

static void
add_point_array (GainJson *json,
                 const char *name,
                 const GainSimulation *self,
                 guint count,
                 void (*add_item) (GainJson *, const GainSimulation *, guint))
{
  gain_json_begin_array (json, name);
  for (guint i = 0; i < count; i++)
    add_item (json, self, i);
  gain_json_end_array (json);
}

GBytes *
gain_simulation_to_json (const GainSimulation *self)
{
  const GainNetlist *circuit = self->schedule->program->circuit;
  GainJson *json = begin_document (self->schedule);

  gain_json_boolean (json, "clips", gain_simulation_first_clip (self) != GAIN_NO_NET);
  add_point_array (json, "inputs", self, circuit->n_inputs, add_point_input);
  add_point_array (json, "outputs", self, circuit->n_outputs, add_point_output);
  add_point_array (json, "nets", self, circuit->n_nets, add_point_net);
  gain_json_end_object (json);
  return gain_json_free_to_bytes (json);
}

static void
add_column (GainJson *json, const char *name, const double *first, gsize stride, guint n_rows)
{
  gain_json_begin_array (json, name);
  for (guint row = 0; row < n_rows; row++)
    gain_json_number (json, NULL, first[row * stride]);
  gain_json_end_array (json);
}

static void
add_run_output (GainJson *json, const GainSampleRun *run, const GainSchedule *schedule, guint output)
{
  const GainNetlist *circuit = schedule->program->circuit;
  const GainSampleErrors *errors = &run->errors[output];

  gain_json_begin_object (json, NULL);
  gain_json_string (json, "id", circuit->outputs[output].id);
  gain_json_number (json, "max-error", errors->max_error);
  gain_json_number (json, "rms-error", errors->rms_error);
  gain_json_number (json, "effective-bits", errors->effective_bits);
  gain_json_number (json, "total", schedule->budgets[output].total);
  gain_json_integer (json, "undefined", errors->n_undefined);
  add_column (json, "values", run->decoded + output, circuit->n_outputs, run->n_rows);
  add_column (json, "exact", run->exact + output, circuit->n_outputs, run->n_rows);
  if (run->times != NULL)
    add_column (json, "times", run->times + output, circuit->n_outputs, run->n_rows);
  gain_json_end_object (json);
}

GBytes *
gain_sample_run_to_json (const GainSampleRun *run, const GainSamples *samples, const GainSchedule *schedule)
{
  GainJson *json = begin_document (schedule);

  gain_json_integer (json, "samples", run->n_rows);
  gain_json_number (json, "clipping-share", (double) run->n_clipped / run->n_rows);

  gain_json_begin_array (json, "clipping-lines");
  for (guint row = 0; row < run->n_rows; row++)
    if (run->statuses[row].clipped_net != GAIN_NO_NET)
      gain_json_integer (json, NULL, g_array_index (samples->lines, guint, row));
  gain_json_end_array (json);

  gain_json_begin_array (json, "out-of-range-lines");
  for (guint row = 0; row < run->n_rows; row++)
    if (run->statuses[row].outside_input != GAIN_NO_NET)
      gain_json_integer (json, NULL, g_array_index (samples->lines, guint, row));
  gain_json_end_array (json);

  gain_json_begin_array (json, "outputs");
  for (guint i = 0; i < schedule->program->circuit->n_outputs; i++)
    add_run_output (json, run, schedule, i);
  gain_json_end_array (json);

  gain_json_end_object (json);
  return gain_json_free_to_bytes (json);
}

static void
add_trace_course (GainJson *json, const GainTrace *self)
{
  const GainProgram *program = self->schedule->program;
  const GainRun *run = &self->schedule->source->run;

  gain_json_number (json, "duration", run->duration);
  gain_json_number (json, "horizon", run->horizon);
  gain_json_number (json, "time-scale", program->time_scale);
  gain_json_number (json, "machine-seconds", run->duration * program->time_scale);
  gain_json_number (json, "reached", self->reached);
  gain_json_string (json, "stop-reason", self->stop_reason);
  gain_json_boolean (json, "clips", self->overload_net != GAIN_NO_NET);
  if (self->overload_net == GAIN_NO_NET)
    {
      gain_json_null (json, "overload");
      return;
    }
  gain_json_begin_object (json, "overload");
  gain_json_net (json, "net", program->circuit, self->overload_net);
  gain_json_number (json, "time", self->overload_time);
  gain_json_end_object (json);
}

static void
add_trace_output (GainJson *json, const GainTrace *self, guint output, bool with_times)
{
  const GainNetlist *circuit = self->schedule->program->circuit;

  gain_json_begin_object (json, NULL);
  gain_json_string (json, "id", circuit->outputs[output].id);
  gain_json_number (json, "max-error", self->worst_errors[output].size);
  gain_json_number (json, "max-error-time", self->worst_errors[output].time);
  gain_json_number (json, "total", self->schedule->budgets[output].total);
  gain_json_number (json, "misses-tolerance-at", self->missed_at[output]);
  if (with_times)
    {
      gain_json_begin_array (json, "values");
      for (guint step = 0; step < self->n_times; step++)
        gain_json_number (json, NULL, gain_trace_get_decoded (self, step, output));
      gain_json_end_array (json);
      add_column (json, "exact", self->exact + output, circuit->n_outputs, self->n_times);
    }
  gain_json_end_object (json);
}

static void
add_trace_net (GainJson *json, const GainTrace *self, guint net, bool with_times)
{
  const GainNetlist *circuit = self->schedule->program->circuit;

  gain_json_begin_object (json, NULL);
  gain_json_net (json, "id", circuit, net);
  gain_json_number (json, "peak-volts", self->peaks_volts[net].size);
  gain_json_number (json, "peak-time", self->peaks_volts[net].time);
  gain_json_boolean (json, "clips", gain_trace_clips (self, net));
  if (with_times)
    add_column (json, "volts", self->volts + net, circuit->n_nets, self->n_times);
  gain_json_end_object (json);
}

GBytes *
gain_trace_to_json (const GainTrace *self, bool with_times)
{
  const GainNetlist *circuit = self->schedule->program->circuit;
  g_autoptr (GainSimulation) start = gain_trace_get_simulation (self, 0);
  GainJson *json = begin_document (self->schedule);

  add_trace_course (json, self);
  add_point_array (json, "inputs", start, circuit->n_inputs, add_point_input);
  if (with_times)
    add_column (json, "times", self->times, 1, self->n_times);
  gain_json_begin_array (json, "outputs");
  for (guint i = 0; i < circuit->n_outputs; i++)
    add_trace_output (json, self, i, with_times);
  gain_json_end_array (json);
  gain_json_begin_array (json, "nets");
  for (guint i = 0; i < circuit->n_nets; i++)
    add_trace_net (json, self, i, with_times);
  gain_json_end_array (json);
  gain_json_end_object (json);
  return gain_json_free_to_bytes (json);
}
