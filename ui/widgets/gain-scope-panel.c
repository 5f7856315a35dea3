#include "widgets/gain-scope-panel.h"

#include "document/gain-channels.h"
#include "document/gain-readout.h"
#include "widgets/gain-scope-view.h"

#include <glib/gi18n.h>

struct _GainScopePanel
{
  GainPanel parent_instance;

  GtkAdjustment *window;
  GtkWidget *plots;
  GainScopeView *scope_plot;
  GainScopeView *phase_plot;
  GtkDropDown *phase_across;
  GtkDropDown *phase_up;
  GtkWidget *scrollbar;
  GtkLabel *scope_message;
  GtkLabel *scope_note;
  GtkWidget *scope_time;
  GtkToggleButton *show_errors;
  GtkToggleButton *show_phase;

  GainNetlist *listed; /* whose nets the menus list, or NULL */
  char *phase_ids[2];  /* the nets that the user chose from them, or NULL */
  gboolean listing;    /* their selection means nothing meanwhile */
};

G_DEFINE_FINAL_TYPE (GainScopePanel, gain_scope_panel, GAIN_TYPE_PANEL)

static void
list_nets (GainScopePanel *self, GainNetlist *circuit)
{
  g_autoptr (GtkStringList) ids = gtk_string_list_new (NULL);

  for (guint net = 0; net < circuit->n_nets; net++)
    gtk_string_list_append (ids, circuit->nets[net].id);
  gtk_drop_down_set_model (self->phase_across, G_LIST_MODEL (ids));
  gtk_drop_down_set_model (self->phase_up, G_LIST_MODEL (ids));
  g_clear_pointer (&self->listed, gain_netlist_unref);
  self->listed = gain_netlist_ref (circuit);
}

static void
show_phase (GainScopePanel *self, GainTrace *trace, const GArray *channels)
{
  GainNetlist *circuit = trace->schedule->program->circuit;
  GtkDropDown *menus[] = { self->phase_across, self->phase_up };
  GainTracePlot plot = { .view = GAIN_TRACE_PHASE, .n_channels = 2 };
  guint nets[2];

  self->listing = TRUE;
  if (self->listed != circuit)
    list_nets (self, circuit);
  gain_channels_pair (channels, circuit, nets);
  for (guint i = 0; i < 2; i++)
    {
      guint chosen =
          self->phase_ids[i] != NULL ? gain_netlist_find_net (circuit, self->phase_ids[i]) : GAIN_NO_NET;

      plot.channels[i] = (GainChannel){ chosen != GAIN_NO_NET ? chosen : nets[i], GAIN_NO_OUTPUT };
      gtk_drop_down_set_selected (menus[i], plot.channels[i].net);
    }
  self->listing = FALSE;
  gain_scope_view_show (self->phase_plot, trace, plot);
}

static char *
dup_note (const GainTrace *trace, guint n_channels)
{
  if (trace->stop_reason != NULL)
    return g_strdup (trace->stop_reason);
  if (n_channels <= GAIN_MAX_CHANNELS)
    return NULL;
  return g_strdup_printf (ngettext ("Showing %d of %u net. Select those that you want.",
                                    "Showing %d of %u nets. Select those that you want.", n_channels),
                          GAIN_MAX_CHANNELS, n_channels);
}

static void
show_trace (GainScopePanel *self, GainTrace *trace)
{
  g_autoptr (GArray) channels = gain_channels_list (gain_panel_get_document (self));
  double duration = trace->schedule->program->circuit->run.duration;
  GainTracePlot plot = {
    .view = gtk_toggle_button_get_active (self->show_errors) ? GAIN_TRACE_ERRORS : GAIN_TRACE_SIGNALS,
    .n_channels = MIN (channels->len, GAIN_MAX_CHANNELS),
  };

  if (gtk_adjustment_get_upper (self->window) != duration)
    gtk_adjustment_configure (self->window, 0, 0, duration, 0, duration, duration);
  for (guint i = 0; i < plot.n_channels; i++)
    plot.channels[i] = g_array_index (channels, GainChannel, i);
  gain_scope_view_show (self->scope_plot, trace, plot);
  if (gtk_toggle_button_get_active (self->show_phase))
    show_phase (self, trace, channels);
  gain_label_take_text (self->scope_note, dup_note (trace, channels->len));
}

static void
clear_plots (GainScopePanel *self)
{
  gain_scope_view_show (self->scope_plot, NULL, (GainTracePlot){ 0 });
  gain_scope_view_show (self->phase_plot, NULL, (GainTracePlot){ 0 });
  gain_label_take_text (self->scope_note, NULL);
}

/* Why no trace is coming, or NULL. */
static const char *
get_obstacle (GainDocument *document)
{
  if (gain_document_get_netlist (document) == NULL)
    return _ ("Finish the design to run it.");
  if (gain_document_get_failure (document) != NULL)
    return gain_document_get_failure (document);
  return gain_document_get_trace_failure (document);
}

