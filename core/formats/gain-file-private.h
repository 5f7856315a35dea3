/* Saving, so that a failure loses nothing. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Replaces a file at once or not at all; it keeps its permissions, and a link to it stays a link. A device or
 * a pipe is written to as it is, and "-" is the standard output. Errors are in G_FILE_ERROR. */
gboolean gain_file_save (const char *path, GBytes *contents, GError **error);

/* Whether both paths lead to one regular file. */
bool gain_file_is_same (const char *path, const char *other_path);
bool gain_file_is_stdout (const char *path);
