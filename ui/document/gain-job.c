#include "document/gain-job.h"

#define REPORT_INTERVAL_MS 120
#define PERMILLE 1000

struct GainJob
{
  GainJobWork work;
  gpointer data;
  GDestroyNotify free_data;
  GCancellable *cancellable;
  int permille; /* atomic */

  GainJobReport report; /* NULL once the owner has let go */
  gpointer owner;
  guint report_source;
  gboolean running;
};

static void
destroy (GainJob *self)
{
  self->free_data (self->data);
  g_object_unref (self->cancellable);
  g_free (self);
}

static void
run (GTask *task, gpointer source, gpointer job, GCancellable *unused)
{
  GainJob *self = job;

  self->work (self->data, self);
  g_task_return_boolean (task, TRUE);
}

static void
on_ended (GObject *source, GAsyncResult *result, gpointer job)
{
  GainJob *self = job;

  self->running = FALSE;
  g_clear_handle_id (&self->report_source, g_source_remove);
  if (self->report != NULL)
    self->report (self->owner);
  else
    destroy (self);
}

static gboolean
on_report_due (gpointer job)
{
  GainJob *self = job;

  self->report (self->owner);
  return G_SOURCE_CONTINUE;
}

GainJob *
gain_job_start (
    GainJobWork work, gpointer data, GDestroyNotify free_data, GainJobReport report, gpointer owner)
{
  GainJob *self = g_new (GainJob, 1);
  g_autoptr (GTask) task = g_task_new (NULL, NULL, on_ended, self);

  *self = (GainJob){ work, data, free_data, g_cancellable_new (), 0, report, owner, .running = TRUE };
  self->report_source = g_timeout_add (REPORT_INTERVAL_MS, on_report_due, self);
  g_task_set_task_data (task, self, NULL);
  g_task_run_in_thread (task, run);
  return self;
}

void
gain_job_stop (GainJob *self)
{
  if (self->running)
    g_cancellable_cancel (self->cancellable);
}

void
gain_job_free (GainJob *self)
{
  gain_job_stop (self);
  g_clear_handle_id (&self->report_source, g_source_remove);
  self->report = NULL;
  if (!self->running)
    destroy (self);
}

gboolean
gain_job_is_running (GainJob *self)
{
  return self != NULL && self->running;
}

gboolean
gain_job_was_stopped (GainJob *self)
{
  return g_cancellable_is_cancelled (self->cancellable);
}

gpointer
gain_job_get_data (GainJob *self)
{
  return self->data;
}

double
gain_job_get_progress (GainJob *self)
{
  return (double) g_atomic_int_get (&self->permille) / PERMILLE;
}

GCancellable *
gain_job_get_cancellable (GainJob *self)
{
  return self->cancellable;
}

void
gain_job_note_progress (double fraction, gpointer self)
{
  g_atomic_int_set (&((GainJob *) self)->permille, (int) (fraction * PERMILLE));
}
