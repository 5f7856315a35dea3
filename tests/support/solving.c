#include "solving.h"

#include "check/gain-check.h"

void
assert_checks (const GainSchedule *schedule)
{
  g_auto (GStrv) faults = NULL;

  g_assert_true (gain_check (schedule, &faults, NULL, NULL));
  g_assert_cmpstr (faults[0], ==, NULL);
}

GainSchedule *
solve_cells (const char *cells_xml, GainTarget *target, GainMode mode, GainSolveFlags flags)
{
  g_autoptr (GainNetlist) netlist = gain_test_netlist (cells_xml);
  GainSchedule *schedule = gain_solve (netlist, target, mode, flags, NULL, NULL);

  gain_target_unref (target);
  if (schedule->legal)
    assert_checks (schedule);
  return schedule;
}

int
exponent_of (const GainSchedule *schedule, const char *id)
{
  return gain_schedule_get_exponent (schedule, gain_test_net (schedule->program->circuit, id));
}

GainInterval
swing_of (const GainSchedule *schedule, const char *id)
{
  return schedule->swings[gain_test_net (schedule->program->circuit, id)];
}

double
error_from (const GainSchedule *schedule, GainSource source)
{
  double sum = 0;

  for (guint k = 0; k < schedule->budgets[0].n_terms; k++)
    sum += schedule->budgets[0].terms[k].source == source ? schedule->budgets[0].terms[k].error : 0;
  return sum;
}

const GainViolation *
violation_of (const GainSchedule *schedule, GainCause cause)
{
  g_assert_false (schedule->legal);
  for (guint k = 0; k < schedule->violations->len; k++)
    if (g_array_index (schedule->violations, GainViolation, k).cause == cause)
      return &g_array_index (schedule->violations, GainViolation, k);
  g_error ("No violation has the cause %s", gain_cause_to_string (cause));
}
