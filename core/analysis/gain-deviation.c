#include "analysis/gain-deviation-private.h"

/* What the DAC adds to an input, somewhere in its range. */
static GainInterval
dac_error (const GainProgram *program, guint net)
{
  GainInterval range = program->circuit->nets[net].range;
  double step = program->target->dac_step_volts * gain_power_of_two (-program->scale_log2[net]);
  int low = gain_dac_code (program, net, range.low);
  int high = gain_dac_code (program, net, range.high);

  if (low == high)
    return (GainInterval){ low * step - range.high, low * step - range.low };
  return gain_interval_ball (CLAMP (range.high - high * step, step / 2, step));
}

void
gain_find_known_deviations (const GainProgram *program, double *known)
{
  const GainNetlist *circuit = program->circuit;

  for (guint i = 0, s = 0; i < circuit->n_nets; i++)
    {
      const GainNet *net = &circuit->nets[i];
      bool weighted = gain_cell_info (net->kind)->weighted;
      double *own = &known[gain_net_parameter (circuit, i)];

      for (guint slot = net->first; slot < net->first + net->n_operands; slot++)
        known[slot] = weighted ? gain_program_realized_weight (program, i, slot) - circuit->weights[slot] : 0;
      *own = net->kind == GAIN_CELL_INPUT ? gain_interval_middle (dac_error (program, i)) : 0;
      if (net->kind == GAIN_CELL_INTEGRATE)
        own = &known[gain_state_parameter (circuit, s++)];
      if (net->kind == GAIN_CELL_INTEGRATE || net->kind == GAIN_CELL_CONST)
        *own = gain_program_realized_const (program, i) - net->range.low;
    }
}

void
gain_find_spreads (const GainProgram *program, double *spreads)
{
  const GainNetlist *circuit = program->circuit;
  const GainTarget *target = program->target;

  memset (spreads, 0, gain_n_parameters (circuit) * sizeof (double));
  for (guint i = 0; i < circuit->n_nets; i++)
    {
      const GainNet *net = &circuit->nets[i];
      const GainCellInfo *info = gain_cell_info (net->kind);

      if (net->kind == GAIN_CELL_INPUT)
        spreads[gain_net_parameter (circuit, i)] = gain_interval_radius (dac_error (program, i));
      else if (net->kind == GAIN_CELL_SELECT)
        spreads[gain_net_parameter (circuit, i)] =
            target->added_volts
            * gain_power_of_two (-program->scale_log2[gain_net_operand (circuit, net, GAIN_SELECT_TEST)]);
      else if (info->errs)
        spreads[gain_net_parameter (circuit, i)] = target->added_volts * gain_program_speed (program, i)
                                                   * gain_power_of_two (-program->scale_log2[i]);
      for (guint slot = net->first; info->weighted && slot < net->first + net->n_operands; slot++)
        spreads[slot] = target->gain_error * fabs (circuit->weights[slot]);
      if (info->referenced)
        spreads[net->first] = target->gain_error;
    }
}
