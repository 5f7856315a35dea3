/* Wires for cards that have been moved. */
#include "drawing/gain-arrange-private.h"

#define MIN_BEND_WIDTH 24
#define TURN_WIDTH 44
#define U_TURN_REACH 20
#define CLEARANCE 14
#define MAX_OBSTACLES 48 /* among more, a wire is not worth steering */
#define MAX_SIDESTEPS 4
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

/* How far from @y the nearest such run is; infinite if there is none. */
static double
find_sag (const GainGraph *graph, double left, double right, double y)
{
  double up = find_gap (graph, left, right, y, -1) - y;
  double down = find_gap (graph, left, right, y, +1) - y;

  return fabs (up) < fabs (down) - 1 ? up : down;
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
  double middle_y = (start.y + end.y) / 2;
  double sag;

  if (end.x <= start.x)
    {
      sag = find_sag (graph, wire.bend_end_x, start.x, middle_y);
      wire.reach = U_TURN_REACH;
      wire.sag = isfinite (sag) ? (float) sag : GAIN_CARD_HEIGHT;
      return wire;
    }

  wire.bend_end_x = gain_max (wire.bend_end_x, gain_min (start.x + MIN_BEND_WIDTH, end.x));
  if (wire.bend_end_x - start.x < 2 * TURN_WIDTH || !meets_a_card (graph, &wire, edge))
    return wire;

  sag = find_sag (graph, start.x + TURN_WIDTH, wire.bend_end_x - TURN_WIDTH, middle_y);
  if (isfinite (sag))
    {
      wire.reach = TURN_WIDTH;
      wire.sag = (float) sag;
    }
  return wire;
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
