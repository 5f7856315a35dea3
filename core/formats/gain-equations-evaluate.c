/* What each operator and function of the equations means. */
#include "formats/gain-equations-evaluate-private.h"
#include "model/gain-names-private.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  GainValue value;
  const GainToken *comparison; /* if it is no value, but this comparison of @value with @other */
  GainValue other;
} Operand;

typedef struct
{
  GainEquations *equations;
  GainFormula *formula;
  GHashTable *values;
} Evaluation;

/* Those from FUNCTION_MIN on take any number of arguments. */
typedef enum
{
  FUNCTION_SQRT,
  FUNCTION_EXP,
  FUNCTION_LOG,
  FUNCTION_LN,
  FUNCTION_TANH,
  FUNCTION_ABS,
  FUNCTION_MIN,
  FUNCTION_MAX,
  FUNCTION_SUM,
  N_FUNCTIONS,
} Function;

static const char *const function_names[N_FUNCTIONS] = { "sqrt", "exp", "log", "ln", "tanh",
                                                         "abs",  "min", "max", "sum" };
static const GainCellKind function_cells[FUNCTION_ABS] = { GAIN_CELL_SQRT, GAIN_CELL_EXP, GAIN_CELL_LOG,
                                                           GAIN_CELL_LOG, GAIN_CELL_TANH };

bool
gain_equations_check_fault (GainEquations *equations, const GainFormula *formula, const GainToken *token)
{
  const char *fault = gain_formula_get_fault (formula);

  return fault == NULL || gain_equations_fail (equations, token, "%s", fault);
}

static GainValue
apply_function (GainFormula *formula, Function function, const Operand *operands, guint n_operands)
{
  GainValue value = operands[0].value;

  if (function < FUNCTION_ABS)
    return gain_formula_function (formula, function_cells[function], value);
  if (function == FUNCTION_ABS)
    return gain_formula_abs (formula, value);
  if (function == FUNCTION_SUM)
    {
      g_autofree GainValue *terms = g_new0 (GainValue, n_operands);

      for (guint i = 0; i < n_operands; i++)
        terms[i] = operands[i].value;
      return gain_formula_sum (formula, terms, n_operands);
    }

  for (guint i = 1; i < n_operands; i++)
    value =
        (function == FUNCTION_MIN ? gain_formula_min : gain_formula_max) (formula, value, operands[i].value);
  return value;
}

static bool
call (Evaluation *self, const GainStep *step, const Operand *operands, GainValue *value)
{
  const GainToken *name = step->token;
  g_autofree char *lower = g_ascii_strdown (name->text, -1);
  int function = gain_names_find (function_names, N_FUNCTIONS, lower);

  if (function < 0 && (g_hash_table_contains (self->values, name) || gain_token_is_pi (name)))
    return gain_equations_fail (self->equations, name,
                                _ ("“%s” is not a function; to multiply by it, write “*”"), name->text);
  if (function < 0)
    return gain_equations_fail (
        self->equations, name,
        _ ("no cell computes “%s”; the functions are sqrt, exp, log, tanh, abs, min, max and sum"),
        name->text);
  if (function < FUNCTION_MIN && step->n_operands != 1)
    return gain_equations_fail (self->equations, name, _ ("“%s” takes one argument"), name->text);
  if ((function == FUNCTION_MIN || function == FUNCTION_MAX) && step->n_operands < 2)
    return gain_equations_fail (self->equations, name, _ ("“%s” takes two arguments or more"), name->text);

  *value = apply_function (self->formula, (Function) function, operands, step->n_operands);
  return true;
}

static bool
raise_to_power (Evaluation *self, const GainToken *sign, const Operand *operands, GainValue *value)
{
  double base, exponent;

  if (!gain_formula_get_number (self->formula, operands[1].value, &exponent))
    return gain_equations_fail (self->equations, sign,
                                _ ("a power must be a whole number, not a net; for others there is exp(…)"));

  if (exponent == trunc (exponent) && fabs (exponent) <= G_MAXINT)
    *value = gain_formula_power (self->formula, operands[0].value, (int) exponent);
  else if (gain_formula_get_number (self->formula, operands[0].value, &base) && base >= 0)
    *value = gain_formula_number (self->formula, pow (base, exponent));
  else if (exponent == trunc (exponent))
    return gain_equations_fail (self->equations, sign, _ ("this power is too large"));
  else
    return gain_equations_fail (self->equations, sign,
                                _ ("a power must be a whole number; for a root there is sqrt(…)"));
  return true;
}

