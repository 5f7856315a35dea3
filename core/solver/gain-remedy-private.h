#pragma once

#include "model/gain-schedule-private.h"

#include <gio/gio.h>

/* Tries changes to the problem that @schedule could not solve, and lists in it those that work. */
void gain_find_remedies (GainSchedule *schedule, bool rewrite, GCancellable *cancellable);
