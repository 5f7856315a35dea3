/* The channels of a run over time, each in a lane of its own, so that none is known by its colour alone. */

#include "drawing/gain-plot-beam-private.h"

#include <glib/gi18n-lib.h>

#define LANE_GAP 7
#define NEAR_A_RAIL 0.25 /* a signal that stays farther from one would be too flat to read beside it */
#define MOST_OVERSHOOT 2 /* in rails; a runaway must not flatten what led up to it */
#define READING_GAP 8

/* The steps that fall in one column of pixels. */
typedef struct
{
  double x;
  double first_y;
  double top;
  double bottom;
  double last_y;
  guint n_steps;
} Column;

static GainBeam
beam_of (const GainTracePlot *self, guint lane, GainBeamKind kind)
{
  return (GainBeam){ self->trace, self->channels[lane], kind };
}

static GainBeamKind
main_kind (const GainTracePlot *self)
{
  return self->view == GAIN_TRACE_ERRORS ? GAIN_BEAM_ERROR : GAIN_BEAM_FABRIC;
}

static const GainNetlist *
circuit_of (const GainTracePlot *self)
{
  return self->trace->schedule->program->circuit;
}

/* The rail or the tolerance, which holds on both sides of zero; 0 for none. */
static double
limit_of (const GainTracePlot *self, guint lane)
{
  GainChannel channel = self->channels[lane];

  if (self->view == GAIN_TRACE_SIGNALS)
    return gain_channel_get_rail (channel, self->trace);
  return channel.output != GAIN_NO_OUTPUT ? circuit_of (self)->outputs[channel.output].tolerance : 0;
}

static double
reach_towards_rail (double reach, double rail)
{
  return reach >= NEAR_A_RAIL * rail ? CLAMP (reach, rail, MOST_OVERSHOOT * rail) : gain_max (reach, 0);
}

/* It is that of the whole run, so that it holds still while the window moves. */
static GainAxis
signal_axis (const GainTracePlot *self, guint lane)
{
  GainSteps all = { 0, self->trace->n_times - 1 };
  GainInterval range = gain_beam_extend (beam_of (self, lane, GAIN_BEAM_EXACT), all, (GainInterval){ 0, 0 });
  double rail = limit_of (self, lane);

  range = gain_beam_extend (beam_of (self, lane, GAIN_BEAM_FABRIC), all, range);
  return gain_beam_axis (
      (GainInterval){ -reach_towards_rail (-range.low, rail), reach_towards_rail (range.high, rail) });
}

/* An error may grow a thousandfold in a run, so its axis follows the window. */
static GainAxis
error_axis (const GainTracePlot *self, guint lane)
{
  double tolerance = limit_of (self, lane);

  return gain_beam_axis (gain_beam_extend (beam_of (self, lane, GAIN_BEAM_ERROR),
                                           gain_steps_in (self->trace, self->window),
                                           (GainInterval){ -tolerance, tolerance }));
}

void
gain_trace_plot_lay_out (GainTracePlot *self, double width, double height)
{
  self->width = width;
  if (self->view == GAIN_TRACE_PHASE)
    {
      gain_phase_plot_lay_out (self, height);
      return;
    }
  self->area = (GainBox){ 58, 22, gain_max (width - 14, 59),
                          gain_max (height - 20, 22 + (LANE_GAP + 1) * self->n_channels) };
  for (guint lane = 0; lane < self->n_channels; lane++)
    self->axes[lane] = self->view == GAIN_TRACE_ERRORS ? error_axis (self, lane) : signal_axis (self, lane);
}

static GainBox
lane_box (const GainTracePlot *self, guint lane)
{
  double pitch = (self->area.bottom - self->area.top + LANE_GAP) / self->n_channels;
  double top = self->area.top + lane * pitch;

  return (GainBox){ self->area.left, round (top), self->area.right, round (top + pitch - LANE_GAP) };
}