/* Until the next trace comes the last one stays, dimmed. */
static void
refresh (GainScopePanel *self)
{
  GainDocument *document = gain_panel_get_document (self);
  GainTrace *trace = gain_document_get_trace (document);
  const char *message = get_obstacle (document);

  if (!gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;

  if (trace != NULL)
    show_trace (self, trace);
  else if (message != NULL)
    clear_plots (self);
  else if (gain_scope_view_get_plot (self->scope_plot) == NULL)
    message = _ ("Simulating…");
  gain_label_take_text (self->scope_message, message != NULL ? g_utf8_make_valid (message, -1) : NULL);
  gtk_widget_set_visible (self->plots, message == NULL);
  gain_widget_set_css_class (self->plots, "outdated", trace == NULL || !gain_document_is_current (document));
}

static void
update (GainPanel *panel, GainDocument *document)
{
  refresh (GAIN_SCOPE_PANEL (panel));
}

static void
update_time (GainPanel *panel, GainDocument *document)
{
  GainScopePanel *self = GAIN_SCOPE_PANEL (panel);
  const GainSchedule *schedule = gain_document_get_schedule (document);
  double time = gain_document_get_time (document);
  GainReadout model_time = gain_readout (time, 5, GAIN_ROUND_NEAREST);
  g_autofree char *text = NULL;

  if (gain_document_is_current (document) && schedule->program->time_scale > 0)
    /* Translators: a time in the equations, and the same in seconds */
    text = g_strdup_printf (_ ("t = %s · machine %s"), model_time.text,
                            gain_readout_seconds (time * schedule->program->time_scale, 4).text);
  else
    text = g_strdup_printf (_ ("t = %s"), model_time.text);
  gain_label_update (self->scope_time, text);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->scope_plot), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  text, -1);
}

static void
start_afresh (GainPanel *panel, GainDocument *document)
{
  GainScopePanel *self = GAIN_SCOPE_PANEL (panel);

  g_clear_pointer (&self->phase_ids[0], g_free);
  g_clear_pointer (&self->phase_ids[1], g_free);
  gain_scope_view_zoom (self->scope_plot, 0);
  clear_plots (self);
  refresh (self);
}

static void
on_phase_net_chosen (GainScopePanel *self)
{
  GtkDropDown *menus[] = { self->phase_across, self->phase_up };

  if (self->listing || self->listed == NULL)
    return;
  for (guint i = 0; i < 2; i++)
    {
      g_free (self->phase_ids[i]);
      self->phase_ids[i] = g_strdup (self->listed->nets[gtk_drop_down_get_selected (menus[i])].id);
    }
  refresh (self);
}

static void
on_window_changed (GainScopePanel *self)
{
  gboolean is_zoomed = gtk_adjustment_get_page_size (self->window) < gtk_adjustment_get_upper (self->window);

  gtk_widget_set_visible (self->scrollbar, is_zoomed);
}

static void
zoom (GtkWidget *widget, const char *action, GVariant *factor)
{
  gain_scope_view_zoom (GAIN_SCOPE_PANEL (widget)->scope_plot, g_variant_get_double (factor));
}

static void
gain_scope_panel_attach (GainPanel *panel, GainDocument *document)
{
  GainScopePanel *self = GAIN_SCOPE_PANEL (panel);

  gain_scope_view_attach (self->scope_plot, document, self->window);
  gain_scope_view_attach (self->phase_plot, document, self->window);
  gain_panel_watch (panel, start_afresh, "design", NULL);
  gain_panel_watch (panel, update, "trace", "state", "output", NULL);
  gain_panel_watch (panel, update_time, "time", "schedule", "state", NULL);
  g_signal_connect_object (document, "selection-changed", G_CALLBACK (refresh), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (document, "reveal-time", G_CALLBACK (gain_scope_view_reveal_cursor),
                           self->scope_plot, G_CONNECT_SWAPPED);
}

static void
gain_scope_panel_finalize (GObject *object)
{
  GainScopePanel *self = GAIN_SCOPE_PANEL (object);

  g_clear_pointer (&self->listed, gain_netlist_unref);
  g_free (self->phase_ids[0]);
  g_free (self->phase_ids[1]);
  G_OBJECT_CLASS (gain_scope_panel_parent_class)->finalize (object);
}

static void
gain_scope_panel_class_init (GainScopePanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = gain_scope_panel_finalize;
  GAIN_PANEL_CLASS (klass)->attach = gain_scope_panel_attach;
  gtk_widget_class_install_action (widget_class, "scope.zoom", "d", zoom);

  g_type_ensure (GAIN_TYPE_SCOPE_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class, GAIN_RESOURCE ("widgets/gain-scope-panel.ui"));
  gtk_widget_class_bind_template_child (widget_class, GainScopePanel, window);
  gtk_widget_class_bind_template_child (widget_class, GainScopePanel, plots);
  gtk_widget_class_bind_template_child (widget_class, GainScopePanel, scope_plot);
  gtk_widget_class_bind_template_child (widget_class, GainScopePanel, phase_plot);
  gtk_widget_class_bind_template_child (widget_class, GainScopePanel, phase_across);
  gtk_widget_class_bind_template_child (widget_class, GainScopePanel, phase_up);
  gtk_widget_class_bind_template_child (widget_class, GainScopePanel, scrollbar);
  gtk_widget_class_bind_template_child (widget_class, GainScopePanel, scope_message);
  gtk_widget_class_bind_template_child (widget_class, GainScopePanel, scope_note);
  gtk_widget_class_bind_template_child (widget_class, GainScopePanel, scope_time);
  gtk_widget_class_bind_template_child (widget_class, GainScopePanel, show_errors);
  gtk_widget_class_bind_template_child (widget_class, GainScopePanel, show_phase);
  gtk_widget_class_bind_template_callback (widget_class, on_phase_net_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_window_changed);
  gtk_widget_class_bind_template_callback (widget_class, refresh);
}

static void
gain_scope_panel_init (GainScopePanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gain_drop_down_let_shrink (self->phase_across);
  gain_drop_down_let_shrink (self->phase_up);
  g_signal_connect (self, "map", G_CALLBACK (refresh), NULL);
}
