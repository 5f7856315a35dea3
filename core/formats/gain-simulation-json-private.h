/* What was simulated, for programs. A number that is undefined or unbounded is null. */
#pragma once

#include "simulate/gain-samples-private.h"

GBytes *gain_simulation_to_json (const GainSimulation *self);
GBytes *
gain_sample_run_to_json (const GainSampleRun *run, const GainSamples *samples, const GainSchedule *schedule);
/* @with_times adds every time that the trace holds to its summary. */
GBytes *gain_trace_to_json (const GainTrace *self, bool with_times);
