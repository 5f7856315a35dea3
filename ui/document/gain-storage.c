#include "document/gain-storage.h"

#include "document/gain-design-file.h"

/* Other programs save in several steps, and the file is whole only after the last. */
#define SETTLE_MS 250

struct _GainStorage
{
  GObject parent_instance;

  GainDocument *document; /* NULL once closed */
  GCancellable *reading;  /* or NULL */
  GFile *opening_file;
  gboolean opening;
  gboolean recovered; /* the design came from a draft, so none of its revisions is the file's */

  guint64 saved_revision;
  char *saved_checksum; /* of the contents that hold that revision */
  char *seen_checksum; /* of those last seen, so that each change is reported once; NULL if there were none */

  GFile *saving_file;
  guint64 saving_revision;
  GFile *next_saving_file;

  GFileMonitor *monitor;
  guint settle_source;
};

G_DEFINE_FINAL_TYPE (GainStorage, gain_storage, G_TYPE_OBJECT)

enum
{
  OPENED,
  SAVED,
  RELOADED,
  CONFLICT,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

static void
set_text (char **text, const char *value)
{
  g_autofree char *old = *text;

  *text = g_strdup (value);
}

static guint64
revision_of (GainStorage *self)
{
  return gain_design_get_revision (gain_document_get_design (self->document));
}

static void
stop_reading (GainStorage *self)
{
  g_cancellable_cancel (self->reading);
  g_clear_object (&self->reading);
}

static void
start_reading (GainStorage *self, GFile *file, const char *known_checksum, GAsyncReadyCallback callback)
{
  stop_reading (self);
  self->reading = g_cancellable_new ();
  gain_design_file_read_async (file, known_checksum, self->reading, callback, self);
}

static void
on_settled (gpointer data)
{
  GainStorage *self = data;

  self->settle_source = 0;
  gain_storage_check (self);
}

static void
check_soon (GainStorage *self)
{
  g_clear_handle_id (&self->settle_source, g_source_remove);
  self->settle_source = g_timeout_add_once (SETTLE_MS, on_settled, self);
}

static void
stop_watching (GainStorage *self)
{
  if (self->monitor != NULL)
    g_file_monitor_cancel (self->monitor);
  g_clear_object (&self->monitor);
  g_clear_handle_id (&self->settle_source, g_source_remove);
}

/* A pipe cannot be read twice. */
static void
watch (GainStorage *self, GFile *file)
{
  stop_watching (self);
  if (file == NULL || g_file_query_file_type (file, G_FILE_QUERY_INFO_NONE, NULL) == G_FILE_TYPE_SPECIAL)
    return;
  self->monitor = g_file_monitor_file (file, G_FILE_MONITOR_NONE, NULL, NULL);
  if (self->monitor != NULL)
    g_signal_connect_object (self->monitor, "changed", G_CALLBACK (check_soon), self, G_CONNECT_SWAPPED);
}

static void
note_in_step (GainStorage *self, guint64 revision, const char *checksum)
{
  self->recovered = FALSE;
  self->saved_revision = revision;
  set_text (&self->saved_checksum, checksum);
  set_text (&self->seen_checksum, checksum);
}

static void
adopt (GainStorage *self, GFile *file, GainReading *reading)
{
  note_in_step (self, gain_design_get_revision (reading->design), reading->checksum);
  gain_document_open (self->document, file, g_steal_pointer (&reading->design));
}

static void
on_opened (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (GainReading) reading = gain_design_file_read_finish (result);
  g_autoptr (GFile) file = NULL;
  GainStorage *self = data;

  if (reading == NULL)
    return;

  self->opening = FALSE;
  file = g_steal_pointer (&self->opening_file);
  if (reading->design != NULL && self->recovered)
    {
      gain_document_open (self->document, file, g_steal_pointer (&reading->design));
      gain_document_mark_unsaved (self->document);
    }
  else if (reading->design != NULL)
    adopt (self, file, reading);

  if (reading->error == NULL)
    {
      watch (self, file);
      check_soon (self);
    }
  g_signal_emit (self, signals[OPENED], 0, reading->error);
}

static void
start_opening (GainStorage *self, GFile *source, GFile *file)
{
  self->opening = TRUE;
  g_set_object (&self->opening_file, file);
  start_reading (self, source, NULL, on_opened);
}

void
gain_storage_open (GainStorage *self, GFile *file)
{
  self->recovered = FALSE;
  start_opening (self, file, file);
}

void
gain_storage_recover (GainStorage *self, GFile *draft, GFile *file, const char *checksum)
{
  self->recovered = TRUE;
  set_text (&self->saved_checksum, NULL);
  set_text (&self->seen_checksum, checksum);
  start_opening (self, draft, file);
}

static void
on_reloaded (GObject *file, GAsyncResult *result, gpointer data)
{
  g_autoptr (GainReading) reading = gain_design_file_read_finish (result);
  GainStorage *self = data;

  if (reading == NULL)
    return;

  self->opening = FALSE;
  if (reading->design != NULL)
    adopt (self, G_FILE (file), reading);
  g_signal_emit (self, signals[RELOADED], 0, reading->error);
}

void
gain_storage_reload (GainStorage *self)
{
  self->opening = TRUE;
  start_reading (self, gain_document_get_file (self->document), NULL, on_reloaded);
}

static void
on_checked (GObject *file, GAsyncResult *result, gpointer data)
{
  g_autoptr (GainReading) reading = gain_design_file_read_finish (result);
  GainStorage *self = data;

  if (reading == NULL || g_strcmp0 (reading->checksum, self->seen_checksum) == 0)
    return;

  set_text (&self->seen_checksum, reading->checksum);
  if (reading->error != NULL)
    {
      gain_document_mark_unsaved (self->document);
      g_signal_emit (self, signals[RELOADED], 0, reading->error);
    }
  else if (g_strcmp0 (reading->checksum, self->saved_checksum) == 0)
    gain_document_mark_saved (self->document, G_FILE (file), self->saved_revision);
  else if (self->recovered || revision_of (self) != self->saved_revision)
    {
      gain_document_mark_unsaved (self->document);
      g_signal_emit (self, signals[CONFLICT], 0);
    }
  else
    {
      adopt (self, G_FILE (file), reading);
      g_signal_emit (self, signals[RELOADED], 0, NULL);
    }
}

void
gain_storage_check (GainStorage *self)
{
  if (self->monitor == NULL)
    return;
  if (self->opening || self->saving_file != NULL)
    check_soon (self);
  else
    start_reading (self, gain_document_get_file (self->document), self->seen_checksum, on_checked);
}

static void
on_written (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (GainStorage) self = data;
  g_autoptr (GFile) file = g_steal_pointer (&self->saving_file);
  g_autoptr (GFile) next_file = g_steal_pointer (&self->next_saving_file);
  g_autoptr (GError) error = NULL;
  g_autofree char *checksum = gain_design_file_write_finish (result, &error);

  if (self->document == NULL)
    return;
  if (checksum != NULL)
    {
      note_in_step (self, self->saving_revision, checksum);
      watch (self, file);
      gain_document_mark_saved (self->document, file, self->saving_revision);
    }
  if (next_file != NULL)
    gain_storage_save (self, next_file);
  g_signal_emit (self, signals[SAVED], 0, error);
}

void
gain_storage_save (GainStorage *self, GFile *file)
{
  if (self->saving_file != NULL)
    {
      g_set_object (&self->next_saving_file, file);
      return;
    }
  stop_reading (self);
  self->opening = FALSE;
  gain_design_seal (gain_document_get_design (self->document));
  self->saving_file = g_object_ref (file);
  self->saving_revision = revision_of (self);
  gain_design_file_write_async (file, gain_document_copy_design (self->document), on_written,
                                g_object_ref (self));
}

gboolean
gain_storage_is_opening (GainStorage *self)
{
  return self->opening;
}

gboolean
gain_storage_is_saving (GainStorage *self)
{
  return self->saving_file != NULL;
}

GFile *
gain_storage_get_file (GainStorage *self)
{
  return self->opening_file != NULL ? self->opening_file : gain_document_get_file (self->document);
}

const char *
gain_storage_get_checksum (GainStorage *self)
{
  return self->seen_checksum;
}

void
gain_storage_close (GainStorage *self)
{
  stop_reading (self);
  stop_watching (self);
  g_clear_object (&self->document);
}

static void
gain_storage_finalize (GObject *object)
{
  GainStorage *self = GAIN_STORAGE (object);

  gain_storage_close (self);
  g_clear_object (&self->opening_file);
  g_free (self->saved_checksum);
  g_free (self->seen_checksum);
  G_OBJECT_CLASS (gain_storage_parent_class)->finalize (object);
}

static guint
outcome_signal_new (const char *name)
{
  return g_signal_new (name, GAIN_TYPE_STORAGE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                       G_TYPE_ERROR);
}

static void
gain_storage_class_init (GainStorageClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = gain_storage_finalize;

  signals[OPENED] = outcome_signal_new ("opened");
  signals[SAVED] = outcome_signal_new ("saved");
  signals[RELOADED] = outcome_signal_new ("reloaded");
  signals[CONFLICT] =
      g_signal_new ("conflict", GAIN_TYPE_STORAGE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
gain_storage_init (GainStorage *self)
{
}

GainStorage *
gain_storage_new (GainDocument *document)
{
  GainStorage *self = g_object_new (GAIN_TYPE_STORAGE, NULL);

  self->document = g_object_ref (document);
  return self;
}
