#include "solver/gain-rewrite-search-private.h"

#include "analysis/gain-survey-private.h"
#include "solver/gain-rewrite-moves-private.h"

/* Work is counted as the size of each circuit that is solved. A live solve costs no less than LEAST_SIZE. */
#define LEAST_SIZE 150
#define LIVE_WORK 4e4
#define SITE_WORK 4e4
#define LEAST_SOLVES 4
/* Up to this size a circuit is sampled, and moves are tried at single nets. */
#define SMALL_SIZE 1500
/* Past this size the full effort proves little more than the live one. */
#define MEDIUM_SIZE 2e4
/* The share of an error that is worth refining the weights once more. */
#define MUCH_WEIGHT_ERROR 0.25

/* A move must win this share: live bounds are rough, and a circuit with fewer cells is easier to trust. */
#define LEAST_GAIN 0.015
/* The ranks of illegal schedules start here. */
#define ILLEGAL_RANK 1e4

typedef struct
{
  GainMove move;
  bool centers; /* it is for per-channel mode alone */
} Step;

/* The likeliest wins come first, since a large circuit gets no further. */
static const Step everywhere[] = {
  { gain_move_merge },
  { gain_move_center_output, true },
  { gain_move_center_input, true },
  { gain_move_center_proven_output, true },
  { gain_move_buffer_output },
  { gain_move_boost },
  { gain_move_fill },
  { gain_move_buffer_net },
};

static const Step one_by_one[] = {
  { gain_move_center_input, true },
  { gain_move_center_output, true },
  { gain_move_bypass },
  { gain_move_buffer_output },
  { gain_move_buffer_net },
  { gain_move_merge },
  { gain_move_boost },
  { gain_move_fill },
  { gain_move_buffer_operands },
};

/* Each is made on top of the one before, since one alone may show no progress. */
static const Step rescue[] = {
  { gain_move_stage }, { gain_move_buffer_output }, { gain_move_stage },
  { gain_move_fill },  { gain_move_buffer_net },    { gain_move_buffer_operands },
  { gain_move_stage }, { gain_move_fill },          { gain_move_stage },
};

typedef struct
{
  const GainTask *task;
  GainRewriteDepth depth;
  double work;
  double work_limit;

  GainVariant *base;   /* what moves are made on; it has no fine weights, which would be in their way */
  GainVariant *leader; /* the base, or what refining made of it */
  GainVariant *best;   /* by its proven objective, or NULL */

  GainVariant *surveyed; /* or NULL */
  GainInterval *ranges;  /* of that one */
} Search;

static double
size_of (const GainNetlist *circuit)
{
  return circuit->n_slots + 8.0 * circuit->n_nets;
}

static void
replace (GainVariant **place, GainVariant *variant)
{
  gain_variant_ref (variant);
  g_clear_pointer (place, gain_variant_unref);
  *place = variant;
}

static bool
is_over (const Search *self)
{
  return g_cancellable_is_cancelled (self->task->cancellable)
         || (self->depth == GAIN_REWRITE_UNTIL_LEGAL && self->best != NULL);
}

static bool
can_go_on (const Search *self)
{
  return !is_over (self) && self->work < self->work_limit;
}

static double
illegal_rank (const GainSchedule *schedule)
{
  double rank = ILLEGAL_RANK;

  for (guint k = 0; k < schedule->violations->len; k++)
    {
      const GainViolation *violation = &g_array_index (schedule->violations, GainViolation, k);

      rank += gain_violation_get_kind (violation) == GAIN_VIOLATION_RANGE ? 1 : 10;
      rank += gain_min (violation->excess_db, 100) / 6;
    }
  return rank;
}

/* The log of the objective that the full effort is expected to prove: between the live bound and the worst
 * error that was found. */
static double
rank_of (const GainVariant *variant)
{
  const GainSchedule *schedule = variant->schedule;
  double worst = DBL_MIN;

  if (!schedule->legal)
    return illegal_rank (schedule);
  for (guint o = 0; o < variant->circuit->n_outputs; o++)
    {
      const GainBudget *budget = &schedule->budgets[o];
      double found = budget->found > 0 ? gain_min (budget->found, budget->steady) : budget->steady;

      worst = gain_max (sqrt (found) * sqrt (budget->steady) / gain_schedule_unit (schedule, o), worst);
    }
  return log (gain_min (worst, DBL_MAX));
}

