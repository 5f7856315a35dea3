/* A claim that is exactly true is confirmed, and the same claim less 1% is refuted. */
#include "drafts.h"

#define A(min, max) "<input id='a' min='" #min "' max='" #max "'/>"
#define B(min, max) "<input id='b' min='" #min "' max='" #max "'/>"
#define Y "<output id='y' from='n'/>"
#define DIFFERENCE(id, p, q) "<sum id='" id "'> <term from='" p "'/> <term from='" q "' weight='-1'/> </sum>"

#define HALF A (-0.5, 0.5) "<gain id='n' from='a' weight='0.5'/>" Y
#define ARCH A (0, 0.75) "<mul id='p' a='a' b='a'/>" DIFFERENCE ("n", "a", "p") Y
#define RELU                                                                                                 \
  A (-0.5, 0.5) "<const id='zero' value='0'/> <select id='n' test='a' negative='zero' otherwise='a'/>" Y
#define MAXIMUM                                                                                              \
  A (-0.5, 0.5)                                                                                              \
  B (-0.5, 0.25) DIFFERENCE ("t", "a", "b") "<select id='n' test='t' negative='b' otherwise='a'/>" Y
#define SIGN                                                                                                 \
  A (-0.5, 0.5)                                                                                              \
  "<const id='low' value='-0.5'/> <const id='high' value='0.501'/> <select id='n' test='a' negative='low' "  \
  "otherwise='high'/>" Y

typedef struct
{
  const char *name;
  const char *cells;
  const char *settings;
  GainInterval truth; /* the swing of n; or in its upper end, the largest error of y */
} Case;

static const Case swings[] = {
  { "gain", HALF, "", { -0.25, 0.25 } },
  { "gain-with-errors",
    HALF,
    "errors.gain=0.1,errors.offset=0.01,errors.noise=0.002,errors.sigmas=5",
    { -0.295, 0.295 } },
  { "clamped-input", "<input id='n' min='-1' max='1'/>" Y, "", { -1, 1 - STEP } },
  { "inner-maximum", ARCH, "", { 0, 0.25 } },
  { "square", A (-0.5, 0.5) "<mul id='n' a='a' b='a'/>" Y, "errors.offset=0.01", { -0.01, 0.26 } },
  { "quotient", A (-0.25, 0.125) B (0.5, 0.75) "<div id='n' a='a' b='b'/>" Y, "", { -0.5, 0.25 } },
  { "exp", A (-1, -0.5) "<exp id='n' from='a'/>" Y, "", { 0.36787944117144233, 0.6065306597126334 } },
  { "log", A (0.5, 0.75) "<log id='n' from='a'/>" Y, "", { -G_LN2, -0.2876820724517809 } },
  { "tanh", A (-0.5, 0.5) "<tanh id='n' from='a'/>" Y, "", { -0.46211715726000974, 0.46211715726000974 } },
  { "relu", RELU, "", { 0, 0.5 } },
  { "maximum", MAXIMUM, "", { -0.5, 0.5 } },
};

static const Case totals[] = {
  /* Half of the DAC's half step, and then an odd code ties in the ADC. */
  { "gain", HALF, "", { 0, 0.75 * STEP } },
  { "clamped-input", "<input id='n' min='-1' max='1'/>" Y, "", { 0, STEP } },
  { "constant", "<const id='n' value='0.501'/>" Y, "", { 0, 0.001 } },
  /* The worst input is the last that the DAC rounds to zero. */
  { "root-at-zero", A (0, 0.25) "<sqrt id='n' from='a'/>" Y, "", { 0, 1.0 / 16 } },
  { "relu-has-no-jump", RELU, "", { 0, STEP / 2 } },
  { "maximum-has-no-jump", MAXIMUM, "", { 0, STEP / 2 } },
  { "jump", SIGN, "", { 0, 1 } },
  /* The two terms have the same rounding, so only the offset is left. It is 1.28 steps. */
  { "cancellation", A (-0.5, 0.5) DIFFERENCE ("n", "a", "a") Y, "errors.offset=0.01", { 0, STEP } },
};

