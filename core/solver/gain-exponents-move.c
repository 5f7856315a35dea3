#include "solver/gain-exponents-private.h"

static bool
has_moved (const GainMove *move, guint group)
{
  for (guint k = 0; k < move->length; k++)
    if (move->groups[k] == group)
      return true;
  return false;
}

static bool
can_move (GainExponents self, const GainMove *move, guint group, int by)
{
  const GainTarget *target = self.ties->target;
  int to = self.log2[group] + by;

  return move->length < GAIN_MAX_MOVED && gain_group_is_free (self.ties, group) && to >= target->min_log2
         && to <= target->max_log2 && !has_moved (move, group);
}

static void
shift (GainExponents self, GainMove *move, guint group, int by)
{
  move->groups[move->length] = group;
  move->before[move->length++] = self.log2[group];
  self.log2[group] += by;
}

/* Shifts one of a tie's other groups, so that its sum falls by @miss. It avoids a group that would then clip.
 */
static void
mend (GainExponents self, GainMove *move, const GainTie *tie, int miss, GainRandom *random)
{
  guint start = gain_random_below (random, tie->n_groups);

  for (guint pass = 0; pass < 2; pass++)
    for (guint n = 0; n < tie->n_groups; n++)
      {
        guint k = (start + n) % tie->n_groups;
        guint group = tie->groups[k];
        int by = miss % tie->factors[k] == 0 ? -miss / tie->factors[k] : 0;

        if (by != 0 && can_move (self, move, group, by)
            && (pass == 1 || self.log2[group] + by <= self.ceilings[group]))
          {
            shift (self, move, group, by);
            return;
          }
      }
}

double
gain_exponents_follow_through (GainExponents self, GainMove *move, double drag, GainRandom *random)
{
  const GainTies *ties = self.ties;
  double work = 0;

  for (guint k = 0; k < move->length; k++)
    {
      guint group = move->groups[k];
      int by = self.log2[group] - move->before[k];

      for (guint at = ties->first_tie[group];
           at < ties->first_tie[group + 1] && move->length < GAIN_MAX_MOVED; at++)
        {
          const GainTie *tie = &ties->ties[ties->tie_index[at]];
          int miss = gain_tie_miss (ties, tie, gain_tie_sum (tie, self.log2), self.shared_log2);
          guint other = tie->groups[tie->groups[0] == group];

          if (miss != 0)
            mend (self, move, tie, miss, random);
          else if (drag > 0 && tie->slot != GAIN_NO_SLOT && gain_random_unit (random) < drag
                   && self.log2[other] + by <= self.ceilings[other] && can_move (self, move, other, by))
            shift (self, move, other, by);
          work += 6;
        }
    }
  return work;
}

bool
gain_exponents_shift (GainExponents self, GainMove *move, guint group, int by)
{
  move->length = 0;
  if (can_move (self, move, group, by))
    shift (self, move, group, by);
  return move->length > 0;
}

bool
gain_exponents_mend (GainExponents self, GainMove *move, const GainTie *tie, GainRandom *random)
{
  move->length = 0;
  if (tie->n_groups > 0)
    mend (self, move, tie, gain_tie_miss (self.ties, tie, gain_tie_sum (tie, self.log2), self.shared_log2),
          random);
  return move->length > 0;
}

void
gain_exponents_undo (GainExponents self, const GainMove *move)
{
  for (guint k = 0; k < move->length; k++)
    self.log2[move->groups[k]] = move->before[k];
}
