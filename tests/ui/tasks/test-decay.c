/* Builds x' = −x by hand, and tunes its run. */
#include "canvas-driver.h"

#include "document/gain-remedies.h"

#define DECAY_XML(run)                                                                                       \
  "<netlist version='1' name='decay'><run " run "/>"                                                         \
  "<integrate id='x' initial='1'><term from='x' weight='-1'/></integrate><output id='y' "                    \
  "from='x'/></netlist>"

static const GainRun *
run_of (GainWindow *window)
{
  return gain_design_get_run (gain_document_get_design (gain_window_get_document (window)));
}

static const GainSchedule *
solution_of (GainWindow *window)
{
  driver_wait_until_solved (window);
  return gain_document_get_schedule (gain_window_get_document (window));
}

static GainWindow *
open_text (const char *xml)
{
  g_autoptr (GFile) file = driver_write_file ("decay.xml", xml);

  return driver_open (file);
}

static void
edit_card (GainWindow *window, const char *id, const char *field, const char *text)
{
  g_autofree char *path = g_strconcat ("card_editor/", field, NULL);

  driver_double_click_point (window, driver_card_middle (window, id));
  driver_enter (path, text);
  driver_wait_until (driver_peek ("card_editor") == NULL
                     && gtk_widget_is_focus (GTK_WIDGET (driver_canvas (window))));
}

static void
add_card (GainWindow *window, const char *kind, const char *id)
{
  g_autofree char *item = g_strconcat ("add_button/", kind, NULL);
  g_autofree char *first_name = NULL;
  guint n_cards = gain_canvas_get_graph (driver_canvas (window))->n_nodes;

  driver_click ("add_button");
  driver_click (item);
  driver_wait_until (gain_canvas_get_graph (driver_canvas (window))->n_nodes > n_cards);
  first_name = g_strdup (driver_selected_name (window));
  edit_card (window, first_name, "part_name", id);
}

static void
test_by_hand (void)
{
  GainWindow *window = driver_new_window (1024, 700);
  const GainProgram *program;
  const GainGraph *graph;

  driver_click ("new_button");
  driver_find ("empty_hint");
  g_assert_null (driver_peek ("run_fold"));

  add_card (window, "Integrator", "x");
  driver_find ("run_fold");
  driver_drag_points (window, driver_outlet_point (window, "x"), driver_port_point (window, "x", 0));
  driver_wait_until (g_str_equal (driver_operand_name (window, "x", 0), "x"));
  edit_card (window, "x", "weight0", "-1");
  edit_card (window, "x", "initial", "0,5");
  add_card (window, "Output", "y");
  edit_card (window, "y", "operand0", "x");

  g_assert_true (solution_of (window)->legal);
  program = solution_of (window)->program;
  g_assert_cmpfloat_with_epsilon (gain_program_realized_weight (program, 0, 0), -1, 0.05);
  g_assert_cmpfloat_with_epsilon (gain_program_realized_const (program, 0), 0.5, 0.05);
  graph = gain_canvas_get_graph (driver_canvas (window));
  g_assert_true (graph->wires[graph->edges[driver_card (window, "x")->first_edge].wire].returns);

  driver_click_point (window, driver_card_middle (window, "x"), "1");
  driver_enter ("initial_value", "2");
  driver_wait_until (driver_part (window, "x")->range.low == 2);
  driver_wait_until_solved (window);
  driver_snapshot (window, "decay-by-hand");
  driver_close_windows ();
}

static void
test_clipboard (void)
{
  GainWindow *window = open_text (DECAY_XML ("duration='4'"));

  driver_click_point (window, driver_card_middle (window, "x"), "1");
  driver_wait_for_selected (window, "x");
  driver_press ("ctrl+x");
  driver_wait_until (driver_part (window, "x") == NULL && driver_peek ("run_fold") == NULL);
  driver_press ("ctrl+v");
  driver_find ("run_fold");

  g_assert_cmpstr (driver_operand_name (window, "x", 0), ==, "x");
  g_assert_cmpfloat (driver_part (window, "x")->range.low, ==, 1);
  g_assert_cmpfloat (run_of (window)->duration, ==, 4);
  driver_close_windows ();
}

