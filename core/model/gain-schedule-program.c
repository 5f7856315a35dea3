/* What a schedule programs: exponents, references and codes. */
#include "model/gain-schedule-private.h"

static bool
has_operand (const GainSchedule *self, guint net, guint operand)
{
  return net < self->program->circuit->n_nets && operand < self->program->circuit->nets[net].n_operands;
}

/**
 * gain_schedule_get_block_scale:
 * @self: a schedule
 * @scale_log2: (out) (optional): the exponent of all inputs and outputs
 *
 * Returns: %FALSE in per-channel mode, which has no block scale
 */
gboolean
gain_schedule_get_block_scale (const GainSchedule *self, int *scale_log2)
{
  g_return_val_if_fail (self != NULL, FALSE);

  if (self->mode == GAIN_MODE_PER_CHANNEL)
    return FALSE;
  if (scale_log2 != NULL)
    *scale_log2 = self->scale_log2;
  return TRUE;
}

/**
 * gain_schedule_get_output_descale:
 * @self: a schedule
 * @descale_log2: (out) (optional): the power of two that turns an output's volts into its value
 *
 * Returns: %FALSE in per-channel mode, where each output has its own
 */
gboolean
gain_schedule_get_output_descale (const GainSchedule *self, int *descale_log2)
{
  g_return_val_if_fail (self != NULL, FALSE);

  if (self->mode == GAIN_MODE_PER_CHANNEL)
    return FALSE;
  if (descale_log2 != NULL)
    *descale_log2 = self->out_descale_log2;
  return TRUE;
}

/**
 * gain_schedule_get_multiplier_reference:
 * @self: a schedule
 * @volts: (out) (optional): the reference of all cells that need one
 *
 * Returns: %FALSE in per-channel mode: ask gain_schedule_get_reference() for each cell's
 */
gboolean
gain_schedule_get_multiplier_reference (const GainSchedule *self, double *volts)
{
  g_return_val_if_fail (self != NULL, FALSE);

  if (self->mode == GAIN_MODE_PER_CHANNEL)
    return FALSE;
  if (volts != NULL)
    *volts = self->mul_reference_volts;
  return TRUE;
}

/**
 * gain_schedule_get_exponent:
 * @self: a schedule
 * @net: a net's index
 *
 * Returns: the e for which the net's volts are 2^e times its value
 */
int
gain_schedule_get_exponent (const GainSchedule *self, guint net)
{
  g_return_val_if_fail (self != NULL && net < self->program->circuit->n_nets, 0);

  return self->program->scale_log2[net];
}

/**
 * gain_schedule_get_reference:
 * @self: a schedule
 * @net: a net's index
 * @volts: (out) (optional): the reference of the net's cell
 *
 * Returns: %FALSE if that cell needs none
 */
gboolean
gain_schedule_get_reference (const GainSchedule *self, guint net, double *volts)
{
  g_return_val_if_fail (self != NULL && net < self->program->circuit->n_nets, FALSE);

  if (!gain_cell_info (self->program->circuit->nets[net].kind)->referenced)
    return FALSE;
  if (volts != NULL)
    *volts = self->program->reference_volts[net];
  return TRUE;
}

/**
 * gain_schedule_get_const_code:
 * @self: a schedule
 * @net: a net's index
 *
 * Returns: a constant's code on the DAC's grid; 0 for any other net
 */
int
gain_schedule_get_const_code (const GainSchedule *self, guint net)
{
  g_return_val_if_fail (self != NULL && net < self->program->circuit->n_nets, 0);

  return self->program->circuit->nets[net].kind == GAIN_CELL_CONST ? self->program->level_codes[net] : 0;
}

/**
 * gain_schedule_get_weight_code:
 * @self: a schedule
 * @net: a net's index
 * @operand: as for gain_netlist_get_operand()
 *
 * Returns: the code of the operand's weight; 0 in a cell without weights
 */
int
gain_schedule_get_weight_code (const GainSchedule *self, guint net, guint operand)
{
  g_return_val_if_fail (self != NULL && has_operand (self, net, operand), 0);

  return self->program->codes[self->program->circuit->nets[net].first + operand];
}

/**
 * gain_schedule_get_physical_weight:
 * @self: a schedule
 * @net: a net's index
 * @operand: as for gain_netlist_get_operand()
 *
 * Returns: what the fabric multiplies the operand's volts by; 0 in a cell without weights
 */
double
gain_schedule_get_physical_weight (const GainSchedule *self, guint net, guint operand)
{
  g_return_val_if_fail (self != NULL && has_operand (self, net, operand), 0);

  return gain_program_physical_weight (self->program, self->program->circuit->nets[net].first + operand);
}
