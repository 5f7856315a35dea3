#include "gain-recent-files.h"

#include "document/gain-examples.h"

void
gain_recent_files_add (GFile *file)
{
  g_autofree char *uri = g_file_get_uri (file);
  GtkRecentData data = { .mime_type = "application/xml",
                         .app_name = GAIN_APP_ID,
                         .app_exec = "gainstage %u" };

  if (!gain_file_is_example (file))
    gtk_recent_manager_add_full (gtk_recent_manager_get_default (), uri, &data);
}

static int
newest_first (gconstpointer a, gconstpointer b)
{
  return g_date_time_compare (gtk_recent_info_get_modified ((GtkRecentInfo *) b),
                              gtk_recent_info_get_modified ((GtkRecentInfo *) a));
}

GPtrArray *
gain_recent_files_list (guint limit)
{
  GPtrArray *files = g_ptr_array_new_with_free_func (g_object_unref);
  GList *items = g_list_sort (gtk_recent_manager_get_items (gtk_recent_manager_get_default ()), newest_first);

  for (GList *link = items; link != NULL && files->len < limit; link = link->next)
    if (gtk_recent_info_has_application (link->data, GAIN_APP_ID)
        && (!gtk_recent_info_is_local (link->data) || gtk_recent_info_exists (link->data)))
      g_ptr_array_add (files, g_file_new_for_uri (gtk_recent_info_get_uri (link->data)));
  g_list_free_full (items, (GDestroyNotify) gtk_recent_info_unref);
  return files;
}
