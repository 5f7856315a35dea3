#include "actions/gain-export-actions.h"

#include "actions/gain-file-dialog.h"
#include "document/gain-loader.h"
#include "formats/gain-export-private.h"
#include "formats/gain-file-private.h"
#include "formats/gain-samples-csv-private.h"

#include <glib/gi18n.h>

#define FORMAT_KEY "gain-export-format"

/* A report of a large design takes seconds, so files are written in the background. */
typedef struct
{
  GWeakRef window;
  GApplication *application; /* held, so that closing the window does not cut the file short */
  GainSchedule *schedule;
  GainTrace *trace; /* to write in place of the schedule; then there is no format */
  const GainExportFormat *format;
  const char *lens;
  GainExportFlags flags;
  GFile *file;
  gboolean refining;
} Job;

static void
job_free (Job *job)
{
  g_weak_ref_clear (&job->window);
  g_application_release (job->application);
  g_object_unref (job->application);
  gain_schedule_unref (job->schedule);
  g_clear_pointer (&job->trace, gain_trace_unref);
  g_object_unref (job->file);
  g_free (job);
}

static gboolean
is_source (GainDocument *document, GFile *file)
{
  GFile *source = gain_document_get_file (document);

  return source != NULL && g_file_is_native (source) && g_file_is_native (file)
         && gain_file_is_same (g_file_peek_path (source), g_file_peek_path (file));
}

static gboolean
save (GFile *file, GBytes *contents, GError **error)
{
  if (g_file_is_native (file))
    return gain_file_save (g_file_peek_path (file), contents, error);
  return g_file_replace_contents (file, g_bytes_get_data (contents, NULL), g_bytes_get_size (contents), NULL,
                                  FALSE, G_FILE_CREATE_NONE, NULL, NULL, error);
}

static void
write_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Job *job = data;
  GError *error = NULL;
  g_autoptr (GBytes) contents = job->trace != NULL ? gain_trace_to_csv (job->trace)
                                                   : gain_schedule_export (job->schedule, job->format->name,
                                                                           job->lens, job->flags, &error);

  if (contents != NULL && save (job->file, contents, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void
report (GainWindow *window, const Job *job, const GError *error)
{
  g_autofree char *name = gain_file_dup_short_name (job->file);

  if (error != NULL)
    gain_window_show_error (window, _ ("Could Not Export"), error);
  else if (!job->schedule->legal && job->trace == NULL)
    gain_window_show_toast (window, _ ("Exported “%s”, which is not proven to fit"), name);
  else if (job->refining)
    gain_window_show_toast (window, _ ("Exported “%s” before it was refined"), name);
  else
    gain_window_show_toast (window, _ ("Exported “%s”"), name);
}

static void
on_written (GObject *source, GAsyncResult *result, gpointer data)
{
  Job *job = data;
  g_autoptr (GainWindow) window = g_weak_ref_get (&job->window);
  g_autoptr (GError) error = NULL;

  g_task_propagate_boolean (G_TASK (result), &error);
  if (window != NULL && gtk_window_get_application (GTK_WINDOW (window)) != NULL)
    report (window, job, error);
  else if (error != NULL)
    g_message ("%s", error->message);
  job_free (job);
}

static gboolean
may_write (GainDocument *document, GFile *file, gboolean needs_trace, GError **error)
{
  if (!gain_document_is_current (document) || (needs_trace && gain_document_get_trace (document) == NULL))
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_BUSY,
                           _ ("The latest change has not been solved yet."));
      return FALSE;
    }
  if (is_source (document, file))
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_EXISTS,
                           _ ("That file is the open netlist, which would be lost. Choose another name."));
      return FALSE;
    }
  return TRUE;
}

static const char *
get_lens_name (GainDocument *document)
{
  g_autoptr (GEnumClass) lenses = g_type_class_ref (GAIN_TYPE_LENS);

  return g_intern_string (g_enum_get_value (lenses, (int) gain_document_get_lens (document))->value_nick);
}

/* Without a @format it writes the trace. */
static void
start_writing (GainWindow *window, GFile *file, const GainExportFormat *format, GainExportFlags flags)
{
  GainDocument *document = gain_window_get_document (window);
  g_autoptr (GError) error = NULL;
  g_autoptr (GTask) task = NULL;
  Job *job;

  if (!may_write (document, file, format == NULL, &error))
    {
      gain_window_show_error (window, _ ("Could Not Export"), error);
      return;
    }

  job = g_new0 (Job, 1);
  g_weak_ref_init (&job->window, window);
  job->application = g_object_ref (G_APPLICATION (gtk_window_get_application (GTK_WINDOW (window))));
  job->schedule = gain_schedule_ref (gain_document_get_schedule (document));
  job->format = format;
  job->trace = format == NULL ? gain_trace_ref (gain_document_get_trace (document)) : NULL;
  job->lens = format != NULL && format->takes_lens ? get_lens_name (document) : NULL;
  job->flags = flags;
  job->file = g_object_ref (file);
  job->refining = gain_document_get_state (document) == GAIN_STATE_REFINING;

  g_application_hold (job->application);
  task = g_task_new (NULL, NULL, on_written, job);
  g_task_set_task_data (task, job, NULL);
  g_task_run_in_thread (task, write_in_thread);
}

static void
on_file_chosen (GainWindow *window, GFile *file, gconstpointer format)
{
  start_writing (window, file, format, GAIN_EXPORT_DEFAULT);
}

