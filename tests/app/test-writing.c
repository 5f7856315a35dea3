/* What gainstage-cli leaves behind when it writes, and when it cannot. */
#include "shell.h"

#include <fcntl.h>
#include <signal.h>
#include <stdbool.h>
#include <sys/resource.h>
#include <unistd.h>

#define NOBODY 65534
#define HALF "input a in [-1, 1]\noutput y = a / 2 within 0.1\n"
#define FILES "a.csv\nhalf.eq\nout\ns.xml\n"

/* Each takes -o, and reads the file beside it. */
static const char *const commands[][2] = {
  { "solve half.eq", "half.eq" },
  { "sweep half.eq --vary dac.bits=8,9", "half.eq" },
  { "fewest-bits half.eq --effort live", "half.eq" },
  { "import half.eq", "half.eq" },
  { "export s.xml --format json", "s.xml" },
  { "simulate s.xml --csv a.csv", "s.xml" },
  { "simulate s.xml --csv a.csv", "a.csv" },
};

static void
set_up (Shell *shell, gconstpointer unused)
{
  shell_set_up (shell, NULL);
  shell_write (shell, "half.eq", HALF);
  shell_write (shell, "a.csv", "a\n0.5\n");
  shell_write (shell, "out", "old\n");
  shell_run (shell, 0, "cli solve half.eq -o s.xml");
}

/* In @script, `job` runs a command, and $input is the file that it reads. */
static void
run_each (Shell *shell, int expected_status, const char *script, const char *complaint)
{
  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    {
      g_autofree char *whole =
          g_strdup_printf ("job () { cli %s \"$@\"; }; input=%s; %s", commands[i][0], commands[i][1], script);

      shell_run (shell, expected_status, whole);
      assert_matches (shell->err, complaint);
    }
}

static void
assert_nothing_changed (Shell *shell)
{
  shell->prepare = NULL;
  shell_run (shell, 0, "LC_ALL=C ls -A; cat out");
  g_assert_cmpstr (shell->out, ==, FILES "old\n");
}

static void
test_writes_to_the_standard_output (Shell *shell, gconstpointer unused)
{
  run_each (shell, 0, "job -o out && job -o - | cmp - out && job -o /dev/stdout | cmp - out", "*");
  shell_run (shell, 0, "cli solve half.eq -o /dev/stdout >out && cmp out s.xml");
  assert_matches (shell->err, "Legal*");
}

static void
test_appends_where_the_shell_does (Shell *shell, gconstpointer unused)
{
  shell_run (shell, 0,
             "cli import half.eq -o /dev/stdout >>out && cli import half.eq -o /dev/stderr 2>>out && "
             "cli import half.eq -o /dev/fd/3 3>>out && cat out");
  assert_matches (shell->out, "old\n*</netlist>*</netlist>*</netlist>\n");
}

static void
test_never_overwrites_an_input (Shell *shell, gconstpointer unused)
{
  shell_run (shell, 0, "cksum a.csv half.eq s.xml >sums");
  run_each (shell, 2, "job -o ./$input", "*would destroy an input*");
  run_each (shell, 2, "ln -sf $input soft; job -o soft", "*would destroy an input*");
  run_each (shell, 2, "ln -f $input hard; job -o hard", "*would destroy an input*");
  run_each (shell, 2, "job -o /dev/stdout >>$input", "*would destroy an input*");
  shell_run (shell, 2, "cli import net.onnx --ranges a.csv -o a.csv");
  assert_matches (shell->err, "*would destroy an input*");
  shell_run (shell, 0, "cksum a.csv half.eq s.xml | cmp - sums");
}

static void
test_never_overwrites_its_target (Shell *shell, gconstpointer unused)
{
  shell_run (shell, 2,
             "sed -n '/<target/,/<.target/p' s.xml >mine.xml; cli solve half.eq -t mine.xml -o mine.xml");
  assert_matches (shell->err, "*would destroy an input*");
  /* The links make this folder the one of the user's own targets. */
  shell_run (
      shell, 2,
      "ln -s . gainstage; ln -s . targets; export XDG_DATA_HOME=$PWD; cli solve half.eq -t mine -o mine.xml");
  assert_matches (shell->err, "*would destroy an input*");
}

static void
test_reports_a_full_disk (Shell *shell, gconstpointer unused)
{
  run_each (shell, 2, "job -o /dev/fd/3 3>/dev/full", "/dev/fd/3: cannot be written: No space*");
  run_each (shell, 2, "job >/dev/full", "standard output: cannot be written: No space*");
  shell_run (shell, 2, "cli check s.xml >/dev/full");
  shell_run (shell, 2, "cli --help >/dev/full");
  shell_run (shell, 2, "cli solve half.eq -o - 2>/dev/full");
}

static void
allow_tiny_files (gpointer unused)
{
  setrlimit (RLIMIT_FSIZE, &(struct rlimit){ 16, 16 });
}

static void
test_a_write_that_breaks_off_loses_nothing (Shell *shell, gconstpointer unused)
{
  shell->prepare = allow_tiny_files;
  run_each (shell, 2, "job -o out", "out: cannot be written: File too large*");
  run_each (shell, 2, "job -o new", "new: cannot be written: File too large*");
  assert_nothing_changed (shell);
}

