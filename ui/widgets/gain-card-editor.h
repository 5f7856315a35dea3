/* Edits one part: its name, its numbers, and what each port reads. Enter applies all of it, as one step.
 *
 * Signals:
 *   applying ()  the edit is open and has changed the part, so more may join it */
#pragma once

#include "document/gain-document.h"

#include <gtk/gtk.h>

G_BEGIN_DECLS

#define GAIN_TYPE_CARD_EDITOR (gain_card_editor_get_type ())

G_DECLARE_FINAL_TYPE (GainCardEditor, gain_card_editor, GAIN, CARD_EDITOR, GtkPopover)

/* The cursor starts in the weight of @port if there is one, and else in the name. */
GtkWidget *gain_card_editor_new (GainDocument *document, GainPartId part, guint port);

G_END_DECLS
