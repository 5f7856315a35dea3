#include "formats/gain-file-private.h"

#include <glib/gstdio.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

/* Each test has a cache folder of its own, which GLib removes. */
static char *
scratch (const char *name)
{
  g_assert_no_errno (g_mkdir_with_parents (g_get_user_cache_dir (), 0700));
  return g_build_filename (g_get_user_cache_dir (), name, NULL);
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
test_keeps_links_and_permissions (void)
{
  g_autofree char *file = scratch ("file");
  g_autofree char *link = scratch ("link");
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
test_a_failed_write_leaves_the_old_file (void)
{
  g_autofree char *file = scratch ("file");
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

  g_autoptr (GDir) folder = g_dir_open (g_get_user_cache_dir (), 0, NULL);

  g_assert_cmpstr (g_dir_read_name (folder), ==, "file");
  g_assert_null (g_dir_read_name (folder));
}

static void
test_writes_into_a_pipe (void)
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
test_reports_a_missing_folder (void)
{
  g_autofree char *file = scratch ("nowhere/file");
  g_autoptr (GError) error = NULL;

  g_assert_false (save (file, "text", &error));
  g_assert_error (error, G_FILE_ERROR, G_FILE_ERROR_NOENT);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/file/keeps-links-and-permissions", test_keeps_links_and_permissions);
  g_test_add_func ("/file/a-failed-write-leaves-the-old-file", test_a_failed_write_leaves_the_old_file);
  g_test_add_func ("/file/writes-into-a-pipe", test_writes_into_a_pipe);
  g_test_add_func ("/file/reports-a-missing-folder", test_reports_a_missing_folder);
  return g_test_run ();
}
