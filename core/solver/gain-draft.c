#include "solver/gain-draft-private.h"

#include "numeric/gain-vector-private.h"
#include "simulate/gain-evaluate-private.h"

GainDraft *
gain_draft_new (const GainTies *ties, const GainEstimate *estimate, const double *ceilings, int shared_log2)
{
  GainDraft *self = g_new (GainDraft, 1);

  *self = (GainDraft){ ties, estimate, ceilings, shared_log2, 1, 0, g_new (int, ties->n_groups) };
  self->known = g_new0 (double, 4 * (gsize) estimate->n_rows);
  self->noise = self->known + estimate->n_rows;
  self->saved = self->noise + estimate->n_rows;
  self->weight_misses = g_new0 (double, ties->circuit->n_slots + 1);
  self->tie_misses = g_new0 (guint16, ties->n_ties + 1);

  gain_exponents_start (gain_draft_exponents (self));
  return self;
}

void
gain_draft_free (GainDraft *self)
{
  g_free (self->log2);
  g_free (self->known);
  g_free (self->weight_misses);
  g_free (self->tie_misses);
  g_free (self);
}

static double
const_miss (const GainDraft *self, guint net, int log2)
{
  const GainTarget *target = self->ties->target;
  double value = self->ties->circuit->nets[net].range.low;
  int code = gain_convert (value * gain_power_of_two (log2), target->dac_step_volts, target->dac_bits, 0);
  double miss = code * target->dac_step_volts * gain_power_of_two (-log2) - value;

  return self->trust * (self->estimate->survey->coarse ? fabs (miss) : miss);
}

/* Adds @sign times what a group costs at @log2. */
static void
count_group (GainDraft *self, guint group, int log2, double sign)
{
  const GainEstimate *estimate = self->estimate;
  gsize n_rows = estimate->n_rows;

  self->penalty += sign * gain_exponents_penalize (gain_draft_exponents (self), group, log2);
  for (guint net = self->ties->first_net[group]; net != GAIN_NO_NET; net = self->ties->next_net[net])
    {
      if (n_rows == 1)
        self->noise[0] += sign * gain_power_of_two (-log2) * estimate->noises[net];
      else
        gain_vector_add_scaled (self->noise, sign * gain_power_of_two (-log2),
                                estimate->noises + net * n_rows, n_rows);
      if (self->ties->circuit->nets[net].kind == GAIN_CELL_CONST)
        gain_vector_add_scaled (self->known, sign * const_miss (self, net, log2),
                                estimate->pulls + net * n_rows, n_rows);
      self->work += 10 + 0.2 * (double) n_rows;
    }
}

/* The realized weight less the ideal one, where its cell's exponent is @shift above its operand's. */
static inline double
weight_miss (const GainTies *ties, guint slot, int shift)
{
  double weight = ties->circuit->weights[slot];
  double step = ties->target->weight_step * gain_power_of_two (-shift);

  return gain_nearest_weight_code (weight / step, ties->target->max_code) * step - weight;
}

static inline void
update_tie (GainDraft *self, guint index, bool update_rows)
{
  const GainTies *ties = self->ties;
  const GainTie *tie = &ties->ties[index];
  int sum = gain_tie_sum (tie, self->log2);
  int broken = ABS (gain_tie_miss (ties, tie, sum, self->shared_log2));
  double miss;
  double change;

  broken = broken > 0 ? broken + 3 : 0;
  self->penalty += GAIN_TIE_PENALTY * (broken - self->tie_misses[index]);
  self->tie_misses[index] = broken;
  self->work += 10;
  if (tie->slot == GAIN_NO_SLOT)
    return;

  miss = weight_miss (ties, tie->slot, sum);
  if (self->grain > 0 && ties->circuit->weights[tie->slot] != 0)
    miss = self->grain * gain_max (ties->target->weight_step * gain_power_of_two (-sum), fabs (miss));
  else
    miss = self->trust * (self->estimate->survey->coarse ? fabs (miss) : miss);
  change = miss - self->weight_misses[tie->slot];
  if (update_rows && change != 0)
    {
      if (self->grain > 0)
        gain_estimate_add_uncertainty (self->estimate, self->noise, tie->net,
                                       ties->circuit->operands[tie->slot], change);
      else
        gain_estimate_add_weight_miss (self->estimate, self->known, tie->net, tie->slot, change);
      self->work += 0.25 * self->estimate->n_rows;
    }
  self->weight_misses[tie->slot] = miss;
}

