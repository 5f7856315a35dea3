/* The key to a scene's colours. */
#pragma once

#include "drawing/gain-scene-private.h"

/* The same under every lens, so that changing lens moves nothing. */
#define GAIN_LEGEND_WIDTH 248
#define GAIN_LEGEND_HEIGHT 82

/* With its top left corner at (@x, @y). A scene with no readings has no legend. */
void gain_legend_paint (const GainScene *scene, cairo_t *cr, double x, double y);
