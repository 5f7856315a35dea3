#include "widgets/gain-target-saver.h"

#include "formats/gain-target-xml-private.h"
#include "formats/gain-target-xml.h"
#include "widgets/gain-window.h"

#include <glib/gi18n.h>

struct _GainTargetSaver
{
  GainPanel parent_instance;

  GtkEditable *target_name;
  GtkEditable *target_description;
  GtkLabel *save_note;
  GtkButton *confirm_save;
};

G_DEFINE_FINAL_TYPE (GainTargetSaver, gain_target_saver, GAIN_TYPE_PANEL)

static char *
dup_name (GainTargetSaver *self)
{
  return g_strstrip (g_strdup (gtk_editable_get_text (self->target_name)));
}

static void
show_note (GainTargetSaver *self, const char *note, gboolean is_error)
{
  gtk_label_set_text (self->save_note, note);
  gain_widget_set_css_class (self->save_note, "error", is_error);
  gain_widget_set_css_class (self->target_name, "error", is_error);
}

static void
on_name_changed (GainTargetSaver *self)
{
  g_autofree char *name = dup_name (self);
  g_auto (GStrv) names = gain_target_list_names ();
  gboolean is_built_in = gain_target_is_built_in (name);
  gboolean replaces = !is_built_in && g_strv_contains ((const char *const *) names, name);

  if (is_built_in)
    show_note (self, _ ("A built-in target has this name."), TRUE);
  else if (replaces)
    show_note (self, _ ("This replaces your target of that name."), FALSE);
  else
    show_note (self, _ ("Any design can then use it, and so can the command line’s --target."), FALSE);
  gtk_button_set_label (self->confirm_save, replaces ? _ ("Replace") : _ ("Save"));
  gain_widget_set_css_class (self->confirm_save, "destructive-action", replaces);
  gain_widget_set_css_class (self->confirm_save, "suggested-action", !replaces);
  gtk_widget_set_sensitive (GTK_WIDGET (self->confirm_save), *name != '\0' && !is_built_in);
}

/* What a built-in target says of itself would be untrue of another. */
static void
on_map (GainTargetSaver *self)
{
  const GainTarget *target = gain_document_get_target (gain_panel_get_document (self));
  gboolean is_own = !gain_target_is_built_in (target->name);

  gtk_editable_set_text (self->target_name, is_own ? target->name : "");
  gtk_editable_set_text (self->target_description, is_own ? target->description : "");
  on_name_changed (self);
}

static void
save (GainTargetSaver *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  GainDocument *document = gain_panel_get_document (self);
  g_autofree char *name = dup_name (self);
  g_autoptr (GainTarget) described = gain_target_with_description (
      gain_document_get_target (document), gtk_editable_get_text (self->target_description),
      gain_document_get_mode (document));
  g_autoptr (GainTarget) saved = NULL;
  g_autoptr (GError) error = NULL;

  if (!gain_target_save_as (described, name, &saved, &error))
    {
      show_note (self, error->message, TRUE);
      return;
    }
  gtk_popover_popdown (GTK_POPOVER (gtk_widget_get_ancestor (widget, GTK_TYPE_POPOVER)));
  gain_document_choose_target (document, saved);
  gain_window_show_toast (GAIN_WINDOW (gtk_widget_get_root (widget)), _ ("Saved the target “%s”"), name);
}

static void
gain_target_saver_attach (GainPanel *panel, GainDocument *document)
{
  g_signal_connect (panel, "map", G_CALLBACK (on_map), NULL);
}

static void
gain_target_saver_class_init (GainTargetSaverClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  GAIN_PANEL_CLASS (klass)->attach = gain_target_saver_attach;

  gtk_widget_class_set_template_from_resource (widget_class, GAIN_RESOURCE ("widgets/gain-target-saver.ui"));
  gtk_widget_class_bind_template_child (widget_class, GainTargetSaver, target_name);
  gtk_widget_class_bind_template_child (widget_class, GainTargetSaver, target_description);
  gtk_widget_class_bind_template_child (widget_class, GainTargetSaver, save_note);
  gtk_widget_class_bind_template_child (widget_class, GainTargetSaver, confirm_save);
  gtk_widget_class_bind_template_callback (widget_class, on_name_changed);
  gtk_widget_class_bind_template_callback (widget_class, save);
}

static void
gain_target_saver_init (GainTargetSaver *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
