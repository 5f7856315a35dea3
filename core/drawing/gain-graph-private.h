/* What is drawn: cards, the edges between them, and the wires that show those edges.
 *
 * It asks less than a netlist does: a port may be unwired, and edges may form loops. Lengths are in pixels
 * at the natural size, and y grows downward. */
#pragma once

#include "drawing/gain-box-private.h"
#include "model/gain-design-private.h"

#define GAIN_NONE G_MAXUINT /* in place of a node, an edge or a wire */

#define GAIN_CARD_WIDTH 136
#define GAIN_CARD_HEIGHT 64
#define GAIN_STATE_HEIGHT 16 /* an integrator's card has a line more */
#define GAIN_TAG_WIDTH 100   /* an output's card */
#define GAIN_TAG_HEIGHT 44
#define GAIN_CHIP_HEIGHT 22 /* a card of one line, as in a focus on a dense layer */
#define GAIN_PORT_PITCH 17
#define GAIN_MAX_PORTS 12   /* a card with more edges than this takes them all at one port */
#define GAIN_TURN_RADIUS 14 /* of a wire that turns back */
#define GAIN_TURN_LEAD 4    /* the level run from an outlet to such a turn */
#define GAIN_TURN_PITCH 9   /* between the uprights of nested turns */
#define GAIN_TRACK_GAP 20   /* between a card and the nearest wire that runs back beside it */
#define GAIN_TRACK_PITCH 13 /* between two such wires */
#define GAIN_MAX_CURVES 4
#define GAIN_BEND_PIECES 42 /* so many equal steps along a bend meet the ends of all its curves */

typedef struct
{
  double x;
  double y;
} GainPoint;

typedef struct
{
  const char *name;
  GainPartId part;    /* GAIN_NO_PART unless it is of a design */
  GainCellKind kind;  /* means nothing for an output */
  guint net;          /* that it drives or reads, if it is of a netlist; else see GainReadings */
  guint output;       /* or GAIN_NONE for a cell */
  GainInterval range; /* of an input; a constant's value, or an integrator's initial one, is both ends */
  guint first_edge;   /* the edges that end here are adjacent, in operand order */
  guint n_edges;
  guint n_hidden; /* the operands that a focus leaves out */
  bool flawed;
  bool open;   /* it has a "+" port, which takes a new term */
  bool chip;   /* its card is one line high */
  bool placed; /* the design says where it stands */
  GainBox box;
  GainPoint saved; /* its top left corner in the design */
  GainPoint home;  /* its top left corner as it was laid out */
} GainNode;

typedef struct
{
  guint from; /* or GAIN_NONE while the port is unwired */
  guint to;
  guint operand; /* its port, as the design numbers them */
  double weight;
  double port_offset; /* below the middle of its card */
  guint wire;         /* the last of its wires, or GAIN_NONE */
  bool cut;           /* drawn as a stub that names its source, like a label on a schematic */
  bool looped;        /* it lies on a loop */
  bool returns;       /* the automatic layout leads it back, to the left */
} GainEdge;

typedef enum
{
  GAIN_WIRE_BEND,       /* an S-curve, to the right or to the left */
  GAIN_WIRE_TURN,       /* a U-turn that reaches to the right, or to the left if its reach is negative */
  GAIN_WIRE_DETOUR,     /* an S-curve as wide as its reach, a level run, and another */
  GAIN_WIRE_SWITCHBACK, /* a U-turn, a level run to the left, and another */
} GainWireShape;

