#include "check/gain-check-rules-private.h"

#include <glib/gi18n-lib.h>

typedef bool (*NetsMatch) (const GainNetlist *a,
                           const GainNet *a_net,
                           const GainNetlist *b,
                           const GainNet *b_net);

static bool
same_wires (const GainNetlist *a, const GainNet *a_net, const GainNetlist *b, const GainNet *b_net)
{
  if (a_net->kind != b_net->kind || a_net->n_operands != b_net->n_operands)
    return false;
  for (guint k = 0; k < a_net->n_operands; k++)
    if (!g_str_equal (a->nets[gain_net_operand (a, a_net, k)].id, b->nets[gain_net_operand (b, b_net, k)].id))
      return false;
  return true;
}

static bool
same_numbers (const GainNetlist *a, const GainNet *a_net, const GainNetlist *b, const GainNet *b_net)
{
  for (guint k = 0; k < a_net->n_operands; k++)
    if (a->weights[a_net->first + k] != b->weights[b_net->first + k])
      return false;
  return a_net->range.low == b_net->range.low && a_net->range.high == b_net->range.high;
}

static void
compare_nets (const GainNetlist *source, const GainNetlist *circuit, NetsMatch match, GPtrArray *faults)
{
  for (const GainNet *drawn = source->nets; drawn < source->nets + source->n_nets; drawn++)
    {
      guint built = gain_netlist_find_net (circuit, drawn->id);

      if (built == GAIN_NO_NET)
        gain_check_add_fault (faults, _ ("“%s” is in the source netlist, and not in the schedule."),
                              drawn->id);
      else if (!match (source, drawn, circuit, &circuit->nets[built]))
        gain_check_add_fault (
            faults, _ ("“%s” is not the cell that the source netlist has, with the same wires."), drawn->id);
    }
}

static void
find_extra_nets (const GainNetlist *source, const GainNetlist *circuit, GPtrArray *faults)
{
  for (const GainNet *built = circuit->nets; built < circuit->nets + circuit->n_nets; built++)
    if (gain_netlist_find_net (source, built->id) == GAIN_NO_NET)
      gain_check_add_fault (faults, _ ("“%s” is in the schedule, and not in the source netlist."), built->id);
}

/* The inputs of @a that @b lacks, or has with another range. */
static void
find_changed_inputs (const GainNetlist *a, const GainNetlist *b, GPtrArray *faults)
{
  for (guint k = 0; k < a->n_inputs; k++)
    {
      const GainNet *input = &a->nets[a->inputs[k]];
      guint other = gain_netlist_find_net (b, input->id);

      if (other == GAIN_NO_NET || b->nets[other].kind != GAIN_CELL_INPUT
          || !same_numbers (a, input, b, &b->nets[other]))
        gain_check_add_fault (
            faults, _ ("“%s” is not the same input in the schedule and in the source netlist."), input->id);
    }
}

/* The outputs of @a that @b lacks; with @same_nets, also those that @b has on another net. */
static void
find_missing_outputs (const GainNetlist *a, const GainNetlist *b, bool same_nets, GPtrArray *faults)
{
  g_autoptr (GHashTable) read_by_output = g_hash_table_new (g_str_hash, g_str_equal);

  for (const GainOutput *output = b->outputs; output < b->outputs + b->n_outputs; output++)
    g_hash_table_insert (read_by_output, (gpointer) output->id, (gpointer) b->nets[output->net].id);

  for (const GainOutput *output = a->outputs; output < a->outputs + a->n_outputs; output++)
    {
      const char *net = a->nets[output->net].id;
      const char *other = g_hash_table_lookup (read_by_output, output->id);

      if (same_nets && g_strcmp0 (net, other) != 0)
        gain_check_add_fault (faults, _ ("Output “%s” does not read “%s”, as it does in the source netlist."),
                              output->id, net);
      else if (other == NULL)
        gain_check_add_fault (faults, _ ("Output “%s” is not in both the schedule and the source netlist."),
                              output->id);
    }
}

/* Within 10% or two steps of the code that would be exact. */
static bool
is_faithful (int code, double exact_code)
{
  return isfinite (exact_code)
         && fabs (code - exact_code) <= gain_max (0.1 * fabs (exact_code), 2) * (1 + 1e-9);
}

