/* How near the rail each net's signal comes, and how far under it the error lies. */
#pragma once

#include "model/gain-schedule-private.h"

/* In dB from the rail, so both are below zero where all is well. */
typedef struct
{
  double peak_db;  /* of the schedule's swing */
  double floor_db; /* simulated: of the largest error that was found; −∞ if none was */
} GainLevel;

typedef struct
{
  GainSchedule *schedule;
  guint n_samples;
  double *net_errors_volts;    /* by net: the most by which it differed from the circuit with ideal weights */
  double *output_errors_volts; /* by output: the same, after the ADC */
} GainLevels;

/* Simulates seeded inputs, with the target's errors at their limits. The larger the circuit, the fewer. With
 * integrators each is a run up to the horizon; a build that cannot integrate has no samples. */
GainLevels *gain_levels_new (GainSchedule *schedule);
void gain_levels_free (GainLevels *self);

GainLevel gain_levels_of_net (const GainLevels *self, guint net);
GainLevel gain_levels_of_output (const GainLevels *self, guint output);

/* The nets, as guint, of the longest path to @output; among equals, that with the larger errors. It goes
 * through @via if that feeds the output; @via may be GAIN_NO_NET. It never goes round a loop. */
GArray *gain_levels_trace (const GainLevels *self, guint output, guint via);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GainLevels, gain_levels_free)
