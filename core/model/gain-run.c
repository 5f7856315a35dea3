#include "model/gain-run-private.h"

#include <glib/gi18n-lib.h>

static bool
is_time (double time)
{
  return time >= GAIN_MIN_TIME && time <= GAIN_MAX_TIME;
}

char *
gain_run_find_fault (const GainRun *self)
{
  const double bounds[] = { self->min_time_scale, self->max_time_scale };

  if (!is_time (self->duration))
    return g_strdup (_ ("a run’s duration must be above zero, from 1e-30 to 1e30"));
  if (!is_time (self->horizon) || self->horizon > self->duration)
    return g_strdup (_ ("a run’s horizon must be above zero, and no longer than its duration"));
  for (guint k = 0; k < G_N_ELEMENTS (bounds); k++)
    if (bounds[k] != 0 && !is_time (bounds[k]))
      return g_strdup (_ ("a time scale must be above zero, from 1e-30 to 1e30 seconds"));
  if (self->max_time_scale != 0 && self->min_time_scale > self->max_time_scale)
    return g_strdup (_ ("the least time scale is above the greatest"));
  return NULL;
}

bool
gain_run_equal (const GainRun *a, const GainRun *b)
{
  return a->duration == b->duration && a->horizon == b->horizon && a->min_time_scale == b->min_time_scale
         && a->max_time_scale == b->max_time_scale;
}

bool
gain_run_allows_time_scale (const GainRun *self, double time_scale)
{
  return time_scale > 0 && time_scale >= self->min_time_scale
         && (self->max_time_scale == 0 || time_scale <= self->max_time_scale);
}
