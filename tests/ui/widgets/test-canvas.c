/* Reading a graph: moving about, finding and focusing. */
#include "canvas-driver.h"
#include "document/gain-name-index.h"
#include "formats/gain-netlist-xml.h"

static void
test_arrows (void)
{
  GainWindow *window = driver_open_example ("spike");

  driver_click_net (window, "sum2");
  driver_wait_for_selected (window, "sum2");
  driver_press ("Right");
  driver_wait_for_selected (window, "gain1");
  driver_press ("Escape");
  driver_wait_for_selected (window, "");
  driver_close_windows ();
}

static void
test_pan_and_fit (void)
{
  GainWindow *window = driver_open_example ("spike");
  GainCanvas *canvas = driver_canvas (window);
  double fitted_y;
  double fitted_zoom;

  driver_click_net (window, "a");
  driver_wait_for_selected (window, "a");
  fitted_y = driver_card_middle (window, "a").y;
  fitted_zoom = gain_canvas_get_zoom (canvas);

  driver_scroll (1);
  driver_wait_until (driver_card_middle (window, "a").y < fitted_y);
  driver_press ("plus");
  driver_wait_until (gain_canvas_get_zoom (canvas) > fitted_zoom);
  driver_press ("Home");
  driver_wait_until (driver_card_middle (window, "a").y == fitted_y);

  driver_drag_points (window, GRAPHENE_POINT_INIT (20, 10), GRAPHENE_POINT_INIT (20, 50));
  g_assert_cmpfloat_with_epsilon (driver_card_middle (window, "a").y, fitted_y + 40, 1.5);
  g_assert_false (gain_document_get_modified (gain_window_get_document (window)));
  driver_close_windows ();
}

static GainNetlist *
new_chain (guint length)
{
  GString *xml =
      g_string_new ("<netlist version='1'><input id='n0' min='0' max='1'/><output id='y' from='n0'/>");
  g_autoptr (GBytes) bytes = NULL;

  for (guint i = 1; i < length; i++)
    g_string_append_printf (xml, "<gain id='n%u' from='n%u'/>", i, i - 1);
  bytes = g_string_free_to_bytes (g_string_append (xml, "</netlist>"));

  return gain_netlist_new_from_bytes (bytes, "chain.xml", NULL);
}

static void
test_late_layout (void)
{
  GainWindow *window = driver_new_window (1024, 700);
  GainDocument *document = gain_window_get_document (window);
  g_autoptr (GainNetlist) dropped = new_chain (11000);
  g_autoptr (GainNetlist) kept = new_chain (12000);

  gain_document_open (document, NULL, gain_design_new_from_netlist (dropped));
  gain_document_open (document, NULL, gain_design_new_from_netlist (kept));
  gain_document_go_to_part (document, gain_design_find_net (gain_document_get_design (document), "n11500"));
  g_assert_null (gain_canvas_get_graph (driver_canvas (window)));
  g_assert_true (driver_card_is_in_view (window, "n11500"));
  driver_close_windows ();
}

static void
test_minimap_and_wire_ends (void)
{
  GainWindow *window = driver_new_window (1024, 700);
  GainCanvas *canvas = driver_canvas (window);
  g_autoptr (GainNetlist) chain = new_chain (9);
  GainBox map;

  gain_document_open (gain_window_get_document (window), NULL, gain_design_new_from_netlist (chain));
  driver_wait_until_solved (window);
  driver_click_net (window, "n0");
  map = gain_canvas_get_minimap_box (canvas);
  g_assert_cmpfloat (map.left, >, map.right);

  driver_press ("1");
  driver_wait_until (!driver_card_is_in_view (window, "n4"));
  map = gain_canvas_get_minimap_box (canvas);
  driver_click_point (window, GRAPHENE_POINT_INIT (gain_box_middle_x (map), gain_box_middle_y (map)), "1");
  driver_wait_until (driver_card_is_in_view (window, "n4"));

  driver_click_point (window, driver_card_point (window, "n4", 1.1, 0.5), "1");
  driver_wait_for_selected (window, "n5");
  g_assert_true (driver_card_is_in_view (window, "n5"));
  driver_close_windows ();
}

static void
test_ranking (void)
{
  static const char *const names[] = { "Hx1", "ah1", "h10", "other", "H1", "h1", "h100", "Δθ" };
  static const char *const ranked[] = { "h1", "H1", "h10", "h100", "ah1", "Hx1" };
  GainNode nodes[G_N_ELEMENTS (names)] = { 0 };
  GainGraph graph = { .n_nodes = G_N_ELEMENTS (names), .nodes = nodes };
  g_autoptr (GainNameIndex) index = NULL;
  g_autoptr (GArray) matches = NULL;
  g_autoptr (GArray) greek = NULL;
  guint n_matches;

  for (guint i = 0; i < graph.n_nodes; i++)
    nodes[i].name = names[i];
  index = gain_name_index_new (&graph);

  matches = gain_name_index_find (index, "h1", 10, &n_matches);
  g_assert_cmpuint (n_matches, ==, G_N_ELEMENTS (ranked));
  for (guint i = 0; i < n_matches; i++)
    g_assert_cmpstr (g_array_index (matches, GainNameMatch, i).name, ==, ranked[i]);
  greek = gain_name_index_find (index, "δΘ", 10, &n_matches);
  g_assert_cmpuint (greek->len, ==, 1);
}

static void
test_rewritten_view (void)
{
  g_autoptr (GString) xml = g_string_new ("<netlist version='1'><output id='y' from='wide'/><sum id='wide'>");
  g_autoptr (GFile) file = NULL;
  GainWindow *window;
  GainDocument *document;

  for (guint i = 0; i < 12; i++)
    g_string_append_printf (xml, "<term from='x%u' weight='0.1'/>", i);
  g_string_append (xml, "</sum>");
  for (guint i = 0; i < 12; i++)
    g_string_append_printf (xml, "<input id='x%u' min='-1' max='1'/>", i);
  file = driver_write_file ("wide.xml", g_string_append (xml, "</netlist>")->str);
  window = driver_open (file);
  document = gain_window_get_document (window);
  g_assert_null (driver_peek ("show_rewritten"));

  g_assert_true (gain_document_set_option (document, "fabric.fan-in", "4", NULL));
  gain_document_set_rewrite (document, TRUE);
  driver_wait_until_solved (window);
  driver_click ("show_rewritten");
  driver_wait_until (gain_canvas_get_graph (driver_canvas (window))->n_nodes > 14);
  driver_click_net (window, "x0");
  driver_wait_for_selected (window, "x0");
  driver_press ("Delete");
  driver_snapshot (window, "rewritten");

  driver_click ("show_source");
  driver_wait_until (gain_canvas_is_editable (driver_canvas (window)));
  g_assert_cmpuint (gain_canvas_get_graph (driver_canvas (window))->n_nodes, ==, 14);
  driver_close_windows ();
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  driver_init ();

  g_test_add_func ("/canvas/arrows-follow-wires", test_arrows);
  g_test_add_func ("/canvas/pans-zooms-and-fits-again", test_pan_and_fit);
  g_test_add_func ("/canvas/the-minimap-and-a-wires-end-lead-elsewhere", test_minimap_and_wire_ends);
  g_test_add_func ("/canvas/find-ranks-the-closest-names-first", test_ranking);
  g_test_add_func ("/canvas/the-rewritten-circuit-is-a-read-only-view", test_rewritten_view);
  g_test_add_func ("/canvas/the-last-large-design-wins-and-shows-its-selection", test_late_layout);
  return driver_run_tests ();
}
