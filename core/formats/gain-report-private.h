/* Reports for people, in plain text and the user's language. */
#pragma once

#include "simulate/gain-samples-private.h"

/* The verdict, the problems, the nets and the budgets. A large design shows only its most telling rows. */
GBytes *gain_schedule_to_report (const GainSchedule *self);
/* @faults are those that gain_check() found. */
GBytes *gain_check_to_report (const GainSchedule *schedule, const char *const *faults);

GBytes *gain_simulation_to_report (const GainSimulation *self);
GBytes *gain_trace_to_report (const GainTrace *self);
GBytes *gain_sample_run_to_report (const GainSampleRun *run,
                                   const GainSamples *samples,
                                   const GainSchedule *schedule);
