#include "analysis/gain-path-private.h"

#define MAX_MOMENTS 1500
#define MIN_MOMENTS 48
#define MAX_PULLS 2e6 /* doubles in the early moments */
/* Once a state has moved this many times further than its start did, the run has forgotten that start. */
#define FORGETTING 1e12
#define N_HALVINGS 24
/* By this share of its scale, a value at a flip counts as further out than the same value elsewhere. */
#define FLIP_LEAD 1e-5

typedef struct
{
  GainPath *path;
  GainSystem *system;
  GainWatch *watch;
  double tolerance;
  GainFlow *flow;
  double start; /* the model time at which the flow's clock started */

  GArray *moments; /* the early or the late ones */
  guint room;
  guint stride; /* every so many steps give a moment */
  guint n_steps;
  guint n_flips;
  guint8 *branches; /* by net: what a select chose at the end of the last step */
} Recorder;

/* Halves the moments, so that a long run takes no more memory than a short one. Those on either side of a
 * select's flip, which are almost at the same time, stay. */
static void
thin (Recorder *self)
{
  gsize size = g_array_get_element_size (self->moments);
  double instant = 1e-7 * self->system->netlist->run.duration;
  double before = -INFINITY;
  guint kept = 0;

  for (guint k = 0; k < self->moments->len; k++)
    {
      const char *moment = self->moments->data + k * size;
      double time = *(const double *) (const void *) moment;
      double after = k + 1 < self->moments->len ? *(const double *) (const void *) (moment + size) : time;
      bool flips = gain_min (time - before, after - time) < instant && kept < k / 2 + self->room / 8;

      before = time;
      if (k % 2 == 0 || flips)
        memmove (self->moments->data + kept++ * size, moment, size);
    }
  g_array_set_size (self->moments, kept);
  self->stride *= 2;
}

static void
record_pulls (Recorder *self, double time, double *pulls)
{
  const GainNetlist *netlist = self->system->netlist;
  gsize width = self->path->n_parameters;
  const double *tangents = gain_flow_get_tangents (self->flow, time);
  const double *values = gain_flow_get_values (self->flow, time);

  for (guint o = 0; o < netlist->n_outputs; o++)
    for (gsize p = 0; p < width; p++)
      {
        double pull = tangents[netlist->outputs[o].net * width + p];

        pulls[o * width + p] = isfinite (pull) ? pull : 0;
      }
  for (gsize k = 0; k < 2 * (gsize) netlist->n_nets; k++)
    {
      GainExtreme *extreme = &self->path->extremes[k];

      if (k % 2 == 0 ? values[k / 2] < extreme->value : values[k / 2] > extreme->value)
        {
          extreme->value = values[k / 2];
          extreme->is_at_flip = false;
          memcpy (extreme->pulls, tangents + k / 2 * width, width * sizeof (double));
        }
    }
  for (guint s = 0; s < netlist->n_states; s++)
    for (guint from = 0; from < netlist->n_states; from++)
      self->path->forgets |=
          fabs (tangents[netlist->states[s] * width + gain_state_parameter (netlist, from)])
              * self->system->scales[netlist->states[from]]
          > FORGETTING * self->system->scales[netlist->states[s]];
}

static void
record (Recorder *self, double time)
{
  const GainNetlist *netlist = self->system->netlist;
  const double *values = gain_flow_get_values (self->flow, time);
  double *moment;

  if (self->moments->len >= self->room)
    thin (self);
  g_array_set_size (self->moments, self->moments->len + 1);
  moment = (double *) gain_path_moment (self->path, gain_path_count (self->path) - 1);
  moment[0] = gain_min (self->start + time, netlist->run.duration);
  for (guint o = 0; o < netlist->n_outputs; o++)
    {
      double value = moment[1 + o] = values[netlist->outputs[o].net];

      if (moment[0] <= netlist->run.horizon && isfinite (value))
        self->path->spans[o] = gain_interval_hull (self->path->spans[o], gain_interval_point (value));
    }
  if (self->moments == self->path->early)
    record_pulls (self, time, moment + 1 + netlist->n_outputs);
}

/* Whether a select has another branch at @time than it had. With @keep, those are the branches from now on.
 */
static bool
has_flipped (Recorder *self, double time, bool keep)
{
  const GainNetlist *netlist = self->system->netlist;
  const double *values = NULL;
  bool flipped = false;

  for (guint i = 0; i < netlist->n_nets; i++)
    if (netlist->nets[i].kind == GAIN_CELL_SELECT)
      {
        guint8 branch;

        values = values != NULL ? values : gain_flow_get_values (self->flow, time);
        branch = (guint8) gain_system_choose_branch (self->system, i, values);
        flipped |= branch != self->branches[i];
        self->branches[i] = keep ? branch : self->branches[i];
      }
  return flipped;
}

