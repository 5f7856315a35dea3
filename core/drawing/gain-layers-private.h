/* The layout's working form, after Sugiyama: vertices in layers, with links only between adjacent layers.
 *
 * The first vertices are the graph's nodes. The rest are lanes: a net has one in each layer that it passes,
 * however many cells read it further on.
 *
 * A net that leads back has a track in each layer from its own to its furthest reader's: beside the card that
 * drives or reads it there, or else in a lane. Links join the tracks, as if the net ran forward. */
#pragma once

#include "drawing/gain-graph-private.h"

typedef struct
{
  guint from;
  guint to;
  guint edge;  /* the one that it completes, or GAIN_NONE if it leads to a lane or back */
  guint track; /* the one at its left end if it leads back; else GAIN_NONE */
} GainLink;

typedef enum
{
  GAIN_BELOW,
  GAIN_ABOVE,
  GAIN_N_FLANKS,
} GainFlank;

/* Those of a net are adjacent, and each comes after its feeder. */
typedef struct
{
  guint vertex;
  guint source;  /* the node whose net it carries */
  guint feeder;  /* the track that it continues; GAIN_NONE beside the source */
  guint n_edges; /* that turn off it into its card */
  GainFlank flank;
  guint rank;    /* how many tracks lie between it and its card */
  double offset; /* below the middle of its vertex */
} GainTrack;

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

  guint n_tracks;
  GainTrack *tracks;
  guint *track_of_edge;               /* by edge, for those that take one */
  guint (*n_flanking)[GAIN_N_FLANKS]; /* by node: the tracks beside its card */

  guint n_layers;
  guint *first_place; /* layer l holds order[first_place[l] … first_place[l + 1] − 1], from the top */
  guint *order;
  guint *place; /* by vertex: where it is in order */

  double *y; /* by vertex: its middle */
} GainLayers;

/* Chooses the edges of @graph that lead back, and cuts those whose lanes would outgrow the graph. */
GainLayers *gain_layers_new (GainGraph *graph);
void gain_layers_free (GainLayers *self);
/* Orders each layer so that few links cross. */
void gain_layers_order (GainLayers *self);
/* Part of gain_layers_new(): adds the tracks, with their lanes and links. */
void gain_layers_add_tracks (GainLayers *self);
/* Once the layers are in order, puts each track above or below its card. */
void gain_layers_nest_tracks (GainLayers *self);
/* Gives each vertex its y, so that links are short and level. The edges must have their ports. */
void gain_layers_place (GainLayers *self);

static inline bool
gain_layers_is_lane (const GainLayers *self, guint vertex)
{
  return vertex >= self->graph->n_nodes;
}

static inline bool
gain_edge_takes_track (const GainEdge *self)
{
  return self->returns && !self->cut;
}

static inline guint
gain_layers_count_tracks (const GainLayers *self, guint vertex, GainFlank flank)
{
  return gain_layers_is_lane (self, vertex) ? 0 : self->n_flanking[vertex][flank];
}

/* From the edge of its card. */
static inline double
gain_track_clearance (guint rank)
{
  return GAIN_TRACK_GAP + (double) rank * GAIN_TRACK_PITCH;
}

/* How far the link's left vertex stands below its right one when it is level. */
static inline double
gain_layers_get_drop (const GainLayers *self, const GainLink *link)
{
  if (link->track != GAIN_NONE)
    return self->tracks[self->tracks[link->track].feeder].offset - self->tracks[link->track].offset;

  return link->edge != GAIN_NONE ? self->graph->edges[link->edge].port_offset : 0;
}

static inline guint
gain_neighbours_count (const GainNeighbours *self, guint vertex)
{
  return self->first[vertex + 1] - self->first[vertex];
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GainLayers, gain_layers_free)
