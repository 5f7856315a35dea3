#include "document/gain-background-solver.h"

#define PROGRESS_PERIOD_MS 100

typedef struct
{
  GainNetlist *netlist;
  GainTarget *target;
  GainMode mode;
  GainSolveFlags flags;
} Job;

/* One job runs at a time, so a burst of requests costs one thread, and all but the last never start. */
struct _GainBackgroundSolver
{
  GObject parent_instance;

  GCancellable *running; /* or NULL */
  Job *waiting;          /* or NULL */
  guint start_source;
  guint progress_source;
  int progress_percent; /* atomic: the worker sets it */
};

G_DEFINE_FINAL_TYPE (GainBackgroundSolver, gain_background_solver, G_TYPE_OBJECT)

enum
{
  SOLVED,
  PROGRESS,
  FAILED,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

static void start_soon (GainBackgroundSolver *self);

static Job *
job_new (GainNetlist *netlist, GainTarget *target, GainMode mode, GainSolveFlags flags)
{
  Job *job = g_new (Job, 1);

  *job = (Job){ gain_netlist_ref (netlist), gain_target_ref (target), mode, flags };
  return job;
}

static void
job_free (gpointer data)
{
  Job *job = data;

  gain_netlist_unref (job->netlist);
  gain_target_unref (job->target);
  g_free (job);
}

static void
note_progress (double fraction, gpointer self)
{
  g_atomic_int_set (&GAIN_BACKGROUND_SOLVER (self)->progress_percent, (int) (100 * fraction));
}

static gboolean
report_progress (gpointer data)
{
  GainBackgroundSolver *self = data;

  g_signal_emit (self, signals[PROGRESS], 0, g_atomic_int_get (&self->progress_percent) / 100.0);
  return G_SOURCE_CONTINUE;
}

static void
solve_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Job *job = data;
  GError *error = NULL;
  GainSchedule *schedule = gain_solve_with_progress (job->netlist, job->target, job->mode, job->flags,
                                                     note_progress, source, cancellable, &error);

  if (schedule != NULL)
    g_task_return_pointer (task, schedule, (GDestroyNotify) gain_schedule_unref);
  else
    g_task_return_error (task, error);
}

static void
on_job_finished (GObject *source, GAsyncResult *result, gpointer unused)
{
  GainBackgroundSolver *self = GAIN_BACKGROUND_SOLVER (source);
  const Job *job = g_task_get_task_data (G_TASK (result));
  g_autoptr (GCancellable) cancellable = g_steal_pointer (&self->running);
  g_autoptr (GError) error = NULL;
  g_autoptr (GainSchedule) schedule = g_task_propagate_pointer (G_TASK (result), &error);
  gboolean refined = (job->flags & GAIN_SOLVE_LIVE) == 0;

  g_clear_handle_id (&self->progress_source, g_source_remove);
  if (g_cancellable_is_cancelled (cancellable))
    {
      start_soon (self);
      return;
    }
  if (schedule == NULL)
    {
      g_signal_emit (self, signals[FAILED], 0, error);
      return;
    }

  /* Queued first, so that a handler's own request replaces it. */
  if (!refined)
    {
      self->waiting = job_new (job->netlist, job->target, job->mode, job->flags & ~GAIN_SOLVE_LIVE);
      start_soon (self);
    }
  g_signal_emit (self, signals[SOLVED], 0, schedule, refined);
}

static gboolean
start_waiting_job (gpointer data)
{
  GainBackgroundSolver *self = data;
  g_autoptr (GTask) task = NULL;

  self->start_source = 0;
  g_atomic_int_set (&self->progress_percent, 0);
  if ((self->waiting->flags & GAIN_SOLVE_LIVE) == 0)
    self->progress_source = g_timeout_add (PROGRESS_PERIOD_MS, report_progress, self);
  self->running = g_cancellable_new ();
  task = g_task_new (self, self->running, on_job_finished, NULL);
  g_task_set_source_tag (task, start_waiting_job);
  g_task_set_task_data (task, g_steal_pointer (&self->waiting), job_free);
  g_task_run_in_thread (task, solve_in_thread);
  return G_SOURCE_REMOVE;
}

/* From the main loop, so that changes made together are solved once; and ahead of drawing. */
static void
start_soon (GainBackgroundSolver *self)
{
  if (self->waiting != NULL && self->running == NULL && self->start_source == 0)
    self->start_source = g_idle_add_full (G_PRIORITY_DEFAULT, start_waiting_job, self, NULL);
}

void
gain_background_solver_cancel (GainBackgroundSolver *self)
{
  g_cancellable_cancel (self->running);
  g_clear_pointer (&self->waiting, job_free);
  g_clear_handle_id (&self->start_source, g_source_remove);
  g_clear_handle_id (&self->progress_source, g_source_remove);
}

void
gain_background_solver_request (
    GainBackgroundSolver *self, GainNetlist *netlist, GainTarget *target, GainMode mode, GainSolveFlags flags)
{
  gain_background_solver_cancel (self);
  self->waiting = job_new (netlist, target, mode, flags | GAIN_SOLVE_LIVE);
  start_soon (self);
}

static void
gain_background_solver_dispose (GObject *object)
{
  gain_background_solver_cancel (GAIN_BACKGROUND_SOLVER (object));
  G_OBJECT_CLASS (gain_background_solver_parent_class)->dispose (object);
}

static void
gain_background_solver_class_init (GainBackgroundSolverClass *klass)
{
  GType type = G_TYPE_FROM_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = gain_background_solver_dispose;

  signals[SOLVED] = g_signal_new ("solved", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 2,
                                  GAIN_TYPE_SCHEDULE, G_TYPE_BOOLEAN);
  signals[PROGRESS] =
      g_signal_new ("progress", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_DOUBLE);
  signals[FAILED] =
      g_signal_new ("failed", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_ERROR);
}

static void
gain_background_solver_init (GainBackgroundSolver *self)
{
}

GainBackgroundSolver *
gain_background_solver_new (void)
{
  return g_object_new (GAIN_TYPE_BACKGROUND_SOLVER, NULL);
}
