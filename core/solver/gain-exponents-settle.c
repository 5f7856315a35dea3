#include "solver/gain-exponents-private.h"

/* The group to lower by one, so that a tie's sum moves against its @miss; or GAIN_NO_NET. */
static guint
choose_group (GainExponents self, const double *stakes, const GainTie *tie, int miss)
{
  guint chosen = GAIN_NO_NET;
  double least = INFINITY;

  for (guint k = 0; k < tie->n_groups; k++)
    {
      guint group = tie->groups[k];
      double stake = stakes[group] * gain_power_of_two (-self.log2[group]);

      if (tie->factors[k] * miss > 0 && gain_group_is_free (self.ties, group)
          && self.log2[group] > self.ties->target->min_log2 && (chosen == GAIN_NO_NET || stake < least))
        {
          chosen = group;
          least = stake;
        }
    }
  return chosen;
}

static int
miss_of (GainExponents self, const GainTie *tie)
{
  int sum = gain_tie_sum (tie, self.log2);

  if (tie->slot != GAIN_NO_SLOT)
    return MAX (sum - tie->most_fitting, 0);
  return gain_tie_miss (self.ties, tie, sum, self.shared_log2);
}

void
gain_exponents_settle (GainExponents self, const double *stakes)
{
  const GainTies *ties = self.ties;
  guint capacity = ties->n_ties + 1;
  g_autofree guint *queue = g_new (guint, capacity);
  g_autofree bool *queued = g_new (bool, capacity);
  /* Ties that contradict each other would push their groups to the bottom of the window. */
  g_autofree guint8 *turns = g_new0 (guint8, capacity);
  guint head = 0;
  guint tail = 0;

  for (; tail < ties->n_ties; tail++)
    {
      queue[tail] = tail;
      queued[tail] = true;
    }

  for (; head != tail; head = (head + 1) % capacity)
    {
      const GainTie *tie = &ties->ties[queue[head]];
      int miss = miss_of (self, tie);
      guint group;

      turns[queue[head]] += miss != 0 && turns[queue[head]] < G_MAXUINT8;
      for (guint step = 0; miss != 0 && step < 2 * GAIN_MAX_LOG2 && turns[queue[head]] <= 12;
           step++, miss = miss_of (self, tie))
        {
          if ((group = choose_group (self, stakes, tie, miss)) == GAIN_NO_NET)
            break;
          self.log2[group]--;
          for (guint at = ties->first_tie[group]; at < ties->first_tie[group + 1]; at++)
            if (!queued[ties->tie_index[at]])
              {
                queued[ties->tie_index[at]] = true;
                queue[tail] = ties->tie_index[at];
                tail = (tail + 1) % capacity;
              }
        }
      queued[queue[head]] = false;
    }
}
