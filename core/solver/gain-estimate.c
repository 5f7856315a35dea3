#include "solver/gain-estimate-private.h"

#include "numeric/gain-vector-private.h"

/* The rows of @output start here. */
static gsize
first_row (const GainEstimate *self, guint output)
{
  return self->survey->coarse ? 0 : (gsize) output * self->survey->n_points;
}

static void
find_pulls (GainEstimate *self)
{
  const GainNetlist *circuit = self->survey->circuit;
  gsize n = self->survey->n_points;
  g_autofree double *pulls = NULL;

  if (self->survey->coarse)
    {
      for (guint o = 0; o < circuit->n_outputs; o++)
        self->pulls[circuit->outputs[o].net] += 1 / self->units[o];
      gain_survey_pull_back (self->survey, self->pulls, circuit->n_nets - 1);
      return;
    }

  pulls = g_new (double, circuit->n_nets *n);
  for (guint o = 0; o < circuit->n_outputs; o++)
    {
      memset (pulls, 0, circuit->n_nets * n * sizeof (double));
      for (gsize p = 0; p < n; p++)
        pulls[circuit->outputs[o].net * n + p] = 1 / self->units[o];
      gain_survey_pull_back (self->survey, pulls, circuit->outputs[o].net);
      for (gsize i = 0; i < circuit->n_nets; i++)
        memcpy (self->pulls + i * self->n_rows + first_row (self, o), pulls + i * n, n * sizeof (double));
    }
}

void
gain_estimate_add_uncertainty (
    const GainEstimate *self, double *rows, guint net, guint factor_net, double size)
{
  const double *values = gain_survey_values (self->survey, factor_net);
  gsize n = self->survey->n_points;

  for (gsize row = 0; row < self->n_rows; row += n)
    gain_vector_add_product_magnitude (rows + row, size, self->pulls + (gsize) net * self->n_rows + row,
                                       values, n);
}

static void
find_noise (GainEstimate *self, guint i)
{
  const GainNetlist *circuit = self->survey->circuit;
  const GainTarget *target = self->survey->target;
  const GainNet *net = &circuit->nets[i];
  gsize at = (gsize) i * self->n_rows;
  double volts = 0;

  if (net->kind == GAIN_CELL_INPUT && gain_interval_peak (net->range) > 0)
    volts = target->dac_step_volts / 2;
  else if (gain_cell_info (net->kind)->errs)
    volts = target->added_volts;
  gain_vector_add_magnitude (self->noises + at, volts, self->pulls + at, self->n_rows);

  if (target->gain_error > 0 && gain_cell_is_linear (net->kind))
    for (guint slot = net->first; slot < net->first + net->n_operands; slot++)
      gain_estimate_add_uncertainty (self, self->base, i, circuit->operands[slot],
                                     target->gain_error * fabs (circuit->weights[slot]));
  else if (target->gain_error > 0 && gain_cell_info (net->kind)->errs)
    gain_estimate_add_uncertainty (self, self->base, i, i, target->gain_error);
}

GainEstimate *
gain_estimate_new (const GainSurvey *survey, const double *units)
{
  const GainNetlist *circuit = survey->circuit;
  GainEstimate *self = g_new0 (GainEstimate, 1);

  self->survey = survey;
  self->units = units;
  self->n_rows = survey->coarse ? 1 : survey->n_points * circuit->n_outputs;
  self->pulls = g_new0 (double, (gsize) circuit->n_nets * self->n_rows);
  self->noises = g_new0 (double, (gsize) circuit->n_nets * self->n_rows);
  self->base = g_new0 (double, self->n_rows);

  find_pulls (self);
  for (guint i = 0; i < circuit->n_nets; i++)
    find_noise (self, i);
  for (guint o = 0; o < circuit->n_outputs; o++)
    {
      guint net = circuit->outputs[o].net;

      for (gsize p = 0; p < survey->n_points && gain_interval_peak (survey->ranges[net]) > 0; p++)
        self->noises[(gsize) net * self->n_rows + first_row (self, o) + p] +=
            survey->target->adc_step_volts / 2 / units[o];
    }
  return self;
}

void
gain_estimate_free (GainEstimate *self)
{
  g_free (self->pulls);
  g_free (self->noises);
  g_free (self->base);
  g_free (self);
}

void
gain_estimate_add_weight_miss (const GainEstimate *self, double *rows, guint net, guint slot, double miss)
{
  const double *values = gain_survey_values (self->survey, self->survey->circuit->operands[slot]);
  const double *pulls = self->pulls + (gsize) net * self->n_rows;
  gsize n = self->survey->n_points;

  if (self->n_rows == 1)
    rows[0] += miss * pulls[0] * values[0];
  else
    for (gsize row = 0; row < self->n_rows; row += n)
      gain_vector_add_product (rows + row, miss, pulls + row, values, n);
}

void
gain_estimate_noise (const GainEstimate *self, const int *scale_log2, double *rows)
{
  memcpy (rows, self->base, self->n_rows * sizeof (double));
  for (gsize i = 0; i < self->survey->circuit->n_nets; i++)
    gain_vector_add_scaled (rows, gain_power_of_two (-scale_log2[i]), self->noises + i * self->n_rows,
                            self->n_rows);
}

double
gain_estimate_cost (const GainEstimate *self, const double *known, const double *noise)
{
  double sum;
  double cost = gain_vector_peak_sum (known, noise, self->n_rows, &sum);

  cost = 0.97 * cost + 0.03 * sum / self->n_rows;
  return cost < 1e290 ? gain_max (cost, 1e-290) : 1e290;
}
