#include "check/gain-check-rules-private.h"

#include <glib/gi18n-lib.h>

/* A total and the sum of its terms may differ by this share. */
#define SUM_TOLERANCE 1e-9

void
gain_check_add_fault (GPtrArray *faults, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_ptr_array_add (faults, g_strdup_vprintf (format, arguments));
  va_end (arguments);
}

bool
gain_check_window (const GainSchedule *schedule, GPtrArray *faults)
{
  const GainProgram *program = schedule->program;
  const GainTarget *target = program->target;
  guint n_faults = faults->len;

  for (guint i = 0; i < program->circuit->n_nets; i++)
    if (program->scale_log2[i] < target->min_log2 || program->scale_log2[i] > target->max_log2)
      gain_check_add_fault (faults, _ ("“%s” has the exponent %d, outside the target’s window of %d to %d."),
                            program->circuit->nets[i].id, program->scale_log2[i], target->min_log2,
                            target->max_log2);
  return faults->len == n_faults;
}

bool
gain_check_time_scale (const GainSchedule *schedule, GPtrArray *faults)
{
  const GainRun *run = &schedule->source->run;
  double time_scale = schedule->program->time_scale;

  if (!gain_netlist_is_dynamic (schedule->source))
    return true;
  if (!(time_scale > 0 && isfinite (time_scale)))
    {
      gain_check_add_fault (faults, _ ("The time scale, %g s, is not a positive number."), time_scale);
      return false;
    }

  if (time_scale < run->min_time_scale)
    gain_check_add_fault (faults, _ ("The time scale is %.15g s, and the netlist asks for at least %.15g s."),
                          time_scale, run->min_time_scale);
  else if (run->max_time_scale > 0 && time_scale > run->max_time_scale)
    gain_check_add_fault (faults, _ ("The time scale is %.15g s, and the netlist asks for at most %.15g s."),
                          time_scale, run->max_time_scale);
  return true;
}

static void
check_capacity (const GainProgram *program, GPtrArray *faults)
{
  const GainNetlist *circuit = program->circuit;
  const GainTarget *target = program->target;
  int n_inputs = (int) circuit->n_inputs;
  int n_outputs = (int) circuit->n_outputs;
  int n_cells = (int) circuit->n_nets - n_inputs;
  int n_multipliers = 0;

  for (guint i = 0; i < circuit->n_nets; i++)
    n_multipliers += gain_cell_info (circuit->nets[i].kind)->multiplier;

  if (n_inputs > target->dac_channels)
    gain_check_add_fault (faults, _ ("Too many DAC channels are used: %d, and the target has %d."), n_inputs,
                          target->dac_channels);
  if (n_outputs > target->adc_channels)
    gain_check_add_fault (faults, _ ("Too many ADC channels are used: %d, and the target has %d."), n_outputs,
                          target->adc_channels);
  if (n_cells > target->cells)
    gain_check_add_fault (faults, _ ("Too many cells are used: %d, and the target has %d."), n_cells,
                          target->cells);
  if (n_multipliers > target->multipliers)
    gain_check_add_fault (faults, _ ("Too many multipliers are used: %d, and the target has %d."),
                          n_multipliers, target->multipliers);
}

static void
check_on_block_scale (const GainSchedule *schedule, guint i, GPtrArray *faults)
{
  const GainProgram *program = schedule->program;

  if (program->scale_log2[i] != schedule->scale_log2)
    gain_check_add_fault (faults, _ ("“%s” has the exponent %d, and the mode needs the block scale, %d."),
                          program->circuit->nets[i].id, program->scale_log2[i], schedule->scale_log2);
}

