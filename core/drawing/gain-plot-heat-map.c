#include "drawing/gain-plot-sweep-private.h"

#include <glib/gi18n-lib.h>

#define FIGURE_SIZE 10
#define MIN_FIGURE_WIDTH 30
#define MIN_FIGURE_HEIGHT 11
#define MIN_CROSS_ROOM 9

static GainColor
error_color (const GainSweepPlot *self, const GainPalette *palette, double error)
{
  return gain_palette_ramp (palette, GAIN_LENS_ERROR,
                            gain_axis_place ((GainAxis){ self->span, true }, error));
}

static GainColor
cell_color (const GainSweepPlot *self, const GainPalette *palette, guint point)
{
  if (gain_point_is_legal (self->states[point]))
    return error_color (self, palette, self->errors[point]);
  return self->states[point] == GAIN_POINT_ILLEGAL ? palette->neutral
                                                   : gain_color_mix (palette->card, palette->neutral, 0.35);
}

/* On whole pixels, so that no seam shows. */
static GainBox
cell_box (const GainSweepPlot *self, guint point)
{
  GainBox box = gain_plot_get_box (&self->plot, point);

  return (GainBox){ round (box.left), round (box.top), round (box.right), round (box.bottom) };
}

static void
paint_cell (const GainSweepPlot *self, const GainBrush *brush, guint point, bool has_figure)
{
  GainBox box = cell_box (self, point);
  GainColor color = cell_color (self, brush->palette, point);
  bool has_room = gain_min (box.right - box.left, box.bottom - box.top) >= MIN_CROSS_ROOM;

  gain_brush_fill (brush, has_room ? (GainBox){ box.left, box.top + 1, box.right - 1, box.bottom } : box,
                   color);
  if (self->states[point] == GAIN_POINT_ILLEGAL && has_room)
    gain_brush_mark (brush, GAIN_MARK_CROSS, gain_box_middle_x (box), gain_box_middle_y (box),
                     brush->palette->danger);
  else if (self->states[point] == GAIN_POINT_ILLEGAL)
    gain_brush_hatch (brush, box, brush->palette->danger);
  else if (self->states[point] != GAIN_POINT_PENDING && has_figure)
    {
      g_autofree char *figure = gain_figure_bound (self->errors[point], 2);

      gain_pen_write (brush->pen, brush->cr, figure, gain_box_middle_x (box) - 0.5,
                      gain_box_middle_y (box) + 0.5,
                      (GainTextStyle){ .size = FIGURE_SIZE,
                                       .bold = self->tolerance > 0 && self->states[point] == GAIN_POINT_MEETS,
                                       .color = gain_color_ink_on (color),
                                       .align = 0.5,
                                       .max_width = box.right - box.left - 4,
                                       .shrinks = true });
    }
}

static bool
are_parted (const GainSweepPlot *self, guint a, guint b)
{
  return self->states[a] != GAIN_POINT_PENDING && self->states[b] != GAIN_POINT_PENDING
         && (self->states[a] == GAIN_POINT_MEETS) != (self->states[b] == GAIN_POINT_MEETS);
}

/* Between the cells that meet the tolerance and those that do not. */
static void
paint_border (const GainSweepPlot *self, const GainBrush *brush)
{
  cairo_set_line_cap (brush->cr, CAIRO_LINE_CAP_SQUARE);
  for (guint point = 0; point < self->sweep->n_points; point++)
    {
      GainBox box = cell_box (self, point);

      if (are_parted (self, point, gain_plot_step (&self->plot, point, 1, 0)))
        gain_brush_line (brush, (GainBox){ box.right, box.top, box.right, box.bottom }, 2,
                         brush->palette->text);
      if (are_parted (self, point, gain_plot_step (&self->plot, point, 0, 1)))
        gain_brush_line (brush, (GainBox){ box.left, box.top, box.right, box.top }, 2, brush->palette->text);
    }
  cairo_set_line_cap (brush->cr, CAIRO_LINE_CAP_BUTT);
}

static void
paint_current (const GainSweepPlot *self, const GainBrush *brush)
{
  GainBox box = cell_box (self, self->current);

  gain_trace_rounded_box (brush->cr, (GainBox){ box.left, box.top + 1, box.right - 1, box.bottom }, 8);
  gain_color_set_source (gain_color_ink_on (cell_color (self, brush->palette, self->current)), brush->cr);
  cairo_set_line_width (brush->cr, 1.5);
  cairo_stroke (brush->cr);
}

static void
paint_key (const GainSweepPlot *self, const GainBrush *brush, bool has_figures)
{
  const GainPalette *palette = brush->palette;
  g_autofree char *title = gain_sweep_plot_dup_error_title (self);
  g_autofree char *tolerance = gain_sweep_plot_dup_tolerance_key (self);
  g_autofree char *least = gain_figure_bound (self->span.low, 2);
  g_autofree char *most = gain_figure_bound (self->span.high, 2);
  bool has_scale = !has_figures && self->span.low < self->span.high;
  const GainKeyEntry key[] = {
    { GAIN_MARK_DOT, gain_palette_ramp (palette, GAIN_LENS_ERROR, 0.5), title },
    { GAIN_MARK_DOT, gain_palette_ramp (palette, GAIN_LENS_ERROR, 0), has_scale ? least : NULL },
    { GAIN_MARK_DOT, gain_palette_ramp (palette, GAIN_LENS_ERROR, 1), has_scale ? most : NULL },
    { GAIN_MARK_LINE, palette->text, tolerance },
    { GAIN_MARK_FRAME, palette->text, self->current != GAIN_NO_ITEM ? _ ("Current") : NULL },
    { GAIN_MARK_CROSS, palette->danger, self->has_illegal ? _ ("Does not fit") : NULL },
  };

  gain_plot_paint_key (&self->plot, brush, key, G_N_ELEMENTS (key));
}

void
gain_sweep_plot_paint_heat_map (const GainPlot *plot, const GainBrush *brush)
{
  const GainSweepPlot *self = (const GainSweepPlot *) plot;
  GainBox cell = gain_plot_get_box (plot, 0);
  bool has_figures =
      cell.right - cell.left >= MIN_FIGURE_WIDTH && cell.bottom - cell.top >= MIN_FIGURE_HEIGHT;
  g_autofree char *x_title = gain_sweep_plot_dup_axis_title (self, 0);
  g_autofree char *y_title = gain_sweep_plot_dup_axis_title (self, 1);

  paint_key (self, brush, has_figures);
  gain_sweep_plot_paint_values (self, brush, 0);
  gain_sweep_plot_paint_values (self, brush, 1);
  gain_plot_paint_titles (plot, brush, x_title, y_title);
  for (guint point = 0; point < self->sweep->n_points; point++)
    paint_cell (self, brush, point, has_figures);
  if (self->tolerance > 0)
    paint_border (self, brush);
  if (self->current != GAIN_NO_ITEM)
    paint_current (self, brush);
}
