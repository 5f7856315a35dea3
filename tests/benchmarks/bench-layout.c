/* The layout's speed and crossings beside those of Graphviz's dot. The arguments are folders of netlists. */
#include "drawing/gain-layout-private.h"
#include "gainstage.h"
#include "graphviz.h"
#include "layered.h"
#include "measure.h"

#define SEED 1

typedef struct
{
  guint n_netlists;
  guint ours;
  guint dots;
  guint overlaps;
} Tally;

static GainGraph *
new_layered_graph (guint n_cells)
{
  g_autoptr (GBytes) xml = layered_netlist_xml (n_cells, SEED);
  g_autoptr (GainNetlist) netlist = gain_netlist_new_from_bytes (xml, "layered", NULL);

  return gain_graph_new_for_netlist (netlist);
}

static double
layout_seconds (GainGraph *graph, guint n_runs)
{
  double least = INFINITY;

  for (guint run = 0; run < n_runs; run++)
    {
      double start = measure_seconds ();

      gain_layout_graph (graph);
      least = fmin (least, measure_seconds () - start);
    }
  return least;
}

static void
bench_speed (void)
{
  g_autoptr (GainGraph) small = new_layered_graph (1000);
  g_autoptr (GainGraph) medium = new_layered_graph (10000);
  g_autoptr (GainGraph) large = new_layered_graph (100000);
  double small_seconds = layout_seconds (small, 9);
  double medium_seconds = layout_seconds (medium, 3);
  double large_seconds = layout_seconds (large, 3);

  g_print ("Layout of 1,000 cells: %.1f ms\n", 1000 * small_seconds);
  if (graphviz_is_installed ())
    {
      double dot_seconds = graphviz_seconds (small);

      g_print ("  dot: %.1f s, %.0f times as long (the aim is 100 or more)\n", dot_seconds,
               dot_seconds / small_seconds);
    }
  g_print ("Layout of 10,000 cells: %.0f ms\n", 1000 * medium_seconds);
  g_print ("Layout of 100,000 cells: %.0f ms, %.1f times that (the aim is 15 or less)\n",
           1000 * large_seconds, large_seconds / medium_seconds);
}

static void
tally_netlist (Tally *tally, const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GBytes) xml = g_file_load_bytes (file, NULL, NULL, NULL);
  g_autoptr (GainNetlist) netlist = xml != NULL ? gain_netlist_new_from_bytes (xml, path, NULL) : NULL;
  g_autoptr (GainGraph) graph = NULL;

  if (netlist == NULL)
    {
      g_print ("  %s is not a netlist\n", path);
      return;
    }

  graph = gain_graph_new_for_netlist (netlist);
  gain_layout_graph (graph);
  for (guint a = 0; a < graph->n_nodes; a++)
    for (guint b = 0; b < a; b++)
      tally->overlaps += gain_box_meets (graph->nodes[a].box, graph->nodes[b].box);

  tally->n_netlists++;
  tally->ours += graph_count_crossings (graph);
  tally->dots += graphviz_count_crossings (graph);
}

static void
bench_crossings (const char *folder)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GDir) dir = g_dir_open (folder, 0, &error);
  Tally tally = { 0 };

  g_assert_no_error (error);
  for (const char *name = g_dir_read_name (dir); name != NULL; name = g_dir_read_name (dir))
    if (g_str_has_suffix (name, ".xml"))
      {
        g_autofree char *path = g_build_filename (folder, name, NULL);

        tally_netlist (&tally, path);
      }

  g_print ("%u netlists in %s\n", tally.n_netlists, folder);
  g_print ("  %u crossings against dot's %u (the aim is 1.2 times or less); %u cards overlap\n", tally.ours,
           tally.dots, tally.overlaps);
}

int
main (int argc, char **argv)
{
  bench_speed ();

  if (!graphviz_is_installed ())
    g_print ("dot is not installed, so the comparisons with it are skipped\n");
  else
    for (int i = 1; i < argc; i++)
      bench_crossings (argv[i]);

  return EXIT_SUCCESS;
}
