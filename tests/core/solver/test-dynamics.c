#include "solving.h"

static GainSchedule *
try_solving (const char *equations, GainTarget *taken, GainSolveFlags flags, GError **error)
{
  g_autoptr (GainTarget) target = taken;
  g_autoptr (GainNetlist) netlist = gain_test_equations (equations);

  return gain_solve (netlist, target, GAIN_MODE_PER_CHANNEL, flags, NULL, error);
}

static GainSchedule *
solve (const char *equations, GainTarget *target, GainSolveFlags flags)
{
  g_autoptr (GError) error = NULL;
  GainSchedule *schedule = try_solving (equations, target, flags, &error);

  g_assert_no_error (error);
  if (schedule->legal)
    assert_checks (schedule);
  return schedule;
}

static GainTarget *
board12 (void)
{
  return gain_test_target ("board12", NULL);
}

static double
peak_value (const GainSchedule *schedule, const char *id)
{
  return ldexp (gain_interval_peak (swing_of (schedule, id)), -exponent_of (schedule, id));
}

/* The board's rails are at 1.32 V, its largest weight is about 4, and its fastest rate is 1e5. */
static void
test_scales_a_decay (void)
{
  g_autoptr (GainSchedule) schedule =
      solve ("x' = -3*x, x(0) = 10\noutput x\nrun 2", board12 (), GAIN_SOLVE_DEFAULT);
  const GainProgram *program = schedule->program;

  g_assert_true (gain_schedule_is_proven (schedule));
  g_assert_cmpint (exponent_of (schedule, "x"), ==, -3);
  g_assert_cmpfloat_with_epsilon (gain_program_realized_weight (program, 0, 0), -3, 2e-3);
  g_assert_cmpfloat_with_epsilon (program->time_scale, 3 / 4e5, 0.05 * 3 / 4e5);
  /* Half a step of each converter, at the exponent −3, and a little for the offset. */
  g_assert_cmpfloat (schedule->budgets[0].total, <, 8 * 2.64 / 4096 + 3e-4);
}

/* No 8-bit code is near both weights at a round time scale, and 7 : 3 is exact at the right one. */
static void
test_time_scale_makes_weights_exact (void)
{
  g_autoptr (GainSchedule) schedule = solve ("x' = -0.7*y, x(0) = 1\ny' = 0.3*x\noutput x\nrun 200",
                                             gain_test_target ("board8", NULL), GAIN_SOLVE_DEFAULT);
  const GainProgram *program = schedule->program;
  double product =
      gain_program_realized_weight (program, 0, 0) * gain_program_realized_weight (program, 1, 1);

  g_assert_cmpfloat_with_epsilon (product, -0.21, 1e-5);
  g_assert_cmpfloat (schedule->budgets[0].total, <, 2e-3);
}

static void
test_keeps_to_the_bounds_on_the_time_scale (void)
{
  g_autoptr (GainNetlist) netlist = gain_test_equations ("x' = -3*x, x(0) = 10\noutput x\nrun 2");
  g_autoptr (GainTarget) target = board12 ();
  static const GainInterval bounds[] = { { 1e-3, 1e-3 }, { 0.2, 0.3 }, { 1e-7, 1e-7 } };

  for (guint k = 0; k < G_N_ELEMENTS (bounds); k++)
    {
      g_autoptr (GainNetlist) bound =
          gain_netlist_with_time_scale (netlist, bounds[k].low, bounds[k].high, NULL);
      g_autoptr (GainSchedule) schedule =
          gain_solve (bound, target, GAIN_MODE_PER_CHANNEL, GAIN_SOLVE_LIVE, NULL, NULL);

      g_assert_true (gain_interval_contains (bounds[k], schedule->program->time_scale));
      g_assert_cmpint (schedule->legal, ==, k < 2);
      if (schedule->legal)
        continue;
      g_assert_cmpfloat_with_epsilon (violation_of (schedule, GAIN_CAUSE_WEIGHT_OVERFLOW)->amount,
                                      -3 / (1e5 * 1e-7), 1e-6);
      g_assert_cmpint (g_array_index (schedule->remedies, GainRemedy, 0).kind, ==,
                       GAIN_REMEDY_FREE_TIME_SCALE);
    }
}

