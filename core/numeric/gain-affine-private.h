/* Affine forms: center + Σ coefficient·symbol ± slack, with each symbol in [−1, 1].
 *
 * Arithmetic rounds to nearest, and a bound on every rounding error goes to the slack. A form that overflowed
 * has a range of NaN, which gain_interval_meet() passes over. */
#pragma once

#include "numeric/gain-interval-private.h"
#include "numeric/gain-vector-private.h"

typedef struct
{
  double center;
  double slack;         /* shares no symbol with any other form */
  double mass;          /* at least Σ |coefficient| */
  double *coefficients; /* borrowed */
  guint length;
} GainAffine;

static inline void
gain_affine_reset (GainAffine *self, double center)
{
  self->center = center;
  self->slack = 0;
  self->mass = 0;
  memset (self->coefficients, 0, self->length * sizeof (double));
}

static inline void
gain_affine_widen (GainAffine *self, double radius)
{
  self->slack = (self->slack + radius) * (1 + 4 * DBL_EPSILON);
}

/* self += factor · other. The coefficients of @other beyond the length of @self are zero. */
static inline void
gain_affine_add_scaled (GainAffine *self, double factor, const GainAffine *other)
{
  double size = fabs (factor);

  if (factor == 0)
    return;
  gain_vector_add_scaled (self->coefficients, factor, other->coefficients, MIN (other->length, self->length));
  self->mass = (self->mass + size * other->mass) * (1 + 4 * DBL_EPSILON);
  gain_affine_widen (self, size * other->slack + GAIN_TINY
                               + 2 * DBL_EPSILON
                                     * (self->mass + fabs (self->center) + size * fabs (other->center)));
  self->center += factor * other->center;
}

static inline void
gain_affine_add_interval (GainAffine *self, GainInterval interval)
{
  self->center += gain_interval_middle (interval);
  gain_affine_widen (self, gain_interval_radius (interval) + DBL_EPSILON * fabs (self->center));
}

/* self += a · b, where the forms' values lie in @a_range and @b_range. */
static inline void
gain_affine_add_product (
    GainAffine *self, const GainAffine *a, GainInterval a_range, const GainAffine *b, GainInterval b_range)
{
  double a_middle = gain_interval_middle (a_range);
  double b_middle = gain_interval_middle (b_range);
  double both = a_middle * b_middle;

  gain_affine_add_scaled (self, a_middle, b);
  gain_affine_add_scaled (self, b_middle, a);
  gain_affine_add_interval (self, gain_interval_point (-both));
  gain_affine_widen (self, gain_interval_radius (a_range) * gain_interval_radius (b_range)
                               + DBL_EPSILON * fabs (both) + GAIN_TINY);
}

/* self += factor · other, for any factor in an interval, where the value of @other lies in @range. */
static inline void
gain_affine_add_scaled_by_any (GainAffine *self,
                               GainInterval factor,
                               const GainAffine *other,
                               GainInterval range)
{
  gain_affine_add_scaled (self, gain_interval_middle (factor), other);
  gain_affine_widen (self, gain_interval_radius (factor) * gain_interval_peak (range) + GAIN_TINY);
}

/* Also tightens the form's mass. */
static inline GainInterval
gain_affine_range (GainAffine *self)
{
  double radius;

  self->mass = gain_vector_mass (self->coefficients, self->length) * (1 + (self->length + 4) * DBL_EPSILON);
  radius = self->mass + self->slack;
  radius += 4 * DBL_EPSILON * (radius + fabs (self->center));
  return isfinite (radius) ? (GainInterval){ self->center - radius, self->center + radius }
                           : (GainInterval){ NAN, NAN };
}

/* Gives the slack to a symbol that no form has used yet, so that later forms can cancel it. */
static inline void
gain_affine_name_slack (GainAffine *self, guint symbol)
{
  self->coefficients[symbol] = self->slack;
  self->mass = (self->mass + self->slack) * (1 + 2 * DBL_EPSILON);
  self->slack = 0;
}
