/* Dragging on the canvas. What the press was on decides what the drag does. */
#include "gain-canvas-private.h"

#include "drawing/gain-layout-private.h"
#include "drawing/gain-overlay-private.h"

#include <glib/gi18n.h>

#define MAX_SCROLL_PX 20 /* in a frame */
#define SCROLL_GAIN 0.25 /* for each pixel that the pointer is beyond the edge */

static void
move_cards_to (GainCanvas *self, GainPoint offset)
{
  const GArray *chosen = self->highlight->chosen;

  gain_graph_move_nodes (self->graph, (guint *) chosen->data, chosen->len, offset.x - self->drag.moved.x,
                         offset.y - self->drag.moved.y);
  self->drag.moved = offset;
}

static void
follow_pointer (GainCanvas *self)
{
  GainDrag *drag = &self->drag;
  GainPoint point = gain_canvas_to_drawing (self, drag->pointer);

  switch (drag->kind)
    {
    case GAIN_DRAG_PAN:
      gain_canvas_pan (self, (drag->start.x - point.x) * self->view.zoom,
                       (drag->start.y - point.y) * self->view.zoom);
      break;
    case GAIN_DRAG_MINIMAP:
      gain_canvas_centre_on_minimap (self, drag->pointer);
      break;
    case GAIN_DRAG_MOVE:
      move_cards_to (self, (GainPoint){ round (point.x - drag->start.x), round (point.y - drag->start.y) });
      break;
    case GAIN_DRAG_WIRE:
      drag->target = gain_canvas_find_wire_target (self, point);
      break;
    case GAIN_DRAG_NONE:
    case GAIN_DRAG_CANCELLED:
    case GAIN_DRAG_MARQUEE:
    default:
      break;
    }
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static double
scroll_step (double position, double size)
{
  return CLAMP (SCROLL_GAIN * (position - CLAMP (position, 0, size)), -MAX_SCROLL_PX, MAX_SCROLL_PX);
}

static gboolean
scroll_at_edge (GtkWidget *widget, GdkFrameClock *clock, gpointer unused)
{
  GainCanvas *self = GAIN_CANVAS (widget);
  double dx = scroll_step (self->drag.pointer.x, self->view.width);
  double dy = scroll_step (self->drag.pointer.y, self->view.height);

  if (dx != 0 || dy != 0)
    {
      gain_canvas_pan (self, dx, dy);
      follow_pointer (self);
    }
  return G_SOURCE_CONTINUE;
}

static GainDragKind
choose_kind (GainCanvas *self, GtkGesture *gesture)
{
  GdkModifierType modifiers = gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (gesture));
  const GainHit *hit = &self->drag.pressed;

  if (hit->minimap)
    return GAIN_DRAG_MINIMAP;
  if (!gain_canvas_shows_source (self)
      || gtk_gesture_single_get_current_button (GTK_GESTURE_SINGLE (gesture)) != GDK_BUTTON_PRIMARY)
    return GAIN_DRAG_PAN;
  if (hit->socket.kind != GAIN_SOCKET_NONE)
    return GAIN_DRAG_WIRE;

  /* Far out, the dots leave no background to take hold of. */
  if (hit->node != GAIN_NONE
      && (self->view.zoom >= GAIN_BRIEF_ZOOM || gain_canvas_is_selected (self, hit->node)))
    return GAIN_DRAG_MOVE;

  return (modifiers & (GDK_SHIFT_MASK | GDK_CONTROL_MASK)) != 0 ? GAIN_DRAG_MARQUEE : GAIN_DRAG_PAN;
}

static void
start (GainCanvas *self, GtkGesture *gesture)
{
  GainDragKind kind = choose_kind (self, gesture);
  bool aims = kind == GAIN_DRAG_WIRE || kind == GAIN_DRAG_MARQUEE;

  if (kind == GAIN_DRAG_MOVE && !gain_canvas_is_selected (self, self->drag.pressed.node))
    gain_canvas_select_node (self, self->drag.pressed.node);
  if (aims || kind == GAIN_DRAG_MOVE)
    self->drag.scroll_tick = gtk_widget_add_tick_callback (GTK_WIDGET (self), scroll_at_edge, NULL, NULL);

  self->drag.kind = kind;
  gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
  gtk_widget_set_cursor_from_name (GTK_WIDGET (self), aims ? "crosshair" : "grabbing");
}

