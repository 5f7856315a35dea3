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

  reached[self->node] = true;
  pending[n_pending++] = self->node;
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
gain_highlight_new (const GainGraph *graph, guint node)
{
  GainHighlight *self = g_new (GainHighlight, 1);

  *self = (GainHighlight){ .node = node,
                           .lit_nodes = g_new0 (bool, graph->n_nodes),
                           .lit_wires = g_new0 (bool, graph->n_wires) };
  spread (self, graph, true);
  spread (self, graph, false);

  return self;
}

void
gain_highlight_free (GainHighlight *self)
{
  g_free (self->lit_wires);
  g_free (self->lit_nodes);
  g_free (self);
}
