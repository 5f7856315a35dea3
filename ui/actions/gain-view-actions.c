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

static void
on_drawer_page (GtkStack *drawer, GVariant *page)
{
  const char *name = g_variant_get_string (page, NULL);

  if (gtk_stack_get_child_by_name (drawer, name) == NULL)
    return;
  gtk_stack_set_visible_child_name (drawer, name);
  gtk_widget_set_visible (GTK_WIDGET (drawer), TRUE);
}

void
gain_view_actions_add_drawer (GainWindow *window, GtkStack *drawer)
{
  g_autoptr (GSimpleAction) action = g_simple_action_new ("drawer-page", G_VARIANT_TYPE_STRING);

  g_signal_connect_object (action, "activate", G_CALLBACK (on_drawer_page), drawer, G_CONNECT_SWAPPED);
  g_action_map_add_action (G_ACTION_MAP (window), G_ACTION (action));
}
