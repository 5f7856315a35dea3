/* Opens a dense network, finds a hidden unit by name, focuses on it, and reads its weights. */
#include "canvas-driver.h"

#include "drawing/gain-hit-private.h"
#include "drawing/gain-scene-private.h"

#define N_INPUTS 64
#define N_HIDDEN 32
#define N_OUTPUTS 10

/* In hundredths. */
static int
weight_of (guint unit, guint term)
{
  int weight = (int) ((unit * 31 + term * 17) % 41) - 20;

  return weight != 0 ? weight : 21;
}

static void
append_unit (GString *xml, const char *layer, guint unit, const char *previous, guint n_terms)
{
  g_string_append_printf (xml, "<sum id='%s%u'>", layer, unit);
  for (guint i = 0; i < n_terms; i++)
    g_string_append_printf (xml, "<term from='%s%u' weight='%de-2'/>", previous, i, weight_of (unit, i));
  g_string_append (xml, "</sum>");
}

static GFile *
write_network (void)
{
  g_autoptr (GString) xml = g_string_new ("<netlist version='1'><const id='zero' value='0'/>");

  for (guint i = 0; i < N_INPUTS; i++)
    g_string_append_printf (xml, "<input id='pixel%u' min='0' max='1'/>", i);
  for (guint i = 0; i < N_HIDDEN; i++)
    {
      append_unit (xml, "hidden", i, "pixel", N_INPUTS);
      g_string_append_printf (
          xml, "<select id='relu%u' test='hidden%u' negative='zero' otherwise='hidden%u'/>", i, i, i);
    }
  for (guint i = 0; i < N_OUTPUTS; i++)
    {
      append_unit (xml, "score", i, "relu", N_HIDDEN);
      g_string_append_printf (xml, "<output id='digit%u' from='score%u'/>", i, i);
    }

  return driver_write_file ("digits.xml", g_string_append (xml, "</netlist>")->str);
}

/* Every weight is written on the canvas, at a size that can be read, on the wire from its own input. */
static void
assert_weights_are_shown (GainWindow *window, const char *id, guint unit)
{
  g_autoptr (GArray) labels = g_array_new (FALSE, FALSE, sizeof (GainLabel));
  const GainGraph *graph = gain_canvas_get_graph (driver_canvas (window));
  g_autoptr (GainHighlight) highlight = gain_highlight_new (graph, &graph->focus, 1);
  bool shown[N_INPUTS] = { false };

  g_assert_cmpstr (graph->nodes[graph->focus].name, ==, id);
  g_assert_cmpfloat (gain_canvas_get_zoom (driver_canvas (window)), >=, GAIN_FULL_ZOOM);
  for (guint node = 0; node < graph->n_nodes; node++)
    gain_graph_list_labels (graph, highlight, node, labels);

  for (guint i = 0; i < labels->len; i++)
    {
      const GainEdge *edge = &graph->edges[g_array_index (labels, GainLabel, i).edge];
      g_autofree char *input = g_strdup_printf ("pixel%u", edge->operand);

      if (edge->to != graph->focus)
        continue;
      g_assert_cmpstr (graph->nodes[edge->from].name, ==, input);
      g_assert_cmpfloat (edge->weight, ==, weight_of (unit, edge->operand) / 100.0);
      shown[edge->operand] = true;
    }
  for (guint i = 0; i < N_INPUTS; i++)
    g_assert_true (shown[i]);
}

static void
test_big_one (void)
{
  g_autoptr (GFile) file = write_network ();
  GainWindow *window =
      gain_application_open_file (driver_get_application (), file, driver_new_window (1024, 700));
  GainCanvas *canvas = driver_canvas (window);

  driver_wait_until (gain_document_is_current (gain_window_get_document (window)));
  driver_press ("ctrl+f");
  driver_settle (driver_find ("find_entry"));
  driver_type ("HID17");
  driver_find ("find_matches/hidden17");
  driver_snapshot (window, "big-one-find");
  driver_press ("Return");
  driver_wait_for_selected (window, "hidden17");
  g_assert_true (driver_card_is_in_view (window, "hidden17"));

  driver_click ("focus_toggle");
  g_assert_nonnull (strstr (driver_text ("view_notice"), "hidden17"));
  g_assert_true (driver_card_is_in_view (window, "hidden17"));
  g_assert_true (driver_card_is_in_view (window, "pixel32"));
  assert_weights_are_shown (window, "hidden17", 17);
  driver_snapshot (window, "big-one");

  driver_press ("Right");
  driver_wait_until (strstr (driver_text ("view_notice"), "relu17") != NULL);
  driver_press ("Escape");
  driver_wait_until (gain_canvas_get_graph (canvas) == gain_canvas_get_whole_graph (canvas));
  g_assert_true (driver_card_is_in_view (window, "relu17"));
  driver_close_windows ();
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  driver_init ();

  g_test_add_func ("/task/a-big-one/find-focus-and-read-a-hidden-unit", test_big_one);
  return driver_run_tests ();
}
