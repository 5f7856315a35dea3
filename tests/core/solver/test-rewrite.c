/* Each way of rewriting, on a case whose best error follows from the converters' steps. */
#include "formats/gain-report-private.h"
#include "formats/gain-schedule-json.h"
#include "formats/gain-schedule-xml.h"
#include "simulate/gain-evaluate-private.h"
#include "solving.h"

#define SKY_STEP (1.44 / 256)    /* of sky130-fpaa's converters, in volts */
#define BOARD_STEP (2.64 / 4096) /* of the boards' */
#define BOARD_OFFSET 0.00005

#define SPIKE                                                                                                \
  "<input id='a' min='-1' max='1'/><input id='b' min='-1' max='1'/><mul id='ab' a='a' b='b'/>"               \
  "<sum id='s' %s><term from='ab'/><term from='a' weight='1.9'/><term from='b' weight='1.9'/></sum>"         \
  "<mul id='m' a='s' b='s'/><gain id='g' from='m' weight='0.04'/><output id='y' from='g'/>"

#define THREE_TERMS                                                                                          \
  "<input id='a' min='-1' max='1'/><input id='b' min='-1' max='1'/><input id='s_part' min='-1' max='1'/>"    \
  "<sum id='s'><term from='a' weight='0.25'/><term from='b' weight='0.25'/>"                                 \
  "<term from='s_part' weight='0.5'/></sum><output id='y' from='s'/>"

#define FAR_FROM_ZERO                                                                                        \
  "<input id='x' min='100' max='101'/><gain id='g' from='x' weight='-1'/><output id='y' from='g'/>"

static GainSchedule *
on_sky (const char *cells, const char *setting, GainMode mode, GainSolveFlags flags)
{
  return solve_cells (cells, gain_test_target ("sky130-fpaa", setting, NULL), mode, flags);
}

static GainSchedule *
on_board (const char *cells, GainMode mode, GainSolveFlags flags)
{
  return solve_cells (cells, gain_test_target ("board8", NULL, NULL), mode, flags);
}

static bool
offers (const GainSchedule *schedule, GainRemedyKind kind)
{
  for (guint k = 0; k < schedule->remedies->len; k++)
    if (g_array_index (schedule->remedies, GainRemedy, k).kind == kind)
      return true;
  return false;
}

/* Returns the rewritten schedule. */
static GainSchedule *
assert_rescued (const char *cells, const char *setting, GainMode mode)
{
  g_autoptr (GainSchedule) plain = on_sky (cells, setting, mode, GAIN_SOLVE_DEFAULT);
  g_autoptr (GainSchedule) live = on_sky (cells, setting, mode, GAIN_SOLVE_REWRITE | GAIN_SOLVE_LIVE);
  GainSchedule *rewritten = on_sky (cells, setting, mode, GAIN_SOLVE_REWRITE);

  g_assert_false (plain->legal);
  g_assert_true (offers (plain, GAIN_REMEDY_REWRITE));
  g_assert_true (live->legal);
  g_assert_true (rewritten->legal);
  return rewritten;
}

/* One input has the id that the partial sum would get. */
static void
test_splits_a_wide_sum (void)
{
  g_autoptr (GainSchedule) schedule = assert_rescued (THREE_TERMS, "fabric.fan-in=2", GAIN_MODE_PER_NET);

  g_assert_cmpuint (schedule->program->circuit->n_nets, ==, 5);
  /* The weights add up to 1, so that is half a step at the DACs and half at the ADC, at 2^-1. */
  g_assert_cmpfloat (schedule->budgets[0].total, <=, 1.001 * 2 * SKY_STEP);
}

static void
test_names_the_real_problem (void)
{
  g_autoptr (GainSchedule) schedule =
      on_sky ("<input id='a' min='-1' max='1' pin-log2='0'/>"
              "<sum id='s'><term from='a' weight='0.1'/><term from='b' weight='0.1'/><term from='c' "
              "weight='0.1'/></sum>"
              "<input id='b' min='0' max='0.5'/><input id='c' min='0' max='0.5'/><output id='y' from='s'/>",
              "fabric.fan-in=2", GAIN_MODE_PER_NET, GAIN_SOLVE_REWRITE);
  const GainRemedy *remedy = &g_array_index (schedule->remedies, GainRemedy, 0);

  g_assert_cmpuint (schedule->violations->len, ==, 1);
  g_assert_cmpfloat_with_epsilon (violation_of (schedule, GAIN_CAUSE_CLIPS)->excess_db, 2.85, 0.01);
  g_assert_true (offers (schedule, GAIN_REMEDY_DROP_PIN));
  g_assert_cmpstr (schedule->program->circuit->nets[remedy->net].id, ==, "a");
}

