#include "widgets/gain-field.h"

#include "document/gain-readout.h"
#include "model/gain-number-private.h"
#include "widgets/gain-widget-utils.h"

struct _GainField
{
  GtkEntry parent_instance;

  GtkLabel *complaint; /* or NULL; several fields may share it */
  guint64 subject;
  char *shown; /* the value in force */
  gboolean refused;
  gboolean committing;
};

G_DEFINE_FINAL_TYPE (GainField, gain_field, GTK_TYPE_ENTRY)

enum
{
  PROP_COMPLAINT = 1,
};

static guint commit_signal;

static gboolean
is_edited (GainField *self)
{
  return !g_str_equal (gtk_editable_get_text (GTK_EDITABLE (self)), self->shown);
}

static void
set_refusal (GainField *self, const char *reason)
{
  if (!self->refused && reason == NULL)
    return;
  self->refused = reason != NULL;
  gain_widget_set_css_class (self, "error", self->refused);
  gtk_accessible_update_state (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_STATE_INVALID,
                               self->refused ? GTK_ACCESSIBLE_INVALID_TRUE : GTK_ACCESSIBLE_INVALID_FALSE,
                               -1);
  if (self->complaint != NULL)
    gain_label_take_text (self->complaint, g_strdup (reason));
}

void
gain_field_revert (GainField *self)
{
  set_refusal (self, NULL);
  if (is_edited (self))
    gtk_editable_set_text (GTK_EDITABLE (self), self->shown);
  gain_entry_forget_typing (GTK_EDITABLE (self));
}

void
gain_field_show (GainField *self, guint64 subject, const char *text)
{
  gboolean keeps_text = subject == self->subject && (self->committing || is_edited (self));

  self->subject = subject;
  g_free (self->shown);
  self->shown = g_strdup (text);
  if (!keeps_text)
    gain_field_revert (self);
}

void
gain_field_show_number (GainField *self, guint64 subject, double value)
{
  g_autofree char *text = gain_number_to_typed (value);

  gain_field_show (self, subject, text);
}

guint64
gain_field_get_subject (GainField *self)
{
  return self->subject;
}

void
gain_field_refuse (GainField *self, const char *reason)
{
  set_refusal (self, reason);
}

gboolean
gain_field_read_number (GainField *self, double *value)
{
  g_autofree char *text = gain_numbers_from_typed (gtk_editable_get_text (GTK_EDITABLE (self)));
  g_autofree char *reason = NULL;

  if (gain_number_parse (text, value))
    return TRUE;
  reason = gain_number_explain (text);
  gain_field_refuse (self, reason);
  return FALSE;
}

static void
commit (GainField *self)
{
  if (self->committing)
    return;
  set_refusal (self, NULL);
  if (!is_edited (self))
    return;

  self->committing = TRUE;
  g_signal_emit (self, commit_signal, 0);
  self->committing = FALSE;
  if (!self->refused)
    gain_field_revert (self);
}

static gboolean
on_escape (GtkWidget *widget, GVariant *arguments, gpointer unused)
{
  gboolean edited = is_edited (GAIN_FIELD (widget));

  gain_field_revert (GAIN_FIELD (widget));
  return edited;
}

static void
gain_field_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  g_set_object (&GAIN_FIELD (object)->complaint, g_value_get_object (value));
}

static void
gain_field_finalize (GObject *object)
{
  g_clear_object (&GAIN_FIELD (object)->complaint);
  g_free (GAIN_FIELD (object)->shown);
  G_OBJECT_CLASS (gain_field_parent_class)->finalize (object);
}

static void
gain_field_class_init (GainFieldClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->set_property = gain_field_set_property;
  object_class->finalize = gain_field_finalize;

  g_object_class_install_property (object_class, PROP_COMPLAINT,
                                   g_param_spec_object ("complaint", NULL, NULL, GTK_TYPE_LABEL,
                                                        G_PARAM_WRITABLE | G_PARAM_STATIC_STRINGS));
  commit_signal =
      g_signal_new ("commit", GAIN_TYPE_FIELD, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  gtk_widget_class_add_binding (GTK_WIDGET_CLASS (klass), GDK_KEY_Escape, 0, on_escape, NULL);
}

static void
gain_field_init (GainField *self)
{
  GtkEventController *focus = gtk_event_controller_focus_new ();

  self->shown = g_strdup ("");
  g_object_set (self, "width-chars", 3, "max-width-chars", 7, "xalign", 1.0, NULL);
  gtk_widget_add_css_class (GTK_WIDGET (self), "field");
  g_signal_connect (self, "activate", G_CALLBACK (commit), NULL);
  g_signal_connect_swapped (focus, "leave", G_CALLBACK (commit), self);
  gtk_widget_add_controller (GTK_WIDGET (self), focus);
}
