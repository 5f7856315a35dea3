#include "analysis/gain-hunt-private.h"

#include "analysis/gain-trial-private.h"
#include "numeric/gain-random-private.h"
#include "simulate/gain-evaluate-private.h"

/* How many numbers all witnesses together may take. */
#define WITNESS_ROOM 200000

static double *
point_new (const GainNetlist *circuit)
{
  double *point = g_new (double, circuit->n_inputs + 1);

  for (guint j = 0; j < circuit->n_inputs; j++)
    point[j] = circuit->nets[circuit->inputs[j]].range.high;
  return point;
}

static void
copy_point (const GainHunt *self, double *to, const double *from)
{
  memmove (to, from, self->circuit->n_inputs * sizeof (double));
}

GainHunt *
gain_hunt_new (const GainProgram *program, bool keep_records)
{
  const GainNetlist *circuit = program->circuit;
  GainHunt *self = g_new0 (GainHunt, 1);

  self->program = program;
  self->circuit = circuit;
  self->swings = g_new (GainInterval, circuit->n_nets);
  self->records = keep_records ? g_new0 (GainRecord, circuit->n_outputs) : NULL;
  self->clips = g_new0 (double *, circuit->n_nets);
  self->undefined = g_new0 (double *, circuit->n_nets);
  self->divisor_signs = g_new0 (double *, 2 * (gsize) circuit->n_nets);
  self->room = WITNESS_ROOM + 4 * (gsize) circuit->n_inputs;
  self->point = point_new (circuit);
  self->start = point_new (circuit);
  self->values = g_new (double, circuit->n_nets);
  self->volts = g_new (double, circuit->n_nets);
  self->pulls = g_new (double, circuit->n_nets);
  self->added = g_new0 (double, circuit->n_nets);
  self->gains = program->target->gain_error > 0 ? g_new0 (double, circuit->n_slots) : NULL;

  for (guint i = 0; i < circuit->n_nets; i++)
    self->swings[i] = GAIN_INTERVAL_EMPTY;
  for (guint o = 0; keep_records && o < circuit->n_outputs; o++)
    self->records[o] = (GainRecord){ .input = point_new (circuit), .nearest = point_new (circuit) };
  return self;
}

static void
free_points (double **points, gsize count)
{
  for (gsize i = 0; i < count; i++)
    if (points[i] != NULL)
      g_free (points[i]);
  g_free (points);
}

void
gain_hunt_free (GainHunt *self)
{
  for (guint o = 0; self->records != NULL && o < self->circuit->n_outputs; o++)
    {
      g_free (self->records[o].input);
      g_free (self->records[o].nearest);
    }
  free_points (self->clips, self->circuit->n_nets);
  free_points (self->undefined, self->circuit->n_nets);
  free_points (self->divisor_signs, 2 * (gsize) self->circuit->n_nets);
  g_free (self->swings);
  g_free (self->records);
  g_free (self->point);
  g_free (self->start);
  g_free (self->values);
  g_free (self->volts);
  g_free (self->pulls);
  g_free (self->added);
  g_free (self->gains);
  g_free (self);
}

static bool
target_errs (const GainHunt *self)
{
  return self->program->target->added_volts > 0 || self->gains != NULL;
}

/* Goes to the corner that the slopes point to. Returns whether that moved the point. */
static bool
move_to_corner (GainHunt *self, const GainSide *box, int sign)
{
  bool moved = false;

  for (guint j = 0; j < self->circuit->n_inputs; j++)
    {
      double end = sign * self->pulls[self->circuit->inputs[j]] < 0 ? box[j].values.low : box[j].values.high;

      moved |= end != self->point[j];
      self->point[j] = end;
    }
  return moved;
}

void
gain_hunt_swing (GainHunt *self, const GainSide *box, guint net, int sign)
{
  for (guint j = 0; j < self->circuit->n_inputs; j++)
    self->point[j] = CLAMP (gain_interval_middle (box[j].values), box[j].values.low, box[j].values.high);

  for (guint round = 0;; round++)
    {
      gain_trial_run (self, false);
      gain_trial_pull (self, net);
      if (target_errs (self))
        {
          gain_trial_set_errors (self, sign);
          gain_trial_run (self, true);
        }
      if (round == 2 || !move_to_corner (self, box, sign))
        break;
    }
}

static bool
any_select_flipped (const GainHunt *self)
{
  const GainNetlist *circuit = self->circuit;

  for (guint i = 0; i < circuit->n_nets; i++)
    if (circuit->nets[i].kind == GAIN_CELL_SELECT)
      {
        guint test = gain_net_operand (circuit, &circuit->nets[i], GAIN_SELECT_TEST);

        if ((self->values[test] < 0)
            != (self->volts[test] + self->added[i] * self->program->target->added_volts < 0))
          return true;
      }
  return false;
}