static void
on_file_chosen_by_force (GainWindow *window, GFile *file, gconstpointer format)
{
  start_writing (window, file, format, GAIN_EXPORT_FORCE);
}

static void
ask_for_file (GainWindow *window, const GainExportFormat *format, GainFileChosen chosen)
{
  g_autofree char *title = gain_document_dup_title (gain_window_get_document (window));
  g_autofree char *name = g_strconcat (title, format->suffix, NULL);
  GainFileRequest request = { _ ("Export"), _ (format->title), strrchr (format->suffix, '.') + 1, name };

  gain_file_dialog_show (window, request, chosen, format);
}

static void
on_forced (AdwMessageDialog *dialog, const char *response, gpointer window)
{
  ask_for_file (window, g_object_get_data (G_OBJECT (dialog), FORMAT_KEY), on_file_chosen_by_force);
}

static void
ask_to_force (GainWindow *window, const GainExportFormat *format)
{
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (
      adw_message_dialog_new (GTK_WINDOW (window), _ ("Export a Schedule That Is Not Legal?"),
                              _ ("It is not proven to fit the target, so a machine that runs it may clip or "
                                 "compute wrongly. The file "
                                 "will say so.")));

  adw_message_dialog_add_responses (dialog, "cancel", _ ("_Cancel"), "force", _ ("_Export Anyway"), NULL);
  adw_message_dialog_set_response_appearance (dialog, "force", ADW_RESPONSE_DESTRUCTIVE);
  adw_message_dialog_set_default_response (dialog, "cancel");
  adw_message_dialog_set_close_response (dialog, "cancel");
  g_object_set_data (G_OBJECT (dialog), FORMAT_KEY, (gpointer) format);
  g_signal_connect_object (dialog, "response::force", G_CALLBACK (on_forced), window, G_CONNECT_DEFAULT);
  gtk_window_present (GTK_WINDOW (dialog));
}

static void
on_export (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  const char *name = g_variant_get_string (parameter, NULL);
  const GainExportFormat *format =
      gain_export_find_format (g_str_equal (name, "quantized") ? "netlist" : name, NULL);

  if (format == NULL)
    return;
  if (format->needs_legal && !gain_document_get_schedule (gain_window_get_document (window))->legal)
    ask_to_force (window, format);
  else
    ask_for_file (window, format, on_file_chosen);
}

static void
update_enabled (GainDocument *document, GParamSpec *unused, GSimpleAction *action)
{
  g_simple_action_set_enabled (action, gain_document_is_current (document));
}

static void
on_export_trace (GSimpleAction *action, GVariant *unused, gpointer window)
{
  g_autofree char *title = gain_document_dup_title (gain_window_get_document (window));
  g_autofree char *name = g_strconcat (title, ".trace.csv", NULL);
  GainFileRequest request = { _ ("Save the Traces"), _ ("CSV Tables"), "csv", name };

  gain_file_dialog_show (window, request, on_file_chosen, NULL);
}

static void
update_trace_enabled (GainDocument *document, GParamSpec *unused, GSimpleAction *action)
{
  g_simple_action_set_enabled (action, gain_document_is_current (document)
                                           && gain_document_get_trace (document) != NULL);
}

static void
add_trace_action (GainWindow *window, GainDocument *document)
{
  g_autoptr (GSimpleAction) action = g_simple_action_new ("export-trace", NULL);

  g_signal_connect (action, "activate", G_CALLBACK (on_export_trace), window);
  g_signal_connect_object (document, "notify::state", G_CALLBACK (update_trace_enabled), action,
                           G_CONNECT_DEFAULT);
  g_signal_connect_object (document, "notify::trace", G_CALLBACK (update_trace_enabled), action,
                           G_CONNECT_DEFAULT);
  update_trace_enabled (document, NULL, action);
  g_action_map_add_action (G_ACTION_MAP (window), G_ACTION (action));
}

/* One section for what drives a machine, and one for what people read. */
static void
complete_menu (GMenu *menu)
{
  g_autoptr (GMenu) for_machines = g_menu_new ();
  g_autoptr (GMenu) for_people = g_menu_new ();
  guint n_formats;
  const GainExportFormat *formats = gain_export_formats (&n_formats);

  for (const GainExportFormat *format = formats; format < formats + n_formats; format++)
    {
      /* Translators: a menu item that asks for a file, such as “PDF Report…”. */
      g_autofree char *label = g_strdup_printf (C_ ("export format", "%s…"), _ (format->title));
      g_autofree char *action = g_strconcat ("win.export::", format->name, NULL);

      if (!g_str_equal (format->name, "schedule") && !g_str_equal (format->name, "netlist"))
        g_menu_append (format->needs_legal ? for_machines : for_people, label, action);
    }
  g_menu_append_section (menu, NULL, G_MENU_MODEL (for_machines));
  g_menu_append_section (menu, NULL, G_MENU_MODEL (for_people));
}

void
gain_export_actions_install (GainWindow *window, GMenu *menu)
{
  GainDocument *document = gain_window_get_document (window);
  g_autoptr (GSimpleAction) action = g_simple_action_new ("export", G_VARIANT_TYPE_STRING);

  g_signal_connect (action, "activate", G_CALLBACK (on_export), window);
  g_signal_connect_object (document, "notify::state", G_CALLBACK (update_enabled), action, G_CONNECT_DEFAULT);
  update_enabled (document, NULL, action);
  g_action_map_add_action (G_ACTION_MAP (window), G_ACTION (action));
  add_trace_action (window, document);
  complete_menu (menu);
}
