#include "model/gain-schedule-private.h"

G_DEFINE_BOXED_TYPE (GainSchedule, gain_schedule, gain_schedule_ref, gain_schedule_unref)

static void
clear_violation (gpointer violation)
{
  gain_violation_clear (violation);
}

GainSchedule *
gain_schedule_new (GainNetlist *source, GainProgram *program, GainMode mode)
{
  GainSchedule *self = g_atomic_rc_box_new0 (GainSchedule);
  const GainNetlist *circuit = program->circuit;

  self->source = gain_netlist_ref (source);
  self->program = program;
  self->mode = mode;
  self->swings = g_new0 (GainInterval, circuit->n_nets);
  self->holds = g_new (GainHold, circuit->n_nets);
  self->budgets = g_new0 (GainBudget, circuit->n_outputs);
  self->violations = g_array_new (FALSE, TRUE, sizeof (GainViolation));
  self->remedies = g_array_new (FALSE, TRUE, sizeof (GainRemedy));
  self->hints.splits = g_array_new (FALSE, TRUE, sizeof (int));

  g_array_set_clear_func (self->violations, clear_violation);
  for (guint net = 0; net < circuit->n_nets; net++)
    self->holds[net] = (GainHold){ GAIN_HOLD_UNKNOWN, GAIN_NO_NET };
  return self;
}

/**
 * gain_schedule_ref:
 * @self: a schedule
 *
 * Returns: (transfer full): @self, with one more reference
 */
GainSchedule *
gain_schedule_ref (GainSchedule *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return g_atomic_rc_box_acquire (self);
}

static void
schedule_clear (gpointer data)
{
  GainSchedule *self = data;

  for (guint output = 0; output < self->program->circuit->n_outputs; output++)
    gain_budget_clear (&self->budgets[output]);
  g_free (self->budgets);
  g_free (self->origins);
  g_free (self->stated_weights);
  g_free (self->swings);
  g_free (self->holds);
  g_clear_pointer (&self->violations, g_array_unref);
  g_clear_pointer (&self->remedies, g_array_unref);
  g_clear_pointer (&self->hints.splits, g_array_unref);
  gain_program_free (self->program);
  gain_netlist_unref (self->source);
}

/**
 * gain_schedule_unref:
 * @self: (transfer full): a schedule
 *
 * Drops a reference, and frees the schedule with the last.
 */
void
gain_schedule_unref (GainSchedule *self)
{
  g_return_if_fail (self != NULL);

  g_atomic_rc_box_release_full (self, schedule_clear);
}

static bool
block_scale_equal (const GainSchedule *a, const GainSchedule *b)
{
  return a->mode == GAIN_MODE_PER_CHANNEL
         || (a->scale_log2 == b->scale_log2 && a->out_descale_log2 == b->out_descale_log2
             && a->mul_reference_volts == b->mul_reference_volts);
}

static bool
budget_equal (const GainBudget *a, const GainBudget *b)
{
  if (a->total != b->total || a->jumps != b->jumps || (a->jumps && a->steady != b->steady)
      || a->n_terms != b->n_terms)
    return false;
  for (guint i = 0; i < a->n_terms; i++)
    if (a->terms[i].source != b->terms[i].source || a->terms[i].net != b->terms[i].net
        || a->terms[i].error != b->terms[i].error || a->terms[i].band != b->terms[i].band)
      return false;
  return true;
}

static bool
violation_equal (const GainViolation *a, const GainViolation *b, guint n_inputs)
{
  if (a->cause != b->cause || a->net != b->net || a->excess_db != b->excess_db || a->proven != b->proven
      || a->timed != b->timed || a->time != b->time)
    return false;
  if (a->witness == NULL || b->witness == NULL)
    return a->witness == b->witness || n_inputs == 0;
  for (guint input = 0; input < n_inputs; input++)
    if (a->witness[input] != b->witness[input])
      return false;
  return true;
}

static bool
origins_equal (const GainOrigin *a, const GainOrigin *b, guint n_nets)
{
  if (a == NULL || b == NULL)
    return a == b;
  for (guint net = 0; net < n_nets; net++)
    if (a[net].net != b[net].net || a[net].factor != b[net].factor || a[net].shift != b[net].shift)
      return false;
  return true;
}

/**
 * gain_schedule_equal:
 * @a: a schedule
 * @b: another
 *
 * Compares what two schedules program and claim: their netlists, targets, exponents, codes, swings, budgets
 * and violations. Advice, and hints for the checker, do not count.
 *
 * Returns: whether they are equal
 */
gboolean
gain_schedule_equal (const GainSchedule *a, const GainSchedule *b)
{
  const GainNetlist *circuit;

  g_return_val_if_fail (a != NULL && b != NULL, FALSE);

  if (a->mode != b->mode || a->legal != b->legal || a->simulated != b->simulated || !block_scale_equal (a, b)
      || a->violations->len != b->violations->len || !gain_netlist_equal (a->source, b->source)
      || !gain_program_equal (a->program, b->program))
    return FALSE;

  circuit = a->program->circuit;
  if (!origins_equal (a->origins, b->origins, circuit->n_nets))
    return FALSE;
  for (guint net = 0; net < circuit->n_nets; net++)
    if (a->swings[net].low != b->swings[net].low || a->swings[net].high != b->swings[net].high)
      return FALSE;
  for (guint output = 0; output < circuit->n_outputs; output++)
    if (!budget_equal (&a->budgets[output], &b->budgets[output]))
      return FALSE;
  for (guint i = 0; i < a->violations->len; i++)
    if (!violation_equal (&g_array_index (a->violations, GainViolation, i),
                          &g_array_index (b->violations, GainViolation, i), circuit->n_inputs))
      return FALSE;
  return TRUE;
}

/**
 * gain_schedule_get_source:
 * @self: a schedule
 *
 * Returns: (transfer none): the netlist that was solved, against which errors are measured
 */
GainNetlist *
gain_schedule_get_source (const GainSchedule *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return self->source;
}

/**
 * gain_schedule_get_circuit:
 * @self: a schedule
 *
 * Returns: (transfer none): the cells and wires that are programmed, with their ideal weights
 */
GainNetlist *
gain_schedule_get_circuit (const GainSchedule *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return self->program->circuit;
}

/**
 * gain_schedule_get_target:
 * @self: a schedule
 *
 * Returns: (transfer none): the target that it programs
 */
GainTarget *
gain_schedule_get_target (const GainSchedule *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return self->program->target;
}

/**
 * gain_schedule_get_mode:
 * @self: a schedule
 *
 * Returns: the mode that it was solved in
 */
GainMode
gain_schedule_get_mode (const GainSchedule *self)
{
  g_return_val_if_fail (self != NULL, GAIN_MODE_PER_NET);

  return self->mode;
}

/**
 * gain_schedule_is_legal:
 * @self: a schedule
 *
 * Returns: whether it claims to keep all the target's rules; if not, it is the closest attempt
 */
gboolean
gain_schedule_is_legal (const GainSchedule *self)
{
  g_return_val_if_fail (self != NULL, FALSE);

  return self->legal;
}
