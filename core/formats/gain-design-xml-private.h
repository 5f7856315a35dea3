/* A design's file is a netlist with more in it. Saving keeps the user's comments, order, spelling of numbers
 * and unknown elements. */
#pragma once

#include "model/gain-design-private.h"

/* A half-wired design loads. What is malformed gives `file:line: cause`. */
GainDesign *gain_design_new_from_bytes (GBytes *xml, const char *file_name, GError **error);
GBytes *gain_design_to_xml (const GainDesign *self);

/* For the clipboard: those parts, as the text of a design. */
char *gain_design_copy_parts (const GainDesign *self, const GainPartId *parts, guint n_parts);
/* An edit. Names that are taken are changed, and wires to nets outside the text are kept where such nets
 * exist. Returns the new parts, as an array of GainPartId. */
GArray *gain_design_paste (GainDesign *self, const char *text, double dx, double dy, GError **error);