/* Level from start_x to bend_start_x, a bend to bend_end_x, and level again to end_x. The wires of one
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
  float reach;
  float sag;     /* of a level run within the bend, below the middle of the two ends */
  guint n_users; /* the wires that continue it, or 1 if it ends at a port; with none it is not drawn */
  bool laid;     /* it is part of the automatic layout's route */
  bool returns;  /* it is part of a loop's way back */
  GainWireShape shape;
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
  guint *node_of_part; /* by part; NULL unless it is of a design */
  guint part_limit;

  /* In a focus: the node that it is on, and by node, the same one in the whole graph. Else NULL. */
  guint focus;
  guint *whole_nodes;

  /* These come with the layout. */
  guint n_wires;
  GainWire *wires;
  GainWire *laid_wires; /* as they are with every card at home; NULL while none has left */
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
/* Its nodes are in the order of their parts. @flaws, of GainFlaw, may be NULL. It keeps nothing of @design,
 * so another thread may lay it out. */
GainGraph *gain_graph_new_for_design (const GainDesign *design, const GArray *flaws);
/* @node, with as much of what feeds it and of what it feeds as can be read; already laid out. Its nodes keep
 * their parts, and it cannot be edited. @whole need not outlive it. */
GainGraph *gain_graph_new_focus (const GainGraph *whole, guint node);
void gain_graph_free (GainGraph *self);
/* Whether it has the cells and wires of @netlist, under the same numbers. */
bool gain_graph_shows (const GainGraph *self, const GainNetlist *netlist);
/* Must follow any change to the boxes or the wires. */
void gain_graph_reindex (GainGraph *self);
/* From the indices. */
void gain_graph_update_bounds (GainGraph *self);

/* GAIN_NONE if it has no card here. */
guint gain_graph_node_of_part (const GainGraph *self, GainPartId part);

/* What is written on an edge: its weight, or its part in a cell whose operands differ. NULL for nothing. */
char *gain_graph_dup_edge_label (const GainGraph *self, guint edge);

/* The nearest within @reach of the point, or GAIN_NONE. */
guint gain_graph_find_node (const GainGraph *self, double x, double y, double reach);
guint gain_graph_find_wire (const GainGraph *self, double x, double y, double reach);
/* Left and right follow a wire, back round a loop if no other leads on; up and down stay in the column.
 * GAIN_NONE if nothing is there. */
guint gain_graph_step (const GainGraph *self, guint node, GainStep step);

/* The point of its bend at @t, from 0 to 1. */
void gain_wire_get_bend_point (const GainWire *self, double t, double *x, double *y);
/* The bend as cubics, four points each, with straight runs between. Returns their number. */
guint gain_wire_get_curves (const GainWire *self, GainPoint curves[GAIN_MAX_CURVES][4]);
GainBox gain_wire_get_box (const GainWire *self);
/* Where it has an arrow, which points left. Only a loop's way back has any. */
bool gain_wire_find_arrow (const GainWire *self, GainPoint *at);

static inline double
gain_wire_get_detour_y (const GainWire *self)
{
  return (self->start_y + self->end_y) / 2 + self->sag;
}

static inline GainPoint
gain_graph_get_edge_end (const GainGraph *self, guint edge)
{
  GainBox box = self->nodes[self->edges[edge].to].box;

  return (GainPoint){ box.left, gain_box_middle_y (box) + self->edges[edge].port_offset };
}

static inline GainPoint
gain_node_get_outlet (const GainNode *self)
{
  return (GainPoint){ self->box.right, gain_box_middle_y (self->box) };
}

static inline GainPoint
gain_node_get_open_port (const GainNode *self)
{
  return (GainPoint){ self->box.left + 1, self->box.bottom };
}

static inline bool
gain_node_is_output (const GainNode *self)
{
  return self->output != GAIN_NONE;
}

static inline bool
gain_node_integrates (const GainNode *self)
{
  return !gain_node_is_output (self) && self->kind == GAIN_CELL_INTEGRATE;
}

/* It has any number of them. */
static inline bool
gain_node_has_terms (const GainNode *self)
{
  return !gain_node_is_output (self) && (self->kind == GAIN_CELL_SUM || self->kind == GAIN_CELL_INTEGRATE);
}

static inline bool
gain_node_is_bundled (const GainNode *self)
{
  return self->n_edges > GAIN_MAX_PORTS;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GainGraph, gain_graph_free)
