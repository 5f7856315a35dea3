/* Searches for the programs of differential equations with the least forecast error: exponents first, with
 * the rounding taken as smooth, and then near those the time scale and the codes. */
#pragma once

#include "solver/gain-exponents-private.h"
#include "solver/gain-forecast-private.h"

typedef struct
{
  GainProgram *program;
  GainMode mode;
  int shared_log2;
  double score; /* the log of its forecast, plus its penalties */
} GainOffer;

typedef struct
{
  GainNetlist *circuit;
  GainTarget *target;
  GainForecast *forecast;
  GCancellable *cancellable;
  guint n_starts;
  double smooth_work; /* for each start, in about nanoseconds */
  double rough_work;
} GainPace;

/* Returns each start's best GainOffer, the best first. Nets are taken to reach @peaks. It wastes no effort on
 * codes where the score cannot get below @to_beat, and may then return none. */
GArray *gain_pace_search (const GainPace *self, GainMode mode, const double *peaks, double to_beat);
