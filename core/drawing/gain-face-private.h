/* What is written and charted on a card, and in small print under it. */
#pragma once

#include "drawing/gain-card-private.h"

#define GAIN_CARD_RADIUS 8
#define GAIN_TAG_POINT 12

/* One painting of a card. */
typedef struct
{
  const GainScene *scene;
  const GainPalette *palette;
  const GainSchedule *schedule; /* NULL if it says nothing of this card */
  const GainSimulation *probe;  /* or NULL */
  guint net;                    /* of the circuit, like the next */
  guint output;
  const GainViolation *violation;
  cairo_t *cr;
  guint index;
  const GainNode *node;
  GainBox box;
  double zoom;
  GainColor tint;
} GainCard;

void gain_face_paint (const GainCard *card);
void gain_notes_paint (const GainCard *card);

static inline GainColor
gain_card_fade (const GainCard *card, GainColor color)
{
  return gain_scene_is_faded (card->scene, card->index)
             ? gain_color_mix (color, card->palette->background, GAIN_FADE)
             : color;
}

static inline void
gain_card_fill (const GainCard *card, GainColor color)
{
  gain_color_set_source (gain_card_fade (card, color), card->cr);
  cairo_fill (card->cr);
}
