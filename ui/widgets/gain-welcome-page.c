#include "widgets/gain-welcome-page.h"

#include "document/gain-examples.h"
#include "widgets/gain-widget-utils.h"

#include <glib/gi18n.h>

#define N_COLUMNS 2

struct _GainWelcomePage
{
  AdwBin parent_instance;

  GtkGrid *example_grid;
};

G_DEFINE_FINAL_TYPE (GainWelcomePage, gain_welcome_page, ADW_TYPE_BIN)

static GtkWidget *
example_button_new (const GainExample *example)
{
  GtkWidget *texts = gtk_box_new (GTK_ORIENTATION_VERTICAL, 2);
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "name", example->name, "child", texts, NULL);

  gtk_box_append (GTK_BOX (texts), gain_label_new (_(example->title), 0, "heading"));
  gtk_box_append (GTK_BOX (texts), gain_label_new (_(example->summary), 0, "help"));
  gtk_widget_add_css_class (button, "card");
  gtk_widget_add_css_class (button, "example");
  gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "s", example->name);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), "win.open-example");
  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _(example->title), -1);
  return button;
}

static void
gain_welcome_page_class_init (GainWelcomePageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class, GAIN_RESOURCE ("widgets/gain-welcome-page.ui"));
  gtk_widget_class_bind_template_child (widget_class, GainWelcomePage, example_grid);
}

static void
gain_welcome_page_init (GainWelcomePage *self)
{
  guint n_examples;
  const GainExample *examples = gain_examples (&n_examples);

  gtk_widget_init_template (GTK_WIDGET (self));
  for (guint i = 0; i < n_examples; i++)
    gtk_grid_attach (self->example_grid, example_button_new (&examples[i]), i % N_COLUMNS, i / N_COLUMNS, 1,
                     1);
}
