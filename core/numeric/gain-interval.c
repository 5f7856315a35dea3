#include "numeric/gain-interval-private.h"

/* The C libraries document at most 3 units in the last place for exp, log and tanh. This allows 16. */
#define LIBM_ERROR (16 * DBL_EPSILON)

GainInterval
gain_interval_mul (GainInterval a, GainInterval b)
{
  if (a.low >= 0)
    return (GainInterval){ gain_mul_down (b.low < 0 ? a.high : a.low, b.low),
                           gain_mul_up (b.high < 0 ? a.low : a.high, b.high) };
  if (a.high <= 0)
    return (GainInterval){ gain_mul_down (b.high < 0 ? a.high : a.low, b.high),
                           gain_mul_up (b.low < 0 ? a.low : a.high, b.low) };
  if (b.low >= 0)
    return gain_interval_scale (a, b.high);
  if (b.high <= 0)
    return gain_interval_scale (a, b.low);
  return gain_interval_hull (gain_interval_scale (a, b.low), gain_interval_scale (a, b.high));
}

GainInterval
gain_interval_square (GainInterval a)
{
  double least = gain_max (0, gain_max (a.low, -a.high));
  double peak = gain_interval_peak (a);

  return (GainInterval){ gain_mul_down (least, least), gain_mul_up (peak, peak) };
}

/* For b > 0. */
static double
div_up (double a, double b)
{
  double quotient = a / b;

  if (a == 0 || (quotient == 0 && a < 0))
    return 0;
  if (isnan (quotient))
    return a > 0 ? INFINITY : 0;
  if (!(fabs (quotient) > GAIN_TINY && fabs (a) > GAIN_TINY && isfinite (quotient)))
    return nextafter (quotient, INFINITY);
  return gain_step_up_if (quotient, fma (quotient, b, -a) < 0);
}

GainInterval
gain_interval_div (GainInterval a, GainInterval b)
{
  if (b.high < 0)
    {
      a = gain_interval_negate (a);
      b = gain_interval_negate (b);
    }
  if (!(b.low > 0))
    return GAIN_INTERVAL_ALL;
  return (GainInterval){ -div_up (-a.low, a.low < 0 ? b.low : b.high),
                         div_up (a.high, a.high < 0 ? b.high : b.low) };
}

GainInterval
gain_interval_sqrt (GainInterval a)
{
  double low = sqrt (gain_max (a.low, 0));
  double high = sqrt (gain_max (a.high, 0));

  if (low > 0 && gain_mul_up (low, low) > a.low)
    low = nextafter (low, 0);
  if (gain_mul_down (high, high) < a.high)
    high = nextafter (high, INFINITY);
  return (GainInterval){ low, high };
}

static double
libm_up (double result)
{
  return isinf (result) ? gain_max (result, -DBL_MAX) : result + (fabs (result) * LIBM_ERROR + DBL_MIN);
}

static double
libm_down (double result)
{
  return -libm_up (-result);
}

GainInterval
gain_interval_exp (GainInterval a)
{
  return (GainInterval){ gain_max (libm_down (exp (a.low)), a.low >= 0 ? 1 : 0),
                         gain_min (libm_up (exp (a.high)), a.high <= 0 ? 1 : INFINITY) };
}

GainInterval
gain_interval_log (GainInterval a)
{
  if (!(a.high > 0))
    return GAIN_INTERVAL_ALL;
  return (GainInterval){ a.low == 1 ? 0 : libm_down (log (gain_max (a.low, 0))),
                         a.high == 1 ? 0 : libm_up (log (a.high)) };
}

GainInterval
gain_interval_tanh (GainInterval a)
{
  return (GainInterval){ gain_max (libm_down (tanh (a.low)), a.low >= 0 ? 0 : -1),
                         gain_min (libm_up (tanh (a.high)), a.high <= 0 ? 0 : 1) };
}
