#include "gain-linear-runs.h"

#define N_STEPS 96
#define N_NOISE_SPELLS 8
#define MAX_SLOTS (3 * MAX_RUN_NETS)

/* A run is a choice of signs. */
enum
{
  SIGN_END,  /* of the input's range */
  SIGN_EDGE, /* of its code */
  SIGN_OFFSETS,
  SIGN_GAINS = SIGN_OFFSETS + MAX_RUN_NETS,
  SIGN_NOISES = SIGN_GAINS + MAX_SLOTS,
  N_SIGNS = SIGN_NOISES + N_NOISE_SPELLS * MAX_RUN_NETS,
};

typedef struct
{
  const GainNetlist *netlist;
  double weights[MAX_SLOTS];
  double added[MAX_RUN_NETS];
  double speeds[MAX_RUN_NETS];
  double nets[MAX_RUN_NETS];
} Machine;

void
round_to_codes (GainProgram *program)
{
  const GainNetlist *netlist = program->circuit;

  for (guint i = 0; i < netlist->n_nets; i++)
    {
      const GainNet *cell = &netlist->nets[i];

      if (cell->kind == GAIN_CELL_CONST || cell->kind == GAIN_CELL_INTEGRATE)
        program->level_codes[i] =
            (int) round (ldexp (cell->range.low, program->scale_log2[i]) / program->target->dac_step_volts);
      for (guint slot = cell->first; slot < cell->first + cell->n_operands; slot++)
        {
          program->codes[slot] = 1;
          program->codes[slot] =
              (int) round (netlist->weights[slot] / gain_program_realized_weight (program, i, slot));
        }
    }
}

static double
add_up (const Machine *self, const double *nets, guint net)
{
  const GainNet *cell = &self->netlist->nets[net];
  double sum = self->added[net];

  for (guint slot = cell->first; slot < cell->first + cell->n_operands; slot++)
    sum += self->weights[slot] * nets[self->netlist->operands[slot]];
  return sum;
}

static void
settle (const Machine *self, double *nets)
{
  for (guint i = 0; i < self->netlist->n_nets; i++)
    if (gain_cell_is_linear (self->netlist->nets[i].kind))
      nets[i] = add_up (self, nets, i);
}

/* For linear equations, the classical rule is these four nested steps of Euler's. */
static void
advance (Machine *self, double time)
{
  double trial[MAX_RUN_NETS];

  memcpy (trial, self->nets, sizeof trial);
  for (int order = 4; order > 0; order--)
    {
      double next[MAX_RUN_NETS];

      settle (self, trial);
      memcpy (next, self->nets, sizeof next);
      for (guint i = 0; i < self->netlist->n_nets; i++)
        if (self->netlist->nets[i].kind == GAIN_CELL_INTEGRATE)
          next[i] += time / order * self->speeds[i] * add_up (self, trial, i);
      memcpy (trial, next, sizeof trial);
    }
  memcpy (self->nets, trial, sizeof trial);
}

/* The furthest that the DAC rounds the chosen way, near the chosen end. */
static double
choose_input (const GainProgram *program, const double *signs)
{
  GainInterval range = program->circuit->nets[0].range;
  double step = ldexp (program->target->dac_step_volts, -program->scale_log2[0]);
  double input =
      (round ((signs[SIGN_END] > 0 ? range.high : range.low) / step) + 0.4999 * signs[SIGN_EDGE]) * step;

  input += input > range.high ? -step : input < range.low ? step : 0;
  return CLAMP (input, range.low, range.high);
}

