/* The form, in a popover, that saves the tuned target and its mode under a name of their own. */
#pragma once

#include "widgets/gain-panel.h"

G_BEGIN_DECLS

#define GAIN_TYPE_TARGET_SAVER (gain_target_saver_get_type ())

G_DECLARE_FINAL_TYPE (GainTargetSaver, gain_target_saver, GAIN, TARGET_SAVER, GainPanel)

G_END_DECLS
