/* Chooses the runs of a rehearsal. */
#include "analysis/gain-rehearsal-private.h"

#include "analysis/gain-deviation-private.h"
#include "numeric/gain-random-private.h"

#define MAX_RANDOM_RUNS 32
/* Where errors move a net by this share of its peak, even a quick rehearsal spends this much more. */
#define TOUCHY 0.02
/* Linear equations stray from first order only by the square of that share. */
#define TOUCHY_IF_LINEAR 0.07
#define TOUCHY_WORK 2e7

/* With every error pushing the way of @pulls, times @way. */
static void
rehearse_along (GainRehearsal *self, guint index, const double *pulls, double way)
{
  g_autofree double *signs = g_new (double, self->course->n_parameters);

  for (gsize p = 0; p < self->course->n_parameters; p++)
    signs[p] = pulls[p] < 0 ? -way : way;
  gain_rehearsal_run (self, index, signs);
}

static void
rehearse_worst (GainRehearsal *self, guint output, const GainWorstMoment *worst, double way)
{
  const GainPath *path = gain_course_path (self->course, worst->path);

  rehearse_along (self, worst->path, gain_path_pulls (path, worst->moment, output),
                  worst->miss < 0 ? -way : way);
}

const GainWorstMoment *
gain_rehearsal_get_worst (const GainRehearsal *self, guint output)
{
  const GainWorstMoment *worst = self->outputs[output].worst;

  for (guint k = 1; k < self->course->paths->len; k++)
    if (self->outputs[output].worst[k].expected > worst->expected)
      worst = &self->outputs[output].worst[k];
  return worst;
}

static guint
find_worst_output (const GainRehearsal *self)
{
  guint worst = 0;

  for (guint o = 1; o < self->program->circuit->n_outputs; o++)
    if (gain_rehearsal_get_worst (self, o)->expected / self->course->units[o]
        > gain_rehearsal_get_worst (self, worst)->expected / self->course->units[worst])
      worst = o;
  return worst;
}

static GainRehearsal *
new_empty_rehearsal (const GainCourse *course, const GainProgram *program, GCancellable *cancellable)
{
  const GainNetlist *circuit = program->circuit;
  GainRehearsal *self = g_new (GainRehearsal, 1);

  *self = (GainRehearsal){ course,
                           program,
                           cancellable,
                           g_new0 (double, course->n_parameters),
                           g_new0 (double, course->n_parameters),
                           g_new0 (guint, 2 * (gsize) circuit->n_nets),
                           g_new0 (GainInterval, circuit->n_nets),
                           g_new0 (double, circuit->n_nets),
                           g_new0 (GainMishap, circuit->n_nets),
                           g_new0 (GainMishap, circuit->n_nets),
                           g_new0 (GainOutputRecord, circuit->n_outputs),
                           g_new0 (GainInterval, (gsize) course->paths->len * circuit->n_nets) };
  for (guint i = 0; i < circuit->n_nets; i++)
    {
      self->ranges[i] = GAIN_INTERVAL_EMPTY;
      self->clips[i].time = self->faults[i].time = INFINITY;
    }
  for (guint o = 0; o < circuit->n_outputs; o++)
    {
      self->outputs[o].worst = g_new0 (GainWorstMoment, course->paths->len);
      self->outputs[o].within_until = circuit->run.duration;
    }
  return self;
}

/* Many paths take a limiter equally far. Of those, it is the one that errors could take furthest. */
static guint
find_holder (const GainRehearsal *self, gsize k)
{
  const GainCourse *course = self->course;
  guint holder = course->holders[k];
  const GainExtreme *first = &gain_course_path (course, holder)->extremes[k];
  double furthest = gain_rehearsal_reach (self, first->pulls);

  for (guint index = 0; index < course->paths->len; index++)
    {
      const GainExtreme *extreme = &gain_course_path (course, index)->extremes[k];
      double lag = fabs (extreme->value - first->value);
      double reach =
          lag < TOUCHY * course->scales[k / 2] ? gain_rehearsal_reach (self, extreme->pulls) - lag : 0;

      if (reach > furthest)
        {
          furthest = reach;
          holder = index;
        }
    }
  return holder;
}

/* Pushes each net that is within a factor of 1.5 of the rails further toward them, and each that errors move
 * far. */
