#include "driver.h"

#include "document/gain-examples.h"
#include "gain-settings.h"
#include "widgets/gain-plot-view.h"

#include <gdk/x11/gdkx.h>
#include <locale.h>

static GainApplication *application;
static gboolean leaks_unchecked;

/* GTK's file dialog leaks in several places and threads, with stacks too short to suppress one by one. */
int __lsan_is_turned_off (void);

int
__lsan_is_turned_off (void)
{
  return leaks_unchecked;
}

void
driver_skip_leak_check (void)
{
  leaks_unchecked = TRUE;
}

static gboolean
keep_waking (gpointer unused)
{
  return G_SOURCE_CONTINUE;
}

/* GLib abandons its first table of quarks on purpose when it outgrows it. That table is the first block of
 * its size, and remembering it here keeps LeakSanitizer from reporting it. */
#define QUARK_TABLE_SIZE (2048 * sizeof (gpointer))

void __sanitizer_malloc_hook (const volatile void *block, size_t size); /* NOLINT: the sanitizers' name */

void
__sanitizer_malloc_hook (const volatile void *block, size_t size) /* NOLINT */
{
  static const volatile void *volatile quark_table;

  if (size == QUARK_TABLE_SIZE && quark_table == NULL)
    quark_table = block;
}

void
driver_iterate (gint64 start_us, const char *place, const char *awaited)
{
  if (g_get_monotonic_time () - start_us > DRIVER_PATIENCE_US)
    g_error ("%s: gave up waiting for %s", place, awaited);
  g_main_context_iteration (NULL, TRUE);
}

/* Without a compositor a shadow is a black frame. */
static void
remove_shadows (void)
{
  g_autoptr (GtkCssProvider) style = gtk_css_provider_new ();

  gtk_css_provider_load_from_data (style, "popover > contents { box-shadow: none; border-radius: 0; }", -1);
  gtk_style_context_add_provider_for_display (gdk_display_get_default (), GTK_STYLE_PROVIDER (style),
                                              GTK_STYLE_PROVIDER_PRIORITY_USER);
}

void
driver_init (void)
{
  g_autoptr (GError) error = NULL;

  setlocale (LC_ALL, "");
  g_log_set_always_fatal (G_LOG_LEVEL_WARNING | G_LOG_LEVEL_CRITICAL);
  application = gain_application_new ();
  g_application_register (G_APPLICATION (application), NULL, &error);
  g_assert_no_error (error);

  g_object_set (gtk_settings_get_default (), "gtk-enable-animations", FALSE, "gtk-cursor-blink", FALSE,
                "gtk-font-name", "Cantarell 11", NULL);
  remove_shadows ();
  /* So that a wait notices what wakes no source, such as its own deadline. */
  g_timeout_add (20, keep_waking, NULL);
}

GainApplication *
driver_get_application (void)
{
  return application;
}

int
driver_run_tests (void)
{
  int status = g_test_run ();

  driver_close_windows ();
  g_clear_object (&application);
  return status;
}

char *
driver_home_path (const char *name)
{
  return g_build_filename (g_get_home_dir (), name, NULL);
}

GFile *
driver_write_file (const char *name, const char *contents)
{
  g_autofree char *path = driver_home_path (name);

  g_assert_true (g_file_set_contents (path, contents, -1, NULL));
  return g_file_new_for_path (path);
}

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

/* Until the layout has caught up with what has changed. */
static void
wait_for_frames (GtkWidget *widget)
{
  g_autoptr (GdkFrameClock) clock = g_object_ref (gtk_widget_get_frame_clock (widget));

  for (guint i = 0; i < 2; i++)
    {
      gint64 frame = gdk_frame_clock_get_frame_counter (clock);

      gdk_frame_clock_request_phase (clock, GDK_FRAME_CLOCK_PHASE_PAINT);
      driver_wait_until (gdk_frame_clock_get_frame_counter (clock) > frame);
    }
}

/* Or a test would start with the panels that the one before had folded. */
static void
forget_settings (void)
{
  g_autoptr (GSettings) settings = gain_settings_new ();

  g_settings_reset (settings, "window-maximized");
  g_settings_reset (settings, "show-target");
  g_settings_reset (settings, "show-details");
}

GainWindow *
driver_new_window (int width, int height)
{
  GtkWindow *window;

  forget_settings ();
  window = GTK_WINDOW (gain_window_new (GTK_APPLICATION (application)));
  gtk_window_set_default_size (window, width, height);
  gtk_window_present (window);
  driver_wait_until (gtk_window_is_active (window));
  return GAIN_WINDOW (window);
}

