/* One pass over the realized dataflow, which encloses every net over a box by the rules of docs/proofs.md. */
#pragma once

#include "check/gain-check-box-private.h"
#include "check/gain-check-form-private.h"

typedef enum
{
  GAIN_CHECK_INTERVALS,
  GAIN_CHECK_FORMS,
  /* Forms, with every cut that the checker knows. A tighter operand moves the point at which a cell is made
   * linear, so this can now and then be looser than the plain rules: it is tried after them, not instead. */
  GAIN_CHECK_KEEN_FORMS,
} GainCheckMethod;

typedef struct
{
  GainInterval exact;    /* [x] */
  GainInterval realized; /* [y] */
  GainInterval error;    /* [d] */
  double own_error;      /* of a linear cell: the most that it adds to Σ v·y */
  double band;           /* of a select: the largest exact test at which it can flip */
  bool on_dac_grid;      /* it only passes on inputs and constants */
} GainCheckNet;

typedef struct
{
  const GainProgram *program;
  GainCheckNet *nets;
  GainInterval *collected; /* by net: room to collect like terms, zero between uses */

  /* Net i has the new symbols 2i in X and 2i + 1 in D. These are made when a pass first needs them. */
  GainCheckForm *exact_forms;
  GainCheckForm *error_forms;
  GainCheckForm scratch;
  double *coefficients;

  /* Of the latest pass. */
  bool affine;
  bool keen;
  const bool *steadied; /* by net: the selects that are taken not to flip; or NULL */
  bool vacuous;         /* one of those flips all over the box, so that nothing is left to bound */
} GainCheckPass;

/* Whether forms for @circuit fit in memory. */
bool gain_check_forms_fit (const GainNetlist *circuit);

/* @program keeps all the rules of gain_check_rules(), and outlives the pass. */
GainCheckPass *gain_check_pass_new (const GainProgram *program);
void gain_check_pass_free (GainCheckPass *self);
void gain_check_pass_run (GainCheckPass *self,
                          const GainCheckSide *box,
                          GainCheckMethod method,
                          const bool *steadied);
/* The decoded value less the exact one. Where flips are left out it may be empty. */
GainInterval gain_check_pass_output_error (const GainCheckPass *self, guint output);

/* Each encloses one net, given its operands. Its forms start at zero. */
void gain_check_enclose_input (GainCheckPass *self, guint net, GainCheckSide side);
void gain_check_enclose_const (GainCheckPass *self, guint net);
void gain_check_enclose_linear (GainCheckPass *self, guint net);
void gain_check_enclose_product (GainCheckPass *self, guint net);
void gain_check_enclose_quotient (GainCheckPass *self, guint net);
void gain_check_enclose_function (GainCheckPass *self, guint net);
void gain_check_enclose_select (GainCheckPass *self, guint net);

/* Cuts @net's exact range to its form, and seals the form. */
void gain_check_pass_finish_exact (GainCheckPass *self, guint net);

/* The scratch form, set to zero, with room for all that @net's forms can hold. */
static inline GainCheckForm *
gain_check_pass_scratch (GainCheckPass *self, guint net)
{
  gain_check_form_set_zero (&self->scratch, 2 * net + 2);
  return &self->scratch;
}

/* The target's added error, in @net's units. */
static inline double
gain_check_pass_added (const GainCheckPass *self, guint net)
{
  return ldexp (self->program->target->added_volts, -self->program->scale_log2[net]);
}

/* @range times 1 ± the target's gain error. */
static inline GainInterval
gain_check_pass_mismatch (const GainCheckPass *self, GainInterval range)
{
  double gain = self->program->target->gain_error;

  return gain == 0 ? range : gain_interval_mul (range, gain_interval_widen (gain_interval_point (1), gain));
}

/* The part of @range in @limit. Two enclosures are disjoint only where a box is empty; @range will do there.
 */
static inline GainInterval
gain_check_cut (GainInterval range, GainInterval limit)
{
  GainInterval part = gain_interval_meet (limit, range);

  return gain_interval_is_empty (part) ? range : part;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GainCheckPass, gain_check_pass_free)
