#include "check/gain-check.h"

#include "check/gain-check-dynamics-private.h"
#include "check/gain-check-linear-private.h"
#include "check/gain-check-proof-private.h"
#include "check/gain-check-rules-private.h"

#include <glib/gi18n-lib.h>

static void
check_claims (const GainSchedule *schedule, GPtrArray *faults, GCancellable *cancellable)
{
  const GainNetlist *circuit = schedule->program->circuit;

  /* Without a run there is nothing to allow for, so claims are proved whatever their basis is said to be. */
  if (!gain_netlist_is_dynamic (circuit))
    gain_check_prove (schedule, faults, cancellable);
  else if (schedule->simulated)
    gain_check_simulate (schedule, faults, cancellable);
  else if (gain_netlist_is_linear (circuit))
    gain_check_linear (schedule, faults, cancellable);
  else
    gain_check_add_fault (
        faults,
        _ ("The schedule is marked as proven, and nonlinear differential equations can only be simulated."));
}

/* Each stage takes for granted what those before it have checked. */
static void
find_faults (const GainSchedule *schedule, GPtrArray *faults, GCancellable *cancellable)
{
  if (!schedule->legal)
    gain_check_add_fault (faults, _ ("The schedule is marked as not legal."));
  else if (schedule->violations->len > 0)
    gain_check_add_fault (faults, _ ("The schedule is marked as legal, and yet it lists violations."));

  if (!gain_check_wiring (schedule, faults) || !gain_check_window (schedule, faults))
    return;
  if (schedule->origins != NULL && !gain_check_origins (schedule, faults))
    return;

  if (!gain_check_time_scale (schedule, faults))
    return;

  gain_check_source (schedule, faults);
  gain_check_rules (schedule, faults);
  if (faults->len == 0)
    check_claims (schedule, faults, cancellable);
  else if (!schedule->legal)
    gain_check_replay (schedule, faults, cancellable);
}

/**
 * gain_check:
 * @schedule: a schedule, from any program
 * @faults: (out) (array zero-terminated=1) (transfer full): a translated sentence for each fault; none if
 *   @schedule is confirmed. Free it with g_strfreev().
 * @cancellable: (nullable): stops the check
 * @error: the place for an error
 *
 * Judges @schedule against its own source netlist and target, with none of the solver's analysis. It is
 * confirmed if it keeps all the rules of the model, and its swings and budgets can be proved again on the
 * realized dataflow. A fault says whether a claim was refuted, and at which input, or only could not be
 * confirmed. A rewritten circuit must also be shown to compute the source. Claims are looked at once all the
 * rules hold. A schedule that is marked as not legal has a fault.
 *
 * Differential equations that gain_schedule_is_proven() says were only simulated are simulated again, with
 * other inputs and errors. Finding no fault in those proves nothing.
 *
 * Returns: %FALSE only if the check was cancelled; @faults is then %NULL
 */
gboolean
gain_check (const GainSchedule *schedule, char ***faults, GCancellable *cancellable, GError **error)
{
  g_autoptr (GPtrArray) found = NULL;

  g_return_val_if_fail (schedule != NULL, FALSE);
  g_return_val_if_fail (faults != NULL, FALSE);
  g_return_val_if_fail (error == NULL || *error == NULL, FALSE);

  *faults = NULL;
  found = g_ptr_array_new_with_free_func (g_free);
  find_faults (schedule, found, cancellable);
  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return FALSE;

  g_ptr_array_add (found, NULL);
  *faults = (char **) g_ptr_array_free (g_steal_pointer (&found), FALSE);
  return TRUE;
}
