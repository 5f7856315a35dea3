/* What binds the exponents of a circuit to each other. Nets that must share an exponent form a group, and a
 * tie limits a small sum of groups' exponents. */
#pragma once

#include "model/gain-program-private.h"

#define GAIN_NO_SLOT G_MAXUINT

typedef struct
{
  guint net;  /* the cell that it comes from */
  guint slot; /* of a weight that must not overflow; GAIN_NO_SLOT if the sum is the log2 of the cell's
                 reference */
  guint groups[3];
  gint8 factors[3];
  guint8 n_groups;
  gint16 most;         /* for a weight: the largest sum at which a code is near enough */
  gint16 most_fitting; /* and at which the nearest code exists */
} GainTie;

typedef struct
{
  const GainNetlist *circuit;
  const GainTarget *target;
  GainMode mode;

  guint n_groups;
  guint *group_of;   /* by net */
  guint *first_net;  /* by group: the earliest of its nets, or GAIN_NO_NET */
  guint *next_net;   /* by net: the next of its group, or GAIN_NO_NET */
  guint *pinned_net; /* by group: a net that pins it, or GAIN_NO_NET */
  guint block;       /* the group on the block scale, or GAIN_NO_NET */
  bool has_references;
  bool one_reference; /* all cells have the same */

  guint n_ties;
  GainTie *ties;
  guint *first_tie; /* group g is in ties[tie_index[first_tie[g] … first_tie[g + 1] − 1]] */
  guint *tie_index;
} GainTies;

/* A group that would have two different pins is left in two, which a violation then reports. */
GainTies *gain_ties_new (const GainNetlist *circuit, const GainTarget *target, GainMode mode);
void gain_ties_free (GainTies *self);

/* The target's reference that is nearest to 2^log2, as a log2. */
int gain_nearest_reference_log2 (const GainTarget *target, int log2);

/* @log2 is by group. */
static inline int
gain_tie_sum (const GainTie *tie, const int *log2)
{
  int sum = 0;

  for (guint k = 0; k < tie->n_groups; k++)
    sum += tie->factors[k] * log2[tie->groups[k]];
  return sum;
}

/* How far a tie's sum is above, or below, the nearest that is allowed. */
static inline int
gain_tie_miss (const GainTies *self, const GainTie *tie, int sum, int shared_reference_log2)
{
  if (tie->slot != GAIN_NO_SLOT)
    return MAX (sum - tie->most, 0);
  return sum
         - (self->one_reference ? shared_reference_log2 : gain_nearest_reference_log2 (self->target, sum));
}

static inline bool
gain_group_is_free (const GainTies *self, guint group)
{
  return group != self->block && self->pinned_net[group] == GAIN_NO_NET;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GainTies, gain_ties_free)