static double
lane_y (const GainTracePlot *self, guint lane, double value)
{
  GainBox box = lane_box (self, lane);

  return gain_beam_place (self->axes[lane], value, box.bottom, box.top);
}

double
gain_trace_plot_x (const GainTracePlot *self, double time)
{
  return gain_beam_place ((GainAxis){ self->window }, time, self->area.left, self->area.right);
}

double
gain_trace_plot_pick (const GainTracePlot *self, double x, double y)
{
  double place = (x - self->area.left) / (self->area.right - self->area.left);

  if (self->view == GAIN_TRACE_PHASE)
    return gain_phase_plot_pick (self, x, y);
  return self->window.low + CLAMP (place, 0, 1) * (self->window.high - self->window.low);
}

static bool
is_in_window (const GainTracePlot *self, double time)
{
  return time >= self->window.low && time <= self->window.high;
}

/* Its extremes are kept, so that no spike is lost however many steps it has. */
static void
end_column (Column *column, cairo_t *cr)
{
  bool rises = column->last_y < column->first_y;

  if (column->n_steps > 0)
    cairo_line_to (cr, column->x, column->first_y);
  if (column->n_steps > 1)
    {
      cairo_line_to (cr, column->x, rises ? column->bottom : column->top);
      cairo_line_to (cr, column->x, rises ? column->top : column->bottom);
      cairo_line_to (cr, column->x, column->last_y);
    }
  column->n_steps = 0;
}

static void
paint_beam (const GainTracePlot *self, const GainBrush *brush, guint lane, GainBeamKind kind)
{
  GainBeam beam = beam_of (self, lane, kind);
  GainSteps steps = gain_steps_in (self->trace, self->window);
  Column column = { 0 };

  for (guint step = steps.first; step <= steps.last; step++)
    {
      double time = self->trace->times[step];
      double seen = CLAMP (time, self->window.low, self->window.high);
      double x = gain_trace_plot_x (self, seen);
      double y = lane_y (self, lane, seen == time ? gain_beam_get (beam, step) : gain_beam_read (beam, seen));

      if (isnan (y) || floor (x) != floor (column.x))
        end_column (&column, brush->cr);
      if (isnan (y))
        cairo_new_sub_path (brush->cr);
      else if (column.n_steps == 0)
        column = (Column){ x, y, y, y, y, 1 };
      else
        column = (Column){ column.x, column.first_y,    gain_min (column.top, y), gain_max (column.bottom, y),
                           y,        column.n_steps + 1 };
    }
  end_column (&column, brush->cr);
  gain_beam_stroke (kind, brush);
}

/* Shades what lies past the horizon, and hatches what the run never reached. */
static void
paint_ground (const GainTracePlot *self, const GainBrush *brush, GainBox box)
{
  const GainPalette *palette = brush->palette;
  double horizon = circuit_of (self)->run.horizon;
  double end = self->trace->times[self->trace->n_times - 1];
  GainBox rest = box;

  rest.left = gain_max (gain_trace_plot_x (self, horizon), box.left);
  if (horizon < self->window.high)
    gain_brush_fill (brush, rest, gain_color_mix (palette->background, palette->neutral, 0.35));
  rest.left = gain_max (gain_trace_plot_x (self, end), box.left);
  if (self->trace->stop_reason != NULL && end < self->window.high)
    gain_brush_hatch (brush, rest, palette->outline);
}

