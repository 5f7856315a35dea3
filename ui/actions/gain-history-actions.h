/* win.undo and win.redo. */
#pragma once

#include "widgets/gain-window.h"

G_BEGIN_DECLS

/* The buttons' tooltips then name the step. */
void gain_history_actions_install (GainWindow *window, GtkWidget *undo_button, GtkWidget *redo_button);

G_END_DECLS
