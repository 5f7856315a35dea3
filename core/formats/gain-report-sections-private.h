/* The parts of a schedule's report that only some schedules have. */
#pragma once

#include "formats/gain-text-private.h"
#include "model/gain-schedule-private.h"

/* Of a rewritten circuit. */
void gain_report_append_origins (GString *out, const GainSchedule *schedule);

/* The rest are for one with integrators. To a table of two columns: the run, its time scale and its machine
 * time. */
void gain_report_add_run_rows (GainTable *table, const GainSchedule *schedule);
void gain_report_append_integrators (GString *out, const GainSchedule *schedule);
/* Up to what time @output can be trusted. */
void gain_report_append_time_within (GString *out, const GainSchedule *schedule, guint output);
