/* The probe, and the path that is lit beside it. */

#include "document/gain-document-private.h"

static gpointer
input_key (GainDocument *self, const GainNetlist *circuit, guint input)
{
  return GUINT_TO_POINTER (gain_document_part_of_net (self, circuit->inputs[input]));
}

/* An input that is newer than the probe's values starts in the middle of its range. */
static GainSimulation *
simulate (GainDocument *self)
{
  const GainNetlist *circuit = gain_document_get_circuit (self);
  g_autofree double *inputs = g_new (double, circuit->n_inputs);

  for (guint i = 0; i < circuit->n_inputs; i++)
    {
      const double *value = g_hash_table_lookup (self->probe_values, input_key (self, circuit, i));

      inputs[i] = value != NULL ? *value : gain_interval_middle (circuit->nets[circuit->inputs[i]].range);
    }
  return gain_simulation_new (self->schedule, inputs, circuit->n_inputs, NULL);
}

void
gain_document_update_probe (GainDocument *self)
{
  g_clear_pointer (&self->probe, gain_simulation_unref);
  if (self->probe_values != NULL)
    gain_document_notify (self, GAIN_PROP_PROBE);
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

  if (inputs != NULL && circuit != NULL)
    {
      self->probe_values = g_hash_table_new_full (NULL, NULL, NULL, g_free);
      for (guint i = 0; i < circuit->n_inputs; i++)
        g_hash_table_insert (self->probe_values, input_key (self, circuit, i),
                             g_memdup2 (&inputs[i], sizeof inputs[i]));
    }
  g_clear_pointer (&self->probe, gain_simulation_unref);
  if (old_values != NULL || self->probe_values != NULL)
    gain_document_notify (self, GAIN_PROP_PROBE);
}

const GArray *
gain_document_get_lit_path (GainDocument *self)
{
  return self->lit_path;
}

void
gain_document_set_lit_path (GainDocument *self, GArray *nets)
{
  if (self->lit_path == nets)
    return;
  g_clear_pointer (&self->lit_path, g_array_unref);
  self->lit_path = nets != NULL ? g_array_ref (nets) : NULL;
  gain_document_notify (self, GAIN_PROP_LIT_PATH);
}
