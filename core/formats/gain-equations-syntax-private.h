/* Equations on their way to a netlist: text, then tokens, then statements. */
#pragma once

#include "formats/gain-equations-private.h"

#include <stdbool.h>

typedef enum
{
  GAIN_TOKEN_END,
  GAIN_TOKEN_NEWLINE,
  GAIN_TOKEN_SEMICOLON,
  GAIN_TOKEN_NAME,
  GAIN_TOKEN_NUMBER,
  GAIN_TOKEN_SUPERSCRIPT,
  GAIN_TOKEN_PLUS,
  GAIN_TOKEN_MINUS,
  GAIN_TOKEN_TIMES,
  GAIN_TOKEN_OVER,
  GAIN_TOKEN_POWER,
  GAIN_TOKEN_ROOT,
  GAIN_TOKEN_LESS,
  GAIN_TOKEN_AT_MOST,
  GAIN_TOKEN_GREATER,
  GAIN_TOKEN_AT_LEAST,
  GAIN_TOKEN_QUESTION,
  GAIN_TOKEN_COLON,
  GAIN_TOKEN_OPEN,
  GAIN_TOKEN_CLOSE,
  GAIN_TOKEN_OPEN_RANGE,
  GAIN_TOKEN_CLOSE_RANGE,
  GAIN_TOKEN_COMMA,
  GAIN_TOKEN_EQUALS,
  GAIN_TOKEN_EQUALITY_TEST,
  GAIN_TOKEN_MEMBER,
} GainTokenKind;

typedef struct
{
  GainTokenKind kind;
  guint line, column, length;
  const char *text; /* as it was typed; of a name, without its backticks, and with ' for each prime */
  double number;
  bool quoted;
  guint n_primes; /* of a name: it is this derivative */
} GainToken;

/* An expression is a list of steps for a stack, so that nothing recurses however deep it is. */
typedef enum
{
  GAIN_STEP_NUMBER,
  GAIN_STEP_NAME,
  GAIN_STEP_NEGATE,
  GAIN_STEP_ROOT,
  GAIN_STEP_ARITHMETIC,
  GAIN_STEP_POWER,
  GAIN_STEP_COMPARE,
  GAIN_STEP_CHOOSE,
  GAIN_STEP_CALL,
} GainStepKind;

typedef struct
{
  GainStepKind kind;
  const GainToken *token;
  guint n_operands;
} GainStep;

typedef struct
{
  const GainToken *start; /* NULL if there is no expression */
  guint first_step, end_step;
} GainExpression;

typedef enum
{
  GAIN_STATEMENT_INPUT,
  GAIN_STATEMENT_DEFINITION,
  GAIN_STATEMENT_OUTPUT,
  GAIN_STATEMENT_DERIVATIVE, /* its name has primes; each lower derivative is a state */
  GAIN_STATEMENT_STATE,
  GAIN_STATEMENT_INITIAL,
  GAIN_STATEMENT_RUN, /* its value is the duration; min and max bound the time scale */
} GainStatementKind;

typedef struct
{
  GainStatementKind kind;
  const GainToken *name;
  const GainToken *derivative; /* of a state */
  GainExpression value, min, max, tolerance, horizon;
} GainStatement;

typedef struct
{
  GArray *tokens;       /* of GainToken; the last is GAIN_TOKEN_END */
  GArray *steps;        /* of GainStep */
  GArray *statements;   /* of GainStatement */
  GPtrArray *implied;   /* of GainToken: the names of states, which the text has only with more primes */
  GString *description; /* the comment that the text starts with */
  GStringChunk *strings;
  const GainToken *next; /* where the parser is */
  GainEquationsMistake *mistake;
} GainEquations;

/* Each of these returns false once it has filled in the mistake. */
bool gain_equations_fail (GainEquations *self, const GainToken *at, const char *format, ...)
    G_GNUC_PRINTF (3, 4);
bool gain_equations_scan (GainEquations *self, const char *utf8);
bool gain_equations_parse_statements (GainEquations *self);
/* Stops at the first token that cannot go on with it. Within the brackets of a range it is @enclosed. */
bool gain_equations_parse_expression (GainEquations *self, bool enclosed, GainExpression *expression);
/* Passes over line ends, unless a new statement follows them. */
void gain_equations_continue_line (GainEquations *self);

/* Whether @name needs no backticks to be one token. */
bool gain_equations_is_plain_name (const char *name);

/* For tables of names. The derivative x' and the net `x'` are two. */
guint gain_token_hash (gconstpointer token);
gboolean gain_token_equal (gconstpointer a, gconstpointer b);

static inline bool
gain_token_is_word (const GainToken *token, const char *word)
{
  return token->kind == GAIN_TOKEN_NAME && !token->quoted && g_str_equal (token->text, word);
}

/* In any case: word processors give each line a capital. */
static inline bool
gain_token_is_keyword (const GainToken *token, const char *keyword)
{
  return token->kind == GAIN_TOKEN_NAME && !token->quoted && g_ascii_strcasecmp (token->text, keyword) == 0;
}

/* “time-scale” is three tokens. */
static inline bool
gain_token_starts_time_scale (const GainToken *token)
{
  return gain_token_is_keyword (token, "time") && token[1].kind == GAIN_TOKEN_MINUS
         && gain_token_is_keyword (token + 2, "scale");
}
