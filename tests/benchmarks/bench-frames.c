/* What a frame of the canvas costs while it pans, and how that grows with the design. */
#include "drawing/gain-layout-private.h"
#include "drawing/gain-overview-private.h"
#include "gain-test.h"
#include "gainstage.h"
#include "layered.h"
#include "measure.h"

#define SEED 1
#define WIDTH 1280
#define HEIGHT 800
#define N_FRAMES 20
#define N_RUNS 3
#define PAN_PIXELS 7

typedef struct
{
  double reading_seconds;
  double whole_seconds;
  double drag_seconds;
  double minimap_seconds;
} Costs;

/* The mean frame of a pan from @view, in the best of a few runs. */
static double
frame_seconds (const GainScene *scene, GainView view)
{
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, WIDTH, HEIGHT);
  cairo_t *cr = cairo_create (surface);
  double least = INFINITY;

  for (int run = 0; run < N_RUNS; run++)
    {
      double start = measure_seconds ();

      for (int frame = 0; frame < N_FRAMES; frame++)
        {
          gain_scene_paint (scene, cr, &view, 1);
          view.left += (run % 2 == 0 ? PAN_PIXELS : -PAN_PIXELS) / view.zoom;
        }
      least = fmin (least, (measure_seconds () - start) / N_FRAMES);
    }

  cairo_destroy (cr);
  cairo_surface_destroy (surface);
  return least;
}

static Costs
measure_design (guint n_cells)
{
  g_autoptr (GBytes) xml = layered_netlist_xml (n_cells, SEED);
  g_autoptr (GainNetlist) netlist = gain_netlist_new_from_bytes (xml, "layered", NULL);
  g_autoptr (GainTarget) target = gain_test_target ("board12", NULL);
  g_autoptr (GainSchedule) schedule =
      gain_solve (netlist, target, GAIN_MODE_PER_CHANNEL, GAIN_SOLVE_LIVE, NULL, NULL);
  g_autoptr (GainGraph) graph = gain_graph_new_for_netlist (netlist);
  g_autoptr (GainReadings) readings = NULL;
  g_autoptr (GainPen) pen = gain_pen_new (NULL);
  GainPalette palette = gain_palette_get (false, false);
  GainView view = { WIDTH, HEIGHT, .zoom = 1 };
  GainBox room = { 0, 0, WIDTH, HEIGHT };
  guint middle;
  Costs costs;

  gain_layout_graph (graph);
  readings = gain_readings_new (graph, schedule, 0);
  middle = gain_graph_find_node (graph, gain_box_middle_x (graph->bounds), gain_box_middle_y (graph->bounds),
                                 INFINITY);

  GainScene scene = { .graph = graph, .readings = readings, .palette = &palette, .pen = pen };

  gain_view_fit (&view, graph->nodes[middle].box, room, 1);
  costs.reading_seconds = frame_seconds (&scene, view);
  gain_view_fit (&view, graph->bounds, gain_box_grow (room, -PAN_PIXELS * N_FRAMES), 1);
  costs.whole_seconds = frame_seconds (&scene, view);

  view = gain_overview_get_view (graph, 200, 130);
  costs.minimap_seconds = -measure_seconds ();
  cairo_surface_destroy (gain_overview_render (&scene, &view, 1));
  costs.minimap_seconds += measure_seconds ();

  costs.drag_seconds = -measure_seconds ();
  for (int frame = 0; frame < N_FRAMES; frame++)
    gain_graph_move_nodes (graph, &middle, 1, PAN_PIXELS, PAN_PIXELS);
  costs.drag_seconds = (costs.drag_seconds + measure_seconds ()) / N_FRAMES;
  return costs;
}

int
main (void)
{
  Costs small = measure_design (1000);
  Costs large = measure_design (100000);

  g_print ("A frame of 1,000 cells at reading zoom: %.1f ms\n", 1000 * small.reading_seconds);
  g_print ("100,000 cells\n");
  g_print ("  at reading zoom: %.1f ms, %.2f times that (the aim is 2 or less)\n",
           1000 * large.reading_seconds, large.reading_seconds / small.reading_seconds);
  g_print ("  all in view: %.1f ms, %.2f times that (the aim is 4 or less)\n", 1000 * large.whole_seconds,
           large.whole_seconds / small.reading_seconds);
  g_print ("  the minimap: %.1f ms; a step of a card's drag: %.2f ms\n", 1000 * large.minimap_seconds,
           1000 * large.drag_seconds);
  return EXIT_SUCCESS;
}