static void
check_block_scale (const GainSchedule *schedule, GPtrArray *faults)
{
  const GainProgram *program = schedule->program;
  const GainNetlist *circuit = program->circuit;
  double block_volts = ldexp (1, schedule->scale_log2);
  g_autofree bool *is_output = g_new0 (bool, circuit->n_nets);

  if (schedule->out_descale_log2 != -(gint64) schedule->scale_log2)
    gain_check_add_fault (
        faults, _ ("The output descale has the exponent %d, which does not undo the block scale, %d."),
        schedule->out_descale_log2, schedule->scale_log2);
  if (schedule->mul_reference_volts != block_volts)
    gain_check_add_fault (faults, _ ("The multiplier reference is %g V, and the block scale needs %g V."),
                          schedule->mul_reference_volts, block_volts);

  for (guint k = 0; k < circuit->n_outputs; k++)
    is_output[circuit->outputs[k].net] = true;
  for (guint i = 0; i < circuit->n_nets; i++)
    {
      const GainNet *cell = &circuit->nets[i];

      if (schedule->mode == GAIN_MODE_UNIFORM || cell->kind == GAIN_CELL_INPUT || is_output[i])
        check_on_block_scale (schedule, i, faults);
      if (gain_cell_info (cell->kind)->referenced && program->reference_volts[i] != block_volts)
        gain_check_add_fault (faults, _ ("“%s” has a reference of %g V, and the block scale needs %g V."),
                              cell->id, program->reference_volts[i], block_volts);
    }
}

static void
check_shared_reference (const GainProgram *program, GPtrArray *faults)
{
  const GainNetlist *circuit = program->circuit;
  guint first = GAIN_NO_NET;

  for (guint i = 0; i < circuit->n_nets; i++)
    {
      if (!gain_cell_info (circuit->nets[i].kind)->referenced)
        continue;
      if (first == GAIN_NO_NET)
        first = i;
      else if (program->reference_volts[i] != program->reference_volts[first])
        gain_check_add_fault (faults,
                              _ ("“%s” and “%s” have different references, and the target shares one."),
                              circuit->nets[first].id, circuit->nets[i].id);
    }
}

static bool
is_listed (const GainNumberList *list, double value)
{
  for (guint k = 0; k < list->length; k++)
    if (list->values[k] == value)
      return true;
  return false;
}

static bool
is_reference (const GainTarget *target, double volts)
{
  int exponent;

  return is_listed (&target->reference_volts, volts) && frexp (volts, &exponent) == 0.5;
}

static bool
exponent_follows (const GainProgram *program, guint i)
{
  const GainNet *cell = &program->circuit->nets[i];
  int own = program->scale_log2[i];
  int first = program->scale_log2[gain_net_operand (program->circuit, cell, 0)];
  int last = program->scale_log2[gain_net_operand (program->circuit, cell, cell->n_operands - 1)];
  int reference = ilogb (program->reference_volts[i]);

  if (cell->kind == GAIN_CELL_MUL)
    return own == first + last - reference;
  if (cell->kind == GAIN_CELL_DIV)
    return own == first - last + reference;
  if (cell->kind == GAIN_CELL_SQRT)
    return 2 * own == first + reference;
  return own == first && own == reference;
}

static void
check_reference (const GainProgram *program, guint i, GPtrArray *faults)
{
  const char *id = program->circuit->nets[i].id;

  if (!is_reference (program->target, program->reference_volts[i]))
    gain_check_add_fault (
        faults, _ ("“%s” has a reference of %g V, which is not a power of two from the target’s set."), id,
        program->reference_volts[i]);
  else if (!exponent_follows (program, i))
    gain_check_add_fault (
        faults, _ ("“%s” has the exponent %d, which does not follow from its operands and its reference."),
        id, program->scale_log2[i]);
}

