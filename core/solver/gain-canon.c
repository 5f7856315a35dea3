#include "solver/gain-canon-private.h"

#include "model/gain-netlist-builder-private.h"
#include "numeric/gain-random-private.h"

/* Nets in loops are told apart by what lies within this many wires of them. */
#define N_LOOP_ROUNDS 32

typedef struct
{
  guint64 key;
  guint index;
} Keyed;

static guint64
hash_with (guint64 hash, double number)
{
  guint64 bits;

  number += 0.0; /* −0 is 0 */
  memcpy (&bits, &number, sizeof bits);
  return gain_mix (gain_mix (hash + 1) ^ bits);
}

static bool
commutes (const GainNet *net)
{
  return gain_cell_has_terms (net->kind) || net->kind == GAIN_CELL_MUL;
}

/* Of the wire into one of a cell's operands, given that of its other end. */
static guint64
hash_wire (const GainNetlist *netlist, const GainNet *net, guint operand, guint64 end)
{
  return hash_with (end + (commutes (net) ? 0 : operand), netlist->weights[net->first + operand]);
}

static guint64
hash_cell (const GainNet *net)
{
  return hash_with (hash_with (hash_with (net->kind, net->range.low), net->range.high),
                    net->pinned ? net->pin_log2 : 0.5);
}

/* Loops have no first net, so here each round tells every net of its neighbours. */
static guint64 *
hash_looped_nets (const GainNetlist *netlist)
{
  g_autofree guint64 *heard = g_new0 (guint64, netlist->n_nets);
  guint64 *keys = g_new0 (guint64, netlist->n_nets);

  for (guint i = 0; i < netlist->n_nets; i++)
    heard[i] = hash_cell (&netlist->nets[i]);
  for (guint o = 0; o < netlist->n_outputs; o++)
    heard[netlist->outputs[o].net] += hash_with (0, netlist->outputs[o].tolerance);
  for (guint round = 0; round < N_LOOP_ROUNDS; round++)
    {
      for (guint i = 0; i < netlist->n_nets; i++)
        keys[i] = heard[i] = gain_mix (heard[i]);
      for (guint i = 0; i < netlist->n_nets; i++)
        for (guint k = 0; k < netlist->nets[i].n_operands; k++)
          {
            guint from = gain_net_operand (netlist, &netlist->nets[i], k);

            heard[i] += hash_wire (netlist, &netlist->nets[i], k, keys[from]);
            heard[from] += hash_wire (netlist, &netlist->nets[i], k, ~keys[i]);
          }
    }
  return keys;
}

/* A hash of all that feeds each net, and of all that it feeds. */
static guint64 *
hash_nets (const GainNetlist *netlist)
{
  g_autofree guint64 *fed = g_new0 (guint64, netlist->n_nets);
  guint64 *keys = g_new0 (guint64, netlist->n_nets);

  for (guint i = 0; i < netlist->n_nets; i++)
    {
      const GainNet *net = &netlist->nets[i];

      keys[i] = hash_cell (net);
      for (guint k = 0; k < net->n_operands; k++)
        keys[i] += hash_wire (netlist, net, k, keys[gain_net_operand (netlist, net, k)]);
    }
  for (guint o = 0; o < netlist->n_outputs; o++)
    fed[netlist->outputs[o].net] += hash_with (0, netlist->outputs[o].tolerance);
  for (guint i = netlist->n_nets; i-- > 0;)
    {
      keys[i] = gain_mix (keys[i] ^ gain_mix (fed[i]));
      for (guint k = 0; k < netlist->nets[i].n_operands; k++)
        fed[gain_net_operand (netlist, &netlist->nets[i], k)] +=
            hash_wire (netlist, &netlist->nets[i], k, keys[i]);
    }
  return keys;
}

static int
compare_keyed (const void *left, const void *right)
{
  const Keyed *a = left;
  const Keyed *b = right;

  return a->key != b->key ? (a->key < b->key ? -1 : 1) : (a->index > b->index) - (a->index < b->index);
}

/* By slot: each cell's slots, with those that commute in the order of their keys. */
static Keyed *
sort_slots (const GainNetlist *netlist, const guint64 *keys)
{
  Keyed *slots = g_new0 (Keyed, netlist->n_slots + 1);

  for (const GainNet *net = netlist->nets; net < netlist->nets + netlist->n_nets; net++)
    {
      for (guint k = 0; k < net->n_operands; k++)
        slots[net->first + k] =
            (Keyed){ hash_wire (netlist, net, k, keys[gain_net_operand (netlist, net, k)]), net->first + k };
      if (commutes (net))
        qsort (slots + net->first, net->n_operands, sizeof (Keyed), compare_keyed);
    }
  return slots;
}

static void
sort_outputs (GainCanon *self, const guint64 *keys)
{
  const GainNetlist *netlist = self->original;
  g_autofree Keyed *outputs = g_new0 (Keyed, netlist->n_outputs);

  for (guint o = 0; o < netlist->n_outputs; o++)
    outputs[o] = (Keyed){ hash_with (keys[netlist->outputs[o].net], netlist->outputs[o].tolerance), o };
  qsort (outputs, netlist->n_outputs, sizeof (Keyed), compare_keyed);
  for (guint o = 0; o < netlist->n_outputs; o++)
    self->outputs[o] = outputs[o].index;
}

