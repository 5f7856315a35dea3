#pragma once

#include "../model/gain-sweep.h"
#include "gain-solve.h"

G_BEGIN_DECLS

/**
 * GainSweepFunc:
 * @sweep: the sweep
 * @point: the point whose outcome has just come
 * @user_data: (closure): what was passed along with the function
 *
 * Is called once for each point, in no fixed order, on the thread that runs the sweep.
 */
typedef void (*GainSweepFunc) (GainSweep *sweep, guint point, gpointer user_data);

GAIN_API gboolean gain_sweep_run (GainSweep *self,
                                  GainMode mode,
                                  GainSolveFlags flags,
                                  GainSweepFunc solved,
                                  gpointer solved_data,
                                  GainProgressFunc progress,
                                  gpointer progress_data,
                                  GCancellable *cancellable,
                                  GError **error);

G_END_DECLS
