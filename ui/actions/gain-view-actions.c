#include "actions/gain-view-actions.h"

static void
add_property_action (GainWindow *window, const char *name, gpointer object, const char *property)
{
  g_autoptr (GPropertyAction) action = g_property_action_new (name, object, property);

  g_action_map_add_action (G_ACTION_MAP (window), G_ACTION (action));
}

void
gain_view_actions_install (GainWindow *window)
{
  add_property_action (window, "lens", gain_window_get_document (window), "lens");
}

void
gain_view_actions_add_fold (GainWindow *window, const char *name, GtkWidget *panel)
{
  add_property_action (window, name, panel, "visible");
}
