#include "actions/gain-import-actions.h"

#include "actions/gain-file-dialog.h"
#include "document/gain-importer.h"
#include "document/gain-loader.h"
#include "document/gain-readout.h"
#include "gain-application.h"
#include "model/gain-number-private.h"
#include "widgets/gain-widget-utils.h"

#include <glib/gi18n.h>

#define STATE_KEY "gain-import"
#define MAX_NOTES_SHOWN 8

typedef struct
{
  GainImporter *importer;
  GainJob *job;
  GtkDropDown *formula; /* these are in the question that is being asked */
  GtkEditable *low;
  GtkEditable *high;
} State;

static void run (GainWindow *window);

static void
state_free (gpointer data)
{
  State *state = data;

  g_clear_pointer (&state->job, gain_job_free);
  gain_importer_unref (state->importer);
  g_free (state);
}

static State *
state_of (GainWindow *window)
{
  return g_object_get_data (G_OBJECT (window), STATE_KEY);
}

void
gain_import_actions_abandon (GainWindow *window)
{
  g_object_set_data (G_OBJECT (window), STATE_KEY, NULL);
}

static void
finish (GainWindow *window)
{
  gain_import_actions_abandon (window);
  gain_window_set_importing (window, FALSE);
}

static void
on_ranges_file (GainWindow *window, GFile *file, gconstpointer unused)
{
  State *state = state_of (window);

  if (state == NULL || !gain_window_is_vacant (window))
    return;
  g_set_object (&state->importer->ranges_file, file);
  run (window);
}

static gboolean
read_number (GtkEditable *entry, double *value)
{
  g_autofree char *text = gain_numbers_from_typed (gtk_editable_get_text (entry));

  return gain_number_parse (text, value);
}

static gboolean
read_range (const State *state, GainInterval *range)
{
  return read_number (state->low, &range->low) && read_number (state->high, &range->high)
         && range->low < range->high;
}

static void
on_answer (GainWindow *window, const char *response, GtkWindow *question)
{
  State *state = state_of (window);
  GainInterval range;

  /* In libadwaita 1.2 a dialog that outlives its parent still uses it. */
  gtk_window_set_transient_for (question, NULL);
  if (state == NULL)
    return;

  if (g_str_equal (response, "formula"))
    {
      state->importer->name = g_strdup (state->importer->names[gtk_drop_down_get_selected (state->formula)]);
      run (window);
    }
  else if (g_str_equal (response, "range") && read_range (state, &range))
    {
      gain_importer_set_range (state->importer, range);
      run (window);
    }
  else if (g_str_equal (response, "file"))
    {
      GainFileRequest request = { _ ("Open Ranges or Samples"), _ ("Tables"), "csv" };

      /* That dialog does not tell of being cancelled. */
      gain_window_set_importing (window, FALSE);
      gain_file_dialog_show (window, request, on_ranges_file, NULL);
    }
  else
    finish (window);
}

static AdwMessageDialog *
question_new (GainWindow *window, const char *heading, const char *body, GtkWidget *fields)
{
  AdwMessageDialog *question =
      ADW_MESSAGE_DIALOG (adw_message_dialog_new (GTK_WINDOW (window), heading, body));

  adw_message_dialog_set_extra_child (question, fields);
  adw_message_dialog_add_response (question, "close", _ ("_Cancel"));
  g_signal_connect_object (question, "response", G_CALLBACK (on_answer), window, G_CONNECT_SWAPPED);
  return question;
}

