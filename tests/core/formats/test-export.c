/* The exports that drive a machine, judged by ngspice, the compilers and the CSV reader. */
#include "formats/gain-csv-private.h"
#include "formats/gain-export.h"
#include "scratch-folder.h"
#include "simulate/gain-samples-private.h"
#include "solving.h"

#define N_SAMPLES 12

typedef struct
{
  const char *name;
  const char *cells;
  GainSolveFlags flags;
} Design;

#define EVERY_CELL                                                                                           \
  "<output id='z' from='pick'/> <output id='y' from='root'/> <output id='echo' from='a'/> <output id='l' "   \
  "from='ln'/>"                                                                                              \
  "<input id='b' min='1' max='2'/> <input id='a' min='-1' max='1'/> <const id='c' value='-0.3'/>"            \
  "<mul id='square' a='a' b='a'/> <mul id='cube' a='square' b='a'/> <div id='ratio' a='cube' b='b'/>"        \
  "<sqrt id='root' from='square'/> <gain id='half' from='a' weight='-0.5'/> <exp id='e' from='half'/>"       \
  "<log id='ln' from='e'/> <tanh id='t' from='ln'/>"                                                         \
  "<sum id='s'><term from='t'/><term from='ratio' weight='-0.7'/><term from='c'/><term from='a' "            \
  "weight='0.2'/>"                                                                                           \
  "<term from='root' weight='0.4'/></sum> <select id='pick' test='a' negative='s' otherwise='c'/>"

#define ODD_NAMES                                                                                            \
  "<input id='a' min='-1' max='1'/> <input id='A' min='0' max='0.5'/> <input id='0' min='-0.2' max='0.1'/>"  \
  "<input id='gnd' min='0.3' max='0.9'/> <gain id='x y' from='a' weight='0.5'/> <gain id='x_y' from='A' "    \
  "weight='-1'/>"                                                                                            \
  "<gain id='int' from='0' weight='1.5'/> <gain id='*/' from='gnd' weight='0.3'/> <const id='a_2' "          \
  "value='0.1'/>"                                                                                            \
  "<sum id='=1+1'><term from='x y'/><term from='x_y' weight='0.7'/><term from='a_2'/></sum>"                 \
  "<sum id='&lt;b>'><term from='int'/><term from='*/'/></sum> <mul id='Δθ' a='=1+1' b='&lt;b>'/>"          \
  "<gain id='/*?\?/ $@%s,\"; \\\\' from='Δθ'/> <gain id='temper' from='a'/>"                               \
  "<output id='a' from='Δθ'/> <output id='A' from='Δθ'/> <output id='0' from='*/'/> <output id='gnd' "   \
  "from='temper'/>"

#define FAR_FROM_ZERO                                                                                        \
  "<input id='x' min='100' max='101'/> <gain id='g' from='x' weight='0.5'/> <output id='y' from='g'/>"

#define CLIPPING                                                                                             \
  "<input id='x' min='-1' max='1' pin-log2='0'/> <gain id='g' from='x' weight='1.5' pin-log2='0'/>"          \
  "<output id='y' from='g'/>"

static const Design designs[] = {
  { "every-cell", EVERY_CELL },
  { "odd-names", ODD_NAMES },
  { "zero-points", FAR_FROM_ZERO, GAIN_SOLVE_REWRITE },
  { "no-inputs", "<const id='c' value='0.7'/> <output id='y' from='c'/>" },
};

static GainSchedule *
solve (const Design *design)
{
  return solve_cells (design->cells, gain_test_target ("board12", NULL), GAIN_MODE_PER_CHANNEL,
                      design->flags);
}

static char *
export_text (GainSchedule *schedule, const char *format, GainExportFlags flags)
{
  g_autoptr (GError) error = NULL;
  GBytes *contents = gain_schedule_export (schedule, format, NULL, flags, &error);

  g_assert_no_error (error);
  return gain_test_bytes_to_text (contents);
}

static GainSimulation *
simulate_row (GainSchedule *schedule, const GainSamples *samples, guint row)
{
  return gain_simulation_new (schedule, gain_samples_get_row (samples, row), samples->n_inputs, NULL);
}

