#include "widgets/gain-option-row.h"

#include "document/gain-readout.h"

#include <glib/gi18n.h>

/* Long enough that "12" is not tried as "1" first. */
#define TYPING_PAUSE_MS 600
#define PIXELS_PER_STEP 10

/* Not a GtkSpinButton: that clamps a wrong value in silence, and changes it when the sidebar is scrolled. */
struct _GainOptionRow
{
  GainPanel parent_instance;

  GtkOrientable *line;
  GtkLabel *title;
  GtkWidget *editor;
  GtkEditable *entry;
  GtkWidget *less;
  GtkWidget *more;
  GtkSwitch *toggle;
  GtkLabel *help;
  GtkLabel *complaint;

  const GainTargetOption *option;
  double drag_start; /* the value when a drag began */
  guint pause_source;
  gboolean syncing; /* the row and the document are being made to agree, so neither's change is news */
};

G_DEFINE_FINAL_TYPE (GainOptionRow, gain_option_row, GAIN_TYPE_PANEL)

static gboolean
is_number (const GainTargetOption *option)
{
  return option->type == GAIN_OPTION_INTEGER || option->type == GAIN_OPTION_REAL;
}

static double
current_number (GainOptionRow *self)
{
  return gain_target_get_number (gain_document_get_target (gain_panel_get_document (self)), self->option);
}

/* The row shows which option is meant, so the message need not. */
static char *
dup_cause (const GainTargetOption *option, const GError *error)
{
  g_autofree char *prefix = g_strconcat (option->name, ": ", NULL);

  return g_strdup (error->message + (g_str_has_prefix (error->message, prefix) ? strlen (prefix) : 0));
}

static void
complain (GainOptionRow *self, const GError *error)
{
  gain_label_take_text (self->complaint, error != NULL ? dup_cause (self->option, error) : NULL);
  gain_widget_set_css_class (self->entry, "error", error != NULL);
  gtk_accessible_update_state (GTK_ACCESSIBLE (self->entry), GTK_ACCESSIBLE_STATE_INVALID,
                               error != NULL ? GTK_ACCESSIBLE_INVALID_TRUE : GTK_ACCESSIBLE_INVALID_FALSE,
                               -1);
}

gboolean
gain_option_row_is_tuned (GainOptionRow *self)
{
  GainDocument *document = gain_panel_get_document (self);
  g_autofree char *value = gain_target_dup_option (gain_document_get_target (document), self->option->name);
  g_autofree char *base_value =
      gain_target_dup_option (gain_document_get_base_target (document), self->option->name);

  return !g_str_equal (value, base_value);
}

static void
show_value (GainPanel *panel, GainDocument *document)
{
  GainOptionRow *self = GAIN_OPTION_ROW (panel);
  const GainTarget *target = gain_document_get_target (document);
  g_autofree char *value = gain_target_dup_option (target, self->option->name);
  g_autofree char *shown = gain_numbers_to_typed (value);

  gain_widget_set_css_class (self->title, "tuned", gain_option_row_is_tuned (self));
  if (self->syncing)
    return;

  self->syncing = TRUE;
  g_clear_handle_id (&self->pause_source, g_source_remove);
  if (self->option->type == GAIN_OPTION_BOOLEAN)
    gtk_switch_set_active (self->toggle, current_number (self) != 0);
  else if (!g_str_equal (shown, gtk_editable_get_text (self->entry)))
    gtk_editable_set_text (self->entry, shown);
  gain_entry_forget_typing (self->entry);
  complain (self, NULL);
  self->syncing = FALSE;
}

static gboolean
apply (GainOptionRow *self, const char *value)
{
  g_autoptr (GError) error = NULL;

  g_clear_handle_id (&self->pause_source, g_source_remove);
  self->syncing = TRUE;
  gain_document_set_option (gain_panel_get_document (self), self->option->name, value, &error);
  self->syncing = FALSE;
  complain (self, error);
  if (error == NULL)
    gain_entry_forget_typing (self->entry);
  return error == NULL;
}

