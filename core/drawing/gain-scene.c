#include "drawing/gain-scene-private.h"

#include "drawing/gain-card-private.h"
#include "drawing/gain-flag-private.h"
#include "drawing/gain-layout-private.h"
#include "drawing/gain-raster-private.h"

#define MAX_VECTOR_WIRES 350
#define MAX_VECTOR_DOTS 300
#define MANY_DOTS 1500
#define MAX_WIRES_AMONG_DOTS 12000 /* more would be a grey haze */
#define MAX_SIGNS 200
#define SIGN_RADIUS 7 /* on the surface */
#define WIRE_WIDTH 1.5
#define MAX_WIRE_WIDTH 10
#define THINNEST 0.9 /* on the surface, like the next */
#define THINNEST_IN_CROWD 0.5
#define MAX_COVERAGE 0.15
#define MIN_WIRE_ALPHA 0.12
#define LABEL_SIZE 11
#define LABEL_HEIGHT 14
#define LABEL_REACH 160 /* of the longest label from its card */

typedef struct
{
  GainColor color;
  double width;
  double alpha;
} WireStyle;

/* One painting of a scene. */
typedef struct
{
  const GainScene *scene;
  const GainView *view;
  cairo_t *cr;
  GArray *nodes; /* those in view */
  GArray *wires; /* likewise; NULL if they are left out */
  double wire_alpha;
} Frame;

GainColor
gain_scene_get_tint (const GainScene *self, guint node)
{
  double level = self->readings != NULL ? self->readings->levels[self->lens][node] : NAN;
  GainColor tint;

  if (isnan (level))
    return self->palette->neutral;

  tint = gain_palette_ramp (self->palette, self->lens, level);
  return self->stale ? gain_color_mix (tint, self->palette->neutral, GAIN_STALE_FADE) : tint;
}

static bool
is_lit (const GainScene *scene, guint wire)
{
  return scene->highlight != NULL && scene->highlight->lit_wires[wire];
}

/* The more of the view that wires would cover, the lighter each is, so that a dense layer stays see-through.
 */
static double
wire_alpha (const GainScene *scene, const GainView *view, const GArray *wires)
{
  GainBox covered = GAIN_BOX_EMPTY;
  GainBox region = gain_view_get_region (view);
  double length = 0;

  if (wires == NULL || wires->len <= MAX_VECTOR_WIRES || scene->palette->high_contrast)
    return 1;

  for (guint i = 0; i < wires->len; i++)
    {
      const GainWire *wire = &scene->graph->wires[g_array_index (wires, guint, i)];
      GainBox box = { gain_max (wire->start_x, region.left),
                      gain_max (gain_min (wire->start_y, wire->end_y), region.top),
                      gain_min (wire->end_x, region.right),
                      gain_min (gain_max (wire->start_y, wire->end_y), region.bottom) };

      covered = gain_box_union (covered, box);
      length += gain_max (box.right - box.left, box.bottom - box.top);
    }

  length *= gain_max (WIRE_WIDTH, THINNEST_IN_CROWD / view->zoom);
  return gain_min (
      gain_max (MAX_COVERAGE * (covered.right - covered.left) * (covered.bottom - covered.top) / length,
                MIN_WIRE_ALPHA),
      1);
}

static WireStyle
wire_style (const Frame *frame, guint wire)
{
  const GainScene *scene = frame->scene;
  const GainPalette *palette = scene->palette;
  bool carries = scene->lens == GAIN_LENS_ERROR && scene->readings != NULL;
  double carried = carries ? scene->readings->carried[wire] : 0;
  guint source = scene->graph->wires[wire].source;
  guint fan_out = scene->graph->first_leaving[source + 1] - scene->graph->first_leaving[source];
  /* A lone wire beside a dense layer is no part of the crowd. */
  WireStyle style = { palette->wire, WIRE_WIDTH, gain_max (frame->wire_alpha, 0.7 / fan_out) };

  if (carries)
    style.width = 1 + (MAX_WIRE_WIDTH - 1) * gain_min (carried, 1);
  if (carried > 0 && !scene->stale)
    style.color = gain_color_mix (style.color, gain_palette_ramp (palette, GAIN_LENS_ERROR, 0.7),
                                  gain_min (3 * sqrt (carried), 1));

  if (is_lit (scene, wire))
    style = (WireStyle){ palette->accent, carries ? style.width : 2, 1 };
  else if (scene->highlight != NULL)
    style.alpha *= 1 - GAIN_FADE;

  style.width = gain_max (style.width, (frame->wires->len > MAX_VECTOR_WIRES ? THINNEST_IN_CROWD : THINNEST)
                                           / frame->view->zoom);
  return style;
}