static void
check_branches (const GainProgram *program, guint i, GPtrArray *faults)
{
  const GainNetlist *circuit = program->circuit;

  for (guint k = GAIN_SELECT_NEGATIVE; k <= GAIN_SELECT_OTHERWISE; k++)
    {
      guint branch = gain_net_operand (circuit, &circuit->nets[i], k);
      bool is_zero = circuit->nets[branch].kind == GAIN_CELL_CONST && program->level_codes[branch] == 0;

      if (!is_zero && program->scale_log2[branch] != program->scale_log2[i])
        gain_check_add_fault (faults, _ ("“%s” has the exponent %d, and its branch “%s” has %d."),
                              circuit->nets[i].id, program->scale_log2[i], circuit->nets[branch].id,
                              program->scale_log2[branch]);
    }
}

static void
check_weights (const GainSchedule *schedule, const GainNet *cell, GPtrArray *faults)
{
  const GainProgram *program = schedule->program;
  const GainTarget *target = program->target;

  if (cell->n_operands > (guint) target->fan_in)
    gain_check_add_fault (faults, _ ("“%s” has too many terms: %u, and the target’s fan-in is %d."), cell->id,
                          cell->n_operands, target->fan_in);

  for (guint slot = cell->first; slot < cell->first + cell->n_operands; slot++)
    {
      const char *from = program->circuit->nets[program->circuit->operands[slot]].id;
      double physical = gain_program_physical_weight (program, slot);
      double stated = schedule->stated_weights != NULL ? schedule->stated_weights[slot] : physical;

      if (program->codes[slot] < -target->max_code || program->codes[slot] > target->max_code)
        gain_check_add_fault (faults,
                              _ ("The weight of “%s” on “%s” has the code %d, and the target’s end at ±%d."),
                              cell->id, from, program->codes[slot], target->max_code);
      if (!(fabs (stated - physical) <= GAIN_CHECK_TOLERANCE * fabs (physical)))
        gain_check_add_fault (faults,
                              _ ("The weight of “%s” on “%s” is stated as %.15g, and its code gives %.15g."),
                              cell->id, from, stated, physical);
    }
}

static double
rail_volts (const GainTarget *target)
{
  return target->half_span_volts * (1 + GAIN_CHECK_TOLERANCE);
}

static bool
allows_zero_points (const GainSchedule *schedule)
{
  return schedule->origins != NULL && schedule->mode == GAIN_MODE_PER_CHANNEL;
}

static void
check_input (const GainSchedule *schedule, guint i, GPtrArray *faults)
{
  const GainProgram *program = schedule->program;
  const GainNet *cell = &program->circuit->nets[i];
  double shift = gain_check_input_shift (program, i);
  double demand_volts =
      ldexp (gain_max (-cell->range.low - shift, cell->range.high + shift), program->scale_log2[i]);

  if (program->level_codes[i] != 0 && !allows_zero_points (schedule))
    gain_check_add_fault (
        faults, _ ("“%s” has a zero point, which only a rewritten per-channel schedule may have."), cell->id);
  else if (demand_volts > rail_volts (program->target))
    gain_check_add_fault (faults, _ ("The range of “%s” asks %g V of its DAC, past ±%g V."), cell->id,
                          demand_volts, program->target->half_span_volts);
}

/* Of a constant, or of where an integrator starts. */
static void
check_level (const GainProgram *program, guint i, GPtrArray *faults)
{
  const GainNet *cell = &program->circuit->nets[i];
  int half = 1 << (program->target->dac_bits - 1);
  int code = program->level_codes[i];

  if (code >= -half && code < half)
    return;
  if (cell->kind == GAIN_CELL_CONST)
    gain_check_add_fault (faults, _ ("The constant “%s” has the code %d, and the DAC’s run from %d to %d."),
                          cell->id, code, -half, half - 1);
  else
    gain_check_add_fault (faults, _ ("“%s” starts from the code %d, and the DAC’s run from %d to %d."),
                          cell->id, code, -half, half - 1);
}

static void
check_integrator (const GainProgram *program, guint i, GPtrArray *faults)
{
  if (!is_listed (&program->target->rates, program->rates[i]))
    gain_check_add_fault (faults, _ ("“%s” has a rate of %.15g/s, which is not one of the target’s."),
                          program->circuit->nets[i].id, program->rates[i]);
  check_level (program, i, faults);
}

