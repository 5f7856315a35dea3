#include "solver/gain-search-private.h"

/* A move must gain this much, in the log of the error, to count as better. */
#define LEAST_GAIN 1e-9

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

void
gain_search_settle (GainDraft *draft)
{
  g_autofree double *stakes = find_stakes (draft);

  gain_exponents_settle (gain_draft_exponents (draft), stakes);
  gain_draft_rebuild (draft);
}

/* Keeps the move if the score then is below @limit. */
static bool
try_move (GainDraft *draft, const GainMove *move, double limit, double *score)
{
  double after;

  gain_draft_apply (draft, move);
  after = gain_draft_score (draft);
  if (!(after < limit))
    {
      gain_draft_undo (draft, move);
      return false;
    }

  /* What was added and taken away again leaves its rounding error behind. */
  draft->rebuilt_cost = gain_max (exp (*score - draft->saved_penalty), draft->rebuilt_cost);
  if (exp (after - draft->penalty) < 1e-4 * draft->rebuilt_cost)
    {
      gain_draft_rebuild (draft);
      after = gain_draft_score (draft);
    }
  *score = after;
  return true;
}

static bool
try_shift (GainDraft *draft, guint group, int by, GainRandom *random, double *score)
{
  GainMove move;

  if ((draft->penalty == 0 && draft->log2[group] + by > draft->ceilings[group])
      || !gain_exponents_shift (gain_draft_exponents (draft), &move, group, by))
    return false;
  draft->work += gain_exponents_follow_through (gain_draft_exponents (draft), &move, 0, random);
  if (gain_draft_is_futile (draft, &move))
    {
      draft->log2[group] -= by;
      return false;
    }
  return try_move (draft, &move, *score - LEAST_GAIN, score);
}

/* Mends a broken tie by any means, even if a net then clips. */
static bool
try_mending (GainDraft *draft, guint index, double drag, GainRandom *random, double limit, double *score)
{
  GainMove move;

  if (!gain_exponents_mend (gain_draft_exponents (draft), &move, &draft->ties->ties[index], random))
    return false;
  draft->work += gain_exponents_follow_through (gain_draft_exponents (draft), &move, drag, random);
  return try_move (draft, &move, limit, score);
}

void
gain_search_descend (GainDraft *draft, double work)
{
  const GainTies *ties = draft->ties;
  double limit = draft->work + work;
  double score = gain_draft_score (draft);
  GainRandom random = { 1 };
  bool better = true;

  while (better && draft->work < limit)
    {
      better = false;
      for (guint t = 0; t < ties->n_ties && draft->penalty >= GAIN_TIE_PENALTY && draft->work < limit; t++)
        for (guint attempt = 0; attempt < 4 && draft->tie_misses[t] != 0; attempt++)
          better |= try_mending (draft, t, 0, &random, score - LEAST_GAIN, &score);
      for (guint g = 0; g < ties->n_groups && draft->work < limit; g++)
        better |= try_shift (draft, g, 1, &random, &score) || try_shift (draft, g, -1, &random, &score);
    }
}

static void
step_at_random (GainDraft *draft, guint group, GainRandom *random, double limit, double *score)
{
  static const int strides[] = { 1, 1, 1, 1, 1, 2, 2, 3 };
  static const double drags[] = { 0, 0, 0.4, 0.85 };
  int by = gain_random_sign (random) * strides[gain_random_below (random, G_N_ELEMENTS (strides))];
  double drag = drags[gain_random_below (random, G_N_ELEMENTS (drags))];
  GainMove move;

  draft->work += 20;
  if (draft->penalty >= GAIN_TIE_PENALTY && draft->ties->n_ties > 0)
    {
      guint index = gain_random_below (random, draft->ties->n_ties);

      if (draft->tie_misses[index] != 0 && try_mending (draft, index, drag, random, limit, score))
        return;
    }

  if (draft->penalty == 0 && draft->log2[group] + by > draft->ceilings[group])
    by = -by;
  if (!gain_exponents_shift (gain_draft_exponents (draft), &move, group, by))
    return;
  draft->work += gain_exponents_follow_through (gain_draft_exponents (draft), &move, drag, random);
  try_move (draft, &move, limit, score);
}

void
gain_search_anneal (GainDraft *draft, GainRandom *random, double work)
{
  const GainTies *ties = draft->ties;
  gsize size = ties->n_groups * sizeof (int);
  g_autofree guint *free_groups = g_new (guint, ties->n_groups);
  g_autofree int *best = g_memdup2 (draft->log2, size);
  double score = gain_draft_score (draft);
  double best_score = score;
  double start = draft->work;
  guint n_free = 0;

  for (guint g = 0; g < ties->n_groups; g++)
    if (gain_group_is_free (ties, g))
      free_groups[n_free++] = g;

  /* A few groups have few states, and more steps than these would only repeat them. */
  for (guint step = 0, n_steps = 40 * MIN (n_free, 1000) * MIN (n_free, 1000);
       step < n_steps && draft->work < start + work; step++)
    {
      double left = 1 - gain_max ((draft->work - start) / work, (double) step / n_steps);
      double heat = gain_min (0.25, 2.0 / n_free) * (left * left * left + 0.002);
      /* While something is broken, it may trade one broken thing for another. */
      double scale = draft->penalty >= GAIN_TIE_PENALTY ? 8 * GAIN_TIE_PENALTY
                     : draft->penalty > 0               ? 100 * GAIN_CLIP_PENALTY
                                                        : 1;

      step_at_random (draft, free_groups[gain_random_below (random, n_free)], random,
                      score - heat * scale * log (1 - gain_random_unit (random)), &score);
      if (score < best_score - LEAST_GAIN)
        {
          best_score = score;
          memcpy (best, draft->log2, size);
        }
    }
  memcpy (draft->log2, best, size);
  gain_draft_rebuild (draft);
}
