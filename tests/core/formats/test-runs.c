/* What is written of a schedule with integrators, judged by closed forms, ngspice and the compilers. */
#include "formats/gain-csv-private.h"
#include "formats/gain-export.h"
#include "formats/gain-samples-csv-private.h"
#include "gain-test.h"
#include "model/gain-quant.h"
#include "plain-schedule.h"
#include "scratch-folder.h"
#include "transient.h"

/* Lorenz's equations, with each state a sixty-fourth, and time an eighth, of the usual. */
#define CHAOS                                                                                                \
  "<run duration='40' horizon='32'/> <mul id='xz' a='x' b='z'/> <mul id='xy' a='x' b='y'/> <sum "            \
  "id='p'><term from='xz' weight='-2'/></sum> <sum id='q'><term from='xy' weight='2'/></sum>"                \
  "<integrate id='x' initial='0.01'><term from='y' weight='1.25'/><term from='x' "                           \
  "weight='-1.25'/></integrate>"                                                                             \
  "<integrate id='y'><term from='x' weight='3.5'/><term from='y' weight='-0.125'/><term from='p' "           \
  "weight='3.99'/></integrate>"                                                                              \
  "<integrate id='z'><term from='q' weight='3.99'/><term from='z' weight='-0.333'/></integrate> <output "    \
  "id='x' from='x'/>"

/* A slew limit, among names that mean something to ngspice. */
#define ODD_NAMES                                                                                            \
  "<run duration='9'/> <input id='0' min='0.5' max='0.7'/> <const id='gnd' value='0.125'/>"                  \
  "<sum id='A'><term from='0'/><term from='time' weight='-1'/></sum> <sum id='a'><term from='A'/><term "     \
  "from='gnd' weight='-1'/></sum>"                                                                           \
  "<select id='x y' test='a' negative='A' otherwise='gnd'/> <integrate id='time'><term from='x "             \
  "y'/></integrate>"                                                                                         \
  "<output id='time' from='time'/> <output id='=1+1' from='a'/>"

static char *
export_text (GainSchedule *schedule, const char *format)
{
  return gain_test_bytes_to_text (gain_schedule_export (schedule, format, NULL, GAIN_EXPORT_DEFAULT, NULL));
}

/* The same decay, at a tenth of the rate and half the code, so that a unit of model time takes 20 ms. */
static GainSchedule *
slow_decay (void)
{
  GainSchedule *schedule = plain_schedule_new (PLAIN_DECAY);

  schedule->program->rates[0] = 100;
  schedule->program->time_scale = 0.02;
  schedule->program->codes[0] = -256;
  return schedule;
}

static void
test_ngspice_agrees (gconstpointer cells)
{
  g_autoptr (GainSchedule) schedule = plain_schedule_new (cells);

  g_assert_cmpfloat (transient_compare (schedule).deviation, <, 1e-3);
}

static void
test_bench_prints_the_run (void)
{
  g_autoptr (GainSchedule) schedule = slow_decay ();
  g_autofree char *deck = export_text (schedule, "spice");
  g_autofree char *out = scratch_run_on (deck, "ngspice -b file");
  g_auto (GStrv) lines = g_strsplit (out, "\n", -1);
  guint n_rows = 0;

  gain_assert_contains (deck, "simulated");
  gain_assert_contains (out, "highest = 5.0");
  for (char **line = lines; *line != NULL; line++)
    if (g_ascii_isdigit (**line))
      {
        char *at = *line + strcspn (*line, "\t");
        double seconds = g_ascii_strtod (at, &at);
        double output_volts = g_ascii_strtod (at, &at);

        g_assert_cmpfloat_with_epsilon (seconds, 0.002 * n_rows++, 1e-8);
        g_assert_cmpfloat_with_epsilon (output_volts, exp (-seconds / 0.02) / 2, 1e-3);
        g_assert_cmpfloat_with_epsilon (g_ascii_strtod (at, NULL), exp (-seconds / 0.02) / 2, 1e-6);
      }
  g_assert_cmpuint (n_rows, ==, 41);
}

static void
test_header_has_the_integrators (void)
{
  g_autoptr (GainSchedule) schedule = slow_decay ();
  g_autofree char *header = export_text (schedule, "c");
  g_autofree char *source =
      g_strconcat (header,
                   "#include <stdio.h>\n"
                   "int main (void) {\n"
                   "  printf (\"%d %d %g %g %d %g\\n\", GAIN_TEST_SIMULATED, GAIN_TEST_N_INTEGRATORS, "
                   "GAIN_TEST_TIME_SCALE,\n"
                   "    GAIN_TEST_RUN_SECONDS, (int) gain_test_integrators[0].initial_code, "
                   "gain_test_integrators[0].rate);\n"
                   "}\n",
                   NULL);
  g_autofree char *out =
      scratch_run_on (source, "cc -x c -std=c99 -Wall -Wextra -Wpedantic -Werror file -o c && ./c");

  g_assert_cmpstr (out, ==, "1 1 0.02 0.08 1024 100\n");
}

