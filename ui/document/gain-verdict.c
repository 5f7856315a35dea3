#include "document/gain-verdict.h"

#include "document/gain-readout.h"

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
  return GAIN_VERDICT_PROVEN;
}

char *
gain_verdict_describe_fit (const GainSchedule *schedule)
{
  const GainViolation *violation = first_proven_violation (schedule);

  if (schedule->legal)
    return g_strdup (_("Proven: nothing clips"));
  if (violation == NULL)
    return g_strdup (_("Unproven: it may not fit"));
  return g_strdup (violation->cause == GAIN_CAUSE_CLIPS ? _("Does not fit: it clips") : _("Does not fit"));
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
describe_output (const GainSchedule *schedule, guint index)
{
  const GainOutput *output = &schedule->source->outputs[index];
  const GainBudget *budget = &schedule->budgets[index];
  GainReadout bound = bound_readout (schedule, index);
  GainReadout bits = gain_readout_tenths (gain_max (gain_budget_bits (budget, budget->total), 0));
  GainReadout tolerance = gain_readout (output->tolerance, 6, GAIN_ROUND_NEAREST);

  if (!isfinite (budget->total))
    return g_strdup_printf (_("%s: the error has no proven bound"), output->id);
  if (budget->total == 0)
    return g_strdup_printf (_("%s: exact"), output->id);
  if (output->tolerance == 0)
    return g_strdup_printf (_("%s: error ≤ %s of its range, %s bits"), output->id, bound.text, bits.text);
  if (gain_schedule_misses_tolerance (schedule, index))
    return g_strdup_printf (_("%s: error ≤ %s misses its tolerance of %s, %s bits"), output->id, bound.text,
                               tolerance.text, bits.text);
  return g_strdup_printf (_("%s: error ≤ %s meets its tolerance of %s, %s bits"), output->id, bound.text,
                             tolerance.text, bits.text);
}

char *
gain_verdict_describe_accuracy (const GainSchedule *schedule)
{
  if (schedule->violations->len > 0)
    return gain_violation_describe (&g_array_index (schedule->violations, GainViolation, 0),
                                    schedule->program->circuit, true);
  return describe_output (schedule, gain_schedule_worst_output (schedule));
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
  if (!schedule->legal)
    return previous->legal ? g_strdup (_("(was proven)")) : NULL;
  if (!previous->legal)
    return g_strdup (gain_verdict_of (previous) == GAIN_VERDICT_BROKEN ? _("(did not fit before)")
                                                                       : _("(was unproven)"));

  if (!is_measured_alike (&schedule->source->outputs[output], &previous->source->outputs[output]))
    return NULL;
  before = bound_readout (previous, output);
  if (g_str_equal (before.text, bound_readout (schedule, output).text))
    return g_strdup (_("(as before)"));
  /* Translators: the error's bound before the last change */
  return g_strdup_printf (_("(was %s)"), before.text);
}
