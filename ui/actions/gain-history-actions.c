#include "actions/gain-history-actions.h"

#include <glib/gi18n.h>

typedef struct
{
  const char *name;
  void (*go) (GainDocument *document);
  const char *(*peek) (const GainDesign *design);
  const char *idle_tooltip;
  const char *tooltip_format;
} Direction;

static const Direction undo = {
  "undo",
  gain_document_undo,
  gain_design_peek_undo,
  N_ ("Nothing to Undo"),
  /* Translators: %s is a step, such as "Rename" */
  N_ ("Undo “%s”"),
};

static const Direction redo = {
  "redo",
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

static void
add_action (GainWindow *window, const Direction *direction, GtkWidget *button)
{
  GainDocument *document = gain_window_get_document (window);
  g_autoptr (GSimpleAction) action = g_simple_action_new (direction->name, NULL);

  g_object_set_data (G_OBJECT (action), DIRECTION_KEY, (gpointer) direction);
  g_object_set_data_full (G_OBJECT (action), BUTTON_KEY, g_object_ref (button), g_object_unref);
  g_signal_connect_object (action, "activate", G_CALLBACK (direction->go), document, G_CONNECT_SWAPPED);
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
}