static void
apply_typed (GainOptionRow *self)
{
  g_autofree char *value = gain_numbers_from_typed (gtk_editable_get_text (self->entry));
  const char *fallback = self->option->fallback;

  apply (self, *value == '\0' && fallback != NULL ? fallback : value);
}

static gboolean
on_typing_paused (gpointer data)
{
  GainOptionRow *self = data;

  self->pause_source = 0;
  apply_typed (self);
  return G_SOURCE_REMOVE;
}

static void
on_text_changed (GainOptionRow *self)
{
  if (self->syncing)
    return;
  g_clear_handle_id (&self->pause_source, g_source_remove);
  self->pause_source = g_timeout_add (TYPING_PAUSE_MS, on_typing_paused, self);
}

static void
finish_typing (GainOptionRow *self)
{
  if (self->pause_source != 0)
    apply_typed (self);
}

static void
on_toggled (GainOptionRow *self)
{
  if (!self->syncing)
    apply (self, gtk_switch_get_active (self->toggle) ? "true" : "false");
}

static void
step_from (GainOptionRow *self, double start, double n_steps)
{
  const GainTargetOption *option = self->option;
  char value[G_ASCII_DTOSTR_BUF_SIZE];
  double number = start + n_steps * option->step;

  /* Steps of 0.1 must come back to exactly zero. */
  if (fabs (number) < 1e-9 * option->step)
    number = 0;
  g_ascii_formatd (value, sizeof value, "%.12g", CLAMP (number, option->min, option->max));
  if (apply (self, value))
    show_value (GAIN_PANEL (self), gain_panel_get_document (self));
}

static void
step (GtkWidget *widget, const char *action, GVariant *direction)
{
  GainOptionRow *self = GAIN_OPTION_ROW (widget);

  finish_typing (self);
  step_from (self, current_number (self), g_variant_get_int32 (direction));
}

/* Each drag is one step to undo. */
static void
on_drag_begin (GainOptionRow *self)
{
  GainDesign *design = gain_document_get_design (gain_panel_get_document (self));

  finish_typing (self);
  gain_design_seal (design);
  self->drag_start = current_number (self);
  gtk_widget_grab_focus (GTK_WIDGET (self));
}

static void
on_drag_update (GainOptionRow *self, double dx, double dy)
{
  double n_steps = trunc (dx / PIXELS_PER_STEP);

  /* A click that wavers must not round the value. */
  if (n_steps != 0 || current_number (self) != self->drag_start)
    step_from (self, self->drag_start, n_steps);
}

static void
let_drag (GainOptionRow *self)
{
  GtkWidget *title = GTK_WIDGET (self->title);
  GtkGesture *drag = gtk_gesture_drag_new ();

  g_signal_connect_swapped (drag, "drag-begin", G_CALLBACK (on_drag_begin), self);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_drag_update), self);
  gtk_widget_add_controller (title, GTK_EVENT_CONTROLLER (drag));
  gtk_widget_set_cursor_from_name (title, "ew-resize");
  gtk_widget_add_css_class (title, "draggable");
}

static void
revert (GtkWidget *widget, const char *action, GVariant *unused)
{
  show_value (GAIN_PANEL (widget), gain_panel_get_document (widget));
}

static void
lay_out_for_option (GainOptionRow *self)
{
  const GainTargetOption *option = self->option;
  gboolean is_list = option->type == GAIN_OPTION_NUMBERS || option->type == GAIN_OPTION_KINDS;
  gboolean has_steppers = option->type == GAIN_OPTION_INTEGER && option->max <= GAIN_MAX_LOG2;

  gtk_widget_set_visible (self->editor, option->type != GAIN_OPTION_BOOLEAN);
  gtk_widget_set_visible (GTK_WIDGET (self->toggle), option->type == GAIN_OPTION_BOOLEAN);
  gtk_widget_set_visible (self->less, has_steppers);
  gtk_widget_set_visible (self->more, has_steppers);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "option.step", is_number (option));
  gtk_orientable_set_orientation (self->line,
                                  is_list ? GTK_ORIENTATION_VERTICAL : GTK_ORIENTATION_HORIZONTAL);
  gtk_widget_set_hexpand (GTK_WIDGET (self->entry), TRUE);
  gtk_widget_set_hexpand (self->editor, is_list);
  gtk_editable_set_alignment (self->entry, is_list ? 0 : 1);

  if (is_number (option))
    let_drag (self);
  if (option->type == GAIN_OPTION_KINDS)
    gtk_entry_set_placeholder_text (GTK_ENTRY (self->entry), _ ("All kinds"));
}

