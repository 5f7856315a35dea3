#pragma once

#include "../model/gain-outcome.h"
#include "gain-solve.h"

G_BEGIN_DECLS

/**
 * GainWeightScaling:
 * @GAIN_WEIGHTS_KEEP_MAX: `weights.max` stays, as it does when `weights.bits` alone is set
 * @GAIN_WEIGHTS_KEEP_FULL_SCALE: `weights.max` plus one step stays, as in a binary ladder: each bit less
 * doubles the step, so a step that is a power of two remains one
 *
 * What becomes of the largest weight when the weights' bits change.
 */
typedef enum
{
  GAIN_WEIGHTS_KEEP_MAX,
  GAIN_WEIGHTS_KEEP_FULL_SCALE,
} GainWeightScaling;

GAIN_API GPtrArray *gain_find_fewest_bits (GainNetlist *netlist,
                                           GainTarget *target,
                                           GainMode mode,
                                           GainSolveFlags flags,
                                           GainWeightScaling scaling,
                                           GainOutcome **finest,
                                           GainProgressFunc progress,
                                           gpointer user_data,
                                           GCancellable *cancellable,
                                           GError **error);

G_END_DECLS
