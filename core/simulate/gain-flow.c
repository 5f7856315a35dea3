/* A run starts with Adams' method, and changes to BDF once it turns out to be stiff. The tangents ride in the
 * same vector as the states: CVODES' own sensitivities take a vector for each parameter, which for a few
 * states costs many times the arithmetic. */
#include "simulate/gain-flow-private.h"

#include "simulate/gain-cvodes-private.h"

#include <sunnonlinsol/sunnonlinsol_fixedpoint.h>

#define MIN_STEPS 50
#define MAX_STEPS 500000
/* Of steps times the length of the vector. */
#define MAX_WORK 1e9
/* A run is given up when this many steps show that it will need far too many. */
#define PACE_STEPS 20000
#define STIFFNESS_STEPS 24
#define TANGENT_TOLERANCE 1e-3
/* Of its usual size, below which a value's error counts as absolute. */
#define FLOOR_SHARE 0.01

struct GainFlow
{
  const GainSystem *system;
  double end;
  double tolerance;
  gsize width; /* the number of parameters, or 0 */

  SUNContext context;
  void *cvode;
  SUNNonlinearSolver iteration; /* of Adams' method, or NULL */
  SUNLinearSolver newton;       /* of BDF, or NULL */
  N_Vector now;                 /* at the end of the step */
  N_Vector between;
  double *floors; /* by place in the vector: below this size an error counts as absolute */

  GainFlowStatus status;
  GainInterval step;
  guint n_loosenings;
  guint n_steps;
  double pace_time; /* when the pace was last looked at */
  long n_setbacks;  /* failures to converge, when the stiffness was last looked at */

  double *values;   /* by net */
  double *tangents; /* by net, then parameter */
};

bool
gain_flow_is_available (GError **error)
{
  return true;
}

static void
differentiate (GainFlow *self, const double *vector, double *slopes)
{
  const GainNetlist *netlist = self->system->netlist;

  for (gsize s = 0; s < netlist->n_states; s++)
    memcpy (self->tangents + netlist->states[s] * self->width, vector + netlist->n_states + s * self->width,
            self->width * sizeof (double));
  gain_system_differentiate (self->system, self->values, self->width, true, self->tangents, slopes);
}

static int
find_slopes (double time, N_Vector y, N_Vector y_dot, void *user_data)
{
  GainFlow *self = user_data;
  guint n = self->system->netlist->n_states;
  double *slopes = NV_DATA_S (y_dot);

  gain_system_evaluate (self->system, NV_DATA_S (y), self->values, slopes);
  for (guint s = 0; s < n; s++)
    if (!isfinite (slopes[s]))
      return 1; /* which asks for a shorter step */
  if (self->width > 0)
    differentiate (self, NV_DATA_S (y), slopes + n);
  return 0;
}

/* The norm is a mean over the whole vector, so the states count for more among many tangents. */
static int
find_weights (N_Vector y, N_Vector weights, void *user_data)
{
  GainFlow *self = user_data;
  gsize n = self->system->netlist->n_states;
  double of_states = sqrt (1.0 + (double) self->width) / self->tolerance;

  for (gsize k = 0; k < n * (1 + self->width); k++)
    NV_DATA_S (weights)
  [k] = (k < n ? of_states : 1 / TANGENT_TOLERANCE) / (fabs (NV_DATA_S (y)[k]) + self->floors[k]);
  return 0;
}

/* How large a change in each parameter is as large as the thing that it changes. */
static double *
measure_parameters (const GainSystem *system)
{
  const GainNetlist *netlist = system->netlist;
  double *sizes = g_new0 (double, gain_n_parameters (netlist));

  for (guint i = 0; i < netlist->n_nets; i++)
    {
      const GainNet *net = &netlist->nets[i];
      bool weighted = gain_cell_info (net->kind)->weighted;
      double size = 0;

      for (guint slot = net->first; weighted && slot < net->first + net->n_operands; slot++)
        size += fabs (system->weights[slot]) * system->scales[netlist->operands[slot]];
      sizes[gain_net_parameter (netlist, i)] = size = size > 0 ? size : system->scales[i];
      for (guint slot = net->first; slot < net->first + net->n_operands; slot++)
        sizes[slot] = weighted ? size / system->scales[netlist->operands[slot]] : 1;
    }
  for (guint s = 0; s < netlist->n_states; s++)
    sizes[gain_state_parameter (netlist, s)] = system->scales[netlist->states[s]];
  return sizes;
}

static void
set_start (GainFlow *self)
{
  const GainNetlist *netlist = self->system->netlist;
  g_autofree double *sizes = measure_parameters (self->system);
  double *vector = NV_DATA_S (self->now);

  N_VConst (0, self->now);
  for (guint s = 0; s < netlist->n_states; s++)
    {
      double scale = self->system->scales[netlist->states[s]];
      gsize row = netlist->n_states + s * self->width;

      vector[s] = self->system->levels[netlist->states[s]];
      /* What grows from a small start needs that start to be right. */
      self->floors[s] = gain_max (
          FLOOR_SHARE * (vector[s] != 0 ? CLAMP (10 * fabs (vector[s]), 1e-12 * scale, scale) : scale),
          1 / GAIN_HUGE);
      for (gsize p = 0; p < self->width; p++)
        {
          vector[row + p] = p == gain_state_parameter (netlist, s);
          self->floors[row + p] = gain_max (FLOOR_SHARE * scale / sizes[p], 1 / GAIN_HUGE);
        }
    }
}

