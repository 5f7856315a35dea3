#include "driver.h"
#include "formats/gain-design-xml-private.h"

#include <glib/gstdio.h>
#include <sched.h>
#include <signal.h>
#include <sys/mount.h>
#include <sys/resource.h>

#define DISK_BYTES (256 * 1024)

static const char halver[] = "<netlist version='1'>\n"
                             "<input id='x' min='-1' max='1'/>\n"
                             "<gain id='half' from='x' weight='0.5'/>\n"
                             "<output id='y' from='half'/>\n"
                             "</netlist>\n";

static gboolean has_small_disk;

static char *
read_text (GFile *file)
{
  char *text = NULL;

  g_assert_true (g_file_get_contents (g_file_peek_path (file), &text, NULL, NULL));
  return text;
}

static int
saved_dac_bits (GFile *file)
{
  g_autoptr (GBytes) xml = g_file_load_bytes (file, NULL, NULL, NULL);
  g_autoptr (GainDesign) design = gain_design_new_from_bytes (xml, "saved.xml", NULL);

  return gain_design_get_setup (design)->target->dac_bits;
}

/* The first one's design, or NULL. */
static GFile *
find_draft (void)
{
  g_autofree char *root = g_build_filename (g_get_user_state_dir (), "gainstage", "drafts", NULL);
  g_autoptr (GDir) listing = g_dir_open (root, 0, NULL);
  const char *name = listing != NULL ? g_dir_read_name (listing) : NULL;
  g_autoptr (GFile) file = name != NULL ? g_file_new_build_filename (root, name, "design.xml", NULL) : NULL;

  return file != NULL && g_file_query_exists (file, NULL) ? g_steal_pointer (&file) : NULL;
}

static gboolean
has_draft (void)
{
  g_autoptr (GFile) file = find_draft ();

  return file != NULL;
}

static gboolean
succeeds (const char *command)
{
  g_autofree char *output = NULL;
  int status;

  return g_spawn_command_line_sync (command, &output, NULL, &status, NULL) && status == 0;
}

/* Off the session bus, or it would hand the file to this process. */
static GSubprocess *
start_program (GFile *file)
{
  g_autoptr (GSubprocessLauncher) launcher = g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_NONE);

  g_subprocess_launcher_setenv (launcher, "DBUS_SESSION_BUS_ADDRESS", "disabled:", TRUE);
  return g_subprocess_launcher_spawn (launcher, NULL, GAINSTAGE_PROGRAM, g_file_peek_path (file), NULL);
}

/* Its widgets cannot be asked where they are, but its window opens where one of ours did. */
static GSubprocess *
edit_in_another_process (GFile *file)
{
  GSubprocess *program;

  driver_wait_until_solved (
      gain_application_open_file (driver_get_application (), file, driver_new_window (1360, 820)));
  driver_point_at ("dac.bits/less");
  driver_close_windows ();
  gdk_display_sync (gdk_display_get_default ());

  program = start_program (file);
  driver_wait_until (succeeds ("xdotool search --onlyvisible --name ^crash$"));
  driver_wait_until (succeeds ("xdotool sleep 0.3 mousemove_relative 0 1 mousemove_relative -- 0 -1 click 1 "
                               "sleep 0.5 search --name '^crash .+'"));
  driver_wait_until (has_draft ());
  return program;
}