void
driver_wait_until_solved (GainWindow *window)
{
  driver_wait_until (gain_document_get_state (gain_window_get_document (window)) == GAIN_STATE_DONE);
}

GainWindow *
driver_open (GFile *file)
{
  GainWindow *window = gain_application_open_file (application, file, driver_new_window (1024, 700));

  driver_wait_until_solved (window);
  return window;
}

GainWindow *
driver_open_example (const char *name)
{
  g_autoptr (GFile) file = gain_example_dup_file (name);

  return driver_open (file);
}

void
driver_close_windows (void)
{
  for (GList *windows; (windows = gtk_application_get_windows (GTK_APPLICATION (application))) != NULL;)
    gtk_window_destroy (windows->data);
}

static gboolean
has_name (GtkWidget *widget, const char *name)
{
  return g_strcmp0 (gtk_buildable_get_buildable_id (GTK_BUILDABLE (widget)), name) == 0
         || g_str_equal (gtk_widget_get_name (widget), name)
         || (GTK_IS_LABEL (widget) && g_str_equal (gtk_label_get_text (GTK_LABEL (widget)), name));
}

static GtkWidget *
search (GtkWidget *widget, char **names)
{
  GtkWidget *found = NULL;

  if (!gtk_widget_get_mapped (widget))
    return NULL;
  if (has_name (widget, names[0]) && *++names == NULL)
    return widget;
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL && found == NULL;
       child = gtk_widget_get_next_sibling (child))
    found = search (child, names);
  return found;
}

GtkWidget *
driver_peek (const char *path)
{
  g_auto (GStrv) names = g_strsplit (path, "/", -1);
  GListModel *windows = gtk_window_get_toplevels ();
  GtkWidget *found = NULL;

  /* The newest first, as that is on top. */
  for (guint i = g_list_model_get_n_items (windows); i > 0 && found == NULL; i--)
    {
      g_autoptr (GtkWidget) window = g_list_model_get_item (windows, i - 1);

      found = search (window, names);
    }
  return found;
}

GtkWidget *
driver_find (const char *path)
{
  for (gint64 start_us = g_get_monotonic_time (); driver_peek (path) == NULL;)
    driver_iterate (start_us, G_STRLOC, path);
  return driver_peek (path);
}

const char *
driver_text (const char *path)
{
  GtkWidget *widget = driver_find (path);

  return GTK_IS_LABEL (widget) ? gtk_label_get_text (GTK_LABEL (widget))
                               : gtk_editable_get_text (GTK_EDITABLE (widget));
}

/* Where a point of @widget is on the screen. */
static graphene_point_t
to_screen (GtkWidget *widget, graphene_point_t point)
{
  GtkNative *native = gtk_widget_get_native (widget);
  Display *display = gdk_x11_display_get_xdisplay (gtk_widget_get_display (widget));
  graphene_point_t in_native;
  double shadow_x;
  double shadow_y;
  Window child;
  int x;
  int y;

  g_assert_true (gtk_widget_compute_point (widget, GTK_WIDGET (native), &point, &in_native));
  gtk_native_get_surface_transform (native, &shadow_x, &shadow_y);
  XTranslateCoordinates (display, gdk_x11_surface_get_xid (gtk_native_get_surface (native)),
                         DefaultRootWindow (display), (int) (in_native.x + shadow_x),
                         (int) (in_native.y + shadow_y), &x, &y, &child);
  return GRAPHENE_POINT_INIT (x, y);
}

