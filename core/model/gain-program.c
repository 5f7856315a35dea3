#include "model/gain-program-private.h"

GainProgram *
gain_program_new (GainNetlist *circuit, GainTarget *target)
{
  GainProgram *self = g_new (GainProgram, 1);

  *self = (GainProgram){
    .circuit = gain_netlist_ref (circuit),
    .target = gain_target_ref (target),
    .scale_log2 = g_new0 (int, circuit->n_nets),
    .reference_volts = g_new0 (double, circuit->n_nets),
    .level_codes = g_new0 (int, circuit->n_nets),
    /* Never NULL, even with no slots, so that memcpy() and memcmp() may be given it. */
    .codes = g_new0 (int, circuit->n_slots + 1),
    .output_zero_points = g_new0 (int, circuit->n_outputs),
    .rates = g_new0 (double, circuit->n_nets),
  };
  return self;
}

GainProgram *
gain_program_copy (const GainProgram *self)
{
  const GainNetlist *circuit = self->circuit;
  GainProgram *copy = gain_program_new (self->circuit, self->target);

  memcpy (copy->scale_log2, self->scale_log2, circuit->n_nets * sizeof (int));
  memcpy (copy->reference_volts, self->reference_volts, circuit->n_nets * sizeof (double));
  memcpy (copy->level_codes, self->level_codes, circuit->n_nets * sizeof (int));
  memcpy (copy->codes, self->codes, circuit->n_slots * sizeof (int));
  memcpy (copy->output_zero_points, self->output_zero_points, circuit->n_outputs * sizeof (int));
  memcpy (copy->rates, self->rates, circuit->n_nets * sizeof (double));
  copy->time_scale = self->time_scale;
  return copy;
}

void
gain_program_free (GainProgram *self)
{
  if (self == NULL)
    return;
  gain_netlist_unref (self->circuit);
  gain_target_unref (self->target);
  g_free (self->scale_log2);
  g_free (self->reference_volts);
  g_free (self->level_codes);
  g_free (self->codes);
  g_free (self->output_zero_points);
  g_free (self->rates);
  g_free (self);
}

bool
gain_program_equal (const GainProgram *a, const GainProgram *b)
{
  const GainNetlist *circuit = a->circuit;

  if (!gain_netlist_equal (a->circuit, b->circuit) || !gain_target_equal (a->target, b->target)
      || a->time_scale != b->time_scale)
    return false;
  for (guint net = 0; net < circuit->n_nets; net++)
    if (a->scale_log2[net] != b->scale_log2[net] || a->reference_volts[net] != b->reference_volts[net]
        || a->level_codes[net] != b->level_codes[net] || a->rates[net] != b->rates[net])
      return false;
  return memcmp (a->codes, b->codes, circuit->n_slots * sizeof (int)) == 0
         && memcmp (a->output_zero_points, b->output_zero_points, circuit->n_outputs * sizeof (int)) == 0;
}
