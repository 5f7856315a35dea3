#include "widgets/gain-plot-view.h"

#include <adwaita.h>

#define SCROLL_STEP 50

struct _GainPlotView
{
  GtkWidget parent_instance;

  GainPlot *plot; /* or NULL */
  GainPen *pen;
  guint cursor; /* where the pointer or the keys are */
  graphene_point_t pointer;
  guint marked;
  gboolean must_reveal; /* the marked item, once there is a size */

  GtkAdjustment *scroll;
  GtkWidget *scrollbar;
};

G_DEFINE_FINAL_TYPE (GainPlotView, gain_plot_view, GTK_TYPE_WIDGET)

static guint item_activated_signal;
static guint cursor_moved_signal;

static gboolean
has_item (GainPlotView *self, guint item)
{
  return self->plot != NULL && item < gain_plot_get_n_items (self->plot);
}

char *
gain_plot_view_dup_caption (GainPlotView *self)
{
  g_auto (GStrv) lines = NULL;
  g_autofree char *description = NULL;

  if (!has_item (self, self->cursor))
    return NULL;
  description = gain_plot_describe (self->plot, self->cursor);
  lines = g_strsplit (description, "\n", -1);
  return g_strjoinv ("  ", lines);
}

static void
set_cursor (GainPlotView *self, guint item)
{
  g_autofree char *caption = NULL;

  if (self->cursor == item)
    return;
  self->cursor = item;
  caption = gain_plot_view_dup_caption (self);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  caption != NULL ? caption : "", -1);
  gtk_widget_set_cursor_from_name (GTK_WIDGET (self), caption != NULL ? "pointer" : NULL);
  gtk_widget_queue_draw (GTK_WIDGET (self));
  g_signal_emit (self, cursor_moved_signal, 0);
}

static guint
pick (GainPlotView *self, double x, double y)
{
  return self->plot != NULL ? gain_plot_pick (self->plot, x, y) : GAIN_NO_ITEM;
}

static void
on_motion (GainPlotView *self, double x, double y)
{
  graphene_point_t pointer = GRAPHENE_POINT_INIT (x, y);

  /* GTK repeats the last motion after a layout, and that must not take the cursor from the keys. */
  if (!graphene_point_equal (&pointer, &self->pointer))
    set_cursor (self, pick (self, x, y));
  self->pointer = pointer;
}

static void
on_leave (GainPlotView *self)
{
  set_cursor (self, GAIN_NO_ITEM);
}

static void
on_released (GainPlotView *self, int n_presses, double x, double y)
{
  guint item = pick (self, x, y);

  if (item == GAIN_NO_ITEM)
    return;
  gtk_widget_grab_focus (GTK_WIDGET (self));
  set_cursor (self, item);
  g_signal_emit (self, item_activated_signal, 0, item);
}

static gboolean
on_scroll (GainPlotView *self, double dx, double dy, GtkEventControllerScroll *controller)
{
  gboolean by_notches = gtk_event_controller_scroll_get_unit (controller) == GDK_SCROLL_UNIT_WHEEL;

  gtk_adjustment_set_value (self->scroll, gtk_adjustment_get_value (self->scroll)
                                              + (dx + dy) * (by_notches ? SCROLL_STEP : 1));
  return GDK_EVENT_STOP;
}