/* The nets as a walk back from the integrators, and those that nothing reads, first meets them. Nets with
 * equal keys are twins, and the walk keeps each with its own neighbours. */
static guint *
walk_back (const GainNetlist *netlist, const guint64 *keys, const Keyed *slots)
{
  g_autofree Keyed *ends = g_new0 (Keyed, netlist->n_nets);
  g_autofree bool *met = g_new0 (bool, netlist->n_nets);
  guint *walk = g_new0 (guint, netlist->n_nets);
  guint length = 0;

  for (guint i = 0; i < netlist->n_nets; i++)
    {
      met[i] = netlist->first_reader[i] == netlist->first_reader[i + 1]
               || netlist->nets[i].kind == GAIN_CELL_INTEGRATE;
      if (met[i])
        ends[length++] = (Keyed){ keys[i], i };
    }
  qsort (ends, length, sizeof (Keyed), compare_keyed);
  for (guint k = 0; k < length; k++)
    walk[k] = ends[k].index;

  for (guint at = 0; at < length; at++)
    for (guint k = 0; k < netlist->nets[walk[at]].n_operands; k++)
      {
        guint from = netlist->operands[slots[netlist->nets[walk[at]].first + k].index];

        if (!met[from])
          walk[length++] = from;
        met[from] = true;
      }
  return walk;
}

/* A stable counting sort of @walk by distance from the inputs and integrators, which is a dataflow order. */
static void
sort_nets (GainCanon *self, const guint *walk)
{
  const GainNetlist *netlist = self->original;
  g_autofree guint *depths = g_new0 (guint, netlist->n_nets);
  g_autofree guint *places = g_new0 (guint, netlist->n_nets + 1);

  for (guint i = 0; i < netlist->n_nets; i++)
    {
      for (guint k = 0; netlist->nets[i].kind != GAIN_CELL_INTEGRATE && k < netlist->nets[i].n_operands; k++)
        depths[i] = MAX (depths[i], depths[gain_net_operand (netlist, &netlist->nets[i], k)] + 1);
      places[depths[i] + 1]++;
    }
  for (guint depth = 0; depth < netlist->n_nets; depth++)
    places[depth + 1] += places[depth];
  for (guint k = 0; k < netlist->n_nets; k++)
    self->nets[places[depths[walk[k]]]++] = walk[k];
}

static GainNetlist *
build (GainCanon *self, const Keyed *slots)
{
  const GainNetlist *netlist = self->original;
  g_autoptr (GainNetlistBuilder) builder = gain_netlist_builder_new (netlist->name);
  guint n_slots = 0;

  if (gain_netlist_is_dynamic (netlist))
    gain_netlist_builder_set_run (builder, netlist->run);
  for (guint i = 0; i < netlist->n_nets; i++)
    {
      const GainNet *net = &netlist->nets[self->nets[i]];

      if (net->kind == GAIN_CELL_INPUT)
        gain_netlist_builder_add_input (builder, net->id, net->range.low, net->range.high);
      else if (net->kind == GAIN_CELL_CONST)
        gain_netlist_builder_add_const (builder, net->id, net->range.low);
      else if (net->kind == GAIN_CELL_INTEGRATE)
        gain_netlist_builder_add_integrator (builder, net->id, net->range.low);
      else
        gain_netlist_builder_add_cell (builder, net->id, net->kind);
      for (guint k = 0; k < net->n_operands; k++)
        {
          guint slot = self->slots[n_slots++] = slots[net->first + k].index;

          gain_netlist_builder_add_operand (builder, netlist->nets[netlist->operands[slot]].id,
                                            netlist->weights[slot]);
        }
      if (net->pinned)
        gain_netlist_builder_pin (builder, net->pin_log2);
    }
  for (guint o = 0; o < netlist->n_outputs; o++)
    {
      const GainOutput *output = &netlist->outputs[self->outputs[o]];

      gain_netlist_builder_add_output (builder, output->id, netlist->nets[output->net].id, output->tolerance);
    }
  return gain_netlist_builder_finish (builder, NULL);
}

GainCanon *
gain_canon_new (GainNetlist *original)
{
  GainCanon *self = g_new (GainCanon, 1);
  g_autofree guint64 *keys =
      gain_netlist_is_dynamic (original) ? hash_looped_nets (original) : hash_nets (original);
  g_autofree Keyed *slots = sort_slots (original, keys);
  g_autofree guint *walk = walk_back (original, keys, slots);

  *self = (GainCanon){ original, NULL, g_new0 (guint, original->n_nets),
                       g_new0 (guint, original->n_slots + 1), g_new0 (guint, original->n_outputs) };
  sort_outputs (self, keys);
  sort_nets (self, walk);
  self->circuit = build (self, slots);
  return self;
}

void
gain_canon_free (GainCanon *self)
{
  gain_netlist_unref (self->circuit);
  g_free (self->nets);
  g_free (self->slots);
  g_free (self->outputs);
  g_free (self);
}
