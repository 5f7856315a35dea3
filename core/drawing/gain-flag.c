#include "drawing/gain-flag-private.h"

#include "drawing/gain-figure-private.h"

#include <glib/gi18n-lib.h>

#define RISE 13.5 /* from a card's top to the middle of its flag */

GainColor
gain_flag_get_color (const GainScene *scene, bool proven)
{
  const GainPalette *palette = scene->palette;

  return gain_color_mix (proven ? palette->danger : palette->caution, palette->card,
                         scene->stale ? GAIN_STALE_FADE : 0);
}

void
gain_flag_paint_sign (const GainScene *scene, cairo_t *cr, bool proven, double x, double y, double radius)
{
  const GainPalette *palette = scene->palette;
  GainColor color = gain_flag_get_color (scene, proven);

  cairo_save (cr);
  cairo_translate (cr, x, y);
  cairo_scale (cr, radius / 8, radius / 8);
  cairo_arc (cr, 0, 0, 7.5, 0, 2 * G_PI);
  gain_color_set_source (proven ? color : palette->card, cr);
  cairo_fill_preserve (cr);
  gain_color_set_source (color, cr);
  cairo_set_line_width (cr, 1.7);
  cairo_stroke (cr);

  if (proven)
    {
      cairo_move_to (cr, -3, -3);
      cairo_line_to (cr, 3, 3);
      cairo_move_to (cr, -3, 3);
      cairo_line_to (cr, 3, -3);
      gain_color_set_source (gain_color_ink_on (color), cr);
      cairo_stroke (cr);
    }
  else
    gain_pen_write (scene->pen, cr, "?", 0, 0, (GainTextStyle){ 12, true, color, 0.5 });

  cairo_restore (cr);
}

static char *
dup_flag_text (const GainViolation *violation)
{

  /* Translators: this and the next few stand over a card, with room for about 20 letters. */
  if (!violation->proven)
    return g_strdup (violation->cause == GAIN_CAUSE_CLIPS ? _ ("Unproven: may clip") : _ ("Unproven"));

  switch (gain_violation_get_kind (violation))
    {
    case GAIN_VIOLATION_RANGE:
      if (violation->timed)
        {
          g_autofree char *time = gain_figure_number (violation->time, 3);

          return g_strdup_printf (_ ("Clips at t = %s"), time);
        }
      if (!isfinite (violation->excess_db))
        return g_strdup (_ ("Clips"));
      return g_strdup_printf (_ ("Clips by %.1f dB"), gain_max (violation->excess_db, 0.1));
    case GAIN_VIOLATION_DOMAIN:
      return g_strdup (_ ("Out of its domain"));
    case GAIN_VIOLATION_WEIGHT:
      return g_strdup (_ ("Weight too large"));
    case GAIN_VIOLATION_REFERENCE:
      return g_strdup (_ ("No such reference"));
    case GAIN_VIOLATION_EXPONENT:
      return g_strdup (_ ("Illegal exponent"));
    case GAIN_VIOLATION_FAN_IN:
      return g_strdup (_ ("Too many terms"));
    case GAIN_VIOLATION_CAPACITY:
    case GAIN_VIOLATION_CAPABILITY:
      break;
    }

  return g_strdup (_ ("Not on this target"));
}

void
gain_flag_paint (const GainScene *scene, cairo_t *cr, const GainViolation *violation, GainBox card)
{
  g_autofree char *text = dup_flag_text (violation);
  GainTextStyle style = { 12, true, gain_flag_get_color (scene, violation->proven),
                          .max_width = card.right - card.left - 12, .shrinks = true };

  gain_flag_paint_sign (scene, cr, violation->proven, card.left + 8, card.top - RISE, 7.5);
  gain_pen_write (scene->pen, cr, text, card.left + 20, card.top - RISE, style);
}
