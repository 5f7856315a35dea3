#include "cli.h"
#include "formats/gain-report-private.h"
#include "formats/gain-samples-csv-private.h"
#include "formats/gain-simulation-json-private.h"
#include "model/gain-number-private.h"

#include <glib/gi18n.h>

/* An id may hold an equals sign, and a number never does. Inputs that have no value yet are NaN. */
static bool
assign_input (const GainNetlist *circuit, const char *assignment, double *inputs, GError **error)
{
  const char *equals = strrchr (assignment, '=');

  if (equals == NULL)
    return cli_usage_error (error, _("--input takes NAME=VALUE, not “%s”"), assignment);

  g_autofree char *id = g_strndup (assignment, (gsize) (equals - assignment));
  guint net = gain_netlist_find_net (circuit, id);

  if (net == GAIN_NO_NET || circuit->nets[net].kind != GAIN_CELL_INPUT)
    return cli_usage_error (error, _("the schedule has no input “%s”"), id);
  if (!isnan (inputs[circuit->nets[net].input]))
    return cli_usage_error (error, _("the input “%s” is given twice"), id);
  if (!gain_number_parse (equals + 1, &inputs[circuit->nets[net].input]))
    return cli_usage_error (error, _("“%s” is not a finite number, such as 0.5"), equals + 1);
  return true;
}

static bool
assign_inputs (const GainNetlist *circuit, char **assignments, double *inputs, GError **error)
{
  for (guint i = 0; i < circuit->n_inputs; i++)
    inputs[i] = NAN;
  for (char **assignment = assignments; assignment != NULL && *assignment != NULL; assignment++)
    if (!assign_input (circuit, *assignment, inputs, error))
      return false;
  for (guint i = 0; i < circuit->n_inputs; i++)
    if (isnan (inputs[i]))
      return cli_usage_error (error,
                              _("the input “%s” has no value; give it one with --input, or use --csv"),
                                 circuit->nets[circuit->inputs[i]].id);
  return true;
}

static bool
simulate_point (GainSchedule *schedule, char **assignments, bool json, GError **error)
{
  const GainNetlist *circuit = gain_schedule_get_circuit (schedule);
  g_autofree double *inputs = g_new (double, circuit->n_inputs);

  if (!assign_inputs (circuit, assignments, inputs, error))
    return false;

  g_autoptr (GainSimulation) point = gain_simulation_new (schedule, inputs, circuit->n_inputs, error);

  return point != NULL
         && cli_write (NULL, json ? gain_simulation_to_json (point) : gain_simulation_to_report (point),
                       error);
}

static bool
simulate_table (GainSchedule *schedule, const char *path, bool json, GError **error)
{
  const GainNetlist *circuit = gain_schedule_get_circuit (schedule);
  g_autoptr (GainSamples) samples = gain_samples_new_from_csv_file (path, circuit, error);
  g_autoptr (GainSampleRun) run = samples != NULL ? gain_sample_run_new (schedule, samples, error) : NULL;

  if (run == NULL)
    return false;
  if (json)
    return cli_write (NULL, gain_sample_run_to_json (run, samples, schedule), error);
  if (!cli_write (NULL, gain_sample_run_to_csv (run, samples, circuit), error))
    return false;
  cli_write_aside (gain_sample_run_to_report (run, samples, schedule));
  return true;
}

CliStatus
cli_simulate (char **argv, GError **error)
{
  g_auto (GStrv) assignments = NULL;
  g_autofree char *csv_path = NULL;
  gboolean json = FALSE;
  const GOptionEntry entries[] = {
    { "input", 'i', 0, G_OPTION_ARG_FILENAME_ARRAY, &assignments,
      N_("The value of an input, as in a=0.5; once for each"), N_("NAME=VALUE") },
      { "csv", 0, 0, G_OPTION_ARG_FILENAME, &csv_path,
        N_("A table with a column for each input"), N_("SAMPLES") },
        { "json", 0, 0, G_OPTION_ARG_NONE, &json, N_("Report in JSON, for programs") }, G_OPTION_ENTRY_NULL,
       };
  g_autoptr (GOptionContext) context = cli_context_new (
      _("SCHEDULE"), _("Runs the formula and the fabric side by side, with the target’s errors at zero."),
                         _("With --csv it prints a table with a column for each output, and a summary on the standard error."));

  g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);

  g_autofree char *path = cli_context_parse (context, argv, error);

  if (path == NULL)
    return CLI_FAILED;
  if (assignments != NULL && csv_path != NULL)
    {
      cli_usage_error (error, "%s", _("give either --input or --csv, not both"));
      return CLI_FAILED;
    }

  g_autoptr (GainSchedule) schedule = gain_schedule_new_from_file (path, error);

  if (schedule == NULL)
    return CLI_FAILED;

  bool done = csv_path != NULL ? simulate_table (schedule, csv_path, json, error)
                               : simulate_point (schedule, assignments, json, error);

  return done ? CLI_DONE : CLI_FAILED;
}
