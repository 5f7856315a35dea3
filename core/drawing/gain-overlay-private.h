/* What a gesture draws over a scene. @cr is in the view's units, and the places in the drawing's. */
#pragma once

#include "drawing/gain-scene-private.h"

/* From an output's side to an input's. It is dashed until it is @snapped to a port. */
void gain_overlay_paint_wire (
    const GainScene *scene, cairo_t *cr, const GainView *view, GainPoint from, GainPoint to, bool snapped);
/* A ring round the port under the pointer. */
void gain_overlay_paint_socket (const GainScene *scene, cairo_t *cr, const GainView *view, GainPoint at);
/* Between any two opposite corners. */
void gain_overlay_paint_marquee (
    const GainScene *scene, cairo_t *cr, const GainView *view, GainPoint a, GainPoint b);
