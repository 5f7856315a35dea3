#include "document/gain-recovery.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>
#include <unistd.h>

#define DESIGN_NAME "design.xml"
#define ORIGIN_NAME "origin.ini"
#define LOCK_NAME "lock"
#define ORIGIN_GROUP "Origin"

struct GainRecovery
{
  char *folder;

  GMutex mutex; /* for the two below, and what is in the folder */
  int lock_fd;  /* or −1 */
  gboolean discarded;
};

static char *
dup_root (void)
{
  return g_build_filename (g_get_user_state_dir (), "gainstage", "drafts", NULL);
}

static char *
dup_path (const GainRecovery *self, const char *name)
{
  return g_build_filename (self->folder, name, NULL);
}

static GainRecovery *
recovery_new_named (const char *name)
{
  GainRecovery *self = g_atomic_rc_box_new0 (GainRecovery);
  g_autofree char *root = dup_root ();

  self->folder = g_build_filename (root, name, NULL);
  self->lock_fd = -1;
  g_mutex_init (&self->mutex);
  return self;
}

GainRecovery *
gain_recovery_new (void)
{
  g_autofree char *name = g_uuid_string_random ();

  return recovery_new_named (name);
}

GainRecovery *
gain_recovery_ref (GainRecovery *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear (gpointer data)
{
  GainRecovery *self = data;

  if (self->lock_fd >= 0)
    close (self->lock_fd);
  g_mutex_clear (&self->mutex);
  g_free (self->folder);
}

void
gain_recovery_unref (GainRecovery *self)
{
  g_atomic_rc_box_release_full (self, clear);
}

/* Where the file system has no locks, a draft shown twice is better than one lost. */
static gboolean
take_lock (GainRecovery *self)
{
  g_autofree char *path = dup_path (self, LOCK_NAME);

  self->lock_fd = open (path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
  return self->lock_fd >= 0 && (flock (self->lock_fd, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK);
}

static gboolean
has_design (const GainRecovery *self)
{
  g_autofree char *path = dup_path (self, DESIGN_NAME);

  return g_file_test (path, G_FILE_TEST_IS_REGULAR);
}

GPtrArray *
gain_recovery_claim_orphans (void)
{
  GPtrArray *orphans = g_ptr_array_new_with_free_func ((GDestroyNotify) gain_recovery_unref);
  g_autofree char *root = dup_root ();
  g_autoptr (GDir) listing = g_dir_open (root, 0, NULL);

  for (const char *name; listing != NULL && (name = g_dir_read_name (listing)) != NULL;)
    {
      g_autoptr (GainRecovery) draft = recovery_new_named (name);

      /* An owner locks before it writes the design, and removes that before it unlocks. */
      if (has_design (draft) && take_lock (draft) && has_design (draft))
        g_ptr_array_add (orphans, g_steal_pointer (&draft));
    }
  return orphans;
}

static gboolean
make_folder (GainRecovery *self, GError **error)
{
  int failure;

  if (g_mkdir_with_parents (self->folder, 0700) == 0 && (self->lock_fd >= 0 || take_lock (self)))
    return TRUE;
  failure = errno;
  g_set_error_literal (error, G_FILE_ERROR, (int) g_file_error_from_errno (failure), g_strerror (failure));
  return FALSE;
}

static gboolean
write_origin (GainRecovery *self, GFile *origin, const char *checksum, GError **error)
{
  g_autoptr (GKeyFile) keys = g_key_file_new ();
  g_autofree char *path = dup_path (self, ORIGIN_NAME);
  g_autofree char *uri = origin != NULL ? g_file_get_uri (origin) : NULL;

  if (uri != NULL)
    g_key_file_set_string (keys, ORIGIN_GROUP, "uri", uri);
  if (checksum != NULL)
    g_key_file_set_string (keys, ORIGIN_GROUP, "checksum", checksum);
  return g_key_file_save_to_file (keys, path, error);
}

gboolean
gain_recovery_write (GainRecovery *self, GBytes *xml, GFile *origin, const char *checksum, GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);
  g_autofree char *path = dup_path (self, DESIGN_NAME);

  if (self->discarded)
    return TRUE;
  return make_folder (self, error) && write_origin (self, origin, checksum, error)
         && g_file_set_contents_full (path, g_bytes_get_data (xml, NULL), (gssize) g_bytes_get_size (xml),
                                      G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE, 0600,
                                      error);
}

/* A crash may have left a temporary file too. */
void
gain_recovery_discard (GainRecovery *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);
  g_autofree char *design_path = dup_path (self, DESIGN_NAME);
  g_autoptr (GDir) listing = NULL;

  self->discarded = TRUE;
  g_unlink (design_path);
  listing = g_dir_open (self->folder, 0, NULL);
  for (const char *name; listing != NULL && (name = g_dir_read_name (listing)) != NULL;)
    {
      g_autofree char *path = dup_path (self, name);

      g_unlink (path);
    }
  g_rmdir (self->folder);
}

GFile *
gain_recovery_dup_file (GainRecovery *self)
{
  return g_file_new_build_filename (self->folder, DESIGN_NAME, NULL);
}

GFile *
gain_recovery_dup_origin (GainRecovery *self, char **checksum)
{
  g_autoptr (GKeyFile) keys = g_key_file_new ();
  g_autofree char *path = dup_path (self, ORIGIN_NAME);
  g_autofree char *uri = NULL;

  g_key_file_load_from_file (keys, path, G_KEY_FILE_NONE, NULL);
  uri = g_key_file_get_string (keys, ORIGIN_GROUP, "uri", NULL);
  *checksum = g_key_file_get_string (keys, ORIGIN_GROUP, "checksum", NULL);
  return uri != NULL ? g_file_new_for_uri (uri) : NULL;
}
