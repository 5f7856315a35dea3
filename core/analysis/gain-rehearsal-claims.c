/* The swings, totals and overloads that a rehearsal's runs suggest. */
#include "analysis/gain-deviation-private.h"
#include "analysis/gain-overload-private.h"
#include "analysis/gain-rehearsal-private.h"

/* For what lies between the moments and the inputs that were looked at. */
#define SWING_MARGIN 0.005
#define TOTAL_MARGIN 0.01
/* Past this share of a net's peak, first order says nothing more. But a limiter that flips late passes on a
 * value whose errors have nothing to do with its own peak. */
#define MAX_REACH 0.25
#define MAX_REACH_AT_FLIP 2
/* Errors that have moved a net may move it further, and chaos may take it where no run has been, by this
 * share of its peak. Both margins fall with the root of the runs. */
#define CHAOS_MARGIN 0.2

/* How much further than @seen the target's errors could push one of a net's extremes, to first order. */
static double
reach_further (const GainRehearsal *self, gsize k, double seen)
{
  const GainExtreme *extreme = &gain_course_path (self->course, self->holders[k])->extremes[k];
  double way = k % 2 == 0 ? -1 : 1;
  double share = extreme->is_at_flip && !self->strays ? MAX_REACH_AT_FLIP : MAX_REACH;
  double shift = 0;
  double further;

  for (gsize p = 0; p < self->course->n_parameters; p++)
    shift += extreme->pulls[p] * self->known[p];
  further = way * (extreme->value + shift - seen) + gain_rehearsal_reach (self, extreme->pulls);
  return further > 0 ? gain_min (further, share * gain_interval_peak (self->ranges[k / 2])) : 0;
}

static GainInterval
level_swing (const GainProgram *program, guint net)
{
  GainInterval range = program->circuit->nets[net].range;
  double step = program->target->dac_step_volts;

  if (program->circuit->nets[net].kind == GAIN_CELL_CONST)
    return gain_interval_point (program->level_codes[net] * step);
  return (GainInterval){ gain_dac_code (program, net, range.low) * step,
                         gain_dac_code (program, net, range.high) * step };
}

GainInterval
gain_rehearsal_get_swing (const GainRehearsal *self, guint net)
{
  GainInterval range = self->ranges[net];
  double margin = SWING_MARGIN * gain_interval_peak (range);

  if (self->program->circuit->nets[net].n_operands == 0)
    return level_swing (self->program, net);
  if (gain_interval_is_empty (range))
    return GAIN_INTERVAL_ALL;
  margin += (self->sways[net] + (self->strays ? CHAOS_MARGIN * gain_interval_peak (range) : 0))
            / sqrt (self->n_runs + 1);
  /* A gain error also scales what the other errors do, which first order leaves out. */
  margin += self->program->target->gain_error * self->sways[net];
  return gain_interval_scale (
      (GainInterval){ range.low - margin - reach_further (self, 2 * (gsize) net, range.low),
                      range.high + margin + reach_further (self, 2 * (gsize) net + 1, range.high) },
      gain_power_of_two (self->program->scale_log2[net]));
}

double
gain_rehearsal_get_total (const GainRehearsal *self, guint output)
{
  const GainProgram *program = self->program;
  guint net = program->circuit->outputs[output].net;
  GainInterval swing = gain_rehearsal_get_swing (self, net);
  GainInterval fabric = gain_interval_scale (swing, gain_power_of_two (-program->scale_log2[net]));
  /* However sensitive the equations are, both runs stay within their ranges. */
  double most = gain_interval_peak (gain_interval_sub (fabric, self->course->ranges[net]));
  double expected = gain_min (gain_rehearsal_get_worst (self, output)->expected, most);
  bool tops_out = swing.high > program->target->half_span_volts - program->target->adc_step_volts / 2;

  for (guint k = 0; k < self->course->paths->len; k++)
    expected = gain_course_path (self->course, k)->forgets ? most : expected;
  return (1 + TOTAL_MARGIN) * gain_max (expected, self->outputs[output].found)
         + (1 + tops_out) * gain_adc_error (program, output);
}

/* Different inputs keep a divisor on different sides of zero, so one between them takes it through. */
static bool
straddles_zero (const GainRehearsal *self, guint i)
{
  const GainNetlist *circuit = self->program->circuit;
  guint divisor =
      circuit->nets[i].kind == GAIN_CELL_DIV ? gain_net_operand (circuit, &circuit->nets[i], 1) : i;

  return divisor != i && circuit->nets[divisor].kind != GAIN_CELL_SELECT
         && gain_interval_contains (self->ranges[divisor], 0);
}

static GainViolation
seen_at (const GainRehearsal *self, GainViolation violation, GainMishap mishap)
{
  violation.proven = violation.timed = true;
  violation.time = mishap.time;
  violation.witness = g_memdup2 (gain_course_path (self->course, mishap.path)->inputs,
                                 self->program->circuit->n_inputs * sizeof (double));
  return violation;
}

static void
find_overload (const GainRehearsal *self, guint i, GArray *seen, GArray *feared)
{
  const GainProgram *program = self->program;
  GainInterval swing = gain_rehearsal_get_swing (self, i);
  GainViolation violation;

  if (isfinite (self->faults[i].time))
    violation = seen_at (self, gain_out_of_domain (program->circuit, i, NULL), self->faults[i]);
  else if (isfinite (self->clips[i].time))
    violation = seen_at (
        self,
        gain_clipping (program, i,
                       ldexp (gain_interval_further_end (self->ranges[i]), program->scale_log2[i]), true),
        self->clips[i]);
  else if (straddles_zero (self, i))
    violation = gain_out_of_domain (program->circuit, i, NULL);
  else if (gain_interval_peak (swing) > program->target->half_span_volts)
    violation = gain_clipping (program, i, gain_interval_further_end (swing), false);
  else
    return;
  g_array_append_val (violation.timed ? seen : feared, violation);
}

static int
compare_times (gconstpointer left, gconstpointer right)
{
  const GainViolation *a = left;
  const GainViolation *b = right;

  return (a->time > b->time) - (a->time < b->time);
}

void
gain_rehearsal_find_overloads (const GainRehearsal *self, GArray *violations)
{
  const GainNetlist *circuit = self->program->circuit;
  g_autoptr (GArray) seen = g_array_new (FALSE, FALSE, sizeof (GainViolation));
  g_autoptr (GArray) feared = g_array_new (FALSE, FALSE, sizeof (GainViolation));

  for (guint i = 0; i < circuit->n_nets; i++)
    {
      guint before = seen->len;

      gain_find_level_overload (self->program, i, seen);
      if (seen->len > before)
        g_array_index (seen, GainViolation, before).timed = true;
      else
        find_overload (self, i, seen, feared);
    }
  /* A run that stops for no cause that shows, as when a select chatters, leaves the rest unknown. */
  if (self->incomplete && seen->len + feared->len == 0)
    {
      GainViolation unknown = gain_clipping (self->program, circuit->states[0], INFINITY, false);

      g_array_append_val (feared, unknown);
    }
  g_array_sort (seen, compare_times);
  g_array_append_vals (violations, seen->data, seen->len);
  g_array_append_vals (violations, feared->data, feared->len);
}
