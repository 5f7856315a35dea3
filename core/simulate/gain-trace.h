#pragma once

#include "gain-simulation.h"

#include <gio/gio.h>

G_BEGIN_DECLS

/**
 * GainTrace:
 *
 * One run of a schedule with integrators: the formula and the fabric side by side, with the target's `errors`
 * at zero, on one grid of model times. The grid is uneven, and densest where the nets move fastest. All that
 * a trace says is simulated, and proves nothing of other inputs. Nets and outputs are numbered as in
 * gain_schedule_get_circuit(). It is immutable, so threads may share it.
 */
typedef struct GainTrace GainTrace;

#define GAIN_TYPE_TRACE (gain_trace_get_type ())

GAIN_API GType gain_trace_get_type (void);
GAIN_API GainTrace *gain_trace_new (
    GainSchedule *schedule, const double *inputs, guint n_inputs, GCancellable *cancellable, GError **error);
GAIN_API GainTrace *gain_trace_ref (GainTrace *self);
GAIN_API void gain_trace_unref (GainTrace *self);

GAIN_API guint gain_trace_get_n_times (const GainTrace *self);
GAIN_API double gain_trace_get_time (const GainTrace *self, guint step);

GAIN_API double gain_trace_get_value (const GainTrace *self, guint step, guint net);
GAIN_API double gain_trace_get_volts (const GainTrace *self, guint step, guint net);
GAIN_API double gain_trace_get_exact (const GainTrace *self, guint step, guint output);
GAIN_API double gain_trace_get_decoded (const GainTrace *self, guint step, guint output);

GAIN_API gboolean gain_trace_get_overload (const GainTrace *self, guint *net, double *time);
GAIN_API const char *gain_trace_get_stop_reason (const GainTrace *self);
GAIN_API GainSimulation *gain_trace_get_simulation (const GainTrace *self, double time);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GainTrace, gain_trace_unref)

G_END_DECLS
