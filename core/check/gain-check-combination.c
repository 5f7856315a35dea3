#include "check/gain-check-combination-private.h"

#include "numeric/gain-heap-private.h"

/* Of one operation here, and of the few that it took to state its operands. */
#define ROUNDING (4 * DBL_EPSILON)

GainCheckAmount
gain_check_amount_times (GainCheckAmount a, GainCheckAmount b)
{
  double product = a.value * b.value;

  if (product == 0 && a.value != 0 && b.value != 0)
    return gain_check_amount (NAN);
  return (GainCheckAmount){ product,
                            a.doubt * fabs (b.value) + b.doubt * fabs (a.value) + ROUNDING * fabs (product) };
}

GainCheckAmount
gain_check_amount_over (GainCheckAmount a, GainCheckAmount b)
{
  if (gain_check_amount_is_negligible (b))
    return gain_check_amount (NAN);
  return gain_check_amount_times (a, (GainCheckAmount){ 1 / b.value, fabs (b.doubt / b.value / b.value) });
}

GainCheckAmount
gain_check_amount_plus (GainCheckAmount a, GainCheckAmount b)
{
  double sum = a.value + b.value;

  return (GainCheckAmount){ sum, a.doubt + b.doubt + DBL_EPSILON * fabs (sum) };
}

bool
gain_check_amount_is_negligible (GainCheckAmount a)
{
  return isfinite (a.doubt) && fabs (a.value) <= a.doubt;
}

GainCheckCombination *
gain_check_combination_new (const GainNetlist *netlist)
{
  GainCheckCombination *self = g_new0 (GainCheckCombination, 1);

  self->netlist = netlist;
  self->amounts = g_new0 (GainCheckAmount, netlist->n_nets);
  self->queued = g_new0 (bool, netlist->n_nets);
  self->queue = gain_heap_new ();
  return self;
}

void
gain_check_combination_free (GainCheckCombination *self)
{
  g_free (self->amounts);
  g_free (self->queued);
  g_array_unref (self->queue);
  g_free (self);
}

void
gain_check_combination_clear (GainCheckCombination *self)
{
  while (self->queue->len > 0)
    gain_check_combination_take_lead (self);
  self->constant = gain_check_amount (0);
}

void
gain_check_combination_add (GainCheckCombination *self, guint net, GainCheckAmount amount)
{
  if (!self->queued[net])
    gain_heap_push (self->queue, net, net);
  self->queued[net] = true;
  self->amounts[net] = gain_check_amount_plus (self->amounts[net], amount);
}

void
gain_check_combination_add_constant (GainCheckCombination *self, GainCheckAmount amount)
{
  self->constant = gain_check_amount_plus (self->constant, amount);
}

guint
gain_check_combination_lead (GainCheckCombination *self)
{
  while (self->queue->len > 0)
    {
      guint net = g_array_index (self->queue, GainHeapEntry, 0).index;

      if (!gain_check_amount_is_negligible (self->amounts[net]))
        return net;
      gain_check_combination_take_lead (self);
    }
  return GAIN_NO_NET;
}

GainCheckAmount
gain_check_combination_take_lead (GainCheckCombination *self)
{
  guint net = gain_heap_pop (self->queue).index;
  GainCheckAmount amount = self->amounts[net];

  self->queued[net] = false;
  self->amounts[net] = gain_check_amount (0);
  return amount;
}

bool
gain_check_combination_expand_lead (GainCheckCombination *self)
{
  const GainNetlist *netlist = self->netlist;
  const GainNet *cell = &netlist->nets[gain_check_combination_lead (self)];
  GainCheckAmount amount;

  if (cell->kind != GAIN_CELL_CONST && !gain_cell_is_linear (cell->kind))
    return false;

  amount = gain_check_combination_take_lead (self);
  if (cell->kind == GAIN_CELL_CONST)
    gain_check_combination_add_constant (
        self, gain_check_amount_times (amount, gain_check_amount (cell->range.low)));
  for (guint slot = cell->first; slot < cell->first + cell->n_operands; slot++)
    gain_check_combination_add (self, netlist->operands[slot],
                                gain_check_amount_times (amount, gain_check_amount (netlist->weights[slot])));
  return true;
}

bool
gain_check_combination_vanishes (GainCheckCombination *self)
{
  while (gain_check_combination_lead (self) != GAIN_NO_NET)
    if (!gain_check_combination_expand_lead (self))
      return false;
  return gain_check_amount_is_negligible (self->constant);
}
