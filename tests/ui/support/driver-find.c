/* Waiting, and finding widgets by name. */
#include "driver.h"

void
driver_iterate (gint64 start_us, const char *place, const char *awaited)
{
  if (g_get_monotonic_time () - start_us > DRIVER_PATIENCE_US)
    g_error ("%s: gave up waiting for %s", place, awaited);
  g_main_context_iteration (NULL, TRUE);
}

void
driver_settle (GtkWidget *widget)
{
  g_autoptr (GdkFrameClock) clock = g_object_ref (gtk_widget_get_frame_clock (widget));

  for (guint i = 0; i < 2; i++)
    {
      gint64 frame = gdk_frame_clock_get_frame_counter (clock);
      /* A clock stands still while its surface waits for the window manager. */
      gint64 until_us = g_get_monotonic_time () + 2 * G_TIME_SPAN_SECOND;

      gdk_frame_clock_request_phase (clock, GDK_FRAME_CLOCK_PHASE_PAINT);
      driver_wait_until (gdk_frame_clock_get_frame_counter (clock) > frame
                         || g_get_monotonic_time () > until_us);
    }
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
