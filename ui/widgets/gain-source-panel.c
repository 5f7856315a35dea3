#include "widgets/gain-source-panel.h"

#include "formats/gain-equations-private.h"
#include "widgets/gain-equations-view.h"

#include <glib/gi18n.h>

#define PAUSE_MS 400
/* Of nets and wires together. Beyond it nobody reads the text, and each pause would stall the typing. */
#define MAX_SIZE 10000

struct _GainSourcePanel
{
  GainPanel parent_instance;

  GtkStack *source_pages;
  GtkLabel *source_notice;
  GainEquationsView *source_view;
  GtkWidget *source_mistake;
  GtkLabel *source_cause;

  GBytes *formula;  /* the graph that the text stands for, as it would be written; or NULL */
  gboolean syncing; /* the text and the graph are being made to agree, which is no edit of either */
  guint pause_source;
};

G_DEFINE_FINAL_TYPE (GainSourcePanel, gain_source_panel, GAIN_TYPE_PANEL)

static GtkTextBuffer *
buffer_of (GainSourcePanel *self)
{
  return gtk_text_view_get_buffer (GTK_TEXT_VIEW (self->source_view));
}

static gboolean
is_blank (const GainDesign *design)
{
  for (GainPartId part = 0; part < gain_design_get_id_limit (design); part++)
    if (gain_design_get_part (design, part) != NULL)
      return FALSE;
  return TRUE;
}

/* NULL, with the @reason, for a design that is not shown. */
static GBytes *
write_formula (GainDocument *document, const char **reason)
{
  const GainNetlist *netlist = gain_document_get_netlist (document);

  if (is_blank (gain_document_get_design (document)))
    return g_bytes_new_static ("", 0);
  if (netlist == NULL)
    *reason = _ ("The design is not finished, so it has no equations yet. Problems lists what is missing.");
  else if (netlist->n_nets + netlist->n_slots > MAX_SIZE)
    *reason = _ ("The design is too large to show as equations. Nets lists all of it.");
  else
    return gain_netlist_to_equations (netlist);
  return NULL;
}

/* Returns whether the design can be shown. */
static gboolean
note_formula (GainSourcePanel *self)
{
  const char *reason = "";

  g_clear_pointer (&self->formula, g_bytes_unref);
  self->formula = write_formula (gain_panel_get_document (self), &reason);
  gtk_label_set_text (self->source_notice, reason);
  return self->formula != NULL;
}

static void
clear_mistake (GainSourcePanel *self)
{
  gain_equations_view_clear_mark (self->source_view);
  gtk_widget_set_visible (self->source_mistake, FALSE);
}

static void
show_text (GainSourcePanel *self, const char *text, gsize length)
{
  GtkTextIter start;

  g_clear_handle_id (&self->pause_source, g_source_remove);
  clear_mistake (self);
  self->syncing = TRUE;
  gtk_text_buffer_set_text (buffer_of (self), length > 0 ? text : "", (int) length);
  self->syncing = FALSE;
  gtk_text_buffer_get_start_iter (buffer_of (self), &start);
  gtk_text_buffer_place_cursor (buffer_of (self), &start);
}

/* The user's own text stays for as long as the equations that would replace it are the same. */
static void
follow_design (GainSourcePanel *self)
{
  g_autoptr (GBytes) before = NULL;

  if (self->syncing || !gtk_widget_get_mapped (GTK_WIDGET (self))
      || gain_document_get_design (gain_panel_get_document (self)) == NULL)
    return;

  before = g_steal_pointer (&self->formula);
  if (!note_formula (self))
    show_text (self, "", 0);
  else if (before == NULL || !g_bytes_equal (before, self->formula))
    show_text (self, g_bytes_get_data (self->formula, NULL), g_bytes_get_size (self->formula));
  gtk_stack_set_visible_child_name (self->source_pages, self->formula != NULL ? "text" : "notice");
}

void
gain_source_panel_adopt (GainSourcePanel *self, const char *equations)
{
  if (note_formula (self))
    show_text (self, equations, strlen (equations));
}

static void
show_mistake (GainSourcePanel *self, const GainEquationsMistake *mistake)
{
  g_autofree char *sentence =
      g_strdup_printf (_ ("Line %u, column %u: %s"), mistake->line, mistake->column, mistake->cause);

  gain_equations_view_mark (self->source_view, mistake->line, mistake->column, mistake->length);
  gtk_label_set_text (self->source_cause, sentence);
  gtk_widget_set_visible (self->source_mistake, TRUE);
}

