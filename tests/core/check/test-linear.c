/* The proof of linear differential equations, and the checker's confirmation of it. */
#include "analysis/gain-linear-proof-private.h"
#include "check/gain-check-linear-private.h"
#include "gain-linear-runs.h"
#include "gain-test.h"
#include "model/gain-netlist-builder-private.h"

#define FINE_CONVERTERS "dac.bits=24", "adc.bits=24"

/* Takes both. Every exponent is 0 and every speed 1, with the nearest codes. */
static GainSchedule *
schedule_new (GainNetlist *netlist, GainTarget *target)
{
  GainProgram *program = gain_program_new (netlist, target);
  GainSchedule *schedule = gain_schedule_new (netlist, program, GAIN_MODE_PER_CHANNEL);

  program->time_scale = 1;
  for (guint s = 0; s < netlist->n_states; s++)
    program->rates[netlist->states[s]] = 1;
  round_to_codes (program);
  gain_netlist_unref (netlist);
  gain_target_unref (target);
  return schedule;
}

static guint
count_faults (const GainSchedule *schedule)
{
  g_autoptr (GPtrArray) faults = g_ptr_array_new_with_free_func (g_free);

  gain_check_linear (schedule, faults, NULL);
  return faults->len;
}

/* Whatever is proved, the checker must confirm. */
static bool
prove (GainSchedule *schedule)
{
  g_autofree double *totals = g_new0 (double, schedule->source->n_outputs);

  if (!gain_prove_linear (schedule->program, false, NULL, schedule->swings, totals))
    return false;
  for (guint o = 0; o < schedule->source->n_outputs; o++)
    schedule->budgets[o].total = totals[o];
  g_assert_cmpuint (count_faults (schedule), ==, 0);
  return true;
}

static void
assert_bounds (double bound, double truth, double slack)
{
  g_assert_cmpfloat (bound, >=, truth);
  g_assert_cmpfloat (bound, <=, truth + slack * fabs (truth));
}

typedef struct
{
  const char *name;
  const char *cells; /* the output reads the integrator x */
  const char *setting;
  double peak; /* of x; 0 if it is not of interest, and likewise the total */
  double total;
  double slack;
} ClosedForm;

#define RUN(duration) "<run duration='" #duration "'/><output id='y' from='x'/>"
#define TERM(from, weight) "<term from='" #from "' weight='" #weight "'/>"
#define STATE(id, initial, terms) "<integrate id='" #id "' initial='" #initial "'>" terms "</integrate>"
#define INPUT(min, max) "<input id='u' min='" #min "' max='" #max "'/>"
#define OSCILLATOR STATE (x, 0, TERM (v, 1)) STATE (v, 1, TERM (x, -1))

static const ClosedForm closed_forms[] = {
  /* 1 − e⁻² of the input, and of the offset. */
  { "step-response", RUN (2) INPUT (0, 1) STATE (x, 0, TERM (u, 1) TERM (x, -1)), "errors.offset=0.01",
    0.873311, 0.00864664, 0.001 },
  /* e^(−0.99·t) − e^(−t) peaks at 0.99⁹⁹ / 100. */
  { "decay-with-gain-error", RUN (8) STATE (x, 1, TERM (x, -1)), "errors.gain=0.01", 0.999999, 0.00369729,
    0.02 },
  /* 0.3 becomes 154 / 512, and the two decays part most at t = ln (a / b) / (a − b). */
  { "decay-with-a-rounded-weight", RUN (20) STATE (x, 1, TERM (x, -0.3)), "errors.offset=0", 0, 0.000956773,
    0.01 },
  /* Both weights round alike, so the steady state is exact and only the same transient is left. */
  { "roundings-that-cancel", RUN (40) INPUT (-1, 1) STATE (x, 0, TERM (u, 0.3) TERM (x, -0.3)),
    "errors.offset=0", 0, 0.000956773, 0.01 },
  /* The two offsets add |sin t| + 1 − cos t, which peaks at 1 + √2. */
  { "offsets-over-300-periods", RUN (1885) OSCILLATOR, "errors.offset=0.001", 1.002236, 0.00241421, 0.01 },
  /* Noise in step with it adds ∫|sin| + ∫|cos|, which is 8 for each period, times 6 σ. */
  { "noise-over-100-periods", RUN (628.32) OSCILLATOR, "errors.noise=1e-6", 0, 0.0048, 0.01 },
  /* The phase slips by 0.0001·t, last seen in full at t = 20π. */
  { "detuned-oscillator", RUN (62.832) OSCILLATOR, "errors.gain=0.0001", 0, 0.0062831, 0.02 },
  /* t² / 2 of the input; the offsets add t + t² / 2. */
  { "pure-integrators", RUN (2) INPUT (0, 0.5) STATE (x, 0, TERM (v, 1)) STATE (v, 0, TERM (u, 1)),
    "errors.offset=0.001", 1.003999, 0.004, 0.001 },
  /* e⁶ / 512, and e⁶ − 1 of the offset. */
  { "growth", RUN (6) STATE (x, 0.001953125, TERM (x, 1)), "errors.offset=0.0001", 0.828, 0.0402428, 0.002 },
  /* Only the errors up to t = 1 count. */
  { "short-horizon",
    "<run duration='4' horizon='1'/><output id='y' from='x'/>" INPUT (0, 0.25) STATE (x, 0, TERM (u, 1)),
    "errors.offset=0.001", 1.003999, 0.001, 0.001 },
};

