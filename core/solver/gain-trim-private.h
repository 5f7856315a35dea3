/* Chooses the codes of differential equations so that their roundings cancel at the outputs. The time scale
 * is trimmed with them, as one more weight that needs no rounding. */
#pragma once

#include "numeric/gain-random-private.h"
#include "solver/gain-forecast-private.h"

typedef struct GainTrim GainTrim;

/* @forecast must outlive it. */
GainTrim *gain_trim_new (const GainForecast *forecast);
void gain_trim_free (GainTrim *self);

/* @program has the nearest codes, and keeps within the leeway that the model gives them. @noise is its
 * objective without any rounding: no code strays far to gain much less than that. @dither is as for
 * gain_lattice_round(). */
void gain_trim_codes (GainTrim *self, GainProgram *program, double noise, double dither, GainRandom *random);
/* Of the above, in about nanoseconds. */
double gain_trim_work (const GainTrim *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GainTrim, gain_trim_free)
