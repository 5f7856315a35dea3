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

/* GTK 4.8's file dialog leaks those of a folder that it lists, which a thread may do before the dialog opens
 * or after it has closed. */
static void
excuse_file_info (GObject *info)
{
  if (__lsan_ignore_object != NULL)
    __lsan_ignore_object (info);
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

/* A timeout holds a tooltip for half a second after it has been hidden. Dropped meanwhile, it would later
 * remove a source that has gone. */
gboolean
driver_tooltip_lingers (void)
{
  GObject *tooltip = g_object_get_data (G_OBJECT (gdk_display_get_default ()), "gdk-display-current-tooltip");

  return tooltip != NULL && tooltip->ref_count > 1;
}

/* GTK 4.8 detaches its tooltip only after the window has been disposed of, and in doing so gives that window
 * a new GtkActionMuxer, which nothing frees. So the tooltip goes first. */
static gboolean
on_unrealize (GSignalInvocationHint *hint, guint n_values, const GValue *values, gpointer unused)
{
  GtkWidget *widget = g_value_get_object (values);

  if ((GTK_IS_WINDOW (widget) || GTK_IS_POPOVER (widget)) && !driver_tooltip_lingers ())
    g_object_set_data (G_OBJECT (gtk_widget_get_display (widget)), "gdk-display-current-tooltip", NULL);
  return TRUE;
}

void
driver_watch_for_gtk_leaks (void)
{
  G_OBJECT_CLASS (g_type_class_ref (G_TYPE_FILE_INFO))->constructed = excuse_file_info;
  g_type_class_ref (GTK_TYPE_WIDGET);
  g_signal_add_emission_hook (g_signal_lookup ("unrealize", GTK_TYPE_WIDGET), 0, on_unrealize, NULL, NULL);
  g_signal_connect (gtk_window_get_toplevels (), "items-changed", G_CALLBACK (on_windows_changed), NULL);
}