static GainValue
calculate (GainFormula *formula, GainTokenKind sign, GainValue a, GainValue b)
{
  if (sign == GAIN_TOKEN_PLUS)
    return gain_formula_add (formula, a, b);
  if (sign == GAIN_TOKEN_MINUS)
    return gain_formula_sub (formula, a, b);
  return sign == GAIN_TOKEN_TIMES ? gain_formula_mul (formula, a, b) : gain_formula_div (formula, a, b);
}

/* A select tests for “below zero”, so a comparison that admits equality becomes its opposite. */
static GainValue
choose (GainFormula *formula, const Operand *test, GainValue yes, GainValue no)
{
  GainTokenKind sign = test->comparison->kind;
  bool mirrored = sign == GAIN_TOKEN_GREATER || sign == GAIN_TOKEN_AT_MOST;
  bool strict = sign == GAIN_TOKEN_LESS || sign == GAIN_TOKEN_GREATER;

  return gain_formula_if_less (formula, mirrored ? test->other : test->value,
                               mirrored ? test->value : test->other, strict ? yes : no, strict ? no : yes);
}

/* Any name that gets here without a value is π: the others were looked up when the definitions were sorted.
 */
static GainValue
look_up (Evaluation *self, const GainToken *name)
{
  gpointer value;

  if (g_hash_table_lookup_extended (self->values, name, NULL, &value))
    return GPOINTER_TO_UINT (value);
  return gain_formula_number (self->formula, G_PI);
}

static bool
apply (Evaluation *self, const GainStep *step, const Operand *operands, Operand *result)
{
  switch (step->kind)
    {
    case GAIN_STEP_NUMBER:
      result->value = gain_formula_number (self->formula, step->token->number);
      break;
    case GAIN_STEP_NAME:
      result->value = look_up (self, step->token);
      break;
    case GAIN_STEP_NEGATE:
      result->value = gain_formula_neg (self->formula, operands[0].value);
      break;
    case GAIN_STEP_ROOT:
      result->value = gain_formula_function (self->formula, GAIN_CELL_SQRT, operands[0].value);
      break;
    case GAIN_STEP_ARITHMETIC:
      result->value = calculate (self->formula, step->token->kind, operands[0].value, operands[1].value);
      break;
    case GAIN_STEP_POWER:
      return raise_to_power (self, step->token, operands, &result->value);
    case GAIN_STEP_COMPARE:
      *result = (Operand){ operands[0].value, step->token, operands[1].value };
      break;
    case GAIN_STEP_CHOOSE:
      if (operands[0].comparison == NULL)
        return gain_equations_fail (self->equations, step->token,
                                    _ ("“?” needs a comparison before it, such as “x < 0”"));
      result->value = choose (self->formula, &operands[0], operands[1].value, operands[2].value);
      break;
    case GAIN_STEP_CALL:
      return call (self, step, operands, &result->value);
    }
  return true;
}

static bool
check_is_value (GainEquations *equations, const Operand *operand)
{
  return operand->comparison == NULL
         || gain_equations_fail (equations, operand->comparison,
                                 _ ("a comparison has no value of its own; write “p < q ? u : v”"));
}

bool
gain_equations_evaluate (GainEquations *equations,
                         GainFormula *formula,
                         GHashTable *values,
                         GainExpression expression,
                         GainValue *value)
{
  Evaluation evaluation = { equations, formula, values };
  g_autofree Operand *stack = g_new0 (Operand, expression.end_step - expression.first_step);
  guint height = 0;

  for (guint i = expression.first_step; i < expression.end_step; i++)
    {
      const GainStep *step = &g_array_index (equations->steps, GainStep, i);
      Operand result = { 0 };

      height -= step->n_operands;
      for (guint j = step->kind == GAIN_STEP_CHOOSE ? 1 : 0; j < step->n_operands; j++)
        if (!check_is_value (equations, &stack[height + j]))
          return false;
      if (!apply (&evaluation, step, &stack[height], &result)
          || !gain_equations_check_fault (equations, formula, step->token))
        return false;
      stack[height++] = result;
    }

  *value = stack[0].value;
  return check_is_value (equations, &stack[0]);
}
