/* A focus grows from its node a whole ring at a time, upstream and downstream, for as long as it can be read.
 */
#include "drawing/gain-layout-private.h"

#define MAX_EDGES 40        /* on each side, while the rings are sparse */
#define MAX_DENSE_EDGES 200 /* with the one dense ring that may end a side */
#define MAX_EDGES_BEFORE_DENSE 20
#define MAX_FULL_CARDS 12 /* in a ring; the sources in a larger one are drawn as chips */

typedef struct
{
  const GainGraph *whole;
  bool *taken_nodes;
  bool *taken_edges;
  bool *crowded; /* by node: it came in a large ring */
} Choice;

/* The wired edges that lead on from @ring. */
static GArray *
list_onward_edges (const GainGraph *whole, const GArray *ring, bool upstream)
{
  GArray *edges = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i < ring->len; i++)
    {
      guint node = g_array_index (ring, guint, i);
      guint first = upstream ? whole->nodes[node].first_edge : whole->first_leaving[node];
      guint end = upstream ? first + whole->nodes[node].n_edges : whole->first_leaving[node + 1];

      for (guint k = first; k < end; k++)
        {
          guint edge = upstream ? k : whole->leaving[k];

          if (whole->edges[edge].from != GAIN_NONE)
            g_array_append_val (edges, edge);
        }
    }

  return edges;
}

/* The node's own wires are always shown, however many. */
static bool
can_be_read (guint n_taken, guint n_more)
{
  return n_taken == 0
         || n_taken + n_more <= (n_taken <= MAX_EDGES_BEFORE_DENSE ? MAX_DENSE_EDGES : MAX_EDGES);
}

static void
grow (Choice *self, guint node, bool upstream)
{
  g_autoptr (GArray) ring = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autofree bool *reached = g_new0 (bool, self->whole->n_nodes);
  guint n_taken = 0;

  reached[node] = true;
  g_array_append_val (ring, node);
  while (ring->len > 0)
    {
      g_autoptr (GArray) edges = list_onward_edges (self->whole, ring, upstream);

      if (!can_be_read (n_taken, edges->len))
        return;

      n_taken += edges->len;
      g_array_set_size (ring, 0);
      for (guint i = 0; i < edges->len; i++)
        {
          guint edge = g_array_index (edges, guint, i);
          guint next = upstream ? self->whole->edges[edge].from : self->whole->edges[edge].to;

          self->taken_edges[edge] = true;
          if (!reached[next])
            g_array_append_val (ring, next);
          reached[next] = self->taken_nodes[next] = true;
        }

      for (guint i = 0; i < ring->len; i++)
        self->crowded[g_array_index (ring, guint, i)] = ring->len > MAX_FULL_CARDS;
    }
}

/* @places is by node of the whole: its number in the focus. */
static GainGraph *
copy_choice (const Choice *self, const guint *places)
{
  const GainGraph *whole = self->whole;
  GArray *nodes = g_array_new (FALSE, FALSE, sizeof (GainNode));
  GArray *edges = g_array_new (FALSE, FALSE, sizeof (GainEdge));
  g_autoptr (GArray) operands = g_array_new (FALSE, FALSE, sizeof (guint));
  GainGraph *focus;

  for (guint i = 0; i < whole->n_nodes; i++)
    if (self->taken_nodes[i])
      {
        GainNode node = whole->nodes[i];
        guint n_shown = 0;

        for (guint k = node.first_edge; k < node.first_edge + node.n_edges; k++)
          if (self->taken_edges[k])
            {
              GainEdge edge = { .from = places[whole->edges[k].from],
                                .to = places[i],
                                .weight = whole->edges[k].weight };

              g_array_append_val (edges, edge);
              g_array_append_val (operands, whole->edges[k].operand);
              n_shown++;
            }

        node.n_hidden += node.n_edges - n_shown;
        node.chip = self->crowded[i] && n_shown <= 1 && !gain_node_is_output (&node);
        node.open = node.placed = false;
        g_array_append_val (nodes, node);
      }

  guint n_nodes = nodes->len;

  focus = gain_graph_new ((GainNode *) g_array_free (nodes, FALSE), n_nodes,
                          (GainEdge *) g_array_free (edges, FALSE), operands->len);
  for (guint i = 0; i < focus->n_edges; i++)
    focus->edges[i].operand = g_array_index (operands, guint, i);
  return focus;
}

static void
map_back (GainGraph *focus, const GainGraph *whole, const guint *places)
{
  focus->whole_nodes = g_new (guint, focus->n_nodes);
  for (guint node = 0; node < whole->n_nodes; node++)
    if (places[node] != GAIN_NONE)
      focus->whole_nodes[places[node]] = node;

  if (whole->node_of_part == NULL)
    return;

  focus->part_limit = whole->part_limit;
  focus->node_of_part = g_new (guint, whole->part_limit + 1);
  for (GainPartId part = 0; part < whole->part_limit; part++)
    focus->node_of_part[part] =
        whole->node_of_part[part] != GAIN_NONE ? places[whole->node_of_part[part]] : GAIN_NONE;
}

GainGraph *
gain_graph_new_focus (const GainGraph *whole, guint node)
{
  g_autofree bool *taken_nodes = g_new0 (bool, whole->n_nodes);
  g_autofree bool *taken_edges = g_new0 (bool, whole->n_edges + 1);
  g_autofree bool *crowded = g_new0 (bool, whole->n_nodes);
  g_autofree guint *places = g_new0 (guint, whole->n_nodes);
  Choice choice = { whole, taken_nodes, taken_edges, crowded };
  GainGraph *focus;
  guint n_nodes = 0;

  taken_nodes[node] = true;
  grow (&choice, node, true);
  grow (&choice, node, false);
  for (guint i = 0; i < whole->n_nodes; i++)
    places[i] = taken_nodes[i] ? n_nodes++ : GAIN_NONE;

  focus = copy_choice (&choice, places);
  focus->focus = places[node];
  map_back (focus, whole, places);
  gain_layout_graph (focus);
  return focus;
}