static void
test_table_has_the_integrators (void)
{
  g_autoptr (GainSchedule) schedule = slow_decay ();
  g_autofree char *table = export_text (schedule, "csv");

  gain_assert_contains (table,
                        "\nbasis,simulated,,,,,,,,\ntime-scale,,,,,,,0.02,1,\nduration,,,,,,,0.08,4,\n");
  gain_assert_contains (
      table, "\nrate,x,,,,,0,100,2,\ninitial,x,,,1024,,0,0.5,0.5,0.5\nweight,x,x,0,-256,,0,-0.5,-1,-1\n");
}

static void
test_descriptor_is_in_model_time (void)
{
  g_autoptr (GainSchedule) schedule = slow_decay ();
  g_autoptr (GainQuant) quant = NULL;
  GainQuantDesc desc;

  g_assert_true (gain_schedule_dup_weight_quant (schedule, 0, &quant, NULL));
  gain_quant_borrow (quant, &desc);
  g_assert_cmpfloat (desc.scales[0] * -256, ==, -1);
}

static double
field (const GainCsvReader *reader, guint column)
{
  return g_ascii_strtod (gain_csv_reader_get (reader, column), NULL);
}

static void
test_traces_on_an_even_grid (void)
{
  g_autoptr (GainSchedule) schedule = slow_decay ();
  g_autoptr (GainTrace) trace =
      gain_trace_new_full (schedule, NULL, (GainTraceOptions){ .n_times = 9 }, NULL, NULL);
  g_autofree char *csv = gain_test_bytes_to_text (gain_trace_to_csv (trace));
  g_auto (GainCsvReader) reader = { 0 };
  double time = 0;

  g_assert_true (g_str_has_prefix (csv, "time,machine-seconds,y,y.exact,y.error,x.volts\n"));
  gain_csv_reader_init (&reader, strchr (csv, '\n'), "table", ',');
  while (gain_csv_reader_next (&reader))
    {
      g_assert_cmpfloat (field (&reader, 0), ==, time);
      g_assert_cmpfloat (field (&reader, 1), ==, time * 0.02);
      g_assert_cmpfloat (field (&reader, 2), ==, round (exp (-time) / 2 / PLAIN_STEP) * PLAIN_STEP);
      g_assert_cmpfloat_with_epsilon (field (&reader, 3), exp (-time) / 2, 1e-7);
      g_assert_cmpfloat (field (&reader, 4), ==, field (&reader, 2) - field (&reader, 3));
      g_assert_cmpfloat_with_epsilon (field (&reader, 5), exp (-time) / 2, 1e-7);
      time += 0.5;
    }
  g_assert_cmpfloat (time, ==, 4.5);
}

static void
test_outputs_keep_their_headings (void)
{
  g_autoptr (GainSchedule) schedule = plain_schedule_new (ODD_NAMES);
  g_autoptr (GainTrace) trace = gain_trace_new (schedule, (double[]){ 0.5 }, 1, NULL, NULL);
  g_autofree char *csv = gain_test_bytes_to_text (gain_trace_to_csv (trace));

  g_assert_true (g_str_has_prefix (csv, "time_,machine-seconds,time,"));
  gain_assert_contains (csv, "'=1+1");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_data_func ("/runs/spice/agrees/oscillator", "<run duration='100'/>" PLAIN_OSCILLATOR_CELLS,
                        test_ngspice_agrees);
  g_test_add_data_func ("/runs/spice/agrees/logistic", PLAIN_LOGISTIC, test_ngspice_agrees);
  g_test_add_data_func ("/runs/spice/agrees/chaos", CHAOS, test_ngspice_agrees);
  g_test_add_data_func ("/runs/spice/agrees/odd-names", ODD_NAMES, test_ngspice_agrees);
  g_test_add_func ("/runs/spice/bench-prints-the-run", test_bench_prints_the_run);
  g_test_add_func ("/runs/header-has-the-integrators", test_header_has_the_integrators);
  g_test_add_func ("/runs/table-has-the-integrators", test_table_has_the_integrators);
  g_test_add_func ("/runs/descriptor-is-in-model-time", test_descriptor_is_in_model_time);
  g_test_add_func ("/runs/traces/on-an-even-grid", test_traces_on_an_even_grid);
  g_test_add_func ("/runs/traces/outputs-keep-their-headings", test_outputs_keep_their_headings);
  return g_test_run ();
}
