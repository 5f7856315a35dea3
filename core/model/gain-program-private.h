/* All that is programmed into a fabric: an exponent for each net, and the codes and references. */
#pragma once

#include "model/gain-netlist-private.h"
#include "model/gain-target-private.h"

typedef struct
{
  GainNetlist *circuit; /* the cells and wires, with their ideal weights */
  GainTarget *target;
  int *scale_log2;         /* by net */
  double *reference_volts; /* by net; 0 where a cell needs none */
  int *level_codes;        /* by net: a constant's code, an integrator's initial one, an input's zero point */
  int *codes;              /* by slot; 0 in a cell without weights */
  int *output_zero_points; /* by output */
  double *rates;           /* by net: an integrator's, in 1/s; else 0 */
  double time_scale;       /* machine seconds for each unit of model time; 0 without integrators */
} GainProgram;

/* Everything starts at zero. */
GainProgram *gain_program_new (GainNetlist *circuit, GainTarget *target);
GainProgram *gain_program_copy (const GainProgram *self);
void gain_program_free (GainProgram *self);
bool gain_program_equal (const GainProgram *a, const GainProgram *b);

static inline double
gain_program_physical_weight (const GainProgram *self, guint slot)
{
  return self->codes[slot] * self->target->weight_step;
}

/* What an integrator's sum is multiplied by, in model time; 1 for any other cell. */
static inline double
gain_program_speed (const GainProgram *self, guint net)
{
  return self->rates[net] != 0 ? self->rates[net] * self->time_scale : 1;
}

/* What the fabric really multiplies by, in the formula's units. @slot is one of @net's. */
static inline double
gain_program_realized_weight (const GainProgram *self, guint net, guint slot)
{
  int operand_log2 = self->scale_log2[self->circuit->operands[slot]];

  return gain_program_physical_weight (self, slot) * gain_power_of_two (operand_log2 - self->scale_log2[net])
         * gain_program_speed (self, net);
}

/* A constant's value, or an integrator's initial one. */
static inline double
gain_program_realized_const (const GainProgram *self, guint net)
{
  return self->level_codes[net] * self->target->dac_step_volts * gain_power_of_two (-self->scale_log2[net]);
}

/* The volts that @value asks of the DAC of the input @net, before it rounds and clamps. */
static inline double
gain_program_dac_demand (const GainProgram *self, guint net, double value)
{
  return ldexp (value, self->scale_log2[net]) + self->level_codes[net] * self->target->dac_step_volts;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GainProgram, gain_program_free)
