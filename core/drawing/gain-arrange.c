/* Where the cards of a design stand: as saved, as they were, or in a free spot beside their neighbours. */
#include "drawing/gain-arrange-private.h"

#define COLUMN_GAP 90
#define ROW_GAP 26
#define MAX_TRIES 32
#define SPILL_COLUMNS 16

typedef struct
{
  GainGraph *graph;
  bool *settled;  /* by node */
  GainBox extent; /* of the settled cards */
  guint n_spilled;
  GainPoint spill; /* where the next card goes that has nowhere better */
} Seating;

static void
settle (Seating *self, guint node, GainPoint corner)
{
  gain_graph_put_node (self->graph, node, corner);
  self->settled[node] = true;
  self->extent = gain_box_union (self->extent, self->graph->nodes[node].box);
}

/* The lowest edge of the settled cards that would crowd @node at @corner; −∞ if none would. */
static double
crowd_bottom (const Seating *self, guint node, GainPoint corner)
{
  GainBox box = self->graph->nodes[node].box;
  GainBox region = { corner.x, corner.y, corner.x + box.right - box.left, corner.y + box.bottom - box.top };
  g_autoptr (GArray) near =
      gain_box_index_find (self->graph->node_index, gain_box_grow (region, ROW_GAP / 2.0), G_MAXUINT);
  double bottom = -INFINITY;

  for (guint i = 0; i < near->len; i++)
    if (self->settled[g_array_index (near, guint, i)])
      bottom = gain_max (bottom, self->graph->nodes[g_array_index (near, guint, i)].box.bottom);

  return bottom;
}

/* After its rightmost feeder, or else before its first reader. */
static bool
find_neighbourhood (const Seating *self, guint index, GainPoint *corner)
{
  const GainGraph *graph = self->graph;
  const GainNode *node = &graph->nodes[index];
  double half_height = (node->box.bottom - node->box.top) / 2;

  corner->x = -INFINITY;
  for (guint i = 0; i < node->n_edges; i++)
    {
      guint from = graph->edges[node->first_edge + i].from;

      if (from != GAIN_NONE && self->settled[from] && graph->nodes[from].box.right + COLUMN_GAP > corner->x)
        *corner = (GainPoint){ graph->nodes[from].box.right + COLUMN_GAP,
                               gain_box_middle_y (graph->nodes[from].box) - half_height };
    }

  for (guint i = graph->first_leaving[index]; i < graph->first_leaving[index + 1] && isinf (corner->x); i++)
    if (self->settled[graph->edges[graph->leaving[i]].to])
      {
        GainPoint port = gain_graph_get_edge_end (graph, graph->leaving[i]);

        *corner = (GainPoint){ port.x - COLUMN_GAP - GAIN_CARD_WIDTH, port.y - half_height };
      }

  return isfinite (corner->x);
}

static bool
settle_near (Seating *self, guint node, GainPoint corner)
{
  for (int i = 0; i < MAX_TRIES; i++)
    {
      double bottom = crowd_bottom (self, node, corner);

      if (isinf (bottom))
        {
          settle (self, node, corner);
          return true;
        }
      corner.y = bottom + ROW_GAP;
    }

  return false;
}

/* In rows under all the rest. */
static void
spill (Seating *self, guint node)
{
  if (self->n_spilled++ % SPILL_COLUMNS == 0 || isfinite (crowd_bottom (self, node, self->spill)))
    self->spill = isfinite (self->extent.left)
                      ? (GainPoint){ self->extent.left, self->extent.bottom + ROW_GAP }
                      : (GainPoint){ 0, 0 };

  settle (self, node, self->spill);
  self->spill.x += GAIN_CARD_WIDTH + COLUMN_GAP;
}

static void
settle_the_rest (Seating *self)
{
  guint n_nodes = self->graph->n_nodes;
  GainPoint corner = { 0, 0 };

  /* Downstream, then upstream; and only then are cards with no settled neighbour given a place. */
  for (int pass = 0; pass < 3; pass++)
    for (guint i = 0; i < n_nodes; i++)
      {
        guint node = pass == 1 ? n_nodes - 1 - i : i;

        if (self->settled[node])
          continue;
        if (!(find_neighbourhood (self, node, &corner) && settle_near (self, node, corner)) && pass == 2)
          spill (self, node);
      }
}

