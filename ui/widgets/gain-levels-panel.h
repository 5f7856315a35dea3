/* The level diagram of a path to the chosen output. */
#pragma once

#include "widgets/gain-panel.h"

G_BEGIN_DECLS

#define GAIN_TYPE_LEVELS_PANEL (gain_levels_panel_get_type ())

G_DECLARE_FINAL_TYPE (GainLevelsPanel, gain_levels_panel, GAIN, LEVELS_PANEL, GainPanel)

G_END_DECLS