static void
check_cell (const GainSchedule *schedule, guint i, GPtrArray *faults)
{
  const GainProgram *program = schedule->program;
  const GainNet *cell = &program->circuit->nets[i];
  const GainCellInfo *info = gain_cell_info (cell->kind);

  if (cell->kind == GAIN_CELL_INPUT)
    check_input (schedule, i, faults);
  else if (cell->kind == GAIN_CELL_CONST)
    check_level (program, i, faults);
  else if ((program->target->kinds & (1U << cell->kind)) == 0)
    gain_check_add_fault (faults, _ ("“%s” needs a cell of the kind “%s”, and the target has none."),
                          cell->id, info->element);

  if (info->weighted)
    check_weights (schedule, cell, faults);
  if (info->referenced)
    check_reference (program, i, faults);
  if (cell->kind == GAIN_CELL_SELECT)
    check_branches (program, i, faults);
  if (cell->kind == GAIN_CELL_INTEGRATE)
    check_integrator (program, i, faults);
}

static void
check_swing (const GainSchedule *schedule, guint i, GPtrArray *faults)
{
  const GainTarget *target = schedule->program->target;
  GainInterval swing = schedule->swings[i];

  if (!(-rail_volts (target) <= swing.low && swing.low <= swing.high && swing.high <= rail_volts (target)))
    gain_check_add_fault (faults, _ ("The swing of “%s”, %.9g to %.9g V, is not a range within ±%g V."),
                          schedule->program->circuit->nets[i].id, swing.low, swing.high,
                          target->half_span_volts);
}

static void
check_output (const GainSchedule *schedule, guint output, GPtrArray *faults)
{
  const char *id = schedule->program->circuit->outputs[output].id;
  const GainBudget *budget = &schedule->budgets[output];
  bool has_negative_term = false;
  double sum = 0;

  for (guint k = 0; k < budget->n_terms; k++)
    {
      has_negative_term |= budget->terms[k].error < 0;
      sum += budget->terms[k].error;
    }

  if (schedule->program->output_zero_points[output] != 0 && !allows_zero_points (schedule))
    gain_check_add_fault (
        faults, _ ("Output “%s” has a zero point, which only a rewritten per-channel schedule may have."),
        id);
  if (has_negative_term)
    gain_check_add_fault (faults, _ ("The budget of output “%s” has a negative term."), id);
  if (!isfinite (budget->total))
    gain_check_add_fault (faults, _ ("The total of output “%s” is not finite."), id);
  else if (!(fabs (sum - budget->total) <= SUM_TOLERANCE * budget->total))
    gain_check_add_fault (faults, _ ("The terms of output “%s” add up to %.12g, and its total is %.12g."), id,
                          sum, budget->total);
  if (budget->jumps && gain_netlist_is_dynamic (schedule->program->circuit))
    gain_check_add_fault (
        faults, _ ("Output “%s” has a steady bound, which a netlist with integrators may not have."), id);
  else if (budget->jumps && !(budget->steady >= 0))
    gain_check_add_fault (faults, _ ("The steady bound of output “%s” is not a number of zero or more."), id);
}

void
gain_check_rules (const GainSchedule *schedule, GPtrArray *faults)
{
  const GainProgram *program = schedule->program;

  check_capacity (program, faults);
  if (schedule->mode != GAIN_MODE_PER_CHANNEL)
    check_block_scale (schedule, faults);
  else if (program->target->shared_reference)
    check_shared_reference (program, faults);

  for (guint i = 0; i < program->circuit->n_nets; i++)
    {
      check_cell (schedule, i, faults);
      check_swing (schedule, i, faults);
    }
  for (guint k = 0; k < program->circuit->n_outputs; k++)
    check_output (schedule, k, faults);
}
