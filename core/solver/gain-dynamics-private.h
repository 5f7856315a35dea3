/* Solves a circuit with integrators. docs/solver.md has the method. */
#pragma once

#include "solver/gain-task-private.h"

/* Like gain_task_solve(). NULL if the equations themselves cannot be followed, or if it is cancelled. */
GainSchedule *gain_task_solve_dynamics (const GainTask *self, GError **error);
