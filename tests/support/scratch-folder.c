#include "scratch-folder.h"

#include <errno.h>
#include <glib/gstdio.h>

char *
scratch_folder_new (void)
{
  char *folder = g_dir_make_tmp ("gainstage-test-XXXXXX", NULL);

  g_assert_nonnull (folder);
  return folder;
}

void
scratch_folder_remove (char *folder)
{
  g_autoptr (GDir) listing = g_dir_open (folder, 0, NULL);

  for (const char *name = g_dir_read_name (listing); name != NULL; name = g_dir_read_name (listing))
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);

      g_assert_no_errno (g_unlink (path));
    }
  g_assert_no_errno (g_rmdir (folder));
  g_free (folder);
}
