#include "formats/gain-sexp-private.h"

#include "formats/gain-csv-private.h"
#include "model/gain-error-private.h"
#include "model/gain-limits-private.h"

#include <glib/gi18n-lib.h>

#define MAX_ABRIDGED_ITEMS 5

typedef struct
{
  const char *file_name;
  const char *next;
  guint line;
  GPtrArray *all;
  GPtrArray *open; /* the lists that are not closed yet, outermost first */
} Parser;

static void
sexp_free (gpointer data)
{
  GainSexp *self = data;

  g_free (self->text);
  g_free (self->items);
  g_free (self);
}

static GainSexp *
innermost (const Parser *parser)
{
  return parser->open->pdata[parser->open->len - 1];
}

static void
append (GainSexp *list, GainSexp *item)
{
  /* The room doubles whenever the count reaches a power of two. */
  if ((list->n_items & (list->n_items - 1)) == 0)
    list->items = g_renew (GainSexp *, list->items, MAX (1, 2 * (gsize) list->n_items));
  list->items[list->n_items++] = item;
}

/* Takes @text. */
static void
add (Parser *parser, GainSexpKind kind, guint line, char *text)
{
  GainSexp *sexp = g_new0 (GainSexp, 1);

  sexp->kind = kind;
  sexp->line = line;
  sexp->text = text;
  g_ptr_array_add (parser->all, sexp);
  if (parser->open->len > 0)
    append (innermost (parser), sexp);
  if (kind == GAIN_SEXP_LIST)
    g_ptr_array_add (parser->open, sexp);
}

static char
take_byte (Parser *parser)
{
  char byte = *parser->next++;

  if (byte == '\n' || (byte == '\r' && *parser->next != '\n'))
    parser->line++;
  return byte;
}

static bool
read_string (Parser *parser, GError **error)
{
  g_autoptr (GString) text = g_string_new (NULL);
  guint line = parser->line;

  for (parser->next++; *parser->next != '"';)
    {
      if (*parser->next == '\\')
        parser->next++;
      if (*parser->next == '\0')
        return gain_error_set_at (error, GAIN_ERROR_PARSE, parser->file_name, line, "%s",
                                  _ ("this string is never closed"));

      char byte = take_byte (parser);

      if (byte != '\r')
        g_string_append_c (text, g_ascii_iscntrl (byte) ? ' ' : byte);
    }
  parser->next++;
  add (parser, GAIN_SEXP_STRING, line, g_strdup (text->str));
  return true;
}

static bool
is_space (const char *text)
{
  return g_unichar_isspace (g_utf8_get_char (text));
}

static void
read_atom (Parser *parser)
{
  const char *start = parser->next;

  while (strchr ("()[];\"", *parser->next) == NULL && !is_space (parser->next))
    parser->next = g_utf8_next_char (parser->next);
  add (parser, GAIN_SEXP_ATOM, parser->line, g_strndup (start, (gsize) (parser->next - start)));
}

static bool
close_list (Parser *parser, GError **error)
{
  char bracket = take_byte (parser);
  const GainSexp *list = innermost (parser);

  if (parser->open->len == 1)
    return gain_error_set_at (error, GAIN_ERROR_PARSE, parser->file_name, parser->line,
                              _ ("this “%c” closes nothing"), bracket);
  if ((bracket == ')') != (list->text[0] == '('))
    return gain_error_set_at (error, GAIN_ERROR_PARSE, parser->file_name, parser->line,
                              _ ("this “%c” does not match the “%s” on line %u"), bracket, list->text,
                              list->line);
  g_ptr_array_remove_index (parser->open, parser->open->len - 1);
  return true;
}

static bool
read_token (Parser *parser, GError **error)
{
  char byte = *parser->next;

  if (byte == '"')
    return read_string (parser, error);
  if (byte == ')' || byte == ']')
    return close_list (parser, error);

  if (byte == '(' || byte == '[')
    add (parser, GAIN_SEXP_LIST, parser->line, g_strndup (parser->next++, 1));
  else if (byte == ';')
    parser->next += strcspn (parser->next, "\r\n");
  else if (byte == '\r' || byte == '\n')
    take_byte (parser);
  else if (is_space (parser->next))
    parser->next = g_utf8_next_char (parser->next);
  else
    read_atom (parser);
  return true;
}

/* Both counts leave out the list that stands for the file. */
static bool
check_limits (const Parser *parser, GError **error)
{
  if (parser->open->len - 1 > GAIN_MAX_BRACKET_DEPTH)
    return gain_error_set_at (error, GAIN_ERROR_UNSUPPORTED, parser->file_name, parser->line,
                              _ ("brackets are nested deeper than the limit of %d"), GAIN_MAX_BRACKET_DEPTH);
  return parser->all->len - 1 <= GAIN_MAX_TOKENS
         || gain_error_set_at (error, GAIN_ERROR_UNSUPPORTED, parser->file_name, parser->line,
                               _ ("the file passes the limit of %d names, numbers and signs"),
                               GAIN_MAX_TOKENS);
}

GPtrArray *
gain_sexp_parse (GBytes *contents, const char *file_name, GError **error)
{
  g_autofree char *text = gain_csv_decode (contents);
  g_autoptr (GPtrArray) all = g_ptr_array_new_with_free_func (sexp_free);
  g_autoptr (GPtrArray) open = g_ptr_array_new ();
  Parser parser = { file_name, text, 1, all, open };

  if (text == NULL)
    {
      gain_error_set_at (error, GAIN_ERROR_PARSE, file_name, 0, "%s", _ ("this is not a text file"));
      return NULL;
    }

  add (&parser, GAIN_SEXP_LIST, 1, g_strdup ("("));
  while (*parser.next != '\0')
    if (!read_token (&parser, error) || !check_limits (&parser, error))
      return NULL;
  if (open->len == 1)
    return g_steal_pointer (&all);

  gain_error_set_at (error, GAIN_ERROR_PARSE, file_name, innermost (&parser)->line,
                     _ ("this “%s” is never closed"), innermost (&parser)->text);
  return NULL;
}

bool
gain_sexp_is_atom (const GainSexp *self, const char *text)
{
  return self->kind == GAIN_SEXP_ATOM && g_str_equal (self->text, text);
}

const char *
gain_sexp_get_head (const GainSexp *self)
{
  return self->n_items > 0 && self->items[0]->kind == GAIN_SEXP_ATOM ? self->items[0]->text : "";
}

static void
append_outline (GString *out, const GainSexp *sexp)
{
  if (sexp->kind == GAIN_SEXP_LIST)
    g_string_append_printf (out, "(%.40s …)", gain_sexp_get_head (sexp));
  else
    g_string_append_printf (out, "%.40s", sexp->text);
}

char *
gain_sexp_abridge (const GainSexp *self)
{
  g_autoptr (GString) out = g_string_new (NULL);

  if (self->n_items == 0)
    append_outline (out, self);
  for (guint i = 0; i < MIN (self->n_items, MAX_ABRIDGED_ITEMS); i++)
    {
      g_string_append_c (out, i == 0 ? '(' : ' ');
      append_outline (out, self->items[i]);
    }
  if (self->n_items > 0)
    g_string_append (out, self->n_items > MAX_ABRIDGED_ITEMS ? " …)" : ")");
  return g_utf8_make_valid (out->str, -1);
}
