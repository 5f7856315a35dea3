/* Chooses the time scale and the integrators' rates, for given exponents.
 *
 * An integrator's offset and its weights' steps both grow with its rate times the time scale. So that product
 * should be just large enough for its largest weight to fit, and one time scale must serve all integrators.
 */
#pragma once

#include "solver/gain-forecast-private.h"

typedef struct
{
  const GainForecast *forecast;
  GainNumberList rates; /* the target's, rising */
  double *needs;        /* by state: the least rate times time scale at which its weights fit */
  double *stakes;       /* by state: about what each unit of that product adds to the objective */
} GainTempo;

GainTempo *gain_tempo_new (const GainForecast *forecast, const GainTarget *target);
void gain_tempo_free (GainTempo *self);

/* The time scale that suits the exponents of @program best, within the user's bounds, and of equals the
 * shortest. @grain is as for gain_forecast_noise(). */
double gain_tempo_choose (GainTempo *self, const GainProgram *program, double grain);
/* After the above: gives @program the nearest time scale that the user allows, and each integrator the least
 * rate that will do. Returns by how many octaves weights overflow all the same. */
double gain_tempo_apply (const GainTempo *self, GainProgram *program, double time_scale);

/* The nearest that @run allows. */
double gain_clamp_time_scale (const GainRun *run, double time_scale);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GainTempo, gain_tempo_free)
