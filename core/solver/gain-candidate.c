#include "solver/gain-candidate-private.h"

#include "analysis/gain-overload-private.h"
#include "analysis/gain-shares-private.h"
#include "analysis/gain-structure-private.h"

GainCandidate *
gain_candidate_new (
    const GainStudy *study, GainProgram *program, GainMode mode, int shared_log2, double score)
{
  GainCandidate *self = g_new (GainCandidate, 1);

  *self = (GainCandidate){ study, program, mode, shared_log2, score };
  return self;
}

void
gain_candidate_free (GainCandidate *self)
{
  g_clear_pointer (&self->proof, gain_proof_free);
  g_clear_pointer (&self->violations, g_array_unref);
  gain_program_free (self->program);
  g_free (self);
}

static void
find_violations (GainCandidate *self, GArray *violations)
{
  g_array_set_size (violations, 0);
  gain_find_structural_violations (self->program, self->mode, self->shared_log2, violations);
  gain_find_overloads (self->program, self->proof, violations);
}

static void
clear_violation (gpointer violation)
{
  gain_violation_clear (violation);
}

void
gain_candidate_secure (GainCandidate *self)
{
  const GainStudy *study = self->study;

  self->proof = gain_proof_new (self->program, study->effort.affine, study->jumps, study->cancellable);
  self->violations = g_array_new (FALSE, FALSE, sizeof (GainViolation));
  g_array_set_clear_func (self->violations, clear_violation);
  gain_proof_secure (self->proof, study->effort.secure_work);
  find_violations (self, self->violations);
}

bool
gain_candidate_is_legal (const GainCandidate *self)
{
  return self->violations->len == 0;
}

double
gain_violations_distance (const GArray *violations, bool unproven_too)
{
  double worst_db = 0;
  double distance = 0;

  for (guint k = 0; k < violations->len; k++)
    {
      const GainViolation *violation = &g_array_index (violations, GainViolation, k);
      GainViolationKind kind = gain_violation_get_kind (violation);

      if (kind == GAIN_VIOLATION_RANGE && (violation->proven || unproven_too))
        worst_db = gain_max (gain_min (violation->excess_db, 1e3), worst_db);
      else if (kind == GAIN_VIOLATION_DOMAIN && (violation->proven || unproven_too))
        distance += 2e3;
      else if (kind != GAIN_VIOLATION_RANGE && kind != GAIN_VIOLATION_DOMAIN)
        distance += 1e6 + violation->excess_db;
    }
  return distance + worst_db;
}

/* Once something is seen to clip, the proof stops, and its bounds on the other nets say little. */
double
gain_candidate_distance (const GainCandidate *self)
{
  return gain_violations_distance (self->violations, !gain_proof_get_hunt (self->proof)->refuted);
}

static double
worst_ratio (const GainCandidate *self, const double *errors)
{
  double worst = 0;

  for (guint o = 0; o < self->program->circuit->n_outputs; o++)
    worst = gain_max (errors[o] / self->study->units[o], worst);
  return worst;
}

double
gain_candidate_hunt (GainCandidate *self)
{
  const GainStudy *study = self->study;
  const GainNetlist *circuit = study->circuit;
  GainHunt *hunt = gain_proof_get_hunt (self->proof);
  g_autofree double *input = g_new0 (double, circuit->n_inputs + 1);
  double share = study->effort.hunt_work / circuit->n_outputs;
  double least = 0;

  for (guint o = 0; hunt->records != NULL && share > 0 && o < circuit->n_outputs; o++)
    {
      double limit = hunt->work + share / 2;

      gain_hunt_error_at (hunt, o, hunt->records[o].nearest);
      for (guint p = 0; study->sampled != NULL && p < study->sampled->n_points && hunt->work < limit; p++)
        {
          gain_survey_get_point (study->sampled, p, input);
          gain_hunt_error_at (hunt, o, input);
        }
      gain_hunt_climb (hunt, o, share / 2);
      least = gain_max (hunt->records[o].error / study->units[o], least);
    }
  return study->jumps == NULL ? least : 0;
}

