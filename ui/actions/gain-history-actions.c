#include "actions/gain-history-actions.h"

#include "widgets/gain-widget-utils.h"

#include <glib/gi18n.h>

typedef struct
{
  const char *name;
  const char *text_action;
  void (*go) (GainDocument *document);
  const char *(*peek) (const GainDesign *design);
  const char *idle_tooltip;
  const char *tooltip_format;
} Direction;

static const Direction undo = {
  "undo",
  "text.undo",
  gain_document_undo,
  gain_design_peek_undo,
  N_ ("Nothing to Undo"),
  /* Translators: %s is a step, such as "Rename" */
  N_ ("Undo “%s”"),
};

static const Direction redo = {
  "redo",
  "text.redo",
  gain_document_redo,
  gain_design_peek_redo,
  N_ ("Nothing to Redo"),
  /* Translators: %s is a step, such as "Rename" */
  N_ ("Redo “%s”"),
};

#define DIRECTION_KEY "gain-direction"
#define BUTTON_KEY "gain-button"

static void
update (GSimpleAction *action, GainDocument *document)
{
  const Direction *direction = g_object_get_data (G_OBJECT (action), DIRECTION_KEY);
  const GainDesign *design = gain_document_get_design (document);
  const char *step = design != NULL ? direction->peek (design) : NULL;
  g_autofree char *tooltip = step != NULL ? g_strdup_printf (_ (direction->tooltip_format), step)
                                          : g_strdup (_ (direction->idle_tooltip));

  g_simple_action_set_enabled (action, step != NULL);
  gtk_widget_set_tooltip_text (g_object_get_data (G_OBJECT (action), BUTTON_KEY), tooltip);
}

static void
on_design_changed (GainDocument *document, GainChanges changes, GSimpleAction *action)
{
  update (action, document);
}

static void
on_design_replaced (GainDocument *document, GParamSpec *pspec, GSimpleAction *action)
{
  update (action, document);
}

/* An entry does not tell whether it has a history, so its text is compared. */
static gboolean
go_in_entry (GtkWidget *focus, const Direction *direction)
{
  g_autofree char *before = NULL;

  if (!GTK_IS_TEXT (focus))
    return FALSE;
  before = g_strdup (gtk_editable_get_text (GTK_EDITABLE (focus)));
  gtk_widget_activate_action (focus, direction->text_action, NULL);
  return !g_str_equal (before, gtk_editable_get_text (GTK_EDITABLE (focus)));
}

/* The window's shortcuts come before an entry's, but typing is newer than any step of the design. */
static void
on_activate (GSimpleAction *action, GVariant *unused, GainWindow *window)
{
  const Direction *direction = g_object_get_data (G_OBJECT (action), DIRECTION_KEY);

  if (!go_in_entry (gtk_window_get_focus (GTK_WINDOW (window)), direction))
    direction->go (gain_window_get_document (window));
}

/* GTK's history has also what the program wrote into an entry. */
static void
on_focus_moved (GtkWindow *window)
{
  if (GTK_IS_TEXT (gtk_window_get_focus (window)))
    gain_entry_forget_typing (GTK_EDITABLE (gtk_window_get_focus (window)));
}

static void
add_action (GainWindow *window, const Direction *direction, GtkWidget *button)
{
  GainDocument *document = gain_window_get_document (window);
  g_autoptr (GSimpleAction) action = g_simple_action_new (direction->name, NULL);

  g_object_set_data (G_OBJECT (action), DIRECTION_KEY, (gpointer) direction);
  g_object_set_data_full (G_OBJECT (action), BUTTON_KEY, g_object_ref (button), g_object_unref);
  g_signal_connect_object (action, "activate", G_CALLBACK (on_activate), window, G_CONNECT_DEFAULT);
  g_signal_connect_object (document, "design-changed", G_CALLBACK (on_design_changed), action,
                           G_CONNECT_DEFAULT);
  g_signal_connect_object (document, "notify::design", G_CALLBACK (on_design_replaced), action,
                           G_CONNECT_DEFAULT);
  update (action, document);
  g_action_map_add_action (G_ACTION_MAP (window), G_ACTION (action));
}

void
gain_history_actions_install (GainWindow *window, GtkWidget *undo_button, GtkWidget *redo_button)
{
  add_action (window, &undo, undo_button);
  add_action (window, &redo, redo_button);
  g_signal_connect (window, "notify::focus-widget", G_CALLBACK (on_focus_moved), NULL);
}
