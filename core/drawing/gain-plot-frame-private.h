/* What the kinds of plot are made of. */
#pragma once

#include "drawing/gain-figure-private.h"
#include "drawing/gain-plot-axis-private.h"
#include "drawing/gain-plot-private.h"

#define GAIN_PLOT_TEXT_SIZE 11
#define GAIN_PLOT_LINE 15 /* the height of a line of text */

typedef struct
{
  cairo_t *cr;
  GainPen *pen;
  const GainPalette *palette;
} GainBrush;

typedef struct
{
  GainBox margins;         /* round the grid, for the key and the axes */
  double min_column_width; /* narrower than this it scrolls */
  void (*paint) (const GainPlot *self, const GainBrush *brush);
  char *(*describe) (const GainPlot *self, guint item);
  void (*clear) (GainPlot *self); /* or NULL */
} GainPlotKind;

/* Each kind's struct starts with one. */
struct GainPlot
{
  const GainPlotKind *kind;
  guint n_columns;
  guint n_rows;
  double width;
  GainBox area; /* where the grid is seen */
  double column_width;
  double scroll;
};

typedef enum
{
  GAIN_MARK_DOT,
  GAIN_MARK_HOLLOW_DOT,
  GAIN_MARK_RING, /* larger, to go round a dot */
  GAIN_MARK_TRIANGLE,
  GAIN_MARK_CROSS,
  GAIN_MARK_LINE,
  GAIN_MARK_DASHES,
  GAIN_MARK_FRAME,
  GAIN_MARK_RULES, /* one above and one below */
  GAIN_MARK_POST,  /* upright, with a pennant */
} GainMark;

typedef struct
{
  GainMark mark;
  GainColor color;
  const char *text; /* NULL leaves the entry out */
} GainKeyEntry;

GainTextStyle gain_brush_style (const GainBrush *self, double align);
void gain_brush_mark (const GainBrush *self, GainMark mark, double x, double y, GainColor color);
void gain_brush_line (const GainBrush *self, GainBox ends, double width, GainColor color);
void gain_brush_dashes (const GainBrush *self, GainBox ends, GainColor color);
void gain_brush_fill (const GainBrush *self, GainBox box, GainColor color);
/* Hatches @box, over what is there. */
void gain_brush_hatch (const GainBrush *self, GainBox box, GainColor color);

double gain_plot_y (const GainPlot *self, GainAxis axis, double value);
/* One line above the grid. It shrinks to fit. */
void gain_plot_paint_key (const GainPlot *self,
                          const GainBrush *brush,
                          const GainKeyEntry *entries,
                          guint n_entries);
/* Its ticks, with lines across the grid. */
void gain_plot_paint_y_axis (const GainPlot *self, const GainBrush *brush, GainAxis axis);
/* Either may be NULL. */
void gain_plot_paint_titles (const GainPlot *self,
                             const GainBrush *brush,
                             const char *x_title,
                             const char *y_title);
