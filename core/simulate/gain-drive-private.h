/* What drives a net to where it is at one input. */
#pragma once

#include "simulate/gain-simulation-private.h"

/* The net of @violation and the nets that contribute most to it at @point, back to the inputs: an array of
 * guint in dataflow order. A sum leads to its few largest terms that push its way, a select to the branch
 * that it takes, and any other cell to all of its operands. An integrator is like a sum if it is the net
 * of @violation, and else ends the path. */
GArray *gain_drive_trace (const GainSimulation *point, const GainViolation *violation);

/* Whether @point is a witness that @net clips, and yet it stays within the rails there, for all of its run if
 * it has one. A simulation has the target's errors at zero, so it then takes those errors to drive it over.
 */
bool gain_drive_needs_errors (const GainSimulation *point, guint net);
