/* win.export, whose parameter names a format. */
#pragma once

#include "widgets/gain-window.h"

G_BEGIN_DECLS

void gain_export_actions_install (GainWindow *window);

G_END_DECLS
