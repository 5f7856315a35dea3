#include "formats/gain-csv-private.h"

#include "model/gain-error-private.h"
#include "model/gain-limits-private.h"
#include "model/gain-number-private.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define DIGITS "0123456789"
#define REFUSE(self, error, ...)                                                                             \
  gain_error_set_at (error, GAIN_ERROR_PARSE, (self)->file_name, (self)->line, __VA_ARGS__)

static const char *
guess_encoding (const char *data, gsize size)
{
  if (size >= 2 && (memcmp (data, "\xff\xfe", 2) == 0 || data[1] == '\0'))
    return "UTF-16LE";
  if (size >= 2 && (memcmp (data, "\xfe\xff", 2) == 0 || data[0] == '\0'))
    return "UTF-16BE";
  return g_utf8_validate_len (data, size, NULL) ? "UTF-8" : "WINDOWS-1252";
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
gain_csv_reader_init (GainCsvReader *self, const char *text, const char *file_name, char delimiter)
{
  *self = (GainCsvReader){
    .file_name = file_name,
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
  guint first_line = self->next_line;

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
  /* Two stray quotes would otherwise swallow the rows between them. */
  self->unclosed |= self->next_line > first_line && self->text->len > quoted_end;
  g_string_append_c (self->text, '\0');
}

static bool
is_too_wide (const GainCsvReader *self)
{
  return self->offsets->len > GAIN_MAX_CSV_COLUMNS;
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
      while (*self->next == self->delimiter && !is_too_wide (self))
        {
          self->next++;
          read_field (self);
        }
      if (is_too_wide (self))
        self->next = "";
      else if (*self->next != '\0')
        {
          self->next++;
          self->next_line++;
        }
      if (self->text->len > self->offsets->len || self->unclosed || is_too_wide (self))
        {
          self->n_rows++;
          return true;
        }
    }
  return false;
}

const char *
gain_csv_reader_get (const GainCsvReader *self, guint column)
{
  return column < self->offsets->len ? self->text->str + g_array_index (self->offsets, gsize, column) : "";
}

bool
gain_csv_reader_seek_header (GainCsvReader *self)
{
  return self->n_rows <= GAIN_MAX_CSV_TITLE_ROWS && gain_csv_reader_next (self);
}

bool
gain_csv_reader_check_row (const GainCsvReader *self, guint n_columns, GError **error)
{
  if (self->n_rows > GAIN_MAX_CSV_ROWS)
    return REFUSE (self, error, _ ("the table passes the limit of %d rows"), GAIN_MAX_CSV_ROWS);
  if (is_too_wide (self))
    return REFUSE (self, error, _ ("this row passes the limit of %d columns"), GAIN_MAX_CSV_COLUMNS);
  if (self->unclosed)
    return REFUSE (self, error, _ ("a quotation mark is never closed"));
  /* Decimal commas among delimiting ones would otherwise shift the columns unseen. */
  for (guint column = n_columns; column < self->offsets->len; column++)
    if (*gain_csv_reader_get (self, column) != '\0')
      return REFUSE (self, error, _ ("this row has more columns than the header"));
  return true;
}

/* Where the digits of "-1,250,000.5" end, if @separator parts them in threes. Else NULL. */
static const char *
skip_groups (const char *text, char separator)
{
  const char *digits = text + strspn (text, "+-");
  const char *at = digits + strspn (digits, DIGITS);

  if (*digits == '0' || at == digits || at - digits > 3 || *at != separator)
    return NULL;
  for (; *at == separator; at += 4)
    if (strspn (at + 1, DIGITS) != 3)
      return NULL;
  return at;
}

/* Drops the separators of thousands, unless the only one could as well be a decimal mark. */
static void
ungroup (char *text)
{
  for (const char *separator = ",. '"; *separator != '\0'; separator++)
    {
      const char *end = skip_groups (text, *separator);
      char *out = text;

      if (end == NULL
          || (strchr (",.", *separator) != NULL && strchr (text, *separator) + 4 == end
              && strpbrk (end, ",.") == NULL))
        continue;
      for (const char *at = text; *at != '\0'; at++)
        if (at >= end || *at != *separator)
          *out++ = *at;
      *out = '\0';
      return;
    }
}

/* "1,250" and "1.250" are decimals only while no other number, and no delimiter, speaks against it. */
static bool
note_decimal_mark (GainCsvReader *self, const char *number, GError **error)
{
  const char *mark = strpbrk (number, ",.");

  if (mark == NULL)
    return true;

  GainCsvMark *own = *mark == ',' ? &self->comma : &self->point;
  const char *end = skip_groups (number, *mark);

  own->is_seen = true;
  if (end != NULL && *end == '\0' && own->doubtful_line == 0)
    {
      own->doubtful_line = self->line;
      g_strlcpy (own->doubtful, number, sizeof own->doubtful);
    }
  if (self->comma.doubtful_line > 0 && (self->point.is_seen || self->delimiter == ','))
    return gain_error_set_at (error, GAIN_ERROR_PARSE, self->file_name, self->comma.doubtful_line,
                              _ ("the comma in “%s” could mark decimals or thousands"), self->comma.doubtful);
  if (self->point.doubtful_line > 0 && self->comma.is_seen)
    return gain_error_set_at (error, GAIN_ERROR_PARSE, self->file_name, self->point.doubtful_line,
                              _ ("the point in “%s” could mark decimals or thousands"), self->point.doubtful);
  return true;
}

bool
gain_csv_reader_get_number (GainCsvReader *self, guint column, const char *id, double *value, GError **error)
{
  const char *field = gain_csv_reader_get (self, column);

  if (*field == '\0')
    return REFUSE (self, error, _ ("there is no value for “%s”"), id);

  g_autofree char *number = g_str_is_ascii (field) ? g_strdup (field) : gain_number_to_ascii (field);

  ungroup (number);
  if (!note_decimal_mark (self, number, error))
    return false;
  if (gain_number_parse (g_strdelimit (number, ",", '.'), value))
    return true;
  if (gain_number_is_decimal (number))
    return REFUSE (self, error, _ ("“%s” is out of range"), field);
  return REFUSE (self, error, _ ("“%s” is not a finite number, and “%s” needs one"), field, id);
}

/* Text that only looks guarded is guarded too, so that distinct names stay distinct. */
static const char *
skip_guards (const char *text)
{
  return text + strspn (text, "' ");
}

static bool
is_formula (const char *text)
{
  return *text != '\0' && strchr ("=+-@\t\r", *text) != NULL;
}

/* Such as 007, 1e5, 3/4, 50% and TRUE, which a spreadsheet would turn into a number or a date. */
static bool
is_value (const char *text)
{
  if (g_ascii_strcasecmp (text, "true") == 0 || g_ascii_strcasecmp (text, "false") == 0)
    return true;
  return text[strspn (text, DIGITS ".,eE+-/:%$() ")] == '\0' && strpbrk (text, DIGITS) != NULL
         && !g_ascii_isalpha (*text);
}

const char *
gain_csv_unguard (const char *field)
{
  return field + (field[0] == '\'' && (is_formula (skip_guards (field)) || is_value (skip_guards (field))));
}

static void
append_field (GString *csv, const char *text, bool guarded)
{
  bool quoted = strpbrk (text, "\",;| \t\r\n") != NULL || (!guarded && is_value (text));

  if (quoted)
    g_string_append_c (csv, '"');
  if (guarded)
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

void
gain_csv_append_text (GString *csv, const char *text)
{
  append_field (csv, text, is_formula (skip_guards (text)) || is_value (skip_guards (text)));
}

void
gain_csv_append_heading (GString *csv, const char *text)
{
  append_field (csv, text, is_formula (skip_guards (text)));
}