static void
paint_lane (const GainTracePlot *self, const GainBrush *brush, guint lane)
{
  GainBox box = lane_box (self, lane);
  const GainPlot frame = { .width = self->width, .area = box };
  /* A title may be longer than its area by a line at each end, and here it would meet the next one. */
  const GainPlot title = { .area = { box.left, box.top + GAIN_PLOT_LINE, box.right,
                                     box.bottom - GAIN_PLOT_LINE } };
  double limit = limit_of (self, lane);

  paint_ground (self, brush, box);
  gain_plot_paint_y_axis (&frame, brush, self->axes[lane]);
  gain_plot_paint_titles (&title, brush, NULL, gain_channel_get_id (self->channels[lane], self->trace));

  cairo_save (brush->cr);
  gain_beam_clip (brush, box);
  for (int sign = -1; sign <= 1 && limit > 0; sign += 2)
    {
      double y = round (lane_y (self, lane, sign * limit));

      gain_brush_line (brush, (GainBox){ box.left, y, box.right, y }, 2, brush->palette->caution);
    }
  if (self->view == GAIN_TRACE_SIGNALS)
    paint_beam (self, brush, lane, GAIN_BEAM_EXACT);
  paint_beam (self, brush, lane, main_kind (self));
  cairo_restore (brush->cr);
}

static bool
shows_a_limit (const GainTracePlot *self)
{
  for (guint lane = 0; lane < self->n_channels; lane++)
    {
      double limit = limit_of (self, lane);

      if (limit > 0 && (limit <= self->axes[lane].range.high || -limit >= self->axes[lane].range.low))
        return true;
    }
  return false;
}

static void
paint_key (const GainTracePlot *self, const GainBrush *brush, const GainPlot *frame, GainOverload overload)
{
  const GainPalette *palette = brush->palette;
  const GainRun *run = &circuit_of (self)->run;
  bool errors = self->view == GAIN_TRACE_ERRORS;
  const char *limit = errors ? _ ("Tolerance") : _ ("Rail");
  const GainKeyEntry key[] = {
    { GAIN_MARK_LINE, palette->accent, errors ? _ ("Error (simulated)") : _ ("Fabric (simulated)") },
    { GAIN_MARK_DASHES, palette->dim_text, errors ? NULL : _ ("Exact") },
    { GAIN_MARK_RULES, palette->caution, shows_a_limit (self) ? limit : NULL },
    { GAIN_MARK_POST, palette->dim_text, run->horizon < run->duration ? _ ("Horizon") : NULL },
    { GAIN_MARK_CROSS, palette->danger, gain_overload_get_title (overload) },
  };

  gain_plot_paint_key (frame, brush, key, G_N_ELEMENTS (key));
}

static void
paint_instant (const GainTracePlot *self, const GainBrush *brush, double time, GainColor color)
{
  double x = floor (gain_trace_plot_x (self, time)) + 0.5;

  gain_brush_line (brush, (GainBox){ x, self->area.top, x, self->area.bottom }, 1, color);
}

/* The cross is on the net that overloads, or at the top if no lane has it. */
static void
paint_overload (const GainTracePlot *self, const GainBrush *brush, GainOverload overload)
{
  double y = self->area.top;

  for (guint lane = 0; lane < self->n_channels; lane++)
    if (self->channels[lane].net == overload.net)
      {
        GainBox box = lane_box (self, lane);
        double value = gain_beam_read (beam_of (self, lane, main_kind (self)), overload.time);

        y = fmin (fmax (lane_y (self, lane, value), box.top), box.bottom);
      }
  paint_instant (self, brush, overload.time, brush->palette->danger);
  gain_beam_paint_mark (brush, GAIN_MARK_CROSS, gain_trace_plot_x (self, overload.time), y,
                        brush->palette->danger);
}

static void
paint_lanes (const GainTracePlot *self, const GainBrush *brush)
{
  const GainPlot frame = { .width = self->width, .area = self->area };
  const GainRun *run = &circuit_of (self)->run;
  GainOverload overload = gain_overload_of (self->trace);

  paint_key (self, brush, &frame, overload);
  for (guint lane = 0; lane < self->n_channels; lane++)
    paint_lane (self, brush, lane);
  gain_beam_paint_x_axis (&frame, brush, (GainAxis){ self->window });
  if (run->horizon < run->duration && is_in_window (self, run->horizon))
    {
      paint_instant (self, brush, run->horizon, brush->palette->dim_text);
      gain_brush_mark (brush, GAIN_MARK_POST, floor (gain_trace_plot_x (self, run->horizon)) + 0.5,
                       self->area.top + 2, brush->palette->dim_text);
    }
  if (overload.net != GAIN_NO_NET && is_in_window (self, overload.time))
    paint_overload (self, brush, overload);
}

