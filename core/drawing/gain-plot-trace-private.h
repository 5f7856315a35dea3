/* A run, as a scope shows it. Unlike a GainPlot it has no items: its cursor is a model time. */
#pragma once

#include "drawing/gain-pen-private.h"
#include "drawing/gain-plot-axis-private.h"
#include "simulate/gain-trace-private.h"

#define GAIN_MAX_CHANNELS 4
#define GAIN_NO_OUTPUT G_MAXUINT

typedef enum
{
  GAIN_TRACE_SIGNALS, /* a lane for each channel: exact and fabric over time, between the rails */
  GAIN_TRACE_ERRORS,  /* likewise, their difference, between the tolerances */
  GAIN_TRACE_PHASE,   /* the second channel against the first */
} GainTraceView;

typedef struct
{
  guint net;
  guint output; /* that reads it, to show what the ADC makes of it; or GAIN_NO_OUTPUT */
} GainChannel;

typedef struct
{
  const GainTrace *trace; /* borrowed */
  GainTraceView view;
  guint n_channels; /* at least one, and two for a phase plot */
  GainChannel channels[GAIN_MAX_CHANNELS];
  GainInterval window; /* the model times in sight; of some width */

  /* gain_trace_plot_lay_out() fills in the rest. */
  double width;
  GainBox area;
  GainAxis axes[GAIN_MAX_CHANNELS]; /* in the formula's units */
} GainTracePlot;

/* Comes before all that follows, and again after any change. */
void gain_trace_plot_lay_out (GainTracePlot *self, double width, double height);
/* It paints no background. The cursor is apart, so that the rest can be kept while it moves. */
void gain_trace_plot_paint (const GainTracePlot *self, cairo_t *cr, GainPen *pen, const GainPalette *palette);
void gain_trace_plot_paint_cursor (
    const GainTracePlot *self, cairo_t *cr, GainPen *pen, const GainPalette *palette, double time);

/* The time under a point; in a phase plot, that at which the fabric comes nearest to it. */
double gain_trace_plot_pick (const GainTracePlot *self, double x, double y);
/* Not for a phase plot. */
double gain_trace_plot_x (const GainTracePlot *self, double time);
