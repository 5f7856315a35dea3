#include "drawing/gain-layout-private.h"

#include "drawing/gain-arrange-private.h"
#include "drawing/gain-layers-private.h"

#define MIN_BEND_WIDTH 28
#define MAX_BEND_WIDTH 2400
#define MAX_FOCUS_BEND_WIDTH 90 /* its wires hardly cross, and it should fit across a window */
#define LABEL_CHAR_WIDTH 6.4
#define LABEL_PADDING 8
#define LABEL_INSET 6 /* between a label and its port */
#define TURN_MARGIN 4 /* beyond the outermost turn */

/* From the left: the space where wires bend, the labels, and the cards. Wires pass the last two level. */
typedef struct
{
  double bend_left;
  double label_left;
  double left;
  double right;
} Column;

double
gain_layout_label_width (const char *label)
{
  return (double) g_utf8_strlen (label, -1) * LABEL_CHAR_WIDTH + LABEL_PADDING;
}

double
gain_layout_label_room (const GainGraph *graph, guint edge)
{
  g_autofree char *label = gain_graph_dup_edge_label (graph, edge);

  return label != NULL ? gain_layout_label_width (label) + LABEL_INSET : 0;
}

static int
compare_turns (const void *a, const void *b, void *data)
{
  const GainLayers *layers = data;
  guint first = layers->tracks[layers->track_of_edge[*(const guint *) a]].rank;
  guint second = layers->tracks[layers->track_of_edge[*(const guint *) b]].rank;

  return (first > second) - (first < second);
}

/* The innermost track takes the port that is nearest to it, so that the turns nest. */
static void
assign_return_ports (const GainLayers *layers, guint *n_taken, guint *ports)
{
  const GainGraph *graph = layers->graph;
  g_autoptr (GArray) edges = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autofree guint *n_below = g_new0 (guint, graph->n_nodes);

  for (guint edge = 0; edge < graph->n_edges; edge++)
    if (gain_edge_takes_track (&graph->edges[edge]))
      g_array_append_val (edges, edge);
  g_array_sort_with_data (edges, compare_turns, (void *) layers);

  for (guint i = 0; i < edges->len; i++)
    {
      guint edge = g_array_index (edges, guint, i);
      guint to = graph->edges[edge].to;

      ports[edge] = layers->tracks[layers->track_of_edge[edge]].flank == GAIN_ABOVE
                        ? n_taken[to]++
                        : graph->nodes[to].n_edges - ++n_below[to];
    }
}

/* In the order in which the wires arrive, so that none cross at the card. Those without a wire come after the
 * forward ones. */
static void
assign_ports (const GainLayers *layers)
{
  GainGraph *graph = layers->graph;
  const GainNeighbours *after = &layers->sides[GAIN_SIDE_AFTER];
  g_autofree guint *n_taken = g_new0 (guint, graph->n_nodes);
  g_autofree guint *ports = g_new0 (guint, graph->n_edges);

  assign_return_ports (layers, n_taken, ports);
  for (guint place = 0; place < layers->n_vertices; place++)
    for (guint i = after->first[layers->order[place]]; i < after->first[layers->order[place] + 1]; i++)
      if (layers->links[after->links[i]].edge != GAIN_NONE)
        ports[layers->links[after->links[i]].edge] = n_taken[after->vertices[i]]++;

  for (guint i = 0; i < graph->n_edges; i++)
    {
      GainEdge *edge = &graph->edges[i];
      const GainNode *node = &graph->nodes[edge->to];
      guint port = edge->cut || edge->from == GAIN_NONE ? n_taken[edge->to]++ : ports[i];

      edge->port_offset =
          gain_node_is_bundled (node) ? 0 : (port - (node->n_edges - 1) / 2.0) * GAIN_PORT_PITCH;
    }
}

static double
link_end_y (const GainLayers *layers, const GainLink *link)
{
  return layers->y[link->to] + gain_layers_get_drop (layers, link);
}

/* Wider where wires climb far, so that they can be told apart. A mean of roots heeds a stray wire little. */
static double
bend_width (const GainLayers *layers, guint layer)
{
  const GainNeighbours *before = &layers->sides[GAIN_SIDE_BEFORE];
  double sum = 0;
  double steepest = 0;
  guint count = 0;

  for (guint place = layers->first_place[layer]; place < layers->first_place[layer + 1]; place++)
    for (guint i = before->first[layers->order[place]]; i < before->first[layers->order[place] + 1]; i++)
      {
        const GainLink *link = &layers->links[before->links[i]];
        double climb = fabs (link_end_y (layers, link) - layers->y[link->from]);

        sum += sqrt (climb);
        steepest = gain_max (steepest, climb);
        count++;
      }

  return round (
      gain_min (MIN_BEND_WIDTH + 0.55 * pow (sum / MAX (count, 1), 2) + 0.08 * gain_min (steepest, 600),
                layers->graph->whole_nodes != NULL ? MAX_FOCUS_BEND_WIDTH : MAX_BEND_WIDTH));
}

