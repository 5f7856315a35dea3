/* Each gesture that edits a design, and its undoing. */
#include "canvas-driver.h"

static const char design_xml[] =
    "<netlist version='1'><input id='a' min='-1' max='1'/><input id='b' min='-1' max='1'/>"
    "<sum id='s'><term from='a' weight='0.25'/></sum><output id='y' from='s'/></netlist>";

#define wait_for_operand(window, id, port, from)                                                             \
  driver_wait_until (g_str_equal (driver_operand_name (window, id, port), from))

static GainWindow *
open_design (void)
{
  g_autoptr (GFile) file = driver_write_file ("edit.xml", design_xml);

  return driver_open (file);
}

static void
undo_to_the_start (GainWindow *window, guint n_steps)
{
  GainDocument *document = gain_window_get_document (window);

  for (guint i = 0; i < n_steps; i++)
    {
      g_assert_true (gain_document_get_modified (document));
      gain_document_undo (document);
    }
  g_assert_false (gain_document_get_modified (document));
}

static guint
count_selected (GainWindow *window)
{
  guint n_parts;

  gain_document_get_selection (gain_window_get_document (window), &n_parts);
  return n_parts;
}

static void
assert_stands_at (GainWindow *window, const char *id, GainBox box)
{
  g_assert_cmpfloat (driver_card (window, id)->box.left, ==, box.left);
  g_assert_cmpfloat (driver_card (window, id)->box.top, ==, box.top);
}

static void
test_wiring (void)
{
  GainWindow *window = open_design ();
  GainBox before = driver_card (window, "b")->box;

  driver_begin_drag (window, driver_outlet_point (window, "b"), driver_card_middle (window, "s"));
  driver_press ("Escape");
  driver_send ("mouseup", "1");
  g_assert_cmpuint (driver_part (window, "s")->n_ports, ==, 1);

  driver_drag_points (window, driver_outlet_point (window, "b"), driver_card_middle (window, "s"));
  wait_for_operand (window, "s", 1, "b");
  driver_drag_points (window, driver_port_point (window, "s", 1), driver_card_middle (window, "y"));
  wait_for_operand (window, "y", 0, "b");
  g_assert_cmpuint (driver_part (window, "s")->n_ports, ==, 1);
  driver_drag_points (window, driver_port_point (window, "y", 0), GRAPHENE_POINT_INIT (200, 6));
  wait_for_operand (window, "y", 0, "");
  driver_drag_points (window, driver_port_point (window, "y", 0), driver_outlet_point (window, "a"));
  wait_for_operand (window, "y", 0, "a");

  assert_stands_at (window, "b", before);
  undo_to_the_start (window, 4);
  driver_close_windows ();
}

static void
test_moving (void)
{
  GainWindow *window = open_design ();
  GainBox sum = driver_card (window, "s")->box;
  GainBox output = driver_card (window, "y")->box;
  GainBox input = driver_card (window, "a")->box;

  driver_send ("keydown", "shift");
  driver_drag_points (window, driver_card_point (window, "y", 0.9, -1), driver_card_middle (window, "s"));
  driver_send ("keyup", "shift");
  g_assert_cmpuint (count_selected (window), ==, 2);

  driver_drag_points (window, driver_card_middle (window, "s"), driver_card_point (window, "s", 0.5, -0.5));
  g_assert_cmpfloat_with_epsilon (driver_card (window, "y")->box.top, output.top - GAIN_CARD_HEIGHT, 3);
  assert_stands_at (window, "a", input);
  driver_press ("shift+Left");
  driver_press ("shift+Left");
  driver_wait_until (driver_card (window, "s")->box.left < sum.left - 25);

  driver_press ("ctrl+l");
  driver_wait_until (!driver_part (window, "s")->placed);
  assert_stands_at (window, "s", sum);
  undo_to_the_start (window, 3);
  assert_stands_at (window, "y", output);
  driver_close_windows ();
}

static void
test_editor (void)
{
  GainWindow *window = open_design ();

  driver_click_net (window, "s");
  driver_press ("F2");
  driver_click ("card_editor/heading");
  g_assert_cmpstr (driver_selected_name (window), ==, "s");
  driver_enter ("card_editor/weight0", "2x");
  g_assert_nonnull (strstr (driver_text ("card_editor/part_error"), "2x"));
  driver_snapshot (window, "edit-in-place");
  driver_enter ("card_editor/part_name", "b");
  driver_enter ("card_editor/weight0", "0,5");
  g_assert_false (gain_document_get_modified (gain_window_get_document (window)));

  /* These keys are the entry's now, and must not delete the card. */
  driver_click ("card_editor/part_name");
  driver_press ("ctrl+a");
  driver_press ("ctrl+x");
  driver_press ("Delete");
  driver_type ("<b>");
  driver_press ("Return");
  driver_wait_until (driver_part (window, "<b>") != NULL);
  g_assert_cmpfloat (driver_part (window, "<b>")->ports[0].weight, ==, 0.5);
  undo_to_the_start (window, 1);
  driver_close_windows ();
}

static void
test_clipboard (void)
{
  GainWindow *window = open_design ();
  GainWindow *other;

  driver_click_net (window, "s");
  driver_press ("ctrl+d");
  driver_wait_until (gain_canvas_get_graph (driver_canvas (window))->n_nodes == 5);
  g_assert_cmpstr (driver_operand_name (window, driver_selected_name (window), 0), ==, "a");
  g_assert_false (gain_box_meets (driver_card (window, driver_selected_name (window))->box,
                                  driver_card (window, "s")->box));
  driver_press ("Delete");
  driver_wait_until (gain_canvas_get_graph (driver_canvas (window))->n_nodes == 4);
  driver_press ("ctrl+a");
  driver_press ("ctrl+x");
  driver_find ("empty_hint");

  other = driver_open_example ("spike");
  driver_click_net (other, "a");
  driver_press ("ctrl+v");
  driver_wait_until (count_selected (other) == 4);
  g_assert_cmpfloat (driver_part (other, "s")->ports[0].weight, ==, 0.25);
  g_assert_cmpstr (driver_operand_name (other, "s", 0), !=, "a");
  undo_to_the_start (other, 1);
  undo_to_the_start (window, 3);
  driver_close_windows ();
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  driver_init ();

  g_test_add_func ("/gestures/a-drag-wires-rewires-and-unwires", test_wiring);
  g_test_add_func ("/gestures/selected-cards-move-together-and-tidy-up-puts-them-back", test_moving);
  g_test_add_func ("/gestures/the-editor-applies-all-or-nothing", test_editor);
  g_test_add_func ("/gestures/cells-are-cut-and-pasted-between-windows", test_clipboard);
  return driver_run_tests ();
}
