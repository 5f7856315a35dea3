/* Solves one circuit, keeping its cells and wires. */
#pragma once

#include "model/gain-schedule-private.h"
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

/* Legal before illegal, then by the objective, then by the band. Neither of two illegal schedules is better.
 */
bool gain_schedule_is_better (const GainSchedule *a, const GainSchedule *b);
