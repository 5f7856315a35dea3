/* For each system of differential equations: a live solve beside one transient of ngspice, and how well that
 * agrees with the simulator. Its arguments are gainstage-cli, and then netlists or folders of them. */
#include "gain-test.h"
#include "gainstage.h"
#include "measure.h"
#include "scratch-folder.h"
#include "transient.h"

#define N_RUNS 5
#define MAX_DEVIATION 1e-3

static int
compare_paths (gconstpointer a, gconstpointer b)
{
  return strcmp (*(char *const *) a, *(char *const *) b);
}

static void
add_if_dynamic (GPtrArray *paths, const char *path)
{
  g_autoptr (GainNetlist) netlist = gain_netlist_new_from_file (path, NULL);

  if (netlist != NULL && gain_netlist_is_dynamic (netlist))
    g_ptr_array_add (paths, g_strdup (path));
}

static GPtrArray *
find_systems (char **places)
{
  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);

  for (char **place = places; *place != NULL; place++)
    {
      g_autoptr (GDir) folder = g_dir_open (*place, 0, NULL);

      if (folder == NULL)
        add_if_dynamic (paths, *place);
      for (const char *name; folder != NULL && (name = g_dir_read_name (folder)) != NULL;)
        {
          g_autofree char *path = g_build_filename (*place, name, NULL);

          add_if_dynamic (paths, path);
        }
    }
  g_ptr_array_sort (paths, compare_paths);
  return paths;
}

/* As the window solves: in a process that is already running. */
static double
time_live_solve (const char *path, const char *target_name)
{
  g_autoptr (GainNetlist) netlist = gain_netlist_new_from_file (path, NULL);
  g_autoptr (GainTarget) target = gain_test_target (target_name, NULL);
  double least = INFINITY;

  for (guint run = 0; run < N_RUNS; run++)
    {
      double start = measure_seconds ();

      gain_schedule_unref (gain_solve (netlist, target, target->mode, GAIN_SOLVE_LIVE, NULL, NULL));
      least = fmin (least, measure_seconds () - start);
    }
  return least;
}

/* Whether the two agree. */
static bool
bench_system (const char *cli, const char *path, const char *target)
{
  char *folder = scratch_folder_new ();
  g_autofree char *name = g_path_get_basename (path);
  g_autofree char *solved = g_build_filename (folder, "schedule.xml", NULL);
  g_autofree char *deck = g_build_filename (folder, "deck.cir", NULL);
  Cost live = measure_program (
      (const char *[]){ cli, "solve", path, "--target", target, "--effort=live", "-o", solved, NULL },
      N_RUNS);

  measure_program ((const char *[]){ cli, "export", solved, "--format=spice", "-o", deck, NULL }, 1);

  Cost spice = measure_program ((const char *[]){ "ngspice", "-b", deck, NULL }, N_RUNS);
  g_autoptr (GainSchedule) schedule = gain_schedule_new_from_file (solved, NULL);
  Transient transient = transient_compare (schedule);
  double solve_seconds = time_live_solve (path, target);

  g_print ("%-22s %11.1f %6.2f %8.2f %8u %12.1e\n", name, 1000 * spice.seconds, solve_seconds / spice.seconds,
           live.seconds / spice.seconds, transient.n_steps, transient.deviation);
  scratch_folder_remove (folder);
  return transient.deviation <= MAX_DEVIATION;
}

int
main (int argc, char **argv)
{
  g_return_val_if_fail (argc >= 3, EXIT_FAILURE);

  const char *targets[] = { "board12", "board8" };
  g_autoptr (GPtrArray) paths = find_systems (argv + 2);
  bool agree = true;

  g_return_val_if_fail (paths->len > 0, EXIT_FAILURE);

  for (gsize t = 0; t < G_N_ELEMENTS (targets); t++)
    {
      g_print ("%-22s  ngspice/ms  solve  command    steps  deviation/H\n", targets[t]);
      for (guint i = 0; i < paths->len; i++)
        agree &= bench_system (argv[1], paths->pdata[i], targets[t]);
    }
  return agree ? EXIT_SUCCESS : EXIT_FAILURE;
}
