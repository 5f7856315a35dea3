/* What a solved schedule offers, and what it says when there is no legal one. */

#include "formats/gain-schedule-xml.h"
#include "gain-test-random.h"
#include "simulate/gain-evaluate-private.h"
#include "solving.h"

/* sum2 reaches 1.9 · 4.8 + 0.1 = 9.22. */
#define SPIKE                                                                                                \
  "<input id='a' min='-1' max='1'/><input id='b' min='-1' max='1'/><mul id='ab' a='a' b='b'/>"               \
  "<sum id='sum1'><term from='ab'/><term from='a' weight='1.9'/><term from='b' weight='1.9'/></sum>"         \
  "<sum id='sum2'><term from='sum1' weight='1.9'/><term from='ab' weight='0.1'/></sum>"                      \
  "<gain id='g' from='sum2' weight='0.05'/><output id='y' from='g'/>"

#define ONE_INPUT "<input id='a' min='-1' max='1'/>"

static GainSchedule *
solve_live (const char *cells_xml, const char *target_name, const char *setting, GainMode mode)
{
  return solve_cells (cells_xml, gain_test_target (target_name, setting, NULL), mode, GAIN_SOLVE_LIVE);
}

static void
test_uniform_spike_clips (void)
{
  g_autoptr (GainSchedule) schedule = solve_live (SPIKE, "sky130-fpaa", NULL, GAIN_MODE_UNIFORM);
  const GainViolation *violation = violation_of (schedule, GAIN_CAUSE_CLIPS);
  double volts[6];

  /* The smallest reference clips least. */
  g_assert_cmpint (schedule->scale_log2, ==, -3);
  g_assert_cmpuint (violation->net, ==, gain_test_net (schedule->source, "sum2"));
  g_assert_cmpfloat_with_epsilon (violation->excess_db, 20 * log10 (9.22 / 8 / 0.72), 0.2);
  gain_evaluate_fabric (schedule->program, violation->witness, (GainErrors){ 0 }, volts);
  g_assert_cmpfloat (volts[violation->net], >, 0.72);
  g_assert_cmpuint (schedule->remedies->len, >=, 1);
  g_assert_cmpint (g_array_index (schedule->remedies, GainRemedy, 0).mode, ==, GAIN_MODE_PER_NET);
}

static void
test_per_net_rescues_spike (void)
{
  g_autoptr (GainSchedule) schedule = solve_live (SPIKE, "sky130-fpaa", NULL, GAIN_MODE_PER_NET);
  int scale_log2;
  int descale_log2;
  double reference;

  g_assert_true (schedule->legal);
  g_assert_true (gain_schedule_get_block_scale (schedule, &scale_log2));
  g_assert_true (gain_schedule_get_output_descale (schedule, &descale_log2));
  g_assert_true (gain_schedule_get_multiplier_reference (schedule, &reference));
  g_assert_cmpint (scale_log2, ==, -1);
  g_assert_cmpint (descale_log2, ==, 1);
  g_assert_cmpfloat (reference, ==, 0.5);
  g_assert_cmpint (exponent_of (schedule, "sum2"), <=, -4);
  g_assert_cmpint (schedule->holds[0].kind, ==, GAIN_HOLD_RAILS);
}

static void
test_per_channel_has_no_block_scale (void)
{
  g_autoptr (GainSchedule) schedule = solve_live (
      "<input id='mv' min='0' max='0.001'/><input id='kv' min='0' max='1000'/><mul id='m' a='mv' b='kv'/>"
      "<output id='y' from='m'/>",
      "board12", NULL, GAIN_MODE_PER_CHANNEL);
  int scale_log2;

  g_assert_false (gain_schedule_get_block_scale (schedule, &scale_log2));
  g_assert_cmpint (exponent_of (schedule, "mv"), ==, 10);
  g_assert_cmpint (exponent_of (schedule, "kv"), ==, -10);
  g_assert_cmpint (exponent_of (schedule, "m"), ==, 0);
}

static void
test_reference_is_never_approximated (void)
{
  const char *square = ONE_INPUT "<mul id='m' a='a' b='a'/><output id='y' from='m'/>";
  g_autoptr (GainSchedule) some =
      solve_live (square, "ideal", "reference.volts=0.6 0.49 0.125", GAIN_MODE_PER_NET);
  g_autoptr (GainSchedule) none = solve_live (square, "ideal", "reference.volts=0.6 0.49", GAIN_MODE_PER_NET);

  g_assert_cmpfloat (some->mul_reference_volts, ==, 0.125);
  g_assert_cmpuint (violation_of (none, GAIN_CAUSE_NO_REFERENCE)->net, ==, 1);
}

