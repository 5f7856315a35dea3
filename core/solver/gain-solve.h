#pragma once

#include "../model/gain-schedule.h"

#include <gio/gio.h>

G_BEGIN_DECLS

/**
 * GainSolveFlags:
 * @GAIN_SOLVE_DEFAULT: the full effort
 * @GAIN_SOLVE_LIVE: a quick answer. It is as sound as the full one, and may have more error or a looser
 * bound.
 */
typedef enum /*< flags >*/
{
  GAIN_SOLVE_DEFAULT = 0,
  GAIN_SOLVE_LIVE = 1 << 0,
} GainSolveFlags;

GAIN_API GainSchedule *gain_solve (GainNetlist *netlist,
                                   GainTarget *target,
                                   GainMode mode,
                                   GainSolveFlags flags,
                                   GCancellable *cancellable,
                                   GError **error);

G_END_DECLS
