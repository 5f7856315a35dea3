/* How far the true fabric, or the true formula, can stray from a guess of it. All is in volts. */
#pragma once

#include "simulate/gain-guess-private.h"

/* Covers the rounding of any sum of positive numbers that fits in the work allowed. */
#define GAIN_SUM_SLACK (1 + 0x1p-24)

typedef struct
{
  const GainProgram *program;
  bool exact;      /* of the formula, which has no errors */
  double *weights; /* by slot */
  double *levels;  /* by net: of a constant; where an integrator starts */
  double *sizes;   /* by column: the most that it is multiplied by */
  double *mismatch_sizes;

  /* By stage and net. */
  double *residuals; /* the most by which the guess misses the net's equation */
  double *exposures; /* the peak of that part of the guess whose gain errors it leaves out; given */
  double *bounds;    /* the result */

  double *kernels; /* by stage, net and source: the variation of a step response within that stage */
  double *flaws;   /* by source: the variation of its step response's residuals, in all nets together */

  double *ends; /* by net and column: where the latest piece ended */
  double *mismatch_ends;
  double *misses; /* by point and column, as is the next */
  double *masses;
} GainStray;

/* @inputs is by net: the range of an input. */
GainStray *
gain_stray_new (const GainGuess *guess, const GainProgram *program, bool exact, const GainInterval *inputs);
void gain_stray_free (GainStray *self);

/* Takes in the present piece of @guess, which lasts for @length. False if that is of no use to a proof. */
bool gain_stray_add_piece (GainStray *self, const GainGuess *guess, guint stage, double length);
/* After the last piece, fills in the bounds. Returns false if there are none. */
bool gain_stray_finish (GainStray *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GainStray, gain_stray_free)
