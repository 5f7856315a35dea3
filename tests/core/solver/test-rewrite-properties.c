/* What holds of every rewritten schedule, on random netlists and targets. GAIN_TEST_COUNT and GAIN_TEST_SEED
 * set the number of cases and the seed of the first. */
#include "check/gain-check.h"
#include "formats/gain-schedule-xml.h"
#include "gain-test-random.h"
#include "simulate/gain-evaluate-private.h"
#include "solver/gain-task-private.h"

#define DEFAULT_COUNT 16
#define MAX_CELLS 8
#define N_POINTS 100

static double *
random_signs (GRand *random, guint count)
{
  double *signs = g_new0 (double, count + 1);

  for (guint k = 0; k < count; k++)
    signs[k] = g_rand_boolean (random) ? 1 : -1;
  return signs;
}

/* With ideal weights, each net carries what its origin says. @exact is by net of the source. */
static void
assert_origins_hold (const GainSchedule *schedule, const double *inputs, const double *exact)
{
  const GainProgram *program = schedule->program;
  const GainNetlist *circuit = program->circuit;
  g_autofree double *shifted = g_new0 (double, circuit->n_inputs + 1);
  g_autofree double *values = g_new0 (double, circuit->n_nets);

  for (guint k = 0; k < circuit->n_inputs; k++)
    shifted[k] = inputs[k] + schedule->origins[circuit->inputs[k]].shift;
  gain_evaluate_exact (circuit, shifted, values);
  for (guint i = 0; i < circuit->n_nets; i++)
    {
      GainOrigin origin = schedule->origins[i];
      double full_scale = ldexp (program->target->half_span_volts, -program->scale_log2[i]);

      if (origin.factor != 0)
        g_assert_cmpfloat_with_epsilon (values[i], origin.factor * exact[origin.net] + origin.shift,
                                        1e-7 * full_scale);
    }
}

static void
try_point (const GainSchedule *schedule, GRand *random)
{
  const GainNetlist *source = schedule->source;
  const GainNetlist *circuit = schedule->program->circuit;
  g_autofree double *inputs = g_new0 (double, source->n_inputs + 1);
  g_autofree double *exact = g_new0 (double, source->n_nets);
  g_autofree double *volts = g_new0 (double, circuit->n_nets);
  g_autofree double *added = random_signs (random, circuit->n_nets);
  g_autofree double *gains = random_signs (random, circuit->n_slots);

  for (guint k = 0; k < source->n_inputs; k++)
    {
      GainInterval range = source->nets[source->inputs[k]].range;
      double value = range.low + g_rand_double_range (random, -0.2, 1.2) * (range.high - range.low);

      inputs[k] = CLAMP (value, range.low, range.high);
    }
  gain_evaluate_exact (source, inputs, exact);
  gain_evaluate_fabric (schedule->program, inputs, (GainErrors){ added, gains }, volts);

  for (guint i = 0; i < circuit->n_nets; i++)
    g_assert_true (gain_interval_contains (gain_interval_widen (schedule->swings[i], 1e-12), volts[i]));
  for (guint o = 0; o < source->n_outputs; o++)
    {
      double value = exact[source->outputs[o].net];
      double decoded = gain_decode (schedule->program, o, volts[circuit->outputs[o].net]);

      g_assert_cmpfloat (fabs (decoded - value), <=, schedule->budgets[o].total + 1e-12 * fabs (value));
    }
  assert_origins_hold (schedule, inputs, exact);
}

static void
assert_sound (const GainSchedule *schedule, GRand *random)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) xml = gain_schedule_to_xml (schedule);
  g_autoptr (GainSchedule) loaded = gain_schedule_new_from_bytes (xml, "rewritten.xml", &error);
  g_auto (GStrv) faults = NULL;

  g_assert_no_error (error);
  g_assert_true (gain_schedule_equal (schedule, loaded));
  for (guint point = 0; point < N_POINTS; point++)
    try_point (loaded, random);
  gain_check (loaded, &faults, NULL, &error);
  g_assert_no_error (error);
  if (faults[0] != NULL)
    g_test_fail_printf ("the checker says: %s", faults[0]);
}

static double
objective (const GainSchedule *schedule)
{
  double worst = 0;

  for (guint o = 0; o < schedule->source->n_outputs; o++)
    worst = gain_max (schedule->budgets[o].steady / gain_schedule_unit (schedule, o), worst);
  return worst;
}

static void
assert_no_worse (const GainSchedule *schedule, const GainSchedule *rival)
{
  if (rival == NULL || !rival->legal)
    return;
  g_assert_true (schedule->legal);
  g_assert_cmpfloat (objective (schedule), <=, objective (rival));
}

/* Returns how many of the schedules were rewritten. */
static guint
try_seed (guint seed)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  g_autoptr (GainNetlist) netlist = gain_test_random_netlist (random, 1 + seed % MAX_CELLS);
  g_autoptr (GainTarget) target = gain_test_random_target (random);
  g_autoptr (GainSchedule) stricter_live = NULL;
  g_autoptr (GainSchedule) stricter_full = NULL;
  guint n_rewritten = 0;

  for (GainMode mode = GAIN_MODE_UNIFORM; mode <= GAIN_MODE_PER_CHANNEL; mode++)
    {
      g_autoptr (GainSchedule) plain = gain_solve (netlist, target, mode, GAIN_SOLVE_DEFAULT, NULL, NULL);
      GainSchedule *live =
          gain_solve (netlist, target, mode, GAIN_SOLVE_REWRITE | GAIN_SOLVE_LIVE, NULL, NULL);
      GainSchedule *full = gain_solve (netlist, target, mode, GAIN_SOLVE_REWRITE, NULL, NULL);
      const GainSchedule *both[] = { live, full };

      g_test_message ("seed %u, %s", seed, gain_mode_to_string (mode));
      assert_no_worse (full, plain);
      assert_no_worse (full, live);
      assert_no_worse (full, stricter_full);
      assert_no_worse (live, stricter_live);
      for (guint k = 0; k < G_N_ELEMENTS (both); k++)
        if (both[k]->legal && both[k]->origins != NULL)
          {
            assert_sound (both[k], random);
            n_rewritten++;
          }

      g_clear_pointer (&stricter_live, gain_schedule_unref);
      g_clear_pointer (&stricter_full, gain_schedule_unref);
      stricter_live = live;
      stricter_full = full;
    }
  return n_rewritten;
}

static guint
number_from_environment (const char *variable, guint fallback)
{
  const char *text = g_getenv (variable);

  return text != NULL ? (guint) g_ascii_strtoull (text, NULL, 10) : fallback;
}

static void
test_is_sound_and_no_worse (void)
{
  guint first = number_from_environment ("GAIN_TEST_SEED", 1);
  guint count = number_from_environment ("GAIN_TEST_COUNT", DEFAULT_COUNT);
  guint n_rewritten = 0;

  for (guint seed = first; seed < first + count; seed++)
    n_rewritten += try_seed (seed);
  /* A solver that never rewrote would pass all the rest. */
  if (count >= DEFAULT_COUNT)
    g_assert_cmpuint (n_rewritten, >, count);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/solver/rewrite/is-sound-and-no-worse", test_is_sound_and_no_worse);
  return g_test_run ();
}
