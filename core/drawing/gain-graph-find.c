/* Where a click or an arrow key leads. */
#include "drawing/gain-graph-private.h"

static double
distance_to_box (GainBox box, double x, double y)
{
  return hypot (x - CLAMP (x, box.left, box.right), y - CLAMP (y, box.top, box.bottom));
}

static double
distance_to_line (double x0, double y0, double x1, double y1, double x, double y)
{
  double dx = x1 - x0;
  double dy = y1 - y0;
  double along = gain_min (gain_max (((x - x0) * dx + (y - y0) * dy) / (dx * dx + dy * dy), 0), 1);

  return hypot (x0 + along * dx - x, y0 + along * dy - y);
}

static double
distance_to_wire (const GainWire *wire, double x, double y)
{
  double distance = INFINITY;
  double x0 = wire->start_x;
  double y0 = wire->start_y;

  for (int piece = 0; piece <= GAIN_BEND_PIECES + 1; piece++)
    {
      double x1 = wire->end_x;
      double y1 = wire->end_y;

      if (piece <= GAIN_BEND_PIECES)
        gain_wire_get_bend_point (wire, (double) piece / GAIN_BEND_PIECES, &x1, &y1);
      distance = gain_min (distance, distance_to_line (x0, y0, x1, y1, x, y));
      x0 = x1;
      y0 = y1;
    }

  return distance;
}

static guint
find_nearest (const GainGraph *self, const GainBoxIndex *index, double x, double y, double reach)
{
  g_autoptr (GArray) near =
      gain_box_index_find (index, gain_box_grow ((GainBox){ x, y, x, y }, reach), G_MAXUINT);
  guint nearest = GAIN_NONE;

  for (guint i = 0; i < near->len; i++)
    {
      guint item = g_array_index (near, guint, i);
      double distance = index == self->node_index ? distance_to_box (self->nodes[item].box, x, y)
                                                  : distance_to_wire (&self->wires[item], x, y);

      if (distance <= reach && (index == self->node_index || self->wires[item].n_users > 0))
        {
          reach = distance;
          nearest = item;
        }
    }

  return nearest;
}

guint
gain_graph_find_node (const GainGraph *self, double x, double y, double reach)
{
  return find_nearest (self, self->node_index, x, y, reach);
}

guint
gain_graph_find_wire (const GainGraph *self, double x, double y, double reach)
{
  return find_nearest (self, self->wire_index, x, y, reach);
}

/* Whichever of @best and @other is nearer to @node. Either may be GAIN_NONE. */
static guint
nearer (const GainGraph *self, guint node, guint best, guint other)
{
  double x = gain_box_middle_x (self->nodes[node].box);
  double y = gain_box_middle_y (self->nodes[node].box);

  if (best == GAIN_NONE || other == GAIN_NONE)
    return MIN (best, other);

  return distance_to_box (self->nodes[other].box, x, y) < distance_to_box (self->nodes[best].box, x, y)
             ? other
             : best;
}

static guint
step_in_column (const GainGraph *self, guint node, bool up)
{
  GainBox box = self->nodes[node].box;
  GainBox region = { box.left, up ? -INFINITY : box.bottom + 1, box.right, up ? box.top - 1 : INFINITY };
  g_autoptr (GArray) column = gain_box_index_find (self->node_index, region, G_MAXUINT);
  guint best = GAIN_NONE;

  for (guint i = 0; i < column->len; i++)
    best = nearer (self, node, best, g_array_index (column, guint, i));

  return best;
}

static guint
step_along_wire (const GainGraph *self, guint node, bool upstream, bool returning)
{
  guint first = upstream ? self->nodes[node].first_edge : self->first_leaving[node];
  guint end = upstream ? first + self->nodes[node].n_edges : self->first_leaving[node + 1];
  guint best = GAIN_NONE;

  for (guint i = first; i < end; i++)
    {
      const GainEdge *edge = &self->edges[upstream ? i : self->leaving[i]];

      if (edge->wire != GAIN_NONE && edge->from != edge->to && self->wires[edge->wire].returns == returning)
        best = nearer (self, node, best, upstream ? edge->from : edge->to);
    }

  return best;
}

guint
gain_graph_step (const GainGraph *self, guint node, GainStep step)
{
  guint next;

  if (step == GAIN_STEP_UP || step == GAIN_STEP_DOWN)
    return step_in_column (self, node, step == GAIN_STEP_UP);

  next = step_along_wire (self, node, step == GAIN_STEP_LEFT, false);
  return next != GAIN_NONE ? next : step_along_wire (self, node, step == GAIN_STEP_LEFT, true);
}
