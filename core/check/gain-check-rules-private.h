/* The rules that need no proof. Each function adds a sentence to @faults for each one that is broken. */
#pragma once

#include "check/gain-check-claim-private.h"
#include "model/gain-schedule-private.h"

/* These three return whether their rules hold. All that come after one take that for granted. */
bool gain_check_wiring (const GainSchedule *schedule, GPtrArray *faults);
bool gain_check_window (const GainSchedule *schedule, GPtrArray *faults);
/* Only for a schedule that has origins. */
bool gain_check_origins (const GainSchedule *schedule, GPtrArray *faults);

/* Returns whether there is one to compute with, even if it is out of bounds; true if none is needed. */
bool gain_check_time_scale (const GainSchedule *schedule, GPtrArray *faults);
/* Are the user's pins kept, and unless it is rewritten, the weights, constants and initial values? */
void gain_check_source (const GainSchedule *schedule, GPtrArray *faults);
/* Can the target be programmed so, and are the claims well formed? */
void gain_check_rules (const GainSchedule *schedule, GPtrArray *faults);

void gain_check_add_fault (GPtrArray *faults, const char *format, ...) G_GNUC_PRINTF (2, 3);
