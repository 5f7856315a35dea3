#include "formats/gain-file-private.h"
#include "scratch-folder.h"

#include <glib/gstdio.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

typedef struct
{
  char *folder;
} Fixture;

static void
set_up (Fixture *fixture, gconstpointer unused)
{
  fixture->folder = scratch_folder_new ();
}

static void
tear_down (Fixture *fixture, gconstpointer unused)
{
  scratch_folder_remove (fixture->folder);
}

static bool
save (const char *path, const char *text, GError **error)
{
  g_autoptr (GBytes) contents = g_bytes_new (text, strlen (text));

  return gain_file_save (path, contents, error);
}

static void
assert_holds (const char *path, const char *expected)
{
  g_autofree char *text = NULL;

  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  g_assert_cmpstr (text, ==, expected);
}

static void
test_keeps_links_and_permissions (Fixture *fixture, gconstpointer unused)
{
  g_autofree char *file = g_build_filename (fixture->folder, "file", NULL);
  g_autofree char *link = g_build_filename (fixture->folder, "link", NULL);
  GStatBuf status;

  g_assert_no_errno (symlink ("file", link));
  g_assert_true (save (link, "a longer first text", NULL));
  g_assert_no_errno (g_chmod (file, 0640));
  g_assert_true (save (link, "second", NULL));

  assert_holds (file, "second");
  g_assert_true (g_file_test (link, G_FILE_TEST_IS_SYMLINK));
  g_assert_true (gain_file_is_same (link, file));
  g_assert_no_errno (g_stat (file, &status));
  g_assert_cmpuint (status.st_mode & 0777, ==, 0640);
}

static void
test_a_failed_write_leaves_the_old_file (Fixture *fixture, gconstpointer unused)
{
  g_autofree char *file = g_build_filename (fixture->folder, "file", NULL);
  g_autoptr (GError) error = NULL;
  struct rlimit usual;

  g_assert_true (save (file, "old", NULL));
  signal (SIGXFSZ, SIG_IGN);
  g_assert_no_errno (getrlimit (RLIMIT_FSIZE, &usual));
  g_assert_no_errno (setrlimit (RLIMIT_FSIZE, &(struct rlimit){ 4, usual.rlim_max }));
  bool saved = save (file, "more than four bytes", &error);
  g_assert_no_errno (setrlimit (RLIMIT_FSIZE, &usual));

  g_assert_false (saved);
  g_assert_true (g_str_has_prefix (error->message, file));
  assert_holds (file, "old");

  g_autoptr (GDir) folder = g_dir_open (fixture->folder, 0, NULL);

  g_assert_cmpstr (g_dir_read_name (folder), ==, "file");
  g_assert_null (g_dir_read_name (folder));
}

static void
test_writes_into_a_pipe (Fixture *fixture, gconstpointer unused)
{
  char text[8] = "";
  int ends[2];

  g_assert_no_errno (pipe (ends));

  g_autofree char *path = g_strdup_printf ("/dev/fd/%d", ends[1]);

  g_assert_true (save (path, "piped", NULL));
  g_assert_cmpint (read (ends[0], text, sizeof text), ==, 5);
  g_assert_cmpstr (text, ==, "piped");
  close (ends[0]);
  close (ends[1]);
}

static void
test_reports_a_missing_folder (Fixture *fixture, gconstpointer unused)
{
  g_autofree char *file = g_build_filename (fixture->folder, "nowhere/file", NULL);
  g_autoptr (GError) error = NULL;

  g_assert_false (save (file, "text", &error));
  g_assert_error (error, G_FILE_ERROR, G_FILE_ERROR_NOENT);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add ("/file/keeps-links-and-permissions", Fixture, NULL, set_up, test_keeps_links_and_permissions,
              tear_down);
  g_test_add ("/file/a-failed-write-leaves-the-old-file", Fixture, NULL, set_up,
              test_a_failed_write_leaves_the_old_file, tear_down);
  g_test_add ("/file/writes-into-a-pipe", Fixture, NULL, set_up, test_writes_into_a_pipe, tear_down);
  g_test_add ("/file/reports-a-missing-folder", Fixture, NULL, set_up, test_reports_a_missing_folder,
              tear_down);
  return g_test_run ();
}
