/* The canvas, with its lens switcher and zoom buttons. */
#pragma once

#include "widgets/gain-panel.h"

G_BEGIN_DECLS

#define GAIN_TYPE_GRAPH_PANEL (gain_graph_panel_get_type ())

G_DECLARE_FINAL_TYPE (GainGraphPanel, gain_graph_panel, GAIN, GRAPH_PANEL, GainPanel)

G_END_DECLS