static void
test_closed_form (gconstpointer data)
{
  const ClosedForm *form = data;
  g_autoptr (GainSchedule) schedule =
      schedule_new (gain_test_netlist (form->cells),
                    gain_test_target ("board12", FINE_CONVERTERS, "errors.offset=0", form->setting, NULL));

  g_assert_true (prove (schedule));
  if (form->peak != 0)
    assert_bounds (schedule->swings[gain_test_net (schedule->source, "x")].high, form->peak, form->slack);
  assert_bounds (schedule->budgets[0].total, form->total, form->slack);

  schedule->budgets[0].total = 0.99 * form->total;
  g_assert_cmpuint (count_faults (schedule), ==, 1);
}

/* x is e^(−t) − e^(−10⁶·t), all but. Its peak is over within a millionth of the run. */
static void
test_stiff (void)
{
  g_autoptr (GainSchedule) schedule = schedule_new (
      gain_test_netlist (RUN (20) STATE (s, 1, TERM (s, -1)) STATE (x, 0, TERM (s, 1e6) TERM (x, -1e6))),
      gain_test_target ("board12", FINE_CONVERTERS, "errors.offset=0.001", NULL));
  guint x = gain_test_net (schedule->source, "x");

  schedule->program->rates[x] = 1e6;
  round_to_codes (schedule->program);
  g_assert_true (prove (schedule));
  assert_bounds (schedule->swings[x].high, 1.00098, 0.001);
  assert_bounds (schedule->budgets[0].total, 0.002, 0.001);
}

/* The top code is a whole step below the rail, in both converters. */
static void
test_clamps (void)
{
  g_autoptr (GainSchedule) dac =
      schedule_new (gain_test_netlist (RUN (0.5) INPUT (0, 1.32) STATE (x, 0, TERM (u, 1))),
                    gain_test_target ("board12", "dac.bits=4", "adc.bits=24", "errors.offset=0", NULL));
  g_autoptr (GainSchedule) adc =
      schedule_new (gain_test_netlist (RUN (1) INPUT (0, 1.3) STATE (x, 0, TERM (u, 1))),
                    gain_test_target ("board12", "dac.bits=24", "adc.bits=4", "errors.offset=0", NULL));

  g_assert_true (prove (dac));
  assert_bounds (dac->budgets[0].total, 0.5 * 0.165, 0.001);
  g_assert_true (prove (adc));
  assert_bounds (adc->budgets[0].total, 1.3 - 7 * 0.165, 0.001);
}

