/* Graphs for the tests of drawing. */
#pragma once

#include "drawing/gain-layout-private.h"
#include "gain-test-random.h"

static inline GainGraph *
lay_out (const GainNetlist *netlist)
{
  GainGraph *graph = gain_graph_new_for_netlist (netlist);

  gain_layout_graph (graph);
  return graph;
}

static inline GainGraph *
lay_out_xml (const char *cells_xml)
{
  g_autoptr (GainNetlist) netlist = gain_test_netlist (cells_xml);

  return lay_out (netlist);
}

/* Sums, wired by @edges, which it takes. They are sorted by the node that they lead to. */
static inline GainGraph *
lay_out_edges (guint n_nodes, GArray *edges)
{
  GainNode *nodes = g_new (GainNode, n_nodes);
  guint n_edges = edges->len;
  GainGraph *graph;

  for (guint i = 0; i < n_nodes; i++)
    nodes[i] = (GainNode){ .name = "n", .kind = GAIN_CELL_SUM, .net = i, .output = GAIN_NONE };

  graph = gain_graph_new (nodes, n_nodes, (GainEdge *) g_array_free (edges, FALSE), n_edges);
  gain_layout_graph (graph);
  return graph;
}

static inline GArray *
no_edges (void)
{
  return g_array_new (FALSE, FALSE, sizeof (GainEdge));
}

static inline void
add_edge (GArray *edges, guint from, guint to)
{
  GainEdge edge = { .from = from, .to = to, .weight = 1 };

  g_array_append_val (edges, edge);
}

static inline GainGraph *
lay_out_dense_layer (guint size)
{
  GArray *edges = no_edges ();

  for (guint to = size; to < 2 * size; to++)
    for (guint from = 0; from < size; from++)
      add_edge (edges, from, to);

  return lay_out_edges (2 * size, edges);
}

/* Two ways from a to y, and a branch to z that y does not depend on. */
#define FORK_XML                                                                                             \
  "<input id='a' min='-1' max='1'/><input id='b' min='-1' max='1'/>"                                         \
  "<gain id='g' from='a' weight='2'/>"                                                                       \
  "<sum id='s'><term from='g' weight='0.5'/><term from='a' weight='-0.25'/></sum>"                           \
  "<mul id='m' a='a' b='b'/>"                                                                                \
  "<output id='y' from='s'/><output id='z' from='m'/>"

enum
{
  FORK_A,
  FORK_B,
  FORK_G,
  FORK_S,
  FORK_M,
  FORK_Y,
  FORK_Z,
};

/* The last wire of the edge between two nodes. */
static inline guint
wire_between (const GainGraph *graph, guint from, guint to)
{
  const GainEdge *edge = &graph->edges[graph->nodes[to].first_edge];

  while (edge->from != from)
    edge++;

  g_assert_cmpuint (edge->to, ==, to);
  return edge->wire;
}
