/* The parts of a schedule's report that only one with integrators has. */
#pragma once

#include "formats/gain-text-private.h"
#include "model/gain-schedule-private.h"

/* To a table of two columns: the run, its time scale and its machine time. */
void gain_report_add_run_rows (GainTable *table, const GainSchedule *schedule);
void gain_report_append_integrators (GString *out, const GainSchedule *schedule);
/* Up to what time @output can be trusted. */
void gain_report_append_time_within (GString *out, const GainSchedule *schedule, guint output);