static void
test_swing (gconstpointer data)
{
  const Case *row = data;
  g_autoptr (GainSchedule) schedule = draft (row->cells, row->settings);
  GainInterval *swing = &schedule->swings[net_named (schedule, "n")];
  double shrink = 0.01 * gain_interval_peak (row->truth);

  *swing = row->truth;
  assert_confirmed (schedule);
  *swing = (GainInterval){ row->truth.low + shrink, row->truth.high };
  assert_fault (schedule, "“n” reaches * V, outside its claimed swing*It happens at");
  *swing = (GainInterval){ row->truth.low, row->truth.high - shrink };
  assert_fault (schedule, "“n” reaches * V, outside its claimed swing*It happens at");
}

static void
test_total (gconstpointer data)
{
  const Case *row = data;
  g_autoptr (GainSchedule) schedule = draft (row->cells, row->settings);

  claim_total (schedule, row->truth.high);
  assert_confirmed (schedule);
  claim_total (schedule, 0.99 * row->truth.high);
  assert_fault (schedule, "Output “y” errs by *, more than its claimed total");
}

static void
test_steady (void)
{
  g_autoptr (GainSchedule) schedule = draft (SIGN, "");
  GainBudget *budget = &schedule->budgets[0];

  budget->jumps = true;
  budget->steady = 0.001;
  budget->terms[0] =
      (GainBudgetTerm){ GAIN_SOURCE_SELECT_FLIP, net_named (schedule, "n"), budget->total, STEP / 2 };
  assert_confirmed (schedule);

  budget->steady = 0.00099;
  assert_fault (schedule, "“y” errs by 0.001 on the right branches");

  /* Only a select that is said to jump is excused. */
  budget->steady = 0.001;
  budget->terms[0].band = 0;
  assert_fault (schedule, "“y” errs by 1 on the right branches");
}

/* An offset of 1.28 steps flips the codes ±1, which reach out to a step and a half. */
static void
test_band (void)
{
  g_autoptr (GainSchedule) schedule = draft (SIGN, "errors.offset=0.01");
  GainBudgetTerm *term = &schedule->budgets[0].terms[0];

  *term = (GainBudgetTerm){ GAIN_SOURCE_SELECT_FLIP, net_named (schedule, "n"), term->error, 1.5 * STEP };
  assert_confirmed (schedule);
  term->band *= 0.99;
  assert_fault (schedule, "“n” takes the wrong branch with its test at *, outside its claimed band");
}

/* The offset lets a quarter of a step through the relu, as far as ranges can tell, and the ADC reads 0. */
static void
test_adc_hides_error (void)
{
  g_autoptr (GainSchedule) schedule =
      draft (A (-0.25, -0.125) "<const id='zero' value='0'/> <gain id='t' from='a'/>"
                               "<select id='s' test='t' negative='zero' otherwise='a'/>"
                               "<select id='n' test='s' negative='zero' otherwise='s'/>" Y,
             "errors.gain=1,errors.offset=0.002");

  claim_total (schedule, 0);
  assert_confirmed (schedule);
}

static void
test_realized_weights (void)
{
  g_autoptr (GainSchedule) schedule = draft (A (-0.5, 0.5) "<gain id='n' from='a' weight='0.5'/>" Y, "");

  schedule->swings[net_named (schedule, "n")] = gain_interval_ball (0.25);
  schedule->program->codes[0]++;
  assert_fault (schedule, "“n” reaches *0.2578125 V");
}

static const Case domains[] = {
  { "divisor", A (-0.5, 0.75) "<const id='c' value='0'/> <div id='n' a='c' b='a'/>" Y, "" },
  { "divisor-in-volts", A (0.001, 0.75) "<const id='c' value='0'/> <div id='n' a='c' b='a'/>" Y, "" },
  { "logarithm", A (0, 0.75) "<log id='n' from='a'/>" Y, "" },
  { "logarithm-in-volts", A (0.001, 0.75) "<log id='n' from='a'/>" Y, "" },
  { "root", A (-0.0001, 0.75) "<sqrt id='n' from='a'/>" Y, "" },
};

static void
test_domain (gconstpointer data)
{
  const Case *row = data;
  g_autoptr (GainSchedule) schedule = draft (row->cells, row->settings);

  assert_fault (schedule, "“n” * “a”, * zero*. It happens at a = ");
}

static void
test_root_of_negative_volts (void)
{
  g_autoptr (GainSchedule) schedule = draft (
      A (-0.5, 0.5)
          B (-0.5, 0.5) "<mul id='p' a='a' b='a'/> <mul id='q' a='b' b='b'/>"
                        "<sum id='s'> <term from='p'/> <term from='q'/> </sum> <sqrt id='n' from='s'/>" Y,
      "errors.offset=0.001");

  assert_confirmed (schedule);
}

