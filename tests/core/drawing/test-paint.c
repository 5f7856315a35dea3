#include "designs.h"
#include "drawing/gain-caption-private.h"
#include "drawing/gain-figure-private.h"
#include "drawing/gain-legend-private.h"

#define SIZE 800

/* Fontconfig keeps its patterns until exit, behind offsets that LeakSanitizer cannot follow. */
const char *__lsan_default_suppressions (void);

const char *
__lsan_default_suppressions (void)
{
  return "leak:libfontconfig";
}

typedef struct
{
  GainGraph *graph;
  GainSchedule *schedule;
  GainPalette palette;
  GainScene scene;
  GainView view;
  cairo_surface_t *image;
} Fixture;

/* A made-up schedule: every net swings from zero to the upper rail, and only g is at exponent −2. Of y's
 * error, 60% arises at a and 40% in the ADC. a reaches s by gains of 1 · 3 through g, and of 1 directly. */
static void
set_up (Fixture *fixture, gconstpointer unused)
{
  g_autoptr (GainNetlist) netlist = gain_test_netlist (FORK_XML);
  g_autoptr (GainTarget) target = gain_test_target ("board12", "weights.bits=3", "weights.max=3", NULL);
  GainProgram *program = gain_program_new (netlist, target);
  const GainBudgetTerm terms[] = { { GAIN_SOURCE_DAC_QUANT, FORK_A, 0.3 },
                                   { GAIN_SOURCE_ADC_QUANT, FORK_S, 0.2 } };

  program->scale_log2[FORK_G] = -2;
  memcpy (program->codes, (int[]){ 1, 3, -1 }, 3 * sizeof (int));
  fixture->schedule = gain_schedule_new (netlist, program, GAIN_MODE_PER_NET);
  fixture->schedule->budgets[0] =
      (GainBudget){ .total = 0.5, .n_terms = 2, .terms = g_memdup2 (terms, sizeof terms) };
  for (guint net = 0; net < netlist->n_nets; net++)
    fixture->schedule->swings[net] = (GainInterval){ 0, target->half_span_volts };

  fixture->graph = lay_out (netlist);
  fixture->palette = gain_palette_get (false, false);
  fixture->scene =
      (GainScene){ .graph = fixture->graph, .palette = &fixture->palette, .pen = gain_pen_new (NULL) };
  fixture->view =
      (GainView){ SIZE, SIZE, fixture->graph->bounds.left - 20, fixture->graph->bounds.top - 40, 1 };
  fixture->image = cairo_image_surface_create (CAIRO_FORMAT_RGB24, SIZE, SIZE);
}

static void
tear_down (Fixture *fixture, gconstpointer unused)
{
  cairo_surface_destroy (fixture->image);
  gain_pen_free (fixture->scene.pen);
  gain_graph_free (fixture->graph);
  gain_schedule_unref (fixture->schedule);
}

static void
paint (Fixture *fixture, int pixel_scale)
{
  g_autoptr (GainReadings) readings = gain_readings_new (fixture->scene.graph, fixture->schedule, 0);
  GainScene scene = fixture->scene;
  cairo_t *cr = cairo_create (fixture->image);

  scene.readings = readings;
  gain_scene_paint (&scene, cr, &fixture->view, pixel_scale);
  gain_legend_paint (&scene, cr, 0, SIZE - GAIN_LEGEND_HEIGHT);
  g_assert_cmpint (cairo_status (cr), ==, CAIRO_STATUS_SUCCESS);
  cairo_destroy (cr);
  cairo_surface_flush (fixture->image);
}

static bool
pixel_is (const Fixture *fixture, int x, int y, GainColor color)
{
  const guint32 *pixels = (const guint32 *) cairo_image_surface_get_data (fixture->image);
  guint32 pixel;

  g_assert_true (x >= 0 && x < SIZE && y >= 0 && y < SIZE);
  pixel = pixels[y * SIZE + x];
  return fabs ((pixel >> 16 & 0xff) - 255 * color.red) < 3
         && fabs ((pixel >> 8 & 0xff) - 255 * color.green) < 3
         && fabs ((pixel & 0xff) - 255 * color.blue) < 3;
}

static guint
count_pixels (const Fixture *fixture, GainBox box, GainColor color)
{
  guint count = 0;

  for (int y = (int) box.top; y < (int) box.bottom; y++)
    for (int x = (int) box.left; x < (int) box.right; x++)
      count += pixel_is (fixture, x, y, color);

  return count;
}

