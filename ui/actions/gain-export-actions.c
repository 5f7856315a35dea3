#include "actions/gain-export-actions.h"

#include "actions/gain-file-dialog.h"
#include "document/gain-loader.h"
#include "formats/gain-file-private.h"
#include "formats/gain-netlist-xml.h"
#include "formats/gain-schedule-xml.h"

#include <glib/gi18n.h>

typedef struct
{
  const char *name; /* the action's parameter, and part of the file's name */
  const char *title;
  const char *filter_name;
  const char *suffix;
  GBytes *(*write) (const GainSchedule *schedule, GError **error);
} Format;

static GBytes *
write_schedule (const GainSchedule *schedule, GError **error)
{
  return gain_schedule_to_xml (schedule);
}

static GBytes *
write_quantized_netlist (const GainSchedule *schedule, GError **error)
{
  g_autoptr (GainNetlist) realized = gain_schedule_realize (schedule, error);

  return realized != NULL ? gain_netlist_to_xml (realized) : NULL;
}

static const Format formats[] = {
  { "schedule", N_("Export the Schedule"), N_("Schedules"), "xml", write_schedule },
    { "quantized", N_("Export the Quantized Netlist"), N_("Netlists"), "xml", write_quantized_netlist },
    };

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

static gboolean
write_file (GainDocument *document, const Format *format, GFile *file, GError **error)
{
  g_autoptr (GBytes) contents = NULL;

  if (!gain_document_is_current (document))
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_BUSY,
                           _("The latest change has not been solved yet."));
      return FALSE;
    }
  if (is_source (document, file))
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_EXISTS,
                           _("That file is the open netlist, which would be lost. Choose another name."));
      return FALSE;
    }
  contents = format->write (gain_document_get_schedule (document), error);
  return contents != NULL && save (file, contents, error);
}

static void
on_file_chosen (GainWindow *window, GFile *file, gconstpointer format)
{
  GainDocument *document = gain_window_get_document (window);
  g_autofree char *name = gain_file_dup_short_name (file);
  g_autoptr (GError) error = NULL;

  if (!write_file (document, format, file, &error))
    gain_window_show_error (window, _("Could Not Export"), error);
  else if (!gain_document_get_schedule (document)->legal)
    gain_window_show_toast (window, _("Exported “%s”, which is not proven to fit"), name);
  else if (gain_document_get_state (document) == GAIN_STATE_REFINING)
    gain_window_show_toast (window, _("Exported “%s” before it was refined"), name);
  else
    gain_window_show_toast (window, _("Exported “%s”"), name);
}

static void
ask_for_file (GainWindow *window, const Format *format)
{
  g_autofree char *title = gain_document_dup_title (gain_window_get_document (window));
  g_autofree char *name = g_strdup_printf ("%s.%s.%s", title, format->name, format->suffix);
  GainFileRequest request = { _(format->title), _(format->filter_name), format->suffix, name };

  gain_file_dialog_show (window, request, on_file_chosen, format);
}

static void
on_export (GSimpleAction *action, GVariant *name, gpointer window)
{
  for (guint i = 0; i < G_N_ELEMENTS (formats); i++)
    if (g_str_equal (formats[i].name, g_variant_get_string (name, NULL)))
      ask_for_file (window, &formats[i]);
}

static void
update_enabled (GainDocument *document, GParamSpec *unused, GSimpleAction *action)
{
  g_simple_action_set_enabled (action, gain_document_is_current (document));
}

void
gain_export_actions_install (GainWindow *window)
{
  GainDocument *document = gain_window_get_document (window);
  g_autoptr (GSimpleAction) action = g_simple_action_new ("export", G_VARIANT_TYPE_STRING);

  g_signal_connect (action, "activate", G_CALLBACK (on_export), window);
  g_signal_connect_object (document, "notify::state", G_CALLBACK (update_enabled), action, G_CONNECT_DEFAULT);
  update_enabled (document, NULL, action);
  g_action_map_add_action (G_ACTION_MAP (window), G_ACTION (action));
}
