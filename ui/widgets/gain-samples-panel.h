/* The simulated error over random inputs, or over those of a CSV file. */
#pragma once

#include "widgets/gain-panel.h"

G_BEGIN_DECLS

#define GAIN_TYPE_SAMPLES_PANEL (gain_samples_panel_get_type ())

G_DECLARE_FINAL_TYPE (GainSamplesPanel, gain_samples_panel, GAIN, SAMPLES_PANEL, GainPanel)

G_END_DECLS
