/* The design as equations. Typing there changes the graph. */
#pragma once

#include "widgets/gain-panel.h"

G_BEGIN_DECLS

#define GAIN_TYPE_SOURCE_PANEL (gain_source_panel_get_type ())

G_DECLARE_FINAL_TYPE (GainSourcePanel, gain_source_panel, GAIN, SOURCE_PANEL, GainPanel)

/* The design was made from @equations, so they are shown, comments and all, until its formula changes. */
void gain_source_panel_adopt (GainSourcePanel *self, const char *equations);

G_END_DECLS
