#include "actions/gain-open-actions.h"

#include "actions/gain-file-dialog.h"
#include "actions/gain-import-actions.h"
#include "document/gain-examples.h"
#include "document/gain-loader.h"
#include "gain-application.h"
#include "gain-recent-files.h"

#include <glib/gi18n.h>

#define N_RECENT_FILES 8

static void
open_netlist (GainWindow *window, GFile *file, gconstpointer unused)
{
  gain_application_open_file (GAIN_APPLICATION (gtk_window_get_application (GTK_WINDOW (window))), file,
                              window);
}

static void
open_target (GainWindow *window, GFile *file, gconstpointer unused)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GainTarget) target = gain_load_target (file, &error);

  if (target == NULL)
    {
      gain_window_show_error (window, _ ("Could Not Open the Target"), error);
      return;
    }
  gain_document_choose_target (gain_window_get_document (window), target);
  gain_window_show_toast (window, _ ("The target is now “%s”"), gain_target_get_name (target));
}

static void
on_open (GSimpleAction *action, GVariant *unused, gpointer window)
{
  GainFileRequest request = { _ ("Open Designs"), _ ("Designs and Netlists"), "xml " GAIN_IMPORT_SUFFIXES,
                              .several = TRUE };

  gain_file_dialog_show (window, request, open_netlist, NULL);
}

static void
on_open_example (GSimpleAction *action, GVariant *name, gpointer window)
{
  g_autoptr (GFile) file = gain_example_dup_file (g_variant_get_string (name, NULL));

  open_netlist (window, file, NULL);
}

static void
on_open_recent (GSimpleAction *action, GVariant *uri, gpointer window)
{
  g_autoptr (GFile) file = g_file_new_for_uri (g_variant_get_string (uri, NULL));

  open_netlist (window, file, NULL);
}

static void
on_open_target (GSimpleAction *action, GVariant *unused, gpointer window)
{
  GainFileRequest request = { _ ("Open a Target"), _ ("Targets"), "xml" };

  gain_file_dialog_show (window, request, open_target, NULL);
}

static gboolean
on_drop (GtkDropTarget *target, const GValue *files, double x, double y, GainWindow *window)
{
  for (const GSList *link = g_value_get_boxed (files); link != NULL; link = link->next)
    open_netlist (window, link->data, NULL);
  return TRUE;
}

static void
list_examples (GMenu *menu)
{
  guint n_examples;
  const GainExample *examples = gain_examples (&n_examples);

  for (guint i = 0; i < n_examples; i++)
    {
      g_autofree char *action = g_strconcat ("win.open-example::", examples[i].name, NULL);

      g_menu_append (menu, _ (examples[i].title), action);
    }
}

static void
list_recent_files (GMenu *menu)
{
  g_autoptr (GPtrArray) files = gain_recent_files_list (N_RECENT_FILES);

  g_menu_remove_all (menu);
  for (guint i = 0; i < files->len; i++)
    {
      g_autofree char *name = gain_file_dup_short_name (g_ptr_array_index (files, i));
      g_autofree char *uri = g_file_get_uri (g_ptr_array_index (files, i));
      g_autoptr (GString) label = g_string_new (name);
      g_autoptr (GMenuItem) item = NULL;

      /* A single one would mark a mnemonic. */
      g_string_replace (label, "_", "__", 0);
      item = g_menu_item_new (label->str, NULL);
      g_menu_item_set_action_and_target (item, "win.open-recent", "s", uri);
      g_menu_append_item (menu, item);
    }
}

void
gain_open_actions_install (GainWindow *window, GMenu *recent_menu, GMenu *example_menu)
{
  static const GActionEntry entries[] = {
    { "open", on_open },
    { "open-example", on_open_example, "s" },
    { "open-recent", on_open_recent, "s" },
    { "open-target", on_open_target },
  };
  GtkDropTarget *drop_target = gtk_drop_target_new (GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);

  g_action_map_add_action_entries (G_ACTION_MAP (window), entries, G_N_ELEMENTS (entries), window);
  list_examples (example_menu);
  list_recent_files (recent_menu);
  g_signal_connect_object (gtk_recent_manager_get_default (), "changed", G_CALLBACK (list_recent_files),
                           recent_menu, G_CONNECT_SWAPPED);
  g_signal_connect (drop_target, "drop", G_CALLBACK (on_drop), window);
  gtk_widget_add_controller (GTK_WIDGET (window), GTK_EVENT_CONTROLLER (drop_target));
}