/* How fast each net changes at @time. */
static double *
find_speeds (Recorder *self, double time)
{
  const GainNetlist *netlist = self->system->netlist;
  const double *now = gain_flow_get_values (self->flow, time);
  g_autofree double *states = g_new0 (double, netlist->n_states);
  g_autofree double *slopes = g_new0 (double, netlist->n_states);
  g_autofree double *values = g_new0 (double, netlist->n_nets);
  double *speeds = g_new0 (double, netlist->n_nets);

  for (guint s = 0; s < netlist->n_states; s++)
    states[s] = now[netlist->states[s]];
  gain_system_evaluate (self->system, states, values, slopes);
  for (guint s = 0; s < netlist->n_states; s++)
    speeds[netlist->states[s]] = slopes[s];
  gain_system_differentiate (self->system, values, 1, false, speeds, NULL);
  return speeds;
}

/* How much later a @select flips for each parameter, where its test changes at the @speeds before @time. */
static double *
find_delays (Recorder *self, guint select, double time, const double *speeds)
{
  const GainNetlist *netlist = self->system->netlist;
  guint test = gain_net_operand (netlist, &netlist->nets[select], GAIN_SELECT_TEST);
  gsize width = self->path->n_parameters;
  const double *of_test = gain_flow_get_tangents (self->flow, time) + test * width;
  double *delays = g_new (double, width);

  for (gsize p = 0; p < width; p++)
    delays[p] = -(of_test[p] + (p == gain_net_parameter (netlist, select))) / speeds[test];
  return delays;
}

static void
add_delays (const Recorder *self, double *pulls, double speed, const double *delays)
{
  for (gsize p = 0; p < self->path->n_parameters; p++)
    if (isfinite (pulls[p] + speed * delays[p]))
      pulls[p] += speed * delays[p];
}

/* A net that is at its furthest at a flip, as a limiter's is, overshoots if that flip comes late. */
static void
note_extremes_at_flip (Recorder *self, double time, const double *speeds, const double *delays)
{
  gsize width = self->path->n_parameters;
  const double *tangents = gain_flow_get_tangents (self->flow, time);
  const double *values = gain_flow_get_values (self->flow, time);

  for (gsize k = 0; k < 2 * (gsize) self->system->netlist->n_nets; k++)
    {
      GainExtreme *extreme = &self->path->extremes[k];
      double way = k % 2 == 0 ? -1 : 1;
      double value = values[k / 2] + way * FLIP_LEAD * self->system->scales[k / 2];

      if (speeds[k / 2] == 0 || !(way * value > way * extreme->value))
        continue;
      extreme->value = value;
      extreme->is_at_flip = true;
      memcpy (extreme->pulls, tangents + k / 2 * width, width * sizeof (double));
      add_delays (self, extreme->pulls, speeds[k / 2], delays);
    }
}

/* An error in a select's test moves its @flip, and until then an output follows the wrong branch. That gives
 * the test a pull on the last two moments, which lie on either side. */
static void
add_pulls_of_test (Recorder *self, GainInterval flip, guint select)
{
  const GainNetlist *netlist = self->system->netlist;
  g_autofree double *before = find_speeds (self, flip.low);
  g_autofree double *after = find_speeds (self, flip.high);
  g_autofree double *delays = find_delays (self, select, flip.low, before);

  for (guint k = 0; k < 2 * netlist->n_outputs; k++)
    {
      guint net = netlist->outputs[k / 2].net;

      add_delays (self, (double *) gain_path_pulls (self->path, self->moments->len - 2 + k % 2, k / 2),
                  (k % 2 == 0 ? 1 : -1) * (before[net] - after[net]), delays);
    }
  note_extremes_at_flip (self, flip.low, before, delays);
  note_extremes_at_flip (self, flip.high, after, delays);
  self->path->flips = true;
}

/* The fabric flips a little earlier or later, so it errs by the whole jump on one side of the exact flip. */
static void
record_flip (Recorder *self, GainInterval step)
{
  for (guint k = 0; k < N_HALVINGS; k++)
    {
      double middle = gain_interval_middle (step);

      *(has_flipped (self, middle, false) ? &step.high : &step.low) = middle;
    }
  record (self, step.low);
  record (self, step.high);
  for (guint i = 0; self->moments == self->path->early && i < self->system->netlist->n_nets; i++)
    if (self->system->netlist->nets[i].kind == GAIN_CELL_SELECT
        && gain_system_choose_branch (self->system, i, gain_flow_get_values (self->flow, step.high))
               != self->branches[i])
      add_pulls_of_test (self, step, i);
}

