#include "drawing/gain-face-private.h"

#include "drawing/gain-figure-private.h"
#include "drawing/gain-flag-private.h"

#include <glib/gi18n-lib.h>

#define PADDING 9
#define HEADER_HEIGHT 25
#define BAR_HEIGHT 6
#define BAR_OVERSHOOT 6 /* how far a swing that clips sticks out past its rail */
#define MARKER_RADIUS 5
#define FIGURE_ZOOM 0.34 /* below this a card has only its name */
#define NAME_SIZE 13
#define FIGURE_SIZE 11.5
#define VOLT_DIGITS 3

/* For what comes from the schedule, on a ground of @behind. */
static GainColor
figure_color (const GainCard *card, GainColor color, GainColor behind)
{
  return card->scene->stale ? gain_color_mix (color, behind, GAIN_STALE_FADE) : color;
}

static double
write_text (const GainCard *card, const char *text, double x, double y, GainTextStyle style)
{
  style.color = gain_card_fade (card, style.color);
  return gain_pen_write (card->scene->pen, card->cr, text, x, y, style);
}

static bool
is_probed (const GainCard *card)
{
  return card->probe != NULL && card->net != GAIN_NO_NET;
}

/* Where a rewrite has moved a factor onto the net, the power of two alone would misstate its volts. */
static char *
dup_power (const GainCard *card)
{
  g_autofree char *power = gain_figure_power (card->schedule->program->scale_log2[card->net]);

  return g_strconcat (card->scene->readings->factors[card->index] != 1 ? "k·" : "", power, NULL);
}

static char *
dup_probe_volts (const GainCard *card)
{
  g_autofree char *volts =
      gain_figure_volts (gain_simulation_get_volts (card->probe, card->net), VOLT_DIGITS);

  return g_strconcat (gain_simulation_clips (card->probe, card->net) ? "⚠ " : "", volts, NULL);
}

static void
paint_pin (const GainCard *card, double x, double y, GainColor color)
{
  cairo_arc (card->cr, x, y - 2.5, 2.8, 0, 2 * G_PI);
  cairo_rectangle (card->cr, x - 0.6, y - 1, 1.2, 6.5);
  gain_card_fill (card, color);
}

static void
paint_header (const GainCard *card)
{
  GainBox box = card->box;
  GainColor ink = gain_color_ink_on (card->tint);
  double left = box.left + PADDING;
  double right = box.right - PADDING;
  double y = box.top + HEADER_HEIGHT / 2.0;

  cairo_arc (card->cr, box.left + GAIN_CARD_RADIUS, box.top + GAIN_CARD_RADIUS, GAIN_CARD_RADIUS, G_PI,
             3 * G_PI_2);
  cairo_arc (card->cr, box.right - GAIN_CARD_RADIUS, box.top + GAIN_CARD_RADIUS, GAIN_CARD_RADIUS, -G_PI_2,
             0);
  cairo_line_to (card->cr, box.right, box.top + HEADER_HEIGHT);
  cairo_line_to (card->cr, box.left, box.top + HEADER_HEIGHT);
  gain_card_fill (card, card->tint);

  left += 6
          + write_text (card, gain_cell_info (card->node->kind)->symbol, left, y,
                        (GainTextStyle){ NAME_SIZE, false, ink });

  if (card->schedule != NULL)
    {
      const GainProgram *program = card->schedule->program;
      g_autofree char *power = dup_power (card);
      GainColor color = figure_color (card, ink, card->tint);

      right -= 4 + write_text (card, power, right, y, (GainTextStyle){ 15, false, color, .align = 1 });
      if (program->circuit->nets[card->net].pinned)
        {
          paint_pin (card, right - 3, y, color);
          right -= 9;
        }
    }

  write_text (card, card->node->name, left, y,
              (GainTextStyle){ NAME_SIZE, true, ink, .max_width = right - left });
}

