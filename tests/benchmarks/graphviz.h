/* Graphviz's dot as a peer, and one count of crossings for its drawings and ours. */
#pragma once

#include "drawing/gain-graph-private.h"

bool graphviz_is_installed (void);
/* The processor time that it takes to lay @graph out, left to right, with cards of the same sizes. */
double graphviz_seconds (const GainGraph *graph);
/* Both count the points where wires of different nets cross, as drawn. */
guint graphviz_count_crossings (const GainGraph *graph);
guint graph_count_crossings (const GainGraph *graph);
