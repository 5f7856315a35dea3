/* The canvas, with its tools: the lenses, Find, Focus, zoom, and the switch to the rewritten circuit. */
#pragma once

#include "widgets/gain-canvas.h"
#include "widgets/gain-panel.h"

G_BEGIN_DECLS

#define GAIN_TYPE_GRAPH_PANEL (gain_graph_panel_get_type ())

G_DECLARE_FINAL_TYPE (GainGraphPanel, gain_graph_panel, GAIN, GRAPH_PANEL, GainPanel)

GainCanvas *gain_graph_panel_get_canvas (GainGraphPanel *self);

G_END_DECLS
