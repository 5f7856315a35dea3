/* One card of a scene. @cr is in the drawing's units. */
#pragma once

#include "drawing/gain-scene-private.h"

/* How far a card's flag, ring and flash reach beyond its box. */
#define GAIN_CARD_OVERHANG 24
/* How far what lies outside the highlight fades into the background. */
#define GAIN_FADE 0.5

/* Shows as much as can be read at @zoom. */
void gain_card_paint (const GainScene *scene, cairo_t *cr, guint node, double zoom);