static void
test_run (void)
{
  GainWindow *window = open_text (DECAY_XML ("duration='4'"));
  double chosen;

  driver_enter ("run_fold/duration", "2,5");
  driver_wait_until (run_of (window)->duration == 2.5);
  g_assert_cmpfloat (run_of (window)->horizon, ==, 2.5);

  driver_enter ("run_fold/horizon", "3");
  driver_find ("run_complaint");
  driver_snapshot (window, "decay-refused");
  driver_enter ("run_fold/horizon", "1");
  driver_wait_until (run_of (window)->horizon == 1);

  chosen = solution_of (window)->program->time_scale;
  driver_choose ("pace_menu", "Pinned");
  driver_wait_until (run_of (window)->min_time_scale == chosen && run_of (window)->max_time_scale == chosen);
  driver_enter ("pinned_time_scale", "0,002");
  driver_find ("machine_time/5 ms");

  driver_choose ("pace_menu", "Bounded");
  driver_enter ("max_time_scale", "0.05");
  driver_wait_until (run_of (window)->max_time_scale == 0.05);
  g_assert_cmpfloat (solution_of (window)->program->time_scale, <=, 0.05);
  driver_snapshot (window, "decay-bounded");

  for (int step = 0; step < 6; step++)
    driver_press ("ctrl+z");
  driver_wait_until (!gain_document_get_modified (gain_window_get_document (window)));
  g_assert_cmpstr (driver_text ("run_fold/duration"), ==, "4");
  g_assert_cmpstr (driver_text ("run_fold/horizon"), ==, "");
  driver_wait_until (driver_peek ("max_time_scale") == NULL && driver_peek ("pinned_time_scale") == NULL);
  driver_close_windows ();
}

static void
test_run_is_saved (void)
{
  g_autofree char *path = driver_home_path ("decay.xml");
  g_autoptr (GFile) file = g_file_new_for_path (path);
  GainWindow *window = open_text (DECAY_XML ("duration='4'"));

  driver_enter ("run_fold/duration", "2.5");
  driver_enter ("run_fold/horizon", "1");
  driver_choose ("pace_menu", "Pinned");
  driver_enter ("pinned_time_scale", "0.002");
  driver_find ("machine_time/5 ms");
  driver_press ("ctrl+s");
  driver_wait_until (!gain_document_get_modified (gain_window_get_document (window)));
  driver_close_windows ();

  window = driver_open (file);
  g_assert_cmpfloat (run_of (window)->duration, ==, 2.5);
  g_assert_cmpfloat (run_of (window)->horizon, ==, 1);
  g_assert_cmpfloat (solution_of (window)->program->time_scale, ==, 0.002);
  driver_close_windows ();
}

/* No rate decays by a factor of e in a picosecond. */
static void
test_remedy (void)
{
  GainWindow *window = open_text (DECAY_XML ("duration='4' horizon='2' max-time-scale='1e-12'"));
  GainRemedy remedy = { .kind = GAIN_REMEDY_FREE_TIME_SCALE };

  g_assert_false (solution_of (window)->legal);
  driver_snapshot (window, "decay-too-fast");
  driver_click ("problems_tab");
  driver_click (gain_remedy_get_label (&remedy));
  driver_wait_until (run_of (window)->max_time_scale == 0);

  g_assert_true (solution_of (window)->legal);
  g_assert_cmpfloat (run_of (window)->horizon, ==, 2);
  driver_close_windows ();
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  driver_init ();

  g_test_add_func ("/task/decay/is-built-by-hand", test_by_hand);
  g_test_add_func ("/task/decay/takes-its-run-through-the-clipboard", test_clipboard);
  g_test_add_func ("/task/decay/has-its-run-edited-and-undone", test_run);
  g_test_add_func ("/task/decay/has-its-run-saved", test_run_is_saved);
  g_test_add_func ("/task/decay/is-cured-by-a-free-time-scale", test_remedy);
  return driver_run_tests ();
}
