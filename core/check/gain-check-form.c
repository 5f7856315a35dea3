#include "check/gain-check-form-private.h"

/* A product and a sum each err by half an epsilon of the mass. The rest, and the floor, cover underflow. */
static void
count_rounding (GainCheckForm *self)
{
  self->slack = gain_add_up (self->slack, gain_max (1e-300, 1.25 * DBL_EPSILON * self->mass));
}

static double
sum_of_magnitudes (const GainCheckForm *self)
{
  double sum = 0;
  guint n_roundings = 0;

  for (guint k = 0; k < self->n_symbols; k++)
    {
      sum += fabs (self->coefficients[k]);
      n_roundings += self->coefficients[k] != 0;
    }
  return gain_mul_up (sum, 1 + n_roundings * DBL_EPSILON);
}

void
gain_check_form_set_zero (GainCheckForm *self, guint n_symbols)
{
  *self = (GainCheckForm){ .n_symbols = n_symbols, .coefficients = self->coefficients };
  memset (self->coefficients, 0, n_symbols * sizeof (double));
}

void
gain_check_form_add (GainCheckForm *self, double factor, const GainCheckForm *other)
{
  double *restrict to = self->coefficients;
  const double *restrict from = other->coefficients;

  if (factor == 0)
    return;

  for (guint k = 0; k < other->n_symbols; k++)
    to[k] += factor * from[k];
  self->center += factor * other->center;
  self->slack = gain_add_up (self->slack, gain_mul_up (fabs (factor), other->slack));
  self->mass = gain_add_up (self->mass, gain_mul_up (fabs (factor), other->mass));
  if (other->mass != 0)
    count_rounding (self);
}

void
gain_check_form_add_interval (GainCheckForm *self, GainInterval interval)
{
  GainInterval sum = gain_interval_add (gain_interval_point (self->center), interval);

  self->center = gain_interval_middle (sum);
  self->slack = gain_add_up (self->slack, gain_interval_radius (sum));
  self->mass = gain_add_up (self->mass, gain_interval_peak (sum));
}

void
gain_check_form_add_scaled (GainCheckForm *self,
                            GainInterval factor,
                            const GainCheckForm *other,
                            GainInterval range)
{
  double rest = gain_mul_up (gain_interval_radius (factor), gain_interval_peak (range));

  gain_check_form_add (self, gain_interval_middle (factor), other);
  self->slack = gain_add_up (self->slack, rest);
}

/* p·q = p₀·q + q₀·p − p₀·q₀ + (p − p₀)·(q − q₀) */
void
gain_check_form_add_product (GainCheckForm *self,
                             const GainCheckForm *p,
                             GainInterval p_range,
                             const GainCheckForm *q,
                             GainInterval q_range)
{
  double p_middle = gain_interval_middle (p_range);
  double q_middle = gain_interval_middle (q_range);
  double rest = gain_mul_up (gain_interval_radius (p_range), gain_interval_radius (q_range));

  gain_check_form_add (self, p_middle, q);
  gain_check_form_add (self, q_middle, p);
  gain_check_form_add_interval (
      self, gain_interval_widen (gain_interval_scale (gain_interval_point (p_middle), -q_middle), rest));
}

GainInterval
gain_check_form_range (const GainCheckForm *self)
{
  double radius = gain_add_up (sum_of_magnitudes (self), self->slack);

  if (!isfinite (radius) || !isfinite (self->center))
    return GAIN_INTERVAL_ALL;
  return gain_interval_widen (gain_interval_point (self->center), radius);
}

double
gain_check_form_fit (const GainCheckForm *self, const GainCheckForm *other)
{
  double along = 0;
  double norm = 0;

  for (guint k = 0; k < other->n_symbols; k++)
    {
      along += self->coefficients[k] * other->coefficients[k];
      norm += other->coefficients[k] * other->coefficients[k];
    }
  return isfinite (along / norm) ? along / norm : 0;
}

void
gain_check_form_seal (GainCheckForm *self, GainInterval range)
{
  double spread = sum_of_magnitudes (self);
  /* A select's slack often equals its radius, and rounding must not decide that case. */
  double widest = gain_interval_radius (range) * (1 + 0x1p-30) + 0x1p-40 * (fabs (self->center) + spread);

  if (!isfinite (self->center + spread + self->slack) || self->slack > widest)
    {
      gain_check_form_set_zero (self, self->n_symbols);
      gain_check_form_add_interval (self, range);
      spread = 0;
    }
  self->coefficients[self->n_symbols - 1] = self->slack;
  self->mass = gain_add_up (fabs (self->center), gain_add_up (spread, self->slack));
  self->slack = 0;
}
