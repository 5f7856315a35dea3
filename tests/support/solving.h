/* Solves small problems, and looks things up in the result by name. */
#pragma once

#include "gain-test.h"
#include "model/gain-schedule-private.h"
#include "solver/gain-solve.h"

/* Takes @target. A legal schedule must also pass the checker. */
GainSchedule *solve_cells (const char *cells_xml, GainTarget *target, GainMode mode, GainSolveFlags flags);
void assert_checks (const GainSchedule *schedule);

int exponent_of (const GainSchedule *schedule, const char *id);
GainInterval swing_of (const GainSchedule *schedule, const char *id);
/* The sum of the first output's terms from @source. */
double error_from (const GainSchedule *schedule, GainSource source);
/* The first with that cause. There must be one. */
const GainViolation *violation_of (const GainSchedule *schedule, GainCause cause);
