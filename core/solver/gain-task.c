#include "solver/gain-task-private.h"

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

/* Every mode's and effort's own answer competes, so a freer mode or more effort can never do worse. */
static GainSchedule *
solve (const GainStudy *live, const GainStudy *full, GainMode mode)
{
  GainSchedule *best = gain_plan (live, mode, NULL, INFINITY);

  if (full != NULL)
    {
      GainSchedule *first = best;

      best = gain_plan (full, mode, first, INFINITY);
      keep_better (&best, first);
    }

  for (int stricter = (int) mode - 1; stricter >= 0 && !g_cancellable_is_cancelled (live->cancellable);
       stricter--)
    {
      GainSchedule *first = gain_plan (live, stricter, NULL, full != NULL ? DBL_MAX : to_beat (best));

      if (full != NULL)
        keep_better (&best, gain_plan (full, stricter, first, to_beat (best)));
      keep_better (&best, first);
    }

  best->mode = mode;
  if (mode == GAIN_MODE_PER_CHANNEL)
    {
      best->scale_log2 = best->out_descale_log2 = 0;
      best->mul_reference_volts = 0;
    }
  return best;
}

GainSchedule *
gain_task_solve (const GainTask *self)
{
  g_autoptr (GainStudy) live = gain_study_new (self->circuit, self->target, gain_effort_live (self->circuit),
                                               self->widths, NULL, self->cancellable);
  g_autoptr (GainStudy) full =
      self->live ? NULL
                 : gain_study_new (self->circuit, self->target, gain_effort_full (self->circuit),
                                   live->widths, live, self->cancellable);
  GainSchedule *schedule = solve (live, full, self->mode);

  gain_find_holds (schedule);
  return schedule;
}
