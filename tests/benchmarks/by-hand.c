#include "by-hand.h"

/* What is known of a net, in the formula's units. */
typedef struct
{
  GainInterval exact;
  double error;
} Signal;

static Signal
scale_sum (GainProgram *program, guint index, const Signal *signals, bool *fits)
{
  const GainNetlist *netlist = program->circuit;
  const GainNet *net = &netlist->nets[index];
  Signal sum = { gain_interval_point (0), 0 };

  for (guint slot = net->first; slot < net->first + net->n_operands; slot++)
    {
      guint from = netlist->operands[slot];
      double weight = netlist->weights[slot];
      double code = round (ldexp (weight, program->scale_log2[index] - program->scale_log2[from])
                           / program->target->weight_step);

      *fits &= fabs (code) <= program->target->max_code;
      program->codes[slot] = *fits ? (int) code : 0;

      double realized = gain_program_realized_weight (program, index, slot);

      sum.exact = gain_interval_add (sum.exact, gain_interval_scale (signals[from].exact, weight));
      sum.error += fabs (realized) * signals[from].error
                   + fabs (realized - weight) * gain_interval_peak (signals[from].exact);
    }
  return sum;
}

static Signal
scale_product (GainProgram *program, guint index, const Signal *signals, bool *fits)
{
  const guint *from = &program->circuit->operands[program->circuit->nets[index].first];
  int reference_log2 =
      program->scale_log2[from[0]] + program->scale_log2[from[1]] - program->scale_log2[index];
  Signal a = signals[from[0]];
  Signal b = signals[from[1]];

  *fits = false;
  for (guint i = 0; i < program->target->n_references; i++)
    *fits |= program->target->reference_log2[i] == reference_log2;
  program->reference_volts[index] = ldexp (1, reference_log2);
  return (Signal){ gain_interval_mul (a.exact, b.exact), gain_interval_peak (a.exact) * b.error
                                                             + gain_interval_peak (b.exact) * a.error
                                                             + a.error * b.error };
}

static bool
try_exponent (GainProgram *program, guint index, int exponent, Signal *signals)
{
  const GainTarget *target = program->target;
  const GainNet *net = &program->circuit->nets[index];
  Signal signal = { net->range, ldexp (target->dac_step_volts / 2, -exponent) };
  bool fits = true;

  program->scale_log2[index] = exponent;
  if (gain_cell_is_linear (net->kind))
    signal = scale_sum (program, index, signals, &fits);
  else if (net->kind == GAIN_CELL_MUL)
    signal = scale_product (program, index, signals, &fits);
  else if (net->kind != GAIN_CELL_INPUT && net->kind != GAIN_CELL_CONST)
    return false;
  if (gain_cell_info (net->kind)->errs)
    signal.error += ldexp (target->added_volts, -exponent);
  if (!fits
      || ldexp (gain_interval_peak (signal.exact) + signal.error, exponent)
             > target->half_span_volts - target->adc_step_volts)
    return false;

  if (net->kind == GAIN_CELL_CONST)
    program->level_codes[index] = (int) round (ldexp (net->range.low, exponent) / target->dac_step_volts);
  signals[index] = signal;
  return true;
}

GainProgram *
scale_by_hand (GainNetlist *netlist, GainTarget *target, double *bounds)
{
  g_autoptr (GainProgram) program = gain_program_new (netlist, target);
  g_autofree Signal *signals = g_new0 (Signal, netlist->n_nets);

  for (guint i = 0; i < netlist->n_nets; i++)
    for (int exponent = target->max_log2; !try_exponent (program, i, exponent, signals); exponent--)
      if (exponent == target->min_log2)
        return NULL;
  for (guint o = 0; o < netlist->n_outputs; o++)
    {
      guint net = netlist->outputs[o].net;

      bounds[o] = signals[net].error + ldexp (target->adc_step_volts / 2, -program->scale_log2[net]);
    }
  return g_steal_pointer (&program);
}
