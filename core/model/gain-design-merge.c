/* Bringing many parts into a design at once: from a netlist, or from another design. */
#include "model/gain-design-state-private.h"

#include <math.h>
#include <string.h>

static void
append_net (GainDesign *self, const GainNetlist *netlist, const GainNet *net)
{
  GainRecord *record = gain_record_new (&(GainPart){
      .id = gain_design_keep (self, net->id),
      .kind = net->kind,
      .range = net->range,
      .pinned = net->pinned,
      .pin_log2 = net->pin_log2,
  });

  record->line = net->line;
  for (guint slot = net->first; slot < net->first + net->n_operands; slot++)
    gain_record_add_port (record, (GainPort){ .weight = netlist->weights[slot] },
                          (GainPortOrigin){ netlist->nets[netlist->operands[slot]].id });
  gain_design_append (self, record);
}

static void
append_output (GainDesign *self, const GainNetlist *netlist, const GainOutput *output)
{
  GainRecord *record = gain_record_new (&(GainPart){
      .id = gain_design_keep (self, output->id),
      .is_output = true,
      .tolerance = output->tolerance,
  });

  record->line = output->line;
  gain_record_add_port (record, (GainPort){ .weight = 1 }, (GainPortOrigin){ netlist->nets[output->net].id });
  gain_design_append (self, record);
}

GainDesign *
gain_design_new_from_netlist (const GainNetlist *netlist)
{
  GainDesign *self = gain_design_new (netlist->name);

  g_free (self->header.description);
  self->header.description = g_strdup (netlist->description);
  self->header.run = netlist->run;
  for (guint i = 0; i < netlist->n_nets; i++)
    append_net (self, netlist, &netlist->nets[netlist->file_order[i]]);
  for (guint i = 0; i < netlist->n_outputs; i++)
    append_output (self, netlist, &netlist->outputs[i]);
  gain_design_wire_by_name (self);
  return self;
}

GainDesign *
gain_design_extract (const GainDesign *self, const GainPartId *parts, guint n_parts)
{
  GainDesign *extract = gain_design_new (NULL);
  g_autofree bool *chosen = g_new0 (bool, self->records->len + 1);

  for (guint i = 0; i < n_parts; i++)
    if (gain_design_record (self, parts[i]) != NULL)
      chosen[parts[i]] = true;

  for (GainPartId part = 0; part < self->records->len; part++)
    if (chosen[part])
      {
        const GainRecord *record = gain_design_record (self, part);
        GainRecord *copy = gain_record_new (&record->part);

        copy->part.id = gain_design_keep (extract, record->part.id);
        for (guint port = 0; port < record->part.n_ports; port++)
          gain_record_add_port (
              copy, record->ports[port],
              (GainPortOrigin){ gain_design_keep (extract, gain_design_get_port_name (self, record, port)) });
        gain_design_append (extract, copy);
      }
  gain_design_wire_by_name (extract);
  if (gain_design_has_integrators (extract))
    extract->header.run = self->header.run;
  return extract;
}

/* The name of a part of @other if that is free, and else one with another number: sum3 may become sum4. */
static const char *
choose_id (GainDesign *self, const GainDesign *other, const GainPart *part)
{
  g_autofree char *stem = NULL;
  gsize length = strlen (part->id);
  const char *id;

  if (gain_design_find (self, part->id, part->is_output) == GAIN_NO_PART)
    return gain_design_keep (self, part->id);

  while (length > 0 && g_ascii_isdigit (part->id[length - 1]))
    length--;
  stem = g_strndup (part->id, length);
  do
    id = gain_design_make_id (self, stem, part->is_output);
  while (gain_design_find (other, id, part->is_output) != GAIN_NO_PART);
  return id;
}

static double
shift (double position, double distance)
{
  return isfinite (position + distance) ? position + distance : position;
}

