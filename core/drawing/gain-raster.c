#include "drawing/gain-raster-private.h"

#define OPAQUE 256

struct GainRaster
{
  cairo_surface_t *surface;
  guint32 *pixels;
  int size[2]; /* across and down, like the next two */
  int step[2];
  double origin[2];
  double scale;
};

typedef struct
{
  guint32 color;
  double alpha; /* up to OPAQUE */
  double width;
} Brush;

static guint32
pack (GainColor color)
{
  return (guint32) (color.red * 255 + 0.5) << 16 | (guint32) (color.green * 255 + 0.5) << 8
         | (guint32) (color.blue * 255 + 0.5);
}

GainRaster *
gain_raster_new (const GainView *view, int pixel_scale, GainColor background)
{
  int width = (int) ceil (view->width * pixel_scale);
  int height = (int) ceil (view->height * pixel_scale);
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_RGB24, width, height);
  GainRaster *self;
  cairo_t *cr;

  if (cairo_surface_status (surface) != CAIRO_STATUS_SUCCESS)
    {
      cairo_surface_destroy (surface);
      return NULL;
    }

  cairo_surface_set_device_scale (surface, pixel_scale, pixel_scale);
  cr = cairo_create (surface);
  gain_color_set_source (background, cr);
  cairo_paint (cr);
  cairo_destroy (cr);
  cairo_surface_flush (surface);

  self = g_new (GainRaster, 1);
  *self = (GainRaster){
    .surface = surface,
    .pixels = (guint32 *) cairo_image_surface_get_data (surface),
    .size = { width, height },
    .step = { 1, cairo_image_surface_get_stride (surface) / (int) sizeof (guint32) },
    .origin = { view->left, view->top },
    .scale = view->zoom * pixel_scale,
  };

  return self;
}

void
gain_raster_free (GainRaster *self)
{
  cairo_surface_destroy (self->surface);
  g_free (self);
}

/* Red and blue are far enough apart to share one multiplication. */
static inline void
blend (guint32 *pixel, guint32 color, guint32 alpha)
{
  guint32 red_blue = (color & 0xff00ff) * alpha + (*pixel & 0xff00ff) * (OPAQUE - alpha) + 0x800080;
  guint32 green = (color & 0x00ff00) * alpha + (*pixel & 0x00ff00) * (OPAQUE - alpha) + 0x008000;

  *pixel = (red_blue >> 8 & 0xff00ff) | (green >> 8 & 0x00ff00);
}

/* Inks @low … @high of one row or column, each pixel by as much of it as is covered. */
static inline void
add_span (guint32 *line, int step, int size, double low, double high, guint32 color, double alpha)
{
  low = gain_max (low, 0);
  high = gain_min (high, size);
  if (low >= high)
    return;

  for (int i = (int) low; i < high; i++)
    blend (&line[i * step], color, (guint32) (alpha * (gain_min (high, i + 1) - gain_max (low, i))));
}

/* Walks the axis along which the line goes further, and inks a span across it at each pixel. */
static void
add_line (GainRaster *self, const double from[2], const double to[2], Brush brush)
{
  int along = fabs (to[1] - from[1]) > fabs (to[0] - from[0]);
  int across = !along;
  double start = gain_max (gain_min (from[along], to[along]), 0);
  double end = gain_min (gain_max (from[along], to[along]), self->size[along]);
  double slope;
  double half;
  double middle;

  if (start >= end || gain_max (from[across], to[across]) < -brush.width
      || gain_min (from[across], to[across]) > self->size[across] + brush.width)
    return;

  slope = (to[across] - from[across]) / (to[along] - from[along]);
  half = brush.width * sqrt (1 + slope * slope) / 2;
  middle = from[across] + slope * (floor (start + 0.5) + 0.5 - from[along]);
  for (int i = (int) floor (start + 0.5); i + 0.5 <= end; i++)
    {
      add_span (self->pixels + i * self->step[along], self->step[across], self->size[across], middle - half,
                middle + half, brush.color, brush.alpha);
      middle += slope;
    }
}

static void
line_to (GainRaster *self, double pen[2], double x, double y, Brush brush)
{
  double to[2] = { (x - self->origin[0]) * self->scale, (y - self->origin[1]) * self->scale };

  add_line (self, pen, to, brush);
  memcpy (pen, to, sizeof to);
}

void
gain_raster_add_wire (GainRaster *self, const GainWire *wire, double width, GainColor color, double alpha)
{
  Brush brush = { pack (color), alpha * OPAQUE, width * self->scale };
  double pen[2] = { (wire->start_x - self->origin[0]) * self->scale,
                    (wire->start_y - self->origin[1]) * self->scale };
  /* A chord strays from its curve by the square of its length. */
  int n_pieces =
      (int) gain_min (1 + 1.5 * sqrt (fabs (wire->end_y - wire->start_y) * self->scale), GAIN_BEND_PIECES);

  if (wire->shape != GAIN_WIRE_BEND)
    n_pieces = GAIN_BEND_PIECES;

  for (int piece = 0; piece <= n_pieces; piece++)
    {
      double x;
      double y;

      gain_wire_get_bend_point (wire, (double) piece / n_pieces, &x, &y);
      line_to (self, pen, x, y, brush);
    }
  line_to (self, pen, wire->end_x, wire->end_y, brush);
}

void
gain_raster_add_dot (GainRaster *self, GainBox box, GainColor color)
{
  double left = (box.left - self->origin[0]) * self->scale;
  double top = (box.top - self->origin[1]) * self->scale;
  double right = gain_max ((box.right - self->origin[0]) * self->scale, left + 1);
  double bottom = gain_min (gain_max ((box.bottom - self->origin[1]) * self->scale, top + 1), self->size[1]);
  guint32 packed = pack (color);

  top = gain_max (top, 0);
  for (int y = (int) top; y < bottom; y++)
    add_span (self->pixels + y * self->step[1], 1, self->size[0], left, right, packed,
              OPAQUE * (gain_min (bottom, y + 1) - gain_max (top, y)));
}

void
gain_raster_paint (GainRaster *self, cairo_t *cr)
{
  cairo_surface_mark_dirty (self->surface);
  cairo_set_source_surface (cr, self->surface, 0, 0);
  cairo_paint (cr);
}
