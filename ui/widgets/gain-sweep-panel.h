/* The error against one option or two. Choosing a point adopts it. */
#pragma once

#include "widgets/gain-panel.h"

G_BEGIN_DECLS

#define GAIN_TYPE_SWEEP_PANEL (gain_sweep_panel_get_type ())

G_DECLARE_FINAL_TYPE (GainSweepPanel, gain_sweep_panel, GAIN, SWEEP_PANEL, GainPanel)

G_END_DECLS
