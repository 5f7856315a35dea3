/* What the canvas's files share. */
#pragma once

#include "drawing/gain-hit-private.h"
#include "drawing/gain-scene-private.h"
#include "gain-canvas.h"

#include <adwaita.h>

#define GAIN_CANVAS_MARGIN 12

/* A whole graph, which may still be on its way. */
typedef struct
{
  GainCanvas *canvas;
  GainGraph *graph;         /* laid out, or NULL */
  GCancellable *laying_out; /* while a thread lays out a large one */
} GainSheet;

/* What is at a point: the first of these that is there, and nothing else. */
typedef struct
{
  bool minimap;
  GainSocket socket; /* its card is in node too */
  guint node;
  guint weight; /* the edge whose label it is */
  GainWireEnd wire_end;
} GainHit;

typedef enum
{
  GAIN_DRAG_NONE,      /* the press may yet be a click */
  GAIN_DRAG_CANCELLED, /* the button is still down, and does nothing */
  GAIN_DRAG_PAN,
  GAIN_DRAG_MINIMAP,
  GAIN_DRAG_MARQUEE,
  GAIN_DRAG_MOVE,
  GAIN_DRAG_WIRE,
} GainDragKind;

typedef struct
{
  GainDragKind kind;
  GainHit pressed;   /* what it began on */
  GainPoint start;   /* in the drawing */
  GainPoint pointer; /* in the widget */
  GainPoint moved;   /* how far the cards have gone */
  GainSocket target; /* that the wire would join */
  guint scroll_tick; /* pans while the pointer is held beyond an edge */
} GainDrag;

struct _GainCanvas
{
  GtkWidget parent_instance;

  GainDocument *document;
  GainSheet source;     /* of the design */
  GainSheet rewritten;  /* of the circuit, only while that is shown */
  GainNetlist *circuit; /* that the rewritten sheet is of, or NULL */
  GainGraph *focus;     /* or NULL */
  GainGraph *graph;     /* whichever of the three is on show, or NULL */
  bool focus_mode;
  bool reveal_pending; /* the selection is to be revealed once there is a layout */

  GainReadings *readings;   /* NULL with no schedule */
  GainHighlight *highlight; /* NULL with nothing to light */
  GainPen *pen;             /* made when first needed, and again when the font changes */
  bool *flashing;           /* by node; NULL between flashes */
  AdwAnimation *flash;
  cairo_surface_t *minimap; /* made when first needed, and again when the picture changes */
  GainView minimap_view;

  GainView view;
  bool fitted;         /* the view follows the widget's size */
  bool probing;        /* a fitted view then has room for the outputs' readings */
  GainView whole_view; /* to go back to after a focus */
  bool whole_fitted;

  GainPoint pointer;  /* NAN while it is elsewhere */
  GainSocket hovered; /* the port under it */
  GainDrag drag;
  double pinch_start_zoom;

  GtkWidget *menu;      /* or NULL */
  GainPoint menu_point; /* in the drawing: where it was opened */
  GtkWidget *editor;    /* or NULL */
};

static inline GainPoint
gain_canvas_to_drawing (GainCanvas *self, GainPoint point)
{
  return (GainPoint){ self->view.left + point.x / self->view.zoom,
                      self->view.top + point.y / self->view.zoom };
}

static inline guint
gain_canvas_get_selected_node (GainCanvas *self)
{
  return self->highlight != NULL ? self->highlight->node : GAIN_NONE;
}

/* Whether cards can be moved and wired, which in a focus they cannot. */
static inline bool
gain_canvas_shows_source (GainCanvas *self)
{
  return self->graph != NULL && self->graph == self->source.graph;
}

/* gain-canvas-content.c */
void gain_canvas_init_content (GainCanvas *self);
/* Drops the graphs and all that goes with them, and tells nobody. */
void gain_canvas_clear (GainCanvas *self);
/* Chooses the graph to show, and works out its readings and its highlight. */
void gain_canvas_refresh (GainCanvas *self);

