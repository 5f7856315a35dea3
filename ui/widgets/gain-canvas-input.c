/* Pointer, touch and keys on the canvas. */
#include "gain-canvas-private.h"

#include "drawing/gain-caption-private.h"

#define CLICK_REACH 5
#define WHEEL_PAN 60 /* for one click of the wheel */
#define WHEEL_ZOOM 1.2
#define KEY_PAN 80

typedef struct
{
  guint node;
  guint wire; /* only where there is no card */
} Hit;

static Hit
hit_test (GainCanvas *self, double x, double y)
{
  const GainView *view = &self->view;
  GainBox point = { x, y, x, y };
  Hit hit = { GAIN_NONE, GAIN_NONE };

  if (self->graph == NULL
      || (self->readings != NULL && gain_box_meets (point, gain_canvas_get_legend_box (self))))
    return hit;

  x = view->left + x / view->zoom;
  y = view->top + y / view->zoom;
  hit.node = gain_graph_find_node (self->graph, x, y, CLICK_REACH / view->zoom);
  if (hit.node == GAIN_NONE && view->zoom >= GAIN_BRIEF_ZOOM)
    hit.wire = gain_graph_find_wire (self->graph, x, y, CLICK_REACH / view->zoom);

  return hit;
}

static gboolean
query_tooltip (GtkWidget *widget, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  GainCanvas *self = GAIN_CANVAS (widget);
  Hit hit = { self->highlight != NULL ? self->highlight->node : GAIN_NONE, GAIN_NONE };
  const GainReadings *readings = self->stale ? NULL : self->readings;
  GainBox area = { x, y, x, y };
  g_autofree char *text = NULL;

  if (!by_keyboard)
    hit = hit_test (self, x, y);
  if (self->dragging || (hit.node == GAIN_NONE && hit.wire == GAIN_NONE))
    return FALSE;

  text = hit.node != GAIN_NONE ? gain_caption_node (self->graph, readings, hit.node)
                               : gain_caption_wire (self->graph, readings, hit.wire);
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
  self->pointer_x = x;
  self->pointer_y = y;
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

/* A wire stands for the net that it carries. A double click goes to the card, or fits the graph. */
static void
on_released (GainCanvas *self, int n_presses, double x, double y)
{
  Hit hit = hit_test (self, x, y);
  guint node = hit.wire != GAIN_NONE ? self->graph->wires[hit.wire].source : hit.node;

  if (self->dragging)
    return;

  gain_canvas_select_node (self, node);
  if (n_presses == 2 && node != GAIN_NONE)
    gain_canvas_reveal_node (self, node);
  else if (n_presses == 2)
    gain_canvas_zoom_to_fit (self);
}

static void
on_drag_update (GainCanvas *self, double dx, double dy, GtkGesture *gesture)
{
  if (!self->dragging)
    {
      if (!gtk_drag_check_threshold (GTK_WIDGET (self), 0, 0, (int) dx, (int) dy))
        return;

      self->dragging = true;
      self->dragged_x = self->dragged_y = 0;
      gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
      gtk_widget_set_cursor_from_name (GTK_WIDGET (self), "grabbing");
    }

  gain_canvas_pan (self, self->dragged_x - dx, self->dragged_y - dy);
  self->dragged_x = dx;
  self->dragged_y = dy;
}

static void
on_drag_end (GainCanvas *self)
{
  self->dragging = false;
  gtk_widget_set_cursor (GTK_WIDGET (self), NULL);
}

static gboolean
on_scroll (GainCanvas *self, double dx, double dy, GtkEventControllerScroll *controller)
{
  GdkModifierType modifiers =
      gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (controller));
  double step = gtk_event_controller_scroll_get_unit (controller) == GDK_SCROLL_UNIT_WHEEL ? WHEEL_PAN : 1;
  bool pointed = !isnan (self->pointer_x);

  if ((modifiers & GDK_CONTROL_MASK) != 0)
    gain_canvas_zoom_about (self, self->view.zoom * pow (WHEEL_ZOOM, -dy * step / WHEEL_PAN),
                            pointed ? self->pointer_x : self->view.width / 2,
                            pointed ? self->pointer_y : self->view.height / 2);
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

/* With nothing selected, the first step is to the card nearest the middle of the view. */
static gboolean
step_selection (GtkWidget *widget, GVariant *arguments, gpointer unused)
{
  GainCanvas *self = GAIN_CANVAS (widget);
  GainBox region = gain_view_get_region (&self->view);
  guint node;

  if (self->graph == NULL)
    return FALSE;

  if (self->highlight != NULL)
    node = gain_graph_step (self->graph, self->highlight->node, g_variant_get_int32 (arguments));
  else
    node =
        gain_graph_find_node (self->graph, gain_box_middle_x (region), gain_box_middle_y (region), INFINITY);

  if (node == GAIN_NONE)
    gtk_widget_error_bell (widget);
  else
    {
      gain_canvas_select_node (self, node);
      gain_canvas_reveal_node (self, node);
    }

  return TRUE;
}

static gboolean
clear_selection (GtkWidget *widget, GVariant *arguments, gpointer unused)
{
  if (GAIN_CANVAS (widget)->highlight == NULL)
    return FALSE;

  gain_canvas_select_node (GAIN_CANVAS (widget), GAIN_NONE);
  return TRUE;
}

static gboolean
pan_by_key (GtkWidget *widget, GVariant *arguments, gpointer unused)
{
  int dx;
  int dy;

  g_variant_get (arguments, "(ii)", &dx, &dy);
  gain_canvas_pan (GAIN_CANVAS (widget), dx * KEY_PAN, dy * KEY_PAN);
  return TRUE;
}

static const struct
{
  guint key;
  void (*zoom) (GainCanvas *self);
} zoom_keys[] = {
  { GDK_KEY_plus, gain_canvas_zoom_in },         { GDK_KEY_equal, gain_canvas_zoom_in },
  { GDK_KEY_KP_Add, gain_canvas_zoom_in },       { GDK_KEY_minus, gain_canvas_zoom_out },
  { GDK_KEY_KP_Subtract, gain_canvas_zoom_out }, { GDK_KEY_1, gain_canvas_zoom_reset },
  { GDK_KEY_0, gain_canvas_zoom_to_fit },        { GDK_KEY_Home, gain_canvas_zoom_to_fit },
};

static gboolean
zoom_by_key (GtkWidget *widget, GVariant *arguments, gpointer unused)
{
  zoom_keys[g_variant_get_uint32 (arguments)].zoom (GAIN_CANVAS (widget));
  return TRUE;
}

void
gain_canvas_class_add_input (GtkWidgetClass *widget_class)
{
  static const struct
  {
    guint key;
    GainStep step;
    int dx;
    int dy;
  } arrows[] = {
    { GDK_KEY_Left, GAIN_STEP_LEFT, -1, 0 },
    { GDK_KEY_Right, GAIN_STEP_RIGHT, 1, 0 },
    { GDK_KEY_Up, GAIN_STEP_UP, 0, -1 },
    { GDK_KEY_Down, GAIN_STEP_DOWN, 0, 1 },
  };

  widget_class->query_tooltip = query_tooltip;

  for (guint i = 0; i < G_N_ELEMENTS (arrows); i++)
    {
      gtk_widget_class_add_binding (widget_class, arrows[i].key, 0, step_selection, "i", arrows[i].step);
      gtk_widget_class_add_binding (widget_class, arrows[i].key, GDK_CONTROL_MASK, pan_by_key, "(ii)",
                                    arrows[i].dx, arrows[i].dy);
    }
  for (guint i = 0; i < G_N_ELEMENTS (zoom_keys); i++)
    gtk_widget_class_add_binding (widget_class, zoom_keys[i].key, 0, zoom_by_key, "u", i);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_Escape, 0, clear_selection, NULL);
}

