/* win.export, whose parameter names a format. */
#pragma once

#include "widgets/gain-window.h"

G_BEGIN_DECLS

/* Adds to @menu the formats that have no shortcut. */
void gain_export_actions_install (GainWindow *window, GMenu *menu);

G_END_DECLS
