#pragma once

#include "solver/gain-candidate-private.h"

/* Searches one estimate for programs in which each net, at its value in @peaks, stays within the rails.
 * Returns distinct candidates, not yet secured, the most promising first; never none. */
GPtrArray *gain_propose (const GainStudy *study,
                         const GainEstimate *estimate,
                         const GainTies *ties,
                         const double *peaks);
