#include "model/gain-schedule-private.h"

/* The share of an output's width above which its error is worth a warning. */
#define DROWNED_SHARE 0.1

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

static const GainViolation *
violation_at (const GainSchedule *self, guint violation)
{
  return &g_array_index (self->violations, GainViolation, violation);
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
    if (!violation_equal (violation_at (a, i), violation_at (b, i), circuit->n_inputs))
      return FALSE;
  return TRUE;
}

double
gain_schedule_headroom_db (const GainSchedule *self, guint net)
{
  const GainProgram *program = self->program;
  const GainNet *cell = &program->circuit->nets[net];
  double peak_volts = fabs (gain_interval_peak (self->swings[net]));

  /* An input is judged before its DAC clamps it. */
  if (cell->kind == GAIN_CELL_INPUT)
    {
      double zero_volts = program->level_codes[net] * program->target->dac_step_volts;
      GainInterval demand = gain_interval_scale (cell->range, gain_power_of_two (program->scale_log2[net]));

      peak_volts = gain_max (gain_max (-(demand.low + zero_volts), demand.high + zero_volts), peak_volts);
    }
  return 20 * log10 (program->target->half_span_volts / peak_volts);
}

static double
tolerance_of (const GainSchedule *self, guint output)
{
  return self->program->circuit->outputs[output].tolerance;
}

double
gain_schedule_unit (const GainSchedule *self, guint output)
{
  double tolerance = tolerance_of (self, output);
  double width = self->budgets[output].width;

  if (tolerance > 0)
    return tolerance;
  return width > 0 && isfinite (width) ? width : 1;
}

guint
gain_schedule_worst_output (const GainSchedule *self)
{
  guint worst = 0;

  for (guint output = 1; output < self->program->circuit->n_outputs; output++)
    if (self->budgets[output].total / gain_schedule_unit (self, output)
        > self->budgets[worst].total / gain_schedule_unit (self, worst))
      worst = output;
  return worst;
}

bool
gain_schedule_misses_tolerance (const GainSchedule *self, guint output)
{
  double tolerance = tolerance_of (self, output);

  return tolerance > 0 && !(self->budgets[output].total <= tolerance);
}

bool
gain_schedule_is_drowned (const GainSchedule *self, guint output)
{
  const GainBudget *budget = &self->budgets[output];

  return budget->width > 0 && !(budget->total <= DROWNED_SHARE * budget->width);
}

static bool
has_operand (const GainSchedule *self, guint net, guint operand)
{
  return net < self->program->circuit->n_nets && operand < self->program->circuit->nets[net].n_operands;
}

/**
 * gain_schedule_get_swing:
 * @self: a schedule
 * @net: a net's index
 * @min_volts: (out) (optional): the lower bound
 * @max_volts: (out) (optional): the upper bound
 *
 * Gets bounds on a net's volts that hold for every input in range, and every error that the target allows.
 */
