/* A guess at the responses of a linear circuit with integrators, in volts, as chains of polynomials. A proof
 * trusts none of it: it puts the guess back into the equations, and pays for whatever is left over. */
#pragma once

#include "model/gain-program-private.h"
#include "numeric/gain-stepper-private.h"

/* A run has this many equal stages, and no piece lies in two. */
#define GAIN_STAGES_LOG2 5
#define GAIN_N_STAGES (1 << GAIN_STAGES_LOG2)

/* In multiplications: a few seconds. */
#define GAIN_MAX_GUESS_WORK (G_GUINT64_CONSTANT (1) << 34)

/* One piece of several responses, which are its columns. */
typedef struct
{
  gsize width;    /* 0: there are none */
  double *points; /* Bézier control points, by net, point and column */
} GainSheet;

typedef struct GainGuessCircuit GainGuessCircuit;

typedef struct
{
  double share; /* of the run, that the present piece takes: a power of two */

  /* Column 0 answers the constants and initial values. Column 1 + i answers 1 V that is added to net i, or to
   * an integrator's sum, from time 0. The formula has the fabric's exponents and speeds. */
  GainSheet fabric;
  GainSheet exact;
  /* By slot and drive: the derivative by that term's gain error. The drives are the fabric's column 0, and
   * then each input's. It is left out of a large circuit, and if the target has no gain error. */
  GainSheet mismatch;

  /*< private >*/
  const GainProgram *program;
  GainGuessCircuit *fabric_circuit;
  GainGuessCircuit *exact_circuit;
  GPtrArray *steppers; /* the fabric's, then each slot's if they have any, and then the formula's */
  double done;         /* the share of the run up to the end of the present piece */
  guint64 work;        /* but for the steppers' own */
  guint64 max_work;
} GainGuess;

/* From time 0 to @end. NULL if the circuit is too large or too stiff. @program must outlive it. */
GainGuess *gain_guess_new (const GainProgram *program, double end, bool with_exact, guint64 max_work);
void gain_guess_free (GainGuess *self);
/* Moves to the next piece, or the first. Returns false if the work is used up. */
bool gain_guess_advance (GainGuess *self);

static inline double *
gain_sheet_row (const GainSheet *self, guint net, guint point)
{
  return self->points + ((gsize) net * GAIN_PIECE_POINTS + point) * self->width;
}

/* The fabric's column for a drive. */
static inline gsize
gain_drive_column (const GainNetlist *circuit, gsize drive)
{
  return drive == 0 ? 0 : 1 + (gsize) circuit->inputs[drive - 1];
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GainGuess, gain_guess_free)