double
gain_candidate_promise (GainCandidate *self)
{
  const GainHunt *hunt = gain_proof_get_hunt (self->proof);
  double promise = 0;

  for (guint o = 0; hunt->records != NULL && o < self->program->circuit->n_outputs; o++)
    promise = gain_max ((self->study->jumps != NULL ? hunt->records[o].steady : hunt->records[o].smooth)
                            / self->study->units[o],
                        promise);
  return gain_min (promise, worst_ratio (self, gain_proof_get_claims (self->proof)->steadies));
}

double
gain_candidate_tighten (GainCandidate *self, double share)
{
  gain_proof_tighten_errors (self->proof, self->study->effort.error_slack,
                             share * self->study->effort.error_work);
  return worst_ratio (self, gain_proof_get_claims (self->proof)->steadies);
}

static void
note_worst_errors (const GainCandidate *self, GainSchedule *schedule)
{
  const GainNetlist *circuit = self->program->circuit;
  GainHunt *hunt = gain_proof_get_hunt (self->proof);

  for (guint o = 0; o < circuit->n_outputs; o++)
    {
      schedule->budgets[o].width = self->study->widths[o];
      if (hunt->records == NULL || hunt->records[o].smooth == 0)
        continue;
      gain_hunt_shake (hunt, o, self->study->effort.hunt_work / circuit->n_outputs);
      schedule->budgets[o].found = hunt->records[o].error;
      if (circuit->n_inputs > 0)
        schedule->budgets[o].worst_input =
            g_memdup2 (hunt->records[o].input, circuit->n_inputs * sizeof (double));
    }
}

double
gain_candidate_complete (GainCandidate *self)
{
  const GainEffort *effort = &self->study->effort;

  gain_proof_tighten_swings (self->proof, effort->swing_slack, effort->swing_work);
  gain_candidate_tighten (self, 0.1);
  /* The enclosure of a half can stick out of that of the whole. */
  gain_proof_secure (self->proof, gain_candidate_is_legal (self) ? effort->secure_work : 0);
  return worst_ratio (self, gain_proof_get_claims (self->proof)->steadies);
}

GainSchedule *
gain_candidate_to_schedule (GainCandidate *self)
{
  const GainStudy *study = self->study;
  GainSchedule *schedule = gain_schedule_new (study->circuit, gain_program_copy (self->program), self->mode);
  const GainClaims *claims = gain_proof_get_claims (self->proof);

  find_violations (self, schedule->violations);
  schedule->legal = schedule->violations->len == 0;
  gain_schedule_set_block_scale (schedule, self->shared_log2);
  memcpy (schedule->swings, claims->swings, study->circuit->n_nets * sizeof (GainInterval));
  note_worst_errors (self, schedule);
  gain_share_out (schedule, gain_study_best_survey (study), claims, study->jumps, study->effort.share_work);
  schedule->hints.affine = gain_proof_is_affine (self->proof);
  gain_proof_write_splits (self->proof, schedule->hints.splits);
  return schedule;
}

double
gain_schedule_objective (const GainSchedule *schedule)
{
  double worst = 0;

  for (guint o = 0; o < schedule->program->circuit->n_outputs; o++)
    worst = gain_max (schedule->budgets[o].steady / gain_schedule_unit (schedule, o), worst);
  return worst;
}

int
gain_schedule_shared_log2 (const GainSchedule *schedule)
{
  for (guint i = 0; schedule->mode == GAIN_MODE_PER_CHANNEL && i < schedule->program->circuit->n_nets; i++)
    if (schedule->program->reference_volts[i] > 0)
      return ilogb (schedule->program->reference_volts[i]);
  return schedule->scale_log2;
}

void
gain_schedule_set_block_scale (GainSchedule *schedule, int scale_log2)
{
  bool has_one = schedule->mode != GAIN_MODE_PER_CHANNEL;

  schedule->scale_log2 = has_one ? scale_log2 : 0;
  schedule->out_descale_log2 = -schedule->scale_log2;
  schedule->mul_reference_volts = has_one ? gain_power_of_two (scale_log2) : 0;
}
