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

/* Jobs pass between threads by atomics alone, which ThreadSanitizer can follow as it cannot GLib's pools and
 * queues. The mutex guards no data: it only keeps a wake-up from being lost. */
typedef struct
{
  const GainBatch *batch;
  Job *jobs;
  int n_jobs;
  int n_taken;    /* atomic */
  int n_finished; /* atomic */
  Job **finished; /* each atomic: in the order in which they end, and NULL until then */
  int has_failed; /* atomic */
  GMutex mutex;
  GCond job_ended;
} Crew;

static void
note_progress (double fraction, gpointer data)
{
  Job *job = data;

  g_atomic_int_set (&job->permille, (int) (fraction * PERMILLE));
}

static void
solve (Crew *crew, Job *job)
{
  const GainBatch *batch = crew->batch;
  g_autoptr (GainSchedule) schedule = NULL;

  if (!g_cancellable_is_cancelled (batch->cancellable) && !g_atomic_int_get (&crew->has_failed))
    schedule = gain_solve_with_progress (batch->netlist, job->target, batch->mode, batch->flags,
                                         note_progress, job, batch->cancellable, &job->error);
  if (schedule != NULL)
    job->outcome = gain_outcome_new (schedule);
  else
    g_atomic_int_set (&crew->has_failed, true);
}

static gpointer
work (gpointer data)
{
  Crew *crew = data;

  for (int next; (next = g_atomic_int_add (&crew->n_taken, 1)) < crew->n_jobs;)
    {
      Job *job = &crew->jobs[next];
      int place;

      if (job->target != NULL)
        solve (crew, job);
      place = g_atomic_int_add (&crew->n_finished, 1);
      g_atomic_pointer_set (&crew->finished[place], job);

      g_mutex_lock (&crew->mutex);
      g_cond_signal (&crew->job_ended);
      g_mutex_unlock (&crew->mutex);
    }
  return NULL;
}

/* The job that ends in that @place; or NULL, if it is time to report progress. */
static Job *
await_job (Crew *crew, int place)
{
  g_mutex_lock (&crew->mutex);
  if (g_atomic_pointer_get (&crew->finished[place]) == NULL)
    g_cond_wait_until (&crew->job_ended, &crew->mutex, g_get_monotonic_time () + PROGRESS_INTERVAL_USEC);
  g_mutex_unlock (&crew->mutex);
  return g_atomic_pointer_get (&crew->finished[place]);
}

static double
fraction_done (const Crew *crew)
{
  double permille = 0;

  for (Job *job = crew->jobs; job < crew->jobs + crew->n_jobs; job++)
    permille += job->target != NULL ? g_atomic_int_get (&job->permille) : PERMILLE;
  return permille / PERMILLE / crew->n_jobs;
}

static void
deliver_outcomes (Crew *crew)
{
  const GainBatch *batch = crew->batch;

  for (int place = 0; place < crew->n_jobs;)
    {
      Job *job = await_job (crew, place);

      place += job != NULL;
      if (job != NULL && job->outcome != NULL)
        batch->solved ((guint) (job - crew->jobs), job->outcome, batch->user_data);
      if (batch->progress != NULL)
        batch->progress (fraction_done (crew), batch->user_data);
    }
}

static void
run_crew (Crew *crew)
{
  guint n_wanted = MIN (g_get_num_processors (), (guint) crew->n_jobs);
  g_autofree GThread **threads = g_new (GThread *, n_wanted);
  guint n_threads = 0;

  g_mutex_init (&crew->mutex);
  g_cond_init (&crew->job_ended);
  while (n_threads < n_wanted
         && (threads[n_threads] = g_thread_try_new ("gain-batch", work, crew, NULL)) != NULL)
    n_threads++;
  if (n_threads == 0)
    work (crew);

  deliver_outcomes (crew);
  for (guint i = 0; i < n_threads; i++)
    g_thread_join (threads[i]);
  g_cond_clear (&crew->job_ended);
  g_mutex_clear (&crew->mutex);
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
  g_autofree Job **finished = g_new0 (Job *, n_targets);
  Crew crew = { .batch = self, .jobs = jobs, .n_jobs = (int) n_targets, .finished = finished };
  g_autoptr (GError) failure = NULL;

  for (guint i = 0; i < n_targets; i++)
    jobs[i].target = targets[i];
  run_crew (&crew);

  failure = take_failure (jobs, n_targets);
  if (g_cancellable_set_error_if_cancelled (self->cancellable, error))
    return false;
  if (failure == NULL)
    return true;
  g_propagate_error (error, g_steal_pointer (&failure));
  return false;
}
