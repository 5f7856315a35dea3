/* Cards that stand elsewhere than the automatic layout put them, and their wires. An edge keeps its laid
 * route while both of its cards are at home; otherwise its last wire runs the whole way alone. */
#pragma once

#include "drawing/gain-layout-private.h"

/* After the automatic layout. */
void gain_arrange_as_saved (GainGraph *graph);

void gain_graph_count_users (GainGraph *self);
/* Routes the edge for where its cards now stand. The indices must be there. */
void gain_graph_route_edge (GainGraph *self, guint edge);
/* Moves the card and its entry in the index, but not its wires. */
void gain_graph_put_node (GainGraph *self, guint node, GainPoint corner);

/* A file may round a position. */
static inline bool
gain_node_is_at_home (const GainNode *self)
{
  return fabs (self->box.left - self->home.x) <= 0.5 && fabs (self->box.top - self->home.y) <= 0.5;
}