/* A chain of lags, each of which settles on the one before it, plus its own offset and two gain errors. */
static void
test_long_chain (void)
{
  const guint n_states = 40;
  g_autoptr (GString) cells = g_string_new ("<run duration='120'/><input id='x0' min='0' max='1'/>");
  g_autoptr (GainSchedule) schedule = NULL;
  double settled = 1;

  for (guint k = 1; k <= n_states; k++)
    {
      g_string_append_printf (
          cells, "<integrate id='x%u'><term from='x%u'/><term from='x%u' weight='-1'/></integrate>", k, k - 1,
          k);
      settled = (settled * 1.0001 + 0.0001) / 0.9999;
    }
  g_string_append_printf (cells, "<output id='y' from='x%u'/>", n_states);
  schedule = schedule_new (
      gain_test_netlist (cells->str),
      gain_test_target ("board12", FINE_CONVERTERS, "errors.offset=0.0001", "errors.gain=0.0001", NULL));

  g_assert_true (prove (schedule));
  assert_bounds (schedule->budgets[0].total, settled - 1, 0.02);
}

/* Two terms cancel but for their gain errors, so x′ = 0.01·x. The first order alone would give 1.2. */
static void
test_mismatched_damping (void)
{
  g_autoptr (GainSchedule) schedule = schedule_new (
      gain_test_netlist (RUN (20) STATE (x, 1, TERM (x, 1) TERM (x, -1))),
      gain_test_target ("board12", FINE_CONVERTERS, "errors.offset=0", "errors.gain=0.005", NULL));

  g_assert_true (prove (schedule));
  assert_bounds (schedule->swings[0].high, exp (0.2), 0.01);
  assert_bounds (schedule->budgets[0].total, expm1 (0.2), 0.02);
}

static void
test_gives_up (void)
{
  g_autoptr (GainSchedule) runaway = schedule_new (gain_test_netlist (RUN (1000) STATE (x, 1, TERM (x, 1))),
                                                   gain_test_target ("board12", NULL));
  g_autoptr (GainSchedule) endless =
      schedule_new (gain_test_netlist (RUN (1e20) OSCILLATOR), gain_test_target ("board12", NULL));
  g_autoptr (GainSchedule) brief =
      schedule_new (gain_test_netlist (RUN (1) OSCILLATOR), gain_test_target ("board12", NULL));
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  double total;

  g_assert_false (prove (runaway));
  g_assert_cmpuint (count_faults (runaway), ==, 1);
  g_assert_false (prove (endless));
  g_assert_cmpuint (count_faults (endless), ==, 1);

  g_assert_true (gain_prove_linear (brief->program, true, cancellable, brief->swings, &total));
  g_cancellable_cancel (cancellable);
  g_assert_false (gain_prove_linear (brief->program, true, cancellable, brief->swings, &total));
}

/* The nets are named by their numbers: an input, a constant, the integrators, and then two sums. */
static GainNetlist *
random_netlist (GRand *random)
{
  g_autoptr (GainNetlistBuilder) builder = gain_netlist_builder_new ("random");
  int first_sum = g_rand_int_range (random, 3, 6);
  double duration = g_rand_double_range (random, 0.5, 4);
  double low = g_rand_double_range (random, -0.1, 0.05);

  gain_netlist_builder_set_run (builder,
                                (GainRun){ duration, g_rand_boolean (random) ? duration : duration / 2 });
  gain_netlist_builder_add_input (builder, "0", low, low + g_rand_double_range (random, 0.02, 0.1));
  gain_netlist_builder_add_const (builder, "1", g_rand_double_range (random, -0.1, 0.1));
  for (int i = 2; i < first_sum + 2; i++)
    {
      char id[] = { (char) ('0' + i), 0 };

      if (i < first_sum)
        {
          gain_netlist_builder_add_integrator (builder, id, g_rand_double_range (random, -0.1, 0.1));
          gain_netlist_builder_add_operand (builder, id, g_rand_double_range (random, -1, 0));
        }
      else
        gain_netlist_builder_add_cell (builder, id, GAIN_CELL_SUM);
      for (int k = 0; k < 2; k++)
        {
          char from[] = { (char) ('0' + g_rand_int_range (random, 0, i < first_sum ? first_sum + 2 : i)), 0 };

          gain_netlist_builder_add_operand (builder, from, g_rand_double_range (random, -0.9, 0.9));
        }
    }
  gain_netlist_builder_add_output (builder, "y", g_rand_boolean (random) ? "2" : "4", 0);
  return gain_netlist_builder_finish (builder, NULL);
}

