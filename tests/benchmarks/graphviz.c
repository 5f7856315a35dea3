#include "graphviz.h"

#include "measure.h"
#include "scratch-folder.h"

#define POINTS_PER_INCH 72
#define PIECES 24 /* of each cubic */

typedef struct
{
  GainPoint from;
  GainPoint to;
  guint net;
} Segment;

bool
graphviz_is_installed (void)
{
  g_autofree char *path = g_find_program_in_path ("dot");

  return path != NULL;
}

/* Returns what dot printed. */
static char *
run_dot (const GainGraph *graph, double *seconds)
{
  char *folder = scratch_folder_new ();
  g_autofree char *input = g_build_filename (folder, "graph.dot", NULL);
  g_autofree char *output = g_build_filename (folder, "graph.txt", NULL);
  g_autoptr (GString) text =
      g_string_new ("digraph { rankdir=LR; node [shape=box, fixedsize=true, label=\"\"]\n");
  char *plain = NULL;

  for (guint i = 0; i < graph->n_nodes; i++)
    {
      GainBox box = graph->nodes[i].box;

      g_string_append_printf (text, "%u [width=%f, height=%f]\n", i, (box.right - box.left) / POINTS_PER_INCH,
                              (box.bottom - box.top) / POINTS_PER_INCH);
    }
  for (guint i = 0; i < graph->n_edges; i++)
    g_string_append_printf (text, "%u -> %u\n", graph->edges[i].from, graph->edges[i].to);
  g_string_append (text, "}\n");

  g_assert_true (g_file_set_contents (input, text->str, -1, NULL));
  *seconds = measure_program ((const char *[]){ "dot", "-Tplain", "-o", output, input, NULL }, 1).seconds;
  g_assert_true (g_file_get_contents (output, &plain, NULL, NULL));
  scratch_folder_remove (folder);
  return plain;
}

double
graphviz_seconds (const GainGraph *graph)
{
  double seconds;

  g_free (run_dot (graph, &seconds));
  return seconds;
}

static void
line_to (GArray *segments, GainPoint *pen, GainPoint to, guint net)
{
  Segment segment = { *pen, to, net };

  g_array_append_val (segments, segment);
  *pen = to;
}

static void
curve_to (GArray *segments, GainPoint *pen, const GainPoint curve[4], guint net)
{
  for (int piece = 0; piece <= PIECES; piece++)
    {
      double t = (double) piece / PIECES;
      double s = 1 - t;

      line_to (
          segments, pen,
          (GainPoint){
              s * s * (s * curve[0].x + 3 * t * curve[1].x) + t * t * (3 * s * curve[2].x + t * curve[3].x),
              s * s * (s * curve[0].y + 3 * t * curve[1].y) + t * t * (3 * s * curve[2].y + t * curve[3].y) },
          net);
    }
}

/* A point on the line counts as being on one side, so a crossing at a joint is counted once. */
static bool
is_left_of (const Segment *line, GainPoint point)
{
  return (line->to.x - line->from.x) * (point.y - line->from.y)
         > (line->to.y - line->from.y) * (point.x - line->from.x) + 1e-9;
}

static double
left_end (const Segment *segment)
{
  return fmin (segment->from.x, segment->to.x);
}

static int
compare_left_ends (const void *a, const void *b)
{
  return (left_end (a) > left_end (b)) - (left_end (a) < left_end (b));
}

static guint
count_crossings (GArray *segments)
{
  const Segment *end = &g_array_index (segments, Segment, segments->len);
  guint count = 0;

  g_array_sort (segments, compare_left_ends);
  for (const Segment *a = (const Segment *) segments->data; a < end; a++)
    for (const Segment *b = a + 1; b < end && left_end (b) < fmax (a->from.x, a->to.x); b++)
      count += a->net != b->net && is_left_of (a, b->from) != is_left_of (a, b->to)
               && is_left_of (b, a->from) != is_left_of (b, a->to);

  return count;
}

/* "edge TAIL HEAD N X₁ Y₁ … Xₙ Yₙ": the control points of a chain of cubics. */
static void
add_spline (GArray *segments, const char *line)
{
  g_auto (GStrv) words = g_strsplit (line, " ", -1);
  guint net = (guint) g_ascii_strtoull (words[1], NULL, 10);
  gsize n_points = g_ascii_strtoull (words[3], NULL, 10);
  g_autofree GainPoint *points = g_new0 (GainPoint, n_points + 1);
  GainPoint pen;

  for (gsize i = 0; i < n_points; i++)
    points[i] = (GainPoint){ POINTS_PER_INCH * g_ascii_strtod (words[4 + 2 * i], NULL),
                             POINTS_PER_INCH * g_ascii_strtod (words[5 + 2 * i], NULL) };

  pen = points[0];
  for (gsize i = 0; i + 3 < n_points; i += 3)
    curve_to (segments, &pen, points + i, net);
}

guint
graphviz_count_crossings (const GainGraph *graph)
{
  double seconds;
  g_autofree char *plain = run_dot (graph, &seconds);
  g_auto (GStrv) lines = g_strsplit (plain, "\n", -1);
  g_autoptr (GArray) segments = g_array_new (FALSE, FALSE, sizeof (Segment));

  for (char **line = lines; *line != NULL; line++)
    if (g_str_has_prefix (*line, "edge "))
      add_spline (segments, *line);

  return count_crossings (segments);
}

guint
graph_count_crossings (const GainGraph *graph)
{
  g_autoptr (GArray) segments = g_array_new (FALSE, FALSE, sizeof (Segment));

  for (const GainWire *wire = graph->wires; wire < graph->wires + graph->n_wires; wire++)
    {
      GainPoint pen = { wire->start_x, wire->start_y };
      GainPoint curves[GAIN_MAX_CURVES][4];
      guint n_curves = gain_wire_get_curves (wire, curves);

      for (guint i = 0; i < n_curves; i++)
        curve_to (segments, &pen, curves[i], wire->source);
      line_to (segments, &pen, (GainPoint){ wire->end_x, wire->end_y }, wire->source);
    }

  return count_crossings (segments);
}
