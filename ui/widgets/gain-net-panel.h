/* All about the selected net. */
#pragma once

#include "widgets/gain-panel.h"

G_BEGIN_DECLS

#define GAIN_TYPE_NET_PANEL (gain_net_panel_get_type ())

G_DECLARE_FINAL_TYPE (GainNetPanel, gain_net_panel, GAIN, NET_PANEL, GainPanel)

G_END_DECLS
