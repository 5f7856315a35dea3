#include "drawing/gain-card-private.h"

#include "drawing/gain-figure-private.h"
#include "drawing/gain-flag-private.h"

#include <glib/gi18n-lib.h>

#define RADIUS 8
#define PADDING 9
#define HEADER_HEIGHT 25
#define TAG_POINT 12
#define PORT_RADIUS 3
#define BAR_HEIGHT 6
#define BAR_OVERSHOOT 6  /* how far a swing that clips sticks out past its rail */
#define FIGURE_ZOOM 0.34 /* below this a card has only its name */
#define NAME_SIZE 13
#define FIGURE_SIZE 11.5

typedef struct
{
  const GainScene *scene;
  const GainPalette *palette;
  const GainSchedule *schedule; /* or NULL */
  const GainViolation *violation;
  cairo_t *cr;
  guint index;
  const GainNode *node;
  GainBox box;
  double zoom;
  GainColor tint;
} Card;

static GainColor
faded (const Card *card, GainColor color)
{
  return gain_scene_is_faded (card->scene, card->index)
             ? gain_color_mix (color, card->palette->background, GAIN_FADE)
             : color;
}

/* For what comes from the schedule, on a ground of @behind. */
static GainColor
figure_color (const Card *card, GainColor color, GainColor behind)
{
  return card->scene->stale ? gain_color_mix (color, behind, GAIN_STALE_FADE) : color;
}

static double
write_text (const Card *card, const char *text, double x, double y, GainTextStyle style)
{
  style.color = faded (card, style.color);
  return gain_pen_write (card->scene->pen, card->cr, text, x, y, style);
}

static void
fill (const Card *card, GainColor color)
{
  gain_color_set_source (faded (card, color), card->cr);
  cairo_fill (card->cr);
}

/* An output's card is a tag that points onward. */
static void
trace_outline (const Card *card, double margin)
{
  GainBox box = gain_box_grow (card->box, margin);
  double radius = RADIUS + margin;

  if (!gain_node_is_output (card->node))
    {
      gain_trace_rounded_box (card->cr, box, radius);
      return;
    }

  cairo_new_sub_path (card->cr);
  cairo_arc (card->cr, box.left + radius, box.bottom - radius, radius, G_PI_2, G_PI);
  cairo_arc (card->cr, box.left + radius, box.top + radius, radius, G_PI, 3 * G_PI_2);
  cairo_line_to (card->cr, box.right - TAG_POINT - margin / 2, box.top);
  cairo_line_to (card->cr, box.right, gain_box_middle_y (box));
  cairo_line_to (card->cr, box.right - TAG_POINT - margin / 2, box.bottom);
  cairo_close_path (card->cr);
}

static void
paint_halo (const Card *card)
{
  const GainScene *scene = card->scene;
  GainColor accent = card->palette->accent;

  if (scene->flashing != NULL && scene->flashing[card->index])
    {
      trace_outline (card, 4 + 8 * (1 - scene->flash));
      cairo_set_source_rgba (card->cr, accent.red, accent.green, accent.blue, 0.7 * scene->flash);
      cairo_fill (card->cr);
    }

  if (scene->highlight != NULL && scene->highlight->node == card->index)
    {
      double width = gain_max (2.5, 2 / card->zoom);

      trace_outline (card, 1.6 * width);
      gain_color_set_source (accent, card->cr);
      cairo_set_line_width (card->cr, width);
      cairo_stroke (card->cr);
    }
}

static void
paint_border (const Card *card)
{
  GainColor color = card->palette->outline;
  double width = 1;

  if (card->violation != NULL)
    {
      width = gain_max (2.5, 2 / card->zoom);
      color = gain_flag_get_color (card->scene, card->violation->proven);
      cairo_set_dash (card->cr, (double[]){ 2.5 * width, 1.25 * width }, card->violation->proven ? 0 : 2, 0);
    }
  else if (!card->palette->high_contrast && card->schedule != NULL)
    color = gain_color_mix (card->tint, card->palette->wire, 0.45);

  trace_outline (card, 0);
  gain_color_set_source (faded (card, color), card->cr);
  cairo_set_line_width (card->cr, width);
  cairo_stroke (card->cr);
  cairo_set_dash (card->cr, NULL, 0, 0);
}