static void
stop_cvodes (GainFlow *self)
{
  CVodeFree (&self->cvode);
  g_clear_pointer (&self->iteration, SUNNonlinSolFree);
  g_clear_pointer (&self->newton, SUNLinSolFree);
}

static void
start_cvodes (GainFlow *self, bool stiff)
{
  self->cvode = CVodeCreate (stiff ? CV_BDF : CV_ADAMS, self->context);
#if SUNDIALS_VERSION_MAJOR < 7
  CVodeSetErrFile (self->cvode, NULL);
#endif
  CVodeInit (self->cvode, find_slopes, self->step.high, self->now);
  CVodeSetUserData (self->cvode, self);
  CVodeWFtolerances (self->cvode, find_weights);
  CVodeSetStopTime (self->cvode, self->end);
  CVodeSetMaxStep (self->cvode, self->end / MIN_STEPS);
  /* A select that jumps takes many tries to get past, and so does a first step that is far too long. */
  CVodeSetMaxErrTestFails (self->cvode, 40);
  CVodeSetMaxConvFails (self->cvode, 40);
  if (stiff)
    {
      self->newton = gain_cvodes_new_newton (self->system, self->width, self->cvode, self->context);
      CVodeSetLinearSolver (self->cvode, self->newton, NULL);
    }
  else
    {
      self->iteration = SUNNonlinSol_FixedPoint (self->now, 0, self->context);
      CVodeSetNonlinearSolver (self->cvode, self->iteration);
    }
}

GainFlow *
gain_flow_new (const GainSystem *system, double end, double tolerance, bool sensitive)
{
  const GainNetlist *netlist = system->netlist;
  gsize width = sensitive ? gain_n_parameters (netlist) : 0;
  gsize length = netlist->n_states * (1 + width);
  GainFlow *self = g_new (GainFlow, 1);

  *self = (GainFlow){ system,
                      end,
                      tolerance,
                      width,
                      .floors = g_new0 (double, length),
                      .values = g_new0 (double, netlist->n_nets),
                      .tangents = g_new0 (double, width * netlist->n_nets) };
#if SUNDIALS_VERSION_MAJOR < 7
  SUNContext_Create (NULL, &self->context);
#else
  SUNContext_Create (SUN_COMM_NULL, &self->context);
  SUNContext_ClearErrHandlers (self->context);
#endif
  self->now = gain_cvodes_new_vector (length, self->context);
  self->between = N_VClone (self->now);
  set_start (self);
  start_cvodes (self, false);
  return self;
}

void
gain_flow_free (GainFlow *self)
{
  stop_cvodes (self);
  N_VDestroy (self->now);
  N_VDestroy (self->between);
  SUNContext_Free (&self->context);
  g_free (self->floors);
  g_free (self->values);
  g_free (self->tangents);
  g_free (self);
}

/* How fast the quickest motion dies away, by power iteration on the Jacobian; 0 if it rather turns or grows.
 */
static double
find_fastest_decay (GainFlow *self)
{
  const GainNetlist *netlist = self->system->netlist;
  g_autofree double *motion = g_new0 (double, netlist->n_nets);
  g_autofree double *slopes = g_new0 (double, netlist->n_states);
  double along = 0;
  double rate = 1;

  gain_system_evaluate (self->system, NV_DATA_S (self->now), self->values, NULL);
  for (guint s = 0; s < netlist->n_states; s++)
    slopes[s] = self->system->scales[netlist->states[s]] * cos (2.4 * s);
  for (guint round = 0; round < 8 && rate > 0; round++)
    {
      double square = 0;

      for (guint s = 0; s < netlist->n_states; s++)
        motion[netlist->states[s]] = slopes[s] / rate;
      gain_system_differentiate (self->system, self->values, 1, false, motion, slopes);
      along = 0;
      for (guint s = 0; s < netlist->n_states; s++)
        {
          double scale = self->system->scales[netlist->states[s]];

          along += slopes[s] / scale * (motion[netlist->states[s]] / scale);
          square += slopes[s] / scale * (slopes[s] / scale);
        }
      rate = sqrt (square);
    }
  return along < -0.7 * rate ? rate : 0;
}

/* A step that nears the time of the quickest decay is held back by that, and not by the accuracy. Where that
 * motion turns, it shows only in the iteration's failures. Either matters if many steps remain. */
