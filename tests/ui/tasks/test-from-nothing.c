/* Builds a + t·(b − a) in an empty design, solves it, saves it, closes it and opens it again. */
#include "canvas-driver.h"

static const char *const names[] = { "a", "b", "t", "gap", "step", "mix", "y" };

static GainWindow *
active_window (void)
{
  return GAIN_WINDOW (gtk_application_get_active_window (GTK_APPLICATION (driver_get_application ())));
}

static void
assert_is_crossfade (GainWindow *window)
{
  g_assert_cmpstr (driver_operand_name (window, "gap", 0), ==, "b");
  g_assert_cmpstr (driver_operand_name (window, "gap", 1), ==, "a");
  g_assert_cmpfloat (driver_part (window, "gap")->ports[1].weight, ==, -1);
  g_assert_cmpstr (driver_operand_name (window, "step", 0), ==, "gap");
  g_assert_cmpstr (driver_operand_name (window, "step", 1), ==, "t");
  g_assert_cmpstr (driver_operand_name (window, "mix", 0), ==, "a");
  g_assert_cmpstr (driver_operand_name (window, "mix", 1), ==, "step");
  g_assert_cmpstr (driver_operand_name (window, "y", 0), ==, "mix");
  g_assert_cmpfloat (driver_part (window, "t")->range.low, ==, 0);
  g_assert_cmpfloat (driver_part (window, "y")->tolerance, ==, 0.5);

  driver_wait_until_solved (window);
  g_assert_true (gain_document_get_schedule (gain_window_get_document (window))->legal);
}

/* The target and the pins have tests of their own controls. Here they only have to last. */
static void
tune (GainWindow *window)
{
  GainDocument *document = gain_window_get_document (window);
  GainDesign *design;

  g_assert_true (gain_document_set_option (document, "adc.bits", "9", NULL));
  design = gain_document_begin_edit (document, "Pin", NULL);
  gain_design_set_pin (design, gain_design_find_net (design, "mix"), true, -2);
  gain_document_end_edit (document);
  driver_wait_until_solved (window);
}

static void
save_and_reopen (GainWindow *window, const char *file_name)
{
  g_autofree char *path = driver_home_path (file_name);
  g_autoptr (GFile) file = g_file_new_for_path (path);
  GainDocument *document = gain_window_get_document (window);
  GainBox boxes[G_N_ELEMENTS (names)];

  tune (window);
  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    boxes[i] = driver_card (window, names[i])->box;

  driver_press ("ctrl+s");
  driver_choose_file (path);
  driver_wait_until (!gain_document_get_modified (document) && gtk_window_is_active (GTK_WINDOW (window)));
  driver_press ("ctrl+w");
  driver_wait_until (active_window () == NULL);

  window = driver_open (file);
  assert_is_crossfade (window);
  g_assert_cmpint (gain_document_get_target (gain_window_get_document (window))->adc_bits, ==, 9);
  g_assert_true (driver_part (window, "mix")->pinned);
  g_assert_cmpint (driver_part (window, "mix")->pin_log2, ==, -2);
  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    g_assert_cmpmem (&driver_card (window, names[i])->box, sizeof (GainBox), &boxes[i], sizeof (GainBox));
  driver_close_windows ();
}

static void
wait_for_editor_to_close (GainWindow *window)
{
  driver_wait_until (driver_peek ("card_editor") == NULL
                     && gtk_widget_is_focus (GTK_WIDGET (driver_canvas (window))));
}

static void
edit_with_mouse (GainWindow *window, const char *id, const char *field, const char *text)
{
  g_autofree char *path = g_strconcat ("card_editor/", field, NULL);

  driver_double_click_point (window, driver_card_middle (window, id));
  driver_enter (path, text);
  wait_for_editor_to_close (window);
}

