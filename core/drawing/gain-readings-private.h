/* What a schedule says about each card and wire, worked out once so that painting only looks things up. */
#pragma once

#include "drawing/gain-graph-private.h"
#include "drawing/gain-palette-private.h"
#include "model/gain-schedule-private.h"

#define GAIN_HEADROOM_SCALE_DB 24 /* the headroom lens shows any more as this much */

typedef struct
{
  GainSchedule *schedule;
  guint output; /* whose budget the shares are of */

  int min_log2; /* of the exponents in use */
  int max_log2;

  double *shares;       /* by node: of the budget, what arises there. An output's card has its ADC's. */
  double largest_share; /* 0 if the budget is zero or unbounded */
  double pooled_share;  /* what the budget puts down to no net */
  float *carried;       /* by wire: the share that reaches the output through it */

  float *levels[GAIN_N_LENSES];     /* by node: its place on the lens's ramp, or NAN for none */
  const GainViolation **violations; /* by node: the first proven one, else the first, else NULL */
  GArray *troubled;                 /* of guint: the nodes that have one */
} GainReadings;

/* @graph must be laid out. NULL unless it shows the schedule's circuit. */
GainReadings *gain_readings_new (const GainGraph *graph, GainSchedule *schedule, guint output);
void gain_readings_free (GainReadings *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GainReadings, gain_readings_free)
