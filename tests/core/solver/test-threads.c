/* Threads give the answers that one thread gives. `build-aux/dev test-threads` runs this under
 * ThreadSanitizer, so it uses each thread that the library starts, and each object that threads may share. */
#include "gain-test.h"
#include "gainstage.h"

#define N_THREADS 3

#define FORMULA                                                                                              \
  "input a, b in [-1, 1]\n"                                                                                  \
  "output y = 0.3*a*b + 0.2*tanh(a) within 0.05\n"                                                           \
  "output z = 0.4*max(a, b)\n"
#define ILLEGAL "input a in [-1, 1]\noutput y = 1/a\n"
#define SCALED "input a in [-1, 1]\noutput y = 0.3*a within 0.02\n"
#define LINEAR "input k in [0.5, 1]\nx' = k - 3*x, x(0) = 1\noutput x\nrun 1\n"
#define NONLINEAR "x' = x - x*x, x(0) = 0.1\noutput x\nrun 1\n"

typedef struct
{
  const char *name;
  const char *equations;
  GainSolveFlags flags;
} Problem;

static const Problem problems[] = {
  { "a-formula", FORMULA, GAIN_SOLVE_DEFAULT },
  { "a-rewritten-formula", FORMULA, GAIN_SOLVE_LIVE | GAIN_SOLVE_REWRITE },
  { "an-illegal-formula", ILLEGAL, GAIN_SOLVE_LIVE },
#if GAIN_HAVE_CVODES
  { "linear-equations", LINEAR, GAIN_SOLVE_LIVE },
  { "nonlinear-equations", NONLINEAR, GAIN_SOLVE_LIVE },
#endif
};

typedef struct
{
  GainNetlist *netlist;
  GainTarget *target;
  GainSolveFlags flags;
  GainSchedule *schedule; /* as solved with no other caller about */
} Shared;

static GainSchedule *
solve (const Shared *shared)
{
  return gain_solve (shared->netlist, shared->target, GAIN_MODE_PER_CHANNEL, shared->flags, NULL, NULL);
}

static gpointer
solve_and_check (gpointer data)
{
  const Shared *shared = data;
  g_autoptr (GainSchedule) own = solve (shared);
  g_autoptr (GBytes) own_xml = gain_schedule_to_xml (own);
  g_autoptr (GBytes) shared_xml = gain_schedule_to_xml (shared->schedule);
  g_auto (GStrv) faults = NULL;

  g_assert_true (g_bytes_equal (own_xml, shared_xml));
  g_assert_true (gain_check (shared->schedule, &faults, NULL, NULL));
  g_assert_true ((faults[0] == NULL) == gain_schedule_is_legal (own));
  return NULL;
}

static void
test_callers_share (gconstpointer data)
{
  const Problem *problem = data;
  g_autoptr (GainNetlist) netlist = gain_test_equations (problem->equations);
  g_autoptr (GainTarget) target = gain_test_target ("board12", NULL);
  Shared shared = { netlist, target, problem->flags };
  g_autoptr (GainSchedule) schedule = solve (&shared);
  GThread *threads[N_THREADS];

  shared.schedule = schedule;
  for (guint i = 0; i < N_THREADS; i++)
    threads[i] = g_thread_new ("caller", solve_and_check, &shared);
  for (guint i = 0; i < N_THREADS; i++)
    g_thread_join (threads[i]);
}

static GainSweep *
sweep_new (const char *equations, const char *dac_bits)
{
  g_autoptr (GainNetlist) netlist = gain_test_equations (equations);
  g_autoptr (GainTarget) target = gain_test_target ("board12", NULL);
  GainSweep *sweep = gain_sweep_new (netlist, target);

  g_assert_true (gain_sweep_add_axis (sweep, "dac.bits", dac_bits, NULL));
  return sweep;
}

static gpointer
read_outcomes (gpointer sweep)
{
  for (guint point = 0; point < gain_sweep_get_n_points (sweep); point++)
    {
      const GainOutcome *outcome;

      while ((outcome = gain_sweep_get_outcome (sweep, point)) == NULL)
        g_usleep (G_TIME_SPAN_MILLISECOND);
      g_assert_cmpint (gain_outcome_get_target (outcome)->dac_bits, ==, 8 + point);
    }
  return NULL;
}

