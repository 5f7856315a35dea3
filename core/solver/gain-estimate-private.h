/* A first-order model of the objective, cheap enough to search on.
 *
 * It has a row for each output at each point of a survey. A row's error is |known| + noise: the rounding of
 * weights and constants is known and signed, so it can cancel, and all else adds up. A coarse survey gives
 * one row, in which nothing cancels. */
#pragma once

#include "analysis/gain-survey-private.h"

typedef struct
{
  const GainSurvey *survey;
  const double *units; /* by output */
  guint n_rows;
  double *pulls;  /* [net][row]: the slope of the row's error in the net's value */
  double *noises; /* [net][row]: what the net adds at exponent 0 */
  double *base;   /* by row: what no exponent changes */
} GainEstimate;

/* @survey and @units must outlive it. */
GainEstimate *gain_estimate_new (const GainSurvey *survey, const double *units);
void gain_estimate_free (GainEstimate *self);

/* Adds the effect of a weight of @net that is @miss too large. */
void
gain_estimate_add_weight_miss (const GainEstimate *self, double *rows, guint net, guint slot, double miss);
/* Adds the effect of an error in @net, of unknown sign, that is @size times the value of @factor_net. */
void gain_estimate_add_uncertainty (
    const GainEstimate *self, double *rows, guint net, guint factor_net, double size);
/* The noise of each row. @scale_log2 is by net. */
void gain_estimate_noise (const GainEstimate *self, const int *scale_log2, double *rows);
/* The worst row, and a little of the mean, so that the other rows are not left to chance. */
double gain_estimate_cost (const GainEstimate *self, const double *known, const double *noise);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GainEstimate, gain_estimate_free)
