#include "widgets/gain-target-panel.h"

#include "widgets/gain-option-row.h"
#include "widgets/gain-run-panel.h"
#include "widgets/gain-target-chooser.h"

#include <glib/gi18n.h>

#define REVEAL_MARGIN 36

struct _GainTargetPanel
{
  GainPanel parent_instance;

  GainTargetChooser *chooser;
  GtkDropDown *mode_menu;
  GtkLabel *mode_help;
  GtkSwitch *rewrite;
  GtkWidget *rewrite_help;
  GainRunPanel *run_panel;
  GtkBox *options;
  GtkScrolledWindow *scroller;
  GtkWidget *content;

  GHashTable *rows; /* of GainOptionRow, by the name of its option */
};

G_DEFINE_FINAL_TYPE (GainTargetPanel, gain_target_panel, GAIN_TYPE_PANEL)

/* These come first, out of their groups. Of the groups, only the first starts unfolded. */
static const char *const most_tuned[] = { "dac.bits", "adc.bits", "weights.bits", NULL };

static const char *const mode_helps[] = {
  [GAIN_MODE_UNIFORM] = N_ ("Every net has the same exponent."),
  [GAIN_MODE_PER_NET] = N_ ("Inputs and outputs share an exponent; inner nets have their own."),
  [GAIN_MODE_PER_CHANNEL] = N_ ("Every net has its own exponent, inputs and outputs too."),
};

static void
add_row (GainTargetPanel *self, GtkBox *box, const GainTargetOption *option)
{
  GtkWidget *row = gain_option_row_new (gain_panel_get_document (self), option);

  gtk_box_append (box, row);
  g_hash_table_insert (self->rows, (gpointer) option->name, row);
}

/* Returns the box for its rows. */
static GtkBox *
add_group (GainTargetPanel *self, const char *title, gboolean expanded)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 6);
  GtkWidget *expander = g_object_new (GTK_TYPE_EXPANDER, "label-widget", gain_label_new (title, 0, "heading"),
                                      "child", box, "expanded", expanded, NULL);

  gtk_widget_add_css_class (expander, "option-group");
  gtk_accessible_update_property (GTK_ACCESSIBLE (expander), GTK_ACCESSIBLE_PROPERTY_LABEL, title, -1);
  gtk_box_append (self->options, expander);
  g_object_set_data (G_OBJECT (box), "expander", expander);
  return GTK_BOX (box);
}

/* A folded expander's child is not its descendant, so the box has to be told. */
static GtkExpander *
group_of (GtkWidget *row)
{
  return g_object_get_data (G_OBJECT (gtk_widget_get_parent (row)), "expander");
}

static void
add_options (GainTargetPanel *self)
{
  guint n_options;
  const GainTargetOption *options = gain_target_options (&n_options);
  GtkBox *box = add_group (self, _ ("Precision"), TRUE);
  const char *group = NULL;

  for (guint i = 0; most_tuned[i] != NULL; i++)
    add_row (self, box, gain_target_option_find (most_tuned[i]));
  gtk_box_append (box, gain_label_new (_ ("Drag a name sideways to tune it."), 0, "help"));

  for (const GainTargetOption *option = options; option < options + n_options; option++)
    {
      if (g_strv_contains (most_tuned, option->name))
        continue;
      if (g_strcmp0 (group, option->group) != 0)
        box = add_group (self, _ (option->group), group == NULL);
      group = option->group;
      add_row (self, box, option);
    }
}

/* A folded group must not hide that something in it was changed. */
static void
mark_tuned_groups (GainPanel *panel, GainDocument *document)
{
  GainTargetPanel *self = GAIN_TARGET_PANEL (panel);
  g_autoptr (GList) rows = g_hash_table_get_values (self->rows);

  for (GList *row = rows; row != NULL; row = row->next)
    gtk_widget_remove_css_class (gtk_expander_get_label_widget (group_of (row->data)), "tuned");
  for (GList *row = rows; row != NULL; row = row->next)
    if (gain_option_row_is_tuned (row->data))
      gtk_widget_add_css_class (gtk_expander_get_label_widget (group_of (row->data)), "tuned");
}

