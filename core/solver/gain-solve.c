#include "solver/gain-solve.h"

#include "solver/gain-dynamics-private.h"
#include "solver/gain-remedy-private.h"
#include "solver/gain-rewrite-private.h"

/**
 * gain_solve:
 * @netlist: the formula
 * @target: the fabric
 * @mode: how free the exponents are
 * @flags: how hard to try
 * @cancellable: (nullable): stops the work
 * @error: where an error goes
 *
 * Finds the schedule with the least error, and proves its ranges and budgets. Where it finds no legal
 * schedule it gives the closest attempt, with its violations. The same arguments always give the same
 * schedule. Any thread may call it.
 *
 * Differential equations are never rewritten, and unless they are linear their claims are only simulated: see
 * gain_schedule_is_proven(). Equations that run away give %GAIN_ERROR_RUNAWAY.
 *
 * Returns: (transfer full): the schedule, or %NULL if the work was cancelled or differential equations cannot
 * be followed
 */
GainSchedule *
gain_solve (GainNetlist *netlist,
            GainTarget *target,
            GainMode mode,
            GainSolveFlags flags,
            GCancellable *cancellable,
            GError **error)
{
  return gain_solve_with_progress (netlist, target, mode, flags, NULL, NULL, cancellable, error);
}

/**
 * gain_solve_with_progress:
 * @netlist: the formula
 * @target: the fabric
 * @mode: how free the exponents are
 * @flags: how hard to try
 * @progress: (nullable) (scope call) (closure user_data): is told how far the work is
 * @user_data: for @progress
 * @cancellable: (nullable): stops the work
 * @error: where an error goes
 *
 * Does what gain_solve() does, for a caller that shows progress.
 *
 * Returns: (transfer full): the schedule, or %NULL if the work was cancelled or differential equations cannot
 * be followed
 */
GainSchedule *
gain_solve_with_progress (GainNetlist *netlist,
                          GainTarget *target,
                          GainMode mode,
                          GainSolveFlags flags,
                          GainProgressFunc progress,
                          gpointer user_data,
                          GCancellable *cancellable,
                          GError **error)
{
  GainTask task = {
    netlist, target, mode, (flags & GAIN_SOLVE_LIVE) != 0, NULL, { progress, user_data, 0, 1 }, cancellable
  };
  bool rewrite = (flags & GAIN_SOLVE_REWRITE) != 0;
  g_autoptr (GainSchedule) schedule = NULL;

  g_return_val_if_fail (netlist != NULL && target != NULL, NULL);
  g_return_val_if_fail ((guint) mode <= GAIN_MODE_PER_CHANNEL, NULL);

  if (gain_netlist_is_dynamic (netlist))
    schedule = gain_task_solve_dynamics (&task, error);
  else
    schedule = rewrite ? gain_task_rewrite (&task) : gain_task_solve (&task);
  if (schedule == NULL)
    return NULL;
  if (!schedule->legal)
    gain_find_remedies (schedule, flags, cancellable);
  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return NULL;
  gain_progress_report (task.progress, 1);
  return g_steal_pointer (&schedule);
}