/* Keeps the deck's subcircuit and options, and connects the ports by their places alone. */
static char *
with_own_bench (const char *deck, GainSchedule *schedule, const GainSimulation *point)
{
  const GainNetlist *circuit = schedule->program->circuit;
  GString *text = g_string_new_len (deck, strchr (strstr (deck, "\n.options") + 1, '\n') - deck);
  const char *name = strstr (deck, ".subckt ") + strlen (".subckt ");

  for (guint i = 0; i < circuit->n_inputs; i++)
    g_string_append_printf (text, "\nv%u p%u 0 %.17g", i, i,
                            gain_simulation_get_volts (point, circuit->inputs[i]));
  g_string_append (text, "\nx1");
  for (guint i = 0; i < circuit->n_inputs + circuit->n_outputs; i++)
    g_string_append_printf (text, " p%u", i);
  g_string_append_printf (text, " %.*s\n.control\nset numdgt=12\nop\n", (int) strcspn (name, "\n"), name);
  for (guint i = 0; i < circuit->n_outputs; i++)
    g_string_append_printf (text, "print p%u\n", circuit->n_inputs + i);
  g_string_append (text, "quit\n.endc\n.end\n");
  return g_string_free (text, FALSE);
}

static void
test_subcircuit_agrees (gconstpointer design)
{
  g_autoptr (GainSchedule) schedule = solve (design);
  const GainNetlist *circuit = schedule->program->circuit;
  g_autoptr (GainSamples) samples = gain_samples_new_random (schedule->source, N_SAMPLES, 1);
  g_autofree char *deck = export_text (schedule, "spice", GAIN_EXPORT_DEFAULT);

  for (guint row = 0; row < N_SAMPLES; row++)
    {
      g_autoptr (GainSimulation) point = simulate_row (schedule, samples, row);
      g_autofree char *bench = with_own_bench (deck, schedule, point);
      g_autofree char *out = scratch_run_on (bench, "ngspice -b file");

      for (guint i = 0; i < circuit->n_outputs; i++)
        {
          g_autofree char *label = g_strdup_printf ("\np%u = ", circuit->n_inputs + i);

          gain_assert_contains (out, label);
          g_assert_cmpfloat_with_epsilon (g_ascii_strtod (strstr (out, label) + strlen (label), NULL),
                                          gain_simulation_get_volts (point, circuit->outputs[i].net),
                                          1e-6 * schedule->program->target->half_span_volts);
        }
    }
}

typedef struct
{
  double output_volts;
  double expected_volts;
} Reading;

static GArray *
run_bench (GainSchedule *schedule)
{
  g_autofree char *deck = export_text (schedule, "spice", GAIN_EXPORT_FORCE);
  g_autofree char *out = scratch_run_on (deck, "ngspice -b file");
  g_auto (GStrv) lines = g_strsplit (out, "\n", -1);
  GArray *readings = g_array_new (FALSE, FALSE, sizeof (Reading));

  for (char **line = lines; *line != NULL; line++)
    if (g_ascii_isdigit (**line))
      {
        char *at = *line + strcspn (*line, "\t");
        Reading reading;

        reading.output_volts = g_ascii_strtod (at, &at);
        reading.expected_volts = g_ascii_strtod (at, NULL);
        g_array_append_val (readings, reading);
      }
  return readings;
}

static void
test_bench_agrees (gconstpointer design)
{
  g_autoptr (GainSchedule) schedule = solve (design);
  const GainNetlist *circuit = schedule->program->circuit;
  g_autoptr (GArray) readings = run_bench (schedule);
  guint n_cases = (1U << circuit->n_inputs) + (circuit->n_inputs > 0 ? circuit->n_outputs : 0);

  g_assert_cmpuint (readings->len, ==, (guint64) n_cases * circuit->n_outputs);
  for (guint i = 0; i < readings->len; i++)
    {
      Reading reading = g_array_index (readings, Reading, i);

      g_assert_true (gain_interval_contains (schedule->swings[circuit->outputs[i / n_cases].net],
                                             reading.expected_volts));
      g_assert_cmpfloat_with_epsilon (reading.output_volts, reading.expected_volts,
                                      1e-6 * schedule->program->target->half_span_volts);
    }
}

static void
test_bench_drives_the_declared_corners (void)
{
  g_autoptr (GainSchedule) schedule = solve (&(Design){ NULL, FAR_FROM_ZERO, GAIN_SOLVE_REWRITE });
  const GainProgram *program = schedule->program;
  g_autoptr (GArray) readings = run_bench (schedule);

  g_assert_cmpint (program->level_codes[program->circuit->inputs[0]], !=, 0);
  for (guint corner = 0; corner < 2; corner++)
    {
      double volts = g_array_index (readings, Reading, corner).output_volts
                     - program->output_zero_points[0] * program->target->adc_step_volts;

      g_assert_cmpfloat_with_epsilon (ldexp (volts, -program->scale_log2[program->circuit->outputs[0].net]),
                                      0.5 * (100 + corner), 0.02);
    }
}

