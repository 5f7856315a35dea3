/* From a design to a netlist, or to the reasons why there is none yet. */
#include "model/gain-design-state-private.h"

#include <glib/gi18n-lib.h>

static void
flaw_clear (gpointer data)
{
  g_free (((GainFlaw *) data)->sentence);
}

G_GNUC_PRINTF (3, 4)
static void
add_flaw (GArray *flaws, GainPartId part, const char *format, ...)
{
  GainFlaw flaw = { part };
  va_list arguments;

  va_start (arguments, format);
  flaw.sentence = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  g_array_append_val (flaws, flaw);
}

static void
find_flaws_of_part (const GainRecord *record, GainPartId part, GArray *flaws)
{
  const char *id = record->part.id;
  guint n_unwired = 0;

  for (guint port = 0; port < record->part.n_ports; port++)
    if (record->origins[port].missing != NULL)
      add_flaw (flaws, part, _ ("“%s” reads “%s”, and no net has that name"), id,
                record->origins[port].missing);
    else
      n_unwired += record->ports[port].from == GAIN_NO_PART;

  if (gain_part_is (&record->part, GAIN_CELL_SUM) && record->part.n_ports == 0)
    add_flaw (flaws, part, _ ("Sum “%s” has no terms"), id);
  else if (gain_part_is (&record->part, GAIN_CELL_INTEGRATE) && record->part.n_ports == 0)
    add_flaw (flaws, part, _ ("Integrator “%s” has no terms"), id);
  else if (n_unwired > 0 && record->part.is_output)
    add_flaw (flaws, part, _ ("Output “%s” is not wired"), id);
  else if (n_unwired > 0)
    add_flaw (flaws, part,
              g_dngettext (GETTEXT_PACKAGE, "“%s” has %u port that is not wired",
                           "“%s” has %u ports that are not wired", n_unwired),
              id, n_unwired);
}

static void
build_part (const GainDesign *self, const GainRecord *record, GainNetlistBuilder *builder)
{
  const GainPart *part = &record->part;

  gain_netlist_builder_set_line (builder, record->line);
  if (part->is_output)
    {
      gain_netlist_builder_add_output (builder, part->id, gain_design_get_port_name (self, record, 0),
                                       part->tolerance);
      return;
    }

  if (part->kind == GAIN_CELL_INPUT)
    gain_netlist_builder_add_input (builder, part->id, part->range.low, part->range.high);
  else if (part->kind == GAIN_CELL_CONST)
    gain_netlist_builder_add_const (builder, part->id, part->range.low);
  else if (part->kind == GAIN_CELL_INTEGRATE)
    gain_netlist_builder_add_integrator (builder, part->id, part->range.low);
  else
    gain_netlist_builder_add_cell (builder, part->id, part->kind);
  if (part->pinned)
    gain_netlist_builder_pin (builder, part->pin_log2);
  for (guint port = 0; port < part->n_ports; port++)
    gain_netlist_builder_add_operand (builder, gain_design_get_port_name (self, record, port),
                                      part->ports[port].weight);
}

/* As a sum of the nets that are wired to it. That keeps every loop without an integrator, and leaves nothing
 * else to refuse. */
static void
build_wires (const GainDesign *self, const GainRecord *record, GainNetlistBuilder *builder)
{
  guint n_wired = 0;

  if (record->part.is_output)
    return;
  if (record->part.kind == GAIN_CELL_INTEGRATE)
    {
      gain_netlist_builder_add_const (builder, record->part.id, 0);
      return;
    }
  for (guint port = 0; port < record->part.n_ports; port++)
    n_wired += record->ports[port].from != GAIN_NO_PART;

  gain_netlist_builder_add_cell (builder, record->part.id, n_wired > 0 ? GAIN_CELL_SUM : GAIN_CELL_CONST);
  for (guint port = 0; port < record->part.n_ports; port++)
    if (record->ports[port].from != GAIN_NO_PART)
      gain_netlist_builder_add_operand (builder, gain_design_get_port_name (self, record, port), 1);
}

static GainNetlistBuilder *
build (const GainDesign *self,
       GainNetlistBuilder *builder,
       void (*add) (const GainDesign *, const GainRecord *, GainNetlistBuilder *))
{
  gain_netlist_builder_set_name (builder, self->name);
  gain_netlist_builder_set_description (builder, self->header.description);
  gain_netlist_builder_add_warnings (builder, gain_design_get_warnings (self));
  gain_netlist_builder_set_line (builder, self->run_line);
  if (gain_design_get_run (self) != NULL)
    gain_netlist_builder_set_run (builder, self->header.run);
  for (GainPartId part = 0; part < self->records->len; part++)
    if (gain_design_record (self, part) != NULL)
      add (self, gain_design_record (self, part), builder);
  return builder;
}

bool
gain_design_check_values (const GainDesign *self, GError **error)
{
  g_autoptr (GainNetlistBuilder) builder =
      build (self, gain_netlist_builder_new_limited (self->file), build_part);

  return gain_netlist_builder_check (builder, error);
}

GainNetlist *
gain_design_compile (const GainDesign *self, GArray **flaws)
{
  g_autoptr (GArray) found = g_array_new (FALSE, FALSE, sizeof (GainFlaw));
  g_autoptr (GainNetlistBuilder) builder = NULL;
  GainNetlist *netlist;
  const char *loop_net;
  const char *loop;

  g_array_set_clear_func (found, flaw_clear);
  for (GainPartId part = 0; part < self->records->len; part++)
    if (gain_design_record (self, part) != NULL)
      find_flaws_of_part (gain_design_record (self, part), part, found);
  if (g_hash_table_size (self->ids[true]) == 0)
    add_flaw (found, GAIN_NO_PART, "%s", _ ("The design has no output"));
  if (gain_design_get_run (self) == NULL && gain_design_has_integrators (self))
    add_flaw (found, GAIN_NO_PART, "%s",
              _ ("The design integrates over time, and has no run to say for how long"));

  builder = build (self, gain_netlist_builder_new (self->file), found->len == 0 ? build_part : build_wires);
  netlist = gain_netlist_builder_finish (builder, NULL);
  loop = gain_netlist_builder_get_loop (builder, &loop_net);
  if (loop != NULL)
    add_flaw (found, gain_design_find_net (self, loop_net), "%s", loop);

  if (flaws != NULL)
    *flaws = g_steal_pointer (&found);
  return netlist;
}
