#include "drawing/gain-card-private.h"

#include "drawing/gain-face-private.h"
#include "drawing/gain-flag-private.h"

#define PORT_RADIUS 3
#define OPEN_PORT_RADIUS 5.5

/* An output's card is a tag that points onward. */
static void
trace_outline (const GainCard *card, double margin)
{
  GainBox box = gain_box_grow (card->box, margin);
  double radius = GAIN_CARD_RADIUS + margin;

  if (!gain_node_is_output (card->node))
    {
      gain_trace_rounded_box (card->cr, box, radius);
      return;
    }

  cairo_new_sub_path (card->cr);
  cairo_arc (card->cr, box.left + radius, box.bottom - radius, radius, G_PI_2, G_PI);
  cairo_arc (card->cr, box.left + radius, box.top + radius, radius, G_PI, 3 * G_PI_2);
  cairo_line_to (card->cr, box.right - GAIN_TAG_POINT - margin / 2, box.top);
  cairo_line_to (card->cr, box.right, gain_box_middle_y (box));
  cairo_line_to (card->cr, box.right - GAIN_TAG_POINT - margin / 2, box.bottom);
  cairo_close_path (card->cr);
}

static void
paint_halo (const GainCard *card)
{
  const GainScene *scene = card->scene;
  GainColor accent = card->palette->accent;

  if (scene->flashing != NULL && scene->flashing[card->index])
    {
      trace_outline (card, 4 + 8 * (1 - scene->flash));
      cairo_set_source_rgba (card->cr, accent.red, accent.green, accent.blue, 0.7 * scene->flash);
      cairo_fill (card->cr);
    }

  if (scene->highlight != NULL && scene->highlight->chosen_nodes[card->index])
    {
      double width = gain_max (2.5, 2 / card->zoom);

      trace_outline (card, 1.6 * width);
      gain_color_set_source (accent, card->cr);
      cairo_set_line_width (card->cr, width);
      cairo_stroke (card->cr);
    }
}

static void
paint_border (const GainCard *card)
{
  GainColor color = card->palette->outline;
  double width = 1;

  if (card->violation != NULL)
    {
      width = gain_max (2.5, 2 / card->zoom);
      color = gain_flag_get_color (card->scene, card->violation->proven);
      cairo_set_dash (card->cr, (double[]){ 2.5 * width, 1.25 * width }, card->violation->proven ? 0 : 2, 0);
    }
  else if (card->node->flawed)
    {
      width = gain_max (1.5, 1.5 / card->zoom);
      color = card->palette->caution;
      cairo_set_dash (card->cr, (double[]){ 3 * width, 2 * width }, 2, 0);
    }
  else if (!card->palette->high_contrast && card->schedule != NULL)
    color = gain_color_mix (card->tint, card->palette->wire, 0.45);

  trace_outline (card, 0);
  gain_color_set_source (gain_card_fade (card, color), card->cr);
  cairo_set_line_width (card->cr, width);
  cairo_stroke (card->cr);
  cairo_set_dash (card->cr, NULL, 0, 0);
}

static void
paint_ring (const GainCard *card, GainPoint at, double radius, GainColor color)
{
  cairo_new_sub_path (card->cr);
  cairo_arc (card->cr, at.x, at.y, radius, 0, 2 * G_PI);
  gain_color_set_source (card->palette->card, card->cr);
  cairo_fill_preserve (card->cr);
  gain_color_set_source (gain_card_fade (card, color), card->cr);
  cairo_set_line_width (card->cr, 1.3);
  cairo_stroke (card->cr);
}

static void
paint_dot (const GainCard *card, GainPoint at)
{
  cairo_arc (card->cr, at.x, at.y, PORT_RADIUS, 0, 2 * G_PI);
  gain_card_fill (card, card->palette->wire);
}

/* A wired port is a dot, and an unwired one a ring. */
static void
paint_ports (const GainCard *card)
{
  const GainGraph *graph = card->scene->graph;
  bool bundled = gain_node_is_bundled (card->node);

  for (guint i = 0; i < card->node->n_edges; i++)
    {
      guint edge = card->node->first_edge + i;

      if (graph->edges[edge].from == GAIN_NONE)
        paint_ring (card, gain_graph_get_edge_end (graph, edge), PORT_RADIUS + 1.5, card->palette->caution);
      else if (i == 0 || !bundled)
        paint_dot (card, gain_graph_get_edge_end (graph, edge));
    }

  if (!gain_node_is_output (card->node))
    paint_dot (card, gain_node_get_outlet (card->node));

  if (card->node->open)
    {
      GainPoint at = gain_node_get_open_port (card->node);

      paint_ring (card, at, OPEN_PORT_RADIUS, card->palette->wire);
      cairo_rectangle (card->cr, at.x - 3, at.y - 0.6, 6, 1.2);
      cairo_rectangle (card->cr, at.x - 0.6, at.y - 3, 1.2, 6);
      gain_card_fill (card, card->palette->dim_text);
    }
}

void
gain_card_paint (const GainScene *scene, cairo_t *cr, guint node, double zoom)
{
  const GainReadings *readings = scene->readings;
  guint net = readings != NULL ? readings->nets[node] : GAIN_NO_NET;
  guint output = readings != NULL ? readings->outputs[node] : GAIN_NONE;
  const GainCard card = {
    .scene = scene,
    .palette = scene->palette,
    .schedule = net != GAIN_NO_NET || output != GAIN_NONE ? readings->schedule : NULL,
    .probe = readings != NULL ? readings->probe : NULL,
    .net = net,
    .output = output,
    .violation = gain_scene_get_violation (scene, node),
    .cr = cr,
    .index = node,
    .node = &scene->graph->nodes[node],
    .box = scene->graph->nodes[node].box,
    .zoom = zoom,
    .tint = gain_scene_get_tint (scene, node),
  };
  bool full = zoom >= GAIN_FULL_ZOOM;
  bool tag = gain_node_is_output (card.node);

  paint_halo (&card);
  trace_outline (&card, 0);
  gain_card_fill (&card, full && !tag && !card.node->chip ? scene->palette->card : card.tint);

  if (zoom >= GAIN_BRIEF_ZOOM)
    gain_face_paint (&card);

  paint_border (&card);
  if (full)
    paint_ports (&card);
  if (full && card.violation != NULL && card.node->chip)
    gain_flag_paint_sign (scene, cr, card.violation->proven, card.box.left - 11, gain_box_middle_y (card.box),
                          7.5);
  else if (full && card.violation != NULL)
    gain_flag_paint (scene, cr, card.violation, card.box);
}
