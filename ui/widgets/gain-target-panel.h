/* The mode, and a row for each of the target's options. */
#pragma once

#include "widgets/gain-panel.h"

G_BEGIN_DECLS

#define GAIN_TYPE_TARGET_PANEL (gain_target_panel_get_type ())

G_DECLARE_FINAL_TYPE (GainTargetPanel, gain_target_panel, GAIN, TARGET_PANEL, GainPanel)

/* Unfolds the group of the option @name, such as "adc.bits", scrolls to its row, and focuses it. */
void gain_target_panel_reveal_option (GainTargetPanel *self, const char *name);

G_END_DECLS
