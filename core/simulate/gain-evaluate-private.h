/* The formula and the fabric, evaluated at one point. Nothing clips here, so that an overload shows.
 * Integrators have their initial values. */
#pragma once

#include "model/gain-program-private.h"

/* The target's errors at one point, each as a fraction, from −1 to 1, of what the target allows. */
typedef struct
{
  const double *added; /* by net, or NULL for none */
  const double *gains; /* by slot, or NULL for none; a cell without weights uses its first slot */
} GainErrors;

static inline double
gain_errors_factor (GainErrors self, const GainProgram *program, guint slot)
{
  return self.gains != NULL ? 1 + self.gains[slot] * program->target->gain_error : 1;
}

/* Rounds half away from zero, adds @zero_point, and clamps. */
int gain_convert (double volts, double step_volts, int bits, int zero_point);

/* @inputs is by input, and @values by net. */
void gain_evaluate_exact (const GainNetlist *netlist, const double *inputs, double *values);
/* @volts is by net. */
void
gain_evaluate_fabric (const GainProgram *program, const double *inputs, GainErrors errors, double *volts);

int gain_dac_code (const GainProgram *program, guint net, double value);
int gain_adc_code (const GainProgram *program, double volts);
/* The value that is read at @output while its net carries @volts. */
double gain_decode (const GainProgram *program, guint output, double volts);
