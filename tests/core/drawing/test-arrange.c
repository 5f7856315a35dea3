/* The graph of a design: saved positions, moves and edits. */
#include "designs.h"
#include "drawing/gain-hit-private.h"

static GainDesign *
new_fork (void)
{
  g_autoptr (GainNetlist) netlist = gain_test_netlist (FORK_XML);

  return gain_design_new_from_netlist (netlist);
}

/* @previous may be NULL. */
static GainGraph *
show (const GainDesign *design, const GainGraph *previous)
{
  g_autoptr (GArray) flaws = NULL;
  g_autoptr (GainNetlist) netlist = gain_design_compile (design, &flaws);
  GainGraph *graph = gain_graph_new_for_design (design, flaws);

  if (previous != NULL)
    gain_layout_graph_after (graph, previous);
  else
    gain_layout_graph (graph);
  return graph;
}

static void
assert_same_place (GainPoint a, GainPoint b)
{
  g_assert_cmpfloat_with_epsilon (a.x, b.x, 1e-6);
  g_assert_cmpfloat_with_epsilon (a.y, b.y, 1e-6);
}

static GainPoint
corner (const GainGraph *graph, guint node)
{
  return (GainPoint){ graph->nodes[node].box.left, graph->nodes[node].box.top };
}

static void
assert_no_overlap (const GainGraph *graph)
{
  for (guint a = 0; a < graph->n_nodes; a++)
    for (guint b = 0; b < a; b++)
      g_assert_false (gain_box_meets (graph->nodes[a].box, graph->nodes[b].box));
}

/* Each edge runs unbroken from its source to its port, and no other wire is drawn. */
static void
assert_wired (const GainGraph *graph)
{
  g_autofree bool *used = g_new0 (bool, graph->n_wires + 1);

  for (guint i = 0; i < graph->n_edges; i++)
    if (graph->edges[i].from != GAIN_NONE)
      {
        GainPoint at = gain_graph_get_edge_end (graph, i);

        for (guint wire = graph->edges[i].wire; wire != GAIN_NONE; wire = graph->wires[wire].previous)
          {
            assert_same_place (at, (GainPoint){ graph->wires[wire].end_x, graph->wires[wire].end_y });
            at = (GainPoint){ graph->wires[wire].start_x, graph->wires[wire].start_y };
            used[wire] = true;
          }
        assert_same_place (at, gain_node_get_outlet (&graph->nodes[graph->edges[i].from]));
      }

  for (guint wire = 0; wire < graph->n_wires; wire++)
    g_assert_cmpint (graph->wires[wire].n_users > 0, ==, used[wire]);
}

static void
assert_same_look (const GainGraph *a, const GainGraph *b)
{
  for (guint node = 0; node < a->n_nodes; node++)
    assert_same_place (corner (a, node), corner (b, node));

  for (guint edge = 0; edge < a->n_edges; edge++)
    for (guint i = a->edges[edge].wire, k = b->edges[edge].wire; i != GAIN_NONE;
         i = a->wires[i].previous, k = b->wires[k].previous)
      assert_same_place ((GainPoint){ a->wires[i].bend_start_x, a->wires[i].start_y },
                         (GainPoint){ b->wires[k].bend_start_x, b->wires[k].start_y });
}

static void
test_saved_layout (void)
{
  g_autoptr (GainDesign) design = new_fork ();
  g_autoptr (GainGraph) before = show (design, NULL);
  g_autoptr (GainGraph) after = NULL;

  gain_design_begin (design, "Move", NULL);
  gain_graph_save_layout (before, design);
  gain_design_end (design);
  after = show (design, NULL);

  g_assert_true (after->nodes[FORK_S].placed);
  assert_same_look (before, after);
}

static void
test_partly_placed (void)
{
  g_autoptr (GainDesign) design = new_fork ();
  g_autoptr (GainGraph) automatic = show (design, NULL);

  /* One more card each time, on the spot that the layout has for the next. */
  for (guint node = 0; node + 1 < automatic->n_nodes; node++)
    {
      GainPoint spot = corner (automatic, node + 1);
      g_autoptr (GainGraph) graph = NULL;

      gain_design_begin (design, "Move", NULL);
      gain_design_place (design, automatic->nodes[node].part, spot.x, spot.y);
      gain_design_end (design);
      graph = show (design, NULL);

      assert_same_place (corner (graph, node), spot);
      assert_no_overlap (graph);
      assert_wired (graph);
    }
}

static void
test_move_and_return (void)
{
  g_autoptr (GainDesign) design = new_fork ();
  g_autoptr (GainGraph) still = show (design, NULL);
  g_autoptr (GainGraph) graph = show (design, NULL);
  const guint moved[] = { FORK_S };
  GainPoint from = corner (graph, FORK_S);

  gain_graph_move_nodes (graph, moved, 1, -2000, 300);
  assert_wired (graph);
  g_assert_cmpuint (gain_graph_find_node (graph, from.x - 1990, from.y + 310, 0), ==, FORK_S);
  g_assert_cmpuint (gain_graph_find_node (graph, from.x + 10, from.y + 10, 0), ==, GAIN_NONE);
  g_assert_cmpfloat (graph->bounds.left, <=, from.x - 2000);

  gain_graph_move_nodes (graph, moved, 1, 2000, -300);
  assert_wired (graph);
  assert_same_look (still, graph);
}

