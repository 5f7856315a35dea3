#include "check/gain-check-pass-private.h"

/* Forms take 16 · nets² bytes: this is 100 MB, and a quarter more nets than the solver gives forms. */
#define MAX_NETS_WITH_FORMS 2500

bool
gain_check_forms_fit (const GainNetlist *circuit)
{
  return circuit->n_nets <= MAX_NETS_WITH_FORMS;
}

GainCheckPass *
gain_check_pass_new (const GainProgram *program)
{
  GainCheckPass *self = g_new0 (GainCheckPass, 1);

  self->program = program;
  self->nets = g_new0 (GainCheckNet, program->circuit->n_nets);
  self->collected = g_new0 (GainInterval, program->circuit->n_nets);
  return self;
}

void
gain_check_pass_free (GainCheckPass *self)
{
  g_free (self->nets);
  g_free (self->collected);
  g_free (self->exact_forms);
  g_free (self->error_forms);
  g_free (self->coefficients);
  g_free (self);
}

static void
make_forms (GainCheckPass *self)
{
  gsize n_nets = self->program->circuit->n_nets;
  double *next;

  self->exact_forms = g_new0 (GainCheckForm, n_nets);
  self->error_forms = g_new0 (GainCheckForm, n_nets);
  self->coefficients = next = g_new (double, (2 * n_nets + 3) * n_nets);
  for (gsize i = 0; i < n_nets; i++)
    {
      self->exact_forms[i].coefficients = next;
      self->error_forms[i].coefficients = next + 2 * i + 1;
      next += 4 * i + 3;
    }
  self->scratch.coefficients = next;
}

static void
enclose_cell (GainCheckPass *self, guint i, const GainCheckSide *box)
{
  const GainNet *cell = &self->program->circuit->nets[i];

  switch (cell->kind)
    {
    case GAIN_CELL_INPUT:
      gain_check_enclose_input (self, i, box[cell->input]);
      break;
    case GAIN_CELL_CONST:
      gain_check_enclose_const (self, i);
      break;
    case GAIN_CELL_INTEGRATE:
      g_assert_not_reached ();
    case GAIN_CELL_SUM:
    case GAIN_CELL_GAIN:
      gain_check_enclose_linear (self, i);
      break;
    case GAIN_CELL_MUL:
      gain_check_enclose_product (self, i);
      break;
    case GAIN_CELL_DIV:
      gain_check_enclose_quotient (self, i);
      break;
    case GAIN_CELL_SQRT:
    case GAIN_CELL_EXP:
    case GAIN_CELL_LOG:
    case GAIN_CELL_TANH:
      gain_check_enclose_function (self, i);
      break;
    case GAIN_CELL_SELECT:
      gain_check_enclose_select (self, i);
      break;
    }
}

/* Two enclosures of one number are disjoint only where the box has no case left. */
static void
narrow (GainCheckPass *self, GainInterval *range, GainInterval limit)
{
  self->vacuous |= self->steadied != NULL && gain_interval_is_empty (gain_interval_meet (limit, *range));
  *range = gain_check_cut (*range, limit);
}

void
gain_check_pass_finish_exact (GainCheckPass *self, guint net)
{
  GainCheckNet *out = &self->nets[net];

  narrow (self, &out->exact, gain_check_form_range (&self->exact_forms[net]));
  gain_check_form_seal (&self->exact_forms[net], out->exact);
}

static void
cut_to_each_other (GainCheckPass *self, GainCheckNet *net)
{
  narrow (self, &net->error, gain_interval_sub (net->realized, net->exact));
  narrow (self, &net->realized, gain_interval_add (net->exact, net->error));
}

static void
finish_with_forms (GainCheckPass *self, guint i)
{
  GainCheckNet *net = &self->nets[i];
  GainCheckForm *realized = gain_check_pass_scratch (self, i);
  GainCellKind kind = self->program->circuit->nets[i].kind;

  gain_check_form_add (realized, 1, &self->exact_forms[i]);
  gain_check_form_add (realized, 1, &self->error_forms[i]);
  narrow (self, &net->realized, gain_check_form_range (realized));
  narrow (self, &net->error, gain_check_form_range (&self->error_forms[i]));

  /* These two have sealed X already, because their D is built on it. */
  if (kind != GAIN_CELL_INPUT && kind != GAIN_CELL_DIV)
    gain_check_pass_finish_exact (self, i);
  cut_to_each_other (self, net);
  gain_check_form_seal (&self->error_forms[i], net->error);
}

void
gain_check_pass_run (GainCheckPass *self,
                     const GainCheckSide *box,
                     GainCheckMethod method,
                     const bool *steadied)
{
  self->affine = method != GAIN_CHECK_INTERVALS;
  self->keen = method != GAIN_CHECK_FORMS;
  self->steadied = steadied;
  self->vacuous = false;
  if (self->affine && self->coefficients == NULL)
    make_forms (self);

  for (guint i = 0; i < self->program->circuit->n_nets && !self->vacuous; i++)
    {
      if (self->affine)
        {
          gain_check_form_set_zero (&self->exact_forms[i], 2 * i + 1);
          gain_check_form_set_zero (&self->error_forms[i], 2 * i + 2);
        }
      enclose_cell (self, i, box);
      if (self->affine)
        finish_with_forms (self, i);
      else
        cut_to_each_other (self, &self->nets[i]);
    }
}

static double
decode (const GainTarget *target, double value, int scale_log2)
{
  int code = gain_check_code (ldexp (value, scale_log2), target->adc_step_volts, target->adc_bits, 0);

  return ldexp (code * target->adc_step_volts, -scale_log2);
}

GainInterval
gain_check_pass_output_error (const GainCheckPass *self, guint output)
{
  const GainTarget *target = self->program->target;
  guint i = self->program->circuit->outputs[output].net;
  const GainCheckNet *net = &self->nets[i];
  int scale_log2 = self->program->scale_log2[i];
  GainInterval decoded, rounding, error;

  decoded.low = decode (target, net->realized.low, scale_log2);
  decoded.high = decode (target, net->realized.high, scale_log2);

  /* Past the last codes the ADC loses more than half a step, and most at the ends of the range. */
  rounding = gain_interval_ball (ldexp (target->adc_step_volts, -scale_log2 - 1));
  rounding.low = gain_min (rounding.low, gain_add_down (decoded.high, -net->realized.high));
  rounding.high = gain_max (rounding.high, gain_add_up (decoded.low, -net->realized.low));
  rounding = gain_check_cut (rounding, gain_interval_sub (decoded, net->realized));

  if (net->on_dac_grid && target->adc_bits >= target->dac_bits)
    rounding = gain_interval_point (0);

  error = gain_interval_add (net->error, rounding);
  if (self->steadied != NULL)
    return gain_interval_meet (gain_interval_sub (decoded, net->exact), error);
  return gain_check_cut (error, gain_interval_sub (decoded, net->exact));
}
