/* What a schedule says of a run. */
#include "model/gain-schedule-private.h"

/**
 * gain_schedule_is_proven:
 * @self: a schedule
 *
 * The swings, totals and legality of nonlinear differential equations come from simulation, which may miss
 * the worst case.
 *
 * Returns: whether they are proven, and not only simulated
 */
gboolean
gain_schedule_is_proven (const GainSchedule *self)
{
  g_return_val_if_fail (self != NULL, FALSE);

  return !self->simulated;
}

/**
 * gain_schedule_get_time_scale:
 * @self: a schedule
 * @seconds: (out) (optional): the machine time for each unit of model time
 *
 * Returns: whether it has integrators, and so a time scale
 */
gboolean
gain_schedule_get_time_scale (const GainSchedule *self, double *seconds)
{
  g_return_val_if_fail (self != NULL, FALSE);

  if (seconds != NULL)
    *seconds = self->program->time_scale;
  return gain_netlist_is_dynamic (self->program->circuit);
}

/**
 * gain_schedule_get_integrator:
 * @self: a schedule
 * @net: a net's index
 * @rate: (out) (optional): its rate, in 1/s
 * @initial_code: (out) (optional): the DAC code that it starts from
 *
 * Returns: whether the net is an integrator; if not, both values are 0
 */
gboolean
gain_schedule_get_integrator (const GainSchedule *self, guint net, double *rate, int *initial_code)
{
  bool integrates;

  g_return_val_if_fail (self != NULL && net < self->program->circuit->n_nets, FALSE);

  integrates = self->program->circuit->nets[net].kind == GAIN_CELL_INTEGRATE;
  if (rate != NULL)
    *rate = self->program->rates[net];
  if (initial_code != NULL)
    *initial_code = integrates ? self->program->level_codes[net] : 0;
  return integrates;
}

/**
 * gain_schedule_get_time_within_tolerance:
 * @self: a schedule
 * @output: an output's index
 *
 * Says how long simulation keeps an output within its tolerance or, if it has none, within a tenth of its
 * width. That may be past the horizon, and is at most the duration.
 *
 * Returns: the model time; 0 without integrators
 */
double
gain_schedule_get_time_within_tolerance (const GainSchedule *self, guint output)
{
  g_return_val_if_fail (self != NULL && output < self->program->circuit->n_outputs, 0);

  return self->budgets[output].within_until;
}

/**
 * gain_schedule_get_violation_time:
 * @self: a schedule
 * @violation: a violation's index
 * @time: (out) (optional): the model time at which it first occurs
 *
 * Returns: whether it was seen in a run, and so has a time
 */
gboolean
gain_schedule_get_violation_time (const GainSchedule *self, guint violation, double *time)
{
  const GainViolation *found;

  g_return_val_if_fail (self != NULL && violation < self->violations->len, FALSE);

  found = &g_array_index (self->violations, GainViolation, violation);
  if (time != NULL)
    *time = found->time;
  return found->timed;
}
