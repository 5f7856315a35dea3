#include "driver.h"
#include "widgets/gain-plot-view.h"

#define CHAIN_LENGTH 60

static GainPlot *
wait_for_diagram (void)
{
  driver_wait_until (g_str_has_prefix (driver_text ("levels_status"), "The longest path"));
  return gain_plot_view_get_plot (GAIN_PLOT_VIEW (driver_find ("levels_plot")));
}

static const char *
selected_id (GainWindow *window)
{
  GainDocument *document = gain_window_get_document (window);
  guint net = gain_document_get_selected_net (document);

  return net != GAIN_NO_NET ? gain_document_get_circuit (document)->nets[net].id : "";
}

static void
test_click_selects_the_net (void)
{
  GainWindow *window = driver_open_example ("crossfade");

  driver_click ("levels_tab");
  /* An input, gap, step, mix and the output. */
  g_assert_cmpuint (gain_plot_get_n_items (wait_for_diagram ()), ==, 5);
  driver_click_item ("levels_plot", 2);
  driver_wait_until (g_str_equal (selected_id (window), "step"));
  driver_snapshot (window, "levels");
  driver_close_windows ();
}

static void
test_long_path_scrolls (void)
{
  g_autoptr (GString) xml = g_string_new ("<netlist version='1'><input id='g0' min='-1' max='1'/>");
  g_autoptr (GFile) file = NULL;
  GainWindow *window;
  GainPlot *plot;

  for (guint i = 1; i <= CHAIN_LENGTH; i++)
    g_string_append_printf (xml, "<gain id='g%u' from='g%u' weight='0.9'/>", i, i - 1);
  g_string_append_printf (xml, "<output id='y' from='g%u'/></netlist>", CHAIN_LENGTH);
  file = driver_write_file ("chain.xml", xml->str);
  window = driver_open (file);

  driver_click ("levels_tab");
  plot = wait_for_diagram ();
  driver_click_item ("levels_plot", 0);
  driver_press ("End");
  driver_press ("Left");
  driver_press ("Return");
  driver_wait_until (g_str_equal (selected_id (window), "g" G_STRINGIFY (CHAIN_LENGTH)));
  g_assert_cmpfloat (gain_plot_get_box (plot, CHAIN_LENGTH).right, <,
                     gtk_widget_get_width (driver_find ("levels_plot")));
  driver_snapshot (window, "long-levels");
  driver_close_windows ();
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  driver_init ();

  g_test_add_func ("/levels/click-selects-the-net", test_click_selects_the_net);
  g_test_add_func ("/levels/long-path-scrolls", test_long_path_scrolls);
  return driver_run_tests ();
}
