/* The test bench of a circuit with integrators: one run, in machine time. */
#pragma once

#include "formats/gain-code-text-private.h"

/* Of every integrator, since ngspice has one tolerance for all charges. */
#define GAIN_SPICE_FARADS 1e-6

/* By input: those of the first overload, or else of the worst error, or else the middle of each range. */
double *gain_spice_choose_inputs (const GainSchedule *schedule);
void gain_spice_append_transient (GString *deck, const GainSchedule *schedule, const GainIdentifiers *names);
