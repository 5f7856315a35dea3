#include "solver/gain-ties-private.h"

/* Union-find over the nets, and one more element for the block scale. */
typedef struct
{
  const GainNetlist *circuit;
  guint *parent;
  guint *pinned_net; /* by root */
} Forest;

static guint
find_root (Forest *self, guint element)
{
  while (self->parent[element] != element)
    element = self->parent[element] = self->parent[self->parent[element]];
  return element;
}

static void
join (Forest *self, guint a, guint b)
{
  guint a_root = find_root (self, a);
  guint b_root = find_root (self, b);
  guint a_pin = self->pinned_net[a_root];
  guint b_pin = self->pinned_net[b_root];

  if (a_pin != GAIN_NO_NET && b_pin != GAIN_NO_NET
      && self->circuit->nets[a_pin].pin_log2 != self->circuit->nets[b_pin].pin_log2)
    return;
  self->parent[MAX (a_root, b_root)] = MIN (a_root, b_root);
  self->pinned_net[MIN (a_root, b_root)] = MIN (a_pin, b_pin);
}

static void
join_to_operands (Forest *forest, guint i)
{
  const GainNetlist *circuit = forest->circuit;
  const GainNet *net = &circuit->nets[i];

  if (gain_cell_info (net->kind)->keeps_scale)
    join (forest, i, gain_net_operand (circuit, net, 0));
  for (guint k = GAIN_SELECT_NEGATIVE; net->kind == GAIN_CELL_SELECT && k <= GAIN_SELECT_OTHERWISE; k++)
    {
      guint branch = gain_net_operand (circuit, net, k);

      if (circuit->nets[branch].kind != GAIN_CELL_CONST || circuit->nets[branch].range.low != 0)
        join (forest, i, branch);
    }
}

/* A pin that no reference matches stays off the block scale, so that the references stay legal. */
static void
join_to_block (const GainTies *self, Forest *forest, guint net)
{
  guint pinned = forest->pinned_net[find_root (forest, net)];
  int pin = pinned != GAIN_NO_NET ? self->circuit->nets[pinned].pin_log2 : 0;

  if (pinned == GAIN_NO_NET || !self->has_references
      || gain_nearest_reference_log2 (self->target, pin) == pin)
    join (forest, net, self->circuit->n_nets);
}

static void
number_groups (GainTies *self, Forest *forest)
{
  guint n_nets = self->circuit->n_nets;

  self->group_of = g_new0 (guint, n_nets + 1);
  self->first_net = g_new0 (guint, n_nets + 1);
  self->next_net = g_new0 (guint, n_nets);
  self->pinned_net = g_new0 (guint, n_nets + 1);
  self->block = GAIN_NO_NET;

  for (guint i = 0; i < n_nets + (self->mode != GAIN_MODE_PER_CHANNEL); i++)
    {
      guint root = find_root (forest, i);

      if (root == i)
        {
          self->first_net[self->n_groups] = GAIN_NO_NET;
          self->pinned_net[self->n_groups] = forest->pinned_net[i];
          self->group_of[i] = self->n_groups++;
        }
      self->group_of[i] = self->group_of[root];
      self->block = i == n_nets ? self->group_of[i] : self->block;
    }
  for (guint i = n_nets; i-- > 0;)
    {
      self->next_net[i] = self->first_net[self->group_of[i]];
      self->first_net[self->group_of[i]] = i;
    }
}

static void
find_groups (GainTies *self)
{
  const GainNetlist *circuit = self->circuit;
  g_autofree guint *parent = g_new0 (guint, circuit->n_nets + 1);
  g_autofree guint *pinned_net = g_new0 (guint, circuit->n_nets + 1);
  Forest forest = { circuit, parent, pinned_net };

  for (guint i = 0; i <= circuit->n_nets; i++)
    {
      parent[i] = i;
      pinned_net[i] = i < circuit->n_nets && circuit->nets[i].pinned ? i : GAIN_NO_NET;
    }
  for (guint i = 0; i < circuit->n_nets; i++)
    {
      self->has_references |= gain_cell_info (circuit->nets[i].kind)->referenced;
      join_to_operands (&forest, i);
    }

  for (guint i = 0; self->mode != GAIN_MODE_PER_CHANNEL && i < circuit->n_nets; i++)
    if (self->mode == GAIN_MODE_UNIFORM || circuit->nets[i].kind == GAIN_CELL_INPUT)
      join_to_block (self, &forest, i);
  for (guint o = 0; self->mode != GAIN_MODE_PER_CHANNEL && o < circuit->n_outputs; o++)
    join_to_block (self, &forest, circuit->outputs[o].net);
  number_groups (self, &forest);
}