/* @other has no history, so none of its parts is removed. */
GArray *
gain_design_merge (GainDesign *self, const GainDesign *other, double dx, double dy)
{
  GArray *added = g_array_new (FALSE, FALSE, sizeof (GainPartId));
  GainPartId first = self->records->len;

  for (GainPartId part = 0; part < other->records->len; part++)
    {
      const GainRecord *record = gain_design_record (other, part);
      GainRecord *copy = gain_record_new (&record->part);
      GainPartId new_part;

      copy->part.id = choose_id (self, other, &record->part);
      copy->part.x = copy->part.placed ? shift (copy->part.x, dx) : 0;
      copy->part.y = copy->part.placed ? shift (copy->part.y, dy) : 0;
      for (guint i = 0; i < record->part.n_ports; i++)
        {
          GainPort port = record->ports[i];
          GainPartId outside = gain_design_find_net (self, record->origins[i].missing);

          if (port.from != GAIN_NO_PART)
            port.from += first;
          else if (outside < first)
            port.from = outside;
          gain_record_add_port (copy, port, (GainPortOrigin){ 0 });
        }
      new_part = gain_design_insert_part (self, copy);
      g_array_append_val (added, new_part);
    }
  if (gain_design_has_integrators (other))
    gain_design_ensure_run (self, gain_design_get_run (other));
  return added;
}

/* The part of @self that stands for @wanted, made if need be. Inputs and outputs are numbered by their order,
 * so one that is not beyond *@least_part moves to the end. */
static GainPartId
match_part (GainDesign *self, const GainPart *wanted, GainPartId *least_part)
{
  GainPartId part = gain_design_find (self, wanted->id, wanted->is_output);
  bool is_ordered = wanted->is_output || wanted->kind == GAIN_CELL_INPUT;

  if (part == GAIN_NO_PART || (is_ordered && part < *least_part))
    {
      GainRecord *record =
          gain_record_new (part != GAIN_NO_PART ? gain_design_get_part (self, part) : wanted);

      record->part.id = gain_design_keep (self, wanted->id);
      if (part != GAIN_NO_PART)
        gain_design_drop_part (self, part);
      part = gain_design_insert_part (self, record);
    }
  if (is_ordered)
    *least_part = part + 1;
  return part;
}

static bool
computes_alike (const GainPart *present, const GainPart *wanted, const GainPartId *matches)
{
  if (present->kind != wanted->kind || present->n_ports != wanted->n_ports
      || present->range.low != wanted->range.low || present->range.high != wanted->range.high
      || present->tolerance != wanted->tolerance)
    return false;
  for (guint i = 0; i < wanted->n_ports; i++)
    if (present->ports[i].from != matches[wanted->ports[i].from]
        || present->ports[i].weight != wanted->ports[i].weight)
      return false;
  return true;
}

static void
adopt_formula (GainDesign *self, GainPartId part, const GainPart *wanted, const GainPartId *matches)
{
  GainRecord *record;

  if (wanted->pinned)
    gain_design_set_pin (self, part, true, wanted->pin_log2);
  if (computes_alike (gain_design_get_part (self, part), wanted, matches))
    return;

  record = gain_design_change_part (self, part, GAIN_CHANGED_FORMULA);
  record->part.n_ports = record->part.kind == wanted->kind ? MIN (record->part.n_ports, wanted->n_ports) : 0;
  record->part.kind = wanted->kind;
  record->part.range = wanted->range;
  record->part.tolerance = wanted->tolerance;
  for (guint i = 0; i < wanted->n_ports; i++)
    {
      if (i == record->part.n_ports)
        gain_record_add_port (record, (GainPort){ 0 }, (GainPortOrigin){ 0 });
      record->ports[i] = (GainPort){ matches[wanted->ports[i].from], wanted->ports[i].weight };
      record->origins[i].missing = NULL;
    }
}

void
gain_design_replace_formula (GainDesign *self, const GainNetlist *netlist)
{
  g_autoptr (GainDesign) wanted = gain_design_new_from_netlist (netlist);
  guint n_wanted = wanted->records->len;
  g_autofree GainPartId *matches = g_new0 (GainPartId, n_wanted);
  GainPartId least_part[2] = { 0 };

  for (GainPartId part = 0; part < self->records->len; part++)
    {
      const GainPart *present = gain_design_get_part (self, part);

      if (present != NULL && gain_design_find (wanted, present->id, present->is_output) == GAIN_NO_PART)
        gain_design_drop_part (self, part);
    }
  for (GainPartId i = 0; i < n_wanted; i++)
    {
      const GainPart *part = gain_design_get_part (wanted, i);

      matches[i] = match_part (self, part, &least_part[part->is_output]);
    }
  for (GainPartId i = 0; i < n_wanted; i++)
    adopt_formula (self, matches[i], gain_design_get_part (wanted, i), matches);
  gain_design_change_run (self, netlist->run);
}
