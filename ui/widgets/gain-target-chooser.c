#include "widgets/gain-target-chooser.h"

#include "formats/gain-target-xml.h"
#include "model/gain-target-private.h"
#include "widgets/gain-target-saver.h"

#include <glib/gi18n.h>

struct _GainTargetChooser
{
  GainPanel parent_instance;

  GtkDropDown *target_menu;
  GtkStringList *names;
  GainTargetSaver *saver;

  GPtrArray *targets;   /* beside names: those that can be had by name, and then the unlisted one */
  GainTarget *unlisted; /* the last base that was none of those, or NULL */
  gboolean syncing;
};

G_DEFINE_FINAL_TYPE (GainTargetChooser, gain_target_chooser, GAIN_TYPE_PANEL)

static gboolean
is_same_target (gconstpointer a, gconstpointer b)
{
  return gain_target_equal (a, b);
}

static GPtrArray *
load_named (void)
{
  GPtrArray *targets = g_ptr_array_new_with_free_func ((GDestroyNotify) gain_target_unref);
  g_auto (GStrv) names = gain_target_list_names ();

  for (guint i = 0; names[i] != NULL; i++)
    {
      GainTarget *target = gain_target_new_from_name (names[i], NULL);

      if (target != NULL)
        g_ptr_array_add (targets, target);
    }
  return targets;
}

/* Changes only what differs, since the menu may be in the midst of a choice. */
static void
set_name (GainTargetChooser *self, guint position, const char *name)
{
  const char *shown = gtk_string_list_get_string (self->names, position);

  if (g_strcmp0 (shown, name) != 0)
    gtk_string_list_splice (self->names, position, shown != NULL, (const char *const[]){ name, NULL });
}

/* A design holds its target whole, so that may be unknown here, or differ from the one of its name. */
static void
list_targets (GainTargetChooser *self, GainTarget *base)
{
  g_autoptr (GPtrArray) targets = load_named ();
  guint n_named = targets->len;
  guint position = n_named;

  if (!g_ptr_array_find_with_equal_func (targets, base, is_same_target, &position))
    {
      g_clear_pointer (&self->unlisted, gain_target_unref);
      self->unlisted = gain_target_ref (base);
    }
  if (self->unlisted != NULL
      && !g_ptr_array_find_with_equal_func (targets, self->unlisted, is_same_target, NULL))
    g_ptr_array_add (targets, gain_target_ref (self->unlisted));

  self->syncing = TRUE;
  for (guint i = 0; i < targets->len; i++)
    {
      const char *name = gain_target_get_name (g_ptr_array_index (targets, i));
      /* Translators: a target that came with a design or from a file, and is not among the user's own */
      g_autofree char *label =
          i < n_named ? g_strdup (name) : g_strdup_printf (_ ("%s (this design’s)"), name);

      set_name (self, i, label);
    }
  gtk_string_list_splice (self->names, targets->len,
                          g_list_model_get_n_items (G_LIST_MODEL (self->names)) - targets->len, NULL);
  gtk_drop_down_set_selected (self->target_menu, position);
  self->syncing = FALSE;

  g_clear_pointer (&self->targets, g_ptr_array_unref);
  self->targets = g_steal_pointer (&targets);
}

static void
update_list (GainPanel *panel, GainDocument *document)
{
  GainTargetChooser *self = GAIN_TARGET_CHOOSER (panel);
  GainTarget *base = gain_document_get_base_target (document);

  list_targets (self, base);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->target_menu), base->description);
}

/* Another window may have saved a target. */
static void
on_approached (GainPanel *panel)
{
  update_list (panel, gain_panel_get_document (panel));
}

static void
update_reset (GainPanel *panel, GainDocument *document)
{
  gtk_widget_action_set_enabled (
      GTK_WIDGET (panel), "target.reset",
      !gain_target_equal (gain_document_get_base_target (document), gain_document_get_target (document)));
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
  g_object_set (GAIN_TARGET_CHOOSER (panel)->saver, "document", document, NULL);
  gain_panel_watch (panel, update_list, "base-target", NULL);
  gain_panel_watch (panel, update_reset, "target", "base-target", NULL);
}

static void
gain_target_chooser_finalize (GObject *object)
{
  GainTargetChooser *self = GAIN_TARGET_CHOOSER (object);

  g_clear_pointer (&self->targets, g_ptr_array_unref);
  g_clear_pointer (&self->unlisted, gain_target_unref);
  G_OBJECT_CLASS (gain_target_chooser_parent_class)->finalize (object);
}

static void
gain_target_chooser_class_init (GainTargetChooserClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = gain_target_chooser_finalize;
  GAIN_PANEL_CLASS (klass)->attach = gain_target_chooser_attach;

  gtk_widget_class_install_action (widget_class, "target.reset", NULL, reset);
  g_type_ensure (GAIN_TYPE_TARGET_SAVER);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               GAIN_RESOURCE ("widgets/gain-target-chooser.ui"));
  gtk_widget_class_bind_template_child (widget_class, GainTargetChooser, target_menu);
  gtk_widget_class_bind_template_child (widget_class, GainTargetChooser, names);
  gtk_widget_class_bind_template_child (widget_class, GainTargetChooser, saver);
  gtk_widget_class_bind_template_callback (widget_class, on_approached);
  gtk_widget_class_bind_template_callback (widget_class, on_chosen);
}

static void
gain_target_chooser_init (GainTargetChooser *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gain_drop_down_let_shrink (self->target_menu);
}
