/* A circuit with its nets, terms and outputs in an order that depends only on what it computes. The search is
 * random, so this is what makes it give one answer however a file names and orders things. */
#pragma once

#include "model/gain-schedule-private.h"

typedef struct
{
  GainNetlist *original;
  GainNetlist *circuit;
  /* Each is by the circuit's index, and gives the original's. */
  guint *nets;
  guint *slots;
  guint *outputs;
} GainCanon;

/* @original must outlive it. */
GainCanon *gain_canon_new (GainNetlist *original);
void gain_canon_free (GainCanon *self);

/* The original's schedule, from one of the circuit. It has no holds and no remedies. */
GainSchedule *gain_canon_restore (const GainCanon *self, const GainSchedule *from);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GainCanon, gain_canon_free)
