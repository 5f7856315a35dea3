#include "drawing/gain-layers-private.h"

#include "drawing/gain-loops-private.h"

/* Lanes can number the square of the cells, so they are rationed. */
#define LANES_PER_NODE 2
#define SPARE_LANES 50000

static bool
runs_forward (const GainEdge *edge)
{
  return edge->from != GAIN_NONE && !edge->cut && !edge->returns;
}

static guint
count_edges_at (const GainGraph *graph, guint node)
{
  return graph->nodes[node].n_edges + graph->first_leaving[node + 1] - graph->first_leaving[node];
}

/* The far end of @node's edge @number, of those that enter and then those that leave it, if that end must
 * stand further right. Else GAIN_NONE. */
static guint
find_follower (const GainGraph *graph, guint node, guint number)
{
  guint n_entering = graph->nodes[node].n_edges;
  const GainEdge *edge;

  if (number < n_entering)
    {
      edge = &graph->edges[graph->nodes[node].first_edge + number];
      return edge->returns && edge->from != node ? edge->from : GAIN_NONE;
    }

  edge = &graph->edges[graph->leaving[graph->first_leaving[node] + number - n_entering]];
  return edge->returns ? GAIN_NONE : edge->to;
}

/* Returns the nodes, each before its followers, and gives each the first layer that it can have. */
static guint *
sort_nodes (const GainGraph *graph, guint *layer)
{
  guint *sorted = g_new0 (guint, graph->n_nodes);
  g_autofree guint *n_awaited = g_new0 (guint, graph->n_nodes);
  guint n_sorted = 0;

  for (guint i = 0; i < graph->n_edges; i++)
    {
      const GainEdge *edge = &graph->edges[i];

      if (edge->from != GAIN_NONE && edge->from != edge->to)
        n_awaited[edge->returns ? edge->from : edge->to]++;
    }
  for (guint node = 0; node < graph->n_nodes; node++)
    if (n_awaited[node] == 0)
      sorted[n_sorted++] = node;

  for (guint i = 0; i < n_sorted; i++)
    for (guint k = 0; k < count_edges_at (graph, sorted[i]); k++)
      {
        guint follower = find_follower (graph, sorted[i], k);

        if (follower == GAIN_NONE)
          continue;
        layer[follower] = MAX (layer[follower], layer[sorted[i]] + 1);
        if (--n_awaited[follower] == 0)
          sorted[n_sorted++] = follower;
      }

  return sorted;
}

/* What has no follower stands as far left as it can. All else stands just before its first one, so that
 * inputs and constants are beside the cells that need them. */
static guint *
assign_layers (const GainGraph *graph)
{
  guint *layer = g_new0 (guint, graph->n_nodes);
  g_autofree guint *sorted = sort_nodes (graph, layer);

  for (guint i = graph->n_nodes; i-- > 0;)
    {
      guint node = sorted[i];
      guint first_layer = G_MAXUINT;

      for (guint k = 0; k < count_edges_at (graph, node); k++)
        {
          guint follower = find_follower (graph, node, k);

          if (follower != GAIN_NONE)
            first_layer = MIN (first_layer, layer[follower]);
        }
      if (first_layer != G_MAXUINT)
        layer[node] = first_layer - 1;
    }

  return layer;
}

static guint
layers_passed (const GainLayers *self, const GainEdge *edge)
{
  guint from = self->layer[edge->from];
  guint to = self->layer[edge->to];

  return from == to ? 0 : MAX (from, to) - MIN (from, to) - 1;
}

/* Cuts the edges that pass more than @longest layers, and counts each node's forward lanes. Returns the most
 * lanes that there can be, those that lead back included. */
static guint64
count_lanes (GainLayers *self, guint longest, guint *n_lanes)
{
  GainGraph *graph = self->graph;
  guint64 total = 0;

  for (guint node = 0; node < graph->n_nodes; node++)
    {
      guint n_back = 0;

      n_lanes[node] = 0;
      for (guint i = graph->first_leaving[node]; i < graph->first_leaving[node + 1]; i++)
        {
          GainEdge *edge = &graph->edges[graph->leaving[i]];
          guint *count = edge->returns ? &n_back : &n_lanes[node];

          edge->cut = layers_passed (self, edge) > longest;
          if (!edge->cut)
            *count = MAX (*count, layers_passed (self, edge));
        }
      total += n_lanes[node] + n_back;
    }

  return total;
}

