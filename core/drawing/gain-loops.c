#include "drawing/gain-loops-private.h"

static bool
reads_ahead (const GainGraph *graph)
{
  for (const GainEdge *edge = graph->edges; edge != NULL && edge < graph->edges + graph->n_edges; edge++)
    if (edge->from != GAIN_NONE && edge->from >= edge->to)
      return true;

  return false;
}

/* In the order in which a depth-first search upstream finishes with them. */
static guint *
sort_upstream (const GainGraph *graph)
{
  guint *sorted = g_new0 (guint, graph->n_nodes);
  g_autofree guint *path = g_new (guint, graph->n_nodes);
  g_autofree guint *n_followed = g_new0 (guint, graph->n_nodes);
  g_autofree bool *entered = g_new0 (bool, graph->n_nodes);
  guint n_sorted = 0;

  for (guint root = 0; root < graph->n_nodes; root++)
    {
      guint depth = entered[root] ? 0 : 1;

      path[0] = root;
      while (depth > 0)
        {
          guint node = path[depth - 1];
          guint from;

          entered[node] = true;
          if (n_followed[node] == graph->nodes[node].n_edges)
            {
              sorted[n_sorted++] = node;
              depth--;
              continue;
            }

          from = graph->edges[graph->nodes[node].first_edge + n_followed[node]++].from;
          if (from != GAIN_NONE && !entered[from])
            path[depth++] = from;
        }
    }

  return sorted;
}

/* By node: a number, from 1, that it shares with those that it both feeds and is fed by. After Kosaraju. */
static guint *
find_components (const GainGraph *graph)
{
  guint *component = g_new0 (guint, graph->n_nodes);
  g_autofree guint *sorted = sort_upstream (graph);
  g_autofree guint *pending = g_new (guint, graph->n_nodes);

  for (guint number = graph->n_nodes; number > 0; number--)
    {
      guint n_pending = 1;

      pending[0] = sorted[number - 1];
      if (component[pending[0]] != 0)
        continue;

      component[pending[0]] = number;
      while (n_pending > 0)
        {
          guint node = pending[--n_pending];

          for (guint i = graph->first_leaving[node]; i < graph->first_leaving[node + 1]; i++)
            {
              guint to = graph->edges[graph->leaving[i]].to;

              if (component[to] == 0)
                {
                  component[to] = number;
                  pending[n_pending++] = to;
                }
            }
        }
    }

  return component;
}

void
gain_graph_mark_loops (GainGraph *self)
{
  g_autofree guint *component = reads_ahead (self) ? find_components (self) : NULL;

  for (GainEdge *edge = self->edges; edge != NULL && edge < self->edges + self->n_edges; edge++)
    edge->looped =
        component != NULL && edge->from != GAIN_NONE && component[edge->from] == component[edge->to];
}

/* A node on a loop, while the nodes are taken in the order of the signal. Only the edges that join it to
 * others on its loops that are yet to be taken are counted. */
typedef struct
{
  int n_operands;
  int n_readers;
  bool integrates;
  GSequenceIter *place; /* in the queue; NULL once it is taken */
} Waiter;

/* First those that wait for nothing, then integrators. Among these, as Eades, Lin and Smyth have it, the one
 * that frees the most edges for those that it turns back. */
static int
compare_waiters (const void *first, const void *second, void *unused)
{
  const Waiter *a = first;
  const Waiter *b = second;

  if ((a->n_operands == 0) != (b->n_operands == 0))
    return a->n_operands == 0 ? -1 : 1;
  if (a->integrates != b->integrates)
    return a->integrates ? -1 : 1;
  if (a->n_operands - a->n_readers != b->n_operands - b->n_readers)
    return (a->n_operands - a->n_readers) - (b->n_operands - b->n_readers);

  return (a > b) - (a < b);
}

static void
take (GainGraph *graph, Waiter *waiters, guint node)
{
  GainEdge *edges = graph->edges + graph->nodes[node].first_edge;

  g_clear_pointer (&waiters[node].place, g_sequence_remove);
  for (GainEdge *edge = edges; edge != NULL && edge < edges + graph->nodes[node].n_edges; edge++)
    if (edge->looped && waiters[edge->from].place != NULL)
      {
        edge->returns = true;
        waiters[edge->from].n_readers--;
        g_sequence_sort_changed (waiters[edge->from].place, compare_waiters, NULL);
      }

  for (guint i = graph->first_leaving[node]; i < graph->first_leaving[node + 1]; i++)
    {
      const GainEdge *edge = &graph->edges[graph->leaving[i]];

      if (edge->looped && waiters[edge->to].place != NULL)
        {
          waiters[edge->to].n_operands--;
          g_sequence_sort_changed (waiters[edge->to].place, compare_waiters, NULL);
        }
    }
}

void
gain_graph_choose_returns (GainGraph *self)
{
  g_autofree Waiter *waiters = g_new0 (Waiter, self->n_nodes + 1);
  g_autoptr (GSequence) queue = g_sequence_new (NULL);

  for (GainEdge *edge = self->edges; edge != NULL && edge < self->edges + self->n_edges; edge++)
    {
      edge->returns = edge->from == edge->to;
      if (edge->looped && !edge->returns)
        {
          waiters[edge->to].n_operands++;
          waiters[edge->from].n_readers++;
        }
    }

  for (guint node = 0; node < self->n_nodes; node++)
    if (waiters[node].n_operands > 0)
      {
        waiters[node].integrates = gain_node_integrates (&self->nodes[node]);
        waiters[node].place = g_sequence_insert_sorted (queue, &waiters[node], compare_waiters, NULL);
      }

  while (!g_sequence_is_empty (queue))
    take (self, waiters, (guint) ((Waiter *) g_sequence_get (g_sequence_get_begin_iter (queue)) - waiters));
}
