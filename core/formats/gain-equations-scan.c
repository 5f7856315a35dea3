/* Cuts equations into tokens. It takes the signs that come with text pasted from a paper or a program. */
#include "formats/gain-equations-syntax-private.h"
#include "model/gain-limits-private.h"
#include "model/gain-number-private.h"
#include "model/gain-storable-private.h"

#include <glib/gi18n-lib.h>

#define ZERO_WIDTH_SPACE 0x200b
#define PARAGRAPH_SEPARATOR 0x2029
#define SUPERSCRIPT_MINUS 0x207b
#define BYTE_ORDER_MARK 0xfeff
#define MAX_ESCAPE_DIGITS 6
#define MAX_PRIMES 9

typedef struct
{
  GainEquations *equations;
  const char *at;
  guint line, column;
} Scanner;

/* A sign comes before those that it starts with. */
static const struct
{
  const char *text;
  GainTokenKind kind;
} signs[] = {
  { "**", GAIN_TOKEN_POWER },        { "^", GAIN_TOKEN_POWER },          { "+", GAIN_TOKEN_PLUS },
  { "-", GAIN_TOKEN_MINUS },         { "−", GAIN_TOKEN_MINUS },          { "–", GAIN_TOKEN_MINUS },
  { "*", GAIN_TOKEN_TIMES },         { "×", GAIN_TOKEN_TIMES },          { "·", GAIN_TOKEN_TIMES },
  { "⋅", GAIN_TOKEN_TIMES },         { "∙", GAIN_TOKEN_TIMES },          { "∗", GAIN_TOKEN_TIMES },
  { "/", GAIN_TOKEN_OVER },          { "÷", GAIN_TOKEN_OVER },           { "∕", GAIN_TOKEN_OVER },
  { "√", GAIN_TOKEN_ROOT },          { "<=", GAIN_TOKEN_AT_MOST },       { "≤", GAIN_TOKEN_AT_MOST },
  { "<", GAIN_TOKEN_LESS },          { ">=", GAIN_TOKEN_AT_LEAST },      { "≥", GAIN_TOKEN_AT_LEAST },
  { ">", GAIN_TOKEN_GREATER },       { "==", GAIN_TOKEN_EQUALITY_TEST }, { "!=", GAIN_TOKEN_EQUALITY_TEST },
  { "≠", GAIN_TOKEN_EQUALITY_TEST }, { "=", GAIN_TOKEN_EQUALS },         { ":=", GAIN_TOKEN_EQUALS },
  { "?", GAIN_TOKEN_QUESTION },      { ":", GAIN_TOKEN_COLON },          { "(", GAIN_TOKEN_OPEN },
  { ")", GAIN_TOKEN_CLOSE },         { "[", GAIN_TOKEN_OPEN_RANGE },     { "]", GAIN_TOKEN_CLOSE_RANGE },
  { ",", GAIN_TOKEN_COMMA },         { ";", GAIN_TOKEN_SEMICOLON },      { "∈", GAIN_TOKEN_MEMBER },
};

bool
gain_equations_fail (GainEquations *self, const GainToken *at, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  *self->mistake =
      (GainEquationsMistake){ at->line, at->column, at->length, g_strdup_vprintf (format, arguments) };
  va_end (arguments);
  return false;
}

guint
gain_token_hash (gconstpointer token)
{
  return g_str_hash (((const GainToken *) token)->text);
}

gboolean
gain_token_equal (gconstpointer a, gconstpointer b)
{
  const GainToken *p = a;
  const GainToken *q = b;

  return p->n_primes == q->n_primes && g_str_equal (p->text, q->text);
}

/* How many primes @c stands for. Keyboards and word processors have many a stand-in. */
static guint
count_primes (gunichar c)
{
  static const char *const marks[] = { "'′’‘´ʹʼ", "″\"”", "‴" };

  for (guint i = 0; c != '\0' && i < G_N_ELEMENTS (marks); i++)
    if (g_utf8_strchr (marks[i], -1, c) != NULL)
      return i + 1;
  return 0;
}

/* The digit that @c raises, or −1. */
static int
superscript_digit (gunichar c)
{
  static const gunichar raised[] = {
    0x2070, 0xb9, 0xb2, 0xb3, 0x2074, 0x2075, 0x2076, 0x2077, 0x2078, 0x2079
  };

  for (int digit = 0; digit < 10; digit++)
    if (c == raised[digit])
      return digit;
  return -1;
}

static bool
starts_name (gunichar c)
{
  return c == '_' || (g_unichar_isalpha (c) && count_primes (c) == 0);
}

