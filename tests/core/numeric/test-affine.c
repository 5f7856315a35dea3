/* The solver's affine forms and the checker's, side by side, against MPFR.
 *
 * The symbols get values, so each quantity has one. Whatever was rounded on the way to a form, its slack must
 * reach that value. */
#include "check/gain-check-form-private.h"
#include "numeric/gain-affine-private.h"
#include "random-double.h"

#include <mpfr.h>

#define N_SYMBOLS 7 /* the last is kept for a slack */
#define N_INPUTS 3
#define N_QUANTITIES 7
#define N_CHAINS 1500
#define PRECISION 4400 /* holds any sum of products of two doubles */

typedef struct
{
  int min_log2;
  int max_log2;
} Magnitudes;

typedef struct
{
  mpfr_t value;
  GainAffine solver;
  GainCheckForm checker;
  double coefficients[2][N_SYMBOLS];
} Quantity;

typedef struct
{
  GRand *random;
  Magnitudes magnitudes;
  double symbols[N_SYMBOLS];
  Quantity quantities[N_QUANTITIES];
  mpfr_t scratch[2];
  guint n_finite; /* forms that have been compared */
} Chain;

static double
pick_double (Chain *self)
{
  return random_double (self->random, self->magnitudes.min_log2, self->magnitudes.max_log2);
}

static GainInterval
pick_interval (Chain *self)
{
  return g_rand_boolean (self->random)
             ? gain_interval_point (pick_double (self))
             : random_interval (self->random, self->magnitudes.min_log2, self->magnitudes.max_log2);
}

static double
pick_end (Chain *self, GainInterval interval)
{
  return g_rand_boolean (self->random) ? interval.low : interval.high;
}

/* Often as narrow as can be, so that no width hides a rounding error. */
static GainInterval
pick_range (Chain *self, const Quantity *quantity)
{
  GainInterval range = { mpfr_get_d (quantity->value, MPFR_RNDD), mpfr_get_d (quantity->value, MPFR_RNDU) };

  return g_rand_boolean (self->random) ? range : gain_interval_hull (range, pick_interval (self));
}

static void
add_multiple (Chain *self, mpfr_ptr sum, double factor, mpfr_srcptr value)
{
  mpfr_mul_d (self->scratch[0], value, factor, MPFR_RNDN);
  mpfr_add (sum, sum, self->scratch[0], MPFR_RNDN);
}

static void
add_linear_part (Chain *self, mpfr_ptr sum, double sign, double center, const double *coefficients)
{
  mpfr_add_d (sum, sum, sign * center, MPFR_RNDN);
  for (guint k = 0; k < N_SYMBOLS; k++)
    {
      mpfr_set_d (self->scratch[0], sign * coefficients[k], MPFR_RNDN);
      add_multiple (self, sum, self->symbols[k], self->scratch[0]);
    }
}

static void
set_zero (Quantity *quantity)
{
  mpfr_set_zero (quantity->value, 1);
  quantity->solver = (GainAffine){ .coefficients = quantity->coefficients[0], .length = N_SYMBOLS };
  quantity->checker.coefficients = quantity->coefficients[1];
  gain_affine_reset (&quantity->solver, 0);
  gain_check_form_set_zero (&quantity->checker, N_SYMBOLS);
}

static void
set_input (Chain *self, Quantity *input)
{
  set_zero (input);
  input->solver.center = input->checker.center = pick_double (self);
  for (guint k = 0; k + 1 < N_SYMBOLS; k++)
    {
      input->coefficients[0][k] = input->coefficients[1][k] = pick_double (self);
      input->solver.mass = gain_add_up (input->solver.mass, fabs (input->coefficients[0][k]));
    }
  input->checker.mass = gain_add_up (input->solver.mass, fabs (input->checker.center));
  add_linear_part (self, input->value, 1, input->solver.center, input->coefficients[0]);
}

static void
add_term (Chain *self, Quantity *sum, const Quantity *a, const Quantity *b)
{
  GainInterval interval = pick_interval (self);
  double member = pick_end (self, interval);
  GainInterval a_range = pick_range (self, a);
  GainInterval b_range = pick_range (self, b);

  switch (g_rand_int_range (self->random, 0, 4))
    {
    case 0:
      gain_affine_add_scaled (&sum->solver, member, &a->solver);
      gain_check_form_add (&sum->checker, member, &a->checker);
      add_multiple (self, sum->value, member, a->value);
      break;
    case 1:
      gain_affine_add_interval (&sum->solver, interval);
      gain_check_form_add_interval (&sum->checker, interval);
      mpfr_add_d (sum->value, sum->value, member, MPFR_RNDN);
      break;
    case 2:
      gain_affine_add_scaled_by_any (&sum->solver, interval, &a->solver, a_range);
      gain_check_form_add_scaled (&sum->checker, interval, &a->checker, a_range);
      add_multiple (self, sum->value, member, a->value);
      break;
    default:
      gain_affine_add_product (&sum->solver, &a->solver, a_range, &b->solver, b_range);
      gain_check_form_add_product (&sum->checker, &a->checker, a_range, &b->checker, b_range);
      mpfr_fma (sum->value, a->value, b->value, sum->value, MPFR_RNDN);
      break;
    }
}

