/* Proves a program's swings and errors by branch and bound over its inputs: it halves the box whose enclosure
 * is furthest from what simulation has found. It can stop at any time, and go on later. */
#pragma once

#include "analysis/gain-claims-private.h"
#include "analysis/gain-hunt-private.h"

#include <gio/gio.h>

typedef struct GainProof GainProof;

/* @program must outlive it. @jumps is by net, or NULL if no select jumps. */
GainProof *
gain_proof_new (const GainProgram *program, bool affine, const bool *jumps, GCancellable *cancellable);
void gain_proof_free (GainProof *self);

/* Works until nothing can clip or leave a domain, something is seen to, or @work is spent. */
void gain_proof_secure (GainProof *self, double work);
/* Works until each output's bound is within @slack, as a fraction, of an error that was found. */
void gain_proof_tighten_errors (GainProof *self, double slack, double work);
/* The same for each net's swing. */
void gain_proof_tighten_swings (GainProof *self, double slack, double work);

/* Valid until the proof is next worked on. */
const GainClaims *gain_proof_get_claims (GainProof *self);
GainHunt *gain_proof_get_hunt (GainProof *self);
bool gain_proof_is_affine (const GainProof *self);
/* Appends the tree of halvings, as GainProofHints has it. */
void gain_proof_write_splits (const GainProof *self, GArray *splits);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GainProof, gain_proof_free)
