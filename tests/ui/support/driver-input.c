/* The pointer, the keyboard and the screen, through X. */
#include "driver.h"

#include <gdk/x11/gdkx.h>

static void
on_exited (GObject *process, GAsyncResult *result, gpointer exited)
{
  g_autoptr (GError) error = NULL;

  g_subprocess_wait_check_finish (G_SUBPROCESS (process), result, &error);
  g_assert_no_error (error);
  *(gboolean *) exited = TRUE;
}

static void
run (const char *const *argv)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GSubprocess) process = g_subprocess_newv (argv, G_SUBPROCESS_FLAGS_NONE, &error);
  gboolean exited = FALSE;

  g_assert_no_error (error);
  g_subprocess_wait_check_async (process, NULL, on_exited, &exited);
  driver_wait_until (exited);

  /* Takes in the events that it caused. */
  gdk_display_sync (gdk_display_get_default ());
  for (guint i = 0; i < 100 && g_main_context_pending (NULL); i++)
    g_main_context_iteration (NULL, FALSE);
}

#define RUN(...) run ((const char *const[]){ __VA_ARGS__, NULL })

static Display *
get_x_display (void)
{
  return gdk_x11_display_get_xdisplay (gdk_display_get_default ());
}

static Window
get_x_window (GtkWidget *widget)
{
  return gdk_x11_surface_get_xid (gtk_native_get_surface (gtk_widget_get_native (widget)));
}

/* GTK calls a window mapped before the window manager has placed and shown it. */
static gboolean
is_on_screen (GtkWidget *widget)
{
  XWindowAttributes attributes;

  return XGetWindowAttributes (get_x_display (), get_x_window (widget), &attributes)
         && attributes.map_state == IsViewable;
}

/* Where a point of @widget is on the screen. */
static graphene_point_t
to_screen (GtkWidget *widget, graphene_point_t point)
{
  GtkNative *native = gtk_widget_get_native (widget);
  graphene_point_t in_native;
  double shadow_x;
  double shadow_y;
  Window child;
  int x;
  int y;

  g_assert_true (gtk_widget_compute_point (widget, GTK_WIDGET (native), &point, &in_native));
  gtk_native_get_surface_transform (native, &shadow_x, &shadow_y);
  XTranslateCoordinates (get_x_display (), get_x_window (widget), DefaultRootWindow (get_x_display ()),
                         (int) (in_native.x + shadow_x), (int) (in_native.y + shadow_y), &x, &y, &child);
  return GRAPHENE_POINT_INIT (x, y);
}

static gboolean
is_button_held (GtkWidget *native)
{
  GdkSeat *seat = gdk_display_get_default_seat (gtk_widget_get_display (native));
  GdkModifierType state;

  gdk_surface_get_device_position (gtk_native_get_surface (GTK_NATIVE (native)), gdk_seat_get_pointer (seat),
                                   NULL, NULL, &state);
  return (state & (GDK_BUTTON1_MASK | GDK_BUTTON2_MASK | GDK_BUTTON3_MASK)) != 0;
}

/* A click goes to the widget that is lit, wherever the pointer is. */
static gboolean
is_closed_popover_lit (GtkWidget *widget)
{
  if (GTK_IS_POPOVER (widget) && !gtk_widget_get_mapped (widget))
    return (gtk_widget_get_state_flags (widget) & GTK_STATE_FLAG_PRELIGHT) != 0;
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    if (is_closed_popover_lit (child))
      return TRUE;
  return FALSE;
}

/* After a motion, GTK 4.8 may make up another for a popover that has just closed, which takes the pointer's
 * focus and so the next click. It does so again if the window is laid out meanwhile. A hand shakes that off.
 */
static gboolean
try_to_hover (GtkWidget *native, graphene_point_t on_screen)
{
  g_autofree char *x = g_strdup_printf ("%.0f", on_screen.x);
  g_autofree char *y = g_strdup_printf ("%.0f", on_screen.y);

  RUN ("xdotool", "mousemove", x, y);
  driver_settle (native);
  RUN ("xdotool", "mousemove_relative", "1", "0");
  driver_settle (native);
  return is_button_held (native) || !is_closed_popover_lit (GTK_WIDGET (gtk_widget_get_root (native)));
}

void
driver_point_in (GtkWidget *widget, graphene_point_t point)
{
  GtkWidget *native = GTK_WIDGET (gtk_widget_get_native (widget));
  graphene_point_t on_screen = to_screen (widget, point);

  driver_wait_until (try_to_hover (native, on_screen));
}

static void
click (void)
{
  RUN ("xdotool", "mousedown", "1");
  RUN ("xdotool", "mouseup", "1");
}

/* As the user would scroll to it. */
static void
scroll_into_view (GtkWidget *widget)
{
  GtkWidget *viewport = gtk_widget_get_ancestor (widget, GTK_TYPE_VIEWPORT);
  GtkAdjustment *adjustment;
  graphene_rect_t bounds;
  double top;

  if (viewport == NULL || !gtk_widget_compute_bounds (widget, viewport, &bounds))
    return;
  adjustment = gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (viewport));
  top = gtk_adjustment_get_value (adjustment) + bounds.origin.y;
  gtk_adjustment_clamp_page (adjustment, top, top + bounds.size.height);
}

