/* Files as each release wrote them, which every later one must open. Never edit or regenerate them: if a test
 * here fails, the users' own files have stopped working too. A release that adds to a format adds a folder.
 */
#include "formats/gain-design-xml-private.h"
#include "formats/gain-file-private.h"
#include "formats/gain-ranges-csv-private.h"
#include "formats/gain-samples-csv-private.h"
#include "gain-test.h"
#include "gainstage.h"
#include "simulate/gain-evaluate-private.h"

#include <math.h>

static GBytes *
load (const char *name)
{
  g_autofree char *path = g_build_filename (RELEASED_FOLDER, "0.1", name, NULL);
  g_autoptr (GError) error = NULL;
  GBytes *contents = gain_file_load (path, &error);

  g_assert_no_error (error);
  return contents;
}

/* Takes @xml. The sentences for people are left out, as they may be reworded. */
static GStrv
split_words (GBytes *xml)
{
  g_autofree char *text = gain_test_bytes_to_text (xml);

  return g_regex_split_simple ("(?:[\\s<>/]|message=\"[^\"]*\")+", text, 0, 0);
}

/* Takes @written. It may have gained elements and attributes, but none of the file's may be lost or changed.
 */
static void
assert_is_whole (const char *name, GBytes *written)
{
  g_auto (GStrv) old_words = split_words (load (name));
  g_auto (GStrv) new_words = split_words (written);
  char **wanted = old_words;

  for (char **word = new_words; *word != NULL && *wanted != NULL; word++)
    wanted += g_str_equal (*word, *wanted);
  g_assert_cmpstr (*wanted, ==, NULL);
}

static GainNetlist *
open_netlist (const char *name, GainNetlist *(*read) (GBytes *, const char *, GError **) )
{
  g_autoptr (GBytes) contents = load (name);
  g_autoptr (GError) error = NULL;
  GainNetlist *netlist = read (contents, name, &error);

  g_assert_no_error (error);
  g_assert_cmpstr (gain_netlist_get_warnings (netlist)[0], ==, NULL);
  return netlist;
}

static GainSchedule *
open_schedule (const char *name)
{
  g_autoptr (GBytes) xml = load (name);
  g_autoptr (GError) error = NULL;
  GainSchedule *schedule = gain_schedule_new_from_bytes (xml, name, &error);

  g_assert_no_error (error);
  assert_is_whole (name, gain_schedule_to_xml (schedule));
  return schedule;
}

static void
assert_is_confirmed (const GainSchedule *schedule)
{
  g_autoptr (GError) error = NULL;
  g_auto (GStrv) faults = NULL;

  g_assert_true (gain_schedule_is_legal (schedule));
  gain_check (schedule, &faults, NULL, &error);
  g_assert_no_error (error);
  g_assert_cmpstr (faults[0], ==, NULL);
}

static void
assert_option (const GainTarget *target, const char *option, const char *expected)
{
  g_autofree char *value = gain_target_dup_option (target, option);

  g_assert_cmpstr (value, ==, expected);
}

static double
evaluate (const GainNetlist *netlist, const double *inputs, guint output)
{
  g_autofree double *values = g_new0 (double, netlist->n_nets);

  gain_evaluate_exact (netlist, inputs, values);
  return values[netlist->outputs[output].net];
}

static void
assert_decodes (GainSchedule *schedule, const double *inputs, guint output, double exact)
{
  g_autoptr (GainSimulation) point =
      gain_simulation_new (schedule, inputs, gain_schedule_get_circuit (schedule)->n_inputs, NULL);

  g_assert_cmpfloat_with_epsilon (gain_simulation_get_decoded (point, output), exact,
                                  gain_schedule_get_total (schedule, output));
}

/* The outputs of formula.eq, and so of netlist.xml and plain.xml. */
static double
formula (const double *inputs, guint output)
{
  double a = inputs[0];
  double b = inputs[1];

  if (output == 0)
    return a * b / 4 + a / b / 4 - sqrt (b) / 2 + 0.75 / 8;
  return exp (a / 2) / 4 + log (b) / 2 + (a < 0 ? a / 2 : tanh (a)) / 2;
}

static const double points[][2] = { { 0.5, 1 }, { -0.25, 2 } };

static void
assert_is_the_formula (const GainNetlist *netlist)
{
  g_assert_cmpuint (netlist->n_nets, ==, 13);
  g_assert_cmpfloat (netlist->nets[gain_test_net (netlist, "Δ b")].range.low, ==, 0.5);
  g_assert_cmpfloat (netlist->outputs[0].tolerance, ==, 0.05);
  for (gsize i = 0; i < G_N_ELEMENTS (points); i++)
    for (guint output = 0; output < 2; output++)
      g_assert_cmpfloat_with_epsilon (evaluate (netlist, points[i], output), formula (points[i], output),
                                      1e-14);
}