static GainSchedule *
random_schedule (GRand *random, bool noisy)
{
  static const char *const gains[] = { "errors.gain=0", "errors.gain=0.001", "errors.gain=0.004" };
  const char *gain = gains[g_rand_int_range (random, 0, G_N_ELEMENTS (gains))];
  const char *offset = g_rand_boolean (random) ? "errors.offset=0" : "errors.offset=0.0005";
  const char *dac = g_rand_boolean (random) ? "dac.bits=11" : "dac.bits=14";
  const char *board = g_rand_boolean (random) ? "board8" : "board12";
  GainSchedule *schedule =
      schedule_new (random_netlist (random), gain_test_target (board, gain, offset, dac, "adc.bits=18",
                                                               noisy ? "errors.noise=0.0001" : NULL, NULL));
  GainProgram *program = schedule->program;

  program->time_scale = g_rand_double_range (random, 0.001, 0.002);
  for (guint i = 0; i < program->circuit->n_nets; i++)
    {
      program->scale_log2[i] = g_rand_int_range (random, -1, 2);
      program->rates[i] *= 1000;
    }
  round_to_codes (program);
  return schedule;
}

static void
assert_holds_tightly (GainSchedule *schedule, const Extremes *found, double slack)
{
  guint net = schedule->source->outputs[0].net;
  GainInterval claimed = schedule->swings[net];

  for (guint i = 0; i < schedule->source->n_nets; i++)
    {
      g_assert_cmpfloat (schedule->swings[i].low, <=, found->swings[i].low);
      g_assert_cmpfloat (schedule->swings[i].high, >=, found->swings[i].high);
    }
  assert_bounds (gain_interval_peak (claimed), gain_interval_peak (found->swings[net]), slack);
  assert_bounds (schedule->budgets[0].total, found->error, slack);

  schedule->budgets[0].total = 0.99 * found->error;
  schedule->swings[net].high = found->swings[net].high - 0.01 * gain_interval_peak (claimed);
  g_assert_cmpuint (count_faults (schedule), ==, 2);
}

static void
test_random_systems (gconstpointer noisy)
{
  guint n_seeds = noisy != NULL ? 10 : 30;
  guint n_judged = 0;

  for (guint seed = 0; seed < n_seeds; seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      g_autoptr (GainSchedule) schedule = random_schedule (random, noisy != NULL);
      guint net = schedule->source->outputs[0].net;
      Extremes found;

      g_test_message ("seed %u", seed);
      g_assert_true (prove (schedule));
      if (gain_interval_peak (schedule->swings[net]) > schedule->program->target->half_span_volts)
        continue;
      found = search_runs (schedule->program, random);
      assert_holds_tightly (schedule, &found, noisy != NULL ? 0.25 : 0.1);
      n_judged++;
    }
  g_assert_cmpuint (n_judged, >, n_seeds / 2);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  for (gsize k = 0; k < G_N_ELEMENTS (closed_forms); k++)
    {
      g_autofree char *path = g_strconcat ("/linear/bounds/", closed_forms[k].name, NULL);

      g_test_add_data_func (path, &closed_forms[k], test_closed_form);
    }
  g_test_add_func ("/linear/bounds/stiff-system", test_stiff);
  g_test_add_func ("/linear/bounds/converters-that-clamp", test_clamps);
  g_test_add_func ("/linear/bounds/higher-orders-of-gain-errors", test_mismatched_damping);
  g_test_add_func ("/linear/bounds/long-chain", test_long_chain);
  g_test_add_func ("/linear/gives-up-rather-than-guess", test_gives_up);
  g_test_add_data_func ("/linear/random/constant-errors-stay-within-tight-claims", NULL, test_random_systems);
  g_test_add_data_func ("/linear/random/noise-stays-within-tight-claims", "noisy", test_random_systems);
  return g_test_run ();
}
