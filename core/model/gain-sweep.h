#pragma once

#include "gain-outcome.h"

G_BEGIN_DECLS

/**
 * GAIN_SWEEP_MAX_POINTS:
 *
 * The most points that a sweep may have.
 */
#define GAIN_SWEEP_MAX_POINTS 10000

/**
 * GainSweep:
 *
 * A grid of targets, with an axis for each option that varies, and the outcome at each point. Points are
 * numbered with the last axis changing fastest. Add the axes, then call gain_sweep_run(); from then on any
 * thread may read it, even while it fills.
 */
typedef struct GainSweep GainSweep;

#define GAIN_TYPE_SWEEP (gain_sweep_get_type ())

GAIN_API GType gain_sweep_get_type (void);
GAIN_API GainSweep *gain_sweep_new (GainNetlist *netlist, GainTarget *target);
GAIN_API GainSweep *gain_sweep_ref (GainSweep *self);
GAIN_API void gain_sweep_unref (GainSweep *self);
GAIN_API gboolean gain_sweep_add_axis (GainSweep *self,
                                       const char *option,
                                       const char *values,
                                       GError **error);

GAIN_API guint gain_sweep_get_n_axes (const GainSweep *self);
GAIN_API const char *gain_sweep_get_option (const GainSweep *self, guint axis);
GAIN_API const char *const *gain_sweep_get_values (const GainSweep *self, guint axis, guint *n_values);
GAIN_API guint gain_sweep_get_n_points (const GainSweep *self);
GAIN_API guint gain_sweep_get_coordinate (const GainSweep *self, guint point, guint axis);
GAIN_API GainOutcome *gain_sweep_get_outcome (const GainSweep *self, guint point);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GainSweep, gain_sweep_unref)

G_END_DECLS
