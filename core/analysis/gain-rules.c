#include "analysis/gain-rules-private.h"

/* The relative error of a cell that is simulated in doubles. */
#define EVAL_ROUNDING (8 * DBL_EPSILON)

void
gain_enclose_input (GainEnclosure *self, guint net, const GainSide *side)
{
  GainEnclosed *out = &self->nets[net];
  double step = self->program->target->dac_step_volts * self->volt[net];

  double half = step / 2 + EVAL_ROUNDING * (gain_interval_peak (side->values) + step);

  out->exact = side->values;
  out->realized = (GainInterval){ side->low_code * step, side->high_code * step };
  out->error = (GainInterval){ gain_min (gain_add_down (out->realized.high, -out->exact.high), -half),
                               gain_max (gain_add_up (out->realized.low, -out->exact.low), half) };
  if (!self->affine)
    return;

  gain_affine_add_interval (&out->exact_form, out->exact);
  gain_affine_name_slack (&out->exact_form, gain_exact_symbol (net));
  if (side->low_code == side->high_code)
    {
      gain_affine_add_interval (&out->error_form, out->realized);
      gain_affine_add_scaled (&out->error_form, -1, &out->exact_form);
    }
  else
    gain_affine_add_interval (&out->error_form, out->error);
}

void
gain_enclose_const (GainEnclosure *self, guint net)
{
  GainEnclosed *out = &self->nets[net];

  out->exact = self->circuit->nets[net].range;
  out->realized = gain_interval_point (gain_program_realized_const (self->program, net));
  out->error = gain_interval_sub (out->realized, out->exact);
  if (self->affine)
    {
      gain_affine_add_interval (&out->exact_form, out->exact);
      gain_affine_add_interval (&out->error_form, out->error);
    }
}

/* A sum that rounds to nearest, and keeps the sizes that bound its rounding. */
typedef struct
{
  GainInterval sum;
  GainInterval size;
} Accumulator;

static inline void
accumulate (Accumulator *self, double factor, GainInterval term)
{
  double from_low = factor * term.low;
  double from_high = factor * term.high;
  double low = gain_min (from_low, from_high);
  double high = gain_max (from_low, from_high);

  if (factor == 0)
    return;
  self->sum.low += low;
  self->sum.high += high;
  self->size.low += fabs (low);
  self->size.high += fabs (high);
}

/* Each end moves by the rounding of its own terms, so a sum of terms that are not negative is not negative.
 */
static inline GainInterval
accumulated (const Accumulator *self, double rounding)
{
  GainInterval sum = { self->sum.low - rounding * self->size.low,
                       self->sum.high + rounding * self->size.high };

  if (self->size.low != 0)
    sum.low -= GAIN_TINY;
  if (self->size.high != 0)
    sum.high += GAIN_TINY;
  return gain_interval_meet (sum, GAIN_INTERVAL_ALL);
}

GAIN_HOT void
gain_enclose_linear (GainEnclosure *self, guint net)
{
  const GainNet *cell = &self->circuit->nets[net];
  const GainTarget *target = self->program->target;
  GainEnclosed *out = &self->nets[net];
  double rounding = (cell->n_operands + 2) * EVAL_ROUNDING;
  Accumulator realized = { 0 };
  Accumulator error = { 0 };
  double realized_size = 0;
  double exact_size = 0;
  double own;

  out->exact = gain_interval_point (0);
  for (guint slot = cell->first; slot < cell->first + cell->n_operands; slot++)
    {
      const GainEnclosed *from = &self->nets[self->circuit->operands[slot]];
      double ideal = self->circuit->weights[slot];
      double weight = self->weights[slot];

      /* Exactly rounded, as the domain of a root depends on it. */
      out->exact = gain_interval_add (out->exact, gain_interval_scale (from->exact, ideal));
      accumulate (&realized, weight, from->realized);
      accumulate (&error, weight, from->error);
      accumulate (&error, weight - ideal, from->exact);
      realized_size += weight != 0 ? fabs (weight) * gain_interval_peak (from->realized) : 0;
      exact_size += (fabs (ideal) + fabs (weight)) * gain_interval_peak (from->exact);
      if (self->affine)
        {
          gain_affine_add_scaled (&out->exact_form, ideal, &from->exact_form);
          gain_affine_add_scaled (&out->error_form, weight, &from->error_form);
          gain_affine_add_scaled (&out->error_form, weight - ideal, &from->exact_form);
        }
    }

  own = (target->added_volts * self->volt[net] + gain_mul_up (target->gain_error, realized_size))
        * (1 + rounding);
  out->realized = gain_interval_widen (accumulated (&realized, rounding), own);
  own = gain_min (own + rounding * (realized_size + exact_size), INFINITY);
  out->error = gain_interval_widen (accumulated (&error, rounding), own);
  gain_affine_widen (&out->error_form, own);
}

