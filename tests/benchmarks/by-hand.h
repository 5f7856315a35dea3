/* Scaling as a textbook does it: ranges by intervals, the largest exponent that fits, and the nearest codes.
 */
#pragma once

#include "model/gain-program-private.h"

/* For a target with a reference for each cell. Gives NULL where the method finds no schedule, and for cells
 * other than inputs, constants, sums, gains and products. @bounds is by output, and also comes from
 * intervals. */
GainProgram *scale_by_hand (GainNetlist *netlist, GainTarget *target, double *bounds);
