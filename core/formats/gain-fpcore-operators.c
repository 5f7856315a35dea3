/* What each operator of FPCore is in cells. */
#include "formats/gain-fpcore-private.h"

#include "model/gain-error-private.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define MAX_TESTS 64
#define MAX_POWER 1000000
#define ANY G_MAXUINT

/* Where a test leads, if not to a later test. */
#define HOLDS G_MAXUINT
#define FAILS (G_MAXUINT - 1)

/* A condition is a run of these, as a compiler would jump through it. Each becomes one select. */
typedef struct
{
  GainValue p;
  GainValue q;
  guint next[2]; /* by whether p < q; counted from the start of the run */
} Test;

typedef enum
{
  OP_ADD,
  OP_SUB,
  OP_MUL,
  OP_DIV,
  OP_FMIN,
  OP_FMAX,
  OP_FABS,
  OP_FDIM,
  OP_FMA,
  OP_HYPOT,
  OP_SQRT,
  OP_EXP,
  OP_EXP2,
  OP_EXPM1,
  OP_LOG,
  OP_LOG2,
  OP_LOG10,
  OP_LOG1P,
  OP_TANH,
  OP_CAST,
  OP_POW,
  OP_DIGITS,
  OP_ARRAY,
  OP_LESS,
  OP_GREATER,
  OP_AT_MOST,
  OP_AT_LEAST,
  OP_NOT,
  OP_AND,
  OP_OR,
  OP_IF,
} Code;

struct GainFpcoreOperator
{
  const char *name;
  Code code;
  guint min_operands;
  guint max_operands;
  guint n_conditions; /* so many operands, from the first, are conditions; the others are numbers */
};

static const GainFpcoreOperator operators[] = {
  { "+", OP_ADD, 1, ANY },       { "-", OP_SUB, 1, ANY },        { "*", OP_MUL, 1, ANY },
  { "/", OP_DIV, 2, ANY },       { "fmin", OP_FMIN, 2, 2 },      { "fmax", OP_FMAX, 2, 2 },
  { "fabs", OP_FABS, 1, 1 },     { "fdim", OP_FDIM, 2, 2 },      { "fma", OP_FMA, 3, 3 },
  { "hypot", OP_HYPOT, 2, 2 },   { "sqrt", OP_SQRT, 1, 1 },      { "exp", OP_EXP, 1, 1 },
  { "exp2", OP_EXP2, 1, 1 },     { "expm1", OP_EXPM1, 1, 1 },    { "log", OP_LOG, 1, 1 },
  { "log2", OP_LOG2, 1, 1 },     { "log10", OP_LOG10, 1, 1 },    { "log1p", OP_LOG1P, 1, 1 },
  { "tanh", OP_TANH, 1, 1 },     { "cast", OP_CAST, 1, 1 },      { "pow", OP_POW, 2, 2 },
  { "digits", OP_DIGITS, 3, 3 }, { "array", OP_ARRAY, 1, ANY },  { "<", OP_LESS, 2, ANY },
  { ">", OP_GREATER, 2, ANY },   { "<=", OP_AT_MOST, 2, ANY },   { ">=", OP_AT_LEAST, 2, ANY },
  { "not", OP_NOT, 1, 1, 1 },    { "and", OP_AND, 1, ANY, ANY }, { "or", OP_OR, 1, ANY, ANY },
  { "if", OP_IF, 3, 3, 1 },
};

const GainFpcoreOperator *
gain_fpcore_find_operator (const GainFpcoreScope *self, const GainSexp *call, GError **error)
{
  const char *name = gain_sexp_get_head (call);
  const GainFpcoreOperator *op = NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (operators) && op == NULL; i++)
    if (g_str_equal (operators[i].name, name))
      op = &operators[i];

  if (op != NULL && call->n_items > op->min_operands && call->n_items - 1 <= op->max_operands)
    return op;
  if (op != NULL || g_str_equal (name, "!"))
    gain_error_set_at (error, GAIN_ERROR_PARSE, self->file_name, call->line,
                       _ ("“%s” has the wrong number of operands"), name);
  else if (g_str_equal (name, "let") || g_str_equal (name, "let*"))
    gain_error_set_at (error, GAIN_ERROR_PARSE, self->file_name, call->line,
                       _ ("“%s” takes a list of [name value] pairs, and then one expression"), name);
  else if (*name == '\0')
    gain_error_set_at (error, GAIN_ERROR_PARSE, self->file_name, call->line, "%s",
                       _ ("this list does not start with an operator"));
  else
    gain_error_set_at (error, GAIN_ERROR_UNSUPPORTED, self->file_name, call->line,
                       _ ("there is no cell for “%s”"), name);
  return NULL;
}

GArray *
gain_fpcore_tests_new (void)
{
  return g_array_new (FALSE, FALSE, sizeof (Test));
}

static GainFpcoreValue
condition_since (const GainFpcoreScope *self, guint first)
{
  return (
      GainFpcoreValue){ .type = GAIN_FPCORE_CONDITION, .first = first, .length = self->tests->len - first };
}

