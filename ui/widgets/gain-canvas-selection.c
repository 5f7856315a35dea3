/* The document's selection as cards, and the focus on it. The rewritten circuit has no parts, so there the
 * selection goes by nets, one at a time. */
#include "gain-canvas-private.h"

#include "drawing/gain-caption-private.h"

#include <glib/gi18n.h>

static guint
find_name (const GainGraph *graph, const char *name, bool is_output)
{
  for (guint node = 0; node < graph->n_nodes; node++)
    if (gain_node_is_output (&graph->nodes[node]) == is_output && g_str_equal (graph->nodes[node].name, name))
      return node;

  return GAIN_NONE;
}

static guint
find_selected (GainCanvas *self, const GainGraph *graph)
{
  GainPartId id = gain_document_get_selected_part (self->document);
  const GainPart *part =
      id != GAIN_NO_PART ? gain_design_get_part (gain_document_get_design (self->document), id) : NULL;
  const GainNetlist *circuit = gain_document_get_circuit (self->document);
  guint net = gain_document_get_selected_net (self->document);

  if (self->circuit == NULL)
    return part != NULL ? gain_graph_node_of_part (graph, id) : GAIN_NONE;
  if (part != NULL && part->is_output)
    return find_name (graph, part->id, true);

  return circuit != NULL && net < circuit->n_nets ? find_name (graph, circuit->nets[net].id, false)
                                                  : GAIN_NONE;
}

guint
gain_canvas_find_selected_in_whole (GainCanvas *self)
{
  const GainGraph *whole = gain_canvas_get_whole_graph (self);

  return whole != NULL ? find_selected (self, whole) : GAIN_NONE;
}

static GArray *
list_selected_nodes (GainCanvas *self)
{
  GArray *nodes = g_array_new (FALSE, FALSE, sizeof (guint));
  guint n_parts;
  const GainPartId *parts = gain_document_get_selection (self->document, &n_parts);
  guint net = gain_document_get_selected_net (self->document);
  guint last = find_selected (self, self->graph);

  for (guint i = 0; self->circuit == NULL && i + 1 < n_parts; i++)
    {
      guint node = gain_graph_node_of_part (self->graph, parts[i]);

      if (node != GAIN_NONE)
        g_array_append_val (nodes, node);
    }

  /* A net that a rewrite made is shown by the cell that it came from. */
  if (last == GAIN_NONE && self->readings != NULL && net < self->readings->schedule->program->circuit->n_nets)
    last = self->readings->nodes[net];
  if (last != GAIN_NONE)
    g_array_append_val (nodes, last);

  return nodes;
}

void
gain_canvas_describe_selection (GainCanvas *self)
{
  guint node = gain_canvas_get_selected_node (self);
  g_autofree char *description = node != GAIN_NONE
                                     ? gain_caption_node (self->graph, self->readings, node)
                                     : g_strdup (_ ("The arrow keys select a card, and Insert adds one"));

  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, description,
                                  -1);
}