static void
rehearse_extremes (GainRehearsal *self, double until)
{
  const GainCourse *course = self->course;

  for (gsize k = 0; k < 2 * (gsize) course->netlist->n_nets && self->work < until; k++)
    {
      const GainExtreme *extreme = &gain_course_path (course, self->holders[k])->extremes[k];
      double volts = ldexp (fabs (extreme->value), self->program->scale_log2[k / 2]);
      bool moves =
          gain_rehearsal_reach (self, extreme->pulls) > TOUCHY * gain_interval_peak (self->ranges[k / 2]);

      if (course->netlist->nets[k / 2].n_operands > 0
          && (moves || 1.5 * volts > self->program->target->half_span_volts))
        rehearse_along (self, self->holders[k], extreme->pulls, k % 2 == 0 ? -1 : 1);
    }
}

static void
rehearse_outputs (GainRehearsal *self, double until)
{
  for (guint o = 0; o < self->program->circuit->n_outputs; o++)
    for (guint k = 0; k < self->course->paths->len && self->work < until; k++)
      if (self->outputs[o].worst[k].expected >= 0.8 * gain_rehearsal_get_worst (self, o)->expected)
        {
          rehearse_worst (self, o, &self->outputs[o].worst[k], 1);
          rehearse_worst (self, o, &self->outputs[o].worst[k], -1);
        }
}

static void
rehearse_at_random (GainRehearsal *self, guint count, double until)
{
  g_autofree double *signs = g_new (double, self->course->n_parameters);
  GainRandom random = { self->n_runs };

  for (guint k = 0; k < count && self->work < until; k++)
    {
      for (gsize p = 0; p < self->course->n_parameters; p++)
        signs[p] = gain_random_sign (&random) * (k < 8 ? 1 : gain_random_unit (&random));
      gain_rehearsal_run (self, k % self->course->paths->len, signs);
    }
}

/* Whether errors move a net, or an output, by more than first order can be trusted with. */
static bool
is_touchy (const GainRehearsal *self)
{
  const GainCourse *course = self->course;
  double share = gain_netlist_is_linear (course->netlist) ? TOUCHY_IF_LINEAR : TOUCHY;

  for (gsize k = 0; k < 2 * (gsize) course->netlist->n_nets; k++)
    {
      double reach =
          gain_rehearsal_reach (self, gain_course_path (course, self->holders[k])->extremes[k].pulls);

      if (gain_max (reach, self->sways[k / 2]) > share * gain_interval_peak (self->ranges[k / 2]))
        return true;
    }
  for (guint o = 0; o < course->netlist->n_outputs; o++)
    if (self->outputs[o].found > 1.1 * gain_rehearsal_get_worst (self, o)->expected)
      return true;
  return false;
}

GainRehearsal *
gain_rehearsal_new (const GainCourse *course, const GainProgram *program, GCancellable *cancellable)
{
  GainRehearsal *self = new_empty_rehearsal (course, program, cancellable);
  guint output;

  gain_find_known_deviations (program, self->known);
  gain_find_spreads (program, self->spreads);
  for (gsize k = 0; k < 2 * (gsize) course->netlist->n_nets; k++)
    self->holders[k] = find_holder (self, k);
  for (guint k = 0; k < course->paths->len; k++)
    gain_rehearsal_run (self, k, NULL);
  output = find_worst_output (self);
  rehearse_worst (self, output, gain_rehearsal_get_worst (self, output), 1);
  /* A nonlinear system may take errors of one sign calmly, and run away with those of the other. */
  if (!gain_netlist_is_linear (course->netlist) || self->strays || is_touchy (self))
    rehearse_worst (self, output, gain_rehearsal_get_worst (self, output), -1);
  if (!self->strays && !self->incomplete && is_touchy (self))
    {
      rehearse_extremes (self, self->work + TOUCHY_WORK);
      rehearse_at_random (self, 2, self->work + TOUCHY_WORK);
    }
  return self;
}

void
gain_rehearsal_deepen (GainRehearsal *self, double work)
{
  double until = self->work + work;

  rehearse_outputs (self, self->work + work / 3);
  rehearse_extremes (self, until - work / 3);
  rehearse_at_random (self, self->strays || is_touchy (self) ? MAX_RANDOM_RUNS : 4, until);
}

void
gain_rehearsal_free (GainRehearsal *self)
{
  for (guint o = 0; o < self->course->netlist->n_outputs; o++)
    g_free (self->outputs[o].worst);
  g_free (self->outputs);
  g_free (self->known);
  g_free (self->spreads);
  g_free (self->holders);
  g_free (self->ranges);
  g_free (self->sways);
  g_free (self->nominal);
  g_free (self->clips);
  g_free (self->faults);
  g_free (self);
}
