/* Small inputs on which scaling tools are known to go wrong. Each runs at both efforts. */

#include "model/gain-quant.h"
#include "simulate/gain-evaluate-private.h"
#include "solving.h"

static GainSchedule *
solve_on (const char *target_name, const char *cells_xml, gconstpointer flags)
{
  GainTarget *target = gain_test_target (target_name, NULL);

  return solve_cells (cells_xml, target, target->mode, GPOINTER_TO_UINT (flags));
}

static void
test_pinned_input_clips (gconstpointer flags)
{
  g_autoptr (GainSchedule) schedule = solve_on (
      "sky130-fpaa", "<input id='a' min='-1' max='1' pin-log2='0'/><output id='y' from='a'/>", flags);
  const GainViolation *violation = violation_of (schedule, GAIN_CAUSE_CLIPS);

  g_assert_cmpuint (schedule->violations->len, ==, 1);
  g_assert_cmpint (exponent_of (schedule, "a"), ==, 0);
  g_assert_cmpfloat_with_epsilon (violation->excess_db, 20 * log10 (1 / 0.72), 1e-9);
  g_assert_cmpfloat_with_epsilon (gain_schedule_headroom_db (schedule, 0), -violation->excess_db, 1e-9);
  g_assert_true (violation->proven);
  g_assert_cmpfloat (fabs (violation->witness[0]), ==, 1);
  g_assert_cmpint (g_array_index (schedule->remedies, GainRemedy, 0).kind, ==, GAIN_REMEDY_DROP_PIN);
}

static void
test_converter_codes (void)
{
  static const double volts[] = { 0.125, -0.125, 0.625, -0.625, 1, -1 };
  static const int codes[] = { 1, -1, 3, -3, 3, -4 };

  for (guint k = 0; k < G_N_ELEMENTS (volts); k++)
    g_assert_cmpint (gain_convert (volts[k], 0.25, 3, 0), ==, codes[k]);
}

static void
test_top_code_loses_a_step (gconstpointer flags)
{
  GainTarget *target = gain_test_target ("ideal", "rails.high=2", "rails.headroom=1", "dac.bits=3", NULL);
  g_autoptr (GainSchedule) schedule =
      solve_cells ("<input id='a' min='-1' max='1' pin-log2='0'/><output id='y' from='a'/>", target,
                   GAIN_MODE_PER_NET, GPOINTER_TO_UINT (flags));

  g_assert_true (schedule->legal);
  g_assert_cmpfloat_with_epsilon (schedule->budgets[0].total, 0.25, 1e-6);
  g_assert_cmpfloat (swing_of (schedule, "a").low, ==, -1);
}

static void
test_point_inputs (gconstpointer flags)
{
  g_autoptr (GainSchedule) schedule =
      solve_on ("board12",
                "<input id='a' min='0' max='0'/><input id='b' min='3' max='3'/>"
                "<mul id='m' a='a' b='b'/><sum id='s'><term from='m'/><term from='b'/></sum>"
                "<output id='y' from='s'/><output id='z' from='a'/>",
                flags);
  g_autoptr (GainQuant) dacs = NULL;
  g_autoptr (GainQuant) adcs = NULL;
  GainQuantDesc descriptors[2];

  g_assert_true (gain_schedule_dup_dac_quant (schedule, &dacs, NULL));
  g_assert_true (gain_schedule_dup_adc_quant (schedule, &adcs, NULL));
  gain_quant_borrow (dacs, &descriptors[0]);
  gain_quant_borrow (adcs, &descriptors[1]);
  g_assert_true (schedule->legal);
  for (guint k = 0; k < 4; k++)
    g_assert_true (isnormal (descriptors[k / 2].scales[k % 2]) && descriptors[k / 2].scales[k % 2] > 0);
}

static void
test_divisor_through_zero (gconstpointer flags)
{
  g_autoptr (GainSchedule) schedule =
      solve_on ("board12",
                "<input id='b' min='-1' max='2'/><const id='one' value='1'/>"
                "<div id='q' a='one' b='b'/><gain id='g' from='q'/><output id='y' from='g'/>",
                flags);
  const GainViolation *violation = violation_of (schedule, GAIN_CAUSE_ZERO_DIVISOR);

  g_assert_cmpuint (schedule->violations->len, ==, 1);
  g_assert_cmpuint (violation->net, ==, gain_test_net (schedule->source, "q"));
  g_assert_true (violation->proven);
  g_assert_cmpfloat (fabs (violation->witness[0]), <, 1e-3);
  g_assert_true (isinf (schedule->budgets[0].total));
}

static void
test_root_from_zero (gconstpointer flags)
{
  g_autoptr (GainSchedule) schedule = solve_on (
      "board12", "<input id='x' min='0' max='1'/><sqrt id='r' from='x'/><output id='y' from='r'/>", flags);
  /* Half a step reads as zero. */
  double worst = sqrt (1.32 / 4096);

  g_assert_true (schedule->legal);
  g_assert_cmpfloat (schedule->budgets[0].total, >=, worst);
  g_assert_cmpfloat (schedule->budgets[0].total, <, 1.1 * worst);
}

static void
test_hypotenuse (gconstpointer flags)
{
  g_autoptr (GainSchedule) schedule =
      solve_on ("board12",
                "<input id='x' min='-1' max='1'/><input id='y' min='-1' max='1'/><mul id='xx' a='x' b='x'/>"
                "<mul id='yy' a='y' b='y'/><sum id='s'><term from='xx'/><term from='yy'/></sum>"
                "<sqrt id='r' from='s'/><output id='out' from='r'/>",
                flags);

  g_assert_true (schedule->legal);
  g_assert_cmpfloat (swing_of (schedule, "s").low, <, 0);
  g_assert_cmpfloat (schedule->budgets[0].total, <, 0.03);
}

