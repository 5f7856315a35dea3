#include "widgets/gain-problems-panel.h"

#include "document/gain-problem-list.h"
#include "widgets/gain-rows.h"

#include <glib/gi18n.h>

struct _GainProblemsPanel
{
  GainPanel parent_instance;

  GtkStack *problem_pages;
  GtkListView *problem_list;

  GainProblemList *problems;
  GainRows *rows;
  guint n_problems;
  gboolean has_problems;
};

G_DEFINE_FINAL_TYPE (GainProblemsPanel, gain_problems_panel, GAIN_TYPE_PANEL)

enum
{
  PROP_TITLE = 1,
  PROP_HAS_PROBLEMS,
  N_PROPS
};

static GParamSpec *properties[N_PROPS];

static const struct
{
  const char *icon_name;
  const char *css_class;
} looks[] = {
  [GAIN_SEVERITY_ERROR] = { "dialog-error-symbolic", "error" },
  [GAIN_SEVERITY_WARNING] = { "dialog-warning-symbolic", "warning" },
  [GAIN_SEVERITY_REMEDY] = { "dialog-information-symbolic", "accent" },
};

static GtkWidget *
paragraph_new (void)
{
  return g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, NULL);
}

static void
on_activate (GainProblemsPanel *self, guint position)
{
  gain_problem_list_activate (self->problems, position, gain_panel_get_document (self));
}

static void
on_remedy_clicked (GainProblemsPanel *self, GObject *button)
{
  on_activate (self, GPOINTER_TO_UINT (g_object_get_data (button, "position")));
}

static GtkWidget *
row_new (gpointer owner)
{
  GtkBox *row = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 10));
  GtkBox *texts = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 2,
                                "hexpand", TRUE, "valign", GTK_ALIGN_CENTER, NULL);
  GtkWidget *detail = paragraph_new ();
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "name", "remedy", "valign", GTK_ALIGN_CENTER, NULL);

  gtk_widget_add_css_class (detail, "help");
  gtk_widget_add_css_class (button, "suggested-action");
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (on_remedy_clicked), owner);
  gtk_box_append (texts, paragraph_new ());
  gtk_box_append (texts, detail);
  gtk_box_append (row, gtk_image_new ());
  gtk_box_append (row, GTK_WIDGET (texts));
  gtk_box_append (row, button);
  return GTK_WIDGET (row);
}

static void
fill_row (gpointer owner, GtkWidget *row, guint position)
{
  GainProblemsPanel *self = owner;
  g_autoptr (GainProblem) problem = g_list_model_get_item (G_LIST_MODEL (self->problems), position);
  GtkWidget *icon = gtk_widget_get_first_child (row);
  GtkWidget *texts = gtk_widget_get_next_sibling (icon);
  GtkWidget *button = gtk_widget_get_last_child (row);

  gtk_image_set_from_icon_name (GTK_IMAGE (icon), looks[problem->severity].icon_name);
  gtk_widget_set_css_classes (icon, (const char *[]){ looks[problem->severity].css_class, NULL });
  gain_label_update (gtk_widget_get_first_child (texts), problem->sentence);
  gain_label_take_text (GTK_LABEL (gtk_widget_get_last_child (texts)), g_strdup (problem->detail));
  gtk_widget_set_visible (button, problem->remedy_label != NULL);
  gtk_button_set_label (GTK_BUTTON (button), problem->remedy_label != NULL ? problem->remedy_label : "");
  g_object_set_data (G_OBJECT (button), "position", GUINT_TO_POINTER (position));
  gain_row_set_activatable (row, problem->leads_somewhere);
}

static void
update_rows (GainProblemsPanel *self)
{
  gboolean in_sight = gtk_widget_get_mapped (GTK_WIDGET (self));

  gain_rows_update (self->rows, in_sight ? g_list_model_get_n_items (G_LIST_MODEL (self->problems)) : 0);
}

static void
on_problems_changed (GainProblemsPanel *self)
{
  gboolean awaits_answer = gain_document_get_state (gain_panel_get_document (self)) == GAIN_STATE_SOLVING;
  gboolean solved = gain_document_get_schedule (gain_panel_get_document (self)) != NULL;

  update_rows (self);
  self->n_problems = gain_problem_list_count_problems (self->problems);
  gtk_stack_set_visible_child_name (self->problem_pages, self->n_problems > 0 || !solved ? "list" : "none");
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_TITLE]);
  /* An edit drops the schedule for a moment, and the drawer must not flap meanwhile. */
  if (self->has_problems == (self->n_problems > 0) || (self->has_problems && awaits_answer && !solved))
    return;
  self->has_problems = self->n_problems > 0;
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_HAS_PROBLEMS]);
}

static void
gain_problems_panel_attach (GainPanel *panel, GainDocument *document)
{
  GainProblemsPanel *self = GAIN_PROBLEMS_PANEL (panel);

  self->problems = gain_problem_list_new (document);
  self->rows = gain_rows_show_in (self->problem_list, row_new, fill_row, self);
  g_signal_connect (self, "map", G_CALLBACK (update_rows), NULL);
  g_signal_connect_object (self->problems, "items-changed", G_CALLBACK (on_problems_changed), self,
                           G_CONNECT_SWAPPED);
  on_problems_changed (self);
  gain_panel_dim_while_stale (panel);
}

static void
gain_problems_panel_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  GainProblemsPanel *self = GAIN_PROBLEMS_PANEL (object);

  switch (id)
    {
    case PROP_TITLE:
      g_value_take_string (value, g_strdup_printf (_ ("Problems (%u)"), self->n_problems));
      break;
    case PROP_HAS_PROBLEMS:
      g_value_set_boolean (value, self->has_problems);
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
    }
}

static void
gain_problems_panel_dispose (GObject *object)
{
  g_clear_object (&GAIN_PROBLEMS_PANEL (object)->problems);
  G_OBJECT_CLASS (gain_problems_panel_parent_class)->dispose (object);
}

static void
gain_problems_panel_class_init (GainProblemsPanelClass *klass)
{
  const GParamFlags flags = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->get_property = gain_problems_panel_get_property;
  object_class->dispose = gain_problems_panel_dispose;
  GAIN_PANEL_CLASS (klass)->attach = gain_problems_panel_attach;

  properties[PROP_TITLE] = g_param_spec_string ("title", NULL, NULL, NULL, flags);
  properties[PROP_HAS_PROBLEMS] = g_param_spec_boolean ("has-problems", NULL, NULL, FALSE, flags);
  g_object_class_install_properties (object_class, N_PROPS, properties);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               GAIN_RESOURCE ("widgets/gain-problems-panel.ui"));
  gtk_widget_class_bind_template_child (widget_class, GainProblemsPanel, problem_pages);
  gtk_widget_class_bind_template_child (widget_class, GainProblemsPanel, problem_list);
  gtk_widget_class_bind_template_callback (widget_class, on_activate);
}

static void
gain_problems_panel_init (GainProblemsPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
