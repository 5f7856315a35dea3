#include "actions/gain-edit-actions.h"

#include <glib/gi18n.h>

static const struct
{
  const char *name;
  void (*run) (GainCanvas *canvas);
  bool needs_source;
  bool needs_selection;
} commands[] = {
  { "edit-part", gain_canvas_edit_selection, true, true },
  { "cut", gain_canvas_cut, true, true },
  { "copy", gain_canvas_copy, false, true },
  { "duplicate", gain_canvas_duplicate, true, true },
  { "delete", gain_canvas_delete, true, true },
  { "select-all", gain_canvas_select_all, true, false },
  { "tidy-up", gain_canvas_tidy_up, true, false },
};

static void
on_add (GainCanvas *canvas, GVariant *element)
{
  gain_canvas_add (canvas, g_variant_get_string (element, NULL));
}

static void
on_focus_mode (GainCanvas *canvas)
{
  gain_canvas_set_focus_mode (canvas, !gain_canvas_get_focus_mode (canvas));
  gtk_widget_grab_focus (GTK_WIDGET (canvas));
}

static GSimpleAction *
look_up (GainWindow *window, const char *name)
{
  return G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (window), name));
}

static void
update_actions (GainWindow *window, GainCanvas *canvas)
{
  GainDocument *document = gain_window_get_document (window);
  bool editable = gain_canvas_is_editable (canvas);
  bool has_part = gain_document_get_selected_part (document) != GAIN_NO_PART;

  for (guint i = 0; i < G_N_ELEMENTS (commands); i++)
    g_simple_action_set_enabled (look_up (window, commands[i].name),
                                 (editable || !commands[i].needs_source)
                                     && (has_part || !commands[i].needs_selection));
  g_simple_action_set_enabled (look_up (window, "add"), editable);
  g_simple_action_set_enabled (look_up (window, "focus-mode"),
                               has_part || gain_document_get_selected_net (document) != GAIN_NO_NET);
  g_simple_action_set_state (look_up (window, "focus-mode"),
                             g_variant_new_boolean (gain_canvas_get_focus_mode (canvas)));
}

/* Takes @action. */
static void
add_action (GainWindow *window, GSimpleAction *action, GCallback run, GainCanvas *canvas)
{
  g_signal_connect_object (action, "activate", run, canvas, G_CONNECT_SWAPPED);
  g_action_map_add_action (G_ACTION_MAP (window), G_ACTION (action));
  g_object_unref (action);
}

void
gain_edit_actions_install (GainWindow *window, GainCanvas *canvas, GMenu *add_menu)
{
  g_autoptr (GMenuModel) menu = gain_canvas_new_add_menu ("win.add");
  g_autoptr (GMenu) layout = g_menu_new ();

  for (guint i = 0; i < G_N_ELEMENTS (commands); i++)
    add_action (window, g_simple_action_new (commands[i].name, NULL), G_CALLBACK (commands[i].run), canvas);
  add_action (window, g_simple_action_new ("add", G_VARIANT_TYPE_STRING), G_CALLBACK (on_add), canvas);
  add_action (window, g_simple_action_new_stateful ("focus-mode", NULL, g_variant_new_boolean (FALSE)),
              G_CALLBACK (on_focus_mode), canvas);

  g_signal_connect_object (canvas, "changed", G_CALLBACK (update_actions), window, G_CONNECT_SWAPPED);
  update_actions (window, canvas);

  g_menu_append (layout, _ ("Tidy _Up"), "win.tidy-up");
  g_menu_append_section (add_menu, NULL, menu);
  g_menu_append_section (add_menu, NULL, G_MENU_MODEL (layout));
}