/* x = exp (u·t) first reaches 1.32 V at the largest u, and y = 2·x only later, as its pin is lower. */
static void
test_names_the_first_overload (void)
{
  g_autoptr (GainSchedule) schedule = solve_cells (
      "<run duration='3'/><input id='u' min='0.5' max='1'/><gain id='y' from='x' weight='2' pin-log2='-4'/>"
      "<mul id='ux' a='u' b='x'/><integrate id='x' initial='1' pin-log2='-2'><term from='ux'/></integrate>"
      "<output id='y' from='y'/>",
      board12 (), GAIN_MODE_PER_CHANNEL, GAIN_SOLVE_LIVE);
  const GainViolation *first = &g_array_index (schedule->violations, GainViolation, 0);

  g_assert_false (schedule->legal);
  g_assert_cmpuint (first->net, ==, gain_test_net (schedule->source, "x"));
  g_assert_true (first->timed && first->proven);
  g_assert_cmpfloat_with_epsilon (first->time, log (4 * 1.32), 0.01);
  g_assert_cmpfloat (first->witness[0], ==, 1);
  g_assert_cmpfloat_with_epsilon (first->excess_db, 20 * log10 (exp (3) / 4 / 1.32), 0.1);
}

/* At k = 1 a drive of 1 swings x to 1 / 0.2; at the corners and the centre of k's range, to far less. */
static void
test_finds_a_resonance_between_the_corners (void)
{
  g_autoptr (GainSchedule) schedule = solve (
      "input k in [0.3, 2.4]\nc' = -s, c(0) = 1\ns' = c\nx' = v\nv' = c - k*x - 0.2*v\noutput x\nrun 60",
      board12 (), GAIN_SOLVE_LIVE);

  g_assert_false (gain_schedule_is_proven (schedule));
  g_assert_cmpfloat_with_epsilon (peak_value (schedule, "x"), 5.1, 0.2);
}

/* With many inputs, the peak is at the one corner whose signs follow the weights'. */
static void
test_finds_the_worst_of_many_corners (void)
{
  g_autoptr (GainSchedule) schedule = solve (
      "input a, b, c, d, e, f in [-1, 1]\ns = a - b + c + d - e - f\nx' = s - x - x^3\noutput x\nrun 5",
      board12 (), GAIN_SOLVE_LIVE);

  g_assert_cmpfloat_with_epsilon (peak_value (schedule, "s"), 6.05, 0.1);
}

/* On the attractor |x| stays below 19.7 and z below 48, wherever the fabric's own run goes. */
static void
test_leaves_room_for_chaos (void)
{
  g_autoptr (GainSchedule) schedule =
      solve ("x' = 10*(y - x), x(0) = -8\ny' = 28*x - x*z - y, y(0) = -8\nz' = x*y - 8*z/3, z(0) = "
             "20\noutput x within 0.5\nrun 40 horizon 2",
             board12 (), GAIN_SOLVE_LIVE);
  double within = gain_schedule_get_time_within_tolerance (schedule, 0);

  g_assert_true (schedule->legal);
  g_assert_cmpfloat (peak_value (schedule, "x"), >, 19.7);
  g_assert_cmpfloat (peak_value (schedule, "z"), >, 48);
  g_assert_true (within > 2 && within < 15);
}

/* An offset d moves x' = −x by d·rate·time scale once it has settled, in volts. */
static void
test_budget_follows_the_sensitivities (void)
{
  g_autoptr (GainSchedule) schedule =
      solve ("x' = -x - 0.001*x^2, x(0) = 1\noutput x\nrun 20",
             gain_test_target ("board12", "errors.offset=0.01", NULL), GAIN_SOLVE_LIVE);
  guint x = gain_test_net (schedule->source, "x");
  const GainBudgetTerm *largest = &schedule->budgets[0].terms[0];
  double expected = ldexp (0.01 * gain_program_speed (schedule->program, x), -exponent_of (schedule, "x"));

  g_assert_cmpint (largest->source, ==, GAIN_SOURCE_OFFSET);
  g_assert_cmpuint (largest->net, ==, x);
  g_assert_cmpfloat_with_epsilon (largest->error, expected, 0.03 * expected);
}

