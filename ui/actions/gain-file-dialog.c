#include "actions/gain-file-dialog.h"

#include <glib/gi18n.h>

#define DIALOG_KEY "gain-file-dialog"

/* The window holds it, since nothing else keeps a native dialog alive. */
typedef struct
{
  GtkFileChooserNative *chooser;
  GainFileChosen chosen;
  gconstpointer data;
} Dialog;

static void
dialog_free (gpointer data)
{
  Dialog *dialog = data;

  gtk_native_dialog_destroy (GTK_NATIVE_DIALOG (dialog->chooser));
  g_object_unref (dialog->chooser);
  g_free (dialog);
}

static void
on_response (GtkFileChooser *chooser, int response, GainWindow *window)
{
  Dialog *dialog = g_object_steal_data (G_OBJECT (window), DIALOG_KEY);
  g_autoptr (GListModel) files =
      response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_files (chooser) : NULL;

  for (guint i = 0; files != NULL && i < g_list_model_get_n_items (files); i++)
    {
      g_autoptr (GFile) file = g_list_model_get_item (files, i);

      dialog->chosen (window, file, dialog->data);
    }
  dialog_free (dialog);
}

static void
add_filters (GtkFileChooser *chooser, GainFileRequest request)
{
  g_autoptr (GtkFileFilter) matching = gtk_file_filter_new ();
  g_autoptr (GtkFileFilter) all = gtk_file_filter_new ();
  g_auto (GStrv) suffixes = g_strsplit (request.suffix, " ", -1);

  gtk_file_filter_set_name (matching, request.filter_name);
  for (guint i = 0; suffixes[i] != NULL; i++)
    gtk_file_filter_add_suffix (matching, suffixes[i]);
  gtk_file_chooser_add_filter (chooser, matching);
  gtk_file_filter_set_name (all, _ ("All Files"));
  gtk_file_filter_add_pattern (all, "*");
  gtk_file_chooser_add_filter (chooser, all);
}

static void
start_beside (GtkFileChooser *chooser, GFile *file)
{
  g_autoptr (GFile) folder = file != NULL && g_file_is_native (file) ? g_file_get_parent (file) : NULL;

  if (folder != NULL)
    gtk_file_chooser_set_current_folder (chooser, folder, NULL);
}

void
gain_file_dialog_show (GainWindow *window, GainFileRequest request, GainFileChosen chosen, gconstpointer data)
{
  gboolean saving = request.suggested_name != NULL;
  GtkFileChooserAction action = saving ? GTK_FILE_CHOOSER_ACTION_SAVE : GTK_FILE_CHOOSER_ACTION_OPEN;
  GtkFileChooserNative *native =
      gtk_file_chooser_native_new (request.title, GTK_WINDOW (window), action, NULL, NULL);
  GtkFileChooser *chooser = GTK_FILE_CHOOSER (native);
  Dialog dialog = { native, chosen, data };

  add_filters (chooser, request);
  start_beside (chooser, gain_document_get_file (gain_window_get_document (window)));
  if (saving)
    gtk_file_chooser_set_current_name (chooser, request.suggested_name);
  else
    gtk_file_chooser_set_select_multiple (chooser, request.several);

  g_object_set_data_full (G_OBJECT (window), DIALOG_KEY, g_memdup2 (&dialog, sizeof dialog), dialog_free);
  g_signal_connect_object (native, "response", G_CALLBACK (on_response), window, G_CONNECT_DEFAULT);
  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (native), TRUE);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (native));
}
