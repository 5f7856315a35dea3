#include "drawing/gain-overlay-private.h"

#define LINE_WIDTH 2
#define SOCKET_RADIUS 8
#define MIN_HANDLE 40 /* so that a wire leaves and arrives level even when it is dragged backward */

static GainPoint
to_surface (const GainView *view, GainPoint point)
{
  return (GainPoint){ (point.x - view->left) * view->zoom, (point.y - view->top) * view->zoom };
}

/* Fills the path thinly and strokes it. */
static void
wash (cairo_t *cr, GainColor color, double line_width)
{
  cairo_set_source_rgba (cr, color.red, color.green, color.blue, 0.15);
  cairo_fill_preserve (cr);
  gain_color_set_source (color, cr);
  cairo_set_line_width (cr, line_width);
  cairo_stroke (cr);
}

void
gain_overlay_paint_wire (
    const GainScene *scene, cairo_t *cr, const GainView *view, GainPoint from, GainPoint to, bool snapped)
{
  GainPoint start = to_surface (view, from);
  GainPoint end = to_surface (view, to);
  double handle =
      gain_max (fabs (end.x - start.x) / 2, gain_min (MIN_HANDLE * view->zoom, fabs (end.y - start.y)));

  cairo_save (cr);
  cairo_move_to (cr, start.x, start.y);
  cairo_curve_to (cr, start.x + handle, start.y, end.x - handle, end.y, end.x, end.y);
  gain_color_set_source (scene->palette->accent, cr);
  cairo_set_line_width (cr, LINE_WIDTH);
  cairo_set_line_cap (cr, CAIRO_LINE_CAP_ROUND);
  cairo_set_dash (cr, (double[]){ 5, 5 }, snapped ? 0 : 2, 0);
  cairo_stroke (cr);
  cairo_arc (cr, start.x, start.y, 2 * LINE_WIDTH, 0, 2 * G_PI);
  cairo_fill (cr);
  cairo_arc (cr, end.x, end.y, 2 * LINE_WIDTH, 0, 2 * G_PI);
  cairo_fill (cr);
  cairo_restore (cr);
}

void
gain_overlay_paint_socket (const GainScene *scene, cairo_t *cr, const GainView *view, GainPoint at)
{
  GainPoint middle = to_surface (view, at);

  cairo_save (cr);
  cairo_new_sub_path (cr);
  cairo_arc (cr, middle.x, middle.y, SOCKET_RADIUS * gain_max (view->zoom, 1), 0, 2 * G_PI);
  wash (cr, scene->palette->accent, LINE_WIDTH);
  cairo_restore (cr);
}

void
gain_overlay_paint_marquee (
    const GainScene *scene, cairo_t *cr, const GainView *view, GainPoint a, GainPoint b)
{
  GainPoint first = to_surface (view, a);
  GainPoint second = to_surface (view, b);

  cairo_save (cr);
  cairo_rectangle (cr, floor (first.x) + 0.5, floor (first.y) + 0.5, round (second.x - first.x),
                   round (second.y - first.y));
  wash (cr, scene->palette->accent, 1);
  cairo_restore (cr);
}
