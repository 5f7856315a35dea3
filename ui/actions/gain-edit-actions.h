/* win.add::ELEMENT, win.edit-part, win.cut, win.copy, win.duplicate, win.delete, win.select-all, win.tidy-up
 * and win.focus-mode. They are for menus: their keys are the canvas's own. */
#pragma once

#include "widgets/gain-canvas.h"
#include "widgets/gain-window.h"

G_BEGIN_DECLS

/* Also fills @add_menu. */
void gain_edit_actions_install (GainWindow *window, GainCanvas *canvas, GMenu *add_menu);

G_END_DECLS