static char *
dup_title (const GainTargetOption *option)
{
  /* A whole number counts what its title names. */
  if (option->unit == NULL || option->type == GAIN_OPTION_INTEGER)
    return g_strdup (_ (option->title));
  /* Translators: an option and its unit, as in "Offset (V)" */
  return g_strdup_printf (C_ ("option", "%s (%s)"), _ (option->title), _ (option->unit));
}

static void
gain_option_row_attach (GainPanel *panel, GainDocument *document)
{
  GainOptionRow *self = GAIN_OPTION_ROW (panel);

  gtk_widget_set_name (GTK_WIDGET (self), self->option->name);
  gain_label_take_text (self->title, dup_title (self->option));
  gtk_label_set_text (self->help, _ (self->option->help));
  lay_out_for_option (self);
  gain_panel_watch (panel, show_value, "target", "base-target", NULL);
}

static gboolean
gain_option_row_grab_focus (GtkWidget *widget)
{
  GainOptionRow *self = GAIN_OPTION_ROW (widget);

  return gtk_widget_grab_focus (self->option->type == GAIN_OPTION_BOOLEAN ? GTK_WIDGET (self->toggle)
                                                                          : GTK_WIDGET (self->entry));
}

static void
gain_option_row_dispose (GObject *object)
{
  g_clear_handle_id (&GAIN_OPTION_ROW (object)->pause_source, g_source_remove);
  G_OBJECT_CLASS (gain_option_row_parent_class)->dispose (object);
}

static void
gain_option_row_class_init (GainOptionRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = gain_option_row_dispose;
  widget_class->grab_focus = gain_option_row_grab_focus;
  GAIN_PANEL_CLASS (klass)->attach = gain_option_row_attach;

  gtk_widget_class_install_action (widget_class, "option.step", "i", step);
  gtk_widget_class_install_action (widget_class, "option.revert", NULL, revert);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Up, 0, "option.step", "i", 1);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Down, 0, "option.step", "i", -1);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "option.revert", NULL);

  gtk_widget_class_set_template_from_resource (widget_class, GAIN_RESOURCE ("widgets/gain-option-row.ui"));
  gtk_widget_class_bind_template_child (widget_class, GainOptionRow, line);
  gtk_widget_class_bind_template_child (widget_class, GainOptionRow, title);
  gtk_widget_class_bind_template_child (widget_class, GainOptionRow, editor);
  gtk_widget_class_bind_template_child (widget_class, GainOptionRow, entry);
  gtk_widget_class_bind_template_child (widget_class, GainOptionRow, less);
  gtk_widget_class_bind_template_child (widget_class, GainOptionRow, more);
  gtk_widget_class_bind_template_child (widget_class, GainOptionRow, toggle);
  gtk_widget_class_bind_template_child (widget_class, GainOptionRow, help);
  gtk_widget_class_bind_template_child (widget_class, GainOptionRow, complaint);
  gtk_widget_class_bind_template_callback (widget_class, on_text_changed);
  gtk_widget_class_bind_template_callback (widget_class, finish_typing);
  gtk_widget_class_bind_template_callback (widget_class, on_toggled);
}

static void
gain_option_row_init (GainOptionRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
gain_option_row_new (GainDocument *document, const GainTargetOption *option)
{
  GainOptionRow *self = g_object_new (GAIN_TYPE_OPTION_ROW, NULL);

  self->option = option;
  g_object_set (self, "document", document, NULL);
  return GTK_WIDGET (self);
}
