#include "cli.h"
#include "formats/gain-report-private.h"

#include <glib/gi18n.h>

CliStatus
cli_check (char **argv, GError **error)
{
  g_autoptr (GOptionContext) context = cli_context_new (
      _ ("SCHEDULE"),
      _ ("Confirms that a schedule keeps its target’s rules, and proves its ranges and bounds anew."),
      _ ("It shares no analysis with the solver. A simulated schedule is only simulated again. "
         "It exits with 1 if it cannot confirm the schedule."));
  g_autofree char *path = cli_context_parse (context, argv, error);
  g_autoptr (GainSchedule) schedule = path != NULL ? gain_schedule_new_from_file (path, error) : NULL;

  if (schedule == NULL)
    return CLI_FAILED;

  g_auto (GStrv) faults = NULL;

  if (!gain_check (schedule, &faults, NULL, error)
      || !cli_write (NULL, gain_check_to_report (schedule, (const char *const *) faults), error))
    return CLI_FAILED;
  return faults[0] == NULL ? CLI_DONE : CLI_REJECTED;
}
