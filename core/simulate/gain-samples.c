#include "simulate/gain-samples-private.h"

#include "numeric/gain-random-private.h"
#include "simulate/gain-flow-private.h"

#define AFFORDABLE_WORK 20000000 /* in cells and operands evaluated */
#define MIN_ROWS 64
#define MIN_RUNS 4
#define STEP_WORK 100 /* what a step costs besides its cells */
#define PILOT_TOLERANCE 1e-8

GainSamples *
gain_samples_new (guint n_inputs)
{
  GainSamples *self = g_new0 (GainSamples, 1);

  self->n_inputs = n_inputs;
  self->values = g_array_sized_new (FALSE, FALSE, sizeof (double), n_inputs + 1);
  self->lines = g_array_new (FALSE, FALSE, sizeof (guint));
  return self;
}

GainSamples *
gain_samples_new_random (const GainNetlist *netlist, guint n_rows, guint64 seed)
{
  GainSamples *self = gain_samples_new (netlist->n_inputs);
  g_autofree double *inputs = g_new0 (double, netlist->n_inputs);
  GainRandom random = { seed };

  for (guint row = 0; row < n_rows; row++)
    {
      for (guint i = 0; i < netlist->n_inputs; i++)
        {
          GainInterval range = netlist->nets[netlist->inputs[i]].range;
          double share = gain_random_unit (&random);
          double value = (1 - share) * range.low + share * range.high;

          inputs[i] = CLAMP (value, range.low, range.high);
        }
      gain_samples_add (self, inputs, row + 1);
    }
  return self;
}

guint
gain_runs_affordable (const GainNetlist *netlist, guint wanted)
{
  if (!gain_flow_is_available (NULL))
    return MIN (wanted, MIN_RUNS);

  g_autoptr (GainSamples) pilot = gain_samples_new_random (netlist, 1, 1);
  g_autoptr (GainSystem) system = gain_system_new_exact (netlist, gain_samples_get_row (pilot, 0));
  g_autoptr (GainFlow) flow = gain_flow_new (system, netlist->run.duration, PILOT_TOLERANCE, false);
  /* A run follows two systems: the formula and the fabric. */
  guint64 step_work = 2 * ((guint64) STEP_WORK + netlist->n_nets + netlist->n_slots);
  guint64 work = step_work;

  while (work < AFFORDABLE_WORK / MIN_RUNS && gain_flow_step (flow))
    work += step_work;
  return MIN (wanted, MAX ((guint) (AFFORDABLE_WORK / work), MIN_RUNS));
}

guint
gain_samples_affordable (const GainNetlist *netlist, guint wanted)
{
  if (gain_netlist_is_dynamic (netlist))
    return netlist->n_inputs > 0 ? gain_runs_affordable (netlist, wanted) : MIN (wanted, 1);

  guint affordable = AFFORDABLE_WORK / (netlist->n_nets + netlist->n_slots + netlist->n_outputs);

  return MIN (wanted, MAX (affordable, MIN_ROWS));
}

void
gain_samples_free (GainSamples *self)
{
  g_array_unref (self->values);
  g_array_unref (self->lines);
  g_free (self);
}

void
gain_samples_add (GainSamples *self, const double *inputs, guint line)
{
  g_array_append_vals (self->values, inputs, self->n_inputs);
  g_array_append_val (self->lines, line);
}

const double *
gain_samples_get_row (const GainSamples *self, guint row)
{
  return &g_array_index (self->values, double, (gsize) row * self->n_inputs);
}

static void
record_row (GainSampleRun *self, guint row, const GainSimulation *point)
{
  const GainNetlist *circuit = point->schedule->program->circuit;
  GainSampleStatus *status = &self->statuses[row];
  gsize first = (gsize) row * circuit->n_outputs;

  *status = (GainSampleStatus){ gain_simulation_first_clip (point), GAIN_NO_NET };
  for (guint i = 0; i < circuit->n_inputs && status->outside_input == GAIN_NO_NET; i++)
    if (!gain_simulation_is_in_range (point, i))
      status->outside_input = i;

  for (guint i = 0; i < circuit->n_outputs; i++)
    {
      self->decoded[first + i] = gain_simulation_get_decoded (point, i);
      self->exact[first + i] = gain_simulation_get_exact (point, i);
    }
}

