#include "actions/gain-save-actions.h"

#include "actions/gain-file-dialog.h"
#include "document/gain-examples.h"
#include "document/gain-loader.h"
#include "gain-recent-files.h"

#include <glib/gi18n.h>

#define STATE_KEY "gain-save-state"

typedef struct
{
  gboolean close_when_saved;
  gboolean discarding;
  GtkWindow *question; /* the one that is showing, weakly; or NULL */
} State;

static State *
state_of (GainWindow *window)
{
  return g_object_get_data (G_OBJECT (window), STATE_KEY);
}

static void
state_free (gpointer data)
{
  State *state = data;

  g_clear_weak_pointer (&state->question);
  g_free (state);
}

static void
save_to (GainWindow *window, GFile *file, gconstpointer then_close)
{
  state_of (window)->close_when_saved = GPOINTER_TO_INT (then_close);
  gain_storage_save (gain_window_get_storage (window), file);
}

static void
save_as (GainWindow *window, gboolean then_close)
{
  g_autofree char *title = gain_document_dup_title (gain_window_get_document (window));
  g_autofree char *name = g_strconcat (g_strdelimit (title, G_DIR_SEPARATOR_S, '-'), ".xml", NULL);
  GainFileRequest request = { _ ("Save the Design"), _ ("Designs"), "xml", name };

  gain_file_dialog_show (window, request, save_to, GINT_TO_POINTER (then_close));
}

static void
save (GainWindow *window, gboolean then_close)
{
  GFile *file = gain_document_get_file (gain_window_get_document (window));

  if (file == NULL || gain_file_is_example (file))
    save_as (window, then_close);
  else
    save_to (window, file, GINT_TO_POINTER (then_close));
}

static void
on_answer (GainWindow *window, const char *response, GtkWindow *question)
{
  /* In libadwaita 1.2 a dialog that outlives its parent still uses it. */
  gtk_window_set_transient_for (question, NULL);
  g_clear_weak_pointer (&state_of (window)->question);

  if (g_str_equal (response, "save"))
    save (window, TRUE);
  else if (g_str_equal (response, "save-as"))
    save_as (window, FALSE);
  else if (g_str_equal (response, "reload"))
    gain_storage_reload (gain_window_get_storage (window));
  else if (g_str_equal (response, "discard"))
    {
      state_of (window)->discarding = TRUE;
      gtk_window_close (GTK_WINDOW (window));
    }
}

/* It replaces an earlier one. Closing it answers "cancel". */
static AdwMessageDialog *
question_new (GainWindow *window, const char *heading, const char *body)
{
  State *state = state_of (window);
  GtkWidget *dialog = adw_message_dialog_new (GTK_WINDOW (window), heading, body);

  if (state->question != NULL)
    gtk_window_destroy (state->question);
  g_set_weak_pointer (&state->question, GTK_WINDOW (dialog));
  adw_message_dialog_set_close_response (ADW_MESSAGE_DIALOG (dialog), "cancel");
  g_signal_connect_object (dialog, "response", G_CALLBACK (on_answer), window, G_CONNECT_SWAPPED);
  return ADW_MESSAGE_DIALOG (dialog);
}

static void
ask (AdwMessageDialog *question, const char *default_response)
{
  adw_message_dialog_set_default_response (question, default_response);
  gtk_window_present (GTK_WINDOW (question));
}

static void
ask_to_save (GainWindow *window)
{
  g_autofree char *title = gain_document_dup_title (gain_window_get_document (window));
  g_autofree char *body =
      g_strdup_printf (_ ("“%s” has unsaved changes. Changes that are not saved will be lost."), title);
  AdwMessageDialog *question = question_new (window, _ ("Save Changes?"), body);

  adw_message_dialog_add_responses (question, "cancel", _ ("_Cancel"), "discard", _ ("_Discard"), "save",
                                    _ ("_Save"), NULL);
  adw_message_dialog_set_response_appearance (question, "discard", ADW_RESPONSE_DESTRUCTIVE);
  adw_message_dialog_set_response_appearance (question, "save", ADW_RESPONSE_SUGGESTED);
  ask (question, "save");
}

static gboolean
on_close_request (GainWindow *window)
{
  State *state = state_of (window);

  if (gain_storage_is_saving (gain_window_get_storage (window)))
    state->close_when_saved = TRUE;
  else if (!state->discarding && gain_document_get_modified (gain_window_get_document (window)))
    ask_to_save (window);
  else
    return GDK_EVENT_PROPAGATE;
  return GDK_EVENT_STOP;
}

