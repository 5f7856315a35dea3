/* A budget's shares, stacked, with marks for the tolerance and the worst error found. */
#pragma once

#include "document/gain-shares.h"

#include <gtk/gtk.h>

G_BEGIN_DECLS

#define GAIN_TYPE_BUDGET_BAR (gain_budget_bar_get_type ())

G_DECLARE_FINAL_TYPE (GainBudgetBar, gain_budget_bar, GAIN, BUDGET_BAR, GtkWidget)

/* @shares is of GainShare. A @tolerance or @found of 0 has no mark. */
void gain_budget_bar_set (GainBudgetBar *self, GArray *shares, double tolerance, double found);

/* A dot in the colour that the bar gives @source. */
GtkWidget *gain_source_swatch_new (GainSource source);

G_END_DECLS
