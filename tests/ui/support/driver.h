/* Drives the real application, in this process, with real pointer and key events. Run it under with-display.
 *
 * A widget is named by its id in a template, its gtk_widget_set_name(), or its label. "adc.bits/entry" is an
 * entry inside adc.bits. Only what is on screen counts, in any window, and every function waits for it. */
#pragma once

#include "gain-application.h"

G_BEGIN_DECLS

#define DRIVER_PATIENCE_US (60 * G_TIME_SPAN_SECOND)

/* Runs the main loop until @condition holds, and fails the test if it never does. */
#define driver_wait_until(condition)                                                                         \
  for (gint64 driver_start = g_get_monotonic_time (); !(condition);)                                         \
  driver_iterate (driver_start, G_STRLOC, #condition)

void driver_iterate (gint64 start_us, const char *place, const char *awaited);

/* Starts the application. From then on a warning is fatal. */
void driver_init (void);
GainApplication *driver_get_application (void);
/* Runs the tests that were added, and ends the application. */
int driver_run_tests (void);

/* In the home that with-display gives each run. */
char *driver_home_path (const char *name);
GFile *driver_write_file (const char *name, const char *contents);

/* A window of that size, with the keyboard. */
GainWindow *driver_new_window (int width, int height);
/* The same at 1024×700, with @file open and solved. */
GainWindow *driver_open (GFile *file);
GainWindow *driver_open_example (const char *name);
void driver_wait_until_solved (GainWindow *window);
void driver_close_windows (void);

/* NULL if it is not on screen now. */
GtkWidget *driver_peek (const char *path);
GtkWidget *driver_find (const char *path);
/* Of a label or an entry. */
const char *driver_text (const char *path);

void driver_point_at (const char *path);
void driver_click (const char *path);
void driver_click_net (GainWindow *window, const char *id);
/* Of a GainPlotView. */
void driver_click_item (const char *path, guint item);
/* For gestures that have no function here: @point is in @widget, and @command is xdotool's, as "mousedown".
 */
void driver_point_in (GtkWidget *widget, graphene_point_t point);
void driver_send (const char *command, const char *argument);
/* Waits until the layout has caught up with what has changed. */
void driver_settle (GtkWidget *widget);
void driver_drag (const char *from_path, const char *to_path);
/* Down, where the pointer is. */
void driver_scroll (guint n_notches);
/* As xdotool spells them: "ctrl+o", "Return". */
void driver_press (const char *keys);
void driver_type (const char *text);
/* Replaces an entry's text, and presses Enter. */
void driver_enter (const char *path, const char *text);
void driver_choose (const char *drop_down_path, const char *label);

/* Answers the file dialog that is about to open. What is allocated while it is open is not checked for leaks.
 */
void driver_choose_file (const char *path);
/* For the driver itself. */
void driver_watch_for_gtk_leaks (void);
void driver_resume_leak_check (void);

/* The window with its menus, as a PNG. It needs ImageMagick. */
void driver_screenshot (GainWindow *window, const char *path);
/* The same, as NAME.png in the folder that GAINSTAGE_SNAPSHOTS names. Without that it does nothing. */
void driver_snapshot (GainWindow *window, const char *name);

G_END_DECLS