static void
move_pointer (GtkWidget *widget, graphene_point_t point)
{
  GtkWidget *native = GTK_WIDGET (gtk_widget_get_native (widget));
  graphene_point_t on_screen = to_screen (widget, point);
  g_autofree char *x = g_strdup_printf ("%.0f", on_screen.x);
  g_autofree char *y = g_strdup_printf ("%.0f", on_screen.y);

  /* A hand never arrives in one jump, and GTK needs the motion after a menu has closed. */
  RUN ("xdotool", "mousemove", x, y, "mousemove_relative", "1", "0");
  wait_for_frames (native);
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

/* Rows are made anew as answers arrive, so the widget is looked up again after each wait. */
/* A new dialog is still being sized and placed, and a click would land where its button was. */
static void
let_dialog_settle (const char *path)
{
  gint64 settled_us;

  if (!ADW_IS_MESSAGE_DIALOG (gtk_widget_get_root (driver_find (path))))
    return;
  settled_us = g_get_monotonic_time () + 500 * G_TIME_SPAN_MILLISECOND;
  driver_wait_until (g_get_monotonic_time () > settled_us);
}

void
driver_point_at (const char *path)
{
  let_dialog_settle (path);

  GtkWidget *widget;

  wait_for_frames (driver_find (path));
  scroll_into_view (driver_find (path));
  wait_for_frames (driver_find (path));
  widget = driver_find (path);
  move_pointer (widget, GRAPHENE_POINT_INIT (gtk_widget_get_width (widget) / 2.0,
                                             gtk_widget_get_height (widget) / 2.0));
}

void
driver_click (const char *path)
{
  driver_point_at (path);
  click ();
}

void
driver_point_in (GtkWidget *widget, graphene_point_t point)
{
  move_pointer (widget, point);
}

void
driver_settle (GtkWidget *widget)
{
  wait_for_frames (widget);
}

void
driver_send (const char *command, const char *argument)
{
  RUN ("xdotool", command, argument);
}

void
driver_click_item (const char *path, guint item)
{
  GtkWidget *view = driver_find (path);
  GainBox box;

  wait_for_frames (view);
  box = gain_plot_get_box (gain_plot_view_get_plot (GAIN_PLOT_VIEW (view)), item);
  move_pointer (view, GRAPHENE_POINT_INIT (gain_box_middle_x (box), gain_box_middle_y (box)));
  click ();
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

void
driver_press (const char *keys)
{
  RUN ("xdotool", "key", keys);
}

void
driver_type (const char *text)
{
  RUN ("xdotool", "type", "--", text);
}

void
driver_enter (const char *path, const char *text)
{
  driver_click (path);
  /* As in driver_choose(), the first click after a drop-down has closed may be lost. */
  if (!(gtk_widget_get_state_flags (driver_find (path)) & GTK_STATE_FLAG_FOCUS_WITHIN))
    driver_click (path);
  driver_wait_until (gtk_widget_get_state_flags (driver_find (path)) & GTK_STATE_FLAG_FOCUS_WITHIN);
  driver_press ("ctrl+a");
  driver_type (text);
  driver_press ("Return");
}

void
driver_choose (const char *drop_down_path, const char *label)
{
  g_autofree char *popup = g_strconcat (drop_down_path, "/popup", NULL);
  g_autofree char *item = g_strconcat (popup, "/", label, NULL);

  /* At the driver's pace, the first click after another drop-down has closed may open nothing. */
  driver_click (drop_down_path);
  wait_for_frames (driver_find (drop_down_path));
  if (driver_peek (popup) == NULL)
    driver_click (drop_down_path);
  driver_click (item);
  driver_wait_until (driver_peek (item) == NULL);
}

static gboolean
focus_holds (GtkWindow *window, const char *text)
{
  GtkWidget *focus = gtk_window_get_focus (window);

  return GTK_IS_EDITABLE (focus)
         && (text == NULL || g_str_equal (gtk_editable_get_text (GTK_EDITABLE (focus)), text));
}

void
driver_choose_file (const char *path)
{
  g_autoptr (GtkWindow) dialog = g_object_ref (GTK_WINDOW (driver_find ("GtkFileChooserDialog")));
  GtkWindow *parent = gtk_window_get_transient_for (dialog);

  leaks_unchecked = TRUE;
  driver_wait_until (gtk_window_is_active (dialog));
  wait_for_frames (GTK_WIDGET (dialog));
  if (!focus_holds (dialog, NULL))
    driver_press ("ctrl+l");
  driver_wait_until (focus_holds (dialog, NULL));

  /* Pasted, since the dialog completes names as they are typed, and that races with fast typing. */
  gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (dialog)), path);
  driver_press ("ctrl+a");
  driver_press ("ctrl+v");
  driver_wait_until (focus_holds (dialog, path));
  driver_wait_until (gtk_widget_is_sensitive (gtk_window_get_default_widget (dialog)));
  driver_press ("Return");
  driver_wait_until (!gtk_widget_get_mapped (GTK_WIDGET (dialog)));
  wait_for_frames (GTK_WIDGET (parent));
}

void
driver_screenshot (GainWindow *window, const char *path)
{
  GtkWidget *widget = GTK_WIDGET (window);
  g_autofree char *area = NULL;
  graphene_point_t corner;

  RUN ("xdotool", "mousemove", "0", "0");
  wait_for_frames (widget);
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
