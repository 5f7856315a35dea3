/* Commands about the target: win.reveal-option::NAME, where NAME is such as adc.bits. */
#pragma once

#include "widgets/gain-target-panel.h"
#include "widgets/gain-window.h"

G_BEGIN_DECLS

void gain_target_actions_install (GainWindow *window, GainTargetPanel *panel);

G_END_DECLS
