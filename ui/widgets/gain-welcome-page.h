/* What a window shows while nothing is open. */
#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

#define GAIN_TYPE_WELCOME_PAGE (gain_welcome_page_get_type ())

G_DECLARE_FINAL_TYPE (GainWelcomePage, gain_welcome_page, GAIN, WELCOME_PAGE, AdwBin)

G_END_DECLS
