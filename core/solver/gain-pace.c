#include "solver/gain-pace-private.h"

#include "solver/gain-tempo-private.h"
#include "solver/gain-trim-private.h"

/* A short search that is this far behind, in the log of the error, will not catch up. */
#define HOPELESS 0.7

/* How many steps a code is taken to be off, by start: trimming cancels more in some equations than in others.
 */
static const double grains[] = { 0.04, 0.15, 0.01, 0.08, 0.3, 0.02 };

typedef struct
{
  const GainPace *pace;
  GainExponents exponents;
  GainTempo *tempo;
  GainTrim *trim;
  GainProgram *program; /* follows the exponents */
  GainRandom random;
  double grain;
  double work;
} Search;

static double
penalize (const Search *self)
{
  const GainTies *ties = self->exponents.ties;
  double penalty = 0;

  for (guint g = 0; g < ties->n_groups; g++)
    penalty += gain_exponents_penalize (self->exponents, g, self->exponents.log2[g]);
  for (const GainTie *tie = ties->ties; tie < ties->ties + ties->n_ties; tie++)
    penalty += GAIN_TIE_PENALTY
               * ABS (gain_tie_miss (ties, tie, gain_tie_sum (tie, self->exponents.log2),
                                     self->exponents.shared_log2));
  return penalty;
}

/* Brings the program up to date, but for its codes, at @stretch times the time scale that suits it. Returns
 * its penalties. */
static double
arrange (Search *self, double stretch)
{
  double overflow;

  gain_exponents_apply (self->exponents, self->program);
  overflow = gain_tempo_apply (self->tempo, self->program,
                               stretch * gain_tempo_choose (self->tempo, self->program, self->grain));
  self->work += gain_forecast_work (self->pace->forecast)
                + 40.0 * (self->program->circuit->n_nets + 2 * self->program->circuit->n_states);
  return penalize (self) + (overflow > 0 ? GAIN_TIE_PENALTY * (1 + overflow) : 0);
}

static double
log_error (double error)
{
  return log (gain_min (error, DBL_MAX) + DBL_MIN);
}

static double
score_smooth (Search *self)
{
  double penalty = arrange (self, 1);

  return penalty + log_error (gain_forecast_noise (self->pace->forecast, self->program, self->grain));
}

/* Makes a random move. While something is @broken, that may mend a tie or make a net clip. */
static bool
move_at_random (Search *self, GainMove *move, bool broken)
{
  static const int strides[] = { 1, 1, 1, 1, 1, 2, 2, 3 };
  const GainTies *ties = self->exponents.ties;
  GainRandom *random = &self->random;
  guint group = gain_random_below (random, ties->n_groups);
  int by = gain_random_sign (random) * strides[gain_random_below (random, G_N_ELEMENTS (strides))];
  bool moved = false;

  self->work += 50;
  if (broken && ties->n_ties > 0 && gain_random_below (random, 2) == 0)
    {
      const GainTie *tie = &ties->ties[gain_random_below (random, ties->n_ties)];

      moved = gain_exponents_mend (self->exponents, move, tie, random);
    }
  if (!moved && !broken && self->exponents.log2[group] + by > self->exponents.ceilings[group])
    by = -by;
  if (!moved && !gain_exponents_shift (self->exponents, move, group, by))
    return false;
  self->work += gain_exponents_follow_through (self->exponents, move,
                                               gain_random_below (random, 3) == 0 ? 0.6 : 0, random);
  return true;
}

/* Returns the best score, and leaves the exponents there. */
static double
anneal (Search *self, double work)
{
  guint n_groups = self->exponents.ties->n_groups;
  g_autofree int *best = g_memdup2 (self->exponents.log2, n_groups * sizeof (int));
  double score = score_smooth (self);
  double best_score = score;
  double start = self->work;
  double n_steps = 60.0 * n_groups * n_groups;

  for (guint step = 0; step < n_steps && self->work < start + work; step++)
    {
      double left = 1 - gain_max ((self->work - start) / work, step / n_steps);
      /* While something is broken, it may trade one broken thing for another. */
      double scale = score >= GAIN_TIE_PENALTY / 2 ? 4 * GAIN_TIE_PENALTY
                     : score >= GAIN_CLEAN_SCORE   ? 50 * GAIN_CLIP_PENALTY
                                                   : 1;
      double heat = scale * gain_min (0.15, 1.0 / n_groups) * (left * left + 0.005);
      GainMove move;
      double after;

      if (!move_at_random (self, &move, scale > 1))
        continue;
      after = score_smooth (self);
      if (after < score - heat * log (1 - gain_random_unit (&self->random)))
        score = after;
      else
        gain_exponents_undo (self->exponents, &move);
      if (score < best_score - 1e-9)
        {
          best_score = score;
          memcpy (best, self->exponents.log2, n_groups * sizeof (int));
        }
    }
  memcpy (self->exponents.log2, best, n_groups * sizeof (int));
  return best_score;
}

/* Gives the program its codes, unless its score cannot get below @to_beat. A program that is not legal keeps
 * the nearest. */
