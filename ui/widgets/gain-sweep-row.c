#include "widgets/gain-sweep-row.h"

#include "document/gain-inquiry.h"

#include <glib/gi18n.h>

struct _GainSweepRow
{
  GainPanel parent_instance;

  GtkDropDown *option_menu;
  GtkStringList *titles;
  GtkEditable *values;

  GPtrArray *options; /* beside titles; NULL stands for none */
  char *suggestion;   /* while the entry still holds it, it follows the target */
};

G_DEFINE_FINAL_TYPE (GainSweepRow, gain_sweep_row, GAIN_TYPE_PANEL)

static const GainTargetOption *
chosen_option (GainSweepRow *self)
{
  guint position = gtk_drop_down_get_selected (self->option_menu);

  return position < self->options->len ? g_ptr_array_index (self->options, position) : NULL;
}

static void
suggest (GainSweepRow *self)
{
  const GainTargetOption *option = chosen_option (self);
  const GainTarget *target = gain_document_get_target (gain_panel_get_document (self));

  g_free (self->suggestion);
  self->suggestion = option != NULL ? gain_suggest_values (option, target) : g_strdup ("");
  gtk_editable_set_text (self->values, self->suggestion);
  gtk_widget_set_visible (GTK_WIDGET (self->values), option != NULL);
  gtk_widget_remove_css_class (GTK_WIDGET (self->values), "error");
}

/* Not on tuning: the range would shift with each point that is adopted. */
static void
follow_target (GainPanel *panel, GainDocument *document)
{
  GainSweepRow *self = GAIN_SWEEP_ROW (panel);

  if (g_strcmp0 (self->suggestion, gtk_editable_get_text (self->values)) == 0)
    suggest (self);
}

static void
on_values_activated (GainSweepRow *self)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "sweep.run", NULL);
}

static void
list_option (GainSweepRow *self, const GainTargetOption *option)
{
  g_ptr_array_add (self->options, (gpointer) option);
  gtk_string_list_append (self->titles, option != NULL ? _ (option->title) : _ ("No Second Option"));
}

void
gain_sweep_row_set_up (GainSweepRow *self, const char *name, gboolean is_optional)
{
  guint n_options;
  const GainTargetOption *options = gain_target_options (&n_options);
  guint position = 0;

  if (is_optional)
    list_option (self, NULL);
  /* The bits are what is swept most. */
  for (const GainTargetOption *option = options; option < options + n_options; option++)
    if (g_str_has_suffix (option->name, ".bits"))
      list_option (self, option);
  for (const GainTargetOption *option = options; option < options + n_options; option++)
    if ((option->type == GAIN_OPTION_INTEGER || option->type == GAIN_OPTION_REAL)
        && !g_str_has_suffix (option->name, ".bits"))
      list_option (self, option);

  g_ptr_array_find (self->options, gain_target_option_find (name), &position);
  gtk_drop_down_set_selected (self->option_menu, position);
  g_signal_connect_swapped (self->option_menu, "notify::selected", G_CALLBACK (suggest), self);
  suggest (self);
}

gboolean
gain_sweep_row_add_to (GainSweepRow *self, GainSweep *sweep, GError **error)
{
  const GainTargetOption *option = chosen_option (self);
  g_autofree char *values = NULL;
  gboolean added;

  if (option == NULL)
    return TRUE;
  values = gain_values_from_typed (option, gtk_editable_get_text (self->values));
  added = gain_sweep_add_axis (sweep, option->name, values, error);
  gain_widget_set_css_class (self->values, "error", !added);
  return added;
}

static void
gain_sweep_row_attach (GainPanel *panel, GainDocument *document)
{
  gain_panel_watch (panel, follow_target, "base-target", "design", NULL);
}

static void
gain_sweep_row_finalize (GObject *object)
{
  GainSweepRow *self = GAIN_SWEEP_ROW (object);

  g_ptr_array_unref (self->options);
  g_free (self->suggestion);
  G_OBJECT_CLASS (gain_sweep_row_parent_class)->finalize (object);
}

static void
gain_sweep_row_class_init (GainSweepRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = gain_sweep_row_finalize;
  GAIN_PANEL_CLASS (klass)->attach = gain_sweep_row_attach;

  gtk_widget_class_set_template_from_resource (widget_class, GAIN_RESOURCE ("widgets/gain-sweep-row.ui"));
  gtk_widget_class_bind_template_child (widget_class, GainSweepRow, option_menu);
  gtk_widget_class_bind_template_child (widget_class, GainSweepRow, titles);
  gtk_widget_class_bind_template_child (widget_class, GainSweepRow, values);
  gtk_widget_class_bind_template_callback (widget_class, on_values_activated);
}

static void
gain_sweep_row_init (GainSweepRow *self)
{
  self->options = g_ptr_array_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
  gain_drop_down_let_shrink (self->option_menu);
}
