/* Sweeps and the search for the fewest bits, against one solve at a time. */
#include "gainstage.h"
#include "solving.h"

#define SCALED                                                                                               \
  "<input id='a' min='-1' max='1'/><gain id='g' from='a' weight='0.3'/><output id='y' from='g' "             \
  "tolerance='0.02'/>"
#define CUBE_BITS 9

static GainSweep *
sweep_new (void)
{
  g_autoptr (GainNetlist) netlist = gain_test_netlist (SCALED);
  g_autoptr (GainTarget) target = gain_test_target ("board12", NULL);

  return gain_sweep_new (netlist, target);
}

static void
test_reads_ranges_and_lists (void)
{
  static const char *const cases[][3] = {
    { "dac.bits", "4..6,10,5", "4 5 6 10" },
    { "dac.bits", "12..7:2", "12 10 8" },
    { "rails.low", "-0.3..0.3:0.1", "-0.3 -0.2 -0.1 0 0.1 0.2 0.3" },
    { "errors.sigmas", "0..5", "0 0.5 1 1.5 2 2.5 3 3.5 4 4.5 5" },
    { "reference.shared", "true,false", "true false" },
    { "dac.bits", "4..31", NULL },
    { "dac.bits", "4..8:0", NULL },
    { "dac.bits", "4..8:0.5", NULL },
    { "dac.bits", "4..", NULL },
    { "dac.bits", "", NULL },
    { "dac.bit", "4", NULL },
    { "errors.offset", "0,001", NULL },
    { "errors.offset", "0,0.001", "0 0.001" },
    { "errors.gain", "0..1:1e-300", NULL },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GainSweep) sweep = sweep_new ();
      g_autoptr (GError) error = NULL;
      g_autofree char *values = gain_sweep_add_axis (sweep, cases[i][0], cases[i][1], &error)
                                    ? g_strjoinv (" ", (char **) gain_sweep_get_values (sweep, 0, NULL))
                                    : NULL;

      g_assert_cmpstr (values, ==, cases[i][2]);
      g_assert_true ((error != NULL) == (values == NULL));
    }
}

static void
count_point (GainSweep *sweep, guint point, gpointer counts)
{
  g_assert_nonnull (gain_sweep_get_outcome (sweep, point));
  ((guint *) counts)[point]++;
}

static void
test_each_point_is_a_solve (void)
{
  g_autoptr (GainSweep) sweep = sweep_new ();
  guint counts[6] = { 0 };

  g_assert_true (gain_sweep_add_axis (sweep, "rails.low", "0,5", NULL));
  g_assert_true (gain_sweep_add_axis (sweep, "dac.bits", "4..6", NULL));
  g_assert_false (gain_sweep_add_axis (sweep, "dac.bits", "7", NULL));
  g_assert_false (gain_sweep_add_axis (sweep, "fabric.cells", "1..2000", NULL));
  g_assert_true (gain_sweep_run (sweep, GAIN_MODE_PER_NET, GAIN_SOLVE_LIVE, count_point, counts, NULL, NULL,
                                 NULL, NULL));
  for (guint i = 0; i < 3; i++)
    {
      g_autofree char *setting = g_strdup_printf ("dac.bits=%u", 4 + i);
      g_autoptr (GainSchedule) alone = solve_cells (SCALED, gain_test_target ("board12", setting, NULL),
                                                    GAIN_MODE_PER_NET, GAIN_SOLVE_LIVE);

      g_assert_cmpfloat (gain_outcome_get_total (gain_sweep_get_outcome (sweep, i), 0), ==,
                         gain_schedule_get_total (alone, 0));
      g_assert_null (gain_outcome_get_target (gain_sweep_get_outcome (sweep, 3 + i)));
      g_assert_true (counts[i] == 1 && counts[3 + i] == 1);
    }
}

static void
cancel (GainSweep *sweep, guint point, gpointer cancellable)
{
  g_cancellable_cancel (cancellable);
}

