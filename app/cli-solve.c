#include "cli-problem.h"
#include "formats/gain-file-private.h"
#include "formats/gain-report-private.h"

#include <glib/gi18n.h>

static bool
deliver (const GainSchedule *schedule, const char *output, bool json, GError **error)
{
  if (output != NULL && !cli_write (output, gain_schedule_to_xml (schedule), error))
    return false;

  GBytes *report = json ? gain_schedule_to_json (schedule) : gain_schedule_to_report (schedule);

  if (output == NULL || !gain_file_is_stdout (output))
    return cli_write (NULL, report, error);
  cli_write_aside (report);
  return true;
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
      N_("Exit with 1 if an output misses its tolerance") },
      { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output,
        N_("Save the schedule; - is the standard output"), N_("SCHEDULE") },
        { "json", 0, 0, G_OPTION_ARG_NONE, &json, N_("Report in JSON, for programs") }, G_OPTION_ENTRY_NULL,
       };
  g_autofree char *targets = cli_problem_describe_targets ();
  g_autoptr (GOptionContext) context = cli_context_new (
      _("NETLIST"),
         _("Scales a netlist for a target, proves that no net clips, and bounds each output’s error."),
            targets);

  cli_problem_add_options (&problem, context);
  g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);

  g_autofree char *path = cli_context_parse (context, argv, error);

  if (path == NULL || !cli_problem_load (&problem, path, error) || !cli_protect_input (output, path, error)
      || !cli_protect_input (output, problem.target_path, error))
    return CLI_FAILED;

  g_autoptr (GainSchedule) schedule =
      gain_solve (problem.netlist, problem.target, problem.mode, problem.flags, NULL, error);

  if (schedule == NULL || !deliver (schedule, output, json, error))
    return CLI_FAILED;
  if (!gain_schedule_is_legal (schedule) || (require_tolerance && !meets_tolerances (schedule)))
    return CLI_REJECTED;
  return CLI_DONE;
}
