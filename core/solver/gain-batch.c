#include "solver/gain-batch-private.h"

#define PROGRESS_INTERVAL_USEC (100 * G_TIME_SPAN_MILLISECOND)
#define PERMILLE 1000

typedef struct
{
  GainTarget *target;
  int permille;         /* atomic: how far its solve is */
  GainOutcome *outcome; /* NULL if it failed, or was not begun */
  GError *error;
} Job;

typedef struct
{
  const GainBatch *batch;
  GAsyncQueue *finished; /* of Job */
  int has_failed;        /* atomic */
} Crew;

static void
note_progress (double fraction, gpointer data)
{
  Job *job = data;

  g_atomic_int_set (&job->permille, (int) (fraction * PERMILLE));
}

static void
work (gpointer data, gpointer crew_data)
{
  Job *job = data;
  Crew *crew = crew_data;
  const GainBatch *batch = crew->batch;
  g_autoptr (GainSchedule) schedule = NULL;

  if (!g_cancellable_is_cancelled (batch->cancellable) && !g_atomic_int_get (&crew->has_failed))
    schedule = gain_solve_with_progress (batch->netlist, job->target, batch->mode, batch->flags,
                                         note_progress, job, batch->cancellable, &job->error);
  if (schedule != NULL)
    job->outcome = gain_outcome_new (schedule);
  else
    g_atomic_int_set (&crew->has_failed, true);
  g_async_queue_push (crew->finished, job);
}

static double
fraction_done (Job *jobs, guint n_jobs)
{
  double permille = 0;

  for (guint i = 0; i < n_jobs; i++)
    permille += jobs[i].target != NULL ? g_atomic_int_get (&jobs[i].permille) : PERMILLE;
  return permille / PERMILLE / n_jobs;
}

/* Frees the jobs' errors, and returns the first. */
static GError *
take_failure (Job *jobs, guint n_jobs)
{
  GError *failure = NULL;

  for (guint i = 0; i < n_jobs; i++)
    if (failure == NULL)
      failure = jobs[i].error;
    else
      g_clear_error (&jobs[i].error);
  return failure;
}

bool
gain_batch_run (const GainBatch *self, GainTarget *const *targets, guint n_targets, GError **error)
{
  g_autofree Job *jobs = g_new0 (Job, n_targets);
  g_autoptr (GAsyncQueue) finished = g_async_queue_new ();
  Crew crew = { self, finished };
  GThreadPool *pool = g_thread_pool_new (work, &crew, (int) g_get_num_processors (), FALSE, NULL);
  g_autoptr (GError) failure = NULL;
  guint n_pending = 0;

  for (guint i = 0; i < n_targets; i++)
    if (targets[i] != NULL)
      {
        jobs[i].target = targets[i];
        g_thread_pool_push (pool, &jobs[i], NULL);
        n_pending++;
      }

  while (n_pending > 0)
    {
      Job *job = g_async_queue_timeout_pop (finished, PROGRESS_INTERVAL_USEC);

      n_pending -= job != NULL;
      if (job != NULL && job->outcome != NULL)
        self->solved ((guint) (job - jobs), job->outcome, self->user_data);
      if (self->progress != NULL)
        self->progress (fraction_done (jobs, n_targets), self->user_data);
    }
  g_thread_pool_free (pool, FALSE, TRUE);
  failure = take_failure (jobs, n_targets);
  if (g_cancellable_set_error_if_cancelled (self->cancellable, error))
    return false;
  if (failure == NULL)
    return true;
  g_propagate_error (error, g_steal_pointer (&failure));
  return false;
}
