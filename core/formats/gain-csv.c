#include "formats/gain-csv-private.h"

#include <string.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

static const char *
guess_encoding (const char *data, gsize size)
{
  if (size >= 2 && (memcmp (data, "\xff\xfe", 2) == 0 || data[1] == '\0'))
    return "UTF-16LE";
  if (size >= 2 && (memcmp (data, "\xfe\xff", 2) == 0 || data[0] == '\0'))
    return "UTF-16BE";
  return g_utf8_validate_len (data, size, NULL) ? "UTF-8" : "ISO-8859-1";
}

char *
gain_csv_decode (GBytes *contents)
{
  gsize size = 0;
  const char *data = g_bytes_get_data (contents, &size);

  if (size == 0)
    return g_strdup ("");

  gsize length = 0;
  g_autofree char *text =
      g_convert (data, (gssize) size, "UTF-8", guess_encoding (data, size), NULL, &length, NULL);

  if (text == NULL || strlen (text) != length)
    return NULL;
  if (g_str_has_prefix (text, BYTE_ORDER_MARK))
    return g_strdup (text + strlen (BYTE_ORDER_MARK));
  return g_steal_pointer (&text);
}

void
gain_csv_reader_init (GainCsvReader *self, const char *text, char delimiter)
{
  *self = (GainCsvReader){
    .next = text,
    .delimiter = delimiter,
    .next_line = 1,
    .text = g_string_new (NULL),
    .offsets = g_array_new (FALSE, FALSE, sizeof (gsize)),
  };
}

void
gain_csv_reader_clear (GainCsvReader *self)
{
  g_string_free (self->text, TRUE);
  g_array_unref (self->offsets);
}

/* A line ends with LF, CR LF or CR alone. */
static bool
ends_line (const char *at)
{
  return at[0] == '\n' || (at[0] == '\r' && at[1] != '\n');
}

static void
read_quoted (GainCsvReader *self)
{
  for (self->next++; *self->next != '\0'; self->next++)
    {
      if (*self->next == '"')
        {
          self->next++;
          if (*self->next != '"')
            return;
        }
      self->next_line += ends_line (self->next);
      g_string_append_c (self->text, *self->next);
    }
  self->unclosed = true;
}

static void
read_field (GainCsvReader *self)
{
  gsize start = self->text->len;

  g_array_append_val (self->offsets, start);
  while ((*self->next == ' ' || *self->next == '\t') && *self->next != self->delimiter)
    self->next++;
  if (*self->next == '"')
    read_quoted (self);

  gsize quoted_end = self->text->len;

  for (; *self->next != '\0' && *self->next != self->delimiter && !ends_line (self->next); self->next++)
    g_string_append_c (self->text, *self->next);
  while (self->text->len > quoted_end && g_ascii_isspace (self->text->str[self->text->len - 1]))
    g_string_truncate (self->text, self->text->len - 1);
  g_string_append_c (self->text, '\0');
}

bool
gain_csv_reader_next (GainCsvReader *self)
{
  while (*self->next != '\0')
    {
      self->line = self->next_line;
      g_string_truncate (self->text, 0);
      g_array_set_size (self->offsets, 0);

      read_field (self);
      while (*self->next == self->delimiter)
        {
          self->next++;
          read_field (self);
        }
      if (*self->next != '\0')
        {
          self->next++;
          self->next_line++;
        }
      if (self->text->len > self->offsets->len || self->unclosed)
        return true;
    }
  return false;
}

const char *
gain_csv_reader_get (const GainCsvReader *self, guint column)
{
  return column < self->offsets->len ? self->text->str + g_array_index (self->offsets, gsize, column) : "";
}

bool
gain_csv_is_formula (const char *text)
{
  /* Text that only looks guarded is guarded too, so that distinct names stay distinct. */
  text += strspn (text, "' ");
  return *text != '\0' && strchr ("=+-@\t\r", *text) != NULL;
}

void
gain_csv_append_text (GString *csv, const char *text)
{
  bool quoted = strpbrk (text, "\",; \t\r\n") != NULL;

  if (quoted)
    g_string_append_c (csv, '"');
  if (gain_csv_is_formula (text))
    g_string_append_c (csv, '\'');
  for (const char *c = text; *c != '\0'; c++)
    {
      if (*c == '"')
        g_string_append_c (csv, '"');
      g_string_append_c (csv, *c);
    }
  if (quoted)
    g_string_append_c (csv, '"');
}
