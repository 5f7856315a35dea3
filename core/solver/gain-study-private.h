/* What the solver knows of a circuit at one effort, whatever the mode. */
#pragma once

#include "solver/gain-effort-private.h"
#include "solver/gain-estimate-private.h"

#include <gio/gio.h>

typedef struct GainStudy GainStudy;

struct GainStudy
{
  GainNetlist *circuit;
  GainTarget *target;
  GCancellable *cancellable;
  GainEffort effort;

  GainSurvey *sampled; /* one of these may be NULL */
  GainSurvey *coarse;
  GainEstimate *estimates[2]; /* to search on; the second may be NULL */

  /* These are the same at every effort, so that objectives compare. */
  double *widths; /* by output */
  double *units;  /* by output: its tolerance, or else its width */
  bool *jumps;    /* by net, or NULL */
};

/* The arguments must outlive it. It estimates the @widths unless it is given them, and takes its jumps from
 * @like, if there is one. */
GainStudy *gain_study_new (GainNetlist *circuit,
                           GainTarget *target,
                           GainEffort effort,
                           const double *widths,
                           const GainStudy *like,
                           GCancellable *cancellable);
void gain_study_free (GainStudy *self);

static inline const GainSurvey *
gain_study_best_survey (const GainStudy *self)
{
  return self->sampled != NULL ? self->sampled : self->coarse;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GainStudy, gain_study_free)
