#include "check/gain-check-refute-private.h"

#include "simulate/gain-evaluate-private.h"

#define POINTS_PER_CLIMB 250
#define SEED 1 /* the same schedule gives the same faults */

typedef struct
{
  const GainSchedule *schedule;
  const GainCheckClaim *aim;
  const bool *jumps;
  GRand *random;
  GainCheckPoint point;
  double *shifted; /* by input: what its net carries */
  double *added;   /* by net */
  double *gains;   /* by slot */
} Climb;

static bool
flips (const Climb *self, guint select)
{
  const GainProgram *program = self->schedule->program;
  guint test = gain_net_operand (program->circuit, &program->circuit->nets[select], GAIN_SELECT_TEST);
  double seen_volts = self->point.volts[test] + self->added[select] * program->target->added_volts;

  return (seen_volts < 0) != (self->point.values[test] < 0);
}

static double
evaluate (Climb *self)
{
  const GainProgram *program = self->schedule->program;
  GainCheckPoint *point = &self->point;
  double excess;

  for (guint k = 0; k < program->circuit->n_inputs; k++)
    self->shifted[k] = point->inputs[k] + gain_check_input_shift (program, program->circuit->inputs[k]);
  gain_evaluate_exact (program->circuit, self->shifted, point->values);
  gain_evaluate_fabric (program, point->inputs, (GainErrors){ self->added, self->gains }, point->volts);
  point->flipped = false;
  for (guint i = 0; i < program->circuit->n_nets; i++)
    {
      point->flips[i] = self->jumps[i] && flips (self, i);
      point->flipped |= point->flips[i];
    }

  excess = gain_check_claim_excess (self->aim, self->schedule, point);
  return isnan (excess) ? -INFINITY : excess;
}

static guint
pick (Climb *self, guint n_choices)
{
  return g_rand_int (self->random) % n_choices;
}

static double
pick_sign (Climb *self)
{
  return g_rand_boolean (self->random) ? 1 : -1;
}

static double
pick_in (Climb *self, GainInterval range)
{
  double share = g_rand_double (self->random);

  return gain_min (gain_max ((1 - share) * range.low + share * range.high, range.low), range.high);
}

/* Extremes lie at the ends of a range, at zero, and where the DAC is about to round the other way. */
static double
pick_input (Climb *self, guint input)
{
  const GainProgram *program = self->schedule->program;
  guint net = program->circuit->inputs[input];
  GainInterval range = program->circuit->nets[net].range;
  double step = ldexp (program->target->dac_step_volts, -program->scale_log2[net]);
  double landmarks[] = { range.low, range.high, 0 };
  guint move = pick (self, 3 * G_N_ELEMENTS (landmarks));
  double value = self->point.inputs[input];

  if (move < G_N_ELEMENTS (landmarks))
    value = landmarks[move];
  else
    {
      double reach =
          ldexp (gain_interval_radius (range), 1 - (int) pick (self, program->target->dac_bits + 2));

      value += pick_in (self, gain_interval_ball (reach));
      if (move % 2 == 0)
        value = (round (value / step) + pick_sign (self) * (0.5 - 1e-6)) * step;
    }
  return gain_min (gain_max (value, range.low), range.high);
}

/* Changes one input or error, and keeps the change unless it leads away from a failure. */
static double
step (Climb *self, double excess)
{
  const GainNetlist *circuit = self->schedule->program->circuit;
  const GainTarget *target = self->schedule->program->target;
  guint move = pick (self, 4);
  double *variable, value, before, tried;

  if (move == 0 && target->gain_error > 0 && circuit->n_slots > 0)
    {
      variable = &self->gains[pick (self, circuit->n_slots)];
      value = -*variable;
    }
  else if ((move == 1 && target->added_volts > 0) || circuit->n_inputs == 0)
    {
      variable = &self->added[pick (self, self->aim->net + 1)];
      value = -*variable;
    }
  else
    {
      guint input = pick (self, circuit->n_inputs);

      variable = &self->point.inputs[input];
      value = pick_input (self, input);
    }

  before = *variable;
  *variable = value;
  tried = evaluate (self);
  if (tried >= excess)
    return tried;
  *variable = before;
  return excess;
}

static double
restart (Climb *self, const GainCheckSide *box)
{
  const GainNetlist *circuit = self->schedule->program->circuit;

  for (guint k = 0; k < circuit->n_inputs; k++)
    self->point.inputs[k] = pick_in (self, box[k].values);
  for (guint i = 0; i < circuit->n_nets; i++)
    self->added[i] = pick_sign (self);
  for (guint slot = 0; slot < circuit->n_slots; slot++)
    self->gains[slot] = pick_sign (self);
  return evaluate (self);
}

bool
gain_check_refute (const GainSchedule *schedule,
                   GArray *claims,
                   const GainCheckClaim *aim,
                   const GainCheckSide *box,
                   const bool *jumps,
                   guint n_points)
{
  const GainNetlist *circuit = schedule->program->circuit;
  g_autoptr (GRand) random = g_rand_new_with_seed (SEED);
  g_autofree double *inputs = g_new (double, circuit->n_inputs);
  g_autofree double *values = g_new (double, circuit->n_nets);
  g_autofree double *volts = g_new (double, circuit->n_nets);
  g_autofree bool *flipped = g_new (bool, circuit->n_nets);
  g_autofree double *shifted = g_new (double, circuit->n_inputs);
  g_autofree double *added = g_new (double, circuit->n_nets);
  g_autofree double *gains = g_new (double, circuit->n_slots);
  Climb climb = { schedule, aim, jumps, random, { inputs, values, volts, flipped }, shifted, added, gains };
  double excess = -INFINITY;

  for (guint k = 0; k < n_points && excess <= 0; k++)
    excess = k % POINTS_PER_CLIMB == 0 ? restart (&climb, box) : step (&climb, excess);
  if (excess <= 0)
    return false;

  for (guint k = 0; k < claims->len; k++)
    {
      GainCheckClaim *claim = &g_array_index (claims, GainCheckClaim, k);

      if (claim->fault != NULL || !(gain_check_claim_excess (claim, schedule, &climb.point) > 0))
        continue;
      gain_check_claim_refute (claim, schedule, &climb.point);
      if (claim->kind == GAIN_CLAIM_DOMAIN)
        break; /* the nets after it have no values to speak of */
    }
  return true;
}