static void
ask (AdwMessageDialog *question, const char *response)
{
  adw_message_dialog_add_response (question, response, _ ("_Import"));
  adw_message_dialog_set_response_appearance (question, response, ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response (question, response);
  gtk_window_present (GTK_WINDOW (question));
}

static void
ask_for_formula (GainWindow *window, State *state)
{
  guint count = g_strv_length (state->importer->names);
  g_autofree char *name = gain_file_dup_short_name (state->importer->file);
  g_autofree char *body =
      g_strdup_printf (ngettext ("“%s” holds %u formula.", "“%s” holds %u formulas.", count), name, count);
  GtkWidget *menu = gtk_drop_down_new_from_strings ((const char *const *) state->importer->names);

  state->formula = GTK_DROP_DOWN (menu);
  gtk_widget_set_name (menu, "import_formula");
  gain_drop_down_let_shrink (state->formula);
  gtk_accessible_update_property (GTK_ACCESSIBLE (menu), GTK_ACCESSIBLE_PROPERTY_LABEL, _ ("Formula"), -1);
  ask (question_new (window, _ ("Choose a Formula"), body, menu), "formula");
}

static void
on_range_changed (GtkWidget *entry, GainWindow *window)
{
  const State *state = state_of (window);
  GainInterval range;

  adw_message_dialog_set_response_enabled (ADW_MESSAGE_DIALOG (gtk_widget_get_root (entry)), "range",
                                           state != NULL && read_range (state, &range));
}

static GtkEditable *
add_limit (GainWindow *window, GtkWidget *fields, const char *name, const char *title, const char *text)
{
  GtkWidget *row = g_object_new (ADW_TYPE_ENTRY_ROW, "name", name, "title", title, "text", text,
                                 "activates-default", TRUE, NULL);

  gtk_list_box_append (GTK_LIST_BOX (fields), row);
  g_signal_connect_object (row, "changed", G_CALLBACK (on_range_changed), window, G_CONNECT_DEFAULT);
  return GTK_EDITABLE (row);
}

static void
ask_for_ranges (GainWindow *window, State *state)
{
  guint count = g_strv_length (state->importer->inputs);
  g_autofree char *body =
      g_strdup_printf (ngettext ("The model does not say how large its %u input gets. Give a range, or a CSV "
                                 "file of ranges or samples.",
                                 "The model does not say how large its %u inputs get. Give one range for "
                                 "all, or a CSV file of ranges or samples.",
                                 count),
                       count);
  GtkWidget *fields = g_object_new (GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, NULL);
  AdwMessageDialog *question = question_new (window, _ ("Input Ranges"), body, fields);

  gtk_widget_add_css_class (fields, "boxed-list");
  state->low = add_limit (window, fields, "import_low", _ ("Minimum"), "-1");
  state->high = add_limit (window, fields, "import_high", _ ("Maximum"), "1");
  adw_message_dialog_add_response (question, "file", _ ("Choose a _File…"));
  ask (question, "range");
}

static void
show_notes (GainWindow *window, GStrv notes)
{
  guint count = g_strv_length (notes);
  g_autoptr (GString) text = g_string_new (NULL);

  if (count == 0)
    return;
  for (guint i = 0; i < MIN (count, MAX_NOTES_SHOWN); i++)
    g_string_append_printf (text, "%s\n\n", notes[i]);
  if (count > MAX_NOTES_SHOWN)
    g_string_append_printf (
        text, ngettext ("There is %u more note.", "There are %u more notes.", count - MAX_NOTES_SHOWN),
        count - MAX_NOTES_SHOWN);
  gain_window_show_message (window, _ ("Imported With Notes"), g_strchomp (text->str));
}

static void
on_report (gpointer window)
{
  State *state = state_of (window);
  GainImporter *importer = state->importer;

  if (gain_job_is_running (state->job))
    return;

  if (importer->error != NULL)
    {
      gain_window_show_error (window, _ ("Could Not Import the File"), importer->error);
      finish (window);
    }
  else if (importer->design != NULL)
    {
      gain_window_start_from (window, g_steal_pointer (&importer->design), importer->equations);
      gain_document_mark_unsaved (gain_window_get_document (window));
      show_notes (window, importer->notes);
      finish (window);
    }
  else if (importer->inputs != NULL)
    ask_for_ranges (window, state);
  else
    ask_for_formula (window, state);
}

static void
run (GainWindow *window)
{
  State *state = state_of (window);

  g_clear_pointer (&state->job, gain_job_free);
  state->job = gain_importer_start (state->importer, on_report, window);
  gain_window_set_importing (window, TRUE);
}

void
gain_import_actions_start (GainWindow *window, GFile *file)
{
  State *state = g_new0 (State, 1);

  state->importer = gain_importer_new (file);
  g_object_set_data_full (G_OBJECT (window), STATE_KEY, state, state_free);
  run (window);
}

static void
import_file (GainWindow *origin, GFile *file, gconstpointer unused)
{
  GainApplication *application = GAIN_APPLICATION (gtk_window_get_application (GTK_WINDOW (origin)));
  GainWindow *window = gain_application_get_vacant_window (application, origin);

  gain_import_actions_start (window, file);
  gtk_window_present (GTK_WINDOW (window));
}

static void
on_import (GSimpleAction *action, GVariant *unused, gpointer window)
{
  GainFileRequest request = { _ ("Import"), _ ("Equations, FPCore and ONNX"), GAIN_IMPORT_SUFFIXES };

  gain_file_dialog_show (window, request, import_file, NULL);
}

void
gain_import_actions_install (GainWindow *window)
{
  static const GActionEntry entries[] = { { "import", on_import } };

  g_action_map_add_action_entries (G_ACTION_MAP (window), entries, G_N_ELEMENTS (entries), window);
}
