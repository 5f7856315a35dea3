/* win.save and win.save-as, and the questions that keep work from being lost: on closing, and when the file
 * changes on disk. */
#pragma once

#include "widgets/gain-window.h"

G_BEGIN_DECLS

void gain_save_actions_install (GainWindow *window);

G_END_DECLS
