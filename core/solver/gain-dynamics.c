#include "solver/gain-dynamics-private.h"

#include "analysis/gain-linear-proof-private.h"
#include "analysis/gain-rehearsal-private.h"
#include "analysis/gain-structure-private.h"
#include "solver/gain-candidate-private.h"
#include "solver/gain-pace-private.h"

/* Of searching again with the peaks that the fabric has shown. */
#define N_ROUNDS 5
/* A proof is not worth the room that it asks for if a swing is this many times the simulated one. */
#define MAX_LOOSENESS 2.5

/* Work is in about nanoseconds, as in GainEffort. */
typedef struct
{
  bool live;
  guint n_rows;
  guint n_starts;
  guint n_rehearsed; /* offers in each round */
  double smooth_work;
  double rough_work;
  double rehearsal_work;
} Effort;

static const Effort live_effort = { true, 40, 1, 1, 4e5, 4e5, 0 };
static const Effort full_effort = { false, 256, 6, 4, 2e7, 4e7, 6e8 };
#define FULL_COURSE_WORK 1.5e9

typedef struct
{
  const GainTask *task;
  const GainCourse *course;
  const Effort *effort;
  GainPace pace;
  double *peaks; /* by net: what the search makes room for */
  bool learnt;   /* a peak has risen in this round */
  GainSchedule *best;
  double best_score; /* its forecast; infinite unless it is legal */
} Solver;

static double *
expect_peaks (const GainCourse *course, const GainTarget *target)
{
  const GainNetlist *circuit = course->netlist;
  double room = gain_min (1.01 + 2 * target->gain_error
                              + (target->dac_step_volts + target->added_volts) / target->half_span_volts,
                          1.25);
  double *peaks = g_new0 (double, circuit->n_nets);

  for (guint i = 0; i < circuit->n_nets; i++)
    if (circuit->nets[i].n_operands == 0)
      peaks[i] = gain_interval_peak (circuit->nets[i].range);
    else if (!gain_interval_is_empty (course->ranges[i]))
      peaks[i] = gain_interval_peak (course->ranges[i]) * room;
  return peaks;
}

/* Makes room for what has not fitted, though the search thought that it would. */
static void
learn_peaks (Solver *self, const GainProgram *program, const GainInterval *swings)
{
  double rail = program->target->half_span_volts;

  for (guint i = 0; i < program->circuit->n_nets; i++)
    {
      double volt = gain_power_of_two (-program->scale_log2[i]);
      double volts = gain_interval_peak (swings[i]);

      if (volts > rail && self->peaks[i] <= rail * volt)
        {
          self->peaks[i] = 1.01 * gain_min (volts, 3 * rail) * volt;
          self->learnt = true;
        }
    }
}

/* Where linear equations have a proof, it takes the place of what was simulated. */
static void
try_proof (Solver *self, GainSchedule *schedule, double *totals)
{
  const GainProgram *program = schedule->program;
  const GainNetlist *circuit = program->circuit;
  g_autofree GainInterval *swings = g_new0 (GainInterval, circuit->n_nets);
  g_autofree double *proven = g_new0 (double, circuit->n_outputs);

  if (!gain_prove_linear (program, self->effort->live, self->task->cancellable, swings, proven))
    return;
  for (guint i = 0; i < circuit->n_nets; i++)
    if (gain_interval_peak (swings[i]) > MAX_LOOSENESS * gain_interval_peak (schedule->swings[i])
        && gain_interval_peak (swings[i]) > program->target->half_span_volts)
      return;
  learn_peaks (self, program, swings);
  for (guint i = 0; i < circuit->n_nets; i++)
    if (gain_interval_peak (swings[i]) > program->target->half_span_volts)
      return;
  memcpy (schedule->swings, swings, circuit->n_nets * sizeof (GainInterval));
  memcpy (totals, proven, circuit->n_outputs * sizeof (double));
  schedule->simulated = false;
}

/* By output, what a proof's @totals owe to noise; 0 where the runs account for them. Noise may drive a
 * resonance, which no run shows. */
