#include "actions/gain-view-actions.h"

#include "widgets/gain-panel.h"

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

/* While a design is half-wired the tab stays as it was. */
static void
update_scope_tab (GtkWidget *scope)
{
  const GainNetlist *netlist = gain_document_get_netlist (gain_panel_get_document (scope));
  GtkWidget *drawer = gtk_widget_get_parent (scope);

  if (netlist == NULL || drawer == NULL)
    return;
  if (!gain_netlist_is_dynamic (netlist) && gtk_stack_get_visible_child (GTK_STACK (drawer)) == scope)
    gtk_widget_set_visible (drawer, FALSE);
  gtk_widget_set_visible (scope, gain_netlist_is_dynamic (netlist));
}

static void
show_scope (GtkWidget *scope)
{
  update_scope_tab (scope);
  if (gtk_widget_get_visible (scope))
    gtk_widget_activate_action (scope, "win.drawer-page", "s", "scope");
}

void
gain_view_actions_offer_scope (GainWindow *window, GtkWidget *scope)
{
  GainDocument *document = gain_window_get_document (window);

  g_signal_connect_object (document, "notify::netlist", G_CALLBACK (update_scope_tab), scope,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (document, "notify::design", G_CALLBACK (show_scope), scope, G_CONNECT_SWAPPED);
  g_signal_connect_object (document, "reveal-time", G_CALLBACK (show_scope), scope, G_CONNECT_SWAPPED);
}
