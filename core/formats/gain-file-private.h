/* Loading within a limit, and saving so that a failure loses nothing. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* The bytes of a file, a pipe or a device, up to GAIN_MAX_FILE_MIB. Errors are in G_FILE_ERROR, in the form
 * `file: cause`. */
GBytes *gain_file_load (const char *path, GError **error);
/* Such an error, for the errno @failure. EFBIG stands for the limit. */
void gain_file_set_load_error (GError **error, const char *name, int failure);

/* Replaces a file at once or not at all; it keeps its permissions, and a link to it stays a link. A device or
 * a pipe is written to as it is, and "-" is the standard output. Errors are in G_FILE_ERROR. */
gboolean gain_file_save (const char *path, GBytes *contents, GError **error);

/* Whether both paths lead to one regular file. */
bool gain_file_is_same (const char *path, const char *other_path);
bool gain_file_is_stdout (const char *path);
