/* Which part of the graph the canvas shows. */
#include "gain-canvas-private.h"

#include "drawing/gain-card-private.h"
#include "drawing/gain-legend-private.h"

#define MARGIN GAIN_CANVAS_MARGIN
#define MAX_ZOOM 4
#define MIN_ZOOM 0.1 /* a graph that needs less to fit gets it */
#define MAX_FIT_ZOOM 1.25
#define ZOOM_STEP 1.25
#define REVEAL_ZOOM 0.9
#define FOCUS_ZOOM 0.75
#define PROBE_REACH 120 /* of the readings to the right of an output's card */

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
view_of_all (GainCanvas *self)
{
  GainBox bounds = self->graph->bounds;
  GainBox legend = gain_canvas_get_legend_box (self);
  GainBox beside = whole_room (self);
  GainView view = self->view;
  GainView other = self->view;

  bounds =
      (GainBox){ bounds.left - 6, bounds.top - GAIN_CARD_OVERHANG, bounds.right + 6, bounds.bottom + 12 };
  if (self->probing)
    bounds.right += PROBE_REACH;
  gain_view_fit (&view, bounds, whole_room (self), MAX_FIT_ZOOM);
  if (!gain_box_meets (gain_view_box_to_surface (&view, bounds), legend))
    return view;

  beside.left = legend.right + MARGIN;
  gain_view_fit (&view, bounds, room_above_legend (self), MAX_FIT_ZOOM);
  gain_view_fit (&other, bounds, beside, MAX_FIT_ZOOM);
  return other.zoom > view.zoom ? other : view;
}

static bool
has_cards (GainCanvas *self)
{
  return self->graph != NULL && self->graph->n_nodes > 0;
}

/* The focused card, widened to take in its operands, which have their weights beside them. */
static GainBox
focus_row (const GainGraph *focus)
{
  const GainNode *card = &focus->nodes[focus->focus];
  GainBox row = card->box;

  for (guint edge = card->first_edge; edge < card->first_edge + card->n_edges; edge++)
    if (focus->edges[edge].from != GAIN_NONE)
      row.left = gain_min (row.left, focus->nodes[focus->edges[edge].from].box.left);

  return row;
}

/* A focus is for reading, so one that is too large to be read whole is shown round its card. */
static GainView
fitted_view (GainCanvas *self)
{
  GainView view = { self->view.width, self->view.height, 0, 0, 1 };
  GainBox card;

  if (has_cards (self))
    view = view_of_all (self);
  if (self->focus == NULL || view.zoom >= GAIN_FULL_ZOOM)
    return view;

  card = self->focus->nodes[self->focus->focus].box;
  gain_view_fit (&view, self->focus->bounds, whole_room (self), MAX_FIT_ZOOM);
  gain_view_zoom_about (&view, FOCUS_ZOOM, view.width / 2, view.height / 2);
  gain_view_include (&view, focus_row (self->focus), room_above_legend (self));
  gain_view_include (&view, card, room_above_legend (self));
  return view;
}

static void
set_view (GainCanvas *self, GainView view, bool fitted)
{
  bool zoomed = view.zoom != self->view.zoom;

  if (!fitted && has_cards (self))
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

void
gain_canvas_restore_view (GainCanvas *self, GainView view, bool fitted)
{
  view.width = self->view.width;
  view.height = self->view.height;
  if (fitted)
    gain_canvas_zoom_to_fit (self);
  else
    set_view (self, view, false);
}

/* Of the last selected card, in the drawing; empty with none. */
static GainBox
selected_box (GainCanvas *self)
{
  guint node = gain_canvas_get_selected_node (self);

  return node != GAIN_NONE ? self->graph->nodes[node].box : GAIN_BOX_EMPTY;
}

static bool
shows_selection (GainCanvas *self)
{
  GainBox region = gain_view_get_region (&self->view);
  GainBox card = selected_box (self);

  return card.left <= card.right && card.left >= region.left && card.right <= region.right
         && card.top >= region.top && card.bottom <= region.bottom;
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
  bool showed_selection = shows_selection (self);

  self->view.width = width;
  self->view.height = height;
  if (self->fitted && self->graph != NULL)
    self->view = fitted_view (self);
  else if (showed_selection && !shows_selection (self) && self->drag.kind == GAIN_DRAG_NONE)
    gain_view_include (&self->view, selected_box (self), whole_room (self));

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

  if (!has_cards (self))
    return;

  min_zoom = gain_min (view_of_all (self).zoom, MIN_ZOOM);
  gain_view_zoom_about (&view, CLAMP (zoom, min_zoom, MAX_ZOOM), x, y);
  set_view (self, view, false);
}

/* About the selected card if it is in view, so that it stays there. */
static void
zoom_to (GainCanvas *self, double zoom)
{
  GainBox anchor = whole_room (self);

  if (gain_canvas_get_selected_node (self) != GAIN_NONE)
    {
      GainBox card = gain_view_box_to_surface (&self->view, selected_box (self));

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

graphene_point_t
gain_canvas_to_widget (GainCanvas *self, GainPoint point)
{
  GainBox spot = gain_view_box_to_surface (&self->view, (GainBox){ point.x, point.y, point.x, point.y });

  return GRAPHENE_POINT_INIT (spot.left, spot.top);
}

void
gain_canvas_keep_selection_in_view (GainCanvas *self)
{
  GainBox card = gain_view_box_to_surface (&self->view, selected_box (self));
  GainView view = self->view;

  if (gain_canvas_get_selected_node (self) == GAIN_NONE || self->fitted
      || (shows_selection (self) && !gain_box_meets (card, gain_canvas_get_minimap_box (self))))
    return;

  gain_view_include (&view, gain_box_grow (selected_box (self), GAIN_CARD_OVERHANG),
                     room_above_legend (self));
  set_view (self, view, false);
}

void
gain_canvas_reveal_selection (GainCanvas *self)
{
  GainBox box = selected_box (self);
  GainView view = self->view;

  self->reveal_pending = self->graph == NULL;
  if (box.left > box.right || view.width == 0 || (self->fitted && view.zoom >= GAIN_FULL_ZOOM))
    return;

  if (view.zoom < GAIN_FULL_ZOOM)
    gain_view_fit (&view, box, room_above_legend (self), REVEAL_ZOOM);
  else
    gain_view_include (&view, gain_box_grow (box, 2 * GAIN_CARD_OVERHANG), room_above_legend (self));

  set_view (self, view, false);
}
