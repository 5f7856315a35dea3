/* Solves with other linear cells than the user drew. docs/rewriting.md has the method. */
#pragma once

#include "solver/gain-task-private.h"

/* Like gain_task_solve(), and never worse. A freer mode and the full effort never do worse here either. */
GainSchedule *gain_task_rewrite (const GainTask *self);

/* Whether gain_task_rewrite() is sure to give a legal schedule, at any effort. @self has its widths. */
bool gain_task_can_rewrite (const GainTask *self);
