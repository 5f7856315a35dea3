#pragma once

#include "gain-schedule.h"

G_BEGIN_DECLS

/**
 * GainOutcome:
 *
 * What came of solving for one target, in a few figures: all that is kept where many targets are tried. To
 * see the schedule, solve for gain_outcome_get_target(). It is immutable, so threads may share it.
 */
typedef struct GainOutcome GainOutcome;

#define GAIN_TYPE_OUTCOME (gain_outcome_get_type ())

GAIN_API GType gain_outcome_get_type (void);
GAIN_API GainOutcome *gain_outcome_ref (GainOutcome *self);
GAIN_API void gain_outcome_unref (GainOutcome *self);

GAIN_API GainTarget *gain_outcome_get_target (const GainOutcome *self);
GAIN_API gboolean gain_outcome_is_legal (const GainOutcome *self);
GAIN_API gboolean gain_outcome_is_simulated (const GainOutcome *self);
GAIN_API const char *gain_outcome_get_problem (const GainOutcome *self);
GAIN_API gboolean gain_outcome_get_violation (const GainOutcome *self, GainViolationKind *kind);
GAIN_API gboolean gain_outcome_meets_tolerances (const GainOutcome *self);
GAIN_API gboolean gain_outcome_uses_weights (const GainOutcome *self);

GAIN_API double gain_outcome_get_objective (const GainOutcome *self);
GAIN_API double gain_outcome_get_bits (const GainOutcome *self);
GAIN_API double gain_outcome_get_total (const GainOutcome *self, guint output);
GAIN_API double gain_outcome_get_steady (const GainOutcome *self, guint output);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GainOutcome, gain_outcome_unref)

G_END_DECLS
