#pragma once

#include "../model/gain-schedule.h"

G_BEGIN_DECLS

/**
 * GainSimulation:
 *
 * The formula and the fabric at one input and one moment, with the target's `errors` at zero. All that it
 * says is simulated, and proves nothing of other inputs. Nets, inputs and outputs are numbered as in
 * gain_schedule_get_circuit(). It is immutable, so threads may share it.
 */
typedef struct GainSimulation GainSimulation;

#define GAIN_TYPE_SIMULATION (gain_simulation_get_type ())

GAIN_API GType gain_simulation_get_type (void);
GAIN_API GainSimulation *
gain_simulation_new (GainSchedule *schedule, const double *inputs, guint n_inputs, GError **error);
GAIN_API GainSimulation *gain_simulation_ref (GainSimulation *self);
GAIN_API void gain_simulation_unref (GainSimulation *self);

GAIN_API double gain_simulation_get_value (const GainSimulation *self, guint net);
GAIN_API double gain_simulation_get_volts (const GainSimulation *self, guint net);
GAIN_API gboolean gain_simulation_clips (const GainSimulation *self, guint net);

GAIN_API int gain_simulation_get_dac_code (const GainSimulation *self, guint input);
GAIN_API int gain_simulation_get_adc_code (const GainSimulation *self, guint output);

GAIN_API double gain_simulation_get_exact (const GainSimulation *self, guint output);
GAIN_API double gain_simulation_get_decoded (const GainSimulation *self, guint output);
GAIN_API double gain_simulation_get_error (const GainSimulation *self, guint output);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GainSimulation, gain_simulation_unref)

G_END_DECLS
