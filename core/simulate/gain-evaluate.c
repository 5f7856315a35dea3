#include "simulate/gain-evaluate-private.h"

int
gain_convert (double volts, double step_volts, int bits, int zero_point)
{
  double half = 1 << (bits - 1);
  double code = round (volts / step_volts) + zero_point;

  return (int) gain_min (gain_max (code, -half), half - 1);
}

int
gain_dac_code (const GainProgram *program, guint net, double value)
{
  const GainTarget *target = program->target;

  return gain_convert (ldexp (value, program->scale_log2[net]), target->dac_step_volts, target->dac_bits,
                       program->level_codes[net]);
}

int
gain_adc_code (const GainProgram *program, double volts)
{
  return gain_convert (volts, program->target->adc_step_volts, program->target->adc_bits, 0);
}

double
gain_decode (const GainProgram *program, guint output, double volts)
{
  double code = (double) gain_adc_code (program, volts) - program->output_zero_points[output];
  int scale_log2 = program->scale_log2[program->circuit->outputs[output].net];

  return isnan (volts) ? NAN : ldexp (code * program->target->adc_step_volts, -scale_log2);
}

static double
exact_cell (const GainNetlist *netlist, const GainNet *net, const double *inputs, const double *values)
{
  const guint *from = netlist->operands + net->first;
  double sum = 0;

  switch (net->kind)
    {
    case GAIN_CELL_INPUT:
      return inputs[net->input];
    case GAIN_CELL_CONST:
    case GAIN_CELL_INTEGRATE:
      return net->range.low;
    case GAIN_CELL_SUM:
    case GAIN_CELL_GAIN:
      for (guint k = 0; k < net->n_operands; k++)
        sum += netlist->weights[net->first + k] * values[from[k]];
      return sum;
    case GAIN_CELL_MUL:
      return values[from[0]] * values[from[1]];
    case GAIN_CELL_DIV:
      return values[from[0]] / values[from[1]];
    case GAIN_CELL_SQRT:
      return sqrt (values[from[0]]);
    case GAIN_CELL_EXP:
      return exp (values[from[0]]);
    case GAIN_CELL_LOG:
      return log (values[from[0]]);
    case GAIN_CELL_TANH:
      return tanh (values[from[0]]);
    case GAIN_CELL_SELECT:
      return values[from[values[from[GAIN_SELECT_TEST]] < 0 ? GAIN_SELECT_NEGATIVE : GAIN_SELECT_OTHERWISE]];
    }
  g_assert_not_reached ();
}

void
gain_evaluate_exact (const GainNetlist *netlist, const double *inputs, double *values)
{
  for (guint i = 0; i < netlist->n_nets; i++)
    values[i] = exact_cell (netlist, &netlist->nets[i], inputs, values);
}

static double
fabric_cell (
    const GainProgram *program, guint i, const double *inputs, GainErrors errors, const double *volts)
{
  const GainNet *net = &program->circuit->nets[i];
  const guint *from = program->circuit->operands + net->first;
  double added = errors.added != NULL ? errors.added[i] * program->target->added_volts : 0;
  double reference = program->reference_volts[i];
  double out = 0;

  switch (net->kind)
    {
    case GAIN_CELL_INPUT:
      return gain_dac_code (program, i, inputs[net->input]) * program->target->dac_step_volts;
    case GAIN_CELL_CONST:
    case GAIN_CELL_INTEGRATE:
      return program->level_codes[i] * program->target->dac_step_volts;
    case GAIN_CELL_SELECT:
      return volts[from[volts[from[GAIN_SELECT_TEST]] + added < 0 ? GAIN_SELECT_NEGATIVE
                                                                  : GAIN_SELECT_OTHERWISE]];
    case GAIN_CELL_SUM:
    case GAIN_CELL_GAIN:
      for (guint k = 0, slot = net->first; k < net->n_operands; k++, slot++)
        out += gain_program_physical_weight (program, slot) * gain_errors_factor (errors, program, slot)
               * volts[from[k]];
      return out + added;
    case GAIN_CELL_MUL:
      out = volts[from[0]] * volts[from[1]] / reference;
      break;
    case GAIN_CELL_DIV:
      out = reference * volts[from[0]] / volts[from[1]];
      break;
    case GAIN_CELL_SQRT:
      out = sqrt (reference * gain_max (0, volts[from[0]]));
      break;
    case GAIN_CELL_EXP:
      out = reference * exp (volts[from[0]] / reference);
      break;
    case GAIN_CELL_LOG:
      out = reference * log (volts[from[0]] / reference);
      break;
    case GAIN_CELL_TANH:
      out = reference * tanh (volts[from[0]] / reference);
      break;
    }
  return out * gain_errors_factor (errors, program, net->first) + added;
}

void
gain_evaluate_fabric (const GainProgram *program, const double *inputs, GainErrors errors, double *volts)
{
  for (guint i = 0; i < program->circuit->n_nets; i++)
    volts[i] = fabric_cell (program, i, inputs, errors, volts);
}