static void
route_all (GainGraph *graph)
{
  for (guint i = 0; i < graph->n_edges; i++)
    {
      const GainEdge *edge = &graph->edges[i];

      if (edge->wire != GAIN_NONE
          && (!graph->wires[edge->wire].laid || !gain_node_is_at_home (&graph->nodes[edge->from])
              || !gain_node_is_at_home (&graph->nodes[edge->to])))
        gain_graph_route_edge (graph, i);
    }

  gain_graph_update_bounds (graph);
}

void
gain_arrange_as_saved (GainGraph *graph)
{
  g_autofree bool *settled = g_new0 (bool, graph->n_nodes + 1);
  Seating seating = { graph, settled, GAIN_BOX_EMPTY };
  guint n_away = 0;

  for (guint node = 0; node < graph->n_nodes; node++)
    if (graph->nodes[node].placed)
      {
        settle (&seating, node, graph->nodes[node].saved);
        n_away += !gain_node_is_at_home (&graph->nodes[node]);
      }

  if (n_away > 0)
    {
      gain_graph_reindex (graph);
      /* Where most cards have left the automatic layout, it is no guide for the others. */
      for (guint node = 0; node < graph->n_nodes && 2 * n_away <= graph->n_nodes; node++)
        if (!settled[node] && isinf (crowd_bottom (&seating, node, graph->nodes[node].home)))
          settle (&seating, node, graph->nodes[node].home);
      settle_the_rest (&seating);
    }

  route_all (graph);
  if (n_away > 0)
    gain_graph_reindex (graph);
}

/* The node of @previous that shows the same part, or NULL. */
static const GainNode *
find_forerunner (const GainGraph *previous, const GainNode *node)
{
  guint index = gain_graph_node_of_part (previous, node->part);

  return index != GAIN_NONE ? &previous->nodes[index] : NULL;
}

static bool
keeps_its_size (const GainGraph *previous, const GainNode *node)
{
  const GainNode *old = find_forerunner (previous, node);

  return old != NULL && fabs ((old->box.bottom - old->box.top) - (node->box.bottom - node->box.top)) < 0.1;
}

/* The same edge before the edit, or NULL. Removing a term renumbers those after it. */
static const GainEdge *
find_old_edge (const GainGraph *graph, const GainGraph *previous, const GainEdge *edge)
{
  const GainNode *node = &graph->nodes[edge->to];
  const GainNode *old = find_forerunner (previous, node);
  guint last = old != NULL && old->n_edges > node->n_edges ? edge->operand + 1 : edge->operand;

  for (guint i = edge->operand; old != NULL && edge->from != GAIN_NONE && i <= last && i < old->n_edges; i++)
    {
      const GainEdge *match = &previous->edges[old->first_edge + i];

      if (match->from != GAIN_NONE && previous->nodes[match->from].part == graph->nodes[edge->from].part)
        return match;
    }

  return NULL;
}

/* Ports keep their order, and new ones come last. */
static void
carry_ports (GainGraph *graph, const GainGraph *previous, const GainNode *node)
{
  const GainNode *old = find_forerunner (previous, node);
  GainEdge *edges = graph->edges + node->first_edge;
  double keys[GAIN_MAX_PORTS] = { 0 };

  if (gain_node_is_bundled (node))
    return;

  for (guint i = 0; i < node->n_edges; i++)
    {
      const GainEdge *match = old != NULL && old->n_edges == node->n_edges
                                  ? &previous->edges[old->first_edge + i]
                                  : find_old_edge (graph, previous, &edges[i]);

      keys[i] = match != NULL ? match->port_offset : INFINITY;
    }

  for (guint i = 0; i < node->n_edges; i++)
    {
      guint rank = 0;

      for (guint k = 0; k < node->n_edges; k++)
        rank += keys[k] < keys[i] || (keys[k] == keys[i] && k < i);
      edges[i].port_offset = (rank - (node->n_edges - 1) / 2.0) * GAIN_PORT_PITCH;
    }
}

