/* What the nets of one run have done so far: their extremes, and when each first went wrong. */
#pragma once

#include "simulate/gain-flow-private.h"

typedef struct
{
  const GainSystem *system;
  const double *limits; /* by net: the rails, in its units; NULL for the exact equations */
  GainInterval *ranges; /* by net, as are the rest */
  double *clip_times;   /* infinite if it has not */
  double *fault_times;  /* when it left its domain, likewise */
  bool lost;            /* a net is so far past its limit that the rest of the run would mean nothing */
} GainWatch;

/* The arguments must outlive it. */
GainWatch *gain_watch_new (const GainSystem *system, const double *limits);
void gain_watch_free (GainWatch *self);

/* Looks at the last step of @flow, whose clock started at the model time @start. */
void gain_watch_step (GainWatch *self, GainFlow *flow, double start);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GainWatch, gain_watch_free)