static void
paint_ports (const Card *card)
{
  const GainEdge *edges = card->scene->graph->edges + card->node->first_edge;
  guint n_ports = gain_node_is_bundled (card->node) ? 1 : card->node->n_edges;
  double y = gain_box_middle_y (card->box);

  for (guint i = 0; i < n_ports; i++)
    {
      cairo_new_sub_path (card->cr);
      cairo_arc (card->cr, card->box.left, y + edges[i].port_offset, PORT_RADIUS, 0, 2 * G_PI);
    }

  if (!gain_node_is_output (card->node))
    {
      cairo_new_sub_path (card->cr);
      cairo_arc (card->cr, card->box.right, y, PORT_RADIUS, 0, 2 * G_PI);
    }

  fill (card, card->palette->wire);
}

static void
paint_pin (const Card *card, double x, double y, GainColor color)
{
  cairo_arc (card->cr, x, y - 2.5, 2.8, 0, 2 * G_PI);
  cairo_rectangle (card->cr, x - 0.6, y - 1, 1.2, 6.5);
  fill (card, color);
}

static void
paint_header (const Card *card)
{
  GainBox box = card->box;
  GainColor ink = gain_color_ink_on (card->tint);
  double left = box.left + PADDING;
  double right = box.right - PADDING;
  double y = box.top + HEADER_HEIGHT / 2.0;

  cairo_arc (card->cr, box.left + RADIUS, box.top + RADIUS, RADIUS, G_PI, 3 * G_PI_2);
  cairo_arc (card->cr, box.right - RADIUS, box.top + RADIUS, RADIUS, -G_PI_2, 0);
  cairo_line_to (card->cr, box.right, box.top + HEADER_HEIGHT);
  cairo_line_to (card->cr, box.left, box.top + HEADER_HEIGHT);
  fill (card, card->tint);

  left += 6
          + write_text (card, gain_cell_info (card->node->kind)->symbol, left, y,
                        (GainTextStyle){ NAME_SIZE, false, ink });

  if (card->schedule != NULL)
    {
      const GainProgram *program = card->schedule->program;
      g_autofree char *power = gain_figure_power (program->scale_log2[card->node->net]);
      GainColor color = figure_color (card, ink, card->tint);

      right -= 4 + write_text (card, power, right, y, (GainTextStyle){ 15, false, color, .align = 1 });
      if (program->circuit->nets[card->node->net].pinned)
        {
          paint_pin (card, right - 3, y, color);
          right -= 9;
        }
    }

  write_text (card, card->node->name, left, y,
              (GainTextStyle){ NAME_SIZE, true, ink, .max_width = right - left });
}

/* The swing between the two rails, with a tick at zero. */
static void
paint_bar (const Card *card, double y)
{
  GainInterval swing = card->schedule->swings[card->node->net];
  double half = (card->box.right - card->box.left) / 2 - PADDING - 3;
  double per_volt = half / card->schedule->program->target->half_span_volts;
  double middle = gain_box_middle_x (card->box);
  double low = gain_min (gain_max (swing.low * per_volt, -half - BAR_OVERSHOOT), half + BAR_OVERSHOOT - 2);
  double high = gain_max (gain_min (swing.high * per_volt, half + BAR_OVERSHOOT), low + 2);
  GainColor color =
      figure_color (card, gain_color_mix (card->palette->dim_text, card->tint, 0.45), card->palette->card);

  if (card->violation != NULL && card->violation->cause == GAIN_CAUSE_CLIPS)
    color = gain_flag_get_color (card->scene, card->violation->proven);

  cairo_rectangle (card->cr, middle - half, y - BAR_HEIGHT / 2.0, 2 * half, BAR_HEIGHT);
  cairo_rectangle (card->cr, middle - 0.5, y - BAR_HEIGHT / 2.0 - 2, 1, BAR_HEIGHT + 4);
  fill (card, card->palette->neutral);
  cairo_rectangle (card->cr, middle + low, y - BAR_HEIGHT / 2.0, high - low, BAR_HEIGHT);
  fill (card, color);
  cairo_rectangle (card->cr, middle - half - 1.5, y - BAR_HEIGHT, 1.5, 2 * BAR_HEIGHT);
  cairo_rectangle (card->cr, middle + half, y - BAR_HEIGHT, 1.5, 2 * BAR_HEIGHT);
  fill (card, card->palette->text);
}

