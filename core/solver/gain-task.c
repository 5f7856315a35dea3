#include "solver/gain-task-private.h"

#include "solver/gain-candidate-private.h"
#include "solver/gain-holds-private.h"
#include "solver/gain-plan-private.h"

static double
widest_band (const GainSchedule *schedule)
{
  double band = 0;

  for (guint o = 0; o < schedule->program->circuit->n_outputs; o++)
    for (guint k = 0; k < schedule->budgets[o].n_terms; k++)
      band = gain_max (schedule->budgets[o].terms[k].band, band);
  return band;
}

bool
gain_schedule_is_better (const GainSchedule *a, const GainSchedule *b)
{
  double a_objective = gain_schedule_objective (a);
  double b_objective = gain_schedule_objective (b);

  if (!a->legal || !b->legal)
    return a->legal;
  return a_objective < b_objective || (a_objective == b_objective && widest_band (a) < widest_band (b));
}

/* Takes @other, which may be NULL. */
static void
keep_better (GainSchedule **best, GainSchedule *other)
{
  if (other != NULL && gain_schedule_is_better (other, *best))
    {
      gain_schedule_unref (*best);
      *best = other;
    }
  else if (other != NULL)
    gain_schedule_unref (other);
}

/* What another schedule must beat. It is finite, so that only a legal one is offered. */
static double
to_beat (const GainSchedule *best)
{
  return best->legal ? gain_min (gain_schedule_objective (best), DBL_MAX) : DBL_MAX;
}

#define N_MODES (GAIN_MODE_PER_CHANNEL + 1)

/* The full effort in the modes that are stricter than the one asked for. */
typedef struct
{
  const GainStudy *study;
  GainMode mode;
  GainSchedule *const *seeds; /* by mode */
  double to_beat;
  GainSchedule *results[N_MODES];
} Errand;

static gpointer
run_errand (gpointer data)
{
  Errand *errand = data;

  for (GainMode mode = errand->mode; mode-- > 0 && !g_cancellable_is_cancelled (errand->study->cancellable);)
    errand->results[mode] =
        gain_plan (errand->study, mode, errand->seeds[mode], errand->to_beat, (GainProgress){ 0 });
  return NULL;
}

/* Takes the live schedules in @seeds, by mode. */
static GainSchedule *
refine (const GainTask *task, const GainStudy *live, GainSchedule *const seeds[N_MODES])
{
  g_autoptr (GainStudy) full = gain_study_new (live->circuit, task->target, gain_effort_full (live->circuit),
                                               live->widths, live, task->cancellable);
  Errand errand = { full, task->mode, seeds, DBL_MAX };
  GThread *thread = NULL;
  GainSchedule *best;

  for (GainMode mode = 0; mode <= task->mode; mode++)
    errand.to_beat = seeds[mode] != NULL ? gain_min (to_beat (seeds[mode]), errand.to_beat) : errand.to_beat;
  if (task->mode > GAIN_MODE_UNIFORM && g_get_num_processors () > 1)
    thread = g_thread_try_new ("gain-solve", run_errand, &errand, NULL);

  best = gain_plan (full, task->mode, seeds[task->mode], INFINITY,
                    gain_progress_part (task->progress, 0.05, 0.95));
  if (thread != NULL)
    g_thread_join (thread);
  else
    {
      errand.to_beat = gain_min (to_beat (best), errand.to_beat);
      run_errand (&errand);
    }

  for (GainMode mode = task->mode + 1; mode-- > 0;)
    {
      keep_better (&best, errand.results[mode]);
      keep_better (&best, seeds[mode]);
    }
  return best;
}

/* Every mode's and effort's own answer competes, so a freer mode or more effort can never do worse. */
static GainSchedule *
solve (const GainTask *task, const GainStudy *live)
{
  GainSchedule *seeds[N_MODES] = { NULL };
  GainSchedule *best = seeds[task->mode] = gain_plan (
      live, task->mode, NULL, INFINITY, gain_progress_part (task->progress, 0, task->live ? 0.6 : 0.05));

  for (GainMode mode = task->mode; mode-- > 0 && !g_cancellable_is_cancelled (task->cancellable);)
    if (task->live)
      keep_better (&best, gain_plan (live, mode, NULL, to_beat (best), (GainProgress){ 0 }));
    else
      seeds[mode] = gain_plan (live, mode, NULL, DBL_MAX, (GainProgress){ 0 });
  if (!task->live && !g_cancellable_is_cancelled (task->cancellable))
    return refine (task, live, seeds);

  for (GainMode mode = 0; mode < task->mode; mode++)
    keep_better (&best, seeds[mode]);
  return best;
}

static double *
reorder_widths (const GainCanon *canon, const double *widths)
{
  double *ordered = widths != NULL ? g_new (double, canon->circuit->n_outputs) : NULL;

  for (guint o = 0; ordered != NULL && o < canon->circuit->n_outputs; o++)
    ordered[o] = widths[canon->outputs[o]];
  return ordered;
}

GainSchedule *
gain_task_solve (const GainTask *self)
{
  g_autoptr (GainCanon) canon = gain_canon_new (self->circuit);
  g_autofree double *widths = reorder_widths (canon, self->widths);
  g_autoptr (GainStudy) live = gain_study_new (
      canon->circuit, self->target, gain_effort_live (canon->circuit), widths, NULL, self->cancellable);
  g_autoptr (GainSchedule) best = solve (self, live);

  return gain_task_conclude (self, canon, best);
}

GainSchedule *
gain_task_conclude (const GainTask *self, const GainCanon *canon, const GainSchedule *best)
{
  GainSchedule *schedule = gain_canon_restore (canon, best);

  schedule->mode = self->mode;
  gain_schedule_set_block_scale (schedule, schedule->scale_log2);
  gain_find_holds (schedule);
  return schedule;
}
