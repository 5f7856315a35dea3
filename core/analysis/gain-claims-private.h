#pragma once

#include "analysis/gain-enclosure-private.h"

/* What holds over one box, or over all of them. */
typedef struct
{
  GainInterval *swings; /* by net, in volts */
  double *bands;        /* by net: of a select, how near zero its test is when it flips */
  double *totals;       /* by output */
  double *steadies;     /* by output: where no select that jumps flips */
  bool *undefined;      /* by net: an operand may leave the cell's domain */
} GainClaims;

/* They start as claims about no input at all. Free them with g_free(). */
GainClaims *gain_claims_new (const GainNetlist *circuit);
/* Leaves @enclosure with the run that counts flips. @jumps is by net, or NULL if no select jumps. */
GainClaims *gain_claims_new_for_box (GainEnclosure *enclosure, const GainSide *box, const bool *jumps);

void gain_claims_include (GainClaims *self, const GainClaims *other, const GainNetlist *circuit);
/* Rounds outward to numbers that are short in decimal, and that a checker which rounds otherwise can confirm.
 */
void gain_claims_round (GainClaims *self, const GainProgram *program);