/* Copies the lanes that lead to a wire, unless an earlier edge has. @copies is by old wire: its copy + 1. */
static guint
carry_lanes (GainGraph *graph, const GainWire *old_wires, guint last, guint source, guint *copies)
{
  guint count = 0;
  guint lane = last;

  for (; lane != GAIN_NONE && copies[lane] == 0; lane = old_wires[lane].previous)
    count++;

  guint shared = lane != GAIN_NONE ? copies[lane] - 1 : GAIN_NONE;

  lane = last;
  for (guint i = count; i-- > 0; lane = old_wires[lane].previous)
    {
      GainWire *copy = &graph->wires[graph->n_wires + i];

      *copy = old_wires[lane];
      copy->source = source;
      copy->previous = i > 0 ? graph->n_wires + i - 1 : shared;
      copies[lane] = graph->n_wires + i + 1;
    }

  graph->n_wires += count;
  return count > 0 ? graph->n_wires - 1 : shared;
}

static void
carry_wires (GainGraph *graph, const GainGraph *previous)
{
  const GainWire *old_wires = previous->laid_wires != NULL ? previous->laid_wires : previous->wires;
  g_autofree guint *copies = g_new0 (guint, previous->n_wires + 1);

  graph->wires = g_new (GainWire, previous->n_wires + graph->n_edges + 1);
  for (GainEdge *edge = graph->edges; edge != NULL && edge < graph->edges + graph->n_edges; edge++)
    {
      const GainEdge *old = find_old_edge (graph, previous, edge);
      GainPoint end = gain_graph_get_edge_end (graph, (guint) (edge - graph->edges));
      GainWire wire = { end.x, end.x, end.x, end.x, end.y, end.y, .previous = GAIN_NONE };

      if (edge->from == GAIN_NONE)
        continue;

      /* A way back whose loop has been opened is an ordinary wire. */
      if (old != NULL && (edge->looped || !old_wires[old->wire].returns)
          && keeps_its_size (previous, &graph->nodes[edge->from])
          && keeps_its_size (previous, &graph->nodes[edge->to]))
        {
          edge->cut = old->cut;
          wire = old_wires[old->wire];
          wire.previous = carry_lanes (graph, old_wires, wire.previous, edge->from, copies);
          wire.end_y = end.y;
        }

      wire.source = edge->from;
      edge->wire = graph->n_wires;
      graph->wires[graph->n_wires++] = wire;
    }

  gain_graph_count_users (graph);
}

void
gain_layout_graph_after (GainGraph *graph, const GainGraph *previous)
{
  g_autofree bool *settled = g_new0 (bool, graph->n_nodes + 1);
  Seating seating = { graph, settled, GAIN_BOX_EMPTY };

  for (guint i = 0; i < graph->n_nodes; i++)
    {
      GainNode *node = &graph->nodes[i];
      const GainNode *old = find_forerunner (previous, node);

      carry_ports (graph, previous, node);
      if (node->placed || old != NULL)
        settle (&seating, i, node->placed ? node->saved : old->home);
    }

  gain_graph_reindex (graph);
  settle_the_rest (&seating);
  for (guint i = 0; i < graph->n_nodes; i++)
    {
      GainNode *node = &graph->nodes[i];
      const GainNode *old = find_forerunner (previous, node);

      node->home = old != NULL ? old->home : (GainPoint){ node->box.left, node->box.top };
    }

  carry_wires (graph, previous);
  gain_graph_reindex (graph);
  route_all (graph);
}

void
gain_graph_save_layout (const GainGraph *self, GainDesign *design)
{
  for (const GainNode *node = self->nodes; node != NULL && node < self->nodes + self->n_nodes; node++)
    {
      const GainPart *part = gain_design_get_part (design, node->part);

      if (part != NULL && !(part->placed && part->x == node->box.left && part->y == node->box.top))
        gain_design_place (design, node->part, node->box.left, node->box.top);
    }
}
