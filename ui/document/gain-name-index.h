/* Finds cards by a part of their names, whatever the case. */
#pragma once

#include "drawing/gain-graph-private.h"

G_BEGIN_DECLS

typedef struct GainNameIndex GainNameIndex;

typedef struct
{
  const char *name;
  bool is_output;
  GainCellKind kind; /* means nothing for an output */
} GainNameMatch;

/* It keeps nothing of @graph. */
GainNameIndex *gain_name_index_new (const GainGraph *graph);
void gain_name_index_free (GainNameIndex *self);

/* The best @limit, of GainNameMatch, whose names belong to the index. The name itself comes first; then names
 * that start with @query, hold it, or hold its letters in order; and among equals, the shorter. */
GArray *gain_name_index_find (const GainNameIndex *self, const char *query, guint limit, guint *n_matches);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GainNameIndex, gain_name_index_free)

G_END_DECLS
