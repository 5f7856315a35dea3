#include "analysis/gain-overload-private.h"

#include "analysis/gain-structure-private.h"
#include "model/gain-violation-private.h"
#include "simulate/gain-evaluate-private.h"

/* How many numbers the witnesses of all inputs together may take. */
#define INPUT_WITNESS_ROOM 200000

static double *
copy_witness (const GainNetlist *circuit, const double *witness)
{
  return witness != NULL ? g_memdup2 (witness, circuit->n_inputs * sizeof (double)) : NULL;
}

GainViolation
gain_clipping (const GainProgram *program, guint net, double volts, bool proven)
{
  double rail = program->target->half_span_volts;

  return (GainViolation){
    GAIN_CAUSE_CLIPS, net, GAIN_NO_NET, volts, rail, 20 * log10 (fabs (volts) / rail), proven
  };
}

/* An input's range is judged before the DAC clamps it. */
static void
check_input (const GainProgram *program, guint net, GArray *violations)
{
  const GainNetlist *circuit = program->circuit;
  GainInterval range = circuit->nets[net].range;
  GainInterval demand = { gain_program_dac_demand (program, net, range.low),
                          gain_program_dac_demand (program, net, range.high) };
  GainViolation violation;

  if (gain_interval_peak (demand) <= program->target->half_span_volts)
    return;
  violation = gain_clipping (program, net, gain_interval_further_end (demand), true);
  if ((gsize) violations->len * circuit->n_inputs <= INPUT_WITNESS_ROOM)
    {
      violation.witness = g_new (double, circuit->n_inputs);
      for (guint j = 0; j < circuit->n_inputs; j++)
        violation.witness[j] = circuit->nets[circuit->inputs[j]].range.high;
      violation.witness[circuit->nets[net].input] = violation.amount == demand.high ? range.high : range.low;
    }
  g_array_append_val (violations, violation);
}

/* A constant, or an initial value, that no code comes near enough to. Its DAC clamps, so no input can be a
 * witness. */
static void
check_const (const GainProgram *program, guint net, GArray *violations)
{
  double exact = gain_exact_const_code (program, net);

  if (!(fabs (program->level_codes[net] - exact) <= gain_code_leeway (exact)))
    {
      GainViolation violation = gain_clipping (program, net, exact * program->target->dac_step_volts, true);

      g_array_append_val (violations, violation);
    }
}

void
gain_find_level_overload (const GainProgram *program, guint net, GArray *violations)
{
  GainCellKind kind = program->circuit->nets[net].kind;

  if (kind == GAIN_CELL_INPUT)
    check_input (program, net, violations);
  else if (kind == GAIN_CELL_CONST || kind == GAIN_CELL_INTEGRATE)
    check_const (program, net, violations);
}

GainViolation
gain_out_of_domain (const GainNetlist *circuit, guint net, const double *witness)
{
  const GainNet *cell = &circuit->nets[net];
  GainCause cause = cell->kind == GAIN_CELL_DIV   ? GAIN_CAUSE_ZERO_DIVISOR
                    : cell->kind == GAIN_CELL_LOG ? GAIN_CAUSE_LOG_OF_ZERO
                                                  : GAIN_CAUSE_ROOT_OF_NEGATIVE;

  return (GainViolation){ cause, net, gain_net_operand (circuit, cell, cell->n_operands - 1),
                          .proven = witness != NULL, .witness = copy_witness (circuit, witness) };
}

static bool
reads_any (const GainNetlist *circuit, const GainNet *net, const bool *marked)
{
  for (guint k = 0; k < net->n_operands; k++)
    if (marked[gain_net_operand (circuit, net, k)])
      return true;
  return false;
}

void
gain_find_overloads (const GainProgram *program, GainProof *proof, GArray *violations)
{
  const GainNetlist *circuit = program->circuit;
  const GainClaims *claims = gain_proof_get_claims (proof);
  const GainHunt *hunt = gain_proof_get_hunt (proof);
  g_autofree bool *tainted = g_new0 (bool, circuit->n_nets);

  for (guint i = 0; i < circuit->n_nets; i++)
    {
      const GainNet *net = &circuit->nets[i];
      GainViolation violation;

      gain_find_level_overload (program, i, violations);

      /* Nothing can be said of what reads an undefined value, and saying so would bury the cause. */
      tainted[i] = reads_any (circuit, net, tainted);
      if (tainted[i])
        continue;
      tainted[i] = claims->undefined[i];
      if (claims->undefined[i])
        violation = gain_out_of_domain (circuit, i, hunt->undefined[i]);
      else if (gain_interval_peak (claims->swings[i]) <= program->target->half_span_volts)
        continue;
      else
        {
          bool seen = hunt->clips[i] != NULL;

          violation = gain_clipping (
              program, i, gain_interval_further_end (seen ? hunt->swings[i] : claims->swings[i]), seen);
          violation.witness = copy_witness (circuit, hunt->clips[i]);
        }
      g_array_append_val (violations, violation);
    }
}
