/* Heights. Each layer is first drawn toward its neighbours as if by springs. Then runs of lanes, and of cards
 * with one wire between them, are welded into level rows, and each row settles where its wires are shortest.
 */
#include "drawing/gain-layers-private.h"

#define CARD_GAP 26 /* leaves room for a violation's flag */
#define LANE_CARD_GAP 20
#define CHIP_GAP 3
#define LANE_GAP 12
#define MAX_WELDED_LAYER 32 /* in taller ones, rigid rows would wedge each other far apart */
#define WORK 100000         /* links times sweeps */
#define MIN_SWEEPS 4
#define MAX_SWEEPS 40
#define SPRING_REACH 60 /* a link that climbs more than this pulls hardly any harder */

static double
half_height (const GainLayers *self, guint vertex)
{
  if (gain_layers_is_lane (self, vertex))
    return 0;

  return (self->graph->nodes[vertex].box.bottom - self->graph->nodes[vertex].box.top) / 2;
}

static bool
is_chip (const GainLayers *self, guint vertex)
{
  return !gain_layers_is_lane (self, vertex) && self->graph->nodes[vertex].chip;
}

/* From its middle to its edge, or to the outermost track on that side. */
static double
extent (const GainLayers *self, guint vertex, GainFlank flank)
{
  guint n_tracks = gain_layers_count_tracks (self, vertex, flank);

  return half_height (self, vertex) + (n_tracks > 0 ? gain_track_clearance (n_tracks - 1) : 0);
}

static bool
ends_in_a_wire (const GainLayers *self, guint vertex, GainFlank flank)
{
  return gain_layers_is_lane (self, vertex) || gain_layers_count_tracks (self, vertex, flank) > 0;
}

/* The least distance between the middles of two vertices that are adjacent in a layer. */
static double
separation (const GainLayers *self, guint a, guint b)
{
  static const double gaps[] = { CARD_GAP, LANE_CARD_GAP, LANE_GAP };
  guint upper = self->place[a] < self->place[b] ? a : b;
  guint lower = upper == a ? b : a;
  int n_wires = ends_in_a_wire (self, upper, GAIN_BELOW) + ends_in_a_wire (self, lower, GAIN_ABOVE);

  if (n_wires == 0 && is_chip (self, a) && is_chip (self, b))
    return GAIN_CHIP_HEIGHT + CHIP_GAP;

  return extent (self, upper, GAIN_BELOW) + extent (self, lower, GAIN_ABOVE) + gaps[n_wires];
}

/* The vertex just above (@step −1) or below (+1), or GAIN_NONE. */
static guint
adjacent (const GainLayers *self, guint vertex, int step)
{
  guint place = self->place[vertex] + step;

  if (place >= self->n_vertices || self->layer[self->order[place]] != self->layer[vertex])
    return GAIN_NONE;

  return self->order[place];
}

static void
measure_drops (GainLayers *self)
{
  for (GainSide side = 0; side < GAIN_N_SIDES; side++)
    for (guint entry = 0; entry < self->n_links; entry++)
      {
        double offset = gain_layers_get_drop (self, &self->links[self->sides[side].links[entry]]);

        self->sides[side].drops[entry] = (float) (side == GAIN_SIDE_AFTER ? offset : -offset);
      }
}

/* Where a vertex would make the link at @entry of its neighbours level. */
static inline double
level_y (const GainLayers *self, GainSide side, guint entry)
{
  return self->y[self->sides[side].vertices[entry]] + self->sides[side].drops[entry];
}

/* Vertices that press on each other and move as one. */
typedef struct
{
  double weight;
  double moment;
  guint end; /* one past its last place */
} Pool;

static Pool
pull_on (const GainLayers *self, guint vertex, GainSide first_side, GainSide last_side)
{
  Pool pull = { 1e-9, 1e-9 * self->y[vertex], self->place[vertex] + 1 };

  for (GainSide side = first_side; side <= last_side; side++)
    for (guint i = self->sides[side].first[vertex]; i < self->sides[side].first[vertex + 1]; i++)
      {
        bool lanes =
            gain_layers_is_lane (self, vertex) && gain_layers_is_lane (self, self->sides[side].vertices[i]);
        double y = level_y (self, side, i);
        double weight = (lanes ? 4 : 1) / (SPRING_REACH + fabs (y - self->y[vertex]));

        pull.weight += weight;
        pull.moment += weight * y;
      }

  return pull;
}

