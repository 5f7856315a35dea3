#include "solver/gain-sweep-run.h"

#include "model/gain-sweep-private.h"
#include "solver/gain-batch-private.h"

typedef struct
{
  GainSweep *sweep;
  GainSweepFunc solved;
  gpointer solved_data;
  GainProgressFunc progress;
  gpointer progress_data;
} Run;

static void
deliver (guint point, GainOutcome *outcome, gpointer data)
{
  const Run *run = data;

  g_atomic_pointer_set (&run->sweep->outcomes[point], outcome);
  if (run->solved != NULL)
    run->solved (run->sweep, point, run->solved_data);
}

static void
pass_on_progress (double fraction, gpointer data)
{
  const Run *run = data;

  if (run->progress != NULL)
    run->progress (fraction, run->progress_data);
}

/**
 * gain_sweep_run:
 * @self: a sweep that has not run
 * @mode: how free the exponents are
 * @flags: how hard to try
 * @solved: (nullable) (scope call) (closure solved_data): is told of each point as it comes
 * @solved_data: for @solved
 * @progress: (nullable) (scope call) (closure progress_data): is told how far the work is
 * @progress_data: for @progress
 * @cancellable: (nullable): stops the work; the points that have come stay
 * @error: set if the work was cancelled, or gain_solve() fails for this netlist
 *
 * Solves at each point, on all cores, and waits for the last. Each outcome is that of gain_solve() for the
 * point's target. Settings that contradict each other give an outcome without a target, not an error.
 *
 * Returns: whether it ran to the end
 */
gboolean
gain_sweep_run (GainSweep *self,
                GainMode mode,
                GainSolveFlags flags,
                GainSweepFunc solved,
                gpointer solved_data,
                GainProgressFunc progress,
                gpointer progress_data,
                GCancellable *cancellable,
                GError **error)
{
  g_return_val_if_fail (self != NULL && !self->has_run, FALSE);
  g_return_val_if_fail ((guint) mode <= GAIN_MODE_PER_CHANNEL, FALSE);

  Run run = { self, solved, solved_data, progress, progress_data };
  GainBatch batch = { self->netlist, mode, flags, deliver, pass_on_progress, &run, cancellable };
  g_autofree GainTarget **targets = g_new0 (GainTarget *, self->n_points);

  self->has_run = true;
  self->mode = mode;
  for (guint point = 0; point < self->n_points; point++)
    {
      g_autoptr (GError) refusal = NULL;

      targets[point] = gain_sweep_dup_target (self, point, &refusal);
      if (targets[point] == NULL)
        deliver (point,
                 gain_outcome_new_invalid (refusal->message, gain_netlist_get_n_outputs (self->netlist)),
                 &run);
    }

  bool has_ended = gain_batch_run (&batch, targets, self->n_points, error);

  for (guint point = 0; point < self->n_points; point++)
    g_clear_pointer (&targets[point], gain_target_unref);
  return has_ended;
}
