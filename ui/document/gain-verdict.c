#include "document/gain-verdict.h"

#include "document/gain-readout.h"
#include "simulate/gain-drive-private.h"

#include <glib/gi18n.h>

static const GainViolation *
first_proven_violation (const GainSchedule *schedule)
{
  for (guint i = 0; i < schedule->violations->len; i++)
    if (g_array_index (schedule->violations, GainViolation, i).proven)
      return &g_array_index (schedule->violations, GainViolation, i);
  return NULL;
}

GainVerdict
gain_verdict_of (const GainSchedule *schedule)
{
  if (!schedule->legal)
    return first_proven_violation (schedule) != NULL ? GAIN_VERDICT_BROKEN : GAIN_VERDICT_UNPROVEN;

  for (guint i = 0; i < schedule->source->n_outputs; i++)
    if (gain_schedule_misses_tolerance (schedule, i) || gain_schedule_is_drowned (schedule, i))
      return GAIN_VERDICT_INACCURATE;
  return schedule->simulated ? GAIN_VERDICT_SIMULATED : GAIN_VERDICT_PROVEN;
}

char *
gain_verdict_describe_fit (const GainSchedule *schedule)
{
  const GainViolation *violation = first_proven_violation (schedule);

  if (schedule->legal)
    return g_strdup (schedule->simulated ? _ ("Simulated: nothing clips") : _ ("Proven: nothing clips"));
  if (violation == NULL)
    return g_strdup (_ ("Unproven: it may not fit"));
  if (violation->timed && violation->cause == GAIN_CAUSE_CLIPS)
    return g_strdup (_ ("Simulated: it clips"));
  return g_strdup (violation->cause == GAIN_CAUSE_CLIPS ? _ ("Does not fit: it clips") : _ ("Does not fit"));
}

/* As a share of the range or, against a tolerance, in the formula's units. */
static GainReadout
bound_readout (const GainSchedule *schedule, guint output)
{
  const GainBudget *budget = &schedule->budgets[output];

  if (schedule->source->outputs[output].tolerance > 0)
    return gain_readout (budget->total, 2, GAIN_ROUND_UP);
  return gain_readout_percent (budget->total / budget->width, GAIN_ROUND_UP);
}

static char *
describe_simulated_output (const GainSchedule *schedule, guint index)
{
  const GainOutput *output = &schedule->source->outputs[index];
  const GainBudget *budget = &schedule->budgets[index];
  GainReadout error = bound_readout (schedule, index);
  GainReadout bits = gain_readout_tenths (gain_max (gain_budget_bits (budget, budget->total), 0));
  GainReadout tolerance = gain_readout (output->tolerance, 6, GAIN_ROUND_NEAREST);

  if (!isfinite (budget->total))
    return g_strdup_printf (_ ("%s: the error has no limit"), output->id);
  if (budget->total == 0)
    return g_strdup_printf (_ ("%s: no error was found"), output->id);
  if (output->tolerance == 0)
    return g_strdup_printf (_ ("%s: error ≈ %s of its range, %s bits"), output->id, error.text, bits.text);
  if (gain_schedule_misses_tolerance (schedule, index))
    return g_strdup_printf (_ ("%s: error ≈ %s misses its tolerance of %s, %s bits"), output->id, error.text,
                            tolerance.text, bits.text);
  return g_strdup_printf (_ ("%s: error ≈ %s meets its tolerance of %s, %s bits"), output->id, error.text,
                          tolerance.text, bits.text);
}

static char *
describe_output (const GainSchedule *schedule, guint index)
{
  const GainOutput *output = &schedule->source->outputs[index];
  const GainBudget *budget = &schedule->budgets[index];
  GainReadout bound = bound_readout (schedule, index);
  GainReadout bits = gain_readout_tenths (gain_max (gain_budget_bits (budget, budget->total), 0));
  GainReadout tolerance = gain_readout (output->tolerance, 6, GAIN_ROUND_NEAREST);

  if (!isfinite (budget->total))
    return g_strdup_printf (_ ("%s: the error has no proven bound"), output->id);
  if (budget->total == 0)
    return g_strdup_printf (_ ("%s: exact"), output->id);
  if (output->tolerance == 0)
    return g_strdup_printf (_ ("%s: error ≤ %s of its range, %s bits"), output->id, bound.text, bits.text);
  if (gain_schedule_misses_tolerance (schedule, index))
    return g_strdup_printf (_ ("%s: error ≤ %s misses its tolerance of %s, %s bits"), output->id, bound.text,
                            tolerance.text, bits.text);
  return g_strdup_printf (_ ("%s: error ≤ %s meets its tolerance of %s, %s bits"), output->id, bound.text,
                          tolerance.text, bits.text);
}

