/* Rectangles, and an index that finds those in a region without looking at the rest. */
#pragma once

#include "numeric/gain-interval-private.h"

typedef struct
{
  double left;
  double top;
  double right;
  double bottom;
} GainBox;

#define GAIN_BOX_EMPTY ((GainBox){ INFINITY, INFINITY, -INFINITY, -INFINITY })

static inline bool
gain_box_meets (GainBox a, GainBox b)
{
  return a.left <= b.right && b.left <= a.right && a.top <= b.bottom && b.top <= a.bottom;
}

static inline GainBox
gain_box_union (GainBox a, GainBox b)
{
  return (GainBox){ gain_min (a.left, b.left), gain_min (a.top, b.top), gain_max (a.right, b.right),
                    gain_max (a.bottom, b.bottom) };
}

static inline GainBox
gain_box_grow (GainBox box, double margin)
{
  return (GainBox){ box.left - margin, box.top - margin, box.right + margin, box.bottom + margin };
}

static inline double
gain_box_middle_x (GainBox box)
{
  return (box.left + box.right) / 2;
}

static inline double
gain_box_middle_y (GainBox box)
{
  return (box.top + box.bottom) / 2;
}

typedef struct GainBoxIndex GainBoxIndex;

GainBoxIndex *gain_box_index_new (const GainBox *boxes, guint n_boxes);
void gain_box_index_free (GainBoxIndex *self);
/* Searches stay right, and slow down only as more and more boxes stray far. */
void gain_box_index_move (GainBoxIndex *self, guint item, GainBox box);
GainBox gain_box_index_get_bounds (const GainBoxIndex *self);
/* The places, as guint, of the boxes that meet @region; or NULL if there are more than @limit. */
GArray *gain_box_index_find (const GainBoxIndex *self, GainBox region, guint limit);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GainBoxIndex, gain_box_index_free)
