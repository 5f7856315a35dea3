#include "solver/gain-holds-private.h"

#include "solver/gain-candidate-private.h"

static bool
would_clip (const GainSchedule *schedule, guint net)
{
  return 2 * gain_interval_peak (schedule->swings[net]) > schedule->program->target->half_span_volts;
}

static GainHold
hold_by_ties (const GainTies *ties, guint group, int *log2, int shared_log2)
{
  GainHold hold = { GAIN_HOLD_ERROR, GAIN_NO_NET };

  log2[group]++;
  for (guint at = ties->first_tie[group]; at < ties->first_tie[group + 1] && hold.kind == GAIN_HOLD_ERROR;
       at++)
    {
      const GainTie *tie = &ties->ties[ties->tie_index[at]];
      int sum = gain_tie_sum (tie, log2);

      if (tie->slot != GAIN_NO_SLOT && sum > tie->most_fitting && ties->group_of[tie->net] == group)
        hold = (GainHold){ GAIN_HOLD_WEIGHT, tie->net };
      else if (tie->slot == GAIN_NO_SLOT && gain_tie_miss (ties, tie, sum, shared_log2) != 0)
        hold = (GainHold){ GAIN_HOLD_REFERENCE, tie->net };
    }
  log2[group]--;
  return hold;
}

/* What holds those nets of a group that are not held themselves. */
static GainHold
hold_of_group (const GainSchedule *schedule, const GainTies *ties, guint group, int *log2, int shared_log2)
{
  if (group == ties->block)
    return (GainHold){ GAIN_HOLD_BLOCK_SCALE, GAIN_NO_NET };
  if (ties->pinned_net[group] != GAIN_NO_NET)
    return (GainHold){ GAIN_HOLD_FOLLOWS, ties->pinned_net[group] };
  for (guint net = ties->first_net[group]; net != GAIN_NO_NET; net = ties->next_net[net])
    if (would_clip (schedule, net))
      return (GainHold){ GAIN_HOLD_FOLLOWS, net };
  if (log2[group] >= ties->target->max_log2)
    return (GainHold){ GAIN_HOLD_WINDOW, GAIN_NO_NET };
  return hold_by_ties (ties, group, log2, shared_log2);
}

void
gain_find_holds (GainSchedule *schedule)
{
  const GainNetlist *circuit = schedule->program->circuit;
  g_autoptr (GainTies) ties = gain_ties_new (circuit, schedule->program->target, schedule->mode);
  int shared_log2 = gain_schedule_shared_log2 (schedule);
  g_autofree int *log2 = g_new0 (int, ties->n_groups);

  for (guint i = 0; i < circuit->n_nets; i++)
    log2[ties->group_of[i]] = schedule->program->scale_log2[i];

  for (guint group = 0; group < ties->n_groups; group++)
    {
      GainHold shared = hold_of_group (schedule, ties, group, log2, shared_log2);

      for (guint net = ties->first_net[group]; net != GAIN_NO_NET; net = ties->next_net[net])
        if (circuit->nets[net].pinned)
          schedule->holds[net] = (GainHold){ GAIN_HOLD_PIN, GAIN_NO_NET };
        else if (would_clip (schedule, net))
          schedule->holds[net] = (GainHold){ GAIN_HOLD_RAILS, GAIN_NO_NET };
        else if (shared.kind == GAIN_HOLD_REFERENCE && shared.other == net && ties->one_reference)
          schedule->holds[net] =
              (GainHold){ GAIN_HOLD_FOLLOWS, gain_net_operand (circuit, &circuit->nets[net], 0) };
        else
          schedule->holds[net] = shared;
    }
}
