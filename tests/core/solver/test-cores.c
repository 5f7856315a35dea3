/* The number of processors must not show in a result. */
#include "formats/gain-outcomes-private.h"
#include "gain-test.h"
#include "gainstage.h"

#define FORMULA                                                                                              \
  "input a, b in [-1, 1]; input t in [0, 1]; output y = a + 0.7*t*(b - a) + tanh(1.9*a*b) within 0.02"

static guint n_processors;
static int n_times_asked;

/* The library is linked statically, so this stands in for GLib's, which may not heed an affinity mask. */
guint
g_get_num_processors (void)
{
  g_atomic_int_inc (&n_times_asked);
  return n_processors;
}

static GBytes *
solve (GainNetlist *netlist, GainTarget *target)
{
  g_autoptr (GainSchedule) schedule = gain_solve (netlist, target, GAIN_MODE_PER_CHANNEL, 0, NULL, NULL);

  return gain_schedule_to_xml (schedule);
}

static GBytes *
sweep (GainNetlist *netlist, GainTarget *target)
{
  g_autoptr (GainSweep) grid = gain_sweep_new (netlist, target);

  g_assert_true (gain_sweep_add_axis (grid, "weights.bits", "5..10", NULL));
  g_assert_true (
      gain_sweep_run (grid, GAIN_MODE_PER_NET, GAIN_SOLVE_LIVE, NULL, NULL, NULL, NULL, NULL, NULL));
  return gain_sweep_to_json (grid);
}

static void
assert_same_bytes (GBytes *(*job) (GainNetlist *, GainTarget *) )
{
  g_autoptr (GainNetlist) netlist = gain_test_equations (FORMULA);
  g_autoptr (GainTarget) target = gain_test_target ("board12", NULL);

  n_times_asked = 0;
  n_processors = 1;

  g_autofree char *alone = gain_test_bytes_to_text (job (netlist, target));

  g_assert_cmpint (n_times_asked, >, 0);
  for (n_processors = 2; n_processors <= 8; n_processors *= 4)
    {
      g_autofree char *together = gain_test_bytes_to_text (job (netlist, target));

      g_assert_cmpstr (together, ==, alone);
    }
}

static void
test_solve (void)
{
  assert_same_bytes (solve);
}

static void
test_sweep (void)
{
  assert_same_bytes (sweep);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/solver/cores/one-solves-as-many-do", test_solve);
  g_test_add_func ("/solver/cores/one-sweeps-as-many-do", test_sweep);
  return g_test_run ();
}
