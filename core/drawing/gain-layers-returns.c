/* The ways back: which tracks there are, and on which side of its card each one runs. */
#include "drawing/gain-layers-private.h"

#define MAX_VOTES 16 /* of a card's forward links, so that a hub takes no quadratic time */

static int
compare_readers (const void *a, const void *b, void *data)
{
  const GainLayers *layers = data;
  guint first = layers->layer[layers->graph->edges[*(const guint *) a].to];
  guint second = layers->layer[layers->graph->edges[*(const guint *) b].to];

  return (first < second) - (first > second);
}

static guint
add_track (GainLayers *self, guint vertex, guint source, guint feeder)
{
  self->tracks[self->n_tracks] = (GainTrack){ .vertex = vertex, .source = source, .feeder = feeder };
  if (feeder != GAIN_NONE)
    self->links[self->n_links++] =
        (GainLink){ vertex, self->tracks[feeder].vertex, GAIN_NONE, self->n_tracks };

  return self->n_tracks++;
}

/* @edges lead back from @source, the nearest reader first. The net goes on from a reader's track where it
 * has one, and so takes a lane only in the other layers. */
static void
add_tracks_of_net (GainLayers *self, guint source, const GArray *edges)
{
  guint layer = self->layer[source];
  guint latest = add_track (self, source, source, GAIN_NONE);
  guint feeder = GAIN_NONE;

  for (guint i = 0; i < edges->len; i++)
    {
      guint edge = g_array_index (edges, guint, i);
      guint reader = self->graph->edges[edge].to;

      for (; layer > self->layer[reader] + 1; layer--)
        {
          self->layer[self->n_vertices] = layer - 1;
          latest = add_track (self, self->n_vertices++, source, latest);
        }
      if (layer > self->layer[reader])
        {
          feeder = latest;
          layer--;
        }

      if (self->tracks[latest].vertex != reader)
        latest = add_track (self, reader, source, feeder);
      self->tracks[latest].n_edges++;
      self->track_of_edge[edge] = latest;
    }
}

void
gain_layers_add_tracks (GainLayers *self)
{
  const GainGraph *graph = self->graph;
  g_autoptr (GArray) edges = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint node = 0; node < graph->n_nodes; node++)
    {
      for (guint i = graph->first_leaving[node]; i < graph->first_leaving[node + 1]; i++)
        if (gain_edge_takes_track (&graph->edges[graph->leaving[i]]))
          g_array_append_val (edges, graph->leaving[i]);
      if (edges->len == 0)
        continue;

      g_array_sort_with_data (edges, compare_readers, self);
      add_tracks_of_net (self, node, edges);
      g_array_set_size (edges, 0);
    }
}

/* How many more of @card's forward links on @side would be crossed on the way to @vertex from above the card
 * than from below it. */
static int
count_votes (const GainLayers *self, guint card, GainSide side, guint vertex)
{
  const GainNeighbours *others = &self->sides[side];
  int votes = 0;

  for (guint i = others->first[card]; i < MIN (others->first[card + 1], others->first[card] + MAX_VOTES); i++)
    if (self->links[others->links[i]].track == GAIN_NONE)
      votes += (self->place[vertex] > self->place[others->vertices[i]])
               - (self->place[vertex] < self->place[others->vertices[i]]);

  return votes;
}

/* How many more tracks run above the card of a net's first track, and the next one's, than below them. */
static int
count_imbalance (const GainLayers *self, guint first)
{
  int imbalance = 0;

  for (guint i = first; i < MIN (first + 2, self->n_tracks); i++)
    if (self->tracks[i].source == self->tracks[first].source)
      imbalance += (int) gain_layers_count_tracks (self, self->tracks[i].vertex, GAIN_ABOVE)
                   - (int) gain_layers_count_tracks (self, self->tracks[i].vertex, GAIN_BELOW);

  return imbalance;
}

static void
put_beside_card (GainLayers *self, GainTrack *track, GainFlank flank)
{
  track->flank = flank;
  if (!gain_layers_is_lane (self, track->vertex))
    self->n_flanking[track->vertex][flank]++;
}

