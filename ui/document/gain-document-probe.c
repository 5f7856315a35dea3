/* The probe, and the path that is lit beside it. */

#include "document/gain-document-private.h"
#include "simulate/gain-drive-private.h"
#include "simulate/gain-trace-private.h"

static gpointer
input_key (GainDocument *self, const GainNetlist *circuit, guint input)
{
  return GUINT_TO_POINTER (gain_document_part_of_net (self, circuit->inputs[input]));
}

gboolean
gain_document_is_probing (GainDocument *self)
{
  return self->probe_values != NULL;
}

/* An input that is newer than the probe's values starts in the middle of its range. */
double *
gain_document_dup_probe_inputs (GainDocument *self)
{
  const GainNetlist *circuit = gain_document_get_circuit (self);
  double *inputs;

  if (circuit == NULL)
    return NULL;
  /* One more, since NULL would turn off the probe of a design without inputs. */
  inputs = g_new0 (double, circuit->n_inputs + 1);
  for (guint i = 0; i < circuit->n_inputs; i++)
    {
      const double *value = self->probe_values != NULL
                                ? g_hash_table_lookup (self->probe_values, input_key (self, circuit, i))
                                : NULL;

      inputs[i] = value != NULL ? *value : gain_interval_middle (circuit->nets[circuit->inputs[i]].range);
    }
  return inputs;
}

static GainSimulation *
simulate (GainDocument *self)
{
  const GainNetlist *circuit = gain_document_get_circuit (self);
  const GainTrace *trace = gain_document_get_trace (self);
  g_autofree double *inputs = NULL;

  if (gain_netlist_is_dynamic (circuit))
    {
      /* A run that stopped early says nothing of later times. */
      if (trace == NULL || (trace->stop_reason != NULL && self->time > trace->times[trace->n_times - 1]))
        return NULL;
      return gain_trace_get_simulation (trace, self->time);
    }
  inputs = gain_document_dup_probe_inputs (self);
  return gain_simulation_new (self->schedule, inputs, circuit->n_inputs, NULL);
}

void
gain_document_update_probe (GainDocument *self)
{
  g_clear_pointer (&self->probe, gain_simulation_unref);
  if (self->probe_values != NULL)
    gain_document_notify (self, GAIN_PROP_PROBE);
  if (self->unlit != NULL && gain_document_get_probe (self) != NULL)
    {
      g_autoptr (GArray) path = gain_drive_trace (self->probe, self->unlit);

      gain_document_set_lit_path (self, path);
    }
}

GainSimulation *
gain_document_get_probe (GainDocument *self)
{
  if (self->probe == NULL && self->probe_values != NULL && self->schedule != NULL)
    self->probe = simulate (self);
  return self->probe;
}

void
gain_document_set_probe (GainDocument *self, const double *inputs)
{
  const GainNetlist *circuit = gain_document_get_circuit (self);
  g_autoptr (GHashTable) old_values = g_steal_pointer (&self->probe_values);

  gain_document_begin_change (self);
  self->unlit = NULL;
  if (inputs != NULL && circuit != NULL)
    {
      self->probe_values = g_hash_table_new_full (NULL, NULL, NULL, g_free);
      for (guint i = 0; i < circuit->n_inputs; i++)
        g_hash_table_insert (self->probe_values, input_key (self, circuit, i),
                             g_memdup2 (&inputs[i], sizeof inputs[i]));
    }
  gain_document_update_trace (self);
  if (self->probe_values == NULL || self->tracing == NULL || self->trace_is_current)
    g_clear_pointer (&self->probe, gain_simulation_unref);
  if (old_values != NULL || self->probe_values != NULL)
    gain_document_notify (self, GAIN_PROP_PROBE);
  gain_document_end_change (self);
}

void
gain_document_go_to_violation (GainDocument *self, const GainViolation *violation)
{
  /* A run without inputs is its own witness. */
  g_autofree double *inputs = violation->timed ? gain_document_dup_probe_inputs (self) : NULL;
  const double *witness = violation->witness != NULL ? violation->witness : inputs;

  if (violation->net == GAIN_NO_NET)
    return;
  gain_document_go_to_net (self, violation->net);
  if (witness == NULL)
    return;

  gain_document_begin_change (self);
  gain_document_set_probe (self, witness);
  if (violation->timed)
    gain_document_set_time (self, violation->time);
  self->unlit = violation;
  gain_document_update_probe (self);
  gain_document_end_change (self);
  if (violation->timed)
    g_signal_emit_by_name (self, "reveal-time");
}

const GArray *
gain_document_get_lit_path (GainDocument *self)
{
  return self->lit_path;
}

void
gain_document_set_lit_path (GainDocument *self, GArray *nets)
{
  self->unlit = NULL;
  if (self->lit_path == nets)
    return;
  g_clear_pointer (&self->lit_path, g_array_unref);
  self->lit_path = nets != NULL ? g_array_ref (nets) : NULL;
  gain_document_notify (self, GAIN_PROP_LIT_PATH);
}