static void
add_to_sum (const GainTies *self, GainTie *tie, guint net, int factor)
{
  guint k = 0;

  while (k < tie->n_groups && tie->groups[k] != self->group_of[net])
    k++;
  tie->groups[k] = self->group_of[net];
  tie->factors[k] = (gint8) ((k < tie->n_groups ? tie->factors[k] : 0) + factor);
  tie->n_groups = MAX (tie->n_groups, k + 1);
  if (tie->factors[k] == 0)
    {
      tie->n_groups--;
      tie->groups[k] = tie->groups[tie->n_groups];
      tie->factors[k] = tie->factors[tie->n_groups];
    }
}

/* The largest k with magnitude · 2^k ≤ limit. */
static gint16
largest_shift (double magnitude, double limit)
{
  double ratio = limit / magnitude;

  return (gint16) (ratio > 0x1p900 ? 900 : ratio < 0x1p-900 ? -900 : ilogb (ratio));
}

static GainTie
weight_tie (const GainTies *self, guint net, guint slot)
{
  double code = fabs (self->circuit->weights[slot]) / self->target->weight_step;
  double max_code = self->target->max_code;
  GainTie tie = { net, slot,
                  .most = largest_shift (code, gain_max (max_code / 0.9, max_code + 2) * (1 - 1e-12)),
                  .most_fitting = largest_shift (code, max_code + 0.5) };

  add_to_sum (self, &tie, net, 1);
  add_to_sum (self, &tie, self->circuit->operands[slot], -1);
  return tie;
}

static GainTie
reference_tie (const GainTies *self, guint net)
{
  const GainNet *cell = &self->circuit->nets[net];
  const guint *from = self->circuit->operands + cell->first;
  GainTie tie = { net, GAIN_NO_SLOT };

  add_to_sum (self, &tie, net, cell->kind == GAIN_CELL_MUL ? -1 : cell->kind == GAIN_CELL_SQRT ? 2 : 1);
  if (cell->n_operands == 2 || cell->kind == GAIN_CELL_SQRT)
    add_to_sum (self, &tie, from[0], cell->kind == GAIN_CELL_MUL ? 1 : -1);
  if (cell->n_operands == 2)
    add_to_sum (self, &tie, from[1], 1);
  return tie;
}

static void
index_ties (GainTies *self)
{
  guint *first = self->first_tie = g_new0 (guint, self->n_groups + 2);

  for (const GainTie *tie = self->ties; tie < self->ties + self->n_ties; tie++)
    for (guint k = 0; k < tie->n_groups; k++)
      first[tie->groups[k] + 2]++;
  for (guint g = 0; g < self->n_groups; g++)
    first[g + 2] += first[g + 1];

  self->tie_index = g_new0 (guint, first[self->n_groups + 1] + 1);
  for (guint t = 0; t < self->n_ties; t++)
    for (guint k = 0; k < self->ties[t].n_groups; k++)
      self->tie_index[first[self->ties[t].groups[k] + 1]++] = t;
}

GainTies *
gain_ties_new (const GainNetlist *circuit, const GainTarget *target, GainMode mode)
{
  GainTies *self = g_new0 (GainTies, 1);

  self->circuit = circuit;
  self->target = target;
  self->mode = mode;
  self->one_reference = mode != GAIN_MODE_PER_CHANNEL || target->shared_reference;
  find_groups (self);

  self->ties = g_new0 (GainTie, circuit->n_slots + 1);
  for (guint i = 0; i < circuit->n_nets; i++)
    {
      const GainNet *net = &circuit->nets[i];

      if (gain_cell_info (net->kind)->referenced)
        self->ties[self->n_ties++] = reference_tie (self, i);
      for (guint k = 0; gain_cell_is_linear (net->kind) && k < net->n_operands; k++)
        self->ties[self->n_ties++] = weight_tie (self, i, net->first + k);
    }
  index_ties (self);
  return self;
}

void
gain_ties_free (GainTies *self)
{
  g_free (self->group_of);
  g_free (self->first_net);
  g_free (self->next_net);
  g_free (self->pinned_net);
  g_free (self->ties);
  g_free (self->first_tie);
  g_free (self->tie_index);
  g_free (self);
}

int
gain_nearest_reference_log2 (const GainTarget *target, int log2)
{
  guint count = target->n_references;
  guint k = 0;

  if (count == 0)
    return 0;
  if (target->reference_log2[count - 1] - target->reference_log2[0] == (int) count - 1)
    return CLAMP (log2, target->reference_log2[0], target->reference_log2[count - 1]);
  while (k + 1 < count
         && ABS (target->reference_log2[k + 1] - log2) <= ABS (target->reference_log2[k] - log2))
    k++;
  return target->reference_log2[k];
}
