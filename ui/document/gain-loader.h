/* Reads a file, a bundled example among them, into a netlist or a target. */
#pragma once

#include "model/gain-netlist.h"
#include "model/gain-target.h"

#include <gio/gio.h>

G_BEGIN_DECLS

/* On a worker thread, since a large netlist takes a while. */
void
gain_load_netlist_async (GFile *file, GCancellable *cancellable, GAsyncReadyCallback callback, gpointer data);
GainNetlist *gain_load_netlist_finish (GFile *file, GAsyncResult *result, GError **error);

GainNetlist *gain_load_netlist (GFile *file, GCancellable *cancellable, GError **error);
GainTarget *gain_load_target (GFile *file, GError **error);

/* What messages call @file. */
char *gain_file_dup_short_name (GFile *file);

G_END_DECLS
