#include "widgets/gain-scope-view.h"

#include <adwaita.h>

#define MOST_ZOOM 1e4
#define ZOOM_PER_NOTCH 1.25
#define PAN_PER_NOTCH 0.1 /* of the window */
#define PIXELS_PER_NOTCH 40

struct _GainScopeView
{
  GtkWidget parent_instance;

  GainDocument *document;
  GtkAdjustment *window;
  GainTrace *trace;   /* or NULL */
  GainTracePlot plot; /* of that trace */
  GainPen *pen;
  GskRenderNode *picture; /* all but the cursor; NULL once anything else has changed */
  double pointer_x;
};

G_DEFINE_FINAL_TYPE (GainScopeView, gain_scope_view, GTK_TYPE_WIDGET)

static GainInterval
get_window (GainScopeView *self)
{
  double start = gtk_adjustment_get_value (self->window);

  return (GainInterval){ start, start + gtk_adjustment_get_page_size (self->window) };
}

static void
lay_out (GainScopeView *self)
{
  GtkWidget *widget = GTK_WIDGET (self);

  g_clear_pointer (&self->picture, gsk_render_node_unref);
  gtk_widget_queue_draw (widget);
  if (self->trace == NULL)
    return;
  self->plot.window = get_window (self);
  gain_trace_plot_lay_out (&self->plot, gtk_widget_get_width (widget), gtk_widget_get_height (widget));
}

static void
zoom_about (GainScopeView *self, double factor, double time)
{
  double duration = gtk_adjustment_get_upper (self->window);
  double start = gtk_adjustment_get_value (self->window);
  double old_span = gtk_adjustment_get_page_size (self->window);
  double span = factor > 0 ? CLAMP (old_span / factor, duration / MOST_ZOOM, duration) : duration;

  gtk_adjustment_configure (self->window, time - (time - start) * span / old_span, 0, duration,
                            PAN_PER_NOTCH * span, span, span);
}

void
gain_scope_view_zoom (GainScopeView *self, double factor)
{
  GainInterval window = get_window (self);
  double time = gain_document_get_time (self->document);

  if (self->trace != NULL)
    zoom_about (self, factor, gain_interval_contains (window, time) ? time : gain_interval_middle (window));
}

void
gain_scope_view_reveal_cursor (GainScopeView *self)
{
  GainInterval window = get_window (self);
  double time = gain_document_get_time (self->document);

  if (!gain_interval_contains (window, time))
    gtk_adjustment_set_value (self->window, time - gain_interval_radius (window));
}

static void
on_dragged (GainScopeView *self, double unused_x, double unused_y, GtkGesture *gesture)
{
  double x;
  double y;

  if (self->trace == NULL || !gtk_gesture_get_point (gesture, NULL, &x, &y))
    return;
  gtk_widget_grab_focus (GTK_WIDGET (self));
  gain_document_probe_at_time (self->document, gain_trace_plot_pick (&self->plot, x, y));
}

static void
on_motion (GainScopeView *self, double x, double y)
{
  self->pointer_x = x;
}

/* As on the canvas, it pans, and with Ctrl it zooms about the pointer. */
static gboolean
on_scroll (GainScopeView *self, double dx, double dy, GtkEventControllerScroll *controller)
{
  GdkModifierType held = gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (controller));
  gboolean by_notches = gtk_event_controller_scroll_get_unit (controller) == GDK_SCROLL_UNIT_WHEEL;
  double n_notches = (dx + dy) / (by_notches ? 1 : PIXELS_PER_NOTCH);

  if (self->trace == NULL)
    return GDK_EVENT_PROPAGATE;
  if ((held & GDK_CONTROL_MASK) == 0)
    gtk_adjustment_set_value (self->window,
                              gtk_adjustment_get_value (self->window)
                                  + n_notches * gtk_adjustment_get_step_increment (self->window));
  else if (self->plot.view == GAIN_TRACE_PHASE)
    gain_scope_view_zoom (self, pow (ZOOM_PER_NOTCH, -n_notches));
  else
    zoom_about (self, pow (ZOOM_PER_NOTCH, -n_notches),
                gain_trace_plot_pick (&self->plot, self->pointer_x, 0));
  return GDK_EVENT_STOP;
}

static void
move_cursor (GtkWidget *widget, const char *action, GVariant *n_windows)
{
  GainScopeView *self = GAIN_SCOPE_VIEW (widget);
  double distance = g_variant_get_double (n_windows) * gtk_adjustment_get_page_size (self->window);

  gain_document_probe_at_time (self->document, gain_document_get_time (self->document) + distance);
  gain_scope_view_reveal_cursor (self);
}

static void
zoom (GtkWidget *widget, const char *action, GVariant *factor)
{
  gain_scope_view_zoom (GAIN_SCOPE_VIEW (widget), g_variant_get_double (factor));
}

static void
gain_scope_view_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  lay_out (GAIN_SCOPE_VIEW (widget));
}