static void
report_failed_save (GainWindow *window, const GError *error)
{
  g_autofree char *cause = g_utf8_make_valid (error->message, -1);
  g_autofree char *body =
      g_strdup_printf (_ ("%s\n\nNo file was changed, and your edits are still in this window."), cause);
  AdwMessageDialog *question = question_new (window, _ ("Could Not Save"), body);

  adw_message_dialog_add_responses (question, "cancel", _ ("_Close"), "save-as", _ ("Save _Elsewhere…"),
                                    NULL);
  ask (question, "cancel");
}

static void
on_saved (GainWindow *window, const GError *error)
{
  gboolean then_close = state_of (window)->close_when_saved;

  state_of (window)->close_when_saved = FALSE;
  if (error != NULL)
    {
      report_failed_save (window, error);
      return;
    }
  gain_recent_files_add (gain_document_get_file (gain_window_get_document (window)));
  if (then_close)
    gtk_window_close (GTK_WINDOW (window));
}

static char *
dup_file_name (GainWindow *window)
{
  return gain_file_dup_short_name (gain_document_get_file (gain_window_get_document (window)));
}

static void
on_conflict (GainWindow *window)
{
  g_autofree char *name = dup_file_name (window);
  g_autofree char *body =
      g_strdup_printf (_ ("Another program has changed “%s”. Reloading it discards your edits; keeping them "
                          "replaces the other program’s changes when you save."),
                       name);
  AdwMessageDialog *question = question_new (window, _ ("File Changed on Disk"), body);

  adw_message_dialog_add_responses (question, "reload", _ ("_Reload"), "save-as", _ ("Save _As…"), "cancel",
                                    _ ("_Keep Edits"), NULL);
  adw_message_dialog_set_response_appearance (question, "reload", ADW_RESPONSE_DESTRUCTIVE);
  ask (question, "cancel");
}

static void
on_reloaded (GainWindow *window, const GError *error)
{
  g_autofree char *name = dup_file_name (window);
  g_autofree char *cause = error != NULL ? g_utf8_make_valid (error->message, -1) : NULL;
  g_autofree char *body = NULL;
  AdwMessageDialog *question;

  if (error == NULL)
    {
      gain_window_show_toast (window, _ ("Reloaded “%s”, which changed on disk"), name);
      return;
    }
  body = g_strdup_printf (_ ("%s\n\nThe design is still in this window, and saving writes it again."), cause);
  question = question_new (window, _ ("Could Not Reload"), body);
  adw_message_dialog_add_response (question, "cancel", _ ("_Close"));
  ask (question, "cancel");
}

static void
on_active_changed (GainWindow *window)
{
  if (gtk_window_is_active (GTK_WINDOW (window)))
    gain_storage_check (gain_window_get_storage (window));
}

static void
on_save (GSimpleAction *action, GVariant *unused, gpointer window)
{
  save (window, FALSE);
}

static void
on_save_as (GSimpleAction *action, GVariant *unused, gpointer window)
{
  save_as (window, FALSE);
}

static void
update_enabled (GainDocument *document, GParamSpec *unused, GSimpleAction *action)
{
  g_simple_action_set_enabled (action, gain_document_get_design (document) != NULL);
}

void
gain_save_actions_install (GainWindow *window)
{
  static const GActionEntry entries[] = { { "save", on_save }, { "save-as", on_save_as } };
  GainDocument *document = gain_window_get_document (window);
  GainStorage *storage = gain_window_get_storage (window);

  g_object_set_data_full (G_OBJECT (window), STATE_KEY, g_new0 (State, 1), state_free);
  g_action_map_add_action_entries (G_ACTION_MAP (window), entries, G_N_ELEMENTS (entries), window);
  for (guint i = 0; i < G_N_ELEMENTS (entries); i++)
    {
      GAction *action = g_action_map_lookup_action (G_ACTION_MAP (window), entries[i].name);

      g_signal_connect_object (document, "notify::design", G_CALLBACK (update_enabled), action,
                               G_CONNECT_DEFAULT);
      update_enabled (document, NULL, G_SIMPLE_ACTION (action));
    }

  g_signal_connect (window, "close-request", G_CALLBACK (on_close_request), NULL);
  g_signal_connect (window, "notify::is-active", G_CALLBACK (on_active_changed), NULL);
  g_signal_connect_object (storage, "saved", G_CALLBACK (on_saved), window, G_CONNECT_SWAPPED);
  g_signal_connect_object (storage, "reloaded", G_CALLBACK (on_reloaded), window, G_CONNECT_SWAPPED);
  g_signal_connect_object (storage, "conflict", G_CALLBACK (on_conflict), window, G_CONNECT_SWAPPED);
}
