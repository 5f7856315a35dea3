#include "designs.h"
#include "drawing/gain-figure-private.h"
#include "drawing/gain-hit-private.h"
#include "drawing/gain-readings-private.h"

#define SLACK 1e-6
#define N_SAMPLES 210

/* x' = v and v' = −k·x − v. */
#define SPRING_XML                                                                                           \
  "<run duration='3'/><input id='k' min='1' max='2'/>"                                                       \
  "<integrate id='x' initial='1'><term from='v' weight='1'/></integrate>"                                    \
  "<integrate id='v'><term from='force' weight='-1'/><term from='v' weight='-1'/></integrate>"               \
  "<mul id='force' a='k' b='x'/><output id='y' from='x'/>"

static guint
node_named (const GainGraph *graph, const char *name)
{
  guint node = 0;

  while (!g_str_equal (graph->nodes[node].name, name))
    node++;
  return node;
}

static const GainWire *
last_wire (const GainGraph *graph, guint from, guint to)
{
  return &graph->wires[wire_between (graph, from, to)];
}

static guint
count_returns (const GainGraph *graph)
{
  guint count = 0;

  for (guint edge = 0; edge < graph->n_edges; edge++)
    count += graph->wires[graph->edges[edge].wire].returns;
  return count;
}

/* Every third node is an integrator. Takes @edges. */
static GainGraph *
lay_out_system (guint n_nodes, GArray *edges)
{
  GainNode *nodes = g_new (GainNode, n_nodes);
  guint n_edges = edges->len;
  GainGraph *graph;

  for (guint i = 0; i < n_nodes; i++)
    nodes[i] = (GainNode){
      .name = "n", .kind = i % 3 == 0 ? GAIN_CELL_INTEGRATE : GAIN_CELL_SUM, .net = i, .output = GAIN_NONE
    };

  graph = gain_graph_new (nodes, n_nodes, (GainEdge *) g_array_free (edges, FALSE), n_edges);
  gain_layout_graph (graph);
  return graph;
}

static GainGraph *
lay_out_random_system (GRand *random)
{
  int n_nodes = g_rand_int_range (random, 1, 25);
  GArray *edges = no_edges ();

  for (int to = 0; to < n_nodes; to++)
    for (int n_terms = g_rand_int_range (random, 1, to == 6 ? 16 : 4); n_terms > 0; n_terms--)
      add_edge (edges, g_rand_int_range (random, 0, to % 3 == 0 ? n_nodes : to), to);

  return lay_out_system (n_nodes, edges);
}

static void
assert_joined (const GainGraph *graph, guint edge)
{
  GainPoint outlet = gain_node_get_outlet (&graph->nodes[graph->edges[edge].from]);
  GainPoint at = gain_graph_get_edge_end (graph, edge);

  for (guint i = graph->edges[edge].wire; i != GAIN_NONE; i = graph->wires[i].previous)
    {
      g_assert_cmpuint (graph->wires[i].source, ==, graph->edges[edge].from);
      g_assert_cmpfloat (hypot (graph->wires[i].end_x - at.x, graph->wires[i].end_y - at.y), <, SLACK);
      at = (GainPoint){ graph->wires[i].start_x, graph->wires[i].start_y };
    }
  g_assert_cmpfloat (hypot (outlet.x - at.x, outlet.y - at.y), <, SLACK);
}

static void
assert_off_cards (const GainGraph *graph, GainPoint a, GainPoint b)
{
  GainBox run = { MIN (a.x, b.x), MIN (a.y, b.y), MAX (a.x, b.x), MAX (a.y, b.y) };

  g_assert_true (gain_box_meets (run, gain_box_grow (graph->bounds, 1e-3)));
  for (guint node = 0; node < graph->n_nodes; node++)
    g_assert_false (gain_box_meets (gain_box_grow (graph->nodes[node].box, -SLACK), run));
}

/* It also keeps within the graph's bounds. */
static void
assert_clear_of_cards (const GainGraph *graph, const GainWire *wire)
{
  GainPoint last = { wire->start_x, wire->start_y };

  for (int i = 0; i <= N_SAMPLES; i++)
    {
      GainPoint next;

      gain_wire_get_bend_point (wire, (double) i / N_SAMPLES, &next.x, &next.y);
      assert_off_cards (graph, last, next);
      last = next;
    }
  assert_off_cards (graph, last, (GainPoint){ wire->end_x, wire->end_y });
}