static double
note_error (GainHunt *self, guint output)
{
  const GainProgram *program = self->program;
  guint net = self->circuit->outputs[output].net;
  GainRecord *record = &self->records[output];
  double volt = gain_power_of_two (-program->scale_log2[net]);
  double step = program->target->adc_step_volts;
  double unrounded = self->volts[net] * volt;
  double error = fabs (gain_decode (program, output, self->volts[net]) - self->values[net]);
  double smooth = gain_max (fabs (unrounded - self->values[net]) + step / 2 * volt, error);

  if (!isfinite (smooth) || !isfinite (error))
    return 0;
  if (error > record->error)
    {
      record->error = error;
      copy_point (self, record->input, self->point);
    }
  if (smooth > record->smooth)
    {
      record->smooth = smooth;
      copy_point (self, record->nearest, self->point);
    }
  if (smooth > record->steady && !any_select_flipped (self))
    record->steady = smooth;
  return smooth;
}

/* Moves each input to an edge of its DAC code, where the rounding pushes the goal in the direction of @sign.
 */
static void
move_to_edges (GainHunt *self, const double *input, int sign)
{
  const GainProgram *program = self->program;

  for (guint j = 0; j < self->circuit->n_inputs; j++)
    {
      guint net = self->circuit->inputs[j];
      GainInterval range = self->circuit->nets[net].range;
      double step = program->target->dac_step_volts * gain_power_of_two (-program->scale_log2[net]);
      double code = gain_dac_code (program, net, input[j]);
      int direction = sign * gain_sign (self->pulls[net]);
      double edge = (code - 0.499999 * direction) * step;

      if (!gain_interval_contains (range, edge))
        edge += direction * step;
      self->point[j] = direction != 0 && gain_interval_contains (range, edge) ? edge : input[j];
    }
}

double
gain_hunt_error_at (GainHunt *self, guint output, const double *input)
{
  double worst;

  copy_point (self, self->start, input);
  copy_point (self, self->point, input);
  memset (self->added, 0, self->circuit->n_nets * sizeof (double));
  gain_trial_run (self, false);
  worst = note_error (self, output);
  gain_trial_pull (self, self->circuit->outputs[output].net);

  for (int sign = -1; sign <= 1; sign += 2)
    {
      gain_trial_set_errors (self, sign);
      move_to_edges (self, self->start, sign);
      gain_trial_run (self, true);
      worst = gain_max (worst, note_error (self, output));
    }
  return worst;
}

void
gain_hunt_error (GainHunt *self, const GainSide *box, guint output)
{
  for (guint j = 0; j < self->circuit->n_inputs; j++)
    self->point[j] = CLAMP (gain_interval_middle (box[j].values), box[j].values.low, box[j].values.high);
  gain_hunt_error_at (self, output, self->point);
}

void
gain_hunt_climb (GainHunt *self, guint output, double work)
{
  const GainNetlist *circuit = self->circuit;
  const GainRecord *record = &self->records[output];
  double limit = self->work + work;
  double reach = 1;

  while (reach > 0x1p-7 && self->work < limit)
    {
      double before = record->smooth;

      for (guint move = 0; move < 2 * circuit->n_inputs && self->work < limit; move++)
        {
          GainInterval range = circuit->nets[circuit->inputs[move / 2]].range;
          double stride = (move % 2 ? 2 : -2) * reach * gain_interval_radius (range);
          double from = record->nearest[move / 2];
          double to = CLAMP (from + stride, range.low, range.high);

          if (!(fabs (to - from) > fabs (stride) / 16))
            continue;
          copy_point (self, self->point, record->nearest);
          self->point[move / 2] = to;
          gain_hunt_error_at (self, output, self->point);
        }
      if (record->smooth < 1.005 * before || before == 0)
        reach /= 4;
    }
}

void
gain_hunt_shake (GainHunt *self, guint output, double work)
{
  const GainNetlist *circuit = self->circuit;
  const GainRecord *record = &self->records[output];
  double limit = self->work + work;
  GainRandom random = { 1 };

  for (guint round = 0; round < 200 && self->work < limit && record->error < 0.998 * record->smooth; round++)
    {
      copy_point (self, self->point, record->nearest);
      for (guint moves = 0; moves < MIN (circuit->n_inputs, 3); moves++)
        {
          guint j = gain_random_below (&random, circuit->n_inputs);
          guint net = circuit->inputs[j];
          double step = ldexp (self->program->target->dac_step_volts, -self->program->scale_log2[net]);
          double to = self->point[j]
                      + gain_random_sign (&random) * step * gain_random_below (&random, 3 + round / 16);

          self->point[j] = CLAMP (to, circuit->nets[net].range.low, circuit->nets[net].range.high);
        }
      gain_hunt_error_at (self, output, self->point);
    }
}
