/* With my data. */
#include "driver.h"
#include "run-cli.h"

#include <math.h>

static const char product[] = "<netlist version='1' name='product'>\n"
                              "<input id='a' min='-1' max='1'/> <input id='b' min='-1' max='1'/>\n"
                              "<mul id='ab' a='a' b='b'/> <output id='y' from='ab'/>\n"
                              "</netlist>";

/* As a spreadsheet saves it, with the columns in another order. Lines 12 and 302 are out of range. */
static GFile *
write_samples (void)
{
  g_autoptr (GString) csv = g_string_new ("time,B,a\r\n");

  for (int line = 2; line <= 1001; line++)
    g_string_append_printf (csv, "%d,%.4f,%.4f\r\n", line, line == 12 ? 1.25 : sin (0.37 * line),
                            line == 302 ? -1.5 : cos (0.11 * line));
  return driver_write_file ("bench.csv", csv->str);
}

static double
shown (const char *path)
{
  return g_ascii_strtod (driver_text (path), NULL);
}

static void
assert_agrees_with_command_line (GFile *netlist, GFile *samples)
{
  g_autofree char *schedule = driver_home_path ("schedule.xml");
  g_autofree char *report = run_cli ("solve", g_file_peek_path (netlist), "-o", schedule, NULL);
  g_autofree char *json = run_cli ("simulate", schedule, "--csv", g_file_peek_path (samples), "--json", NULL);

  g_assert_nonnull (strstr (report, "board12"));
  g_assert_cmpfloat_with_epsilon (shown ("rms_error") / json_number (json, "rms-error"), 1, 0.005);
  g_assert_cmpfloat_with_epsilon (shown ("worst_error") / json_number (json, "max-error"), 1, 0.005);
  g_assert_cmpfloat_with_epsilon (shown ("effective_bits"), json_number (json, "effective-bits"), 0.1);
  g_assert_cmpfloat_with_epsilon (shown ("clipping"), 100 * json_number (json, "clipping-share"), 0.005);
}

static void
test_my_data (void)
{
  g_autoptr (GFile) netlist = driver_write_file ("product.xml", product);
  g_autoptr (GFile) samples = write_samples ();
  GainWindow *window = driver_open (netlist);
  GainDocument *document = gain_window_get_document (window);
  double rms_error;

  driver_click ("samples_tab");
  driver_find ("10000 random inputs");
  g_assert_cmpfloat (shown ("worst_error"), <=,
                     gain_schedule_get_total (gain_document_get_schedule (document), 0));
  g_assert_cmpfloat (shown ("clipping"), ==, 0);
  driver_snapshot (window, "random-samples");

  driver_click ("open_samples");
  driver_choose_file (g_file_peek_path (samples));
  driver_find ("1000 rows of bench.csv");
  g_assert_cmpstr (driver_text ("outside_title"), ==, "2 rows are out of range");
  driver_find ("Line 12: b = 1.25");
  assert_agrees_with_command_line (netlist, samples);
  driver_snapshot (window, "my-data");

  driver_click ("Line 302: a = −1.5");
  driver_wait_until (gain_document_get_probe (document) != NULL);
  g_assert_cmpfloat (gain_simulation_get_value (gain_document_get_probe (document), 0), ==, -1.5);

  /* Eight codes over a range of 2 or more have a step of 1/4, and an RMS error near 0.07. */
  rms_error = shown ("rms_error");
  driver_enter ("adc.bits/entry", "3");
  driver_wait_until (shown ("rms_error") > rms_error);
  g_assert_cmpfloat (shown ("rms_error"), >, 0.05);
  driver_close_windows ();
}

static void
test_dropped_table_names_its_fault (void)
{
  g_autoptr (GFile) netlist = driver_write_file ("product.xml", product);
  g_autoptr (GFile) samples = driver_write_file ("bad.csv", "a,b\n0,0\n0.5,<b>\n");
  g_autofree char *uri = g_file_get_uri (samples);
  g_autoptr (GBytes) uri_list = g_bytes_new (uri, strlen (uri));
  g_autoptr (GdkContentProvider) content = gdk_content_provider_new_for_bytes ("text/uri-list", uri_list);
  GtkWidget *icon = gtk_label_new ("A file");

  driver_open (netlist);
  driver_click ("samples_tab");
  driver_find ("10000 random inputs");
  gtk_widget_add_controller (icon, g_object_new (GTK_TYPE_DRAG_SOURCE, "content", content, NULL));
  gtk_window_present (
      g_object_new (GTK_TYPE_WINDOW, "child", icon, "application", driver_get_application (), NULL));
  driver_drag ("A file", "histogram");
  driver_wait_until (g_str_has_prefix (driver_text ("samples_message"), "bad.csv:3: "));
  driver_click ("use_random");
  driver_find ("10000 random inputs");
  driver_close_windows ();
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  driver_init ();

  g_test_add_func ("/samples/dropped-table-names-its-fault", test_dropped_table_names_its_fault);
  g_test_add_func ("/task/with-my-data", test_my_data);
  return driver_run_tests ();
}
