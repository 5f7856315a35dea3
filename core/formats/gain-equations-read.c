/* Makes a netlist of the statements, whose definitions come in any order. */
#include "formats/gain-csv-private.h"
#include "formats/gain-equations-reader-private.h"
#include "model/gain-error-private.h"
#include "model/gain-names-private.h"

#include <glib/gi18n-lib.h>

#define MAX_LOOP_NAMES_LISTED 12
#define STRING_BLOCK_BYTES 4096

typedef struct
{
  const GainStatement *statement;
  guint next_step;
} Visit;

static const GainStep *
step_at (const GainEquationsReader *self, guint index)
{
  return &g_array_index (self->equations->steps, GainStep, index);
}

/* “output y = x” labels the net x, and makes none; so y may also be the name of a net. */
static bool
is_label (const GainEquationsReader *self, const GainStatement *statement)
{
  GainExpression value = statement->value;

  return statement->kind == GAIN_STATEMENT_OUTPUT && value.end_step == value.first_step + 1
         && step_at (self, value.first_step)->kind == GAIN_STEP_NAME;
}

static bool
defines_its_name (const GainEquationsReader *self, const GainStatement *statement)
{
  if (statement->kind == GAIN_STATEMENT_OUTPUT)
    return statement->value.start != NULL && !is_label (self, statement);
  return statement->kind != GAIN_STATEMENT_INITIAL && statement->kind != GAIN_STATEMENT_RUN;
}

static bool
collect_definitions (GainEquationsReader *self)
{
  guint n_statements = self->equations->statements->len;

  for (guint i = 0; i < n_statements; i++)
    {
      const GainStatement *statement = gain_equations_statement (self, i);
      const GainStatement *twin = g_hash_table_lookup (self->definitions, statement->name);

      if (!defines_its_name (self, statement))
        continue;
      if (twin != NULL && twin->kind == GAIN_STATEMENT_STATE && statement->kind == GAIN_STATEMENT_STATE)
        return gain_equations_fail (self->equations, statement->name,
                                    _ ("“%s” already has a derivative, on line %u"), twin->name->text,
                                    twin->name->line);
      if (twin != NULL)
        return gain_equations_fail (self->equations, statement->name,
                                    _ ("“%s” is already defined on line %u"), twin->name->text,
                                    twin->name->line);
      g_hash_table_insert (self->definitions, (gpointer) statement->name, (gpointer) statement);
    }

  for (guint i = 0; i < n_statements; i++)
    {
      const GainStatement *statement = gain_equations_statement (self, i);

      if (is_label (self, statement) && !g_hash_table_contains (self->definitions, statement->name))
        g_hash_table_insert (self->definitions, (gpointer) statement->name, (gpointer) statement);
    }
  return true;
}

static bool
fail_undefined (GainEquationsReader *self, const GainToken *name)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  const char *nearest;

  if (name->n_primes > 0)
    return gain_equations_fail (self->equations, name, _ ("no line gives the derivative “%s”"), name->text);
  if (gain_token_is_word (name, "t") && self->equations->implied->len > 0)
    return gain_equations_fail (self->equations, name,
                                _ ("“t” is not defined; to make it the time, add “t' = 1”"));

  for (guint i = 0; i < self->equations->statements->len; i++)
    if (g_hash_table_contains (self->definitions, gain_equations_statement (self, i)->name))
      g_ptr_array_add (names, (char *) gain_equations_statement (self, i)->name->text);
  nearest = gain_names_suggest ((const char *const *) names->pdata, names->len, name->text);
  if (nearest != NULL)
    return gain_equations_fail (self->equations, name, _ ("“%s” is not defined; did you mean “%s”?"),
                                name->text, nearest);
  return gain_equations_fail (self->equations, name, _ ("“%s” is not defined"), name->text);
}

