/* The small things that a pointer can be on. Places and reaches are in the drawing's units. */
#pragma once

#include "drawing/gain-highlight-private.h"

typedef enum
{
  GAIN_SOCKET_NONE,
  GAIN_SOCKET_INPUT,
  GAIN_SOCKET_OPEN, /* a sum's "+"; also the one port of a bundle */
  GAIN_SOCKET_OUTPUT,
} GainSocketKind;

/* A port on a card. */
typedef struct
{
  GainSocketKind kind;
  guint node;
  guint port; /* as gain_design_connect() takes it */
  guint edge; /* of an input; else GAIN_NONE */
  GainPoint at;
} GainSocket;

typedef struct
{
  guint wire;     /* GAIN_NONE if there is none within reach */
  guint edge;     /* that it leads to; of several that share it, the one that ends nearest */
  bool at_source; /* the point is nearer to the source's end than to the reader's */
  guint near_node;
  guint far_node; /* where a click goes */
} GainWireEnd;

/* Where an edge's label stands. */
typedef struct
{
  guint edge;
  GainPoint at;
  double align; /* 1 if it ends there, 0 if it starts there */
} GainLabel;

#define GAIN_LABEL_HEIGHT 14
#define GAIN_LABEL_REACH 160 /* of the longest label from its card */

/* The nearest within @reach. */
GainSocket gain_graph_find_socket (const GainGraph *self, double x, double y, double reach);
GainWireEnd gain_graph_find_wire_end (const GainGraph *self, double x, double y, double reach);
/* The edge whose weight is written at the point, or GAIN_NONE. @highlight, which decides the weights that a
 * bundle shows, and @box may be NULL. */
guint gain_graph_find_weight (
    const GainGraph *self, const GainHighlight *highlight, double x, double y, GainBox *box);
/* Of guint, in rising order: the nodes whose cards meet @region. */
GArray *gain_graph_find_nodes_in (const GainGraph *self, GainBox region);

/* Adds to @labels, of GainLabel, those that may stand beside @node. */
void
gain_graph_list_labels (const GainGraph *self, const GainHighlight *highlight, guint node, GArray *labels);
