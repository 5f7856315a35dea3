/* What a program's codes alone do to the outputs, at all points of a survey: the realized dataflow, with no
 * noise and no converters, less the exact one. Unlike an estimate, it holds for codes far from the nearest.
 */
#pragma once

#include "model/gain-program-private.h"
#include "solver/gain-estimate-private.h"

/* @values is scratch, [net][point], and then holds the realized values. @rows gets the errors. */
void
gain_find_residual (const GainProgram *program, const GainEstimate *estimate, double *values, double *rows);
