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
  return gain_token_is_word (self->next, word) && accept_token (self, GAIN_TOKEN_NAME);
}

static bool
starts_statement (const GainToken *token)
{
  if (token->kind != GAIN_TOKEN_NAME)
    return token->kind == GAIN_TOKEN_END;
  if (token[1].kind == GAIN_TOKEN_EQUALS || token[1].kind == GAIN_TOKEN_PRIME)
    return true;
  return token[1].kind == GAIN_TOKEN_NAME
         && (gain_token_is_word (token, "input") || gain_token_is_word (token, "output"));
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
                                    _("a name is missing here; an odd one goes in backticks"));
      g_array_append_val (self->statements, statement);
    }
  while (accept_token (self, GAIN_TOKEN_COMMA));
  return true;
}

static bool
expect_in_range (GainEquations *self, GainTokenKind kind)
{
  return accept_token (self, kind)
         || gain_equations_fail (self, self->next, _("a range is written like “[-1, 0.5]”"));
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
      if (!accept_word (self, "in") && !accept_token (self, GAIN_TOKEN_MEMBER))
        return gain_equations_fail (
            self, self->next, _("input “%s” needs a range, such as “in [-1, 1]”"), self->next[-1].text);
      if (!expect_in_range (self, GAIN_TOKEN_OPEN_RANGE)
          || !gain_equations_parse_expression (self, true, &min) || !expect_in_range (self, GAIN_TOKEN_COMMA)
          || !gain_equations_parse_expression (self, true, &max)
          || !expect_in_range (self, GAIN_TOKEN_CLOSE_RANGE))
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

static bool
parse_definition (GainEquations *self)
{
  GainStatement statement = { .kind = GAIN_STATEMENT_DEFINITION, .name = self->next };

  self->next += 2;
  if (!gain_equations_parse_expression (self, false, &statement.value))
    return false;
  g_array_append_val (self->statements, statement);
  return true;
}

static bool
parse_statement (GainEquations *self)
{
  const GainToken *start = self->next;

  if (start->kind == GAIN_TOKEN_NAME && start[1].kind == GAIN_TOKEN_EQUALS)
    return parse_definition (self);
  if (start->kind == GAIN_TOKEN_NAME && start[1].kind == GAIN_TOKEN_PRIME)
    return gain_equations_fail (
        self, start, _("“%s'” is a derivative, and differential equations are not supported"), start->text);
  if (accept_word (self, "input"))
    return parse_inputs (self);
  if (accept_word (self, "output"))
    return parse_outputs (self);
  if (gain_token_is_word (start, "run"))
    return gain_equations_fail (self, start,
                                _("“run” is for differential equations, which are not supported"));
  return gain_equations_fail (self, start,
                              _("a line starts with “input”, with “output”, or with a name and “=”"));
}

static bool
end_statement (GainEquations *self)
{
  const GainToken *token = self->next;

  if (token->kind == GAIN_TOKEN_NEWLINE || token->kind == GAIN_TOKEN_SEMICOLON)
    return true;
  if (gain_token_is_word (token, "within"))
    return gain_equations_fail (self, token,
                                _("“within” gives an output its one tolerance, and cannot stand here"));
  if (token->kind == GAIN_TOKEN_COMMA && token[-1].kind == GAIN_TOKEN_NUMBER
      && token[1].kind == GAIN_TOKEN_NUMBER)
    return gain_equations_fail (self, token, _("a comma cannot stand here; numbers have a decimal point"));
  return gain_equations_fail (self, token, _("“%s” cannot stand here"), token->text);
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
