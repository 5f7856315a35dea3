/* The steps of a hunt. */
#pragma once

#include "analysis/gain-hunt-private.h"

/* Simulates the hunt's point, with its errors or with none, and notes the swings and witnesses. */
void gain_trial_run (GainHunt *self, bool with_errors);
/* Finds the slopes of @net's volts, at the last simulation. */
void gain_trial_pull (GainHunt *self, guint net);
/* Sets each of the target's errors to move that net in the direction of @sign. */
void gain_trial_set_errors (GainHunt *self, int sign);

static inline int
gain_sign (double x)
{
  return (x > 0) - (x < 0);
}
