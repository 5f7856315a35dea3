/* Asks Gappa to bound the error of a program's first output, with 64 pieces of the inputs' box and no hints.
 */
#pragma once

#include "model/gain-program-private.h"

/* False if Gappa is not installed, has no such cells, or gives no bound. @seconds is processor time. */
bool gappa_bound (const GainProgram *program, double *bound, double *seconds);