static void
test_killed_with_edits (void)
{
  g_autoptr (GFile) file = driver_write_file ("crash.xml", halver);
  g_autoptr (GSubprocess) program = edit_in_another_process (file);
  g_autoptr (GFile) draft = find_draft ();
  GainWindow *window = driver_new_window (1024, 700);
  GainDocument *document = gain_window_get_document (window);
  g_autofree char *text = NULL;
  int bits;

  g_application_activate (G_APPLICATION (driver_get_application ()));
  g_assert_true (gain_window_is_vacant (window));

  g_subprocess_send_signal (program, SIGKILL);
  g_assert_true (g_subprocess_wait (program, NULL, NULL));
  g_assert_cmpint (g_subprocess_get_term_sig (program), ==, SIGKILL);
  bits = saved_dac_bits (draft);
  g_assert_cmpint (bits, <, 12);

  g_application_activate (G_APPLICATION (driver_get_application ()));
  driver_find ("window_title/crash •");
  driver_wait_until_solved (window);
  driver_snapshot (window, "recovered");
  g_assert_cmpint (gain_document_get_target (document)->dac_bits, ==, bits);
  text = read_text (file);
  g_assert_cmpstr (text, ==, halver);

  driver_press ("ctrl+s");
  driver_find ("window_title/crash");
  g_assert_cmpint (saved_dac_bits (file), ==, bits);
  g_assert_false (has_draft ());
  driver_close_windows ();
}

/* In a namespace of this process's own, which must not have threads yet. It takes privileges. */
static void
mount_small_disk (void)
{
  g_autofree char *folder = driver_home_path ("disk");
  g_autofree char *options = g_strdup_printf ("size=%d", DISK_BYTES);

  g_assert_no_errno (g_mkdir (folder, 0700));
  has_small_disk = unshare (CLONE_NEWNS) == 0 && mount ("none", "/", NULL, MS_REC | MS_PRIVATE, NULL) == 0
                   && mount ("tmpfs", folder, "tmpfs", 0, options) == 0;
}

/* Without a small disk, a limit on the size of files makes a write fail halfway too. */
static void
set_disk_full (gboolean full)
{
  g_autofree char *filler = driver_home_path ("disk/filler");
  g_autofree char *zeros = g_malloc0 (DISK_BYTES / 2);
  struct rlimit limit;

  if (has_small_disk)
    {
      g_assert_true (full ? g_file_set_contents (filler, zeros, DISK_BYTES / 2, NULL)
                          : g_unlink (filler) == 0);
      return;
    }
  g_assert_true (signal (SIGXFSZ, SIG_IGN) != SIG_ERR);
  g_assert_no_errno (getrlimit (RLIMIT_FSIZE, &limit));
  limit.rlim_cur = full ? DISK_BYTES / 6 : limit.rlim_max;
  g_assert_no_errno (setrlimit (RLIMIT_FSIZE, &limit));
}

static void
test_full_disk (void)
{
  g_autofree char *padding = g_strnfill (DISK_BYTES / 3, 'x');
  g_autofree char *before = g_strdup_printf ("%s<!-- %s -->\n", halver, padding);
  g_autoptr (GFile) file = driver_write_file ("disk/full.xml", before);
  GainWindow *window = driver_open (file);
  g_autofree char *after = NULL;

  g_test_message ("The disk is %s", has_small_disk ? "a small tmpfs" : "limited by RLIMIT_FSIZE");
  driver_click ("dac.bits/less");
  driver_find ("window_title/full •");
  set_disk_full (TRUE);
  driver_press ("ctrl+w");
  driver_click ("AdwMessageDialog/Save");
  driver_find ("Could Not Save");
  set_disk_full (FALSE);
  driver_snapshot (window, "full-disk");

  after = read_text (file);
  g_assert_cmpstr (after, ==, before);
  driver_click ("AdwMessageDialog/Close");
  driver_wait_until (driver_peek ("AdwMessageDialog") == NULL);
  driver_find ("window_title/full •");

  driver_click ("save_button");
  driver_find ("window_title/full");
  g_assert_cmpint (saved_dac_bits (file), ==, 11);
  driver_close_windows ();
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  mount_small_disk ();
  driver_init ();

  g_test_add_func ("/window/bad-luck/killed-with-edits-gets-them-back", test_killed_with_edits);
  g_test_add_func ("/window/bad-luck/full-disk-keeps-file-and-edits", test_full_disk);
  return driver_run_tests ();
}
