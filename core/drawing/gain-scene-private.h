/* Paints a graph. Only what is in view is touched, and the further out, the less is drawn of each card. */
#pragma once

#include "drawing/gain-highlight-private.h"
#include "drawing/gain-pen-private.h"
#include "drawing/gain-readings-private.h"
#include "drawing/gain-view-private.h"

#define GAIN_FULL_ZOOM 0.6   /* from here up, cards show all their figures and wires their weights */
#define GAIN_BRIEF_ZOOM 0.24 /* from here up, a name and one figure; below, cards are dots */

#define GAIN_STALE_FADE 0.55 /* how far what is out of date fades */

/* It borrows all that it points to. */
typedef struct
{
  const GainGraph *graph;         /* laid out */
  const GainReadings *readings;   /* or NULL */
  const GainHighlight *highlight; /* or NULL */
  const GainPalette *palette;
  GainPen *pen;
  GainLens lens;
  bool stale;           /* the readings are out of date */
  const bool *flashing; /* by node, or NULL */
  double flash;         /* its strength, from 0 to 1 */
} GainScene;

/* Covers the whole view. On a screen, @pixel_scale is its pixels for each of the view's, and a crowded view
 * is painted a faster way, in pixels. With 0, as for a file, all is drawn in vectors. */
void gain_scene_paint (const GainScene *self, cairo_t *cr, const GainView *view, int pixel_scale);

/* The lens's colour for a card, dimmed if it is stale. */
GainColor gain_scene_get_tint (const GainScene *self, guint node);

static inline const GainViolation *
gain_scene_get_violation (const GainScene *self, guint node)
{
  return self->readings != NULL ? self->readings->violations[node] : NULL;
}

static inline bool
gain_scene_is_faded (const GainScene *self, guint node)
{
  return self->highlight != NULL && !self->highlight->lit_nodes[node];
}
