#include "solver/gain-propose-private.h"

#include "solver/gain-search-private.h"
#include "solver/gain-tune-private.h"

static int
compare_drafts (gconstpointer left, gconstpointer right)
{
  double a = gain_draft_score (*(GainDraft *const *) left);
  double b = gain_draft_score (*(GainDraft *const *) right);

  return (a > b) - (a < b);
}

static int
compare_candidates (gconstpointer left, gconstpointer right)
{
  double a = (*(GainCandidate *const *) left)->score;
  double b = (*(GainCandidate *const *) right)->score;

  return (a > b) - (a < b);
}

static void
free_draft (gpointer draft)
{
  gain_draft_free (draft);
}

static void
free_candidate (gpointer candidate)
{
  gain_candidate_free (candidate);
}

/* A first draft for each setting, the best first. */
static GPtrArray *
draft_settings (const GainStudy *study,
                const GainEstimate *estimate,
                const GainTies *ties,
                const double *ceilings)
{
  GPtrArray *drafts = g_ptr_array_new_with_free_func (free_draft);
  int settings[GAIN_MAX_REFERENCES];
  guint n_settings = gain_list_settings (ties, ceilings, settings);
  guint n_sound = 0;

  for (guint k = 0; k < n_settings; k++)
    {
      GainDraft *draft = gain_draft_new (ties, estimate, ceilings, settings[k]);

      gain_search_settle (draft);
      if (n_settings > 1 && study->effort.anneal_work > 0)
        gain_search_descend (draft, study->effort.descend_work);
      n_sound += draft->penalty == 0;
      g_ptr_array_add (drafts, draft);
      g_ptr_array_sort (drafts, compare_drafts);
      if (drafts->len > study->effort.n_settings)
        g_ptr_array_set_size (drafts, (int) study->effort.n_settings);
      /* Each lower block scale doubles the converters' error. */
      if (ties->block != GAIN_NO_NET && n_sound >= study->effort.n_settings)
        break;
    }
  return drafts;
}

static void
add_candidate (GPtrArray *candidates, const GainStudy *study, const GainDraft *draft)
{
  g_autoptr (GainProgram) program = gain_draft_to_program (draft, study->circuit, study->target);

  for (guint k = 0; k < candidates->len; k++)
    if (gain_program_equal (program, ((GainCandidate *) candidates->pdata[k])->program))
      return;
  g_ptr_array_add (candidates, gain_candidate_new (study, g_steal_pointer (&program), draft->ties->mode,
                                                   draft->shared_log2, gain_draft_score (draft)));
}

/* Later starts expect more of the known error to be tuned away, and so favour less noise and finer weights.
 */
static void
search_setting (GPtrArray *candidates, const GainStudy *study, GainDraft *draft, GainRandom *random)
{
  static const struct
  {
    double trust;
    double grain;
  } outlooks[] = { { 1, 0 }, { 0.3, 0.15 }, { 0.3, 0 }, { 0.1, 0.02 }, { 1, 0 } };

  for (guint start = 0; start < study->effort.n_starts && !g_cancellable_is_cancelled (study->cancellable);
       start++)
    {
      guint outlook = draft->estimate->survey->coarse ? 0 : start % G_N_ELEMENTS (outlooks);

      draft->trust = outlooks[outlook].trust;
      draft->grain = outlooks[outlook].grain;
      if (start > 0)
        gain_draft_rebuild (draft);
      if (study->effort.anneal_work > 0)
        gain_search_anneal (draft, random, study->effort.anneal_work);
      gain_search_descend (draft, study->effort.descend_work);
      add_candidate (candidates, study, draft);
      /* Where this many ties stay broken, other starts fare no better. */
      if (draft->penalty > 40 * GAIN_TIE_PENALTY)
        break;
    }
  if (candidates->len == 0)
    add_candidate (candidates, study, draft);
}

GPtrArray *
gain_propose (const GainStudy *study, const GainEstimate *estimate, const GainTies *ties, const double *peaks)
{
  g_autofree double *ceilings = gain_find_ceilings (ties, peaks);
  g_autoptr (GPtrArray) drafts = draft_settings (study, estimate, ties, ceilings);
  GPtrArray *candidates = g_ptr_array_new_with_free_func (free_candidate);
  double first_score = gain_draft_score (drafts->pdata[0]);
  GainRandom random = { 1 };

  /* Without annealing, the first draft's lead cannot be made up. */
  for (guint k = 0; k < drafts->len && (k == 0 || study->effort.anneal_work > 0); k++)
    {
      const GainDraft *draft = drafts->pdata[k];

      if (k == 0 || draft->penalty > 0 || gain_draft_score (draft) < first_score + 1.5)
        search_setting (candidates, study, drafts->pdata[k], &random);
    }

  for (guint k = 0; k < candidates->len && !estimate->survey->coarse; k++)
    {
      GainCandidate *candidate = candidates->pdata[k];

      if (candidate->score < GAIN_CLIP_PENALTY)
        candidate->score =
            log (gain_tune_codes (candidate->program, estimate, peaks, &random, study->effort.tune_work));
    }
  g_ptr_array_sort (candidates, compare_candidates);
  return candidates;
}
