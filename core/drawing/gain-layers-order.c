/* Fewer crossings: sweeps that sort each layer by its neighbours' medians, then swaps of adjacent vertices.
 * A small graph is cheap enough to try again from shuffled orders. */
#include "drawing/gain-layers-private.h"

#include <stdlib.h>

#define WORK 40000 /* links times sweeps; the least number of sweeps may take more */
#define MIN_SWEEPS 3
#define SWEEPS_PER_TRY 6
#define MAX_TRIES 60
#define SWAP_PASSES 3
#define MAX_SWAP_PAIRS 256 /* weighing a swap takes the product of two degrees */
#define FEW 12             /* for so few, insertion sorts fastest */

typedef struct
{
  double key;
  guint vertex;
} Entry;

typedef struct
{
  GainLayers *layers;
  Entry *entries; /* scratch for one layer */
  guint *numbers; /* scratch for one vertex's neighbours, or one layer's tree of counts */
  guint *best_order;
  guint64 best_crossings;
} Search;

static int
compare_numbers (const void *a, const void *b)
{
  return (*(const guint *) a > *(const guint *) b) - (*(const guint *) a < *(const guint *) b);
}

static int
compare_entries (const void *a, const void *b, void *unused)
{
  return (((const Entry *) a)->key > ((const Entry *) b)->key)
         - (((const Entry *) a)->key < ((const Entry *) b)->key);
}

static void
sort_numbers (guint *numbers, guint count)
{
  if (count > FEW)
    {
      qsort (numbers, count, sizeof *numbers, compare_numbers);
      return;
    }

  for (guint i = 1; i < count; i++)
    {
      guint number = numbers[i];
      guint k = i;

      for (; k > 0 && numbers[k - 1] > number; k--)
        numbers[k] = numbers[k - 1];
      numbers[k] = number;
    }
}

static void
put (GainLayers *layers, guint vertex, guint place)
{
  layers->order[place] = vertex;
  layers->place[vertex] = place;
}

/* A vertex with one link, such as most constants, can go wherever its neighbour does, so it has no say. */
static bool
is_leaf (const GainLayers *layers, guint vertex)
{
  return gain_neighbours_count (&layers->sides[GAIN_SIDE_BEFORE], vertex)
             + gain_neighbours_count (&layers->sides[GAIN_SIDE_AFTER], vertex)
         == 1;
}

/* Unlike the mean, the median is not dragged off by one far neighbour. The mean only breaks ties. */
static double
median_place (Search *search, const GainNeighbours *side, guint vertex)
{
  guint *places = search->numbers;
  guint count = 0;
  guint twice_median;
  double sum = 0;

  for (guint i = side->first[vertex]; i < side->first[vertex + 1]; i++)
    if (!is_leaf (search->layers, side->vertices[i]) || (count == 0 && i + 1 == side->first[vertex + 1]))
      {
        places[count] = search->layers->place[side->vertices[i]];
        sum += places[count++];
      }
  sort_numbers (places, count);

  twice_median = places[(count - 1) / 2] + places[count / 2];

  return twice_median / 2.0 + 1e-4 * sum / count;
}

/* A vertex with no neighbour on @side keeps its place. */
static void
sort_layer (Search *search, guint layer, const GainNeighbours *side)
{
  GainLayers *layers = search->layers;
  guint count = 0;

  for (guint place = layers->first_place[layer]; place < layers->first_place[layer + 1]; place++)
    if (gain_neighbours_count (side, layers->order[place]) > 0)
      search->entries[count++] =
          (Entry){ median_place (search, side, layers->order[place]), layers->order[place] };

  g_qsort_with_data (search->entries, (int) count, sizeof (Entry), compare_entries, NULL);

  count = 0;
  for (guint place = layers->first_place[layer]; place < layers->first_place[layer + 1]; place++)
    if (gain_neighbours_count (side, layers->order[place]) > 0)
      put (layers, search->entries[count++].vertex, place);
}

/* How many crossings go if the two change places; -1 if that is too costly to tell. */
static int
swap_gain (const GainLayers *layers, guint upper, guint lower)
{
  int gain = 0;

  for (const GainNeighbours *side = layers->sides; side < layers->sides + GAIN_N_SIDES; side++)
    {
      if ((guint64) gain_neighbours_count (side, upper) * gain_neighbours_count (side, lower)
          > MAX_SWAP_PAIRS)
        return -1;

      for (guint i = side->first[upper]; i < side->first[upper + 1]; i++)
        for (guint k = side->first[lower]; k < side->first[lower + 1]; k++)
          gain += compare_numbers (&layers->place[side->vertices[i]], &layers->place[side->vertices[k]]);
    }

  return gain;
}

