/* What the plots of a run share: a channel's values, and how they are drawn. */
#pragma once

#include "drawing/gain-plot-frame-private.h"
#include "drawing/gain-plot-trace-private.h"

typedef enum
{
  GAIN_BEAM_EXACT,
  GAIN_BEAM_FABRIC,
  GAIN_BEAM_ERROR, /* the fabric less the exact */
} GainBeamKind;

/* One quantity over time, in the formula's units. */
typedef struct
{
  const GainTrace *trace;
  GainChannel channel;
  GainBeamKind kind;
} GainBeam;

/* Both ends count. */
typedef struct
{
  guint first;
  guint last;
} GainSteps;

typedef struct
{
  guint net; /* GAIN_NO_NET if there is none */
  double time;
  bool needs_errors; /* the solver saw it at these inputs, and it takes the target's errors to bring it on */
} GainOverload;

/* Those in @window, and the next on either side. */
GainSteps gain_steps_in (const GainTrace *trace, GainInterval window);
/* The first: the trace's own, or the schedule's at the same inputs. */
GainOverload gain_overload_of (const GainTrace *trace);
const char *gain_overload_get_title (GainOverload self);

const char *gain_channel_get_id (GainChannel self, const GainTrace *trace);
/* The value at which it clips. */
double gain_channel_get_rail (GainChannel self, const GainTrace *trace);

double gain_beam_get (GainBeam self, guint step);
/* On the line between two steps. NaN once the trace has ended. */
double gain_beam_read (GainBeam self, double time);
/* Widens @range to hold its finite values. */
GainInterval gain_beam_extend (GainBeam self, GainSteps steps, GainInterval range);
/* Strokes the current path in the way that stands for @kind. */
void gain_beam_stroke (GainBeamKind kind, const GainBrush *brush);

/* Unlike gain_axis_place(), it goes on past the ends, as far as cairo can follow. */
double gain_beam_place (GainAxis axis, double value, double low_end, double high_end);
/* An axis that holds @range, with a little to spare. @range may be empty, or a point. */
GainAxis gain_beam_axis (GainInterval range);
/* Along the bottom of @frame's area. */
void gain_beam_paint_x_axis (const GainPlot *frame, const GainBrush *brush, GainAxis axis);
/* With a halo, so that it shows on the lines. */
void gain_beam_paint_mark (const GainBrush *brush, GainMark mark, double x, double y, GainColor color);
void gain_beam_clip (const GainBrush *brush, GainBox box);

void gain_phase_plot_lay_out (GainTracePlot *self, double height);
void gain_phase_plot_paint (const GainTracePlot *self, const GainBrush *brush);
void gain_phase_plot_paint_cursor (const GainTracePlot *self, const GainBrush *brush, double time);
double gain_phase_plot_pick (const GainTracePlot *self, double x, double y);
