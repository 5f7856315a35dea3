#include "formats/gain-problem-names-private.h"

#include "model/gain-names-private.h"

static const char *const remedy_names[] = {
  [GAIN_REMEDY_MODE] = "mode",
  [GAIN_REMEDY_REWRITE] = "rewrite",
  [GAIN_REMEDY_DROP_PIN] = "drop-pin",
  [GAIN_REMEDY_FREE_TIME_SCALE] = "free-time-scale",
};

const char *
gain_remedy_kind_to_string (GainRemedyKind kind)
{
  return remedy_names[kind];
}

bool
gain_remedy_kind_from_string (const char *text, GainRemedyKind *kind)
{
  int index = gain_names_find (remedy_names, G_N_ELEMENTS (remedy_names), text);

  if (index >= 0)
    *kind = (GainRemedyKind) index;
  return index >= 0;
}

bool
gain_violation_kind_from_string (const char *text, GainViolationKind *kind)
{
  for (GainViolationKind candidate = 0; candidate <= GAIN_VIOLATION_CAPABILITY; candidate++)
    if (g_str_equal (gain_violation_kind_to_string (candidate), text))
      {
        *kind = candidate;
        return true;
      }
  return false;
}

static void
set_facts (GainViolation *self, GainCause cause, double amount, double limit)
{
  self->cause = cause;
  self->amount = amount;
  self->limit = limit;
}

static void
infer_domain (GainViolation *self, const GainNet *net, const GainNetlist *circuit)
{
  self->cause = GAIN_CAUSE_ZERO_DIVISOR;
  if (net->kind == GAIN_CELL_LOG)
    self->cause = GAIN_CAUSE_LOG_OF_ZERO;
  else if (net->kind == GAIN_CELL_SQRT)
    self->cause = GAIN_CAUSE_ROOT_OF_NEGATIVE;
  if (net->n_operands > 0)
    self->other = gain_net_operand (circuit, net, net->n_operands - 1);
}

static void
infer_weight (GainViolation *self, const GainNet *net, const GainProgram *program)
{
  set_facts (self, GAIN_CAUSE_WEIGHT_OVERFLOW, 0, program->target->weight_max);
  for (guint slot = net->first; slot < net->first + net->n_operands; slot++)
    {
      guint operand = program->circuit->operands[slot];
      double needed = ldexp (program->circuit->weights[slot],
                             program->scale_log2[self->net] - program->scale_log2[operand])
                      / gain_program_speed (program, self->net);

      if (fabs (needed) > fabs (self->amount))
        {
          self->amount = needed;
          self->other = operand;
        }
    }
}

static void
infer_capacity (GainViolation *self, const GainNetlist *circuit, const GainTarget *target)
{
  guint n_cells = circuit->n_nets - circuit->n_inputs;

  if (circuit->n_inputs > (guint) target->dac_channels)
    set_facts (self, GAIN_CAUSE_DAC_CHANNELS, circuit->n_inputs, target->dac_channels);
  else if (circuit->n_outputs > (guint) target->adc_channels)
    set_facts (self, GAIN_CAUSE_ADC_CHANNELS, circuit->n_outputs, target->adc_channels);
  else if (n_cells > (guint) target->cells)
    set_facts (self, GAIN_CAUSE_CELLS, n_cells, target->cells);
  else
    {
      set_facts (self, GAIN_CAUSE_MULTIPLIERS, 0, target->multipliers);
      for (guint i = 0; i < circuit->n_nets; i++)
        self->amount += gain_cell_info (circuit->nets[i].kind)->multiplier;
    }
}

void
gain_violation_infer_cause (GainViolation *self, GainViolationKind kind, const GainProgram *program)
{
  const GainTarget *target = program->target;
  GainNet net = self->net != GAIN_NO_NET ? program->circuit->nets[self->net] : (GainNet){ 0 };
  int scale_log2 = self->net != GAIN_NO_NET ? program->scale_log2[self->net] : 0;

  switch (kind)
    {
    case GAIN_VIOLATION_RANGE:
      set_facts (self, GAIN_CAUSE_CLIPS, target->half_span_volts * pow (10, self->excess_db / 20),
                 target->half_span_volts);
      break;
    case GAIN_VIOLATION_DOMAIN:
      infer_domain (self, &net, program->circuit);
      break;
    case GAIN_VIOLATION_WEIGHT:
      infer_weight (self, &net, program);
      break;
    case GAIN_VIOLATION_REFERENCE:
      self->cause = GAIN_CAUSE_NO_REFERENCE;
      break;
    case GAIN_VIOLATION_EXPONENT:
      set_facts (self, GAIN_CAUSE_OUTSIDE_WINDOW, scale_log2,
                 scale_log2 < target->min_log2 ? target->min_log2 : target->max_log2);
      break;
    case GAIN_VIOLATION_FAN_IN:
      set_facts (self, GAIN_CAUSE_FAN_IN, net.n_operands, target->fan_in);
      break;
    case GAIN_VIOLATION_CAPACITY:
      infer_capacity (self, program->circuit, target);
      break;
    case GAIN_VIOLATION_CAPABILITY:
      self->cause = net.kind == GAIN_CELL_INTEGRATE && (target->kinds & 1U << net.kind)
                        ? GAIN_CAUSE_NO_RATE
                        : GAIN_CAUSE_MISSING_KIND;
      break;
    }
}
