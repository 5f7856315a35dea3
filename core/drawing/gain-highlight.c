#include "drawing/gain-highlight-private.h"

static void
light_edge (GainHighlight *self, const GainGraph *graph, const GainEdge *edge)
{
  for (guint wire = edge->wire; wire != GAIN_NONE && !self->lit_wires[wire];
       wire = graph->wires[wire].previous)
    self->lit_wires[wire] = true;
}

static void
spread (GainHighlight *self, const GainGraph *graph, bool upstream)
{
  g_autofree bool *reached = g_new0 (bool, graph->n_nodes);
  g_autofree guint *pending = g_new (guint, graph->n_nodes);
  guint n_pending = 0;

  for (guint i = 0; i < self->chosen->len; i++)
    {
      pending[n_pending] = g_array_index (self->chosen, guint, i);
      reached[pending[n_pending++]] = true;
    }

  while (n_pending > 0)
    {
      guint node = pending[--n_pending];
      guint first = upstream ? graph->nodes[node].first_edge : graph->first_leaving[node];
      guint end = upstream ? first + graph->nodes[node].n_edges : graph->first_leaving[node + 1];

      self->lit_nodes[node] = true;
      for (guint i = first; i < end; i++)
        {
          const GainEdge *edge = &graph->edges[upstream ? i : graph->leaving[i]];
          guint next = upstream ? edge->from : edge->to;

          light_edge (self, graph, edge);
          if (next != GAIN_NONE && !reached[next])
            {
              reached[next] = true;
              pending[n_pending++] = next;
            }
        }
    }
}

GainHighlight *
gain_highlight_new (const GainGraph *graph, const guint *nodes, guint n_nodes)
{
  GainHighlight *self = g_new (GainHighlight, 1);

  *self = (GainHighlight){
    .node = n_nodes > 0 ? nodes[n_nodes - 1] : GAIN_NONE,
    .chosen = g_array_new (FALSE, FALSE, sizeof (guint)),
    .chosen_nodes = g_new0 (bool, graph->n_nodes + 1),
    .lit_nodes = g_new0 (bool, graph->n_nodes + 1),
    .lit_wires = g_new0 (bool, graph->n_wires + 1),
  };

  for (guint i = 0; i < n_nodes; i++)
    if (!self->chosen_nodes[nodes[i]])
      {
        self->chosen_nodes[nodes[i]] = true;
        g_array_append_val (self->chosen, nodes[i]);
      }

  spread (self, graph, true);
  spread (self, graph, false);
  return self;
}

void
gain_highlight_light_path (GainHighlight *self,
                           const GainGraph *graph,
                           const GainReadings *readings,
                           const GArray *nets)
{
  memcpy (self->lit_nodes, self->chosen_nodes, graph->n_nodes * sizeof (bool));
  memset (self->lit_wires, 0, graph->n_wires * sizeof (bool));

  for (guint i = 0; readings != NULL && i < nets->len; i++)
    {
      guint net = g_array_index (nets, guint, i);

      if (net < readings->schedule->program->circuit->n_nets && readings->nodes[net] != GAIN_NONE)
        self->lit_nodes[readings->nodes[net]] = true;
    }

  for (const GainEdge *edge = graph->edges; edge != NULL && edge < graph->edges + graph->n_edges; edge++)
    if (edge->from != GAIN_NONE && self->lit_nodes[edge->from] && self->lit_nodes[edge->to])
      light_edge (self, graph, edge);
}

void
gain_highlight_free (GainHighlight *self)
{
  g_array_unref (self->chosen);
  g_free (self->chosen_nodes);
  g_free (self->lit_wires);
  g_free (self->lit_nodes);
  g_free (self);
}
