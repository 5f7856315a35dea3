/* The run of a design with integrators, at the probe's inputs. It is simulated on another thread. */

#include "document/gain-document-private.h"

typedef struct
{
  GainSchedule *schedule;
  double *inputs;
  GainTrace *trace; /* once the work has ended: this, or the error */
  GError *error;
} Tracing;

static void
work (gpointer data, GainJob *job)
{
  Tracing *tracing = data;

  tracing->trace =
      gain_trace_new (tracing->schedule, tracing->inputs, tracing->schedule->program->circuit->n_inputs,
                      gain_job_get_cancellable (job), &tracing->error);
}

static void
tracing_free (gpointer data)
{
  Tracing *tracing = data;

  gain_schedule_unref (tracing->schedule);
  g_free (tracing->inputs);
  g_clear_pointer (&tracing->trace, gain_trace_unref);
  g_clear_error (&tracing->error);
  g_free (tracing);
}

/* Whether @job is about the schedule and the inputs as they are now. */
static gboolean
is_wanted (GainDocument *self, GainJob *job)
{
  const Tracing *tracing = job != NULL ? gain_job_get_data (job) : NULL;
  g_autofree double *inputs = NULL;

  if (tracing == NULL || tracing->schedule != self->schedule || gain_job_was_stopped (job))
    return FALSE;
  inputs = gain_document_dup_probe_inputs (self);
  for (guint i = 0; i < self->schedule->program->circuit->n_inputs; i++)
    if (inputs[i] != tracing->inputs[i])
      return FALSE;
  return TRUE;
}

static void
on_report (gpointer data)
{
  GainDocument *self = data;

  gain_document_begin_change (self);
  if (!gain_job_is_running (self->tracing))
    {
      if (!gain_job_was_stopped (self->tracing))
        {
          g_clear_pointer (&self->traced, gain_job_free);
          self->traced = g_steal_pointer (&self->tracing);
        }
      g_clear_pointer (&self->tracing, gain_job_free);
      gain_document_update_trace (self);
    }
  /* The last readings outlive a change of inputs only until a report, which keeps a drag from flickering. */
  if (self->probe != NULL || self->trace_is_current)
    gain_document_update_probe (self);
  gain_document_end_change (self);
}

/* One job runs at a time. The next starts when that has ended, so a drag costs one thread. */
void
gain_document_update_trace (GainDocument *self)
{
  gboolean has_run = self->schedule != NULL && gain_netlist_is_dynamic (self->schedule->program->circuit);

  self->trace_is_current = is_wanted (self, self->traced);
  if (self->tracing != NULL && !is_wanted (self, self->tracing))
    gain_job_stop (self->tracing);
  if (has_run && !self->trace_is_current && self->tracing == NULL)
    {
      Tracing *tracing = g_new0 (Tracing, 1);

      tracing->schedule = gain_schedule_ref (self->schedule);
      tracing->inputs = gain_document_dup_probe_inputs (self);
      self->tracing = gain_job_start (work, tracing, tracing_free, on_report, self);
    }
  if (has_run && self->time > self->schedule->program->circuit->run.duration)
    gain_document_set_time (self, self->time);
  gain_document_notify (self, GAIN_PROP_TRACE);
}

static const Tracing *
current_tracing (GainDocument *self)
{
  return self->trace_is_current ? gain_job_get_data (self->traced) : NULL;
}

GainTrace *
gain_document_get_trace (GainDocument *self)
{
  return self->trace_is_current ? current_tracing (self)->trace : NULL;
}

const char *
gain_document_get_trace_failure (GainDocument *self)
{
  const Tracing *tracing = current_tracing (self);

  return tracing != NULL && tracing->error != NULL ? tracing->error->message : NULL;
}

double
gain_document_get_time (GainDocument *self)
{
  return self->time;
}

void
gain_document_set_time (GainDocument *self, double time)
{
  double duration = self->netlist != NULL ? self->netlist->run.duration : 0;

  time = CLAMP (time, 0, duration);
  if (self->time == time)
    return;
  gain_document_begin_change (self);
  self->time = time;
  gain_document_update_probe (self);
  gain_document_notify (self, GAIN_PROP_TIME);
  gain_document_end_change (self);
}

void
gain_document_probe_at_time (GainDocument *self, double time)
{
  g_autofree double *inputs = self->probe_values == NULL ? gain_document_dup_probe_inputs (self) : NULL;

  gain_document_begin_change (self);
  gain_document_set_time (self, time);
  if (inputs != NULL)
    gain_document_set_probe (self, inputs);
  gain_document_end_change (self);
}
