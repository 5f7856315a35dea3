#include "formats/gain-schedule-json.h"

#include "formats/gain-json-private.h"
#include "formats/gain-problem-names-private.h"
#include "model/gain-schedule-private.h"
#include "model/gain-target-option-private.h"

static void
add_option (GainJson *json, const GainTarget *target, const GainTargetOption *option)
{
  g_autofree char *text = gain_target_dup_option (target, option->name);

  switch (option->type)
    {
    case GAIN_OPTION_INTEGER:
      {
        double count = gain_target_get_number (target, option);

        if (count == GAIN_UNLIMITED)
          gain_json_number (json, option->name, INFINITY);
        else
          gain_json_integer (json, option->name, (gint64) count);
        break;
      }
    case GAIN_OPTION_REAL:
      gain_json_number (json, option->name, gain_target_get_number (target, option));
      break;
    case GAIN_OPTION_BOOLEAN:
      gain_json_boolean (json, option->name, gain_target_get_number (target, option) != 0);
      break;
    case GAIN_OPTION_NUMBERS:
    case GAIN_OPTION_KINDS:
      gain_json_string (json, option->name, text);
      break;
    }
}

static void
add_target (GainJson *json, const GainTarget *target)
{
  guint n_options = 0;
  const GainTargetOption *options = gain_target_options (&n_options);

  gain_json_begin_object (json, "target");
  gain_json_string (json, "name", target->name);
  gain_json_number (json, "half-span-volts", target->half_span_volts);
  gain_json_number (json, "dac-step-volts", target->dac_step_volts);
  gain_json_number (json, "adc-step-volts", target->adc_step_volts);
  gain_json_number (json, "weight-step", target->weight_step);
  for (guint i = 0; i < n_options; i++)
    add_option (json, target, &options[i]);
  gain_json_end_object (json);
}

static void
add_operands (GainJson *json, const GainProgram *program, guint index)
{
  const GainNetlist *circuit = program->circuit;
  const GainNet *net = &circuit->nets[index];
  const GainCellInfo *info = gain_cell_info (net->kind);

  if (!info->weighted)
    {
      for (guint k = 0; k < net->n_operands; k++)
        gain_json_net (json, info->operand_attributes[k], circuit, gain_net_operand (circuit, net, k));
      return;
    }
  gain_json_begin_array (json, "terms");
  for (guint slot = net->first; slot < net->first + net->n_operands; slot++)
    {
      gain_json_begin_object (json, NULL);
      gain_json_net (json, "from", circuit, circuit->operands[slot]);
      gain_json_integer (json, "code", program->codes[slot]);
      gain_json_number (json, "weight", gain_program_physical_weight (program, slot));
      gain_json_number (json, "realized-weight", gain_program_realized_weight (program, index, slot));
      gain_json_number (json, "ideal-weight", circuit->weights[slot]);
      gain_json_end_object (json);
    }
  gain_json_end_array (json);
}

static void
add_origin (GainJson *json, const GainNetlist *source, GainOrigin origin)
{
  gain_json_net (json, "origin", source, origin.net);
  if (origin.factor == 0)
    return;
  gain_json_number (json, "factor", origin.factor);
  gain_json_number (json, "shift", origin.shift);
}

