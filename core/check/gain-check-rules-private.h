/* The rules that need no proof. Each function adds a sentence to @faults for each one that is broken. */
#pragma once

#include "model/gain-schedule-private.h"

/* These two return whether their rules hold. The others take that for granted. */
bool gain_check_wiring (const GainSchedule *schedule, GPtrArray *faults);
bool gain_check_window (const GainSchedule *schedule, GPtrArray *faults);

/* Are the user's pins, weights and constants kept? */
void gain_check_source (const GainSchedule *schedule, GPtrArray *faults);
/* Can the target be programmed so, and are the claims well formed? */
void gain_check_rules (const GainSchedule *schedule, GPtrArray *faults);

void gain_check_add_fault (GPtrArray *faults, const char *format, ...) G_GNUC_PRINTF (2, 3);
