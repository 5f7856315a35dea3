/* The chosen output's error, and where it comes from. */
#pragma once

#include "widgets/gain-panel.h"

G_BEGIN_DECLS

#define GAIN_TYPE_BUDGET_PANEL (gain_budget_panel_get_type ())

G_DECLARE_FINAL_TYPE (GainBudgetPanel, gain_budget_panel, GAIN, BUDGET_PANEL, GainPanel)

G_END_DECLS
