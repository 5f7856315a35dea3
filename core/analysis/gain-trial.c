#include "analysis/gain-trial-private.h"

#include "simulate/gain-evaluate-private.h"
#include "simulate/gain-slope-private.h"

static double
simulation_work (const GainNetlist *circuit)
{
  return 12.0 * circuit->n_nets + 2.0 * circuit->n_slots;
}

static void
keep_point (GainHunt *self, double **place, const double *point)
{
  guint n_inputs = self->circuit->n_inputs;

  if (*place == NULL && self->room > n_inputs)
    {
      *place = g_new (double, n_inputs + 1);
      self->room -= n_inputs;
    }
  if (*place != NULL)
    memcpy (*place, point, n_inputs * sizeof (double));
}

/* The divisor has both signs, so it is zero somewhere between, unless a select jumps over it. */
static void
find_zero (GainHunt *self, guint net, guint divisor)
{
  guint n_inputs = self->circuit->n_inputs;
  double **ends = &self->divisor_signs[2 * (gsize) net];
  g_autofree double *values = g_new (double, self->circuit->n_nets);
  g_autofree double *middle = g_new (double, n_inputs + 1);
  double nothing =
      ldexp (1e-12 * self->program->target->half_span_volts, -self->program->scale_log2[divisor]);

  for (guint round = 0; round < 80; round++)
    {
      for (guint j = 0; j < n_inputs; j++)
        middle[j] = ends[0][j] == ends[1][j] ? ends[0][j] : 0.5 * ends[0][j] + 0.5 * ends[1][j];
      gain_evaluate_exact (self->circuit, middle, values);
      self->work += simulation_work (self->circuit);
      if (fabs (values[divisor]) <= nothing)
        {
          keep_point (self, &self->undefined[net], middle);
          return;
        }
      memcpy (ends[values[divisor] > 0], middle, n_inputs * sizeof (double));
    }
}

static void
note_domain (GainHunt *self, guint i)
{
  const GainNet *net = &self->circuit->nets[i];
  guint from = gain_net_operand (self->circuit, net, net->n_operands - 1);
  double value = self->values[from];
  double volts = self->volts[from];
  double **signs = &self->divisor_signs[2 * (gsize) i];

  if (!isfinite (value) || !isfinite (volts))
    return;
  if (net->kind == GAIN_CELL_SQRT  ? value < 0
      : net->kind == GAIN_CELL_LOG ? value <= 0 || volts <= 0
                                   : gain_sign (value) * gain_sign (volts) <= 0)
    keep_point (self, &self->undefined[i], self->point);
  else if (net->kind == GAIN_CELL_DIV && signs[value > 0] == NULL)
    {
      keep_point (self, &signs[value > 0], self->point);
      if (signs[0] != NULL && signs[1] != NULL)
        find_zero (self, i, from);
    }
  self->refuted |= self->undefined[i] != NULL;
}

static void
note_swing (GainHunt *self, guint i)
{
  double volts = self->volts[i];
  double limit = self->program->target->half_span_volts;

  if (!isfinite (volts))
    return;
  /* The margin keeps a witness valid in a simulator that rounds otherwise. */
  if (fabs (volts) > limit * (1 + 0x1p-40) && fabs (volts) > gain_interval_peak (self->swings[i]))
    {
      keep_point (self, &self->clips[i], self->point);
      self->refuted = true;
    }
  self->swings[i] = gain_interval_hull (self->swings[i], gain_interval_point (volts));
}

void
gain_trial_run (GainHunt *self, bool with_errors)
{
  const GainNetlist *circuit = self->circuit;
  GainErrors errors = { with_errors ? self->added : NULL, with_errors ? self->gains : NULL };

  gain_evaluate_exact (circuit, self->point, self->values);
  gain_evaluate_fabric (self->program, self->point, errors, self->volts);
  self->work += 2 * simulation_work (circuit);

  for (guint i = 0; i < circuit->n_nets; i++)
    {
      note_swing (self, i);
      if (gain_cell_info (circuit->nets[i].kind)->has_domain && self->undefined[i] == NULL)
        note_domain (self, i);
    }
}

static void
pull_select (GainHunt *self, const guint *from, double pull)
{
  double step = self->volts[from[GAIN_SELECT_OTHERWISE]] - self->volts[from[GAIN_SELECT_NEGATIVE]];

  self->pulls[from[self->volts[from[GAIN_SELECT_TEST]] < 0 ? GAIN_SELECT_NEGATIVE : GAIN_SELECT_OTHERWISE]] +=
      pull;
  /* Errors that do nothing else push the test towards the branch that is further off. */
  self->pulls[from[GAIN_SELECT_TEST]] += 0x1p-30 * pull * step;
}

void
gain_trial_pull (GainHunt *self, guint net)
{
  const GainProgram *program = self->program;

  memset (self->pulls, 0, self->circuit->n_nets * sizeof (double));
  self->pulls[net] = 1;
  self->work += simulation_work (self->circuit) / 2;

  for (guint i = net + 1; i-- > 0;)
    {
      const GainNet *cell = &self->circuit->nets[i];
      const guint *from = self->circuit->operands + cell->first;
      double reference = program->reference_volts[i];
      double pull = self->pulls[i];

      if (pull == 0 || !isfinite (pull))
        continue;
      if (cell->kind == GAIN_CELL_SELECT)
        pull_select (self, from, pull);
      else if (gain_cell_is_linear (cell->kind))
        for (guint k = 0; k < cell->n_operands; k++)
          self->pulls[from[k]] += pull * gain_program_physical_weight (program, cell->first + k);
      else
        /* In units of its reference, each of these cells is the plain function. */
        for (guint k = 0; k < cell->n_operands; k++)
          self->pulls[from[k]] += pull
                                  * gain_cell_slope (cell->kind, k, self->volts[from[0]] / reference,
                                                     self->volts[from[cell->n_operands - 1]] / reference,
                                                     self->volts[i] / reference, 0x1p-40);
    }
}

void
gain_trial_set_errors (GainHunt *self, int sign)
{
  const GainNetlist *circuit = self->circuit;

  for (guint i = 0; i < circuit->n_nets; i++)
    {
      const GainNet *cell = &circuit->nets[i];
      const guint *from = circuit->operands + cell->first;
      int direction = sign * gain_sign (self->pulls[i]);

      self->added[i] = direction;
      if (cell->kind == GAIN_CELL_SELECT)
        self->added[i] *=
            gain_sign (self->volts[from[GAIN_SELECT_OTHERWISE]] - self->volts[from[GAIN_SELECT_NEGATIVE]]);
      else if (self->gains != NULL && gain_cell_is_linear (cell->kind))
        for (guint k = 0; k < cell->n_operands; k++)
          self->gains[cell->first + k] =
              direction * gain_sign (self->program->codes[cell->first + k] * self->volts[from[k]]);
      else if (self->gains != NULL && cell->n_operands > 0)
        self->gains[cell->first] = direction * gain_sign (self->volts[i]);
    }
}