double
gain_layout_labels_width (const GainGraph *graph, const GainNode *node)
{
  double width = 0;

  for (guint i = 0; i < node->n_edges && !gain_node_is_bundled (node); i++)
    width = gain_max (width, gain_layout_label_room (graph, node->first_edge + i));

  return ceil (width);
}

/* In a focus, the weights of a bundle stand at the far ends of its wires. */
static double
trailing_labels_width (const GainGraph *graph, guint node)
{
  double width = 0;

  for (guint i = graph->first_leaving[node]; graph->whole_nodes != NULL && i < graph->first_leaving[node + 1];
       i++)
    if (gain_node_is_bundled (&graph->nodes[graph->edges[graph->leaving[i]].to]))
      width += gain_layout_label_room (graph, graph->leaving[i]);

  return ceil (width);
}

/* How far left of its card a track turns in. The turns into a bundle share one upright. */
static double
turn_inset (const GainLayers *layers, const GainTrack *track)
{
  const GainNode *node = &layers->graph->nodes[track->vertex];

  if (gain_node_is_bundled (node))
    return 0;

  return gain_layout_labels_width (layers->graph, node) + (double) track->rank * GAIN_TURN_PITCH;
}

static void
make_room_for_turns (const GainLayers *layers, double *label_widths, double *card_widths)
{
  for (const GainTrack *track = layers->tracks; track != NULL && track < layers->tracks + layers->n_tracks;
       track++)
    {
      guint layer = layers->layer[track->vertex];
      GainBox source = layers->graph->nodes[track->source].box;

      if (track->n_edges > 0)
        label_widths[layer] =
            gain_max (label_widths[layer], turn_inset (layers, track) + GAIN_TURN_RADIUS + TURN_MARGIN);
      if (track->feeder == GAIN_NONE)
        card_widths[layer] =
            gain_max (card_widths[layer], source.right - source.left + GAIN_TURN_LEAD + GAIN_TURN_RADIUS);
    }
}

static Column *
place_columns (const GainLayers *layers)
{
  GainGraph *graph = layers->graph;
  Column *columns = g_new0 (Column, layers->n_layers + 1);
  g_autofree double *label_widths = g_new0 (double, layers->n_layers + 1);
  g_autofree double *card_widths = g_new0 (double, layers->n_layers + 1);

  for (guint i = 0; i < graph->n_nodes; i++)
    {
      guint layer = layers->layer[i];

      label_widths[layer] =
          gain_max (label_widths[layer], gain_layout_labels_width (graph, &graph->nodes[i]));
      card_widths[layer] = gain_max (card_widths[layer], graph->nodes[i].box.right - graph->nodes[i].box.left
                                                             + trailing_labels_width (graph, i));
    }

  make_room_for_turns (layers, label_widths, card_widths);
  for (guint layer = 0; layer < layers->n_layers; layer++)
    {
      Column *column = &columns[layer];

      column->bend_left = layer > 0 ? columns[layer - 1].right : 0;
      column->label_left = column->bend_left + bend_width (layers, layer);
      column->left = column->label_left + label_widths[layer];
      column->right = column->left + card_widths[layer];
    }

  return columns;
}

static void
place_cards (const GainLayers *layers, const Column *columns)
{
  for (guint i = 0; i < layers->graph->n_nodes; i++)
    {
      GainBox *box = &layers->graph->nodes[i].box;
      double left = columns[layers->layer[i]].left;
      double half_height = (box->bottom - box->top) / 2;

      *box = (GainBox){ left, layers->y[i] - half_height, left + box->right - box->left,
                        layers->y[i] + half_height };
      layers->graph->nodes[i].home = (GainPoint){ box->left, box->top };
    }
}

/* A wire for each forward link, under the same number. A lane's link comes before those that leave the lane.
 */
