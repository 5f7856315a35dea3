#include "canvas-driver.h"

#include "widgets/gain-plot-view.h"

static GainCanvas *
search (GtkWidget *widget)
{
  GainCanvas *found = GAIN_IS_CANVAS (widget) ? GAIN_CANVAS (widget) : NULL;

  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL && found == NULL;
       child = gtk_widget_get_next_sibling (child))
    found = search (child);
  return found;
}

GainCanvas *
driver_canvas (GainWindow *window)
{
  return search (GTK_WIDGET (window));
}

static const GainNode *
peek_card (GainWindow *window, const char *id)
{
  const GainGraph *graph = gain_canvas_get_graph (driver_canvas (window));
  const GainNode *found = NULL;

  for (guint i = 0; graph != NULL && i < graph->n_nodes; i++)
    if (g_str_equal (graph->nodes[i].name, id) && (found == NULL || gain_node_is_output (found)))
      found = &graph->nodes[i];
  return found;
}

const GainNode *
driver_card (GainWindow *window, const char *id)
{
  driver_settle (GTK_WIDGET (window));
  for (gint64 start_us = g_get_monotonic_time (); peek_card (window, id) == NULL;)
    driver_iterate (start_us, G_STRLOC, id);
  return peek_card (window, id);
}

graphene_point_t
driver_card_point (GainWindow *window, const char *id, double across, double down)
{
  GainBox box = driver_card (window, id)->box;

  return gain_canvas_to_widget (
      driver_canvas (window),
      (GainPoint){ box.left + across * (box.right - box.left), box.top + down * (box.bottom - box.top) });
}

graphene_point_t
driver_port_point (GainWindow *window, const char *id, guint port)
{
  guint edge = driver_card (window, id)->first_edge + port;
  GainCanvas *canvas = driver_canvas (window);

  return gain_canvas_to_widget (canvas, gain_graph_get_edge_end (gain_canvas_get_graph (canvas), edge));
}

bool
driver_card_is_in_view (GainWindow *window, const char *id)
{
  GtkWidget *canvas = GTK_WIDGET (driver_canvas (window));
  graphene_point_t first = driver_card_point (window, id, 0.01, 0.01);
  graphene_point_t last = driver_card_point (window, id, 0.99, 0.99);

  return gtk_widget_contains (canvas, first.x, first.y) && gtk_widget_contains (canvas, last.x, last.y);
}

static void
point_at (GainWindow *window, graphene_point_t point)
{
  driver_point_in (GTK_WIDGET (driver_canvas (window)), point);
}

void
driver_click_point (GainWindow *window, graphene_point_t point, const char *button)
{
  point_at (window, point);
  driver_send ("mousedown", button);
  driver_send ("mouseup", button);
}

void
driver_click_net (GainWindow *window, const char *id)
{
  driver_click_point (window, driver_card_middle (window, id), "1");
}

void
driver_double_click_point (GainWindow *window, graphene_point_t point)
{
  GtkSettings *settings = gtk_settings_get_default ();

  /* A click just before would count as the first of the two. */
  gint64 apart_us = g_get_monotonic_time () + 500 * G_TIME_SPAN_MILLISECOND;

  driver_wait_until (g_get_monotonic_time () > apart_us);
  /* On a busy machine the two clicks may be far apart. */
  g_object_set (settings, "gtk-double-click-time", 60000, NULL);
  driver_click_point (window, point, "1");
  driver_send ("mousedown", "1");
  driver_send ("mouseup", "1");
  gtk_settings_reset_property (settings, "gtk-double-click-time");
}

void
driver_begin_drag (GainWindow *window, graphene_point_t from, graphene_point_t to)
{
  point_at (window, from);
  driver_send ("mousedown", "1");
  point_at (window, GRAPHENE_POINT_INIT ((from.x + to.x) / 2, (from.y + to.y) / 2));
  point_at (window, to);
}

void
driver_drag_points (GainWindow *window, graphene_point_t from, graphene_point_t to)
{
  driver_begin_drag (window, from, to);
  driver_send ("mouseup", "1");
  driver_settle (GTK_WIDGET (window));
}

static GainDesign *
get_design (GainWindow *window)
{
  return gain_document_get_design (gain_window_get_document (window));
}

const GainPart *
driver_part (GainWindow *window, const char *id)
{
  GainPartId part = gain_design_find_net (get_design (window), id);

  return gain_design_get_part (
      get_design (window), part != GAIN_NO_PART ? part : gain_design_find_output (get_design (window), id));
}

static const char *
name_of (GainWindow *window, GainPartId part)
{
  return part != GAIN_NO_PART ? gain_design_get_part (get_design (window), part)->id : "";
}

const char *
driver_selected_name (GainWindow *window)
{
  return name_of (window, gain_document_get_selected_part (gain_window_get_document (window)));
}

const char *
driver_operand_name (GainWindow *window, const char *id, guint port)
{
  const GainPart *part = driver_part (window, id);

  return name_of (window, part != NULL && port < part->n_ports ? part->ports[port].from : GAIN_NO_PART);
}

void
driver_click_item (const char *path, guint item)
{
  GtkWidget *view = driver_find (path);
  GainBox box;

  driver_settle (view);
  box = gain_plot_get_box (gain_plot_view_get_plot (GAIN_PLOT_VIEW (view)), item);
  driver_point_in (view, GRAPHENE_POINT_INIT (gain_box_middle_x (box), gain_box_middle_y (box)));
  driver_send ("mousedown", "1");
  driver_send ("mouseup", "1");
}
