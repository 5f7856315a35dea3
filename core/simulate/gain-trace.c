#include "simulate/gain-trace-private.h"

G_DEFINE_BOXED_TYPE (GainTrace, gain_trace, gain_trace_ref, gain_trace_unref)

static const GainNetlist *
circuit_of (const GainTrace *self)
{
  return self->schedule->program->circuit;
}

/**
 * gain_trace_new:
 * @schedule: a schedule with integrators, legal or not
 * @inputs: (array length=n_inputs) (nullable): a finite value for each input; it may be outside its range
 * @n_inputs: how many inputs the circuit has
 * @cancellable: (nullable): stops it with %G_IO_ERROR_CANCELLED
 * @error: %GAIN_ERROR_UNSUPPORTED if this build cannot integrate
 *
 * Follows the formula and the fabric for the whole duration. Only the converters clamp: any other net goes
 * past the rails as far as it is driven, so that an overload shows. A run that cannot go on is no error: it
 * ends early, and gain_trace_get_stop_reason() says why.
 *
 * The larger the circuit, the fewer times are kept, so that memory stays bounded. Those of the peaks, of the
 * worst errors and of the first overload are the last to go.
 *
 * Returns: (transfer full) (nullable): the trace, which keeps a reference to @schedule
 */
GainTrace *
gain_trace_new (
    GainSchedule *schedule, const double *inputs, guint n_inputs, GCancellable *cancellable, GError **error)
{
  g_return_val_if_fail (schedule != NULL, NULL);
  g_return_val_if_fail (n_inputs == schedule->program->circuit->n_inputs, NULL);

  return gain_trace_new_full (schedule, inputs, (GainTraceOptions){ 0 }, cancellable, error);
}

/**
 * gain_trace_ref:
 * @self: a trace
 *
 * Returns: (transfer full): @self, with one more reference
 */
