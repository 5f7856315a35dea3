/* Does it fit, how accurate is it, and what did the last change do? */
#pragma once

#include "widgets/gain-panel.h"

G_BEGIN_DECLS

#define GAIN_TYPE_BANNER (gain_banner_get_type ())

G_DECLARE_FINAL_TYPE (GainBanner, gain_banner, GAIN, BANNER, GainPanel)

G_END_DECLS
