#include "driver.h"
#include "simulate/gain-simulation-private.h"
#include "widgets/gain-scope-view.h"

static const char lorenz[] =
    "<run duration='40' horizon='2'/><mul id='xz' a='x' b='z'/><mul id='xy' a='x' b='y'/>"
    "<integrate id='x' initial='-8'><term from='y' weight='10'/><term from='x' weight='-10'/></integrate>"
    "<integrate id='y' initial='-8'><term from='x' weight='28'/><term from='xz' weight='-1'/>"
    "<term from='y' weight='-1'/></integrate>"
    "<integrate id='z' initial='20'><term from='xy' weight='1'/><term from='z' weight='-2.6667'/></integrate>"
    "<output id='x' from='x'/><output id='z' from='z'/>";

static const GainTracePlot *
wait_for_plot (GainWindow *window, const char *name)
{
  driver_wait_until_solved (window);
  driver_wait_until (gain_document_get_trace (gain_window_get_document (window)) != NULL);
  driver_settle (driver_find (name));
  return gain_scope_view_get_plot (GAIN_SCOPE_VIEW (driver_find (name)));
}

static GainWindow *
open_cells (const char *name, const char *cells)
{
  g_autofree char *xml = g_strdup_printf ("<netlist version='1'>%s</netlist>", cells);
  g_autoptr (GFile) file = driver_write_file (name, xml);
  GainWindow *window = driver_new_window (1024, 700);

  gain_window_load (window, file);
  driver_choose ("target_menu", "board12");
  return window;
}

static void
drag_cursor (const GainTracePlot *plot, double from_time, double to_time)
{
  GtkWidget *view = driver_find ("scope_plot");

  driver_point_in (view, GRAPHENE_POINT_INIT (gain_trace_plot_x (plot, from_time), 60));
  driver_send ("mousedown", "1");
  driver_point_in (view, GRAPHENE_POINT_INIT (gain_trace_plot_x (plot, to_time), 60));
  driver_send ("mouseup", "1");
}

static void
test_lorenz (void)
{
  GainWindow *window = open_cells ("lorenz.xml", lorenz);
  GainDocument *document = gain_window_get_document (window);
  const GainTracePlot *plot = wait_for_plot (window, "scope_plot");
  guint z = gain_netlist_find_net (gain_document_get_circuit (document), "z");
  g_autofree char *exponent =
      g_strdup_printf ("%d", gain_document_get_schedule (document)->program->scale_log2[z] + 1);
  const GainViolation *overload;

  g_assert_cmpstr (driver_text ("verdict"), ==, "Simulated: nothing clips");
  g_assert_true (g_str_has_prefix (driver_text ("banner/run"), "Runs in"));
  g_assert_cmpuint (plot->n_channels, ==, gain_document_get_circuit (document)->n_outputs);

  drag_cursor (plot, 5, 20);
  driver_wait_until (fabs (gain_document_get_time (document) - 20) < 0.2);
  g_assert_nonnull (gain_document_get_probe (document));
  driver_press ("Home");
  driver_press ("Right");
  driver_wait_until (g_str_has_prefix (driver_text ("scope_time"), "t = 0.4 · machine "));
  driver_press ("plus");
  driver_wait_until (plot->window.high - plot->window.low == 20);
  driver_snapshot (window, "scope-zoomed");

  driver_click_net (window, "z");
  driver_enter ("net_panel/exponent", exponent);
  driver_wait_until (g_str_equal (driver_text ("verdict"), "Simulated: it clips"));
  driver_wait_until_solved (window);
  gain_document_set_selection (document, NULL, 0);
  driver_click ("problems_tab");
  driver_click ("problem_list/GtkLabel");

  plot = wait_for_plot (window, "scope_plot");
  overload = &g_array_index (gain_document_get_schedule (document)->violations, GainViolation, 0);
  g_assert_true (overload->timed);
  g_assert_cmpfloat (gain_document_get_time (document), ==, overload->time);
  g_assert_cmpuint (gain_document_get_selected_net (document), ==, overload->net);
  g_assert_cmpuint (plot->channels[0].net, ==, overload->net);
  g_assert_nonnull (gain_document_get_lit_path (document));
  driver_snapshot (window, "scope-overload");
  driver_close_windows ();
}

static void
test_follows_the_probe (void)
{
  GainWindow *window = open_cells (
      "lag.xml", "<run duration='4'/><input id='u' min='0' max='2'/>"
                 "<integrate id='x'><term from='u' weight='1'/><term from='x' weight='-1'/></integrate>"
                 "<output id='y' from='x' tolerance='0.1'/>");
  GainDocument *document = gain_window_get_document (window);

  drag_cursor (wait_for_plot (window, "scope_plot"), 1, 3);
  driver_wait_until (gain_document_get_time (document) > 2.9);
  gain_document_set_probe (document, (const double[]){ 2 });
  g_assert_null (gain_document_get_trace (document));
  wait_for_plot (window, "scope_plot");
  g_assert_cmpfloat_with_epsilon (gain_simulation_get_exact (gain_document_get_probe (document), 0),
                                  2 * (1 - exp (-gain_document_get_time (document))), 1e-3);

  driver_click ("show_errors");
  driver_click ("show_phase");
  driver_choose ("phase_up", "u");
  g_assert_cmpuint (wait_for_plot (window, "phase_plot")->channels[1].net, ==,
                    gain_netlist_find_net (gain_document_get_circuit (document), "u"));
  g_assert_cmpint (wait_for_plot (window, "scope_plot")->view, ==, GAIN_TRACE_ERRORS);
  driver_snapshot (window, "scope-errors");

  driver_click ("levels_tab");
  driver_wait_until (g_str_has_prefix (driver_text ("levels_status"), "The longest path"));
  driver_snapshot (window, "scope-levels");
  driver_click ("samples_tab");
  driver_wait_until (g_str_has_prefix (driver_text ("samples_status"), "Each sample is a simulated run"));
  driver_snapshot (window, "scope-samples");
  driver_close_windows ();
}

static void
test_runaway_is_a_problem (void)
{
  /* x′ = x² from 1 is 1 / (1 − t). */
  GainWindow *window =
      open_cells ("blow-up.xml", "<run duration='2'/><mul id='xx' a='x' b='x'/>"
                                 "<integrate id='x' initial='1'><term from='xx' weight='1'/></integrate>"
                                 "<output id='y' from='x'/>");
  GainDocument *document = gain_window_get_document (window);

  driver_wait_until (gain_document_get_state (document) == GAIN_STATE_FAILED);
  g_assert_cmpstr (driver_text ("accuracy"), ==, gain_document_get_failure (document));
  g_assert_cmpstr (driver_text ("scope_message"), ==, gain_document_get_failure (document));
  g_assert_null (driver_peek ("scope_plot"));
  driver_snapshot (window, "scope-runaway");
  driver_click ("problems_tab");
  g_assert_cmpstr (driver_text ("problem_list/GtkLabel"), ==, gain_document_get_failure (document));
  driver_close_windows ();
}

static void
test_is_only_for_integrators (void)
{
  driver_open_example ("crossfade");
  driver_find ("samples_tab");
  g_assert_null (driver_peek ("scope_tab"));
  driver_close_windows ();
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  driver_init ();

  g_test_add_func ("/scope/lorenz/cursor-and-overload", test_lorenz);
  g_test_add_func ("/scope/follows-the-probe", test_follows_the_probe);
  g_test_add_func ("/scope/runaway-is-a-problem", test_runaway_is_a_problem);
  g_test_add_func ("/scope/is-only-for-integrators", test_is_only_for_integrators);
  return driver_run_tests ();
}
