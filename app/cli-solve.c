#include "cli-problem.h"
#include "cli-progress.h"
#include "formats/gain-report-private.h"

#include <glib/gi18n.h>

static bool
deliver (const GainSchedule *schedule, const char *output, bool json, GError **error)
{
  if (output != NULL && !cli_write_xml (output, gain_schedule_to_xml (schedule), error))
    return false;

  return cli_write_report (
      output, json ? gain_schedule_to_json (schedule) : gain_schedule_to_report (schedule), error);
}

static bool
meets_tolerances (const GainSchedule *schedule)
{
  for (guint i = 0; i < gain_netlist_get_n_outputs (gain_schedule_get_circuit (schedule)); i++)
    if (gain_schedule_misses_tolerance (schedule, i))
      return false;
  return true;
}

CliStatus
cli_solve (char **argv, GError **error)
{
  g_auto (CliProblem) problem = { 0 };
  g_autofree char *output = NULL;
  gboolean require_tolerance = FALSE;
  gboolean json = FALSE;
  const GOptionEntry entries[] = {
    { "require-tolerance", 0, 0, G_OPTION_ARG_NONE, &require_tolerance,
      N_ ("Exit with 1 if an output misses its tolerance") },
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output, N_ ("Save the schedule; - is the standard output"),
      N_ ("SCHEDULE") },
    { "json", 0, 0, G_OPTION_ARG_NONE, &json, N_ ("Report in JSON, for programs") },
    G_OPTION_ENTRY_NULL,
  };
  g_autofree char *targets = cli_problem_describe_targets ();
  g_autoptr (GOptionContext) context = cli_context_new (
      _ ("NETLIST"),
      _ ("Scales a netlist for a target, proves that no net clips, and bounds each output’s error.\nWhat it "
         "could only simulate, as in a nonlinear differential equation, it calls simulated."),
      targets);

  if (!cli_problem_parse (&problem, context, entries, argv, &output, error))
    return CLI_FAILED;

  CliProgress progress = cli_progress_begin (_ ("Solving…"));
  g_autoptr (GainSchedule) schedule =
      gain_solve_with_progress (problem.netlist, problem.target, problem.mode, problem.flags,
                                cli_progress_show, &progress, NULL, error);

  cli_progress_end ();
  if (schedule == NULL)
    return cli_problem_fail (&problem, error);
  if (!deliver (schedule, output, json, error))
    return CLI_FAILED;
  if (!gain_schedule_is_legal (schedule) || (require_tolerance && !meets_tolerances (schedule)))
    return CLI_REJECTED;
  return CLI_DONE;
}
