/* What is remembered between runs. */
#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* NULL if the schema is nowhere to be found; the program then runs, and remembers nothing. */
GSettings *gain_settings_new (void);

/* The size, and the states of the actions that fold the sidebars. */
void gain_settings_restore_window (GtkApplicationWindow *window);
void gain_settings_remember_window (GtkApplicationWindow *window);

G_END_DECLS
