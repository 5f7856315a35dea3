/* The statements of equations. No word is reserved: “input” is a keyword only where it is not defined. */
#include "formats/gain-equations-syntax-private.h"

#include <glib/gi18n-lib.h>

static bool
accept_token (GainEquations *self, GainTokenKind kind)
{
  if (self->next->kind != kind)
    return false;
  self->next++;
  return true;
}

static bool
accept_word (GainEquations *self, const char *word)
{
  return gain_token_is_keyword (self->next, word) && accept_token (self, GAIN_TOKEN_NAME);
}

/* “x(0) =”, or the same with another number. */
static bool
starts_initial (const GainToken *token)
{
  return token->kind == GAIN_TOKEN_NAME && token[1].kind == GAIN_TOKEN_OPEN
         && token[2].kind == GAIN_TOKEN_NUMBER && token[3].kind == GAIN_TOKEN_CLOSE
         && token[4].kind == GAIN_TOKEN_EQUALS;
}

static bool
starts_derivative (const GainToken *token)
{
  return token->n_primes > 0 && token[1].kind == GAIN_TOKEN_EQUALS;
}

static bool
starts_statement (const GainToken *token)
{
  if (token->kind != GAIN_TOKEN_NAME)
    return token->kind == GAIN_TOKEN_END;
  if (token[1].kind == GAIN_TOKEN_EQUALS || starts_initial (token))
    return true;
  if (gain_token_is_keyword (token, "run"))
    return token[1].kind == GAIN_TOKEN_NUMBER;
  return token[1].kind == GAIN_TOKEN_NAME
         && (gain_token_is_keyword (token, "input") || gain_token_is_keyword (token, "output"));
}

void
gain_equations_continue_line (GainEquations *self)
{
  if (self->next->kind == GAIN_TOKEN_NEWLINE && !starts_statement (self->next + 1))
    self->next++;
}

/* One statement for each name of a list. */
static bool
parse_names (GainEquations *self, GainStatementKind kind)
{
  do
    {
      GainStatement statement = { .kind = kind };

      gain_equations_continue_line (self);
      statement.name = self->next;
      if (!accept_token (self, GAIN_TOKEN_NAME))
        return gain_equations_fail (self, self->next,
                                    _ ("a name is missing here; an odd one goes in backticks"));
      if (statement.name->n_primes > 0
          && (kind == GAIN_STATEMENT_INPUT || self->next->kind == GAIN_TOKEN_EQUALS))
        return gain_equations_fail (self, statement.name,
                                    _ ("“%s” is a derivative, and is defined on a line of its own"),
                                    statement.name->text);
      g_array_append_val (self->statements, statement);
    }
  while (accept_token (self, GAIN_TOKEN_COMMA));
  return true;
}

static bool
expect_in_range (GainEquations *self, GainTokenKind kind)
{
  return accept_token (self, kind)
         || gain_equations_fail (self, self->next, _ ("a range is written like “[-1, 0.5]”"));
}

static bool
parse_range (GainEquations *self, GainExpression *min, GainExpression *max)
{
  return expect_in_range (self, GAIN_TOKEN_OPEN_RANGE) && gain_equations_parse_expression (self, true, min)
         && expect_in_range (self, GAIN_TOKEN_COMMA) && gain_equations_parse_expression (self, true, max)
         && expect_in_range (self, GAIN_TOKEN_CLOSE_RANGE);
}

static bool
accept_in (GainEquations *self)
{
  return accept_word (self, "in") || accept_token (self, GAIN_TOKEN_MEMBER);
}

static bool
parse_inputs (GainEquations *self)
{
  do
    {
      guint first = self->statements->len;
      GainExpression min = { 0 }, max = { 0 };

      if (!parse_names (self, GAIN_STATEMENT_INPUT))
        return false;
      if (!accept_in (self))
        return gain_equations_fail (self, self->next, _ ("input “%s” needs a range, such as “in [-1, 1]”"),
                                    self->next[-1].text);
      if (!parse_range (self, &min, &max))
        return false;

      for (guint i = first; i < self->statements->len; i++)
        {
          g_array_index (self->statements, GainStatement, i).min = min;
          g_array_index (self->statements, GainStatement, i).max = max;
        }
    }
  while (accept_token (self, GAIN_TOKEN_COMMA));
  return true;
}

static bool
parse_outputs (GainEquations *self)
{
  guint first = self->statements->len;
  GainExpression value = { 0 }, tolerance = { 0 };

  if (!parse_names (self, GAIN_STATEMENT_OUTPUT))
    return false;
  if (self->statements->len == first + 1 && accept_token (self, GAIN_TOKEN_EQUALS)
      && !gain_equations_parse_expression (self, false, &value))
    return false;
  if (accept_word (self, "within") && !gain_equations_parse_expression (self, false, &tolerance))
    return false;

  for (guint i = first; i < self->statements->len; i++)
    {
      g_array_index (self->statements, GainStatement, i).value = value;
      g_array_index (self->statements, GainStatement, i).tolerance = tolerance;
    }
  return true;
}

/* The value starts @n_tokens after the name. */
static bool
parse_equation (GainEquations *self, GainStatementKind kind, guint n_tokens)
{
  GainStatement statement = { .kind = kind, .name = self->next };

  self->next += n_tokens;
  if (!gain_equations_parse_expression (self, false, &statement.value))
    return false;
  g_array_append_val (self->statements, statement);
  return true;
}