static GainBox
card (const Fixture *fixture, guint node)
{
  return gain_view_box_to_surface (&fixture->view, fixture->scene.graph->nodes[node].box);
}

static bool
header_is (const Fixture *fixture, guint node, GainColor color)
{
  return pixel_is (fixture, (int) gain_box_middle_x (card (fixture, node)),
                   (int) card (fixture, node).top + 3, color);
}

static void
test_lenses (Fixture *fixture, gconstpointer unused)
{
  for (int dark = false; dark <= true; dark++)
    {
      const GainPalette *palette = &fixture->palette;

      fixture->palette = gain_palette_get (dark, false);
      fixture->scene.lens = GAIN_LENS_EXPONENT;
      paint (fixture, 1);
      g_assert_true (pixel_is (fixture, 1, 1, palette->background));
      g_assert_true (header_is (fixture, FORK_G, palette->ramps[GAIN_LENS_EXPONENT][0]));
      g_assert_true (header_is (fixture, FORK_S, palette->ramps[GAIN_LENS_EXPONENT][GAIN_RAMP_STOPS - 1]));

      fixture->scene.lens = GAIN_LENS_HEADROOM;
      paint (fixture, 1);
      g_assert_true (header_is (fixture, FORK_S, palette->ramps[GAIN_LENS_HEADROOM][0]));

      fixture->scene.lens = GAIN_LENS_ERROR;
      paint (fixture, 1);
      g_assert_true (header_is (fixture, FORK_A, palette->ramps[GAIN_LENS_ERROR][GAIN_RAMP_STOPS - 1]));
      g_assert_true (header_is (fixture, FORK_M, palette->neutral));
    }
}

static void
test_swing_bar (Fixture *fixture, gconstpointer unused)
{
  GainBox left_half = card (fixture, FORK_S);
  GainBox right_half = left_half;

  left_half.right = right_half.left = gain_box_middle_x (left_half);
  paint (fixture, 1);

  /* The empty part of the bar. */
  g_assert_cmpuint (count_pixels (fixture, left_half, fixture->palette.neutral), >, 200);
  g_assert_cmpuint (count_pixels (fixture, right_half, fixture->palette.neutral), <, 40);
}

static void
test_violations (Fixture *fixture, gconstpointer unused)
{
  const GainViolation violations[] = {
    { GAIN_CAUSE_CLIPS, FORK_S, GAIN_NO_NET, .excess_db = 3, .proven = true },
    { GAIN_CAUSE_CLIPS, FORK_M, GAIN_NO_NET, .excess_db = 3, .proven = false },
    { GAIN_CAUSE_CELLS, GAIN_NO_NET, GAIN_NO_NET, .proven = true },
  };
  GainBox edge;

  g_array_append_vals (fixture->schedule->violations, violations, G_N_ELEMENTS (violations));
  paint (fixture, 1);

  /* In shape as well as colour: one border is solid, and the other dashed. */
  edge = card (fixture, FORK_S);
  edge = (GainBox){ edge.left + 10, edge.bottom, edge.left + 110, edge.bottom + 1 };
  g_assert_cmpuint (count_pixels (fixture, edge, fixture->palette.danger), ==, 100);
  edge = card (fixture, FORK_M);
  edge = (GainBox){ edge.left + 10, edge.bottom, edge.left + 110, edge.bottom + 1 };
  g_assert_cmpuint (count_pixels (fixture, edge, fixture->palette.caution), >, 30);
  g_assert_cmpuint (count_pixels (fixture, edge, fixture->palette.caution), <, 80);

  fixture->view = (GainView){ SIZE, SIZE, -1e5, -1e5, 0.001 };
  fixture->schedule->violations->len = 1;
  paint (fixture, 1);
  g_assert_cmpuint (count_pixels (fixture, (GainBox){ 80, 80, 120, 120 }, fixture->palette.danger), >, 80);
}