static void
stroke_wire (const Frame *frame, const GainWire *wire, WireStyle style)
{
  double middle_x = (wire->bend_start_x + wire->bend_end_x) / 2;
  cairo_t *cr = frame->cr;

  cairo_move_to (cr, wire->start_x, wire->start_y);
  cairo_line_to (cr, wire->bend_start_x, wire->start_y);
  cairo_curve_to (cr, middle_x, wire->start_y, middle_x, wire->end_y, wire->bend_end_x, wire->end_y);
  cairo_line_to (cr, wire->end_x, wire->end_y);
  gain_color_set_source (gain_color_mix (frame->scene->palette->background, style.color, style.alpha), cr);
  cairo_set_line_width (cr, style.width);
  cairo_set_line_cap (cr, CAIRO_LINE_CAP_ROUND);
  cairo_stroke (cr);
  cairo_set_line_cap (cr, CAIRO_LINE_CAP_BUTT);
}

/* Into @raster, unless it is NULL. Lit wires lie on top. */
static void
paint_wires (const Frame *frame, GainRaster *raster)
{
  for (int lit = false; lit <= true && frame->wires != NULL; lit++)
    for (guint i = 0; i < frame->wires->len; i++)
      {
        guint wire = g_array_index (frame->wires, guint, i);
        WireStyle style;

        if (is_lit (frame->scene, wire) != lit)
          continue;

        style = wire_style (frame, wire);
        if (raster != NULL)
          gain_raster_add_wire (raster, &frame->scene->graph->wires[wire], style.width, style.color,
                                style.alpha);
        else
          stroke_wire (frame, &frame->scene->graph->wires[wire], style);
      }
}

static void
paint_dots (const Frame *frame, GainRaster *raster)
{
  const GainScene *scene = frame->scene;

  for (guint i = 0; i < frame->nodes->len; i++)
    {
      guint node = g_array_index (frame->nodes, guint, i);
      const GainViolation *violation = gain_scene_get_violation (scene, node);
      /* With no outline, the palest tints would be lost on the background. */
      GainColor color = gain_color_mix (gain_scene_get_tint (scene, node), scene->palette->wire, 0.15);

      if (scene->flashing != NULL && scene->flashing[node])
        color = gain_color_mix (color, scene->palette->accent, scene->flash);
      if (violation != NULL)
        color = gain_flag_get_color (scene, violation->proven);
      else if (gain_scene_is_faded (scene, node))
        color = gain_color_mix (color, scene->palette->background, GAIN_FADE);

      gain_raster_add_dot (raster, scene->graph->nodes[node].box, color);
    }
}

/* @align is 1 for a label that ends at @x, and 0 for one that starts there. */
static void
paint_label (const Frame *frame, guint edge, double x, double y, double align)
{
  const GainScene *scene = frame->scene;
  g_autofree char *label = gain_graph_dup_edge_label (scene->graph, edge);
  guint wire = scene->graph->edges[edge].wire;
  bool lit = wire != GAIN_NONE && is_lit (scene, wire);
  GainTextStyle style = { LABEL_SIZE, false, lit ? scene->palette->text : scene->palette->dim_text, 0.5 };
  double width;

  if (label == NULL)
    return;
  if (scene->highlight != NULL && !lit)
    style.color = gain_color_mix (style.color, scene->palette->background, GAIN_FADE);

  style.max_width = gain_layout_label_width (label) - 2;
  style.shrinks = true;
  width = gain_pen_measure (scene->pen, label, style) + 6;
  x -= align * width;
  gain_fill_rounded_box (frame->cr, (GainBox){ x, y - LABEL_HEIGHT / 2.0, x + width, y + LABEL_HEIGHT / 2.0 },
                         4, scene->palette->background);
  gain_pen_write (scene->pen, frame->cr, label, x + width / 2, y, style);
}

/* A bundle has no room for its weights. They appear at the far ends of the chosen card's wires. */
static void
paint_bundle_labels (const Frame *frame, guint node)
{
  const GainGraph *graph = frame->scene->graph;
  guint chosen = frame->scene->highlight->node;
  GainBox box = graph->nodes[node].box;
  double y = gain_box_middle_y (box);

  if (gain_node_is_bundled (&graph->nodes[chosen]))
    for (guint i = graph->first_leaving[node]; i < graph->first_leaving[node + 1] && y < box.bottom; i++)
      if (graph->edges[graph->leaving[i]].to == chosen)
        {
          paint_label (frame, graph->leaving[i], box.right + 7, y, 0);
          y += LABEL_HEIGHT;
        }

  y = gain_box_middle_y (box);
  if (gain_node_is_bundled (&graph->nodes[node]))
    for (guint i = 0; i < graph->nodes[node].n_edges && y < box.bottom; i++)
      if (graph->edges[graph->nodes[node].first_edge + i].from == chosen)
        {
          paint_label (frame, graph->nodes[node].first_edge + i, box.left - 7, y, 1);
          y += LABEL_HEIGHT;
        }
}

