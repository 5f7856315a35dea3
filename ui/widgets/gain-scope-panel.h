/* The run of a design with integrators: its nets over time, and one against another. */
#pragma once

#include "widgets/gain-panel.h"

G_BEGIN_DECLS

#define GAIN_TYPE_SCOPE_PANEL (gain_scope_panel_get_type ())

G_DECLARE_FINAL_TYPE (GainScopePanel, gain_scope_panel, GAIN, SCOPE_PANEL, GainPanel)

G_END_DECLS
