/* The list of problems. Its read-only properties `title` and `has-problems` are for its tab. */
#pragma once

#include "widgets/gain-panel.h"

G_BEGIN_DECLS

#define GAIN_TYPE_PROBLEMS_PANEL (gain_problems_panel_get_type ())

G_DECLARE_FINAL_TYPE (GainProblemsPanel, gain_problems_panel, GAIN, PROBLEMS_PANEL, GainPanel)

G_END_DECLS