/* The gain error, offset and noise of a cell without weights, and its rounding in a simulation. */
static void
add_own_error (GainEnclosure *self, guint net, double rounding)
{
  const GainTarget *target = self->program->target;
  GainEnclosed *out = &self->nets[net];
  double gain = target->gain_error + rounding;
  double added = target->added_volts * self->volt[net] * (1 + rounding);
  double own = added + gain * gain_interval_peak (out->realized) + rounding * gain_interval_peak (out->exact);

  out->realized =
      gain_interval_widen (gain_interval_mul (out->realized, (GainInterval){ 1 - gain, 1 + gain }), added);
  out->error = gain_interval_widen (out->error, own);
  gain_affine_widen (&out->error_form, own);
}

/* Halfway between the exact and the realized value. */
static GainInterval
midway (const GainEnclosed *net)
{
  return gain_interval_scale (gain_interval_add (net->exact, net->realized), 0.5);
}

/* to += (x_a + d_a / 2) · d_b */
static void
add_midway_product (
    GainEnclosure *self, guint net, const GainEnclosed *a, GainInterval a_midway, const GainEnclosed *b)
{
  GainAffine *form = gain_enclosure_scratch (self, 0, net);

  gain_affine_add_scaled (form, 1, &a->exact_form);
  gain_affine_add_scaled (form, 0.5, &a->error_form);
  gain_affine_add_product (&self->nets[net].error_form, form, a_midway, &b->error_form, b->error);
}

static void
add_square (GainAffine *to, const GainAffine *form, GainInterval range)
{
  double middle = gain_interval_middle (range);
  double radius = gain_interval_radius (range);
  GainInterval rest = { 0, gain_mul_up (radius, radius) };

  gain_affine_add_scaled (to, 2 * middle, form);
  gain_affine_add_interval (to,
                            gain_interval_sub (rest, gain_interval_square (gain_interval_point (middle))));
}

GAIN_HOT void
gain_enclose_product (GainEnclosure *self, guint net)
{
  const GainEnclosed *a = gain_enclosed_operand (self, net, 0);
  const GainEnclosed *b = gain_enclosed_operand (self, net, 1);
  GainEnclosed *out = &self->nets[net];
  GainInterval a_midway = midway (a);
  GainInterval b_midway = midway (b);

  out->exact = a == b ? gain_interval_square (a->exact) : gain_interval_mul (a->exact, b->exact);
  out->realized = a == b ? gain_interval_square (a->realized) : gain_interval_mul (a->realized, b->realized);
  out->error =
      gain_interval_add (gain_interval_mul (a_midway, b->error), gain_interval_mul (b_midway, a->error));
  if (self->affine)
    {
      if (a == b)
        add_square (&out->exact_form, &a->exact_form, a->exact);
      else
        gain_affine_add_product (&out->exact_form, &a->exact_form, a->exact, &b->exact_form, b->exact);
      add_midway_product (self, net, a, a_midway, b);
      add_midway_product (self, net, b, b_midway, a);
    }
  add_own_error (self, net, EVAL_ROUNDING);
}

static void
give_up (GainEnclosed *out)
{
  out->undefined = true;
  out->error = GAIN_INTERVAL_ALL;
  out->exact_form.slack = out->error_form.slack = INFINITY;
}

