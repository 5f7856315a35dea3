#pragma once

#include "analysis/gain-proof-private.h"

/* Appends a GainViolation for each range and domain that @proof has not shown to be safe, in dataflow order.
 */
void gain_find_overloads (const GainProgram *program, GainProof *proof, GArray *violations);
