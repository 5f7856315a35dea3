/* How a select's branches relate to its test, as far as its neighbours show: negative − otherwise = slope ·
 * test + gap. In min, max, abs and relu the gap is zero, so the branches meet where the test is. */
#pragma once

#include "analysis/gain-enclosure-private.h"

typedef struct
{
  double slope;
  GainInterval exact_gap;
  GainInterval realized_gap; /* without the select's own offset */
} GainSeam;

/* Whether @branch is a one-term cell of @test. */
bool gain_is_multiple_of (const GainNetlist *circuit, guint branch, guint test);
/* What the target's errors can add to a linear cell over the box. */
double gain_linear_own_error (const GainEnclosure *enclosure, guint net);

/* From the wiring and the intervals of the select's operands. */
GainSeam gain_seam_from_wiring (const GainEnclosure *enclosure, guint select);