static void
test_backward_wire (void)
{
  g_autoptr (GainGraph) graph = lay_out_xml ("<input id='a' min='-1' max='1'/><output id='y' from='a'/>");
  const GainWire *wire = &graph->wires[0];

  gain_graph_move_nodes (graph, (guint[]){ 1 }, 1, -600, 0);
  for (int i = 1; i < 100; i++)
    {
      GainPoint at;

      gain_wire_get_bend_point (wire, i / 100.0, &at.x, &at.y);
      g_assert_cmpuint (gain_graph_find_node (graph, at.x, at.y, 0), ==, GAIN_NONE);
      g_assert_cmpuint (gain_graph_find_wire (graph, at.x, at.y, 1), ==, 0);
    }
}

static void
test_edit_moves_nothing (void)
{
  g_autoptr (GainDesign) design = new_fork ();
  g_autoptr (GainGraph) before = show (design, NULL);
  g_autoptr (GainGraph) after = NULL;
  g_autoptr (GainGraph) undone = NULL;
  GainPartId added;
  guint node;

  gain_design_begin (design, "Add", NULL);
  added = gain_design_add_cell (design, GAIN_CELL_MUL);
  gain_design_connect (design, added, 0, before->nodes[FORK_A].part);
  gain_design_add_output (design);
  gain_design_end (design);
  after = show (design, before);
  node = gain_graph_node_of_part (after, added);

  assert_same_look (before, after);
  assert_no_overlap (after);
  assert_wired (after);
  g_assert_true (after->nodes[node].flawed);
  g_assert_cmpfloat (after->nodes[node].box.left, >, after->nodes[FORK_A].box.right);

  gain_design_undo (design);
  undone = show (design, after);
  assert_same_look (before, undone);
  g_assert_cmpuint (gain_graph_node_of_part (undone, added), ==, GAIN_NONE);
}

static void
test_undone_move (void)
{
  g_autoptr (GainDesign) design = new_fork ();
  g_autoptr (GainGraph) before = show (design, NULL);
  g_autoptr (GainGraph) moved = NULL;
  g_autoptr (GainGraph) undone = NULL;

  gain_design_begin (design, "Move", NULL);
  gain_design_place (design, before->nodes[FORK_S].part, -500, 400);
  gain_design_end (design);
  moved = show (design, before);
  assert_same_place (corner (moved, FORK_S), (GainPoint){ -500, 400 });
  assert_wired (moved);

  gain_design_undo (design);
  undone = show (design, moved);
  assert_same_look (before, undone);
}

static void
test_loop (void)
{
  g_autoptr (GainDesign) design = new_fork ();
  g_autoptr (GainGraph) before = show (design, NULL);
  g_autoptr (GainGraph) edited = NULL;
  g_autoptr (GainGraph) reopened = NULL;

  gain_design_begin (design, "Connect", NULL);
  gain_design_connect (design, before->nodes[FORK_G].part, 0, before->nodes[FORK_S].part);
  gain_design_remove (design, &before->nodes[FORK_B].part, 1);
  gain_design_end (design);
  edited = show (design, before);
  reopened = show (design, NULL);

  assert_wired (edited);
  assert_wired (reopened);
}

static void
test_hits (void)
{
  g_autoptr (GainDesign) design = new_fork ();
  g_autoptr (GainGraph) graph = show (design, NULL);
  const GainNode *sum = &graph->nodes[FORK_S];
  GainPoint port = gain_graph_get_edge_end (graph, sum->first_edge + 1);
  GainPoint open = gain_node_get_open_port (sum);
  GainPoint outlet = gain_node_get_outlet (sum);
  GainSocket socket = gain_graph_find_socket (graph, port.x + 2, port.y, 6);
  g_autoptr (GArray) nodes = gain_graph_find_nodes_in (graph, sum->box);

  g_assert_true (socket.kind == GAIN_SOCKET_INPUT && socket.node == FORK_S && socket.port == 1);
  socket = gain_graph_find_socket (graph, open.x, open.y, 6);
  g_assert_true (socket.kind == GAIN_SOCKET_OPEN && socket.port == 2);
  g_assert_cmpint (gain_graph_find_socket (graph, outlet.x, outlet.y, 6).kind, ==, GAIN_SOCKET_OUTPUT);
  g_assert_cmpint (gain_graph_find_socket (graph, outlet.x - 60, outlet.y, 6).kind, ==, GAIN_SOCKET_NONE);

  g_assert_cmpuint (gain_graph_find_weight (graph, NULL, port.x - 20, port.y, NULL), ==, sum->first_edge + 1);
  g_assert_cmpuint (gain_graph_find_weight (graph, NULL, port.x + 20, port.y, NULL), ==, GAIN_NONE);
  g_assert_cmpuint (gain_graph_find_wire_end (graph, port.x - 4, port.y, 3).far_node, ==, FORK_A);
  g_assert_cmpuint (gain_graph_find_wire_end (graph, outlet.x + 4, outlet.y, 3).far_node, ==, FORK_Y);
  g_assert_cmpuint (nodes->len, ==, 1);
  g_assert_cmpuint (g_array_index (nodes, guint, 0), ==, FORK_S);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/drawing/arrange/a-saved-layout-looks-as-it-did", test_saved_layout);
  g_test_add_func ("/drawing/arrange/unplaced-cards-give-way", test_partly_placed);
  g_test_add_func ("/drawing/arrange/wires-follow-a-card-and-come-back", test_move_and_return);
  g_test_add_func ("/drawing/arrange/a-backward-wire-goes-round-its-cards", test_backward_wire);
  g_test_add_func ("/drawing/arrange/an-edit-moves-nothing", test_edit_moves_nothing);
  g_test_add_func ("/drawing/arrange/undoing-a-move-takes-a-card-home", test_undone_move);
  g_test_add_func ("/drawing/arrange/a-loop-has-a-whole-wire", test_loop);
  g_test_add_func ("/drawing/arrange/finds-ports-weights-and-wire-ends", test_hits);
  return g_test_run ();
}
