/* The dataflow that a schedule really computes, as a plain netlist. */
#include "model/gain-netlist-builder-private.h"
#include "model/gain-schedule-private.h"

typedef struct
{
  const GainProgram *program;
  GainNetlistBuilder *builder;
  GHashTable *new_ids;  /* owns them */
  const char **read_as; /* by net: the id that its readers use */
} Realizer;

static const char *
invent_id (Realizer *self, const char *stem, const char *suffix)
{
  char *id = g_strdup_printf ("%s_%s", stem, suffix);

  for (guint number = 2; gain_netlist_find_net (self->program->circuit, id) != GAIN_NO_NET
                         || g_hash_table_contains (self->new_ids, id);
       number++)
    {
      g_free (id);
      id = g_strdup_printf ("%s_%s%u", stem, suffix, number);
    }
  g_hash_table_add (self->new_ids, id);
  return id;
}

/* Returns the id of a net that carries @from plus what @shift_volts are worth on @net. */
static const char *
add_shift (Realizer *self, const char *stem, const char *from, guint net, double shift_volts)
{
  const char *zero_id;
  const char *shifted_id;

  if (shift_volts == 0)
    return from;

  zero_id = invent_id (self, stem, "zero");
  shifted_id = invent_id (self, stem, "shifted");
  gain_netlist_builder_add_const (self->builder, zero_id,
                                  ldexp (shift_volts, -self->program->scale_log2[net]));
  gain_netlist_builder_add_cell (self->builder, shifted_id, GAIN_CELL_SUM);
  gain_netlist_builder_add_operand (self->builder, from, 1);
  gain_netlist_builder_add_operand (self->builder, zero_id, 1);
  return shifted_id;
}

static void
add_net (Realizer *self, guint index)
{
  const GainProgram *program = self->program;
  const GainNet *net = &program->circuit->nets[index];

  if (net->kind == GAIN_CELL_INPUT)
    gain_netlist_builder_add_input (self->builder, net->id, net->range.low, net->range.high);
  else if (net->kind == GAIN_CELL_CONST)
    gain_netlist_builder_add_const (self->builder, net->id, gain_program_realized_const (program, index));
  else if (net->kind == GAIN_CELL_INTEGRATE)
    gain_netlist_builder_add_integrator (self->builder, net->id,
                                         gain_program_realized_const (program, index));
  else
    gain_netlist_builder_add_cell (self->builder, net->id, net->kind);

  for (guint slot = net->first; slot < net->first + net->n_operands; slot++)
    gain_netlist_builder_add_operand (self->builder, self->read_as[program->circuit->operands[slot]],
                                      gain_program_realized_weight (program, index, slot));
}

static void
add_all (Realizer *self)
{
  const GainProgram *program = self->program;
  const GainNetlist *circuit = program->circuit;

  for (guint net = 0; net < circuit->n_nets; net++)
    {
      const char *id = circuit->nets[net].id;
      int zero_point = circuit->nets[net].kind == GAIN_CELL_INPUT ? program->level_codes[net] : 0;

      self->read_as[net] = add_shift (self, id, id, net, zero_point * program->target->dac_step_volts);
    }
  for (guint i = 0; i < circuit->n_nets; i++)
    add_net (self, circuit->file_order[i]);
  for (guint i = 0; i < circuit->n_outputs; i++)
    {
      const GainOutput *output = &circuit->outputs[i];
      double shift_volts = -program->target->adc_step_volts * program->output_zero_points[i];
      const char *from = add_shift (self, output->id, self->read_as[output->net], output->net, shift_volts);

      gain_netlist_builder_add_output (self->builder, output->id, from, output->tolerance);
    }
}

/**
 * gain_schedule_realize:
 * @self: a schedule
 * @error: set if a realized weight or constant is not finite
 *
 * Gives what a legal schedule really computes, in the formula's units: the realized weights, constants and
 * initial values, zero points as added constants, and no pins or bounds on the time scale. The converters'
 * rounding and the target's errors are left out.
 *
 * Returns: (transfer full): the realized dataflow, or %NULL
 */
GainNetlist *
gain_schedule_realize (const GainSchedule *self, GError **error)
{
  g_autoptr (GainNetlistBuilder) builder = NULL;
  g_autoptr (GHashTable) new_ids = NULL;
  g_autofree const char **read_as = NULL;
  const GainNetlist *circuit;

  g_return_val_if_fail (self != NULL, NULL);

  circuit = self->program->circuit;
  builder = gain_netlist_builder_new (NULL);
  new_ids = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  read_as = g_new0 (const char *, circuit->n_nets);

  gain_netlist_builder_set_name (builder, self->source->name);
  gain_netlist_builder_set_description (builder, self->source->description);
  if (gain_netlist_is_dynamic (circuit))
    gain_netlist_builder_set_run (builder, (GainRun){ circuit->run.duration, circuit->run.horizon });
  add_all (&(Realizer){ self->program, builder, new_ids, read_as });
  return gain_netlist_builder_finish (builder, error);
}
