#include "drawing/gain-plot-axis-private.h"
#include "drawing/gain-plot-private.h"
#include "solver/gain-sweep-run.h"
#include "solving.h"

#define WIDTH 480
#define HEIGHT 200

static const char wire[] = "<input id='x' min='-1' max='1'/><output id='y' from='x' tolerance='0.02'/>";

static void
assert_ticks (GainAxis axis, guint room, const char *expected)
{
  GainTicks ticks = gain_axis_ticks (axis, room);
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < ticks.length; i++)
    g_string_append_printf (text, "%s%g", i > 0 ? " " : "", ticks.values[i]);
  g_assert_cmpstr (text->str, ==, expected);
}

static void
test_ticks_are_round (void)
{
  assert_ticks ((GainAxis){ { 0, 0.3 } }, 5, "0 0.1 0.2 0.3");
  assert_ticks ((GainAxis){ { -73, 6 } }, 6, "-60 -40 -20 0");
  assert_ticks ((GainAxis){ { 0.008, 0.3 }, true }, 8, "0.01 0.02 0.05 0.1 0.2");
  assert_ticks ((GainAxis){ { 5e-5, 2 }, true }, 8, "0.0001 0.001 0.01 0.1 1");
  assert_ticks ((GainAxis){ { 1e-200, 1e200 }, true }, 5, "1e-200 1e-100 1 1e+100 1e+200");
}

/* Paints it, and checks that each item in sight is found where it is said to be. */
static void
assert_usable (GainPlot *plot)
{
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_RGB24, WIDTH, HEIGHT);
  cairo_t *cr = cairo_create (surface);
  g_autoptr (GainPen) pen = gain_pen_new (NULL);
  GainPalette palette = gain_palette_get (false, false);

  gain_plot_set_size (plot, 0, 0);
  gain_plot_paint (plot, cr, pen, &palette, 0);
  gain_plot_set_size (plot, WIDTH, HEIGHT);
  gain_plot_paint (plot, cr, pen, &palette, 0);
  g_assert_cmpint (cairo_status (cr), ==, CAIRO_STATUS_SUCCESS);
  for (guint item = 0; item < gain_plot_get_n_items (plot); item++)
    {
      gain_plot_set_scroll (plot, gain_plot_scroll_to_show (plot, item));

      GainBox box = gain_plot_get_box (plot, item);

      g_assert_cmpuint (gain_plot_pick (plot, gain_box_middle_x (box), gain_box_middle_y (box)), ==, item);
    }
  g_assert_cmpuint (gain_plot_pick (plot, 1, 1), ==, GAIN_NO_ITEM);
  cairo_destroy (cr);
  cairo_surface_destroy (surface);
}

static void
assert_says (const GainPlot *plot, guint item, const char *part)
{
  g_autofree char *description = gain_plot_describe (plot, item);

  gain_assert_contains (description, part);
}

static void
test_heat_map_tells_its_points_apart (void)
{
  g_autoptr (GainNetlist) netlist = gain_test_netlist (wire);
  g_autoptr (GainTarget) target = gain_test_target ("board12", NULL);
  g_autoptr (GainSweep) sweep = gain_sweep_new (netlist, target);
  g_autoptr (GainPlot) before = NULL;
  g_autoptr (GainPlot) after = NULL;
  guint current;

  gain_sweep_add_axis (sweep, "dac.bits", "4,12", NULL);
  gain_sweep_add_axis (sweep, "adc.channels", "0,1,1024", NULL);
  before = gain_plot_new_sweep (sweep, 0, target);
  gain_sweep_run (sweep, GAIN_MODE_PER_CHANNEL, GAIN_SOLVE_LIVE, NULL, NULL, NULL, NULL, NULL, NULL);
  after = gain_plot_new_sweep (sweep, 0, target);

  assert_usable (before);
  assert_usable (after);
  assert_says (before, 1, "Not solved");
  assert_says (after, 0, gain_outcome_get_problem (gain_sweep_get_outcome (sweep, 0)));
  assert_says (after, 1, "misses the tolerance");
  assert_says (after, gain_plot_step (after, 0, G_MAXINT, 1), "DAC Bits = 12, ADC Channels = 1\n");
  assert_says (after, 5, "within the tolerance");
  g_assert_true (gain_sweep_find_point (sweep, target, &current));
  g_assert_cmpuint (current, ==, 5);
}

static void
test_curve_copes_with_no_legal_point (void)
{
  g_autoptr (GainNetlist) netlist = gain_test_netlist (wire);
  g_autoptr (GainTarget) target = gain_test_target ("board12", "adc.channels=0", NULL);
  g_autoptr (GainSweep) sweep = gain_sweep_new (netlist, target);
  g_autoptr (GainPlot) plot = NULL;

  gain_sweep_add_axis (sweep, "dac.bits", "4..6", NULL);
  gain_sweep_run (sweep, GAIN_MODE_PER_CHANNEL, GAIN_SOLVE_LIVE, NULL, NULL, NULL, NULL, NULL, NULL);
  plot = gain_plot_new_sweep (sweep, 0, target);
  assert_usable (plot);
}

