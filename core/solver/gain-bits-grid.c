#include "solver/gain-bits-grid-private.h"

#include "model/gain-target-private.h"

#include <math.h>

#define SIDE (GAIN_MAX_BITS + 1)
/* Each bit halves its share of the error, so the edge is likeliest near the least bits that are still open.
 */
#define ODDS_PER_BIT 0.8

enum
{
  OPEN = 0,
  TRIED = 1 << 0,
  MEETS = 1 << 1,
  DOMINATED = 1 << 2, /* a point with fewer bits meets the tolerances */
  RULED_OUT = 1 << 3, /* a point with more bits misses them */
};

struct GainBitsGrid
{
  GainBits least;
  GainBits most;
  guint8 states[SIDE][SIDE][SIDE]; /* by weight, DAC and ADC bits */
  GArray *winners;                 /* of GainBits: all that met the tolerances */
  guint n_points;
  guint n_open;
};

typedef struct
{
  GainBits *points;
  guint length;
} Round;

static guint
state_of (const GainBitsGrid *self, GainBits bits)
{
  return self->states[bits.weights][bits.dac][bits.adc];
}

static bool
is_at_most (GainBits a, GainBits b)
{
  return a.dac <= b.dac && a.adc <= b.adc && a.weights <= b.weights;
}

GainBitsGrid *
gain_bits_grid_new (GainBits least, GainBits most)
{
  GainBitsGrid *self = g_new0 (GainBitsGrid, 1);

  self->least = least;
  self->most = most;
  self->winners = g_array_new (FALSE, FALSE, sizeof (GainBits));
  self->n_points =
      (most.dac - least.dac + 1) * (most.adc - least.adc + 1) * (most.weights - least.weights + 1);
  self->n_open = self->n_points;
  return self;
}

void
gain_bits_grid_free (GainBitsGrid *self)
{
  g_array_unref (self->winners);
  g_free (self);
}

/* Marks the box from @low to @high, but for the point @spared. */
static void
mark_box (GainBitsGrid *self, GainBits low, GainBits high, GainBits spared, guint8 mark)
{
  for (int weights = low.weights; weights <= high.weights; weights++)
    for (int dac = low.dac; dac <= high.dac; dac++)
      for (int adc = low.adc; adc <= high.adc; adc++)
        if (dac != spared.dac || adc != spared.adc || weights != spared.weights)
          {
            self->n_open -= self->states[weights][dac][adc] == OPEN;
            self->states[weights][dac][adc] |= mark;
          }
}

void
gain_bits_grid_record (GainBitsGrid *self, GainBits bits, bool meets)
{
  GainBits low = self->least;

  self->n_open -= state_of (self, bits) == OPEN;
  self->states[bits.weights][bits.dac][bits.adc] |= meets ? TRIED | MEETS : TRIED;
  if (meets)
    {
      g_array_append_val (self->winners, bits);
      mark_box (self, bits, self->most, bits, DOMINATED);
      return;
    }
  if (bits.weights < self->most.weights)
    low.weights = bits.weights;
  mark_box (self, low, bits, bits, RULED_OUT);
}

bool
gain_bits_grid_is_minimal (const GainBitsGrid *self, GainBits bits)
{
  return (state_of (self, bits) & (MEETS | DOMINATED)) == MEETS;
}

double
gain_bits_grid_progress (const GainBitsGrid *self)
{
  return 1 - log1p (self->n_open) / log1p (self->n_points);
}

/* Whether a point of the round may settle @bits, one way or the other. */
static bool
may_settle (const Round *round, GainBits bits)
{
  for (const GainBits *point = round->points; point < round->points + round->length; point++)
    if (is_at_most (*point, bits) || (point->weights == bits.weights && is_at_most (bits, *point)))
      return true;
  return false;
}

/* The one of @open that settles the most, whichever way it turns out. */
static GainBits
find_middle (const GainBits *open, guint n_open)
{
  double odds[2 * SIDE] = { 1 };
  double best_score = 0;
  guint best = 0;

  for (guint i = 1; i < G_N_ELEMENTS (odds); i++)
    odds[i] = odds[i - 1] * ODDS_PER_BIT;
  for (guint i = 0; i < n_open; i++)
    {
      double below = 0;
      double above = 0;

      for (const GainBits *other = open; other < open + n_open; other++)
        {
          below += is_at_most (*other, open[i]) ? odds[other->dac + other->adc] : 0;
          above += is_at_most (open[i], *other) ? odds[other->dac + other->adc] : 0;
        }
      if (fmin (below, above) > best_score)
        {
          best_score = fmin (below, above);
          best = i;
        }
    }
  return open[best];
}

/* The finest converters go first, since a miss there closes the whole plane. */
static bool
choose_in_plane (const GainBitsGrid *self, int weights, Round *round)
{
  GainBits corner = { self->most.dac, self->most.adc, weights };
  GainBits open[SIDE * SIDE];
  guint n_open = 0;

  for (GainBits bits = { self->least.dac, 0, weights }; bits.dac <= self->most.dac; bits.dac++)
    for (bits.adc = self->least.adc; bits.adc <= self->most.adc; bits.adc++)
      if (state_of (self, bits) == OPEN && !may_settle (round, bits))
        open[n_open++] = bits;
  if (n_open == 0 || round->length == GAIN_BITS_ROUND)
    return false;
  round->points[round->length++] = state_of (self, corner) == OPEN ? corner : find_middle (open, n_open);
  return true;
}

static void
choose_if_untried (const GainBitsGrid *self, GainBits bits, Round *round)
{
  if (round->length < GAIN_BITS_ROUND && is_at_most (self->least, bits) && !(state_of (self, bits) & TRIED)
      && !may_settle (round, bits))
    round->points[round->length++] = bits;
}

static void
choose_neighbours (const GainBitsGrid *self, Round *round)
{
  for (guint i = 0; i < self->winners->len; i++)
    {
      GainBits bits = g_array_index (self->winners, GainBits, i);

      if (!gain_bits_grid_is_minimal (self, bits))
        continue;
      choose_if_untried (self, (GainBits){ bits.dac - 1, bits.adc, bits.weights }, round);
      choose_if_untried (self, (GainBits){ bits.dac, bits.adc - 1, bits.weights }, round);
      choose_if_untried (self, (GainBits){ bits.dac, bits.adc, bits.weights - 1 }, round);
    }
}

guint
gain_bits_grid_choose (const GainBitsGrid *self, GainBits round[GAIN_BITS_ROUND])
{
  Round chosen = { round, 0 };

  /* The finest weights go first, since their misses count in every plane. */
  while (choose_in_plane (self, self->most.weights, &chosen))
    continue;
  if (chosen.length > 0)
    return chosen.length;

  for (int weights = self->least.weights; weights < self->most.weights && chosen.length < GAIN_BITS_ROUND;
       weights++)
    while (choose_in_plane (self, weights, &chosen))
      continue;
  if (chosen.length == 0)
    choose_neighbours (self, &chosen);
  return chosen.length;
}
