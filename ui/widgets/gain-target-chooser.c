#include "widgets/gain-target-chooser.h"

#include "formats/gain-target-xml.h"
#include "model/gain-target-private.h"

struct _GainTargetChooser
{
  GainPanel parent_instance;

  GtkDropDown *target_menu;
  GtkStringList *names;

  GPtrArray *targets; /* beside names: those that have one, and then those that were opened */
  gboolean syncing;
};

G_DEFINE_FINAL_TYPE (GainTargetChooser, gain_target_chooser, GAIN_TYPE_PANEL)

static guint
find_or_add (GainTargetChooser *self, GainTarget *target)
{
  for (guint i = 0; i < self->targets->len; i++)
    if (gain_target_equal (g_ptr_array_index (self->targets, i), target))
      return i;

  g_ptr_array_add (self->targets, gain_target_ref (target));
  gtk_string_list_append (self->names, target->name);
  return self->targets->len - 1;
}

static void
update (GainPanel *panel, GainDocument *document)
{
  GainTargetChooser *self = GAIN_TARGET_CHOOSER (panel);
  GainTarget *base = gain_document_get_base_target (document);

  self->syncing = TRUE;
  gtk_drop_down_set_selected (self->target_menu, find_or_add (self, base));
  self->syncing = FALSE;
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->target_menu), base->description);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "target.reset",
                                 !gain_target_equal (base, gain_document_get_target (document)));
}

static void
on_chosen (GainTargetChooser *self)
{
  GainDocument *document = gain_panel_get_document (self);
  guint position = gtk_drop_down_get_selected (self->target_menu);

  if (!self->syncing && document != NULL && position < self->targets->len)
    gain_document_choose_target (document, g_ptr_array_index (self->targets, position));
}

static void
reset (GtkWidget *widget, const char *action, GVariant *unused)
{
  GainDocument *document = gain_panel_get_document (widget);

  gain_document_set_target (document, gain_document_get_base_target (document));
}

static void
gain_target_chooser_attach (GainPanel *panel, GainDocument *document)
{
  gain_panel_watch (panel, update, "target", "base-target", NULL);
}

static void
gain_target_chooser_finalize (GObject *object)
{
  g_ptr_array_unref (GAIN_TARGET_CHOOSER (object)->targets);
  G_OBJECT_CLASS (gain_target_chooser_parent_class)->finalize (object);
}

static void
gain_target_chooser_class_init (GainTargetChooserClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = gain_target_chooser_finalize;
  GAIN_PANEL_CLASS (klass)->attach = gain_target_chooser_attach;

  gtk_widget_class_install_action (widget_class, "target.reset", NULL, reset);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               GAIN_RESOURCE ("widgets/gain-target-chooser.ui"));
  gtk_widget_class_bind_template_child (widget_class, GainTargetChooser, target_menu);
  gtk_widget_class_bind_template_child (widget_class, GainTargetChooser, names);
  gtk_widget_class_bind_template_callback (widget_class, on_chosen);
}

static void
gain_target_chooser_init (GainTargetChooser *self)
{
  g_auto (GStrv) names = gain_target_list_names ();

  self->targets = g_ptr_array_new_with_free_func ((GDestroyNotify) gain_target_unref);
  gtk_widget_init_template (GTK_WIDGET (self));

  for (guint i = 0; names[i] != NULL; i++)
    {
      g_autoptr (GainTarget) target = gain_target_new_from_name (names[i], NULL);

      if (target != NULL)
        find_or_add (self, target);
    }
}