static void
on_scrolled (GainPlotView *self)
{
  if (self->plot != NULL)
    gain_plot_set_scroll (self->plot, gtk_adjustment_get_value (self->scroll));
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
move_cursor (GtkWidget *widget, const char *action, GVariant *steps)
{
  GainPlotView *self = GAIN_PLOT_VIEW (widget);
  guint start = has_item (self, self->marked) ? self->marked : 0;
  int right;
  int up;

  if (self->plot == NULL)
    return;
  g_variant_get (steps, "(ii)", &right, &up);
  set_cursor (self,
              gain_plot_step (self->plot, has_item (self, self->cursor) ? self->cursor : start, right, up));
  gtk_adjustment_set_value (self->scroll, gain_plot_scroll_to_show (self->plot, self->cursor));
}

static void
activate_cursor (GtkWidget *widget, const char *action, GVariant *unused)
{
  GainPlotView *self = GAIN_PLOT_VIEW (widget);

  if (has_item (self, self->cursor))
    g_signal_emit (self, item_activated_signal, 0, self->cursor);
}

static gboolean
gain_plot_view_query_tooltip (GtkWidget *widget, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  GainPlotView *self = GAIN_PLOT_VIEW (widget);
  guint item = by_keyboard ? self->cursor : pick (self, x, y);
  g_autofree char *text = has_item (self, item) ? gain_plot_describe (self->plot, item) : NULL;

  gtk_tooltip_set_text (tooltip, text);
  return text != NULL;
}

/* Also keeps the plot's scroll and the adjustment's alike. Gives whether there is anything to scroll. */
static gboolean
fit_plot (GainPlotView *self, int width, int height)
{
  double overflow = 0;
  GtkRequisition bar;

  gtk_widget_get_preferred_size (self->scrollbar, &bar, NULL);
  if (self->plot != NULL)
    {
      gain_plot_set_size (self->plot, width, height);
      overflow = gain_plot_get_overflow (self->plot);
    }
  if (overflow > 0)
    gain_plot_set_size (self->plot, width, height - bar.height);
  gtk_adjustment_configure (self->scroll, fmin (gtk_adjustment_get_value (self->scroll), overflow), 0,
                            width + overflow, SCROLL_STEP, width, width);
  on_scrolled (self);
  return overflow > 0;
}

static void
gain_plot_view_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  GainPlotView *self = GAIN_PLOT_VIEW (widget);
  GtkRequisition bar;

  gtk_widget_set_child_visible (self->scrollbar, fit_plot (self, width, height));
  gtk_widget_get_preferred_size (self->scrollbar, &bar, NULL);
  gtk_widget_size_allocate (
      self->scrollbar, &(GtkAllocation){ 0, height - bar.height, MAX (width, bar.width), bar.height }, -1);
  if (self->must_reveal && has_item (self, self->marked))
    gtk_adjustment_set_value (self->scroll, gain_plot_scroll_to_show (self->plot, self->marked));
  self->must_reveal = FALSE;
}

static void
gain_plot_view_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  GainPlotView *self = GAIN_PLOT_VIEW (widget);
  AdwStyleManager *style = adw_style_manager_get_default ();
  GainPalette palette =
      gain_palette_get (adw_style_manager_get_dark (style), adw_style_manager_get_high_contrast (style));
  cairo_t *cr;

  if (self->plot == NULL)
    return;
  cr = gtk_snapshot_append_cairo (
      snapshot, &GRAPHENE_RECT_INIT (0, 0, gtk_widget_get_width (widget), gtk_widget_get_height (widget)));
  gain_plot_paint (self->plot, cr, self->pen, &palette,
                   has_item (self, self->cursor) ? self->cursor : self->marked);
  cairo_destroy (cr);
  gtk_widget_snapshot_child (widget, self->scrollbar, snapshot);
}

void
gain_plot_view_take_plot (GainPlotView *self, GainPlot *plot)
{
  GtkWidget *widget = GTK_WIDGET (self);

  g_clear_pointer (&self->plot, gain_plot_free);
  self->plot = plot;
  /* An event may come before the next layout. */
  fit_plot (self, gtk_widget_get_width (widget), gtk_widget_get_height (widget));
  gtk_widget_set_focusable (widget, plot != NULL);
  gtk_widget_queue_allocate (widget);
}

GainPlot *
gain_plot_view_get_plot (GainPlotView *self)
{
  return self->plot;
}

void
gain_plot_view_mark (GainPlotView *self, guint item)
{
  self->must_reveal |= item != self->marked;
  self->marked = item;
  gtk_widget_queue_allocate (GTK_WIDGET (self));
}

