/* Files that may have no path, such as remote ones. */
#pragma once

#include "model/gain-target.h"

#include <gio/gio.h>

G_BEGIN_DECLS

/* All three keep to the limit on a file's size. */
GBytes *gain_load_bytes (GFile *file, GCancellable *cancellable, GError **error);
GBytes *gain_load_stream (GInputStream *stream, const char *name, GCancellable *cancellable, GError **error);
GainTarget *gain_load_target (GFile *file, GError **error);

/* What messages call @file. */
char *gain_file_dup_short_name (GFile *file);

G_END_DECLS
