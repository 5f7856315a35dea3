/* What a schedule says about each card and wire, worked out once so that painting only looks things up. */
#pragma once

#include "drawing/gain-graph-private.h"
#include "drawing/gain-palette-private.h"
#include "simulate/gain-simulation-private.h"

#define GAIN_HEADROOM_SCALE_DB 24 /* the headroom lens shows any more as this much */

typedef struct
{
  GainSchedule *schedule;
  guint output;          /* whose budget the shares are of */
  GainSimulation *probe; /* or NULL */

  /* By node. An output's card has the net that it reads. A card with GAIN_NO_NET shows no figures: the
   * schedule does not know it, or a rewrite has left no net that carries a plain multiple of it. */
  guint *nets;
  double *factors; /* that multiple */
  guint *outputs;  /* of the circuit; GAIN_NONE for a cell, or an output that it lacks */
  guint *slots;    /* by edge: of the circuit, or GAIN_NONE */
  guint *nodes;    /* by net of the circuit: its card or that of the cell that it came from, or GAIN_NONE */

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

/* @graph must be laid out. Cards are matched to nets by name, so it may be of a design, a focus, the source
 * or the circuit. NULL only if it is the whole graph of some other netlist. */
GainReadings *gain_readings_new (const GainGraph *graph, GainSchedule *schedule, guint output);
/* Cards then show their volts at that point. NULL turns it off, and so does one of another schedule. */
void gain_readings_set_probe (GainReadings *self, GainSimulation *probe);
void gain_readings_free (GainReadings *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GainReadings, gain_readings_free)
