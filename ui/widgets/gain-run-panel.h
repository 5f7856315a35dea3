/* How long a design with integrators runs, and how fast. It hides itself for any other design. */
#pragma once

#include "widgets/gain-panel.h"

G_BEGIN_DECLS

#define GAIN_TYPE_RUN_PANEL (gain_run_panel_get_type ())

G_DECLARE_FINAL_TYPE (GainRunPanel, gain_run_panel, GAIN, RUN_PANEL, GainPanel)

G_END_DECLS
