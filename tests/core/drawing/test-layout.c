#include "designs.h"

#define SLACK 1e-6

static void
assert_cards_apart (const GainGraph *graph)
{
  for (guint node = 0; node < graph->n_nodes; node++)
    {
      g_autoptr (GArray) near =
          gain_box_index_find (graph->node_index, gain_box_grow (graph->nodes[node].box, 10), G_MAXUINT);

      g_assert_cmpuint (near->len, ==, 1);
    }
}

static void
assert_wires_clear_of_cards (const GainGraph *graph)
{
  for (const GainWire *wire = graph->wires; wire < graph->wires + graph->n_wires; wire++)
    {
      const GainBox parts[] = {
        { wire->start_x + SLACK, wire->start_y, wire->bend_start_x + SLACK, wire->start_y },
        { wire->bend_start_x + SLACK, MIN (wire->start_y, wire->end_y), wire->bend_end_x - SLACK,
          MAX (wire->start_y, wire->end_y) },
        { wire->bend_end_x - SLACK, wire->end_y - 5, wire->end_x - SLACK, wire->end_y + 5 },
      };

      for (guint i = 0; i < G_N_ELEMENTS (parts); i++)
        {
          g_autoptr (GArray) touched = gain_box_index_find (graph->node_index, parts[i], G_MAXUINT);

          g_assert_cmpuint (touched->len, ==, 0);
        }
    }
}

/* Each edge's wires join end to end, rightward, from its source's card to its port. */
static void
assert_wires_connect (const GainGraph *graph)
{
  for (const GainEdge *edge = graph->edges; edge < graph->edges + graph->n_edges; edge++)
    if (edge->from != GAIN_NONE)
      {
        GainBox reader = graph->nodes[edge->to].box;
        double x = reader.left;
        double y = gain_box_middle_y (reader) + edge->port_offset;

        g_assert_true (y > reader.top && y < reader.bottom);
        for (guint i = edge->wire; i != GAIN_NONE; i = graph->wires[i].previous)
          {
            g_assert_cmpuint (graph->wires[i].source, ==, edge->from);
            g_assert_cmpfloat_with_epsilon (graph->wires[i].end_x, x, SLACK);
            g_assert_cmpfloat_with_epsilon (graph->wires[i].end_y, y, SLACK);
            g_assert_cmpfloat (graph->wires[i].start_x, <, x);
            x = graph->wires[i].start_x;
            y = graph->wires[i].start_y;
          }

        if (!edge->cut)
          {
            g_assert_cmpfloat_with_epsilon (x, graph->nodes[edge->from].box.right, SLACK);
            g_assert_cmpfloat_with_epsilon (y, gain_box_middle_y (graph->nodes[edge->from].box), SLACK);
          }
      }
}

static void
assert_well_formed (const GainGraph *graph)
{
  assert_cards_apart (graph);
  assert_wires_clear_of_cards (graph);
  assert_wires_connect (graph);
}

static guint
count_crossings (const GainGraph *graph)
{
  guint crossings = 0;

  for (const GainWire *a = graph->wires; a < graph->wires + graph->n_wires; a++)
    for (const GainWire *b = graph->wires; b < a; b++)
      crossings +=
          a->bend_start_x == b->bend_start_x && (a->start_y - b->start_y) * (a->end_y - b->end_y) < 0;

  return crossings;
}

static guint
count_cut_edges (const GainGraph *graph)
{
  guint count = 0;

  for (guint edge = 0; edge < graph->n_edges; edge++)
    count += graph->edges[edge].cut;

  return count;
}

static void
test_random (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (7);

  for (guint n_cells = 1; n_cells < 300; n_cells += 1 + n_cells / 8)
    {
      g_autoptr (GainNetlist) netlist = gain_test_random_netlist (random, n_cells);
      g_autoptr (GainGraph) graph = lay_out (netlist);
      g_autoptr (GainGraph) again = lay_out (netlist);

      assert_well_formed (graph);
      g_assert_true (gain_graph_shows (graph, netlist));
      g_assert_cmpuint (count_cut_edges (graph), ==, 0);
      g_assert_cmpmem (graph->wires, graph->n_wires * sizeof (GainWire), again->wires,
                       again->n_wires * sizeof (GainWire));
    }
}

