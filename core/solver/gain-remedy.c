#include "solver/gain-remedy-private.h"

#include "solver/gain-task-private.h"

/* Pins that are tried one at a time. */
#define MAX_SINGLE_PINS 6

/* Every effort gives a legal schedule where the live one does, so a remedy holds for each. */
static bool
can_solve (GainNetlist *netlist, GainTarget *target, GainMode mode, GCancellable *cancellable)
{
  GainTask task = { netlist, target, mode, true, .cancellable = cancellable };
  g_autoptr (GainSchedule) schedule = gain_task_solve (&task);

  return schedule->legal;
}

static void
offer (GainSchedule *schedule, GainRemedyKind kind, GainMode mode, guint net)
{
  GainRemedy remedy = { kind, mode, net };

  g_array_append_val (schedule->remedies, remedy);
}

static bool
try_without_pin (GainSchedule *schedule, guint net, GCancellable *cancellable)
{
  g_autoptr (GainNetlist) netlist = gain_netlist_without_pin (schedule->source, net);

  return can_solve (netlist, schedule->program->target, schedule->mode, cancellable);
}

static void
try_pins (GainSchedule *schedule, GCancellable *cancellable)
{
  const GainNetlist *source = schedule->source;
  guint before = schedule->remedies->len;
  guint n_pins = 0;
  guint tried = 0;

  for (guint i = 0; i < source->n_nets; i++)
    n_pins += source->nets[i].pinned;
  if (n_pins == 0 || !try_without_pin (schedule, GAIN_NO_NET, cancellable))
    return;

  for (guint i = 0; i < source->n_nets && tried < MAX_SINGLE_PINS; i++)
    if (source->nets[i].pinned)
      {
        tried++;
        if (n_pins == 1 || try_without_pin (schedule, i, cancellable))
          offer (schedule, GAIN_REMEDY_DROP_PIN, schedule->mode, i);
      }
  if (schedule->remedies->len == before)
    offer (schedule, GAIN_REMEDY_DROP_PIN, schedule->mode, GAIN_NO_NET);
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

void
gain_find_remedies (GainSchedule *schedule, GCancellable *cancellable)
{
  if (lacks_hardware (schedule))
    return;

  try_pins (schedule, cancellable);
  for (GainMode freer = schedule->mode + 1; freer <= GAIN_MODE_PER_CHANNEL; freer++)
    if (can_solve (schedule->source, schedule->program->target, freer, cancellable))
      {
        offer (schedule, GAIN_REMEDY_MODE, freer, GAIN_NO_NET);
        break;
      }
}
