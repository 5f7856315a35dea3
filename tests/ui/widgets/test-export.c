#include "check/gain-check.h"
#include "driver.h"
#include "formats/gain-netlist-xml.h"
#include "formats/gain-schedule-xml.h"

static const char halver[] = "<netlist version='1' name='halver'>\n"
                             "<input id='x' min='-1' max='1'/>\n"
                             "<gain id='half' from='x' weight='0.5'/>\n"
                             "<output id='y' from='half'/>\n"
                             "</netlist>";

static void
test_open_tune_export (void)
{
  g_autoptr (GFile) file = driver_write_file ("halver.xml", halver);
  g_autofree char *schedule_path = driver_home_path ("exported.xml");
  g_autofree char *netlist_path = driver_home_path ("quantized.xml");
  GainWindow *window = driver_new_window (1024, 700);
  g_autoptr (GainSchedule) exported = NULL;
  g_autoptr (GainNetlist) quantized = NULL;
  g_autoptr (GError) error = NULL;
  g_auto (GStrv) faults = NULL;
  double before;
  double after;

  driver_click ("open_button");
  driver_choose_file (g_file_peek_path (file));
  driver_wait_until_solved (window);
  g_assert_cmpstr (driver_text ("verdict"), ==, "Proven: nothing clips");
  before = g_ascii_strtod (driver_text ("bound") + strlen ("≤ "), NULL);

  driver_enter ("adc.bits/entry", "6");
  driver_wait_until (gain_document_get_target (gain_window_get_document (window))->adc_bits == 6);
  driver_wait_until_solved (window);
  after = g_ascii_strtod (driver_text ("bound") + strlen ("≤ "), NULL);
  /* 64 codes over a range of 1 err by at least half of 1/64; 4096 codes do far better. */
  g_assert_cmpfloat (after, >=, 1.0 / 128);
  g_assert_cmpfloat (before, <, 1.0 / 512);
  g_assert_true (g_str_has_prefix (driver_text ("change"), "(was "));
  g_assert_cmpstr (driver_text ("shares/GtkLabel"), ==, gain_source_get_title (GAIN_SOURCE_ADC_QUANT));

  driver_click ("export_button");
  driver_click ("Schedule…");
  driver_choose_file (schedule_path);
  driver_find ("Exported “exported.xml”");
  exported = gain_schedule_new_from_file (schedule_path, &error);
  g_assert_no_error (error);
  g_assert_true (gain_check (exported, &faults, NULL, &error));
  g_assert_null (faults[0]);
  g_assert_cmpint (gain_schedule_get_target (exported)->adc_bits, ==, 6);
  g_assert_cmpfloat (gain_schedule_get_total (exported, 0), <=, after);
  g_assert_cmpfloat (gain_schedule_get_total (exported, 0), >, 0.99 * after);

  driver_wait_until (gtk_window_is_active (GTK_WINDOW (window)));
  driver_press ("ctrl+shift+e");
  driver_choose_file (netlist_path);
  driver_wait_until (g_file_test (netlist_path, G_FILE_TEST_EXISTS));
  quantized = gain_netlist_new_from_file (netlist_path, &error);
  g_assert_no_error (error);
  g_assert_cmpfloat_with_epsilon (gain_netlist_get_weight (quantized, 1, 0), 0.5, 0.05);
  driver_close_windows ();
}

static void
test_illegal_schedule_asks (void)
{
  g_autoptr (GFile) file =
      driver_write_file ("clipper.xml", "<netlist version='1' name='clipper'>\n"
                                        "<input id='x' min='-1' max='1'/>\n"
                                        "<gain id='g' from='x' weight='2' pin-log2='0'/>\n"
                                        "<output id='y' from='g'/>\n"
                                        "</netlist>");
  g_autofree char *picture_path = driver_home_path ("clipper.svg");
  g_autofree char *deck_path = driver_home_path ("clipper.cir");
  GainWindow *window = driver_new_window (1024, 700);

  driver_click ("open_button");
  driver_choose_file (g_file_peek_path (file));
  driver_wait_until_solved (window);

  driver_click ("export_button");
  driver_click ("SVG Picture…");
  driver_choose_file (picture_path);
  driver_find ("Exported “clipper.svg”, which is not proven to fit");

  driver_wait_until (gtk_window_is_active (GTK_WINDOW (window)));
  gtk_widget_activate_action (GTK_WIDGET (window), "win.export", "s", "spice");
  driver_click ("Export Anyway");
  driver_choose_file (deck_path);
  driver_wait_until (g_file_test (deck_path, G_FILE_TEST_EXISTS));
  driver_close_windows ();
}

static void
test_scope_saves_its_traces (void)
{
  g_autoptr (GFile) file =
      driver_write_file ("decay.xml", "<netlist version='1'><run duration='2'/>"
                                      "<integrate id='x' initial='1'><term from='x' "
                                      "weight='-1'/></integrate><output id='y' from='x'/></netlist>");
  g_autofree char *path = driver_home_path ("decay.csv");
  g_autofree char *csv = NULL;
  GainWindow *window = driver_open (file);

  driver_wait_until (gain_document_get_trace (gain_window_get_document (window)) != NULL);
  driver_click ("scope_save");
  driver_choose_file (path);
  driver_wait_until (g_file_test (path, G_FILE_TEST_EXISTS));
  g_assert_true (g_file_get_contents (path, &csv, NULL, NULL));
  /* The run ends at e⁻². */
  g_assert_nonnull (strstr (strrchr (g_strchomp (csv), '\n'), ",0.1353"));
  driver_close_windows ();
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  driver_init ();

  g_test_add_func ("/window/opens-tunes-and-exports", test_open_tune_export);
  g_test_add_func ("/window/asks-before-it-exports-an-illegal-deck", test_illegal_schedule_asks);
  if (GAIN_HAVE_CVODES)
    g_test_add_func ("/window/scope-saves-its-traces", test_scope_saves_its_traces);
  return driver_run_tests ();
}
