#include "drawing/gain-plot-frame-private.h"

#define MARK_RADIUS 3.5
#define KEY_MARK_WIDTH 19
#define KEY_GAP 11
#define KEY_MARGIN 8
#define TICK_SPACING 22
#define HATCH_SPACING 5

GainTextStyle
gain_brush_style (const GainBrush *self, double align)
{
  return (GainTextStyle){ .size = GAIN_PLOT_TEXT_SIZE, .color = self->palette->dim_text, .align = align };
}

void
gain_brush_line (const GainBrush *self, GainBox ends, double width, GainColor color)
{
  gain_color_set_source (color, self->cr);
  cairo_set_line_width (self->cr, width);
  cairo_move_to (self->cr, ends.left, ends.top);
  cairo_line_to (self->cr, ends.right, ends.bottom);
  cairo_stroke (self->cr);
}

void
gain_brush_dashes (const GainBrush *self, GainBox ends, GainColor color)
{
  cairo_set_dash (self->cr, (const double[]){ 5, 3 }, 2, 0);
  gain_brush_line (self, ends, 1.5, color);
  cairo_set_dash (self->cr, NULL, 0, 0);
}

void
gain_brush_fill (const GainBrush *self, GainBox box, GainColor color)
{
  gain_color_set_source (color, self->cr);
  cairo_rectangle (self->cr, box.left, box.top, box.right - box.left, box.bottom - box.top);
  cairo_fill (self->cr);
}

void
gain_brush_hatch (const GainBrush *self, GainBox box, GainColor color)
{
  double height = box.bottom - box.top;
  int n_lines = (int) ((box.right - box.left + height) / HATCH_SPACING);

  cairo_save (self->cr);
  cairo_rectangle (self->cr, box.left, box.top, box.right - box.left, height);
  cairo_clip (self->cr);
  for (int i = 1; i <= n_lines; i++)
    {
      double x = box.left + i * HATCH_SPACING;

      gain_brush_line (self, (GainBox){ x, box.top, x - height, box.bottom }, 1, color);
    }
  cairo_restore (self->cr);
}

void
gain_brush_mark (const GainBrush *self, GainMark mark, double x, double y, GainColor color)
{
  const double r = MARK_RADIUS;
  cairo_t *cr = self->cr;

  gain_color_set_source (color, cr);
  cairo_set_line_width (cr, 1.5);
  switch (mark)
    {
    case GAIN_MARK_DOT:
      cairo_arc (cr, x, y, r, 0, 2 * G_PI);
      cairo_fill (cr);
      break;
    case GAIN_MARK_HOLLOW_DOT:
      cairo_arc (cr, x, y, r - 0.5, 0, 2 * G_PI);
      gain_color_set_source (self->palette->card, cr);
      cairo_fill_preserve (cr);
      gain_color_set_source (color, cr);
      cairo_stroke (cr);
      break;
    case GAIN_MARK_RING:
      cairo_arc (cr, x, y, r + 3, 0, 2 * G_PI);
      cairo_stroke (cr);
      break;
    case GAIN_MARK_TRIANGLE:
      cairo_move_to (cr, x, y - r - 1);
      cairo_line_to (cr, x + r + 1, y + r);
      cairo_line_to (cr, x - r - 1, y + r);
      cairo_fill (cr);
      break;
    case GAIN_MARK_CROSS:
      gain_brush_line (self, (GainBox){ x - r, y - r, x + r, y + r }, 2, color);
      gain_brush_line (self, (GainBox){ x - r, y + r, x + r, y - r }, 2, color);
      break;
    case GAIN_MARK_LINE:
      gain_brush_line (self, (GainBox){ x - 7, y, x + 7, y }, 2.5, color);
      break;
    case GAIN_MARK_DASHES:
      gain_brush_dashes (self, (GainBox){ x - 7, y, x + 7, y }, color);
      break;
    case GAIN_MARK_RULES:
      gain_brush_line (self, (GainBox){ x - 7, y - 4, x + 7, y - 4 }, 2, color);
      gain_brush_line (self, (GainBox){ x - 7, y + 4, x + 7, y + 4 }, 2, color);
      break;
    case GAIN_MARK_POST:
      gain_brush_line (self, (GainBox){ x, y - 5, x, y + 6 }, 1, color);
      gain_brush_fill (self, (GainBox){ x, y - 5, x + 6, y }, color);
      break;
    case GAIN_MARK_FRAME:
      gain_trace_rounded_box (cr, (GainBox){ x - 7, y - 4.5, x + 7, y + 4.5 }, 4.5);
      cairo_stroke (cr);
      break;
    }
}

