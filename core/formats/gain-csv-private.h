/* Delimited text, as spreadsheets save and open it. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* From UTF-8 or UTF-16, with a byte order mark or not, or else from Windows-1252, which includes Latin-1.
 * NULL if it is not text. */
char *gain_csv_decode (GBytes *contents);

/* In the order to try them. A table of one column has none to go by, and its commas must come out decimal. */
#define GAIN_CSV_DELIMITERS ";\t,|"

/* What a table's numbers have shown of a comma, or of a point. */
typedef struct
{
  bool is_seen;
  guint doubtful_line; /* of the first number in which it might part thousands, or 0 */
  char doubtful[sizeof "-123,456"];
} GainCsvMark;

typedef struct
{
  const char *file_name;
  const char *next;
  char delimiter;
  guint next_line;
  guint line;      /* where the current row starts */
  bool unclosed;   /* the current row has a quote that never closes, or only at another's start */
  GString *text;   /* the current row's fields, each with its NUL */
  GArray *offsets; /* of gsize, by field */
  guint n_rows;    /* so far, without the blank ones */
  GainCsvMark comma, point;
} GainCsvReader;

/* The strings are borrowed. */
void gain_csv_reader_init (GainCsvReader *self, const char *text, const char *file_name, char delimiter);
void gain_csv_reader_clear (GainCsvReader *self);
/* Moves to the next row that is not blank. */
bool gain_csv_reader_next (GainCsvReader *self);
/* The same, but only among the rows where a header may be. */
bool gain_csv_reader_seek_header (GainCsvReader *self);
/* Refuses a row that is broken, passes a limit, or has more than @n_columns. */
bool gain_csv_reader_check_row (const GainCsvReader *self, guint n_columns, GError **error);
/* Without its quotes and the spaces round it; empty past the row's end. Valid until the next row. */
const char *gain_csv_reader_get (const GainCsvReader *self, guint column);
/* With a decimal point or comma, and perhaps with its thousands parted. @id says in messages what it is for.
 */
bool
gain_csv_reader_get_number (GainCsvReader *self, guint column, const char *id, double *value, GError **error);

/* Puts an apostrophe before what a spreadsheet would take for a formula, a number or a date. */
void gain_csv_append_text (GString *csv, const char *text);
/* Programs look a column up by its heading, so only a formula gets the apostrophe; a number gets quotes. */
void gain_csv_append_heading (GString *csv, const char *text);
/* @field without such an apostrophe. */
const char *gain_csv_unguard (const char *field);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (GainCsvReader, gain_csv_reader_clear)
