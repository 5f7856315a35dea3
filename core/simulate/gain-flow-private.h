/* Follows a system through time, a step at a time, with CVODES. */
#pragma once

#include "simulate/gain-system-private.h"

typedef enum
{
  GAIN_FLOW_GOING,
  GAIN_FLOW_DONE,      /* its last step has reached the end */
  GAIN_FLOW_RUNS_AWAY, /* a net grows without bound, or has no value */
  GAIN_FLOW_STUCK,     /* the steps have become too short, or too many */
} GainFlowStatus;

typedef struct GainFlow GainFlow;

/* Whether this build can integrate. If not, it says so in @error, and no flow may be made. */
bool gain_flow_is_available (GError **error);

/* @system must outlive it, and hold still. @tolerance is relative, for each step: 1e-6 is rough and 1e-10 is
 * fine. It is loosened if a select chatters. With @sensitive it also follows the derivatives in every
 * parameter. */
GainFlow *gain_flow_new (const GainSystem *system, double end, double tolerance, bool sensitive);
void gain_flow_free (GainFlow *self);

/* Takes a step, of at most a fiftieth of the run, and returns whether it did. The steps are limited in
 * number, so a loop over this ends soon. */
bool gain_flow_step (GainFlow *self);
GainFlowStatus gain_flow_get_status (const GainFlow *self);
/* The model times that the last step spans; at first only 0. */
GainInterval gain_flow_get_step (const GainFlow *self);

/* The nets at a @time within the last step. The array lasts until the next call on @self. */
const double *gain_flow_get_values (GainFlow *self, double time);
/* Of a sensitive flow, likewise: for each net, a row with its derivative in each parameter. */
const double *gain_flow_get_tangents (GainFlow *self, double time);

/* For a flow that has failed: sets a GAIN_ERROR_RUNAWAY that names the net, the time and the inputs. */
void gain_flow_set_error (GainFlow *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GainFlow, gain_flow_free)
