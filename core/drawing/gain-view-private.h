/* Which part of a drawing a surface shows, and how large. */
#pragma once

#include "drawing/gain-box-private.h"

typedef struct
{
  double width; /* of the surface */
  double height;
  double left; /* the drawing's point at the surface's top left corner */
  double top;
  double zoom;
} GainView;

GainBox gain_view_get_region (const GainView *self);
GainBox gain_view_box_to_surface (const GainView *self, GainBox box);

/* The drawing's point under the surface's (@x, @y) stays there. */
void gain_view_zoom_about (GainView *self, double zoom, double x, double y);
/* Shows @box as large as it can, up to @max_zoom, in the middle of @room, a part of the surface. */
void gain_view_fit (GainView *self, GainBox box, GainBox room, double max_zoom);
/* Pans the least that brings @box into @room. */
void gain_view_include (GainView *self, GainBox box, GainBox room);
/* Pans back if @bounds has all but left the surface. */
void gain_view_keep_near (GainView *self, GainBox bounds);
