/* A chosen card, with all that feeds it and all that it feeds. */
#pragma once

#include "drawing/gain-graph-private.h"

typedef struct
{
  guint node;
  bool *lit_nodes;
  bool *lit_wires;
} GainHighlight;

GainHighlight *gain_highlight_new (const GainGraph *graph, guint node);
void gain_highlight_free (GainHighlight *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GainHighlight, gain_highlight_free)
