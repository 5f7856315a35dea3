/* A netlist as cards and wires, coloured by what a schedule does to it.
 *
 * Properties:
 *   lens          GainLens
 *   output        uint: whose budget the error lens shows
 *   selected-net  uint: GAIN_NO_NET for none
 *   stale         boolean: the schedule is out of date, so its figures are dimmed
 *   zoom          double, read-only: 1 is the natural size
 *
 * The legend takes the bottom left corner. */
#pragma once

#include "drawing/gain-palette-private.h"

#include <gtk/gtk.h>

G_BEGIN_DECLS

#define GAIN_TYPE_CANVAS (gain_canvas_get_type ())

G_DECLARE_FINAL_TYPE (GainCanvas, gain_canvas, GAIN, CANVAS, GtkWidget)

GtkWidget *gain_canvas_new (void);

/* Lays it out and fits it, and drops the schedule and the selection. A netlist with the same cells and wires
 * as the last one, as after a pin, keeps the view, the schedule and the selection. A large one is laid out
 * off the main thread, and appears later. Nullable. */
void gain_canvas_set_netlist (GainCanvas *self, GainNetlist *netlist);
/* Moves nothing; cards whose exponent changed flash. One with other cells than the netlist's is not shown.
 * Nullable. */
void gain_canvas_set_schedule (GainCanvas *self, GainSchedule *schedule);

GainLens gain_canvas_get_lens (GainCanvas *self);
void gain_canvas_set_lens (GainCanvas *self, GainLens lens);
guint gain_canvas_get_output (GainCanvas *self);
void gain_canvas_set_output (GainCanvas *self, guint output);
guint gain_canvas_get_selected_net (GainCanvas *self);
void gain_canvas_set_selected_net (GainCanvas *self, guint net);
gboolean gain_canvas_get_stale (GainCanvas *self);
void gain_canvas_set_stale (GainCanvas *self, gboolean stale);

/* Pans and zooms as little as it takes to make the net's card readable. */
void gain_canvas_reveal_net (GainCanvas *self, guint net);
/* Where the net's card is, in the widget's coordinates. FALSE if there is no such net. */
gboolean gain_canvas_get_net_bounds (GainCanvas *self, guint net, graphene_rect_t *bounds);

double gain_canvas_get_zoom (GainCanvas *self);
void gain_canvas_zoom_in (GainCanvas *self);
void gain_canvas_zoom_out (GainCanvas *self);
/* It stays fitted as the widget is resized, until the user pans or zooms. */
void gain_canvas_zoom_to_fit (GainCanvas *self);
void gain_canvas_zoom_reset (GainCanvas *self);

G_END_DECLS
