#include "drawing/gain-plot-sweep-private.h"

#include <glib/gi18n-lib.h>

#define MARGIN_FACTOR 1.4 /* keeps the extreme points off the edges */
#define MIN_DOT_SPACING 7

static GainAxis
error_axis (const GainSweepPlot *self)
{
  GainInterval span = self->span;

  if (self->tolerance > 0)
    span = (GainInterval){ gain_min (span.low, self->tolerance), gain_max (span.high, self->tolerance) };
  return (GainAxis){ { span.low / MARGIN_FACTOR, gain_min (span.high * MARGIN_FACTOR, G_MAXDOUBLE) }, true };
}

static double
point_x (const GainSweepPlot *self, guint point)
{
  return gain_box_middle_x (gain_plot_get_box (&self->plot, point));
}

/* It breaks at each point that has no bound. */
static void
paint_line (const GainSweepPlot *self, const GainBrush *brush, GainAxis axis)
{
  for (guint point = 0; point < self->plot.n_columns; point++)
    if (gain_point_is_legal (self->states[point]))
      cairo_line_to (brush->cr, point_x (self, point), gain_plot_y (&self->plot, axis, self->errors[point]));
    else
      cairo_new_sub_path (brush->cr);
  gain_color_set_source (brush->palette->accent, brush->cr);
  cairo_set_line_join (brush->cr, CAIRO_LINE_JOIN_ROUND);
  cairo_set_line_width (brush->cr, 2);
  cairo_stroke (brush->cr);
}

static void
paint_point (const GainSweepPlot *self, const GainBrush *brush, GainAxis axis, guint point)
{
  GainPointState state = self->states[point];
  double x = point_x (self, point);
  double y = gain_point_is_legal (state) ? gain_plot_y (&self->plot, axis, self->errors[point])
                                         : self->plot.area.top + 7;

  if (state == GAIN_POINT_ILLEGAL)
    gain_brush_mark (brush, GAIN_MARK_CROSS, x, y, brush->palette->danger);
  else if (state != GAIN_POINT_PENDING && self->plot.column_width >= MIN_DOT_SPACING)
    gain_brush_mark (brush, state == GAIN_POINT_MEETS ? GAIN_MARK_DOT : GAIN_MARK_HOLLOW_DOT, x, y,
                     brush->palette->accent);
  if (point == self->current && state != GAIN_POINT_PENDING)
    gain_brush_mark (brush, GAIN_MARK_RING, x, y, brush->palette->text);
}

void
gain_sweep_plot_paint_curve (const GainPlot *plot, const GainBrush *brush)
{
  const GainSweepPlot *self = (const GainSweepPlot *) plot;
  const GainPalette *palette = brush->palette;
  GainAxis axis = error_axis (self);
  double tolerance_y = round (gain_plot_y (plot, axis, self->tolerance));
  g_autofree char *x_title = gain_sweep_plot_dup_axis_title (self, 0);
  g_autofree char *y_title = gain_sweep_plot_dup_error_title (self);
  g_autofree char *tolerance = gain_sweep_plot_dup_tolerance_key (self);
  const GainKeyEntry key[] = {
    { GAIN_MARK_DASHES, palette->text, tolerance },
    { GAIN_MARK_RING, palette->text, self->current != GAIN_NO_ITEM ? _ ("Current") : NULL },
    { GAIN_MARK_CROSS, palette->danger, self->has_illegal ? _ ("Does not fit") : NULL },
  };

  gain_plot_paint_key (plot, brush, key, G_N_ELEMENTS (key));
  gain_plot_paint_y_axis (plot, brush, axis);
  gain_sweep_plot_paint_values (self, brush, 0);
  gain_plot_paint_titles (plot, brush, x_title, y_title);
  if (self->tolerance > 0)
    gain_brush_dashes (brush, (GainBox){ plot->area.left, tolerance_y, plot->area.right, tolerance_y },
                       palette->text);
  paint_line (self, brush, axis);
  for (guint point = 0; point < plot->n_columns; point++)
    paint_point (self, brush, axis, point);
}