/* Replaces what was recorded of the run's start. */
static bool
record_run (
    GainSampleRun *self, guint row, const GainSimulation *start, GCancellable *cancellable, GError **error)
{
  guint n_outputs = start->schedule->program->circuit->n_outputs;
  GainTraceOptions options = { .n_times = 2, .rough = true };
  g_autoptr (GainTrace) trace =
      gain_trace_new_full (start->schedule, start->inputs, options, cancellable, error);

  if (trace == NULL)
    return false;

  bool whole = trace->reached >= start->schedule->source->run.horizon;

  self->statuses[row].clipped_net = trace->overload_net;
  for (gsize i = 0, at = (gsize) row * n_outputs; i < n_outputs; i++, at++)
    {
      self->decoded[at] = whole ? trace->worst_decoded[i] : NAN;
      self->exact[at] = whole ? trace->worst_exact[i] : NAN;
      self->times[at] = whole ? trace->worst_errors[i].time : NAN;
    }
  return true;
}

static GainSampleErrors
summarize (const GainSampleRun *self, const GainSchedule *schedule, guint output)
{
  gsize n_outputs = schedule->program->circuit->n_outputs;
  double width = schedule->budgets[output].width;
  GainSampleErrors errors = { .max_error = NAN };
  double norm = 0;

  for (guint row = 0; row < self->n_rows; row++)
    {
      double error = fabs (self->decoded[row * n_outputs + output] - self->exact[row * n_outputs + output]);

      if (!isfinite (error))
        {
          errors.n_undefined++;
          continue;
        }
      if (!(error <= errors.max_error))
        {
          errors.max_error = error;
          errors.worst_row = row;
        }
      norm = hypot (norm, error);
    }
  errors.rms_error =
      errors.n_undefined < self->n_rows ? norm / sqrt (self->n_rows - errors.n_undefined) : NAN;
  /* A converter with a step q has an rms error of q / √12. */
  errors.effective_bits = width > 0 ? log2 (width / (errors.rms_error * sqrt (12))) : NAN;
  return errors;
}

GainSampleRun *
gain_sample_run_new (GainSchedule *schedule,
                     const GainSamples *samples,
                     GCancellable *cancellable,
                     GError **error)
{
  guint n_outputs = schedule->program->circuit->n_outputs;
  g_autofree double *zeros = g_new0 (double, samples->n_inputs);
  g_autoptr (GainSimulation) point = gain_simulation_new (schedule, zeros, samples->n_inputs, error);

  if (point == NULL)
    return NULL;

  g_autoptr (GainSampleRun) self = g_new0 (GainSampleRun, 1);

  self->n_rows = samples->lines->len;
  self->statuses = g_new0 (GainSampleStatus, self->n_rows);
  self->decoded = g_new0 (double, (gsize) self->n_rows *n_outputs);
  self->exact = g_new0 (double, (gsize) self->n_rows *n_outputs);
  if (gain_netlist_is_dynamic (schedule->source))
    self->times = g_new0 (double, (gsize) self->n_rows *n_outputs);
  self->errors = g_new0 (GainSampleErrors, n_outputs);
  for (guint row = 0; row < self->n_rows; row++)
    {
      gain_simulation_move (point, gain_samples_get_row (samples, row));
      record_row (self, row, point);
      if (self->times != NULL && !record_run (self, row, point, cancellable, error))
        return NULL;
      self->n_clipped += self->statuses[row].clipped_net != GAIN_NO_NET;
      self->n_outside += self->statuses[row].outside_input != GAIN_NO_NET;
    }
  for (guint i = 0; i < n_outputs; i++)
    self->errors[i] = summarize (self, schedule, i);
  return g_steal_pointer (&self);
}

void
gain_sample_run_free (GainSampleRun *self)
{
  g_free (self->statuses);
  g_free (self->decoded);
  g_free (self->exact);
  g_free (self->times);
  g_free (self->errors);
  g_free (self);
}
