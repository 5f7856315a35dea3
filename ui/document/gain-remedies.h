/* The solver's remedies, as the window offers them. */
#pragma once

#include "document/gain-document.h"

G_BEGIN_DECLS

/* @remedy is one of @schedule's. */
char *gain_remedy_dup_sentence (const GainRemedy *remedy, const GainSchedule *schedule);
/* For its button, and for Undo. */
const char *gain_remedy_get_label (const GainRemedy *remedy);
/* As one step that can be undone. @remedy is one of the document's schedule's. */
void gain_remedy_apply (GainRemedy remedy, GainDocument *document);

G_END_DECLS
