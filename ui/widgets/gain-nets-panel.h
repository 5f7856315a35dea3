/* Every net in a table that sorts and filters: the canvas's accessible twin. */
#pragma once

#include "widgets/gain-panel.h"

G_BEGIN_DECLS

#define GAIN_TYPE_NETS_PANEL (gain_nets_panel_get_type ())

G_DECLARE_FINAL_TYPE (GainNetsPanel, gain_nets_panel, GAIN, NETS_PANEL, GainPanel)

G_END_DECLS