double
gain_plot_y (const GainPlot *self, GainAxis axis, double value)
{
  return self->area.bottom - gain_axis_place (axis, value) * (self->area.bottom - self->area.top);
}

void
gain_plot_paint_key (const GainPlot *self,
                     const GainBrush *brush,
                     const GainKeyEntry *entries,
                     guint n_entries)
{
  GainTextStyle style = gain_brush_style (brush, 0);
  double length = 0;
  double x = 0;

  for (guint i = 0; i < n_entries; i++)
    if (entries[i].text != NULL)
      length += KEY_MARK_WIDTH + gain_pen_measure (brush->pen, entries[i].text, style) + KEY_GAP;

  double scale = gain_min (gain_max (self->width - KEY_MARGIN, 1) / length, 1);

  cairo_save (brush->cr);
  cairo_translate (brush->cr, gain_max (gain_min (self->area.left, self->width - length), KEY_MARGIN), 9);
  cairo_scale (brush->cr, scale, scale);
  for (const GainKeyEntry *entry = entries; entry < entries + n_entries; entry++)
    if (entry->text != NULL)
      {
        gain_brush_mark (brush, entry->mark, x + 7, 0, entry->color);
        x += KEY_MARK_WIDTH;
        x += gain_pen_write (brush->pen, brush->cr, entry->text, x, 0, style) + KEY_GAP;
      }
  cairo_restore (brush->cr);
}

void
gain_plot_paint_y_axis (const GainPlot *self, const GainBrush *brush, GainAxis axis)
{
  GainBox area = self->area;
  GainTicks ticks = gain_axis_ticks (axis, (guint) ((area.bottom - area.top) / TICK_SPACING) + 1);
  GainTextStyle style = gain_brush_style (brush, 1);

  style.max_width = area.left - GAIN_PLOT_LINE - 7;
  style.shrinks = true;
  for (guint i = 0; i < ticks.length; i++)
    {
      g_autofree char *text = gain_figure_number (ticks.values[i], 4);
      double y = floor (gain_plot_y (self, axis, ticks.values[i])) + 0.5;

      gain_brush_line (brush, (GainBox){ area.left, y, area.right, y }, 1, brush->palette->neutral);
      gain_pen_write (brush->pen, brush->cr, text, area.left - 5, y, style);
    }
  gain_brush_line (brush, (GainBox){ area.left, area.bottom + 0.5, area.right, area.bottom + 0.5 }, 1,
                   brush->palette->wire);
}

void
gain_plot_paint_titles (const GainPlot *self,
                        const GainBrush *brush,
                        const char *x_title,
                        const char *y_title)
{
  GainTextStyle style = gain_brush_style (brush, 0.5);
  GainBox area = self->area;

  style.color = brush->palette->text;
  style.max_width = area.right - area.left;
  if (x_title != NULL)
    gain_pen_write (brush->pen, brush->cr, x_title, gain_box_middle_x (area),
                    area.bottom + 1.6 * GAIN_PLOT_LINE, style);
  if (y_title == NULL)
    return;

  style.max_width = area.bottom - area.top + 2 * GAIN_PLOT_LINE;
  cairo_save (brush->cr);
  cairo_translate (brush->cr, 0.7 * GAIN_PLOT_LINE, gain_box_middle_y (area));
  /* On its side, a lone z would read as N. */
  if (g_utf8_strlen (y_title, -1) > 2)
    cairo_rotate (brush->cr, -G_PI_2);
  gain_pen_write (brush->pen, brush->cr, y_title, 0, 0, style);
  cairo_restore (brush->cr);
}