static void
test_counts_a_jump_that_comes_late (void)
{
  g_autoptr (GainSchedule) schedule =
      solve ("x' = -x, x(0) = 1\noutput y = x < 0.3 ? 1 : -1\nrun 3", board12 (), GAIN_SOLVE_LIVE);

  g_assert_cmpfloat_with_epsilon (error_from (schedule, GAIN_SOURCE_SELECT_FLIP), 2, 0.05);
}

/* The test's exponent is −8, so the sum's offset and the select's each move the corner of min (x, 0.5) by 256
 * · 50 µV. */
static void
test_counts_a_corner_that_comes_late (void)
{
  g_autoptr (GainSchedule) schedule =
      solve_cells ("<run duration='2'/><integrate id='x' initial='1'><term from='x' weight='-1'/></integrate>"
                   "<const id='c' value='0.5'/>"
                   "<sum id='t' pin-log2='-8'><term from='x'/><term from='c' weight='-1'/></sum>"
                   "<select id='y' test='t' negative='x' otherwise='c'/><output id='y' from='y'/>",
                   board12 (), GAIN_MODE_PER_CHANNEL, GAIN_SOLVE_LIVE);

  g_assert_true (schedule->legal);
  g_assert_cmpfloat_with_epsilon (schedule->budgets[0].total, 2 * 50e-6 * 256, 0.003);
}

static void
test_times_a_divisor_that_reaches_zero (void)
{
  g_autoptr (GainSchedule) schedule =
      solve ("x' = -1, x(0) = 1.3\noutput y = 1/x\nrun 2", board12 (), GAIN_SOLVE_LIVE);

  g_assert_cmpfloat_with_epsilon (violation_of (schedule, GAIN_CAUSE_ZERO_DIVISOR)->time, 1.3, 0.05);
}

static void
test_refuses_what_cannot_be_followed (void)
{
  static const char *const cases[][2] = {
    { "x' = x^2, x(0) = 1\noutput x\nrun 2", "“x” grows without bound by time 0.99" },
    { "x' = 50*x, x(0) = 1\noutput x\nrun 100", "“x” grows without bound" },
    { "input a in [-2, 1]\nx' = a*x^2, x(0) = 1\noutput x\nrun 2", "(a = 1)" },
    { "x' = -1, x(0) = 1\nl = log(x)\ny' = l\noutput y\nrun 2", "“l” is undefined once “x” reaches zero" },
    { "x' = x < 0 ? 1 : -1, x(0) = 1\noutput x\nrun 2", "cannot be followed past time 1" },
    { "x' = -x, x(0) = 1e308\noutput x\nrun 1", "the size of “x” is above 1e+150" },
    { "input u in [-1e308, 1e308]\nx' = u - x\noutput x\nrun 1", "the size of “u” is above 1e+150" },
    { "m = x*x\nx' = -m, x(0) = 1e100\noutput x\nrun 1", "the size of “m” is above 1e+150" },
  };

  for (guint k = 0; k < G_N_ELEMENTS (cases); k++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (try_solving (cases[k][0], board12 (), GAIN_SOLVE_LIVE, &error));
      g_assert_error (error, GAIN_ERROR, GAIN_ERROR_RUNAWAY);
      gain_assert_contains (error->message, cases[k][1]);
    }
}

/* The logistic curve comes to rest at 2 within ten units of time. */
static void
test_follows_a_long_rest (void)
{
  g_autoptr (GainSchedule) schedule = solve ("x' = 2*x - x*x, x(0) = 0.1\noutput x\nrun 2147483647",
                                             gain_test_target ("ideal", NULL), GAIN_SOLVE_LIVE);

  g_assert_true (schedule->legal);
  g_assert_cmpfloat_with_epsilon (peak_value (schedule, "x"), 2, 0.05);
}

static void
test_needs_a_rate (void)
{
  g_autoptr (GainSchedule) schedule =
      solve ("x' = -x, x(0) = 1\noutput x\nrun 2", gain_test_target ("board12", "integrator.rates=", NULL),
             GAIN_SOLVE_LIVE);

  g_assert_cmpuint (violation_of (schedule, GAIN_CAUSE_NO_RATE)->net, ==, 0);
}

