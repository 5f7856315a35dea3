#include "drawing/gain-graph-private.h"

#include "drawing/gain-figure-private.h"
#include "drawing/gain-loops-private.h"

#include <glib/gi18n-lib.h>

#define STUB_NAME_CHARS 10
#define FARTHEST 1e9 /* a saved position may be any number, and the indices count in integers */

static void
list_leaving_edges (GainGraph *self)
{
  self->first_leaving = g_new0 (guint, self->n_nodes + 2);
  self->leaving = g_new (guint, self->n_edges);

  for (guint edge = 0; edge < self->n_edges; edge++)
    if (self->edges[edge].from != GAIN_NONE)
      self->first_leaving[self->edges[edge].from + 2]++;
  for (guint node = 0; node < self->n_nodes; node++)
    self->first_leaving[node + 2] += self->first_leaving[node + 1];
  for (guint edge = 0; edge < self->n_edges; edge++)
    if (self->edges[edge].from != GAIN_NONE)
      self->leaving[self->first_leaving[self->edges[edge].from + 1]++] = edge;
}

static GainBox
natural_box (const GainNode *node)
{
  guint n_ports = gain_node_is_bundled (node) ? 1 : node->n_edges;
  double height = GAIN_CARD_HEIGHT + (gain_node_integrates (node) ? GAIN_STATE_HEIGHT : 0);

  if (gain_node_is_output (node))
    return (GainBox){ 0, 0, GAIN_TAG_WIDTH, GAIN_TAG_HEIGHT };

  if (node->chip)
    return (GainBox){ 0, 0, GAIN_CARD_WIDTH, GAIN_CHIP_HEIGHT };

  return (GainBox){ 0, 0, GAIN_CARD_WIDTH, MAX (height, (n_ports + 0.5) * GAIN_PORT_PITCH) };
}

GainGraph *
gain_graph_new (GainNode *nodes, guint n_nodes, GainEdge *edges, guint n_edges)
{
  GainGraph *self = g_new (GainGraph, 1);
  guint edge = 0;

  *self = (GainGraph){ .n_nodes = n_nodes, .nodes = nodes, .n_edges = n_edges, .edges = edges };
  self->names = g_string_chunk_new (4096);

  for (guint i = 0; i < n_nodes; i++)
    {
      nodes[i].name = g_string_chunk_insert (self->names, nodes[i].name);
      nodes[i].first_edge = edge;
      for (; edge < n_edges && edges[edge].to == i; edge++)
        {
          edges[edge].wire = GAIN_NONE;
          edges[edge].operand = edge - nodes[i].first_edge;
        }
      nodes[i].n_edges = edge - nodes[i].first_edge;
      nodes[i].box = natural_box (&nodes[i]);
    }

  list_leaving_edges (self);
  gain_graph_mark_loops (self);
  return self;
}

GainGraph *
gain_graph_new_for_netlist (const GainNetlist *netlist)
{
  GainNode *nodes = g_new0 (GainNode, netlist->n_nets + netlist->n_outputs);
  GainEdge *edges = g_new0 (GainEdge, netlist->n_slots + netlist->n_outputs);
  guint n_nodes = 0;
  guint n_edges = 0;

  for (guint i = 0; i < netlist->n_nets; i++)
    {
      const GainNet *net = &netlist->nets[i];

      for (guint slot = net->first; slot < net->first + net->n_operands; slot++)
        edges[n_edges++] =
            (GainEdge){ .from = netlist->operands[slot], .to = i, .weight = netlist->weights[slot] };
      nodes[n_nodes++] = (GainNode){ .name = net->id,
                                     .part = GAIN_NO_PART,
                                     .kind = net->kind,
                                     .net = i,
                                     .output = GAIN_NONE,
                                     .range = net->range };
    }

  for (guint i = 0; i < netlist->n_outputs; i++)
    {
      const GainOutput *output = &netlist->outputs[i];

      edges[n_edges++] = (GainEdge){ .from = output->net, .to = n_nodes, .weight = 1 };
      nodes[n_nodes++] =
          (GainNode){ .name = output->id, .part = GAIN_NO_PART, .net = output->net, .output = i };
    }

  return gain_graph_new (nodes, n_nodes, edges, n_edges);
}

static GainNode
node_for_part (const GainPart *part, GainPartId id, guint n_outputs)
{
  return (GainNode){
    .name = part->id,
    .part = id,
    .kind = part->is_output ? GAIN_CELL_INPUT : part->kind,
    .net = GAIN_NO_NET,
    .output = part->is_output ? n_outputs : GAIN_NONE,
    .range = part->range,
    .open = !part->is_output && (part->kind == GAIN_CELL_SUM || part->kind == GAIN_CELL_INTEGRATE),
    .placed = part->placed,
    .saved = { CLAMP (part->x, -FARTHEST, FARTHEST), CLAMP (part->y, -FARTHEST, FARTHEST) },
  };
}

