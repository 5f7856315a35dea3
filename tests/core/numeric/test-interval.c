/* Interval arithmetic against MPFR, which rounds each operation correctly. */
#include "numeric/gain-interval-private.h"
#include "random-double.h"

#include <mpfr.h>

#define N_RANDOM 20000

typedef int (*Binary) (mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t);
typedef int (*Unary) (mpfr_ptr, mpfr_srcptr, mpfr_rnd_t);

/* How far an end may be from the nearest double that would do. */
typedef enum
{
  FIT_EXACT,
  FIT_ONE_STEP,
  FIT_LIBM,
} Fit;

/* Where results underflow or overflow, and where the code changes its method. */
static const double edges[] = {
  0, DBL_TRUE_MIN,    3 * DBL_TRUE_MIN, DBL_MIN,  GAIN_TINY, 0x1.8p-537, 1 - DBL_EPSILON / 2,
  1, 1 + DBL_EPSILON, 0x1p512,          0x1p1022, DBL_MAX,   INFINITY,
};

/* The narrowest interval of doubles round the true result of whichever function is given. It is empty for
 * such as 0 · ∞, as an infinite end is no member. */
static GainInterval
reference (Binary binary, Unary unary, double a, double b)
{
  const mpfr_rnd_t ways[] = { MPFR_RNDD, MPFR_RNDU };
  MPFR_DECL_INIT (x, DBL_MANT_DIG);
  MPFR_DECL_INIT (y, DBL_MANT_DIG);
  double ends[2];

  for (int i = 0; i < 2; i++)
    {
      mpfr_set_d (x, a, MPFR_RNDN);
      mpfr_set_d (y, b, MPFR_RNDN);
      (void) (binary != NULL ? binary (x, x, y, ways[i]) : unary (x, x, ways[i]));
      ends[i] = mpfr_get_d (x, ways[i]);
    }
  return isnan (ends[0]) ? GAIN_INTERVAL_EMPTY : (GainInterval){ ends[0], ends[1] };
}

static GainInterval
corners (Binary operation, GainInterval a, GainInterval b)
{
  bool has_zero = gain_interval_contains (a, 0) || gain_interval_contains (b, 0);
  GainInterval hull = operation == mpfr_mul && has_zero ? gain_interval_point (0) : GAIN_INTERVAL_EMPTY;

  for (int i = 0; i < 4; i++)
    hull = gain_interval_hull (hull,
                               reference (operation, NULL, i & 1 ? a.low : a.high, i & 2 ? b.low : b.high));
  return hull;
}

static GainInterval
rising (Unary function, GainInterval a)
{
  return (GainInterval){ reference (NULL, function, a.low, 0).low,
                         reference (NULL, function, a.high, 0).high };
}

static double
highest_end (double best, Fit fit)
{
  return fit == FIT_EXACT      ? best
         : fit == FIT_ONE_STEP ? nextafter (best, INFINITY)
                               : best + 32 * DBL_EPSILON * fabs (best) + 2 * DBL_MIN;
}

static void
assert_fits (
    const char *operation, GainInterval a, GainInterval b, GainInterval got, GainInterval best, Fit fit)
{
  if (!(got.low <= best.low && got.high >= best.high && -got.low <= highest_end (-best.low, fit)
        && got.high <= highest_end (best.high, fit)))
    g_error ("%s of [%a, %a] and [%a, %a] is [%a, %a], and MPFR has [%a, %a]", operation, a.low, a.high,
             b.low, b.high, got.low, got.high, best.low, best.high);
}

static void
try_pair (GainInterval a, GainInterval b, Fit fit)
{
  assert_fits ("add", a, b, gain_interval_add (a, b), corners (mpfr_add, a, b), fit);
  assert_fits ("sub", a, b, gain_interval_sub (a, b), corners (mpfr_sub, a, b), fit);
  assert_fits ("mul", a, b, gain_interval_mul (a, b), corners (mpfr_mul, a, b), fit);
  assert_fits ("div", a, b, gain_interval_div (a, b),
               gain_interval_contains (b, 0) ? GAIN_INTERVAL_ALL : corners (mpfr_div, a, b), fit);
  if (isfinite (b.low))
    assert_fits ("scale", a, b, gain_interval_scale (a, b.low),
                 corners (mpfr_mul, a, gain_interval_point (b.low)), fit);
  if (b.high >= 0)
    assert_fits ("widen", a, b, gain_interval_widen (a, b.high),
                 corners (mpfr_add, a, (GainInterval){ -b.high, b.high }), fit);
}

static void
try_functions (GainInterval a)
{
  GainInterval positive = { fmax (a.low, 0), a.high };

  assert_fits ("exp", a, a, gain_interval_exp (a), rising (mpfr_exp, a), FIT_LIBM);
  assert_fits ("tanh", a, a, gain_interval_tanh (a), rising (mpfr_tanh, a), FIT_LIBM);
  assert_fits ("log", a, a, gain_interval_log (a),
               a.high > 0 ? rising (mpfr_log, positive) : GAIN_INTERVAL_ALL, FIT_LIBM);
}