static void
test_carried (Fixture *fixture, gconstpointer unused)
{
  const GainGraph *graph = fixture->graph;
  g_autoptr (GainReadings) readings = gain_readings_new (graph, fixture->schedule, 0);
  g_autofree char *caption = gain_caption_wire (graph, readings, wire_between (graph, FORK_G, FORK_S));

  g_assert_cmpfloat_with_epsilon (readings->shares[FORK_A], 0.6, 1e-9);
  g_assert_cmpfloat_with_epsilon (readings->shares[FORK_Y], 0.4, 1e-9);
  g_assert_cmpfloat_with_epsilon (readings->carried[wire_between (graph, FORK_A, FORK_G)], 0.45, 1e-6);
  g_assert_cmpfloat_with_epsilon (readings->carried[wire_between (graph, FORK_A, FORK_S)], 0.15, 1e-6);
  g_assert_cmpfloat_with_epsilon (readings->carried[wire_between (graph, FORK_S, FORK_Y)], 0.6, 1e-6);
  g_assert_cmpfloat (readings->carried[wire_between (graph, FORK_A, FORK_M)], ==, 0);
  g_assert_cmpstr (caption, ==,
                   "g → s\nWeight: 0.5\nRealized: 0.75, with code 3\nCarries about 45% of the error of y");
}

static void
test_unbounded (Fixture *fixture, gconstpointer unused)
{
  g_autoptr (GainReadings) readings = NULL;
  g_autofree char *caption = NULL;

  fixture->schedule->swings[FORK_S] = GAIN_INTERVAL_ALL;
  fixture->schedule->swings[FORK_G] = (GainInterval){ 0, 0 };
  fixture->schedule->budgets[0].total = fixture->schedule->budgets[0].terms[0].error = INFINITY;
  for (fixture->scene.lens = 0; fixture->scene.lens < GAIN_N_LENSES; fixture->scene.lens++)
    paint (fixture, 1);

  readings = gain_readings_new (fixture->graph, fixture->schedule, 0);
  caption = gain_caption_node (fixture->graph, readings, FORK_S);
  gain_assert_contains (caption, "±∞ V");
}

static void
test_other_circuit (Fixture *fixture, gconstpointer unused)
{
  g_autoptr (GainGraph) other = lay_out_xml ("<const id='c' value='1'/><output id='y' from='c'/>");

  g_assert_null (gain_readings_new (other, fixture->schedule, 0));
}

static guint
count_blank_around (const Fixture *fixture, guint node)
{
  GainBox box = card (fixture, node);

  return count_pixels (fixture, gain_box_grow (box, 18), fixture->palette.background)
         - count_pixels (fixture, box, fixture->palette.background);
}

static void
test_odd_names (Fixture *fixture, gconstpointer unused)
{
  g_autofree char *endless = g_strnfill (100000, 'W');
  const char *names[] = { "<b>", "&amp", "%s%n", "Δθ", "one\ntwo\nthree\nfour", "שלום", endless };
  GainTextStyle style = { .size = 13 };

  guint n_blank;

  /* The schedule knows none of these names, and a card without readings has another border. */
  fixture->graph->nodes[FORK_B].name = "plain";
  paint (fixture, 1);
  n_blank = count_blank_around (fixture, FORK_B);
  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      fixture->graph->nodes[FORK_B].name = names[i];
      paint (fixture, 1);
      g_assert_cmpuint (count_blank_around (fixture, FORK_B), ==, n_blank);
    }

  g_assert_cmpfloat (gain_pen_measure (fixture->scene.pen, "<b>x</b>", style), >,
                     4 * gain_pen_measure (fixture->scene.pen, "x", style));
}

/* Cairo is the reference for the painter that stands in for it. */
static void
test_crowded (Fixture *fixture, gconstpointer unused)
{
  GArray *edges = no_edges ();
  g_autoptr (GainGraph) graph = NULL;
  GainBox all = { 0, 0, SIZE, SIZE };
  guint n_inked[2];

  for (guint node = 30; node < 600; node++)
    add_edge (edges, node - 30, node);
  fixture->scene.graph = graph = lay_out_edges (600, edges);
  gain_view_fit (&fixture->view, graph->bounds, gain_box_grow (all, -10), 1);

  for (int pixel_scale = 0; pixel_scale <= 1; pixel_scale++)
    {
      paint (fixture, pixel_scale);
      n_inked[pixel_scale] = SIZE * SIZE - count_pixels (fixture, all, fixture->palette.background);
      for (const GainWire *wire = graph->wires; wire < graph->wires + graph->n_wires; wire++)
        {
          GainBox box = gain_view_box_to_surface (
              &fixture->view, (GainBox){ wire->start_x, wire->start_y, wire->end_x, wire->end_y });

          g_assert_false (pixel_is (fixture, (int) gain_box_middle_x (box), (int) gain_box_middle_y (box),
                                    fixture->palette.background));
        }
    }

  g_assert_cmpfloat_with_epsilon ((double) n_inked[1] / n_inked[0], 1, 0.1);
}

