/* Solves one circuit, keeping its cells and wires. */
#pragma once

#include "solver/gain-canon-private.h"
#include "solver/gain-progress-private.h"

typedef struct
{
  GainNetlist *circuit;
  GainTarget *target;
  GainMode mode;
  bool live;
  const double *widths; /* by output, to measure errors against; NULL to estimate them */
  GainProgress progress;
  GCancellable *cancellable;
} GainTask;

/* A freer mode and the full effort never do worse. It offers no remedies. If the work is cancelled, it soon
 * gives a schedule that is sound and no more. */
GainSchedule *gain_task_solve (const GainTask *self);
/* The schedule to give for @best, which is of the circuit in @canon and may be of a stricter mode. */
GainSchedule *gain_task_conclude (const GainTask *self, const GainCanon *canon, const GainSchedule *best);

/* Legal before illegal, then by the objective, then by the band. Neither of two illegal schedules is better.
 */
bool gain_schedule_is_better (const GainSchedule *a, const GainSchedule *b);
