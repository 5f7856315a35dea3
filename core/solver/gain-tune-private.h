#pragma once

#include "model/gain-program-private.h"
#include "numeric/gain-random-private.h"
#include "solver/gain-estimate-private.h"

/* Moves the codes of @program, within their leeway, so that their roundings cancel. The estimate is not
 * coarse.
 * @peaks is by net: the value that each is expected to reach, errors included. Returns the estimated cost. */
double gain_tune_codes (
    GainProgram *program, const GainEstimate *estimate, const double *peaks, GainRandom *random, double work);
