/* Proves the swings and totals of linear differential equations. docs/proofs.md has the argument. */
#pragma once

#include "model/gain-program-private.h"

#include <gio/gio.h>

/* @program's circuit has integrators, and is linear. Fills in @swings, by net, in volts, over the duration,
 * and @totals, by output, up to the horizon; a total holds if no net clips. They hold for every input and
 * every allowed error, and leave the checker room to confirm them. With @live it gives up sooner. Returns
 * false if it was cancelled, or the work would be too much, or it finds no finite bound. */
bool gain_prove_linear (
    const GainProgram *program, bool live, GCancellable *cancellable, GainInterval *swings, double *totals);
