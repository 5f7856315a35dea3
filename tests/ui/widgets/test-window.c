#include "driver.h"

static const char halver[] = "<netlist version='1' name='halver'>\n"
                             "<input id='x' min='-1' max='1'/>\n"
                             "<gain id='half' from='x' weight='0.5'/>\n"
                             "<output id='y' from='half'/>\n"
                             "</netlist>";

static const GainTarget *
target_of (GainWindow *window)
{
  return gain_document_get_target (gain_window_get_document (window));
}

static void
test_bad_value_keeps_the_target (void)
{
  GainWindow *window = driver_open_example ("spike");

  driver_enter ("dac.bits/entry", "99");
  g_assert_nonnull (strstr (driver_text ("dac.bits/complaint"), "99"));
  g_assert_cmpint (target_of (window)->dac_bits, ==, 12);

  driver_click ("dac.bits/less");
  driver_wait_until (target_of (window)->dac_bits == 11);
  g_assert_null (driver_peek ("dac.bits/complaint"));
  driver_press ("Down");
  driver_wait_until (target_of (window)->dac_bits == 10);

  driver_enter ("rails.headroom/entry", "0,5");
  driver_wait_until (target_of (window)->headroom == 0.5);
  driver_click ("reset_target");
  driver_wait_until (target_of (window)->dac_bits == 12);
  g_assert_cmpstr (driver_text ("rails.headroom/entry"), ==, "0.8");
  driver_close_windows ();
}

static void
test_scrolling_changes_no_value (void)
{
  GainWindow *window = driver_open_example ("spike");
  GtkScrolledWindow *sidebar = GTK_SCROLLED_WINDOW (driver_find ("target_panel/GtkScrolledWindow"));

  driver_click ("adc.bits/entry");
  driver_scroll (3);
  driver_wait_until (gtk_adjustment_get_value (gtk_scrolled_window_get_vadjustment (sidebar)) > 0);
  g_assert_true (gain_target_equal (target_of (window),
                                    gain_document_get_base_target (gain_window_get_document (window))));
  driver_close_windows ();
}

static void
test_problem_leads_to_its_net (void)
{
  g_autoptr (GFile) file =
      driver_write_file ("<b>&.xml", "<netlist version='1'>"
                                     "<input id='&lt;b>&amp;' min='-1' max='1' pin-log2='3'/>"
                                     "<gain id='g' from='&lt;b>&amp;' weight='0.5'/>"
                                     "<output id='&lt;i>' from='g'/></netlist>");
  GainWindow *window = driver_open (file);

  g_assert_cmpstr (driver_text ("verdict"), ==, "Does not fit: it clips");
  g_assert_cmpstr (driver_text ("bound"), ==, "unproven");
  driver_click ("problem_list/GtkLabel");
  driver_find ("Net <b>&");
  g_assert_cmpuint (gain_document_get_selected_net (gain_window_get_document (window)), ==, 0);
  g_assert_cmpstr (driver_text ("exponent"), ==, "3");

  driver_click ("zoom_to_fit");
  driver_click_net (window, "g");
  driver_click ("weights/<b>&");
  driver_find ("Net <b>&");
  driver_close_windows ();
}

static void
test_unreadable_file (void)
{
  g_autoptr (GFile) file =
      driver_write_file ("typo.xml", "<netlist version='1'>\n<input id='x' min='0' mxa='1'/>\n</netlist>");
  GainWindow *window = driver_new_window (1024, 700);
  const char *message;

  gain_application_open_file (driver_get_application (), file, window);
  message = adw_message_dialog_get_body (ADW_MESSAGE_DIALOG (driver_find ("AdwMessageDialog")));
  g_assert_nonnull (strstr (message, "typo.xml:2: "));
  driver_click ("AdwMessageDialog/Close");
  driver_wait_until (driver_peek ("AdwMessageDialog") == NULL);
  g_assert_true (gain_window_is_vacant (window));
  driver_close_windows ();
}

static void
test_each_argument_has_a_window (void)
{
  g_autoptr (GFile) first = driver_write_file ("first.xml", halver);
  g_autoptr (GFile) second = driver_write_file ("second.xml", halver);
  GFile *files[] = { first, second };

  g_application_open (G_APPLICATION (driver_get_application ()), files, G_N_ELEMENTS (files), "");
  driver_find ("window_title/first");
  driver_find ("window_title/second");
  driver_close_windows ();
}