static void
update_ties_of (GainDraft *self, const GainMove *move, bool update_rows)
{
  const GainTies *ties = self->ties;

  for (guint k = 0; k < move->length; k++)
    for (guint at = ties->first_tie[move->groups[k]]; at < ties->first_tie[move->groups[k] + 1]; at++)
      update_tie (self, ties->tie_index[at], update_rows);
}

void
gain_draft_rebuild (GainDraft *self)
{
  const GainTies *ties = self->ties;

  memset (self->known, 0, self->estimate->n_rows * sizeof (double));
  memcpy (self->noise, self->estimate->base, self->estimate->n_rows * sizeof (double));
  memset (self->weight_misses, 0, ties->circuit->n_slots * sizeof (double));
  memset (self->tie_misses, 0, ties->n_ties * sizeof (guint16));
  self->penalty = 0;

  for (guint g = 0; g < ties->n_groups; g++)
    count_group (self, g, self->log2[g], 1);
  for (guint t = 0; t < ties->n_ties; t++)
    update_tie (self, t, true);
  self->rebuilt_cost = gain_estimate_cost (self->estimate, self->known, self->noise);
}

bool
gain_draft_is_futile (GainDraft *self, const GainMove *move)
{
  const GainTies *ties = self->ties;
  const GainEstimate *estimate = self->estimate;
  guint group = move->groups[0];
  double change = 0;

  if (move->length > 1 || !estimate->survey->coarse || self->penalty > 0)
    return false;
  for (guint net = ties->first_net[group]; net != GAIN_NO_NET; net = ties->next_net[net])
    {
      if (ties->circuit->nets[net].kind == GAIN_CELL_CONST)
        return false;
      change += estimate->noises[net]
                * (gain_power_of_two (-self->log2[group]) - gain_power_of_two (-move->before[0]));
    }
  for (guint at = ties->first_tie[group]; at < ties->first_tie[group + 1]; at++)
    {
      const GainTie *tie = &ties->ties[ties->tie_index[at]];

      if (tie->slot != GAIN_NO_SLOT)
        change += (fabs (weight_miss (ties, tie->slot, gain_tie_sum (tie, self->log2)))
                   - self->weight_misses[tie->slot])
                  * estimate->pulls[tie->net] * estimate->survey->values[ties->circuit->operands[tie->slot]];
      self->work += 10;
    }
  return change >= 0;
}

void
gain_draft_apply (GainDraft *self, const GainMove *move)
{
  memcpy (self->saved, self->known, 2 * sizeof (double) * self->estimate->n_rows);
  self->saved_penalty = self->penalty;
  self->work += 60 + 0.6 * self->estimate->n_rows;

  for (guint k = 0; k < move->length; k++)
    {
      count_group (self, move->groups[k], move->before[k], -1);
      count_group (self, move->groups[k], self->log2[move->groups[k]], 1);
    }
  update_ties_of (self, move, true);
}

void
gain_draft_undo (GainDraft *self, const GainMove *move)
{
  gain_exponents_undo (gain_draft_exponents (self), move);
  update_ties_of (self, move, false);
  memcpy (self->known, self->saved, 2 * sizeof (double) * self->estimate->n_rows);
  self->penalty = self->saved_penalty;
}

double
gain_draft_score (const GainDraft *self)
{
  return log (gain_estimate_cost (self->estimate, self->known, self->noise)) + self->penalty;
}

GainProgram *
gain_draft_to_program (const GainDraft *self, GainNetlist *circuit, GainTarget *target)
{
  GainProgram *program = gain_program_new (circuit, target);

  gain_exponents_apply (gain_draft_exponents (self), program);
  gain_round_codes (program);
  return program;
}
