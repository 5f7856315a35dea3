/* A budget's terms, gathered by source or by net. */
#pragma once

#include "model/gain-schedule-private.h"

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
  double earlier_error; /* before the last change; NaN where that is unknown */
} GainShare;

/* Of GainShare, the largest first. */
GArray *gain_shares_gather (const GainBudget *budget, GainGrouping grouping);
/* The budget that @earlier has for the output of that name, or NULL. @earlier may be NULL too. */
const GainBudget *gain_shares_find_budget (const GainSchedule *earlier, const char *output_id);
/* Fills in each earlier error. Nets are matched by name, between @circuit and @earlier_circuit. */
void gain_shares_compare (GArray *shares,
                          GainGrouping grouping,
                          const GainNetlist *circuit,
                          const GainBudget *earlier,
                          const GainNetlist *earlier_circuit);

/* "41%" or "< 0.1%"; empty for none. */
char *gain_share_describe (double fraction);
/* How its error has moved: "−50%", "×16" or "new". NULL if it hardly has. */
char *gain_share_describe_change (const GainShare *share);
/* The target option that makes @source smaller, such as "dac.bits"; NULL if no one option does. */
const char *gain_source_get_option (GainSource source);

G_END_DECLS
