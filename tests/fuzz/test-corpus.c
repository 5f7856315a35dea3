/* Replays the corpus through the fuzzers' entry points, with any compiler. */
#include "readers.h"

/* A file is refused if its name starts with this, and else it is accepted. */
#define REFUSED_PREFIX "refused-"

static void
test_reader (gconstpointer data)
{
  const FuzzReader *reader = data;
  g_autoptr (GError) error = NULL;
  g_autofree char *folder = g_test_build_filename (G_TEST_DIST, "fuzz", "corpus", reader->name, NULL);
  g_autoptr (GDir) files = g_dir_open (folder, 0, &error);
  guint n_files = 0;

  g_assert_no_error (error);
  for (const char *name = g_dir_read_name (files); name != NULL; name = g_dir_read_name (files), n_files++)
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);
      g_autoptr (GMappedFile) mapped = g_mapped_file_new (path, FALSE, &error);

      g_assert_no_error (error);

      g_autoptr (GBytes) file = g_mapped_file_get_bytes (mapped);

      g_test_message ("%s", name);
      g_assert_cmpint (reader->read (file), !=, g_str_has_prefix (name, REFUSED_PREFIX));
    }
  g_assert_cmpuint (n_files, >, 0);
}

int
main (int argc, char **argv)
{
  guint n_readers = 0;
  const FuzzReader *readers = fuzz_readers (&n_readers);

  g_test_init (&argc, &argv, NULL);
  for (guint i = 0; i < n_readers; i++)
    {
      g_autofree char *path = g_strdup_printf ("/corpus/%s/keeps-every-promise", readers[i].name);

      g_test_add_data_func (path, &readers[i], test_reader);
    }
  return g_test_run ();
}
