#pragma once

#include "../model/gain-schedule.h"

#include <gio/gio.h>

G_BEGIN_DECLS

GAIN_API gboolean gain_check (const GainSchedule *schedule,
                              char ***faults,
                              GCancellable *cancellable,
                              GError **error);

G_END_DECLS