/* From the menu at @place, or with none from the header bar's. */
static void
add_with_mouse (GainWindow *window, const char *kind, const char *id, const graphene_point_t *place)
{
  g_autofree char *item = g_strconcat (place != NULL ? "canvas_menu/" : "add_button/", kind, NULL);
  g_autofree char *first_name = NULL;
  guint n_cards = gain_canvas_get_graph (driver_canvas (window))->n_nodes;

  if (place != NULL)
    driver_click_point (window, *place, "3");
  else
    driver_click ("add_button");
  driver_click (item);
  driver_wait_until (gain_canvas_get_graph (driver_canvas (window))->n_nodes > n_cards);

  first_name = g_strdup (driver_selected_name (window));
  g_assert_true (driver_card_is_in_view (window, first_name));
  edit_with_mouse (window, first_name, "part_name", id);
}

static void
wire (GainWindow *window, const char *from, const char *to)
{
  driver_drag_points (window, driver_outlet_point (window, from), driver_card_middle (window, to));
}

static void
test_mouse (void)
{
  GainWindow *window = driver_new_window (1024, 700);

  driver_click ("new_button");
  driver_find ("empty_hint");
  driver_snapshot (window, "from-nothing-empty");
  driver_click ("target_toggle");
  driver_click ("details_toggle");

  add_with_mouse (window, "Input", "a", NULL);
  add_with_mouse (window, "Input", "b", NULL);
  add_with_mouse (window, "Input", "t", NULL);
  add_with_mouse (window, "Sum", "gap", &GRAPHENE_POINT_INIT (250, 100));
  add_with_mouse (window, "Multiplier", "step", &GRAPHENE_POINT_INIT (450, 180));
  add_with_mouse (window, "Sum", "mix", &GRAPHENE_POINT_INIT (670, 30));
  add_with_mouse (window, "Output", "y", NULL);

  wire (window, "b", "gap");
  wire (window, "a", "gap");
  driver_drag_points (window, driver_outlet_point (window, "gap"), driver_port_point (window, "step", 0));
  driver_drag_points (window, driver_port_point (window, "step", 1), driver_outlet_point (window, "t"));
  wire (window, "a", "mix");
  driver_snapshot (window, "from-nothing-wiring");
  wire (window, "step", "mix");
  wire (window, "mix", "y");

  edit_with_mouse (window, "gap", "weight1", "-1");
  edit_with_mouse (window, "t", "minimum", "0");
  edit_with_mouse (window, "y", "tolerance", "0,5");
  assert_is_crossfade (window);
  driver_snapshot (window, "from-nothing");
  save_and_reopen (window, "mouse.xml");
}

/* @fields is what is typed in the new card's editor, tabs and all. */
static void
add_with_keys (GainWindow *window, const char *mnemonic, const char *fields)
{
  guint n_cards = gain_canvas_get_graph (driver_canvas (window))->n_nodes;

  driver_press ("Insert");
  driver_settle (driver_find ("canvas_menu"));
  driver_press (mnemonic);
  driver_wait_until (gain_canvas_get_graph (driver_canvas (window))->n_nodes > n_cards);
  driver_press ("Return");
  driver_settle (driver_find ("card_editor"));
  driver_type (fields);
  driver_press ("Return");
  wait_for_editor_to_close (window);
}

static void
test_keyboard (void)
{
  GainWindow *window;

  driver_new_window (1024, 700);
  driver_press ("ctrl+n");
  driver_find ("empty_hint");
  window = active_window ();

  add_with_keys (window, "i", "a\t-1\t1");
  add_with_keys (window, "i", "b\t-1\t1");
  add_with_keys (window, "i", "t\t0\t1");
  driver_press ("Up");
  driver_wait_for_selected (window, "b");
  add_with_keys (window, "s", "gap\tb\t1\t\ta\t-1");
  add_with_keys (window, "m", "step\tgap\tt");
  add_with_keys (window, "s", "mix\ta\t1\t\tstep\t1");
  add_with_keys (window, "o", "y\tmix\t0,5");
  driver_press ("shift+Down");
  driver_press ("Home");

  assert_is_crossfade (window);
  driver_snapshot (window, "from-nothing-keyboard");
  save_and_reopen (window, "keyboard.xml");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  driver_init ();

  g_test_add_func ("/task/from-nothing/with-the-mouse", test_mouse);
  g_test_add_func ("/task/from-nothing/with-the-keyboard-alone", test_keyboard);
  return driver_run_tests ();
}