static void
make_room (GainLayers *self, gsize n_lanes)
{
  const GainGraph *graph = self->graph;
  gsize n_returns = 0;

  for (guint i = 0; i < graph->n_edges; i++)
    n_returns += graph->edges[i].returns;

  self->layer = g_renew (guint, self->layer, graph->n_nodes + n_lanes);
  self->links = g_new (GainLink, graph->n_edges + n_lanes);
  self->tracks = g_new (GainTrack, n_returns > 0 ? 2 * n_returns + n_lanes : 0);
  self->track_of_edge = g_new0 (guint, graph->n_edges);
  self->n_flanking = g_malloc0_n (graph->n_nodes, sizeof *self->n_flanking);
  self->n_vertices = graph->n_nodes;
}

static void
add_lanes_and_links (GainLayers *self)
{
  GainGraph *graph = self->graph;
  g_autofree guint *n_lanes = g_new0 (guint, graph->n_nodes + 1);
  g_autofree guint *first_lane = g_new (guint, graph->n_nodes);
  guint longest = graph->n_nodes;
  guint64 total;

  while ((total = count_lanes (self, longest, n_lanes))
         > (guint64) LANES_PER_NODE * graph->n_nodes + SPARE_LANES)
    longest /= 2;
  make_room (self, total);

  for (guint node = 0; node < graph->n_nodes; node++)
    {
      first_lane[node] = self->n_vertices;
      for (guint i = 0; i < n_lanes[node]; i++)
        {
          guint lane = self->n_vertices++;

          self->layer[lane] = self->layer[node] + i + 1;
          self->links[self->n_links++] = (GainLink){ i == 0 ? node : lane - 1, lane, GAIN_NONE, GAIN_NONE };
        }
    }

  for (guint i = 0; i < graph->n_edges; i++)
    if (runs_forward (&graph->edges[i]))
      {
        const GainEdge *edge = &graph->edges[i];
        guint passed = layers_passed (self, edge);

        self->links[self->n_links++] =
            (GainLink){ passed == 0 ? edge->from : first_lane[edge->from] + passed - 1, edge->to, i,
                        GAIN_NONE };
      }
}

static void
list_neighbours (GainLayers *self, GainSide side)
{
  GainNeighbours *list = &self->sides[side];
  bool before = side == GAIN_SIDE_BEFORE;

  list->first = g_new0 (guint, self->n_vertices + 2);
  list->links = g_new (guint, self->n_links);
  list->vertices = g_new (guint, self->n_links);
  list->drops = g_new0 (float, self->n_links);

  for (guint i = 0; i < self->n_links; i++)
    list->first[(before ? self->links[i].to : self->links[i].from) + 2]++;
  for (guint vertex = 0; vertex < self->n_vertices; vertex++)
    list->first[vertex + 2] += list->first[vertex + 1];
  for (guint i = 0; i < self->n_links; i++)
    {
      guint entry = list->first[(before ? self->links[i].to : self->links[i].from) + 1]++;

      list->links[entry] = i;
      list->vertices[entry] = before ? self->links[i].from : self->links[i].to;
    }
}

static void
fill_layers (GainLayers *self)
{
  for (guint vertex = 0; vertex < self->n_vertices; vertex++)
    self->n_layers = MAX (self->n_layers, self->layer[vertex] + 1);

  self->first_place = g_new0 (guint, self->n_layers + 2);
  self->order = g_new (guint, self->n_vertices);
  self->place = g_new (guint, self->n_vertices);

  for (guint vertex = 0; vertex < self->n_vertices; vertex++)
    self->first_place[self->layer[vertex] + 2]++;
  for (guint layer = 0; layer < self->n_layers; layer++)
    self->first_place[layer + 2] += self->first_place[layer + 1];
  for (guint vertex = 0; vertex < self->n_vertices; vertex++)
    {
      self->place[vertex] = self->first_place[self->layer[vertex] + 1]++;
      self->order[self->place[vertex]] = vertex;
    }
}

GainLayers *
gain_layers_new (GainGraph *graph)
{
  GainLayers *self = g_new0 (GainLayers, 1);

  self->graph = graph;
  gain_graph_choose_returns (graph);
  self->layer = assign_layers (graph);
  add_lanes_and_links (self);
  gain_layers_add_tracks (self);
  list_neighbours (self, GAIN_SIDE_BEFORE);
  list_neighbours (self, GAIN_SIDE_AFTER);
  fill_layers (self);
  self->y = g_new0 (double, self->n_vertices);

  return self;
}

void
gain_layers_free (GainLayers *self)
{
  for (int side = 0; side < GAIN_N_SIDES; side++)
    {
      g_free (self->sides[side].first);
      g_free (self->sides[side].links);
      g_free (self->sides[side].vertices);
      g_free (self->sides[side].drops);
    }
  g_free (self->y);
  g_free (self->place);
  g_free (self->order);
  g_free (self->first_place);
  g_free (self->n_flanking);
  g_free (self->track_of_edge);
  g_free (self->tracks);
  g_free (self->links);
  g_free (self->layer);
  g_free (self);
}
