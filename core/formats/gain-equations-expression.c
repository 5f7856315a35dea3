/* Puts an expression's tokens in the order of evaluation, by Dijkstra's shunting yard. */
#include "formats/gain-equations-syntax-private.h"
#include "model/gain-limits-private.h"

#include <glib/gi18n-lib.h>

typedef enum
{
  BINDS_NOTHING, /* a “(”, a call or a “?”, which waits for its partner */
  BINDS_CHOICE,
  BINDS_COMPARISON,
  BINDS_SUM,
  BINDS_PRODUCT,
  BINDS_PREFIX,
  BINDS_POWER,
} Binding;

typedef struct
{
  GainStep step;
  Binding binding;
  /* Of a call's commas so far: one has a space after it, and one stands in what looks like “0,5”. */
  bool has_spaced_comma;
  const GainToken *tight_comma;
} Waiting;

typedef struct
{
  GainEquations *equations;
  GArray *waiting; /* of Waiting */
  guint depth;     /* in brackets */
  bool wants_operand;
  bool done;
} Yard;

static void
emit (Yard *self, GainStepKind kind, const GainToken *token, guint n_operands)
{
  GainStep step = { kind, token, n_operands };

  g_array_append_val (self->equations->steps, step);
}

static void
hold (Yard *self, GainStepKind kind, const GainToken *token, guint n_operands, Binding binding)
{
  Waiting waiting = { { kind, token, n_operands }, binding };

  g_array_append_val (self->waiting, waiting);
  self->wants_operand = true;
}

/* Emits the operators that bind at least as tightly as @binding. Returns the one under them, or NULL. */
static Waiting *
release (Yard *self, Binding binding)
{
  for (; self->waiting->len > 0; g_array_set_size (self->waiting, self->waiting->len - 1))
    {
      Waiting *top = &g_array_index (self->waiting, Waiting, self->waiting->len - 1);

      if (top->binding < binding)
        return top;
      g_array_append_val (self->equations->steps, top->step);
    }
  return NULL;
}

static bool
read_operand (Yard *self, const GainToken *token)
{
  if (token->kind == GAIN_TOKEN_NAME && token[1].kind == GAIN_TOKEN_OPEN)
    {
      hold (self, GAIN_STEP_CALL, token, 1, BINDS_NOTHING);
      self->depth++;
      self->equations->next++;
    }
  else if (token->kind == GAIN_TOKEN_NAME || token->kind == GAIN_TOKEN_NUMBER)
    {
      emit (self, token->kind == GAIN_TOKEN_NAME ? GAIN_STEP_NAME : GAIN_STEP_NUMBER, token, 0);
      self->wants_operand = false;
    }
  else if (token->kind == GAIN_TOKEN_OPEN)
    {
      hold (self, GAIN_STEP_CALL, token, 1, BINDS_NOTHING);
      self->depth++;
    }
  else if (token->kind == GAIN_TOKEN_MINUS || token->kind == GAIN_TOKEN_ROOT)
    hold (self, token->kind == GAIN_TOKEN_MINUS ? GAIN_STEP_NEGATE : GAIN_STEP_ROOT, token, 1, BINDS_PREFIX);
  else if (token->length == 0)
    return gain_equations_fail (self->equations, token - 1, _ ("a value is missing after “%s”"),
                                token[-1].text);
  else if (token->kind != GAIN_TOKEN_PLUS)
    return gain_equations_fail (self->equations, token, _ ("a value is missing before “%s”"), token->text);
  return true;
}

static bool
fail_unmatched (Yard *self, const GainToken *token)
{
  if (token->kind == GAIN_TOKEN_QUESTION)
    return gain_equations_fail (self->equations, token, _ ("this “?” has no “:”"));
  return gain_equations_fail (self->equations, token->kind == GAIN_TOKEN_NAME ? token + 1 : token,
                              _ ("this “(” is never closed"));
}

static bool
read_colon (Yard *self, const GainToken *token)
{
  Waiting *partner = release (self, BINDS_CHOICE);

  if (partner == NULL || partner->step.kind != GAIN_STEP_CHOOSE)
    return gain_equations_fail (self->equations, token, _ ("this “:” has no “?”"));
  partner->binding = BINDS_CHOICE;
  self->wants_operand = true;
  return true;
}

static bool
read_close (Yard *self, const GainToken *token)
{
  const Waiting *partner = release (self, BINDS_CHOICE);

  if (partner == NULL)
    return gain_equations_fail (self->equations, token, _ ("this “)” closes nothing"));
  if (partner->step.kind != GAIN_STEP_CALL)
    return fail_unmatched (self, partner->step.token);

  if (partner->step.token->kind == GAIN_TOKEN_NAME)
    g_array_append_val (self->equations->steps, partner->step);
  g_array_set_size (self->waiting, self->waiting->len - 1);
  self->depth--;
  return true;
}

static bool
touches_next (const GainToken *token)
{
  return token[1].line == token->line && token[1].column == token->column + token->length;
}