static bool
continues_name (gunichar c)
{
  return c == '_' || g_unichar_ismark (c)
         || (g_unichar_isalnum (c) && superscript_digit (c) < 0 && count_primes (c) == 0);
}

bool
gain_equations_is_plain_name (const char *name)
{
  for (const char *at = name; *at != '\0'; at = g_utf8_next_char (at))
    if (!continues_name (g_utf8_get_char (at)))
      return false;
  return starts_name (g_utf8_get_char (name));
}

static bool
ends_line (gunichar c)
{
  return c == '\0' || c == '\n' || c == '\r' || c == PARAGRAPH_SEPARATOR;
}

static gunichar
peek (const Scanner *self)
{
  return g_utf8_get_char (self->at);
}

static gunichar
take (Scanner *self)
{
  gunichar c = peek (self);

  self->at = g_utf8_next_char (self->at);
  self->column++;
  return c;
}

static bool
accept_text (Scanner *self, const char *text)
{
  if (strncmp (self->at, text, strlen (text)) != 0)
    return false;
  self->at += strlen (text);
  self->column += (guint) g_utf8_strlen (text, -1);
  return true;
}

/* @token, as far as it has been read. */
static const GainToken *
measure (const Scanner *self, GainToken *token)
{
  token->length = self->column - token->column;
  return token;
}

static void
scan_digits (Scanner *self, GString *text)
{
  while (g_ascii_isdigit (*self->at) || *self->at == '.')
    g_string_append_unichar (text, take (self));
}

static bool
scan_number (Scanner *self, GainToken *token)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autofree char *cause = NULL;
  Scanner ahead;

  scan_digits (self, text);
  ahead = *self;
  if (accept_text (&ahead, "e") || accept_text (&ahead, "E"))
    {
      bool negative = !accept_text (&ahead, "+") && (accept_text (&ahead, "-") || accept_text (&ahead, "−"));

      if (g_ascii_isdigit (*ahead.at))
        {
          *self = ahead;
          scan_digits (self, g_string_append (text, negative ? "e-" : "e"));
        }
    }

  token->kind = GAIN_TOKEN_NUMBER;
  if (gain_number_parse (text->str, &token->number))
    return true;
  cause = gain_number_explain (text->str);
  return gain_equations_fail (self->equations, measure (self, token), "%s", cause);
}

static bool
scan_superscript (Scanner *self, GainToken *token)
{
  double sign = accept_text (self, "⁻") ? -1 : 1;

  if (superscript_digit (peek (self)) < 0)
    return gain_equations_fail (self->equations, measure (self, token), _ ("this power has no digits"));
  while (superscript_digit (peek (self)) >= 0)
    token->number = 10 * token->number + sign * superscript_digit (take (self));
  token->kind = GAIN_TOKEN_SUPERSCRIPT;
  return true;
}

/* What follows “\u{”. Returns 0 if it is malformed. */
static gunichar
scan_escape (Scanner *self)
{
  gunichar c = 0;

  for (guint i = 0; i < MAX_ESCAPE_DIGITS && g_ascii_isxdigit (*self->at); i++)
    c = 16 * c + (gunichar) g_unichar_xdigit_value (take (self));
  return accept_text (self, "}") ? c : 0;
}

/* Ends the token of @name with the primes that follow it. */
static bool
finish_name (Scanner *self, GainToken *token, GString *name)
{
  while (count_primes (peek (self)) > 0 && token->n_primes <= MAX_PRIMES)
    token->n_primes += count_primes (take (self));
  if (token->n_primes > MAX_PRIMES)
    return gain_equations_fail (self->equations, measure (self, token), _ ("this name has too many primes"));
  if (name->len + token->n_primes > GAIN_MAX_NAME_BYTES)
    return gain_equations_fail (self->equations, measure (self, token),
                                _ ("this name is longer than the limit of %d bytes"), GAIN_MAX_NAME_BYTES);

  for (guint i = 0; i < token->n_primes; i++)
    g_string_append_c (name, '\'');
  token->kind = GAIN_TOKEN_NAME;
  token->text = g_string_chunk_insert (self->equations->strings, name->str);
  return true;
}

static bool
scan_plain_name (Scanner *self, GainToken *token)
{
  g_autoptr (GString) name = g_string_new (NULL);

  while (continues_name (peek (self)))
    g_string_append_unichar (name, take (self));
  return finish_name (self, token, name);
}