/* The root's operand is exactly zero, and no enclosure of two squares can show that. */
static void
test_unsure_is_a_fault (void)
{
  g_autoptr (GainSchedule) schedule =
      draft (A (0.25, 0.5) "<mul id='p' a='a' b='a'/> <mul id='q' a='a' b='a'/>" DIFFERENCE (
                 "s", "p", "q") "<sqrt id='n' from='s'/>" Y,
             "");

  assert_fault (schedule, "could not be confirmed that “s” stays in the domain of “n”");
}

static void
test_any_hints_are_harmless (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (7);
  const int hints[] = { 0, 0, 0, 0, GAIN_SPLIT_LEAF, GAIN_SPLIT_LEAF, 1, G_MAXINT, G_MININT };

  for (guint trial = 0; trial < 100; trial++)
    {
      g_autoptr (GainSchedule) schedule = draft (ARCH, "");
      GainInterval *swing = &schedule->swings[net_named (schedule, "n")];

      schedule->hints.affine = g_rand_boolean (random);
      for (guint k = 0; k < trial; k++)
        g_array_append_val (schedule->hints.splits,
                            hints[g_rand_int_range (random, 0, G_N_ELEMENTS (hints))]);

      *swing = (GainInterval){ 0, 0.25 };
      assert_confirmed (schedule);

      /* Only one code of the DAC refutes this. */
      swing->high -= STEP * STEP / 2;
      assert_fault (schedule, "“n” reaches 0.25 V");
    }
}

static void
test_deep_hints (void)
{
  g_autoptr (GainSchedule) schedule = draft (HALF, "");

  g_array_set_size (schedule->hints.splits, 100000);
  assert_confirmed (schedule);
  claim_total (schedule, STEP / 2);
  assert_fault (schedule, "Output “y” errs by");
}

static void
test_long_chain (void)
{
  g_autoptr (GString) cells =
      g_string_new ("<input id='n0' min='-0.5' max='0.5'/> <output id='y' from='n100000'/>");
  g_autoptr (GainSchedule) schedule = NULL;

  for (guint i = 0; i < 100000; i++)
    g_string_append_printf (cells, "<gain id='n%u' from='n%u' weight='-1'/>\n", i + 1, i);
  schedule = draft (cells->str, "");
  schedule->hints.affine = true; /* which would take 160 GB */

  claim_total (schedule, STEP);
  assert_confirmed (schedule);
  schedule->swings[net_named (schedule, "n99999")].high = 0.25;
  assert_fault (schedule, "“n99999” reaches");
}

static void
test_cancelled (void)
{
  g_autoptr (GainSchedule) schedule = draft (HALF, "");
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;
  g_auto (GStrv) faults = NULL;

  g_cancellable_cancel (cancellable);
  g_assert_false (gain_check (schedule, &faults, cancellable, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_assert_null (faults);
}

static void
add_cases (const char *group, const Case *rows, guint n_rows, GTestDataFunc test)
{
  for (const Case *row = rows; row < rows + n_rows; row++)
    {
      g_autofree char *path = g_strdup_printf ("/check/%s/%s", group, row->name);

      g_test_add_data_func (path, row, test);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_cases ("swing-is-exact", swings, G_N_ELEMENTS (swings), test_swing);
  add_cases ("total-is-exact", totals, G_N_ELEMENTS (totals), test_total);
  add_cases ("rejects-domain", domains, G_N_ELEMENTS (domains), test_domain);
  g_test_add_func ("/check/steady-leaves-out-only-the-jumps", test_steady);
  g_test_add_func ("/check/judges-the-realized-weights", test_realized_weights);
  g_test_add_func ("/check/allows-a-root-of-negative-volts", test_root_of_negative_volts);
  g_test_add_func ("/check/unsure-is-a-fault", test_unsure_is_a_fault);
  g_test_add_func ("/check/hints/change-no-verdict", test_any_hints_are_harmless);
  g_test_add_func ("/check/hints/may-be-deep", test_deep_hints);
  g_test_add_func ("/check/takes-a-long-chain", test_long_chain);
  g_test_add_func ("/check/can-be-cancelled", test_cancelled);
  g_test_add_func ("/check/claims/band", test_band);
  g_test_add_func ("/check/claims/the-adc-hides-a-small-error", test_adc_hides_error);
  return g_test_run ();
}
