#include "analysis/gain-enclosure-private.h"

#include "analysis/gain-rules-private.h"
#include "analysis/gain-structure-private.h"
#include "simulate/gain-evaluate-private.h"

/* A net's forms hold the symbols of the nets up to it, in whole vectors. */
static guint
form_length (guint net)
{
  return (gain_error_symbol (net) + 4) & ~3U;
}

static void
allocate_forms (GainEnclosure *self)
{
  guint n_nets = self->circuit->n_nets;
  gsize total = (gsize) GAIN_N_SCRATCH_FORMS * form_length (n_nets);
  double *next;

  for (guint i = 0; i < n_nets; i++)
    total += 2 * (gsize) form_length (i);
  next = self->coefficients = g_new (double, total);

  for (guint i = 0; i < n_nets; i++)
    {
      self->nets[i].exact_form = (GainAffine){ .coefficients = next, .length = form_length (i) };
      next += form_length (i);
      self->nets[i].error_form = (GainAffine){ .coefficients = next, .length = form_length (i) };
      next += form_length (i);
    }
  for (guint k = 0; k < GAIN_N_SCRATCH_FORMS; k++, next += form_length (n_nets))
    self->scratch[k].coefficients = next;
}

bool *
gain_find_nets_on_grid (const GainProgram *program)
{
  const GainNetlist *circuit = program->circuit;
  bool *on_grid = g_new (bool, circuit->n_nets);

  for (guint i = 0; i < circuit->n_nets; i++)
    {
      const GainNet *net = &circuit->nets[i];

      if (net->kind == GAIN_CELL_SELECT)
        on_grid[i] = on_grid[gain_net_operand (circuit, net, GAIN_SELECT_NEGATIVE)]
                     && on_grid[gain_net_operand (circuit, net, GAIN_SELECT_OTHERWISE)];
      else
        on_grid[i] = net->n_operands == 0 && program->target->adc_bits >= program->target->dac_bits;
    }
  return on_grid;
}

GainEnclosure *
gain_enclosure_new (const GainProgram *program, bool affine)
{
  const GainNetlist *circuit = program->circuit;
  GainEnclosure *self = g_new0 (GainEnclosure, 1);

  self->program = program;
  self->circuit = circuit;
  self->affine = affine;
  self->weights = g_new (double, circuit->n_slots);
  self->volt = g_new (double, circuit->n_nets);
  self->follows = g_new (bool, circuit->n_nets);
  self->on_grid = gain_find_nets_on_grid (program);
  self->nets = g_new0 (GainEnclosed, circuit->n_nets);

  for (guint i = 0; i < circuit->n_nets; i++)
    {
      const GainNet *net = &circuit->nets[i];
      double scale = gain_power_of_two (program->scale_log2[i]);

      self->volt[i] = gain_power_of_two (-program->scale_log2[i]);
      self->follows[i] = gain_exponent_follows (program, i);
      for (guint slot = net->first; slot < net->first + net->n_operands; slot++)
        self->weights[slot] =
            gain_program_physical_weight (program, slot) / (scale * self->volt[circuit->operands[slot]]);
    }
  if (affine)
    allocate_forms (self);
  return self;
}

void
gain_enclosure_free (GainEnclosure *self)
{
  g_free (self->weights);
  g_free (self->volt);
  g_free (self->follows);
  g_free (self->on_grid);
  g_free (self->nets);
  g_free (self->coefficients);
  g_free (self);
}

double
gain_enclosure_work (const GainNetlist *circuit, bool affine)
{
  double n_nets = circuit->n_nets;

  return affine ? n_nets * (200 + 2 * n_nets) + circuit->n_slots * (50 + n_nets)
                : 30 * n_nets + 20.0 * circuit->n_slots;
}

/* Names the slack, unless the interval alone says more. */
static void
settle_form (GainAffine *form, GainInterval range, guint symbol)
{
  double size = fabs (form->center) + form->mass;

  if (!isfinite (size) || !(form->slack <= gain_interval_radius (range) * (1 + 0x1p-30) + 0x1p-40 * size))
    {
      gain_affine_reset (form, 0);
      gain_affine_add_interval (form, range);
    }
  form->slack += form->coefficients[symbol];
  gain_affine_name_slack (form, symbol);
}

/* Where flips are left out a box may hold no case at all, and two enclosures of one number need not meet. */
static void
cut (GainEnclosure *self, GainInterval *interval, GainInterval to)
{
  GainInterval both = gain_interval_meet (to, *interval);

  if (gain_interval_is_empty (both))
    self->vacuous = true;
  else
    *interval = both;
}

