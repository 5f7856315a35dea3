/* Names, numbers and the walk over an expression, which keeps its own stack. */
#include "formats/gain-fpcore-private.h"

#include "model/gain-error-private.h"
#include "model/gain-number-private.h"

#include <glib/gi18n-lib.h>
#include <math.h>

typedef struct
{
  const char *name;
  GainFpcoreValue value;
  gpointer shadowed; /* what GainFpcoreScope.visible had for the name */
} Binding;

/* A list whose operands are being evaluated. */
typedef struct
{
  const GainSexp *sexp;
  const GainFpcoreOperator *op; /* NULL for a let */
  guint first_value;
  guint n_bindings;
} Frame;

typedef struct
{
  GainFpcoreScope *scope;
  GArray *frames;
  GArray *values;
} Walk;

static const struct
{
  const char *name;
  double value;
} constants[] = {
  { "E", G_E },
  { "LOG2E", 1 / G_LN2 },
  { "LOG10E", 1 / G_LN10 },
  { "LN2", G_LN2 },
  { "LN10", G_LN10 },
  { "PI", G_PI },
  { "PI_2", G_PI_2 },
  { "PI_4", G_PI_4 },
  { "M_1_PI", 1 / G_PI },
  { "M_2_PI", 2 / G_PI },
  { "M_2_SQRTPI", 1.1283791670955126 },
  { "SQRT2", G_SQRT2 },
  { "SQRT1_2", G_SQRT2 / 2 },
  { "INFINITY", INFINITY },
  { "NAN", NAN },
};

GainFpcoreScope *
gain_fpcore_scope_new (const char *file_name)
{
  GainFpcoreScope *self = g_new0 (GainFpcoreScope, 1);

  self->file_name = file_name;
  self->formula = gain_formula_new (file_name);
  self->bindings = g_array_new (FALSE, FALSE, sizeof (Binding));
  self->visible = g_hash_table_new (g_str_hash, g_str_equal);
  self->tests = gain_fpcore_tests_new ();
  self->elements = g_array_new (FALSE, FALSE, sizeof (GainValue));
  return self;
}

void
gain_fpcore_scope_free (GainFpcoreScope *self)
{
  gain_formula_free (self->formula);
  g_array_unref (self->bindings);
  g_hash_table_unref (self->visible);
  g_array_unref (self->tests);
  g_array_unref (self->elements);
  g_free (self);
}

void
gain_fpcore_bind (GainFpcoreScope *self, const char *name, GainFpcoreValue value)
{
  Binding binding = { name, value, g_hash_table_lookup (self->visible, name) };

  g_array_append_val (self->bindings, binding);
  g_hash_table_insert (self->visible, (gpointer) name, GUINT_TO_POINTER (self->bindings->len));
}

void
gain_fpcore_unbind (GainFpcoreScope *self, guint n_bindings)
{
  for (guint i = self->bindings->len; i > n_bindings; i--)
    {
      const Binding *binding = &g_array_index (self->bindings, Binding, i - 1);

      g_hash_table_insert (self->visible, (gpointer) binding->name, binding->shadowed);
    }
  g_array_set_size (self->bindings, n_bindings);
}

bool
gain_fpcore_is_let (const GainSexp *sexp)
{
  const char *head = gain_sexp_get_head (sexp);

  if ((!g_str_equal (head, "let") && !g_str_equal (head, "let*")) || sexp->n_items != 3
      || sexp->items[1]->kind != GAIN_SEXP_LIST)
    return false;
  for (guint i = 0; i < sexp->items[1]->n_items; i++)
    {
      const GainSexp *pair = sexp->items[1]->items[i];

      if (pair->n_items != 2 || pair->items[0]->kind != GAIN_SEXP_ATOM)
        return false;
    }
  return true;
}

/* A decimal, hexadecimal or rational number, or a constant's name. */
static bool
parse_number (const char *typed, double *number)
{
  g_autofree char *text = gain_number_to_ascii (typed);
  const char *digits = text + strspn (text, "+-.");
  char *end = NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (constants); i++)
    if (g_str_equal (text, constants[i].name))
      {
        *number = constants[i].value;
        return true;
      }
  if (!g_ascii_isdigit (*digits))
    return false;
  *number = g_ascii_strtod (text, &end);
  if (end[0] == '/' && g_ascii_isdigit (end[1]))
    *number /= g_ascii_strtod (end + 1, &end);
  return *end == '\0';
}