/* gain-canvas-selection.c. Nodes are of the graph on show, but for the first function's. */
guint gain_canvas_find_selected_in_whole (GainCanvas *self);
void gain_canvas_update_highlight (GainCanvas *self);
/* Tells screen readers. */
void gain_canvas_describe_selection (GainCanvas *self);
/* GAIN_NONE selects nothing. */
void gain_canvas_select_node (GainCanvas *self, guint node);
void gain_canvas_extend_selection (GainCanvas *self, const guint *nodes, guint n_nodes);
void gain_canvas_toggle_node (GainCanvas *self, guint node);
bool gain_canvas_is_selected (GainCanvas *self, guint node);

/* gain-canvas-view.c. These take the widget's coordinates. */
void gain_canvas_pan (GainCanvas *self, double dx, double dy);
void gain_canvas_zoom_about (GainCanvas *self, double zoom, double x, double y);
void gain_canvas_resize_view (GainCanvas *self, int width, int height);
void gain_canvas_restore_view (GainCanvas *self, GainView view, bool fitted);
/* Pans and zooms as little as it takes to make the selected card readable. */
void gain_canvas_reveal_selection (GainCanvas *self);
/* Only pans. */
void gain_canvas_keep_selection_in_view (GainCanvas *self);
/* Empty where the widget is too small to spare the room. */
GainBox gain_canvas_get_legend_box (GainCanvas *self);

/* gain-canvas-minimap.c */
void gain_canvas_paint_minimap (GainCanvas *self, const GainScene *scene, cairo_t *cr);
void gain_canvas_centre_on_minimap (GainCanvas *self, GainPoint point);
/* Redraws all, since the graph or its colours have changed. */
void gain_canvas_repaint (GainCanvas *self);

/* gain-canvas-input.c, gain-canvas-keys.c and gain-canvas-drag.c */
GainHit gain_canvas_hit_test (GainCanvas *self, GainPoint point);
void gain_canvas_class_add_input (GtkWidgetClass *widget_class);
void gain_canvas_add_input (GainCanvas *self);
void gain_canvas_class_add_keys (GtkWidgetClass *widget_class);
void gain_canvas_add_drag (GainCanvas *self);
/* Puts back what it has moved. Returns whether there was one. */
bool gain_canvas_cancel_drag (GainCanvas *self);
void gain_canvas_paint_drag (GainCanvas *self, const GainScene *scene, cairo_t *cr);

/* gain-canvas-wiring.c: the drag of a wire, whose loose end is at @point in the drawing. */
GainSocket gain_canvas_find_socket (GainCanvas *self, GainPoint point);
GainSocket gain_canvas_find_wire_target (GainCanvas *self, GainPoint point);
void gain_canvas_paint_loose_wire (GainCanvas *self, const GainScene *scene, cairo_t *cr, GainPoint point);
void gain_canvas_drop_wire (GainCanvas *self, GainSocket start, GainSocket target, GainPoint point);

/* gain-canvas-edit.c and gain-canvas-clipboard.c. Places are in the drawing, and a NULL one is chosen. */
/* Saves where every card stands, so that the edit moves none, now or when the file is next opened. */
void gain_canvas_keep_layout (GainCanvas *self);
/* Begins an edit that does so. End it with gain_document_end_edit(). */
GainDesign *gain_canvas_begin_edit (GainCanvas *self, const char *label, const char *merge_key);
/* The top left corner of a clear place for a box of the size of @wanted: near it, and in view if it can be.
 */
GainPoint gain_canvas_find_room (GainCanvas *self, GainBox wanted);
void gain_canvas_show_new_parts (GainCanvas *self, const GainPartId *parts, guint n_parts);
void gain_canvas_add_at (GainCanvas *self, const char *element, const GainPoint *place);
void gain_canvas_paste_at (GainCanvas *self, const GainPoint *place);
void gain_canvas_remove_selection (GainCanvas *self, const char *label);
void gain_canvas_nudge_selection (GainCanvas *self, double dx, double dy);

/* gain-canvas-popovers.c */
void gain_canvas_class_add_popovers (GtkWidgetClass *widget_class);
void gain_canvas_open_add_menu (GainCanvas *self);
/* For the selection if there is one. @point is in the widget; NULL from the keyboard. */
void gain_canvas_open_context_menu (GainCanvas *self, const GainPoint *point);
/* Of the selected card, with the cursor in the weight of @port, or with GAIN_NONE in the name. */
void gain_canvas_open_editor (GainCanvas *self, guint port);
void gain_canvas_present_popovers (GainCanvas *self);
void gain_canvas_drop_popovers (GainCanvas *self);
