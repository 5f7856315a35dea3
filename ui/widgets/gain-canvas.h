/* A document's design as cards and wires, coloured by what its schedule does to it, and edited in place.
 *
 * Properties:
 *   focus-mode  boolean: only the selected card is shown, with what feeds it and what it feeds
 *   zoom        double, read-only: 1 is the natural size
 *
 * Signals:
 *   changed ()  it shows another graph, or another selection
 *
 * The legend takes the bottom left corner, and the minimap the bottom right. */
#pragma once

#include "document/gain-document.h"
#include "drawing/gain-graph-private.h"

#include <gtk/gtk.h>

G_BEGIN_DECLS

#define GAIN_TYPE_CANVAS (gain_canvas_get_type ())

G_DECLARE_FINAL_TYPE (GainCanvas, gain_canvas, GAIN, CANVAS, GtkWidget)

/* Once. A large design is laid out off the main thread, and appears later. */
void gain_canvas_set_document (GainCanvas *self, GainDocument *document);

/* What is on show, and all that it is a focus on. NULL until there is a layout; valid until `changed`. */
const GainGraph *gain_canvas_get_graph (GainCanvas *self);
const GainGraph *gain_canvas_get_whole_graph (GainCanvas *self);
/* From the drawing's units to the widget's. */
graphene_point_t gain_canvas_to_widget (GainCanvas *self, GainPoint point);
/* Empty while all of the graph is in view. */
GainBox gain_canvas_get_minimap_box (GainCanvas *self);

/* Selects the card and brings it into sight. */
void gain_canvas_go_to_name (GainCanvas *self, const char *name, bool is_output);
void gain_canvas_select_all (GainCanvas *self);
gboolean gain_canvas_get_focus_mode (GainCanvas *self);
void gain_canvas_set_focus_mode (GainCanvas *self, gboolean focus_mode);

double gain_canvas_get_zoom (GainCanvas *self);
void gain_canvas_zoom_in (GainCanvas *self);
void gain_canvas_zoom_out (GainCanvas *self);
/* It stays fitted as the widget is resized, until the user pans, zooms or edits. */
void gain_canvas_zoom_to_fit (GainCanvas *self);
void gain_canvas_zoom_reset (GainCanvas *self);

/* Not while it shows the rewritten circuit, or waits for a layout. The edits below then do nothing. */
bool gain_canvas_is_editable (GainCanvas *self);
/* An item for each kind of part. Its target, a string, is for gain_canvas_add(). */
GMenuModel *gain_canvas_new_add_menu (const char *action);

/* Each is one step to undo. @element is a kind's name in XML, or "output". */
void gain_canvas_add (GainCanvas *self, const char *element);
void gain_canvas_edit_selection (GainCanvas *self);
void gain_canvas_cut (GainCanvas *self);
void gain_canvas_copy (GainCanvas *self);
void gain_canvas_paste (GainCanvas *self);
void gain_canvas_duplicate (GainCanvas *self);
void gain_canvas_delete (GainCanvas *self);
void gain_canvas_tidy_up (GainCanvas *self);

G_END_DECLS
