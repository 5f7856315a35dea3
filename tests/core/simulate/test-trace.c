/* Runs, judged by the closed forms of their equations. */
#include "gain-test.h"
#include "model/gain-error.h"
#include "plain-schedule.h"
#include "simulate/gain-drive-private.h"
#include "simulate/gain-levels-private.h"
#include "simulate/gain-samples-private.h"

/* x = e^(a·t) / 4, with a product in the loop. */
#define GROWTH                                                                                               \
  "<run duration='8' horizon='1'/> <input id='a' min='-1' max='0'/> <mul id='ax' a='a' b='x'/>"              \
  "<integrate id='x' initial='0.25'><term from='ax'/></integrate> <output id='y' from='x'/>"

static GainTrace *
trace_of (const char *cells, double input)
{
  g_autoptr (GainSchedule) schedule = plain_schedule_new (cells);
  g_autoptr (GError) error = NULL;
  GainTrace *trace = gain_trace_new (schedule, &input, schedule->source->n_inputs, NULL, &error);

  g_assert_no_error (error);
  return trace;
}

static guint
net_of (const GainTrace *trace, const char *id)
{
  return gain_test_net (trace->schedule->source, id);
}

typedef struct
{
  const char *cells;
  double (*solution) (double time);
} ClosedForm;

static double
decay (double time)
{
  return exp (-time) / 2;
}

static double
oscillation (double time)
{
  return cos (2 * time) / 2;
}

static double
logistic (double time)
{
  return 1 / (2 + 6 * exp (-time));
}

static void
test_follows (gconstpointer data)
{
  const ClosedForm *form = data;
  g_autoptr (GainTrace) trace = trace_of (form->cells, 0);
  guint n_times = gain_trace_get_n_times (trace);
  guint x = net_of (trace, "x");

  g_assert_cmpfloat (gain_trace_get_time (trace, 0), ==, 0);
  g_assert_cmpfloat (gain_trace_get_time (trace, n_times - 1), ==, trace->schedule->source->run.duration);
  g_assert_null (gain_trace_get_stop_reason (trace));
  g_assert_false (gain_trace_get_overload (trace, NULL, NULL));
  for (guint step = 0; step < n_times; step++)
    {
      double time = gain_trace_get_time (trace, step);
      double expected = form->solution (time);

      g_assert_true (step == 0 || time > gain_trace_get_time (trace, step - 1));
      g_assert_cmpfloat_with_epsilon (gain_trace_get_value (trace, step, x), expected, 1e-6);
      g_assert_cmpfloat_with_epsilon (gain_trace_get_volts (trace, step, x), expected, 1e-6);
      g_assert_cmpfloat_with_epsilon (gain_trace_get_exact (trace, step, 0), expected, 1e-6);
      g_assert_cmpfloat_with_epsilon (gain_trace_get_decoded (trace, step, 0), expected,
                                      PLAIN_STEP / 2 + 1e-6);
    }
}

static void
test_gives_any_moment (void)
{
  g_autoptr (GainTrace) trace = trace_of (PLAIN_LOGISTIC, 0);
  g_autoptr (GainSimulation) middle = gain_trace_get_simulation (trace, G_PI);
  g_autoptr (GainSimulation) late = gain_trace_get_simulation (trace, 1e9);
  g_autoptr (GainSimulation) start = gain_simulation_new (trace->schedule, NULL, 0, NULL);

  g_assert_cmpfloat_with_epsilon (gain_simulation_get_volts (middle, net_of (trace, "xx")),
                                  pow (logistic (G_PI), 2), 1e-6);
  g_assert_cmpfloat_with_epsilon (gain_simulation_get_exact (middle, 0), logistic (G_PI), 1e-6);
  g_assert_cmpfloat_with_epsilon (gain_simulation_get_exact (late, 0), logistic (10), 1e-6);
  g_assert_cmpfloat (gain_simulation_get_volts (start, net_of (trace, "xx")), ==, 1.0 / 64);
}

/* With the code for −3/4, the fabric falls ever further behind e^(−t/2), until after the horizon. */
static void
test_counts_errors_to_the_horizon (void)
{
  g_autoptr (GainSchedule) schedule =
      plain_schedule_new ("<run duration='4' horizon='1'/> <integrate id='x' initial='0.5'><term from='x' "
                          "weight='-0.5'/></integrate>"
                          "<output id='y' from='x' tolerance='0.05'/>");

  schedule->program->codes[0] = -384;

  g_autoptr (GainTrace) trace = gain_trace_new (schedule, NULL, 0, NULL, NULL);
  double missed = trace->missed_at[0];

  g_assert_cmpfloat_with_epsilon (trace->worst_errors[0].size, decay (0.5) - decay (0.75), PLAIN_STEP);
  g_assert_cmpfloat_with_epsilon (trace->worst_errors[0].time, 1, 0.02);
  g_assert_cmpfloat_with_epsilon (decay (0.5 * missed) - decay (0.75 * missed), 0.05, PLAIN_STEP);
}