/* What the card's colour stands for, in figures. */
static char *
dup_lens_figure (const Card *card, GainLens lens)
{
  switch (lens)
    {
    case GAIN_LENS_EXPONENT:
      return gain_figure_power (card->schedule->program->scale_log2[card->node->net]);
    case GAIN_LENS_HEADROOM:
      return gain_figure_headroom (gain_schedule_headroom_db (card->schedule, card->node->net));
    case GAIN_LENS_ERROR:
      break;
    }

  if (card->scene->readings->shares[card->index] > 0)
    return gain_figure_share (card->scene->readings->shares[card->index]);

  return g_strdup ("–");
}

/* What the netlist alone tells of a cell. */
static char *
dup_definition (const GainNode *node)
{
  g_autofree char *low = gain_figure_number (node->range.low, 4);
  g_autofree char *high = gain_figure_number (node->range.high, 4);

  if (node->kind == GAIN_CELL_CONST)
    return g_strconcat ("= ", low, NULL);
  if (node->kind == GAIN_CELL_INPUT)
    return g_strconcat (low, " … ", high, NULL);

  return g_strdup (_(gain_cell_info (node->kind)->title));
}

static void
paint_body (const Card *card)
{
  GainLens lens = card->scene->lens;
  double y = (card->box.top + HEADER_HEIGHT + card->box.bottom) / 2;
  double left = card->box.left + PADDING;
  double right = card->box.right - PADDING;
  GainTextStyle style = { FIGURE_SIZE, false, card->palette->dim_text, .shrinks = true };
  g_autofree char *text = NULL;

  if (card->schedule != NULL)
    {
      g_autofree char *figure = dup_lens_figure (card, lens == GAIN_LENS_ERROR ? lens : GAIN_LENS_HEADROOM);
      bool emphasized = lens != GAIN_LENS_EXPONENT;
      GainColor color =
          figure_color (card, emphasized ? card->palette->text : style.color, card->palette->card);

      paint_bar (card, y - 8);
      y += 8.5;
      right -= 7
               + write_text (card, figure, right, y,
                             (GainTextStyle){ FIGURE_SIZE, emphasized, color, .align = 1 });
      style.color = figure_color (card, style.color, card->palette->card);
    }

  if (card->schedule == NULL || card->node->kind == GAIN_CELL_CONST)
    text = dup_definition (card->node);
  else
    text = gain_figure_swing (card->schedule->swings[card->node->net], 2);

  style.max_width = right - left;
  write_text (card, text, left, y, style);
}

static char *
dup_total (const Card *card)
{
  g_autofree char *total = gain_figure_bound (card->schedule->budgets[card->node->output].total, 2);

  return g_strconcat (gain_schedule_misses_tolerance (card->schedule, card->node->output) ? "⚠ ±" : "±",
                      total, NULL);
}

