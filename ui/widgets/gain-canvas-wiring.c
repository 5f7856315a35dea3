/* Dragging a wire: which port it would join, and what dropping it does.
 *
 * A drag from a wired input lifts that wire. Dropped on another input, the wire moves there; on an output,
 * the input reads that instead; on the background, it is gone. */
#include "gain-canvas-private.h"

#include "drawing/gain-overlay-private.h"

#include <glib/gi18n.h>

#define SOCKET_REACH_PX 9
#define MAX_SOCKET_REACH 14 /* in the drawing, so that a small card can still be taken by its middle */

static const GainSocket no_socket = { .kind = GAIN_SOCKET_NONE };

GainSocket
gain_canvas_find_socket (GainCanvas *self, GainPoint point)
{
  if (!gain_canvas_shows_source (self) || self->view.zoom < GAIN_BRIEF_ZOOM)
    return no_socket;

  return gain_graph_find_socket (self->graph, point.x, point.y,
                                 gain_min (SOCKET_REACH_PX / self->view.zoom, MAX_SOCKET_REACH));
}

static GainSocket
outlet_of (const GainGraph *graph, guint node)
{
  if (gain_node_is_output (&graph->nodes[node]))
    return no_socket;

  return (GainSocket){ GAIN_SOCKET_OUTPUT, node, 0, GAIN_NONE, gain_node_get_outlet (&graph->nodes[node]) };
}

/* Its first free port, or a new term, or else its only port. */
static GainSocket
inlet_of (const GainGraph *graph, guint node)
{
  const GainNode *card = &graph->nodes[node];
  bool grows = gain_node_has_terms (card);

  for (guint edge = card->first_edge; edge < card->first_edge + card->n_edges; edge++)
    if (graph->edges[edge].from == GAIN_NONE || (card->n_edges == 1 && !grows))
      return (GainSocket){ GAIN_SOCKET_INPUT, node, graph->edges[edge].operand, edge,
                           gain_graph_get_edge_end (graph, edge) };

  if (!grows)
    return no_socket;

  return (GainSocket){ GAIN_SOCKET_OPEN, node, card->n_edges, GAIN_NONE, gain_node_get_open_port (card) };
}

static bool
is_wired (const GainGraph *graph, GainSocket socket)
{
  return socket.kind == GAIN_SOCKET_INPUT && graph->edges[socket.edge].from != GAIN_NONE;
}

/* The end of the wire that stays while the other is dragged from @start to @target. */
static GainSocket
fixed_end (const GainGraph *graph, GainSocket start, GainSocket target)
{
  return is_wired (graph, start) && target.kind != GAIN_SOCKET_OUTPUT
             ? outlet_of (graph, graph->edges[start.edge].from)
             : start;
}

static guint
find_card (GainCanvas *self, GainPoint point)
{
  GainSocket socket = gain_canvas_find_socket (self, point);

  return socket.kind != GAIN_SOCKET_NONE ? socket.node
                                         : gain_graph_find_node (self->graph, point.x, point.y, 0);
}

/* Only an integrator may read itself. The pointer must cross the card, so that a slip makes no loop. */
static bool
may_join (const GainGraph *graph, GainSocket fixed, guint node, GainPoint point)
{
  const GainNode *card = &graph->nodes[node];

  return fixed.node != node
         || (gain_node_integrates (card)
             && (fixed.kind == GAIN_SOCKET_OUTPUT) == (point.x < gain_box_middle_x (card->box)));
}

GainSocket
gain_canvas_find_wire_target (GainCanvas *self, GainPoint point)
{
  const GainGraph *graph = self->graph;
  GainSocket start = self->drag.pressed.socket;
  GainSocket target = gain_canvas_find_socket (self, point);
  guint node = find_card (self, point);

  if (node == GAIN_NONE)
    return no_socket;

  if (start.kind != GAIN_SOCKET_OUTPUT
      && (!is_wired (graph, start) || target.kind == GAIN_SOCKET_OUTPUT || graph->nodes[node].n_edges == 0))
    target = outlet_of (graph, node);
  else if (target.kind == GAIN_SOCKET_NONE && node == start.node)
    target = start;
  else if (target.kind == GAIN_SOCKET_NONE || target.kind == GAIN_SOCKET_OUTPUT)
    target = inlet_of (graph, node);

  return may_join (graph, fixed_end (graph, start, target), node, point) ? target : no_socket;
}

void
gain_canvas_paint_loose_wire (GainCanvas *self, const GainScene *scene, cairo_t *cr, GainPoint point)
{
  GainSocket target = self->drag.target;
  GainSocket fixed = fixed_end (self->graph, self->drag.pressed.socket, target);
  bool snapped = target.kind != GAIN_SOCKET_NONE;
  GainPoint loose = snapped ? target.at : point;

  if (fixed.kind == GAIN_SOCKET_OUTPUT)
    gain_overlay_paint_wire (scene, cr, &self->view, fixed.at, loose, snapped);
  else
    gain_overlay_paint_wire (scene, cr, &self->view, loose, fixed.at, snapped);
  if (snapped)
    gain_overlay_paint_socket (scene, cr, &self->view, target.at);
}

/* A sum or an integrator gives up the term, as it grew one, unless that is its last. */
static void
unwire (GainDesign *design, const GainNode *card, guint port)
{
  if (gain_node_has_terms (card) && card->n_edges > 1)
    gain_design_remove_term (design, card->part, port);
  else
    gain_design_connect (design, card->part, port, GAIN_NO_PART);
}

static void
join (GainCanvas *self, GainSocket start, GainSocket target)
{
  const GainGraph *graph = self->graph;
  GainSocket fixed = fixed_end (graph, start, target);
  GainSocket from = fixed.kind == GAIN_SOCKET_OUTPUT ? fixed : target;
  GainSocket to = fixed.kind == GAIN_SOCKET_OUTPUT ? target : fixed;
  bool lifted = is_wired (graph, start) && target.kind != GAIN_SOCKET_OUTPUT;
  GainDesign *design;

  if (to.kind == GAIN_SOCKET_INPUT ? graph->edges[to.edge].from == from.node
                                   : lifted && to.node == start.node)
    return;

  design = gain_canvas_begin_edit (self, _ ("Wire"), NULL);
  gain_design_connect (design, graph->nodes[to.node].part, to.port, graph->nodes[from.node].part);
  if (lifted)
    unwire (design, &graph->nodes[start.node], start.port);
  gain_document_end_edit (self->document);
}

void
gain_canvas_drop_wire (GainCanvas *self, GainSocket start, GainSocket target, GainPoint point)
{
  if (target.kind != GAIN_SOCKET_NONE)
    join (self, start, target);
  else if (find_card (self, point) != GAIN_NONE)
    gtk_widget_error_bell (GTK_WIDGET (self));
  else if (is_wired (self->graph, start))
    {
      unwire (gain_canvas_begin_edit (self, _ ("Unwire"), NULL), &self->graph->nodes[start.node], start.port);
      gain_document_end_edit (self->document);
    }
}
