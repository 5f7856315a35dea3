#include "widgets/gain-graph-panel.h"

#include "document/gain-readout.h"
#include "widgets/gain-find-popover.h"

#include <glib/gi18n.h>

struct _GainGraphPanel
{
  GainPanel parent_instance;

  GainCanvas *canvas;
  GtkLabel *zoom_level;
  GtkMenuButton *find_button;
  GtkWidget *view_bar;
  GtkWidget *circuit_switch;
  GtkToggleButton *show_source;
  GtkToggleButton *show_rewritten;
  GtkLabel *view_notice;
  GtkWidget *empty_hint;

  guint zoom_source;
};

G_DEFINE_FINAL_TYPE (GainGraphPanel, gain_graph_panel, GAIN_TYPE_PANEL)

static char *
dup_view_notice (GainGraphPanel *self, GainDocument *document)
{
  const GainGraph *graph = gain_canvas_get_graph (self->canvas);

  if (graph != NULL && graph->whole_nodes != NULL)
    return g_strdup_printf (_ ("Focused on %s. Esc shows everything."), graph->nodes[graph->focus].name);

  return gain_document_get_show_rewritten (document) ? g_strdup (_ ("This view cannot be edited.")) : NULL;
}

static void
update_bars (GainPanel *panel, GainDocument *document)
{
  GainGraphPanel *self = GAIN_GRAPH_PANEL (panel);
  const GainGraph *graph = gain_canvas_get_graph (self->canvas);
  const GainSchedule *schedule = gain_document_get_schedule (document);
  bool rewritten =
      gain_document_get_show_rewritten (document) || (schedule != NULL && schedule->origins != NULL);
  char *notice = dup_view_notice (self, document);

  gtk_widget_set_visible (self->view_bar, rewritten || notice != NULL);
  gtk_widget_set_visible (self->circuit_switch, rewritten);
  gain_label_take_text (self->view_notice, notice);
  gtk_toggle_button_set_active (
      gain_document_get_show_rewritten (document) ? self->show_rewritten : self->show_source, TRUE);
  gtk_widget_set_visible (self->empty_hint, graph != NULL && graph->n_nodes == 0);
}

static void
on_canvas_changed (GainGraphPanel *self)
{
  update_bars (GAIN_PANEL (self), gain_panel_get_document (self));
}

static void
on_circuit_switched (GainGraphPanel *self)
{
  gain_document_set_show_rewritten (gain_panel_get_document (self),
                                    gtk_toggle_button_get_active (self->show_rewritten));
}

static void
find (GtkWidget *widget, const char *action, GVariant *unused)
{
  gtk_menu_button_popup (GAIN_GRAPH_PANEL (widget)->find_button);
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
  gain_canvas_set_document (GAIN_GRAPH_PANEL (panel)->canvas, document);
  gain_panel_watch (panel, update_bars, "schedule", "show-rewritten", NULL);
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

  gtk_widget_class_install_action (widget_class, "graph.find", NULL, find);
  gtk_widget_class_install_action (widget_class, "graph.zoom-in", NULL, zoom_in);
  gtk_widget_class_install_action (widget_class, "graph.zoom-out", NULL, zoom_out);
  gtk_widget_class_install_action (widget_class, "graph.zoom-to-fit", NULL, zoom_to_fit);
  gtk_widget_class_install_action (widget_class, "graph.zoom-reset", NULL, zoom_reset);

  g_type_ensure (GAIN_TYPE_CANVAS);
  gtk_widget_class_set_template_from_resource (widget_class, GAIN_RESOURCE ("widgets/gain-graph-panel.ui"));
  gtk_widget_class_bind_template_child (widget_class, GainGraphPanel, canvas);
  gtk_widget_class_bind_template_child (widget_class, GainGraphPanel, zoom_level);
  gtk_widget_class_bind_template_child (widget_class, GainGraphPanel, find_button);
  gtk_widget_class_bind_template_child (widget_class, GainGraphPanel, view_bar);
  gtk_widget_class_bind_template_child (widget_class, GainGraphPanel, circuit_switch);
  gtk_widget_class_bind_template_child (widget_class, GainGraphPanel, show_source);
  gtk_widget_class_bind_template_child (widget_class, GainGraphPanel, show_rewritten);
  gtk_widget_class_bind_template_child (widget_class, GainGraphPanel, view_notice);
  gtk_widget_class_bind_template_child (widget_class, GainGraphPanel, empty_hint);
  gtk_widget_class_bind_template_callback (widget_class, on_canvas_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_circuit_switched);
  gtk_widget_class_bind_template_callback (widget_class, on_zoom_changed);
}

static void
gain_graph_panel_init (GainGraphPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_menu_button_set_popover (self->find_button, gain_find_popover_new (self->canvas));
  on_zoom_changed (self);
}

GainCanvas *
gain_graph_panel_get_canvas (GainGraphPanel *self)
{
  return self->canvas;
}