static void
test_stages_a_large_gain (void)
{
  g_autoptr (GainSchedule) schedule = assert_rescued (
      "<input id='x' min='-0.03' max='0.03'/><gain id='g' from='x' weight='20'/><output id='y' from='g'/>",
      NULL, GAIN_MODE_PER_NET);

  g_assert_cmpfloat (schedule->budgets[0].total, <=, 1.03 * 21 * SKY_STEP / 2);
}

static void
test_unties_an_exponent (void)
{
  /* A function's exponent is its reference's, which is 2^-3 at the least, and the input is pinned below that.
   */
  g_autoptr (GainSchedule) schedule = assert_rescued (
      "<input id='x' min='-1' max='1' pin-log2='-5'/><tanh id='t' from='x'/><output id='y' from='t'/>", NULL,
      GAIN_MODE_PER_CHANNEL);

  g_assert_cmpint (exponent_of (schedule, "x"), ==, -5);
}

static void
test_merges_to_fit_the_fabric (void)
{
  g_autoptr (GainSchedule) schedule =
      assert_rescued ("<input id='x' min='-1' max='1'/><gain id='a' from='x' weight='0.3'/>"
                      "<gain id='b' from='a' weight='2.5'/><output id='y' from='b'/>",
                      "fabric.cells=1", GAIN_MODE_PER_NET);

  g_assert_cmpfloat_with_epsilon (schedule->program->circuit->weights[0], 0.75, 1e-15);
}

static void
test_uses_the_kinds_that_exist (void)
{
  g_autoptr (GainSchedule) schedule = assert_rescued (
      "<input id='x' min='-1' max='1'/><gain id='g' from='x' weight='0.5'/><output id='y' from='g'/>",
      "fabric.kinds=sum mul", GAIN_MODE_PER_NET);

  g_assert_cmpint (schedule->program->circuit->nets[1].kind, ==, GAIN_CELL_SUM);
}

static void
test_moves_factors_in_uniform_mode (void)
{
  g_autofree char *cells = g_strdup_printf (SPIKE, "");
  g_autoptr (GainSchedule) schedule = assert_rescued (cells, NULL, GAIN_MODE_UNIFORM);
  const GainNetlist *circuit = schedule->program->circuit;

  for (guint i = 0; i < circuit->n_nets; i++)
    g_assert_cmpint (schedule->program->scale_log2[i], ==, schedule->scale_log2);
  /* The square reaches 23, and no reference is below 2^-3. */
  g_assert_cmpfloat (schedule->origins[gain_test_net (circuit, "m")].factor, <=, 0.72 * 8 / 23);
}

static void
test_keeps_a_pinned_net (void)
{
  g_autofree char *cells = g_strdup_printf (SPIKE, "pin-log2='-3'");

  for (GainMode mode = GAIN_MODE_UNIFORM; mode <= GAIN_MODE_PER_CHANNEL; mode++)
    {
      g_autoptr (GainSchedule) schedule = on_sky (cells, NULL, mode, GAIN_SOLVE_REWRITE);
      guint net = gain_test_net (schedule->program->circuit, "s");

      g_assert_true (schedule->legal);
      g_assert_cmpint (exponent_of (schedule, "s"), ==, -3);
      g_assert_cmpfloat (schedule->origins[net].factor, ==, 1);
      g_assert_cmpfloat (schedule->origins[net].shift, ==, 0);
    }
}

static void
test_refines_a_weight (void)
{
  /* The weight is half way between two codes, which costs 1/64 of the input. */
  const char *cells =
      "<input id='x' min='-1' max='1'/><gain id='g' from='x' weight='1.015625'/><output id='y' from='g'/>";
  g_autoptr (GainSchedule) plain = on_board (cells, GAIN_MODE_PER_NET, GAIN_SOLVE_DEFAULT);
  g_autoptr (GainSchedule) rewritten = on_board (cells, GAIN_MODE_PER_NET, GAIN_SOLVE_REWRITE);

  g_assert_cmpfloat (plain->budgets[0].total, >, 1.0 / 64);
  g_assert_cmpfloat (rewritten->budgets[0].total, <, 1.05 * (BOARD_STEP + BOARD_OFFSET));
}