/* With steps of 1/4 the weight 0.3 becomes 0.25, and nothing can make up for it. */
static void
test_weight_rounding_is_a_term (void)
{
  GainTarget *target = gain_test_target ("ideal", "weights.bits=4", "weights.max=1.75", NULL);
  g_autoptr (GainSchedule) schedule =
      solve_cells (ONE_INPUT "<gain id='g' from='a' weight='0.3'/><output id='y' from='g'/>", target,
                   GAIN_MODE_UNIFORM, GAIN_SOLVE_LIVE);

  g_assert_cmpfloat (gain_schedule_get_physical_weight (schedule, 1, 0), ==, 0.25);
  g_assert_cmpfloat_with_epsilon (error_from (schedule, GAIN_SOURCE_WEIGHT_QUANT), 0.05, 5e-4);
  g_assert_cmpuint (schedule->budgets[0].terms[0].net, ==, 1);
}

/* Neither weight has an exact code, and their product has. */
static void
test_cancelled_rounding_gets_no_share (void)
{
  GainTarget *target = gain_test_target ("board8", "dac.bits=8", NULL);
  g_autoptr (GainSchedule) schedule =
      solve_cells (ONE_INPUT "<gain id='g' from='a' weight='0.3'/><gain id='h' from='g' "
                             "weight='3.3333333333'/><output id='y' from='h'/>",
                   target, GAIN_MODE_PER_CHANNEL, GAIN_SOLVE_DEFAULT);
  double ideal = 0.3 * 3.3333333333;
  double realized = gain_program_realized_weight (schedule->program, 1, 0)
                    * gain_program_realized_weight (schedule->program, 2, 1);

  g_assert_cmpfloat_with_epsilon (error_from (schedule, GAIN_SOURCE_WEIGHT_QUANT), fabs (realized - ideal),
                                  1e-4);
  g_assert_cmpfloat_with_epsilon (error_from (schedule, GAIN_SOURCE_DAC_QUANT), 1.32 / 256, 2e-4);
}

static void
test_target_errors_are_terms (void)
{
  GainTarget *target =
      gain_test_target ("board12", "errors.gain=0.01", "errors.offset=0.002", "errors.noise=0.001", NULL);
  g_autoptr (GainSchedule) schedule =
      solve_cells (ONE_INPUT "<gain id='g' from='a'/><output id='y' from='g'/>", target, GAIN_MODE_UNIFORM,
                   GAIN_SOLVE_LIVE);

  g_assert_cmpfloat_with_epsilon (error_from (schedule, GAIN_SOURCE_GAIN_ERROR), 0.01, 3e-4);
  g_assert_cmpfloat_with_epsilon (error_from (schedule, GAIN_SOURCE_OFFSET), 0.002, 1e-4);
  g_assert_cmpfloat_with_epsilon (error_from (schedule, GAIN_SOURCE_NOISE), 0.006, 2e-4);
}

static void
test_each_structural_violation (void)
{
  static const struct
  {
    const char *cells;
    const char *setting;
    GainMode mode;
    GainCause cause;
  } cases[] = {
    { "<gain id='n' from='a' weight='100'/>", NULL, GAIN_MODE_PER_NET, GAIN_CAUSE_WEIGHT_OVERFLOW },
    { "<gain id='n' from='a' pin-log2='-30'/>", NULL, GAIN_MODE_PER_CHANNEL, GAIN_CAUSE_OUTSIDE_WINDOW },
    { "<gain id='m' from='a' pin-log2='-3'/><tanh id='n' from='m' pin-log2='-2'/>", NULL,
      GAIN_MODE_PER_CHANNEL, GAIN_CAUSE_EXPONENT_MISMATCH },
    { "<gain id='m' from='a' pin-log2='-3'/><gain id='n' from='m' pin-log2='-2'/>", NULL, GAIN_MODE_UNIFORM,
      GAIN_CAUSE_OFF_BLOCK_SCALE },
    { "<gain id='m' from='a' pin-log2='-1'/><mul id='n' a='m' b='m' pin-log2='-5'/>", NULL,
      GAIN_MODE_PER_CHANNEL, GAIN_CAUSE_WRONG_REFERENCE },
    { "<sum id='n'><term from='a'/><term from='a'/><term from='a'/></sum>", "fabric.fan-in=2",
      GAIN_MODE_PER_NET, GAIN_CAUSE_FAN_IN },
    { "<input id='n' min='0' max='1'/>", "dac.channels=1", GAIN_MODE_PER_NET, GAIN_CAUSE_DAC_CHANNELS },
    { "<gain id='n' from='a'/><output id='z' from='a'/>", "adc.channels=1", GAIN_MODE_PER_NET,
      GAIN_CAUSE_ADC_CHANNELS },
    { "<gain id='m' from='a'/><gain id='n' from='m'/>", "fabric.cells=1", GAIN_MODE_PER_NET,
      GAIN_CAUSE_CELLS },
    { "<mul id='n' a='a' b='a'/>", "fabric.multipliers=0", GAIN_MODE_PER_NET, GAIN_CAUSE_MULTIPLIERS },
    { "<tanh id='n' from='a'/>", "fabric.kinds=sum gain", GAIN_MODE_PER_NET, GAIN_CAUSE_MISSING_KIND },
    { "<log id='n' from='a'/>", NULL, GAIN_MODE_PER_NET, GAIN_CAUSE_LOG_OF_ZERO },
    { "<sqrt id='n' from='a'/>", NULL, GAIN_MODE_PER_NET, GAIN_CAUSE_ROOT_OF_NEGATIVE },
  };

  for (guint k = 0; k < G_N_ELEMENTS (cases); k++)
    {
      g_autofree char *cells = g_strconcat (ONE_INPUT, cases[k].cells, "<output id='y' from='n'/>", NULL);
      g_autoptr (GainSchedule) schedule = solve_live (cells, "ideal", cases[k].setting, cases[k].mode);
      g_autofree char *sentence =
          gain_violation_describe (violation_of (schedule, cases[k].cause), schedule->source, false);

      g_assert_true (g_str_has_suffix (sentence, "."));
    }
}

