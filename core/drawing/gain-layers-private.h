/* The layout's working form, after Sugiyama: vertices in layers, with links only between adjacent layers.
 *
 * The first vertices are the graph's nodes. The rest are lanes: a net has one in each layer that it passes,
 * however many cells read it further on. */
#pragma once

#include "drawing/gain-graph-private.h"

typedef struct
{
  guint from;
  guint to;
  guint edge; /* the one that it completes, or GAIN_NONE if it leads to a lane */
} GainLink;

/* Vertex v has the entries first[v] … first[v + 1] − 1. */
typedef struct
{
  guint *first;
  guint *links;
  guint *vertices; /* the far end of each link */
  float *drops;    /* how far below that the vertex stands when the link is level, once it is being placed */
} GainNeighbours;

typedef enum
{
  GAIN_SIDE_BEFORE,
  GAIN_SIDE_AFTER,
  GAIN_N_SIDES,
} GainSide;

typedef struct
{
  GainGraph *graph;
  guint n_vertices;
  guint *layer; /* by vertex */
  guint n_links;
  GainLink *links;
  GainNeighbours sides[GAIN_N_SIDES];

  guint n_layers;
  guint *first_place; /* layer l holds order[first_place[l] … first_place[l + 1] − 1], from the top */
  guint *order;
  guint *place; /* by vertex: where it is in order */

  double *y; /* by vertex: its middle */
} GainLayers;

/* Cuts the edges of @graph that close a loop, and those whose lanes would outgrow the graph. */
GainLayers *gain_layers_new (GainGraph *graph);
void gain_layers_free (GainLayers *self);
/* Orders each layer so that few links cross. */
void gain_layers_order (GainLayers *self);
/* Gives each vertex its y, so that links are short and level. The edges must have their ports. */
void gain_layers_place (GainLayers *self);

static inline bool
gain_layers_is_lane (const GainLayers *self, guint vertex)
{
  return vertex >= self->graph->n_nodes;
}

static inline guint
gain_neighbours_count (const GainNeighbours *self, guint vertex)
{
  return self->first[vertex + 1] - self->first[vertex];
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GainLayers, gain_layers_free)
