/* Solves one netlist for many targets, on all cores. */
#pragma once

#include "model/gain-outcome-private.h"
#include "solver/gain-solve.h"

/* Both functions are called on the thread that runs the batch. */
typedef struct
{
  GainNetlist *netlist;
  GainMode mode;
  GainSolveFlags flags;
  void (*solved) (guint index, GainOutcome *outcome, gpointer user_data); /* takes @outcome; in any order */
  GainProgressFunc progress;                                              /* or NULL */
  gpointer user_data;
  GCancellable *cancellable;
} GainBatch;

/* A NULL among @targets is passed over. It fails if it is cancelled, or with the first solve that fails:
 * that is for the netlist's sake, so the others would fail too. */
bool gain_batch_run (const GainBatch *self, GainTarget *const *targets, guint n_targets, GError **error);
