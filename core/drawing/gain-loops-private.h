/* The loops of a graph, and where to open them. */
#pragma once

#include "drawing/gain-graph-private.h"

/* Sets GainEdge.looped. */
void gain_graph_mark_loops (GainGraph *self);
/* Sets GainEdge.returns on a few edges, without which no loop is left. They lead into integrators, unless a
 * loop has none. */
void gain_graph_choose_returns (GainGraph *self);
