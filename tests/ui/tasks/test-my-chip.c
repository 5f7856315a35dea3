/* My own chip. */
#include "driver.h"
#include "formats/gain-target-xml.h"
#include "run-cli.h"

static const char halver[] = "<netlist version='1' name='halver'>\n"
                             "<input id='x' min='-1' max='1'/> <gain id='half' from='x' weight='0.5'/>\n"
                             "<output id='y' from='half'/>\n"
                             "</netlist>";

static GainTarget *
target_of (GainWindow *window)
{
  return gain_document_get_target (gain_window_get_document (window));
}

static void
describe_chip (GainWindow *window)
{
  driver_enter ("dac.bits/entry", "7");
  driver_enter ("rails.high/entry", "1,2");
  driver_choose ("mode_menu", "Per net");
  driver_click ("options/Errors");
  driver_enter ("errors.gain/entry", "0.002");
  driver_wait_until (target_of (window)->gain_error == 0.002);
}

static void
test_my_own_chip (void)
{
  g_autoptr (GFile) file = driver_write_file ("halver.xml", halver);
  GainWindow *window = driver_open (file);
  GainDocument *document = gain_window_get_document (window);
  g_autoptr (GainTarget) saved = NULL;
  g_autofree char *json = NULL;

  describe_chip (window);
  driver_click ("save_target");
  driver_enter ("target_name", "board12");
  g_assert_nonnull (strstr (driver_text ("save_note"), "built-in"));
  driver_press ("ctrl+a");
  driver_type ("my-chip");
  driver_click ("target_description");
  driver_type ("First <silicon>");
  driver_snapshot (window, "my-chip");
  driver_click ("confirm_save");
  driver_find ("target_menu/my-chip");
  driver_wait_until_solved (window);

  saved = gain_target_new_from_name ("my-chip", NULL);
  g_assert_cmpstr (saved->description, ==, "First <silicon>");
  g_assert_cmpint (saved->dac_bits, ==, 7);
  g_assert_cmpfloat (saved->rail_high_volts, ==, 1.2);
  g_assert_cmpint (saved->mode, ==, GAIN_MODE_PER_NET);
  /* The command of docs/tutorial.md. */
  json = run_cli ("solve", g_file_peek_path (file), "--target", "my-chip", "--json", NULL);
  g_assert_cmpfloat (json_number (json, "total"), ==,
                     gain_schedule_get_total (gain_document_get_schedule (document), 0));
  driver_close_windows ();

  window = driver_open_example ("spike");
  driver_choose ("target_menu", "my-chip");
  driver_wait_until (gain_target_equal (target_of (window), saved));
  driver_close_windows ();
}

static void
test_rows_follow_undo (void)
{
  GainWindow *window = driver_open_example ("spike");
  GainDocument *document = gain_window_get_document (window);

  driver_click ("rewrite");
  driver_wait_until (gain_document_get_rewrite (document));
  driver_drag ("adc.bits/title", "adc.bits/entry");
  driver_wait_until (target_of (window)->adc_bits > 14);

  driver_press ("ctrl+z");
  driver_wait_until (g_str_equal (driver_text ("adc.bits/entry"), "12"));
  driver_press ("ctrl+z");
  driver_wait_until (!gtk_switch_get_active (GTK_SWITCH (driver_find ("rewrite"))));
  g_assert_false (gain_document_get_modified (document));
  driver_close_windows ();
}

static void
test_reveals_a_folded_option (void)
{
  GainWindow *window = driver_open_example ("spike");
  GtkWidget *sidebar = driver_find ("target_panel");
  graphene_rect_t bounds;

  g_assert_null (driver_peek ("errors.noise"));
  driver_press ("F9");
  driver_wait_until (driver_peek ("target_panel") == NULL);
  gtk_widget_activate_action (GTK_WIDGET (window), "win.reveal-option", "s", "errors.noise");
  driver_wait_until (
      gtk_widget_is_ancestor (gtk_root_get_focus (GTK_ROOT (window)), driver_find ("errors.noise")));
  driver_wait_until (gtk_widget_compute_bounds (driver_find ("errors.noise"), sidebar, &bounds)
                     && bounds.origin.y + bounds.size.height <= gtk_widget_get_height (sidebar));
  driver_close_windows ();
}

static void
test_lists_a_designs_own_target (void)
{
  GainWindow *window = driver_open_example ("spike");
  g_autoptr (GainTarget) other = gain_target_with_option (target_of (window), "dac.bits", "5", NULL);

  gain_document_choose_target (gain_window_get_document (window), other);
  driver_find ("target_menu/board12 (this design’s)");
  driver_choose ("target_menu", "board12");
  driver_wait_until (target_of (window)->dac_bits == 12);
  driver_choose ("target_menu", "board12 (this design’s)");
  driver_wait_until (target_of (window)->dac_bits == 5);
  driver_close_windows ();
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  driver_init ();

  g_test_add_func ("/task/my-own-chip", test_my_own_chip);
  g_test_add_func ("/target/reveals-a-folded-option", test_reveals_a_folded_option);
  g_test_add_func ("/target/lists-a-designs-own", test_lists_a_designs_own_target);
  g_test_add_func ("/target/rows-follow-undo", test_rows_follow_undo);
  return driver_run_tests ();
}
