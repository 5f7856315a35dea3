#pragma once

#include "../model/gain-schedule.h"

#include <gio/gio.h>

G_BEGIN_DECLS

/**
 * GainSolveFlags:
 * @GAIN_SOLVE_DEFAULT: the full effort
 * @GAIN_SOLVE_LIVE: a quick answer. It is as sound as the full one, and may have more error or a looser
 * bound.
 * @GAIN_SOLVE_REWRITE: the solver may also change the linear cells, and give converters zero points
 */
typedef enum /*< flags >*/
{
  GAIN_SOLVE_DEFAULT = 0,
  GAIN_SOLVE_LIVE = 1 << 0,
  GAIN_SOLVE_REWRITE = 1 << 1,
} GainSolveFlags;

GAIN_API GainSchedule *gain_solve (GainNetlist *netlist,
                                   GainTarget *target,
                                   GainMode mode,
                                   GainSolveFlags flags,
                                   GCancellable *cancellable,
                                   GError **error);

/**
 * GainProgressFunc:
 * @fraction: about how much is done, from 0 to 1; it never falls
 * @user_data: (closure): what was passed along with the function
 *
 * Is called now and then, on the thread that asked for the work.
 */
typedef void (*GainProgressFunc) (double fraction, gpointer user_data);

GAIN_API GainSchedule *gain_solve_with_progress (GainNetlist *netlist,
                                                 GainTarget *target,
                                                 GainMode mode,
                                                 GainSolveFlags flags,
                                                 GainProgressFunc progress,
                                                 gpointer user_data,
                                                 GCancellable *cancellable,
                                                 GError **error);

G_END_DECLS