static void
test_ignores_names_and_order (void)
{
  g_autoptr (GainSchedule) first =
      solve ("h' = 0.55*h - 0.028*m, h(0) = 30\nl' = 0.024*m - 0.8*l, l(0) = 4\nm = h*l\noutput h\nrun 30",
             board12 (), GAIN_SOLVE_LIVE);
  g_autoptr (GainSchedule) second = solve (
      "run 30\nab = a*b\na' = -0.8*a + 0.024*ab, a(0) = 4\nb' = -0.028*ab + 0.55*b, b(0) = 30\noutput b",
      board12 (), GAIN_SOLVE_LIVE);

  g_assert_cmpfloat (first->program->time_scale, ==, second->program->time_scale);
  g_assert_cmpfloat (first->budgets[0].total, ==, second->budgets[0].total);
}

/* x' = u² − u² + … is 0, and drifts by 12 gain errors a unit of time if the added terms grow and the others
 * shrink. */
static void
test_pushes_negative_weights_the_worst_way (void)
{
  g_autoptr (GString) cells =
      g_string_new ("<run duration='1'/><input id='u' min='0.5' max='1'/>"
                    "<mul id='square' a='u' b='u'/><output id='y' from='x'/><integrate id='x' initial='1'>");
  g_autoptr (GainSchedule) schedule = NULL;

  for (int k = 0; k < 12; k++)
    g_string_append_printf (cells, "<term from='square' weight='%d'/>", k % 2 == 0 ? 1 : -1);
  g_string_append (cells, "</integrate>");
  schedule = solve_cells (cells->str, gain_test_target ("board12", "errors.gain=0.001", NULL),
                          GAIN_MODE_PER_CHANNEL, GAIN_SOLVE_LIVE);

  g_assert_cmpfloat_with_epsilon (schedule->budgets[0].found, 0.012, 0.001);
}

/* x' = 2·u − x stays below 2, but reaches 8.5 if the gain errors double one weight and cancel the other. */
static void
test_leaves_room_for_large_gain_errors (void)
{
  g_autoptr (GainSchedule) schedule =
      solve ("input u in [0, 1]\nx' = 2*u - x, x(0) = 0.5\noutput x\nrun 2",
             gain_test_target ("board12", "errors.gain=1", NULL), GAIN_SOLVE_LIVE);

  g_assert_cmpfloat (peak_value (schedule, "x"), >, 8.49);
}

/* Noise in step with the swing adds to it in each period, where an offset only moves its centre. */
static void
test_blames_noise_for_a_resonance (void)
{
  g_autoptr (GainSchedule) schedule =
      solve ("x'' = -x, x(0) = 1\noutput x\nrun 1000",
             gain_test_target ("board12", "errors.noise=1e-5", NULL), GAIN_SOLVE_LIVE);
  const GainBudget *budget = &schedule->budgets[0];
  double of_noise = 0;

  for (guint k = 0; k < budget->n_terms; k++)
    of_noise += budget->terms[k].source == GAIN_SOURCE_NOISE ? budget->terms[k].error : 0;
  g_assert_true (gain_schedule_is_proven (schedule));
  g_assert_cmpfloat (of_noise, >, budget->total / 2);
}

/* Gain errors part a limiter's branches, so it overshoots as it flips, and the fabric may slide there. */
static void
test_leaves_room_for_a_limiter (void)
{
  static const char *const slopes[] = { "max(-1, min(1, 5*(r - y)))", "max(-1.25, min(1.25, 20*(r - y)))",
                                        "max(-0.6, min(0.6, 20*(r - y)))" };

  for (guint k = 0; k < G_N_ELEMENTS (slopes); k++)
    {
      g_autofree char *equations =
          g_strdup_printf ("input r in [-1, 1]\ny' = %s\noutput y\nrun 5", slopes[k]);
      g_autoptr (GainSchedule) schedule =
          solve (equations, gain_test_target ("board12", "errors.gain=0.01", NULL), GAIN_SOLVE_LIVE);

      g_assert_true (schedule->legal);
    }
}

/* The branches of its limiter meet, so first order does not see a coarse test cost anything. */
static void
test_keeps_a_threshold_sharp (void)
{
  g_autoptr (GainSchedule) schedule =
      solve ("input r in [-1, 1]\ninput kp in [1, 5]\ne = r - y\ni' = e\nu = max(-1, min(1, kp*e + i))\n"
             "y' = 2*u - y\noutput y\nrun 10",
             board12 (), GAIN_SOLVE_LIVE);

  g_assert_true (schedule->legal);
  g_assert_cmpfloat (schedule->budgets[0].total, <, 0.02);
}