char *
gain_verdict_describe_accuracy (const GainSchedule *schedule)
{
  if (schedule->violations->len > 0)
    return gain_violation_describe (&g_array_index (schedule->violations, GainViolation, 0),
                                    schedule->program->circuit, true);
  if (schedule->simulated)
    return describe_simulated_output (schedule, gain_schedule_worst_output (schedule));
  return describe_output (schedule, gain_schedule_worst_output (schedule));
}

char *
gain_verdict_describe_run (const GainSchedule *schedule)
{
  double duration = schedule->source->run.duration;
  guint output = gain_schedule_worst_output (schedule);
  gboolean has_tolerance = schedule->source->outputs[output].tolerance > 0;
  double until = schedule->budgets[output].within_until;
  GainReadout run = gain_readout_seconds (duration * schedule->program->time_scale, 3);
  g_autofree char *text = NULL;

  if (!schedule->legal || !gain_netlist_is_dynamic (schedule->source))
    return NULL;
  if (until < duration)
    text = g_strdup_printf (has_tolerance ? _ ("Runs in %s, within tolerance until t = %s")
                                          : _ ("Runs in %s, within 10%% until t = %s"),
                            run.text, gain_readout (until, 3, GAIN_ROUND_DOWN).text);
  else if (has_tolerance)
    text = g_strdup_printf (_ ("Runs in %s, within tolerance throughout"), run.text);
  else
    return g_strdup_printf (_ ("Runs in %s"), run.text);
  /* That time is simulated even where the rest is proven. */
  return schedule->simulated ? g_steal_pointer (&text) : g_strdup_printf (_ ("%s (simulated)"), text);
}

/* An edit may have put another output in its place, or changed the unit of its bound. */
static gboolean
is_measured_alike (const GainOutput *a, const GainOutput *b)
{
  return g_str_equal (a->id, b->id) && (a->tolerance > 0) == (b->tolerance > 0);
}

char *
gain_verdict_describe_change (const GainSchedule *schedule, const GainSchedule *previous)
{
  guint output = gain_schedule_worst_output (schedule);
  GainReadout before;

  if (previous == NULL || previous->source->n_outputs != schedule->source->n_outputs)
    return NULL;
  if (!schedule->legal && previous->legal)
    return g_strdup (previous->simulated ? _ ("(fitted before)") : _ ("(was proven)"));
  if (!schedule->legal)
    return NULL;
  if (!previous->legal)
    return g_strdup (gain_verdict_of (previous) == GAIN_VERDICT_BROKEN ? _ ("(did not fit before)")
                                                                       : _ ("(was unproven)"));

  if (!is_measured_alike (&schedule->source->outputs[output], &previous->source->outputs[output]))
    return NULL;
  before = bound_readout (previous, output);
  if (g_str_equal (before.text, bound_readout (schedule, output).text))
    return g_strdup (_ ("(as before)"));
  /* Translators: the error's bound before the last change */
  return g_strdup_printf (_ ("(was %s)"), before.text);
}

/* The selected net speaks first, as it is what the user asked about. */
char *
gain_verdict_describe_probe (const GainSimulation *probe, guint selected)
{
  const GainNetlist *circuit = probe->schedule->program->circuit;
  gboolean has_selection = selected != GAIN_NO_NET;
  guint clipped = has_selection && gain_simulation_clips (probe, selected)
                      ? selected
                      : gain_simulation_first_clip (probe);

  if (has_selection && gain_drive_needs_errors (probe, selected))
    return g_strdup_printf (
        _ ("“%s” reaches %s V here, and clips only with the target’s errors at their worst."),
        circuit->nets[selected].id, gain_readout (probe->volts[selected], 4, GAIN_ROUND_NEAREST).text);
  for (guint i = 0; i < circuit->n_inputs; i++)
    if (!gain_simulation_is_in_range (probe, i))
      return g_strdup_printf (probe->schedule->simulated
                                  ? _ ("“%s” is outside its range, where nothing was tried.")
                                  : _ ("“%s” is outside its range, where nothing is proven."),
                              circuit->nets[circuit->inputs[i]].id);
  if (clipped == GAIN_NO_NET)
    return NULL;
  if (gain_netlist_is_dynamic (circuit))
    return g_strdup_printf (isfinite (probe->volts[clipped]) ? _ ("“%s” clips at this time.")
                                                             : _ ("“%s” has no value at this time."),
                            circuit->nets[clipped].id);
  return g_strdup_printf (isfinite (probe->volts[clipped]) ? _ ("“%s” clips at this input.")
                                                           : _ ("“%s” has no value at this input."),
                          circuit->nets[clipped].id);
}