static double *
blame_noise (const Solver *self, const GainRehearsal *rehearsal, const double *totals)
{
  GainProgram quiet = *rehearsal->program;
  guint n_outputs = quiet.circuit->n_outputs;
  g_autofree GainInterval *swings = g_new0 (GainInterval, quiet.circuit->n_nets);
  g_autofree double *quiet_totals = g_new0 (double, n_outputs);
  g_autoptr (GainTarget) target = NULL;
  double *of_noise = g_new0 (double, n_outputs);
  bool is_explained = true;

  for (guint o = 0; o < n_outputs; o++)
    is_explained &= totals[o] <= 1.1 * gain_rehearsal_get_total (rehearsal, o);
  if (is_explained || quiet.target->noise_volts == 0)
    return of_noise;

  quiet.target = target = gain_target_with_option (quiet.target, "errors.noise", "0", NULL);
  if (gain_prove_linear (&quiet, self->effort->live, self->task->cancellable, swings, quiet_totals))
    for (guint o = 0; o < n_outputs; o++)
      of_noise[o] = gain_max (totals[o] - quiet_totals[o], 0);
  return of_noise;
}

static GainSchedule *
judge (Solver *self, const GainOffer *offer, const GainRehearsal *rehearsal)
{
  GainNetlist *circuit = self->task->circuit;
  GainSchedule *schedule = gain_schedule_new (circuit, gain_program_copy (offer->program), offer->mode);
  g_autofree double *totals = g_new0 (double, circuit->n_outputs);
  g_autofree double *of_noise = NULL;

  gain_schedule_set_block_scale (schedule, offer->shared_log2);
  gain_find_structural_violations (offer->program, offer->mode, offer->shared_log2, schedule->violations);
  gain_rehearsal_find_overloads (rehearsal, schedule->violations);
  schedule->legal = schedule->violations->len == 0;
  schedule->simulated = true;
  for (guint i = 0; i < circuit->n_nets; i++)
    schedule->swings[i] = gain_rehearsal_get_swing (rehearsal, i);
  for (guint o = 0; o < circuit->n_outputs; o++)
    totals[o] = gain_rehearsal_get_total (rehearsal, o);

  if (offer->score < GAIN_CLEAN_SCORE)
    learn_peaks (self, offer->program, schedule->swings);
  if (schedule->legal && gain_netlist_is_linear (circuit))
    try_proof (self, schedule, totals);
  of_noise = blame_noise (self, rehearsal, totals);
  for (guint o = 0; o < circuit->n_outputs; o++)
    gain_rehearsal_share_out (rehearsal, o, totals[o], of_noise[o], &schedule->budgets[o]);
  return schedule;
}

/* Legal, then proven, then by the objective; or else the nearest to legal. */
static bool
is_better (const GainSchedule *a, const GainSchedule *b)
{
  if (b == NULL || a->legal != b->legal)
    return b == NULL || a->legal;
  if (!a->legal)
    return gain_violations_distance (a->violations, true)
           < gain_violations_distance (b->violations, true) - 1e-6;
  if (a->simulated != b->simulated)
    return b->simulated;
  return gain_schedule_objective (a) < gain_schedule_objective (b);
}

/* More runs only find more error, so they are spent on an offer that leads. */
static bool
may_lead (const Solver *self, const GainRehearsal *rehearsal)
{
  if (self->best == NULL || !self->best->legal)
    return true;
  /* A proof may yet be found, and outranks any error. */
  if (self->best->simulated && gain_netlist_is_linear (self->task->circuit))
    return true;
  for (guint o = 0; o < self->task->circuit->n_outputs; o++)
    if (gain_rehearsal_get_total (rehearsal, o) / self->course->units[o]
        > gain_schedule_objective (self->best))
      return false;
  return true;
}

static void
consider (Solver *self, const GainOffer *offer)
{
  g_autoptr (GainRehearsal) rehearsal =
      gain_rehearsal_new (self->course, offer->program, self->task->cancellable);
  g_autoptr (GainSchedule) schedule = NULL;

  if (!may_lead (self, rehearsal))
    return;
  if (self->effort->rehearsal_work > 0 && !rehearsal->incomplete)
    gain_rehearsal_deepen (rehearsal, self->effort->rehearsal_work);
  schedule = judge (self, offer, rehearsal);
  /* Only the mode that was asked for has a closest attempt. */
  if (!is_better (schedule, self->best) || (!schedule->legal && offer->mode != self->task->mode))
    return;
  g_clear_pointer (&self->best, gain_schedule_unref);
  self->best = g_steal_pointer (&schedule);
  self->best_score = self->best->legal ? gain_min (offer->score, GAIN_CLEAN_SCORE) : INFINITY;
}

