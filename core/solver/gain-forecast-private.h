/* Forecasts the error that a program would give differential equations, to first order and without a run. It
 * looks at a few rows: each is an output at one moment of one path, for its unit. */
#pragma once

#include "analysis/gain-course-private.h"

typedef struct
{
  const GainCourse *course;
  gsize n_rows;
  double *pulls;   /* by parameter, then row */
  double *largest; /* by parameter: the largest of its pulls, either way */
  guint *outputs;  /* by row */

  double *deviations; /* by parameter, for its own use, as are the rest */
  double *known;      /* by row */
  double *noise;
} GainForecast;

/* Takes about @n_rows rows that are as unlike as can be. @course must outlive it. */
GainForecast *gain_forecast_new (const GainCourse *course, guint n_rows);
void gain_forecast_free (GainForecast *self);

/* The objective from the target's errors and the converters alone, if every code is off by @grain steps in
 * the worst direction. It does not look at the codes. */
double gain_forecast_noise (GainForecast *self, const GainProgram *program, double grain);
/* The objective with the codes that @program has, after a call of the above on its exponents and rates. */
double gain_forecast_error (GainForecast *self, const GainProgram *program);
/* Of either, in about nanoseconds. */
double gain_forecast_work (const GainForecast *self);

static inline const double *
gain_forecast_column (const GainForecast *self, gsize parameter)
{
  return self->pulls + parameter * self->n_rows;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GainForecast, gain_forecast_free)