static void
paint_labels (const Frame *frame)
{
  const GainGraph *graph = frame->scene->graph;

  for (guint i = 0; i < frame->nodes->len; i++)
    {
      guint index = g_array_index (frame->nodes, guint, i);
      const GainNode *node = &graph->nodes[index];

      if (!gain_node_is_bundled (node))
        for (guint edge = node->first_edge; edge < node->first_edge + node->n_edges; edge++)
          paint_label (frame, edge, node->box.left - 7,
                       gain_box_middle_y (node->box) + graph->edges[edge].port_offset, 1);
      if (frame->scene->highlight != NULL)
        paint_bundle_labels (frame, index);
    }
}

/* Violations and the selection keep their size on the surface, however small their cards become. */
static void
paint_markers (const Frame *frame, bool as_dots)
{
  const GainScene *scene = frame->scene;
  GainBox region = gain_view_get_region (frame->view);
  double zoom = frame->view->zoom;
  guint n_signs = 0;

  for (guint i = 0; scene->readings != NULL && i < scene->readings->troubled->len && n_signs < MAX_SIGNS; i++)
    {
      guint node = g_array_index (scene->readings->troubled, guint, i);
      GainBox box = scene->graph->nodes[node].box;

      if (gain_box_meets (box, region))
        {
          gain_flag_paint_sign (scene, frame->cr, scene->readings->violations[node]->proven, box.right,
                                box.top, SIGN_RADIUS / zoom);
          n_signs++;
        }
    }

  if (scene->highlight != NULL && as_dots)
    {
      gain_trace_rounded_box (
          frame->cr, gain_box_grow (scene->graph->nodes[scene->highlight->node].box, 5 / zoom), 6 / zoom);
      gain_color_set_source (scene->palette->accent, frame->cr);
      cairo_set_line_width (frame->cr, 2 / zoom);
      cairo_stroke (frame->cr);
    }
}

void
gain_scene_paint (const GainScene *self, cairo_t *cr, const GainView *view, int pixel_scale)
{
  GainBox region = gain_box_grow (gain_view_get_region (view), GAIN_CARD_OVERHANG);
  GainBox label_region = { region.left - LABEL_REACH, region.top, region.right + LABEL_REACH, region.bottom };
  g_autoptr (GArray) nodes = gain_box_index_find (self->graph->node_index, label_region, G_MAXUINT);
  bool as_dots = pixel_scale > 0 && view->zoom < GAIN_BRIEF_ZOOM && nodes->len > MAX_VECTOR_DOTS;
  guint max_wires = as_dots && nodes->len > MANY_DOTS ? MAX_WIRES_AMONG_DOTS : G_MAXUINT;
  g_autoptr (GArray) wires = gain_box_index_find (self->graph->wire_index, region, max_wires);
  bool crowded = as_dots || (pixel_scale > 0 && wires->len > MAX_VECTOR_WIRES);
  g_autoptr (GainRaster) raster =
      crowded ? gain_raster_new (view, pixel_scale, self->palette->background) : NULL;
  const Frame frame = { self, view, cr, nodes, wires, wire_alpha (self, view, wires) };

  cairo_save (cr);
  cairo_rectangle (cr, 0, 0, view->width, view->height);
  cairo_clip (cr);
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);

  as_dots &= raster != NULL;
  if (raster != NULL)
    {
      paint_wires (&frame, raster);
      if (as_dots)
        paint_dots (&frame, raster);
      gain_raster_paint (raster, cr);
    }
  else
    {
      gain_color_set_source (self->palette->background, cr);
      cairo_paint (cr);
    }

  cairo_scale (cr, view->zoom, view->zoom);
  cairo_translate (cr, -view->left, -view->top);
  if (raster == NULL)
    paint_wires (&frame, NULL);
  if (view->zoom >= GAIN_FULL_ZOOM)
    paint_labels (&frame);
  for (guint i = 0; i < nodes->len && !as_dots; i++)
    gain_card_paint (self, cr, g_array_index (nodes, guint, i), view->zoom);
  if (view->zoom < GAIN_FULL_ZOOM)
    paint_markers (&frame, as_dots);

  cairo_restore (cr);
}