GAIN_HOT static void
settle (GainEnclosure *self, guint i)
{
  GainEnclosed *net = &self->nets[i];

  if (self->affine)
    {
      GainAffine *realized = gain_enclosure_scratch (self, 0, i);

      cut (self, &net->exact, gain_affine_range (&net->exact_form));
      cut (self, &net->error, gain_affine_range (&net->error_form));
      gain_affine_add_scaled (realized, 1, &net->exact_form);
      gain_affine_add_scaled (realized, 1, &net->error_form);
      cut (self, &net->realized, gain_affine_range (realized));
    }
  cut (self, &net->error, gain_interval_sub (net->realized, net->exact));
  cut (self, &net->realized, gain_interval_add (net->exact, net->error));
  if (self->affine)
    {
      settle_form (&net->exact_form, net->exact, gain_exact_symbol (i));
      settle_form (&net->error_form, net->error, gain_error_symbol (i));
    }
}

static void
apply_rule (GainEnclosure *self, guint i, const GainSide *box)
{
  switch (self->circuit->nets[i].kind)
    {
    case GAIN_CELL_INPUT:
      gain_enclose_input (self, i, &box[self->circuit->nets[i].input]);
      break;
    case GAIN_CELL_CONST:
      gain_enclose_const (self, i);
      break;
    case GAIN_CELL_INTEGRATE:
      g_assert_not_reached ();
    case GAIN_CELL_SUM:
    case GAIN_CELL_GAIN:
      gain_enclose_linear (self, i);
      break;
    case GAIN_CELL_MUL:
      gain_enclose_product (self, i);
      break;
    case GAIN_CELL_DIV:
      gain_enclose_quotient (self, i);
      break;
    case GAIN_CELL_SQRT:
    case GAIN_CELL_EXP:
    case GAIN_CELL_LOG:
    case GAIN_CELL_TANH:
      gain_enclose_function (self, i);
      break;
    case GAIN_CELL_SELECT:
      gain_enclose_select (self, i);
      break;
    }
}

void
gain_enclosure_run (GainEnclosure *self, const GainSide *box)
{
  self->vacuous = false;
  for (guint i = 0; i < self->circuit->n_nets; i++)
    {
      GainEnclosed *net = &self->nets[i];

      net->undefined = false;
      if (self->affine)
        {
          gain_affine_reset (&net->exact_form, 0);
          gain_affine_reset (&net->error_form, 0);
        }
      apply_rule (self, i, box);
      if (!self->follows[i])
        gain_enclose_misscaled (self, i);
      settle (self, i);
    }
}

/* What the ADC makes of these values, in the formula's units. */
static GainInterval
decode (const GainEnclosure *self, guint net, GainInterval values)
{
  double step = self->program->target->adc_step_volts * self->volt[net];
  GainInterval volts = gain_interval_scale (values, 1 / self->volt[net]);
  double low = gain_adc_code (self->program, volts.low - 4 * DBL_EPSILON * fabs (volts.low));
  double high =
      gain_adc_code (self->program, gain_min (volts.high + 4 * DBL_EPSILON * fabs (volts.high), DBL_MAX));

  return (GainInterval){ low * step, high * step };
}

double
gain_enclosure_output_error (const GainEnclosure *self, guint output)
{
  guint i = self->circuit->outputs[output].net;
  const GainEnclosed *net = &self->nets[i];
  double step = self->program->target->adc_step_volts * self->volt[i];
  double span = self->program->target->half_span_volts * self->volt[i];
  double rounding = 16 * DBL_EPSILON * span;
  GainInterval decoded = decode (self, i, net->realized);
  GainInterval adc = gain_interval_point (0);
  GainInterval error;

  if (self->vacuous && self->never_flips != NULL)
    return 0;
  if (!self->on_grid[i])
    adc = (GainInterval){ gain_min (gain_add_down (decoded.high, -net->realized.high), -step / 2),
                          gain_max (gain_add_up (decoded.low, -net->realized.low), step / 2) };
  adc = gain_interval_meet (gain_interval_sub (decoded, net->realized), gain_interval_widen (adc, rounding));
  error = gain_interval_meet (gain_interval_sub (decoded, net->exact), gain_interval_add (net->error, adc));
  return gain_add_up (gain_interval_peak (error), rounding);
}
