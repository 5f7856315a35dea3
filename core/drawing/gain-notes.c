/* Small print beside a card. */
#include "drawing/gain-face-private.h"
#include "drawing/gain-figure-private.h"

#include <glib/gi18n-lib.h>

#define NOTE_SIZE 11
#define LINE_HEIGHT 14
#define GAP 7

static void
write_note (const GainCard *card, const char *text, double x, double y, bool bold)
{
  GainColor color = bold ? card->palette->text : card->palette->dim_text;

  if (card->scene->stale)
    color = gain_color_mix (color, card->palette->background, GAIN_STALE_FADE);
  gain_pen_write (card->scene->pen, card->cr, text, x, y,
                  (GainTextStyle){ NOTE_SIZE, bold, gain_card_fade (card, color) });
}

/* To the right of an output, where no wire runs. */
static void
paint_probe (const GainCard *card)
{
  g_autofree char *exact = gain_figure_number (gain_simulation_get_exact (card->probe, card->output), 4);
  g_autofree char *decoded = gain_figure_number (gain_simulation_get_decoded (card->probe, card->output), 4);
  g_autofree char *error = gain_figure_number (gain_simulation_get_error (card->probe, card->output), 2);
  /* Translators: this and the next two stand beside an output's card. */
  g_autofree char *exact_line = g_strdup_printf (_ ("exact %s"), exact);
  g_autofree char *decoded_line = g_strdup_printf (_ ("decoded %s"), decoded);
  g_autofree char *error_line = g_strdup_printf (_ ("error %s"), error);
  double x = card->box.right + GAP;
  double y = gain_box_middle_y (card->box);

  write_note (card, exact_line, x, y - LINE_HEIGHT, false);
  write_note (card, decoded_line, x, y, false);
  write_note (card, error_line, x, y + LINE_HEIGHT, true);
}

void
gain_notes_paint (const GainCard *card)
{
  guint n_hidden = card->node->n_hidden;

  if (card->probe != NULL && card->output != GAIN_NONE)
    paint_probe (card);

  if (n_hidden > 0 && !card->node->chip)
    {
      g_autofree char *text = g_strdup_printf (
          g_dngettext (GETTEXT_PACKAGE, "%u operand hidden", "%u operands hidden", n_hidden), n_hidden);

      write_note (card, text, card->box.left + GAP, card->box.bottom + GAP + 5, false);
    }
}