static void
test_times_the_first_overload (void)
{
  g_autoptr (GainTrace) trace = trace_of (GROWTH, 0.5);
  guint net = GAIN_NO_NET;
  double time = 0;

  g_assert_true (gain_trace_get_overload (trace, &net, &time));
  g_assert_cmpuint (net, ==, net_of (trace, "x"));
  g_assert_cmpfloat_with_epsilon (time, 2 * log (4), 1e-6);
  g_assert_null (gain_trace_get_stop_reason (trace));
  g_assert_cmpfloat_with_epsilon (trace->peaks_volts[net].size, exp (4) / 4, 1e-5);

  g_autoptr (GainSimulation) point = gain_trace_get_simulation (trace, time);
  g_autoptr (GArray) path = gain_drive_trace (
      point, &(GainViolation){ .cause = GAIN_CAUSE_CLIPS, .net = net, .other = GAIN_NO_NET });

  g_assert_true (gain_simulation_clips (point, net));
  g_assert_cmpuint (path->len, ==, 3);
}

/* x = 1 / (2 − t). */
static void
test_stops_at_a_pole (void)
{
  g_autoptr (GainTrace) trace =
      trace_of ("<run duration='5'/> <integrate id='x' initial='0.5'><term from='xx'/></integrate>"
                "<mul id='xx' a='x' b='x'/> <output id='y' from='x'/>",
                0);

  gain_assert_contains (gain_trace_get_stop_reason (trace), "“xx” is far past the rails");
  g_assert_cmpfloat_with_epsilon (trace->overload_time, 1, 1e-6);
  g_assert_cmpfloat_with_epsilon (gain_trace_get_time (trace, trace->n_times - 1), 2 - sqrt (1e-3), 0.01);
}

/* x = 1/2 − t, so its logarithm has no value after t = 1/2. */
static void
test_stops_outside_a_domain (void)
{
  g_autoptr (GainTrace) trace = trace_of (
      "<run duration='1'/> <const id='c' value='-1'/> <integrate id='x' initial='0.5'><term "
      "from='c'/></integrate>"
      "<log id='r' from='x'/> <integrate id='s'><term from='r'/></integrate> <output id='y' from='s'/>",
      0);

  gain_assert_contains (gain_trace_get_stop_reason (trace), "The run stops at t = 0.5");
  g_assert_cmpfloat_with_epsilon (trace->reached, 0.5, 1e-3);
}

/* x = t·e^(−2t), whose peak is 1/(2e) at t = 1/2: a spike in so long a run. */
static void
test_thins_and_keeps_the_peak (void)
{
  g_autoptr (GString) cells = g_string_new (
      "<run duration='500'/> <integrate id='u' initial='0.5'><term from='u' weight='-2'/></integrate>"
      "<integrate id='x'><term from='u' weight='2'/><term from='x' weight='-2'/></integrate> <output id='y' "
      "from='x'/>");

  for (guint i = 0; i < 10000; i++)
    g_string_append_printf (cells, "<gain id='g%u' from='x'/>", i);

  g_autoptr (GainTrace) trace = trace_of (cells->str, 0);
  double peak = 0;

  g_assert_cmpuint (trace->n_times, <, 250);
  g_assert_cmpfloat (trace->times[trace->n_times - 1], ==, 500);
  for (guint step = 0; step < trace->n_times; step++)
    peak = fmax (peak, gain_trace_get_volts (trace, step, net_of (trace, "x")));
  g_assert_cmpfloat_with_epsilon (peak, 1 / (2 * G_E), 1e-4);
  for (guint tenths = 0; tenths < 50; tenths++)
    {
      g_autoptr (GainSimulation) point = gain_trace_get_simulation (trace, tenths / 10.0);

      g_assert_cmpfloat_with_epsilon (gain_simulation_get_exact (point, 0),
                                      tenths / 10.0 * exp (tenths / -5.0), 1e-3);
    }
}