static void
test_can_be_cancelled (void)
{
  g_autoptr (GainSweep) sweep = sweep_new ();
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;

  g_assert_true (gain_sweep_add_axis (sweep, "dac.bits", "1..30", NULL));
  g_assert_false (gain_sweep_run (sweep, GAIN_MODE_PER_NET, GAIN_SOLVE_LIVE, cancel, cancellable, NULL, NULL,
                                  cancellable, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

static bool
is_within (const GainTarget *a, const GainTarget *b)
{
  return a->dac_bits <= b->dac_bits && a->adc_bits <= b->adc_bits && a->weight_bits <= b->weight_bits;
}

static void
test_fewest_bits_match_enumeration (void)
{
  g_autoptr (GainNetlist) netlist = gain_test_netlist (SCALED);
  g_autoptr (GainTarget) target = gain_test_target ("board12", NULL);
  g_autoptr (GainSweep) cube = gain_sweep_new (netlist, target);
  g_autoptr (GPtrArray) choices =
      gain_find_fewest_bits (netlist, target, GAIN_MODE_PER_CHANNEL, GAIN_SOLVE_LIVE, GAIN_WEIGHTS_KEEP_MAX,
                             NULL, NULL, NULL, NULL, NULL);
  guint n_minimal = 0;

  g_assert_true (gain_sweep_add_axis (cube, "dac.bits", "1.." G_STRINGIFY (CUBE_BITS), NULL));
  g_assert_true (gain_sweep_add_axis (cube, "adc.bits", "1.." G_STRINGIFY (CUBE_BITS), NULL));
  g_assert_true (gain_sweep_add_axis (cube, "weights.bits", "2.." G_STRINGIFY (CUBE_BITS), NULL));
  g_assert_true (
      gain_sweep_run (cube, GAIN_MODE_PER_CHANNEL, GAIN_SOLVE_LIVE, NULL, NULL, NULL, NULL, NULL, NULL));
  for (guint point = 0; point < gain_sweep_get_n_points (cube); point++)
    {
      const GainOutcome *outcome = gain_sweep_get_outcome (cube, point);
      bool is_minimal = gain_outcome_meets_tolerances (outcome);
      bool is_listed = false;

      for (guint earlier = 0; earlier < point && is_minimal; earlier++)
        {
          const GainOutcome *other = gain_sweep_get_outcome (cube, earlier);

          is_minimal = !gain_outcome_meets_tolerances (other)
                       || !is_within (gain_outcome_get_target (other), gain_outcome_get_target (outcome));
        }
      for (guint i = 0; i < choices->len; i++)
        is_listed |= gain_target_equal (gain_outcome_get_target (choices->pdata[i]),
                                        gain_outcome_get_target (outcome));
      g_assert_cmpint (is_listed, ==, is_minimal);
      n_minimal += is_minimal;
    }
  g_assert_cmpuint (n_minimal, >, 1);
}

static void
test_binary_weights_keep_the_full_scale (void)
{
  g_autoptr (GainNetlist) netlist = gain_test_netlist (SCALED);
  g_autoptr (GainTarget) target = gain_test_target ("board12", NULL);
  g_autoptr (GPtrArray) choices =
      gain_find_fewest_bits (netlist, target, GAIN_MODE_PER_CHANNEL, GAIN_SOLVE_LIVE,
                             GAIN_WEIGHTS_KEEP_FULL_SCALE, NULL, NULL, NULL, NULL, NULL);

  g_assert_cmpuint (choices->len, >, 0);
  for (guint i = 0; i < choices->len; i++)
    {
      const GainTarget *found = gain_outcome_get_target (choices->pdata[i]);

      g_assert_cmpfloat (found->weight_step, ==, ldexp (4, 1 - found->weight_bits));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/sweep/reads-ranges-and-lists", test_reads_ranges_and_lists);
  g_test_add_func ("/sweep/each-point-is-a-solve", test_each_point_is_a_solve);
  g_test_add_func ("/sweep/can-be-cancelled", test_can_be_cancelled);
  g_test_add_func ("/fewest-bits/match-enumeration", test_fewest_bits_match_enumeration);
  g_test_add_func ("/fewest-bits/binary-weights-keep-the-full-scale",
                   test_binary_weights_keep_the_full_scale);
  return g_test_run ();
}