static void
solve (Search *self, GainVariant *variant, bool live, GainProgress progress)
{
  GainTask task = *self->task;

  task.circuit = variant->circuit;
  task.live = live;
  task.progress = progress;
  variant->schedule = gain_task_solve (&task);
  self->work += gain_max (size_of (variant->circuit), LEAST_SIZE);
  if (variant->schedule->legal
      && (self->best == NULL || gain_schedule_is_better (variant->schedule, self->best->schedule)))
    replace (&self->best, variant);
}

static const GainInterval *
ranges_of (Search *self, GainVariant *variant)
{
  GainNetlist *circuit = variant->circuit;
  GainTarget *target = self->task->target;

  if (self->surveyed != variant)
    {
      g_autoptr (GainSurvey) survey = size_of (circuit) <= SMALL_SIZE
                                          ? gain_survey_new_sampled (circuit, target, 32, 4e5)
                                          : gain_survey_new_coarse (circuit, target, false);

      replace (&self->surveyed, variant);
      g_free (self->ranges);
      self->ranges = g_memdup2 (survey->ranges, circuit->n_nets * sizeof (GainInterval));
    }
  return self->ranges;
}

/* Returns what @move makes of @guide, not yet solved, or NULL. @net may be GAIN_NO_NET, for all. */
static GainVariant *
make_move (Search *self, GainVariant *guide, Step step, guint net)
{
  GainSite site = { net, net + 1, NULL };
  g_autoptr (GainSketch) sketch = NULL;

  if (step.centers && self->task->mode != GAIN_MODE_PER_CHANNEL)
    return NULL;
  if (net == GAIN_NO_NET)
    site = (GainSite){ 0, guide->circuit->n_nets, NULL };
  if (step.move != gain_move_refine)
    site.ranges = ranges_of (self, guide);
  sketch = gain_sketch_new (self->task->circuit, self->task->target, guide);
  return step.move (sketch, site) ? gain_sketch_finish (sketch) : NULL;
}

static GainVariant *
try_move (Search *self, GainVariant *guide, Step step, guint net)
{
  GainVariant *variant = is_over (self) ? NULL : make_move (self, guide, step, net);

  if (variant != NULL)
    solve (self, variant, true, (GainProgress){ 0 });
  return variant;
}

static bool
outranks (const GainVariant *a, const GainVariant *b)
{
  return a != NULL && (b == NULL || rank_of (a) < rank_of (b) - LEAST_GAIN);
}

static double
weight_share (const GainSchedule *schedule)
{
  const GainBudget *budget = &schedule->budgets[gain_schedule_worst_output (schedule)];
  double error = 0;

  for (const GainBudgetTerm *term = budget->terms; term < budget->terms + budget->n_terms; term++)
    if (term->source == GAIN_SOURCE_WEIGHT_QUANT || term->source == GAIN_SOURCE_CONST_QUANT)
      error += term->error;
  return error / budget->steady;
}

/* Refining wins at most the weights' share of the error, and what the exponents gave up for their sake. */
static bool
is_worth_refining (const Search *self, const GainVariant *variant)
{
  double share = weight_share (variant->schedule);

  return variant->schedule->legal && share > LEAST_GAIN
         && (self->leader == NULL || share >= 0.5
             || rank_of (variant) + log1p (-1.5 * share) < rank_of (self->leader));
}

/* Judges @variant, which may be NULL, by what refining makes of it. Returns whether it is the new base. */
static bool
consider (Search *self, GainVariant *variant)
{
  g_autoptr (GainVariant) finest = variant != NULL ? gain_variant_ref (variant) : NULL;

  for (guint round = 0; finest != NULL && round < 3 && is_worth_refining (self, finest); round++)
    {
      g_autoptr (GainVariant) finer = try_move (self, finest, (Step){ gain_move_refine }, GAIN_NO_NET);

      if (!outranks (finer, finest))
        break;
      replace (&finest, finer);
      if (weight_share (finest->schedule) < MUCH_WEIGHT_ERROR || size_of (finest->circuit) > MEDIUM_SIZE)
        break;
    }
  if (!outranks (finest, self->leader))
    return false;
  replace (&self->base, variant);
  replace (&self->leader, finest);
  return true;
}

static bool
step_from_base (Search *self, Step step, guint net)
{
  g_autoptr (GainVariant) variant = try_move (self, self->base, step, net);

  return consider (self, variant);
}

static void
make_legal (Search *self)
{
  g_autoptr (GainVariant) latest = gain_variant_ref (self->base);

  if (self->best == NULL)
    step_from_base (self, (Step){ gain_move_merge }, GAIN_NO_NET);
  for (guint k = 0; k < G_N_ELEMENTS (rescue) && self->best == NULL && can_go_on (self); k++)
    {
      g_autoptr (GainVariant) variant = try_move (self, latest, rescue[k], GAIN_NO_NET);

      consider (self, variant);
      if (variant != NULL)
        replace (&latest, variant);
    }
}