void
gain_canvas_add_input (GainCanvas *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  GtkEventController *motion = gtk_event_controller_motion_new ();
  GtkEventController *scroll = gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES);
  GtkGesture *click = gtk_gesture_click_new ();
  GtkGesture *drag = gtk_gesture_drag_new ();
  GtkGesture *pinch = gtk_gesture_zoom_new ();

  on_leave (self);
  gtk_widget_set_focusable (widget, TRUE);
  gtk_widget_set_has_tooltip (widget, TRUE);
  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (drag), 0);

  g_signal_connect_swapped (motion, "enter", G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (motion, "motion", G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (motion, "leave", G_CALLBACK (on_leave), self);
  g_signal_connect_swapped (scroll, "scroll", G_CALLBACK (on_scroll), self);
  g_signal_connect_swapped (click, "pressed", G_CALLBACK (on_pressed), self);
  g_signal_connect_swapped (click, "released", G_CALLBACK (on_released), self);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_drag_update), self);
  g_signal_connect_swapped (drag, "drag-end", G_CALLBACK (on_drag_end), self);
  g_signal_connect_swapped (pinch, "begin", G_CALLBACK (on_pinch_begin), self);
  g_signal_connect_swapped (pinch, "scale-changed", G_CALLBACK (on_pinch), self);

  gtk_widget_add_controller (widget, motion);
  gtk_widget_add_controller (widget, scroll);
  gtk_widget_add_controller (widget, GTK_EVENT_CONTROLLER (click));
  gtk_widget_add_controller (widget, GTK_EVENT_CONTROLLER (drag));
  gtk_widget_add_controller (widget, GTK_EVENT_CONTROLLER (pinch));
}
