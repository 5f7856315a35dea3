#include "model/gain-number-private.h"

#include <math.h>

static void
test_is_written_short (void)
{
  const struct
  {
    double value;
    const char *text;
  } cases[] = { { 0.1, "0.1" },
                { -0.0, "0" },
                { 1200, "1200" },
                { -5e-5, "-0.00005" },
                { 1.5e-7, "1.5e-7" },
                { 1e300, "1e300" },
                { 0.1 + 0.2, "0.30000000000000004" },
                { -INFINITY, "-INF" } };
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    g_assert_cmpstr (gain_number_format (text, cases[i].value), ==, cases[i].text);
}

static void
test_reads_back_exactly (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  for (int i = 0; i < 300000; i++)
    {
      int exponent =
          i % 10 == 0 ? g_rand_int_range (random, -1073, 1023) : g_rand_int_range (random, -50, 55);
      double value = ldexp (i % 7 == 0 ? 1 : g_rand_double_range (random, 1, 2), exponent);
      double read = 0;

      g_assert_true (gain_number_parse (gain_number_format (text, value), &read));
      g_assert_cmpfloat (read, ==, value);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/model/number/is-written-short", test_is_written_short);
  g_test_add_func ("/model/number/reads-back-exactly", test_reads_back_exactly);
  return g_test_run ();
}
