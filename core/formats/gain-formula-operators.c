/* The arithmetic of a formula: what is folded, and what takes a cell. */
#include "formats/gain-formula-state-private.h"

#include <glib/gi18n-lib.h>

GainValue
gain_formula_number (GainFormula *self, double number)
{
  return gain_formula_add_node (
      self, (GainFormulaNode){ .form = GAIN_FORM_NUMBER, .number = gain_formula_finite (self, number) });
}

bool
gain_formula_get_number (const GainFormula *self, GainValue value, double *number)
{
  const GainFormulaNode *node = gain_formula_node (self, value);

  *number = node->number;
  return node->form == GAIN_FORM_NUMBER;
}

static bool
is_number (const GainFormula *self, GainValue value)
{
  return gain_formula_node (self, value)->form == GAIN_FORM_NUMBER;
}

/* @value · @times / @over. To divide rounds once, where a reciprocal would round twice. */
static GainValue
scale (GainFormula *self, GainValue value, double times, double over)
{
  GainFormulaNode node = *gain_formula_node (self, value);

  if (over == 0)
    return gain_formula_fail (self, _ ("this divides by zero"));
  if (node.form == GAIN_FORM_NUMBER)
    return gain_formula_number (self, node.number * times / over);
  if (node.form == GAIN_FORM_CELL)
    node = (GainFormulaNode){ .form = GAIN_FORM_LINEAR, .n_parts = 1, .parts = { value }, .weights = { 1 } };
  for (guint i = 0; i < node.n_parts; i++)
    node.weights[i] = gain_formula_finite (self, node.weights[i] * times / over);
  return gain_formula_add_node (self, node);
}

static GainValue
combine (GainFormula *self, GainValue a, double sign, GainValue b)
{
  double x, y;

  if (gain_formula_get_number (self, a, &x) && gain_formula_get_number (self, b, &y))
    return gain_formula_number (self, x + sign * y);
  return gain_formula_add_node (
      self,
      (GainFormulaNode){ .form = GAIN_FORM_LINEAR, .n_parts = 2, .parts = { a, b }, .weights = { 1, sign } });
}

GainValue
gain_formula_add (GainFormula *self, GainValue a, GainValue b)
{
  return combine (self, a, 1, b);
}

GainValue
gain_formula_sub (GainFormula *self, GainValue a, GainValue b)
{
  return combine (self, a, -1, b);
}

GainValue
gain_formula_neg (GainFormula *self, GainValue a)
{
  return scale (self, a, -1, 1);
}

static GainValue
unweighted_cell (GainFormula *self, GainCellKind kind, const GainValue *operands, guint n_operands)
{
  GainFormulaTerm terms[3];

  for (guint i = 0; i < n_operands; i++)
    terms[i] = (GainFormulaTerm){ gain_formula_to_cell (self, operands[i]), 1 };
  return gain_formula_share (self, kind, terms, n_operands);
}

GainValue
gain_formula_mul (GainFormula *self, GainValue a, GainValue b)
{
  double a_factor = 1, b_factor = 1, number;

  if (!is_number (self, a) && !is_number (self, b))
    {
      a = gain_formula_fold (self, a, &a_factor);
      b = gain_formula_fold (self, b, &b_factor);
    }
  if (gain_formula_get_number (self, a, &number))
    return scale (self, b, number * b_factor, 1);
  if (gain_formula_get_number (self, b, &number))
    return scale (self, a, number * a_factor, 1);
  return scale (self, unweighted_cell (self, GAIN_CELL_MUL, (GainValue[]){ a, b }, 2), a_factor * b_factor,
                1);
}

GainValue
gain_formula_div (GainFormula *self, GainValue a, GainValue b)
{
  double a_factor, b_factor, number;

  b = gain_formula_fold (self, b, &b_factor);
  if (gain_formula_get_number (self, b, &number))
    return scale (self, a, 1, number);

  a = gain_formula_fold (self, a, &a_factor);
  if (is_number (self, a))
    return unweighted_cell (self, GAIN_CELL_DIV, (GainValue[]){ scale (self, a, 1, b_factor), b }, 2);
  return scale (self, unweighted_cell (self, GAIN_CELL_DIV, (GainValue[]){ a, b }, 2), a_factor, b_factor);
}

GainValue
gain_formula_power (GainFormula *self, GainValue base, int exponent)
{
  guint magnitude = exponent < 0 ? -(guint) exponent : (guint) exponent;
  GainValue power = base;
  double number;

  if (exponent == 0)
    return gain_formula_number (self, 1);
  if (gain_formula_get_number (self, base, &number) && number != 0)
    return gain_formula_number (self, pow (number, exponent));

  /* By squaring, from the highest bit: an even power ends in a square, which is known not to be negative. */
  for (guint bit = g_bit_storage (magnitude) - 1; bit-- > 0;)
    {
      power = gain_formula_mul (self, power, power);
      if ((magnitude >> bit) & 1)
        power = gain_formula_mul (self, power, base);
    }
  return exponent > 0 ? power : gain_formula_div (self, gain_formula_number (self, 1), power);
}

GainValue
gain_formula_function (GainFormula *self, GainCellKind kind, GainValue a)
{
  double x;

  if (!gain_formula_get_number (self, a, &x))
    return unweighted_cell (self, kind, &a, 1);
  if (kind == GAIN_CELL_SQRT)
    return x >= 0 ? gain_formula_number (self, sqrt (x))
                  : gain_formula_fail (self, _ ("this is the square root of a number below zero"));
  if (kind == GAIN_CELL_LOG)
    return x > 0 ? gain_formula_number (self, log (x))
                 : gain_formula_fail (self, _ ("this is the logarithm of a number that is not above zero"));
  return gain_formula_number (self, kind == GAIN_CELL_EXP ? exp (x) : tanh (x));
}

GainValue
gain_formula_sum (GainFormula *self, const GainValue *terms, guint n_terms)
{
  g_autofree GainFormulaTerm *weighted = g_new0 (GainFormulaTerm, n_terms);

  for (guint i = 0; i < n_terms; i++)
    weighted[i].cell = gain_formula_to_cell (self, gain_formula_fold (self, terms[i], &weighted[i].weight));
  return gain_formula_share (self, GAIN_CELL_SUM, weighted, n_terms);
}

GainValue
gain_formula_if_less (GainFormula *self, GainValue p, GainValue q, GainValue u, GainValue v)
{
  double factor, number;
  GainValue test = gain_formula_fold (self, gain_formula_sub (self, p, q), &factor);

  if (gain_formula_get_number (self, test, &number))
    return number < 0 ? u : v;
  return unweighted_cell (self, GAIN_CELL_SELECT, (GainValue[]){ scale (self, test, factor, 1), u, v }, 3);
}

GainValue
gain_formula_abs (GainFormula *self, GainValue a)
{
  double factor;
  GainValue core = gain_formula_fold (self, a, &factor);
  GainValue zero = gain_formula_number (self, 0);

  return scale (self, gain_formula_if_less (self, core, zero, gain_formula_neg (self, core), core),
                fabs (factor), 1);
}

/* A number goes second, so that against zero the other operand is itself the test. */
GainValue
gain_formula_min (GainFormula *self, GainValue a, GainValue b)
{
  return is_number (self, a) ? gain_formula_if_less (self, b, a, b, a)
                             : gain_formula_if_less (self, a, b, a, b);
}

GainValue
gain_formula_max (GainFormula *self, GainValue a, GainValue b)
{
  return is_number (self, a) ? gain_formula_if_less (self, b, a, a, b)
                             : gain_formula_if_less (self, a, b, b, a);
}
