/* The windows, and what they share: the command line, shortcuts, About and Quit. */
#pragma once

#include "widgets/gain-window.h"

G_BEGIN_DECLS

#define GAIN_TYPE_APPLICATION (gain_application_get_type ())

G_DECLARE_FINAL_TYPE (GainApplication, gain_application, GAIN, APPLICATION, AdwApplication)

GainApplication *gain_application_new (void);

/* @origin itself if it is vacant, or else a new window on its target. */
GainWindow *gain_application_get_vacant_window (GainApplication *self, GainWindow *origin);
/* Opens @file in @origin if that is vacant, and else in a new window on the same target. @origin may be NULL.
 */
GainWindow *gain_application_open_file (GainApplication *self, GFile *file, GainWindow *origin);

G_END_DECLS
