/* What a program makes of differential equations, from runs of the fabric with its errors at their worst. All
 * of it is simulated. docs/solver.md has the method. */
#pragma once

#include "analysis/gain-course-private.h"
#include "model/gain-schedule-private.h"

/* The moment at which an output is expected to err most. */
typedef struct
{
  guint path;
  guint moment;    /* an early one */
  double miss;     /* of the run without errors, before the ADC */
  double expected; /* with every error at its worst, to first order */
} GainWorstMoment;

typedef struct
{
  GainWorstMoment *worst; /* by path */
  double found;           /* the largest error of any run, before the ADC */
  double found_decoded;   /* and after it */
  guint found_path;
  double found_time;
  double within_until;
} GainOutputRecord;

/* The first time that a net clipped, or left its domain. */
typedef struct
{
  double time; /* infinite if it has not */
  guint path;
} GainMishap;

typedef struct
{
  const GainCourse *course;
  const GainProgram *program;
  GCancellable *cancellable;
  double *known; /* by parameter */
  double *spreads;
  guint *holders; /* as GainCourse.holders, but with the errors counted */

  GainInterval *ranges; /* by net, in its units, as are the next three: over all runs */
  double *sways;        /* the most that errors have moved an end of its range */
  GainMishap *clips;
  GainMishap *faults;
  GainOutputRecord *outputs;
  GainInterval *nominal; /* by path, then net: the ranges without errors */
  guint n_runs;          /* with errors */
  bool strays;           /* a run has parted company with the exact one, as chaos makes it */
  bool incomplete;       /* a run stopped short */
  double work;
} GainRehearsal;

/* Runs each path without errors, and then with the worst. The arguments must outlive it. */
GainRehearsal *
gain_rehearsal_new (const GainCourse *course, const GainProgram *program, GCancellable *cancellable);
/* Runs more combinations of errors, for about @work nanoseconds. */
void gain_rehearsal_deepen (GainRehearsal *self, double work);
void gain_rehearsal_free (GainRehearsal *self);

/* What the runs suggest, with a margin for what they have missed. A swing is in volts. */
GainInterval gain_rehearsal_get_swing (const GainRehearsal *self, guint net);
double gain_rehearsal_get_total (const GainRehearsal *self, guint output);
const GainWorstMoment *gain_rehearsal_get_worst (const GainRehearsal *self, guint output);
/* Appends a GainViolation for each overload, the earliest first. */
void gain_rehearsal_find_overloads (const GainRehearsal *self, GArray *violations);
/* Fills in the budget of an output, whose error is at most @total. @of_noise is the part of that which is
 * known to come from noise, or 0 to go by the runs, in which noise holds still. */
void gain_rehearsal_share_out (
    const GainRehearsal *self, guint output, double total, double of_noise, GainBudget *budget);

/* Runs the fabric on one path, and notes what it does. @signs gives each error as a fraction of its spread,
 * by parameter, or is NULL for none. */
void gain_rehearsal_run (GainRehearsal *self, guint index, const double *signs);
/* Σ |pulls| · spreads. */
double gain_rehearsal_reach (const GainRehearsal *self, const double *pulls);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GainRehearsal, gain_rehearsal_free)
