/* Focuses, highlights, and readings on graphs other than the circuit's own. */
#include "designs.h"
#include "drawing/gain-caption-private.h"
#include "drawing/gain-hit-private.h"
#include "gainstage.h"

#define N_INPUTS 30
#define N_UNITS 5

static GainSchedule *
solve (GainNetlist *netlist)
{
  g_autoptr (GainTarget) target = gain_test_target ("board12", NULL);

  return gain_solve (netlist, target, GAIN_MODE_PER_CHANNEL, GAIN_SOLVE_LIVE, NULL, NULL);
}

static guint
find_named (const GainGraph *graph, const char *name)
{
  for (guint node = 0; node < graph->n_nodes; node++)
    if (g_str_equal (graph->nodes[node].name, name))
      return node;

  return GAIN_NONE;
}

/* Unit u weighs input i by 100·u + i, and y adds the units up. */
static GainNetlist *
new_network (void)
{
  g_autoptr (GString) xml = g_string_new (NULL);

  for (int i = 1; i <= N_INPUTS; i++)
    g_string_append_printf (xml, "<input id='x%d' min='0' max='1'/>", i);
  for (int unit = 0; unit < N_UNITS; unit++)
    {
      g_string_append_printf (xml, "<sum id='s%d'>", unit);
      for (int i = 1; i <= N_INPUTS; i++)
        g_string_append_printf (xml, "<term from='x%d' weight='%d'/>", i, 100 * unit + i);
      g_string_append_printf (xml, "</sum><tanh id='h%d' from='s%d'/>", unit, unit);
    }
  g_string_append (xml, "<sum id='all'>");
  for (int unit = 0; unit < N_UNITS; unit++)
    g_string_append_printf (xml, "<term from='h%d' weight='0.%d1'/>", unit, unit);
  g_string_append (xml, "</sum><output id='y' from='all'/>");
  return gain_test_netlist (xml->str);
}

static void
test_focus (void)
{
  g_autoptr (GainNetlist) netlist = new_network ();
  g_autoptr (GainGraph) whole = gain_graph_new_for_netlist (netlist);
  g_autoptr (GainGraph) focus = gain_graph_new_focus (whole, find_named (whole, "h2"));
  const GainNode *all = &focus->nodes[find_named (focus, "all")];

  g_assert_cmpuint (focus->n_nodes, ==, N_INPUTS + 4);
  g_assert_cmpstr (focus->nodes[focus->focus].name, ==, "h2");
  g_assert_cmpuint (all->n_hidden, ==, N_UNITS - 1);
  g_assert_cmpuint (focus->edges[all->first_edge].operand, ==, 2);
  for (guint node = 0; node < focus->n_nodes; node++)
    g_assert_cmpstr (focus->nodes[node].name, ==, whole->nodes[focus->whole_nodes[node]].name);

  for (guint input = 0; input < N_INPUTS; input++)
    {
      GainPoint outlet = gain_node_get_outlet (&focus->nodes[input]);
      guint edge = gain_graph_find_weight (focus, NULL, outlet.x + 15, outlet.y, NULL);

      g_assert_cmpuint (edge, !=, GAIN_NONE);
      g_assert_cmpfloat (focus->edges[edge].weight, ==, 201 + input);
    }
}

static void
test_focus_stops (void)
{
  g_autoptr (GainGraph) whole = lay_out_dense_layer (300);
  g_autoptr (GainGraph) focus = gain_graph_new_focus (whole, 0);

  g_assert_cmpuint (focus->n_nodes, ==, 301);
  g_assert_cmpuint (focus->n_edges, ==, 300);
}

static void
test_matched_by_name (void)
{
  g_autoptr (GainNetlist) netlist = gain_test_netlist (FORK_XML);
  g_autoptr (GainSchedule) schedule = solve (netlist);
  g_autoptr (GainDesign) design = gain_design_new_from_netlist (netlist);
  g_autoptr (GainGraph) whole = NULL;
  g_autoptr (GainGraph) focus = NULL;
  g_autoptr (GainReadings) readings = NULL;

  gain_design_begin (design, "Rename", NULL);
  g_assert_true (gain_design_rename (design, gain_design_find_net (design, "b"), "c", NULL));
  gain_design_end (design);
  whole = gain_graph_new_for_design (design, NULL);
  focus = gain_graph_new_focus (whole, find_named (whole, "m"));
  readings = gain_readings_new (focus, schedule, 1);

  g_assert_cmpuint (readings->nets[find_named (focus, "m")], ==, FORK_M);
  g_assert_cmpuint (readings->outputs[find_named (focus, "z")], ==, 1);
  g_assert_cmpuint (readings->nets[find_named (focus, "c")], ==, GAIN_NO_NET);
  g_assert_cmpuint (readings->nodes[FORK_S], ==, GAIN_NONE);
  g_assert_cmpuint (gain_graph_node_of_part (focus, gain_design_find_net (design, "m")), ==, focus->focus);
}

