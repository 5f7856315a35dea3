/* The rules that a program breaks whatever its inputs are. */
#pragma once

#include "model/gain-schedule-private.h"

/* The log2 of the reference that makes the exponent of a referenced cell follow from its operands'. */
int gain_needed_reference_log2 (const GainProgram *program, guint net);
bool gain_exponent_follows (const GainProgram *program, guint net);

/* The code, not yet rounded, that would realize the ideal weight in one of @net's slots. */
double gain_exact_weight_code (const GainProgram *program, guint net, guint slot);
double gain_exact_const_code (const GainProgram *program, guint net);
/* How far a code may be from the exact one: a tenth, or two steps. */
double gain_code_leeway (double exact_code);

/* Appends a GainViolation for each. */
void gain_find_structural_violations (const GainProgram *program,
                                      GainMode mode,
                                      int block_log2,
                                      GArray *violations);
