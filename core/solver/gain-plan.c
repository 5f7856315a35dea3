#include "solver/gain-plan-private.h"

#include "solver/gain-draft-private.h"
#include "solver/gain-propose-private.h"

/* With more inputs than this, halving boxes hardly tightens a swing. */
#define FEW_INPUTS 12

typedef struct
{
  const GainStudy *study;
  GainTies *ties;
  GPtrArray *legal;       /* of GainCandidate */
  GainCandidate *closest; /* of the others */
} Plan;

/* What each net is expected to reach, with a little room for its errors. */
static double *
expect_peaks (const GainStudy *study)
{
  const GainSurvey *survey = gain_study_best_survey (study);
  const GainTarget *target = study->target;
  double room = 1 + (survey->coarse ? 0.02 + 2.0 / target->max_code : 0) + 2 * target->gain_error
                + (target->dac_step_volts + target->added_volts) / target->half_span_volts;
  double *peaks = g_new0 (double, study->circuit->n_nets);

  for (guint i = 0; i < study->circuit->n_nets; i++)
    {
      const GainNet *net = &study->circuit->nets[i];
      bool passes_on = net->n_operands == 0 || net->kind == GAIN_CELL_SELECT;

      peaks[i] = gain_interval_peak (survey->ranges[i]) * (passes_on ? 1 : gain_min (room, 1.25));
    }
  return peaks;
}

/* Raises the peaks that @candidate has shown to be too low. Returns whether that changes what fits. */
static bool
learn_peaks (const GainCandidate *candidate, double *peaks, guint round)
{
  const GainProgram *program = candidate->program;
  const GainClaims *claims = gain_proof_get_claims (candidate->proof);
  const GainHunt *hunt = gain_proof_get_hunt (candidate->proof);
  bool bounds_are_final =
      !hunt->refuted || !gain_proof_is_affine (candidate->proof) || program->circuit->n_inputs > FEW_INPUTS;
  double rail = program->target->half_span_volts;
  bool learnt = false;

  for (guint i = 0; i < program->circuit->n_nets; i++)
    {
      double volt = gain_power_of_two (-program->scale_log2[i]);
      double volts = gain_interval_peak (bounds_are_final ? claims->swings[i] : hunt->swings[i]);

      if (program->circuit->nets[i].n_operands == 0 || !isfinite (volts) || peaks[i] > rail * volt)
        continue;
      learnt |= volts > rail;
      if (volts > rail || candidate->study->sampled == NULL)
        peaks[i] = gain_max (gain_min (volts, 8 * rail) * volt * (1 + 0.002 * (1 << round)), peaks[i]);
    }
  return learnt;
}

/* Takes @candidate, which is secured. */
static void
file_candidate (Plan *self, GainCandidate *candidate)
{
  if (gain_candidate_is_legal (candidate))
    g_ptr_array_add (self->legal, candidate);
  else if (self->closest == NULL
           || gain_candidate_distance (candidate) < gain_candidate_distance (self->closest) - 1e-6)
    {
      g_clear_pointer (&self->closest, gain_candidate_free);
      self->closest = candidate;
    }
  else
    gain_candidate_free (candidate);
}

static bool
is_filed (const Plan *self, const GainProgram *program)
{
  for (guint k = 0; k < self->legal->len; k++)
    if (gain_program_equal (program, ((GainCandidate *) self->legal->pdata[k])->program))
      return true;
  return self->closest != NULL && gain_program_equal (program, self->closest->program);
}

/* Beyond its share of proofs, a round tries a few more while it has nothing legal and nothing new to go on.
 */
static bool
wants_another_proof (const Plan *self, guint n_tried, bool has_learnt)
{
  return n_tried < self->study->effort.n_proofs || (self->legal->len == 0 && !has_learnt && n_tried < 3);
}

/* Proves the most promising proposals. Returns whether to search again, because the best did not fit after
 * all. */