static void
gain_scope_view_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  GainScopeView *self = GAIN_SCOPE_VIEW (widget);
  AdwStyleManager *style = adw_style_manager_get_default ();
  GainPalette palette =
      gain_palette_get (adw_style_manager_get_dark (style), adw_style_manager_get_high_contrast (style));
  graphene_rect_t bounds =
      GRAPHENE_RECT_INIT (0, 0, gtk_widget_get_width (widget), gtk_widget_get_height (widget));
  cairo_t *cr;

  if (self->trace == NULL)
    return;
  if (self->picture == NULL)
    {
      self->picture = gsk_cairo_node_new (&bounds);
      cr = gsk_cairo_node_get_draw_context (self->picture);
      gain_trace_plot_paint (&self->plot, cr, self->pen, &palette);
      cairo_destroy (cr);
    }
  gtk_snapshot_append_node (snapshot, self->picture);
  cr = gtk_snapshot_append_cairo (snapshot, &bounds);
  gain_trace_plot_paint_cursor (&self->plot, cr, self->pen, &palette,
                                gain_document_get_time (self->document));
  cairo_destroy (cr);
}

void
gain_scope_view_attach (GainScopeView *self, GainDocument *document, GtkAdjustment *window)
{
  self->document = g_object_ref (document);
  self->window = g_object_ref (window);
  g_signal_connect_object (document, "notify::time", G_CALLBACK (gtk_widget_queue_draw), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (window, "changed", G_CALLBACK (lay_out), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (window, "value-changed", G_CALLBACK (lay_out), self, G_CONNECT_SWAPPED);
}

void
gain_scope_view_show (GainScopeView *self, GainTrace *trace, GainTracePlot plot)
{
  g_autoptr (GainTrace) old = self->trace;

  self->trace = trace != NULL ? gain_trace_ref (trace) : NULL;
  self->plot = plot;
  self->plot.trace = trace;
  gtk_widget_set_focusable (GTK_WIDGET (self), trace != NULL);
  lay_out (self);
}

const GainTracePlot *
gain_scope_view_get_plot (GainScopeView *self)
{
  return self->trace != NULL ? &self->plot : NULL;
}

static void
gain_scope_view_finalize (GObject *object)
{
  GainScopeView *self = GAIN_SCOPE_VIEW (object);

  g_clear_object (&self->document);
  g_clear_object (&self->window);
  g_clear_pointer (&self->trace, gain_trace_unref);
  g_clear_pointer (&self->picture, gsk_render_node_unref);
  gain_pen_free (self->pen);
  G_OBJECT_CLASS (gain_scope_view_parent_class)->finalize (object);
}

static void
add_bindings (GtkWidgetClass *widget_class)
{
  static const struct
  {
    guint key;
    GdkModifierType modifiers;
    const char *action;
    double amount;
  } bindings[] = {
    { GDK_KEY_Left, 0, "scope.move", -0.01 },
    { GDK_KEY_Right, 0, "scope.move", 0.01 },
    { GDK_KEY_Left, GDK_SHIFT_MASK, "scope.move", -0.001 },
    { GDK_KEY_Right, GDK_SHIFT_MASK, "scope.move", 0.001 },
    { GDK_KEY_Page_Up, 0, "scope.move", -0.1 },
    { GDK_KEY_Page_Down, 0, "scope.move", 0.1 },
    { GDK_KEY_Home, 0, "scope.move", -2 * MOST_ZOOM },
    { GDK_KEY_End, 0, "scope.move", 2 * MOST_ZOOM },
    { GDK_KEY_plus, 0, "scope.zoom", 2 },
    { GDK_KEY_equal, 0, "scope.zoom", 2 },
    { GDK_KEY_KP_Add, 0, "scope.zoom", 2 },
    { GDK_KEY_minus, 0, "scope.zoom", 0.5 },
    { GDK_KEY_KP_Subtract, 0, "scope.zoom", 0.5 },
    { GDK_KEY_0, 0, "scope.zoom", 0 },
  };

  gtk_widget_class_install_action (widget_class, "scope.move", "d", move_cursor);
  gtk_widget_class_install_action (widget_class, "scope.zoom", "d", zoom);
  for (gsize i = 0; i < G_N_ELEMENTS (bindings); i++)
    gtk_widget_class_add_binding_action (widget_class, bindings[i].key, bindings[i].modifiers,
                                         bindings[i].action, "d", bindings[i].amount);
}

static void
gain_scope_view_class_init (GainScopeViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = gain_scope_view_finalize;
  widget_class->size_allocate = gain_scope_view_size_allocate;
  widget_class->snapshot = gain_scope_view_snapshot;
  gtk_widget_class_set_css_name (widget_class, "plot");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);
  add_bindings (widget_class);
}

static void
gain_scope_view_init (GainScopeView *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  GtkGesture *drag = gtk_gesture_drag_new ();
  GtkEventController *motion = gtk_event_controller_motion_new ();
  GtkEventController *scroll = gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES);

  self->pen = gain_pen_new (pango_font_description_get_family (
      pango_context_get_font_description (gtk_widget_get_pango_context (widget))));
  gtk_widget_set_cursor_from_name (widget, "crosshair");

  g_signal_connect_swapped (drag, "drag-begin", G_CALLBACK (on_dragged), self);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_dragged), self);
  g_signal_connect_swapped (motion, "motion", G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (scroll, "scroll", G_CALLBACK (on_scroll), self);
  gtk_widget_add_controller (widget, GTK_EVENT_CONTROLLER (drag));
  gtk_widget_add_controller (widget, motion);
  gtk_widget_add_controller (widget, scroll);
  g_signal_connect_object (adw_style_manager_get_default (), "notify", G_CALLBACK (lay_out), self,
                           G_CONNECT_SWAPPED);
}
