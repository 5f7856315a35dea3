#include "document/gain-recovery.h"
#include "driver.h"

#define HALVER(weight)                                                                                       \
  "<netlist version='1'><input id='x' min='-1' max='1'/><gain id='half' from='x' weight='" weight "'/>"      \
  "<output id='y' from='half'/></netlist>"

static double
weight_of (GainWindow *window)
{
  return gain_document_get_netlist (gain_window_get_document (window))->weights[0];
}

static int
dac_bits_of (GainWindow *window)
{
  return gain_document_get_target (gain_window_get_document (window))->dac_bits;
}

static guint
count_windows (void)
{
  return g_list_length (gtk_application_get_windows (GTK_APPLICATION (driver_get_application ())));
}

static void
overwrite (GFile *file, const char *text)
{
  g_assert_true (g_file_set_contents (g_file_peek_path (file), text, -1, NULL));
}

static void
answer (const char *path)
{
  driver_click (path);
  driver_wait_until (driver_peek ("AdwMessageDialog") == NULL);
}

static void
test_closing_asks (void)
{
  GainWindow *window = driver_open_example ("spike");
  g_autoptr (GPtrArray) orphans = NULL;

  driver_click ("dac.bits/less");
  driver_find ("window_title/spike •");
  g_assert_cmpstr (gtk_widget_get_tooltip_text (driver_find ("undo_button")), ==, "Undo “Change dac.bits”");
  driver_press ("ctrl+z");
  driver_find ("window_title/spike");
  driver_click ("redo_button");
  driver_press ("ctrl+q");
  answer ("AdwMessageDialog/Cancel");
  g_assert_cmpint (dac_bits_of (window), ==, 11);

  driver_wait_until (gtk_window_is_active (GTK_WINDOW (window)));
  driver_press ("ctrl+w");
  answer ("AdwMessageDialog/Discard");
  g_assert_cmpuint (count_windows (), ==, 0);
  orphans = gain_recovery_claim_orphans ();
  g_assert_cmpuint (orphans->len, ==, 0);
}

static void
test_change_on_disk (void)
{
  g_autoptr (GFile) file = driver_write_file ("shared.xml", HALVER ("0.5"));
  GainWindow *window = driver_open (file);

  overwrite (file, HALVER ("0.25"));
  driver_wait_until (weight_of (window) == 0.25);

  overwrite (file, "<netlist");
  answer ("AdwMessageDialog/Close");
  driver_find ("window_title/shared •");
  g_assert_cmpfloat (weight_of (window), ==, 0.25);
  overwrite (file, HALVER ("0.75"));
  driver_wait_until (weight_of (window) == 0.75);

  driver_click ("dac.bits/less");
  driver_find ("window_title/shared •");
  overwrite (file, HALVER ("0.125"));
  answer ("AdwMessageDialog/Keep Edits");
  g_assert_cmpfloat (weight_of (window), ==, 0.75);
  overwrite (file, HALVER ("1"));
  answer ("AdwMessageDialog/Reload");
  driver_wait_until (weight_of (window) == 1);
  g_assert_cmpint (dac_bits_of (window), ==, 12);

  g_assert_true (g_file_delete (file, NULL, NULL));
  answer ("AdwMessageDialog/Close");
  driver_click ("save_button");
  driver_find ("window_title/shared");
  g_assert_true (g_file_query_exists (file, NULL));
  driver_close_windows ();
}

static void
test_example_is_saved_under_a_name (void)
{
  g_autofree char *path = driver_home_path ("my_spike.xml");
  g_autoptr (GFile) file = g_file_new_for_path (path);
  GainWindow *window = driver_open_example ("spike");

  driver_click ("dac.bits/less");
  driver_press ("ctrl+s");
  driver_choose_file (path);
  driver_find ("window_title/my_spike");
  g_assert_true (gain_application_open_file (driver_get_application (), file, NULL) == window);
  driver_close_windows ();

  window = driver_new_window (1024, 700);
  driver_find ("recent_grid/my_spike.xml");
  driver_snapshot (window, "recent");
  driver_click ("recent_grid/my_spike.xml");
  driver_wait_until_solved (window);
  g_assert_cmpint (dac_bits_of (window), ==, 11);
  driver_close_windows ();
}

static void
test_window_is_remembered (void)
{
  GainWindow *window = driver_new_window (1100, 720);

  driver_click ("new_button");
  driver_find ("banner/Unfinished");
  driver_snapshot (window, "new-design");
  driver_click ("target_toggle");
  driver_press ("ctrl+w");
  driver_wait_until (count_windows () == 0);

  g_action_group_activate_action (G_ACTION_GROUP (driver_get_application ()), "new-design", NULL);
  window = GAIN_WINDOW (driver_find ("GainWindow"));
  driver_wait_until (gtk_window_is_active (GTK_WINDOW (window)));
  driver_click ("main_menu_button");
  driver_click ("Dark");
  driver_wait_until (adw_style_manager_get_dark (adw_style_manager_get_default ()));
  adw_style_manager_set_color_scheme (adw_style_manager_get_default (), ADW_COLOR_SCHEME_DEFAULT);
  g_assert_cmpint (ABS (gtk_widget_get_width (GTK_WIDGET (window)) - 1100), <=, 10);
  g_assert_null (driver_peek ("target_panel"));
  driver_close_windows ();
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  driver_init ();

  g_test_add_func ("/window/files/closing-asks-about-edits", test_closing_asks);
  g_test_add_func ("/window/files/change-on-disk-reloads-or-asks", test_change_on_disk);
  g_test_add_func ("/window/files/size-and-folds-are-remembered", test_window_is_remembered);
  g_test_add_func ("/window/files/example-is-saved-under-a-name", test_example_is_saved_under_a_name);
  return driver_run_tests ();
}
