/* What a formula does, whatever its schedule: how far each net swings, and how much each output depends on
 * it. These are estimates, which guide the search and share out a budget. Nothing is proved from them. */
#pragma once

#include "model/gain-program-private.h"

/* A point on a select's threshold, where the fabric is taken to flip. */
typedef struct
{
  guint select; /* GAIN_NO_NET at any other point */
  double slope; /* of negative − otherwise in the test */
} GainThreshold;

typedef struct
{
  const GainNetlist *circuit;
  const GainTarget *target;

  /* A coarse survey has a single "point", at which each value and slope is the largest that it gets. */
  bool coarse;
  guint n_points;
  double *values;            /* [net][point] */
  double *slopes;            /* [slot][point]: of the cell in that operand */
  GainThreshold *thresholds; /* by point */

  GainInterval *ranges; /* by net */
  double *gaps;         /* by net: how far a select's branches are apart where its test is zero */
  bool *jumps;          /* by net: that is more than rounding; NULL if it is at no select */
} GainSurvey;

/* @circuit and @target must outlive a survey. */
GainSurvey *gain_survey_new_coarse (GainNetlist *circuit, GainTarget *target, bool affine);
GainSurvey *
gain_survey_new_sampled (const GainNetlist *circuit, const GainTarget *target, guint n_points, double work);
void gain_survey_free (GainSurvey *self);

void gain_survey_get_point (const GainSurvey *self, guint point, double *input);

/* What a program's codes alone make of each net of a sampled survey, with no noise and no converters. Unlike
 * the slopes, it holds for codes far from the nearest. @values is [net][point]. */
void gain_survey_realize (const GainSurvey *self, const GainProgram *program, double *values);

/* @pulls is [net][point]. Given some nets' pulls on a goal, adds those of all that they depend on. */
void gain_survey_pull_back (const GainSurvey *self, double *pulls, guint last_net);

static inline const double *
gain_survey_values (const GainSurvey *self, guint net)
{
  return self->values + (gsize) net * self->n_points;
}

/* For the two ways of making one. */
GainSurvey *gain_survey_alloc (const GainNetlist *circuit, const GainTarget *target, guint n_points);
/* About how much a net errs in a good schedule. */
double gain_survey_typical_error (const GainSurvey *self, guint net);
void gain_survey_mark_jump (GainSurvey *self, guint select, double gap);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GainSurvey, gain_survey_free)