static void
test_centers_converters (void)
{
  g_autoptr (GainSchedule) schedule = on_board (FAR_FROM_ZERO, GAIN_MODE_PER_CHANNEL, GAIN_SOLVE_REWRITE);
  g_autoptr (GainSchedule) per_net = on_board (FAR_FROM_ZERO, GAIN_MODE_PER_NET, GAIN_SOLVE_REWRITE);
  const GainProgram *program = schedule->program;
  const GainBudget *budget = &schedule->budgets[0];
  g_autofree double *volts = g_new0 (double, program->circuit->n_nets);

  /* A width of 1 fits ±1.32 V at 2^1, and a magnitude of 101 only at 2^-7. */
  g_assert_cmpint (exponent_of (schedule, "x"), ==, 1);
  g_assert_cmpfloat (budget->total, <, 1.1 * (BOARD_STEP + BOARD_OFFSET) / 2);
  g_assert_cmpint (program->level_codes[0], <, 0);
  g_assert_cmpint (program->output_zero_points[0], >, 0);
  g_assert_false (program->circuit->nets[0].pinned);
  g_assert_cmpint (exponent_of (per_net, "x"), ==, -7);

  g_assert_true (gain_interval_contains ((GainInterval){ 100, 101 }, budget->worst_input[0]));
  gain_evaluate_fabric (program, budget->worst_input, (GainErrors){ 0 }, volts);
  g_assert_cmpfloat_with_epsilon (gain_decode (program, 0, volts[program->circuit->outputs[0].net]),
                                  -budget->worst_input[0], budget->total);
}

static void
test_reports_say_what_changed (void)
{
  g_autoptr (GainSchedule) schedule = on_board (FAR_FROM_ZERO, GAIN_MODE_PER_CHANNEL, GAIN_SOLVE_REWRITE);
  g_autofree char *xml = gain_test_bytes_to_text (gain_schedule_to_xml (schedule));
  g_autofree char *json = gain_test_bytes_to_text (gain_schedule_to_json (schedule));
  g_autofree char *report = gain_test_bytes_to_text (gain_schedule_to_report (schedule));

  gain_assert_contains (xml, "rewrite=\"true\"");
  gain_assert_contains (xml, "origin=\"x\" factor=\"1\" shift=\"-100.");
  gain_assert_contains (json, "\"origin\"");
  gain_assert_contains (report, "x − 100.");
}

static void
test_refuses_an_unknown_origin (void)
{
  g_autoptr (GainSchedule) schedule = on_board (FAR_FROM_ZERO, GAIN_MODE_PER_CHANNEL, GAIN_SOLVE_REWRITE);
  g_autofree char *xml = gain_test_bytes_to_text (gain_schedule_to_xml (schedule));
  g_autoptr (GString) text = g_string_new (xml);
  g_autoptr (GBytes) bytes = NULL;
  g_autoptr (GError) error = NULL;

  g_string_replace (text, "origin=\"x\"", "origin=\"nowhere\"", 1);
  bytes = g_bytes_new (text->str, text->len);
  g_assert_null (gain_schedule_new_from_bytes (bytes, "s.xml", &error));
  gain_assert_contains (error->message, "“nowhere”");
}

static void
note_progress (double fraction, gpointer last)
{
  g_assert_cmpfloat (fraction, >=, *(double *) last - 1e-12);
  *(double *) last = fraction;
}

static void
test_progress_rises (void)
{
  g_autoptr (GainNetlist) netlist = gain_test_netlist (FAR_FROM_ZERO);
  g_autoptr (GainTarget) target = gain_test_target ("board8", NULL, NULL);
  double last = 0;
  g_autoptr (GainSchedule) schedule = gain_solve_with_progress (
      netlist, target, GAIN_MODE_PER_CHANNEL, GAIN_SOLVE_REWRITE, note_progress, &last, NULL, NULL);

  g_assert_true (schedule->legal);
  g_assert_cmpfloat (last, ==, 1);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/solver/rewrite/splits-a-wide-sum", test_splits_a_wide_sum);
  g_test_add_func ("/solver/rewrite/names-the-real-problem", test_names_the_real_problem);
  g_test_add_func ("/solver/rewrite/stages-a-large-gain", test_stages_a_large_gain);
  g_test_add_func ("/solver/rewrite/unties-an-exponent", test_unties_an_exponent);
  g_test_add_func ("/solver/rewrite/merges-to-fit-the-fabric", test_merges_to_fit_the_fabric);
  g_test_add_func ("/solver/rewrite/uses-the-kinds-that-exist", test_uses_the_kinds_that_exist);
  g_test_add_func ("/solver/rewrite/moves-factors-in-uniform-mode", test_moves_factors_in_uniform_mode);
  g_test_add_func ("/solver/rewrite/keeps-a-pinned-net", test_keeps_a_pinned_net);
  g_test_add_func ("/solver/rewrite/refines-a-weight", test_refines_a_weight);
  g_test_add_func ("/solver/rewrite/centers-converters", test_centers_converters);
  g_test_add_func ("/solver/rewrite/reports-say-what-changed", test_reports_say_what_changed);
  g_test_add_func ("/solver/rewrite/refuses-an-unknown-origin", test_refuses_an_unknown_origin);
  g_test_add_func ("/solver/rewrite/progress-rises", test_progress_rises);
  return g_test_run ();
}
