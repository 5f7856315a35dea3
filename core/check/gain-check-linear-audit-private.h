/* Audits a guess against the fabric's equations, or the formula's, one response at a time and in interval
 * arithmetic. It believes nothing of the guess. All is in volts. */
#pragma once

#include "simulate/gain-guess-private.h"

#include <gio/gio.h>

typedef struct
{
  const GainProgram *program;
  bool formula;
  GainInterval *weights; /* by slot */
  GainInterval *inputs;  /* by net: what an input can carry; for the caller to fill in */

  /* By stage and net. */
  double *defects;  /* the most by which a guessed run breaks the net's equation */
  double *unheeded; /* the peak of what the guess applies no gain error to; for the caller to fill in */
  double *strays;   /* the most by which a true run differs from the guessed one */

  double *travels;        /* by stage, net and source: how far a guessed step response goes up and down */
  double *defect_travels; /* by source: the same for its defects, over all stages and nets */

  double *ends;          /* by response and net: where the latest piece ended */
  double *piece_defects; /* by net and point */
} GainCheckAudit;

GainCheckAudit *gain_check_audit_new (const GainProgram *program, const GainGuess *guess, bool formula);
void gain_check_audit_free (GainCheckAudit *self);

/* Of a constant, or where an integrator starts. */
double gain_check_audit_level (const GainCheckAudit *self, guint net);
/* What a run can multiply the step response of @net by. */
GainInterval gain_check_audit_step (const GainCheckAudit *self, guint net);

/* Returns false if the present piece of @guess is not fit to be used. */
bool gain_check_audit_piece (GainCheckAudit *self, const GainGuess *guess, guint stage, GainInterval length);
/* Fills in the strays, after the last piece. Returns false if it cannot. */
bool gain_check_audit_close (GainCheckAudit *self, GCancellable *cancellable);