static bool
run_round (Plan *self, const GainEstimate *estimate, double *peaks, guint round)
{
  g_autoptr (GPtrArray) proposals = gain_propose (self->study, estimate, self->ties, peaks);
  double best_legal_score = INFINITY;
  bool again = false;

  for (guint k = 0; proposals->len > 0 && wants_another_proof (self, k, again); k++)
    {
      GainCandidate *candidate = g_ptr_array_steal_index (proposals, 0);

      if (candidate->score > best_legal_score + 0.15 || (k > 0 && candidate->score >= GAIN_CLIP_PENALTY)
          || is_filed (self, candidate->program))
        {
          gain_candidate_free (candidate);
          continue;
        }
      gain_candidate_secure (candidate);
      if (gain_candidate_is_legal (candidate))
        best_legal_score = gain_min (candidate->score, best_legal_score);
      else if (candidate->score < GAIN_CLIP_PENALTY && best_legal_score == INFINITY)
        again |= learn_peaks (candidate, peaks, round);
      file_candidate (self, candidate);
    }
  return again;
}

/* Tightens each legal candidate that may still win. Returns NULL if none can get below @to_beat. */
static GainCandidate *
choose (const Plan *self, double to_beat)
{
  guint count = self->legal->len;
  g_autofree double *promises = g_new (double, count);
  g_autofree bool *tightened = g_new0 (bool, count);
  GainCandidate *best = NULL;
  double best_objective = INFINITY;
  bool hopeful = false;

  for (guint k = 0; k < count; k++)
    {
      hopeful |= gain_candidate_hunt (self->legal->pdata[k]) <= to_beat;
      promises[k] = gain_candidate_promise (self->legal->pdata[k]);
    }

  for (guint turn = 0; hopeful && turn < count; turn++)
    {
      guint next = 0;
      double objective;

      for (guint k = 1; k < count; k++)
        next = tightened[next] || (!tightened[k] && promises[k] < promises[next]) ? k : next;
      if (best != NULL && !(promises[next] * (1 + self->study->effort.error_slack) < best_objective))
        break;
      objective = gain_candidate_tighten (self->legal->pdata[next], count > 1 ? 0.2 : 0);
      tightened[next] = true;
      if (best == NULL || objective < best_objective)
        {
          best = self->legal->pdata[next];
          best_objective = objective;
        }
    }
  if (best != NULL)
    gain_candidate_tighten (best, 1);
  return best;
}

static void
search (Plan *self, const GainSchedule *seed)
{
  const GainStudy *study = self->study;
  g_autofree double *peaks = expect_peaks (study);

  for (guint e = 0; e < G_N_ELEMENTS (study->estimates) && study->estimates[e] != NULL; e++)
    for (guint round = 0; round < study->effort.n_rounds; round++)
      if (!run_round (self, study->estimates[e], peaks, round)
          || g_cancellable_is_cancelled (study->cancellable))
        break;

  if (seed != NULL && seed->legal && !is_filed (self, seed->program))
    {
      GainCandidate *candidate = gain_candidate_new (study, gain_program_copy (seed->program),
                                                     self->ties->mode, gain_schedule_shared_log2 (seed), 0);

      gain_candidate_secure (candidate);
      file_candidate (self, candidate);
    }
}

GainSchedule *
gain_plan (
    const GainStudy *study, GainMode mode, const GainSchedule *seed, double to_beat, GainProgress progress)
{
  g_autoptr (GainTies) ties = gain_ties_new (study->circuit, study->target, mode);
  Plan self = { study, ties, g_ptr_array_new () };
  GainCandidate *chosen = NULL;
  GainSchedule *schedule = NULL;

  search (&self, seed);
  gain_progress_report (progress, 0.35);
  if (self.legal->len > 0)
    chosen = choose (&self, to_beat);
  else if (to_beat == INFINITY && self.closest != NULL)
    {
      chosen = self.closest;
      gain_candidate_hunt (chosen);
      gain_proof_secure (chosen->proof, study->effort.secure_work / 8);
      gain_candidate_tighten (chosen, 0.2);
    }
  gain_progress_report (progress, 0.75);
  if (chosen != NULL && gain_candidate_complete (chosen) <= to_beat)
    schedule = gain_candidate_to_schedule (chosen);

  for (guint k = 0; k < self.legal->len; k++)
    gain_candidate_free (self.legal->pdata[k]);
  g_ptr_array_unref (self.legal);
  g_clear_pointer (&self.closest, gain_candidate_free);
  return schedule;
}
