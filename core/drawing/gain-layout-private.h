#pragma once

#include "drawing/gain-graph-private.h"

/* Places the cards in columns, signals flowing to the right, and routes the wires clear of them. The same
 * graph always gets the same layout, in time nearly linear in its size. */
void gain_layout_graph (GainGraph *graph);

/* The room that the layout leaves for an edge's label. It is reckoned without fonts, so that a drawing has
 * the same shape on every machine. */
double gain_layout_label_width (const char *label);
