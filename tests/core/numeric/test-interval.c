#include "numeric/gain-interval-private.h"

#include <mpfr.h>

typedef int (*Binary) (mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t);
typedef int (*Unary) (mpfr_ptr, mpfr_srcptr, mpfr_rnd_t);

/* The narrowest interval of doubles round the true result of whichever function is given. */
static GainInterval
reference (Binary binary, Unary unary, double a, double b)
{
  const mpfr_rnd_t ways[] = { MPFR_RNDD, MPFR_RNDU };
  double ends[2];
  mpfr_t x, y;

  mpfr_inits2 (DBL_MANT_DIG, x, y, NULL);
  for (int i = 0; i < 2; i++)
    {
      mpfr_set_d (x, a, MPFR_RNDN);
      mpfr_set_d (y, b, MPFR_RNDN);
      (void) (binary != NULL ? binary (x, x, y, ways[i]) : unary (x, x, ways[i]));
      ends[i] = mpfr_get_d (x, ways[i]);
    }
  mpfr_clears (x, y, NULL);
  return (GainInterval){ ends[0], ends[1] };
}

/* Some have few digits, so that results are often exact. */
static GainInterval
random_interval (GRand *random, bool extreme)
{
  double ends[2];

  for (int i = 0; i < 2; i++)
    {
      double digits = g_rand_boolean (random) ? g_rand_int_range (random, -8, 9) / 8.0
                                              : g_rand_double_range (random, -1, 1);

      ends[i] =
          ldexp (digits, extreme ? g_rand_int_range (random, -1074, 1024) : g_rand_int_range (random, -6, 7));
    }
  return (GainInterval){ fmin (ends[0], ends[1]), fmax (ends[0], ends[1]) };
}

static void
assert_encloses (GainInterval outer, GainInterval inner, bool tightly)
{
  g_assert_cmpfloat (outer.low, <=, inner.low);
  g_assert_cmpfloat (outer.high, >=, inner.high);
  g_assert_true (!tightly || (outer.low == inner.low && outer.high == inner.high));
}

static GainInterval
corners (Binary operation, GainInterval a, GainInterval b)
{
  GainInterval hull = GAIN_INTERVAL_EMPTY;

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

static void
test_rounds_outward_and_no_further (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (int i = 0; i < 20000; i++)
    {
      bool extreme = i % 2 == 0;
      GainInterval a = random_interval (random, extreme);
      GainInterval b = random_interval (random, extreme);

      assert_encloses (gain_interval_add (a, b), corners (mpfr_add, a, b), !extreme);
      assert_encloses (gain_interval_sub (a, b), corners (mpfr_sub, a, b), !extreme);
      assert_encloses (gain_interval_mul (a, b), corners (mpfr_mul, a, b), !extreme);
      assert_encloses (gain_interval_div (a, b),
                       gain_interval_contains (b, 0) ? GAIN_INTERVAL_ALL : corners (mpfr_div, a, b),
                       !extreme);
      assert_encloses (gain_interval_exp (a), rising (mpfr_exp, a), false);
      assert_encloses (gain_interval_tanh (a), rising (mpfr_tanh, a), false);
      g_assert_cmpfloat (gain_interval_square (a).low, >=, 0);
      if (a.low > 0)
        {
          assert_encloses (gain_interval_square (a), corners (mpfr_mul, a, a), !extreme);
          assert_encloses (gain_interval_sqrt (a), rising (mpfr_sqrt, a), !extreme);
          assert_encloses (gain_interval_log (a), rising (mpfr_log, a), false);
        }
    }
  mpfr_free_cache ();
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/numeric/interval/rounds-outward-and-no-further", test_rounds_outward_and_no_further);
  return g_test_run ();
}
