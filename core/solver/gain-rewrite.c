#include "solver/gain-rewrite-private.h"

#include "solver/gain-rewrite-adopt-private.h"
#include "solver/gain-rewrite-search-private.h"

#define MAX_SEARCHES 3

typedef struct
{
  GainMode mode;
  bool on_pin; /* the block scale is that of the pins, as uniform mode needs */
} Errand;

/* Rewriting keeps the converters and the nonlinear cells. */
static bool
lacks_hardware (const GainNetlist *source, const GainTarget *target)
{
  guint n_multipliers = 0;

  for (const GainNet *net = source->nets; net < source->nets + source->n_nets; net++)
    {
      n_multipliers += gain_cell_info (net->kind)->multiplier;
      if (net->n_operands > 0 && !gain_cell_is_linear (net->kind) && (target->kinds & (1U << net->kind)) == 0)
        return true;
    }
  return n_multipliers > (guint) target->multipliers || source->n_inputs > (guint) target->dac_channels
         || source->n_outputs > (guint) target->adc_channels;
}

/* Returns the number of pins, and in @shared a pinned net if they all agree, or else NULL. */
static guint
count_pins (const GainNetlist *source, const GainNet **shared)
{
  guint n_pins = 0;

  *shared = NULL;
  for (const GainNet *net = source->nets; net < source->nets + source->n_nets; net++)
    if (net->pinned)
      *shared = n_pins++ == 0 || (*shared != NULL && (*shared)->pin_log2 == net->pin_log2) ? net : NULL;
  return n_pins;
}

/* A freer mode runs all the searches of a stricter one. Uniform mode needs none of its own, since a per-net
 * schedule becomes a uniform one by moving factors, unless a pin holds one. */
static guint
list_errands (const GainTask *task, Errand errands[MAX_SEARCHES])
{
  const GainNet *shared;
  guint n_pins = count_pins (task->circuit, &shared);
  guint count = 0;

  if (lacks_hardware (task->circuit, task->target))
    return 0;
  if (shared != NULL)
    errands[count++] = (Errand){ GAIN_MODE_PER_NET, true };
  if (n_pins == 0 || task->mode != GAIN_MODE_UNIFORM)
    errands[count++] = (Errand){ GAIN_MODE_PER_NET, false };
  if (task->mode == GAIN_MODE_PER_CHANNEL)
    errands[count++] = (Errand){ GAIN_MODE_PER_CHANNEL, false };
  return count;
}

/* The source, with its sums split to the fan-in. */
static GainVariant *
make_start (const GainTask *task, bool on_pin)
{
  GainNetlist *source = task->circuit;
  g_autoptr (GainVariant) drawn = gain_variant_new (source, NULL);
  g_autoptr (GainSketch) sketch = gain_sketch_new (source, task->target, drawn);
  const GainNet *shared;

  if (on_pin && count_pins (source, &shared) > 0 && shared != NULL)
    {
      guint port = source->n_inputs > 0 ? source->inputs[0] : source->outputs[0].net;

      gain_sketch_net (sketch, port)->net.pinned = true;
      gain_sketch_net (sketch, port)->net.pin_log2 = shared->pin_log2;
    }
  return gain_sketch_finish (sketch);
}

static GainSchedule *
run_errand (const GainTask *task, Errand errand, GainRewriteDepth depth, GainProgress progress)
{
  GainTask search = *task;
  g_autoptr (GainVariant) start = make_start (task, errand.on_pin);
  g_autoptr (GainVariant) best = NULL;

  search.mode = errand.mode;
  search.progress = progress;
  best = gain_rewrite_search (&search, start, depth);
  return best != NULL ? gain_variant_adopt (best, task->circuit, task->mode) : NULL;
}

static bool
has_wide_sum (const GainSchedule *schedule)
{
  for (guint k = 0; k < schedule->violations->len; k++)
    if (g_array_index (schedule->violations, GainViolation, k).cause == GAIN_CAUSE_FAN_IN)
      return true;
  return false;
}

/* A sum that can be split is no reason for failure, and would hide the real one. */
static GainSchedule *
attempt_with_split_sums (const GainTask *task)
{
  g_autoptr (GainVariant) start = make_start (task, false);
  GainTask attempt = *task;

  attempt.circuit = start->circuit;
  attempt.live = true;
  attempt.progress = (GainProgress){ 0 };
  start->schedule = gain_task_solve (&attempt);
  return gain_variant_adopt (start, task->circuit, task->mode);
}

GainSchedule *
gain_task_rewrite (const GainTask *self)
{
  Errand errands[MAX_SEARCHES];
  guint n_errands = list_errands (self, errands);
  double share = 1.0 / (2 * n_errands + 1);
  g_autofree double *widths = g_new0 (double, self->circuit->n_outputs);
  GainTask task = *self;
  GainSchedule *best;

  task.progress = gain_progress_part (self->progress, 0, share);
  best = gain_task_solve (&task);
  for (guint o = 0; o < self->circuit->n_outputs; o++)
    widths[o] = best->budgets[o].width;
  task.widths = widths;

  for (guint k = 0; k < n_errands && !g_cancellable_is_cancelled (self->cancellable); k++)
    {
      GainProgress progress = gain_progress_part (self->progress, (2 * k + 1) * share, (2 * k + 3) * share);
      g_autoptr (GainSchedule) other =
          run_errand (&task, errands[k], self->live ? GAIN_REWRITE_LIVE : GAIN_REWRITE_FULL, progress);

      if (other != NULL && gain_schedule_is_better (other, best))
        {
          gain_schedule_unref (best);
          best = g_steal_pointer (&other);
        }
    }

  if (has_wide_sum (best))
    {
      gain_schedule_unref (best);
      best = attempt_with_split_sums (&task);
    }
  return best;
}

bool
gain_task_can_rewrite (const GainTask *self)
{
  Errand errands[MAX_SEARCHES];

  /* The freest search is the likeliest to succeed. */
  for (guint k = list_errands (self, errands); k-- > 0;)
    {
      g_autoptr (GainSchedule) schedule =
          run_errand (self, errands[k], GAIN_REWRITE_UNTIL_LEGAL, (GainProgress){ 0 });

      if (schedule != NULL)
        return true;
    }
  return false;
}
