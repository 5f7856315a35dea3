/* Encloses every net over one box of inputs, by the rules of docs/proofs.md.
 *
 * The analysis knows no zero points: the solver gives it a circuit whose ports' ranges are shifted instead.
 */
#pragma once

#include "analysis/gain-box-private.h"
#include "numeric/gain-affine-private.h"

/* All in the formula's units. The forms are there only with the affine method. */
typedef struct
{
  GainInterval exact;
  GainInterval realized;
  GainInterval error; /* realized − exact */
  GainAffine exact_form;
  GainAffine error_form;
  double band;    /* of a select: how near zero its test is when it flips; 0 if it cannot */
  bool undefined; /* an operand may leave the cell's domain */
} GainEnclosed;

#define GAIN_N_SCRATCH_FORMS 3

typedef struct
{
  const GainProgram *program;
  const GainNetlist *circuit;
  bool affine;
  const bool *never_flips; /* by net, or NULL: selects that are taken to choose the right branch */

  double *weights; /* by slot: realized */
  double *volt;    /* by net: the value of one volt */
  bool *follows;   /* by net: its exponent agrees with its operands' and its reference */
  bool *on_grid;   /* by net: the ADC reads it exactly */

  GainEnclosed *nets;
  bool vacuous; /* the last box has no input at which those selects choose rightly */
  GainAffine scratch[GAIN_N_SCRATCH_FORMS];
  double *coefficients; /* of all the forms */
} GainEnclosure;

GainEnclosure *gain_enclosure_new (const GainProgram *program, bool affine);
void gain_enclosure_free (GainEnclosure *self);

void gain_enclosure_run (GainEnclosure *self, const GainSide *box);
/* A bound on |decoded − exact| over the box. */
double gain_enclosure_output_error (const GainEnclosure *self, guint output);

/* By net: whether it only passes on the DACs' levels, each of which the ADC has too. */
bool *gain_find_nets_on_grid (const GainProgram *program);

/* The work of one run, in units of about a nanosecond. */
double gain_enclosure_work (const GainNetlist *circuit, bool affine);

static inline guint
gain_exact_symbol (guint net)
{
  return 2 * net;
}

static inline guint
gain_error_symbol (guint net)
{
  return 2 * net + 1;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GainEnclosure, gain_enclosure_free)