static void
stop (GainCanvas *self)
{
  if (self->drag.scroll_tick != 0)
    gtk_widget_remove_tick_callback (GTK_WIDGET (self), self->drag.scroll_tick);
  self->drag = (GainDrag){ .kind = GAIN_DRAG_NONE, .pressed.node = GAIN_NONE };
  gtk_widget_set_cursor (GTK_WIDGET (self), NULL);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

bool
gain_canvas_cancel_drag (GainCanvas *self)
{
  bool dragging = self->drag.kind != GAIN_DRAG_NONE;

  if (self->drag.kind == GAIN_DRAG_MOVE)
    move_cards_to (self, (GainPoint){ 0, 0 });

  /* Also a press that has yet to move, since what it was on may be going. */
  stop (self);
  self->drag.kind = dragging ? GAIN_DRAG_CANCELLED : GAIN_DRAG_NONE;
  self->drag.start.x = NAN;
  return dragging;
}

static void
on_begin (GainCanvas *self, double x, double y)
{
  stop (self);
  self->drag.pressed = gain_canvas_hit_test (self, (GainPoint){ x, y });
  self->drag.start = gain_canvas_to_drawing (self, (GainPoint){ x, y });
}

static void
on_update (GainCanvas *self, double dx, double dy, GtkGesture *gesture)
{
  double x;
  double y;

  if (isnan (self->drag.start.x))
    return;

  gtk_gesture_drag_get_start_point (GTK_GESTURE_DRAG (gesture), &x, &y);
  self->drag.pointer = (GainPoint){ x + dx, y + dy };
  if (self->drag.kind == GAIN_DRAG_NONE
      && gtk_drag_check_threshold (GTK_WIDGET (self), 0, 0, (int) dx, (int) dy))
    start (self, gesture);
  follow_pointer (self);
}

static void
select_between (GainCanvas *self, GainPoint a, GainPoint b)
{
  g_autoptr (GArray) nodes = gain_graph_find_nodes_in (
      self->graph, gain_box_union ((GainBox){ a.x, a.y, a.x, a.y }, (GainBox){ b.x, b.y, b.x, b.y }));

  gain_canvas_extend_selection (self, (guint *) nodes->data, nodes->len);
}

static void
on_end (GainCanvas *self)
{
  GainDrag drag = self->drag;
  GainPoint point = gain_canvas_to_drawing (self, drag.pointer);

  stop (self);
  if (drag.kind == GAIN_DRAG_WIRE)
    gain_canvas_drop_wire (self, drag.pressed.socket, drag.target, point);
  else if (drag.kind == GAIN_DRAG_MARQUEE)
    select_between (self, drag.start, point);
  else if (drag.kind == GAIN_DRAG_MOVE && (drag.moved.x != 0 || drag.moved.y != 0))
    {
      gain_canvas_begin_edit (self, _ ("Move"), NULL);
      gain_document_end_edit (self->document);
    }
}

void
gain_canvas_paint_drag (GainCanvas *self, const GainScene *scene, cairo_t *cr)
{
  GainPoint point = gain_canvas_to_drawing (self, self->drag.pointer);

  if (self->drag.kind == GAIN_DRAG_WIRE)
    gain_canvas_paint_loose_wire (self, scene, cr, point);
  else if (self->drag.kind == GAIN_DRAG_MARQUEE)
    gain_overlay_paint_marquee (scene, cr, &self->view, self->drag.start, point);
  else if (self->drag.kind == GAIN_DRAG_NONE && self->hovered.kind != GAIN_SOCKET_NONE)
    gain_overlay_paint_socket (scene, cr, &self->view, self->hovered.at);
}

void
gain_canvas_add_drag (GainCanvas *self)
{
  GtkGesture *drag = gtk_gesture_drag_new ();

  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (drag), 0);
  g_signal_connect_swapped (drag, "drag-begin", G_CALLBACK (on_begin), self);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_update), self);
  g_signal_connect_swapped (drag, "drag-end", G_CALLBACK (on_end), self);
  g_signal_connect_swapped (drag, "cancel", G_CALLBACK (gain_canvas_cancel_drag), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (drag));
}
