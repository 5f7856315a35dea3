#include "drawing/gain-scene-private.h"

#include "drawing/gain-card-private.h"
#include "drawing/gain-flag-private.h"
#include "drawing/gain-hit-private.h"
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
#define RETURN_INK 0.4 /* how much nearer to the text's colour a way back is */
#define LABEL_SIZE 11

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
      GainBox box = gain_wire_get_box (&scene->graph->wires[g_array_index (wires, guint, i)]);

      box = (GainBox){ gain_max (box.left, region.left), gain_max (box.top, region.top),
                       gain_min (box.right, region.right), gain_min (box.bottom, region.bottom) };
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

  if (scene->graph->wires[wire].returns)
    style.color = gain_color_mix (style.color, palette->text, RETURN_INK);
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

/* Further out it grows, up to the room beside a card, so that it can still be seen. */
static void
fill_arrow (cairo_t *cr, GainPoint at, double wire_width, double zoom)
{
  double half = gain_max (3.5 + 0.8 * wire_width, gain_min (3.5 / zoom, GAIN_TRACK_GAP / 2.0));

  cairo_move_to (cr, at.x - 1.2 * half, at.y);
  cairo_line_to (cr, at.x + half, at.y - half);
  cairo_line_to (cr, at.x + 0.5 * half, at.y);
  cairo_line_to (cr, at.x + half, at.y + half);
  cairo_fill (cr);
}

/* A loop's way back is dashed, and has arrows since it runs against all the rest. */
static void
stroke_wire (const Frame *frame, const GainWire *wire, WireStyle style)
{
  GainPoint curves[GAIN_MAX_CURVES][4];
  guint n_curves = gain_wire_get_curves (wire, curves);
  double dashes[] = { 4 + style.width, 2 + 1.8 * style.width };
  cairo_t *cr = frame->cr;
  GainPoint arrow;

  cairo_move_to (cr, wire->start_x, wire->start_y);
  for (guint i = 0; i < n_curves; i++)
    {
      const GainPoint *points = curves[i];

      cairo_line_to (cr, points[0].x, points[0].y);
      cairo_curve_to (cr, points[1].x, points[1].y, points[2].x, points[2].y, points[3].x, points[3].y);
    }
  cairo_line_to (cr, wire->end_x, wire->end_y);
  gain_color_set_source (gain_color_mix (frame->scene->palette->background, style.color, style.alpha), cr);
  cairo_set_line_width (cr, style.width);
  cairo_set_line_cap (cr, CAIRO_LINE_CAP_ROUND);
  cairo_set_dash (cr, dashes, wire->returns ? G_N_ELEMENTS (dashes) : 0, 0);
  cairo_stroke (cr);
  cairo_set_dash (cr, NULL, 0, 0);
  cairo_set_line_cap (cr, CAIRO_LINE_CAP_BUTT);

  if (gain_wire_find_arrow (wire, &arrow))
    fill_arrow (cr, arrow, style.width, frame->view->zoom);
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

        if (is_lit (frame->scene, wire) != lit || frame->scene->graph->wires[wire].n_users == 0)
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
      else if (scene->graph->nodes[node].flawed)
        color = scene->palette->caution;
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
  gain_fill_rounded_box (frame->cr,
                         (GainBox){ x, y - GAIN_LABEL_HEIGHT / 2.0, x + width, y + GAIN_LABEL_HEIGHT / 2.0 },
                         4, scene->palette->background);
  gain_pen_write (scene->pen, frame->cr, label, x + width / 2, y, style);
}

static void
paint_labels (const Frame *frame)
{
  const GainScene *scene = frame->scene;
  g_autoptr (GArray) labels = g_array_new (FALSE, FALSE, sizeof (GainLabel));

  for (guint i = 0; i < frame->nodes->len; i++)
    gain_graph_list_labels (scene->graph, scene->highlight, g_array_index (frame->nodes, guint, i), labels);
  for (guint i = 0; i < labels->len; i++)
    {
      const GainLabel *label = &g_array_index (labels, GainLabel, i);

      paint_label (frame, label->edge, label->at.x, label->at.y, label->align);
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

  for (guint i = 0; scene->highlight != NULL && as_dots && i < MIN (scene->highlight->chosen->len, MAX_SIGNS);
       i++)
    {
      const GArray *chosen = scene->highlight->chosen;
      GainBox box = scene->graph->nodes[g_array_index (chosen, guint, chosen->len - 1 - i)].box;

      gain_trace_rounded_box (frame->cr, gain_box_grow (box, 5 / zoom), 6 / zoom);
      gain_color_set_source (scene->palette->accent, frame->cr);
      cairo_set_line_width (frame->cr, 2 / zoom);
      cairo_stroke (frame->cr);
    }
}

void
gain_scene_paint (const GainScene *self, cairo_t *cr, const GainView *view, int pixel_scale)
{
  GainBox region = gain_box_grow (gain_view_get_region (view), GAIN_CARD_OVERHANG);
  GainBox label_region = { region.left - GAIN_LABEL_REACH, region.top, region.right + GAIN_LABEL_REACH,
                           region.bottom };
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
