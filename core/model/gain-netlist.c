#include "model/gain-netlist-private.h"

#include <glib/gi18n-lib.h>

G_DEFINE_BOXED_TYPE (GainNetlist, gain_netlist, gain_netlist_ref, gain_netlist_unref)

/**
 * gain_netlist_ref:
 * @self: a netlist
 *
 * Returns: (transfer full): @self, with one more reference
 */
GainNetlist *
gain_netlist_ref (GainNetlist *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return g_atomic_rc_box_acquire (self);
}

static void
netlist_clear (gpointer data)
{
  GainNetlist *self = data;

  g_free (self->nets);
  if (self->original != NULL)
    {
      gain_netlist_unref (self->original);
      return;
    }
  g_free (self->file_order);
  g_free (self->operands);
  g_free (self->weights);
  g_free (self->first_reader);
  g_free (self->readers);
  g_free (self->inputs);
  g_free (self->states);
  g_free (self->outputs);
  gain_setup_clear (&self->setup);
  g_strfreev (self->warnings);
  g_hash_table_unref (self->net_by_id);
  g_string_chunk_free (self->strings);
}

/**
 * gain_netlist_unref:
 * @self: (transfer full): a netlist
 *
 * Drops a reference, and frees the netlist with the last.
 */
void
gain_netlist_unref (GainNetlist *self)
{
  g_return_if_fail (self != NULL);

  g_atomic_rc_box_release_full (self, netlist_clear);
}

static bool
net_equal (const GainNet *a, const GainNet *b)
{
  return g_str_equal (a->id, b->id) && a->kind == b->kind && a->n_operands == b->n_operands
         && a->range.low == b->range.low && a->range.high == b->range.high && a->pinned == b->pinned
         && a->pin_log2 == b->pin_log2;
}

static bool
output_equal (const GainOutput *a, const GainOutput *b)
{
  return g_str_equal (a->id, b->id) && a->net == b->net && a->tolerance == b->tolerance;
}

/**
 * gain_netlist_equal:
 * @a: a netlist
 * @b: another
 *
 * Compares all that two netlists say, in their order. Their files' names, lines, warnings and saved setups
 * do not count.
 *
 * Returns: whether they are equal
 */
gboolean
gain_netlist_equal (const GainNetlist *a, const GainNetlist *b)
{
  g_return_val_if_fail (a != NULL && b != NULL, FALSE);

  if (a == b)
    return TRUE;
  if (a->n_nets != b->n_nets || a->n_slots != b->n_slots || a->n_outputs != b->n_outputs
      || !gain_run_equal (&a->run, &b->run) || !g_str_equal (a->name, b->name)
      || !g_str_equal (a->description, b->description))
    return FALSE;

  for (guint net = 0; net < a->n_nets; net++)
    if (!net_equal (&a->nets[net], &b->nets[net]) || a->file_order[net] != b->file_order[net])
      return FALSE;
  for (guint slot = 0; slot < a->n_slots; slot++)
    if (a->operands[slot] != b->operands[slot] || a->weights[slot] != b->weights[slot])
      return FALSE;
  for (guint output = 0; output < a->n_outputs; output++)
    if (!output_equal (&a->outputs[output], &b->outputs[output]))
      return FALSE;
  return TRUE;
}

static GainNetlist *
copy_with_own_nets (const GainNetlist *self)
{
  GainNetlist *copy = g_atomic_rc_box_dup (sizeof *self, (gpointer) self);

  copy->original = gain_netlist_ref (self->original != NULL ? self->original : (GainNetlist *) self);
  copy->nets = g_memdup2 (self->nets, self->n_nets * sizeof (GainNet));
  return copy;
}

GainNetlist *
gain_netlist_without_pin (const GainNetlist *self, guint net)
{
  GainNetlist *copy = copy_with_own_nets (self);

  for (guint i = 0; i < copy->n_nets; i++)
    if (net == GAIN_NO_NET || net == i)
      {
        copy->nets[i].pinned = false;
        copy->nets[i].pin_log2 = 0;
      }
  return copy;
}

/**
 * gain_netlist_get_name:
 * @self: a netlist
 *
 * Returns: (transfer none): its name, which may be empty
 */
const char *
gain_netlist_get_name (const GainNetlist *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return self->name;
}

