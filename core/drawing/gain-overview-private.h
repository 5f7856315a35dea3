/* The minimap's picture: the whole graph, small. */
#pragma once

#include "drawing/gain-scene-private.h"

/* How a minimap of this size shows @graph. Its point (x, y) is the drawing's (left + x / zoom, top + y /
 * zoom). */
GainView gain_overview_get_view (const GainGraph *graph, double width, double height);
/* Keep it until the graph, readings, lens or palette change: it shows no highlight. */
cairo_surface_t *gain_overview_render (const GainScene *scene, const GainView *overview, int pixel_scale);
/* Over that picture, in each frame: the part that @view shows. */
void gain_overview_paint_window (const GainPalette *palette,
                                 cairo_t *cr,
                                 const GainView *overview,
                                 const GainView *view);
