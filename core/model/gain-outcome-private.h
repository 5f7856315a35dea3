#pragma once

#include "model/gain-outcome.h"

#include <stdbool.h>

typedef struct
{
  double total;
  double steady;
} GainOutputBounds;

/* Unless it is legal nothing is known: errors are then infinite, and bits infinitely few. */
struct GainOutcome
{
  GainTarget *target; /* NULL if the settings make no target */
  char *problem;      /* for people; NULL if and only if it is legal */
  bool violates;
  GainViolationKind violation; /* the first */
  bool meets_tolerances;
  bool uses_weights;
  bool simulated; /* its verdict and its errors are not proven */

  double objective;
  double bits;
  guint worst_output;     /* by total, for its tolerance or width; one that misses its tolerance goes first */
  GainSource main_source; /* of that output's error */
  guint n_outputs;
  GainOutputBounds *bounds; /* by output */
};

GainOutcome *gain_outcome_new (const GainSchedule *schedule);
/* For settings that make no target. */
GainOutcome *gain_outcome_new_invalid (const char *problem, guint n_outputs);