/* The names are listed the way the signal flows, as they are for a netlist file. */
static bool
fail_loop (GainEquationsReader *self, const GainStatement *start)
{
  const char *name = start->name->text;
  g_autoptr (GString) loop = g_string_new (name);

  for (guint n_listed = 1; n_listed <= MAX_LOOP_NAMES_LISTED; n_listed++)
    {
      const GainStatement *statement =
          g_array_index (self->path, Visit, self->path->len - n_listed).statement;

      if (statement == start)
        break;
      g_string_append_printf (loop, " → %s", n_listed < MAX_LOOP_NAMES_LISTED ? statement->name->text : "…");
    }
  return gain_equations_fail (self->equations, start->name,
                              _ ("“%s” depends on itself, through the loop %s → %s"), name, loop->str, name);
}

static bool
fail_not_number (GainEquationsReader *self, const GainStatement *statement, const GainToken *name)
{
  if (statement->kind == GAIN_STATEMENT_INITIAL)
    return gain_equations_fail (self->equations, name,
                                _ ("an initial value is made of numbers, and “%s” is not one"), name->text);
  if (statement->kind == GAIN_STATEMENT_RUN)
    return gain_equations_fail (self->equations, name, _ ("a time is made of numbers, and “%s” is not one"),
                                name->text);
  return gain_equations_fail (self->equations, name,
                              _ ("a range or a tolerance is made of numbers, and “%s” is not one"),
                              name->text);
}

bool
gain_equations_evaluate_number (GainEquationsReader *self,
                                const GainStatement *statement,
                                GainExpression expression,
                                double *number)
{
  GainValue value = 0;

  for (guint i = expression.first_step; i < expression.end_step; i++)
    {
      const GainStep *step = step_at (self, i);

      if (step->kind == GAIN_STEP_NAME
          && (!gain_token_is_pi (step->token) || g_hash_table_contains (self->definitions, step->token)))
        return fail_not_number (self, statement, step->token);
    }
  return gain_equations_evaluate (self->equations, self->formula, self->values, expression, &value)
         && (gain_formula_get_number (self->formula, value, number)
             || gain_equations_fail (self->equations, expression.start, _ ("a number is needed here")));
}

static bool
add_input (GainEquationsReader *self, const GainStatement *statement)
{
  const char *name = statement->name->text;
  double min = 0, max = 0;

  if (!gain_equations_evaluate_number (self, statement, statement->min, &min)
      || !gain_equations_evaluate_number (self, statement, statement->max, &max))
    return false;
  if (min > max)
    return gain_equations_fail (self->equations, statement->min.start,
                                _ ("the range of “%s” starts above its end"), name);

  gain_formula_set_line (self->formula, statement->name->line);
  g_hash_table_insert (self->values, (gpointer) statement->name,
                       GUINT_TO_POINTER (gain_formula_input (self->formula, name, min, max)));
  return true;
}

/* All that it reads has a value by now. A derivative is no net: it is folded into whatever reads it. */
static bool
define (GainEquationsReader *self, const GainStatement *statement)
{
  const char *name = statement->name->text;
  GainValue value = 0;

  gain_formula_set_line (self->formula, statement->name->line);
  if (!gain_equations_evaluate (self->equations, self->formula, self->values, statement->value, &value))
    return false;
  if (statement->kind != GAIN_STATEMENT_DERIVATIVE
      && (!is_label (self, statement) || !gain_formula_is_named (self->formula, value)))
    value = gain_formula_name (self->formula, name, value);
  g_hash_table_insert (self->values, (gpointer) statement->name, GUINT_TO_POINTER (value));
  return gain_equations_check_fault (self->equations, self->formula, statement->name);
}

/* Puts the definition of @name on the path, if it has yet to be evaluated. */
static bool
require (GainEquationsReader *self, const GainToken *name)
{
  Visit visit = { .statement = g_hash_table_lookup (self->definitions, name) };

  if (visit.statement == NULL)
    return gain_token_is_pi (name) || fail_undefined (self, name);
  if (g_hash_table_contains (self->values, name))
    return true;
  if (!g_hash_table_add (self->begun, (gpointer) visit.statement))
    return fail_loop (self, visit.statement);

  visit.next_step = visit.statement->value.first_step;
  g_array_append_val (self->path, visit);
  return true;
}

