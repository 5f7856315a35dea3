/* What a schedule claims: swings, budgets and violations. */
#include "model/gain-schedule-private.h"

/* The share of an output's width above which its error is worth a warning. */
#define DROWNED_SHARE 0.1

double
gain_schedule_headroom_db (const GainSchedule *self, guint net)
{
  const GainProgram *program = self->program;
  const GainNet *cell = &program->circuit->nets[net];
  double peak_volts = fabs (gain_interval_peak (self->swings[net]));

  /* An input is judged before its DAC clamps it. */
  if (cell->kind == GAIN_CELL_INPUT)
    peak_volts = gain_max (gain_max (-gain_program_dac_demand (program, net, cell->range.low),
                                     gain_program_dac_demand (program, net, cell->range.high)),
                           peak_volts);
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

static const GainViolation *
violation_at (const GainSchedule *self, guint violation)
{
  return &g_array_index (self->violations, GainViolation, violation);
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