static void
test_sweep_is_read_as_it_fills (gconstpointer data)
{
  const Problem *problem = data;
  g_autoptr (GainSweep) sweep = sweep_new (problem->equations, "8..11");
  GThread *reader = g_thread_new ("reader", read_outcomes, sweep);

  g_assert_true (
      gain_sweep_run (sweep, GAIN_MODE_PER_NET, problem->flags, NULL, NULL, NULL, NULL, NULL, NULL));
  g_thread_join (reader);
}

static void
cancel_midway (double fraction, gpointer cancellable)
{
  if (fraction > 0.1)
    g_cancellable_cancel (cancellable);
}

static void
test_solve_is_cancelled (void)
{
  g_autoptr (GainNetlist) netlist = gain_test_equations (FORMULA);
  g_autoptr (GainTarget) target = gain_test_target ("board12", NULL);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;

  g_assert_null (gain_solve_with_progress (netlist, target, GAIN_MODE_PER_CHANNEL, GAIN_SOLVE_DEFAULT,
                                           cancel_midway, cancellable, cancellable, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

static void
test_sweep_is_cancelled (void)
{
  g_autoptr (GainSweep) sweep = sweep_new (FORMULA, "6..16");
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;

  g_assert_false (gain_sweep_run (sweep, GAIN_MODE_PER_NET, GAIN_SOLVE_DEFAULT, NULL, NULL, cancel_midway,
                                  cancellable, cancellable, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

#if GAIN_HAVE_CVODES
/* The solution is 1 / (1 − t). */
static void
test_sweep_hands_back_a_failure (void)
{
  g_autoptr (GainSweep) sweep = sweep_new ("x' = x*x, x(0) = 1\noutput x\nrun 2\n", "8..11");
  g_autoptr (GError) error = NULL;

  g_assert_false (
      gain_sweep_run (sweep, GAIN_MODE_PER_NET, GAIN_SOLVE_LIVE, NULL, NULL, NULL, NULL, NULL, &error));
  g_assert_error (error, GAIN_ERROR, GAIN_ERROR_RUNAWAY);
}
#endif

static void
test_fewest_bits_meet_the_tolerance (void)
{
  g_autoptr (GainNetlist) netlist = gain_test_equations (SCALED);
  g_autoptr (GainTarget) target = gain_test_target ("board12", NULL);
  g_autoptr (GPtrArray) choices = gain_find_fewest_bits (netlist, target, GAIN_MODE_PER_NET, GAIN_SOLVE_LIVE,
                                                         GAIN_WEIGHTS_KEEP_MAX, NULL, NULL, NULL, NULL, NULL);

  g_assert_cmpuint (choices->len, >, 0);
  for (guint i = 0; i < choices->len; i++)
    g_assert_cmpfloat (gain_outcome_get_total (choices->pdata[i], 0), <=, 0.02);
}

/* GLib sets up a lock on the first error, and a table entry for each domain, in ways that ThreadSanitizer
 * cannot see. So that happens here, before there are threads. */
static void
prepare_errors (void)
{
  g_error_free (g_error_new_literal (GAIN_ERROR, GAIN_ERROR_RUNAWAY, ""));
  g_error_free (g_error_new_literal (G_IO_ERROR, G_IO_ERROR_CANCELLED, ""));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  prepare_errors ();

  for (gsize i = 0; i < G_N_ELEMENTS (problems); i++)
    {
      g_autofree char *share = g_strconcat ("/solver/threads/callers-share/", problems[i].name, NULL);
      g_autofree char *sweep =
          g_strconcat ("/solver/threads/sweep-is-read-as-it-fills/", problems[i].name, NULL);

      g_test_add_data_func (share, &problems[i], test_callers_share);
      g_test_add_data_func (sweep, &problems[i], test_sweep_is_read_as_it_fills);
    }
  g_test_add_func ("/solver/threads/solve-is-cancelled", test_solve_is_cancelled);
  g_test_add_func ("/solver/threads/sweep-is-cancelled", test_sweep_is_cancelled);
#if GAIN_HAVE_CVODES
  g_test_add_func ("/solver/threads/sweep-hands-back-a-failure", test_sweep_hands_back_a_failure);
#endif
  g_test_add_func ("/solver/threads/fewest-bits-meet-the-tolerance", test_fewest_bits_meet_the_tolerance);
  return g_test_run ();
}