/* Most of the wires start or end outside the view. */
static void
test_inside_a_dense_layer (Fixture *fixture, gconstpointer unused)
{
  g_autoptr (GainGraph) graph = lay_out_dense_layer (64);
  GainBox all = { 0, 0, SIZE, SIZE };

  fixture->scene.graph = graph;
  gain_view_fit (&fixture->view, graph->nodes[96].box, all, 1);
  for (int pixel_scale = 1; pixel_scale <= 2; pixel_scale++)
    {
      paint (fixture, pixel_scale);
      g_assert_true (header_is (fixture, 96, fixture->palette.neutral));
      g_assert_cmpuint (count_pixels (fixture, (GainBox){ 0, 350, 100, 450 }, fixture->palette.background), <,
                        5000);
      g_assert_cmpuint (count_pixels (fixture, (GainBox){ 700, 350, 800, 450 }, fixture->palette.background),
                        ==, 10000);
    }
}

static void
test_palettes (void)
{
  for (int style = 0; style < 4; style++)
    {
      GainPalette palette = gain_palette_get (style % 2 == 1, style >= 2);
      const GainColor inks[] = { palette.text, palette.dim_text, palette.danger, palette.caution };

      for (guint i = 0; i < G_N_ELEMENTS (inks); i++)
        {
          g_assert_cmpfloat (gain_color_contrast (inks[i], palette.card), >=, 4.5);
          g_assert_cmpfloat (gain_color_contrast (inks[i], palette.background), >=, 4.5);
        }

      for (int lens = 0; lens < GAIN_N_LENSES; lens++)
        for (int stop = 1; stop < GAIN_RAMP_STOPS; stop++)
          g_assert_cmpfloat (gain_color_contrast (palette.ramps[lens][stop], palette.background), >,
                             1.2 * gain_color_contrast (palette.ramps[lens][stop - 1], palette.background));
    }
}

static void
assert_figure (char *figure, const char *expected)
{
  g_assert_cmpstr (figure, ==, expected);
  g_free (figure);
}

static void
test_figures (void)
{
  assert_figure (gain_figure_power (-13), "2⁻¹³");
  assert_figure (gain_figure_number (-1e-5, 3), "−1e−5");
  assert_figure (gain_figure_number (2e10, 3), "2e10");
  assert_figure (gain_figure_number (1234, 3), "1234");
  assert_figure (gain_figure_swing ((GainInterval){ -0.601, 0.602 }, 2), "±0.61 V");
  assert_figure (gain_figure_swing ((GainInterval){ -1e-9, 0.3 }, 2), "−0.01…0.3 V");
  assert_figure (gain_figure_swing ((GainInterval){ 0, 0 }, 2), "0 V");
  assert_figure (gain_figure_bound (0.01201, 2), "0.013");
  assert_figure (gain_figure_headroom (-0.001), "−0.1 dB");
  assert_figure (gain_figure_headroom (1.69), "1.6 dB");
  assert_figure (gain_figure_share (0.001), "< 1%");
}

static void
add_test (const char *path, void (*test) (Fixture *, gconstpointer))
{
  g_test_add (path, Fixture, NULL, set_up, test, tear_down);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("/drawing/paint/each-lens-colours-the-cards", test_lenses);
  add_test ("/drawing/paint/the-bar-shows-the-swing", test_swing_bar);
  add_test ("/drawing/paint/violations-show-at-every-zoom", test_violations);
  add_test ("/drawing/paint/forks-divide-the-error-by-gain", test_carried);
  add_test ("/drawing/paint/takes-unbounded-figures", test_unbounded);
  add_test ("/drawing/paint/refuses-another-circuits-schedule", test_other_circuit);
  add_test ("/drawing/paint/odd-names-stay-text-within-their-card", test_odd_names);
  add_test ("/drawing/paint/a-crowded-view-looks-like-its-vectors", test_crowded);
  add_test ("/drawing/paint/wires-are-clipped-to-the-view", test_inside_a_dense_layer);
  g_test_add_func ("/drawing/paint/palettes-read-without-hue", test_palettes);
  g_test_add_func ("/drawing/paint/figures-never-claim-too-much", test_figures);

  return g_test_run ();
}
