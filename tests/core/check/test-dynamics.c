/* The checker's simulations, on equations that can be solved on paper. Volts are values. */
#include "drafts.h"
#include "formats/gain-report-private.h"

#define OUTPUT "<output id='y' from='x'/>"
/* x = a·(1 − e^−t) */
#define LAG                                                                                                  \
  "<input id='a' min='0.25' max='0.5'/>"                                                                     \
  "<integrate id='x'> <term from='a'/> <term from='x' weight='-1'/> </integrate>" OUTPUT
/* x = a·t */
#define RAMP "<input id='a' min='0' max='0.5'/> <integrate id='x'> <term from='a'/> </integrate>" OUTPUT
/* x = 1 / (2 + t) */
#define DECAY                                                                                                \
  "<mul id='square' a='x' b='x'/>"                                                                           \
  "<integrate id='x' initial='0.5'> <term from='square' weight='-1'/> </integrate>" OUTPUT

static GainSchedule *
simulated (const char *cells, const char *settings)
{
  GainSchedule *schedule = draft (cells, settings);

  schedule->simulated = true;
  return schedule;
}

static void
test_swing_may_fall_short_by_a_twentieth (void)
{
  g_autoptr (GainSchedule) schedule = simulated (LAG "<run duration='9' horizon='2'/>", "");
  GainInterval *swing = &schedule->swings[net_named (schedule, "x")];
  double peak = 0.5 * (1 - exp (-2));

  *swing = (GainInterval){ 0, peak / 1.049 };
  assert_confirmed (schedule);
  swing->high = peak / 1.051;
  assert_fault (schedule, "“x” reaches 0.432332 V, too far outside*at t = 2, with a = 0.5.");
  *swing = (GainInterval){ 0.03, 0.5 };
  assert_fault (schedule, "“x” reaches 0 V, too far outside*at t = 0,");
}

/* The fabric's ramp is off by half a DAC step for each unit of time, at the edge of a code. */
static void
test_total_may_fall_short_by_a_quarter (void)
{
  g_autoptr (GainSchedule) schedule = simulated (RAMP "<run duration='1.9' horizon='1.5'/>", "adc.bits=24");

  claim_total (schedule, 0.75 * STEP / 1.24);
  assert_confirmed (schedule);
  claim_total (schedule, 0.75 * STEP / 1.26);
  assert_fault (schedule, "Output “y” errs by 0.00585*too far above*at t = 1.5,");
}

static void
test_total_counts_the_adc (void)
{
  g_autoptr (GainSchedule) schedule = simulated (DECAY "<run duration='6'/>", "");

  claim_total (schedule, STEP / 2);
  assert_confirmed (schedule);
  claim_total (schedule, STEP / 3);
  assert_fault (schedule, "Output “y” errs by");
}

/* Changes that the rule of fidelity allows. */
static void
test_claims_belong_to_their_program (void)
{
  g_autoptr (GainSchedule) schedule = simulated (DECAY "<run duration='6'/>", "");
  guint x = net_named (schedule, "x");

  claim_total (schedule, STEP / 2);
  schedule->program->time_scale = 1.05;
  assert_fault (schedule, "Output “y” errs by");
  schedule->program->time_scale = 1;
  schedule->program->level_codes[x]++;
  assert_fault (schedule, "Output “y” errs by");
}

static void
test_raised_exponent_clips (void)
{
  g_autoptr (GainSchedule) schedule = simulated (RAMP "<run duration='1.5'/>", "weights.max=3.96875");
  guint x = net_named (schedule, "x");

  assert_confirmed (schedule);
  schedule->program->scale_log2[x] = 1;
  schedule->program->rates[x] = 2;
  assert_fault (schedule, "“x” reaches 1.0* V, past ±1 V. It happens at t = 1.0*, with a = 0.5.");
}