static void
test_repeats_and_survives_its_file (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (7);

  for (guint round = 0; round < 40; round++)
    {
      g_autoptr (GainNetlist) netlist = gain_test_random_netlist (random, 8);
      g_autoptr (GainTarget) target = gain_test_random_target (random);
      g_autoptr (GainSchedule) first =
          gain_solve (netlist, target, target->mode, GAIN_SOLVE_LIVE, NULL, NULL);
      g_autoptr (GainSchedule) second =
          gain_solve (netlist, target, target->mode, GAIN_SOLVE_LIVE, NULL, NULL);
      g_autoptr (GBytes) file = gain_schedule_to_xml (first);
      g_autoptr (GainSchedule) read = gain_schedule_new_from_bytes (file, "schedule.xml", NULL);

      g_assert_true (gain_schedule_equal (first, read));
      for (guint k = 0; k < 2; k++)
        {
          g_autoptr (GBytes) again = gain_schedule_to_xml (k == 0 ? second : read);

          g_assert_cmpstr (g_bytes_get_data (again, NULL), ==, g_bytes_get_data (file, NULL));
        }
    }
}

static void
test_long_chain (void)
{
  g_autoptr (GString) cells =
      g_string_new ("<input id='n0' min='-1' max='1'/><output id='y' from='n100000'/>");
  g_autoptr (GainSchedule) schedule = NULL;

  for (guint i = 1; i <= 100000; i++)
    g_string_append_printf (cells, "<gain id='n%u' from='n%u' weight='-1'/>", i, i - 1);
  schedule = solve_live (cells->str, "board12", "errors.offset=0", GAIN_MODE_PER_CHANNEL);
  g_assert_true (schedule->legal);
  g_assert_cmpfloat (schedule->budgets[0].total, <, 1.001 * 2.64 / 4096);
}

static void
test_cancels (void)
{
  g_autoptr (GainNetlist) netlist = gain_test_netlist (SPIKE);
  g_autoptr (GainTarget) target = gain_test_target ("board12", NULL);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;

  g_cancellable_cancel (cancellable);
  g_assert_null (
      gain_solve (netlist, target, GAIN_MODE_PER_CHANNEL, GAIN_SOLVE_DEFAULT, cancellable, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/solver/uniform/a-spike-clips", test_uniform_spike_clips);
  g_test_add_func ("/solver/per-net/rescues-a-spike", test_per_net_rescues_spike);
  g_test_add_func ("/solver/per-channel/has-no-block-scale", test_per_channel_has_no_block_scale);
  g_test_add_func ("/solver/reference-is-never-approximated", test_reference_is_never_approximated);
  g_test_add_func ("/solver/budget/weight-rounding-is-a-term", test_weight_rounding_is_a_term);
  g_test_add_func ("/solver/budget/cancelled-rounding-gets-no-share", test_cancelled_rounding_gets_no_share);
  g_test_add_func ("/solver/budget/the-target-s-errors-are-terms", test_target_errors_are_terms);
  g_test_add_func ("/solver/names-each-broken-rule", test_each_structural_violation);
  g_test_add_func ("/solver/repeats-and-survives-its-file", test_repeats_and_survives_its_file);
  g_test_add_func ("/solver/solves-a-long-chain", test_long_chain);
  g_test_add_func ("/solver/can-be-cancelled", test_cancels);
  return g_test_run ();
}
