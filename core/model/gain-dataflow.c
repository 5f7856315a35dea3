#include "model/gain-dataflow-private.h"

#define UNSEEN GAIN_NO_NET
#define ON_PATH (GAIN_NO_NET - 1)

typedef struct
{
  guint net;
  guint next_operand;
} Visit;

static GArray *
collect_loop (const Visit *path, guint depth, guint closing_net)
{
  GArray *loop = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i < depth; i++)
    if (loop->len > 0 || path[i].net == closing_net)
      g_array_append_val (loop, path[i].net);
  return loop;
}

/* A search in depth that places each net straight after the last of its operands that had no place yet, so a
 * file that is in dataflow order keeps it. An integrator waits for none: its value is known before theirs. */
static GArray *
place_nets (const GainNetlist *netlist, guint *places)
{
  g_autofree Visit *path = g_new0 (Visit, netlist->n_nets);
  guint n_placed = 0;

  for (guint net = 0; net < netlist->n_nets; net++)
    places[net] = UNSEEN;

  for (guint root = 0; root < netlist->n_nets; root++)
    {
      guint depth = 0;

      if (places[root] != UNSEEN)
        continue;
      places[root] = ON_PATH;
      path[depth++] = (Visit){ root, 0 };
      while (depth > 0)
        {
          Visit *visit = &path[depth - 1];
          const GainNet *net = &netlist->nets[visit->net];
          guint operand;

          if (visit->next_operand == net->n_operands || net->kind == GAIN_CELL_INTEGRATE)
            {
              places[visit->net] = n_placed++;
              depth--;
              continue;
            }
          operand = gain_net_operand (netlist, net, visit->next_operand++);
          if (places[operand] == ON_PATH)
            return collect_loop (path, depth, operand);
          if (places[operand] == UNSEEN)
            {
              places[operand] = ON_PATH;
              path[depth++] = (Visit){ operand, 0 };
            }
        }
    }
  return NULL;
}

static void
renumber (GainNetlist *netlist, const guint *places)
{
  g_autofree GainNet *old_nets = netlist->nets;
  g_autofree guint *old_operands = netlist->operands;
  g_autofree double *old_weights = netlist->weights;
  guint slot = 0;

  netlist->nets = g_new0 (GainNet, netlist->n_nets);
  /* One to spare: even a net without operands points into these, and nothing may be added to NULL. */
  netlist->operands = g_new0 (guint, netlist->n_slots + 1);
  netlist->weights = g_new0 (double, netlist->n_slots + 1);

  for (guint old = 0; old < netlist->n_nets; old++)
    {
      netlist->nets[places[old]] = old_nets[old];
      if (places[old] != old)
        g_hash_table_insert (netlist->net_by_id, (char *) old_nets[old].id,
                             GUINT_TO_POINTER (places[old] + 1));
    }
  for (guint i = 0; i < netlist->n_nets; i++)
    {
      GainNet *net = &netlist->nets[i];
      guint old_first = net->first;

      net->first = slot;
      for (guint k = 0; k < net->n_operands; k++, slot++)
        {
          netlist->operands[slot] = places[old_operands[old_first + k]];
          netlist->weights[slot] = old_weights[old_first + k];
        }
    }
  for (guint output = 0; output < netlist->n_outputs; output++)
    netlist->outputs[output].net = places[netlist->outputs[output].net];
}

static void
list_inputs (GainNetlist *netlist)
{
  GArray *inputs = g_array_sized_new (FALSE, FALSE, sizeof (guint), 1);

  for (guint i = 0; i < netlist->n_nets; i++)
    {
      guint net = netlist->file_order[i];

      if (netlist->nets[net].kind == GAIN_CELL_INPUT)
        {
          netlist->nets[net].input = inputs->len;
          g_array_append_val (inputs, net);
        }
    }
  netlist->n_inputs = inputs->len;
  netlist->inputs = (guint *) g_array_free (inputs, FALSE);
}

static void
list_states (GainNetlist *netlist)
{
  GArray *states = g_array_sized_new (FALSE, FALSE, sizeof (guint), 1);

  for (guint net = 0; net < netlist->n_nets; net++)
    if (netlist->nets[net].kind == GAIN_CELL_INTEGRATE)
      g_array_append_val (states, net);
  netlist->n_states = states->len;
  netlist->states = (guint *) g_array_free (states, FALSE);
}

/* A counting sort: each net's entry first marks the end of its readers, and is walked back to their start. */
static void
list_readers (GainNetlist *netlist)
{
  guint *first_reader = g_new0 (guint, netlist->n_nets + 1);

  netlist->first_reader = first_reader;
  netlist->readers = g_new0 (guint, netlist->n_slots + 1);

  for (guint slot = 0; slot < netlist->n_slots; slot++)
    first_reader[netlist->operands[slot]]++;
  for (guint net = 0; net < netlist->n_nets; net++)
    first_reader[net + 1] += first_reader[net];
  for (guint net = netlist->n_nets; net-- > 0;)
    for (guint k = 0; k < netlist->nets[net].n_operands; k++)
      netlist->readers[--first_reader[gain_net_operand (netlist, &netlist->nets[net], k)]] = net;
}

GArray *
gain_dataflow_sort (GainNetlist *netlist)
{
  g_autofree guint *places = g_new0 (guint, netlist->n_nets);
  GArray *loop = place_nets (netlist, places);

  if (loop != NULL)
    return loop;

  renumber (netlist, places);
  netlist->file_order = g_steal_pointer (&places);
  list_inputs (netlist);
  list_states (netlist);
  list_readers (netlist);
  return NULL;
}