/* x = q + (x_a − q·x_b) / x_b, whose numerator is small where the operands move together. */
static void
form_quotient (GainEnclosure *self, guint net, const GainEnclosed *a, const GainEnclosed *b)
{
  GainEnclosed *out = &self->nets[net];
  GainAffine *numerator = gain_enclosure_scratch (self, 0, net);
  double guess = gain_interval_middle (out->exact);

  gain_affine_add_scaled (numerator, 1, &a->exact_form);
  gain_affine_add_scaled (numerator, -guess, &b->exact_form);
  out->exact_form.center = guess;
  gain_affine_add_scaled_by_any (&out->exact_form, gain_interval_div (gain_interval_point (1), b->exact),
                                 numerator, gain_affine_range (numerator));
  out->exact = gain_interval_meet (gain_affine_range (&out->exact_form), out->exact);
}

GAIN_HOT void
gain_enclose_quotient (GainEnclosure *self, guint net)
{
  const GainEnclosed *a = gain_enclosed_operand (self, net, 0);
  const GainEnclosed *b = gain_enclosed_operand (self, net, 1);
  GainEnclosed *out = &self->nets[net];
  GainInterval numerator;

  out->exact = gain_interval_div (a->exact, b->exact);
  out->realized = gain_interval_div (a->realized, b->realized);
  if (gain_interval_contains (b->exact, 0) || gain_interval_contains (b->realized, 0))
    {
      give_up (out);
      add_own_error (self, net, EVAL_ROUNDING);
      return;
    }

  if (self->affine)
    form_quotient (self, net, a, b);
  numerator = gain_interval_sub (a->error, gain_interval_mul (out->exact, b->error));
  if (self->affine)
    {
      GainAffine *form = gain_enclosure_scratch (self, 0, net);

      /* The numerator's negative, x·d_b − d_a. */
      gain_affine_add_product (form, &out->exact_form, out->exact, &b->error_form, b->error);
      gain_affine_add_scaled (form, -1, &a->error_form);
      numerator = gain_interval_meet (gain_interval_negate (gain_affine_range (form)), numerator);
      gain_affine_add_scaled_by_any (
          &out->error_form, gain_interval_div (gain_interval_point (-1), b->realized), form, numerator);
    }
  out->error = gain_interval_div (numerator, b->realized);
  add_own_error (self, net, EVAL_ROUNDING);
}

/* All chords from a point of @from to a point of @to, where the function is @at_from and @at_to. */
typedef struct
{
  GainInterval from, to, at_from, at_to;
} Chords;

typedef struct
{
  GainInterval (*value) (GainInterval of);
  GainInterval (*slope) (const Chords *chords);
} Function;

static GainInterval
sqrt_slope (const Chords *chords)
{
  GainInterval slope =
      gain_interval_div (gain_interval_point (1), gain_interval_add (chords->at_from, chords->at_to));

  if (chords->to.low < 0 || slope.low < 0)
    slope.low = 0;
  return slope;
}

static GainInterval
exp_slope (const Chords *chords)
{
  return gain_interval_hull (chords->at_from, chords->at_to);
}

static GainInterval
log_slope (const Chords *chords)
{
  return gain_interval_div (gain_interval_point (1), gain_interval_hull (chords->from, chords->to));
}

static GainInterval
tanh_slope (const Chords *chords)
{
  return gain_interval_sub (gain_interval_point (1),
                            gain_interval_square (gain_interval_hull (chords->at_from, chords->at_to)));
}

static Function
function_of (GainCellKind kind)
{
  switch (kind)
    {
    case GAIN_CELL_SQRT:
      return (Function){ gain_interval_sqrt, sqrt_slope };
    case GAIN_CELL_EXP:
      return (Function){ gain_interval_exp, exp_slope };
    case GAIN_CELL_LOG:
      return (Function){ gain_interval_log, log_slope };
    case GAIN_CELL_TANH:
      return (Function){ gain_interval_tanh, tanh_slope };
    case GAIN_CELL_INPUT:
    case GAIN_CELL_CONST:
    case GAIN_CELL_SUM:
    case GAIN_CELL_GAIN:
    case GAIN_CELL_MUL:
    case GAIN_CELL_DIV:
    case GAIN_CELL_SELECT:
    case GAIN_CELL_INTEGRATE:
      break;
    }
  g_assert_not_reached ();
}

