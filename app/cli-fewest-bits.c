#include "cli-problem.h"
#include "cli-progress.h"
#include "formats/gain-outcomes-private.h"

#include <glib/gi18n.h>

static CliStatus
search (const CliProblem *problem, bool binary_weights, const char *output, bool json, GError **error)
{
  GainWeightScaling scaling = binary_weights ? GAIN_WEIGHTS_KEEP_FULL_SCALE : GAIN_WEIGHTS_KEEP_MAX;
  CliProgress progress = cli_progress_begin (_ ("Searching…"));
  g_autoptr (GainOutcome) finest = NULL;
  g_autoptr (GPtrArray) choices =
      gain_find_fewest_bits (problem->netlist, problem->target, problem->mode, problem->flags, scaling,
                             &finest, cli_progress_show, &progress, NULL, error);
  GainBitsFound found = { problem->netlist, problem->target, problem->mode, choices, finest, binary_weights };

  cli_progress_end ();
  if (choices == NULL)
    return cli_problem_fail (problem, error);
  if ((output != NULL && !cli_write (output, gain_bits_found_to_csv (&found), error))
      || !cli_write_report (
          output, json ? gain_bits_found_to_json (&found) : gain_bits_found_to_report (&found), error))
    return CLI_FAILED;
  return choices->len > 0 ? CLI_DONE : CLI_REJECTED;
}

CliStatus
cli_fewest_bits (char **argv, GError **error)
{
  g_auto (CliProblem) problem = { 0 };
  g_autofree char *output = NULL;
  gboolean binary_weights = FALSE;
  gboolean require_tolerance = FALSE;
  gboolean json = FALSE;
  /* clang-format off */
  const GOptionEntry entries[] = {
    { "binary-weights", 0, 0, G_OPTION_ARG_NONE, &binary_weights,
      N_("Let weights.max follow the bits, so that each bit less doubles the step") },
    /* It always holds here, and is taken so that solve's options can be passed as they are. */
    { "require-tolerance", 0, G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_NONE, &require_tolerance },
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output,
      N_("Save the results as CSV; - is the standard output"), N_("FILE") },
    { "json", 0, 0, G_OPTION_ARG_NONE, &json, N_("Report in JSON, for programs") },
    G_OPTION_ENTRY_NULL,
  };
  /* clang-format on */
  g_autofree char *targets = cli_problem_describe_targets ();
  g_autoptr (GOptionContext) context = cli_context_new (
      _ ("NETLIST"), _ ("Lists the least DAC, ADC and weight bits that meet the outputs’ tolerances."),
      targets);

  if (!cli_problem_parse (&problem, context, entries, argv, &output, error))
    return CLI_FAILED;
  return search (&problem, binary_weights, output, json, error);
}
