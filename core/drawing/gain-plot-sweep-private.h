/* What the curve and the heat map of a sweep share. */
#pragma once

#include "drawing/gain-plot-frame-private.h"

typedef enum
{
  GAIN_POINT_PENDING,
  GAIN_POINT_ILLEGAL,
  GAIN_POINT_MISSES, /* its output's tolerance */
  GAIN_POINT_MEETS,  /* as any legal point does where there is none */
} GainPointState;

typedef struct
{
  GainPlot plot;
  GainSweep *sweep;
  guint output;
  double tolerance;       /* 0 for none */
  guint current;          /* or GAIN_NO_ITEM */
  GainPointState *states; /* by point, as they were when it was made */
  double *errors;         /* by point; of the legal ones */
  GainInterval span;      /* of the errors that are finite and above zero, or [1, 1] */
  bool has_illegal;
  bool has_simulated; /* among the legal ones */
} GainSweepPlot;

void gain_sweep_plot_paint_curve (const GainPlot *plot, const GainBrush *brush);
void gain_sweep_plot_paint_heat_map (const GainPlot *plot, const GainBrush *brush);

/* The values of the first axis under the columns, or those of the second beside the rows. */
void gain_sweep_plot_paint_values (const GainSweepPlot *self, const GainBrush *brush, guint axis);
char *gain_sweep_plot_dup_axis_title (const GainSweepPlot *self, guint axis);
char *gain_sweep_plot_dup_error_title (const GainSweepPlot *self);
/* NULL if there is none. */
char *gain_sweep_plot_dup_tolerance_key (const GainSweepPlot *self);

static inline bool
gain_point_is_legal (GainPointState state)
{
  return state == GAIN_POINT_MISSES || state == GAIN_POINT_MEETS;
}
