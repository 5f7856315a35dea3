/* Which net of a schedule's circuit each card stands for. */
#pragma once

#include "drawing/gain-readings-private.h"

/* Fills in nets, factors, outputs, slots and nodes. Unless @shows_circuit, the cards are named as in the
 * source. */
void gain_readings_match (GainReadings *self, const GainGraph *graph, bool shows_circuit);