GainFpcoreValue
gain_fpcore_truth (GainFpcoreScope *self, bool truth)
{
  Test test = { gain_formula_number (self->formula, 0),
                gain_formula_number (self->formula, truth ? 1 : -1),
                { FAILS, HOLDS } };

  g_array_append_val (self->tests, test);
  return condition_since (self, self->tests->len - 1);
}

static GainFpcoreValue
compare (GainFpcoreScope *self, Code code, const GainFpcoreValue *operands, guint n_operands)
{
  /* p ≤ q is the negation of q < p. */
  bool is_strict = code == OP_LESS || code == OP_GREATER;
  bool is_swapped = code == OP_GREATER || code == OP_AT_MOST;
  guint first = self->tests->len;

  for (guint i = 1; i < n_operands; i++)
    {
      Test test = { operands[is_swapped ? i : i - 1].number,
                    operands[is_swapped ? i - 1 : i].number,
                    { FAILS, FAILS } };

      test.next[is_strict] = i + 1 < n_operands ? i : HOLDS;
      g_array_append_val (self->tests, test);
    }
  return condition_since (self, first);
}

static GainFpcoreValue
combine (GainFpcoreScope *self, Code code, const GainFpcoreValue *operands, guint n_operands)
{
  guint first = self->tests->len;

  for (guint i = 0; i < n_operands && self->tests->len - first <= MAX_TESTS; i++)
    {
      guint start = self->tests->len - first;
      guint following = start + operands[i].length;
      guint if_holds = code == OP_NOT ? FAILS : HOLDS;
      guint if_fails = code == OP_NOT ? HOLDS : FAILS;

      if (i + 1 < n_operands)
        *(code == OP_AND ? &if_holds : &if_fails) = following;
      for (guint k = 0; k < operands[i].length; k++)
        {
          Test test = g_array_index (self->tests, Test, operands[i].first + k);

          for (guint *next = test.next; next < test.next + 2; next++)
            if (*next < FAILS)
              *next += start;
            else
              *next = *next == HOLDS ? if_holds : if_fails;
          g_array_append_val (self->tests, test);
        }
    }
  return condition_since (self, first);
}

static GainValue
choose (GainFpcoreScope *self, GainFpcoreValue condition, GainValue if_holds, GainValue if_fails)
{
  GainValue from_test[MAX_TESTS] = { 0 };

  for (guint i = condition.length; i-- > 0;)
    {
      const Test *test = &g_array_index (self->tests, Test, condition.first + i);
      GainValue branches[2];

      for (guint k = 0; k < 2; k++)
        if (test->next[k] < FAILS)
          branches[k] = from_test[test->next[k]];
        else
          branches[k] = test->next[k] == HOLDS ? if_holds : if_fails;
      from_test[i] = gain_formula_if_less (self->formula, test->p, test->q, branches[1], branches[0]);
    }
  return from_test[0];
}

static GainValue
scale (GainFormula *formula, GainValue value, double factor)
{
  return gain_formula_mul (formula, gain_formula_number (formula, factor), value);
}

/* False unless the exponent is a multiple of one half, or the base a number above zero. */
static bool
raise_to (GainFormula *formula, GainValue base, GainValue exponent, GainValue *result)
{
  double power = 0;
  double radix = 0;
  bool is_bounded = gain_formula_get_number (formula, exponent, &power) && fabs (power) <= MAX_POWER;

  if (is_bounded && power == floor (power))
    *result = gain_formula_power (formula, base, (int) power);
  else if (is_bounded && 2 * power == floor (2 * power))
    *result = gain_formula_power (formula, gain_formula_function (formula, GAIN_CELL_SQRT, base),
                                  (int) (2 * power));
  else if (gain_formula_get_number (formula, base, &radix) && radix > 0)
    *result = gain_formula_function (formula, GAIN_CELL_EXP, scale (formula, exponent, log (radix)));
  else
    return false;
  return true;
}

static GainValue
fold (GainFormula *formula,
      GainValue (*operation) (GainFormula *, GainValue, GainValue),
      const GainFpcoreValue *operands,
      guint n_operands)
{
  GainValue value = operands[0].number;

  for (guint i = 1; i < n_operands; i++)
    value = operation (formula, value, operands[i].number);
  return value;
}

static GainValue
hypotenuse (GainFormula *formula, GainValue a, GainValue b)
{
  GainValue square = gain_formula_power (formula, a, 2);

  return gain_formula_function (formula, GAIN_CELL_SQRT,
                                gain_formula_add (formula, square, gain_formula_power (formula, b, 2)));
}

