#include "simulate/gain-system-private.h"

#include "numeric/gain-vector-private.h"
#include "simulate/gain-slope-private.h"

/* A root's slope is that of a chord over this share of its operand's scale. */
#define ROOT_REACH 1e-6

GainSystem *
gain_system_new_exact (const GainNetlist *netlist, const double *inputs)
{
  GainSystem *self = g_new (GainSystem, 1);

  *self = (GainSystem){ netlist,
                        g_memdup2 (netlist->weights, netlist->n_slots * sizeof (double)),
                        g_new (double, netlist->n_nets),
                        g_new0 (double, netlist->n_nets),
                        g_new (double, netlist->n_nets),
                        g_new (double, netlist->n_nets) };
  for (guint i = 0; i < netlist->n_nets; i++)
    {
      const GainNet *net = &netlist->nets[i];

      self->levels[i] = net->kind == GAIN_CELL_INPUT ? inputs[net->input] : net->range.low;
      self->factors[i] = self->scales[i] = 1;
    }
  return self;
}

GainSystem *
gain_system_new_source (const GainProgram *program, const double *inputs)
{
  GainSystem *self = gain_system_new_exact (program->circuit, inputs);

  for (guint i = 0; i < program->circuit->n_nets; i++)
    self->scales[i] = ldexp (program->target->half_span_volts, -program->scale_log2[i] - 1);
  return self;
}

/* The powers of two here are all 1 where the exponents follow the cell's rule. */
static void
realize_function (GainSystem *self, const GainProgram *program, guint i)
{
  const GainNet *net = &self->netlist->nets[i];
  double reference = program->reference_volts[i] > 0 ? program->reference_volts[i] : 1;

  for (guint slot = net->first; slot < net->first + net->n_operands; slot++)
    self->weights[slot] = gain_power_of_two (program->scale_log2[self->netlist->operands[slot]]) / reference;
  self->factors[i] = ldexp (reference, -program->scale_log2[i]);
}

static void
realize_select (GainSystem *self, const GainProgram *program, guint i)
{
  const GainNet *net = &self->netlist->nets[i];

  for (guint k = GAIN_SELECT_NEGATIVE; k <= GAIN_SELECT_OTHERWISE; k++)
    self->weights[net->first + k] = gain_power_of_two (
        program->scale_log2[gain_net_operand (self->netlist, net, k)] - program->scale_log2[i]);
}

static void
realize_cell (GainSystem *self, const GainProgram *program, GainErrors errors, guint i)
{
  const GainNet *net = &self->netlist->nets[i];
  guint added_at =
      net->kind == GAIN_CELL_SELECT ? gain_net_operand (self->netlist, net, GAIN_SELECT_TEST) : i;

  if (gain_cell_info (net->kind)->weighted)
    for (guint slot = net->first; slot < net->first + net->n_operands; slot++)
      self->weights[slot] =
          gain_program_realized_weight (program, i, slot) * gain_errors_factor (errors, program, slot);
  else if (net->kind == GAIN_CELL_SELECT)
    realize_select (self, program, i);
  else
    {
      realize_function (self, program, i);
      self->factors[i] *= gain_errors_factor (errors, program, net->first);
    }
  if (errors.added != NULL)
    self->added[i] = ldexp (errors.added[i] * program->target->added_volts * gain_program_speed (program, i),
                            -program->scale_log2[added_at]);
}

GainSystem *
gain_system_new_fabric (const GainProgram *program, const double *inputs, GainErrors errors)
{
  GainSystem *self = gain_system_new_source (program, inputs);

  self->is_fabric = true;
  for (guint i = 0; i < self->netlist->n_nets; i++)
    {
      const GainNet *net = &self->netlist->nets[i];

      if (net->kind == GAIN_CELL_INPUT)
        self->levels[i] =
            ldexp (gain_dac_code (program, i, inputs[net->input]) * program->target->dac_step_volts,
                   -program->scale_log2[i]);
      else
        self->levels[i] = gain_program_realized_const (program, i);
      if (net->n_operands > 0)
        realize_cell (self, program, errors, i);
    }
  return self;
}

void
gain_system_free (GainSystem *self)
{
  g_free (self->weights);
  g_free (self->factors);
  g_free (self->added);
  g_free (self->levels);
  g_free (self->scales);
  g_free (self);
}

static inline double
operand (const GainSystem *self, const double *values, guint slot)
{
  return self->weights[slot] * values[self->netlist->operands[slot]];
}

static inline double
weighted_sum (const GainSystem *self, const GainNet *net, const double *values)
{
  double sum = 0;

  for (guint slot = net->first; slot < net->first + net->n_operands; slot++)
    sum += operand (self, values, slot);
  return sum;
}