/**
 * gain_netlist_get_warnings:
 * @self: a netlist
 *
 * Returns: (transfer none) (array zero-terminated=1): what was odd in its file, each as `file:line: warning:
 *   cause`
 */
const char *const *
gain_netlist_get_warnings (const GainNetlist *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return (const char *const *) self->warnings;
}

/**
 * gain_netlist_get_n_nets:
 * @self: a netlist
 *
 * Returns: the number of its inputs, constants and cells
 */
guint
gain_netlist_get_n_nets (const GainNetlist *self)
{
  g_return_val_if_fail (self != NULL, 0);

  return self->n_nets;
}

/**
 * gain_netlist_find_net:
 * @self: a netlist
 * @id: a net's name
 *
 * Returns: that net's index, or %GAIN_NO_NET
 */
guint
gain_netlist_find_net (const GainNetlist *self, const char *id)
{
  g_return_val_if_fail (self != NULL && id != NULL, GAIN_NO_NET);

  /* The table holds index + 1, so a miss wraps round to GAIN_NO_NET. */
  return GPOINTER_TO_UINT (g_hash_table_lookup (self->net_by_id, id)) - 1;
}

/**
 * gain_netlist_get_net_id:
 * @self: a netlist
 * @net: a net's index
 *
 * Returns: (transfer none): the net's name
 */
const char *
gain_netlist_get_net_id (const GainNetlist *self, guint net)
{
  g_return_val_if_fail (self != NULL && net < self->n_nets, NULL);

  return self->nets[net].id;
}

/**
 * gain_netlist_get_kind:
 * @self: a netlist
 * @net: a net's index
 *
 * Returns: what drives the net
 */
GainCellKind
gain_netlist_get_kind (const GainNetlist *self, guint net)
{
  g_return_val_if_fail (self != NULL && net < self->n_nets, GAIN_CELL_INPUT);

  return self->nets[net].kind;
}

/**
 * gain_netlist_get_n_operands:
 * @self: a netlist
 * @net: a net's index
 *
 * Returns: how many operands the net's cell reads
 */
guint
gain_netlist_get_n_operands (const GainNetlist *self, guint net)
{
  g_return_val_if_fail (self != NULL && net < self->n_nets, 0);

  return self->nets[net].n_operands;
}

/**
 * gain_netlist_get_operand:
 * @self: a netlist
 * @net: a net's index
 * @operand: counted from 0, in the order of a sum's terms, or `a`, `b`, or `test`, `negative`, `otherwise`
 *
 * Returns: the index of the net that is read, which is below @net unless that is an integrator
 */
guint
gain_netlist_get_operand (const GainNetlist *self, guint net, guint operand)
{
  g_return_val_if_fail (self != NULL && net < self->n_nets && operand < self->nets[net].n_operands,
                        GAIN_NO_NET);

  return gain_net_operand (self, &self->nets[net], operand);
}

/**
 * gain_netlist_get_weight:
 * @self: a netlist
 * @net: a net's index
 * @operand: as for gain_netlist_get_operand()
 *
 * Returns: the operand's weight; 1 in a cell without weights
 */
double
gain_netlist_get_weight (const GainNetlist *self, guint net, guint operand)
{
  g_return_val_if_fail (self != NULL && net < self->n_nets && operand < self->nets[net].n_operands, 0);

  return self->weights[self->nets[net].first + operand];
}

/**
 * gain_netlist_get_range:
 * @self: a netlist
 * @net: a net's index
 * @min: (out) (optional): the least value
 * @max: (out) (optional): the greatest value
 *
 * Gets an input's range, or a constant's value as both ends.
 *
 * Returns: %FALSE if the net is neither an input nor a constant
 */
gboolean
gain_netlist_get_range (const GainNetlist *self, guint net, double *min, double *max)
{
  g_return_val_if_fail (self != NULL && net < self->n_nets, FALSE);

  if (self->nets[net].n_operands > 0)
    return FALSE;
  if (min != NULL)
    *min = self->nets[net].range.low;
  if (max != NULL)
    *max = self->nets[net].range.high;
  return TRUE;
}

/**
 * gain_netlist_get_initial:
 * @self: a netlist
 * @net: a net's index
 *
 * Returns: the value that an integrator starts from; 0 for any other cell
 */
double
gain_netlist_get_initial (const GainNetlist *self, guint net)
{
  g_return_val_if_fail (self != NULL && net < self->n_nets, 0);

  return self->nets[net].kind == GAIN_CELL_INTEGRATE ? self->nets[net].range.low : 0;
}