static graphene_point_t
get_middle (GtkWidget *widget)
{
  return GRAPHENE_POINT_INIT (gtk_widget_get_width (widget) / 2.0, gtk_widget_get_height (widget) / 2.0);
}

static graphene_point_t
locate (const char *path)
{
  GtkWidget *widget = driver_find (path);

  return to_screen (widget, get_middle (widget));
}

/* FALSE if the widget has moved meanwhile, as in a dialog that is still being sized. Rows are made anew as
 * answers arrive, so it is looked up again after each wait. */
static gboolean
try_to_point_at (const char *path)
{
  graphene_point_t before;
  graphene_point_t after;

  driver_settle (driver_find (path));
  scroll_into_view (driver_find (path));
  driver_settle (driver_find (path));
  before = locate (path);
  driver_point_in (driver_find (path), get_middle (driver_find (path)));
  after = locate (path);
  return graphene_point_equal (&before, &after);
}

void
driver_point_at (const char *path)
{
  gint64 settled_us = g_get_monotonic_time () + 500 * G_TIME_SPAN_MILLISECOND;

  /* A message dialog is sized again after it has been shown. */
  if (ADW_IS_MESSAGE_DIALOG (gtk_widget_get_root (driver_find (path))))
    driver_wait_until (g_get_monotonic_time () > settled_us);
  driver_wait_until (is_on_screen (driver_find (path)));
  driver_wait_until (try_to_point_at (path));
}

void
driver_click (const char *path)
{
  driver_point_at (path);
  click ();
}

void
driver_send (const char *command, const char *argument)
{
  RUN ("xdotool", command, argument);
}

void
driver_drag (const char *from_path, const char *to_path)
{
  driver_point_at (from_path);
  RUN ("xdotool", "mousedown", "1");
  /* GTK starts a drag only once the button has been held for a moment, and the pointer has moved. */
  RUN ("xdotool", "sleep", "0.2", "mousemove_relative", "15", "0");
  RUN ("xdotool", "sleep", "0.1", "mousemove_relative", "15", "0");
  driver_point_at (to_path);
  driver_point_at (to_path);
  RUN ("xdotool", "mouseup", "1");
}

void
driver_scroll (guint n_notches)
{
  for (guint i = 0; i < n_notches; i++)
    RUN ("xdotool", "click", "5");
}

/* GTK takes the focus from a widget that has gone only after the next frame, and drops keys until then. */
static void
wait_for_focus (void)
{
  GListModel *windows = gtk_window_get_toplevels ();

  for (guint i = 0; i < g_list_model_get_n_items (windows); i++)
    {
      g_autoptr (GtkWindow) window = g_list_model_get_item (windows, i);
      GtkWidget *focus = gtk_window_get_focus (window);

      if (gtk_widget_get_mapped (GTK_WIDGET (window)) && focus != NULL && !gtk_widget_get_mapped (focus))
        driver_settle (GTK_WIDGET (window));
    }
}

void
driver_press (const char *keys)
{
  wait_for_focus ();
  RUN ("xdotool", "key", keys);
}

void
driver_type (const char *text)
{
  wait_for_focus ();
  RUN ("xdotool", "type", "--", text);
}

void
driver_enter (const char *path, const char *text)
{
  driver_click (path);
  driver_wait_until (gtk_widget_get_state_flags (driver_find (path)) & GTK_STATE_FLAG_FOCUS_WITHIN);
  driver_press ("ctrl+a");
  driver_type (text);
  driver_press ("Return");
}

void
driver_choose (const char *drop_down_path, const char *label)
{
  g_autofree char *item = g_strconcat (drop_down_path, "/popup/", label, NULL);

  driver_click (drop_down_path);
  driver_click (item);
  driver_wait_until (driver_peek (item) == NULL);
}

void
driver_screenshot (GainWindow *window, const char *path)
{
  GtkWidget *widget = GTK_WIDGET (window);
  g_autofree char *area = NULL;
  graphene_point_t corner;

  RUN ("xdotool", "mousemove", "0", "0");
  driver_settle (widget);
  gdk_display_sync (gtk_widget_get_display (widget));
  corner = to_screen (widget, GRAPHENE_POINT_INIT (0, 0));
  area = g_strdup_printf ("%dx%d+%.0f+%.0f", gtk_widget_get_width (widget), gtk_widget_get_height (widget),
                          corner.x, corner.y);
  RUN ("import", "-silent", "-window", "root", "-crop", area, "+repage", "-strip", path);
}

void
driver_snapshot (GainWindow *window, const char *name)
{
  const char *folder = g_getenv ("GAINSTAGE_SNAPSHOTS");
  g_autofree char *path = folder != NULL ? g_strdup_printf ("%s/%s.png", folder, name) : NULL;

  if (path != NULL)
    driver_screenshot (window, path);
}