/* A click on an arrow finds its net, and no other net runs back through it. */
static void
assert_own_lane (const GainGraph *graph, const GainWire *wire)
{
  GainPoint arrow;
  GainPoint other;

  if (wire->n_users == 0 || !gain_wire_find_arrow (wire, &arrow))
    return;

  g_assert_cmpuint (gain_graph_find_wire (graph, arrow.x, arrow.y, 0.1), !=, GAIN_NONE);
  for (const GainWire *rival = graph->wires; rival < graph->wires + graph->n_wires; rival++)
    if (rival->source != wire->source && rival->n_users > 0 && gain_wire_find_arrow (rival, &other)
        && fabs (other.x - arrow.x) < GAIN_CARD_WIDTH / 2.0)
      g_assert_cmpfloat (fabs (other.y - arrow.y), >, 10);
}

static void
test_random (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (6);

  for (int i = 0; i < 60; i++)
    {
      g_autoptr (GainGraph) graph = lay_out_random_system (random);

      for (guint k = 0; k < graph->n_edges; k++)
        {
          const GainEdge *edge = &graph->edges[k];
          bool leftward = graph->nodes[edge->to].box.left < graph->nodes[edge->from].box.right;

          assert_joined (graph, k);
          g_assert_cmpint (graph->wires[edge->wire].returns, ==, leftward);
          g_assert_true (!leftward || graph->nodes[edge->to].kind == GAIN_CELL_INTEGRATE);
        }
      for (const GainWire *wire = graph->wires; wire < graph->wires + graph->n_wires; wire++)
        {
          assert_clear_of_cards (graph, wire);
          assert_own_lane (graph, wire);
        }
    }
}

static void
test_long_ring (void)
{
  const guint n_nodes = 100000;
  GArray *edges = no_edges ();
  g_autoptr (GainGraph) graph = NULL;

  for (guint to = 0; to < n_nodes; to++)
    add_edge (edges, (to + 1) % n_nodes, to);
  graph = lay_out_system (n_nodes, edges);

  g_assert_cmpuint (count_returns (graph), ==, 1);
  g_assert_cmpfloat (graph->bounds.bottom - graph->bounds.top, <, 3 * GAIN_CARD_HEIGHT);
}

/* 0 → 1 → … → 5, which leads back to 3 and to 0. The inner loop can only be opened at 3. */
static void
test_shared_way (void)
{
  GArray *edges = no_edges ();
  g_autoptr (GainGraph) graph = NULL;
  guint wire;

  for (guint to = 0; to <= 5; to++)
    {
      add_edge (edges, (to + 5) % 6, to);
      if (to == 3)
        add_edge (edges, 5, 3);
    }
  graph = lay_out_system (6, edges);
  wire = wire_between (graph, 5, 0);
  while (wire != GAIN_NONE && wire != last_wire (graph, 5, 3)->previous)
    wire = graph->wires[wire].previous;
  g_assert_cmpuint (wire, !=, GAIN_NONE);
}

static void
test_dragged (void)
{
  g_autoptr (GainGraph) graph = lay_out_xml (SPRING_XML);
  guint v = node_named (graph, "v");

  gain_graph_move_nodes (graph, &v, 1, 40, 30);

  g_assert_cmpuint (count_returns (graph), ==, 2);
  for (guint edge = 0; edge < graph->n_edges; edge++)
    {
      const GainWire *wire = &graph->wires[graph->edges[edge].wire];

      assert_joined (graph, edge);
      assert_own_lane (graph, wire);
      if (wire->returns)
        assert_clear_of_cards (graph, wire);
    }
}

static void
test_dragged_behind (void)
{
  g_autoptr (GainGraph) graph = lay_out_xml (SPRING_XML);
  guint y = node_named (graph, "y");

  gain_graph_move_nodes (graph, &y, 1, -1000, 0);
  g_assert_false (last_wire (graph, node_named (graph, "x"), y)->returns);
}

