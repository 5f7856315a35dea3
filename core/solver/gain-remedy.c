#include "solver/gain-remedy-private.h"

#include "solver/gain-dynamics-private.h"
#include "solver/gain-rewrite-private.h"

/* Pins that are tried one at a time. */
#define MAX_SINGLE_PINS 6

typedef struct
{
  GainSchedule *schedule;
  bool rewrite;   /* the user allows it */
  double *widths; /* by output */
  GCancellable *cancellable;
} Patient;

/* Every effort gives a legal schedule where the live one does, so a remedy holds for each. */
static bool
can_solve (const Patient *self, GainNetlist *netlist, GainMode mode, bool rewrite)
{
  GainTask task = { netlist,          self->schedule->program->target, mode, true, self->widths, { 0 },
                    self->cancellable };
  g_autoptr (GainSchedule) schedule = NULL;

  if (gain_netlist_is_dynamic (netlist))
    {
      schedule = gain_task_solve_dynamics (&task, NULL);
      return schedule != NULL && schedule->legal;
    }
  if (rewrite && gain_task_can_rewrite (&task))
    return true;
  /* Where rewriting is the remedy, the netlist as drawn has already failed. */
  if (rewrite && !self->rewrite)
    return false;
  schedule = gain_task_solve (&task);
  return schedule->legal;
}

static void
offer (GainSchedule *schedule, GainRemedyKind kind, GainMode mode, guint net)
{
  GainRemedy remedy = { kind, mode, net };

  g_array_append_val (schedule->remedies, remedy);
}

static bool
try_without_pin (const Patient *self, guint net)
{
  g_autoptr (GainNetlist) netlist = gain_netlist_without_pin (self->schedule->source, net);

  return can_solve (self, netlist, self->schedule->mode, self->rewrite);
}

static void
try_pins (const Patient *self)
{
  GainSchedule *schedule = self->schedule;
  const GainNetlist *source = schedule->source;
  guint before = schedule->remedies->len;
  guint n_pins = 0;
  guint tried = 0;

  for (guint i = 0; i < source->n_nets; i++)
    n_pins += source->nets[i].pinned;
  if (n_pins == 0 || !try_without_pin (self, GAIN_NO_NET))
    return;

  for (guint i = 0; i < source->n_nets && tried < MAX_SINGLE_PINS; i++)
    if (source->nets[i].pinned)
      {
        tried++;
        if (n_pins == 1 || try_without_pin (self, i))
          offer (schedule, GAIN_REMEDY_DROP_PIN, schedule->mode,
                 gain_netlist_find_net (schedule->program->circuit, source->nets[i].id));
      }
  if (schedule->remedies->len == before)
    offer (schedule, GAIN_REMEDY_DROP_PIN, schedule->mode, GAIN_NO_NET);
}

static void
try_free_time_scale (const Patient *self)
{
  GainNetlist *source = self->schedule->source;
  g_autoptr (GainNetlist) netlist = NULL;

  if (source->run.min_time_scale == 0 && source->run.max_time_scale == 0)
    return;
  netlist = gain_netlist_with_time_scale (source, 0, 0, NULL);
  if (can_solve (self, netlist, self->schedule->mode, false))
    offer (self->schedule, GAIN_REMEDY_FREE_TIME_SCALE, self->schedule->mode, GAIN_NO_NET);
}

/* No exponent helps where the fabric is too small, or lacks a cell. */
static bool
lacks_hardware (const GainSchedule *schedule)
{
  for (guint k = 0; k < schedule->violations->len; k++)
    {
      GainViolationKind kind =
          gain_violation_get_kind (&g_array_index (schedule->violations, GainViolation, k));

      if (kind == GAIN_VIOLATION_FAN_IN || kind == GAIN_VIOLATION_CAPACITY
          || kind == GAIN_VIOLATION_CAPABILITY)
        return true;
    }
  return false;
}

/* Offers the strictest mode from @mode on that works. */
static void
try_modes (const Patient *self, GainRemedyKind kind, GainMode mode)
{
  for (; mode <= GAIN_MODE_PER_CHANNEL; mode++)
    if (can_solve (self, self->schedule->source, mode, self->rewrite || kind == GAIN_REMEDY_REWRITE))
      {
        offer (self->schedule, kind, mode, GAIN_NO_NET);
        return;
      }
}

void
gain_find_remedies (GainSchedule *schedule, GainSolveFlags flags, GCancellable *cancellable)
{
  bool rewrite = (flags & GAIN_SOLVE_REWRITE) != 0;
  g_autofree double *widths = g_new0 (double, schedule->source->n_outputs);
  Patient self = { schedule, rewrite, widths, cancellable };

  for (guint o = 0; o < schedule->source->n_outputs; o++)
    widths[o] = schedule->budgets[o].width;
  if (rewrite || !lacks_hardware (schedule))
    {
      try_pins (&self);
      try_free_time_scale (&self);
      try_modes (&self, GAIN_REMEDY_MODE, schedule->mode + 1);
    }

  if ((flags & (GAIN_SOLVE_REWRITE | GAIN_SOLVE_LIVE)) != 0 || gain_netlist_is_dynamic (schedule->source))
    return;
  /* Two changes at once are worth offering only where one will not do. */
  if (schedule->remedies->len == 0)
    try_modes (&self, GAIN_REMEDY_REWRITE, schedule->mode);
  else if (can_solve (&self, schedule->source, schedule->mode, true))
    offer (schedule, GAIN_REMEDY_REWRITE, schedule->mode, GAIN_NO_NET);
}