static void
test_cells_clip (void)
{
  g_autoptr (GainSchedule) schedule = solve (&(Design){
      NULL, CLIPPING "<gain id='h' from='g' weight='0.5' pin-log2='0'/> <output id='z' from='h'/>" });
  g_autoptr (GArray) readings = run_bench (schedule);
  double rail_volts = schedule->program->target->half_span_volts;

  g_assert_cmpfloat_with_epsilon (g_array_index (readings, Reading, 0).output_volts, -rail_volts, 1e-9);
  g_assert_cmpfloat_with_epsilon (g_array_index (readings, Reading, 1).output_volts, rail_volts, 1e-9);
  g_assert_cmpfloat_with_epsilon (g_array_index (readings, Reading, readings->len / 2).output_volts,
                                  -rail_volts / 2, 0.01);
}

static void
append_conversion_checks (GString *source, const GainSimulation *point)
{
  const GainNetlist *circuit = point->schedule->program->circuit;

  for (guint i = 0; i < circuit->n_inputs; i++)
    g_string_append_printf (source, "CHECK (NAME (dac_code) (%u, %.17g) == %d);\n", i, point->inputs[i],
                            gain_simulation_get_dac_code (point, i));
  for (guint i = 0; i < circuit->n_outputs; i++)
    {
      int code = gain_simulation_get_adc_code (point, i);
      double value = gain_simulation_get_decoded (point, i);

      g_string_append_printf (source, "CHECK (NAME (adc_value) (%u, %d) == %.17g);\n", i, code, value);
      g_string_append_printf (
          source,
          "NEAR (NAME (adc_quant).scales[%u] * (double) (%d - NAME (adc_quant).zero_points[%u]), %.17g);\n",
          i, code, i, value);
    }
}

/* Ties between two codes, and values beyond both ends. */
static void
append_edge_checks (GString *source, GainSchedule *schedule)
{
  const GainProgram *program = schedule->program;
  const GainNetlist *circuit = program->circuit;
  const double steps[] = { 0.5, -0.5, 2.5, -2.5, 2047.5, -2048.5, 1e12, -1e12 };
  g_autofree double *inputs = g_new0 (double, circuit->n_inputs + 1);

  for (gsize k = 0; k < G_N_ELEMENTS (steps); k++)
    {
      for (guint i = 0; i < circuit->n_inputs; i++)
        inputs[i] =
            ldexp (steps[k] * program->target->dac_step_volts, -program->scale_log2[circuit->inputs[i]]);

      g_autoptr (GainSimulation) point = gain_simulation_new (schedule, inputs, circuit->n_inputs, NULL);

      for (guint i = 0; i < circuit->n_inputs; i++)
        g_string_append_printf (source, "CHECK (NAME (dac_code) (%u, %.17g) == %d);\n", i, inputs[i],
                                gain_simulation_get_dac_code (point, i));
    }
}

static void
append_table_checks (GString *source, const GainSchedule *schedule)
{
  const GainNetlist *circuit = schedule->program->circuit;
  guint n_weights = 0;
  guint n_constants = 0;

  for (guint i = 0; i < circuit->n_nets; i++)
    {
      double reference_volts = 0;

      gain_schedule_get_reference (schedule, i, &reference_volts);
      g_string_append_printf (
          source, "CHECK (NAME (nets)[%u].scale_log2 == %d && NAME (nets)[%u].reference_volts == %.17g);\n",
          i, gain_schedule_get_exponent (schedule, i), i, reference_volts);
      if (circuit->nets[i].kind == GAIN_CELL_CONST)
        g_string_append_printf (source, "CHECK (NAME (constants)[%u].code == %d);\n", n_constants++,
                                gain_schedule_get_const_code (schedule, i));
      for (guint k = 0; gain_cell_is_linear (circuit->nets[i].kind) && k < circuit->nets[i].n_operands; k++)
        g_string_append_printf (source, "CHECK (NAME (weights)[%u].code == %d);\n", n_weights++,
                                gain_schedule_get_weight_code (schedule, i, k));
    }
}

