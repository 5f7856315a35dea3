/* win.open, win.open-example and win.open-target, and dropping files on the window. */
#pragma once

#include "widgets/gain-window.h"

G_BEGIN_DECLS

/* Lists the examples in @example_menu. */
void gain_open_actions_install (GainWindow *window, GMenu *example_menu);

G_END_DECLS