static void
test_histogram_keeps_a_wild_row (void)
{
  g_autoptr (GainSchedule) schedule =
      solve_cells (wire, gain_test_target ("board12", NULL), GAIN_MODE_PER_CHANNEL, GAIN_SOLVE_DEFAULT);
  g_autoptr (GainSamples) samples = gain_samples_new_random (schedule->source, 500, 7);
  g_autoptr (GainSampleRun) run = NULL;
  g_autoptr (GainPlot) plot = NULL;
  guint64 n_counted = 0;

  gain_samples_add (samples, (const double[]){ 1e6 }, 501);
  run = gain_sample_run_new (schedule, samples, NULL, NULL);
  plot = gain_plot_new_histogram (run, schedule, 0);

  assert_usable (plot);
  g_assert_cmpuint (run->n_outside, ==, 1);
  g_assert_cmpuint (gain_plot_get_bin_row (plot, 0), ==, 500);
  assert_says (plot, 0, "1 sample errs");
  for (guint bin = 0; bin < gain_plot_get_n_items (plot); bin++)
    {
      g_autofree char *description = gain_plot_describe (plot, bin);

      n_counted += g_ascii_strtoull (description, NULL, 10);
    }
  g_assert_cmpuint (n_counted, ==, 501);
}

/* Half a step of n bits is H / 2^n, or 6.02 dB a bit under the rail. A zero point is no error. */
static void
test_floor_is_half_a_step (void)
{
  g_autoptr (GainSchedule) schedule = solve_cells (
      "<input id='x' min='100' max='101'/><gain id='g' from='x' weight='0.5'/><output id='y' from='g'/>",
      gain_test_target ("board12", "dac.bits=8", NULL), GAIN_MODE_PER_CHANNEL, GAIN_SOLVE_REWRITE);
  g_autoptr (GainLevels) levels = gain_levels_new (schedule);
  guint input = schedule->program->circuit->inputs[0];
  double output_log2 = schedule->program->scale_log2[schedule->program->circuit->outputs[0].net];

  g_assert_cmpint (schedule->program->level_codes[input], !=, 0);
  g_assert_cmpfloat_with_epsilon (gain_levels_of_net (levels, input).floor_db, -8 * 20 * log10 (2), 0.1);
  g_assert_cmpfloat (gain_levels_of_net (levels, input).peak_db, <=, 0);
  g_assert_cmpfloat (levels->output_errors_volts[0], <=, exp2 (output_log2) * schedule->budgets[0].total);
}

static void
test_path_is_longest_or_as_asked (void)
{
  g_autoptr (GainSchedule) schedule = solve_cells (
      "<input id='a' min='-1' max='1'/><input id='b' min='-1' max='1'/><input id='unused' min='0' max='1'/>"
      "<gain id='g' from='a' weight='0.5'/><mul id='m' a='b' b='g'/><output id='y' from='m'/>",
      gain_test_target ("board12", NULL), GAIN_MODE_PER_CHANNEL, GAIN_SOLVE_LIVE);
  const GainNetlist *circuit = schedule->program->circuit;
  g_autoptr (GainLevels) levels = gain_levels_new (schedule);
  g_autoptr (GArray) longest = gain_levels_trace (levels, 0, gain_test_net (circuit, "unused"));
  g_autoptr (GArray) asked = gain_levels_trace (levels, 0, gain_test_net (circuit, "b"));
  g_autoptr (GainPlot) plot = gain_plot_new_levels (levels, longest, 0);

  g_assert_cmpuint (longest->len, ==, 3);
  g_assert_cmpuint (asked->len, ==, 2);
  g_assert_cmpuint (g_array_index (asked, guint, 0), ==, gain_test_net (circuit, "b"));
  assert_usable (plot);
  assert_says (plot, 0, "“a”");
  assert_says (plot, 3, "The output “y”");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/plot/ticks-are-round", test_ticks_are_round);
  g_test_add_func ("/plot/heat-map/tells-its-points-apart", test_heat_map_tells_its_points_apart);
  g_test_add_func ("/plot/curve/copes-with-no-legal-point", test_curve_copes_with_no_legal_point);
  g_test_add_func ("/plot/histogram/keeps-a-wild-row", test_histogram_keeps_a_wild_row);
  g_test_add_func ("/plot/levels/floor-is-half-a-step", test_floor_is_half_a_step);
  g_test_add_func ("/plot/levels/path-is-longest-or-as-asked", test_path_is_longest_or_as_asked);
  return g_test_run ();
}
