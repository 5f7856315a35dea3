#include "document/gain-autosave.h"

#include "formats/gain-design-xml-private.h"

/* From the first change that no draft has. Later ones do not put it off, so a long drag is kept too. */
#define DELAY_MS 1500

typedef struct
{
  GainRecovery *draft;
  GainDesign *copy;
  GFile *origin;
  char *checksum;
} Job;

struct _GainAutosave
{
  GObject parent_instance;

  GainDocument *document; /* NULL once closed */
  GainStorage *storage;
  GainRecovery *draft;  /* or NULL */
  GainRecovery *orphan; /* while it is being opened; one that cannot be stays on disk */
  guint delay_source;
  gboolean writing;
  gboolean outdated;
  gboolean failing;
};

G_DEFINE_FINAL_TYPE (GainAutosave, gain_autosave, G_TYPE_OBJECT)

static guint failed_signal;

static void write_soon (GainAutosave *self);

static void
job_free (Job *job)
{
  gain_recovery_unref (job->draft);
  gain_design_free (job->copy);
  g_clear_object (&job->origin);
  g_free (job->checksum);
  g_free (job);
}

static void
write_in_thread (GTask *task, gpointer self, gpointer data, GCancellable *cancellable)
{
  const Job *job = data;
  g_autoptr (GBytes) xml = gain_design_to_xml (job->copy);
  GError *error = NULL;

  if (gain_recovery_write (job->draft, xml, job->origin, job->checksum, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void
on_written (GObject *source, GAsyncResult *result, gpointer job)
{
  GainAutosave *self = GAIN_AUTOSAVE (source);
  g_autoptr (GError) error = NULL;
  gboolean was_failing = self->failing;

  job_free (job);
  self->writing = FALSE;
  self->failing = !g_task_propagate_boolean (G_TASK (result), &error);
  if (self->document == NULL)
    return;
  if (self->outdated || self->failing)
    write_soon (self);
  if (self->failing && !was_failing)
    g_signal_emit (self, failed_signal, 0, error);
}

static void
start_writing (gpointer data)
{
  GainAutosave *self = data;
  GFile *origin = gain_document_get_file (self->document);
  Job *job = g_new (Job, 1);
  g_autoptr (GTask) task = g_task_new (self, NULL, on_written, job);

  if (self->draft == NULL)
    self->draft = gain_recovery_new ();
  *job = (Job){ gain_recovery_ref (self->draft), gain_document_copy_design (self->document),
                origin != NULL ? g_object_ref (origin) : NULL,
                g_strdup (gain_storage_get_checksum (self->storage)) };
  self->delay_source = 0;
  self->outdated = FALSE;
  self->writing = TRUE;
  g_task_set_source_tag (task, start_writing);
  g_task_set_task_data (task, job, NULL);
  g_task_run_in_thread (task, write_in_thread);
}

static void
write_soon (GainAutosave *self)
{
  self->outdated = gain_document_get_modified (self->document);
  if (self->outdated && !self->writing && self->delay_source == 0)
    self->delay_source = g_timeout_add_once (DELAY_MS, start_writing, self);
}

static void
discard (GainAutosave *self)
{
  g_clear_handle_id (&self->delay_source, g_source_remove);
  if (self->draft != NULL)
    gain_recovery_discard (self->draft);
  g_clear_pointer (&self->draft, gain_recovery_unref);
}

static void
on_changed (GainAutosave *self)
{
  if (gain_document_get_modified (self->document))
    write_soon (self);
  else
    discard (self);
}

static void
on_opened (GainAutosave *self, const GError *error)
{
  if (error == NULL && self->draft == NULL)
    self->draft = g_steal_pointer (&self->orphan);
  g_clear_pointer (&self->orphan, gain_recovery_unref);
}

void
gain_autosave_recover (GainAutosave *self, GainRecovery *draft)
{
  g_autofree char *checksum = NULL;
  g_autoptr (GFile) origin = gain_recovery_dup_origin (draft, &checksum);
  g_autoptr (GFile) file = gain_recovery_dup_file (draft);

  g_return_if_fail (self->orphan == NULL);

  self->orphan = gain_recovery_ref (draft);
  gain_storage_recover (self->storage, file, origin, checksum);
}

void
gain_autosave_close (GainAutosave *self)
{
  if (self->document == NULL)
    return;
  discard (self);
  g_signal_handlers_disconnect_by_data (self->document, self);
  g_clear_pointer (&self->orphan, gain_recovery_unref);
  g_clear_object (&self->document);
  g_clear_object (&self->storage);
}

static void
gain_autosave_finalize (GObject *object)
{
  gain_autosave_close (GAIN_AUTOSAVE (object));
  G_OBJECT_CLASS (gain_autosave_parent_class)->finalize (object);
}

static void
gain_autosave_class_init (GainAutosaveClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = gain_autosave_finalize;

  failed_signal = g_signal_new ("failed", GAIN_TYPE_AUTOSAVE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 1, G_TYPE_ERROR);
}

static void
gain_autosave_init (GainAutosave *self)
{
}

GainAutosave *
gain_autosave_new (GainDocument *document, GainStorage *storage)
{
  GainAutosave *self = g_object_new (GAIN_TYPE_AUTOSAVE, NULL);

  self->document = g_object_ref (document);
  self->storage = g_object_ref (storage);
  g_signal_connect_swapped (document, "design-changed", G_CALLBACK (on_changed), self);
  g_signal_connect_swapped (document, "notify::modified", G_CALLBACK (on_changed), self);
  g_signal_connect_object (storage, "opened", G_CALLBACK (on_opened), self, G_CONNECT_SWAPPED);
  return self;
}