static void
paint_marker (const GainCard *card, double x, double y)
{
  bool clips = gain_simulation_clips (card->probe, card->net);

  cairo_move_to (card->cr, x - MARKER_RADIUS, y);
  cairo_line_to (card->cr, x, y - MARKER_RADIUS - 1);
  cairo_line_to (card->cr, x + MARKER_RADIUS, y);
  cairo_line_to (card->cr, x, y + MARKER_RADIUS + 1);
  cairo_close_path (card->cr);
  gain_color_set_source (card->palette->card, card->cr);
  cairo_set_line_width (card->cr, 2);
  cairo_stroke_preserve (card->cr);
  gain_card_fill (
      card, figure_color (card, clips ? card->palette->danger : card->palette->text, card->palette->card));
}

/* The swing between the two rails, with a tick at zero. */
static void
paint_bar (const GainCard *card, double y)
{
  GainInterval swing = card->schedule->swings[card->net];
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
  gain_card_fill (card, card->palette->neutral);
  cairo_rectangle (card->cr, middle + low, y - BAR_HEIGHT / 2.0, high - low, BAR_HEIGHT);
  gain_card_fill (card, color);
  cairo_rectangle (card->cr, middle - half - 1.5, y - BAR_HEIGHT, 1.5, 2 * BAR_HEIGHT);
  cairo_rectangle (card->cr, middle + half, y - BAR_HEIGHT, 1.5, 2 * BAR_HEIGHT);
  gain_card_fill (card, card->palette->text);

  if (is_probed (card))
    {
      double offset = gain_simulation_get_volts (card->probe, card->net) * per_volt;

      paint_marker (card, middle + gain_min (gain_max (offset, -half - BAR_OVERSHOOT), half + BAR_OVERSHOOT),
                    y);
    }
}

