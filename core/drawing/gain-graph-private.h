/* What is drawn: cards, the edges between them, and the wires that show those edges.
 *
 * It asks less than a netlist does: a port may be unwired, and edges may form loops. Lengths are in pixels
 * at the natural size, and y grows downward. */
#pragma once

#include "drawing/gain-box-private.h"
#include "model/gain-netlist-private.h"

#define GAIN_NONE G_MAXUINT /* in place of a node, an edge or a wire */

#define GAIN_CARD_WIDTH 136
#define GAIN_CARD_HEIGHT 64
#define GAIN_TAG_WIDTH 100 /* an output's card */
#define GAIN_TAG_HEIGHT 44
#define GAIN_PORT_PITCH 17
#define GAIN_MAX_PORTS 12 /* a card with more edges than this takes them all at one port */

typedef struct
{
  const char *name;
  GainCellKind kind;  /* means nothing for an output */
  guint net;          /* the net that it drives, or that an output reads */
  guint output;       /* or GAIN_NONE for a cell */
  GainInterval range; /* of an input; a constant's value is both ends */
  guint first_edge;   /* the edges that end here are adjacent, in operand order */
  guint n_edges;
  GainBox box;
} GainNode;

typedef struct
{
  guint from; /* or GAIN_NONE while the port is unwired */
  guint to;
  double weight;
  double port_offset; /* below the middle of its card */
  guint wire;         /* the last of its wires, or GAIN_NONE */
  bool cut;           /* drawn as a stub that names its source, like a label on a schematic */
} GainEdge;

/* Level from start_x to bend_start_x, an S-curve to bend_end_x, and level again to end_x. The wires of one
 * net form a tree, so its edges share them for as long as they can. */
typedef struct
{
  double start_x;
  double bend_start_x;
  double bend_end_x;
  double end_x;
  double start_y;
  double end_y;
  guint source;   /* the node whose net it carries */
  guint previous; /* the wire that it continues, or GAIN_NONE */
} GainWire;

/* In one made from a netlist, nets and slots keep their numbers as nodes and edges; the outputs follow. */
typedef struct
{
  guint n_nodes;
  GainNode *nodes;
  guint n_edges;
  GainEdge *edges;
  guint *first_leaving; /* node i feeds the edges leaving[first_leaving[i] … first_leaving[i + 1] − 1] */
  guint *leaving;
  GStringChunk *names;

  /* These come with the layout. */
  guint n_wires;
  GainWire *wires;
  GainBoxIndex *node_index;
  GainBoxIndex *wire_index;
  GainBox bounds;
} GainGraph;

typedef enum
{
  GAIN_STEP_LEFT,
  GAIN_STEP_RIGHT,
  GAIN_STEP_UP,
  GAIN_STEP_DOWN,
} GainStep;

/* Takes both arrays and copies the names. Of each edge it needs from, to and weight, sorted by to. */
GainGraph *gain_graph_new (GainNode *nodes, guint n_nodes, GainEdge *edges, guint n_edges);
GainGraph *gain_graph_new_for_netlist (const GainNetlist *netlist);
void gain_graph_free (GainGraph *self);
/* Apart from their layouts. */
bool gain_graph_equal (const GainGraph *a, const GainGraph *b);
/* Whether it has the cells and wires of @netlist, under the same numbers. */
bool gain_graph_shows (const GainGraph *self, const GainNetlist *netlist);
/* Must follow any change to the boxes or the wires. */
void gain_graph_reindex (GainGraph *self);

/* What is written on an edge: its weight, or its part in a cell whose operands differ. NULL for nothing. */
char *gain_graph_dup_edge_label (const GainGraph *self, guint edge);

/* The nearest within @reach of the point, or GAIN_NONE. */
guint gain_graph_find_node (const GainGraph *self, double x, double y, double reach);
guint gain_graph_find_wire (const GainGraph *self, double x, double y, double reach);
/* Left and right follow a wire; up and down stay in the column. GAIN_NONE if nothing is there. */
guint gain_graph_step (const GainGraph *self, guint node, GainStep step);

/* The point of its S-curve at @t, from 0 to 1. */
void gain_wire_get_bend_point (const GainWire *self, double t, double *x, double *y);

static inline bool
gain_node_is_output (const GainNode *self)
{
  return self->output != GAIN_NONE;
}

static inline bool
gain_node_is_bundled (const GainNode *self)
{
  return self->n_edges > GAIN_MAX_PORTS;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GainGraph, gain_graph_free)