static void
test_header_agrees (gconstpointer design)
{
  g_autoptr (GainSchedule) schedule = solve (design);
  g_autoptr (GainSamples) samples = gain_samples_new_random (schedule->source, N_SAMPLES, 1);
  g_autofree char *header = export_text (schedule, "c", GAIN_EXPORT_DEFAULT);
  g_autoptr (GString) source = g_string_new (header);
  const char *prefix = strstr (header, "\n} gain_") + strlen ("\n} ");

  g_string_append_printf (source,
                          "%s#include <stdio.h>\n"
                          "#define NAME(name) %.*s##name\n"
                          "#define CHECK(claim) if (!(claim)) puts (#claim)\n"
                          "#define NEAR(a, b) CHECK (((a) - (b)) * ((a) - (b)) <= 1e-12 * (b) * (b))\n"
                          "int main (void) {\n",
                          header, (int) (strstr (prefix, "net;") - prefix), prefix);
  for (guint row = 0; row < N_SAMPLES; row++)
    {
      g_autoptr (GainSimulation) point = simulate_row (schedule, samples, row);

      append_conversion_checks (source, point);
    }
  append_edge_checks (source, schedule);
  append_table_checks (source, schedule);
  g_string_append (source, "puts (\"done\");\n}\n");

  g_autofree char *out =
      scratch_run_on (source->str, "strict='-Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror' &&"
                                   "cc -x c -std=c99 $strict file -o c && ./c &&"
                                   "c++ -x c++ -std=c++11 $strict file -o cxx && ./cxx");

  g_assert_cmpstr (out, ==, "done\ndone\n");
}

static void
test_table_holds_the_program (void)
{
  g_autoptr (GainSchedule) schedule = solve (&(Design){ NULL, ODD_NAMES });
  g_autofree char *table = export_text (schedule, "csv", GAIN_EXPORT_DEFAULT);
  g_autoptr (GString) kinds = g_string_new (NULL);
  g_auto (GainCsvReader) reader = { 0 };

  g_assert_true (g_str_has_prefix (table, "\xef\xbb\xbfkind,name,from,index,code,"));
  gain_assert_contains (table, "\nweight,'=1+1,x_y,1,");
  gain_csv_reader_init (&reader, strchr (table, '\n'), "table", ',');
  while (gain_csv_reader_next (&reader))
    {
      const char *kind = gain_csv_reader_get (&reader, 0);
      const char *name = gain_csv_reader_get (&reader, 1);

      g_assert_cmpuint (reader.offsets->len, ==, 10);
      g_string_append_c (kinds, kind[0]);
      if (g_str_equal (kind, "weight"))
        {
          guint net = gain_test_net (schedule->source, name + (name[0] == '\''));
          guint term = g_ascii_strtoull (gain_csv_reader_get (&reader, 3), NULL, 10);

          g_assert_cmpint (g_ascii_strtoll (gain_csv_reader_get (&reader, 4), NULL, 10), ==,
                           gain_schedule_get_weight_code (schedule, net, term));
          g_assert_cmpfloat (g_ascii_strtod (gain_csv_reader_get (&reader, 7), NULL), ==,
                             gain_schedule_get_physical_weight (schedule, net, term));
        }
    }
  g_assert_cmpstr (kinds->str, ==, "ddddwwwwcwwwwwrwwaaaa");
}

static void
test_illegal_needs_force (void)
{
  g_autoptr (GainSchedule) illegal = solve (&(Design){ NULL, CLIPPING });
  g_autoptr (GainSchedule) legal = solve (&(Design){ NULL, FAR_FROM_ZERO });
  const char *formats[] = { "spice", "c", "csv" };

  for (gsize i = 0; i < G_N_ELEMENTS (formats); i++)
    {
      g_autoptr (GError) error = NULL;
      g_autofree char *forced = export_text (illegal, formats[i], GAIN_EXPORT_FORCE);
      g_autofree char *sound = export_text (legal, formats[i], GAIN_EXPORT_FORCE);

      g_assert_null (gain_schedule_export (illegal, formats[i], NULL, GAIN_EXPORT_DEFAULT, &error));
      g_assert_error (error, GAIN_ERROR, GAIN_ERROR_INVALID);
      gain_assert_contains (forced, "ILLEGAL");
      g_assert_null (strstr (sound, "ILLEGAL"));
    }
}

static void
add_for_each_design (const char *behaviour, GTestDataFunc test)
{
  for (gsize i = 0; i < G_N_ELEMENTS (designs); i++)
    {
      g_autofree char *path = g_strdup_printf ("/export/%s/%s", behaviour, designs[i].name);

      g_test_add_data_func (path, &designs[i], test);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  add_for_each_design ("spice/subcircuit-agrees-with-the-simulator", test_subcircuit_agrees);
  add_for_each_design ("spice/bench-prints-what-it-expects", test_bench_agrees);
  g_test_add_func ("/export/spice/bench-drives-the-declared-corners", test_bench_drives_the_declared_corners);
  g_test_add_func ("/export/spice/cells-clip-at-the-rails", test_cells_clip);
  add_for_each_design ("c/header-agrees-with-the-simulator", test_header_agrees);
  g_test_add_func ("/export/csv/table-holds-the-program", test_table_holds_the_program);
  g_test_add_func ("/export/illegal-schedule-needs-force", test_illegal_needs_force);
  return g_test_run ();
}