/**
 * gain_netlist_get_run:
 * @self: a netlist
 * @duration: (out) (optional): for how long no net may clip, in model time
 * @horizon: (out) (optional): up to when the errors count
 *
 * Returns: whether it has integrators, and so a run
 */
gboolean
gain_netlist_get_run (const GainNetlist *self, double *duration, double *horizon)
{
  g_return_val_if_fail (self != NULL, FALSE);

  if (duration != NULL)
    *duration = self->run.duration;
  if (horizon != NULL)
    *horizon = self->run.horizon;
  return gain_netlist_is_dynamic (self);
}

/**
 * gain_netlist_with_time_scale:
 * @self: a netlist with integrators
 * @min_seconds: the least machine time for a unit of model time, or 0 for no bound
 * @max_seconds: the most, or 0 for no bound
 * @error: where an error goes
 *
 * Bounds the time scale that the solver may choose, in place of the bounds that @self has. Equal bounds pin
 * it.
 *
 * Returns: (transfer full): a copy with these bounds, or %NULL if they make no sense
 */
GainNetlist *
gain_netlist_with_time_scale (GainNetlist *self, double min_seconds, double max_seconds, GError **error)
{
  g_autofree char *fault = NULL;
  GainNetlist *copy;
  GainRun run;

  g_return_val_if_fail (self != NULL, NULL);

  run = (GainRun){ self->run.duration, self->run.horizon, min_seconds, max_seconds };
  fault = gain_netlist_is_dynamic (self) ? gain_run_find_fault (&run)
                                         : g_strdup (_ ("a netlist without integrators has no time scale"));
  if (fault != NULL)
    {
      g_set_error_literal (error, GAIN_ERROR, GAIN_ERROR_INVALID, fault);
      return NULL;
    }
  copy = copy_with_own_nets (self);
  copy->run = run;
  return copy;
}

/**
 * gain_netlist_get_n_inputs:
 * @self: a netlist
 *
 * Returns: the number of its inputs, which may be 0
 */
guint
gain_netlist_get_n_inputs (const GainNetlist *self)
{
  g_return_val_if_fail (self != NULL, 0);

  return self->n_inputs;
}

/**
 * gain_netlist_get_input_net:
 * @self: a netlist
 * @input: an input's index
 *
 * Returns: the index of the net that it drives
 */
guint
gain_netlist_get_input_net (const GainNetlist *self, guint input)
{
  g_return_val_if_fail (self != NULL && input < self->n_inputs, GAIN_NO_NET);

  return self->inputs[input];
}

/**
 * gain_netlist_get_n_outputs:
 * @self: a netlist
 *
 * Returns: the number of its outputs, at least 1
 */
guint
gain_netlist_get_n_outputs (const GainNetlist *self)
{
  g_return_val_if_fail (self != NULL, 0);

  return self->n_outputs;
}

/**
 * gain_netlist_get_output_id:
 * @self: a netlist
 * @output: an output's index
 *
 * Returns: (transfer none): the output's name
 */
const char *
gain_netlist_get_output_id (const GainNetlist *self, guint output)
{
  g_return_val_if_fail (self != NULL && output < self->n_outputs, NULL);

  return self->outputs[output].id;
}

/**
 * gain_netlist_get_output_net:
 * @self: a netlist
 * @output: an output's index
 *
 * Returns: the index of the net that it reads
 */
guint
gain_netlist_get_output_net (const GainNetlist *self, guint output)
{
  g_return_val_if_fail (self != NULL && output < self->n_outputs, GAIN_NO_NET);

  return self->outputs[output].net;
}

bool
gain_netlist_has_tolerance (const GainNetlist *self)
{
  for (guint o = 0; o < self->n_outputs; o++)
    if (self->outputs[o].tolerance > 0)
      return true;
  return false;
}

bool
gain_netlist_has_weights (const GainNetlist *self)
{
  for (guint i = 0; i < self->n_nets; i++)
    if (gain_cell_info (self->nets[i].kind)->weighted)
      return true;
  return false;
}

bool
gain_netlist_is_linear (const GainNetlist *self)
{
  for (guint i = 0; i < self->n_nets; i++)
    if (self->nets[i].n_operands > 0 && !gain_cell_info (self->nets[i].kind)->weighted)
      return false;
  return true;
}