static void
test_dropped_file_opens (void)
{
  g_autoptr (GFile) file = driver_write_file ("dropped.xml", halver);
  g_autofree char *uri = g_file_get_uri (file);
  g_autoptr (GBytes) uri_list = g_bytes_new (uri, strlen (uri));
  g_autoptr (GdkContentProvider) content = gdk_content_provider_new_for_bytes ("text/uri-list", uri_list);
  GainWindow *window = driver_new_window (1024, 700);
  GtkWidget *icon = gtk_label_new ("A file");
  GtkWindow *file_manager =
      g_object_new (GTK_TYPE_WINDOW, "child", icon, "application", driver_get_application (), NULL);

  gtk_widget_add_controller (icon, g_object_new (GTK_TYPE_DRAG_SOURCE, "content", content, NULL));
  gtk_window_present (file_manager);
  driver_drag ("A file", "savgol7");
  driver_wait_until_solved (window);
  g_assert_true (g_file_equal (gain_document_get_file (gain_window_get_document (window)), file));
  driver_close_windows ();
}

static void
test_wide_sum_shows_every_weight (void)
{
  g_autoptr (GString) xml = g_string_new ("<netlist version='1'><output id='y' from='s'/><sum id='s'>");
  g_autoptr (GFile) file = NULL;
  GainWindow *window;

  for (guint i = 0; i < 100; i++)
    g_string_append_printf (xml, "<term from='x%u' weight='0.01'/>", i);
  g_string_append (xml, "</sum>");
  for (guint i = 0; i < 100; i++)
    g_string_append_printf (xml, "<input id='x%u' min='0' max='1'/>", i);
  file = driver_write_file ("wide.xml", g_string_append (xml, "</netlist>")->str);
  window = driver_open (file);

  driver_click ("problem_list/GtkLabel");
  driver_find ("Net s");
  gtk_widget_activate_action (driver_find ("weights"), "list.scroll-to-item", "u", 99);
  driver_click ("weights/x99");
  driver_find ("Net x99");
  g_assert_cmpint (gtk_widget_get_height (GTK_WIDGET (window)), <=, 700);
  driver_close_windows ();
}

static void
test_about_and_shortcuts (void)
{
  GainWindow *window = driver_new_window (1024, 700);

  driver_click ("main_menu_button");
  driver_click ("About Gainstage");
  gtk_window_close (GTK_WINDOW (driver_find ("AdwAboutWindow")));
  driver_wait_until (gtk_window_is_active (GTK_WINDOW (window)));
  driver_click ("main_menu_button");
  driver_click ("Keyboard Shortcuts");
  driver_find ("help_overlay/Zoom to Fit");
  driver_close_windows ();
}

static void
test_panels_fold_away (void)
{
  GainWindow *window = driver_open_example ("clarke-park");
  GtkWidget *canvas = driver_find ("canvas");
  gpointer document = gain_window_get_document (window);
  int least_width;

  gtk_widget_measure (GTK_WIDGET (window), GTK_ORIENTATION_HORIZONTAL, -1, &least_width, NULL, NULL, NULL);
  g_assert_cmpint (least_width, <=, 1024);

  driver_click ("target_toggle");
  driver_press ("shift+F9");
  driver_wait_until (gtk_widget_get_width (canvas) > 1000);
  driver_click ("problems_tab");
  driver_find ("No Problems");
  driver_click ("lens_error");
  driver_wait_until (gain_document_get_lens (document) == GAIN_LENS_ERROR);

  g_object_add_weak_pointer (document, &document);
  driver_press ("ctrl+w");
  driver_wait_until (document == NULL);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  driver_init ();

  g_test_add_func ("/window/target/bad-value-keeps-the-target", test_bad_value_keeps_the_target);
  g_test_add_func ("/window/target/scrolling-changes-no-value", test_scrolling_changes_no_value);
  g_test_add_func ("/window/problems/lead-to-their-net", test_problem_leads_to_its_net);
  g_test_add_func ("/window/open/unreadable-file-names-its-line", test_unreadable_file);
  g_test_add_func ("/window/open/each-argument-has-a-window", test_each_argument_has_a_window);
  g_test_add_func ("/window/open/dropped-file", test_dropped_file_opens);
  g_test_add_func ("/window/net/wide-sum-shows-every-weight", test_wide_sum_shows_every_weight);
  g_test_add_func ("/window/menu/about-and-shortcuts", test_about_and_shortcuts);
  g_test_add_func ("/window/panels-fold-away-and-closing-frees", test_panels_fold_away);
  return driver_run_tests ();
}
