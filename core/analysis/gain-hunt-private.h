/* Simulates the fabric at the inputs and errors that look worst, and keeps the records. What it finds really
 * happens, so it shows how tight a proof is, and gives violations their witnesses. */
#pragma once

#include "analysis/gain-box-private.h"

typedef struct
{
  double error;    /* of the decoded output */
  double smooth;   /* the same, if the ADC's rounding were at its worst too */
  double steady;   /* as smooth, among the inputs at which no select flipped */
  double *input;   /* where error was found */
  double *nearest; /* where smooth was */
} GainRecord;

typedef struct
{
  const GainProgram *program;
  const GainNetlist *circuit;
  double work; /* spent so far */

  GainInterval *swings; /* by net, in volts */
  GainRecord *records;  /* by output; NULL in a design too large to keep them for */
  double **clips;       /* by net: an input that drives it past the rails, or NULL */
  double **undefined;   /* by net: an input that takes an operand out of its domain, or NULL */
  bool refuted;         /* one of those has been found */

  /* What follows is scratch. */
  double **divisor_signs; /* for net i: [2i] makes its divisor negative, and [2i + 1] positive */
  gsize room;             /* for witnesses, in numbers */
  double *point;
  double *start; /* the point before it was moved to its codes' edges */
  double *values;
  double *volts;
  double *pulls; /* by net: the slope of the goal in its volts */
  double *added;
  double *gains;
} GainHunt;

GainHunt *gain_hunt_new (const GainProgram *program, bool keep_records);
void gain_hunt_free (GainHunt *self);

/* Drives @net up or down as far as it can within @box. */
void gain_hunt_swing (GainHunt *self, const GainSide *box, guint net, int sign);
/* Tries the errors that are worst for @output, at and next to @input. Returns the smooth error there. */
double gain_hunt_error_at (GainHunt *self, guint output, const double *input);
/* The same, at the middle of @box. */
void gain_hunt_error (GainHunt *self, const GainSide *box, guint output);
/* Improves on the worst input so far, by moving one input at a time. */
void gain_hunt_climb (GainHunt *self, guint output, double work);
/* Shakes the worst input by a few codes, to find the crest of the ADC's rounding. */
void gain_hunt_shake (GainHunt *self, guint output, double work);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GainHunt, gain_hunt_free)
