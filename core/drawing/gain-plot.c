#include "drawing/gain-plot-frame-private.h"

void
gain_plot_free (GainPlot *self)
{
  if (self->kind->clear != NULL)
    self->kind->clear (self);
  g_free (self);
}

void
gain_plot_set_size (GainPlot *self, double width, double height)
{
  GainBox margins = self->kind->margins;

  self->width = width;
  self->area = (GainBox){ margins.left, margins.top, gain_max (width - margins.right, margins.left + 1),
                          gain_max (height - margins.bottom, margins.top + 1) };
  self->column_width =
      gain_max ((self->area.right - self->area.left) / self->n_columns, self->kind->min_column_width);
  gain_plot_set_scroll (self, self->scroll);
}

double
gain_plot_get_overflow (const GainPlot *self)
{
  return gain_max (self->n_columns * self->kind->min_column_width - (self->area.right - self->area.left), 0);
}

void
gain_plot_set_scroll (GainPlot *self, double distance)
{
  self->scroll = gain_max (gain_min (distance, gain_plot_get_overflow (self)), 0);
}

double
gain_plot_scroll_to_show (const GainPlot *self, guint item)
{
  GainBox box = gain_plot_get_box (self, item);

  return self->scroll + gain_min (box.left - self->area.left, gain_max (box.right - self->area.right, 0));
}

guint
gain_plot_get_n_items (const GainPlot *self)
{
  return self->n_columns * self->n_rows;
}

static double
row_height (const GainPlot *self)
{
  return (self->area.bottom - self->area.top) / self->n_rows;
}

GainBox
gain_plot_get_box (const GainPlot *self, guint item)
{
  guint column = item / self->n_rows;
  double left = self->area.left + column * self->column_width - self->scroll;
  double bottom = self->area.bottom - (item % self->n_rows) * row_height (self);

  return (GainBox){ left, bottom - row_height (self), left + self->column_width, bottom };
}

guint
gain_plot_pick (const GainPlot *self, double x, double y)
{
  /* With one row, the label under a column stands for it too. */
  double bottom = self->area.bottom + (self->n_rows == 1 ? self->kind->margins.bottom : 0);

  if (!(x >= self->area.left && x < self->area.right && y > self->area.top && y <= bottom))
    return GAIN_NO_ITEM;

  guint column = (guint) ((x - self->area.left + self->scroll) / self->column_width);
  guint row = (guint) (gain_max (self->area.bottom - y, 0) / row_height (self));

  return MIN (column, self->n_columns - 1) * self->n_rows + MIN (row, self->n_rows - 1);
}

guint
gain_plot_step (const GainPlot *self, guint item, int right, int up)
{
  gint64 column = (gint64) (item / self->n_rows) + right;
  gint64 row = (gint64) (item % self->n_rows) + up;

  return (guint) (CLAMP (column, 0, self->n_columns - 1) * self->n_rows + CLAMP (row, 0, self->n_rows - 1));
}

char *
gain_plot_describe (const GainPlot *self, guint item)
{
  g_return_val_if_fail (item < gain_plot_get_n_items (self), NULL);

  return self->kind->describe (self, item);
}

/* With a halo, so that it shows on any colour. */
static void
paint_cursor (const GainPlot *self, cairo_t *cr, const GainPalette *palette, guint item)
{
  GainBox box = gain_plot_get_box (self, item);

  box.left = gain_max (box.left, self->area.left);
  box.right = gain_min (box.right, self->area.right);
  if (box.left >= box.right)
    return;

  gain_trace_rounded_box (cr, box, 3);
  gain_color_set_source (palette->card, cr);
  cairo_set_line_width (cr, self->n_rows > 1 ? 4 : 0);
  cairo_stroke_preserve (cr);
  gain_color_set_source (palette->accent, cr);
  cairo_set_line_width (cr, 2);
  cairo_stroke (cr);
}

void
gain_plot_paint (const GainPlot *self, cairo_t *cr, GainPen *pen, const GainPalette *palette, guint cursor)
{
  cairo_save (cr);
  self->kind->paint (self, &(GainBrush){ cr, pen, palette });
  if (cursor < gain_plot_get_n_items (self))
    paint_cursor (self, cr, palette, cursor);
  cairo_restore (cr);
}
