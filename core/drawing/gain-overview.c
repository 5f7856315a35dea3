#include "drawing/gain-overview-private.h"

#include "drawing/gain-raster-private.h"

#define MARGIN 6 /* like the next, on the minimap */
#define MIN_MARK 5
#define MAX_ZOOM 0.2
#define MAX_WIRES 1500

GainView
gain_overview_get_view (const GainGraph *graph, double width, double height)
{
  GainView view = { width, height, .zoom = 1 };

  gain_view_fit (&view, graph->bounds, gain_box_grow ((GainBox){ 0, 0, width, height }, -MARGIN), MAX_ZOOM);
  return view;
}

static GainBox
at_least (GainBox box, double size)
{
  double x = gain_box_middle_x (box);
  double y = gain_box_middle_y (box);

  return gain_box_union (box, gain_box_grow ((GainBox){ x, y, x, y }, size / 2));
}

static void
add_graph (GainRaster *raster, const GainScene *scene, double zoom)
{
  const GainGraph *graph = scene->graph;
  const GainPalette *palette = scene->palette;

  for (guint i = 0; i < graph->n_wires && graph->n_wires <= MAX_WIRES; i++)
    if (graph->wires[i].n_users > 0)
      gain_raster_add_wire (raster, &graph->wires[i], 0.6 / zoom, palette->wire, 0.5);

  for (guint node = 0; node < graph->n_nodes; node++)
    gain_raster_add_dot (raster, graph->nodes[node].box,
                         graph->nodes[node].flawed
                             ? palette->caution
                             : gain_color_mix (gain_scene_get_tint (scene, node), palette->wire, 0.3));

  for (guint i = 0; scene->readings != NULL && i < scene->readings->troubled->len; i++)
    {
      guint node = g_array_index (scene->readings->troubled, guint, i);

      gain_raster_add_dot (raster, at_least (graph->nodes[node].box, MIN_MARK / zoom),
                           scene->readings->violations[node]->proven ? palette->danger : palette->caution);
    }
}

cairo_surface_t *
gain_overview_render (const GainScene *scene, const GainView *overview, int pixel_scale)
{
  g_autoptr (GainRaster) raster = gain_raster_new (overview, pixel_scale, scene->palette->card);
  cairo_surface_t *surface =
      cairo_image_surface_create (CAIRO_FORMAT_RGB24, (int) ceil (overview->width * pixel_scale),
                                  (int) ceil (overview->height * pixel_scale));
  cairo_t *cr;

  if (raster == NULL)
    return surface;

  add_graph (raster, scene, overview->zoom);
  cairo_surface_set_device_scale (surface, pixel_scale, pixel_scale);
  cr = cairo_create (surface);
  gain_raster_paint (raster, cr);
  cairo_destroy (cr);
  return surface;
}

void
gain_overview_paint_window (const GainPalette *palette,
                            cairo_t *cr,
                            const GainView *overview,
                            const GainView *view)
{
  GainBox box = at_least (gain_view_box_to_surface (overview, gain_view_get_region (view)), MIN_MARK);
  double left = CLAMP (box.left, 1, overview->width - MIN_MARK);
  double top = CLAMP (box.top, 1, overview->height - MIN_MARK);

  cairo_save (cr);
  cairo_rectangle (cr, left, top, CLAMP (box.right, MIN_MARK, overview->width - 1) - left,
                   CLAMP (box.bottom, MIN_MARK, overview->height - 1) - top);
  cairo_set_source_rgba (cr, palette->accent.red, palette->accent.green, palette->accent.blue, 0.12);
  cairo_fill_preserve (cr);
  gain_color_set_source (palette->accent, cr);
  cairo_set_line_width (cr, 1.5);
  cairo_stroke (cr);
  cairo_restore (cr);
}