static void
test_steps (void)
{
  g_autoptr (GainGraph) graph = lay_out_xml (SPRING_XML);
  guint v = node_named (graph, "v");

  g_assert_cmpuint (gain_graph_step (graph, v, GAIN_STEP_LEFT), ==, node_named (graph, "force"));
  g_assert_cmpuint (gain_graph_step (graph, v, GAIN_STEP_RIGHT), ==, node_named (graph, "x"));
}

static void
test_focus (void)
{
  g_autoptr (GainGraph) graph = lay_out_xml (SPRING_XML);
  g_autoptr (GainGraph) focus = gain_graph_new_focus (graph, node_named (graph, "v"));
  g_autoptr (GainHighlight) highlight = gain_highlight_new (graph, (guint[]){ node_named (graph, "v") }, 1);

  /* The output is reached only through x, which also feeds v. */
  g_assert_cmpuint (focus->n_nodes, ==, graph->n_nodes);
  g_assert_cmpuint (focus->n_edges, ==, graph->n_edges);
  for (guint wire = 0; wire < graph->n_wires; wire++)
    g_assert_true (highlight->lit_wires[wire]);
}

/* 60% of the error arises at k. Its only way to the output is by force, v and x. */
static void
test_error_lens (void)
{
  g_autoptr (GainNetlist) netlist = gain_test_netlist (SPRING_XML);
  g_autoptr (GainTarget) target = gain_test_target ("board12", NULL);
  g_autoptr (GainSchedule) schedule =
      gain_schedule_new (netlist, gain_program_new (netlist, target), GAIN_MODE_PER_NET);
  g_autoptr (GainGraph) graph = lay_out (netlist);
  g_autoptr (GainReadings) readings = NULL;
  const char *const way[] = { "k", "force", "v", "x", "y" };
  const GainBudgetTerm terms[] = { { GAIN_SOURCE_DAC_QUANT, gain_test_net (netlist, "k"), 0.6 },
                                   { GAIN_SOURCE_ADC_QUANT, gain_test_net (netlist, "x"), 0.4 } };

  schedule->budgets[0] = (GainBudget){ .total = 1, .n_terms = 2, .terms = g_memdup2 (terms, sizeof terms) };
  readings = gain_readings_new (graph, schedule, 0);

  for (guint i = 1; i < G_N_ELEMENTS (way); i++)
    g_assert_cmpfloat_with_epsilon (
        readings->carried[wire_between (graph, node_named (graph, way[i - 1]), node_named (graph, way[i]))],
        0.6, SLACK);
}

static void
assert_figure (char *figure, const char *expected)
{
  g_assert_cmpstr (figure, ==, expected);
  g_free (figure);
}

static void
test_times (void)
{
  assert_figure (gain_figure_seconds (0, 3), "0 s");
  assert_figure (gain_figure_seconds (0.001, 3), "1 ms");
  assert_figure (gain_figure_seconds (2.5e-5, 3), "25 µs");
  assert_figure (gain_figure_seconds (90, 3), "90 s");
  assert_figure (gain_figure_seconds (9000, 3), "2.5 h");
  assert_figure (gain_figure_rate (1000), "1000/s");
  assert_figure (gain_figure_rate (1e5), "10⁵/s");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/drawing/loops/lead-back-into-integrators-clear-of-cards", test_random);
  g_test_add_func ("/drawing/loops/a-long-ring-has-one-way-back", test_long_ring);
  g_test_add_func ("/drawing/loops/wires-of-one-net-share-the-way-back", test_shared_way);
  g_test_add_func ("/drawing/loops/follow-a-dragged-card", test_dragged);
  g_test_add_func ("/drawing/loops/a-leftward-wire-off-a-loop-is-no-feedback", test_dragged_behind);
  g_test_add_func ("/drawing/loops/arrow-keys-pass-over-a-self-loop", test_steps);
  g_test_add_func ("/drawing/loops/focus-and-highlight-go-all-round", test_focus);
  g_test_add_func ("/drawing/loops/an-error-is-carried-once", test_error_lens);
  g_test_add_func ("/drawing/loops/times-take-a-handy-unit", test_times);

  return g_test_run ();
}