static void
test_rails_hold_past_the_horizon (void)
{
  g_autoptr (GainSchedule) within = simulated (RAMP "<run duration='2' horizon='1'/>", "");
  g_autoptr (GainSchedule) beyond = simulated (RAMP "<run duration='2.001' horizon='1'/>", "");

  assert_confirmed (within);
  assert_fault (beyond, "“x” reaches 1.0005 V, past ±1 V");
}

/* x' = Σ ±c_k with each c_k = 1/8 drifts by the gain error times 12/8, for one choice of signs in 4096. */
static void
test_finds_the_worst_signs (void)
{
  g_autoptr (GString) cells = g_string_new ("<const id='c' value='0.125'/> <integrate id='x'>");
  g_autoptr (GainSchedule) schedule = NULL;

  for (int k = 0; k < 12; k++)
    g_string_append_printf (cells, "<term from='c' weight='%d'/>", k % 2 == 0 ? 1 : -1);
  g_string_append (cells, "</integrate> <run duration='1'/>" OUTPUT);
  schedule = simulated (cells->str, "fabric.fan-in=12,adc.bits=24,errors.gain=0.01");

  claim_total (schedule, 0.015 / 1.24);
  assert_confirmed (schedule);
  claim_total (schedule, 0.015 / 1.26);
  assert_fault (schedule, "Output “y” errs by 0.015");
}

/* The ramp ends at 0.95 V, and offset and noise add 1.9 times themselves. */
static void
test_offset_and_noise_can_clip (void)
{
  g_autoptr (GainSchedule) quiet = simulated (RAMP "<run duration='1.9'/>", "errors.offset=0.02");
  g_autoptr (GainSchedule) noisy =
      simulated (RAMP "<run duration='1.9'/>", "errors.offset=0.02,errors.noise=0.002,errors.sigmas=6");

  assert_confirmed (quiet);
  assert_fault (noisy, "past ±1 V");
}

/* x falls from 1/2 and is stopped at zero. There an offset pushes it up, and the select back down. */
static void
test_follows_a_stop (void)
{
  g_autoptr (GainSchedule) schedule = simulated (
      "<const id='fall' value='-0.5'/> <const id='zero' value='0'/>"
      "<select id='slope' test='x' negative='zero' otherwise='fall'/>"
      "<integrate id='x' initial='0.5'> <term from='slope'/> </integrate> <run duration='4'/>" OUTPUT,
      "errors.offset=0.0001,adc.bits=24");

  /* The offsets of the select and of the integrator add up for the whole run, if they push down. */
  claim_total (schedule, 2 * 0.0001 * 4);
  assert_confirmed (schedule);
  claim_total (schedule, 0.0001);
  assert_fault (schedule, "Output “y” errs by");
}

/* x = 1/2 − t/4 passes zero at t = 2. The quotient is 0 on both sides, so nothing clips. */
#define FALL                                                                                                 \
  "<const id='c' value='0.25'/> <const id='zero' value='0'/>"                                                \
  "<integrate id='x' initial='0.5'> <term from='c' weight='-1'/> </integrate>" OUTPUT

static void
test_domains_hold_past_the_horizon (void)
{
  g_autoptr (GainSchedule) early = simulated (FALL "<div id='q' a='zero' b='x'/> <run duration='1.9'/>", "");
  g_autoptr (GainSchedule) divided =
      simulated (FALL "<div id='q' a='zero' b='x'/> <run duration='3' horizon='1'/>", "");
  g_autoptr (GainSchedule) rooted =
      simulated (FALL "<sqrt id='q' from='x'/> <run duration='3' horizon='1'/>", "");

  assert_confirmed (early);
  assert_fault (divided, "“q” divides by “x”, which reaches zero. It happens at t = 2");
  assert_fault (rooted, "“q”");
}

/* x = (1/2 − t/4)² up to t = 2, and 0 from then on. */
static void
test_a_tank_may_run_dry (void)
{
  g_autoptr (GainSchedule) schedule =
      simulated ("<sqrt id='flow' from='x'/> <run duration='3'/>"
                 "<integrate id='x' initial='0.25'> <term from='flow' weight='-0.5'/> </integrate>" OUTPUT,
                 "");

  assert_confirmed (schedule);
}

