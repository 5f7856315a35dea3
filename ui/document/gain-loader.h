/* Files that may have no path, such as remote ones. */
#pragma once

#include "model/gain-target.h"

#include <gio/gio.h>

G_BEGIN_DECLS

/* A local file is held to the limit on size. */
GBytes *gain_load_bytes (GFile *file, GCancellable *cancellable, GError **error);
GainTarget *gain_load_target (GFile *file, GError **error);

/* What messages call @file. */
char *gain_file_dup_short_name (GFile *file);

G_END_DECLS
