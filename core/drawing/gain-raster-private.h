/* Wires and dots written straight into pixels. Cairo takes tens of microseconds for a shape, which is too
 * slow for a view that holds thousands. Places and lengths are in the drawing's units. */
#pragma once

#include "drawing/gain-graph-private.h"
#include "drawing/gain-palette-private.h"
#include "drawing/gain-view-private.h"

typedef struct GainRaster GainRaster;

/* NULL if the view is too large for an image. */
GainRaster *gain_raster_new (const GainView *view, int pixel_scale, GainColor background);
void gain_raster_free (GainRaster *self);

void
gain_raster_add_wire (GainRaster *self, const GainWire *wire, double width, GainColor color, double alpha);
/* Never less than a pixel. */
void gain_raster_add_dot (GainRaster *self, GainBox box, GainColor color);
/* @cr is in the view's units. */
void gain_raster_paint (GainRaster *self, cairo_t *cr);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GainRaster, gain_raster_free)
