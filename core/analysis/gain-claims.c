#include "analysis/gain-claims-private.h"

GainClaims *
gain_claims_new (const GainNetlist *circuit)
{
  gsize n_nets = circuit->n_nets;
  gsize n_outputs = circuit->n_outputs;
  GainClaims *self =
      g_malloc0 (sizeof (GainClaims) + n_nets * (sizeof (GainInterval) + sizeof (double) + sizeof (bool))
                 + 2 * n_outputs * sizeof (double));

  self->swings = (GainInterval *) (self + 1);
  self->bands = (double *) (self->swings + n_nets);
  self->totals = self->bands + n_nets;
  self->steadies = self->totals + n_outputs;
  self->undefined = (bool *) (self->steadies + n_outputs);
  for (gsize i = 0; i < n_nets; i++)
    self->swings[i] = GAIN_INTERVAL_EMPTY;
  return self;
}

static bool
any_jump_flips (const GainEnclosure *enclosure, const bool *jumps)
{
  for (guint i = 0; jumps != NULL && i < enclosure->circuit->n_nets; i++)
    if (jumps[i] && enclosure->nets[i].band > 0)
      return true;
  return false;
}

static void
read_errors (const GainEnclosure *enclosure, double *errors)
{
  for (guint o = 0; o < enclosure->circuit->n_outputs; o++)
    errors[o] = gain_enclosure_output_error (enclosure, o);
}

GainClaims *
gain_claims_new_for_box (GainEnclosure *enclosure, const GainSide *box, const bool *jumps)
{
  const GainNetlist *circuit = enclosure->circuit;
  GainClaims *self = gain_claims_new (circuit);
  bool flips;

  enclosure->never_flips = jumps;
  gain_enclosure_run (enclosure, box);
  flips = any_jump_flips (enclosure, jumps);
  read_errors (enclosure, self->steadies);
  enclosure->never_flips = NULL;
  if (flips)
    gain_enclosure_run (enclosure, box);
  read_errors (enclosure, self->totals);

  for (guint o = 0; o < circuit->n_outputs; o++)
    self->steadies[o] = gain_min (self->steadies[o], self->totals[o]);
  for (guint i = 0; i < circuit->n_nets; i++)
    {
      const GainEnclosed *net = &enclosure->nets[i];

      /* Adding zero turns −0 into 0. */
      self->swings[i] = (GainInterval){ net->realized.low / enclosure->volt[i] + 0.0,
                                        net->realized.high / enclosure->volt[i] + 0.0 };
      self->bands[i] = net->band;
      self->undefined[i] = net->undefined;
      if (circuit->nets[i].kind == GAIN_CELL_INPUT)
        {
          const GainSide *side = &box[circuit->nets[i].input];
          double step = enclosure->program->target->dac_step_volts;

          self->swings[i] = (GainInterval){ side->low_code * step, side->high_code * step };
        }
    }
  return self;
}

void
gain_claims_include (GainClaims *self, const GainClaims *other, const GainNetlist *circuit)
{
  for (guint i = 0; i < circuit->n_nets; i++)
    {
      self->swings[i] = gain_interval_hull (self->swings[i], other->swings[i]);
      self->bands[i] = gain_max (self->bands[i], other->bands[i]);
      self->undefined[i] |= other->undefined[i];
    }
  for (guint o = 0; o < circuit->n_outputs; o++)
    {
      self->totals[o] = gain_max (self->totals[o], other->totals[o]);
      self->steadies[o] = gain_max (self->steadies[o], other->steadies[o]);
    }
}

/* A number of eight digits that is at least a part in 10⁸, and @margin, above @x. */
static double
round_up (double x, double margin)
{
  static const double tens[] = { 1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
                                 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22 };
  double above = x + fabs (x) * 2e-8 + margin;
  guint shift = 0;

  if (!isfinite (above) || above == 0)
    return isfinite (x) ? above : x;
  while (shift + 1 < G_N_ELEMENTS (tens) && fabs (above) * tens[shift] < 1e7)
    shift++;
  return fabs (above) < 1e-15 ? above : ceil (above * tens[shift]) / tens[shift] + 0.0;
}

/* An end never crosses zero or the rail because of its rounding. */
static double
round_end_up (double end, double margin, double rail)
{
  double rounded = round_up (end, margin);

  return end <= 0 ? gain_min (rounded, 0) : end <= rail ? gain_min (rounded, rail) : rounded;
}

void
gain_claims_round (GainClaims *self, const GainProgram *program)
{
  double rail = program->target->half_span_volts;

  for (guint i = 0; i < program->circuit->n_nets; i++)
    {
      GainInterval swing = self->swings[i];
      double margin = 1e-12 * gain_min (gain_interval_peak (swing), rail) + GAIN_TINY;

      self->swings[i] = (GainInterval){ 0 - round_end_up (-swing.low, margin, rail),
                                        round_end_up (swing.high, margin, rail) };
      self->bands[i] = round_up (self->bands[i], 0);
    }
  for (guint o = 0; o < program->circuit->n_outputs; o++)
    {
      double margin = ldexp (1e-13 * rail, -program->scale_log2[program->circuit->outputs[o].net]);

      self->totals[o] = round_up (self->totals[o], margin);
      self->steadies[o] = round_up (self->steadies[o], margin);
    }
}
