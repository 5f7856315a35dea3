/* The design at one input, which the user sets. All that it shows is simulated. */
#pragma once

#include "widgets/gain-panel.h"

G_BEGIN_DECLS

#define GAIN_TYPE_PROBE_PANEL (gain_probe_panel_get_type ())

G_DECLARE_FINAL_TYPE (GainProbePanel, gain_probe_panel, GAIN, PROBE_PANEL, GainPanel)

G_END_DECLS
