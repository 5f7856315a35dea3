/* The mode, and a row for each of the target's options. */
#pragma once

#include "widgets/gain-panel.h"

G_BEGIN_DECLS

#define GAIN_TYPE_TARGET_PANEL (gain_target_panel_get_type ())

G_DECLARE_FINAL_TYPE (GainTargetPanel, gain_target_panel, GAIN, TARGET_PANEL, GainPanel)

G_END_DECLS