static void
test_root_of_magnitude (gconstpointer flags)
{
  g_autoptr (GainSchedule) schedule =
      solve_on ("board12",
                "<input id='x' min='-1' max='0.7'/><gain id='n' from='x' weight='-1'/>"
                "<select id='abs' test='x' negative='n' otherwise='x'/><sqrt id='r' from='abs'/><output "
                "id='y' from='r'/>",
                flags);

  g_assert_true (schedule->legal);
}

static void
test_output_on_constant (gconstpointer flags)
{
  g_autoptr (GainSchedule) schedule =
      solve_on ("board12", "<const id='c' value='0.3'/><output id='y' from='c'/>", flags);
  g_autoptr (GainSchedule) zero =
      solve_on ("board12", "<const id='c' value='0'/><output id='y' from='c'/>", flags);

  g_assert_true (schedule->legal && zero->legal);
  g_assert_cmpfloat (schedule->budgets[0].width, ==, 0.3);
  g_assert_cmpfloat (schedule->budgets[0].total, <=, 1.32 / 4096 / 4);
  g_assert_cmpfloat (zero->budgets[0].width, ==, 1);
  g_assert_cmpfloat (zero->budgets[0].total, <, 1e-9);
}

static void
test_square (gconstpointer flags)
{
  const char *cells = "<input id='x' min='-1' max='1'/><mul id='m' a='x' b='x'/><output id='y' from='m'/>";
  g_autoptr (GainSchedule) with_offset = solve_on ("board12", cells, flags);
  g_autoptr (GainSchedule) without = solve_on ("ideal", cells, flags);

  g_assert_cmpfloat_with_epsilon (swing_of (with_offset, "m").low, -5e-5, 1e-10);
  g_assert_cmpfloat (swing_of (without, "m").low, ==, 0);
}

static void
test_jump (gconstpointer flags)
{
  g_autoptr (GainSchedule) schedule =
      solve_on ("board12",
                "<input id='x' min='-1' max='1'/><const id='low' value='-1'/><const id='high' value='1'/>"
                "<select id='s' test='x' negative='low' otherwise='high'/><output id='y' from='s'/>",
                flags);
  const GainBudget *budget = &schedule->budgets[0];
  double step = 2.64 / 4096;

  g_assert_true (schedule->legal && budget->jumps);
  g_assert_cmpfloat_with_epsilon (budget->total, 2, 2 * step);
  g_assert_cmpfloat_with_epsilon (error_from (schedule, GAIN_SOURCE_SELECT_FLIP), 2, 2 * step);
  g_assert_cmpfloat (budget->steady, <=, step / 2);
  g_assert_cmpfloat_with_epsilon (budget->terms[0].band, step / 2 + 5e-5, 1e-8);
  g_assert_cmpfloat_with_epsilon (gain_program_realized_const (schedule->program, 1), -1, step);
  g_assert_cmpfloat_with_epsilon (gain_program_realized_const (schedule->program, 2), 1, step);
}

static void
test_relu (gconstpointer flags)
{
  g_autoptr (GainSchedule) schedule =
      solve_on ("board12",
                "<input id='x' min='-1' max='1'/><const id='zero' value='0'/>"
                "<select id='s' test='x' negative='zero' otherwise='x'/><output id='y' from='s'/>",
                flags);

  g_assert_false (schedule->budgets[0].jumps);
  g_assert_cmpfloat (error_from (schedule, GAIN_SOURCE_SELECT_FLIP), ==, 0);
  g_assert_cmpfloat (schedule->budgets[0].total, <=, 1.001 * (1.32 / 4096 + 5e-5));
}

static void
add_at_both_efforts (const char *name, GTestDataFunc test)
{
  g_autofree char *live = g_strconcat ("/solver/numbers/live/", name, NULL);
  g_autofree char *full = g_strconcat ("/solver/numbers/full/", name, NULL);

  g_test_add_data_func (live, GUINT_TO_POINTER (GAIN_SOLVE_LIVE), test);
  g_test_add_data_func (full, GUINT_TO_POINTER (GAIN_SOLVE_DEFAULT), test);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/solver/numbers/converter-rounds-away-from-zero-and-clamps", test_converter_codes);
  add_at_both_efforts ("pinned-input-clips-with-a-witness", test_pinned_input_clips);
  add_at_both_efforts ("top-code-loses-a-step", test_top_code_loses_a_step);
  add_at_both_efforts ("inputs-without-width-are-legal", test_point_inputs);
  add_at_both_efforts ("divisor-through-zero-has-a-witness", test_divisor_through_zero);
  add_at_both_efforts ("root-from-zero-has-a-finite-bound", test_root_from_zero);
  add_at_both_efforts ("hypotenuse-is-legal-despite-offsets", test_hypotenuse);
  add_at_both_efforts ("root-of-a-magnitude-is-legal", test_root_of_magnitude);
  add_at_both_efforts ("constant-output-has-a-relative-error", test_output_on_constant);
  add_at_both_efforts ("square-is-negative-only-by-its-own-error", test_square);
  add_at_both_efforts ("jump-is-apart-from-the-steady-error", test_jump);
  add_at_both_efforts ("relu-has-no-jump", test_relu);
  return g_test_run ();
}