static void
test_rewritten (void)
{
  g_autoptr (GainNetlist) source =
      gain_test_netlist ("<input id='a' min='0' max='1'/><gain id='g' from='a' weight='2'/>"
                         "<gain id='h' from='g' weight='3'/><output id='y' from='h'/>");
  g_autoptr (GainNetlist) circuit = gain_test_netlist (
      "<input id='a' min='0' max='1'/><gain id='h' from='a' weight='3'/><output id='y' from='h'/>");
  g_autoptr (GainTarget) target = gain_test_target ("board12", NULL);
  g_autoptr (GainSchedule) schedule =
      gain_schedule_new (source, gain_program_new (circuit, target), GAIN_MODE_PER_CHANNEL);
  g_autoptr (GainGraph) graph = lay_out (source);
  g_autoptr (GainReadings) readings = NULL;
  g_autofree char *caption = NULL;

  /* a has a zero point, g is merged away, and h carries half its value. */
  schedule->origins = g_memdup2 ((GainOrigin[]){ { 0, 1, -0.5 }, { 2, 0.5, 0 } }, 2 * sizeof (GainOrigin));
  readings = gain_readings_new (graph, schedule, 0);
  caption = gain_caption_node (graph, readings, 2);

  g_assert_cmpuint (readings->nets[0], ==, GAIN_NO_NET);
  g_assert_cmpuint (readings->nets[1], ==, GAIN_NO_NET);
  g_assert_cmpuint (readings->nets[2], ==, 1);
  gain_assert_contains (caption, "k = 0.5");
}

static void
test_probe (void)
{
  g_autoptr (GainNetlist) netlist = gain_test_netlist (FORK_XML);
  g_autoptr (GainSchedule) schedule = solve (netlist);
  g_autoptr (GainSchedule) other = solve (netlist);
  g_autoptr (GainSimulation) probe = gain_simulation_new (schedule, (double[]){ 0.5, 0 }, 2, NULL);
  g_autoptr (GainGraph) graph = lay_out (netlist);
  g_autoptr (GainReadings) readings = gain_readings_new (graph, schedule, 0);
  g_autoptr (GainReadings) other_readings = gain_readings_new (graph, other, 0);
  g_autofree char *caption = NULL;

  gain_readings_set_probe (readings, probe);
  gain_readings_set_probe (other_readings, probe);
  caption = gain_caption_node (graph, readings, FORK_Y);

  gain_assert_contains (caption, "Simulated at the probe: exact 0.375,");
  g_assert_null (other_readings->probe);
}

static void
test_highlights (void)
{
  g_autoptr (GainNetlist) netlist = gain_test_netlist (FORK_XML);
  g_autoptr (GainSchedule) schedule = solve (netlist);
  g_autoptr (GainGraph) graph = lay_out (netlist);
  g_autoptr (GainReadings) readings = gain_readings_new (graph, schedule, 0);
  g_autoptr (GainHighlight) highlight = gain_highlight_new (graph, (guint[]){ FORK_B, FORK_G }, 2);
  g_autoptr (GArray) path = g_array_new (FALSE, FALSE, sizeof (guint));

  g_assert_true (highlight->lit_nodes[FORK_Y] && highlight->lit_nodes[FORK_Z]);
  g_assert_false (highlight->lit_wires[wire_between (graph, FORK_A, FORK_M)]);

  g_array_append_val (path, (guint){ FORK_A });
  gain_highlight_light_path (highlight, graph, readings, path);
  g_assert_true (highlight->lit_wires[wire_between (graph, FORK_A, FORK_G)]);
  g_assert_false (highlight->lit_nodes[FORK_S] || highlight->lit_wires[wire_between (graph, FORK_G, FORK_S)]);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/drawing/focus/shows-each-weight-of-a-unit", test_focus);
  g_test_add_func ("/drawing/focus/keeps-all-of-the-nodes-own-wires", test_focus_stops);
  g_test_add_func ("/drawing/readings/are-matched-by-name", test_matched_by_name);
  g_test_add_func ("/drawing/readings/omit-what-a-rewrite-has-changed", test_rewritten);
  g_test_add_func ("/drawing/readings/take-a-probe-of-their-own-schedule", test_probe);
  g_test_add_func ("/drawing/highlight/lights-a-selection-or-a-path", test_highlights);
  return g_test_run ();
}
