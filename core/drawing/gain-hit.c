#include "drawing/gain-hit-private.h"

#include "drawing/gain-layout-private.h"

#define LABEL_GAP 7 /* from its port */

static GArray *
find_nodes_near (const GainGraph *self, double x, double y, double reach)
{
  return gain_box_index_find (self->node_index, gain_box_grow ((GainBox){ x, y, x, y }, reach), G_MAXUINT);
}

static double
distance (GainPoint at, double x, double y)
{
  return hypot (at.x - x, at.y - y);
}

typedef struct
{
  GainPoint point;
  double reach;
  GainSocket nearest;
} SocketSearch;

static void
consider (SocketSearch *search, GainSocket socket)
{
  double away = distance (socket.at, search->point.x, search->point.y);

  if (away <= search->reach)
    {
      search->reach = away;
      search->nearest = socket;
    }
}

static void
consider_card (SocketSearch *search, const GainGraph *graph, guint index)
{
  const GainNode *node = &graph->nodes[index];
  bool bundled = gain_node_is_bundled (node);

  if (!gain_node_is_output (node))
    consider (search, (GainSocket){ GAIN_SOCKET_OUTPUT, index, 0, GAIN_NONE, gain_node_get_outlet (node) });
  if (node->open)
    consider (search, (GainSocket){ GAIN_SOCKET_OPEN, index, node->n_edges, GAIN_NONE,
                                    gain_node_get_open_port (node) });
  if (node->open && bundled)
    consider (search, (GainSocket){ GAIN_SOCKET_OPEN, index, node->n_edges, GAIN_NONE,
                                    gain_graph_get_edge_end (graph, node->first_edge) });

  /* In a bundle, a term that is waiting for a wire wins over a new one. */
  for (guint edge = node->first_edge; edge < node->first_edge + node->n_edges; edge++)
    if (!bundled || graph->edges[edge].from == GAIN_NONE)
      consider (search, (GainSocket){ GAIN_SOCKET_INPUT, index, graph->edges[edge].operand, edge,
                                      gain_graph_get_edge_end (graph, edge) });
}

GainSocket
gain_graph_find_socket (const GainGraph *self, double x, double y, double reach)
{
  g_autoptr (GArray) near = find_nodes_near (self, x, y, reach);
  SocketSearch search = { { x, y }, reach, { GAIN_SOCKET_NONE, GAIN_NONE, 0, GAIN_NONE } };

  for (guint i = 0; i < near->len; i++)
    consider_card (&search, self, g_array_index (near, guint, i));

  return search.nearest;
}

static bool
edge_runs_through (const GainGraph *self, guint edge, guint wire)
{
  guint piece = self->edges[edge].wire;

  while (piece != GAIN_NONE && piece != wire)
    piece = self->wires[piece].previous;

  return piece == wire;
}

GainWireEnd
gain_graph_find_wire_end (const GainGraph *self, double x, double y, double reach)
{
  GainWireEnd end = { gain_graph_find_wire (self, x, y, reach), GAIN_NONE, false, GAIN_NONE, GAIN_NONE };
  double least = INFINITY;
  const GainEdge *edge;
  guint source;

  if (end.wire == GAIN_NONE)
    return end;

  source = self->wires[end.wire].source;
  for (guint i = self->first_leaving[source]; i < self->first_leaving[source + 1]; i++)
    {
      double away = distance (gain_graph_get_edge_end (self, self->leaving[i]), x, y);

      if (away < least && edge_runs_through (self, self->leaving[i], end.wire))
        {
          least = away;
          end.edge = self->leaving[i];
        }
    }

  edge = &self->edges[end.edge];
  end.at_source = !edge->cut && distance (gain_node_get_outlet (&self->nodes[source]), x, y) < least;
  end.near_node = end.at_source ? edge->from : edge->to;
  end.far_node = end.at_source ? edge->to : edge->from;
  return end;
}