static void
check_fidelity (const GainProgram *program, guint i, GPtrArray *faults)
{
  const GainNetlist *circuit = program->circuit;
  const GainNet *cell = &circuit->nets[i];
  int scale_log2 = program->scale_log2[i];
  double level_code = ldexp (cell->range.low, scale_log2) / program->target->dac_step_volts;
  guint n_weights = gain_cell_info (cell->kind)->weighted ? cell->n_operands : 0;

  if (cell->kind == GAIN_CELL_CONST && !is_faithful (program->level_codes[i], level_code))
    gain_check_add_fault (faults, _ ("The constant “%s” is realized as %g, too far from the source’s %g."),
                          cell->id, gain_program_realized_const (program, i), cell->range.low);
  if (cell->kind == GAIN_CELL_INTEGRATE && !is_faithful (program->level_codes[i], level_code))
    gain_check_add_fault (faults, _ ("“%s” starts from %g, too far from the source’s %g."), cell->id,
                          gain_program_realized_const (program, i), cell->range.low);

  for (guint slot = cell->first; slot < cell->first + n_weights; slot++)
    {
      guint from = circuit->operands[slot];
      double wanted = ldexp (circuit->weights[slot], scale_log2 - program->scale_log2[from])
                      / gain_program_speed (program, i);

      if (!is_faithful (program->codes[slot], wanted / program->target->weight_step))
        gain_check_add_fault (
            faults, _ ("The weight of “%s” on “%s” is realized as %g, too far from the source’s %g."),
            cell->id, circuit->nets[from].id, gain_program_realized_weight (program, i, slot),
            circuit->weights[slot]);
    }
}

static void
check_pins (const GainNetlist *source, const GainProgram *program, GPtrArray *faults)
{
  for (const GainNet *drawn = source->nets; drawn < source->nets + source->n_nets; drawn++)
    {
      int scale_log2;

      if (!drawn->pinned)
        continue;
      scale_log2 = program->scale_log2[gain_netlist_find_net (program->circuit, drawn->id)];
      if (scale_log2 != drawn->pin_log2)
        gain_check_add_fault (faults, _ ("“%s” is pinned at exponent %d, and has %d."), drawn->id,
                              drawn->pin_log2, scale_log2);
    }
}

/* What is between them is left to gain_check_origins(). */
static bool
has_same_converters (const GainNetlist *source, const GainNetlist *circuit, GPtrArray *faults)
{
  guint n_faults = faults->len;

  find_changed_inputs (source, circuit, faults);
  if (faults->len == n_faults)
    find_changed_inputs (circuit, source, faults);
  find_missing_outputs (source, circuit, false, faults);
  find_missing_outputs (circuit, source, false, faults);
  return faults->len == n_faults;
}

bool
gain_check_wiring (const GainSchedule *schedule, GPtrArray *faults)
{
  const GainNetlist *source = schedule->source;
  const GainNetlist *circuit = schedule->program->circuit;
  bool dynamic = gain_netlist_is_dynamic (source) || gain_netlist_is_dynamic (circuit);
  guint n_faults = faults->len;

  if (dynamic && schedule->origins != NULL)
    {
      gain_check_add_fault (faults,
                            _ ("The circuit is marked as rewritten, and one with integrators may not be."));
      return false;
    }
  if (circuit == source)
    return true;
  if (schedule->origins != NULL)
    return has_same_converters (source, circuit, faults);

  compare_nets (source, circuit, same_wires, faults);
  find_extra_nets (source, circuit, faults);
  find_missing_outputs (source, circuit, true, faults);
  find_missing_outputs (circuit, source, false, faults);

  /* The proofs take exact values from the circuit, so its numbers have to be the source's too. */
  if (faults->len == n_faults)
    compare_nets (source, circuit, same_numbers, faults);
  else if (!dynamic)
    gain_check_add_fault (
        faults,
        _ ("A rewritten circuit can be confirmed only if its nets say where in the source they came from."));
  if (faults->len == n_faults && !gain_run_equal (&source->run, &circuit->run))
    gain_check_add_fault (faults, _ ("The run is not the same in the schedule and in the source netlist."));
  return faults->len == n_faults;
}

void
gain_check_source (const GainSchedule *schedule, GPtrArray *faults)
{
  check_pins (schedule->source, schedule->program, faults);
  for (guint i = 0; schedule->origins == NULL && i < schedule->program->circuit->n_nets; i++)
    check_fidelity (schedule->program, i, faults);
}
