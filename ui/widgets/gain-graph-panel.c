#include "widgets/gain-graph-panel.h"

#include "document/gain-readout.h"
#include "widgets/gain-canvas.h"

struct _GainGraphPanel
{
  GainPanel parent_instance;

  GainCanvas *canvas;
  GtkLabel *zoom_level;

  guint zoom_source;
};

G_DEFINE_FINAL_TYPE (GainGraphPanel, gain_graph_panel, GAIN_TYPE_PANEL)

static void
update_netlist (GainPanel *panel, GainDocument *document)
{
  GainGraphPanel *self = GAIN_GRAPH_PANEL (panel);

  gain_canvas_set_netlist (self->canvas, gain_document_get_netlist (document));
}

static void
update_schedule (GainPanel *panel, GainDocument *document)
{
  GainGraphPanel *self = GAIN_GRAPH_PANEL (panel);

  gain_canvas_set_schedule (self->canvas, gain_document_get_schedule (document));
  gain_canvas_set_stale (self->canvas, gain_document_get_state (document) == GAIN_STATE_SOLVING);
}

static gboolean
show_zoom (gpointer data)
{
  GainGraphPanel *self = data;
  GainReadout zoom = gain_readout_percent (gain_canvas_get_zoom (self->canvas), GAIN_ROUND_NEAREST);

  self->zoom_source = 0;
  gtk_label_set_text (self->zoom_level, zoom.text);
  return G_SOURCE_REMOVE;
}

/* A fitted canvas zooms while it is being laid out, when no label may change. */
static void
on_zoom_changed (GainGraphPanel *self)
{
  if (self->zoom_source == 0)
    self->zoom_source = g_idle_add_full (G_PRIORITY_DEFAULT, show_zoom, self, NULL);
}

static void
zoom_in (GtkWidget *widget, const char *action, GVariant *unused)
{
  gain_canvas_zoom_in (GAIN_GRAPH_PANEL (widget)->canvas);
}

static void
zoom_out (GtkWidget *widget, const char *action, GVariant *unused)
{
  gain_canvas_zoom_out (GAIN_GRAPH_PANEL (widget)->canvas);
}

static void
zoom_to_fit (GtkWidget *widget, const char *action, GVariant *unused)
{
  gain_canvas_zoom_to_fit (GAIN_GRAPH_PANEL (widget)->canvas);
}

static void
zoom_reset (GtkWidget *widget, const char *action, GVariant *unused)
{
  gain_canvas_zoom_reset (GAIN_GRAPH_PANEL (widget)->canvas);
}

static gboolean
gain_graph_panel_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (GAIN_GRAPH_PANEL (widget)->canvas));
}

static void
gain_graph_panel_attach (GainPanel *panel, GainDocument *document)
{
  GainCanvas *canvas = GAIN_GRAPH_PANEL (panel)->canvas;
  const GBindingFlags both_ways = G_BINDING_BIDIRECTIONAL | G_BINDING_SYNC_CREATE;

  gain_panel_watch (panel, update_netlist, "netlist", NULL);
  gain_panel_watch (panel, update_schedule, "schedule", "state", NULL);
  g_object_bind_property (document, "selected-net", canvas, "selected-net", both_ways);
  g_object_bind_property (document, "output", canvas, "output", both_ways);
  g_object_bind_property (document, "lens", canvas, "lens", both_ways);
  g_signal_connect_object (document, "reveal-net", G_CALLBACK (gain_canvas_reveal_net), canvas,
                           G_CONNECT_SWAPPED);
}

static void
gain_graph_panel_dispose (GObject *object)
{
  g_clear_handle_id (&GAIN_GRAPH_PANEL (object)->zoom_source, g_source_remove);
  G_OBJECT_CLASS (gain_graph_panel_parent_class)->dispose (object);
}

static void
gain_graph_panel_class_init (GainGraphPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = gain_graph_panel_dispose;
  widget_class->grab_focus = gain_graph_panel_grab_focus;
  GAIN_PANEL_CLASS (klass)->attach = gain_graph_panel_attach;

  gtk_widget_class_install_action (widget_class, "graph.zoom-in", NULL, zoom_in);
  gtk_widget_class_install_action (widget_class, "graph.zoom-out", NULL, zoom_out);
  gtk_widget_class_install_action (widget_class, "graph.zoom-to-fit", NULL, zoom_to_fit);
  gtk_widget_class_install_action (widget_class, "graph.zoom-reset", NULL, zoom_reset);

  g_type_ensure (GAIN_TYPE_CANVAS);
  gtk_widget_class_set_template_from_resource (widget_class, GAIN_RESOURCE ("widgets/gain-graph-panel.ui"));
  gtk_widget_class_bind_template_child (widget_class, GainGraphPanel, canvas);
  gtk_widget_class_bind_template_child (widget_class, GainGraphPanel, zoom_level);
  gtk_widget_class_bind_template_callback (widget_class, on_zoom_changed);
}

static void
gain_graph_panel_init (GainGraphPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  on_zoom_changed (self);
}
