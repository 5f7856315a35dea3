/* Climbs from one variant to a better, and ranks each by a live solve. */
#pragma once

#include "solver/gain-rewrite-sketch-private.h"
#include "solver/gain-task-private.h"

/* Each goes the way of the one before it, and then further. */
typedef enum
{
  GAIN_REWRITE_UNTIL_LEGAL,
  GAIN_REWRITE_LIVE,
  GAIN_REWRITE_FULL,
} GainRewriteDepth;

/* @task has the source, its widths, and a mode that is not uniform. @start is a variant from a sketch.
 * Returns the best variant that was solved, or NULL if none was legal. */
GainVariant *gain_rewrite_search (const GainTask *task, GainVariant *start, GainRewriteDepth depth);
