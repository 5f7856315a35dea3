#include "drawing/gain-plot-beam-private.h"

#include <glib/gi18n-lib.h>

#define SPARE 0.07        /* of an axis, at each end */
#define LEAST_WIDTH 0.01  /* of an axis, for its size: on a narrower one the ticks would read alike */
#define SAME_MOMENT 0.005 /* of the duration */
#define LARGEST 1e300
#define FARTHEST 100 /* in lengths of the axis; cairo's coordinates have 24 bits */
#define TICK_SPACING 64
#define HALO_RADIUS 6.5

GainSteps
gain_steps_in (const GainTrace *trace, GainInterval window)
{
  guint last = gain_trace_find_step (trace, window.high);

  return (GainSteps){ gain_trace_find_step (trace, window.low), MIN (last + 1, trace->n_times - 1) };
}

static bool
is_at (const GainTrace *trace, const double *witness)
{
  for (guint i = 0; i < trace->schedule->program->circuit->n_inputs; i++)
    if (witness == NULL || witness[i] != trace->inputs[i])
      return false;
  return true;
}

GainOverload
gain_overload_of (const GainTrace *trace)
{
  const GArray *violations = trace->schedule->violations;
  GainOverload own = { trace->overload_net, trace->overload_time, false };
  double margin = SAME_MOMENT * trace->schedule->program->circuit->run.duration;
  double before = own.net != GAIN_NO_NET ? own.time - margin : INFINITY;

  for (guint i = 0; i < violations->len; i++)
    {
      const GainViolation *violation = &g_array_index (violations, GainViolation, i);

      if (violation->timed && violation->cause == GAIN_CAUSE_CLIPS && violation->time < before
          && is_at (trace, violation->witness))
        return (GainOverload){ violation->net, violation->time, true };
    }
  return own;
}

const char *
gain_overload_get_title (GainOverload self)
{
  if (self.net == GAIN_NO_NET)
    return NULL;
  return self.needs_errors ? _ ("Overload with errors") : _ ("Overload");
}

const char *
gain_channel_get_id (GainChannel self, const GainTrace *trace)
{
  const GainNetlist *circuit = trace->schedule->program->circuit;

  return self.output != GAIN_NO_OUTPUT ? circuit->outputs[self.output].id : circuit->nets[self.net].id;
}

double
gain_channel_get_rail (GainChannel self, const GainTrace *trace)
{
  const GainProgram *program = trace->schedule->program;

  return ldexp (program->target->half_span_volts, -program->scale_log2[self.net]);
}

static double
get_exact (GainBeam self, guint step)
{
  if (self.channel.output != GAIN_NO_OUTPUT)
    return gain_trace_get_exact (self.trace, step, self.channel.output);
  return gain_trace_get_value (self.trace, step, self.channel.net);
}

static double
get_fabric (GainBeam self, guint step)
{
  return ldexp (gain_trace_get_volts (self.trace, step, self.channel.net),
                -self.trace->schedule->program->scale_log2[self.channel.net]);
}

/* A signal is drawn as it is before the ADC, which would hide an overload. Its error is what comes out. */
double
gain_beam_get (GainBeam self, guint step)
{
  if (self.kind == GAIN_BEAM_EXACT)
    return get_exact (self, step);
  if (self.kind == GAIN_BEAM_FABRIC)
    return get_fabric (self, step);
  if (self.channel.output != GAIN_NO_OUTPUT)
    return gain_trace_get_decoded (self.trace, step, self.channel.output) - get_exact (self, step);
  return get_fabric (self, step) - get_exact (self, step);
}

double
gain_beam_read (GainBeam self, double time)
{
  const double *times = self.trace->times;
  guint step = gain_trace_find_step (self.trace, time);
  double before = gain_beam_get (self, step);

  if (time <= times[step])
    return before;
  if (step + 1 == self.trace->n_times)
    return self.trace->stop_reason == NULL ? before : NAN;
  return before
         + (gain_beam_get (self, step + 1) - before) * (time - times[step]) / (times[step + 1] - times[step]);
}

GainInterval
gain_beam_extend (GainBeam self, GainSteps steps, GainInterval range)
{
  for (guint step = steps.first; step <= steps.last; step++)
    {
      double value = gain_beam_get (self, step);

      if (fabs (value) < LARGEST)
        range = (GainInterval){ gain_min (range.low, value), gain_max (range.high, value) };
    }
  return range;
}

void
gain_beam_stroke (GainBeamKind kind, const GainBrush *brush)
{
  bool exact = kind == GAIN_BEAM_EXACT;

  gain_color_set_source (exact ? brush->palette->dim_text : brush->palette->accent, brush->cr);
  cairo_set_line_join (brush->cr, CAIRO_LINE_JOIN_BEVEL);
  cairo_set_line_width (brush->cr, exact ? 1 : 1.5);
  cairo_set_dash (brush->cr, (const double[]){ 3, 2 }, exact ? 2 : 0, 0);
  cairo_stroke (brush->cr);
  cairo_set_dash (brush->cr, NULL, 0, 0);
}

double
gain_beam_place (GainAxis axis, double value, double low_end, double high_end)
{
  double place = (value - axis.range.low) / (axis.range.high - axis.range.low);

  return low_end + CLAMP (place, -FARTHEST, FARTHEST) * (high_end - low_end);
}

GainAxis
gain_beam_axis (GainInterval range)
{
  double size = gain_max (fabs (range.low), fabs (range.high));

  if (!(size > 1 / LARGEST && size <= LARGEST))
    return (GainAxis){ { -1, 1 } };

  double spare = range.high - range.low < LEAST_WIDTH * size ? size / 2 : SPARE * (range.high - range.low);

  return (GainAxis){ { range.low - spare, range.high + spare } };
}

void
gain_beam_paint_x_axis (const GainPlot *frame, const GainBrush *brush, GainAxis axis)
{
  GainBox area = frame->area;
  GainTicks ticks = gain_axis_ticks (axis, (guint) ((area.right - area.left) / TICK_SPACING) + 2);

  for (guint i = 0; i < ticks.length; i++)
    {
      g_autofree char *text = gain_figure_number (ticks.values[i], 7);
      double x = floor (gain_beam_place (axis, ticks.values[i], area.left, area.right)) + 0.5;

      gain_brush_line (brush, (GainBox){ x, area.bottom, x, area.bottom + 4 }, 1, brush->palette->wire);
      gain_pen_write (brush->pen, brush->cr, text, x, area.bottom + 11, gain_brush_style (brush, 0.5));
    }
}

void
gain_beam_paint_mark (const GainBrush *brush, GainMark mark, double x, double y, GainColor color)
{
  if (isnan (x) || isnan (y))
    return;
  gain_color_set_source (brush->palette->card, brush->cr);
  cairo_new_path (brush->cr);
  cairo_arc (brush->cr, x, y, mark == GAIN_MARK_CROSS ? HALO_RADIUS : HALO_RADIUS - 1.5, 0, 2 * G_PI);
  cairo_fill (brush->cr);
  gain_brush_mark (brush, mark, x, y, color);
}

void
gain_beam_clip (const GainBrush *brush, GainBox box)
{
  cairo_rectangle (brush->cr, box.left, box.top, box.right - box.left, box.bottom - box.top);
  cairo_clip (brush->cr);
}