static void
forget_peaks (Solver *self)
{
  g_free (self->peaks);
  self->peaks = expect_peaks (self->course, self->task->target);
}

/* A stricter mode's offers count only if they are expected to be legal, and better. */
static void
solve_mode (Solver *self, GainMode mode, GainProgress progress)
{
  forget_peaks (self);
  self->learnt = true;
  for (guint round = 0; round < N_ROUNDS && self->learnt; round++)
    {
      double to_beat = mode == self->task->mode ? INFINITY : gain_min (self->best_score, GAIN_CLEAN_SCORE);
      g_autoptr (GArray) offers = gain_pace_search (&self->pace, mode, self->peaks, to_beat);

      self->learnt = false;
      for (guint k = 0; k < MIN (offers->len, self->effort->n_rehearsed) && !self->learnt; k++)
        {
          const GainOffer *offer = &g_array_index (offers, GainOffer, k);

          if (k == 0 || offer->score < gain_min (self->best_score + 0.3, GAIN_CLEAN_SCORE))
            consider (self, offer);
          gain_progress_report (progress, 1 - 0.5 / (1 + round * self->effort->n_rehearsed + k));
        }
      if (g_cancellable_is_cancelled (self->task->cancellable))
        break;
    }
}

/* @seed, which may be NULL, competes on this effort's terms. */
static GainSchedule *
solve (const GainTask *task,
       const GainCourse *course,
       const Effort *effort,
       const GainSchedule *seed,
       GainProgress progress)
{
  g_autoptr (GainForecast) forecast = gain_forecast_new (course, effort->n_rows);
  /* A larger circuit has more to search. */
  double size = gain_max (1, (double) course->n_parameters / 50);
  Solver self = { task,
                  course,
                  effort,
                  { task->circuit, task->target, forecast, task->cancellable, effort->n_starts,
                    effort->smooth_work * size, effort->rough_work * size },
                  .best_score = INFINITY };

  for (GainMode mode = task->mode + 1; mode-- > 0;)
    solve_mode (&self, mode, mode == task->mode ? progress : (GainProgress){ 0 });
  if (seed != NULL && seed->legal)
    {
      GainOffer offer = { seed->program, seed->mode, gain_schedule_shared_log2 (seed), 0 };

      consider (&self, &offer);
    }
  g_free (self.peaks);
  return self.best;
}

/* No schedule errs by less than its ADC, so a run need be only somewhat better than that. */
static double
find_resolution (const GainTarget *target)
{
  return gain_max (0.25 * target->adc_step_volts, target->added_volts) / target->half_span_volts;
}

static GainSchedule *
solve_in_order (const GainTask *self, GError **error)
{
  g_autoptr (GainCourse) course =
      gain_course_new (self->circuit, find_resolution (self->target), self->cancellable, error);
  g_autoptr (GainSchedule) schedule = NULL;

  if (course == NULL)
    return NULL;
  schedule =
      solve (self, course, &live_effort, NULL, gain_progress_part (self->progress, 0, self->live ? 1 : 0.1));
  if (!self->live)
    {
      g_autoptr (GainSchedule) seed = g_steal_pointer (&schedule);

      if (!gain_course_deepen (course, FULL_COURSE_WORK, self->cancellable, error))
        return NULL;
      schedule = solve (self, course, &full_effort, seed, gain_progress_part (self->progress, 0.2, 1));
    }
  if (g_cancellable_set_error_if_cancelled (self->cancellable, error))
    return NULL;
  return g_steal_pointer (&schedule);
}

GainSchedule *
gain_task_solve_dynamics (const GainTask *self, GError **error)
{
  g_autoptr (GainCanon) canon = gain_canon_new (self->circuit);
  g_autoptr (GainSchedule) best = NULL;
  GainTask task = *self;

  task.circuit = canon->circuit;
  best = solve_in_order (&task, error);
  return best != NULL ? gain_task_conclude (self, canon, best) : NULL;
}
