/* A choice of exponents with the nearest codes, whose estimated cost is kept up to date as it changes. */
#pragma once

#include "solver/gain-estimate-private.h"
#include "solver/gain-exponents-private.h"

typedef struct
{
  const GainTies *ties;
  const GainEstimate *estimate;
  const double *ceilings;
  int shared_log2;
  double trust; /* the share of the known error that tuning the codes is expected to leave */

  double
      grain; /* if not 0, each weight is taken to miss by this many steps, whatever its nearest code does */

  int *log2; /* by group */
  double penalty;
  double work; /* spent so far */

  double *known; /* by row */
  double *noise;
  double *saved; /* both, before the move */
  double saved_penalty;
  double rebuilt_cost;   /* when the rows were last summed afresh */
  double *weight_misses; /* by slot */
  guint16 *tie_misses;   /* by tie */
} GainDraft;

static inline GainExponents
gain_draft_exponents (const GainDraft *self)
{
  return (GainExponents){ self->ties, self->ceilings, self->shared_log2, self->log2 };
}

GainDraft *
gain_draft_new (const GainTies *ties, const GainEstimate *estimate, const double *ceilings, int shared_log2);
void gain_draft_free (GainDraft *self);

/* Call it after changing log2 other than by a move. */
void gain_draft_rebuild (GainDraft *self);
/* For a coarse estimate: whether a move of one group, which has been made in log2, surely does no good. It is
 * several times quicker than applying and undoing it. */
bool gain_draft_is_futile (GainDraft *self, const GainMove *move);
/* Takes account of a move that has been made in log2. */
void gain_draft_apply (GainDraft *self, const GainMove *move);
void gain_draft_undo (GainDraft *self, const GainMove *move);
/* The log of the estimated error, plus the penalties. */
double gain_draft_score (const GainDraft *self);

GainProgram *gain_draft_to_program (const GainDraft *self, GainNetlist *circuit, GainTarget *target);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GainDraft, gain_draft_free)