static void
gain_plot_view_dispose (GObject *object)
{
  GainPlotView *self = GAIN_PLOT_VIEW (object);

  g_clear_pointer (&self->scrollbar, gtk_widget_unparent);
  g_clear_pointer (&self->plot, gain_plot_free);
  g_clear_pointer (&self->pen, gain_pen_free);
  G_OBJECT_CLASS (gain_plot_view_parent_class)->dispose (object);
}

static void
add_bindings (GtkWidgetClass *widget_class)
{
  static const struct
  {
    guint key;
    int right;
    int up;
  } moves[] = {
    { GDK_KEY_Left, -1, 0 }, { GDK_KEY_Right, 1, 0 },       { GDK_KEY_Up, 0, 1 },
    { GDK_KEY_Down, 0, -1 }, { GDK_KEY_Home, G_MININT, 0 }, { GDK_KEY_End, G_MAXINT, 0 },
  };
  static const guint activators[] = { GDK_KEY_Return, GDK_KEY_KP_Enter, GDK_KEY_space };

  gtk_widget_class_install_action (widget_class, "plot.move", "(ii)", move_cursor);
  gtk_widget_class_install_action (widget_class, "plot.activate", NULL, activate_cursor);
  for (gsize i = 0; i < G_N_ELEMENTS (moves); i++)
    gtk_widget_class_add_binding_action (widget_class, moves[i].key, 0, "plot.move", "(ii)", moves[i].right,
                                         moves[i].up);
  for (gsize i = 0; i < G_N_ELEMENTS (activators); i++)
    gtk_widget_class_add_binding_action (widget_class, activators[i], 0, "plot.activate", NULL);
}

static void
gain_plot_view_class_init (GainPlotViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = gain_plot_view_dispose;
  widget_class->size_allocate = gain_plot_view_size_allocate;
  widget_class->snapshot = gain_plot_view_snapshot;
  widget_class->query_tooltip = gain_plot_view_query_tooltip;
  gtk_widget_class_set_css_name (widget_class, "plot");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);
  add_bindings (widget_class);

  item_activated_signal = g_signal_new ("item-activated", GAIN_TYPE_PLOT_VIEW, G_SIGNAL_RUN_LAST, 0, NULL,
                                        NULL, NULL, G_TYPE_NONE, 1, G_TYPE_UINT);
  cursor_moved_signal = g_signal_new ("cursor-moved", GAIN_TYPE_PLOT_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                      NULL, G_TYPE_NONE, 0);
}

static GtkEventController *
listen_to (GainPlotView *self, gpointer controller, const char *signal, GCallback handler)
{
  g_signal_connect_swapped (controller, signal, handler, self);
  gtk_widget_add_controller (GTK_WIDGET (self), controller);
  return controller;
}

static void
gain_plot_view_init (GainPlotView *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  GtkEventController *motion =
      listen_to (self, gtk_event_controller_motion_new (), "motion", G_CALLBACK (on_motion));

  self->cursor = GAIN_NO_ITEM;
  self->marked = GAIN_NO_ITEM;
  self->pen = gain_pen_new (pango_font_description_get_family (
      pango_context_get_font_description (gtk_widget_get_pango_context (widget))));
  self->scroll = gtk_adjustment_new (0, 0, 0, 0, 0, 0);
  self->scrollbar = gtk_scrollbar_new (GTK_ORIENTATION_HORIZONTAL, self->scroll);
  gtk_widget_set_parent (self->scrollbar, widget);
  gtk_widget_set_has_tooltip (widget, TRUE);

  g_signal_connect_swapped (motion, "leave", G_CALLBACK (on_leave), self);
  listen_to (self, gtk_event_controller_focus_new (), "leave", G_CALLBACK (on_leave));
  listen_to (self, gtk_gesture_click_new (), "released", G_CALLBACK (on_released));
  listen_to (self, gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES), "scroll",
             G_CALLBACK (on_scroll));
  g_signal_connect_object (self->scroll, "value-changed", G_CALLBACK (on_scrolled), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (adw_style_manager_get_default (), "notify", G_CALLBACK (gtk_widget_queue_draw),
                           self, G_CONNECT_SWAPPED);
}