/* min and max take any count of operands, so only the spacing tells that “max(a, 0,5)” means a half. */
static bool
hides_decimal_comma (Waiting *call, const GainToken *comma)
{
  if (!touches_next (comma))
    call->has_spaced_comma = true;
  else if (comma[-1].kind == GAIN_TOKEN_NUMBER && touches_next (comma - 1)
           && comma[1].kind == GAIN_TOKEN_NUMBER)
    call->tight_comma = comma;
  return call->has_spaced_comma && call->tight_comma != NULL
         && (gain_token_is_keyword (call->step.token, "min")
             || gain_token_is_keyword (call->step.token, "max"));
}

static bool
read_comma (Yard *self, const GainToken *token)
{
  Waiting *partner = release (self, BINDS_CHOICE);

  if (partner == NULL || partner->step.kind != GAIN_STEP_CALL)
    self->done = true;
  else if (partner->step.token->kind != GAIN_TOKEN_NAME || hides_decimal_comma (partner, token))
    return gain_equations_fail (self->equations, partner->tight_comma != NULL ? partner->tight_comma : token,
                                _ ("a comma cannot stand here; numbers have a decimal point"));
  else
    {
      partner->step.n_operands++;
      self->wants_operand = true;
    }
  return true;
}

static bool
read_binary (Yard *self, GainStepKind kind, const GainToken *token, Binding binding)
{
  /* Powers group from the right, and nothing binds more tightly. */
  if (binding != BINDS_POWER)
    release (self, binding);
  hold (self, kind, token, 2, binding);
  return true;
}

static bool
read_operator (Yard *self, const GainToken *token)
{
  switch (token->kind)
    {
    case GAIN_TOKEN_PLUS:
    case GAIN_TOKEN_MINUS:
      return read_binary (self, GAIN_STEP_ARITHMETIC, token, BINDS_SUM);
    case GAIN_TOKEN_TIMES:
    case GAIN_TOKEN_OVER:
      return read_binary (self, GAIN_STEP_ARITHMETIC, token, BINDS_PRODUCT);
    case GAIN_TOKEN_POWER:
      return read_binary (self, GAIN_STEP_POWER, token, BINDS_POWER);
    case GAIN_TOKEN_LESS:
    case GAIN_TOKEN_AT_MOST:
    case GAIN_TOKEN_GREATER:
    case GAIN_TOKEN_AT_LEAST:
      return read_binary (self, GAIN_STEP_COMPARE, token, BINDS_COMPARISON);
    case GAIN_TOKEN_SUPERSCRIPT:
      emit (self, GAIN_STEP_NUMBER, token, 0);
      emit (self, GAIN_STEP_POWER, token, 2);
      return true;
    case GAIN_TOKEN_QUESTION:
      release (self, BINDS_COMPARISON);
      hold (self, GAIN_STEP_CHOOSE, token, 3, BINDS_NOTHING);
      return true;
    case GAIN_TOKEN_COLON:
      return read_colon (self, token);
    case GAIN_TOKEN_CLOSE:
      return read_close (self, token);
    case GAIN_TOKEN_COMMA:
      return read_comma (self, token);
    case GAIN_TOKEN_EQUALITY_TEST:
      return gain_equations_fail (self->equations, token,
                                  _ ("no cell tests “%s”; compare with <, <=, > or >="), token->text);
    case GAIN_TOKEN_NAME:
    case GAIN_TOKEN_NUMBER:
    case GAIN_TOKEN_OPEN:
    case GAIN_TOKEN_ROOT:
      self->done = gain_token_is_keyword (token, "within") || gain_token_is_keyword (token, "horizon")
                   || gain_token_starts_time_scale (token);
      return self->done
             || gain_equations_fail (self->equations, token,
                                     _ ("an operator, such as “*”, is missing before “%s”"), token->text);
    default:
      self->done = true;
      return true;
    }
}

/* A line goes on if it cannot end here, or if the next starts with a sign, as no statement does. */
static bool
line_goes_on (const Yard *self)
{
  const GainToken *next = self->equations->next;

  return next->kind == GAIN_TOKEN_NEWLINE
         && (self->wants_operand || self->depth > 0 || next[1].kind != GAIN_TOKEN_NAME);
}

bool
gain_equations_parse_expression (GainEquations *self, bool enclosed, GainExpression *expression)
{
  g_autoptr (GArray) waiting = g_array_new (FALSE, FALSE, sizeof (Waiting));
  Yard yard = { .equations = self, .waiting = waiting, .depth = enclosed ? 1 : 0, .wants_operand = true };
  const Waiting *unmatched;

  gain_equations_continue_line (self);
  *expression = (GainExpression){ .start = self->next, .first_step = self->steps->len };
  while (!yard.done)
    {
      if (line_goes_on (&yard))
        gain_equations_continue_line (self);
      if (!(yard.wants_operand ? read_operand (&yard, self->next) : read_operator (&yard, self->next)))
        return false;
      if (yard.depth > GAIN_MAX_BRACKET_DEPTH)
        return gain_equations_fail (self, self->next, _ ("brackets are nested deeper than the limit of %d"),
                                    GAIN_MAX_BRACKET_DEPTH);
      if (!yard.done)
        self->next++;
    }

  unmatched = release (&yard, BINDS_CHOICE);
  expression->end_step = self->steps->len;
  return unmatched == NULL || fail_unmatched (&yard, unmatched->step.token);
}
