/* What the canvas's files share. */
#pragma once

#include "drawing/gain-scene-private.h"
#include "gain-canvas.h"

#include <adwaita.h>

struct _GainCanvas
{
  GtkWidget parent_instance;

  GainGraph *graph;         /* laid out; NULL with no netlist, or until its layout is done */
  GCancellable *laying_out; /* while a thread lays out a large graph */
  guint awaited_net;        /* to select once it has */
  GainSchedule *schedule;
  GainReadings *readings;   /* NULL with no schedule */
  GainHighlight *highlight; /* NULL with no selection */
  GainPen *pen;             /* made when first needed, and again when the font changes */
  GainLens lens;
  guint output;
  bool stale;

  bool *flashing; /* by node; NULL between flashes */
  AdwAnimation *flash;

  GainView view;
  bool fitted; /* the view follows the widget's size */

  double pointer_x; /* NAN while the pointer is elsewhere */
  double pointer_y;
  bool dragging; /* the press has moved too far to be a click */
  double dragged_x;
  double dragged_y;
  double pinch_start_zoom;
};

/* A card, which unlike a net may be an output's; or GAIN_NONE. */
void gain_canvas_select_node (GainCanvas *self, guint node);

/* Tells screen readers. */
void gain_canvas_describe_selection (GainCanvas *self);
/* Drops the graph and all that goes with it, and notifies nobody. */
void gain_canvas_clear (GainCanvas *self);

/* These take the widget's coordinates. */
void gain_canvas_pan (GainCanvas *self, double dx, double dy);
void gain_canvas_zoom_about (GainCanvas *self, double zoom, double x, double y);
void gain_canvas_resize_view (GainCanvas *self, int width, int height);
void gain_canvas_reveal_node (GainCanvas *self, guint node);
/* Empty where the widget is too small to spare the room. */
GainBox gain_canvas_get_legend_box (GainCanvas *self);

void gain_canvas_class_add_input (GtkWidgetClass *widget_class);
void gain_canvas_add_input (GainCanvas *self);
void gain_canvas_add_flash (GainCanvas *self);
