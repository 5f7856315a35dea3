#include "numeric/gain-vector-private.h"

#include "numeric/gain-interval-private.h"

#define LANES 4

typedef double Lanes __attribute__ ((vector_size (LANES * sizeof (double)), aligned (8), may_alias));
typedef gint64 Mask __attribute__ ((vector_size (LANES * sizeof (double))));

#define AT(array, i) (*(Lanes *) ((array) + (i)))
#define MAGNITUDE(lanes) ((Lanes) ((Mask) (lanes) &G_MAXINT64))
#define LARGER(a, b) ((Lanes) (((Mask) (a) & ((a) > (b))) | ((Mask) (b) & ~((a) > (b)))))
#define TOTAL(lanes) (((lanes)[0] + (lanes)[1]) + ((lanes)[2] + (lanes)[3]))
#define LARGEST(lanes) gain_max (gain_max ((lanes)[0], (lanes)[1]), gain_max ((lanes)[2], (lanes)[3]))

GAIN_HOT void
gain_vector_add_scaled (double *to, double factor, const double *a, gsize length)
{
  gsize i = 0;

  for (; i + LANES <= length; i += LANES)
    AT (to, i) += factor * AT (a, i);
  for (; i < length; i++)
    to[i] += factor * a[i];
}

GAIN_HOT void
gain_vector_add_magnitude (double *to, double factor, const double *a, gsize length)
{
  gsize i = 0;

  for (; i + LANES <= length; i += LANES)
    AT (to, i) += factor * MAGNITUDE (AT (a, i));
  for (; i < length; i++)
    to[i] += factor * fabs (a[i]);
}

GAIN_HOT void
gain_vector_add_product (double *to, double factor, const double *a, const double *b, gsize length)
{
  gsize i = 0;

  for (; i + LANES <= length; i += LANES)
    AT (to, i) += factor * AT (a, i) * AT (b, i);
  for (; i < length; i++)
    to[i] += factor * a[i] * b[i];
}

GAIN_HOT void
gain_vector_add_product_magnitude (double *to, double factor, const double *a, const double *b, gsize length)
{
  gsize i = 0;

  for (; i + LANES <= length; i += LANES)
    AT (to, i) += factor * MAGNITUDE (AT (a, i) * AT (b, i));
  for (; i < length; i++)
    to[i] += factor * fabs (a[i] * b[i]);
}

GAIN_HOT void
gain_vector_blend (
    double *to, double a_factor, const double *a, double b_factor, const double *b, gsize length)
{
  gsize i = 0;

  for (; i + LANES <= length; i += LANES)
    AT (to, i) = a_factor * AT (a, i) + b_factor * AT (b, i);
  for (; i < length; i++)
    to[i] = a_factor * a[i] + b_factor * b[i];
}

GAIN_HOT double
gain_vector_weighted_square (const double *a, const double *b, gsize length)
{
  Lanes sums = { 0 };
  double rest = 0;
  gsize i = 0;

  for (; i + LANES <= length; i += LANES)
    sums += AT (a, i) * AT (b, i) * (AT (a, i) * AT (b, i));
  for (; i < length; i++)
    rest += a[i] * b[i] * (a[i] * b[i]);
  return TOTAL (sums) + rest;
}

GAIN_HOT double
gain_vector_mass (const double *a, gsize length)
{
  Lanes sums = { 0 };
  double rest = 0;
  gsize i = 0;

  for (; i + LANES <= length; i += LANES)
    sums += MAGNITUDE (AT (a, i));
  for (; i < length; i++)
    rest += fabs (a[i]);
  return TOTAL (sums) + rest;
}

GAIN_HOT double
gain_vector_dot (const double *a, const double *b, gsize length)
{
  Lanes sums = { 0 };
  double rest = 0;
  gsize i = 0;

  for (; i + LANES <= length; i += LANES)
    sums += AT (a, i) * AT (b, i);
  for (; i < length; i++)
    rest += a[i] * b[i];
  return TOTAL (sums) + rest;
}

GAIN_HOT double
gain_vector_peak (const double *a, gsize length)
{
  Lanes peaks = { 0 };
  double rest = 0;
  gsize i = 0;

  for (; i + LANES <= length; i += LANES)
    peaks = LARGER (MAGNITUDE (AT (a, i)), peaks);
  for (; i < length; i++)
    rest = gain_max (fabs (a[i]), rest);
  return gain_max (LARGEST (peaks), rest);
}

GAIN_HOT double
gain_vector_peak_product (const double *a, const double *b, gsize length)
{
  Lanes peaks = { 0 };
  double rest = 0;
  gsize i = 0;

  for (; i + LANES <= length; i += LANES)
    {
      Lanes next = MAGNITUDE (AT (a, i) * AT (b, i));

      peaks = LARGER (next, peaks);
    }
  for (; i < length; i++)
    rest = gain_max (fabs (a[i] * b[i]), rest);
  return gain_max (LARGEST (peaks), rest);
}

GAIN_HOT double
gain_vector_peak_sum (const double *a, const double *b, gsize length, double *sum)
{
  Lanes peaks = { 0 };
  Lanes sums = { 0 };
  double peak;
  gsize i = 0;

  for (; i + LANES <= length; i += LANES)
    {
      Lanes next = MAGNITUDE (AT (a, i)) + AT (b, i);

      peaks = LARGER (next, peaks);
      sums += next;
    }
  peak = LARGEST (peaks);
  *sum = TOTAL (sums);
  for (; i < length; i++)
    {
      peak = gain_max (fabs (a[i]) + b[i], peak);
      *sum += fabs (a[i]) + b[i];
    }
  return peak;
}
