/* Confirms the claims of linear differential equations. docs/proofs.md has the argument. */
#pragma once

#include "model/gain-schedule-private.h"

#include <gio/gio.h>

/* Proves the swings and totals of a @schedule that keeps all the rules of gain_check_rules(), and whose
 * circuit is its source, has integrators and is linear. Adds a sentence to @faults for each that it cannot
 * confirm. Once it is cancelled, what it has added means nothing. */
void gain_check_linear (const GainSchedule *schedule, GPtrArray *faults, GCancellable *cancellable);
