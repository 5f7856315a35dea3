#include "drawing/gain-view-private.h"

#define LEAST_SHOWN 48

GainBox
gain_view_get_region (const GainView *self)
{
  return (GainBox){ self->left, self->top, self->left + self->width / self->zoom,
                    self->top + self->height / self->zoom };
}

GainBox
gain_view_box_to_surface (const GainView *self, GainBox box)
{
  return (GainBox){ (box.left - self->left) * self->zoom, (box.top - self->top) * self->zoom,
                    (box.right - self->left) * self->zoom, (box.bottom - self->top) * self->zoom };
}

void
gain_view_zoom_about (GainView *self, double zoom, double x, double y)
{
  self->left += x / self->zoom - x / zoom;
  self->top += y / self->zoom - y / zoom;
  self->zoom = zoom;
}

void
gain_view_fit (GainView *self, GainBox box, GainBox room, double max_zoom)
{
  double across = gain_max (room.right - room.left, 1) / (box.right - box.left);
  double down = gain_max (room.bottom - room.top, 1) / (box.bottom - box.top);

  self->zoom = gain_min (gain_min (across, down), max_zoom);
  self->left = gain_box_middle_x (box) - gain_box_middle_x (room) / self->zoom;
  self->top = gain_box_middle_y (box) - gain_box_middle_y (room) / self->zoom;
}

/* What cannot fit is centred. */
static double
clamp_or_centre (double value, double low, double high)
{
  return low <= high ? CLAMP (value, low, high) : (low + high) / 2;
}

void
gain_view_include (GainView *self, GainBox box, GainBox room)
{
  self->left =
      clamp_or_centre (self->left, box.right - room.right / self->zoom, box.left - room.left / self->zoom);
  self->top =
      clamp_or_centre (self->top, box.bottom - room.bottom / self->zoom, box.top - room.top / self->zoom);
}

void
gain_view_keep_near (GainView *self, GainBox bounds)
{
  double least = LEAST_SHOWN / self->zoom;

  self->left =
      clamp_or_centre (self->left, bounds.left + least - self->width / self->zoom, bounds.right - least);
  self->top =
      clamp_or_centre (self->top, bounds.top + least - self->height / self->zoom, bounds.bottom - least);
}
