/* From a schedule of a variant to a schedule of the source. */
#include "solver/gain-rewrite-adopt-private.h"

#include "simulate/gain-evaluate-private.h"
#include "solver/gain-holds-private.h"

/* The bounds are proven against the variant, whose ideal weights are the source's only to within a few units
 * in the last place. The analysis allows each term more rounding than that, which covers the first order, and
 * this share covers the rest. */
#define WEIGHT_ROUNDING_SHARE 0x1p-20

/* Takes the helpers' pins and the inputs' shifts off again. */
static void
restore_users_nets (GainSketch *sketch)
{
  for (guint i = 0; i < sketch->nets->len; i++)
    {
      GainNet *net = &gain_sketch_net (sketch, i)->net;
      guint twin = gain_netlist_find_net (sketch->source, net->id);

      net->pinned = twin != GAIN_NO_NET && sketch->source->nets[twin].pinned;
      net->pin_log2 = net->pinned ? net->pin_log2 : 0;
      if (net->kind == GAIN_CELL_INPUT)
        net->range = sketch->source->nets[twin].range;
    }
}

/* A per-net schedule is a uniform one, once each exponent has become a factor: no volt or code changes. */
static bool
flatten (GainSketch *sketch, const GainSchedule *schedule)
{
  g_autofree double *factors = g_new0 (double, sketch->nets->len);

  for (guint i = 0; i < sketch->nets->len; i++)
    {
      factors[i] = gain_power_of_two (schedule->program->scale_log2[i] - schedule->scale_log2);
      if (factors[i] != 1 && gain_sketch_net (sketch, i)->net.pinned)
        return false;
    }
  gain_sketch_scale (sketch, factors);
  return true;
}

static int
zero_point (const GainSchedule *schedule, guint net, double step_volts)
{
  return (int) round (ldexp (schedule->origins[net].shift, schedule->program->scale_log2[net]) / step_volts);
}

static void
set_zero_points (GainSchedule *schedule)
{
  GainProgram *program = schedule->program;
  const GainNetlist *circuit = program->circuit;

  for (const guint *net = circuit->inputs; net < circuit->inputs + circuit->n_inputs; net++)
    program->level_codes[*net] = zero_point (schedule, *net, program->target->dac_step_volts);
  for (guint o = 0; o < circuit->n_outputs; o++)
    program->output_zero_points[o] =
        zero_point (schedule, circuit->outputs[o].net, program->target->adc_step_volts);
}

/* Worst inputs lie next to a tie, where the rounding of a shift can change the code. Returns whether each has
 * kept its code. */
static bool
shift_back (const GainSchedule *schedule, double *inputs)
{
  const GainProgram *program = schedule->program;
  const GainTarget *target = program->target;
  bool kept = true;

  for (guint input = 0; input < program->circuit->n_inputs; input++)
    {
      guint net = program->circuit->inputs[input];
      GainInterval range = program->circuit->nets[net].range;
      int code = gain_convert (ldexp (inputs[input], program->scale_log2[net]), target->dac_step_volts,
                               target->dac_bits, 0);
      double value = inputs[input] - schedule->origins[net].shift;

      value += (code - gain_dac_code (program, net, value)) * 8 * DBL_EPSILON * gain_interval_peak (range);
      inputs[input] = CLAMP (value, range.low, range.high);
      kept &= gain_dac_code (program, net, inputs[input]) == code;
    }
  return kept;
}

static double
simulate_error (const GainSchedule *schedule, guint output, const double *inputs)
{
  const GainProgram *program = schedule->program;
  g_autofree double *values = g_new0 (double, schedule->source->n_nets);
  g_autofree double *volts = g_new0 (double, program->circuit->n_nets);

  gain_evaluate_exact (schedule->source, inputs, values);
  gain_evaluate_fabric (program, inputs, (GainErrors){ 0 }, volts);
  return fabs (gain_decode (program, output, volts[program->circuit->outputs[output].net])
               - values[schedule->source->outputs[output].net]);
}

static void
restate_budget (GainSchedule *schedule, guint output, const GainVariant *variant)
{
  GainBudget *budget = &schedule->budgets[output];

  budget->total *= 1 + WEIGHT_ROUNDING_SHARE;
  budget->steady *= 1 + WEIGHT_ROUNDING_SHARE;
  for (GainBudgetTerm *term = budget->terms; term < budget->terms + budget->n_terms; term++)
    {
      term->error *= 1 + WEIGHT_ROUNDING_SHARE;
      if (term->band != 0 && term->net != GAIN_NO_NET)
        {
          guint test =
              gain_net_operand (variant->circuit, &variant->circuit->nets[term->net], GAIN_SELECT_TEST);

          term->band *=
              (1 + WEIGHT_ROUNDING_SHARE) * schedule->origins[test].factor / variant->origins[test].factor;
        }
    }
  if (budget->worst_input != NULL && !shift_back (schedule, budget->worst_input))
    budget->found = simulate_error (schedule, output, budget->worst_input);
}

static void
set_mode (GainSchedule *schedule, GainMode mode)
{
  schedule->mode = mode;
  for (guint i = 0; mode == GAIN_MODE_UNIFORM && i < schedule->program->circuit->n_nets; i++)
    schedule->program->scale_log2[i] = schedule->scale_log2;
  if (mode == GAIN_MODE_PER_CHANNEL)
    {
      schedule->scale_log2 = schedule->out_descale_log2 = 0;
      schedule->mul_reference_volts = 0;
    }
}

/* @variant came from a sketch, so one more with the same wires has its nets in the same order. */
GainSchedule *
gain_variant_adopt (GainVariant *variant, GainNetlist *source, GainMode mode)
{
  g_autoptr (GainSchedule) schedule = g_steal_pointer (&variant->schedule);
  g_autoptr (GainSketch) sketch = gain_sketch_new (source, schedule->program->target, variant);
  g_autoptr (GainVariant) restored = NULL;

  restore_users_nets (sketch);
  if (mode == GAIN_MODE_UNIFORM && schedule->mode != mode && !flatten (sketch, schedule))
    return NULL;
  restored = gain_sketch_finish (sketch);
  if (restored == NULL)
    return NULL;
  g_assert (restored->circuit->n_nets == variant->circuit->n_nets);

  gain_netlist_unref (schedule->source);
  gain_netlist_unref (schedule->program->circuit);
  schedule->source = gain_netlist_ref (source);
  schedule->program->circuit = gain_netlist_ref (restored->circuit);
  schedule->origins = g_steal_pointer (&restored->origins);
  if (schedule->mode != mode)
    set_mode (schedule, mode);
  set_zero_points (schedule);
  for (guint o = 0; o < source->n_outputs; o++)
    restate_budget (schedule, o, variant);
  gain_find_holds (schedule);
  return g_steal_pointer (&schedule);
}
