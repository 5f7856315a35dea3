/* Keeps a draft of a document for as long as that is modified, never more than a few seconds old.
 *
 * Signals:
 *   failed (GError *error)   once for a run of failures */
#pragma once

#include "document/gain-recovery.h"
#include "document/gain-storage.h"

G_BEGIN_DECLS

#define GAIN_TYPE_AUTOSAVE (gain_autosave_get_type ())

G_DECLARE_FINAL_TYPE (GainAutosave, gain_autosave, GAIN, AUTOSAVE, GObject)

GainAutosave *gain_autosave_new (GainDocument *document, GainStorage *storage);
/* Has the storage open an orphan, and goes on with that draft. */
void gain_autosave_recover (GainAutosave *self, GainRecovery *draft);
/* Discards the draft, unless it was never opened, and writes no more. */
void gain_autosave_close (GainAutosave *self);

G_END_DECLS
