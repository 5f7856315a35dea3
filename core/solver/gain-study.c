#include "solver/gain-study-private.h"

#include "model/gain-budget-private.h"

static void
find_units (GainStudy *self, const double *widths)
{
  const GainNetlist *circuit = self->circuit;

  self->widths = g_new (double, circuit->n_outputs);
  self->units = g_new (double, circuit->n_outputs);
  for (guint o = 0; o < circuit->n_outputs; o++)
    {
      self->widths[o] =
          widths != NULL ? widths[o]
                         : gain_range_width (gain_study_best_survey (self)->ranges[circuit->outputs[o].net]);
      self->units[o] = circuit->outputs[o].tolerance > 0 ? circuit->outputs[o].tolerance : self->widths[o];
    }
}

GainStudy *
gain_study_new (GainNetlist *circuit,
                GainTarget *target,
                GainEffort effort,
                const double *widths,
                const GainStudy *like,
                GCancellable *cancellable)
{
  GainStudy *self = g_new (GainStudy, 1);
  guint n_estimates = 0;
  const bool *jumps;

  *self = (GainStudy){ circuit, target, cancellable, effort };
  if (effort.n_points > 0)
    self->sampled = gain_survey_new_sampled (circuit, target, effort.n_points, effort.survey_work);
  if (effort.coarse)
    self->coarse = gain_survey_new_coarse (circuit, target, effort.affine);

  find_units (self, widths);
  jumps = like != NULL ? like->jumps : gain_study_best_survey (self)->jumps;
  self->jumps = jumps != NULL ? g_memdup2 (jumps, circuit->n_nets * sizeof (bool)) : NULL;

  if (effort.sampled)
    self->estimates[n_estimates++] = gain_estimate_new (self->sampled, self->units);
  if (effort.coarse)
    self->estimates[n_estimates++] = gain_estimate_new (self->coarse, self->units);
  return self;
}

void
gain_study_free (GainStudy *self)
{
  g_clear_pointer (&self->estimates[0], gain_estimate_free);
  g_clear_pointer (&self->estimates[1], gain_estimate_free);
  g_clear_pointer (&self->sampled, gain_survey_free);
  g_clear_pointer (&self->coarse, gain_survey_free);
  g_free (self->widths);
  g_free (self->units);
  g_free (self->jumps);
  g_free (self);
}
