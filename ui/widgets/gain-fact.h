/* One line of a panel: its `title`, and then a text or the children that a template gives it. */
#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

#define GAIN_TYPE_FACT (gain_fact_get_type ())

G_DECLARE_FINAL_TYPE (GainFact, gain_fact, GAIN, FACT, GtkBox)

/* Takes @text, and hides the whole line if that is NULL. */
void gain_fact_take_text (GainFact *self, char *text);

G_END_DECLS