static bool
scan_quoted_name (Scanner *self, GainToken *token)
{
  g_autoptr (GString) name = g_string_new (NULL);

  for (;;)
    {
      gunichar c;

      if (ends_line (peek (self)))
        return gain_equations_fail (self->equations, measure (self, token),
                                    _ ("this name has no closing backtick"));
      if (accept_text (self, "``"))
        c = '`';
      else if (accept_text (self, "`"))
        break;
      else
        c = accept_text (self, "\\u{") ? scan_escape (self) : take (self);

      if (!gain_storable_allows (c))
        return gain_equations_fail (self->equations, measure (self, token),
                                    _ ("this name has a character that cannot be saved"));
      g_string_append_unichar (name, c);
    }

  if (name->len == 0)
    return gain_equations_fail (self->equations, measure (self, token), _ ("a name may not be empty"));
  token->quoted = true;
  return finish_name (self, token, name);
}

static bool
scan_sign (Scanner *self, GainToken *token)
{
  char text[8] = "";
  gunichar c;

  for (gsize i = 0; i < G_N_ELEMENTS (signs); i++)
    if (*self->at == signs[i].text[0] && accept_text (self, signs[i].text))
      {
        token->kind = signs[i].kind;
        return true;
      }

  c = take (self);
  if (count_primes (c) == 1)
    return gain_equations_fail (self->equations, measure (self, token),
                                _ ("a prime stands right after a name, as in “x'”"));
  if (!g_unichar_isgraph (c))
    return gain_equations_fail (self->equations, measure (self, token),
                                _ ("the character U+%04X has no meaning here"), c);
  g_unichar_to_utf8 (c, text);
  return gain_equations_fail (self->equations, measure (self, token),
                              _ ("“%s” has no meaning here; a name that has it goes in backticks"), text);
}

static bool
scan_token (Scanner *self, GainToken *token)
{
  gunichar c = peek (self);

  if (g_ascii_isdigit (*self->at) || (c == '.' && g_ascii_isdigit (self->at[1])))
    return scan_number (self, token);
  if (c == SUPERSCRIPT_MINUS || superscript_digit (c) >= 0)
    return scan_superscript (self, token);
  if (accept_text (self, "`"))
    return scan_quoted_name (self, token);
  return starts_name (c) ? scan_plain_name (self, token) : scan_sign (self, token);
}

/* Up to the end of its line. A comment belongs to the description if only comments have come before it. */
static void
scan_comment (Scanner *self, bool describes)
{
  GString *description = self->equations->description;

  if (describes && description->len > 0)
    g_string_append_c (description, '\n');
  accept_text (self, " ");
  while (!ends_line (peek (self)))
    {
      gunichar c = take (self);

      if (describes && gain_storable_allows (c))
        g_string_append_unichar (description, c);
    }
}

static bool
is_blank (gunichar c)
{
  return !ends_line (c) && (g_unichar_isspace (c) || c == ZERO_WIDTH_SPACE || c == BYTE_ORDER_MARK);
}

static bool
scan_line (Scanner *self)
{
  GArray *tokens = self->equations->tokens;
  GainToken end = { .line = self->line, .column = 1, .text = "" };

  while (!ends_line (peek (self)))
    {
      GainToken token = { .line = self->line, .column = self->column };
      const char *start = self->at;

      if (is_blank (peek (self)))
        take (self);
      else if (accept_text (self, "#"))
        scan_comment (self, tokens->len == 0);
      else if (!scan_token (self, &token))
        return false;
      else if (tokens->len >= GAIN_MAX_TOKENS)
        return gain_equations_fail (self->equations, measure (self, &token),
                                    _ ("the file passes the limit of %d names, numbers and signs"),
                                    GAIN_MAX_TOKENS);
      else
        {
          if (token.text == NULL)
            token.text = g_string_chunk_insert_len (self->equations->strings, start, self->at - start);
          g_array_append_vals (tokens, measure (self, &token), 1);
          end.column = self->column;
        }
    }

  /* Lines without tokens leave none, so that the parser finds the next line one token on. */
  end.kind = GAIN_TOKEN_NEWLINE;
  if (end.column > 1)
    g_array_append_val (tokens, end);
  return true;
}

bool
gain_equations_scan (GainEquations *self, const char *utf8)
{
  Scanner scanner = { self, utf8, 1, 1 };
  GainToken end = { .line = 1, .column = 1, .text = "" };

  for (;;)
    {
      if (!scan_line (&scanner))
        return false;
      if (*scanner.at == '\0')
        break;
      if (!accept_text (&scanner, "\r\n"))
        take (&scanner);
      scanner.line++;
      scanner.column = 1;
    }

  if (self->tokens->len > 0)
    end = g_array_index (self->tokens, GainToken, self->tokens->len - 1);
  end.kind = GAIN_TOKEN_END;
  g_array_append_val (self->tokens, end);
  return true;
}