/* What the card's colour stands for, in figures. */
static char *
dup_lens_figure (const GainCard *card, GainLens lens)
{
  switch (lens)
    {
    case GAIN_LENS_EXPONENT:
      return dup_power (card);
    case GAIN_LENS_HEADROOM:
      return gain_figure_headroom (gain_schedule_headroom_db (card->schedule, card->net));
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

  return g_strdup (_ (gain_cell_info (node->kind)->title));
}

/* An integrator's last line: where it starts, and how fast it runs. */
static void
paint_state (const GainCard *card)
{
  g_autofree char *initial = gain_figure_number (card->node->range.low, 4);
  /* Translators: an integrator's initial value, where there is little room. */
  g_autofree char *text = g_strdup_printf (_ ("from %s"), initial);
  double y = (card->box.top + HEADER_HEIGHT + card->box.bottom) / 2 + 8.5 + GAIN_STATE_HEIGHT / 2.0;
  double left = card->box.left + PADDING;
  double right = card->box.right - PADDING;

  if (card->schedule != NULL)
    {
      g_autofree char *rate = gain_figure_rate (card->schedule->program->rates[card->net]);
      GainColor color = figure_color (card, card->palette->dim_text, card->palette->card);

      right -=
          7 + write_text (card, rate, right, y, (GainTextStyle){ FIGURE_SIZE, false, color, .align = 1 });
    }
  else
    y -= 8.5;

  write_text (card, text, left, y,
              (GainTextStyle){ FIGURE_SIZE, false, card->palette->dim_text, .max_width = right - left,
                               .shrinks = true });
}

static void
paint_body (const GainCard *card)
{
  GainLens lens = card->scene->lens;
  double y = (card->box.top + HEADER_HEIGHT + card->box.bottom) / 2;
  double left = card->box.left + PADDING;
  double right = card->box.right - PADDING;
  GainTextStyle style = { FIGURE_SIZE, false, card->palette->dim_text, .shrinks = true };
  g_autofree char *text = NULL;

  if (gain_node_integrates (card->node))
    {
      paint_state (card);
      y -= GAIN_STATE_HEIGHT / 2.0;
    }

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

  if (is_probed (card))
    {
      text = dup_probe_volts (card);
      style.bold = true;
      style.color = figure_color (
          card, gain_simulation_clips (card->probe, card->net) ? card->palette->danger : card->palette->text,
          card->palette->card);
    }
  else if (card->schedule == NULL || card->node->kind == GAIN_CELL_CONST)
    text = dup_definition (card->node);
  else
    text = gain_figure_swing (card->schedule->swings[card->net], VOLT_DIGITS);

  style.max_width = right - left;
  write_text (card, text, left, y, style);
}

static char *
dup_total (const GainCard *card)
{
  g_autofree char *total = gain_figure_bound (card->schedule->budgets[card->output].total, 2);

  return g_strconcat (gain_schedule_misses_tolerance (card->schedule, card->output) ? "⚠ " : "",
                      card->schedule->simulated ? "≈ ±" : "±", total, NULL);
}

static void
paint_tag (const GainCard *card)
{
  GainColor ink = gain_color_ink_on (card->tint);
  double left = card->box.left + PADDING;
  double right = card->box.right - GAIN_TAG_POINT - 2;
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
paint_brief_bar (const GainCard *card, double y, GainColor ink)
{
  GainInterval swing = card->schedule->swings[card->net];
  double half = (card->box.right - card->box.left) / 2 - PADDING;
  double per_volt = half / card->schedule->program->target->half_span_volts;
  double middle = gain_box_middle_x (card->box);
  double low = gain_min (gain_max (swing.low * per_volt, -half), half - 3);
  double high = gain_max (gain_min (swing.high * per_volt, half), low + 3);

  cairo_rectangle (card->cr, middle - half, y - BAR_HEIGHT / 2.0, 2 * half, BAR_HEIGHT);
  gain_card_fill (card, gain_color_mix (card->tint, ink, 0.2));
  cairo_rectangle (card->cr, middle + low, y - BAR_HEIGHT / 2.0, high - low, BAR_HEIGHT);
  gain_card_fill (card, gain_color_mix (card->tint, ink, 0.75));
}

/* Further out there is less, in type large enough to read: first a name and one figure, then only a name. */
static void
paint_brief (const GainCard *card)
{
  bool tag = gain_node_is_output (card->node);
  double left = card->box.left + PADDING;
  double right = card->box.right - (tag ? GAIN_TAG_POINT : PADDING);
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

  text = is_probed (card) ? dup_probe_volts (card) : dup_lens_figure (card, card->scene->lens);
  write_text (card, card->node->name, left, y - 18, name);
  write_text (card, gain_cell_info (card->node->kind)->symbol, left, y + 5,
              (GainTextStyle){ 20, false, ink });
  write_text (card, text, right, y + 5, figure);
  paint_brief_bar (card, y + 22, figure.color);
}

/* One line: a name, and the figure that matters most. */
static void
paint_chip (const GainCard *card)
{
  GainColor ink = gain_color_ink_on (card->tint);
  double left = card->box.left + PADDING;
  double right = card->box.right - PADDING;
  double y = gain_box_middle_y (card->box);

  if (card->schedule != NULL)
    {
      g_autofree char *text =
          is_probed (card) ? dup_probe_volts (card) : dup_lens_figure (card, card->scene->lens);

      right -= 4
               + write_text (
                   card, text, right, y,
                   (GainTextStyle){ NAME_SIZE, false, figure_color (card, ink, card->tint), .align = 1 });
    }

  write_text (card, card->node->name, left, y,
              (GainTextStyle){ NAME_SIZE, true, ink, .max_width = right - left });
}

void
gain_face_paint (const GainCard *card)
{
  if (card->node->chip)
    paint_chip (card);
  else if (card->zoom < GAIN_FULL_ZOOM)
    paint_brief (card);
  else if (gain_node_is_output (card->node))
    paint_tag (card);
  else
    {
      paint_header (card);
      paint_body (card);
    }

  if (card->zoom >= GAIN_FULL_ZOOM)
    gain_notes_paint (card);
}