void
gain_schedule_get_swing (const GainSchedule *self, guint net, double *min_volts, double *max_volts)
{
  g_return_if_fail (self != NULL && net < self->program->circuit->n_nets);

  if (min_volts != NULL)
    *min_volts = self->swings[net].low;
  if (max_volts != NULL)
    *max_volts = self->swings[net].high;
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

/**
 * gain_schedule_get_block_scale:
 * @self: a schedule
 * @scale_log2: (out) (optional): the exponent of all inputs and outputs
 *
 * Returns: %FALSE in per-channel mode, which has no block scale
 */
gboolean
gain_schedule_get_block_scale (const GainSchedule *self, int *scale_log2)
{
  g_return_val_if_fail (self != NULL, FALSE);

  if (self->mode == GAIN_MODE_PER_CHANNEL)
    return FALSE;
  if (scale_log2 != NULL)
    *scale_log2 = self->scale_log2;
  return TRUE;
}

/**
 * gain_schedule_get_output_descale:
 * @self: a schedule
 * @descale_log2: (out) (optional): the power of two that turns an output's volts into its value
 *
 * Returns: %FALSE in per-channel mode, where each output has its own
 */
gboolean
gain_schedule_get_output_descale (const GainSchedule *self, int *descale_log2)
{
  g_return_val_if_fail (self != NULL, FALSE);

  if (self->mode == GAIN_MODE_PER_CHANNEL)
    return FALSE;
  if (descale_log2 != NULL)
    *descale_log2 = self->out_descale_log2;
  return TRUE;
}

/**
 * gain_schedule_get_multiplier_reference:
 * @self: a schedule
 * @volts: (out) (optional): the reference of all cells that need one
 *
 * Returns: %FALSE in per-channel mode: ask gain_schedule_get_reference() for each cell's
 */
gboolean
gain_schedule_get_multiplier_reference (const GainSchedule *self, double *volts)
{
  g_return_val_if_fail (self != NULL, FALSE);

  if (self->mode == GAIN_MODE_PER_CHANNEL)
    return FALSE;
  if (volts != NULL)
    *volts = self->mul_reference_volts;
  return TRUE;
}

/**
 * gain_schedule_get_exponent:
 * @self: a schedule
 * @net: a net's index
 *
 * Returns: the e for which the net's volts are 2^e times its value
 */
int
gain_schedule_get_exponent (const GainSchedule *self, guint net)
{
  g_return_val_if_fail (self != NULL && net < self->program->circuit->n_nets, 0);

  return self->program->scale_log2[net];
}

/**
 * gain_schedule_get_reference:
 * @self: a schedule
 * @net: a net's index
 * @volts: (out) (optional): the reference of the net's cell
 *
 * Returns: %FALSE if that cell needs none
 */
gboolean
gain_schedule_get_reference (const GainSchedule *self, guint net, double *volts)
{
  g_return_val_if_fail (self != NULL && net < self->program->circuit->n_nets, FALSE);

  if (!gain_cell_info (self->program->circuit->nets[net].kind)->referenced)
    return FALSE;
  if (volts != NULL)
    *volts = self->program->reference_volts[net];
  return TRUE;
}

/**
 * gain_schedule_get_const_code:
 * @self: a schedule
 * @net: a net's index
 *
 * Returns: a constant's code on the DAC's grid; 0 for any other net
 */
int
gain_schedule_get_const_code (const GainSchedule *self, guint net)
{
  g_return_val_if_fail (self != NULL && net < self->program->circuit->n_nets, 0);

  return self->program->circuit->nets[net].kind == GAIN_CELL_CONST ? self->program->level_codes[net] : 0;
}

/**
 * gain_schedule_get_weight_code:
 * @self: a schedule
 * @net: a net's index
 * @operand: as for gain_netlist_get_operand()
 *
 * Returns: the code of the operand's weight; 0 in a cell without weights
 */
int
gain_schedule_get_weight_code (const GainSchedule *self, guint net, guint operand)
{
  g_return_val_if_fail (self != NULL && has_operand (self, net, operand), 0);

  return self->program->codes[self->program->circuit->nets[net].first + operand];
}

/**
 * gain_schedule_get_physical_weight:
 * @self: a schedule
 * @net: a net's index
 * @operand: as for gain_netlist_get_operand()
 *
 * Returns: what the fabric multiplies the operand's volts by; 0 in a cell without weights
 */
double
gain_schedule_get_physical_weight (const GainSchedule *self, guint net, guint operand)
{
  g_return_val_if_fail (self != NULL && has_operand (self, net, operand), 0);

  return gain_program_physical_weight (self->program, self->program->circuit->nets[net].first + operand);
}

/**
 * gain_schedule_get_total:
 * @self: a schedule
 * @output: an output's index
 *
 * Returns: the bound on its error, in the formula's units; infinite if there is none
 */
double
gain_schedule_get_total (const GainSchedule *self, guint output)
{
  g_return_val_if_fail (self != NULL && output < self->program->circuit->n_outputs, INFINITY);

  return self->budgets[output].total;
}

/**
 * gain_schedule_get_n_terms:
 * @self: a schedule
 * @output: an output's index
 *
 * Returns: the number of terms in its budget
 */
guint
gain_schedule_get_n_terms (const GainSchedule *self, guint output)
{
  g_return_val_if_fail (self != NULL && output < self->program->circuit->n_outputs, 0);

  return self->budgets[output].n_terms;
}

/**
 * gain_schedule_get_term:
 * @self: a schedule
 * @output: an output's index
 * @term: a term's index; the largest comes first
 * @source: (out) (optional): what causes it
 * @net: (out) (optional): where it arises, or %GAIN_NO_NET
 *
 * Returns: the term's share of the total
 */
double
gain_schedule_get_term (const GainSchedule *self, guint output, guint term, GainSource *source, guint *net)
{
  g_return_val_if_fail (
      self != NULL && output < self->program->circuit->n_outputs && term < self->budgets[output].n_terms, 0);

  if (source != NULL)
    *source = self->budgets[output].terms[term].source;
  if (net != NULL)
    *net = self->budgets[output].terms[term].net;
  return self->budgets[output].terms[term].error;
}

/**
 * gain_schedule_get_n_violations:
 * @self: a schedule
 *
 * Returns: the number of reasons why it is not legal
 */
guint
gain_schedule_get_n_violations (const GainSchedule *self)
{
  g_return_val_if_fail (self != NULL, 0);

  return self->violations->len;
}

/**
 * gain_schedule_get_violation:
 * @self: a schedule
 * @violation: a violation's index
 * @net: (out) (optional): where it is, or %GAIN_NO_NET
 *
 * Returns: the rule that is broken
 */
GainViolationKind
gain_schedule_get_violation (const GainSchedule *self, guint violation, guint *net)
{
  g_return_val_if_fail (self != NULL && violation < self->violations->len, GAIN_VIOLATION_RANGE);

  if (net != NULL)
    *net = violation_at (self, violation)->net;
  return gain_violation_get_kind (violation_at (self, violation));
}

/**
 * gain_schedule_get_witness:
 * @self: a schedule
 * @violation: a violation's index
 * @n_inputs: (out) (optional): the length of the result
 *
 * Returns: (transfer none) (nullable) (array length=n_inputs): a value for each input that brings the
 *   violation about, or %NULL if none is known
 */
const double *
gain_schedule_get_witness (const GainSchedule *self, guint violation, guint *n_inputs)
{
  g_return_val_if_fail (self != NULL && violation < self->violations->len, NULL);

  if (n_inputs != NULL)
    *n_inputs = violation_at (self, violation)->witness != NULL ? self->program->circuit->n_inputs : 0;
  return violation_at (self, violation)->witness;
}

/**
 * gain_schedule_describe_violation:
 * @self: a schedule
 * @violation: a violation's index
 *
 * Returns: (transfer full): a sentence that gives its cause, in the user's language
 */
char *
gain_schedule_describe_violation (const GainSchedule *self, guint violation)
{
  g_return_val_if_fail (self != NULL && violation < self->violations->len, NULL);

  return gain_violation_describe (violation_at (self, violation), self->program->circuit, true);
}
