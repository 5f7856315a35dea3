/* The loops that proofs use, against MPFR. The proofs bound their rounding in advance, so they must round as
 * is assumed there, in the vector lanes and in the rest alike. */
#include "numeric/gain-vector-private.h"
#include "random-double.h"

#include <mpfr.h>

#define MAX_LENGTH 19
#define N_ROUNDS 400
#define PRECISION 400 /* holds any sum of products of these operands */

typedef struct
{
  gsize length;
  double factor;
  double a[MAX_LENGTH];
  double b[MAX_LENGTH];
} Operands;

static Operands
operands_for (guint seed)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  Operands self = { seed % (MAX_LENGTH + 1), random_double (random, -20, 20) };

  for (gsize i = 0; i < MAX_LENGTH; i++)
    {
      self.a[i] = random_double (random, -20, 20);
      self.b[i] = random_double (random, -20, 20);
    }
  return self;
}

static double
rounded_twice (double to, double factor, double a)
{
  MPFR_DECL_INIT (x, DBL_MANT_DIG);

  mpfr_set_d (x, a, MPFR_RNDN);
  mpfr_mul_d (x, x, factor, MPFR_RNDN);
  mpfr_add_d (x, x, to, MPFR_RNDN);
  return mpfr_get_d (x, MPFR_RNDN);
}

static void
test_each_element_rounds_to_nearest (void)
{
  for (guint seed = 0; seed < N_ROUNDS; seed++)
    {
      Operands given = operands_for (seed);
      Operands scaled = given;
      Operands magnitudes = given;

      gain_vector_add_scaled (scaled.b, given.factor, given.a, given.length);
      gain_vector_add_magnitude (magnitudes.b, given.factor, given.a, given.length);
      for (gsize i = 0; i < MAX_LENGTH; i++)
        {
          double factor = i < given.length ? given.factor : 0;

          g_assert_cmpfloat (scaled.b[i], ==, rounded_twice (given.b[i], factor, given.a[i]));
          g_assert_cmpfloat (magnitudes.b[i], ==, rounded_twice (given.b[i], factor, fabs (given.a[i])));
        }
    }
}

/* In whatever order it is taken, a sum of n products errs by less than n epsilons of their magnitudes. */
static void
assert_is_dot_product (double got, const double *a, const double *b, gsize length)
{
  MPFR_DECL_INIT (error, PRECISION);
  MPFR_DECL_INIT (term, PRECISION);
  double mass = 0;

  mpfr_set_d (error, got, MPFR_RNDN);
  for (gsize i = 0; i < length; i++)
    {
      mpfr_set_d (term, a[i], MPFR_RNDN);
      mpfr_mul_d (term, term, b[i], MPFR_RNDN);
      mpfr_sub (error, error, term, MPFR_RNDN);
      mass += fabs (a[i] * b[i]);
    }
  g_assert_cmpfloat (fabs (mpfr_get_d (error, MPFR_RNDA)), <=, length * DBL_EPSILON * mass);
}

static void
test_sums_keep_the_usual_bound (void)
{
  for (guint seed = 0; seed < N_ROUNDS; seed++)
    {
      Operands given = operands_for (seed);
      double signs[MAX_LENGTH] = { 0 };
      double peak = 0;

      for (gsize i = 0; i < given.length; i++)
        {
          signs[i] = copysign (1, given.a[i]);
          peak = fmax (fabs (given.a[i]), peak);
        }
      assert_is_dot_product (gain_vector_dot (given.a, given.b, given.length), given.a, given.b,
                             given.length);
      assert_is_dot_product (gain_vector_mass (given.a, given.length), given.a, signs, given.length);
      g_assert_cmpfloat (gain_vector_peak (given.a, given.length), ==, peak);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/numeric/vector/each-element-rounds-to-nearest", test_each_element_rounds_to_nearest);
  g_test_add_func ("/numeric/vector/sums-keep-the-usual-bound", test_sums_keep_the_usual_bound);
  return g_test_run ();
}
