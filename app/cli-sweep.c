#include "cli-problem.h"
#include "cli-progress.h"
#include "formats/gain-outcomes-private.h"

#include <glib/gi18n.h>

static bool
add_axes (GainSweep *sweep, char **variations, GError **error)
{
  if (variations == NULL)
    return cli_usage_error (error, "%s",
                            _ ("nothing varies: add an option such as --vary weights.bits=4..12"));
  for (char **variation = variations; *variation != NULL; variation++)
    {
      g_auto (GStrv) sides = g_strsplit (*variation, "=", 2);
      g_autoptr (GError) refusal = NULL;

      if (g_strv_length (sides) != 2)
        return cli_usage_error (error, _ ("--vary: “%s” has no values: write them as in “dac.bits=8..12”"),
                                *variation);
      if (!gain_sweep_add_axis (sweep, g_strstrip (sides[0]), sides[1], &refusal))
        return cli_usage_error (error, "--vary: %s", refusal->message);
    }
  return true;
}

static bool
any_point (const GainSweep *sweep, gboolean (*test) (const GainOutcome *))
{
  for (guint point = 0; point < gain_sweep_get_n_points (sweep); point++)
    if (test (gain_sweep_get_outcome (sweep, point)))
      return true;
  return false;
}

static char *
describe (void)
{
  g_autofree char *targets = cli_problem_describe_targets ();
  g_autofree char *values = g_strdup_printf (
      _ ("--vary takes any option of --set, with a range (4..12), a range with a step (4..12:2 "
         "or\n0..0.001:0.0002), or a list (8,10,12). A sweep has at most %d points."),
      GAIN_SWEEP_MAX_POINTS);

  return g_strconcat (values, "\n\n", targets, NULL);
}

CliStatus
cli_sweep (char **argv, GError **error)
{
  g_auto (CliProblem) problem = { 0 };
  g_auto (GStrv) variations = NULL;
  g_autofree char *output = NULL;
  gboolean require_tolerance = FALSE;
  gboolean json = FALSE;
  /* clang-format off */
  const GOptionEntry entries[] = {
    { "vary", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &variations,
      N_("Vary an option of the target; may be repeated"), N_("OPTION=VALUES") },
    { "require-tolerance", 0, 0, G_OPTION_ARG_NONE, &require_tolerance,
      N_("Exit with 1 if no point meets all tolerances") },
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output,
      N_("Save the results as CSV; - is the standard output"), N_("FILE") },
    { "json", 0, 0, G_OPTION_ARG_NONE, &json, N_("Report in JSON, for programs") },
    G_OPTION_ENTRY_NULL,
  };
  /* clang-format on */
  g_autofree char *description = describe ();
  g_autoptr (GOptionContext) context = cli_context_new (
      _ ("NETLIST"), _ ("Solves a netlist for each combination of some options of its target."), description);

  if (!cli_problem_parse (&problem, context, entries, argv, &output, error))
    return CLI_FAILED;

  g_autoptr (GainSweep) sweep = gain_sweep_new (problem.netlist, problem.target);

  if (!add_axes (sweep, variations, error))
    return CLI_FAILED;

  CliProgress progress = cli_progress_begin (_ ("Sweeping…"));
  bool has_run = gain_sweep_run (sweep, problem.mode, problem.flags, NULL, NULL, cli_progress_show, &progress,
                                 NULL, error);

  cli_progress_end ();
  if (!has_run)
    return cli_problem_fail (&problem, error);
  if ((output != NULL && !cli_write (output, gain_sweep_to_csv (sweep), error))
      || !cli_write_report (output, json ? gain_sweep_to_json (sweep) : gain_sweep_to_report (sweep), error))
    return CLI_FAILED;
  return any_point (sweep, require_tolerance ? gain_outcome_meets_tolerances : gain_outcome_is_legal)
             ? CLI_DONE
             : CLI_REJECTED;
}