static void
test_netlist (void)
{
  g_autoptr (GainNetlist) netlist = open_netlist ("netlist.xml", gain_netlist_new_from_bytes);

  assert_is_the_formula (netlist);
  assert_is_whole ("netlist.xml", gain_netlist_to_xml (netlist));
}

static void
test_equations (void)
{
  g_autoptr (GainNetlist) typed = open_netlist ("formula.eq", gain_netlist_new_from_equations);
  g_autoptr (GainNetlist) written = open_netlist ("written.eq", gain_netlist_new_from_equations);
  g_autoptr (GainNetlist) decay = open_netlist ("decay.eq", gain_netlist_new_from_equations);

  assert_is_the_formula (typed);
  assert_is_the_formula (written);
  g_assert_true (gain_run_equal (&decay->run, &(GainRun){ 4, 2, 0.001, 0.001 }));
  g_assert_cmpfloat (gain_netlist_get_initial (decay, 0), ==, 0.5);
  g_assert_cmpfloat (gain_netlist_get_weight (decay, 0, 0), ==, -1);
}

static void
test_fpcore (void)
{
  g_autoptr (GBytes) text = load ("blend.fpcore");
  g_autoptr (GainNetlist) netlist = gain_netlist_new_from_fpcore (text, "blend.fpcore", "blend", NULL);

  g_assert_cmpfloat (netlist->nets[gain_test_net (netlist, "y")].range.low, ==, -2);
  g_assert_cmpfloat (evaluate (netlist, (double[]){ 0.5, 2 }, 0), ==, 1.5);
}

static void
test_target (void)
{
  g_autoptr (GBytes) xml = load ("target.xml");
  g_autoptr (GainTarget) target = gain_target_new_from_bytes (xml, "target.xml", NULL);

  g_assert_cmpstr (gain_target_get_warnings (target)[0], ==, NULL);
  g_assert_cmpfloat_with_epsilon (target->half_span_volts, 0.8 * 1.8 / 2, 1e-15);
  g_assert_cmpfloat_with_epsilon (target->added_volts, 0.001 + 6 * 0.0001, 1e-15);
  assert_option (target, "fabric.kinds", "sum gain mul integrate");
  assert_is_whole ("target.xml", gain_target_to_xml (target));
}

static void
test_design (void)
{
  g_autoptr (GBytes) xml = load ("design.xml");
  g_autoptr (GainDesign) design = gain_design_new_from_bytes (xml, "design.xml", NULL);
  g_autoptr (GainNetlist) netlist = open_netlist ("design.xml", gain_netlist_new_from_bytes);
  g_autoptr (GainNetlist) compiled = gain_design_compile (design, NULL);
  const GainSetup *setup = gain_design_get_setup (design);
  const GainPart *state = gain_design_get_part (design, gain_design_find_net (design, "x"));
  const GainPart *output = gain_design_get_part (design, gain_design_find_output (design, "x"));

  g_assert_true (gain_netlist_equal (compiled, netlist));
  g_assert_true (gain_run_equal (gain_design_get_run (design), &(GainRun){ 4, 2, 0.0001, 0.01 }));
  g_assert_true (state->pinned && state->pin_log2 == -1);
  g_assert_true (state->placed && state->x == 240 && state->y == -16.5);
  g_assert_true (output->placed && output->x == 480 && output->tolerance == 0.05);
  g_assert_true (setup->has_mode && setup->mode == GAIN_MODE_PER_NET && setup->rewrite);
  assert_option (setup->target, "dac.bits", "10");
  assert_option (setup->base_target, "dac.bits", "12");
  assert_option (gain_netlist_get_saved_target (netlist), "dac.bits", "10");
  assert_is_whole ("design.xml", gain_design_to_xml (design));
}

static void
test_tables (void)
{
  g_autoptr (GainNetlist) netlist = open_netlist ("netlist.xml", gain_netlist_new_from_bytes);
  g_autoptr (GBytes) ranges_csv = load ("ranges.csv");
  g_autofree GainInterval *ranges =
      gain_ranges_from_csv (ranges_csv, "ranges.csv", (const char *[]){ "x_0", "x_1", NULL }, NULL);

  g_assert_true (ranges[0].low == -1.5 && ranges[0].high == 2 && ranges[1].low == 0
                 && ranges[1].high == 0.25);
  /* What `simulate` prints is a table of samples too. */
  for (const char *const *name = (const char *[]){ "samples.csv", "results.csv", NULL }; *name != NULL;
       name++)
    {
      g_autoptr (GBytes) csv = load (*name);
      g_autoptr (GainSamples) samples = gain_samples_new_from_csv (csv, *name, netlist, NULL);

      g_assert_cmpmem (samples->values->data, samples->values->len * sizeof (double), points, sizeof points);
    }
}

static void
test_plain_schedule (void)
{
  g_autoptr (GainSchedule) schedule = open_schedule ("plain.xml");

  assert_is_the_formula (gain_schedule_get_source (schedule));
  for (gsize i = 0; i < G_N_ELEMENTS (points); i++)
    for (guint output = 0; output < 2; output++)
      assert_decodes (schedule, points[i], output, formula (points[i], output));
  assert_is_confirmed (schedule);
}