static void
assert_in_range (const Quantity *quantity, GainInterval range)
{
  range = gain_interval_meet (range, GAIN_INTERVAL_ALL);
  g_assert_cmpint (mpfr_cmp_d (quantity->value, range.low), >=, 0);
  g_assert_cmpint (mpfr_cmp_d (quantity->value, range.high), <=, 0);
}

static void
assert_within_slack (
    Chain *self, const Quantity *quantity, double center, const double *coefficients, double slack)
{
  mpfr_ptr rest = self->scratch[1];

  mpfr_set (rest, quantity->value, MPFR_RNDN);
  add_linear_part (self, rest, -1, center, coefficients);
  g_assert_cmpfloat (fabs (mpfr_get_d (rest, MPFR_RNDA)), <=, slack);
  self->n_finite++;
}

/* A form that overflowed has to say so by its range. */
static void
assert_forms_hold (Chain *self, Quantity *quantity)
{
  /* A copy, since finding its range would tighten the mass that later steps rely on. */
  GainAffine solver = quantity->solver;
  const GainCheckForm *checker = &quantity->checker;
  GainInterval ranges[] = { gain_affine_range (&solver), gain_check_form_range (checker) };

  assert_in_range (quantity, ranges[0]);
  assert_in_range (quantity, ranges[1]);
  if (gain_interval_is_finite (ranges[0]))
    assert_within_slack (self, quantity, solver.center, solver.coefficients, solver.slack);
  if (gain_interval_is_finite (ranges[1]))
    assert_within_slack (self, quantity, checker->center, checker->coefficients, checker->slack);
}

static void
run_chain (Chain *self)
{
  Quantity *all = self->quantities;
  Quantity *last = &all[N_QUANTITIES - 1];

  for (guint k = 0; k < N_SYMBOLS; k++)
    self->symbols[k] = pick_end (self, gain_interval_ball (1));
  for (guint i = 0; i < N_INPUTS; i++)
    set_input (self, &all[i]);
  for (int i = N_INPUTS; i < N_QUANTITIES; i++)
    {
      set_zero (&all[i]);
      for (int n_terms = g_rand_int_range (self->random, 1, 4); n_terms > 0; n_terms--)
        {
          const Quantity *a = &all[g_rand_int_range (self->random, 0, i)];

          add_term (self, &all[i], a, &all[g_rand_int_range (self->random, 0, i)]);
        }
      assert_forms_hold (self, &all[i]);
    }

  gain_affine_name_slack (&last->solver, N_SYMBOLS - 1);
  gain_check_form_seal (&last->checker, pick_range (self, last));
  assert_in_range (last, gain_affine_range (&last->solver));
  assert_in_range (last, gain_check_form_range (&last->checker));
}

static void
test_slack_covers_rounding (gconstpointer data)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  Chain chain = { random, *(const Magnitudes *) data };

  mpfr_inits2 (PRECISION, chain.scratch[0], chain.scratch[1], NULL);
  for (guint i = 0; i < N_QUANTITIES; i++)
    mpfr_init2 (chain.quantities[i].value, PRECISION);

  for (guint i = 0; i < N_CHAINS; i++)
    run_chain (&chain);
  g_assert_cmpuint (chain.n_finite, >, N_CHAINS);

  for (guint i = 0; i < N_QUANTITIES; i++)
    mpfr_clear (chain.quantities[i].value);
  mpfr_clears (chain.scratch[0], chain.scratch[1], NULL);
}

int
main (int argc, char **argv)
{
  static const struct
  {
    const char *path;
    Magnitudes magnitudes;
  } cases[] = {
    { "/numeric/affine/slack-covers-rounding", { -3, 3 } },
    { "/numeric/affine/slack-covers-absorbed-terms", { -60, 60 } },
    { "/numeric/affine/slack-covers-underflow", { -545, -500 } },
    { "/numeric/affine/slack-covers-subnormals", { -1074, -1015 } },
    { "/numeric/affine/overflow-is-not-hidden", { 500, 516 } },
    { "/numeric/affine/holds-at-all-magnitudes", { -1074, 1023 } },
  };

  g_test_init (&argc, &argv, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    g_test_add_data_func (cases[i].path, &cases[i].magnitudes, test_slack_covers_rounding);
  return g_test_run ();
}
