#include "analysis/gain-structure-private.h"

#define DB_PER_OCTAVE (20 * G_LOG_2_BASE_10)

static int
operand_log2 (const GainProgram *program, guint net, guint operand)
{
  return program->scale_log2[gain_net_operand (program->circuit, &program->circuit->nets[net], operand)];
}

int
gain_needed_reference_log2 (const GainProgram *program, guint net)
{
  GainCellKind kind = program->circuit->nets[net].kind;
  int own = program->scale_log2[net];
  int first = operand_log2 (program, net, 0);

  if (kind == GAIN_CELL_MUL)
    return first + operand_log2 (program, net, 1) - own;
  if (kind == GAIN_CELL_DIV)
    return own - first + operand_log2 (program, net, 1);
  return kind == GAIN_CELL_SQRT ? 2 * own - first : own;
}

/* The operand whose exponent the cell must have and has not, or GAIN_NO_NET. */
static guint
find_mismatch (const GainProgram *program, guint i)
{
  const GainNetlist *circuit = program->circuit;
  const GainNet *net = &circuit->nets[i];
  bool select = net->kind == GAIN_CELL_SELECT;

  if (!select && !gain_cell_info (net->kind)->keeps_scale)
    return GAIN_NO_NET;
  for (guint k = select ? GAIN_SELECT_NEGATIVE : 0; k < net->n_operands; k++)
    {
      guint from = gain_net_operand (circuit, net, k);
      bool matches_any =
          select && circuit->nets[from].kind == GAIN_CELL_CONST && program->level_codes[from] == 0;

      if (!matches_any && program->scale_log2[from] != program->scale_log2[i])
        return from;
    }
  return GAIN_NO_NET;
}

static bool
has_needed_reference (const GainProgram *program, guint net)
{
  return !gain_cell_info (program->circuit->nets[net].kind)->referenced
         || program->reference_volts[net] == gain_power_of_two (gain_needed_reference_log2 (program, net));
}

bool
gain_exponent_follows (const GainProgram *program, guint net)
{
  return find_mismatch (program, net) == GAIN_NO_NET && has_needed_reference (program, net);
}

double
gain_exact_weight_code (const GainProgram *program, guint net, guint slot)
{
  int shift = program->scale_log2[net] - program->scale_log2[program->circuit->operands[slot]];

  return program->circuit->weights[slot] * gain_power_of_two (shift)
         / (program->target->weight_step * gain_program_speed (program, net));
}

double
gain_exact_const_code (const GainProgram *program, guint net)
{
  return program->circuit->nets[net].range.low * gain_power_of_two (program->scale_log2[net])
         / program->target->dac_step_volts;
}

double
gain_code_leeway (double exact_code)
{
  return gain_min (gain_max (0.1 * fabs (exact_code), 2), G_MAXINT);
}

static void
report (GArray *violations,
        GainCause cause,
        guint net,
        guint other,
        double amount,
        double limit,
        double excess_db)
{
  GainViolation violation = { cause, net, other, amount, limit, excess_db, true, NULL };

  g_array_append_val (violations, violation);
}

static void
check_count (GArray *violations, GainCause cause, guint net, guint count, int limit)
{
  if (count > (guint) limit)
    report (violations, cause, net, GAIN_NO_NET, count, limit, 0);
}

static void
check_capacity (const GainProgram *program, GArray *violations)
{
  const GainNetlist *circuit = program->circuit;
  const GainTarget *target = program->target;
  guint multipliers = 0;

  for (guint i = 0; i < circuit->n_nets; i++)
    multipliers += gain_cell_info (circuit->nets[i].kind)->multiplier;
  check_count (violations, GAIN_CAUSE_DAC_CHANNELS, GAIN_NO_NET, circuit->n_inputs, target->dac_channels);
  check_count (violations, GAIN_CAUSE_ADC_CHANNELS, GAIN_NO_NET, circuit->n_outputs, target->adc_channels);
  check_count (violations, GAIN_CAUSE_CELLS, GAIN_NO_NET, circuit->n_nets - circuit->n_inputs, target->cells);
  check_count (violations, GAIN_CAUSE_MULTIPLIERS, GAIN_NO_NET, multipliers, target->multipliers);
}

