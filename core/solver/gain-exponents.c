#include "solver/gain-exponents-private.h"

#include "analysis/gain-structure-private.h"
#include "simulate/gain-evaluate-private.h"

/* Block scales that are tried, from the largest that fits downward. */
#define N_BLOCK_SCALES 5

/* Exactly: the largest whole exponent that fits is the floor of this. */
static double
ceiling_of (double peak, double rail)
{
  double ceiling = log2 (rail) - log2 (peak);
  double whole = round (ceiling);

  if (!(fabs (ceiling) < 2 * GAIN_MAX_LOG2))
    return peak == 0 ? INFINITY : CLAMP (ceiling, -2 * GAIN_MAX_LOG2, 2 * GAIN_MAX_LOG2);
  return peak * gain_power_of_two ((int) whole) <= rail ? gain_max (ceiling, whole)
                                                        : gain_min (ceiling, whole - 1e-9);
}

double *
gain_find_ceilings (const GainTies *ties, const double *peaks)
{
  double *ceilings = g_new0 (double, ties->n_groups);

  for (guint i = 0; i < ties->circuit->n_nets; i++)
    ceilings[ties->group_of[i]] = gain_max (peaks[i], ceilings[ties->group_of[i]]);
  for (guint g = 0; g < ties->n_groups; g++)
    ceilings[g] = ceiling_of (ceilings[g], ties->target->half_span_volts);
  return ceilings;
}

guint
gain_list_settings (const GainTies *ties, const double *ceilings, int settings[GAIN_MAX_REFERENCES])
{
  const GainTarget *target = ties->target;
  double ceiling = ties->block != GAIN_NO_NET ? ceilings[ties->block] : INFINITY;
  guint count = 0;

  settings[0] = 0;
  if (ties->block != GAIN_NO_NET && ties->pinned_net[ties->block] != GAIN_NO_NET)
    settings[0] = ties->circuit->nets[ties->pinned_net[ties->block]].pin_log2;
  else if (ties->has_references && ties->one_reference)
    {
      for (guint k = target->n_references; k-- > 0;)
        if (target->reference_log2[k] <= ceiling || k == 0)
          settings[count++] = target->reference_log2[k];
    }
  else if (ties->block != GAIN_NO_NET)
    {
      int top = (int) CLAMP (isfinite (ceiling) ? floor (ceiling) : 0, target->min_log2, target->max_log2);

      for (int log2 = top; log2 >= target->min_log2 && count < N_BLOCK_SCALES; log2--)
        settings[count++] = log2;
    }
  return MAX (count, 1);
}

/* A net that is always zero has no ceiling, and starts at 0. */
static int
home_log2 (GainExponents self, guint group)
{
  const GainTarget *target = self.ties->target;
  double start = isfinite (self.ceilings[group]) ? floor (self.ceilings[group]) : 0;

  return (int) CLAMP (start, target->min_log2, target->max_log2);
}

void
gain_exponents_start (GainExponents self)
{
  const GainTies *ties = self.ties;

  for (guint g = 0; g < ties->n_groups; g++)
    if (ties->pinned_net[g] != GAIN_NO_NET)
      self.log2[g] = ties->circuit->nets[ties->pinned_net[g]].pin_log2;
    else
      self.log2[g] = g == ties->block ? self.shared_log2 : home_log2 (self, g);
}

double
gain_exponents_penalize (GainExponents self, guint group, int log2)
{
  const GainTarget *target = self.ties->target;
  double excess = log2 - self.ceilings[group];
  int outside = ABS (log2 - CLAMP (log2, target->min_log2, target->max_log2));

  /* In whole units, so that these large penalties cancel exactly. */
  return (excess > 0 ? GAIN_CLIP_PENALTY * (1 + ceil (16 * excess * (excess + 2))) : 0)
         + GAIN_TIE_PENALTY * outside;
}

void
gain_exponents_apply (GainExponents self, GainProgram *program)
{
  const GainNetlist *circuit = program->circuit;

  for (guint i = 0; i < circuit->n_nets; i++)
    {
      program->scale_log2[i] = self.log2[self.ties->group_of[i]];
      if (gain_cell_info (circuit->nets[i].kind)->referenced)
        program->reference_volts[i] = gain_power_of_two (
            self.ties->one_reference
                ? self.shared_log2
                : gain_nearest_reference_log2 (program->target, gain_needed_reference_log2 (program, i)));
    }
}

void
gain_round_codes (GainProgram *program)
{
  for (guint i = 0; i < program->circuit->n_nets; i++)
    {
      const GainNet *net = &program->circuit->nets[i];
      guint end = gain_cell_info (net->kind)->weighted ? net->first + net->n_operands : net->first;

      if (net->kind == GAIN_CELL_CONST || net->kind == GAIN_CELL_INTEGRATE)
        program->level_codes[i] =
            gain_convert (ldexp (net->range.low, program->scale_log2[i]), program->target->dac_step_volts,
                          program->target->dac_bits, 0);
      for (guint slot = net->first; slot < end; slot++)
        program->codes[slot] =
            gain_nearest_weight_code (gain_exact_weight_code (program, i, slot), program->target->max_code);
    }
}
