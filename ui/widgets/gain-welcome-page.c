#include "widgets/gain-welcome-page.h"

#include "document/gain-examples.h"
#include "document/gain-loader.h"
#include "gain-recent-files.h"
#include "widgets/gain-widget-utils.h"

#include <glib/gi18n.h>

#define N_COLUMNS 2
#define N_RECENT_FILES 4

struct _GainWelcomePage
{
  AdwBin parent_instance;

  GtkGrid *recent_grid;
  GtkGrid *example_grid;
};

G_DEFINE_FINAL_TYPE (GainWelcomePage, gain_welcome_page, ADW_TYPE_BIN)

/* It is named after @target. */
static void
add_card (GtkGrid *grid,
          guint place,
          const char *title,
          const char *summary,
          const char *action,
          const char *target)
{
  GtkWidget *texts = gtk_box_new (GTK_ORIENTATION_VERTICAL, 2);
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "name", target, "child", texts, NULL);

  gtk_box_append (GTK_BOX (texts), gain_label_new (title, 0, "heading"));
  gtk_box_append (GTK_BOX (texts), gain_label_new (summary, 0, "help"));
  gtk_widget_add_css_class (button, "card");
  gtk_widget_add_css_class (button, "example");
  gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "s", target);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), action);
  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL, title, -1);
  gtk_grid_attach (grid, button, (int) (place % N_COLUMNS), (int) (place / N_COLUMNS), 1, 1);
}

static gboolean
lists_files (GtkGrid *grid, const GPtrArray *files)
{
  GtkWidget *card = gtk_widget_get_first_child (GTK_WIDGET (grid));

  for (guint i = 0; i < files->len; i++, card = gtk_widget_get_next_sibling (card))
    {
      g_autofree char *uri = g_file_get_uri (g_ptr_array_index (files, i));

      if (card == NULL || !g_str_equal (gtk_widget_get_name (card), uri))
        return FALSE;
    }
  return card == NULL;
}

static void
list_recent_files (GtkGrid *grid)
{
  g_autoptr (GPtrArray) files = gain_recent_files_list (N_RECENT_FILES);

  gtk_widget_set_visible (GTK_WIDGET (grid), files->len > 0);
  /* Any program may change the list, and a card that is made anew loses the focus, or a click. */
  if (lists_files (grid, files))
    return;

  for (GtkWidget *card; (card = gtk_widget_get_first_child (GTK_WIDGET (grid))) != NULL;)
    gtk_grid_remove (grid, card);
  for (guint i = 0; i < files->len; i++)
    {
      GFile *file = g_ptr_array_index (files, i);
      g_autoptr (GFile) folder = g_file_get_parent (file);
      g_autofree char *name = gain_file_dup_short_name (file);
      g_autofree char *place = g_file_get_parse_name (folder != NULL ? folder : file);
      g_autofree char *uri = g_file_get_uri (file);

      add_card (grid, i, name, place, "win.open-recent", uri);
    }
}

static void
gain_welcome_page_class_init (GainWelcomePageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class, GAIN_RESOURCE ("widgets/gain-welcome-page.ui"));
  gtk_widget_class_bind_template_child (widget_class, GainWelcomePage, example_grid);
  gtk_widget_class_bind_template_child (widget_class, GainWelcomePage, recent_grid);
}

static void
gain_welcome_page_init (GainWelcomePage *self)
{
  guint n_examples;
  const GainExample *examples = gain_examples (&n_examples);

  gtk_widget_init_template (GTK_WIDGET (self));
  for (guint i = 0; i < n_examples; i++)
    add_card (self->example_grid, i, _ (examples[i].title), _ (examples[i].summary), "win.open-example",
              examples[i].name);
  list_recent_files (self->recent_grid);
  g_signal_connect_object (gtk_recent_manager_get_default (), "changed", G_CALLBACK (list_recent_files),
                           self->recent_grid, G_CONNECT_SWAPPED);
}
