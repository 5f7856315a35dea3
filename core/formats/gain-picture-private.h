/* A schedule's circuit as the canvas shows it, for a file or a page. It needs no display. */
#pragma once

#include "drawing/gain-scene-private.h"

typedef struct
{
  GainGraph *graph;
  GainReadings *readings;
  GainPalette palette;
  GainPen *pen;
} GainPicture;

/* The error lens shows the output that does worst. */
GainPicture *gain_picture_new (GainSchedule *schedule);
/* Only @net, what feeds it and what it feeds. */
GainPicture *gain_picture_new_focus (const GainPicture *whole, guint net);
void gain_picture_free (GainPicture *self);

/* The graph's bounds, with room for what overhangs its cards. */
GainBox gain_picture_get_extent (const GainPicture *self);
/* Covers the view. One with very many shapes is painted in pixels, @pixel_scale to a unit. */
void gain_picture_paint (const GainPicture *self, cairo_t *cr, GainLens lens, GainView view, int pixel_scale);
void gain_picture_paint_legend (const GainPicture *self, cairo_t *cr, GainLens lens, double x, double y);

/* One sentence, which every picture and report leads with. */
char *gain_picture_dup_verdict (const GainSchedule *schedule);
const char *gain_picture_get_title (const GainSchedule *schedule);

/* A cairo_write_func_t that adds to a GString. */
cairo_status_t gain_picture_append (void *string, const unsigned char *data, unsigned int length);
/* Finishes and destroys @surface. */
bool gain_picture_close_surface (cairo_surface_t *surface, cairo_status_t drawing_status, GError **error);

/* With a title, the verdict and the legend. */
GBytes *gain_schedule_to_svg (GainSchedule *self, GainLens lens, GError **error);
GBytes *gain_schedule_to_png (GainSchedule *self, GainLens lens, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GainPicture, gain_picture_free)