/* One bit starts x at zero, so only errors move it, for half a time constant: its own offset, and the
 * multiplier's through a weight of 2 that is half too large. */
static void
test_counts_a_gain_error_on_an_offset (void)
{
  GainTarget *target =
      gain_test_target ("board12", "weights.bits=2", "weights.max=2", "dac.bits=1", "reference.volts=1 0.5",
                        "rails.high=3", "errors.gain=0.5", "errors.offset=0.00016", "errors.noise=0", NULL);
  g_autoptr (GainSchedule) schedule = solve ("x' = -x*x, x(0) = 1\noutput x\nrun 1", target, GAIN_SOLVE_LIVE);

  g_assert_true (schedule->legal);
  g_assert_cmpfloat (swing_of (schedule, "x").high, >=, 0.5 * (1 + 2 * 1.5) * 0.00016);
}

/* An offset of one sign holds x at rest, with a small error. One of the other sign takes it to −∞. */
static void
test_tries_both_ways_when_one_is_calm (void)
{
  static const char *const systems[] = { "m = x*x\nx' = -1e30*m, x(0) = 1\noutput x\nrun 1e30",
                                         "x' = 1000*x - 1e6*x*x, x(0) = 0.1\noutput x\nrun 24" };

  for (guint k = 0; k < G_N_ELEMENTS (systems); k++)
    {
      g_autoptr (GainSchedule) schedule = solve (systems[k], board12 (), GAIN_SOLVE_LIVE);

      g_assert_false (schedule->legal);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/dynamics/scales-a-decay", test_scales_a_decay);
  g_test_add_func ("/dynamics/time-scale-makes-weights-exact", test_time_scale_makes_weights_exact);
  g_test_add_func ("/dynamics/keeps-to-the-bounds-on-the-time-scale",
                   test_keeps_to_the_bounds_on_the_time_scale);
  g_test_add_func ("/dynamics/names-the-first-overload", test_names_the_first_overload);
  g_test_add_func ("/dynamics/finds-a-resonance-between-the-corners",
                   test_finds_a_resonance_between_the_corners);
  g_test_add_func ("/dynamics/finds-the-worst-of-many-corners", test_finds_the_worst_of_many_corners);
  g_test_add_func ("/dynamics/leaves-room-for-chaos", test_leaves_room_for_chaos);
  g_test_add_func ("/dynamics/budget-follows-the-sensitivities", test_budget_follows_the_sensitivities);
  g_test_add_func ("/dynamics/pushes-negative-weights-the-worst-way",
                   test_pushes_negative_weights_the_worst_way);
  g_test_add_func ("/dynamics/leaves-room-for-large-gain-errors", test_leaves_room_for_large_gain_errors);
  g_test_add_func ("/dynamics/counts-a-gain-error-on-an-offset", test_counts_a_gain_error_on_an_offset);
  g_test_add_func ("/dynamics/tries-both-ways-when-one-is-calm", test_tries_both_ways_when_one_is_calm);
  g_test_add_func ("/dynamics/blames-noise-for-a-resonance", test_blames_noise_for_a_resonance);
  g_test_add_func ("/dynamics/leaves-room-for-a-limiter", test_leaves_room_for_a_limiter);
  g_test_add_func ("/dynamics/keeps-a-threshold-sharp", test_keeps_a_threshold_sharp);
  g_test_add_func ("/dynamics/counts-a-jump-that-comes-late", test_counts_a_jump_that_comes_late);
  g_test_add_func ("/dynamics/counts-a-corner-that-comes-late", test_counts_a_corner_that_comes_late);
  g_test_add_func ("/dynamics/times-a-divisor-that-reaches-zero", test_times_a_divisor_that_reaches_zero);
  g_test_add_func ("/dynamics/refuses-what-cannot-be-followed", test_refuses_what_cannot_be_followed);
  g_test_add_func ("/dynamics/follows-a-long-rest", test_follows_a_long_rest);
  g_test_add_func ("/dynamics/needs-a-rate", test_needs_a_rate);
  g_test_add_func ("/dynamics/ignores-names-and-order", test_ignores_names_and_order);
  return g_test_run ();
}
