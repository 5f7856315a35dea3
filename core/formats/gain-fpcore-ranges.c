/* Finds the box that a precondition implies. Passing over a part can only widen it, so that is sound. */
#include "formats/gain-fpcore-private.h"

#include <math.h>

typedef struct
{
  GainFpcoreScope *scope; /* with a formula of its own, since a precondition takes no cells */
  GHashTable *range_of;   /* from an input's value to its range */
  GArray *pending;        /* of Part, the next one last */
  GError *fault;
} Reading;

typedef struct
{
  const GainSexp *sexp;
  guint n_bindings; /* that are in scope for it */
} Part;

/* One operand of a comparison. */
typedef struct
{
  GainInterval *range; /* NULL unless it is an input */
  double number;       /* NaN unless it is a number */
} Side;

static void
postpone (Reading *reading, const GainSexp *sexp)
{
  Part part = { sexp, reading->scope->bindings->len };

  g_array_append_val (reading->pending, part);
}

/* What has no cell is just not a bound. After an arithmetic fault no number can be trusted, so that is kept.
 */
static bool
evaluate (Reading *reading, const GainSexp *sexp, GainFpcoreValue *value)
{
  g_autoptr (GError) error = NULL;

  if (gain_fpcore_evaluate (reading->scope, sexp, value, &error))
    return true;
  if (reading->fault == NULL && gain_formula_get_fault (reading->scope->formula) != NULL)
    reading->fault = g_steal_pointer (&error);
  return false;
}

static Side
read_side (Reading *reading, const GainSexp *sexp)
{
  GainFpcoreValue value = { 0 };
  double number = 0;

  if (!evaluate (reading, sexp, &value) || value.type != GAIN_FPCORE_NUMBER)
    return (Side){ NULL, NAN };
  if (gain_formula_get_number (reading->scope->formula, value.number, &number))
    return (Side){ NULL, number };
  return (Side){ g_hash_table_lookup (reading->range_of, GUINT_TO_POINTER (value.number)), NAN };
}

/* Given that the sides rise, each number bounds all inputs after it from below, and all before it from above.
 */
static void
narrow (const Side *sides, guint n_sides, bool is_reversed)
{
  double low = -INFINITY;
  double high = INFINITY;

  for (guint i = 0; i < n_sides; i++)
    {
      const Side *rising = &sides[is_reversed ? n_sides - 1 - i : i];
      const Side *falling = &sides[is_reversed ? i : n_sides - 1 - i];

      low = fmax (low, rising->number);
      high = fmin (high, falling->number);
      if (rising->range != NULL)
        rising->range->low = fmax (rising->range->low, low);
      if (falling->range != NULL)
        falling->range->high = fmin (falling->range->high, high);
    }
}

static bool
is_bound (Side number, Side input)
{
  return !isnan (number.number) && input.range != NULL;
}

/* Whether the ranges now say all that it does. */
static bool
read_comparison (Reading *reading, const GainSexp *sexp)
{
  char relation = gain_sexp_get_head (sexp)[0];
  guint n_sides = sexp->n_items - 1;
  g_autofree Side *sides = g_new0 (Side, n_sides);
  bool is_used = true;

  for (guint i = 0; i < n_sides; i++)
    sides[i] = read_side (reading, sexp->items[i + 1]);
  if (relation != '>')
    narrow (sides, n_sides, false);
  if (relation != '<')
    narrow (sides, n_sides, true);
  for (guint i = 1; i < n_sides; i++)
    is_used = is_used && (is_bound (sides[i - 1], sides[i]) || is_bound (sides[i], sides[i - 1]));
  return is_used;
}

static void
read_let (Reading *reading, const GainSexp *let)
{
  const GainSexp *pairs = let->items[1];
  bool is_sequential = gain_sexp_is_atom (let->items[0], "let*");
  g_autofree GainFpcoreValue *values = g_new0 (GainFpcoreValue, pairs->n_items);

  for (guint i = 0; i < pairs->n_items; i++)
    {
      /* An empty array is no operand of anything, so only the parts that use this name are lost. */
      if (!evaluate (reading, pairs->items[i]->items[1], &values[i]))
        values[i] = (GainFpcoreValue){ .type = GAIN_FPCORE_ARRAY };
      if (is_sequential)
        gain_fpcore_bind (reading->scope, pairs->items[i]->items[0]->text, values[i]);
    }
  for (guint i = 0; i < pairs->n_items && !is_sequential; i++)
    gain_fpcore_bind (reading->scope, pairs->items[i]->items[0]->text, values[i]);
  postpone (reading, let->items[2]);
}

/* False if it is unused, in whole or in part. */
static bool
read_part (Reading *reading, const GainSexp *sexp)
{
  static const char *const relations[] = { "<", "<=", ">", ">=", "==", NULL };
  const char *head = gain_sexp_get_head (sexp);

  if (g_strv_contains (relations, head) && sexp->n_items > 2)
    return read_comparison (reading, sexp);

  if (g_str_equal (head, "and"))
    for (guint i = sexp->n_items - 1; i > 0; i--)
      postpone (reading, sexp->items[i]);
  else if (g_str_equal (head, "!") && sexp->n_items % 2 == 0)
    postpone (reading, sexp->items[sexp->n_items - 1]);
  else if (gain_fpcore_is_let (sexp))
    read_let (reading, sexp);
  else
    return gain_sexp_is_atom (sexp, "TRUE");
  return true;
}

bool
gain_fpcore_read_ranges (const GainSexp *pre,
                         const char *file_name,
                         const GPtrArray *names,
                         GainInterval *ranges,
                         GPtrArray *unused,
                         GError **error)
{
  g_autoptr (GainFpcoreScope) scope = gain_fpcore_scope_new (file_name);
  g_autoptr (GHashTable) range_of = g_hash_table_new (NULL, NULL);
  g_autoptr (GArray) pending = g_array_new (FALSE, FALSE, sizeof (Part));
  Reading reading = { scope, range_of, pending, NULL };

  for (guint i = 0; i < names->len; i++)
    {
      const GainSexp *name = names->pdata[i];
      GainValue input = gain_formula_input (scope->formula, name->text, -1, 1);

      gain_fpcore_bind (scope, name->text, gain_fpcore_number (input));
      g_hash_table_insert (range_of, GUINT_TO_POINTER (input), &ranges[i]);
    }

  postpone (&reading, pre);
  while (pending->len > 0 && reading.fault == NULL)
    {
      Part part = g_array_index (pending, Part, pending->len - 1);

      g_array_set_size (pending, pending->len - 1);
      gain_fpcore_unbind (scope, part.n_bindings);
      if (!read_part (&reading, part.sexp))
        g_ptr_array_add (unused, (gpointer) part.sexp);
    }
  if (reading.fault == NULL)
    return true;
  g_propagate_error (error, reading.fault);
  return false;
}