static void
test_refuses_or_is_cancelled (void)
{
  g_autoptr (GainSchedule) still =
      plain_schedule_new ("<const id='c' value='0.5'/> <output id='y' from='c'/>");
  g_autoptr (GainSchedule) moving = plain_schedule_new (PLAIN_DECAY);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;

  g_assert_null (gain_trace_new (still, NULL, 0, NULL, &error));
  g_assert_error (error, GAIN_ERROR, GAIN_ERROR_INVALID);
  g_clear_error (&error);
  g_assert_null (gain_trace_new_full (moving, NULL, (GainTraceOptions){ .n_times = G_MAXINT }, NULL, &error));
  g_assert_error (error, GAIN_ERROR, GAIN_ERROR_INVALID);
  g_clear_error (&error);
  g_cancellable_cancel (cancellable);
  g_assert_null (gain_trace_new (moving, NULL, 0, cancellable, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

/* The loop is cut in the fabric, so x stays at 1/4. The second row clips only after the horizon. */
static void
test_samples_are_runs (void)
{
  g_autoptr (GainSchedule) schedule = plain_schedule_new (GROWTH);
  g_autoptr (GainSamples) samples = gain_samples_new (1);
  guint x = gain_test_net (schedule->source, "x");

  gain_samples_add (samples, (double[]){ -1 }, 1);
  gain_samples_add (samples, (double[]){ 0.5 }, 2);

  g_autoptr (GainSampleRun) run = gain_sample_run_new (schedule, samples, NULL, NULL);

  schedule->program->codes[schedule->source->nets[x].first] = 0;

  g_autoptr (GainSampleRun) cut = gain_sample_run_new (schedule, samples, NULL, NULL);

  g_assert_cmpuint (run->statuses[0].clipped_net, ==, GAIN_NO_NET);
  g_assert_cmpuint (run->statuses[1].clipped_net, ==, x);
  g_assert_cmpuint (run->n_outside, ==, 1);
  g_assert_cmpfloat (run->errors[0].max_error, <, PLAIN_STEP * 0.51);
  g_assert_cmpfloat (cut->times[0], ==, 1);
  g_assert_cmpfloat (cut->decoded[0], ==, 0.25);
  g_assert_cmpfloat_with_epsilon (cut->exact[0], exp (-1) / 4, 1e-6);
  g_assert_cmpfloat_with_epsilon (cut->errors[0].max_error, (exp (0.5) - 1) / 4, 1e-6);
}

static void
test_affords_few_runs (void)
{
  g_autoptr (GainNetlist) with_input = gain_test_netlist (GROWTH);
  g_autoptr (GainNetlist) without = gain_test_netlist (PLAIN_DECAY);

  g_assert_cmpuint (gain_samples_affordable (with_input, 10000), <, 2000);
  g_assert_cmpuint (gain_samples_affordable (without, 10000), ==, 1);
}

/* An offset d at the integrator leaves d·(1 − e^−t). */
static void
test_levels_gather_offsets (void)
{
  g_autoptr (GainSchedule) schedule = plain_schedule_new (PLAIN_DECAY);
  g_autoptr (GainLevels) levels = gain_levels_new (schedule);

  g_assert_cmpfloat_with_epsilon (levels->net_errors_volts[0],
                                  schedule->program->target->added_volts * (1 - exp (-4)), 1e-6);
}

static void
test_levels_cut_a_loop (void)
{
  g_autoptr (GainSchedule) schedule = plain_schedule_new ("<run duration='1'/>" PLAIN_OSCILLATOR_CELLS);
  g_autoptr (GainLevels) levels = gain_levels_new (schedule);
  g_autoptr (GArray) path = gain_levels_trace (levels, 0, GAIN_NO_NET);

  g_assert_cmpuint (path->len, ==, 2);
  g_assert_cmpuint (g_array_index (path, guint, 0), ==, gain_test_net (schedule->source, "v"));
  g_assert_cmpuint (g_array_index (path, guint, 1), ==, gain_test_net (schedule->source, "x"));
}

int
main (int argc, char **argv)
{
  static const ClosedForm forms[] = {
    { PLAIN_DECAY, decay },
    { "<run duration='30' horizon='7'/>" PLAIN_OSCILLATOR_CELLS, oscillation },
    { PLAIN_LOGISTIC, logistic },
  };

  g_test_init (&argc, &argv, NULL);
  g_test_add_data_func ("/trace/follows/decay", &forms[0], test_follows);
  g_test_add_data_func ("/trace/follows/oscillator", &forms[1], test_follows);
  g_test_add_data_func ("/trace/follows/logistic", &forms[2], test_follows);
  g_test_add_func ("/trace/gives-any-moment", test_gives_any_moment);
  g_test_add_func ("/trace/counts-errors-to-the-horizon", test_counts_errors_to_the_horizon);
  g_test_add_func ("/trace/times-the-first-overload", test_times_the_first_overload);
  g_test_add_func ("/trace/stops-at-a-pole", test_stops_at_a_pole);
  g_test_add_func ("/trace/stops-outside-a-domain", test_stops_outside_a_domain);
  g_test_add_func ("/trace/thins-and-keeps-the-peak", test_thins_and_keeps_the_peak);
  g_test_add_func ("/trace/refuses-or-is-cancelled", test_refuses_or_is_cancelled);
  g_test_add_func ("/trace/samples/are-runs", test_samples_are_runs);
  g_test_add_func ("/trace/samples/affords-few-runs", test_affords_few_runs);
  g_test_add_func ("/trace/levels/gather-offsets", test_levels_gather_offsets);
  g_test_add_func ("/trace/levels/cut-a-loop", test_levels_cut_a_loop);
  return g_test_run ();
}
