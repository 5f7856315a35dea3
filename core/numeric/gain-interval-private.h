/* Closed intervals of reals whose operations round outward.
 *
 * A result that is exact stays exact, so that x² + y² is provably not below zero. The rounding mode is never
 * changed: each operation recovers its own rounding error and steps outward only if it has to. */
#pragma once

#include <float.h>
#include <glib.h>
#include <math.h>
#include <stdbool.h>
#include <string.h>

typedef struct
{
  double low;
  double high;
} GainInterval;

#define GAIN_INTERVAL_ALL ((GainInterval){ -INFINITY, INFINITY })
#define GAIN_INTERVAL_EMPTY ((GainInterval){ INFINITY, -INFINITY })

/* Below this, the rounding error of a product may itself underflow. */
#define GAIN_TINY 0x1p-960

/* Unlike fmin() and fmax(), these compile to one instruction. A NaN in @a gives @b. */
static inline double
gain_min (double a, double b)
{
  return a < b ? a : b;
}

static inline double
gain_max (double a, double b)
{
  return a > b ? a : b;
}

/* The next double above @x if @step, else @x. With @step, @x is neither zero nor +∞. */
static inline double
gain_step_up_if (double x, bool step)
{
  gint64 bits;

  memcpy (&bits, &x, sizeof bits);
  bits += ((bits >> 63) | 1) & -(gint64) step;
  memcpy (&x, &bits, sizeof x);
  return x;
}

/* The least double that is not below a + b, by Knuth's two-sum. */
static inline double
gain_add_up (double a, double b)
{
  double sum = a + b;
  double b_part = sum - a;

  if (G_UNLIKELY (!(fabs (sum) < 0x1p1022 && fabs (a) < 0x1p1022)))
    return isnan (sum) ? INFINITY : nextafter (sum, INFINITY);
  return gain_step_up_if (sum, (a - (sum - b_part)) + (b - b_part) > 0);
}

static inline double
gain_add_down (double a, double b)
{
  return -gain_add_up (-a, -b);
}

/* A double that is not below a · b. Zero times anything is zero: an infinite end is a bound, not a member. */
static inline double
gain_mul_up (double a, double b)
{
  double product = a * b;

  if (G_UNLIKELY (!(fabs (product) > GAIN_TINY && fabs (product) <= DBL_MAX)))
    {
      if (a == 0 || b == 0)
        return 0;
      return product == 0 && signbit (product) ? 0 : nextafter (product, INFINITY);
    }
  return gain_step_up_if (product, fma (a, b, -product) > 0);
}

static inline double
gain_mul_down (double a, double b)
{
  return -gain_mul_up (-a, b);
}

static inline GainInterval
gain_interval_point (double x)
{
  return (GainInterval){ x, x };
}

/* [−radius, radius] */
static inline GainInterval
gain_interval_ball (double radius)
{
  return (GainInterval){ -radius, radius };
}

static inline bool
gain_interval_is_empty (GainInterval a)
{
  return a.low > a.high;
}

static inline bool
gain_interval_is_finite (GainInterval a)
{
  return isfinite (a.low) && isfinite (a.high);
}

static inline bool
gain_interval_contains (GainInterval a, double x)
{
  return a.low <= x && x <= a.high;
}

/* The largest magnitude of a member. */
static inline double
gain_interval_peak (GainInterval a)
{
  return gain_max (-a.low, a.high);
}

/* The end that is further from zero. */
static inline double
gain_interval_further_end (GainInterval a)
{
  return a.high >= -a.low ? a.high : a.low;
}

static inline double
gain_interval_middle (GainInterval a)
{
  return 0.5 * a.low + 0.5 * a.high;
}

/* No member is further than this from gain_interval_middle(). */
static inline double
gain_interval_radius (GainInterval a)
{
  double middle = gain_interval_middle (a);

  return gain_max (a.high - middle, middle - a.low) * (1 + 2 * DBL_EPSILON);
}

static inline GainInterval
gain_interval_hull (GainInterval a, GainInterval b)
{
  return (GainInterval){ gain_min (a.low, b.low), gain_max (a.high, b.high) };
}

/* The intersection. An end of @a that is NaN says nothing, and gives @b's. */
static inline GainInterval
gain_interval_meet (GainInterval a, GainInterval b)
{
  return (GainInterval){ gain_max (a.low, b.low), gain_min (a.high, b.high) };
}

static inline GainInterval
gain_interval_negate (GainInterval a)
{
  return (GainInterval){ -a.high, -a.low };
}

static inline GainInterval
gain_interval_add (GainInterval a, GainInterval b)
{
  return (GainInterval){ gain_add_down (a.low, b.low), gain_add_up (a.high, b.high) };
}

static inline GainInterval
gain_interval_sub (GainInterval a, GainInterval b)
{
  return gain_interval_add (a, gain_interval_negate (b));
}

static inline GainInterval
gain_interval_widen (GainInterval a, double radius)
{
  return gain_interval_add (a, gain_interval_ball (radius));
}

static inline GainInterval
gain_interval_scale (GainInterval a, double factor)
{
  double low = factor < 0 ? a.high : a.low;
  double high = factor < 0 ? a.low : a.high;

  return (GainInterval){ gain_mul_down (low, factor), gain_mul_up (high, factor) };
}

GainInterval gain_interval_mul (GainInterval a, GainInterval b);
GainInterval gain_interval_square (GainInterval a);
/* Everything, if @b holds zero. */
GainInterval gain_interval_div (GainInterval a, GainInterval b);
/* Of max(a, 0). */
GainInterval gain_interval_sqrt (GainInterval a);
GainInterval gain_interval_exp (GainInterval a);
/* Unbounded below, if @a reaches zero. */
GainInterval gain_interval_log (GainInterval a);
GainInterval gain_interval_tanh (GainInterval a);

/* For |exponent| ≤ 1022. It is several times faster than ldexp(). */
static inline double
gain_power_of_two (int exponent)
{
  guint64 bits = (guint64) (exponent + 1023) << 52;
  double power;

  memcpy (&power, &bits, sizeof power);
  return power;
}
