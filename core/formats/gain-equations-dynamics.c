/* The states of differential equations, where they start, and for how long they run. */
#include "formats/gain-equations-reader-private.h"

#include <glib/gi18n-lib.h>

/* Fills @initials, from a state's name to the statement of its initial value. */
static bool
collect_initials (GainEquationsReader *self, GHashTable *initials)
{
  for (guint i = 0; i < self->equations->statements->len; i++)
    {
      const GainStatement *statement = gain_equations_statement (self, i);
      const GainToken *name = statement->name;
      const GainStatement *state = g_hash_table_lookup (self->definitions, name);
      const GainStatement *twin = g_hash_table_lookup (initials, name);

      if (statement->kind != GAIN_STATEMENT_INITIAL)
        continue;
      if (state == NULL || state->kind != GAIN_STATEMENT_STATE)
        return gain_equations_fail (self->equations, name,
                                    _ ("“%s” takes no initial value, as no line gives its derivative “%s'”"),
                                    name->text, name->text);
      if (twin != NULL)
        return gain_equations_fail (self->equations, name,
                                    _ ("“%s” already has an initial value, on line %u"), name->text,
                                    twin->name->line);
      g_hash_table_insert (initials, (gpointer) name, (gpointer) statement);
    }
  return true;
}

/* The state x' of a higher equation is the net x_dot, unless that name is taken. */
static char *
choose_id (const GainEquationsReader *self, const GainToken *name)
{
  GString *id = g_string_new_len (name->text, (gssize) (strlen (name->text) - name->n_primes));

  for (guint i = 0; i < name->n_primes; i++)
    g_string_append (id, "_dot");
  while (name->n_primes > 0
         && (g_hash_table_contains (self->definitions, &(GainToken){ .text = id->str })
             || gain_formula_has_name (self->formula, id->str)))
    g_string_append_c (id, '_');
  return g_string_free (id, FALSE);
}

static bool
add_state (GainEquationsReader *self, const GainToken *name, const GainStatement *start)
{
  g_autofree char *id = choose_id (self, name);
  double initial = 0;

  if (start != NULL && !gain_equations_evaluate_number (self, start, start->value, &initial))
    return false;
  gain_formula_set_line (self->formula, name->line);
  g_hash_table_insert (self->values, (gpointer) name,
                       GUINT_TO_POINTER (gain_formula_state (self->formula, id, initial)));
  return true;
}

bool
gain_equations_add_states (GainEquationsReader *self)
{
  g_autoptr (GHashTable) initials = g_hash_table_new (gain_token_hash, gain_token_equal);

  if (!collect_initials (self, initials))
    return false;
  for (guint i = 0; i < self->equations->statements->len; i++)
    {
      const GainStatement *statement = gain_equations_statement (self, i);

      if (statement->kind == GAIN_STATEMENT_STATE
          && !add_state (self, statement->name, g_hash_table_lookup (initials, statement->name)))
        return false;
    }
  return true;
}

/* Leaves @time alone if there is no expression. */
static bool
evaluate_time (GainEquationsReader *self, const GainStatement *run, GainExpression expression, double *time)
{
  if (expression.start == NULL)
    return true;
  return gain_equations_evaluate_number (self, run, expression, time)
         && (*time > 0
             || gain_equations_fail (self->equations, expression.start, _ ("a time must be above zero")));
}

static bool
set_run (GainEquationsReader *self, const GainStatement *statement)
{
  g_autofree char *fault = NULL;
  GainRun run = { 0 };

  if (!evaluate_time (self, statement, statement->value, &run.duration))
    return false;
  run.horizon = run.duration;
  if (!evaluate_time (self, statement, statement->horizon, &run.horizon)
      || !evaluate_time (self, statement, statement->min, &run.min_time_scale)
      || !evaluate_time (self, statement, statement->max, &run.max_time_scale))
    return false;

  fault = gain_run_find_fault (&run);
  if (fault != NULL)
    return gain_equations_fail (self->equations, statement->name, "%s", fault);
  gain_formula_set_line (self->formula, statement->name->line);
  gain_netlist_builder_set_run (gain_formula_get_builder (self->formula), run);
  return true;
}

bool
gain_equations_add_run (GainEquationsReader *self)
{
  const GainStatement *run = NULL;
  const GainStatement *first_derivative = NULL;

  for (guint i = 0; i < self->equations->statements->len; i++)
    {
      const GainStatement *statement = gain_equations_statement (self, i);

      if (statement->kind == GAIN_STATEMENT_RUN && run != NULL)
        return gain_equations_fail (self->equations, statement->name,
                                    _ ("there is already a run, on line %u"), run->name->line);
      if (statement->kind == GAIN_STATEMENT_RUN)
        run = statement;
      else if (statement->kind == GAIN_STATEMENT_DERIVATIVE && first_derivative == NULL)
        first_derivative = statement;
    }

  if (run != NULL)
    return set_run (self, run);
  return first_derivative == NULL
         || gain_equations_fail (
             self->equations, first_derivative->name,
             _ ("nothing says for how long “%s” is integrated; add a line such as “run 10”"),
             first_derivative->name->text);
}
