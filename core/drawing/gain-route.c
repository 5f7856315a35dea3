/* Wires for cards that have been moved. */
#include "drawing/gain-arrange-private.h"

#define MIN_BEND_WIDTH 24
#define TURN_WIDTH 44
#define CLEARANCE 16
#define MAX_OBSTACLES 48 /* among more, a wire is not worth steering */
#define MAX_SIDESTEPS 4
#define MAX_TRACKS 8 /* side by side */
#define N_SAMPLES 48

static bool
meets_a_card (const GainGraph *graph, const GainWire *wire, const GainEdge *edge)
{
  g_autoptr (GArray) near = gain_box_index_find (graph->node_index, gain_wire_get_box (wire), MAX_OBSTACLES);

  for (guint i = 0; near != NULL && i < near->len; i++)
    {
      guint node = g_array_index (near, guint, i);

      for (int k = 1; k < N_SAMPLES && node != edge->from && node != edge->to; k++)
        {
          GainPoint at;

          gain_wire_get_bend_point (wire, (double) k / N_SAMPLES, &at.x, &at.y);
          if (gain_box_meets (graph->nodes[node].box, (GainBox){ at.x, at.y, at.x, at.y }))
            return true;
        }
    }

  return false;
}

/* The first height from @y, upward (@step −1) or downward (+1), at which a level run is clear of cards. It is
 * infinite if there is none near. */
static double
find_gap (const GainGraph *graph, double left, double right, double y, int step)
{
  for (int i = 0; i < MAX_SIDESTEPS; i++)
    {
      GainBox run = { left, y - CLEARANCE / 2.0, right, y + CLEARANCE / 2.0 };
      g_autoptr (GArray) met = gain_box_index_find (graph->node_index, run, MAX_OBSTACLES);

      if (met == NULL)
        break;
      if (met->len == 0)
        return y;

      for (guint k = 0; k < met->len; k++)
        {
          GainBox box = graph->nodes[g_array_index (met, guint, k)].box;

          y = step > 0 ? gain_max (y, box.bottom + CLEARANCE) : gain_min (y, box.top - CLEARANCE);
        }
    }

  return INFINITY;
}

/* The height of its long level run, if it is a way back or a detour; else NAN. */
static double
run_height (const GainWire *wire)
{
  GainPoint arrow;

  if (wire->shape == GAIN_WIRE_DETOUR || wire->shape == GAIN_WIRE_SWITCHBACK)
    return gain_wire_get_detour_y (wire);

  return gain_wire_find_arrow (wire, &arrow) ? arrow.y : NAN;
}

/* Whether a net other than that of @source has such a run within @band. */
static bool
is_taken (const GainGraph *graph, GainBox band, guint source)
{
  g_autoptr (GArray) near = gain_box_index_find (graph->wire_index, band, MAX_OBSTACLES);

  for (guint i = 0; near != NULL && i < near->len; i++)
    {
      const GainWire *wire = &graph->wires[g_array_index (near, guint, i)];
      double y = run_height (wire);

      if (wire->source != source && wire->n_users > 0 && y > band.top && y < band.bottom)
        return true;
    }

  return false;
}

/* How far from the middle of its ends, upward (@step −1) or downward (+1), @wire's run is clear of cards and
 * of other nets' runs. It is infinite if there is no such place near. */
static double
find_sag (const GainGraph *graph, const GainWire *wire, int step)
{
  double left = gain_min (wire->bend_start_x + wire->reach, wire->bend_end_x - wire->reach);
  double right = gain_max (wire->bend_start_x + wire->reach, wire->bend_end_x - wire->reach);
  double middle_y = (wire->start_y + wire->end_y) / 2;
  double y = find_gap (graph, left, right, middle_y, step);

  for (int i = 0;
       i < MAX_TRACKS && isfinite (y)
       && is_taken (graph, (GainBox){ left, y - GAIN_TRACK_PITCH + 1, right, y + GAIN_TRACK_PITCH - 1 },
                    wire->source);
       i++)
    y = find_gap (graph, left, right, y + step * GAIN_TRACK_PITCH, step);

  return y - middle_y;
}

/* The lesser, with the way up counted as @handicap longer. */
static double
choose_sag (const GainGraph *graph, const GainWire *wire, double handicap)
{
  double up = find_sag (graph, wire, -1);
  double down = find_sag (graph, wire, +1);

  return fabs (up) + handicap < fabs (down) - 1 ? up : down;
}

/* How many of the ports above (@step −1) or below (+1) that of @edge are reached from behind. */
static guint
count_inner_turns (const GainGraph *graph, const GainEdge *edge, int step)
{
  const GainNode *reader = &graph->nodes[edge->to];
  const GainEdge *edges = graph->edges + reader->first_edge;
  guint count = 0;

  for (guint i = 0; i < reader->n_edges && !gain_node_is_bundled (reader); i++)
    count += edges[i].from != GAIN_NONE && graph->nodes[edges[i].from].box.right >= reader->box.left
             && step * edges[i].port_offset > step * edge->port_offset;

  return count;
}