void
gain_trace_plot_paint (const GainTracePlot *self, cairo_t *cr, GainPen *pen, const GainPalette *palette)
{
  const GainBrush brush = { cr, pen, palette };

  cairo_save (cr);
  if (self->view == GAIN_TRACE_PHASE)
    gain_phase_plot_paint (self, &brush);
  else
    paint_lanes (self, &brush);
  cairo_restore (cr);
}

static char *
dup_reading (const GainTracePlot *self, guint lane, double time)
{
  bool errors = self->view == GAIN_TRACE_ERRORS;
  double exact_value = gain_beam_read (beam_of (self, lane, GAIN_BEAM_EXACT), time);
  g_autofree char *exact = gain_figure_number (exact_value, 4);
  g_autofree char *value =
      gain_figure_number (gain_beam_read (beam_of (self, lane, main_kind (self)), time), errors ? 2 : 4);

  if (errors || isnan (exact_value))
    return g_steal_pointer (&value);
  /* Translators: a net's value on the fabric, and in the equations */
  return g_strdup_printf (_ ("%s (exact %s)"), value, exact);
}

/* Beside the cursor, and in the half of the lane where its dot is not. */
static void
paint_reading (const GainTracePlot *self, const GainBrush *brush, guint lane, double time)
{
  GainBox box = lane_box (self, lane);
  double x = gain_trace_plot_x (self, time);
  double y = lane_y (self, lane, gain_beam_read (beam_of (self, lane, main_kind (self)), time));

  if (isnan (y))
    return;

  g_autofree char *text = dup_reading (self, lane, time);
  GainTextStyle style = { .size = GAIN_PLOT_TEXT_SIZE, .color = brush->palette->text };
  double width = gain_pen_measure (brush->pen, text, style) + READING_GAP;
  double left = x + READING_GAP + width < box.right ? x + READING_GAP : x - READING_GAP - width;
  double top = y < gain_box_middle_y (box) ? box.bottom - GAIN_PLOT_LINE - 1 : box.top + 1;
  GainBox chip = { left, top, left + width, top + GAIN_PLOT_LINE };

  gain_beam_paint_mark (brush, GAIN_MARK_DOT, x, CLAMP (y, box.top, box.bottom), brush->palette->text);
  gain_fill_rounded_box (brush->cr, gain_box_grow (chip, 1), 5, brush->palette->outline);
  gain_fill_rounded_box (brush->cr, chip, 4, brush->palette->card);
  gain_pen_write (brush->pen, brush->cr, text, left + READING_GAP / 2.0, gain_box_middle_y (chip), style);
}

void
gain_trace_plot_paint_cursor (
    const GainTracePlot *self, cairo_t *cr, GainPen *pen, const GainPalette *palette, double time)
{
  const GainBrush brush = { cr, pen, palette };

  cairo_save (cr);
  if (self->view == GAIN_TRACE_PHASE)
    gain_phase_plot_paint_cursor (self, &brush, time);
  else if (is_in_window (self, time))
    {
      GainOverload overload = gain_overload_of (self->trace);

      paint_instant (self, &brush, time, palette->text);
      for (guint lane = 0; lane < self->n_channels; lane++)
        paint_reading (self, &brush, lane, time);
      /* Choosing an overload puts the cursor on it, and must not hide it. */
      if (overload.net != GAIN_NO_NET && is_in_window (self, overload.time))
        paint_overload (self, &brush, overload);
    }
  cairo_restore (cr);
}
