#include "drawing/gain-match-private.h"

static guint *
new_unmatched (guint count)
{
  return memset (g_new (guint, count + 1), 0xff, (count + 1) * sizeof (guint));
}

/* By net of @netlist: the card with its name and kind, or GAIN_NONE. */
static guint *
match_names (const GainGraph *graph, const GainNetlist *netlist)
{
  guint *nodes = new_unmatched (netlist->n_nets);

  for (guint node = 0; node < graph->n_nodes; node++)
    {
      guint net = gain_node_is_output (&graph->nodes[node])
                      ? GAIN_NO_NET
                      : gain_netlist_find_net (netlist, graph->nodes[node].name);

      if (net != GAIN_NO_NET && netlist->nets[net].kind == graph->nodes[node].kind)
        nodes[net] = node;
    }

  return nodes;
}

/* Of several nets that carry a multiple of a cell's value, the one with its name is shown, or else the last.
 */
static void
match_cells (GainReadings *self, const GainGraph *graph, const GainOrigin *origins)
{
  const GainNetlist *circuit = self->schedule->program->circuit;
  const GainNetlist *named = origins != NULL ? self->schedule->source : circuit;
  g_autofree guint *nodes = match_names (graph, named);

  for (guint net = 0; net < circuit->n_nets; net++)
    {
      GainOrigin origin = origins != NULL ? origins[net] : (GainOrigin){ net, 1, 0 };
      guint node = origin.net < named->n_nets ? nodes[origin.net] : GAIN_NONE;

      self->nodes[net] = node;
      if (node == GAIN_NONE || origin.factor == 0 || origin.shift != 0)
        continue;

      if (self->nets[node] == GAIN_NO_NET
          || !g_str_equal (circuit->nets[self->nets[node]].id, graph->nodes[node].name))
        {
          self->nets[node] = net;
          self->factors[node] = origin.factor;
        }
    }
}

static void
match_outputs (GainReadings *self, const GainGraph *graph)
{
  const GainNetlist *circuit = self->schedule->program->circuit;
  g_autoptr (GHashTable) by_id = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < circuit->n_outputs; i++)
    g_hash_table_insert (by_id, (char *) circuit->outputs[i].id, &circuit->outputs[i]);

  for (guint node = 0; node < graph->n_nodes; node++)
    {
      const GainOutput *output = gain_node_is_output (&graph->nodes[node])
                                     ? g_hash_table_lookup (by_id, graph->nodes[node].name)
                                     : NULL;

      if (output != NULL)
        {
          self->outputs[node] = (guint) (output - circuit->outputs);
          self->nets[node] = output->net;
          self->factors[node] = 1;
        }
    }
}

static void
match_edges (GainReadings *self, const GainGraph *graph)
{
  const GainNetlist *circuit = self->schedule->program->circuit;

  for (guint i = 0; i < graph->n_edges; i++)
    {
      const GainEdge *edge = &graph->edges[i];
      const GainNet *cell;

      if (edge->from == GAIN_NONE || self->nets[edge->to] == GAIN_NO_NET
          || gain_node_is_output (&graph->nodes[edge->to]))
        continue;

      cell = &circuit->nets[self->nets[edge->to]];
      if (cell->kind == graph->nodes[edge->to].kind && edge->operand < cell->n_operands
          && self->nodes[gain_net_operand (circuit, cell, edge->operand)] == edge->from)
        self->slots[i] = cell->first + edge->operand;
    }
}

void
gain_readings_match (GainReadings *self, const GainGraph *graph, bool shows_circuit)
{
  self->nets = new_unmatched (graph->n_nodes);
  self->outputs = new_unmatched (graph->n_nodes);
  self->slots = new_unmatched (graph->n_edges);
  self->nodes = new_unmatched (self->schedule->program->circuit->n_nets);
  self->factors = g_new0 (double, graph->n_nodes + 1);

  match_cells (self, graph, shows_circuit ? NULL : self->schedule->origins);
  match_outputs (self, graph);
  match_edges (self, graph);
}
