#include "shell.h"

#include "scratch-folder.h"

#include <sys/wait.h>

void
shell_set_up (Shell *shell, gconstpointer unused)
{
  shell->folder = scratch_folder_new ();
}

void
shell_tear_down (Shell *shell, gconstpointer unused)
{
  scratch_folder_remove (shell->folder);
  g_free (shell->out);
  g_free (shell->err);
}

void
shell_write (const Shell *shell, const char *name, const char *text)
{
  g_autofree char *path = g_build_filename (shell->folder, name, NULL);

  g_assert_true (g_file_set_contents (path, text, -1, NULL));
}

void
shell_run (Shell *shell, int expected_status, const char *script)
{
  g_autofree char *whole = g_strconcat ("cli () { LC_ALL=C \"$0\" \"$@\"; }; ", script, NULL);
  const char *argv[] = { "/bin/sh", "-c", whole, CLI_PATH, NULL };
  int wait_status = 0;

  g_free (shell->out);
  g_free (shell->err);
  g_assert_true (g_spawn_sync (shell->folder, (char **) argv, NULL, G_SPAWN_DEFAULT, shell->prepare, NULL,
                               &shell->out, &shell->err, &wait_status, NULL));

  int status = WIFEXITED (wait_status) ? WEXITSTATUS (wait_status) : 128 + WTERMSIG (wait_status);

  if (status != expected_status)
    g_error ("“%s” ended with %d, not %d:\n%s%s", script, status, expected_status, shell->out, shell->err);
}

void
assert_matches (const char *text, const char *pattern)
{
  if (!g_pattern_match_simple (pattern, text))
    g_error ("“%s” does not match:\n%s", pattern, text);
}