static void
record_step (Recorder *self)
{
  GainInterval step = gain_flow_get_step (self->flow);

  gain_watch_step (self->watch, self->flow, self->start);
  if (step.high > 0 && self->n_flips < self->room / 16 && has_flipped (self, step.high, false))
    {
      record_flip (self, step);
      self->n_flips++;
    }
  has_flipped (self, step.high, true);
  if (self->n_steps++ % self->stride == 0 || gain_flow_get_status (self->flow) == GAIN_FLOW_DONE)
    record (self, step.high);
}

/* Follows the run from where it is to @end, and leaves the system's levels at where it has got to. */
static bool
follow (Recorder *self, GArray *moments, double end, GCancellable *cancellable, GError **error)
{
  const GainNetlist *netlist = self->system->netlist;
  bool early = moments == self->path->early;
  g_autoptr (GainFlow) flow = gain_flow_new (self->system, end - self->start, self->tolerance, early);
  double step_work = 3000 + 40.0 * (netlist->n_nets + netlist->n_slots);
  const double *values;

  self->flow = flow;
  self->moments = moments;
  self->room = (guint) CLAMP (MAX_PULLS * sizeof (double) / g_array_get_element_size (moments), MIN_MOMENTS,
                              MAX_MOMENTS);
  self->stride = 1;
  self->n_steps = self->n_flips = 0;
  do
    record_step (self);
  while (!(early && self->path->forgets) && !g_cancellable_is_cancelled (cancellable)
         && gain_flow_step (flow));

  self->path->n_steps += self->n_steps;
  self->path->plain_work += self->n_steps * step_work;
  self->path->work +=
      self->n_steps * (step_work + (early ? (double) self->path->n_parameters * step_work / 60 : 0));
  values = gain_flow_get_values (flow, gain_flow_get_step (flow).high);
  self->start =
      gain_flow_get_status (flow) == GAIN_FLOW_DONE ? end : self->start + gain_flow_get_step (flow).high;
  if (gain_flow_get_status (flow) > GAIN_FLOW_DONE)
    {
      gain_system_set_failure (self->system, values, self->start, error);
      return false;
    }
  for (guint s = 0; s < netlist->n_states; s++)
    self->system->levels[netlist->states[s]] = values[netlist->states[s]];
  return !g_cancellable_set_error_if_cancelled (cancellable, error);
}

static GainPath *
new_empty_path (const GainNetlist *netlist, const double *inputs)
{
  GainPath *self = g_new (GainPath, 1);
  gsize width = gain_n_parameters (netlist);

  *self = (GainPath){
    netlist,
    width,
    g_memdup2 (inputs, netlist->n_inputs * sizeof (double)),
    g_array_new (FALSE, FALSE, (guint) ((1 + netlist->n_outputs * (1 + width)) * sizeof (double))),
    g_array_new (FALSE, FALSE, (guint) ((1 + netlist->n_outputs) * sizeof (double))),
    .spans = g_new0 (GainInterval, netlist->n_outputs),
    .extremes = g_new0 (GainExtreme, 2 * (gsize) netlist->n_nets),
  };
  for (guint o = 0; o < netlist->n_outputs; o++)
    self->spans[o] = GAIN_INTERVAL_EMPTY;
  for (gsize k = 0; k < 2 * (gsize) netlist->n_nets; k++)
    self->extremes[k] = (GainExtreme){ k % 2 == 0 ? INFINITY : -INFINITY, g_new0 (double, width) };
  return self;
}

GainPath *
gain_path_new (const GainNetlist *netlist,
               const double *inputs,
               const double *scales,
               double tolerance,
               GCancellable *cancellable,
               GError **error)
{
  g_autoptr (GainSystem) system = gain_system_new_exact (netlist, inputs);
  g_autoptr (GainWatch) watch = gain_watch_new (system, NULL);
  g_autofree guint8 *branches = g_new0 (guint8, netlist->n_nets);
  GainPath *self = new_empty_path (netlist, inputs);
  Recorder recorder = { self, system, watch, tolerance, .branches = branches };

  memcpy (system->scales, scales, netlist->n_nets * sizeof (double));
  if (!follow (&recorder, self->early, netlist->run.horizon, cancellable, error)
      || (recorder.start < netlist->run.duration
          && !follow (&recorder, self->late, netlist->run.duration, cancellable, error)))
    {
      gain_path_free (self);
      return NULL;
    }
  self->ranges = g_steal_pointer (&watch->ranges);
  self->fault_times = g_steal_pointer (&watch->fault_times);
  return self;
}

void
gain_path_free (GainPath *self)
{
  for (gsize k = 0; k < 2 * (gsize) self->netlist->n_nets; k++)
    g_free (self->extremes[k].pulls);
  g_free (self->extremes);
  g_free (self->inputs);
  g_array_unref (self->early);
  g_array_unref (self->late);
  g_free (self->ranges);
  g_free (self->spans);
  g_free (self->fault_times);
  g_free (self);
}
