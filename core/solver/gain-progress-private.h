#pragma once

#include "solver/gain-solve.h"

/* A stretch of a caller's progress, for one part of the work to fill. */
typedef struct
{
  GainProgressFunc func; /* or NULL */
  gpointer user_data;
  double start;
  double length;
} GainProgress;

static inline GainProgress
gain_progress_part (GainProgress whole, double from, double to)
{
  return (GainProgress){ whole.func, whole.user_data, whole.start + from * whole.length,
                         (to - from) * whole.length };
}

static inline void
gain_progress_report (GainProgress self, double fraction)
{
  if (self.func != NULL)
    self.func (self.start + fraction * self.length, self.user_data);
}
