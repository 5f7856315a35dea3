/* One channel of a run against another. */

#include "drawing/gain-plot-beam-private.h"

#include <glib/gi18n-lib.h>

#define LEAST_MOVE 1.0 /* in pixels: a point that is nearer to the last one adds nothing to the line */

typedef struct
{
  double x;
  double y;
} Point;

static GainBeam
beam_of (const GainTracePlot *self, guint channel, GainBeamKind kind)
{
  return (GainBeam){ self->trace, self->channels[channel], kind };
}

static Point
place (const GainTracePlot *self, double across, double up)
{
  return (Point){ gain_beam_place (self->axes[0], across, self->area.left, self->area.right),
                  gain_beam_place (self->axes[1], up, self->area.bottom, self->area.top) };
}

static Point
point_of_step (const GainTracePlot *self, GainBeamKind kind, guint step)
{
  return place (self, gain_beam_get (beam_of (self, 0, kind), step),
                gain_beam_get (beam_of (self, 1, kind), step));
}

static Point
point_at (const GainTracePlot *self, GainBeamKind kind, double time)
{
  return place (self, gain_beam_read (beam_of (self, 0, kind), time),
                gain_beam_read (beam_of (self, 1, kind), time));
}

/* The axes are those of the whole run, so that zooming in time picks out a part of the same picture. */
void
gain_phase_plot_lay_out (GainTracePlot *self, double height)
{
  GainSteps all = { 0, self->trace->n_times - 1 };

  self->area = (GainBox){ 52, 22, gain_max (self->width - 12, 53), gain_max (height - 33, 23) };
  for (guint i = 0; i < 2; i++)
    {
      GainInterval range = { INFINITY, -INFINITY };

      range = gain_beam_extend (beam_of (self, i, GAIN_BEAM_EXACT), all, range);
      self->axes[i] = gain_beam_axis (gain_beam_extend (beam_of (self, i, GAIN_BEAM_FABRIC), all, range));
    }
}

static void
paint_orbit (const GainTracePlot *self, const GainBrush *brush, GainBeamKind kind)
{
  GainSteps steps = gain_steps_in (self->trace, self->window);
  Point last = { INFINITY, INFINITY };

  for (guint step = steps.first; step <= steps.last; step++)
    {
      Point point = point_of_step (self, kind, step);

      if (isnan (point.x) || isnan (point.y))
        cairo_new_sub_path (brush->cr);
      else if (step == steps.last || fabs (point.x - last.x) + fabs (point.y - last.y) >= LEAST_MOVE)
        {
          cairo_line_to (brush->cr, point.x, point.y);
          last = point;
        }
    }
  gain_beam_stroke (kind, brush);
}

static void
paint_rails (const GainTracePlot *self, const GainBrush *brush)
{
  double across = gain_channel_get_rail (self->channels[0], self->trace);
  double up = gain_channel_get_rail (self->channels[1], self->trace);
  Point low = place (self, -across, -up);
  Point high = place (self, across, up);

  gain_color_set_source (brush->palette->caution, brush->cr);
  cairo_set_line_width (brush->cr, 2);
  cairo_rectangle (brush->cr, low.x, high.y, high.x - low.x, low.y - high.y);
  cairo_stroke (brush->cr);
}

void
gain_phase_plot_paint (const GainTracePlot *self, const GainBrush *brush)
{
  const GainPalette *palette = brush->palette;
  const GainPlot frame = { .width = self->width, .area = self->area };
  GainOverload overload = gain_overload_of (self->trace);
  Point start = point_of_step (self, GAIN_BEAM_FABRIC, 0);
  const GainKeyEntry key[] = {
    { GAIN_MARK_TRIANGLE, palette->text, _ ("Start") },
    { GAIN_MARK_DOT, palette->text, _ ("Cursor") },
  };

  gain_plot_paint_key (&frame, brush, key, G_N_ELEMENTS (key));
  gain_plot_paint_y_axis (&frame, brush, self->axes[1]);
  gain_beam_paint_x_axis (&frame, brush, self->axes[0]);
  gain_plot_paint_titles (&frame, brush, gain_channel_get_id (self->channels[0], self->trace),
                          gain_channel_get_id (self->channels[1], self->trace));
  gain_beam_clip (brush, self->area);
  paint_rails (self, brush);
  paint_orbit (self, brush, GAIN_BEAM_EXACT);
  paint_orbit (self, brush, GAIN_BEAM_FABRIC);
  gain_beam_paint_mark (brush, GAIN_MARK_TRIANGLE, start.x, start.y, palette->text);
  if (overload.net != GAIN_NO_NET)
    {
      Point point = point_at (self, GAIN_BEAM_FABRIC, overload.time);

      gain_beam_paint_mark (brush, GAIN_MARK_CROSS, point.x, point.y, palette->danger);
    }
}

void
gain_phase_plot_paint_cursor (const GainTracePlot *self, const GainBrush *brush, double time)
{
  Point exact = point_at (self, GAIN_BEAM_EXACT, time);
  Point fabric = point_at (self, GAIN_BEAM_FABRIC, time);

  gain_beam_paint_mark (brush, GAIN_MARK_HOLLOW_DOT, exact.x, exact.y, brush->palette->text);
  gain_beam_paint_mark (brush, GAIN_MARK_DOT, fabric.x, fabric.y, brush->palette->text);
}

double
gain_phase_plot_pick (const GainTracePlot *self, double x, double y)
{
  GainSteps steps = gain_steps_in (self->trace, self->window);
  guint nearest = steps.first;
  double least = INFINITY;

  for (guint step = steps.first; step <= steps.last; step++)
    {
      Point point = point_of_step (self, GAIN_BEAM_FABRIC, step);
      double distance = hypot (point.x - x, point.y - y);

      if (distance < least)
        {
          least = distance;
          nearest = step;
        }
    }
  return CLAMP (self->trace->times[nearest], self->window.low, self->window.high);
}
