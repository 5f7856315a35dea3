/* Keeps a trace small: a time goes if a straight line between its neighbours would be drawn much the same. */
#include "simulate/gain-trace-private.h"

/* What keeping a time is worth, beside its bend, which is at most 1. */
#define WORTH_OF_SPAN                                                                                        \
  0.01 /* for the share of the run that its neighbours span, so that flat parts keep some */
#define WORTH_OF_PEAK 2
#define WORTH_OF_WORST_ERROR 4
#define WORTH_OF_LANDMARK 8

/* How far a net is off the line between its neighbours, where @at is its entry in a table. */
static double
bend_of (const double *at, gsize stride, double share)
{
  double before = *(at - stride);

  return fabs (*at - before - share * (at[stride] - before));
}

static double
worth_of_shape (const GainTrace *self, guint step)
{
  const GainProgram *program = self->schedule->program;
  gsize n_nets = program->circuit->n_nets;
  double span = self->times[step + 1] - self->times[step - 1];
  double share = (self->times[step] - self->times[step - 1]) / span;
  double bend_volts = 0;

  for (gsize net = 0, at = step * n_nets; net < n_nets; net++, at++)
    {
      bend_volts = fmax (bend_volts, bend_of (self->volts + at, n_nets, share));
      bend_volts = fmax (bend_volts, bend_of (self->values + at, n_nets, share)
                                         * gain_power_of_two (program->scale_log2[net]));
    }
  return fmin (1, bend_volts / program->target->half_span_volts)
         + WORTH_OF_SPAN * span / self->schedule->source->run.duration;
}

static void
mark (const GainTrace *self, double *worths, double time, double worth)
{
  guint step = gain_trace_find_step (self, time);

  if (self->times[step] == time)
    worths[step] = fmax (worths[step], worth);
}

/* By step. The two ends have none, as they always stay. */
static double *
find_worths (const GainTrace *self)
{
  const GainNetlist *circuit = self->schedule->program->circuit;
  double *worths = g_new0 (double, self->n_times);

  for (guint net = 0; net < circuit->n_nets; net++)
    mark (self, worths, self->peaks_volts[net].time, WORTH_OF_PEAK);
  for (guint output = 0; output < circuit->n_outputs; output++)
    mark (self, worths, self->worst_errors[output].time, WORTH_OF_WORST_ERROR);
  mark (self, worths, self->schedule->source->run.horizon, WORTH_OF_LANDMARK);
  mark (self, worths, self->overload_time, WORTH_OF_LANDMARK);
  for (guint step = 1; step + 1 < self->n_times; step++)
    worths[step] += worth_of_shape (self, step);
  return worths;
}

static int
compare_doubles (const void *a, const void *b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

static void
move_row (double *table, gsize width, guint from, guint to)
{
  memmove (table + to * width, table + from * width, width * sizeof (double));
}

void
gain_trace_thin (GainTrace *self)
{
  const GainNetlist *circuit = self->schedule->program->circuit;
  guint n_inner = self->n_times - 2;
  g_autofree double *worths = find_worths (self);
  g_autofree double *sorted = g_memdup2 (worths + 1, n_inner * sizeof (double));
  guint n_kept = 1;
  bool dropped = false;

  qsort (sorted, n_inner, sizeof (double), compare_doubles);
  for (guint step = 1; step < self->n_times; step++)
    {
      /* Never two in a row: the worth of each counts on its neighbours. */
      dropped = !dropped && step <= n_inner && worths[step] <= sorted[n_inner * 2 / 3];
      if (dropped)
        continue;
      move_row (self->times, 1, step, n_kept);
      move_row (self->values, circuit->n_nets, step, n_kept);
      move_row (self->volts, circuit->n_nets, step, n_kept);
      move_row (self->exact, circuit->n_outputs, step, n_kept);
      n_kept++;
    }
  self->n_times = n_kept;
}
