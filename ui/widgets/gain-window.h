/* One document, with its panels round it. */
#pragma once

#include "document/gain-recovery.h"
#include "document/gain-storage.h"

#include <adwaita.h>

G_BEGIN_DECLS

#define GAIN_TYPE_WINDOW (gain_window_get_type ())

G_DECLARE_FINAL_TYPE (GainWindow, gain_window, GAIN, WINDOW, AdwApplicationWindow)

GainWindow *gain_window_new (GtkApplication *application);
GainDocument *gain_window_get_document (GainWindow *self);
GainStorage *gain_window_get_storage (GainWindow *self);

/* Nothing is open in it, or being opened. */
gboolean gain_window_is_vacant (GainWindow *self);
/* These fill a vacant window. The first two read in the background, and say so if that fails. */
void gain_window_load (GainWindow *self, GFile *file);
void gain_window_recover (GainWindow *self, GainRecovery *draft);
void gain_window_start_design (GainWindow *self);
void gain_window_start_equations (GainWindow *self);
/* Takes @design, which has no file. If it was made from @equations, Source opens on them; else pass NULL. */
void gain_window_start_from (GainWindow *self, GainDesign *design, const char *equations);
/* Meanwhile it is not vacant. */
void gain_window_set_importing (GainWindow *self, gboolean importing);

/* These take plain text. */
void gain_window_show_toast (GainWindow *self, const char *format, ...) G_GNUC_PRINTF (2, 3);
void gain_window_show_message (GainWindow *self, const char *heading, const char *message);
void gain_window_show_error (GainWindow *self, const char *heading, const GError *error);

G_END_DECLS