/* A centered input alone can lose, where it takes the output's values off the ADC's grid. */
static void
center_both_ends (Search *self)
{
  g_autoptr (GainVariant) inputs =
      try_move (self, self->base, (Step){ gain_move_center_summed_input, true }, GAIN_NO_NET);
  g_autoptr (GainVariant) both = NULL;

  if (inputs == NULL || consider (self, inputs))
    return;
  both = try_move (self, inputs, (Step){ gain_move_center_output, true }, GAIN_NO_NET);
  consider (self, both);
}

static void
try_everywhere (Search *self)
{
  if (can_go_on (self))
    center_both_ends (self);
  for (guint k = 0; k < G_N_ELEMENTS (everywhere) && can_go_on (self); k++)
    step_from_base (self, everywhere[k], GAIN_NO_NET);
}

static void
try_one_by_one (Search *self, GainProgress progress)
{
  double start = self->work;
  bool moved = size_of (self->base->circuit) <= SMALL_SIZE;

  self->work_limit = start + SITE_WORK;
  while (moved)
    {
      moved = false;
      for (guint k = 0; k < G_N_ELEMENTS (one_by_one); k++)
        for (guint net = 0; net < self->base->circuit->n_nets && can_go_on (self); net++)
          {
            moved |= step_from_base (self, one_by_one[k], net);
            gain_progress_report (progress, gain_min ((self->work - start) / SITE_WORK, 1));
          }
    }
}

/* Makes a move on a variant that was solved in full, and keeps the result if the full effort prefers it. */
static bool
step_in_full (Search *self, GainVariant **finalist, Step step, GainProgress progress)
{
  bool can_move = (*finalist)->schedule->legal && !is_over (self);
  g_autoptr (GainVariant) variant = can_move ? make_move (self, *finalist, step, GAIN_NO_NET) : NULL;

  if (variant == NULL)
    return false;
  solve (self, variant, false, progress);
  if (!gain_schedule_is_better (variant->schedule, (*finalist)->schedule))
    return false;
  replace (finalist, variant);
  return true;
}

/* Live solves may not prove a circuit legal, and bound a large one too loosely to see what refining wins. The
 * full effort then judges the surest moves itself. */
static void
finish_in_full (Search *self, GainProgress progress)
{
  double size = size_of (self->leader->circuit);
  bool blind = !self->leader->schedule->legal;
  bool refines = (blind || size > SMALL_SIZE) && size <= MEDIUM_SIZE;
  g_autoptr (GainVariant) finalist = gain_variant_copy (self->leader);

  solve (self, finalist, false, gain_progress_part (progress, 0, 0.4));
  if (blind)
    step_in_full (self, &finalist, (Step){ gain_move_center_summed_input, true },
                  gain_progress_part (progress, 0.4, 0.6));
  for (guint round = 0; refines && round < 2 && weight_share (finalist->schedule) > MUCH_WEIGHT_ERROR;
       round++)
    refines = step_in_full (self, &finalist, (Step){ gain_move_refine },
                            gain_progress_part (progress, 0.6 + 0.2 * round, 0.8 + 0.2 * round));
}

GainVariant *
gain_rewrite_search (const GainTask *task, GainVariant *start, GainRewriteDepth depth)
{
  /* A search for a remedy was not asked for, and must not hold up the answer on a large netlist. */
  guint n_solves = depth == GAIN_REWRITE_UNTIL_LEGAL ? 1 : LEAST_SOLVES;
  Search self = { task, depth, .work_limit = gain_max (LIVE_WORK, n_solves * size_of (start->circuit)) };
  g_autoptr (GainVariant) first = gain_variant_copy (start);

  solve (&self, first, true, (GainProgress){ 0 });
  self.base = gain_variant_ref (first);
  consider (&self, first);
  make_legal (&self);
  try_everywhere (&self);
  gain_progress_report (task->progress, 0.1);

  if (depth == GAIN_REWRITE_FULL && !is_over (&self))
    {
      if (self.best != NULL)
        try_one_by_one (&self, gain_progress_part (task->progress, 0.1, 0.5));
      else
        replace (&self.leader, first);
      finish_in_full (&self, gain_progress_part (task->progress, 0.5, 1));
    }

  g_clear_pointer (&self.base, gain_variant_unref);
  g_clear_pointer (&self.leader, gain_variant_unref);
  g_clear_pointer (&self.surveyed, gain_variant_unref);
  g_free (self.ranges);
  return self.best;
}
