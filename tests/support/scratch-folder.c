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

char *
scratch_run_on (const char *contents, const char *command)
{
  char *folder = scratch_folder_new ();
  g_autofree char *path = g_build_filename (folder, "file", NULL);
  const char *argv[] = { "sh", "-c", command, NULL };
  g_autofree char *complaints = NULL;
  char *out = NULL;
  int status = 0;

  g_assert_true (g_file_set_contents (path, contents, -1, NULL));
  g_assert_true (g_spawn_sync (folder, (char **) argv, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &out,
                               &complaints, &status, NULL));
  g_assert_cmpstr (complaints, ==, "");
  g_assert_cmpint (status, ==, 0);
  scratch_folder_remove (folder);
  return out;
}
