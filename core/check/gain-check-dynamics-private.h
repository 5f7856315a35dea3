/* Tries a schedule with integrators in simulations of the checker's own. They can refute a claim, and never
 * prove one. Once either function is cancelled, what it has added to @faults means nothing. */
#pragma once

#include "model/gain-schedule-private.h"

#include <gio/gio.h>

/* For a simulated @schedule that keeps all the rules. Adds a sentence for each claim that fails in the first
 * run in which any does. */
void gain_check_simulate (const GainSchedule *schedule, GPtrArray *faults, GCancellable *cancellable);

/* For an illegal @schedule with sound wiring, exponents and time scale. If it names an overload in a run,
 * adds a sentence that says what its witness really does. */
void gain_check_replay (const GainSchedule *schedule, GPtrArray *faults, GCancellable *cancellable);