static bool
resolve (GainEquationsReader *self, const GainToken *name)
{
  bool ok = require (self, name);

  while (ok && self->path->len > 0)
    {
      Visit *visit = &g_array_index (self->path, Visit, self->path->len - 1);

      if (visit->next_step < visit->statement->value.end_step)
        {
          const GainStep *step = step_at (self, visit->next_step++);

          ok = step->kind != GAIN_STEP_NAME || require (self, step->token);
        }
      else
        {
          ok = define (self, visit->statement);
          g_array_set_size (self->path, self->path->len - 1);
        }
    }
  return ok;
}

static bool
add_output (GainEquationsReader *self, const GainStatement *statement, GHashTable *outputs)
{
  const GainToken *name = statement->name;
  bool names_net = g_hash_table_lookup (self->definitions, name) == statement || !is_label (self, statement);
  const GainToken *source = names_net ? name : step_at (self, statement->value.first_step)->token;
  double tolerance = 0;
  gpointer value;

  if (!g_hash_table_add (outputs, (char *) name->text))
    return gain_equations_fail (self->equations, name, _ ("two outputs are named “%s”"), name->text);
  if (!resolve (self, source))
    return false;
  if (!g_hash_table_lookup_extended (self->values, source, NULL, &value))
    return fail_undefined (self, source);
  if (statement->tolerance.start != NULL
      && !gain_equations_evaluate_number (self, statement, statement->tolerance, &tolerance))
    return false;
  if (statement->tolerance.start != NULL && tolerance <= 0)
    return gain_equations_fail (self->equations, statement->tolerance.start,
                                _ ("the tolerance of output “%s” must be above zero"), name->text);

  gain_formula_set_line (self->formula, name->line);
  gain_formula_output (self->formula, name->text, GPOINTER_TO_UINT (value), tolerance);
  return true;
}

static GainValue
value_of (const GainEquationsReader *self, const GainToken *name)
{
  return GPOINTER_TO_UINT (g_hash_table_lookup (self->values, name));
}

static bool
wire_state (GainEquationsReader *self, const GainStatement *state)
{
  if (!resolve (self, state->derivative))
    return false;
  gain_formula_set_line (self->formula, state->name->line);
  gain_formula_set_derivative (self->formula, value_of (self, state->name),
                               value_of (self, state->derivative));
  return gain_equations_check_fault (self->equations, self->formula, state->name);
}

static bool
add_statement (GainEquationsReader *self, const GainStatement *statement, GHashTable *outputs)
{
  if (statement->kind == GAIN_STATEMENT_OUTPUT)
    return add_output (self, statement, outputs);
  if (statement->kind == GAIN_STATEMENT_STATE)
    return wire_state (self, statement);
  return statement->kind != GAIN_STATEMENT_DEFINITION || resolve (self, statement->name);
}

static bool
add_statements (GainEquationsReader *self)
{
  g_autoptr (GHashTable) outputs = g_hash_table_new (g_str_hash, g_str_equal);
  guint n_statements = self->equations->statements->len;

  for (guint i = 0; i < n_statements; i++)
    if (gain_equations_statement (self, i)->kind == GAIN_STATEMENT_INPUT
        && !add_input (self, gain_equations_statement (self, i)))
      return false;
  if (!gain_equations_add_states (self))
    return false;

  for (guint i = 0; i < n_statements; i++)
    if (!add_statement (self, gain_equations_statement (self, i), outputs))
      return false;
  return g_hash_table_size (outputs) > 0
         || gain_equations_fail (self->equations, self->equations->next,
                                 _ ("there is no output; add a line such as “output y”"));
}