/* Least squares that keep the order and the gaps: isotonic regression, by pooling adjacent violators. */
static void
relax_layer (GainLayers *self, guint layer, GainSide first_side, GainSide last_side, Pool *pools)
{
  guint place = self->first_place[layer];
  guint n_pools = 0;
  double stacked = 0;

  for (guint i = place; i < self->first_place[layer + 1]; i++)
    {
      Pool pool = pull_on (self, self->order[i], first_side, last_side);

      stacked += i > place ? separation (self, self->order[i - 1], self->order[i]) : 0;
      pool.moment -= pool.weight * stacked;
      self->y[self->order[i]] = stacked;

      while (n_pools > 0 && pools[n_pools - 1].moment * pool.weight > pool.moment * pools[n_pools - 1].weight)
        {
          pool.weight += pools[--n_pools].weight;
          pool.moment += pools[n_pools].moment;
        }
      pools[n_pools++] = pool;
    }

  for (guint i = 0; i < n_pools; i++)
    for (; place < pools[i].end; place++)
      self->y[self->order[place]] += pools[i].moment / pools[i].weight;
}

static void
relax (GainLayers *self, guint n_sweeps)
{
  g_autofree Pool *pools = g_new (Pool, self->n_vertices);

  for (guint number = 0; number < n_sweeps; number++)
    {
      /* The first two sweeps look only back, which carries a shift through the whole graph at once. */
      GainSide first_side = number == 1 ? GAIN_SIDE_AFTER : GAIN_SIDE_BEFORE;
      GainSide last_side = number == 0 ? GAIN_SIDE_BEFORE : GAIN_SIDE_AFTER;

      for (guint i = 0; i < self->n_layers; i++)
        relax_layer (self, number % 2 == 0 ? i : self->n_layers - 1 - i, first_side, last_side, pools);
    }
}

/* A row is known by its leftmost vertex. Rows never cross, so they can be sorted from the top. */
typedef struct
{
  guint *row;  /* by vertex */
  guint *next; /* by vertex: the next in its row, or GAIN_NONE */
  guint n_rows;
  guint *sorted;
} Rows;

static void
weld_rows (const GainLayers *self, Rows *rows)
{
  const GainNeighbours *before = &self->sides[GAIN_SIDE_BEFORE];
  guint free_place = 0; /* welds to a place before this would cross an earlier one */

  for (guint place = 0; place < self->n_vertices; place++)
    {
      guint vertex = self->order[place];
      guint layer = self->layer[vertex];
      guint from;

      rows->row[vertex] = vertex;
      rows->next[vertex] = GAIN_NONE;
      if (gain_neighbours_count (before, vertex) != 1
          || self->first_place[layer + 1] - self->first_place[layer] > MAX_WELDED_LAYER)
        continue;

      from = before->vertices[before->first[vertex]];
      if (self->place[from] < free_place || before->drops[before->first[vertex]] != 0)
        continue;

      if (gain_neighbours_count (&self->sides[GAIN_SIDE_AFTER], from) == 1
          || (gain_layers_is_lane (self, from) && gain_layers_is_lane (self, vertex)))
        {
          rows->row[vertex] = rows->row[from];
          rows->next[from] = vertex;
          free_place = self->place[from] + 1;
        }
    }
}

static void
sort_rows (const GainLayers *self, Rows *rows)
{
  g_autofree guint *n_above = g_new0 (guint, self->n_vertices);

  for (guint vertex = 0; vertex < self->n_vertices; vertex++)
    n_above[rows->row[vertex]] += adjacent (self, vertex, -1) != GAIN_NONE;
  for (guint vertex = 0; vertex < self->n_vertices; vertex++)
    if (rows->row[vertex] == vertex && n_above[vertex] == 0)
      rows->sorted[rows->n_rows++] = vertex;

  for (guint i = 0; i < rows->n_rows; i++)
    for (guint vertex = rows->sorted[i]; vertex != GAIN_NONE; vertex = rows->next[vertex])
      {
        guint below = adjacent (self, vertex, +1);

        if (below != GAIN_NONE && --n_above[rows->row[below]] == 0)
          rows->sorted[rows->n_rows++] = rows->row[below];
      }
}

