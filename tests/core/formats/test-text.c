#include "formats/gain-text-private.h"

#include <math.h>

static void
test_bounds_round_outward (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  g_assert_cmpstr (gain_figure_up (0.12341, 4).text, ==, "0.1235");
  g_assert_cmpstr (gain_figure_up (0.1, 4).text, ==, "0.1");
  g_assert_cmpstr (gain_figure_up (-0.99996, 4).text, ==, "-0.9999");
  g_assert_cmpstr (gain_figure_down (-0.50001, 4).text, ==, "-0.5001");
  g_assert_cmpstr (gain_figure_up (INFINITY, 4).text, ==, "∞");
  g_assert_cmpstr (gain_figure_tenths (-0.01).text, ==, "-0.1");

  for (int i = 0; i < 20000; i++)
    {
      double mantissa = i % 2 == 0 ? g_rand_double_range (random, -1, 1) : nextafter (1, i % 4 - 1);
      double value = mantissa * pow (10, g_rand_int_range (random, -300, 300));
      double up = g_ascii_strtod (gain_figure_up (value, 4).text, NULL);
      double down = g_ascii_strtod (gain_figure_down (value, 4).text, NULL);

      g_assert_true (down <= value && value <= up);
      g_assert_cmpfloat (up - down, <=, 1.001e-3 * fabs (value));
    }
}

static void
test_tables_align_by_width (void)
{
  g_autoptr (GainTable) table = gain_table_new ("lrl");
  g_autoptr (GString) out = g_string_new (NULL);

  gain_table_add_row (table, "電圧", "1", "wide", NULL);
  gain_table_add_row (table, "Δθ", "100", "", NULL);
  gain_table_add_row (table, "x\xcc\x87", "", "dotted", NULL);
  gain_table_append_to (table, out, 1);
  g_assert_cmpstr (out->str, ==,
                   " 電圧    1  wide\n"
                   " Δθ    100\n"
                   " x\xcc\x87          dotted\n");
}

static void
test_control_characters_are_spelt_out (void)
{
  g_autoptr (GString) out = g_string_new (NULL);

  gain_text_line (out, 0, "%s", "a\nb\x1b[2J\xc2\x9b\xff");
  g_assert_cmpstr (out->str, ==, "a\\u000ab\\u001b[2J\\u009b\xef\xbf\xbd\n");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/text/bounds-round-outward", test_bounds_round_outward);
  g_test_add_func ("/text/tables-align-by-width", test_tables_align_by_width);
  g_test_add_func ("/text/control-characters-are-spelt-out", test_control_characters_are_spelt_out);
  return g_test_run ();
}
