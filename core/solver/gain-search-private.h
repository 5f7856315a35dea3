/* Searches for the exponents of a draft. */
#pragma once

#include "numeric/gain-random-private.h"
#include "solver/gain-draft-private.h"

/* Does gain_exponents_settle(), with the stakes of its estimate. */
void gain_search_settle (GainDraft *draft);
/* Moves each group up and down in turn, while that helps and until @work is spent. */
void gain_search_descend (GainDraft *draft, double work);
void gain_search_anneal (GainDraft *draft, GainRandom *random, double work);
