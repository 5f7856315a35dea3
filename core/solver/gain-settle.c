#include "solver/gain-search-private.h"

/* What lowering a group would cost, to first order. */
static double *
find_stakes (const GainDraft *draft)
{
  const GainTies *ties = draft->ties;
  const GainEstimate *estimate = draft->estimate;
  double *stakes = g_new0 (double, ties->n_groups);

  for (gsize i = 0; i < ties->circuit->n_nets; i++)
    for (gsize row = 0; row < estimate->n_rows; row += 4)
      stakes[ties->group_of[i]] += estimate->noises[i * estimate->n_rows + row];
  return stakes;
}

/* The group to lower by one, so that a tie's sum moves against its @miss; or GAIN_NO_NET. */
static guint
choose_group (const GainDraft *draft, const double *stakes, const GainTie *tie, int miss)
{
  guint chosen = GAIN_NO_NET;
  double least = INFINITY;

  for (guint k = 0; k < tie->n_groups; k++)
    {
      guint group = tie->groups[k];
      double stake = stakes[group] * gain_power_of_two (-draft->log2[group]);

      if (tie->factors[k] * miss > 0 && gain_group_is_free (draft->ties, group)
          && draft->log2[group] > draft->ties->target->min_log2 && (chosen == GAIN_NO_NET || stake < least))
        {
          chosen = group;
          least = stake;
        }
    }
  return chosen;
}

static int
miss_of (const GainDraft *draft, const GainTie *tie)
{
  int sum = gain_tie_sum (tie, draft->log2);

  if (tie->slot != GAIN_NO_SLOT)
    return MAX (sum - tie->most_fitting, 0);
  return gain_tie_miss (draft->ties, tie, sum, draft->shared_log2);
}

void
gain_search_settle (GainDraft *draft)
{
  const GainTies *ties = draft->ties;
  guint capacity = ties->n_ties + 1;
  g_autofree double *stakes = find_stakes (draft);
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
      int miss = miss_of (draft, tie);
      guint group;

      turns[queue[head]] += miss != 0 && turns[queue[head]] < G_MAXUINT8;
      for (guint step = 0; miss != 0 && step < 2 * GAIN_MAX_LOG2 && turns[queue[head]] <= 12;
           step++, miss = miss_of (draft, tie))
        {
          if ((group = choose_group (draft, stakes, tie, miss)) == GAIN_NO_NET)
            break;
          draft->log2[group]--;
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
  gain_draft_rebuild (draft);
}