static void
start (const GainProgram *program, const double *signs, Machine *fabric, Machine *formula)
{
  const GainNetlist *netlist = program->circuit;
  double step = program->target->dac_step_volts;

  *fabric = *formula = (Machine){ .netlist = netlist };
  for (guint i = 0; i < netlist->n_nets; i++)
    {
      fabric->speeds[i] = program->rates[i] * program->time_scale;
      fabric->nets[i] = program->level_codes[i] * step;
      formula->speeds[i] = 1;
      formula->nets[i] = netlist->nets[i].range.low;
    }
  for (guint slot = 0; slot < netlist->n_slots; slot++)
    {
      fabric->weights[slot] = gain_program_physical_weight (program, slot)
                              * (1 + signs[SIGN_GAINS + slot] * program->target->gain_error);
      formula->weights[slot] = netlist->weights[slot];
    }
  formula->nets[0] = choose_input (program, signs);
  fabric->nets[0] = round (ldexp (formula->nets[0], program->scale_log2[0]) / step) * step;
}

/* Returns @aim's share of the output's largest volts and its largest error, as a score to climb. */
static double
run (const GainProgram *program, const double *signs, const double aim[2], Extremes *found)
{
  const GainNetlist *netlist = program->circuit;
  const GainTarget *target = program->target;
  guint net = netlist->outputs[0].net;
  double score = -INFINITY;
  Machine fabric;
  Machine formula;

  start (program, signs, &fabric, &formula);
  for (gsize k = 0; k <= N_STEPS; k++)
    {
      const double *noises = signs + SIGN_NOISES + k * N_NOISE_SPELLS / (N_STEPS + 1) * MAX_RUN_NETS;
      bool counts = netlist->run.horizon == netlist->run.duration || k <= N_STEPS / 2;
      double read_volts;

      for (guint i = 0; i < netlist->n_nets; i++)
        fabric.added[i] =
            signs[SIGN_OFFSETS + i] * target->offset_volts + noises[i] * target->sigmas * target->noise_volts;
      settle (&fabric, fabric.nets);
      settle (&formula, formula.nets);

      for (guint i = 0; i < netlist->n_nets; i++)
        found->swings[i] = gain_interval_hull (found->swings[i], gain_interval_point (fabric.nets[i]));
      read_volts = round (fabric.nets[net] / target->adc_step_volts) * target->adc_step_volts;
      if (counts)
        found->error =
            fmax (found->error, fabs (ldexp (read_volts, -program->scale_log2[net]) - formula.nets[net]));
      if (counts || aim[1] == 0)
        score = fmax (
            score, aim[0] * fabric.nets[net]
                       + aim[1] * (ldexp (fabric.nets[net], -program->scale_log2[net]) - formula.nets[net]));

      advance (&fabric, netlist->run.duration / N_STEPS);
      advance (&formula, netlist->run.duration / N_STEPS);
    }
  return score;
}

static void
climb (const GainProgram *program, const double aim[2], GRand *random, Extremes *found)
{
  guint n_signs = program->target->noise_volts > 0 ? N_SIGNS : SIGN_NOISES;
  double signs[N_SIGNS];
  double best = -INFINITY;

  for (guint k = 0; k < N_SIGNS; k++)
    signs[k] = g_rand_boolean (random) ? 1 : -1;
  for (guint turn = 0; turn < 2 * n_signs; turn++)
    {
      double score;

      signs[turn % n_signs] *= -1;
      score = run (program, signs, aim, found);
      if (score < best)
        signs[turn % n_signs] *= -1;
      best = fmax (best, score);
    }
}

Extremes
search_runs (const GainProgram *program, GRand *random)
{
  static const double aims[][2] = { { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 }, { 0, 1 }, { 0, -1 } };
  Extremes found = { 0 };

  g_assert_cmpuint (program->circuit->n_nets, <=, MAX_RUN_NETS);
  g_assert_cmpuint (program->circuit->n_slots, <=, MAX_SLOTS);
  for (guint i = 0; i < MAX_RUN_NETS; i++)
    found.swings[i] = GAIN_INTERVAL_EMPTY;
  for (gsize k = 0; k < G_N_ELEMENTS (aims); k++)
    climb (program, aims[k], random, &found);
  return found;
}