/* Swaps that gain nothing, where @least_gain allows them, lead off a plateau. Returns whether any gained. */
static bool
swap_adjacent (GainLayers *layers, int least_gain)
{
  bool gained = false;

  for (guint place = 0; place + 1 < layers->n_vertices; place++)
    {
      guint upper = layers->order[place];
      guint lower = layers->order[place + 1];
      int gain = layers->layer[upper] == layers->layer[lower] ? swap_gain (layers, upper, lower) : -1;

      if (gain >= least_gain)
        {
          put (layers, lower, place);
          put (layers, upper, place + 1);
          gained |= gain > 0;
        }
    }

  return gained;
}

/* Between @layer and the next. Crossings are inversions, which a Fenwick tree counts. */
static guint64
count_crossings_after (Search *search, guint layer)
{
  const GainLayers *layers = search->layers;
  const GainNeighbours *after = &layers->sides[GAIN_SIDE_AFTER];
  guint end = layers->first_place[layer + 2];
  guint size = end - layers->first_place[layer + 1];
  guint *tree = memset (search->numbers, 0, (size + 1) * sizeof *tree);
  guint64 crossings = 0;

  for (guint place = layers->first_place[layer]; place < layers->first_place[layer + 1]; place++)
    {
      guint vertex = layers->order[place];

      for (guint i = after->first[vertex]; i < after->first[vertex + 1]; i++)
        for (guint k = end - layers->place[after->vertices[i]] - 1; k > 0; k &= k - 1)
          crossings += tree[k];
      for (guint i = after->first[vertex]; i < after->first[vertex + 1]; i++)
        for (guint k = end - layers->place[after->vertices[i]]; k <= size; k += k & -k)
          tree[k]++;
    }

  return crossings;
}

static void
keep_if_best (Search *search)
{
  guint64 crossings = 0;

  for (guint layer = 0; layer + 1 < search->layers->n_layers; layer++)
    crossings += count_crossings_after (search, layer);

  if (crossings < search->best_crossings)
    {
      search->best_crossings = crossings;
      memcpy (search->best_order, search->layers->order, search->layers->n_vertices * sizeof (guint));
    }
}

static void
sweep (Search *search, guint number)
{
  GainLayers *layers = search->layers;
  bool forward = number % 2 == 0;

  for (guint i = 1; i < layers->n_layers; i++)
    sort_layer (search, forward ? i : layers->n_layers - 1 - i,
                &layers->sides[forward ? GAIN_SIDE_BEFORE : GAIN_SIDE_AFTER]);

  /* The layer that the sweep began from has had no turn, and its leaves have been left behind. */
  sort_layer (search, forward ? 0 : layers->n_layers - 1,
              &layers->sides[forward ? GAIN_SIDE_AFTER : GAIN_SIDE_BEFORE]);

  if (number % SWEEPS_PER_TRY >= MIN_SWEEPS)
    swap_adjacent (layers, 0);
  for (int pass = 0; pass < SWAP_PASSES; pass++)
    if (!swap_adjacent (layers, 1))
      break;

  keep_if_best (search);
}

static void
shuffle (GainLayers *layers, GRand *random)
{
  for (guint place = 0; place < layers->n_vertices; place++)
    {
      guint vertex = layers->order[place];
      guint first = layers->first_place[layers->layer[vertex]];
      guint other = first + g_rand_int (random) % (place - first + 1);

      put (layers, layers->order[other], place);
      put (layers, vertex, other);
    }
}

void
gain_layers_order (GainLayers *self)
{
  g_autofree Entry *entries = g_new (Entry, self->n_vertices);
  g_autofree guint *numbers = g_new (guint, MAX (self->n_vertices, self->n_links) + 1);
  g_autofree guint *best_order = g_new0 (guint, self->n_vertices + 1);
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  Search search = { self, entries, numbers, best_order, G_MAXUINT64 };
  guint n_sweeps = CLAMP (WORK / (self->n_links + 1), MIN_SWEEPS, MAX_TRIES * SWEEPS_PER_TRY);

  if (self->n_vertices == 0)
    return;

  /* The author's own order wins a tie. */
  keep_if_best (&search);
  for (guint number = 0; number < n_sweeps && search.best_crossings > 0; number++)
    {
      if (number > 0 && number % SWEEPS_PER_TRY == 0)
        shuffle (self, random);
      sweep (&search, number);
    }

  for (guint place = 0; place < self->n_vertices; place++)
    put (self, best_order[place], place);
}
