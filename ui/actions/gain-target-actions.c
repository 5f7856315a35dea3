#include "actions/gain-target-actions.h"

static void
reveal_option (GSimpleAction *action, GVariant *name, gpointer panel)
{
  GActionGroup *window = G_ACTION_GROUP (gtk_widget_get_root (panel));

  g_action_group_change_action_state (window, "show-target", g_variant_new_boolean (TRUE));
  gain_target_panel_reveal_option (panel, g_variant_get_string (name, NULL));
}

void
gain_target_actions_install (GainWindow *window, GainTargetPanel *panel)
{
  static const GActionEntry entries[] = {
    { .name = "reveal-option", .activate = reveal_option, .parameter_type = "s" },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (window), entries, G_N_ELEMENTS (entries), panel);
}