static void
check_weights (const GainProgram *program, guint i, GArray *violations)
{
  const GainNet *net = &program->circuit->nets[i];
  const GainTarget *target = program->target;

  check_count (violations, GAIN_CAUSE_FAN_IN, i, net->n_operands, target->fan_in);
  for (guint slot = net->first; slot < net->first + net->n_operands; slot++)
    {
      double exact = gain_exact_weight_code (program, i, slot);

      if (!(fabs (program->codes[slot] - exact) <= gain_code_leeway (exact)))
        report (violations, GAIN_CAUSE_WEIGHT_OVERFLOW, i, program->circuit->operands[slot],
                exact * target->weight_step, target->weight_max,
                20 * log10 (fabs (exact) / target->max_code));
    }
}

static void
check_exponent (const GainProgram *program, guint i, GArray *violations)
{
  const GainTarget *target = program->target;
  int own = program->scale_log2[i];
  int allowed = CLAMP (own, target->min_log2, target->max_log2);
  guint other = find_mismatch (program, i);

  if (own != allowed)
    report (violations, GAIN_CAUSE_OUTSIDE_WINDOW, i, GAIN_NO_NET, own, allowed,
            DB_PER_OCTAVE * ABS (own - allowed));
  if (other != GAIN_NO_NET)
    report (violations, GAIN_CAUSE_EXPONENT_MISMATCH, i, other, own, program->scale_log2[other],
            DB_PER_OCTAVE * ABS (own - program->scale_log2[other]));
}

static void
check_reference (const GainProgram *program, guint i, GArray *violations)
{
  double needed = gain_power_of_two (gain_needed_reference_log2 (program, i));
  double has = program->reference_volts[i];

  if (program->target->n_references == 0)
    report (violations, GAIN_CAUSE_NO_REFERENCE, i, GAIN_NO_NET, 0, 0, 0);
  else if (needed != has)
    report (violations, GAIN_CAUSE_WRONG_REFERENCE, i, GAIN_NO_NET, needed, has,
            fabs (20 * log10 (needed / has)));
}

void
gain_find_structural_violations (const GainProgram *program,
                                 GainMode mode,
                                 int block_log2,
                                 GArray *violations)
{
  const GainNetlist *circuit = program->circuit;
  g_autofree bool *is_output = g_new0 (bool, circuit->n_nets);

  for (guint o = 0; o < circuit->n_outputs; o++)
    is_output[circuit->outputs[o].net] = true;

  check_capacity (program, violations);
  for (guint i = 0; i < circuit->n_nets; i++)
    {
      const GainNet *net = &circuit->nets[i];
      bool is_port = net->kind == GAIN_CELL_INPUT || is_output[i];
      int own = program->scale_log2[i];

      if (net->n_operands > 0 && (program->target->kinds & 1U << net->kind) == 0)
        report (violations, GAIN_CAUSE_MISSING_KIND, i, GAIN_NO_NET, 0, 0, 0);
      if (own != block_log2 && (mode == GAIN_MODE_UNIFORM || (mode == GAIN_MODE_PER_NET && is_port)))
        report (violations, GAIN_CAUSE_OFF_BLOCK_SCALE, i, GAIN_NO_NET, own, block_log2,
                DB_PER_OCTAVE * ABS (own - block_log2));
      check_exponent (program, i, violations);
      if (net->kind == GAIN_CELL_INTEGRATE && program->target->rates.length == 0)
        report (violations, GAIN_CAUSE_NO_RATE, i, GAIN_NO_NET, 0, 0, 0);
      else if (gain_cell_info (net->kind)->weighted)
        check_weights (program, i, violations);
      else if (gain_cell_info (net->kind)->referenced)
        check_reference (program, i, violations);
    }
}