/* Where inputs and outputs share a scale, the root has more attributes. */
static void
test_block_schedule (void)
{
  g_autoptr (GainSchedule) schedule = open_schedule ("per-net.xml");
  int scale_log2 = 0;

  /* An input of up to 5 fits ±1.32 V at a quarter, and an output of up to 8 at an eighth. */
  g_assert_true (gain_schedule_get_block_scale (schedule, &scale_log2));
  g_assert_cmpint (scale_log2, ==, -3);
  assert_decodes (schedule, (double[]){ 4.25, 5, 4.5 }, 0, 7);
  assert_is_confirmed (schedule);
}

/* y = a + b − c/2, with a fan-in of 2 and with zero points. */
static void
test_rewritten_schedule (void)
{
  g_autoptr (GainSchedule) schedule = open_schedule ("rewritten.xml");

  g_assert_cmpuint (gain_schedule_get_source (schedule)->n_nets, ==, 4);
  g_assert_cmpuint (gain_schedule_get_circuit (schedule)->n_nets, ==, 9);
  assert_decodes (schedule, (double[]){ 4.25, 5, 4.5 }, 0, 7);
  assert_is_confirmed (schedule);
}

static void
test_illegal_schedule (void)
{
  g_autoptr (GainSchedule) schedule = open_schedule ("illegal.xml");
  g_auto (GStrv) faults = NULL;
  guint n_inputs = 0;
  guint net = GAIN_NO_NET;

  g_assert_false (gain_schedule_is_legal (schedule));
  g_assert_cmpint (gain_schedule_get_violation (schedule, 0, &net), ==, GAIN_VIOLATION_RANGE);
  g_assert_cmpuint (net, ==, 0);
  g_assert_cmpfloat (gain_schedule_get_witness (schedule, 0, &n_inputs)[0], ==, 1);
  g_assert_true (gain_check (schedule, &faults, NULL, NULL));
  g_assert_nonnull (faults[0]);
}

/* The file holds no certificate. The checker confirms a linear system's bounds by repeating the prover's
 * steps, and with a very small margin. So a change to either's steps or rounding can fail this test though it
 * is sound; it would then refuse the users' schedules too, and must keep the old steps for them. */
static void
test_proven_run (void)
{
  g_autoptr (GainSchedule) schedule = open_schedule ("proven-run.xml");
  double seconds = 0;
  double rate = 0;
  int initial_code = 0;

  g_assert_true (gain_schedule_is_proven (schedule));
  g_assert_true (gain_schedule_get_time_scale (schedule, &seconds));
  g_assert_true (gain_schedule_get_integrator (schedule, 0, &rate, &initial_code));
  /* x' = −x from 1/2, which at the exponent 1 is 1 V. */
  g_assert_cmpfloat_with_epsilon (gain_schedule_get_physical_weight (schedule, 0, 0) * rate * seconds, -1,
                                  1e-12);
  g_assert_cmpint (initial_code, ==, lround (4096 / 2.64));
#if GAIN_HAVE_CVODES
  assert_is_confirmed (schedule);
#endif
}

static void
test_simulated_run (void)
{
  g_autoptr (GainSchedule) schedule = open_schedule ("simulated-run.xml");
  double min_volts = 0;
  double max_volts = 0;

  /* x = 1 / (1 + t) up to t = 3, at the exponent 0. */
  g_assert_false (gain_schedule_is_proven (schedule));
  gain_schedule_get_swing (schedule, gain_test_net (gain_schedule_get_circuit (schedule), "x"), &min_volts,
                           &max_volts);
  g_assert_cmpfloat_with_epsilon (min_volts, 0.25, 0.01);
  g_assert_cmpfloat_with_epsilon (max_volts, 1, 0.01);
#if GAIN_HAVE_CVODES
  assert_is_confirmed (schedule);
#endif
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/released/0.1/opens-a-netlist", test_netlist);
  g_test_add_func ("/released/0.1/opens-equations", test_equations);
  g_test_add_func ("/released/0.1/opens-fpcore", test_fpcore);
  g_test_add_func ("/released/0.1/opens-a-target", test_target);
  g_test_add_func ("/released/0.1/opens-a-design", test_design);
  g_test_add_func ("/released/0.1/opens-tables", test_tables);
  g_test_add_func ("/released/0.1/confirms-a-plain-schedule", test_plain_schedule);
  g_test_add_func ("/released/0.1/confirms-a-block-scale", test_block_schedule);
  g_test_add_func ("/released/0.1/confirms-a-rewritten-schedule", test_rewritten_schedule);
  g_test_add_func ("/released/0.1/opens-an-illegal-schedule", test_illegal_schedule);
  g_test_add_func ("/released/0.1/confirms-a-proven-run", test_proven_run);
  g_test_add_func ("/released/0.1/confirms-a-simulated-run", test_simulated_run);
  return g_test_run ();
}
