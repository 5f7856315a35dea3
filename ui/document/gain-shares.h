/* A budget's terms, gathered by source or by net. */
#pragma once

#include "model/gain-budget-private.h"

G_BEGIN_DECLS

typedef enum
{
  GAIN_BY_SOURCE,
  GAIN_BY_NET,
} GainGrouping;

/* Whichever of source and net its terms do not have in common is that of the largest. */
typedef struct
{
  GainSource source;
  guint net; /* or GAIN_NO_NET */
  double error;
} GainShare;

/* Of GainShare, the largest first. */
GArray *gain_shares_gather (const GainBudget *budget, GainGrouping grouping);

G_END_DECLS
