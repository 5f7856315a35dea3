/* Sets text, tables and figures on numbered A4 pages. Lengths are in points, and no text is markup. */
#pragma once

#include "drawing/gain-palette-private.h"

#define GAIN_PAGE_WIDTH 491 /* between the margins, upright */
#define GAIN_PAGE_HEIGHT 730

typedef struct GainPages GainPages;

typedef enum
{
  GAIN_PROSE_TITLE,
  GAIN_PROSE_SECTION, /* it is also a bookmark */
  GAIN_PROSE_HEADING,
  GAIN_PROSE_ALARM,
  GAIN_PROSE_BODY,
  GAIN_PROSE_NOTE,
} GainProse;

typedef struct
{
  const char *title;
  double share; /* of the width, in proportion to the others */
  bool numeric;
} GainColumn;

/* @fill runs twice and must do the same each time: first to count the pages. */
GBytes *gain_pages_write (const char *title,
                          void (*fill) (GainPages *pages, gconstpointer data),
                          gconstpointer data,
                          GError **error);

/* Turns the page unless so much is left of it. */
void gain_pages_need (GainPages *self, double height);
/* What comes next goes on a page that lies on its side, or on an upright one. */
void gain_pages_turn (GainPages *self, bool sideways);
void gain_pages_say (GainPages *self, GainProse prose, const char *format, ...) G_GNUC_PRINTF (3, 4);

/* The titles are repeated on each page. @columns must last until the table ends. */
void gain_pages_begin_table (GainPages *self, const GainColumn *columns, guint n_columns);
void gain_pages_add_row (GainPages *self, const char *const *cells);
void gain_pages_end_table (GainPages *self);

/* The context's origin is the figure's top left corner. */
cairo_t *gain_pages_begin_figure (GainPages *self, double height);
void gain_pages_end_figure (GainPages *self);
