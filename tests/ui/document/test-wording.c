#include "document/gain-readout.h"
#include "document/gain-shares.h"

#include <locale.h>
#include <math.h>

#define assert_reads(readout, expected)                                                                      \
  G_STMT_START                                                                                               \
  {                                                                                                          \
    GainReadout got = readout;                                                                               \
    g_assert_cmpstr (got.text, ==, expected);                                                                \
  }                                                                                                          \
  G_STMT_END

static void
test_bounds_stay_bounds (void)
{
  assert_reads (gain_readout (0.1231, 3, GAIN_ROUND_UP), "0.124");
  assert_reads (gain_readout (0.1239, 3, GAIN_ROUND_DOWN), "0.123");
  assert_reads (gain_readout (-0.1231, 3, GAIN_ROUND_DOWN), "−0.124");
  assert_reads (gain_readout (0.9996, 3, GAIN_ROUND_DOWN), "0.999");
  assert_reads (gain_readout (999.1, 3, GAIN_ROUND_UP), "1000");
  assert_reads (gain_readout (0.25, 3, GAIN_ROUND_UP), "0.25");
  assert_reads (gain_readout (INFINITY, 3, GAIN_ROUND_UP), "∞");
  assert_reads (gain_readout_percent (0.01901, GAIN_ROUND_UP), "2%");
  assert_reads (gain_readout_tenths (5.79), "5.7");
}

static void
test_decimal_comma (void)
{
  g_autofree char *list = gain_numbers_from_typed (" 0,5; −0,25, 1.5 ");
  g_autofree char *shown = NULL;

  g_assert_cmpstr (list, ==, "0.5  -0.25 1.5");

  g_assert_nonnull (setlocale (LC_NUMERIC, "de_DE.UTF-8"));
  shown = gain_numbers_to_typed ("0.5 0.25");
  g_assert_cmpstr (shown, ==, "0,5 0,25");
  assert_reads (gain_readout (0.1231, 3, GAIN_ROUND_UP), "0,124");
  setlocale (LC_NUMERIC, "C");
}

static void
test_shares_add_up (void)
{
  GainBudgetTerm terms[] = {
    { GAIN_SOURCE_ADC_QUANT, 2, 4 },
    { GAIN_SOURCE_DAC_QUANT, 0, 3 },
    { GAIN_SOURCE_DAC_QUANT, 1, 2 },
    { GAIN_SOURCE_OFFSET, 2, 1 },
  };
  GainBudget budget = { .total = 10, .n_terms = G_N_ELEMENTS (terms), .terms = terms };
  g_autoptr (GArray) by_source = gain_shares_gather (&budget, GAIN_BY_SOURCE);
  g_autoptr (GArray) by_net = gain_shares_gather (&budget, GAIN_BY_NET);

  g_assert_cmpuint (by_source->len, ==, 3);
  g_assert_cmpint (g_array_index (by_source, GainShare, 0).source, ==, GAIN_SOURCE_DAC_QUANT);
  g_assert_cmpfloat (g_array_index (by_source, GainShare, 0).error, ==, 3 + 2);
  g_assert_cmpuint (g_array_index (by_net, GainShare, 0).net, ==, 2);
  g_assert_cmpfloat (g_array_index (by_net, GainShare, 0).error, ==, 4 + 1);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/wording/bounds-stay-bounds", test_bounds_stay_bounds);
  g_test_add_func ("/wording/decimal-comma", test_decimal_comma);
  g_test_add_func ("/wording/shares-add-up", test_shares_add_up);
  return g_test_run ();
}
