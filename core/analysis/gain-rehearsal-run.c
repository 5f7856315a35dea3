/* One run of the fabric beside one path of the exact equations. */
#include "analysis/gain-deviation-private.h"
#include "analysis/gain-rehearsal-private.h"
#include "numeric/gain-vector-private.h"

/* A run that is this far from the exact one, for the output's range, has strayed. */
#define STRAYING 0.25
/* Past the horizon only the swings count, and they need less. */
#define LATE_TOLERANCE 1e-5

typedef struct
{
  GainRehearsal *rehearsal;
  guint index; /* of the path */
  bool nominal;
  GainSystem *system;
  GainWatch *watch;
  guint next; /* the path's first moment that has not been compared */
  guint n_steps;
} Run;

double
gain_rehearsal_reach (const GainRehearsal *self, const double *pulls)
{
  double reach = 0;

  for (gsize p = 0; p < self->course->n_parameters; p++)
    reach += fabs (pulls[p]) * self->spreads[p];
  return reach;
}

/* A sign that raises a negative weight shrinks its gain. */
static double *
signs_to_gains (const GainNetlist *circuit, const double *signs)
{
  double *gains = g_new (double, circuit->n_slots);

  for (guint slot = 0; slot < circuit->n_slots; slot++)
    gains[slot] = circuit->weights[slot] < 0 ? -signs[slot] : signs[slot];
  return gains;
}

/* An input near this one rounds either way, so its rounding counts as one more error. */
static GainSystem *
new_system (const GainRehearsal *self, const GainPath *path, const double *signs)
{
  const GainNetlist *circuit = self->program->circuit;
  g_autofree double *gains = signs != NULL ? signs_to_gains (circuit, signs) : NULL;
  GainErrors errors = { signs != NULL ? signs + circuit->n_slots : NULL, gains };
  GainSystem *system = gain_system_new_fabric (self->program, path->inputs, errors);

  for (guint j = 0; j < circuit->n_inputs; j++)
    {
      gsize p = gain_net_parameter (circuit, circuit->inputs[j]);
      double *level = &system->levels[circuit->inputs[j]];
      double wanted = path->inputs[j] + self->known[p] + (signs != NULL ? signs[p] * self->spreads[p] : 0);

      if (fabs (wanted - *level) <= 3 * self->spreads[p])
        *level = wanted;
    }
  for (guint i = 0; i < circuit->n_nets; i++)
    system->scales[i] = gain_min (self->course->scales[i], system->scales[i]) + 1e-3 * system->scales[i];
  return system;
}

static void
compare_output (Run *run, guint o, double value, double exact)
{
  GainRehearsal *self = run->rehearsal;
  const GainPath *path = gain_course_path (self->course, run->index);
  const GainOutput *output = &path->netlist->outputs[o];
  GainOutputRecord *record = &self->outputs[o];
  GainInterval range = self->course->ranges[output->net];
  double time = gain_moment_time (gain_path_moment (path, run->next));
  double limit = output->tolerance > 0 ? output->tolerance : 0.1 * self->course->widths[o];
  double miss = value - exact;
  double error = isnan (miss) ? INFINITY : fabs (miss);
  double decoded =
      gain_decode (self->program, o, value * gain_power_of_two (self->program->scale_log2[output->net]));

  if (time <= path->netlist->run.horizon)
    record->found_decoded = gain_max (fabs (decoded - exact), record->found_decoded);
  if (time <= path->netlist->run.horizon && error > record->found)
    {
      record->found = error;
      record->found_path = run->index;
      record->found_time = time;
    }
  self->strays |= run->next >= path->early->len && error > STRAYING * (range.high - range.low);
  if (run->nominal && run->next < path->early->len)
    {
      const double *pulls = gain_path_pulls (path, run->next, o);
      /* The fabric's own flip falls between the moments, so only the pulls know what rounding does there. */
      double forecast = path->flips ? gain_vector_dot (pulls, self->known, path->n_parameters) : 0;

      miss = fabs (forecast) > error ? forecast : miss;
      error = gain_max (fabs (forecast), error) + gain_rehearsal_reach (self, pulls);
      if (error > record->worst[run->index].expected)
        record->worst[run->index] = (GainWorstMoment){ run->index, run->next, miss, error };
    }
  if (error + gain_adc_error (self->program, o) > limit && time < record->within_until)
    record->within_until =
        gain_min (gain_moment_time (gain_path_moment (path, MAX (run->next, 1) - 1)), time);
}

