/* Which part of the graph the canvas shows. */
#include "gain-canvas-private.h"

#include "drawing/gain-card-private.h"
#include "drawing/gain-legend-private.h"

#define MARGIN 12
#define MAX_ZOOM 4
#define MIN_ZOOM 0.1 /* a graph that needs less to fit gets it */
#define MAX_FIT_ZOOM 1.25
#define ZOOM_STEP 1.25
#define REVEAL_ZOOM 0.9

GainBox
gain_canvas_get_legend_box (GainCanvas *self)
{
  double bottom = self->view.height - MARGIN;

  if (self->view.width < GAIN_LEGEND_WIDTH + 2 * MARGIN || self->view.height < 3 * GAIN_LEGEND_HEIGHT)
    return GAIN_BOX_EMPTY;

  return (GainBox){ MARGIN, bottom - GAIN_LEGEND_HEIGHT, MARGIN + GAIN_LEGEND_WIDTH, bottom };
}

static GainBox
whole_room (GainCanvas *self)
{
  return gain_box_grow ((GainBox){ 0, 0, self->view.width, self->view.height }, -MARGIN);
}

static GainBox
room_above_legend (GainCanvas *self)
{
  GainBox room = whole_room (self);

  room.bottom = gain_min (room.bottom, gain_canvas_get_legend_box (self).top);
  return room;
}

/* In the middle if that clears the legend; else above the legend or beside it, whichever shows more. */
static GainView
fitted_view (GainCanvas *self)
{
  GainBox bounds = self->graph->bounds;
  GainBox legend = gain_canvas_get_legend_box (self);
  GainBox beside = whole_room (self);
  GainView view = self->view;
  GainView other = self->view;

  bounds =
      (GainBox){ bounds.left - 6, bounds.top - GAIN_CARD_OVERHANG, bounds.right + 6, bounds.bottom + 12 };
  gain_view_fit (&view, bounds, whole_room (self), MAX_FIT_ZOOM);
  if (!gain_box_meets (gain_view_box_to_surface (&view, bounds), legend))
    return view;

  beside.left = legend.right + MARGIN;
  gain_view_fit (&view, bounds, room_above_legend (self), MAX_FIT_ZOOM);
  gain_view_fit (&other, bounds, beside, MAX_FIT_ZOOM);
  return other.zoom > view.zoom ? other : view;
}

static void
set_view (GainCanvas *self, GainView view, bool fitted)
{
  bool zoomed = view.zoom != self->view.zoom;

  if (!fitted && self->graph != NULL)
    gain_view_keep_near (&view, self->graph->bounds);

  self->view = view;
  self->fitted = fitted;
  gtk_widget_queue_draw (GTK_WIDGET (self));
  if (zoomed)
    g_object_notify (G_OBJECT (self), "zoom");
}

void
gain_canvas_zoom_to_fit (GainCanvas *self)
{
  set_view (self, self->graph != NULL && self->view.width > 0 ? fitted_view (self) : self->view, true);
}

static gboolean
notify_zoom (GtkWidget *widget, GdkFrameClock *clock, gpointer unused)
{
  g_object_notify (G_OBJECT (widget), "zoom");
  return G_SOURCE_REMOVE;
}

void
gain_canvas_resize_view (GainCanvas *self, int width, int height)
{
  double zoom = self->view.zoom;

  self->view.width = width;
  self->view.height = height;
  if (self->fitted && self->graph != NULL)
    self->view = fitted_view (self);

  /* Whoever shows the zoom must not resize in the middle of this allocation. */
  if (self->view.zoom != zoom)
    gtk_widget_add_tick_callback (GTK_WIDGET (self), notify_zoom, NULL, NULL);
}

void
gain_canvas_pan (GainCanvas *self, double dx, double dy)
{
  GainView view = self->view;

  view.left += dx / view.zoom;
  view.top += dy / view.zoom;
  set_view (self, view, false);
}

void
gain_canvas_zoom_about (GainCanvas *self, double zoom, double x, double y)
{
  GainView view = self->view;
  double min_zoom;

  if (self->graph == NULL)
    return;

  min_zoom = gain_min (fitted_view (self).zoom, MIN_ZOOM);
  gain_view_zoom_about (&view, CLAMP (zoom, min_zoom, MAX_ZOOM), x, y);
  set_view (self, view, false);
}

/* About the selected card if it is in view, so that it stays there. */
static void
zoom_to (GainCanvas *self, double zoom)
{
  GainBox anchor = whole_room (self);

  if (self->highlight != NULL)
    {
      GainBox card = gain_view_box_to_surface (&self->view, self->graph->nodes[self->highlight->node].box);

      if (gain_box_meets (card, anchor))
        anchor = card;
    }

  gain_canvas_zoom_about (self, zoom, gain_box_middle_x (anchor), gain_box_middle_y (anchor));
}

double
gain_canvas_get_zoom (GainCanvas *self)
{
  return self->view.zoom;
}

void
gain_canvas_zoom_in (GainCanvas *self)
{
  zoom_to (self, self->view.zoom * ZOOM_STEP);
}

void
gain_canvas_zoom_out (GainCanvas *self)
{
  zoom_to (self, self->view.zoom / ZOOM_STEP);
}

void
gain_canvas_zoom_reset (GainCanvas *self)
{
  zoom_to (self, 1);
}

void
gain_canvas_reveal_node (GainCanvas *self, guint node)
{
  GainBox box = self->graph->nodes[node].box;
  GainView view = self->view;

  if (view.width == 0 || (self->fitted && view.zoom >= GAIN_FULL_ZOOM))
    return;

  if (view.zoom < GAIN_FULL_ZOOM)
    gain_view_fit (&view, box, room_above_legend (self), REVEAL_ZOOM);
  else
    gain_view_include (&view, gain_box_grow (box, 2 * GAIN_CARD_OVERHANG), room_above_legend (self));

  set_view (self, view, false);
}
