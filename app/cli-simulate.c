#include "cli.h"
#include "formats/gain-report-private.h"
#include "formats/gain-samples-csv-private.h"
#include "formats/gain-simulation-json-private.h"
#include "model/gain-number-private.h"

#include <glib/gi18n.h>

typedef struct
{
  char **assignments;
  char *csv_path;
  char *output;
  char *times;
  gboolean json;
} Options;

static void
options_clear (Options *self)
{
  g_strfreev (self->assignments);
  g_free (self->csv_path);
  g_free (self->output);
  g_free (self->times);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Options, options_clear)

/* An id may hold an equals sign, and a number never does. Inputs that have no value yet are NaN. */
static bool
assign_input (const GainNetlist *circuit, const char *assignment, double *inputs, GError **error)
{
  const char *equals = strrchr (assignment, '=');

  if (equals == NULL)
    return cli_usage_error (error, _ ("--input takes NAME=VALUE, not “%s”"), assignment);

  g_autofree char *id = g_strndup (assignment, (gsize) (equals - assignment));
  guint net = gain_netlist_find_net (circuit, id);

  if (net == GAIN_NO_NET || circuit->nets[net].kind != GAIN_CELL_INPUT)
    return cli_usage_error (error, _ ("the schedule has no input “%s”"), id);
  if (!isnan (inputs[circuit->nets[net].input]))
    return cli_usage_error (error, _ ("the input “%s” is given twice"), id);
  if (!gain_number_parse (equals + 1, &inputs[circuit->nets[net].input]))
    return cli_usage_error (error, _ ("“%s” is not a finite number, such as 0.5"), equals + 1);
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
                              _ ("the input “%s” has no value; give it one with --input, or use --csv"),
                              circuit->nets[circuit->inputs[i]].id);
  return true;
}

static bool
simulate_point (GainSchedule *schedule, const double *inputs, const Options *options, GError **error)
{
  g_autoptr (GainSimulation) point =
      gain_simulation_new (schedule, inputs, gain_schedule_get_circuit (schedule)->n_inputs, error);

  return point != NULL
         && cli_write (NULL,
                       options->json ? gain_simulation_to_json (point) : gain_simulation_to_report (point),
                       error);
}

/* Takes @table and @report. A table on the standard output sends the report aside. */
static bool
write_table (const char *output, GBytes *table, GBytes *report, GError **error)
{
  if (!cli_write (output, table, error))
    {
      g_bytes_unref (report);
      return false;
    }
  return cli_write_report (output != NULL ? output : "-", report, error);
}

static bool
simulate_run (GainSchedule *schedule, const double *inputs, const Options *options, GError **error)
{
  int n_times = 0;

  if (options->times != NULL && (!gain_number_parse_int (options->times, &n_times) || n_times < 2))
    return cli_usage_error (error, _ ("--times takes a whole number from 2 up, not “%s”"), options->times);

  g_autoptr (GainTrace) trace =
      gain_trace_new_full (schedule, inputs, (GainTraceOptions){ .n_times = (guint) n_times }, NULL, error);

  if (trace == NULL)
    return false;

  bool prints_times = n_times > 0 && options->output == NULL;
  GBytes *report = options->json ? gain_trace_to_json (trace, prints_times) : gain_trace_to_report (trace);

  if (options->output != NULL || (prints_times && !options->json))
    return write_table (options->output, gain_trace_to_csv (trace), report, error);
  return cli_write (NULL, report, error);
}

static bool
simulate_table (GainSchedule *schedule, const Options *options, GError **error)
{
  const GainNetlist *circuit = gain_schedule_get_circuit (schedule);
  g_autoptr (GainSamples) samples = gain_samples_new_from_csv_file (options->csv_path, circuit, error);
  g_autoptr (GainSampleRun) run =
      samples != NULL ? gain_sample_run_new (schedule, samples, NULL, error) : NULL;

  if (run == NULL)
    return false;

  GBytes *report = options->json ? gain_sample_run_to_json (run, samples, schedule)
                                 : gain_sample_run_to_report (run, samples, schedule);

  if (options->output != NULL || !options->json)
    return write_table (options->output, gain_sample_run_to_csv (run, samples, circuit), report, error);
  return cli_write (NULL, report, error);
}

static bool
simulate (GainSchedule *schedule, const Options *options, GError **error)
{
  const GainNetlist *circuit = gain_schedule_get_circuit (schedule);
  bool dynamic = gain_netlist_is_dynamic (schedule->source);
  g_autofree double *inputs = g_new (double, circuit->n_inputs);

  if (options->csv_path != NULL)
    return simulate_table (schedule, options, error);
  if (!dynamic && (options->output != NULL || options->times != NULL))
    return cli_usage_error (
        error, "%s", _ ("the schedule has no integrators, so it has no traces for --output or --times"));
  return assign_inputs (circuit, options->assignments, inputs, error)
         && (dynamic ? simulate_run : simulate_point) (schedule, inputs, options, error);
}

static bool
check_options (const Options *options, const char *path, GError **error)
{
  if (options->assignments != NULL && options->csv_path != NULL)
    return cli_usage_error (error, "%s", _ ("give either --input or --csv, not both"));
  if (options->times != NULL && options->csv_path != NULL)
    return cli_usage_error (error, "%s", _ ("give either --times or --csv, not both"));
  return cli_protect_input (options->output, path, error)
         && cli_protect_input (options->output, options->csv_path, error);
}

CliStatus
cli_simulate (char **argv, GError **error)
{
  g_auto (Options) options = { 0 };
  const GOptionEntry entries[] = {
    { "input", 'i', 0, G_OPTION_ARG_FILENAME_ARRAY, &options.assignments,
      N_ ("The value of an input, as in a=0.5; once for each"), N_ ("NAME=VALUE") },
    { "csv", 0, 0, G_OPTION_ARG_FILENAME, &options.csv_path, N_ ("A table with a column for each input"),
      N_ ("SAMPLES") },
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &options.output,
      N_ ("Write the traces of a run, or the table of --csv, to this CSV file"), N_ ("FILE") },
    { "times", 0, 0, G_OPTION_ARG_FILENAME, &options.times,
      N_ ("Give the traces at this many evenly spaced times"), N_ ("N") },
    { "json", 0, 0, G_OPTION_ARG_NONE, &options.json, N_ ("Report in JSON, for programs") },
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (GOptionContext) context = cli_context_new (
      _ ("SCHEDULE"), _ ("Runs the formula and the fabric side by side, with the target’s errors at zero."),
      _ ("With --csv it prints a table with a column for each output, and a summary on the standard error.\n"
         "A schedule with integrators is followed through its run; --times prints its traces in the same "
         "way."));

  g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);

  g_autofree char *path = cli_context_parse (context, argv, error);

  if (path == NULL || !check_options (&options, path, error))
    return CLI_FAILED;

  g_autoptr (GainSchedule) schedule = gain_schedule_new_from_file (path, error);

  return schedule != NULL && simulate (schedule, &options, error) ? CLI_DONE : CLI_FAILED;
}
