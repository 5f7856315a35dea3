/* The solver's speed on large netlists, beside what libxml2 takes just to read them. */
#include "gain-test.h"
#include "gainstage.h"
#include "layered.h"
#include "measure.h"
#include "scratch-folder.h"

#include <libxml/parser.h>

#define SEED 1
#define RUNS_IN_MEMORY 25
#define RUNS_FROM_FILES 3

static void
print_row (const char *what, double ours, double peer, const char *unit)
{
  g_print ("  %-36s %9.3f %-3s %9.3f %-3s %6.1f times\n", what, ours, unit, peer, unit, ours / peer);
}

static void
bench_in_memory (guint n_cells)
{
  g_autoptr (GBytes) xml = layered_netlist_xml (n_cells, SEED);
  g_autoptr (GainNetlist) netlist = gain_netlist_new_from_bytes (xml, "layered", NULL);
  g_autoptr (GainTarget) target = gain_test_target ("board12", NULL);
  double parse_seconds = INFINITY;
  double solve_seconds = INFINITY;

  for (guint run = 0; run < RUNS_IN_MEMORY; run++)
    {
      double start = measure_seconds ();
      xmlDoc *document =
          xmlReadMemory (g_bytes_get_data (xml, NULL), (int) g_bytes_get_size (xml), NULL, NULL, 0);
      double parsed = measure_seconds ();
      g_autoptr (GainSchedule) schedule =
          gain_solve (netlist, target, GAIN_MODE_PER_CHANNEL, GAIN_SOLVE_LIVE, NULL, NULL);

      solve_seconds = fmin (solve_seconds, measure_seconds () - parsed);
      parse_seconds = fmin (parse_seconds, parsed - start);
      g_assert_true (document != NULL && gain_schedule_is_legal (schedule));
      xmlFreeDoc (document);
    }
  g_print ("%u cells, in memory\n", n_cells);
  print_row ("live solve against libxml2's parse", 1000 * solve_seconds, 1000 * parse_seconds, "ms");
}

static void
write_netlist (const char *path, guint n_cells)
{
  g_autoptr (GBytes) xml = layered_netlist_xml (n_cells, SEED);

  g_assert_true (
      g_file_set_contents (path, g_bytes_get_data (xml, NULL), (gssize) g_bytes_get_size (xml), NULL));
}

static void
bench_from_files (const char *cli, guint n_cells)
{
  char *folder = scratch_folder_new ();
  g_autofree char *netlist = g_build_filename (folder, "netlist.xml", NULL);
  g_autofree char *schedule = g_build_filename (folder, "schedule.xml", NULL);

  write_netlist (netlist, n_cells);

  Cost parse = measure_program ((const char *[]){ "xmllint", "--noout", netlist, NULL }, RUNS_FROM_FILES);
  Cost live = measure_program (
      (const char *[]){ cli, "solve", netlist, "--effort=live", "-o", schedule, NULL }, RUNS_FROM_FILES);
  Cost full = measure_program ((const char *[]){ cli, "solve", netlist, "-o", schedule, NULL }, 1);
  Cost check = measure_program ((const char *[]){ cli, "check", schedule, NULL }, 1);
  Cost json = measure_program ((const char *[]){ cli, "export", schedule, "--format=json", NULL }, 1);

  g_print ("%u cells, from file to file\n", n_cells);
  print_row ("live solve against xmllint", live.seconds, parse.seconds, "s");
  print_row ("its memory against xmllint's", live.peak_mib, parse.peak_mib, "MiB");
  print_row ("full solve against live", full.seconds, live.seconds, "s");
  print_row ("check against live", check.seconds, live.seconds, "s");
  print_row ("JSON export against live", json.seconds, live.seconds, "s");
  print_row ("its memory against live's", json.peak_mib, live.peak_mib, "MiB");
  scratch_folder_remove (folder);
}

int
main (int argc, char **argv)
{
  g_return_val_if_fail (argc == 2, EXIT_FAILURE);

  bench_in_memory (1000);
  bench_from_files (argv[1], 10000);
  bench_from_files (argv[1], 100000);
  return EXIT_SUCCESS;
}