/* A row that was just unfolded has no place until a frame has laid it out. */
static gboolean
scroll_to_row (GtkWidget *widget, GdkFrameClock *clock, gpointer row)
{
  GainTargetPanel *self = GAIN_TARGET_PANEL (widget);
  graphene_rect_t bounds;

  if (!gtk_widget_get_mapped (row))
    return G_SOURCE_REMOVE;
  if (gtk_widget_get_height (row) == 0 || !gtk_widget_compute_bounds (row, self->content, &bounds))
    return G_SOURCE_CONTINUE;

  gtk_adjustment_clamp_page (gtk_scrolled_window_get_vadjustment (self->scroller),
                             bounds.origin.y - REVEAL_MARGIN,
                             bounds.origin.y + bounds.size.height + REVEAL_MARGIN);
  gtk_widget_grab_focus (row);
  return G_SOURCE_REMOVE;
}

void
gain_target_panel_reveal_option (GainTargetPanel *self, const char *name)
{
  GtkWidget *row = g_hash_table_lookup (self->rows, name);

  g_return_if_fail (row != NULL);

  gtk_expander_set_expanded (group_of (row), TRUE);
  gtk_widget_add_tick_callback (GTK_WIDGET (self), scroll_to_row, row, NULL);
}

static void
update_mode_help (GainPanel *panel, GainDocument *document)
{
  gtk_label_set_text (GAIN_TARGET_PANEL (panel)->mode_help,
                      _ (mode_helps[gain_document_get_mode (document)]));
}

static void
update_rewrite_help (GainPanel *panel, GainDocument *document)
{
  const GainDesign *design = gain_document_get_design (document);

  gain_label_update (GAIN_TARGET_PANEL (panel)->rewrite_help,
                     design != NULL && gain_design_has_integrators (design)
                         ? _ ("It has no effect with integrators.")
                         : _ ("The solver may split, merge and rescale linear cells."));
}

static void
gain_target_panel_attach (GainPanel *panel, GainDocument *document)
{
  GainTargetPanel *self = GAIN_TARGET_PANEL (panel);

  g_object_set (self->chooser, "document", document, NULL);
  g_object_set (self->run_panel, "document", document, NULL);
  g_object_bind_property (document, "mode", self->mode_menu, "selected",
                          G_BINDING_BIDIRECTIONAL | G_BINDING_SYNC_CREATE);
  g_object_bind_property (document, "rewrite", self->rewrite, "active",
                          G_BINDING_BIDIRECTIONAL | G_BINDING_SYNC_CREATE);
  gain_panel_watch (panel, update_mode_help, "mode", NULL);
  gain_panel_watch (panel, update_rewrite_help, "design", "netlist", NULL);
  add_options (self);
  gain_panel_watch (panel, mark_tuned_groups, "target", "base-target", NULL);
}

static void
gain_target_panel_finalize (GObject *object)
{
  g_hash_table_unref (GAIN_TARGET_PANEL (object)->rows);
  G_OBJECT_CLASS (gain_target_panel_parent_class)->finalize (object);
}

static void
gain_target_panel_class_init (GainTargetPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = gain_target_panel_finalize;
  GAIN_PANEL_CLASS (klass)->attach = gain_target_panel_attach;

  g_type_ensure (GAIN_TYPE_RUN_PANEL);
  g_type_ensure (GAIN_TYPE_TARGET_CHOOSER);
  gtk_widget_class_set_template_from_resource (widget_class, GAIN_RESOURCE ("widgets/gain-target-panel.ui"));
  gtk_widget_class_bind_template_child (widget_class, GainTargetPanel, chooser);
  gtk_widget_class_bind_template_child (widget_class, GainTargetPanel, mode_menu);
  gtk_widget_class_bind_template_child (widget_class, GainTargetPanel, mode_help);
  gtk_widget_class_bind_template_child (widget_class, GainTargetPanel, rewrite);
  gtk_widget_class_bind_template_child (widget_class, GainTargetPanel, rewrite_help);
  gtk_widget_class_bind_template_child (widget_class, GainTargetPanel, run_panel);
  gtk_widget_class_bind_template_child (widget_class, GainTargetPanel, options);
  gtk_widget_class_bind_template_child (widget_class, GainTargetPanel, scroller);
  gtk_widget_class_bind_template_child (widget_class, GainTargetPanel, content);
}

static void
gain_target_panel_init (GainTargetPanel *self)
{
  self->rows = g_hash_table_new (g_str_hash, g_str_equal);
  gtk_widget_init_template (GTK_WIDGET (self));
}
