/* win.lens, and the actions that fold panels away. */
#pragma once

#include "widgets/gain-window.h"

G_BEGIN_DECLS

void gain_view_actions_install (GainWindow *window);
/* Adds a boolean action that shows and hides @panel. */
void gain_view_actions_add_fold (GainWindow *window, const char *name, GtkWidget *panel);
/* Adds win.drawer-page::NAME, which opens @drawer at that page. */
void gain_view_actions_add_drawer (GainWindow *window, GtkStack *drawer);
/* Gives @scope, a page of the drawer, a tab while the design has integrators. It comes forward when such a
 * design is opened, and when the user asks for a moment of the run. */
void gain_view_actions_offer_scope (GainWindow *window, GtkWidget *scope);

G_END_DECLS
