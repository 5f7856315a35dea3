#include "formats/gain-json-private.h"
#include "formats/gain-outcomes-private.h"
#include "formats/gain-problem-names-private.h"
#include "model/gain-budget-private.h"
#include "model/gain-violation-private.h"

static GainJson *
begin_document (const GainNetlist *netlist, const GainTarget *target, GainMode mode)
{
  GainJson *json = gain_json_new ();

  gain_json_begin_object (json, NULL);
  gain_json_integer (json, "version", 1);
  gain_json_string (json, "netlist", netlist->name);
  gain_json_string (json, "target", target->name);
  gain_json_string (json, "mode", gain_mode_to_string (mode));
  return json;
}

static void
add_value (GainJson *json, const char *name, const GainTargetOption *option, const char *text)
{
  switch (option->type)
    {
    case GAIN_OPTION_INTEGER:
      gain_json_integer (json, name, (gint64) g_ascii_strtod (text, NULL));
      break;
    case GAIN_OPTION_REAL:
      gain_json_number (json, name, g_ascii_strtod (text, NULL));
      break;
    case GAIN_OPTION_BOOLEAN:
      gain_json_boolean (json, name, g_str_equal (text, "true"));
      break;
    case GAIN_OPTION_NUMBERS:
    case GAIN_OPTION_KINDS:
      gain_json_string (json, name, text);
      break;
    }
}

static void
add_outcome (GainJson *json, const GainOutcome *outcome, const GainNetlist *netlist)
{
  bool is_legal = gain_outcome_is_legal (outcome);

  gain_json_boolean (json, "valid", outcome->target != NULL);
  gain_json_boolean (json, "legal", is_legal);
  gain_json_string (json, "basis",
                    outcome->target != NULL ? gain_basis_to_string (outcome->simulated) : NULL);
  gain_json_string (json, "violation",
                    outcome->violates ? gain_violation_kind_to_string (outcome->violation) : NULL);
  gain_json_string (json, "message", outcome->problem);
  gain_json_boolean (json, "meets-tolerances", outcome->meets_tolerances);
  gain_json_number (json, "objective", outcome->objective);
  gain_json_number (json, "bits", outcome->bits);
  gain_json_string (json, "main-source", is_legal ? gain_source_to_string (outcome->main_source) : NULL);
  gain_json_begin_array (json, "outputs");
  for (guint o = 0; o < outcome->n_outputs; o++)
    {
      gain_json_begin_object (json, NULL);
      gain_json_string (json, "id", netlist->outputs[o].id);
      gain_json_number (json, "total", outcome->bounds[o].total);
      gain_json_number (json, "steady", outcome->bounds[o].steady);
      gain_json_end_object (json);
    }
  gain_json_end_array (json);
}

static void
add_axis (GainJson *json, const GainSweepAxis *axis)
{
  gain_json_begin_object (json, NULL);
  gain_json_string (json, "option", axis->option->name);
  gain_json_begin_array (json, "values");
  for (guint i = 0; i < axis->n_values; i++)
    add_value (json, NULL, axis->option, axis->values[i]);
  gain_json_end_array (json);
  gain_json_end_object (json);
}

static void
add_point (GainJson *json, const GainSweep *self, guint point)
{
  gain_json_begin_object (json, NULL);
  gain_json_begin_object (json, "settings");
  for (guint axis = 0; axis < self->n_axes; axis++)
    add_value (json, self->axes[axis].option->name, self->axes[axis].option,
               gain_sweep_value_at (self, point, axis));
  gain_json_end_object (json);
  add_outcome (json, self->outcomes[point], self->netlist);
  gain_json_end_object (json);
}

GBytes *
gain_sweep_to_json (const GainSweep *self)
{
  GainJson *json = begin_document (self->netlist, self->target, self->mode);

  gain_json_begin_array (json, "axes");
  for (guint axis = 0; axis < self->n_axes; axis++)
    add_axis (json, &self->axes[axis]);
  gain_json_end_array (json);

  gain_json_begin_array (json, "points");
  for (guint point = 0; point < self->n_points; point++)
    add_point (json, self, point);
  gain_json_end_array (json);
  gain_json_end_object (json);
  return gain_json_free_to_bytes (json);
}

static void
add_choice (GainJson *json, const char *name, const GainOutcome *outcome, const GainNetlist *netlist)
{
  gain_json_begin_object (json, name);
  gain_json_begin_object (json, "settings");
  gain_json_integer (json, "dac.bits", outcome->target->dac_bits);
  gain_json_integer (json, "adc.bits", outcome->target->adc_bits);
  if (outcome->uses_weights)
    {
      gain_json_integer (json, "weights.bits", outcome->target->weight_bits);
      gain_json_number (json, "weights.max", outcome->target->weight_max);
    }
  gain_json_end_object (json);
  add_outcome (json, outcome, netlist);
  gain_json_end_object (json);
}

GBytes *
gain_bits_found_to_json (const GainBitsFound *self)
{
  GainJson *json = begin_document (self->netlist, self->target, self->mode);

  gain_json_begin_array (json, "choices");
  for (guint i = 0; i < self->choices->len; i++)
    add_choice (json, NULL, self->choices->pdata[i], self->netlist);
  gain_json_end_array (json);
  add_choice (json, "finest", self->finest, self->netlist);
  gain_json_end_object (json);
  return gain_json_free_to_bytes (json);
}