static bool
seems_stiff (GainFlow *self)
{
  double length = self->step.high - self->step.low;
  long before = self->n_setbacks;

  CVodeGetNumNonlinSolvConvFails (self->cvode, &self->n_setbacks);
  if (self->n_setbacks - before > 1 && self->end - self->step.high > 500 * length)
    return true;
  return self->end - self->step.high > 2 * MIN_STEPS * length && find_fastest_decay (self) * length > 0.1;
}

/* How many steps the rest will take at the recent pace; 0 unless it is time to look at that. */
static double
foresee_steps (GainFlow *self)
{
  double covered = self->step.high - self->pace_time;

  if (self->n_steps == 0 || self->n_steps % PACE_STEPS != 0)
    return 0;
  self->pace_time = self->step.high;
  return (self->end - self->step.high) / covered * PACE_STEPS;
}

/* Where both branches of a select push its test back to zero, the run slides along that edge, and crosses it
 * once for each tolerance that it moves. A select that stops an integrator does so with the least offset. A
 * fabric may slide hard where its errors part the branches of a limiter, and those errors dwarf a looser
 * tolerance still. The exact equations have no such excuse. */
static bool
loosen_to_slide (GainFlow *self)
{
  static const double tolerances[] = { 2e-6, 1e-4 };

  if (self->n_loosenings == (self->system->is_fabric ? G_N_ELEMENTS (tolerances) : 1)
      || !gain_system_is_switching (self->system, gain_flow_get_values (self, self->step.high)))
    return false;
  for (guint s = 0; self->n_loosenings == 0 && s < self->system->netlist->n_states; s++)
    self->floors[s] /= FLOOR_SHARE;
  self->tolerance = gain_max (self->tolerance, tolerances[self->n_loosenings++]);
  stop_cvodes (self);
  start_cvodes (self, false);
  return true;
}

/* Returns whether the run is worth another step. At rest Adams' steps may stay just too short for stiffness
 * to show, so no run is given up for its pace before BDF has tried it. */
static bool
choose_method (GainFlow *self)
{
  double n_to_go = foresee_steps (self);

  if (self->n_steps >= MAX_STEPS || (double) self->n_steps * (double) NV_LENGTH_S (self->now) > MAX_WORK)
    return false;
  self->n_steps++;
  if (self->n_steps + n_to_go > MAX_STEPS && loosen_to_slide (self))
    return true;
  if (self->newton != NULL)
    return n_to_go < 4 * MAX_STEPS;
  if (self->n_steps + n_to_go > MAX_STEPS || (self->n_steps % STIFFNESS_STEPS == 0 && seems_stiff (self)))
    {
      stop_cvodes (self);
      start_cvodes (self, true);
    }
  return true;
}

static GainFlowStatus
take_step (GainFlow *self)
{
  guint n = self->system->netlist->n_states;
  double time = self->step.high;

  if (!choose_method (self))
    return GAIN_FLOW_STUCK;
  while (CVode (self->cvode, self->end, self->between, &time, CV_ONE_STEP) < 0 || !(time > self->step.high))
    if (!loosen_to_slide (self))
      return GAIN_FLOW_STUCK;
  N_VScale (1, self->between, self->now);
  self->step = (GainInterval){ self->step.high, time };
  for (guint s = 0; s < n; s++)
    if (!(fabs (NV_DATA_S (self->now)[s]) < GAIN_HUGE))
      return GAIN_FLOW_RUNS_AWAY;
  return time < self->end ? GAIN_FLOW_GOING : GAIN_FLOW_DONE;
}

bool
gain_flow_step (GainFlow *self)
{
  if (self->status != GAIN_FLOW_GOING)
    return false;
  self->status = take_step (self);
  if (self->status == GAIN_FLOW_GOING || self->status == GAIN_FLOW_DONE)
    return true;

  /* CVODES' history is of no use after a failure. */
  self->step.low = self->step.high;
  if (gain_system_find_runaway (self->system, gain_flow_get_values (self, self->step.high)) != GAIN_NO_NET)
    self->status = GAIN_FLOW_RUNS_AWAY;
  return false;
}

GainFlowStatus
gain_flow_get_status (const GainFlow *self)
{
  return self->status;
}

GainInterval
gain_flow_get_step (const GainFlow *self)
{
  return self->step;
}

static const double *
interpolate (GainFlow *self, double time)
{
  if (time >= self->step.high || self->step.low == self->step.high
      || CVodeGetDky (self->cvode, gain_max (time, self->step.low), 0, self->between) != CV_SUCCESS)
    return NV_DATA_S (self->now);
  return NV_DATA_S (self->between);
}

const double *
gain_flow_get_values (GainFlow *self, double time)
{
  gain_system_evaluate (self->system, interpolate (self, time), self->values, NULL);
  return self->values;
}

const double *
gain_flow_get_tangents (GainFlow *self, double time)
{
  const double *vector = interpolate (self, time);

  gain_system_evaluate (self->system, vector, self->values, NULL);
  differentiate (self, vector, NULL);
  return self->tangents;
}

void
gain_flow_set_error (GainFlow *self, GError **error)
{
  gain_system_set_failure (self->system, gain_flow_get_values (self, self->step.high), self->step.high,
                           error);
}