GainGraph *
gain_graph_new_for_design (const GainDesign *design, const GArray *flaws)
{
  guint limit = gain_design_get_id_limit (design);
  guint *node_of_part = g_new (guint, limit + 1);
  GainNode *nodes = g_new0 (GainNode, limit + 1);
  GainEdge *edges;
  GainGraph *self;
  guint n_nodes = 0;
  guint n_edges = 0;
  guint n_outputs = 0;

  for (GainPartId id = 0; id < limit; id++)
    {
      const GainPart *part = gain_design_get_part (design, id);

      node_of_part[id] = part != NULL ? n_nodes : GAIN_NONE;
      if (part == NULL)
        continue;
      nodes[n_nodes++] = node_for_part (part, id, n_outputs);
      n_outputs += part->is_output;
      n_edges += part->n_ports;
    }

  edges = g_new0 (GainEdge, n_edges + 1);
  n_edges = 0;
  for (guint node = 0; node < n_nodes; node++)
    {
      const GainPart *part = gain_design_get_part (design, nodes[node].part);

      for (const GainPort *port = part->ports; port != NULL && port < part->ports + part->n_ports; port++)
        edges[n_edges++] = (GainEdge){ .from = port->from < limit ? node_of_part[port->from] : GAIN_NONE,
                                       .to = node,
                                       .weight = port->weight };
    }

  self = gain_graph_new (nodes, n_nodes, edges, n_edges);
  self->node_of_part = node_of_part;
  self->part_limit = limit;
  for (guint i = 0; flaws != NULL && i < flaws->len; i++)
    {
      guint node = gain_graph_node_of_part (self, g_array_index (flaws, GainFlaw, i).part);

      if (node != GAIN_NONE)
        nodes[node].flawed = true;
    }

  return self;
}

guint
gain_graph_node_of_part (const GainGraph *self, GainPartId part)
{
  return part < self->part_limit ? self->node_of_part[part] : GAIN_NONE;
}

void
gain_graph_free (GainGraph *self)
{
  g_clear_pointer (&self->node_index, gain_box_index_free);
  g_clear_pointer (&self->wire_index, gain_box_index_free);
  g_string_chunk_free (self->names);
  g_free (self->node_of_part);
  g_free (self->whole_nodes);
  g_free (self->laid_wires);
  g_free (self->wires);
  g_free (self->leaving);
  g_free (self->first_leaving);
  g_free (self->edges);
  g_free (self->nodes);
  g_free (self);
}

bool
gain_graph_shows (const GainGraph *self, const GainNetlist *netlist)
{
  if (self->n_nodes != netlist->n_nets + netlist->n_outputs
      || self->n_edges != netlist->n_slots + netlist->n_outputs)
    return false;

  for (guint i = 0; i < netlist->n_nets; i++)
    if (gain_node_is_output (&self->nodes[i]) || self->nodes[i].kind != netlist->nets[i].kind
        || self->nodes[i].n_edges != netlist->nets[i].n_operands)
      return false;
  for (guint slot = 0; slot < netlist->n_slots; slot++)
    if (self->edges[slot].from != netlist->operands[slot])
      return false;
  for (guint i = 0; i < netlist->n_outputs; i++)
    if (self->nodes[netlist->n_nets + i].output != i
        || self->nodes[netlist->n_nets + i].net != netlist->outputs[i].net)
      return false;

  return true;
}

void
gain_graph_reindex (GainGraph *self)
{
  g_autofree GainBox *boxes = g_new (GainBox, MAX (self->n_nodes, self->n_wires));

  g_clear_pointer (&self->node_index, gain_box_index_free);
  for (guint i = 0; i < self->n_nodes; i++)
    boxes[i] = self->nodes[i].box;
  self->node_index = gain_box_index_new (boxes, self->n_nodes);

  g_clear_pointer (&self->wire_index, gain_box_index_free);
  for (guint i = 0; i < self->n_wires; i++)
    boxes[i] = gain_wire_get_box (&self->wires[i]);
  self->wire_index = gain_box_index_new (boxes, self->n_wires);
  gain_graph_update_bounds (self);
}

void
gain_graph_update_bounds (GainGraph *self)
{
  self->bounds = gain_box_union (gain_box_index_get_bounds (self->node_index),
                                 gain_box_index_get_bounds (self->wire_index));
  if (self->n_nodes == 0)
    self->bounds = (GainBox){ 0 };
}

/* The layout orders ports so that wires do not cross, so an operand's place does not tell its part. */
static char *
dup_operand_label (const GainNode *node, guint operand, double weight)
{
  if (gain_node_is_output (node))
    return NULL;

  if (gain_cell_info (node->kind)->weighted)
    {
      g_autofree char *number = gain_figure_number (weight, 3);

      return g_strconcat ("×", number, NULL);
    }

  if (node->kind == GAIN_CELL_DIV && operand == 1)
    /* Translators: a few letters on the wire that a cell divides by. */
    return g_strdup (C_ ("div operand", "divisor"));
  if (node->kind != GAIN_CELL_SELECT)
    return NULL;

  if (operand == GAIN_SELECT_TEST)
    /* Translators: a few letters on the wire whose sign chooses between two others. */
    return g_strdup (C_ ("select operand", "test"));

  return g_strdup (operand == GAIN_SELECT_NEGATIVE ? "< 0" : "≥ 0");
}

char *
gain_graph_dup_edge_label (const GainGraph *self, guint edge)
{
  const GainEdge *labelled = &self->edges[edge];
  const GainNode *node = &self->nodes[labelled->to];
  g_autofree char *label = dup_operand_label (node, labelled->operand, labelled->weight);
  g_autofree char *name = NULL;
  const char *source;

  if (!labelled->cut)
    return g_steal_pointer (&label);

  source = self->nodes[labelled->from].name;
  name = g_utf8_substring (source, 0, MIN (g_utf8_strlen (source, -1), STUB_NAME_CHARS));
  return g_strconcat (name, g_str_equal (name, source) ? "" : "…", " ▸ ", label, NULL);
}
