/* How far a program leaves each parameter of its equations from the user's value, in the formula's units. */
#pragma once

#include "simulate/gain-system-private.h"

/* These fill in an array by parameter. What rounding does is known; the target's errors, and the rounding of
 * an input, may go either way by their spread. */
void gain_find_known_deviations (const GainProgram *program, double *known);
void gain_find_spreads (const GainProgram *program, double *spreads);

/* Half a step of the ADC. */
static inline double
gain_adc_error (const GainProgram *program, guint output)
{
  return program->target->adc_step_volts / 2
         * gain_power_of_two (-program->scale_log2[program->circuit->outputs[output].net]);
}
