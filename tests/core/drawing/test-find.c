#include "designs.h"
#include "drawing/gain-highlight-private.h"
#include "drawing/gain-view-private.h"

static GainBox
random_box (GRand *random)
{
  double x = g_rand_double_range (random, -2000, 2000);
  double y = g_rand_double_range (random, -2000, 2000);

  return (GainBox){ x, y, x + g_rand_double_range (random, 0, 400),
                    y + g_rand_double_range (random, 0, 400) };
}

static void
test_index (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (3);
  GainBox boxes[1000];
  g_autoptr (GainBoxIndex) index = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (boxes); i++)
    boxes[i] = random_box (random);
  index = gain_box_index_new (boxes, G_N_ELEMENTS (boxes));

  for (int trial = 0; trial < 100; trial++)
    {
      GainBox region = random_box (random);
      g_autoptr (GArray) found = gain_box_index_find (index, region, G_MAXUINT);
      bool listed[G_N_ELEMENTS (boxes)] = { false };

      for (guint i = 0; i < found->len; i++)
        listed[g_array_index (found, guint, i)] = true;
      for (guint i = 0; i < G_N_ELEMENTS (boxes); i++)
        g_assert_cmpint (listed[i], ==, gain_box_meets (boxes[i], region));
    }

  g_assert_null (gain_box_index_find (index, gain_box_index_get_bounds (index), G_N_ELEMENTS (boxes) - 1));
}

static void
test_hits (void)
{
  g_autoptr (GainGraph) graph = lay_out_xml (FORK_XML);

  for (guint node = 0; node < graph->n_nodes; node++)
    {
      GainBox box = graph->nodes[node].box;

      g_assert_cmpuint (gain_graph_find_node (graph, box.left + 1, box.top + 1, 0), ==, node);
      g_assert_cmpuint (gain_graph_find_node (graph, box.left + 1, box.top - 3, 4), ==, node);
      g_assert_cmpuint (gain_graph_find_node (graph, box.left + 1, box.top - 3, 2), ==, GAIN_NONE);
    }

  for (guint wire = 0; wire < graph->n_wires; wire++)
    {
      double x;
      double y;

      gain_wire_get_bend_point (&graph->wires[wire], 0.75, &x, &y);
      g_assert_cmpuint (gain_graph_find_wire (graph, x, y, 3), ==, wire);
    }

  g_assert_cmpuint (gain_graph_find_wire (graph, graph->bounds.left - 4, graph->bounds.top, 3), ==,
                    GAIN_NONE);
}

static void
test_steps (void)
{
  g_autoptr (GainGraph) graph = lay_out_xml (FORK_XML);
  bool a_is_above = graph->nodes[FORK_A].box.top < graph->nodes[FORK_B].box.top;

  g_assert_cmpuint (gain_graph_step (graph, FORK_B, GAIN_STEP_RIGHT), ==, FORK_M);
  g_assert_cmpuint (gain_graph_step (graph, FORK_M, GAIN_STEP_RIGHT), ==, FORK_Z);
  g_assert_cmpuint (gain_graph_step (graph, FORK_Z, GAIN_STEP_RIGHT), ==, GAIN_NONE);
  g_assert_cmpuint (gain_graph_step (graph, FORK_S, GAIN_STEP_LEFT), ==, FORK_G);
  g_assert_cmpuint (gain_graph_step (graph, FORK_A, GAIN_STEP_LEFT), ==, GAIN_NONE);
  g_assert_cmpuint (gain_graph_step (graph, FORK_A, a_is_above ? GAIN_STEP_DOWN : GAIN_STEP_UP), ==, FORK_B);
  g_assert_cmpuint (gain_graph_step (graph, FORK_A, a_is_above ? GAIN_STEP_UP : GAIN_STEP_DOWN), ==,
                    GAIN_NONE);
}

static void
test_highlight (void)
{
  g_autoptr (GainGraph) graph = lay_out_xml (FORK_XML);
  g_autoptr (GainHighlight) highlight = gain_highlight_new (graph, (guint[]){ FORK_G }, 1);
  const bool lit[] = { [FORK_A] = true, [FORK_G] = true, [FORK_S] = true, [FORK_Y] = true, [FORK_Z] = false };

  g_assert_cmpmem (highlight->lit_nodes, graph->n_nodes * sizeof (bool), lit, sizeof lit);
  g_assert_true (highlight->lit_wires[wire_between (graph, FORK_A, FORK_G)]);
  g_assert_true (highlight->lit_wires[wire_between (graph, FORK_S, FORK_Y)]);
  /* Both its ends are lit, and it goes round g. */
  g_assert_false (highlight->lit_wires[wire_between (graph, FORK_A, FORK_S)]);
}

static void
test_view (void)
{
  GainView view = { .width = 400, .height = 300, .zoom = 1 };
  GainBox box = { 1000, 1000, 1800, 1200 };
  GainBox shown;

  gain_view_fit (&view, box, (GainBox){ 0, 0, 400, 300 }, 1);
  shown = gain_view_box_to_surface (&view, box);
  g_assert_true (shown.left == 0 && shown.right == 400 && shown.top == 100 && shown.bottom == 200);

  gain_view_zoom_about (&view, 2, 400, 200);
  shown = gain_view_box_to_surface (&view, box);
  g_assert_true (shown.left == -1200 && shown.right == 400 && shown.bottom == 200);

  view.left = 1e9;
  gain_view_keep_near (&view, box);
  g_assert_true (gain_box_meets (gain_view_get_region (&view), box));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/drawing/find/the-index-agrees-with-a-scan", test_index);
  g_test_add_func ("/drawing/find/points-hit-cards-and-wires", test_hits);
  g_test_add_func ("/drawing/find/steps-follow-wires", test_steps);
  g_test_add_func ("/drawing/find/a-highlight-lights-only-paths-through-its-card", test_highlight);
  g_test_add_func ("/drawing/find/a-view-fits-and-zooms-about-a-point", test_view);

  return g_test_run ();
}
