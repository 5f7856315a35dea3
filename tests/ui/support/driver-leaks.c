/* The leaks that are GLib's and GTK's own. Debian's GLib and GTK have no frame pointers, so a block's stack
 * ends at g_malloc(), and leaks.supp cannot name these. */
#include "driver.h"

/* GLib abandons its first table of quarks on purpose when it outgrows it. It is the first block of its size.
 */
#define QUARK_TABLE_SIZE (2048 * sizeof (gpointer))

/* NOLINTBEGIN: the sanitizers' names */
void __lsan_ignore_object (const volatile void *block) __attribute__ ((weak));
void __sanitizer_malloc_hook (const volatile void *block, size_t size);

static int is_excusing;

void
__sanitizer_malloc_hook (const volatile void *block, size_t size)
{
  static const volatile void *volatile quark_table;

  if (size == QUARK_TABLE_SIZE && quark_table == NULL)
    quark_table = block;
  if (g_atomic_int_get (&is_excusing) && __lsan_ignore_object != NULL)
    __lsan_ignore_object (block);
}
/* NOLINTEND */

static void
excuse (gconstpointer block)
{
  if (__lsan_ignore_object != NULL)
    __lsan_ignore_object (block);
}

/* GTK 4.8's file dialog leaks those of a folder that it lists, which a thread may do before the dialog opens
 * or after it has closed. */
static void
excuse_file_info (GObject *info)
{
  excuse (info);
}

/* While it is open it also leaks the paths from gtk_tree_view_get_visible_range(), a few links of a GList,
 * and what libcloudproviders reads for its sidebar. */
static void
on_windows_changed (GListModel *windows, guint position, guint n_removed, guint n_added)
{
  g_autoptr (GtkWindow) window = n_added > 0 ? g_list_model_get_item (windows, position) : NULL;

  if (GTK_IS_FILE_CHOOSER_DIALOG (window))
    g_atomic_int_set (&is_excusing, TRUE);
}

void
driver_resume_leak_check (void)
{
  g_atomic_int_set (&is_excusing, FALSE);
}

/* GTK 4.8 detaches its tooltip only after the window or popover has been disposed of, and in doing so gives
 * that a new GtkActionMuxer, which nothing frees. So the tooltip goes first. */
static void
detach_tooltip (GtkWidget *native)
{
  for (GtkWidget *child = gtk_widget_get_first_child (native); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    if (g_str_equal (G_OBJECT_TYPE_NAME (child), "GtkTooltipWindow"))
      {
        gtk_widget_unparent (child);
        return;
      }
}

static gboolean
on_realize (GSignalInvocationHint *hint, guint n_values, const GValue *values, gpointer unused)
{
  GtkWidget *widget = g_value_get_object (values);

  if (GTK_IS_NATIVE (widget))
    g_signal_connect (widget, "destroy", G_CALLBACK (detach_tooltip), NULL);
  return TRUE;
}

/* GTK 4.8 makes up a motion after a layout. If a button is down and that motion settles a gesture, the press
 * is replayed into the controller that is handling it, which then forgets its reference to the motion. */
static gboolean
on_event (GSignalInvocationHint *hint, guint n_values, const GValue *values, gpointer unused)
{
  GdkEvent *event = g_value_get_pointer (&values[1]);

  if (gdk_event_get_event_type (event) == GDK_MOTION_NOTIFY && gdk_event_get_time (event) == GDK_CURRENT_TIME)
    excuse (event);
  return TRUE;
}

void
driver_watch_for_gtk_leaks (void)
{
  G_OBJECT_CLASS (g_type_class_ref (G_TYPE_FILE_INFO))->constructed = excuse_file_info;
  g_type_class_ref (GTK_TYPE_WIDGET);
  g_signal_add_emission_hook (g_signal_lookup ("realize", GTK_TYPE_WIDGET), 0, on_realize, NULL, NULL);
  g_type_class_ref (GDK_TYPE_SURFACE);
  g_signal_add_emission_hook (g_signal_lookup ("event", GDK_TYPE_SURFACE), 0, on_event, NULL, NULL);
  g_signal_connect (gtk_window_get_toplevels (), "items-changed", G_CALLBACK (on_windows_changed), NULL);
}
