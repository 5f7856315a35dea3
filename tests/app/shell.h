/* A fixture that runs gainstage-cli as a user's shell would, in a folder of its own. */
#pragma once

#include <glib.h>

typedef struct
{
  char *folder;
  char *out; /* of the last script, like the next */
  char *err;
  GSpawnChildSetupFunc
      prepare; /* runs in the folder, in the shell's process, before it starts; may be NULL */
} Shell;

void shell_set_up (Shell *shell, gconstpointer unused);
void shell_tear_down (Shell *shell, gconstpointer unused);

void shell_write (const Shell *shell, const char *name, const char *text);
/* In @script, `cli` runs the program, and $0 is its path. A death by a signal has the status 128 + its
 * number. */
void shell_run (Shell *shell, int expected_status, const char *script);

/* @pattern has * and ?. */
void assert_matches (const char *text, const char *pattern);
