#pragma once

#include "analysis/gain-proof-private.h"
#include "model/gain-violation-private.h"

/* Appends a GainViolation for each range and domain that @proof has not shown to be safe, in dataflow order.
 */
void gain_find_overloads (const GainProgram *program, GainProof *proof, GArray *violations);
/* Appends one if a DAC cannot give an input's range, a constant or an initial value. */
void gain_find_level_overload (const GainProgram *program, guint net, GArray *violations);

GainViolation gain_clipping (const GainProgram *program, guint net, double volts, bool proven);
/* It copies @witness, which may be NULL. */
GainViolation gain_out_of_domain (const GainNetlist *circuit, guint net, const double *witness);
