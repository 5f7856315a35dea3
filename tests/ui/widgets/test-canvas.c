#include "driver.h"
#include "formats/gain-netlist-xml.h"
#include "widgets/gain-canvas.h"

static graphene_rect_t
net_bounds (GainCanvas *canvas, guint net)
{
  graphene_rect_t bounds;

  g_assert_true (gain_canvas_get_net_bounds (canvas, net, &bounds));
  return bounds;
}

static guint
find_net (GainWindow *window, const char *id)
{
  return gain_netlist_find_net (gain_document_get_netlist (gain_window_get_document (window)), id);
}

static void
test_arrows (void)
{
  GainWindow *window = driver_open_example ("spike");
  GainCanvas *canvas = GAIN_CANVAS (driver_find ("canvas"));

  driver_click_net (window, "sum2");
  driver_wait_until (gain_canvas_get_selected_net (canvas) == find_net (window, "sum2"));
  driver_press ("Right");
  driver_wait_until (gain_canvas_get_selected_net (canvas) == find_net (window, "gain1"));
  driver_press ("Escape");
  driver_wait_until (gain_canvas_get_selected_net (canvas) == GAIN_NO_NET);
  driver_close_windows ();
}

static void
test_pan_and_fit (void)
{
  GainWindow *window = driver_open_example ("spike");
  GainCanvas *canvas = GAIN_CANVAS (driver_find ("canvas"));
  graphene_rect_t fitted;

  driver_click_net (window, "a");
  driver_wait_until (gain_canvas_get_selected_net (canvas) == 0);
  fitted = net_bounds (canvas, 0);

  driver_scroll (1);
  driver_wait_until (net_bounds (canvas, 0).origin.y < fitted.origin.y);
  driver_press ("plus");
  driver_wait_until (net_bounds (canvas, 0).size.width > fitted.size.width);
  driver_press ("Home");
  driver_wait_until (net_bounds (canvas, 0).origin.y == fitted.origin.y);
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
  g_autoptr (GtkWidget) widget = g_object_ref_sink (gain_canvas_new ());
  g_autoptr (GainNetlist) dropped = new_chain (20000);
  g_autoptr (GainNetlist) kept = new_chain (30000);
  GainCanvas *canvas = GAIN_CANVAS (widget);

  gain_canvas_set_netlist (canvas, dropped);
  gain_canvas_set_netlist (canvas, kept);
  gain_canvas_set_selected_net (canvas, 25000);
  g_assert_cmpuint (gain_canvas_get_selected_net (canvas), ==, GAIN_NO_NET);
  driver_wait_until (gain_canvas_get_selected_net (canvas) == 25000);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  driver_init ();

  g_test_add_func ("/canvas/the-last-large-netlist-wins-and-keeps-its-selection", test_late_layout);
  g_test_add_func ("/canvas/arrows-follow-wires", test_arrows);
  g_test_add_func ("/canvas/pans-zooms-and-fits-again", test_pan_and_fit);
  return driver_run_tests ();
}