static GainValue
calculate (GainFormula *formula, Code code, const GainFpcoreValue *operands, guint n_operands)
{
  GainValue x = operands[0].number;
  GainValue zero = gain_formula_number (formula, 0);
  GainValue one = gain_formula_number (formula, 1);

  switch (code)
    {
    case OP_ADD:
      return fold (formula, gain_formula_add, operands, n_operands);
    case OP_SUB:
      return n_operands == 1 ? gain_formula_neg (formula, x)
                             : fold (formula, gain_formula_sub, operands, n_operands);
    case OP_MUL:
      return fold (formula, gain_formula_mul, operands, n_operands);
    case OP_DIV:
      return fold (formula, gain_formula_div, operands, n_operands);
    case OP_FMIN:
      return gain_formula_min (formula, x, operands[1].number);
    case OP_FMAX:
      return gain_formula_max (formula, x, operands[1].number);
    case OP_FABS:
      return gain_formula_abs (formula, x);
    case OP_FDIM:
      return gain_formula_max (formula, gain_formula_sub (formula, x, operands[1].number), zero);
    case OP_FMA:
      return gain_formula_add (formula, gain_formula_mul (formula, x, operands[1].number),
                               operands[2].number);
    case OP_HYPOT:
      return hypotenuse (formula, x, operands[1].number);
    case OP_SQRT:
      return gain_formula_function (formula, GAIN_CELL_SQRT, x);
    case OP_EXP:
      return gain_formula_function (formula, GAIN_CELL_EXP, x);
    case OP_EXP2:
      return gain_formula_function (formula, GAIN_CELL_EXP, scale (formula, x, G_LN2));
    case OP_EXPM1:
      return gain_formula_sub (formula, gain_formula_function (formula, GAIN_CELL_EXP, x), one);
    case OP_LOG:
      return gain_formula_function (formula, GAIN_CELL_LOG, x);
    case OP_LOG2:
      return scale (formula, gain_formula_function (formula, GAIN_CELL_LOG, x), 1 / G_LN2);
    case OP_LOG10:
      return scale (formula, gain_formula_function (formula, GAIN_CELL_LOG, x), 1 / G_LN10);
    case OP_LOG1P:
      return gain_formula_function (formula, GAIN_CELL_LOG, gain_formula_add (formula, x, one));
    case OP_TANH:
      return gain_formula_function (formula, GAIN_CELL_TANH, x);
    case OP_CAST:
      return x;
    default:
      g_return_val_if_reached (x);
    }
}

/* False for a power that has no cells. */
static bool
operate (GainFpcoreScope *self,
         Code code,
         const GainFpcoreValue *operands,
         guint n_operands,
         GainFpcoreValue *result)
{
  *result = gain_fpcore_number (0);
  switch (code)
    {
    case OP_POW:
      return raise_to (self->formula, operands[0].number, operands[1].number, &result->number);
    case OP_DIGITS:
      if (!raise_to (self->formula, operands[2].number, operands[1].number, &result->number))
        return false;
      result->number = gain_formula_mul (self->formula, operands[0].number, result->number);
      break;
    case OP_ARRAY:
      *result =
          (GainFpcoreValue){ .type = GAIN_FPCORE_ARRAY, .first = self->elements->len, .length = n_operands };
      for (guint i = 0; i < n_operands; i++)
        g_array_append_vals (self->elements, &operands[i].number, 1);
      break;
    case OP_LESS:
    case OP_GREATER:
    case OP_AT_MOST:
    case OP_AT_LEAST:
      *result = compare (self, code, operands, n_operands);
      break;
    case OP_NOT:
    case OP_AND:
    case OP_OR:
      *result = combine (self, code, operands, n_operands);
      break;
    case OP_IF:
      result->number = choose (self, operands[0], operands[1].number, operands[2].number);
      break;
    default:
      result->number = calculate (self->formula, code, operands, n_operands);
    }
  return true;
}

bool
gain_fpcore_apply (GainFpcoreScope *self,
                   const GainFpcoreOperator *op,
                   const GainSexp *call,
                   const GainFpcoreValue *operands,
                   GainFpcoreValue *result,
                   GError **error)
{
  guint n_operands = call->n_items - 1;

  for (guint i = 0; i < n_operands; i++)
    if (operands[i].type != (i < op->n_conditions ? GAIN_FPCORE_CONDITION : GAIN_FPCORE_NUMBER))
      return gain_error_set_at (error, GAIN_ERROR_INVALID, self->file_name, call->items[i + 1]->line,
                                i < op->n_conditions ? _ ("operand %u of “%s” must be a condition")
                                                     : _ ("operand %u of “%s” must be a number"),
                                i + 1, op->name);

  gain_formula_set_line (self->formula, call->line);
  if (!operate (self, op->code, operands, n_operands, result))
    return gain_error_set_at (
        error, GAIN_ERROR_UNSUPPORTED, self->file_name, call->line,
        _ ("there is no cell for “%s” with this exponent; a constant multiple of 1/2 would do"), op->name);
  if (result->type == GAIN_FPCORE_CONDITION && result->length > MAX_TESTS)
    return gain_error_set_at (error, GAIN_ERROR_UNSUPPORTED, self->file_name, call->line,
                              _ ("this condition has too many comparisons; the limit is %d"), MAX_TESTS);
  if (gain_formula_get_fault (self->formula) != NULL)
    return gain_error_set_at (error, GAIN_ERROR_INVALID, self->file_name, call->line, "%s",
                              gain_formula_get_fault (self->formula));
  return true;
}
