/* The whole graph, small, in a corner of the canvas while some of it is out of view. */
#include "gain-canvas-private.h"

#include "drawing/gain-legend-private.h"
#include "drawing/gain-overview-private.h"

#define WIDTH 136
#define HEIGHT GAIN_LEGEND_HEIGHT
#define RADIUS 8

GainBox
gain_canvas_get_minimap_box (GainCanvas *self)
{
  GainBox region = gain_view_get_region (&self->view);
  double right = self->view.width - GAIN_CANVAS_MARGIN;
  double bottom = self->view.height - GAIN_CANVAS_MARGIN;
  GainBox box = { right - WIDTH, bottom - HEIGHT, right, bottom };
  GainBox bounds;

  if (self->graph == NULL || self->graph->n_nodes == 0 || box.left < WIDTH || box.top < HEIGHT
      || gain_box_meets (box, gain_canvas_get_legend_box (self)))
    return GAIN_BOX_EMPTY;

  /* It stays under a pointer that is dragging it. */
  bounds = self->graph->bounds;
  if (self->drag.kind != GAIN_DRAG_MINIMAP && region.left <= bounds.left && region.top <= bounds.top
      && region.right >= bounds.right && region.bottom >= bounds.bottom)
    return GAIN_BOX_EMPTY;

  return box;
}

static void
trace_frame (cairo_t *cr)
{
  cairo_new_path (cr);
  cairo_arc (cr, WIDTH - RADIUS, RADIUS, RADIUS, -G_PI_2, 0);
  cairo_arc (cr, WIDTH - RADIUS, HEIGHT - RADIUS, RADIUS, 0, G_PI_2);
  cairo_arc (cr, RADIUS, HEIGHT - RADIUS, RADIUS, G_PI_2, G_PI);
  cairo_arc (cr, RADIUS, RADIUS, RADIUS, G_PI, G_PI + G_PI_2);
  cairo_close_path (cr);
}

void
gain_canvas_paint_minimap (GainCanvas *self, const GainScene *scene, cairo_t *cr)
{
  GainBox box = gain_canvas_get_minimap_box (self);

  if (box.left > box.right)
    return;

  if (self->minimap == NULL)
    {
      self->minimap_view = gain_overview_get_view (self->graph, WIDTH, HEIGHT);
      self->minimap =
          gain_overview_render (scene, &self->minimap_view, gtk_widget_get_scale_factor (GTK_WIDGET (self)));
    }

  cairo_save (cr);
  cairo_translate (cr, box.left, box.top);
  trace_frame (cr);
  cairo_clip (cr);
  cairo_set_source_surface (cr, self->minimap, 0, 0);
  cairo_paint (cr);
  gain_overview_paint_window (scene->palette, cr, &self->minimap_view, &self->view);

  trace_frame (cr);
  gain_color_set_source (scene->palette->outline, cr);
  cairo_set_line_width (cr, 2); /* half of it is clipped */
  cairo_stroke (cr);
  cairo_restore (cr);
}

void
gain_canvas_centre_on_minimap (GainCanvas *self, GainPoint point)
{
  GainBox box = gain_canvas_get_minimap_box (self);
  GainView map;
  graphene_point_t wanted;

  if (box.left > box.right)
    return;

  map = gain_overview_get_view (self->graph, WIDTH, HEIGHT);
  wanted = gain_canvas_to_widget (self, (GainPoint){ map.left + (point.x - box.left) / map.zoom,
                                                     map.top + (point.y - box.top) / map.zoom });
  gain_canvas_pan (self, wanted.x - self->view.width / 2, wanted.y - self->view.height / 2);
}

void
gain_canvas_repaint (GainCanvas *self)
{
  g_clear_pointer (&self->minimap, cairo_surface_destroy);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}