void
gain_canvas_update_highlight (GainCanvas *self)
{
  const GArray *path =
      self->readings != NULL && self->readings->schedule == gain_document_get_schedule (self->document)
          ? gain_document_get_lit_path (self->document)
          : NULL;
  g_autoptr (GArray) nodes = self->graph != NULL ? list_selected_nodes (self) : NULL;

  g_clear_pointer (&self->highlight, gain_highlight_free);
  if (nodes != NULL && (nodes->len > 0 || path != NULL))
    self->highlight = gain_highlight_new (self->graph, (guint *) nodes->data, nodes->len);
  if (path != NULL)
    gain_highlight_light_path (self->highlight, self->graph, self->readings, path);

  /* While a design is being wired, the cards that are not yet joined to the selection matter most. */
  if (self->highlight != NULL && gain_document_get_flaws (self->document)->len > 0)
    memset (self->highlight->lit_nodes, true, self->graph->n_nodes * sizeof (bool));

  gain_canvas_describe_selection (self);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
select_card (GainCanvas *self, const GainNode *card)
{
  const GainNetlist *circuit = gain_document_get_circuit (self->document);
  GainPartId part = card->part;

  if (part == GAIN_NO_PART && gain_node_is_output (card))
    part = gain_design_find_output (gain_document_get_design (self->document), card->name);

  if (part != GAIN_NO_PART)
    gain_document_set_selection (self->document, &part, 1);
  else if (circuit != NULL)
    gain_document_set_selected_net (self->document, gain_netlist_find_net (circuit, card->name));
}

void
gain_canvas_select_node (GainCanvas *self, guint node)
{
  if (node != GAIN_NONE)
    select_card (self, &self->graph->nodes[node]);
  else
    {
      gain_document_set_selection (self->document, NULL, 0);
      gain_document_set_selected_net (self->document, GAIN_NO_NET);
      gain_document_set_lit_path (self->document, NULL);
    }
}

bool
gain_canvas_is_selected (GainCanvas *self, guint node)
{
  return self->highlight != NULL && self->highlight->chosen_nodes[node];
}

/* Takes @nodes out of the selection, and if they are @wanted, puts them at its end. */
static void
change_selection (GainCanvas *self, const guint *nodes, guint n_nodes, bool wanted)
{
  g_autoptr (GArray) parts = g_array_new (FALSE, FALSE, sizeof (GainPartId));
  g_autofree bool *changed = g_new0 (bool, self->graph->n_nodes);
  const GArray *chosen = self->highlight != NULL ? self->highlight->chosen : NULL;

  for (guint i = 0; i < n_nodes; i++)
    changed[nodes[i]] = true;
  for (guint i = 0; chosen != NULL && i < chosen->len; i++)
    if (!changed[g_array_index (chosen, guint, i)])
      g_array_append_val (parts, self->graph->nodes[g_array_index (chosen, guint, i)].part);
  for (guint i = 0; wanted && i < n_nodes; i++)
    g_array_append_val (parts, self->graph->nodes[nodes[i]].part);

  gain_document_set_selection (self->document, (GainPartId *) parts->data, parts->len);
}

void
gain_canvas_extend_selection (GainCanvas *self, const guint *nodes, guint n_nodes)
{
  if (n_nodes > 0 && gain_canvas_shows_source (self))
    change_selection (self, nodes, n_nodes, true);
  else if (n_nodes > 0)
    gain_canvas_select_node (self, nodes[n_nodes - 1]);
}

void
gain_canvas_toggle_node (GainCanvas *self, guint node)
{
  if (gain_canvas_shows_source (self))
    change_selection (self, &node, 1, !gain_canvas_is_selected (self, node));
  else
    gain_canvas_select_node (self, node);
}

void
gain_canvas_select_all (GainCanvas *self)
{
  g_autoptr (GArray) nodes = NULL;

  gain_canvas_set_focus_mode (self, FALSE);
  if (!gain_canvas_shows_source (self))
    return;

  nodes = gain_graph_find_nodes_in (self->graph, self->graph->bounds);
  gain_canvas_extend_selection (self, (guint *) nodes->data, nodes->len);
}

void
gain_canvas_go_to_name (GainCanvas *self, const char *name, bool is_output)
{
  const GainGraph *whole = gain_canvas_get_whole_graph (self);
  guint node = whole != NULL ? find_name (whole, name, is_output) : GAIN_NONE;

  if (node == GAIN_NONE)
    return;

  select_card (self, &whole->nodes[node]);
  gain_canvas_reveal_selection (self);
}

gboolean
gain_canvas_get_focus_mode (GainCanvas *self)
{
  return self->focus_mode;
}

void
gain_canvas_set_focus_mode (GainCanvas *self, gboolean focus_mode)
{
  if (self->focus_mode == (bool) focus_mode)
    return;

  self->focus_mode = focus_mode;
  if (focus_mode)
    {
      self->whole_view = self->view;
      self->whole_fitted = self->fitted;
      self->fitted = true;
    }
  gain_canvas_refresh (self);

  if (!focus_mode)
    {
      gain_canvas_restore_view (self, self->whole_view, self->whole_fitted);
      gain_canvas_keep_selection_in_view (self);
    }
  g_object_notify (G_OBJECT (self), "focus-mode");
}
