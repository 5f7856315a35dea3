/* The chosen cards, with all that feeds them and all that they feed. */
#pragma once

#include "drawing/gain-readings-private.h"

typedef struct
{
  guint node;     /* the last one chosen, or GAIN_NONE */
  GArray *chosen; /* of guint */
  bool *chosen_nodes;
  bool *lit_nodes;
  bool *lit_wires;
} GainHighlight;

GainHighlight *gain_highlight_new (const GainGraph *graph, const guint *nodes, guint n_nodes);
/* Lights only the chosen cards, those of @nets, and the wires between them. @nets, of guint, are of the
 * circuit that @readings are of. */
void gain_highlight_light_path (GainHighlight *self,
                                const GainGraph *graph,
                                const GainReadings *readings,
                                const GArray *nets);
void gain_highlight_free (GainHighlight *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GainHighlight, gain_highlight_free)
