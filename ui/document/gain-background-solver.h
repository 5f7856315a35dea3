/* Solves on a worker thread, first with the live effort and then in full. Only the last request is answered.
 *
 * Signals, in the main thread:
 *   solved (GainSchedule *schedule, gboolean refined)
 *   progress (double fraction), of the refining
 *   failed (GError *error) */
#pragma once

#include "solver/gain-solve.h"

G_BEGIN_DECLS

#define GAIN_TYPE_BACKGROUND_SOLVER (gain_background_solver_get_type ())

G_DECLARE_FINAL_TYPE (GainBackgroundSolver, gain_background_solver, GAIN, BACKGROUND_SOLVER, GObject)

GainBackgroundSolver *gain_background_solver_new (void);

void gain_background_solver_request (GainBackgroundSolver *self,
                                     GainNetlist *netlist,
                                     GainTarget *target,
                                     GainMode mode,
                                     GainSolveFlags flags);
/* Nothing more is emitted until the next request. */
void gain_background_solver_cancel (GainBackgroundSolver *self);

G_END_DECLS