static void
add_net (GainJson *json, const GainSchedule *self, guint index)
{
  const GainProgram *program = self->program;
  const GainNet *net = &program->circuit->nets[index];

  gain_json_begin_object (json, NULL);
  gain_json_string (json, "id", net->id);
  gain_json_string (json, "kind", gain_cell_info (net->kind)->element);
  if (self->origins != NULL)
    add_origin (json, self->source, self->origins[index]);
  add_operands (json, program, index);
  if (net->kind == GAIN_CELL_INPUT)
    {
      gain_json_number (json, "min", net->range.low);
      gain_json_number (json, "max", net->range.high);
      gain_json_integer (json, "zero-point", program->level_codes[index]);
    }
  if (net->kind == GAIN_CELL_CONST)
    {
      gain_json_integer (json, "code", program->level_codes[index]);
      gain_json_number (json, "realized-value", gain_program_realized_const (program, index));
      gain_json_number (json, "ideal-value", net->range.low);
    }
  if (net->kind == GAIN_CELL_INTEGRATE)
    {
      gain_json_number (json, "rate", program->rates[index]);
      gain_json_integer (json, "initial-code", program->level_codes[index]);
      gain_json_number (json, "realized-initial", gain_program_realized_const (program, index));
      gain_json_number (json, "ideal-initial", net->range.low);
    }
  if (gain_cell_info (net->kind)->referenced)
    gain_json_number (json, "vref", program->reference_volts[index]);
  gain_json_integer (json, "scale-log2", program->scale_log2[index]);
  gain_json_number (json, "volt-min", self->swings[index].low);
  gain_json_number (json, "volt-max", self->swings[index].high);
  gain_json_number (json, "headroom-db", gain_schedule_headroom_db (self, index));
  gain_json_string (json, "held-by", gain_hold_kind_to_string (self->holds[index].kind));
  if (self->holds[index].other != GAIN_NO_NET)
    gain_json_net (json, "held-by-net", program->circuit, self->holds[index].other);
  gain_json_end_object (json);
}

static void
add_budget_terms (GainJson *json, const GainBudget *budget, const GainNetlist *circuit)
{
  gain_json_begin_array (json, "terms");
  for (guint i = 0; i < budget->n_terms; i++)
    {
      const GainBudgetTerm *term = &budget->terms[i];

      gain_json_begin_object (json, NULL);
      gain_json_string (json, "source", gain_source_to_string (term->source));
      gain_json_net (json, "net", circuit, term->net);
      gain_json_number (json, "error", term->error);
      if (term->band != 0)
        gain_json_number (json, "band", term->band);
      gain_json_end_object (json);
    }
  gain_json_end_array (json);
}

static void
add_output (GainJson *json, const GainSchedule *self, guint index)
{
  const GainNetlist *circuit = self->program->circuit;
  const GainOutput *output = &circuit->outputs[index];
  const GainBudget *budget = &self->budgets[index];

  gain_json_begin_object (json, NULL);
  gain_json_string (json, "id", output->id);
  gain_json_net (json, "from", circuit, output->net);
  gain_json_integer (json, "zero-point", self->program->output_zero_points[index]);
  gain_json_number (json, "total", budget->total);
  if (budget->jumps)
    gain_json_number (json, "steady", budget->steady);
  gain_json_number (json, "width", budget->width);
  gain_json_number (json, "tolerance", output->tolerance > 0 ? output->tolerance : INFINITY);
  gain_json_boolean (json, "misses-tolerance", gain_schedule_misses_tolerance (self, index));
  gain_json_boolean (json, "drowned", gain_schedule_is_drowned (self, index));
  if (gain_netlist_is_dynamic (circuit))
    gain_json_number (json, "within-until", budget->within_until);
  if (gain_budget_has_worst_case (budget, circuit))
    {
      gain_json_begin_object (json, "worst-simulated");
      gain_json_number (json, "error", budget->found);
      if (gain_netlist_is_dynamic (circuit))
        gain_json_number (json, "time", budget->worst_time);
      gain_json_inputs (json, "inputs", circuit, budget->worst_input);
      gain_json_end_object (json);
    }
  add_budget_terms (json, budget, circuit);
  gain_json_end_object (json);
}

