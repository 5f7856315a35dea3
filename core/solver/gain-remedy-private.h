#pragma once

#include "model/gain-schedule-private.h"
#include "solver/gain-solve.h"

/* Tries changes to the problem that @schedule could not solve, and lists in it those that work. Allowing
 * rewriting takes long to try, so the live effort does not. */
void gain_find_remedies (GainSchedule *schedule, GainSolveFlags flags, GCancellable *cancellable);