static void
apply_text (GainSourcePanel *self)
{
  GainDocument *document = gain_panel_get_document (self);
  g_autofree char *text = gain_equations_view_dup_text (self->source_view);
  GainEquationsMistake mistake = { 0 };
  g_autoptr (GainNetlist) netlist = gain_equations_parse (text, &mistake);

  clear_mistake (self);
  if (netlist == NULL)
    {
      show_mistake (self, &mistake);
      g_free (mistake.cause);
      return;
    }
  self->syncing = TRUE;
  gain_design_replace_formula (gain_document_begin_edit (document, _ ("Edit the Equations"), "source"),
                               netlist);
  gain_document_end_edit (document);
  self->syncing = FALSE;
  note_formula (self);
}

static void
on_pause (gpointer data)
{
  GainSourcePanel *self = data;

  self->pause_source = 0;
  apply_text (self);
}

static void
apply_pending_text (GainSourcePanel *self)
{
  if (self->pause_source == 0)
    return;
  g_clear_handle_id (&self->pause_source, g_source_remove);
  apply_text (self);
}

static void
on_text_changed (GainSourcePanel *self)
{
  if (self->syncing)
    return;
  g_clear_handle_id (&self->pause_source, g_source_remove);
  self->pause_source = g_timeout_add_once (PAUSE_MS, on_pause, self);
}

/* A run of typing, which is one step to undo, ends here. */
static void
on_focus_left (GainSourcePanel *self)
{
  GainDesign *design = gain_document_get_design (gain_panel_get_document (self));

  apply_pending_text (self);
  if (design != NULL)
    gain_design_seal (design);
}

/* The window's shortcuts come before a text view's. So Save would miss the last keys, and Undo would take
 * back a whole run of typing for one slip. */
static gboolean
on_window_key (GainSourcePanel *self, guint key, guint code, GdkModifierType modifiers)
{
  GtkTextBuffer *buffer = buffer_of (self);
  gboolean redo = (modifiers & GDK_SHIFT_MASK) != 0;

  if ((modifiers & GDK_CONTROL_MASK) == 0 || !gtk_widget_is_focus (GTK_WIDGET (self->source_view)))
    return GDK_EVENT_PROPAGATE;
  if (gdk_keyval_to_lower (key) != GDK_KEY_z
      || !(redo ? gtk_text_buffer_get_can_redo (buffer) : gtk_text_buffer_get_can_undo (buffer)))
    {
      apply_pending_text (self);
      return GDK_EVENT_PROPAGATE;
    }
  gtk_widget_activate_action (GTK_WIDGET (self->source_view), redo ? "text.redo" : "text.undo", NULL);
  return GDK_EVENT_STOP;
}

static void
gain_source_panel_realize (GtkWidget *widget)
{
  GtkEventController *keys = gtk_event_controller_key_new ();

  GTK_WIDGET_CLASS (gain_source_panel_parent_class)->realize (widget);
  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  g_signal_connect_object (keys, "key-pressed", G_CALLBACK (on_window_key), widget, G_CONNECT_SWAPPED);
  gtk_widget_add_controller (GTK_WIDGET (gtk_widget_get_root (widget)), keys);
}

static gboolean
gain_source_panel_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (GAIN_SOURCE_PANEL (widget)->source_view));
}

static void
gain_source_panel_attach (GainPanel *panel, GainDocument *document)
{
  g_signal_connect_object (document, "notify::netlist", G_CALLBACK (follow_design), panel, G_CONNECT_SWAPPED);
}

static void
gain_source_panel_dispose (GObject *object)
{
  GainSourcePanel *self = GAIN_SOURCE_PANEL (object);

  g_clear_handle_id (&self->pause_source, g_source_remove);
  g_clear_pointer (&self->formula, g_bytes_unref);
  G_OBJECT_CLASS (gain_source_panel_parent_class)->dispose (object);
}

static void
gain_source_panel_class_init (GainSourcePanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = gain_source_panel_dispose;
  widget_class->realize = gain_source_panel_realize;
  widget_class->grab_focus = gain_source_panel_grab_focus;
  GAIN_PANEL_CLASS (klass)->attach = gain_source_panel_attach;

  g_type_ensure (GAIN_TYPE_EQUATIONS_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class, GAIN_RESOURCE ("widgets/gain-source-panel.ui"));
  gtk_widget_class_bind_template_child (widget_class, GainSourcePanel, source_pages);
  gtk_widget_class_bind_template_child (widget_class, GainSourcePanel, source_notice);
  gtk_widget_class_bind_template_child (widget_class, GainSourcePanel, source_view);
  gtk_widget_class_bind_template_child (widget_class, GainSourcePanel, source_mistake);
  gtk_widget_class_bind_template_child (widget_class, GainSourcePanel, source_cause);
  gtk_widget_class_bind_template_callback (widget_class, on_focus_left);
}

static void
gain_source_panel_init (GainSourcePanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect (self, "map", G_CALLBACK (follow_design), NULL);
  g_signal_connect_object (buffer_of (self), "changed", G_CALLBACK (on_text_changed), self,
                           G_CONNECT_SWAPPED);
}