/* Compares the path's moments within the last step of @flow, whose clock started at @start. */
static void
compare (Run *run, GainFlow *flow, double start, double until)
{
  const GainPath *path = gain_course_path (run->rehearsal->course, run->index);

  for (; run->next < gain_path_count (path); run->next++)
    {
      const double *moment = gain_path_moment (path, run->next);
      const double *values;

      if (gain_moment_time (moment) > until)
        return;
      values = gain_flow_get_values (flow, gain_moment_time (moment) - start);
      for (guint o = 0; o < path->netlist->n_outputs; o++)
        compare_output (run, o, values[path->netlist->outputs[o].net], gain_moment_output (moment, o));
    }
}

/* Returns whether it got to @end, where the system's levels then are. */
static bool
follow (Run *run, double start, double end, double tolerance)
{
  const GainNetlist *circuit = run->system->netlist;
  g_autoptr (GainFlow) flow = gain_flow_new (run->system, end - start, tolerance, false);
  const double *values;

  do
    {
      run->n_steps++;
      gain_watch_step (run->watch, flow, start);
      compare (run, flow, start,
               gain_flow_get_status (flow) == GAIN_FLOW_DONE ? end : start + gain_flow_get_step (flow).high);
    }
  while (!run->watch->lost && !g_cancellable_is_cancelled (run->rehearsal->cancellable)
         && gain_flow_step (flow));

  values = gain_flow_get_values (flow, end - start);
  for (guint s = 0; s < circuit->n_states; s++)
    run->system->levels[circuit->states[s]] = values[circuit->states[s]];
  return gain_flow_get_status (flow) == GAIN_FLOW_DONE;
}

static void
note_mishap (GainMishap *first, double time, guint path)
{
  if (time < first->time)
    *first = (GainMishap){ time, path };
}

static void
note_nets (GainRehearsal *self, const GainWatch *watch, guint index, bool nominal)
{
  GainInterval *without = self->nominal + (gsize) index * self->program->circuit->n_nets;

  for (guint i = 0; i < self->program->circuit->n_nets; i++)
    {
      self->ranges[i] = gain_interval_hull (self->ranges[i], watch->ranges[i]);
      note_mishap (&self->clips[i], watch->clip_times[i], index);
      note_mishap (&self->faults[i],
                   gain_min (watch->fault_times[i], gain_course_path (self->course, index)->fault_times[i]),
                   index);
      if (nominal)
        without[i] = watch->ranges[i];
      else if (!gain_interval_is_empty (without[i]) && !gain_interval_is_empty (watch->ranges[i]))
        self->sways[i] = gain_max (gain_max (fabs (watch->ranges[i].low - without[i].low),
                                             fabs (watch->ranges[i].high - without[i].high)),
                                   self->sways[i]);
    }
  self->n_runs += !nominal;
}

/* Nothing is known of the errors in the rest of a run that has stopped short. */
static void
note_stop (const Run *run)
{
  GainRehearsal *self = run->rehearsal;
  const GainPath *path = gain_course_path (self->course, run->index);
  double time = gain_moment_time (gain_path_moment (path, MAX (run->next, 1) - 1));

  self->incomplete = true;
  for (guint o = 0; o < path->netlist->n_outputs; o++)
    {
      self->outputs[o].within_until = gain_min (time, self->outputs[o].within_until);
      if (time < path->netlist->run.horizon)
        self->outputs[o].found = INFINITY;
    }
}

void
gain_rehearsal_run (GainRehearsal *self, guint index, const double *signs)
{
  const GainNetlist *circuit = self->program->circuit;
  const GainPath *path = gain_course_path (self->course, index);
  g_autofree double *limits = g_new0 (double, circuit->n_nets);
  g_autoptr (GainSystem) system = new_system (self, path, signs);
  g_autoptr (GainWatch) watch = gain_watch_new (system, limits);
  Run run = { self, index, signs == NULL, system, watch };

  for (guint i = 0; i < circuit->n_nets; i++)
    limits[i] = circuit->nets[i].n_operands > 0
                    ? ldexp (self->program->target->half_span_volts, -self->program->scale_log2[i])
                    : INFINITY;
  if (!follow (&run, 0, circuit->run.horizon, self->course->tolerance)
      || (circuit->run.horizon < circuit->run.duration
          && !follow (&run, circuit->run.horizon, circuit->run.duration,
                      gain_min (30 * self->course->tolerance, LATE_TOLERANCE))))
    note_stop (&run);
  note_nets (self, watch, index, run.nominal);
  /* A fabric that slides takes far more steps than its path did. */
  self->work += path->plain_work * gain_max (1, (double) run.n_steps / path->n_steps);
}
