#include "sources.h"

char *
find_source_root (void)
{
  g_autofree char *above_tests = g_test_build_filename (G_TEST_DIST, "..", NULL);

  return g_canonicalize_filename (above_tests, NULL);
}

static void
add_folder (GStrvBuilder *files, const char *root, const char *folder)
{
  g_autofree char *folder_path = g_build_filename (root, folder, NULL);
  g_autoptr (GDir) dir = g_dir_open (folder_path, 0, NULL);
  const char *name;

  g_assert_nonnull (dir);
  while ((name = g_dir_read_name (dir)) != NULL)
    {
      g_autofree char *file = g_build_filename (folder, name, NULL);
      g_autofree char *path = g_build_filename (root, file, NULL);

      if (g_file_test (path, G_FILE_TEST_IS_DIR))
        add_folder (files, root, file);
      else if (g_regex_match_simple ("\\.(c|h|ui)$", name, 0, 0))
        g_strv_builder_add (files, file);
    }
}

GStrv
list_sources (void)
{
  g_autofree char *root = find_source_root ();
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();

  add_folder (builder, root, "core");
  add_folder (builder, root, "ui");
  add_folder (builder, root, "app");

  GStrv files = g_strv_builder_end (builder);

  g_assert_nonnull (files[0]);
  return files;
}

char *
read_source (const char *file)
{
  g_autofree char *path = g_test_build_filename (G_TEST_DIST, "..", file, NULL);
  char *text = NULL;

  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  return text;
}
