/* Finds a card of a canvas by name, and goes to it. */
#pragma once

#include "widgets/gain-canvas.h"

G_BEGIN_DECLS

#define GAIN_TYPE_FIND_POPOVER (gain_find_popover_get_type ())

G_DECLARE_FINAL_TYPE (GainFindPopover, gain_find_popover, GAIN, FIND_POPOVER, GtkPopover)

/* @canvas must last for as long as it can be opened. */
GtkWidget *gain_find_popover_new (GainCanvas *canvas);

G_END_DECLS
