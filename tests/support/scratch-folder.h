/* A folder for one test's files. G_TEST_OPTION_ISOLATE_DIRS would do, but GLib 2.74 leaks its names. */
#pragma once

char *scratch_folder_new (void);
/* Removes the folder with its files, and frees @folder. */
void scratch_folder_remove (char *folder);

/* What @command prints in a folder that holds @contents as `file`. It must succeed, and complain of nothing.
 */
char *scratch_run_on (const char *contents, const char *command);