static void
paint_tag (const Card *card)
{
  GainColor ink = gain_color_ink_on (card->tint);
  double left = card->box.left + PADDING;
  double right = card->box.right - TAG_POINT - 2;
  double y = gain_box_middle_y (card->box);

  if (card->schedule != NULL)
    {
      g_autofree char *text = dup_total (card);
      GainTextStyle style = { FIGURE_SIZE, false, figure_color (card, ink, card->tint),
                              .max_width = right - left, .shrinks = true };

      write_text (card, text, left, y + 9, style);
      y -= 8;
      if (card->scene->lens == GAIN_LENS_ERROR && card->scene->readings->shares[card->index] > 0)
        {
          g_autofree char *share = dup_lens_figure (card, GAIN_LENS_ERROR);

          right -= 4
                   + write_text (card, share, right, y,
                                 (GainTextStyle){ FIGURE_SIZE, true, style.color, .align = 1 });
        }
    }

  write_text (card, card->node->name, left, y,
              (GainTextStyle){ NAME_SIZE, true, ink, .max_width = right - left });
}

/* The swing again, bold and in one ink: the ends of the track are the rails. */
static void
paint_brief_bar (const Card *card, double y, GainColor ink)
{
  GainInterval swing = card->schedule->swings[card->node->net];
  double half = (card->box.right - card->box.left) / 2 - PADDING;
  double per_volt = half / card->schedule->program->target->half_span_volts;
  double middle = gain_box_middle_x (card->box);
  double low = gain_min (gain_max (swing.low * per_volt, -half), half - 3);
  double high = gain_max (gain_min (swing.high * per_volt, half), low + 3);

  cairo_rectangle (card->cr, middle - half, y - BAR_HEIGHT / 2.0, 2 * half, BAR_HEIGHT);
  fill (card, gain_color_mix (card->tint, ink, 0.2));
  cairo_rectangle (card->cr, middle + low, y - BAR_HEIGHT / 2.0, high - low, BAR_HEIGHT);
  fill (card, gain_color_mix (card->tint, ink, 0.75));
}

/* Further out there is less, in type large enough to read: first a name and one figure, then only a name. */
static void
paint_brief (const Card *card)
{
  bool tag = gain_node_is_output (card->node);
  double left = card->box.left + PADDING;
  double right = card->box.right - (tag ? TAG_POINT : PADDING);
  double y = gain_box_middle_y (card->box);
  GainColor ink = gain_color_ink_on (card->tint);
  GainTextStyle name = { 21, true, ink, 0, right - left };
  GainTextStyle figure = {
    21, false, figure_color (card, ink, card->tint), 1, right - left, .shrinks = true
  };
  g_autofree char *text = NULL;

  if (card->zoom < FIGURE_ZOOM || card->schedule == NULL)
    {
      name.size = card->zoom < FIGURE_ZOOM ? 30 : 23;
      name.align = 0.5;
      write_text (card, card->node->name, (left + right) / 2, y, name);
      return;
    }

  if (tag)
    {
      text =
          card->scene->lens == GAIN_LENS_ERROR ? dup_lens_figure (card, GAIN_LENS_ERROR) : dup_total (card);
      figure.size = 17;
      figure.align = 0;
      write_text (card, card->node->name, left, y - 9, name);
      write_text (card, text, left, y + 11, figure);
      return;
    }

  text = dup_lens_figure (card, card->scene->lens);
  write_text (card, card->node->name, left, y - 18, name);
  write_text (card, gain_cell_info (card->node->kind)->symbol, left, y + 5,
              (GainTextStyle){ 20, false, ink });
  write_text (card, text, right, y + 5, figure);
  paint_brief_bar (card, y + 22, figure.color);
}

void
gain_card_paint (const GainScene *scene, cairo_t *cr, guint node, double zoom)
{
  const Card card = {
    .scene = scene,
    .palette = scene->palette,
    .schedule = scene->readings != NULL ? scene->readings->schedule : NULL,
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
  fill (&card, full && !tag ? scene->palette->card : card.tint);

  if (full && tag)
    paint_tag (&card);
  else if (full)
    {
      paint_header (&card);
      paint_body (&card);
    }
  else if (zoom >= GAIN_BRIEF_ZOOM)
    paint_brief (&card);

  paint_border (&card);
  if (full)
    paint_ports (&card);
  if (full && card.violation != NULL)
    gain_flag_paint (scene, cr, card.violation, card.box);
}