guint
gain_system_choose_branch (const GainSystem *self, guint net, const double *values)
{
  double test = operand (self, values, self->netlist->nets[net].first + GAIN_SELECT_TEST);

  return test + self->added[net] < 0 ? GAIN_SELECT_NEGATIVE : GAIN_SELECT_OTHERWISE;
}

static inline double
evaluate_net (const GainSystem *self, guint i, const double *values)
{
  const GainNet *net = &self->netlist->nets[i];
  double out = 0;

  switch (net->kind)
    {
    case GAIN_CELL_INPUT:
    case GAIN_CELL_CONST:
      return self->levels[i];
    case GAIN_CELL_INTEGRATE:
      return values[i];
    case GAIN_CELL_SELECT:
      return operand (self, values, net->first + gain_system_choose_branch (self, i, values));
    case GAIN_CELL_SUM:
    case GAIN_CELL_GAIN:
      out = weighted_sum (self, net, values);
      break;
    case GAIN_CELL_MUL:
      out = operand (self, values, net->first) * operand (self, values, net->first + 1);
      break;
    case GAIN_CELL_DIV:
      out = operand (self, values, net->first) / operand (self, values, net->first + 1);
      break;
    case GAIN_CELL_SQRT:
      out = sqrt (gain_max (0, operand (self, values, net->first)));
      break;
    case GAIN_CELL_EXP:
      out = exp (operand (self, values, net->first));
      break;
    case GAIN_CELL_LOG:
      out = log (operand (self, values, net->first));
      break;
    case GAIN_CELL_TANH:
      out = tanh (operand (self, values, net->first));
      break;
    }
  return self->factors[i] * out + self->added[i];
}

void
gain_system_evaluate (const GainSystem *self, const double *states, double *values, double *slopes)
{
  const GainNetlist *netlist = self->netlist;

  for (guint s = 0; s < netlist->n_states; s++)
    values[netlist->states[s]] = states[s];
  for (guint i = 0; i < netlist->n_nets; i++)
    values[i] = evaluate_net (self, i, values);
  for (guint s = 0; slopes != NULL && s < netlist->n_states; s++)
    slopes[s] =
        weighted_sum (self, &netlist->nets[netlist->states[s]], values) + self->added[netlist->states[s]];
}

/* Of a net's value, or an integrator's slope, in the net that one of its slots reads. */
static double
partial (const GainSystem *self, guint i, guint k, const double *values)
{
  const GainNet *net = &self->netlist->nets[i];
  double weight = self->weights[net->first + k];
  double reach = ROOT_REACH * weight * self->scales[gain_net_operand (self->netlist, net, 0)];

  if (net->kind == GAIN_CELL_SELECT)
    return k == gain_system_choose_branch (self, i, values) ? weight : 0;
  if (gain_cell_info (net->kind)->weighted)
    return weight;
  return self->factors[i] * weight
         * gain_cell_slope (net->kind, k, operand (self, values, net->first),
                            operand (self, values, net->first + net->n_operands - 1),
                            (values[i] - self->added[i]) / self->factors[i], reach);
}

static void
force (const GainSystem *self, guint i, const double *values, double *row)
{
  const GainNet *net = &self->netlist->nets[i];
  const GainCellInfo *info = gain_cell_info (net->kind);

  row[gain_net_parameter (self->netlist, i)] += net->kind != GAIN_CELL_SELECT;
  for (guint slot = net->first; info->weighted && slot < net->first + net->n_operands; slot++)
    row[slot] += values[self->netlist->operands[slot]];
  if (info->referenced)
    row[net->first] += values[i];
}

static void
differentiate_net (
    const GainSystem *self, guint i, const double *values, gsize width, const double *tangents, double *row)
{
  const GainNet *net = &self->netlist->nets[i];

  memset (row, 0, width * sizeof (double));
  for (guint k = 0; k < net->n_operands; k++)
    {
      double slope = partial (self, i, k, values);

      /* A branch that is not taken may have no value. */
      if (slope != 0)
        gain_vector_add_scaled (row, slope, tangents + gain_net_operand (self->netlist, net, k) * width,
                                width);
    }
}

void
gain_system_differentiate (
    const GainSystem *self, const double *values, gsize width, bool forced, double *tangents, double *slopes)
{
  const GainNetlist *netlist = self->netlist;

  for (guint i = 0; i < netlist->n_nets; i++)
    if (netlist->nets[i].kind != GAIN_CELL_INTEGRATE)
      {
        differentiate_net (self, i, values, width, tangents, tangents + i * width);
        if (forced)
          force (self, i, values, tangents + i * width);
      }
  for (gsize s = 0; slopes != NULL && s < netlist->n_states; s++)
    {
      differentiate_net (self, netlist->states[s], values, width, tangents, slopes + s * width);
      if (forced)
        force (self, netlist->states[s], values, slopes + s * width);
    }
}
