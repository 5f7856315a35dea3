/* Pointing, clicking, scrolling and pinching on the canvas. */
#include "gain-canvas-private.h"

#include "drawing/gain-caption-private.h"

#include <glib/gi18n.h>

#define CLICK_REACH 5
#define WIRE_END_PX 40 /* how much of a wire, from a card, counts as its end */
#define WHEEL_PAN 60   /* for one click of the wheel */
#define WHEEL_ZOOM 1.2

GainHit
gain_canvas_hit_test (GainCanvas *self, GainPoint point)
{
  GainBox spot = { point.x, point.y, point.x, point.y };
  GainPoint at = gain_canvas_to_drawing (self, point);
  double reach = CLICK_REACH / self->view.zoom;
  GainHit hit = { .node = GAIN_NONE, .weight = GAIN_NONE, .wire_end.wire = GAIN_NONE };

  hit.minimap = gain_box_meets (spot, gain_canvas_get_minimap_box (self));
  if (self->graph == NULL || hit.minimap
      || (self->readings != NULL && gain_box_meets (spot, gain_canvas_get_legend_box (self))))
    return hit;

  hit.socket = gain_canvas_find_socket (self, at);
  hit.node = hit.socket.kind != GAIN_SOCKET_NONE ? hit.socket.node
                                                 : gain_graph_find_node (self->graph, at.x, at.y, reach);
  if (hit.node == GAIN_NONE && self->view.zoom >= GAIN_FULL_ZOOM)
    hit.weight = gain_graph_find_weight (self->graph, self->highlight, at.x, at.y, NULL);
  if (hit.node == GAIN_NONE && hit.weight == GAIN_NONE && self->view.zoom >= GAIN_BRIEF_ZOOM)
    hit.wire_end = gain_graph_find_wire_end (self->graph, at.x, at.y, reach);

  return hit;
}

static char *
describe_hit (GainCanvas *self, const GainHit *hit)
{
  const GainReadings *readings =
      gain_document_get_state (self->document) == GAIN_STATE_SOLVING ? NULL : self->readings;
  guint wire = hit->weight != GAIN_NONE ? self->graph->edges[hit->weight].wire : hit->wire_end.wire;

  if (hit->minimap)
    return g_strdup (_ ("Click or drag to move the view"));
  if (hit->socket.kind == GAIN_SOCKET_OPEN)
    return g_strdup (_ ("Drag to a card to add a term"));
  if (hit->node != GAIN_NONE)
    return gain_caption_node (self->graph, readings, hit->node);

  return wire != GAIN_NONE ? gain_caption_wire (self->graph, readings, wire) : NULL;
}

static gboolean
query_tooltip (GtkWidget *widget, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  GainCanvas *self = GAIN_CANVAS (widget);
  GainHit hit = { .node = gain_canvas_get_selected_node (self),
                  .weight = GAIN_NONE,
                  .wire_end.wire = GAIN_NONE };
  GainBox area = { x, y, x, y };
  g_autofree char *text = NULL;

  if (!by_keyboard)
    hit = gain_canvas_hit_test (self, (GainPoint){ x, y });
  if (self->drag.kind != GAIN_DRAG_NONE || gtk_widget_get_focus_child (widget) != NULL)
    return FALSE;

  text = describe_hit (self, &hit);
  if (text == NULL)
    return FALSE;
  gtk_tooltip_set_text (tooltip, text);

  /* GTK keeps a tooltip clear of this area. */
  if (hit.node != GAIN_NONE)
    area = gain_view_box_to_surface (&self->view, self->graph->nodes[hit.node].box);
  area = gain_box_grow (area, CLICK_REACH + 1);
  gtk_tooltip_set_tip_area (tooltip,
                            &(GdkRectangle){ (int) area.left, (int) area.top, (int) (area.right - area.left),
                                             (int) (area.bottom - area.top) });

  return TRUE;
}

static void
on_motion (GainCanvas *self, double x, double y)
{
  GainSocket before = self->hovered;

  self->pointer = (GainPoint){ x, y };
  if (self->drag.kind != GAIN_DRAG_NONE || isnan (x))
    self->hovered.kind = GAIN_SOCKET_NONE;
  else
    self->hovered = gain_canvas_find_socket (self, gain_canvas_to_drawing (self, self->pointer));

  if (self->hovered.kind != before.kind
      || (before.kind != GAIN_SOCKET_NONE && self->hovered.at.y != before.at.y))
    gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
on_leave (GainCanvas *self)
{
  on_motion (self, NAN, NAN);
}

static void
on_pressed (GainCanvas *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (self));
}

/* Either end of a wire leads to the other. Its middle stands for the net that it carries. */
static void
follow_wire (GainCanvas *self, const GainWireEnd *end, GainPoint point)
{
  GainBox card = gain_view_box_to_surface (&self->view, self->graph->nodes[end->near_node].box);

  if (gain_box_meets (gain_box_grow (card, WIRE_END_PX), (GainBox){ point.x, point.y, point.x, point.y }))
    {
      gain_canvas_select_node (self, end->far_node);
      gain_canvas_reveal_selection (self);
    }
  else
    gain_canvas_select_node (self, self->graph->wires[end->wire].source);
}

static void
click (GainCanvas *self, const GainHit *hit, GainPoint point, bool extends)
{
  if (hit->minimap)
    gain_canvas_centre_on_minimap (self, point);
  else if (hit->node != GAIN_NONE && extends)
    gain_canvas_toggle_node (self, hit->node);
  else if (hit->node != GAIN_NONE)
    gain_canvas_select_node (self, hit->node);
  else if (hit->weight != GAIN_NONE)
    gain_canvas_select_node (self, self->graph->edges[hit->weight].to);
  else if (hit->wire_end.wire != GAIN_NONE)
    follow_wire (self, &hit->wire_end, point);
  else if (!extends && !self->focus_mode)
    gain_canvas_select_node (self, GAIN_NONE);
}