static void
test_reports_a_closed_pipe (Shell *shell, gconstpointer unused)
{
  /* Its only reader has gone. */
  shell_run (shell, 0, "mkfifo pipe");
  run_each (shell, 2, "exec 3<>pipe 4>pipe 3<&-; job >&4",
            "standard output: cannot be written: Broken pipe*");
}

/* Root may write anywhere. */
static void
give_up_root (gpointer unused)
{
  if (geteuid () == 0 && (setgid (NOBODY) != 0 || setuid (NOBODY) != 0))
    _exit (EXIT_FAILURE);
}

/* The program is copied, and its list of known leaks dropped, since that user may not reach the build. */
static void
test_reports_a_read_only_folder (Shell *shell, gconstpointer unused)
{
  shell_run (shell, 0, "cp \"$0\" program && chmod a+rx program half.eq && chmod a+rw out && chmod 555 .");
  shell->prepare = give_up_root;
  shell_run (shell, 2, "LSAN_OPTIONS= LC_ALL=C ./program import half.eq -o new");
  assert_matches (shell->err, "new: cannot be written: Permission denied*");
  shell_run (shell, 2, "LSAN_OPTIONS= LC_ALL=C ./program import half.eq -o out");
  assert_matches (shell->err, "out: cannot be written: Permission denied*");

  shell->prepare = NULL;
  shell_run (shell, 0, "chmod 777 . && chmod 444 out");
  shell->prepare = give_up_root;
  shell_run (shell, 2, "LSAN_OPTIONS= LC_ALL=C ./program import half.eq -o out");
  assert_matches (shell->err, "out: cannot be written: Permission denied*");

  shell->prepare = NULL;
  shell_run (shell, 0, "rm program");
  assert_nothing_changed (shell);
}

static void
test_reports_a_missing_folder (Shell *shell, gconstpointer unused)
{
  run_each (shell, 2, "job -o nowhere/out", "nowhere/out: cannot be written*");
}

/* Whoever runs the tests may have it ignored, as a job in the background does. */
static void
heed_interrupts (gpointer unused)
{
  signal (SIGINT, SIG_DFL);
}

/* Opening the pipe returns only once the program has opened its own end. */
static void
test_an_interrupt_before_the_write_leaves_the_old_file (Shell *shell, gconstpointer unused)
{
  shell->prepare = heed_interrupts;
  shell_run (shell, 128 + SIGINT,
             "mkfifo pipe; { exec 3>pipe; rm pipe; kill -INT $$; } & exec \"$0\" solve pipe -o out");
  assert_nothing_changed (shell);
}

#ifdef F_NOTIFY
/* The kernel then sends Ctrl+C at the worst moment: when a file has been made in the folder, and is empty. */
static void
interrupt_at_a_new_file (gpointer unused)
{
  int folder = open (".", O_RDONLY); /* NOLINT(android-cloexec-open): the program inherits it */

  heed_interrupts (NULL);
  if (folder < 0 || fcntl (folder, F_SETSIG, SIGINT) != 0 || fcntl (folder, F_NOTIFY, DN_CREATE) != 0)
    _exit (EXIT_FAILURE);
}

static bool
can_watch (const char *path)
{
  int folder = open (path, O_RDONLY | O_CLOEXEC);

  g_assert_no_errno (folder);

  bool is_watched = fcntl (folder, F_NOTIFY, DN_CREATE) == 0;

  close (folder);
  return is_watched;
}

static void
test_an_interrupt_in_the_write_leaves_a_whole_file (Shell *shell, gconstpointer unused)
{
  if (!can_watch (shell->folder))
    {
      g_test_skip ("This kernel sends no signal when a folder changes");
      return;
    }
  shell->prepare = interrupt_at_a_new_file;
  shell_run (shell, 128 + SIGINT, "exec \"$0\" solve half.eq -o out");
  shell->prepare = NULL;
  shell_run (shell, 0, "cmp out s.xml && LC_ALL=C ls -A");
  g_assert_cmpstr (shell->out, ==, FILES);
}
#endif

static void
add (const char *path, void (*test) (Shell *, gconstpointer))
{
  g_test_add (path, Shell, NULL, set_up, test, shell_tear_down);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  add ("/writing/goes-to-the-standard-output", test_writes_to_the_standard_output);
  add ("/writing/appends-where-the-shell-does", test_appends_where_the_shell_does);
  add ("/writing/never-overwrites-an-input", test_never_overwrites_an_input);
  add ("/writing/never-overwrites-its-target", test_never_overwrites_its_target);
  add ("/writing/reports-a-full-disk", test_reports_a_full_disk);
  add ("/writing/loses-nothing-if-it-breaks-off", test_a_write_that_breaks_off_loses_nothing);
  add ("/writing/reports-a-closed-pipe", test_reports_a_closed_pipe);
  add ("/writing/reports-a-read-only-folder", test_reports_a_read_only_folder);
  add ("/writing/reports-a-missing-folder", test_reports_a_missing_folder);
  add ("/writing/interrupt/leaves-the-old-file", test_an_interrupt_before_the_write_leaves_the_old_file);
#ifdef F_NOTIFY
  add ("/writing/interrupt/leaves-a-whole-file", test_an_interrupt_in_the_write_leaves_a_whole_file);
#endif
  return g_test_run ();
}
