#include "formats/gain-text-private.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <stdbool.h>
#include <string.h>

#define COLUMN_GAP 2
/* One long name spills over, rather than pushing every row apart. */
#define MAX_COLUMN_WIDTH 48

static GainFigure
format_figure (double value, int precision, char conversion)
{
  GainFigure figure;
  char format[8];

  g_snprintf (format, sizeof format, "%%.%d%c", precision, conversion);
  if (isnan (value))
    g_strlcpy (figure.text, _ ("undefined"), sizeof figure.text);
  else if (isinf (value))
    g_strlcpy (figure.text, value > 0 ? "∞" : "-∞", sizeof figure.text);
  else
    g_ascii_formatd (figure.text, sizeof figure.text, format, value == 0 ? 0 : value);
  return figure;
}

GainFigure
gain_figure (double value, int digits)
{
  return format_figure (value, digits, 'g');
}

static GainFigure
figure_toward (double value, int digits, double direction)
{
  GainFigure figure = gain_figure (value, digits);
  double shown = g_ascii_strtod (figure.text, NULL);

  if (!isfinite (value) || direction * shown >= direction * value)
    return figure;

  double last_digit = pow (10, floor (log10 (fabs (value))) - digits + 1);

  return gain_figure (shown + direction * fmax (last_digit, DBL_TRUE_MIN), digits);
}

GainFigure
gain_figure_up (double value, int digits)
{
  return figure_toward (value, digits, 1);
}

GainFigure
gain_figure_down (double value, int digits)
{
  return figure_toward (value, digits, -1);
}

GainFigure
gain_figure_tenths (double value)
{
  return format_figure (floor (value * 10) / 10, 1, 'f');
}

static bool
is_harmful (gunichar c)
{
  bool breaks_or_reorders = (c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);

  return g_unichar_iscntrl (c) || breaks_or_reorders;
}

void
gain_text_append_harmless (GString *out, const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);

  for (const char *at = valid; *at != '\0'; at = g_utf8_next_char (at))
    {
      gunichar c = g_utf8_get_char (at);

      if (is_harmful (c))
        g_string_append_printf (out, "\\u%04x", c);
      else
        g_string_append_unichar (out, c);
    }
}

static void
append_spaces (GString *out, guint count)
{
  for (guint i = 0; i < count; i++)
    g_string_append_c (out, ' ');
}

void
gain_text_line (GString *out, guint indent, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *line = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  append_spaces (out, indent);
  gain_text_append_harmless (out, line);
  g_string_append_c (out, '\n');
}

static guint
count_columns (const char *text)
{
  guint width = 0;

  for (const char *at = text; *at != '\0'; at = g_utf8_next_char (at))
    {
      gunichar c = g_utf8_get_char (at);

      if (!g_unichar_iszerowidth (c))
        width += g_unichar_iswide (c) ? 2 : 1;
    }
  return width;
}

struct GainTable
{
  const char *alignments;
  guint n_columns;
  guint *widths;
  GPtrArray *cells; /* row by row */
};

GainTable *
gain_table_new (const char *alignments)
{
  GainTable *self = g_new0 (GainTable, 1);

  self->alignments = alignments;
  self->n_columns = (guint) strlen (alignments);
  self->widths = g_new0 (guint, self->n_columns);
  self->cells = g_ptr_array_new_with_free_func (g_free);
  return self;
}

void
gain_table_free (GainTable *self)
{
  g_ptr_array_unref (self->cells);
  g_free (self->widths);
  g_free (self);
}

static void
add_cell (GainTable *self, guint column, const char *text)
{
  GString *cell = g_string_new (NULL);

  gain_text_append_harmless (cell, text);

  guint width = count_columns (cell->str);

  if (width <= MAX_COLUMN_WIDTH)
    self->widths[column] = MAX (self->widths[column], width);
  g_ptr_array_add (self->cells, g_string_free (cell, FALSE));
}

void
gain_table_add_row (GainTable *self, ...)
{
  va_list cells;

  va_start (cells, self);
  for (guint column = 0; column < self->n_columns; column++)
    add_cell (self, column, va_arg (cells, const char *));
  va_end (cells);
}

void
gain_table_add_cells (GainTable *self, const char *const *cells)
{
  for (guint column = 0; column < self->n_columns; column++)
    add_cell (self, column, cells[column]);
}

static void
append_row (const GainTable *self, GString *out, guint first_cell, guint indent)
{
  guint owed_spaces = indent;

  for (guint column = 0; column < self->n_columns; column++)
    {
      const char *cell = g_ptr_array_index (self->cells, first_cell + column);
      guint padding = self->widths[column] - MIN (count_columns (cell), self->widths[column]);
      guint before = self->alignments[column] == 'r' ? padding : 0;

      owed_spaces += before;
      if (*cell != '\0')
        {
          append_spaces (out, owed_spaces);
          g_string_append (out, cell);
          owed_spaces = 0;
        }
      owed_spaces += padding - before + COLUMN_GAP;
    }
  g_string_append_c (out, '\n');
}

void
gain_table_append_to (const GainTable *self, GString *out, guint indent)
{
  for (guint first_cell = 0; first_cell < self->cells->len; first_cell += self->n_columns)
    append_row (self, out, first_cell, indent);
}