static GainNetlist *
compile (GainEquations *equations, const char *file_name, const char *name)
{
  g_autoptr (GainFormula) formula = gain_formula_new (file_name);
  g_autoptr (GHashTable) definitions = g_hash_table_new (gain_token_hash, gain_token_equal);
  g_autoptr (GHashTable) values = g_hash_table_new (gain_token_hash, gain_token_equal);
  g_autoptr (GHashTable) begun = g_hash_table_new (NULL, NULL);
  g_autoptr (GArray) path = g_array_new (FALSE, FALSE, sizeof (Visit));
  g_autoptr (GError) error = NULL;
  GainEquationsReader reader = { equations, formula, definitions, values, begun, path };
  GainNetlist *netlist;

  if (!collect_definitions (&reader) || !add_statements (&reader) || !gain_equations_add_run (&reader))
    return NULL;

  gain_netlist_builder_set_name (gain_formula_get_builder (formula), name);
  gain_netlist_builder_set_description (gain_formula_get_builder (formula),
                                        g_strstrip (equations->description->str));
  netlist = gain_formula_finish (formula, &error);
  if (netlist == NULL)
    gain_equations_fail (equations, equations->next, "%s", error->message);
  return netlist;
}

static GainNetlist *
read_equations (const char *utf8, const char *file_name, const char *name, GainEquationsMistake *mistake)
{
  g_autoptr (GArray) tokens = g_array_new (FALSE, FALSE, sizeof (GainToken));
  g_autoptr (GArray) steps = g_array_new (FALSE, FALSE, sizeof (GainStep));
  g_autoptr (GArray) statements = g_array_new (FALSE, FALSE, sizeof (GainStatement));
  g_autoptr (GPtrArray) implied = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GString) description = g_string_new (NULL);
  g_autoptr (GStringChunk) strings = g_string_chunk_new (STRING_BLOCK_BYTES);
  GainEquations equations = { tokens, steps, statements, implied, description, strings, NULL, mistake };

  if (!gain_equations_scan (&equations, utf8) || !gain_equations_parse_statements (&equations))
    return NULL;
  return compile (&equations, file_name, name);
}

GainNetlist *
gain_equations_parse (const char *utf8, GainEquationsMistake *mistake)
{
  return read_equations (utf8, _ ("Source"), "", mistake);
}

static char *
name_from_file (const char *file_name)
{
  char *name = g_filename_display_basename (file_name);
  char *dot = strrchr (name, '.');

  if (dot != NULL)
    *dot = '\0';
  return name;
}

/**
 * gain_netlist_new_from_equations:
 * @text: equations, in UTF-8, UTF-16 or Latin-1
 * @file_name: names them in messages; without its folder and suffix, it is the netlist's name
 * @error: where to put an error, whose message has the form `file:line:column: cause`
 *
 * Reads a netlist as a person would type it. Each named value becomes a net of that name.
 *
 * Returns: (transfer full) (nullable): the netlist, or %NULL on an error
 */
GainNetlist *
gain_netlist_new_from_equations (GBytes *text, const char *file_name, GError **error)
{
  g_autofree char *utf8 = NULL;
  g_autofree char *name = NULL;
  GainEquationsMistake mistake = { 0 };
  GainNetlist *netlist;

  g_return_val_if_fail (text != NULL && file_name != NULL, NULL);

  utf8 = gain_csv_decode (text);
  if (utf8 == NULL)
    {
      gain_error_set_at (error, GAIN_ERROR_PARSE, file_name, 1, _ ("this is not text"));
      return NULL;
    }

  name = name_from_file (file_name);
  netlist = read_equations (utf8, file_name, name, &mistake);
  if (netlist == NULL)
    {
      g_autofree char *place = g_strdup_printf ("%s:%u", file_name, mistake.line);

      gain_error_set_at (error, GAIN_ERROR_PARSE, place, mistake.column, "%s", mistake.cause);
      g_free (mistake.cause);
    }
  return netlist;
}
