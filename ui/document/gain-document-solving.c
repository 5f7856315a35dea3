/* The questions for the background solver, and its answers. */

#include "document/gain-document-private.h"

static void
set_state (GainDocument *self, GainState state)
{
  if (self->state == state)
    return;
  self->state = state;
  gain_document_notify (self, GAIN_PROP_STATE);
}

static void
set_progress (GainDocument *self, double progress)
{
  if (self->progress == progress)
    return;
  self->progress = progress;
  gain_document_notify (self, GAIN_PROP_PROGRESS);
}

static void
assign_schedule (GainSchedule **to, GainSchedule *from)
{
  g_autoptr (GainSchedule) old = *to;

  *to = from != NULL ? gain_schedule_ref (from) : NULL;
}

static void
set_schedule (GainDocument *self, GainSchedule *schedule)
{
  if (self->schedule == schedule)
    return;
  assign_schedule (&self->schedule, schedule);
  gain_document_set_lit_path (self, NULL);
  gain_document_update_selection (self);
  gain_document_update_trace (self);
  gain_document_update_probe (self);
  gain_document_notify (self, GAIN_PROP_SCHEDULE);
}

void
gain_document_solve_again (GainDocument *self)
{
  g_clear_pointer (&self->failure, g_free);
  /* A live answer is looser, so comparing with one would credit the change with what refining does. */
  assign_schedule (&self->previous_schedule, self->last_refined);
  if (self->schedule != NULL && self->schedule->source != self->netlist)
    set_schedule (self, NULL);
  set_progress (self, 0);

  if (self->netlist != NULL)
    gain_background_solver_request (self->solver, self->netlist, self->setup.target, self->setup.mode,
                                    self->setup.rewrite ? GAIN_SOLVE_REWRITE : GAIN_SOLVE_DEFAULT);
  else
    gain_background_solver_cancel (self->solver);
  set_state (self, self->netlist != NULL ? GAIN_STATE_SOLVING : GAIN_STATE_UNFINISHED);
}

void
gain_document_forget_answers (GainDocument *self)
{
  assign_schedule (&self->last_refined, NULL);
  set_schedule (self, NULL);
}

static void
on_solved (GainDocument *self, GainSchedule *schedule, gboolean refined)
{
  gain_document_begin_change (self);
  set_schedule (self, schedule);
  if (self->chosen_output == GAIN_NO_PART)
    gain_document_set_output (self, gain_schedule_worst_output (schedule));
  if (refined)
    assign_schedule (&self->last_refined, schedule);
  set_progress (self, refined ? 1 : 0);
  set_state (self, refined ? GAIN_STATE_DONE : GAIN_STATE_REFINING);
  gain_document_end_change (self);
}

/* The library words a cause to follow a file's name, and here it stands alone. */
static char *
capitalize (const char *cause)
{
  GString *text = g_string_new (NULL);

  if (*cause != '\0')
    g_string_append (g_string_append_unichar (text, g_unichar_totitle (g_utf8_get_char (cause))),
                     g_utf8_next_char (cause));
  return g_string_free (text, FALSE);
}

static void
on_failed (GainDocument *self, const GError *error)
{
  gain_document_begin_change (self);
  g_free (self->failure);
  self->failure = capitalize (error->message);
  set_schedule (self, NULL);
  set_state (self, GAIN_STATE_FAILED);
  gain_document_end_change (self);
}

void
gain_document_connect_solver (GainDocument *self)
{
  g_signal_connect_object (self->solver, "solved", G_CALLBACK (on_solved), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->solver, "failed", G_CALLBACK (on_failed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->solver, "progress", G_CALLBACK (set_progress), self, G_CONNECT_SWAPPED);
}

GainState
gain_document_get_state (GainDocument *self)
{
  return self->state;
}

double
gain_document_get_progress (GainDocument *self)
{
  return self->progress;
}

GainSchedule *
gain_document_get_schedule (GainDocument *self)
{
  return self->schedule;
}

gboolean
gain_document_is_current (GainDocument *self)
{
  return self->state == GAIN_STATE_REFINING || self->state == GAIN_STATE_DONE;
}

GainSchedule *
gain_document_get_previous_schedule (GainDocument *self)
{
  return self->previous_schedule;
}

const char *
gain_document_get_failure (GainDocument *self)
{
  return self->failure;
}

GainNetlist *
gain_document_get_circuit (GainDocument *self)
{
  return self->schedule != NULL ? self->schedule->program->circuit : self->netlist;
}
