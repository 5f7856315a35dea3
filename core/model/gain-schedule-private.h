#pragma once

#include "model/gain-budget-private.h"
#include "model/gain-hold-private.h"
#include "model/gain-program-private.h"
#include "model/gain-violation-private.h"

#define GAIN_SPLIT_LEAF (-1)

/* How the claims were proved. The checker follows these hints and trusts none: docs/proofs.md has them. */
typedef struct
{
  bool affine;    /* with affine forms, or with intervals alone */
  GArray *splits; /* of int: a tree of boxes in preorder, each the input to halve or GAIN_SPLIT_LEAF */
} GainProofHints;

/* What a net of a rewritten circuit has to do with the source. */
typedef struct
{
  guint net; /* of the source: the one that it came from */
  double
      factor; /* with ideal weights it carries factor · that net's value + shift; 0 if it is no such thing */
  double shift;
} GainOrigin;

/* The solver and the reader fill one in before anyone else sees it. One that was read holds whatever its file
 * claims, right or wrong, for the checker to judge. */
struct GainSchedule
{
  GainNetlist *source;
  GainProgram *program; /* its circuit is the source itself where they have the same cells and wires */
  GainOrigin *origins;  /* by net of the circuit; NULL unless that is a rewritten one */
  GainMode mode;
  bool legal;
  bool simulated; /* its swings, totals and legality were only simulated; else they are proven */

  /* These three mean nothing in per-channel mode. */
  int scale_log2;
  int out_descale_log2;
  double mul_reference_volts;

  double *stated_weights; /* by slot: the physical weights as a file states them; NULL from the solver */
  GainInterval *swings;   /* by net, in volts, over the whole duration if there is a run */
  GainHold *holds;        /* by net */
  GainBudget *budgets;    /* by output */
  GArray *violations;     /* of GainViolation; causes come before their consequences */
  GArray *remedies;       /* of GainRemedy; each cures all the violations */
  GainProofHints hints;
};

/* Takes @program. The arrays are there, zeroed or empty. */
GainSchedule *gain_schedule_new (GainNetlist *source, GainProgram *program, GainMode mode);

/* How far a net's swing stays below the rails; negative if it clips. */
double gain_schedule_headroom_db (const GainSchedule *self, guint net);
/* What an output's error is measured against: its tolerance, or else its width. */
double gain_schedule_unit (const GainSchedule *self, guint output);
/* The output with the largest total for its unit. */
guint gain_schedule_worst_output (const GainSchedule *self);
bool gain_schedule_misses_tolerance (const GainSchedule *self, guint output);
/* Its total is above a tenth of its width. */
bool gain_schedule_is_drowned (const GainSchedule *self, guint output);