static void
route_links (const GainLayers *layers, const Column *columns)
{
  GainGraph *graph = layers->graph;
  const GainNeighbours *before = &layers->sides[GAIN_SIDE_BEFORE];

  for (const GainLink *link = layers->links;
       link < layers->links + layers->n_links && link->track == GAIN_NONE; link++)
    {
      const Column *column = &columns[layers->layer[link->to]];
      bool from_lane = gain_layers_is_lane (layers, link->from);
      guint previous = from_lane ? before->links[before->first[link->from]] : GAIN_NONE;

      if (link->edge != GAIN_NONE)
        graph->edges[link->edge].wire = graph->n_wires;
      graph->wires[graph->n_wires++] = (GainWire){
        .start_x = from_lane ? column->bend_left : graph->nodes[link->from].box.right,
        .bend_start_x = column->bend_left,
        .bend_end_x = column->label_left,
        .end_x = link->edge == GAIN_NONE ? column->right : column->left,
        .start_y = layers->y[link->from],
        .end_y = link_end_y (layers, link),
        .source = from_lane ? graph->wires[previous].source : link->from,
        .previous = previous,
        .laid = true,
      };
    }
}

/* It ends where its edges turn off it. @first_wire is that of the first track. */
static GainWire
route_track (const GainLayers *layers, const Column *columns, const GainTrack *track, guint first_wire)
{
  const GainGraph *graph = layers->graph;
  const Column *column = &columns[layers->layer[track->vertex]];
  GainWire wire = {
    .end_x = column->left - (track->n_edges > 0 ? turn_inset (layers, track) : 0),
    .end_y = layers->y[track->vertex] + track->offset,
    .source = track->source,
    .previous = track->feeder != GAIN_NONE ? first_wire + track->feeder : GAIN_NONE,
    .laid = true,
    .returns = true,
  };

  if (track->feeder == GAIN_NONE)
    {
      wire.shape = GAIN_WIRE_TURN;
      wire.reach = GAIN_TURN_RADIUS;
      wire.start_x = graph->nodes[track->source].box.right;
      wire.start_y = layers->y[track->source];
      wire.bend_start_x = wire.bend_end_x = wire.start_x + GAIN_TURN_LEAD;
      return wire;
    }

  wire.start_x = graph->wires[wire.previous].end_x;
  wire.start_y = graph->wires[wire.previous].end_y;
  wire.bend_start_x = column[1].label_left;
  wire.bend_end_x = column->right;
  return wire;
}

static void
route_returns (const GainLayers *layers, const Column *columns)
{
  GainGraph *graph = layers->graph;
  guint first_wire = graph->n_wires;

  for (const GainTrack *track = layers->tracks; track != NULL && track < layers->tracks + layers->n_tracks;
       track++)
    graph->wires[graph->n_wires++] = route_track (layers, columns, track, first_wire);

  for (guint edge = 0; edge < graph->n_edges; edge++)
    if (gain_edge_takes_track (&graph->edges[edge]))
      {
        guint previous = first_wire + layers->track_of_edge[edge];
        GainPoint start = { graph->wires[previous].end_x, graph->wires[previous].end_y };
        GainPoint end = gain_graph_get_edge_end (graph, edge);

        graph->edges[edge].wire = graph->n_wires;
        graph->wires[graph->n_wires++] = (GainWire){ start.x,
                                                     start.x,
                                                     start.x,
                                                     end.x,
                                                     start.y,
                                                     end.y,
                                                     graph->edges[edge].from,
                                                     previous,
                                                     .reach = -GAIN_TURN_RADIUS,
                                                     .laid = true,
                                                     .returns = true,
                                                     .shape = GAIN_WIRE_TURN };
      }
}

static void
route_stubs (const GainLayers *layers, const Column *columns)
{
  GainGraph *graph = layers->graph;

  for (GainEdge *edge = graph->edges; edge != NULL && edge < graph->edges + graph->n_edges; edge++)
    if (edge->cut)
      {
        const Column *column = &columns[layers->layer[edge->to]];
        double x = column->label_left - LABEL_INSET;
        double y = layers->y[edge->to] + edge->port_offset;

        edge->wire = graph->n_wires;
        graph->wires[graph->n_wires++] = (GainWire){ x, x, x, column->left, y, y, edge->from, GAIN_NONE };
      }
}

void
gain_layout_graph (GainGraph *graph)
{
  g_autoptr (GainLayers) layers = gain_layers_new (graph);
  g_autofree Column *columns = NULL;

  gain_layers_order (layers);
  gain_layers_nest_tracks (layers);
  assign_ports (layers);
  gain_layers_place (layers);
  columns = place_columns (layers);
  place_cards (layers, columns);

  graph->n_wires = 0;
  graph->wires = g_renew (GainWire, graph->wires,
                          layers->n_vertices - graph->n_nodes + layers->n_tracks + graph->n_edges);
  route_links (layers, columns);
  route_returns (layers, columns);
  route_stubs (layers, columns);
  g_clear_pointer (&graph->laid_wires, g_free);
  gain_graph_count_users (graph);
  gain_graph_reindex (graph);
  if (graph->node_of_part != NULL && graph->whole_nodes == NULL)
    gain_arrange_as_saved (graph);
}
