/* A folder under XDG_STATE_HOME that holds one design's unsaved state. Its owner keeps a lock on it, which
 * the system lifts however the program ends; so a draft that can be locked is an orphan. Threads may share
 * one. */
#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

typedef struct GainRecovery GainRecovery;

/* Nothing is on disk until it is written. */
GainRecovery *gain_recovery_new (void);
/* Of GainRecovery: those that no running program owns, which are then the caller's. */
GPtrArray *gain_recovery_claim_orphans (void);
GainRecovery *gain_recovery_ref (GainRecovery *self);
/* Leaves what is on disk as an orphan. */
void gain_recovery_unref (GainRecovery *self);

/* @origin is the file that was edited, and @checksum that of its contents; both may be NULL. Once the draft
 * is discarded this does nothing. */
gboolean
gain_recovery_write (GainRecovery *self, GBytes *xml, GFile *origin, const char *checksum, GError **error);
void gain_recovery_discard (GainRecovery *self);

GFile *gain_recovery_dup_file (GainRecovery *self);
/* What was last given to gain_recovery_write(). */
GFile *gain_recovery_dup_origin (GainRecovery *self, char **checksum);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GainRecovery, gain_recovery_unref)

G_END_DECLS
