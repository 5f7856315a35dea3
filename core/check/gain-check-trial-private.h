/* One run of the fabric beside the exact equations, at one input and one choice of the target's errors. */
#pragma once

#include "model/gain-schedule-private.h"

/* A trial's record has this many times, evenly spread up to the horizon. */
#define GAIN_CHECK_N_MOMENTS 512
#define GAIN_CHECK_MAX_AIMS 6

/* What a search tries to drive up: an output's error before its ADC, or a net's volts. */
typedef struct
{
  guint net;
  bool is_error;
} GainCheckAim;

typedef struct
{
  double at[GAIN_CHECK_MAX_AIMS][GAIN_CHECK_N_MOMENTS];
} GainCheckRecord;

typedef struct
{
  double amount;
  double time;
} GainCheckPeak;

typedef struct
{
  const GainSchedule *schedule;
  GainCheckAim aims[GAIN_CHECK_MAX_AIMS];
  guint n_aims;
  double slack; /* the share of H by which a net may pass the rails, or go below zero under a root */
  double work;  /* of all runs so far, in about as many multiplications */

  /* What the latest run saw. */
  double *inputs;
  GainCheckPeak *lows;   /* by net, in volts, up to the horizon, as are the next three */
  GainCheckPeak *highs;  /* by net, in volts */
  GainCheckPeak *errors; /* by output, decoded */
  GainCheckRecord record;
  char *mishap;  /* a sentence on what stopped it early, or NULL */
  bool overload; /* that was a net past the rails or out of a domain, and no failure of the integrator */
} GainCheckTrial;

/* A trial's signs, each −1, 0 or 1, are numbered by net and then by slot. A net's is that of the error added
 * to it, and a slot's that of its gain error. An input's moves it to an edge of its DAC code. */
static inline gsize
gain_check_n_signs (const GainNetlist *circuit)
{
  return (gsize) circuit->n_nets + circuit->n_slots;
}

/* @schedule must outlive it, and the build must be able to integrate. */
GainCheckTrial *gain_check_trial_new (const GainSchedule *schedule);
void gain_check_trial_free (GainCheckTrial *self);

/* Follows the fabric up to the model time @end, and the exact equations up to @exact_end. Neither is before
 * the horizon, and @exact_end is not after @end. */
void gain_check_trial_run (
    GainCheckTrial *self, const double *inputs, const double *signs, double end, double exact_end);

/* Adds the @time and the latest run's inputs to @sentence, which it takes. */
char *gain_check_trial_locate (const GainCheckTrial *self, char *sentence, double time);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GainCheckTrial, gain_check_trial_free)
