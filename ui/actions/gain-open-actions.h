/* win.open, win.open-recent, win.open-example and win.open-target, and dropping files on the window. */
#pragma once

#include "widgets/gain-window.h"

G_BEGIN_DECLS

/* Fills the two menus. */
void gain_open_actions_install (GainWindow *window, GMenu *recent_menu, GMenu *example_menu);

G_END_DECLS