/* @y, or the nearest to it that keeps @row clear of the rows above (@step −1) or below (+1) it in @ys. */
static double
keep_clear (const GainLayers *self, const Rows *rows, guint row, int step, const double *ys, double y)
{
  for (guint vertex = row; vertex != GAIN_NONE; vertex = rows->next[vertex])
    {
      guint other = adjacent (self, vertex, step);

      if (other != GAIN_NONE)
        y = step * gain_min (step * y, step * ys[rows->row[other]] - separation (self, vertex, other));
    }

  return y;
}

static void
move_row (GainLayers *self, const Rows *rows, guint row, double y)
{
  for (guint vertex = row; vertex != GAIN_NONE; vertex = rows->next[vertex])
    self->y[vertex] = y;
}

/* Pushing rows down makes room for all, and so does pushing them up; so the mean of the two does too. */
static void
level_rows (GainLayers *self, const Rows *rows)
{
  g_autofree double *down = g_new0 (double, self->n_vertices);
  g_autofree double *up = g_new0 (double, self->n_vertices);

  for (guint i = 0; i < rows->n_rows; i++)
    {
      guint row = rows->sorted[i];
      double sum = 0;
      guint count = 0;

      for (guint vertex = row; vertex != GAIN_NONE; vertex = rows->next[vertex], count++)
        sum += self->y[vertex];
      up[row] = sum / count;
      down[row] = keep_clear (self, rows, row, -1, down, up[row]);
    }

  for (guint i = rows->n_rows; i-- > 0;)
    {
      guint row = rows->sorted[i];

      up[row] = keep_clear (self, rows, row, +1, up, up[row]);
      move_row (self, rows, row, (up[row] + down[row]) / 2);
    }
}

/* Of the heights that would make one of the row's wires level, the nearest; or the row's own, if that is far.
 * A wire that only just misses being level looks like a mistake. */
static double
snapped_y (const GainLayers *self, const Rows *rows, guint row, double y)
{
  double reach = GAIN_PORT_PITCH;
  double snapped = y;

  for (guint vertex = row; vertex != GAIN_NONE; vertex = rows->next[vertex])
    for (GainSide side = 0; side < GAIN_N_SIDES; side++)
      for (guint i = self->sides[side].first[vertex]; i < self->sides[side].first[vertex + 1]; i++)
        if (rows->row[self->sides[side].vertices[i]] != row && fabs (level_y (self, side, i) - y) < reach)
          {
            snapped = level_y (self, side, i);
            reach = fabs (snapped - y);
          }

  return snapped;
}

/* Where the wires that leave the row would have it. */
static double
pulled_y (const GainLayers *self, const Rows *rows, guint row)
{
  double weight = 1e-9;
  double shift = 0;

  for (guint vertex = row; vertex != GAIN_NONE; vertex = rows->next[vertex])
    for (GainSide side = 0; side < GAIN_N_SIDES; side++)
      for (guint i = self->sides[side].first[vertex]; i < self->sides[side].first[vertex + 1]; i++)
        if (rows->row[self->sides[side].vertices[i]] != row)
          {
            double climb = level_y (self, side, i) - self->y[row];

            weight += 1 / (SPRING_REACH + fabs (climb));
            shift += climb / (SPRING_REACH + fabs (climb));
          }

  return self->y[row] + shift / weight;
}

static void
settle_rows (GainLayers *self, const Rows *rows, guint n_sweeps)
{
  for (guint number = 0; number < n_sweeps; number++)
    for (guint i = 0; i < rows->n_rows; i++)
      {
        guint row = rows->sorted[number % 2 == 0 ? i : rows->n_rows - 1 - i];
        double y =
            number + 1 < n_sweeps ? pulled_y (self, rows, row) : snapped_y (self, rows, row, self->y[row]);

        y = keep_clear (self, rows, row, -1, self->y, y);
        move_row (self, rows, row, keep_clear (self, rows, row, +1, self->y, y));
      }
}

void
gain_layers_place (GainLayers *self)
{
  g_autofree guint *row = g_new0 (guint, self->n_vertices);
  g_autofree guint *next = g_new0 (guint, self->n_vertices);
  g_autofree guint *sorted = g_new0 (guint, self->n_vertices);
  Rows rows = { .row = row, .next = next, .sorted = sorted };
  guint n_sweeps = CLAMP (WORK / (self->n_links + 1), MIN_SWEEPS, MAX_SWEEPS);

  measure_drops (self);
  relax (self, n_sweeps);
  weld_rows (self, &rows);
  sort_rows (self, &rows);
  level_rows (self, &rows);
  settle_rows (self, &rows, n_sweeps);
}