static void
test_runaway_ends (void)
{
  g_autoptr (GainSchedule) schedule =
      simulated ("<mul id='square' a='x' b='x'/> <run duration='1e6'/>"
                 "<integrate id='x' initial='0.5'> <term from='square'/> </integrate>" OUTPUT,
                 "");

  assert_fault (schedule, "past ±1 V. It happens at t = 1");
}

static void
assert_replay (double a, const char *settings, const char *fault)
{
  g_autoptr (GainSchedule) schedule = simulated (RAMP "<run duration='3'/>", settings);
  GainViolation violation = { GAIN_CAUSE_CLIPS, net_named (schedule, "x"),           GAIN_NO_NET,
                              .proven = true,   .witness = g_memdup2 (&a, sizeof a), .timed = true,
                              .time = 2 };

  schedule->legal = false;
  g_array_append_val (schedule->violations, violation);
  assert_fault (schedule, fault);
}

static void
test_replays_a_witness (void)
{
  assert_replay (0.5, "", "not legal.\nSimulation repeats its overload. “x” reaches*at t = 2.0");
  assert_replay (0.25, "", "an overload at t = 2, which simulating its witness did not repeat");
  assert_replay (0.25, "errors.offset=0.1", "Simulation repeats its overload");
  assert_replay (0.75, "", "outside the inputs’ ranges");
}

static void
test_verdict_says_simulated (void)
{
  g_autoptr (GainSchedule) schedule = simulated (DECAY "<run duration='6'/>", "");
  g_autofree char *report =
      gain_test_bytes_to_text (gain_check_to_report (schedule, (const char *const[]){ NULL }));

  gain_assert_contains (report, "only simulated");
  gain_assert_contains (report, "proves nothing");
  g_assert_null (strstr (report, "Confirmed"));
}

static void
test_can_be_cancelled (void)
{
  g_autoptr (GainSchedule) schedule = simulated (DECAY "<run duration='6'/>", "");
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;
  g_auto (GStrv) faults = NULL;

  g_cancellable_cancel (cancellable);
  g_assert_false (gain_check (schedule, &faults, cancellable, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/check/dynamics/swing-may-fall-short-by-a-twentieth",
                   test_swing_may_fall_short_by_a_twentieth);
  g_test_add_func ("/check/dynamics/total-may-fall-short-by-a-quarter",
                   test_total_may_fall_short_by_a_quarter);
  g_test_add_func ("/check/dynamics/total-counts-the-adc", test_total_counts_the_adc);
  g_test_add_func ("/check/dynamics/claims-belong-to-their-program", test_claims_belong_to_their_program);
  g_test_add_func ("/check/dynamics/raised-exponent-clips", test_raised_exponent_clips);
  g_test_add_func ("/check/dynamics/rails-hold-past-the-horizon", test_rails_hold_past_the_horizon);
  g_test_add_func ("/check/dynamics/finds-the-worst-signs", test_finds_the_worst_signs);
  g_test_add_func ("/check/dynamics/offset-and-noise-can-clip", test_offset_and_noise_can_clip);
  g_test_add_func ("/check/dynamics/domains-hold-past-the-horizon", test_domains_hold_past_the_horizon);
  g_test_add_func ("/check/dynamics/a-tank-may-run-dry", test_a_tank_may_run_dry);
  g_test_add_func ("/check/dynamics/runaway-ends", test_runaway_ends);
  g_test_add_func ("/check/dynamics/replays-a-witness", test_replays_a_witness);
  g_test_add_func ("/check/dynamics/verdict-says-simulated", test_verdict_says_simulated);
  g_test_add_func ("/check/dynamics/can-be-cancelled", test_can_be_cancelled);
  g_test_add_func ("/check/dynamics/follows-a-stop", test_follows_a_stop);
  return g_test_run ();
}
