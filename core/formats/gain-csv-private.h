/* Delimited text, as spreadsheets save and open it. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* From UTF-8 or UTF-16, with a byte order mark or not, or else from Latin-1. NULL if it is not text. */
char *gain_csv_decode (GBytes *contents);

typedef struct
{
  const char *next;
  char delimiter;
  guint next_line;
  guint line;      /* where the current row starts */
  bool unclosed;   /* the current row has a quote that never closes */
  GString *text;   /* the current row's fields, each with its NUL */
  GArray *offsets; /* of gsize, by field */
} GainCsvReader;

/* @text is borrowed. */
void gain_csv_reader_init (GainCsvReader *self, const char *text, char delimiter);
void gain_csv_reader_clear (GainCsvReader *self);
/* Moves to the next row that is not blank. */
bool gain_csv_reader_next (GainCsvReader *self);
/* Without its quotes and the spaces round it; empty past the row's end. Valid until the next row. */
const char *gain_csv_reader_get (const GainCsvReader *self, guint column);

/* Whether a spreadsheet would take @text for a formula. gain_csv_append_text() puts an apostrophe before
 * such. */
bool gain_csv_is_formula (const char *text);
void gain_csv_append_text (GString *csv, const char *text);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (GainCsvReader, gain_csv_reader_clear)
