/* Reads and writes a design's file on a worker thread. */
#pragma once

#include "model/gain-design-private.h"

#include <gio/gio.h>

G_BEGIN_DECLS

typedef struct
{
  char *checksum;     /* of the contents; NULL if they cannot be read */
  GainDesign *design; /* NULL if there is an error, or the checksum is the known one */
  GError *error;
} GainReading;

void gain_reading_free (GainReading *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GainReading, gain_reading_free)

/* @known_checksum may be NULL. */
void gain_design_file_read_async (GFile *file,
                                  const char *known_checksum,
                                  GCancellable *cancellable,
                                  GAsyncReadyCallback callback,
                                  gpointer data);
/* NULL if it was cancelled. */
GainReading *gain_design_file_read_finish (GAsyncResult *result);

/* Takes @copy, from gain_design_copy(). The file is replaced at once or not at all. */
void
gain_design_file_write_async (GFile *file, GainDesign *copy, GAsyncReadyCallback callback, gpointer data);
/* Gives the checksum of what was written. */
char *gain_design_file_write_finish (GAsyncResult *result, GError **error);

G_END_DECLS