static void
add_violation (GainJson *json, const GainViolation *violation, const GainNetlist *circuit)
{
  g_autofree char *message = gain_violation_describe (violation, circuit, false);

  gain_json_begin_object (json, NULL);
  gain_json_string (json, "kind", gain_violation_kind_to_string (gain_violation_get_kind (violation)));
  gain_json_string (json, "cause", gain_cause_to_string (violation->cause));
  gain_json_net (json, "net", circuit, violation->net);
  gain_json_net (json, "other", circuit, violation->other);
  gain_json_number (json, "amount", violation->amount);
  gain_json_number (json, "limit", violation->limit);
  gain_json_number (json, "excess-db", violation->excess_db);
  if (violation->timed)
    gain_json_number (json, "time", violation->time);
  gain_json_boolean (json, "proven", violation->proven);
  gain_json_inputs (json, "witness", circuit, violation->witness);
  gain_json_string (json, "message", message);
  gain_json_end_object (json);
}

static void
add_remedy (GainJson *json, const GainRemedy *remedy, const GainNetlist *circuit)
{
  g_autofree char *message = gain_remedy_describe (remedy, circuit, false);

  gain_json_begin_object (json, NULL);
  gain_json_string (json, "kind", gain_remedy_kind_to_string (remedy->kind));
  gain_json_string (json, "mode", gain_mode_to_string (remedy->mode));
  gain_json_net (json, "net", circuit, remedy->net);
  gain_json_string (json, "message", message);
  gain_json_end_object (json);
}

static void
add_problems (GainJson *json, const GainSchedule *self)
{
  gain_json_begin_array (json, "violations");
  for (guint i = 0; i < self->violations->len; i++)
    add_violation (json, &g_array_index (self->violations, GainViolation, i), self->program->circuit);
  gain_json_end_array (json);

  gain_json_begin_array (json, "remedies");
  for (guint i = 0; i < self->remedies->len; i++)
    add_remedy (json, &g_array_index (self->remedies, GainRemedy, i), self->program->circuit);
  gain_json_end_array (json);
}

static void
add_run (GainJson *json, const GainRun *run, double time_scale)
{
  gain_json_number (json, "time-scale", time_scale);
  gain_json_begin_object (json, "run");
  gain_json_number (json, "duration", run->duration);
  gain_json_number (json, "horizon", run->horizon);
  gain_json_number (json, "machine-seconds", run->duration * time_scale);
  gain_json_number (json, "min-time-scale", run->min_time_scale != 0 ? run->min_time_scale : INFINITY);
  gain_json_number (json, "max-time-scale", run->max_time_scale != 0 ? run->max_time_scale : INFINITY);
  gain_json_end_object (json);
}

/**
 * gain_schedule_to_json:
 * @self: a schedule
 *
 * Describes a schedule for other programs. A number that is unbounded is `null`.
 *
 * Returns: (transfer full): a JSON document in UTF-8, the same in every locale
 */
GBytes *
gain_schedule_to_json (const GainSchedule *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  GainJson *json = gain_json_new ();
  const GainNetlist *circuit = self->program->circuit;

  gain_json_begin_object (json, NULL);
  gain_json_integer (json, "version", 1);
  gain_json_string (json, "netlist", self->source->name);
  gain_json_string (json, "mode", gain_mode_to_string (self->mode));
  gain_json_boolean (json, "legal", self->legal);
  gain_json_string (json, "basis", gain_basis_to_string (self->simulated));
  gain_json_boolean (json, "rewrite", circuit != self->source);
  if (self->mode != GAIN_MODE_PER_CHANNEL)
    {
      gain_json_integer (json, "scale-log2", self->scale_log2);
      gain_json_integer (json, "out-descale-log2", self->out_descale_log2);
      gain_json_number (json, "mul-vref", self->mul_reference_volts);
    }
  if (gain_netlist_is_dynamic (circuit))
    add_run (json, &circuit->run, self->program->time_scale);
  add_target (json, self->program->target);
  add_problems (json, self);

  gain_json_begin_array (json, "nets");
  for (guint i = 0; i < circuit->n_nets; i++)
    add_net (json, self, i);
  gain_json_end_array (json);

  gain_json_begin_array (json, "outputs");
  for (guint i = 0; i < circuit->n_outputs; i++)
    add_output (json, self, i);
  gain_json_end_array (json);

  gain_json_end_object (json);
  return gain_json_free_to_bytes (json);
}