static double
score_rough (Search *self, double stretch, double dither, double to_beat)
{
  double penalty = arrange (self, stretch);
  double noise = gain_forecast_noise (self->pace->forecast, self->program, 0);

  if (penalty + log_error (noise) >= to_beat)
    return INFINITY;
  gain_round_codes (self->program);
  if (penalty == 0 && dither >= 0)
    gain_trim_codes (self->trim, self->program, noise, dither, &self->random);
  self->work += gain_forecast_work (self->pace->forecast) + gain_trim_work (self->trim);
  return penalty + log_error (gain_forecast_error (self->pace->forecast, self->program));
}

static void
keep (const Search *self, GainOffer *offer, double score)
{
  gain_program_free (offer->program);
  offer->program = gain_program_copy (self->program);
  offer->score = score;
}

/* How well the weights round is a matter of luck, so this draws time scales, mostly near the one that suits.
 */
static GainOffer
try_luck (Search *self, double work)
{
  GainOffer offer = { NULL, self->exponents.ties->mode, self->exponents.shared_log2 };
  double until = self->work + work;

  keep (self, &offer, score_rough (self, 1, -1, INFINITY));
  for (guint draw = 0; self->work < until && offer.score < GAIN_CLEAN_SCORE; draw++)
    {
      double luck = gain_random_unit (&self->random);
      double stretch = draw == 0 ? 1 : exp (draw % 8 == 7 ? 2.3 * luck : 0.7 * luck * luck);
      GainMove move;
      double score;

      if (draw % 2 == 0 || !move_at_random (self, &move, false))
        move.length = 0;
      score = score_rough (self, stretch, draw % 4 == 2 ? 0.4 : 0, offer.score);
      if (score < offer.score)
        keep (self, &offer, score);
      else
        gain_exponents_undo (self->exponents, &move);
    }
  return offer;
}

static void
settle (Search *self)
{
  const GainTies *ties = self->exponents.ties;
  g_autofree double *stakes = g_new0 (double, ties->n_groups);

  for (guint i = 0; i < ties->circuit->n_nets; i++)
    if (ties->circuit->nets[i].kind != GAIN_CELL_INTEGRATE)
      stakes[ties->group_of[i]] += self->pace->forecast->largest[gain_net_parameter (ties->circuit, i)];
    else
      stakes[ties->group_of[i]] +=
          self->pace->forecast->course->scales[i] > 0 ? 1 / self->pace->forecast->course->scales[i] : 0;
  gain_exponents_start (self->exponents);
  gain_exponents_settle (self->exponents, stakes);
}

/* Takes the block scale or shared reference that does best in a short search, and returns that score. */
static double
choose_setting (Search *self, bool needs_score)
{
  int settings[GAIN_MAX_REFERENCES];
  guint n_settings = gain_list_settings (self->exponents.ties, self->exponents.ceilings, settings);
  double best_score = INFINITY;
  guint best = 0;

  for (guint k = 0; (n_settings > 1 || needs_score) && k < n_settings; k++)
    {
      double score;

      /* Past the best, each lower block scale only doubles the converters' error. */
      if (k > best + 1 && best_score < GAIN_CLEAN_SCORE && self->exponents.ties->block != GAIN_NO_NET)
        break;
      self->exponents.shared_log2 = settings[k];
      settle (self);
      score = anneal (self, self->pace->smooth_work / 8);
      best = score < best_score ? k : best;
      best_score = gain_min (score, best_score);
    }
  self->exponents.shared_log2 = settings[best];
  return best_score;
}

static void
clear_offer (gpointer offer)
{
  gain_program_free (((GainOffer *) offer)->program);
}

static int
compare_offers (gconstpointer left, gconstpointer right)
{
  const GainOffer *a = left;
  const GainOffer *b = right;

  return (a->score > b->score) - (a->score < b->score);
}

GArray *
gain_pace_search (const GainPace *self, GainMode mode, const double *peaks, double to_beat)
{
  g_autoptr (GainTies) ties = gain_ties_new (self->circuit, self->target, mode);
  g_autofree double *ceilings = gain_find_ceilings (ties, peaks);
  g_autofree int *log2 = g_new0 (int, ties->n_groups);
  g_autoptr (GainTempo) tempo = gain_tempo_new (self->forecast, self->target);
  g_autoptr (GainTrim) trim = gain_trim_new (self->forecast);
  g_autoptr (GainProgram) program = gain_program_new (self->circuit, self->target);
  Search search = { self, { ties, ceilings, 0, log2 }, tempo, trim, program, { 1 }, grains[0] };
  GArray *offers = g_array_new (FALSE, FALSE, sizeof (GainOffer));

  g_array_set_clear_func (offers, clear_offer);
  if (choose_setting (&search, to_beat < INFINITY) > to_beat + HOPELESS)
    return offers;
  for (guint start = 0;
       start < self->n_starts && (start == 0 || !g_cancellable_is_cancelled (self->cancellable)); start++)
    {
      GainOffer offer;

      search.grain = grains[start % G_N_ELEMENTS (grains)];
      settle (&search);
      anneal (&search, self->smooth_work);
      if (isinf (score_rough (&search, 1, -1, to_beat)))
        break;
      offer = try_luck (&search, self->rough_work);
      g_array_append_val (offers, offer);
    }
  g_array_sort (offers, compare_offers);
  return offers;
}
