/* The marks of a violation. They never fade outside a highlight: one is not to be missed. */
#pragma once

#include "drawing/gain-scene-private.h"

GainColor gain_flag_get_color (const GainScene *scene, bool proven);
/* A cross on a disc if it is proven, else a question mark in a ring. */
void
gain_flag_paint_sign (const GainScene *scene, cairo_t *cr, bool proven, double x, double y, double radius);
/* The sign and a few words, above @card. */
void gain_flag_paint (const GainScene *scene, cairo_t *cr, const GainViolation *violation, GainBox card);
