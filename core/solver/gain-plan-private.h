#pragma once

#include "solver/gain-candidate-private.h"
#include "solver/gain-progress-private.h"

/* The best schedule that one effort finds in one mode. It also considers @seed, a schedule of the same
 * circuit in that mode, if there is one.
 *
 * With a finite @to_beat it returns NULL as soon as it knows that its schedule would be illegal, or have a
 * larger objective. @to_beat changes nothing else, so a mode that is solved on behalf of a freer one gives
 * the same. */
GainSchedule *gain_plan (
    const GainStudy *study, GainMode mode, const GainSchedule *seed, double to_beat, GainProgress progress);