static bool
is_self_loop_only (const GainLayers *self, guint track)
{
  return self->tracks[track].feeder == GAIN_NONE
         && (track + 1 == self->n_tracks || self->tracks[track + 1].feeder == GAIN_NONE);
}

/* By track: above 0 if it crosses less below its card. One that does not care sides with the next. */
static int *
hold_vote (const GainLayers *self)
{
  int *votes = g_new0 (int, self->n_tracks);

  for (const GainLink *link = self->links; link != NULL && link < self->links + self->n_links; link++)
    if (link->track != GAIN_NONE)
      {
        votes[link->track] += count_votes (self, link->from, GAIN_SIDE_AFTER, link->to);
        votes[self->tracks[link->track].feeder] += count_votes (self, link->to, GAIN_SIDE_BEFORE, link->from);
      }

  for (guint i = self->n_tracks; i-- > 0;)
    if (self->tracks[i].feeder != GAIN_NONE && votes[self->tracks[i].feeder] == 0)
      votes[self->tracks[i].feeder] = votes[i];

  return votes;
}

/* Where it saves no crossing, a way back keeps to its side; a new one takes the emptier, or else runs below,
 * as in a block diagram. Loops round a single card come last, and prefer the top. */
static void
choose_flanks (GainLayers *self)
{
  g_autofree int *votes = hold_vote (self);

  for (guint i = 0; i < self->n_tracks; i++)
    {
      GainTrack *track = &self->tracks[i];

      if (votes[i] != 0)
        put_beside_card (self, track, votes[i] > 0 ? GAIN_BELOW : GAIN_ABOVE);
      else if (track->feeder != GAIN_NONE)
        put_beside_card (self, track, self->tracks[track->feeder].flank);
      else if (!is_self_loop_only (self, i))
        put_beside_card (self, track, count_imbalance (self, i) >= 0 ? GAIN_BELOW : GAIN_ABOVE);
    }

  for (guint i = 0; i < self->n_tracks; i++)
    if (is_self_loop_only (self, i))
      put_beside_card (self, &self->tracks[i], count_imbalance (self, i) > 0 ? GAIN_BELOW : GAIN_ABOVE);
}

/* It rises outward from the card. The card's own net is innermost, and the rest lie as they arrive. */
static gint64
nesting_key (const GainLayers *self, const GainTrack *track)
{
  gint64 place;

  if (track->feeder == GAIN_NONE)
    return G_MININT64;

  place = self->place[self->tracks[track->feeder].vertex];
  return (track->flank == GAIN_BELOW ? place : -place) * self->n_layers + self->layer[track->source];
}

static int
compare_nesting (const void *a, const void *b, void *data)
{
  const GainLayers *layers = data;
  gint64 first = nesting_key (layers, &layers->tracks[*(const guint *) a]);
  gint64 second = nesting_key (layers, &layers->tracks[*(const guint *) b]);

  return (first > second) - (first < second);
}

void
gain_layers_nest_tracks (GainLayers *self)
{
  g_autofree guint *sorted = NULL;

  if (self->n_tracks == 0)
    return;

  choose_flanks (self);
  sorted = g_new (guint, self->n_tracks);
  for (guint i = 0; i < self->n_tracks; i++)
    sorted[i] = i;
  g_qsort_with_data (sorted, (int) self->n_tracks, sizeof *sorted, compare_nesting, self);

  memset (self->n_flanking, 0, self->graph->n_nodes * sizeof *self->n_flanking);
  for (guint i = 0; i < self->n_tracks; i++)
    {
      GainTrack *track = &self->tracks[sorted[i]];

      if (!gain_layers_is_lane (self, track->vertex))
        {
          GainBox box = self->graph->nodes[track->vertex].box;

          track->rank = self->n_flanking[track->vertex][track->flank]++;
          track->offset = ((box.bottom - box.top) / 2 + gain_track_clearance (track->rank))
                          * (track->flank == GAIN_BELOW ? 1 : -1);
        }
    }
}
