#include "drawing/gain-layers-private.h"

/* Lanes can number the square of the cells, so they are rationed. */
#define LANES_PER_NODE 2
#define SPARE_LANES 50000

static bool
is_routed (const GainEdge *edge)
{
  return edge->from != GAIN_NONE && !edge->cut;
}

/* Each node after all that feed it, by a depth-first search that cuts the edges which close a loop. */
static guint *
sort_nodes (GainGraph *graph)
{
  guint *sorted = g_new0 (guint, graph->n_nodes);
  g_autofree guint *path = g_new (guint, graph->n_nodes);
  g_autofree guint *n_followed = g_new0 (guint, graph->n_nodes);
  g_autofree bool *entered = g_new0 (bool, graph->n_nodes);
  g_autofree bool *finished = g_new0 (bool, graph->n_nodes);
  guint n_sorted = 0;

  for (guint root = 0; root < graph->n_nodes; root++)
    {
      guint depth = entered[root] ? 0 : 1;

      path[0] = root;
      while (depth > 0)
        {
          guint node = path[depth - 1];
          GainEdge *edge;

          entered[node] = true;
          if (n_followed[node] == graph->nodes[node].n_edges)
            {
              finished[node] = true;
              sorted[n_sorted++] = node;
              depth--;
              continue;
            }

          edge = &graph->edges[graph->nodes[node].first_edge + n_followed[node]++];
          edge->cut = edge->from != GAIN_NONE && entered[edge->from] && !finished[edge->from];
          if (edge->from != GAIN_NONE && !entered[edge->from])
            path[depth++] = edge->from;
        }
    }

  return sorted;
}

/* What nothing reads stands as far left as it can. All else stands just before its first reader, so that
 * inputs and constants are beside the cells that need them. */
static guint *
assign_layers (GainGraph *graph)
{
  g_autofree guint *sorted = sort_nodes (graph);
  guint *layer = g_new0 (guint, graph->n_nodes);

  for (guint i = 0; i < graph->n_nodes; i++)
    {
      const GainNode *node = &graph->nodes[sorted[i]];

      for (guint edge = node->first_edge; edge < node->first_edge + node->n_edges; edge++)
        if (is_routed (&graph->edges[edge]))
          layer[sorted[i]] = MAX (layer[sorted[i]], layer[graph->edges[edge].from] + 1);
    }

  for (guint i = graph->n_nodes; i-- > 0;)
    {
      guint node = sorted[i];
      guint first_reader = G_MAXUINT;

      for (guint k = graph->first_leaving[node]; k < graph->first_leaving[node + 1]; k++)
        if (is_routed (&graph->edges[graph->leaving[k]]))
          first_reader = MIN (first_reader, layer[graph->edges[graph->leaving[k]].to]);
      if (first_reader != G_MAXUINT)
        layer[node] = first_reader - 1;
    }

  return layer;
}

static guint
layers_passed (const GainLayers *self, const GainEdge *edge)
{
  return self->layer[edge->to] - self->layer[edge->from] - 1;
}

/* Cuts the edges that pass more than @longest layers, and counts each node's lanes. Returns their sum. */
static guint64
count_lanes (GainLayers *self, guint longest, guint *n_lanes)
{
  GainGraph *graph = self->graph;
  guint64 total = 0;

  memset (n_lanes, 0, graph->n_nodes * sizeof *n_lanes);
  for (GainEdge *edge = graph->edges; edge < graph->edges + graph->n_edges; edge++)
    {
      if (is_routed (edge) && layers_passed (self, edge) > longest)
        edge->cut = true;
      if (is_routed (edge))
        n_lanes[edge->from] = MAX (n_lanes[edge->from], layers_passed (self, edge));
    }

  for (guint node = 0; node < graph->n_nodes; node++)
    total += n_lanes[node];

  return total;
}

static void
add_lanes_and_links (GainLayers *self)
{
  GainGraph *graph = self->graph;
  g_autofree guint *n_lanes = g_new (guint, graph->n_nodes + 1);
  g_autofree guint *first_lane = g_new (guint, graph->n_nodes);
  guint longest = graph->n_nodes;
  guint64 total;

  while ((total = count_lanes (self, longest, n_lanes))
         > (guint64) LANES_PER_NODE * graph->n_nodes + SPARE_LANES)
    longest /= 2;

  self->layer = g_renew (guint, self->layer, graph->n_nodes + total);
  self->links = g_new (GainLink, graph->n_edges + total);
  self->n_vertices = graph->n_nodes;

  for (guint node = 0; node < graph->n_nodes; node++)
    {
      first_lane[node] = self->n_vertices;
      for (guint i = 0; i < n_lanes[node]; i++)
        {
          guint lane = self->n_vertices++;

          self->layer[lane] = self->layer[node] + i + 1;
          self->links[self->n_links++] = (GainLink){ i == 0 ? node : lane - 1, lane, GAIN_NONE };
        }
    }

  for (guint i = 0; i < graph->n_edges; i++)
    if (is_routed (&graph->edges[i]))
      {
        const GainEdge *edge = &graph->edges[i];
        guint passed = layers_passed (self, edge);

        self->links[self->n_links++] =
            (GainLink){ passed == 0 ? edge->from : first_lane[edge->from] + passed - 1, edge->to, i };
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
  self->layer = assign_layers (graph);
  add_lanes_and_links (self);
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
  g_free (self->links);
  g_free (self->layer);
  g_free (self);
}
