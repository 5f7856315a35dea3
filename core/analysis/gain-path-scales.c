/* A netlist may be in moles or in people, and the integration must know what counts as small. */
#include "analysis/gain-path-private.h"

#define ROUGH_TOLERANCE 1e-4
#define N_PASSES 4

/* Too small a guess costs only steps, so it is below every number that the netlist starts with. */
static void
guess_scales (GainSystem *system)
{
  guint n_nets = system->netlist->n_nets;
  double least = 1;

  for (guint i = 0; i < n_nets; i++)
    least = system->levels[i] != 0 ? gain_min (fabs (system->levels[i]), least) : least;
  for (guint i = 0; i < n_nets; i++)
    system->scales[i] =
        system->levels[i] != 0 ? fabs (system->levels[i]) : gain_max (0.01 * least, GAIN_TINY);
}

/* Runs @flow, and takes the scales from it. Returns whether a state was far below the scale that it had. */
static bool
measure_scales (GainSystem *system, GainFlow *flow, guint *n_steps)
{
  const GainNetlist *netlist = system->netlist;
  g_autofree double *peaks = g_new0 (double, netlist->n_nets);
  bool overrated = false;

  *n_steps = 0;
  do
    {
      const double *values = gain_flow_get_values (flow, gain_flow_get_step (flow).high);

      for (guint i = 0; i < netlist->n_nets; i++)
        peaks[i] = isfinite (values[i]) ? gain_max (fabs (values[i]), peaks[i]) : peaks[i];
      ++*n_steps;
    }
  while (gain_flow_step (flow));

  for (guint i = 0; i < netlist->n_nets; i++)
    if (peaks[i] > GAIN_TINY)
      {
        overrated |= netlist->nets[i].kind == GAIN_CELL_INTEGRATE && peaks[i] < 0.01 * system->scales[i];
        system->scales[i] = peaks[i];
      }
  return overrated;
}

/* What has run away shows against the first half of its run. */
static void
explain_failure (GainSystem *system, GainFlow *failed, GError **error)
{
  double time = gain_flow_get_step (failed).high;

  guess_scales (system);
  if (time > 0)
    {
      g_autoptr (GainFlow) flow = gain_flow_new (system, time / 2, ROUGH_TOLERANCE, false);
      guint n_steps;

      measure_scales (system, flow, &n_steps);
    }
  gain_flow_set_error (failed, error);
}

double *
gain_find_scales (const GainNetlist *netlist, const double *inputs, guint *n_steps, GError **error)
{
  g_autoptr (GainSystem) system = gain_system_new_exact (netlist, inputs);
  bool again = true;

  guess_scales (system);
  for (guint pass = 0; again && pass < N_PASSES; pass++)
    {
      g_autoptr (GainFlow) flow = gain_flow_new (system, netlist->run.horizon, ROUGH_TOLERANCE, false);

      again = measure_scales (system, flow, n_steps);
      if (gain_flow_get_status (flow) != GAIN_FLOW_DONE)
        {
          explain_failure (system, flow, error);
          return NULL;
        }
    }
  return g_steal_pointer (&system->scales);
}
