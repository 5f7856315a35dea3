/* A linear combination of one netlist's nets, plus a constant. It is taken apart from its latest net down, so
 * that like terms have all met before any is expanded. */
#pragma once

#include "model/gain-netlist-private.h"

/* A number, and how far rounding may have moved it: the checker's rounding, or that of whoever stated it. */
typedef struct
{
  double value;
  double doubt;
} GainCheckAmount;

typedef struct
{
  const GainNetlist *netlist;
  GainCheckAmount constant;
  GainCheckAmount *amounts; /* by net */
  bool *queued;             /* by net */
  GArray *queue;
} GainCheckCombination;

static inline GainCheckAmount
gain_check_amount (double value)
{
  return (GainCheckAmount){ value, 0 };
}

/* These give NaN where a double cannot hold the result, and NaN is never negligible. */
GainCheckAmount gain_check_amount_times (GainCheckAmount a, GainCheckAmount b);
GainCheckAmount gain_check_amount_over (GainCheckAmount a, GainCheckAmount b);
GainCheckAmount gain_check_amount_plus (GainCheckAmount a, GainCheckAmount b);
bool gain_check_amount_is_negligible (GainCheckAmount a);

GainCheckCombination *gain_check_combination_new (const GainNetlist *netlist);
void gain_check_combination_free (GainCheckCombination *self);
void gain_check_combination_clear (GainCheckCombination *self);
void gain_check_combination_add (GainCheckCombination *self, guint net, GainCheckAmount amount);
void gain_check_combination_add_constant (GainCheckCombination *self, GainCheckAmount amount);

/* The latest net whose terms do not cancel, or GAIN_NO_NET. */
guint gain_check_combination_lead (GainCheckCombination *self);
/* Removes the lead, and returns its amount. */
GainCheckAmount gain_check_combination_take_lead (GainCheckCombination *self);
/* Replaces the lead by its terms or its value. Returns false if it is neither linear nor constant. */
bool gain_check_combination_expand_lead (GainCheckCombination *self);
/* Expands no more than it takes to tell. */
bool gain_check_combination_vanishes (GainCheckCombination *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GainCheckCombination, gain_check_combination_free)