/* Siblings are numbered far apart, so the order that is given is a bad one. */
static void
test_tree (void)
{
  GArray *edges = no_edges ();
  g_autoptr (GainGraph) graph = NULL;
  guint first = 0;

  for (guint size = 32; size > 1; first += size, size /= 2)
    for (guint i = 0; i < size / 2; i++)
      {
        add_edge (edges, first + i, first + size + i);
        add_edge (edges, first + i + size / 2, first + size + i);
      }

  graph = lay_out_edges (first + 1, edges);
  assert_well_formed (graph);
  g_assert_cmpuint (count_crossings (graph), ==, 0);
}

static void
test_long_chain (void)
{
  const guint length = 100000;
  GArray *edges = no_edges ();
  g_autoptr (GainGraph) graph = NULL;

  for (guint node = 0; node + 1 < length; node++)
    add_edge (edges, node + 1, node);

  graph = lay_out_edges (length, edges);
  assert_well_formed (graph);
  g_assert_cmpfloat_with_epsilon (graph->bounds.bottom - graph->bounds.top, GAIN_CARD_HEIGHT, SLACK);
}

static void
test_dense_layer (void)
{
  g_autoptr (GainGraph) graph = lay_out_dense_layer (64);

  assert_well_formed (graph);
  g_assert_cmpfloat (graph->bounds.bottom - graph->bounds.top, <, 2 * 64 * GAIN_CARD_HEIGHT);
}

static void
test_shared_path (void)
{
  const guint length = 20;
  GArray *edges = no_edges ();
  g_autoptr (GainGraph) graph = NULL;

  for (guint node = 1; node <= length; node++)
    {
      add_edge (edges, node - 1, node);
      add_edge (edges, 0, node);
    }

  /* A wire into each port, and one past each column but the first and the last. */
  graph = lay_out_edges (length + 1, edges);
  assert_well_formed (graph);
  g_assert_cmpuint (graph->n_wires, ==, 2 * length + length - 1);
  g_assert_cmpuint (count_crossings (graph), ==, 0);
}

/* Routing all of these nested wires would take the square of their number. */
static void
test_too_many_long_wires (void)
{
  const guint length = 4000;
  GArray *edges = no_edges ();
  g_autoptr (GainGraph) graph = NULL;

  for (guint node = 1; node < length; node++)
    {
      add_edge (edges, node - 1, node);
      if (node > length / 2)
        add_edge (edges, length - node, node);
    }

  graph = lay_out_edges (length, edges);
  assert_well_formed (graph);
  g_assert_cmpuint (graph->n_wires, <, 20 * length);
}

static void
test_half_wired (void)
{
  guint n_returns = 0;
  GArray *edges = no_edges ();
  g_autoptr (GainGraph) graph = NULL;

  add_edge (edges, 2, 0);
  add_edge (edges, GAIN_NONE, 0);
  add_edge (edges, 0, 1);
  add_edge (edges, 1, 2);
  add_edge (edges, 3, 3);

  /* One edge of each loop. */
  graph = lay_out_edges (5, edges);
  assert_cards_apart (graph);
  for (guint edge = 0; edge < graph->n_edges; edge++)
    n_returns += graph->edges[edge].returns;
  g_assert_cmpuint (n_returns, ==, 2);
  g_assert_cmpuint (graph->edges[1].wire, ==, GAIN_NONE);
}

static void
test_empty (void)
{
  g_autoptr (GainGraph) graph = lay_out_edges (0, no_edges ());

  g_assert_cmpuint (gain_graph_find_node (graph, 0, 0, INFINITY), ==, GAIN_NONE);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/drawing/layout/random-netlists-are-tidy-and-repeat", test_random);
  g_test_add_func ("/drawing/layout/a-tree-has-no-crossings", test_tree);
  g_test_add_func ("/drawing/layout/a-long-chain-is-one-row", test_long_chain);
  g_test_add_func ("/drawing/layout/a-dense-layer-stays-compact", test_dense_layer);
  g_test_add_func ("/drawing/layout/long-wires-share-a-path", test_shared_path);
  g_test_add_func ("/drawing/layout/long-wires-are-rationed", test_too_many_long_wires);
  g_test_add_func ("/drawing/layout/takes-loops-and-unwired-ports", test_half_wired);
  g_test_add_func ("/drawing/layout/takes-an-empty-graph", test_empty);

  return g_test_run ();
}
