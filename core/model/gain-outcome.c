#include "model/gain-outcome-private.h"

#include "model/gain-schedule-private.h"

G_DEFINE_BOXED_TYPE (GainOutcome, gain_outcome, gain_outcome_ref, gain_outcome_unref)

GainOutcome *
gain_outcome_new_invalid (const char *problem, guint n_outputs)
{
  GainOutcome *self = g_atomic_rc_box_new0 (GainOutcome);

  self->problem = g_strdup (problem);
  self->objective = INFINITY;
  self->bits = -INFINITY;
  self->n_outputs = n_outputs;
  self->bounds = g_new (GainOutputBounds, n_outputs);
  for (guint o = 0; o < n_outputs; o++)
    self->bounds[o] = (GainOutputBounds){ INFINITY, INFINITY };
  return self;
}

static GainSource
main_source (const GainBudget *budget)
{
  double errors[GAIN_N_SOURCES] = { 0 };
  guint largest = 0;

  for (guint i = 0; i < budget->n_terms; i++)
    errors[budget->terms[i].source] += budget->terms[i].error;
  for (guint source = 1; source < GAIN_N_SOURCES; source++)
    if (errors[source] > errors[largest])
      largest = source;
  return (GainSource) largest;
}

static void
summarize_budgets (GainOutcome *self, const GainSchedule *schedule)
{
  double worst_miss = 0;

  self->objective = 0;
  self->bits = INFINITY;
  self->meets_tolerances = true;
  self->worst_output = gain_schedule_worst_output (schedule);
  for (guint o = 0; o < self->n_outputs; o++)
    {
      const GainBudget *budget = &schedule->budgets[o];
      double unit = gain_schedule_unit (schedule, o);

      self->bounds[o] = (GainOutputBounds){ budget->total, budget->steady };
      self->objective = fmax (self->objective, budget->steady / unit);
      self->bits = fmin (self->bits, gain_budget_bits (budget, budget->steady));
      if (gain_schedule_misses_tolerance (schedule, o) && !(budget->total / unit <= worst_miss))
        {
          self->meets_tolerances = false;
          self->worst_output = o;
          worst_miss = budget->total / unit;
        }
    }
  self->main_source = main_source (&schedule->budgets[self->worst_output]);
}

GainOutcome *
gain_outcome_new (const GainSchedule *schedule)
{
  const GainNetlist *circuit = schedule->program->circuit;
  g_autofree char *problem = schedule->legal ? NULL : gain_schedule_describe_violation (schedule, 0);
  GainOutcome *self = gain_outcome_new_invalid (problem, circuit->n_outputs);

  self->target = gain_target_ref (schedule->program->target);
  self->uses_weights = gain_netlist_has_weights (circuit);
  self->simulated = schedule->simulated;

  self->violates = !schedule->legal;
  if (self->violates)
    self->violation = gain_violation_get_kind (&g_array_index (schedule->violations, GainViolation, 0));
  else
    summarize_budgets (self, schedule);
  return self;
}

/**
 * gain_outcome_ref:
 * @self: an outcome
 *
 * Returns: (transfer full): @self, with one more reference
 */
GainOutcome *
gain_outcome_ref (GainOutcome *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return g_atomic_rc_box_acquire (self);
}

static void
outcome_clear (gpointer data)
{
  GainOutcome *self = data;

  g_clear_pointer (&self->target, gain_target_unref);
  g_free (self->problem);
  g_free (self->bounds);
}

/**
 * gain_outcome_unref:
 * @self: (transfer full): an outcome
 *
 * Drops a reference, and frees the outcome with the last.
 */
void
gain_outcome_unref (GainOutcome *self)
{
  g_return_if_fail (self != NULL);

  g_atomic_rc_box_release_full (self, outcome_clear);
}

/**
 * gain_outcome_get_target:
 * @self: an outcome
 *
 * Returns: (transfer none) (nullable): the target that was solved for, or %NULL if the settings
 *   contradict each other
 */
GainTarget *
gain_outcome_get_target (const GainOutcome *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return self->target;
}

/**
 * gain_outcome_is_legal:
 * @self: an outcome
 *
 * Returns: whether there is a target, and a legal schedule for it
 */
gboolean
gain_outcome_is_legal (const GainOutcome *self)
{
  g_return_val_if_fail (self != NULL, FALSE);

  return self->problem == NULL;
}

/**
 * gain_outcome_is_simulated:
 * @self: an outcome
 *
 * Returns: whether its schedule was only simulated, so that its totals are estimates and not bounds
 */
gboolean
gain_outcome_is_simulated (const GainOutcome *self)
{
  g_return_val_if_fail (self != NULL, FALSE);

  return self->simulated;
}

/**
 * gain_outcome_get_problem:
 * @self: an outcome
 *
 * Returns: (transfer none) (nullable): for people, why it is not legal; %NULL if it is
 */
const char *
gain_outcome_get_problem (const GainOutcome *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return self->problem;
}

/**
 * gain_outcome_get_violation:
 * @self: an outcome
 * @kind: (out) (optional): the kind of the first violation
 *
 * Returns: whether there was a schedule, and it had a violation
 */
gboolean
gain_outcome_get_violation (const GainOutcome *self, GainViolationKind *kind)
{
  g_return_val_if_fail (self != NULL, FALSE);

  if (self->violates && kind != NULL)
    *kind = self->violation;
  return self->violates;
}

/**
 * gain_outcome_meets_tolerances:
 * @self: an outcome
 *
 * Returns: whether it is legal, and no output's total is above its tolerance
 */
gboolean
gain_outcome_meets_tolerances (const GainOutcome *self)
{
  g_return_val_if_fail (self != NULL, FALSE);

  return self->meets_tolerances;
}

/**
 * gain_outcome_uses_weights:
 * @self: an outcome
 *
 * Returns: whether the circuit has a weight; if not, the target's weight bits do not matter
 */
gboolean
gain_outcome_uses_weights (const GainOutcome *self)
{
  g_return_val_if_fail (self != NULL, FALSE);

  return self->uses_weights;
}

/**
 * gain_outcome_get_objective:
 * @self: an outcome
 *
 * Returns: what the solver minimises: the worst output's steady error over its tolerance, or else over its
 *   width. It is infinite unless the outcome is legal.
 */
double
gain_outcome_get_objective (const GainOutcome *self)
{
  g_return_val_if_fail (self != NULL, INFINITY);

  return self->objective;
}

/**
 * gain_outcome_get_bits:
 * @self: an outcome
 *
 * Returns: the least of the outputs' `log2 (width / (2 · steady))`; minus infinity unless it is legal
 */
double
gain_outcome_get_bits (const GainOutcome *self)
{
  g_return_val_if_fail (self != NULL, -INFINITY);

  return self->bits;
}

/**
 * gain_outcome_get_total:
 * @self: an outcome
 * @output: an output's index
 *
 * Returns: the bound on its error, proven unless the outcome is simulated; infinite unless that is legal
 */
double
gain_outcome_get_total (const GainOutcome *self, guint output)
{
  g_return_val_if_fail (self != NULL && output < self->n_outputs, INFINITY);

  return self->bounds[output].total;
}

/**
 * gain_outcome_get_steady:
 * @self: an outcome
 * @output: an output's index
 *
 * Returns: the bound for inputs at which each select takes the right branch; the total, if none can jump
 */
double
gain_outcome_get_steady (const GainOutcome *self, guint output)
{
  g_return_val_if_fail (self != NULL && output < self->n_outputs, INFINITY);

  return self->bounds[output].steady;
}
