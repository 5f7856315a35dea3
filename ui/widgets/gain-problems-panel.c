#include "widgets/gain-problems-panel.h"

#include "document/gain-problem-list.h"

#include <glib/gi18n.h>

struct _GainProblemsPanel
{
  GainPanel parent_instance;

  GtkStack *problem_pages;
  GtkListView *problem_list;

  GainProblemList *problems;
  guint n_problems;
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
paragraph_new (const char *text)
{
  return g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "wrap", TRUE, "wrap-mode",
                       PANGO_WRAP_WORD_CHAR, NULL);
}

static void
bind_row (GtkSignalListItemFactory *factory, GtkListItem *item)
{
  const GainProblem *problem = gtk_list_item_get_item (item);
  GtkWidget *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 10);
  GtkWidget *texts = gtk_box_new (GTK_ORIENTATION_VERTICAL, 2);
  GtkWidget *icon = gtk_image_new_from_icon_name (looks[problem->severity].icon_name);

  gtk_widget_add_css_class (icon, looks[problem->severity].css_class);
  gtk_widget_set_valign (icon, GTK_ALIGN_START);
  gtk_widget_set_hexpand (texts, TRUE);
  gtk_box_append (GTK_BOX (texts), paragraph_new (problem->sentence));
  if (problem->detail != NULL)
    {
      GtkWidget *detail = paragraph_new (problem->detail);

      gtk_widget_add_css_class (detail, "help");
      gtk_box_append (GTK_BOX (texts), detail);
    }
  gtk_box_append (GTK_BOX (row), icon);
  gtk_box_append (GTK_BOX (row), texts);
  gtk_list_item_set_child (item, row);
  gtk_list_item_set_activatable (item, problem->net != GAIN_NO_NET);
}

static void
on_activate (GainProblemsPanel *self, guint position)
{
  GainDocument *document = gain_panel_get_document (self);
  g_autoptr (GainProblem) problem = g_list_model_get_item (G_LIST_MODEL (self->problems), position);

  if (problem->output != GAIN_NO_OUTPUT)
    gain_document_set_output (document, problem->output);
  if (problem->net != GAIN_NO_NET)
    gain_document_go_to_net (document, problem->net);
}

static void
on_problems_changed (GainProblemsPanel *self)
{
  gboolean had_problems = self->n_problems > 0;
  gboolean solved = gain_document_get_schedule (gain_panel_get_document (self)) != NULL;

  self->n_problems = gain_problem_list_count_problems (self->problems);
  gtk_stack_set_visible_child_name (self->problem_pages, self->n_problems > 0 || !solved ? "list" : "none");
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_TITLE]);
  if (had_problems != (self->n_problems > 0))
    g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_HAS_PROBLEMS]);
}

static void
gain_problems_panel_attach (GainPanel *panel, GainDocument *document)
{
  GainProblemsPanel *self = GAIN_PROBLEMS_PANEL (panel);
  g_autoptr (GtkNoSelection) selection = NULL;

  self->problems = gain_problem_list_new (document);
  selection = gtk_no_selection_new (G_LIST_MODEL (g_object_ref (self->problems)));
  gtk_list_view_set_model (self->problem_list, GTK_SELECTION_MODEL (selection));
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
      g_value_take_string (value, g_strdup_printf (_("Problems (%u)"), self->n_problems));
      break;
    case PROP_HAS_PROBLEMS:
      g_value_set_boolean (value, self->n_problems > 0);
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
  gtk_widget_class_bind_template_callback (widget_class, bind_row);
  gtk_widget_class_bind_template_callback (widget_class, on_activate);
}

static void
gain_problems_panel_init (GainProblemsPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
