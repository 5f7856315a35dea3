/* How few bits will do? */
#include "driver.h"
#include "solver/gain-solve.h"
#include "widgets/gain-plot-view.h"

#define TOLERANCE 0.02

static const char blend[] =
    "<netlist version='1' name='blend'>\n"
    "<input id='a' min='-1' max='1'/> <input id='b' min='-1' max='1'/>\n"
    "<sum id='mix'><term from='a' weight='0.37'/><term from='b' weight='0.59'/></sum>\n"
    "<output id='y' from='mix'/>\n"
    "</netlist>";

static GainTarget *
target_of (GainWindow *window)
{
  return gain_document_get_target (gain_window_get_document (window));
}

/* With the document's own mode, apart from the window. */
static double
solve_with (GainWindow *window, const char *option, int bits)
{
  GainDocument *document = gain_window_get_document (window);
  g_autofree char *value = g_strdup_printf ("%d", bits);
  g_autoptr (GainTarget) target = gain_target_with_option (target_of (window), option, value, NULL);
  g_autoptr (GainSchedule) schedule =
      gain_solve (gain_document_get_netlist (document), target, gain_document_get_mode (document),
                  GAIN_SOLVE_DEFAULT, NULL, NULL);

  return schedule->legal ? gain_schedule_get_total (schedule, 0) : INFINITY;
}

static void
run_sweep (void)
{
  driver_click ("run_sweep");
  driver_wait_until (g_str_equal (driver_text ("sweep_status"), "Click a point to adopt it."));
}

static void
adopt_fewest_bits (GainWindow *window)
{
  driver_click ("fewest_bits_button");
  g_assert_nonnull (strstr (driver_text ("bits_message"), "No output has a tolerance"));
  driver_click ("give_tolerance");
  driver_enter ("net_panel/tolerance/GtkText", G_STRINGIFY (TOLERANCE));
  driver_wait_until (
      gain_netlist_has_tolerance (gain_document_get_netlist (gain_window_get_document (window))));

  driver_click ("fewest_bits_button");
  driver_find ("choices/Adopt");
  driver_snapshot (window, "fewest-bits");
  driver_click ("choices/Adopt");
  driver_wait_until (target_of (window)->dac_bits < 12);
  driver_wait_until_solved (window);

  g_assert_cmpfloat (solve_with (window, "dac.bits", target_of (window)->dac_bits), <=, TOLERANCE);
  g_assert_cmpfloat (solve_with (window, "dac.bits", target_of (window)->dac_bits - 1), >, TOLERANCE);
  g_assert_cmpfloat (solve_with (window, "adc.bits", target_of (window)->adc_bits - 1), >, TOLERANCE);
  g_assert_cmpfloat (solve_with (window, "weights.bits", target_of (window)->weight_bits - 1), >, TOLERANCE);
}

static void
test_fewest_bits_and_heat_map (void)
{
  g_autoptr (GFile) file = driver_write_file ("blend.xml", blend);
  GainWindow *window = driver_open (file);
  g_autoptr (GainTarget) adopted = NULL;
  double bound;

  driver_click ("sweep_tab");
  adopt_fewest_bits (window);
  adopted = gain_target_ref (target_of (window));

  driver_enter ("first_axis/values", "4..12");
  driver_enter ("second_axis/values", "4 .. 12");
  driver_wait_until (g_str_equal (driver_text ("sweep_status"), "Click a point to adopt it."));
  driver_snapshot (window, "heat-map");

  /* Sixteen codes over a range of 2 err by 1/16 at least. */
  driver_click_item ("sweep_plot", 0);
  driver_wait_until (target_of (window)->dac_bits == 4 && target_of (window)->weight_bits == 4);
  g_assert_nonnull (strstr (driver_text ("sweep_status"), "misses the tolerance"));
  gain_document_undo (gain_window_get_document (window));
  driver_wait_until (gain_target_equal (target_of (window), adopted));

  driver_press ("End");
  for (guint i = 0; i < 8; i++)
    driver_press ("Up");
  driver_press ("Return");
  driver_wait_until (target_of (window)->dac_bits == 12 && target_of (window)->weight_bits == 12);
  g_assert_nonnull (strstr (driver_text ("sweep_status"), "within the tolerance"));
  bound = g_ascii_strtod (strstr (driver_text ("sweep_status"), "≤") + strlen ("≤"), NULL);
  g_assert_cmpfloat (bound, >=, solve_with (window, "dac.bits", 12));
  g_assert_cmpfloat (bound, <, 1.01 * solve_with (window, "dac.bits", 12));

  driver_click ("adc.bits/more");
  driver_wait_until (g_str_has_prefix (driver_text ("sweep_status"), "Out of date"));
  gain_document_undo (gain_window_get_document (window));
  driver_wait_until (g_str_equal (driver_text ("sweep_status"), "Click a point to adopt it."));
  driver_close_windows ();
}

static void
test_refuses_what_makes_no_target (void)
{
  GainWindow *window = driver_open_example ("crossfade");
  g_autofree char *description = NULL;

  driver_click ("sweep_tab");
  driver_choose ("second_axis/option_menu", "No Second Option");
  driver_enter ("first_axis/values", "4..99");
  g_assert_nonnull (strstr (driver_text ("sweep_status"), "99"));
  driver_enter ("first_axis/values", "1..16");
  driver_wait_until (g_str_equal (driver_text ("sweep_status"), "Click a point to adopt it."));
  driver_snapshot (window, "curve");

  driver_choose ("second_axis/option_menu", "ADC Bits");
  driver_choose ("first_axis/option_menu", "Weight Bits");
  driver_enter ("first_axis/values", "2, 8");
  driver_wait_until (g_str_equal (driver_text ("sweep_status"), "Click a point to adopt it."));
  driver_choose ("second_axis/option_menu", "Low Rail");
  driver_enter ("second_axis/values", "0,5; 4");
  run_sweep ();
  description = gain_plot_describe (gain_plot_view_get_plot (GAIN_PLOT_VIEW (driver_find ("sweep_plot"))), 3);
  g_assert_true (g_str_has_prefix (description, "Weight Bits = 8, Low Rail (V) = 4\n"));
  g_assert_null (strstr (description, "≤"));
  driver_click_item ("sweep_plot", 3);
  driver_wait_until (gtk_widget_has_css_class (driver_find ("sweep_status"), "error"));
  g_assert_cmpfloat (target_of (window)->rail_low_volts, ==, 0);
  driver_close_windows ();
}

static void
test_can_be_stopped (void)
{
  driver_open_example ("clarke-park");
  driver_click ("sweep_tab");
  driver_choose ("second_axis/option_menu", "Low Rail");
  driver_enter ("second_axis/values", "0..1:0.001");
  driver_click ("run_sweep/Stop");
  driver_wait_until (g_str_has_prefix (driver_text ("sweep_status"), "Stopped at"));
  driver_find ("run_sweep/Run");
  driver_close_windows ();
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  driver_init ();

  g_test_add_func ("/sweep/refuses-what-makes-no-target", test_refuses_what_makes_no_target);
  g_test_add_func ("/sweep/can-be-stopped", test_can_be_stopped);
  g_test_add_func ("/task/how-few-bits-will-do", test_fewest_bits_and_heat_map);
  return driver_run_tests ();
}