GainTrace *
gain_trace_ref (GainTrace *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear (gpointer data)
{
  GainTrace *self = data;

  gain_system_free (self->formula);
  gain_system_free (self->fabric);
  gain_schedule_unref (self->schedule);
  g_free (self->inputs);
  g_free (self->times);
  g_free (self->values);
  g_free (self->volts);
  g_free (self->exact);
  g_free (self->peaks_volts);
  g_free (self->worst_errors);
  g_free (self->worst_decoded);
  g_free (self->worst_exact);
  g_free (self->missed_at);
  g_free (self->stop_reason);
}

/**
 * gain_trace_unref:
 * @self: (transfer full): a trace
 *
 * Drops a reference. The last one frees the trace.
 */
void
gain_trace_unref (GainTrace *self)
{
  g_atomic_rc_box_release_full (self, clear);
}

/**
 * gain_trace_get_n_times:
 * @self: a trace
 *
 * Returns: how many times it holds, at least 1; a step is an index below this
 */
guint
gain_trace_get_n_times (const GainTrace *self)
{
  return self->n_times;
}

/**
 * gain_trace_get_time:
 * @self: a trace
 * @step: a step
 *
 * Returns: its model time; these rise from 0 to the duration, unless the run stops early
 */
double
gain_trace_get_time (const GainTrace *self, guint step)
{
  g_return_val_if_fail (step < self->n_times, NAN);

  return self->times[step];
}

/**
 * gain_trace_get_value:
 * @self: a trace
 * @step: a step
 * @net: a net
 *
 * Returns: the net's value in the source formula; NaN where that is undefined, or the source has no such net
 */
double
gain_trace_get_value (const GainTrace *self, guint step, guint net)
{
  g_return_val_if_fail (step < self->n_times && net < circuit_of (self)->n_nets, NAN);

  return self->values[(gsize) step * circuit_of (self)->n_nets + net];
}

/**
 * gain_trace_get_volts:
 * @self: a trace
 * @step: a step
 * @net: a net
 *
 * Returns: the net's voltage from mid-rail; not finite after a cell that left its domain
 */
double
gain_trace_get_volts (const GainTrace *self, guint step, guint net)
{
  g_return_val_if_fail (step < self->n_times && net < circuit_of (self)->n_nets, NAN);

  return self->volts[(gsize) step * circuit_of (self)->n_nets + net];
}

/**
 * gain_trace_get_exact:
 * @self: a trace
 * @step: a step
 * @output: an output
 *
 * Returns: what the source equations give
 */
double
gain_trace_get_exact (const GainTrace *self, guint step, guint output)
{
  g_return_val_if_fail (step < self->n_times && output < circuit_of (self)->n_outputs, NAN);

  return self->exact[(gsize) step * circuit_of (self)->n_outputs + output];
}

/**
 * gain_trace_get_decoded:
 * @self: a trace
 * @step: a step
 * @output: an output
 *
 * Returns: what the fabric gives: its ADC's code, in the formula's units
 */
double
gain_trace_get_decoded (const GainTrace *self, guint step, guint output)
{
  g_return_val_if_fail (step < self->n_times && output < circuit_of (self)->n_outputs, NAN);

  return gain_decode (self->schedule->program, output,
                      gain_trace_get_volts (self, step, circuit_of (self)->outputs[output].net));
}

/**
 * gain_trace_get_overload:
 * @self: a trace
 * @net: (out) (optional): the first net to clip, as gain_simulation_clips() judges it
 * @time: (out) (optional): the model time at which it does
 *
 * Returns: whether any net clips; if none does, @net and @time are left as they were
 */
gboolean
gain_trace_get_overload (const GainTrace *self, guint *net, double *time)
{
  if (self->overload_net == GAIN_NO_NET)
    return FALSE;
  if (net != NULL)
    *net = self->overload_net;
  if (time != NULL)
    *time = self->overload_time;
  return TRUE;
}

/**
 * gain_trace_get_stop_reason:
 * @self: a trace
 *
 * Returns: (transfer none) (nullable): a translated sentence on why the run ends early, or %NULL if it is
 * whole
 */
const char *
gain_trace_get_stop_reason (const GainTrace *self)
{
  return self->stop_reason;
}

bool
gain_trace_clips (const GainTrace *self, guint net)
{
  const GainProgram *program = self->schedule->program;
  const GainNet *cell = &program->circuit->nets[net];
  double volts = cell->kind == GAIN_CELL_INPUT
                     ? gain_program_dac_demand (program, net, self->inputs[cell->input])
                     : self->peaks_volts[net].size;

  return net == self->overload_net || fabs (volts) > program->target->half_span_volts;
}

guint
gain_trace_find_step (const GainTrace *self, double time)
{
  guint low = 0;
  guint high = self->n_times;

  while (high - low > 1)
    {
      guint middle = low + (high - low) / 2;

      if (self->times[middle] <= time)
        low = middle;
      else
        high = middle;
    }
  return low;
}

void
gain_trace_place (GainSimulation *point, const double *formula, const double *fabric)
{
  const GainProgram *program = point->schedule->program;

  memcpy (point->source_values, formula, point->schedule->source->n_nets * sizeof (double));
  for (guint net = 0; net < program->circuit->n_nets; net++)
    point->volts[net] = fabric[net] * gain_power_of_two (program->scale_log2[net]);
}

/* @table is the values or the volts. */
static double
interpolate (const GainTrace *self, const double *table, guint net, double time)
{
  gsize n_nets = circuit_of (self)->n_nets;
  guint step = gain_trace_find_step (self, time);
  const double *before = table + step * n_nets + net;

  if (step + 1 == self->n_times || !(time > self->times[step]))
    return *before;
  return *before
         + (before[n_nets] - *before) * (time - self->times[step])
               / (self->times[step + 1] - self->times[step]);
}

/* The nets of the formula or the fabric, in the formula's units. */
static double *
evaluate_at (const GainTrace *self, const GainSystem *system, double time)
{
  const GainNetlist *netlist = system->netlist;
  g_autofree double *states = g_new (double, netlist->n_states);
  double *values = g_new (double, netlist->n_nets);

  for (guint i = 0; i < netlist->n_states; i++)
    {
      guint net = gain_netlist_find_net (circuit_of (self), netlist->nets[netlist->states[i]].id);

      if (net == GAIN_NO_NET)
        states[i] = NAN;
      else if (system == self->fabric)
        states[i] =
            ldexp (interpolate (self, self->volts, net, time), -self->schedule->program->scale_log2[net]);
      else
        states[i] = interpolate (self, self->values, net, time);
    }
  gain_system_evaluate (system, states, values, NULL);
  return values;
}

/**
 * gain_trace_get_simulation:
 * @self: a trace
 * @time: a model time; one outside the trace stands for its nearer end
 *
 * Between two of the trace's times the integrators are interpolated, and every other net follows from them.
 *
 * Returns: (transfer full): the formula and the fabric at that moment
 */
GainSimulation *
gain_trace_get_simulation (const GainTrace *self, double time)
{
  GainSimulation *point =
      gain_simulation_new (self->schedule, self->inputs, circuit_of (self)->n_inputs, NULL);
  g_autofree double *formula = evaluate_at (self, self->formula, time);
  g_autofree double *fabric = evaluate_at (self, self->fabric, time);

  gain_trace_place (point, formula, fabric);
  point->run_fits = self->overload_net == GAIN_NO_NET;
  return point;
}
