/* Runs ngspice on the deck of a schedule with integrators. */
#pragma once

#include "model/gain-schedule-private.h"

typedef struct
{
  guint n_steps;    /* of ngspice, over the whole run */
  double deviation; /* in H: the most by which any net differs from the simulator's, up to the horizon */
} Transient;

Transient transient_compare (GainSchedule *schedule);
