/* A packed R-tree. Boxes are sorted down narrow strips, which suits a drawing that stands in columns. */
#include "drawing/gain-box-private.h"

#define BRANCHING 16
#define MAX_LEVELS 9 /* 16⁸ leaves are more than a guint counts */
#define STRIP_WIDTH 128

struct GainBoxIndex
{
  guint *items;  /* by leaf: its place among the boxes that were given */
  guint *leaves; /* the inverse of that */
  guint n_levels;
  guint counts[MAX_LEVELS];
  GainBox *levels[MAX_LEVELS]; /* the leaves first; each box above bounds BRANCHING of those below */
};

typedef struct
{
  int strip;
  float y;
  guint item;
} SortKey;

static int
compare_keys (const void *first, const void *second, void *unused)
{
  const SortKey *a = first;
  const SortKey *b = second;

  if (a->strip != b->strip)
    return a->strip < b->strip ? -1 : 1;

  return (a->y > b->y) - (a->y < b->y);
}

static void
add_leaves (GainBoxIndex *self, const GainBox *boxes, guint n_boxes)
{
  g_autofree SortKey *keys = g_new (SortKey, n_boxes);

  for (guint i = 0; i < n_boxes; i++)
    keys[i] = (SortKey){ (int) (boxes[i].left / STRIP_WIDTH), (float) gain_box_middle_y (boxes[i]), i };
  g_qsort_with_data (keys, (int) n_boxes, sizeof *keys, compare_keys, NULL);

  self->items = g_new (guint, n_boxes);
  self->leaves = g_new (guint, n_boxes);
  self->levels[0] = g_new (GainBox, n_boxes);
  self->counts[0] = n_boxes;
  self->n_levels = 1;
  for (guint i = 0; i < n_boxes; i++)
    {
      self->items[i] = keys[i].item;
      self->leaves[keys[i].item] = i;
      self->levels[0][i] = boxes[keys[i].item];
    }
}

static void
add_level (GainBoxIndex *self)
{
  const GainBox *below = self->levels[self->n_levels - 1];
  guint n_below = self->counts[self->n_levels - 1];
  guint count = (n_below + BRANCHING - 1) / BRANCHING;
  GainBox *level = g_new0 (GainBox, count);

  for (guint i = 0; i < n_below; i++)
    level[i / BRANCHING] = i % BRANCHING == 0 ? below[i] : gain_box_union (level[i / BRANCHING], below[i]);

  self->levels[self->n_levels] = level;
  self->counts[self->n_levels++] = count;
}

GainBoxIndex *
gain_box_index_new (const GainBox *boxes, guint n_boxes)
{
  GainBoxIndex *self = g_new0 (GainBoxIndex, 1);

  add_leaves (self, boxes, n_boxes);
  while (self->counts[self->n_levels - 1] > 1)
    add_level (self);

  return self;
}

void
gain_box_index_free (GainBoxIndex *self)
{
  for (guint level = 0; level < self->n_levels; level++)
    g_free (self->levels[level]);
  g_free (self->leaves);
  g_free (self->items);
  g_free (self);
}

void
gain_box_index_move (GainBoxIndex *self, guint item, GainBox box)
{
  guint place = self->leaves[item];

  for (guint level = 0; level < self->n_levels; level++, place /= BRANCHING)
    {
      guint first = place - place % BRANCHING;

      self->levels[level][place] = box;
      for (guint i = first; i < MIN (first + BRANCHING, self->counts[level]); i++)
        box = gain_box_union (box, self->levels[level][i]);
    }
}

GainBox
gain_box_index_get_bounds (const GainBoxIndex *self)
{
  return self->counts[0] > 0 ? self->levels[self->n_levels - 1][0] : GAIN_BOX_EMPTY;
}

static void
find_leaves (const GainBoxIndex *self, guint first, guint end, GainBox region, GArray *found)
{
  guint hits[BRANCHING];
  guint n_hits = 0;

  for (guint leaf = first; leaf < end; leaf++)
    if (gain_box_meets (self->levels[0][leaf], region))
      hits[n_hits++] = self->items[leaf];

  g_array_append_vals (found, hits, n_hits);
}

GArray *
gain_box_index_find (const GainBoxIndex *self, GainBox region, guint limit)
{
  g_autoptr (GArray) found = g_array_new (FALSE, FALSE, sizeof (guint));
  struct
  {
    guint level;
    guint first;
  } pending[MAX_LEVELS * BRANCHING] = { { self->n_levels - 1, 0 } };
  guint n_pending = 1;

  while (n_pending > 0 && found->len <= limit)
    {
      guint level = pending[--n_pending].level;
      guint first = pending[n_pending].first;
      guint end = MIN (first + BRANCHING, self->counts[level]);

      if (level == 0)
        find_leaves (self, first, end, region, found);
      else
        for (guint i = first; i < end; i++)
          if (gain_box_meets (self->levels[level][i], region))
            {
              pending[n_pending].level = level - 1;
              pending[n_pending++].first = i * BRANCHING;
            }
    }

  return found->len <= limit ? g_steal_pointer (&found) : NULL;
}