static bool
evaluate_atom (GainFpcoreScope *self, const GainSexp *atom, GainFpcoreValue *value, GError **error)
{
  guint binding = GPOINTER_TO_UINT (g_hash_table_lookup (self->visible, atom->text));
  double number = 0;

  if (atom->kind == GAIN_SEXP_STRING)
    return gain_error_set_at (error, GAIN_ERROR_PARSE, self->file_name, atom->line,
                              _ ("the string “%s” stands where an expression should"), atom->text);
  if (binding != 0)
    *value = g_array_index (self->bindings, Binding, binding - 1).value;
  else if (g_str_equal (atom->text, "TRUE") || g_str_equal (atom->text, "FALSE"))
    *value = gain_fpcore_truth (self, g_str_equal (atom->text, "TRUE"));
  else if (!parse_number (atom->text, &number))
    return gain_error_set_at (error, GAIN_ERROR_PARSE, self->file_name, atom->line,
                              _ ("“%s” is neither a number nor a variable"), atom->text);
  else if (!isfinite (number))
    return gain_error_set_at (error, GAIN_ERROR_UNSUPPORTED, self->file_name, atom->line,
                              _ ("“%s” is not a finite number"), atom->text);
  else
    *value = gain_fpcore_number (gain_formula_number (self->formula, number));
  return true;
}

/* An atom gives its value at once, and a list gets a frame. */
static bool
enter (Walk *walk, const GainSexp *sexp, GError **error)
{
  /* Annotations say how to round, and a netlist is over the reals. */
  while (g_str_equal (gain_sexp_get_head (sexp), "!") && sexp->n_items % 2 == 0)
    sexp = sexp->items[sexp->n_items - 1];

  if (sexp->kind != GAIN_SEXP_LIST)
    {
      GainFpcoreValue value = { 0 };

      if (!evaluate_atom (walk->scope, sexp, &value, error))
        return false;
      g_array_append_val (walk->values, value);
      return true;
    }

  Frame frame = { sexp, NULL, walk->values->len, walk->scope->bindings->len };

  if (!gain_fpcore_is_let (sexp))
    {
      frame.op = gain_fpcore_find_operator (walk->scope, sexp, error);
      if (frame.op == NULL)
        return false;
    }
  g_array_append_val (walk->frames, frame);
  return true;
}

/* Binds what is due, and gives the next expression to evaluate, or NULL after the body. */
static const GainSexp *
advance_let (Walk *walk, const Frame *frame)
{
  const GainSexp *pairs = frame->sexp->items[1];
  guint n_done = walk->values->len - frame->first_value;

  if (n_done > pairs->n_items)
    return NULL;
  if (n_done == pairs->n_items || gain_sexp_is_atom (frame->sexp->items[0], "let*"))
    for (guint i = walk->scope->bindings->len - frame->n_bindings; i < n_done; i++)
      gain_fpcore_bind (walk->scope, pairs->items[i]->items[0]->text,
                        g_array_index (walk->values, GainFpcoreValue, frame->first_value + i));
  return n_done < pairs->n_items ? pairs->items[n_done]->items[1] : frame->sexp->items[2];
}

static bool
step (Walk *walk, GError **error)
{
  Frame frame = g_array_index (walk->frames, Frame, walk->frames->len - 1);
  guint n_done = walk->values->len - frame.first_value;
  const GainSexp *next = NULL;

  if (frame.op == NULL)
    next = advance_let (walk, &frame);
  else if (n_done + 1 < frame.sexp->n_items)
    next = frame.sexp->items[n_done + 1];
  if (next != NULL)
    return enter (walk, next, error);

  const GainFpcoreValue *operands = &g_array_index (walk->values, GainFpcoreValue, frame.first_value);
  GainFpcoreValue result = operands[n_done - 1];

  if (frame.op != NULL && !gain_fpcore_apply (walk->scope, frame.op, frame.sexp, operands, &result, error))
    return false;
  gain_fpcore_unbind (walk->scope, frame.n_bindings);
  g_array_set_size (walk->frames, walk->frames->len - 1);
  g_array_set_size (walk->values, frame.first_value);
  g_array_append_val (walk->values, result);
  return true;
}

bool
gain_fpcore_evaluate (GainFpcoreScope *self, const GainSexp *sexp, GainFpcoreValue *value, GError **error)
{
  g_autoptr (GArray) frames = g_array_new (FALSE, FALSE, sizeof (Frame));
  g_autoptr (GArray) values = g_array_new (FALSE, FALSE, sizeof (GainFpcoreValue));
  Walk walk = { self, frames, values };
  guint n_bindings = self->bindings->len;
  bool is_fine = enter (&walk, sexp, error);

  while (is_fine && frames->len > 0)
    is_fine = step (&walk, error);
  gain_fpcore_unbind (self, n_bindings);
  if (is_fine)
    *value = g_array_index (values, GainFpcoreValue, 0);
  return is_fine;
}
