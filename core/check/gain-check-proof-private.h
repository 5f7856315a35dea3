#pragma once

#include "model/gain-schedule-private.h"

#include <gio/gio.h>

/* Proves the domains, swings and budgets of a @schedule that keeps all the rules of gain_check_rules(). Adds
 * a sentence to @faults for each that fails. Once it is cancelled, what it has added means nothing. */
void gain_check_prove (const GainSchedule *schedule, GPtrArray *faults, GCancellable *cancellable);
