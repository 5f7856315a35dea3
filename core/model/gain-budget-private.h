/* One output's error, and where it comes from. All errors are in the formula's units. */
#pragma once

#include "model/gain-schedule.h"
#include "numeric/gain-interval-private.h"

#include <stdbool.h>

#define GAIN_N_SOURCES (GAIN_SOURCE_EVAL_ROUNDING + 1)

typedef struct
{
  GainSource source;
  guint net; /* where it arises, or GAIN_NO_NET for a pool */
  double error;
  double band; /* of a select that jumps: how near zero its test's value must be to flip; else 0 */
} GainBudgetTerm;

typedef struct
{
  double total;  /* proven, unless its schedule is simulated; infinite if nothing is known */
  bool jumps;    /* a select whose branches do not meet can take the wrong one */
  double steady; /* proven, for inputs that take the right branches; equals total unless it jumps */
  double width;  /* an estimate of the exact range's width; if that is zero its magnitude, or else 1 */

  double found;        /* the largest error that simulation found; 0 without worst_input */
  double *worst_input; /* by input: where it was found; or NULL */

  /* These two are in model time, and 0 without a run. */
  double worst_time;   /* when the error that was found is largest */
  double within_until; /* simulated: up to when it stays within its tolerance, or else a tenth of its width */

  guint n_terms;
  GainBudgetTerm *terms; /* the largest first; they add up to total */
} GainBudget;

void gain_budget_clear (GainBudget *self);

const char *gain_source_to_string (GainSource source);
bool gain_source_from_string (const char *text, GainSource *source);
/* For people, translated: "DAC rounding". */
const char *gain_source_get_title (GainSource source);

/* log2 (width / (2 · error)): the bits of a converter that spans the output and errs as much. */
double gain_budget_bits (const GainBudget *self, double error);
/* As GainBudget.width has it. */
double gain_range_width (GainInterval range);

/* @terms is of GainBudgetTerm. These two work on those from @first on. */
double gain_sum_terms (const GArray *terms, guint first);
void gain_scale_terms (GArray *terms, guint first, double total);
/* Sorts them, and gives @self a copy. */
void gain_budget_set_terms (GainBudget *self, GArray *terms);