/* A bundle has no room for its weights. They appear at the far ends of the chosen card's wires, and in a
 * focus at those of all. */
static void
list_trailing_labels (const GainGraph *self, guint chosen, guint node, GArray *labels)
{
  GainLabel label = { .at = gain_node_get_outlet (&self->nodes[node]), .align = 0 };
  bool in_focus = self->whole_nodes != NULL;

  label.at.x += LABEL_GAP;
  for (guint i = self->first_leaving[node];
       i < self->first_leaving[node + 1] && label.at.y < self->nodes[node].box.bottom; i++)
    {
      guint to = self->edges[self->leaving[i]].to;

      if ((to != chosen && !in_focus) || !gain_node_is_bundled (&self->nodes[to]))
        continue;

      label.edge = self->leaving[i];
      g_array_append_val (labels, label);
      if (in_focus)
        label.at.x += gain_layout_label_room (self, label.edge);
      else
        label.at.y += GAIN_LABEL_HEIGHT;
    }
}

void
gain_graph_list_labels (const GainGraph *self, const GainHighlight *highlight, guint node, GArray *labels)
{
  const GainNode *card = &self->nodes[node];
  guint chosen = highlight != NULL ? highlight->node : GAIN_NONE;
  bool bundled = gain_node_is_bundled (card);
  double drop = 0;

  if (self->whole_nodes != NULL || (chosen != GAIN_NONE && gain_node_is_bundled (&self->nodes[chosen])))
    list_trailing_labels (self, chosen, node, labels);
  if (bundled && (chosen == GAIN_NONE || self->whole_nodes != NULL))
    return;

  for (guint edge = card->first_edge;
       edge < card->first_edge + card->n_edges && drop < GAIN_CARD_HEIGHT / 2.0; edge++)
    if (!bundled || self->edges[edge].from == chosen)
      {
        GainPoint end = gain_graph_get_edge_end (self, edge);
        GainLabel label = { edge, { end.x - LABEL_GAP, end.y + drop }, 1 };

        g_array_append_val (labels, label);
        drop += bundled ? GAIN_LABEL_HEIGHT : 0;
      }
}

static GainBox
label_box (const GainGraph *self, const GainLabel *label)
{
  g_autofree char *text = gain_graph_dup_edge_label (self, label->edge);
  double width = gain_layout_label_width (text);
  double left = label->at.x - label->align * width;

  return (GainBox){ left, label->at.y - GAIN_LABEL_HEIGHT / 2.0, left + width,
                    label->at.y + GAIN_LABEL_HEIGHT / 2.0 };
}

guint
gain_graph_find_weight (
    const GainGraph *self, const GainHighlight *highlight, double x, double y, GainBox *box)
{
  g_autoptr (GArray) near = find_nodes_near (self, x, y, GAIN_LABEL_REACH);
  g_autoptr (GArray) labels = g_array_new (FALSE, FALSE, sizeof (GainLabel));

  for (guint i = 0; i < near->len; i++)
    gain_graph_list_labels (self, highlight, g_array_index (near, guint, i), labels);

  for (guint i = 0; i < labels->len; i++)
    {
      const GainLabel *label = &g_array_index (labels, GainLabel, i);
      const GainNode *reader = &self->nodes[self->edges[label->edge].to];

      if (gain_node_is_output (reader) || !gain_cell_info (reader->kind)->weighted
          || !gain_box_meets (label_box (self, label), (GainBox){ x, y, x, y }))
        continue;

      if (box != NULL)
        *box = label_box (self, label);
      return label->edge;
    }

  return GAIN_NONE;
}

static int
compare_nodes (const void *a, const void *b)
{
  return (*(const guint *) a > *(const guint *) b) - (*(const guint *) a < *(const guint *) b);
}

GArray *
gain_graph_find_nodes_in (const GainGraph *self, GainBox region)
{
  GArray *nodes = gain_box_index_find (self->node_index, region, G_MAXUINT);

  g_array_sort (nodes, compare_nodes);
  return nodes;
}