/* It acts on what the first click selected, since that may have moved the view. */
static void
double_click (GainCanvas *self, const GainHit *hit)
{
  guint node = gain_canvas_get_selected_node (self);
  bool on_weight = hit->weight != GAIN_NONE && self->graph->edges[hit->weight].to == node;

  if (node == GAIN_NONE)
    gain_canvas_zoom_to_fit (self);
  else if (self->view.zoom < GAIN_BRIEF_ZOOM || !gain_canvas_is_editable (self))
    gain_canvas_reveal_selection (self);
  else if (on_weight || hit->node == node)
    gain_canvas_open_editor (self, on_weight ? self->graph->edges[hit->weight].operand : GAIN_NONE);
}

static void
on_released (GainCanvas *self, int n_presses, double x, double y, GtkEventController *gesture)
{
  GainHit hit = gain_canvas_hit_test (self, (GainPoint){ x, y });
  bool extends =
      (gtk_event_controller_get_current_event_state (gesture) & (GDK_SHIFT_MASK | GDK_CONTROL_MASK)) != 0;

  if (self->drag.kind != GAIN_DRAG_NONE || self->graph == NULL)
    return;

  if (n_presses == 2 && !extends && !hit.minimap)
    double_click (self, &hit);
  else
    click (self, &hit, (GainPoint){ x, y }, extends);
}

static void
open_menu_at (GainCanvas *self, double x, double y)
{
  GainHit hit = gain_canvas_hit_test (self, (GainPoint){ x, y });

  if (hit.node != GAIN_NONE ? !gain_canvas_is_selected (self, hit.node) : !self->focus_mode)
    gain_canvas_select_node (self, hit.node);
  gain_canvas_open_context_menu (self, &(GainPoint){ x, y });
}

static void
on_secondary_released (GainCanvas *self, int n_presses, double x, double y)
{
  open_menu_at (self, x, y);
}

static gboolean
on_scroll (GainCanvas *self, double dx, double dy, GtkEventControllerScroll *controller)
{
  GdkModifierType modifiers =
      gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (controller));
  double step = gtk_event_controller_scroll_get_unit (controller) == GDK_SCROLL_UNIT_WHEEL ? WHEEL_PAN : 1;
  bool pointed = !isnan (self->pointer.x);

  if ((modifiers & GDK_CONTROL_MASK) != 0)
    gain_canvas_zoom_about (self, self->view.zoom * pow (WHEEL_ZOOM, -dy * step / WHEEL_PAN),
                            pointed ? self->pointer.x : self->view.width / 2,
                            pointed ? self->pointer.y : self->view.height / 2);
  else if ((modifiers & GDK_SHIFT_MASK) != 0)
    gain_canvas_pan (self, dy * step, dx * step);
  else
    gain_canvas_pan (self, dx * step, dy * step);

  return GDK_EVENT_STOP;
}

static void
on_pinch_begin (GainCanvas *self, GdkEventSequence *sequence, GtkGesture *gesture)
{
  self->pinch_start_zoom = self->view.zoom;
  gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
}

static void
on_pinch (GainCanvas *self, double scale, GtkGesture *gesture)
{
  double x;
  double y;

  if (gtk_gesture_get_bounding_box_center (gesture, &x, &y))
    gain_canvas_zoom_about (self, self->pinch_start_zoom * scale, x, y);
}

void
gain_canvas_class_add_input (GtkWidgetClass *widget_class)
{
  widget_class->query_tooltip = query_tooltip;
}

void
gain_canvas_add_input (GainCanvas *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  GtkEventController *motion = gtk_event_controller_motion_new ();
  GtkEventController *scroll = gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES);
  GtkGesture *primary = gtk_gesture_click_new ();
  GtkGesture *secondary = gtk_gesture_click_new ();
  GtkGesture *hold = gtk_gesture_long_press_new ();
  GtkGesture *pinch = gtk_gesture_zoom_new ();

  on_leave (self);
  gtk_widget_set_focusable (widget, TRUE);
  gtk_widget_set_has_tooltip (widget, TRUE);
  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (secondary), GDK_BUTTON_SECONDARY);
  gtk_gesture_single_set_touch_only (GTK_GESTURE_SINGLE (hold), TRUE);

  g_signal_connect_swapped (motion, "enter", G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (motion, "motion", G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (motion, "leave", G_CALLBACK (on_leave), self);
  g_signal_connect_swapped (scroll, "scroll", G_CALLBACK (on_scroll), self);
  g_signal_connect_swapped (primary, "pressed", G_CALLBACK (on_pressed), self);
  g_signal_connect_swapped (primary, "released", G_CALLBACK (on_released), self);
  g_signal_connect_swapped (secondary, "released", G_CALLBACK (on_secondary_released), self);
  g_signal_connect_swapped (hold, "pressed", G_CALLBACK (open_menu_at), self);
  g_signal_connect_swapped (pinch, "begin", G_CALLBACK (on_pinch_begin), self);
  g_signal_connect_swapped (pinch, "scale-changed", G_CALLBACK (on_pinch), self);

  gtk_widget_add_controller (widget, motion);
  gtk_widget_add_controller (widget, scroll);
  gtk_widget_add_controller (widget, GTK_EVENT_CONTROLLER (primary));
  gtk_widget_add_controller (widget, GTK_EVENT_CONTROLLER (secondary));
  gtk_widget_add_controller (widget, GTK_EVENT_CONTROLLER (hold));
  gtk_widget_add_controller (widget, GTK_EVENT_CONTROLLER (pinch));
  gain_canvas_add_drag (self);
}
