/* Keeps a document and its file in step. All reading and writing is on worker threads.
 *
 * Signals; the error is NULL on success:
 *   opened (GError *error)
 *   saved (GError *error)
 *   reloaded (GError *error)   the file changed on disk. If it is gone or broken, the design stays as it is.
 *   conflict ()                the file changed on disk while there are edits, which stay */
#pragma once

#include "document/gain-document.h"

G_BEGIN_DECLS

#define GAIN_TYPE_STORAGE (gain_storage_get_type ())

G_DECLARE_FINAL_TYPE (GainStorage, gain_storage, GAIN, STORAGE, GObject)

GainStorage *gain_storage_new (GainDocument *document);
/* Nothing more is emitted. A save that has begun still ends. */
void gain_storage_close (GainStorage *self);

void gain_storage_open (GainStorage *self, GFile *file);
/* Opens @draft as unsaved edits of @file, whose contents then had @checksum. Those two may be NULL. */
void gain_storage_recover (GainStorage *self, GFile *draft, GFile *file, const char *checksum);
gboolean gain_storage_is_opening (GainStorage *self);
/* The file that is open or being opened, or NULL. */
GFile *gain_storage_get_file (GainStorage *self);
/* Of the file's contents as they were last seen, or NULL. */
const char *gain_storage_get_checksum (GainStorage *self);

void gain_storage_save (GainStorage *self, GFile *file);
gboolean gain_storage_is_saving (GainStorage *self);

/* Looks for a change that no monitor reports, as on a network or behind a link. */
void gain_storage_check (GainStorage *self);
/* Gives up the edits for what is on disk. */
void gain_storage_reload (GainStorage *self);

G_END_DECLS
