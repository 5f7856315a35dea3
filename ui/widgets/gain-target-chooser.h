/* Picks a target by name, and undoes its tuning. */
#pragma once

#include "widgets/gain-panel.h"

G_BEGIN_DECLS

#define GAIN_TYPE_TARGET_CHOOSER (gain_target_chooser_get_type ())

G_DECLARE_FINAL_TYPE (GainTargetChooser, gain_target_chooser, GAIN, TARGET_CHOOSER, GainPanel)

G_END_DECLS
