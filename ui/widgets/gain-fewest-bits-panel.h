/* The least bits that meet the tolerances. It searches whenever it is shown without a current answer. */
#pragma once

#include "widgets/gain-panel.h"

G_BEGIN_DECLS

#define GAIN_TYPE_FEWEST_BITS_PANEL (gain_fewest_bits_panel_get_type ())

G_DECLARE_FINAL_TYPE (GainFewestBitsPanel, gain_fewest_bits_panel, GAIN, FEWEST_BITS_PANEL, GainPanel)

G_END_DECLS
