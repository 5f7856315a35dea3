/* Plain text for a terminal: figures, lines and aligned tables. */
#pragma once

#include <glib.h>

/* A number to a few significant digits, always with a decimal point, so that it can be typed back in. */
typedef struct
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];
} GainFigure;

GainFigure gain_figure (double value, int digits);
/* These two never read as less, or more, than @value: a bound stays a bound. */
GainFigure gain_figure_up (double value, int digits);
GainFigure gain_figure_down (double value, int digits);
/* To one decimal, rounded down. */
GainFigure gain_figure_tenths (double value);

/* Spells out what could drive a terminal or reorder the line, and repairs invalid UTF-8. */
void gain_text_append_harmless (GString *out, const char *text);
/* One harmless line. */
void gain_text_line (GString *out, guint indent, const char *format, ...) G_GNUC_PRINTF (3, 4);

typedef struct GainTable GainTable;

/* @alignments has an 'l' or an 'r' for each column, and is borrowed. */
GainTable *gain_table_new (const char *alignments);
void gain_table_free (GainTable *self);
/* Takes a string for each column. */
void gain_table_add_row (GainTable *self, ...) G_GNUC_NULL_TERMINATED;
void gain_table_add_cells (GainTable *self, const char *const *cells);
void gain_table_append_to (const GainTable *self, GString *out, guint indent);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GainTable, gain_table_free)
