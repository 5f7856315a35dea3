#pragma once

#include "drawing/gain-graph-private.h"

/* Places the cards in columns, signals flowing to the right, and routes the wires clear of them. A few edges
 * of each loop lead back, beside the cards. The same graph always gets the same layout, in time nearly linear
 * in its size. Saved positions are honoured, and the other cards keep clear of those. */
void gain_layout_graph (GainGraph *graph);

/* Keeps everything still across an edit: make a new graph of the design, and call this instead, with the
 * graph of the same design that was on show (not a focus). A card stands where the design has it, or else
 * where it was laid out in @previous, so undoing a move takes it back; a new one goes beside what it is wired
 * to. Wires that the edit left alone keep their routes. It takes linear time, a small part of a layout's. To
 * tidy up, clear the design's layout and call gain_layout_graph(). */
void gain_layout_graph_after (GainGraph *graph, const GainGraph *previous);

/* Shifts the cards and reroutes their wires, in time that grows with those alone. All keep their numbers, so
 * readings and highlights stay valid. The design is not told. */
void gain_graph_move_nodes (GainGraph *self, const guint *nodes, guint n_nodes, double dx, double dy);
/* Within an edit: saves the position of every card that still has a part, so the design reopens as it looks.
 */
void gain_graph_save_layout (const GainGraph *self, GainDesign *design);

/* The room that the layout leaves for an edge's label. It is reckoned without fonts, so that a drawing has
 * the same shape on every machine. */
double gain_layout_label_width (const char *label);
/* With the space between it and its port; 0 if the edge has none. */
double gain_layout_label_room (const GainGraph *graph, guint edge);
/* The most that any label of @node takes; 0 for a bundle, which shows none. */
double gain_layout_labels_width (const GainGraph *graph, const GainNode *node);