static void
try_single (GainInterval a, Fit fit)
{
  GainInterval positive = { fmax (a.low, 0), fmax (a.high, 0) };
  GainInterval magnitude = { gain_interval_contains (a, 0) ? 0 : fmin (fabs (a.low), fabs (a.high)),
                             fmax (fabs (a.low), fabs (a.high)) };

  assert_fits ("square", a, a, gain_interval_square (a), rising (mpfr_sqr, magnitude), fit);
  assert_fits ("sqrt", a, a, gain_interval_sqrt (a), rising (mpfr_sqrt, positive), fit);
  try_functions (a);
  g_assert_cmpfloat (gain_interval_square (a).low, >=, 0);
  g_assert_cmpfloat (gain_interval_peak (a), ==, magnitude.high);
  if (gain_interval_is_finite (a))
    {
      GainInterval offsets = corners (mpfr_sub, a, gain_interval_point (gain_interval_middle (a)));

      g_assert_cmpfloat (gain_interval_radius (a), >=, fmax (-offsets.low, offsets.high));
    }
}

static void
try_at_random (int min_log2, int max_log2, Fit fit)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (int i = 0; i < N_RANDOM / 2; i++)
    {
      GainInterval a = random_interval (random, min_log2, max_log2);

      try_pair (a, random_interval (random, min_log2, max_log2), fit);
      try_single (a, fit);
    }
}

static void
test_rounds_outward_and_no_further (void)
{
  try_at_random (-6, 6, FIT_EXACT);
}

static void
test_holds_at_all_magnitudes (void)
{
  try_at_random (-1074, 1023, FIT_ONE_STEP);
}

/* Sums of the first and products of the second are subnormal, or nearly. */
static void
test_holds_through_underflow (void)
{
  try_at_random (-1074, -950, FIT_ONE_STEP);
  try_at_random (-545, -470, FIT_ONE_STEP);
}

static void
test_holds_through_overflow (void)
{
  try_at_random (1018, 1023, FIT_ONE_STEP);
  try_at_random (508, 516, FIT_ONE_STEP);
}

static double
signed_edge (gsize index)
{
  return index % 2 == 0 ? edges[index / 2] : -edges[index / 2];
}

static void
test_holds_for_all_pairs_of_edges (void)
{
  g_autoptr (GArray) array = g_array_new (FALSE, FALSE, sizeof (GainInterval));

  for (gsize low = 0; low < 2 * G_N_ELEMENTS (edges); low++)
    for (gsize high = 0; high < 2 * G_N_ELEMENTS (edges); high++)
      {
        GainInterval a = { signed_edge (low), signed_edge (high) };

        if (a.low <= a.high && a.low < INFINITY && a.high > -INFINITY)
          g_array_append_val (array, a);
      }

  for (guint i = 0; i < array->len; i++)
    {
      try_single (g_array_index (array, GainInterval, i), FIT_ONE_STEP);
      for (guint k = 0; k < array->len; k++)
        try_pair (g_array_index (array, GainInterval, i), g_array_index (array, GainInterval, k),
                  FIT_ONE_STEP);
    }
}

/* The proofs rest on this machine's exp(), log() and tanh(). */
static void
test_allows_for_the_c_library (void)
{
  static const GainInterval stretches[] = {
    { -750, -700 },         /* exp underflows */
    { 700, 712 },           /* exp overflows */
    { -25, 25 },            /* tanh reaches ±1 */
    { -1.5, 1.5 },          /* where cells work */
    { 1 - 1e-9, 1 + 1e-9 }, /* log cancels */
    { -1e-7, 1e-7 },        /* tanh leaves the diagonal */
  };
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (int i = 0; i < N_RANDOM; i++)
    {
      GainInterval stretch = stretches[i % G_N_ELEMENTS (stretches)];

      try_functions (gain_interval_point (g_rand_double_range (random, stretch.low, stretch.high)));
    }
}

static void
test_powers_of_two_are_exact (void)
{
  for (int exponent = -1022; exponent <= 1022; exponent++)
    g_assert_cmpfloat (gain_power_of_two (exponent), ==, reference (NULL, mpfr_exp2, exponent, 0).low);
}

int
main (int argc, char **argv)
{
  int status;

  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/numeric/interval/rounds-outward-and-no-further", test_rounds_outward_and_no_further);
  g_test_add_func ("/numeric/interval/holds-at-all-magnitudes", test_holds_at_all_magnitudes);
  g_test_add_func ("/numeric/interval/holds-through-underflow", test_holds_through_underflow);
  g_test_add_func ("/numeric/interval/holds-through-overflow", test_holds_through_overflow);
  g_test_add_func ("/numeric/interval/holds-for-all-pairs-of-edges", test_holds_for_all_pairs_of_edges);
  g_test_add_func ("/numeric/interval/allows-for-the-c-library", test_allows_for_the_c_library);
  g_test_add_func ("/numeric/interval/powers-of-two-are-exact", test_powers_of_two_are_exact);
  status = g_test_run ();
  mpfr_free_cache ();
  return status;
}