/* The name of @derivative with only @n_primes. */
static const GainToken *
imply_name (GainEquations *self, const GainToken *derivative, guint n_primes)
{
  GainToken *name = g_memdup2 (derivative, sizeof *derivative);
  gsize length = strlen (derivative->text) - (derivative->n_primes - n_primes);

  name->n_primes = n_primes;
  name->text = g_string_chunk_insert_len (self->strings, derivative->text, (gssize) length);
  g_ptr_array_add (self->implied, name);
  return name;
}

/* “x'' = …” makes states of x and x'. */
static bool
parse_derivative (GainEquations *self)
{
  for (guint order = 0; order < self->next->n_primes; order++)
    {
      GainStatement state = { .kind = GAIN_STATEMENT_STATE,
                              .name = imply_name (self, self->next, order),
                              .derivative = imply_name (self, self->next, order + 1) };

      g_array_append_val (self->statements, state);
    }
  return parse_equation (self, GAIN_STATEMENT_DERIVATIVE, 2);
}

static bool
parse_initial (GainEquations *self)
{
  if (self->next[2].number != 0)
    return gain_equations_fail (self, self->next + 2,
                                _ ("a run starts at time 0, so only “%s(0)” can be given"), self->next->text);
  return parse_equation (self, GAIN_STATEMENT_INITIAL, 5);
}

/* Derivatives and initial values, with commas between them. */
static bool
parse_system (GainEquations *self)
{
  for (;;)
    {
      const GainToken *following;

      if (!(starts_initial (self->next) ? parse_initial (self) : parse_derivative (self)))
        return false;
      if (self->next->kind != GAIN_TOKEN_COMMA)
        return true;
      following = self->next + (self->next[1].kind == GAIN_TOKEN_NEWLINE ? 2 : 1);
      if (!starts_initial (following) && !starts_derivative (following))
        return true;
      self->next = following;
    }
}

/* What follows “time-scale”. A lone value is both bounds. */
static bool
parse_time_scale (GainEquations *self, GainStatement *run)
{
  if (accept_in (self))
    return parse_range (self, &run->min, &run->max);
  if (accept_token (self, GAIN_TOKEN_AT_LEAST))
    return gain_equations_parse_expression (self, false, &run->min);
  if (accept_token (self, GAIN_TOKEN_AT_MOST))
    return gain_equations_parse_expression (self, false, &run->max);

  accept_token (self, GAIN_TOKEN_EQUALS);
  if (!gain_equations_parse_expression (self, false, &run->min))
    return false;
  run->max = run->min;
  return true;
}

static bool
parse_run (GainEquations *self)
{
  GainStatement run = { .kind = GAIN_STATEMENT_RUN, .name = self->next++ };
  bool ok = gain_equations_parse_expression (self, false, &run.value);

  while (ok)
    if (run.horizon.start == NULL && accept_word (self, "horizon"))
      ok = gain_equations_parse_expression (self, false, &run.horizon);
    else if (run.min.start == NULL && run.max.start == NULL && gain_token_starts_time_scale (self->next))
      {
        self->next += 3;
        ok = parse_time_scale (self, &run);
      }
    else
      break;
  g_array_append_val (self->statements, run);
  return ok;
}

static bool
fail_run_clause (GainEquations *self)
{
  return gain_equations_fail (
      self, self->next,
      _ ("this goes once on the line of the run, as in “run 40 horizon 2 time-scale 0.001”"));
}

static bool
parse_statement (GainEquations *self)
{
  const GainToken *start = self->next;

  if (starts_derivative (start) || starts_initial (start))
    return parse_system (self);
  if (start->kind == GAIN_TOKEN_NAME && start[1].kind == GAIN_TOKEN_EQUALS)
    return parse_equation (self, GAIN_STATEMENT_DEFINITION, 2);
  if (accept_word (self, "input"))
    return parse_inputs (self);
  if (accept_word (self, "output"))
    return parse_outputs (self);
  if (gain_token_is_keyword (start, "run"))
    return parse_run (self);
  if (gain_token_is_keyword (start, "horizon") || gain_token_starts_time_scale (start))
    return fail_run_clause (self);
  if (start->n_primes > 0 || (start[1].kind == GAIN_TOKEN_OVER && gain_token_is_keyword (start + 2, "dt")))
    return gain_equations_fail (self, start,
                                _ ("a derivative stands alone before “=”, as in “x' = v” or “x'' = -x”"));
  return gain_equations_fail (self, start,
                              _ ("a line starts with “input”, “output” or “run”, or with a name and “=”"));
}

static bool
end_statement (GainEquations *self)
{
  const GainToken *token = self->next;

  if (token->kind == GAIN_TOKEN_NEWLINE || token->kind == GAIN_TOKEN_SEMICOLON)
    return true;
  if (gain_token_is_keyword (token, "within"))
    return gain_equations_fail (self, token,
                                _ ("“within” gives an output its one tolerance, and cannot stand here"));
  if (gain_token_is_keyword (token, "horizon") || gain_token_starts_time_scale (token))
    return fail_run_clause (self);
  if (token->kind == GAIN_TOKEN_COMMA && token[-1].kind == GAIN_TOKEN_NUMBER
      && token[1].kind == GAIN_TOKEN_NUMBER)
    return gain_equations_fail (self, token, _ ("a comma cannot stand here; numbers have a decimal point"));
  return gain_equations_fail (self, token, _ ("“%s” cannot stand here"), token->text);
}

bool
gain_equations_parse_statements (GainEquations *self)
{
  self->next = &g_array_index (self->tokens, GainToken, 0);
  while (self->next->kind != GAIN_TOKEN_END)
    {
      if (accept_token (self, GAIN_TOKEN_NEWLINE) || accept_token (self, GAIN_TOKEN_SEMICOLON))
        continue;
      if (!parse_statement (self) || !end_statement (self))
        return false;
    }
  return true;
}