/* The mean value theorem, about the middle of the operand's range. */
static void
form_function (GainEnclosure *self, guint net, Function function, const GainEnclosed *a)
{
  GainEnclosed *out = &self->nets[net];
  GainInterval slope = function.slope (&(Chords){ a->exact, a->exact, out->exact, out->exact });
  GainInterval middle = gain_interval_point (gain_interval_middle (a->exact));

  gain_affine_add_scaled_by_any (&out->exact_form, slope, &a->exact_form,
                                 gain_interval_ball (gain_interval_radius (a->exact)));
  gain_affine_add_interval (&out->exact_form,
                            gain_interval_sub (function.value (middle),
                                               gain_interval_scale (middle, gain_interval_middle (slope))));
}

void
gain_enclose_function (GainEnclosure *self, guint net)
{
  GainCellKind kind = self->circuit->nets[net].kind;
  Function function = function_of (kind);
  const GainEnclosed *a = gain_enclosed_operand (self, net, 0);
  GainEnclosed *out = &self->nets[net];
  GainInterval slope;

  out->exact = function.value (a->exact);
  out->realized = function.value (a->realized);
  if ((kind == GAIN_CELL_SQRT && a->exact.low < 0)
      || (kind == GAIN_CELL_LOG && (a->exact.low <= 0 || a->realized.low <= 0)))
    {
      out->exact = kind == GAIN_CELL_SQRT ? (GainInterval){ -INFINITY, out->exact.high } : out->exact;
      give_up (out);
      add_own_error (self, net, 4 * EVAL_ROUNDING);
      return;
    }

  slope = function.slope (&(Chords){ a->exact, a->realized, out->exact, out->realized });
  out->error = gain_interval_mul (slope, a->error);
  if (kind == GAIN_CELL_SQRT)
    {
      /* |√y − √x| ≤ √|y − x|, which is finite where the slope is not. */
      GainInterval steepest = { -gain_interval_sqrt (gain_interval_negate (a->error)).high,
                                gain_interval_sqrt (a->error).high };

      out->error = gain_interval_meet (steepest, out->error);
    }
  if (self->affine)
    {
      form_function (self, net, function, a);
      gain_affine_add_scaled_by_any (&out->error_form, slope, &a->error_form, a->error);
    }
  add_own_error (self, net, 4 * EVAL_ROUNDING);
}

static GainInterval
operand_volts (const GainEnclosure *self, guint net, guint operand)
{
  guint from = gain_net_operand (self->circuit, &self->circuit->nets[net], operand);

  return gain_interval_scale (self->nets[from].realized, 1 / self->volt[from]);
}

void
gain_enclose_misscaled (GainEnclosure *self, guint net)
{
  GainCellKind kind = self->circuit->nets[net].kind;
  GainInterval reference = gain_interval_point (self->program->reference_volts[net]);
  GainInterval first = operand_volts (self, net, 0);
  GainEnclosed *out = &self->nets[net];
  GainInterval volts;

  if (kind == GAIN_CELL_SELECT)
    volts = gain_interval_hull (operand_volts (self, net, GAIN_SELECT_NEGATIVE),
                                operand_volts (self, net, GAIN_SELECT_OTHERWISE));
  else if (kind == GAIN_CELL_MUL)
    volts = gain_interval_div (gain_interval_mul (first, operand_volts (self, net, 1)), reference);
  else if (kind == GAIN_CELL_DIV)
    volts = gain_interval_div (gain_interval_mul (first, reference), operand_volts (self, net, 1));
  else if (kind == GAIN_CELL_SQRT)
    volts = gain_interval_sqrt (gain_interval_mul (first, reference));
  else
    volts = gain_interval_mul (reference, function_of (kind).value (gain_interval_div (first, reference)));

  out->realized = gain_interval_scale (volts, self->volt[net]);
  if (kind != GAIN_CELL_SELECT)
    add_own_error (self, net, 4 * EVAL_ROUNDING);
  out->error = GAIN_INTERVAL_ALL;
  out->error_form.slack = INFINITY;
}