/* Of two ways that are about as long, it takes the side that its port is on. */
static GainWire
route_backward (const GainGraph *graph, const GainEdge *edge, GainWire wire)
{
  double sag;

  wire.shape = GAIN_WIRE_SWITCHBACK;
  wire.returns = edge->looped;
  wire.reach = GAIN_TURN_RADIUS;
  wire.bend_start_x += GAIN_TURN_LEAD;
  wire.bend_end_x = wire.end_x - gain_layout_labels_width (graph, &graph->nodes[edge->to]);

  sag = choose_sag (graph, &wire, 2 * edge->port_offset);
  wire.sag = isfinite (sag) ? (float) sag : GAIN_CARD_HEIGHT;
  wire.bend_end_x -=
      GAIN_TURN_PITCH * count_inner_turns (graph, edge, gain_wire_get_detour_y (&wire) < wire.end_y ? -1 : 1);
  return wire;
}

static GainWire
route_directly (const GainGraph *graph, guint index)
{
  const GainEdge *edge = &graph->edges[index];
  GainPoint start = gain_node_get_outlet (&graph->nodes[edge->from]);
  GainPoint end = gain_graph_get_edge_end (graph, index);
  double room = gain_node_is_bundled (&graph->nodes[edge->to]) ? 0 : gain_layout_label_room (graph, index);
  GainWire wire = {
    start.x, start.x, end.x - room, end.x, start.y, end.y, edge->from, GAIN_NONE, .n_users = 1
  };
  GainWire detour;

  if (end.x <= start.x)
    return route_backward (graph, edge, wire);

  wire.bend_end_x = gain_max (wire.bend_end_x, gain_min (start.x + MIN_BEND_WIDTH, end.x));
  if (wire.bend_end_x - start.x < 2 * TURN_WIDTH || !meets_a_card (graph, &wire, edge))
    return wire;

  detour = wire;
  detour.shape = GAIN_WIRE_DETOUR;
  detour.reach = TURN_WIDTH;
  detour.sag = (float) choose_sag (graph, &detour, 0);
  return isfinite (detour.sag) ? detour : wire;
}

static GainWire
choose_route (const GainGraph *graph, guint index)
{
  const GainEdge *edge = &graph->edges[index];
  GainWire wire = graph->laid_wires[edge->wire];
  GainPoint end = gain_graph_get_edge_end (graph, index);

  if (edge->cut)
    {
      double x = end.x - (wire.end_x - wire.start_x);

      return (GainWire){ x, x, x, end.x, end.y, end.y, edge->from, GAIN_NONE, .n_users = 1 };
    }

  if (!wire.laid || !gain_node_is_at_home (&graph->nodes[edge->from])
      || !gain_node_is_at_home (&graph->nodes[edge->to]))
    return route_directly (graph, index);

  wire.end_y = end.y;
  return wire;
}

void
gain_graph_route_edge (GainGraph *self, guint edge)
{
  guint index = self->edges[edge].wire;
  GainWire route;

  if (index == GAIN_NONE)
    return;
  if (self->laid_wires == NULL)
    self->laid_wires = g_memdup2 (self->wires, self->n_wires * sizeof (GainWire));

  route = choose_route (self, edge);
  for (guint wire = route.previous; wire != GAIN_NONE && self->wires[wire].n_users++ == 0;)
    wire = self->wires[wire].previous;
  for (guint wire = self->wires[index].previous; wire != GAIN_NONE && --self->wires[wire].n_users == 0;)
    wire = self->wires[wire].previous;

  self->wires[index] = route;
  gain_box_index_move (self->wire_index, index, gain_wire_get_box (&route));
}

void
gain_graph_count_users (GainGraph *self)
{
  for (guint wire = 0; wire < self->n_wires; wire++)
    self->wires[wire].n_users = 0;
  for (guint edge = 0; edge < self->n_edges; edge++)
    if (self->edges[edge].wire != GAIN_NONE)
      self->wires[self->edges[edge].wire].n_users = 1;
  for (guint wire = 0; wire < self->n_wires; wire++)
    if (self->wires[wire].previous != GAIN_NONE)
      self->wires[self->wires[wire].previous].n_users++;
}

void
gain_graph_put_node (GainGraph *self, guint node, GainPoint corner)
{
  GainBox *box = &self->nodes[node].box;

  *box = (GainBox){ corner.x, corner.y, corner.x + (box->right - box->left),
                    corner.y + (box->bottom - box->top) };
  if (self->node_index != NULL)
    gain_box_index_move (self->node_index, node, *box);
}

void
gain_graph_move_nodes (GainGraph *self, const guint *nodes, guint n_nodes, double dx, double dy)
{
  for (guint i = 0; i < n_nodes; i++)
    {
      GainBox box = self->nodes[nodes[i]].box;

      gain_graph_put_node (self, nodes[i], (GainPoint){ box.left + dx, box.top + dy });
    }

  for (const guint *node = nodes; node < nodes + n_nodes; node++)
    {
      for (guint i = 0; i < self->nodes[*node].n_edges; i++)
        gain_graph_route_edge (self, self->nodes[*node].first_edge + i);
      for (guint i = self->first_leaving[*node]; i < self->first_leaving[*node + 1]; i++)
        gain_graph_route_edge (self, self->leaving[i]);
    }

  gain_graph_update_bounds (self);
}
