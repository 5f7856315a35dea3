/* What the user looks at. It is kept as parts, which outlive edits; nets and outputs are numbered anew. */

#include "document/gain-document-private.h"

static const GainPart *
find_part (GainDocument *self, GainPartId part)
{
  return self->design != NULL && part != GAIN_NO_PART ? gain_design_get_part (self->design, part) : NULL;
}

guint
gain_document_net_of_part (GainDocument *self, GainPartId part_id)
{
  const GainNetlist *circuit = gain_document_get_circuit (self);
  const GainPart *part = find_part (self, part_id);

  if (circuit == NULL || part == NULL)
    return GAIN_NO_NET;
  if (!part->is_output)
    return gain_netlist_find_net (circuit, part->id);

  for (guint i = 0; i < circuit->n_outputs; i++)
    if (g_str_equal (circuit->outputs[i].id, part->id))
      return circuit->outputs[i].net;
  return GAIN_NO_NET;
}

GainPartId
gain_document_part_of_net (GainDocument *self, guint net)
{
  const GainNetlist *circuit = gain_document_get_circuit (self);

  if (circuit == NULL || net >= circuit->n_nets)
    return GAIN_NO_PART;
  return gain_design_find_net (self->design, circuit->nets[net].id);
}

static gboolean
same_parts (const GArray *a, const GArray *b)
{
  return a->len == b->len && (a->len == 0 || memcmp (a->data, b->data, a->len * sizeof (GainPartId)) == 0);
}

static void
update_parts (GainDocument *self)
{
  GArray *selection = g_array_new (FALSE, FALSE, sizeof (GainPartId));

  for (guint i = 0; i < self->chosen_parts->len; i++)
    if (find_part (self, g_array_index (self->chosen_parts, GainPartId, i)) != NULL)
      g_array_append_val (selection, g_array_index (self->chosen_parts, GainPartId, i));

  if (same_parts (selection, self->selection))
    {
      g_array_unref (selection);
      return;
    }
  g_array_unref (self->selection);
  self->selection = selection;
  self->selection_moved = TRUE;
  gain_document_set_lit_path (self, NULL);
}

static void
update_net (GainDocument *self)
{
  const GainNetlist *circuit = gain_document_get_circuit (self);
  guint net = self->chosen_net_id != NULL && circuit != NULL
                  ? gain_netlist_find_net (circuit, self->chosen_net_id)
                  : gain_document_net_of_part (self, gain_document_get_selected_part (self));

  if (self->selected_net == net)
    return;
  self->selected_net = net;
  gain_document_set_lit_path (self, NULL);
  gain_document_notify (self, GAIN_PROP_SELECTED_NET);
}

static void
update_output (GainDocument *self)
{
  const GainPart *part = find_part (self, self->chosen_output);
  guint output = 0;

  for (guint i = 0; part != NULL && self->netlist != NULL && i < self->netlist->n_outputs; i++)
    if (g_str_equal (self->netlist->outputs[i].id, part->id))
      output = i;

  if (self->output == output)
    return;
  self->output = output;
  gain_document_notify (self, GAIN_PROP_OUTPUT);
}

void
gain_document_update_selection (GainDocument *self)
{
  gain_document_begin_change (self);
  update_parts (self);
  update_net (self);
  update_output (self);
  gain_document_end_change (self);
}

void
gain_document_forget_selection (GainDocument *self)
{
  g_array_set_size (self->chosen_parts, 0);
  g_clear_pointer (&self->chosen_net_id, g_free);
  self->chosen_output = GAIN_NO_PART;
  gain_document_update_selection (self);
}

static void
choose (GainDocument *self, const GainPartId *parts, guint n_parts, const char *net_id)
{
  const GainPart *only = n_parts == 1 ? find_part (self, parts[0]) : NULL;

  g_array_set_size (self->chosen_parts, 0);
  g_array_append_vals (self->chosen_parts, parts, n_parts);
  g_free (self->chosen_net_id);
  self->chosen_net_id = g_strdup (net_id);
  if (only != NULL && only->is_output)
    self->chosen_output = parts[0];
  gain_document_update_selection (self);
}

void
gain_document_set_selection (GainDocument *self, const GainPartId *parts, guint n_parts)
{
  choose (self, parts, n_parts, NULL);
}

const GainPartId *
gain_document_get_selection (GainDocument *self, guint *n_parts)
{
  *n_parts = self->selection->len;
  return (const GainPartId *) self->selection->data;
}

GainPartId
gain_document_get_selected_part (GainDocument *self)
{
  guint n_parts = self->selection->len;

  return n_parts > 0 ? g_array_index (self->selection, GainPartId, n_parts - 1) : GAIN_NO_PART;
}

guint
gain_document_get_selected_net (GainDocument *self)
{
  return self->selected_net;
}

void
gain_document_set_selected_net (GainDocument *self, guint net)
{
  const GainNetlist *circuit = gain_document_get_circuit (self);
  GainPartId part = gain_document_part_of_net (self, net);

  g_return_if_fail (net == GAIN_NO_NET || (circuit != NULL && net < circuit->n_nets));

  if (part != GAIN_NO_PART)
    choose (self, &part, 1, NULL);
  else
    choose (self, NULL, 0, net != GAIN_NO_NET ? circuit->nets[net].id : NULL);
}

static void
reveal_selection (GainDocument *self)
{
  if (self->selection->len > 0)
    g_signal_emit_by_name (self, "reveal-part", gain_document_get_selected_part (self));
  if (self->selected_net != GAIN_NO_NET)
    g_signal_emit_by_name (self, "reveal-net", self->selected_net);
}

void
gain_document_go_to_part (GainDocument *self, GainPartId part)
{
  choose (self, &part, 1, NULL);
  reveal_selection (self);
}

void
gain_document_go_to_net (GainDocument *self, guint net)
{
  gain_document_set_selected_net (self, net);
  reveal_selection (self);
}

guint
gain_document_get_output (GainDocument *self)
{
  return self->output;
}

void
gain_document_set_output (GainDocument *self, guint output)
{
  if (self->netlist == NULL || output >= self->netlist->n_outputs)
    return;
  self->chosen_output = gain_design_find_output (self->design, self->netlist->outputs[output].id);
  update_output (self);
}

GainLens
gain_document_get_lens (GainDocument *self)
{
  return self->lens;
}

void
gain_document_set_lens (GainDocument *self, GainLens lens)
{
  if (self->lens == lens)
    return;
  self->lens = lens;
  gain_document_notify (self, GAIN_PROP_LENS);
}

gboolean
gain_document_get_show_rewritten (GainDocument *self)
{
  return self->show_rewritten;
}

void
gain_document_set_show_rewritten (GainDocument *self, gboolean show)
{
  if (self->show_rewritten == (show != FALSE))
    return;
  self->show_rewritten = show != FALSE;
  gain_document_notify (self, GAIN_PROP_SHOW_REWRITTEN);
}
