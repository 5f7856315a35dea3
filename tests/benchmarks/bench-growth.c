/* How the time and the memory of each reader, writer and command grow when the input grows tenfold. It prints
 * the figures of docs/limits.md, and fails if any grows much faster than the input. */
#include "formats/gain-design-xml-private.h"
#include "formats/gain-file-private.h"
#include "gainstage.h"
#include "measure.h"
#include "scratch-folder.h"
#include "shapes.h"

#include <glib/gstdio.h>

#define USUAL_SIZE 2000
#define WORST_RATIO 25 /* quadratic work would give 100, and caches alone can give 20 */

#define ROOMY_TARGET                                                                                         \
  "-t ideal --set weights.bits=24 --set fabric.cells=1000000 --set fabric.fan-in=1000000 "                   \
  "--set dac.channels=1000000 --set adc.channels=1000000 "

/* `cli` is gainstage-cli, and `self` this program. A step may read what an earlier one has written. */
static const char *const steps[][2] = {
  { "Read FPCore", "cli import n.fpcore" },
  { "Read equations, write a netlist", "cli import n.eq -o n.xml" },
  { "Read a netlist, write equations", "self --equations" },
  { "Open, lay out and save a design", "self --design" },
  { "`solve`, write a schedule", "cli solve n.xml " ROOMY_TARGET "-m per-channel --effort live -o s.xml" },
  { "`check`", "cli check s.xml" },
  { "`simulate --csv`", "cli simulate s.xml --csv samples.csv" },
  { "`export` netlist", "cli export s.xml -f netlist" },
  { "`export` JSON", "cli export s.xml -f json" },
  { "`export` CSV", "cli export s.xml -f csv" },
  { "`export` C", "cli export s.xml -f c" },
  { "`export` SPICE", "cli export s.xml -f spice" },
  { "`export` SVG", "cli export s.xml -f svg" },
  { "`export` PNG", "cli export s.xml -f png" },
  { "`export` PDF", "cli export s.xml -f pdf" },
};

typedef struct
{
  char *cli;
  char *self;
  bool is_in_step; /* so far */
} Bench;

static void
write_equations (void)
{
  g_autoptr (GainNetlist) netlist = gain_netlist_new_from_file ("n.xml", NULL);

  g_bytes_unref (gain_netlist_to_equations (netlist));
}

static void
save_design (void)
{
  g_autoptr (GBytes) xml = gain_file_load ("n.xml", NULL);
  g_autoptr (GainDesign) design = gain_design_new_from_bytes (xml, "n.xml", NULL);

  gain_design_begin (design, "Arrange", NULL);
  for (GainPartId part = 0; part < gain_design_get_id_limit (design); part++)
    gain_design_place (design, part, part, 0);
  gain_design_end (design);
  g_bytes_unref (gain_design_to_xml (design));
}

static Cost
measure (const Bench *bench, const char *command)
{
  g_auto (GStrv) argv = g_strsplit (command, " ", -1);
  char *program = g_strdup (g_str_equal (argv[0], "cli") ? bench->cli : bench->self);

  g_free (argv[0]);
  argv[0] = program;
  return measure_program ((const char *const *) argv, 1);
}

static void
append_ratios (Bench *bench, GString *row, const Cost costs[2])
{
  double time = costs[1].seconds / costs[0].seconds;
  double memory = costs[1].peak_mib / costs[0].peak_mib;

  g_string_append_printf (row, " %.0f / %.1f |", time, memory);
  bench->is_in_step &= time <= WORST_RATIO && memory <= WORST_RATIO;
}

static void
bench_shapes (Bench *bench)
{
  Cost costs[G_N_ELEMENTS (steps)][N_SHAPES][2];
  g_autoptr (GString) table = g_string_new ("| time / memory |");

  for (Shape shape = 0; shape < N_SHAPES; shape++)
    {
      g_string_append_printf (table, " %s |", shape_get_title (shape));
      for (guint large = 0; large < 2; large++)
        {
          shape_write_files (shape, large ? 10 * USUAL_SIZE : USUAL_SIZE);
          for (gsize i = 0; i < G_N_ELEMENTS (steps); i++)
            costs[i][shape][large] = measure (bench, steps[i][1]);
        }
    }
  for (gsize i = 0; i < G_N_ELEMENTS (steps); i++)
    {
      g_string_append_printf (table, "\n| %s |", steps[i][0]);
      for (Shape shape = 0; shape < N_SHAPES; shape++)
        append_ratios (bench, table, costs[i][shape]);
    }
  g_print ("%s\n", table->str);
}

static void
write_deep_network (guint size)
{
  shape_write_network (size, 1);
}

static void
write_wide_network (guint size)
{
  shape_write_network (1, size);
}

static void
write_many_samples (guint size)
{
  g_autoptr (GString) csv = g_string_new ("n0\n");

  for (guint i = 0; i < 4 * size; i++)
    g_string_append_printf (csv, "0.%u\n", i);
  g_assert_true (g_file_set_contents ("samples.csv", csv->str, -1, NULL));
}

static void
bench_alone (Bench *bench, const char *title, void (*write) (guint size), const char *command)
{
  g_autoptr (GString) row = g_string_new (NULL);
  Cost costs[2];

  write (USUAL_SIZE);
  costs[0] = measure (bench, command);
  write (10 * USUAL_SIZE);
  costs[1] = measure (bench, command);
  append_ratios (bench, row, costs);
  g_print ("| %s |%s\n", title, row->str);
}

static bool
bench_all (const char *self_path, const char *cli_path)
{
  g_autofree char *cli = g_canonicalize_filename (cli_path, NULL);
  g_autofree char *self = g_canonicalize_filename (self_path, NULL);
  Bench bench = { cli, self, true };
  char *folder = scratch_folder_new ();

  g_assert_no_errno (g_chdir (folder));
  bench_alone (&bench, "Read ONNX, many layers", write_deep_network, "cli import n.onnx --ranges ranges.csv");
  bench_alone (&bench, "Read ONNX and its ranges, many inputs", write_wide_network,
               "cli import n.onnx --ranges ranges.csv");
  shape_write_files (SHAPE_CHAIN, 10);
  measure (&bench, "cli solve n.eq -o s.xml");
  bench_alone (&bench, "`simulate --csv`, many rows", write_many_samples,
               "cli simulate s.xml --csv samples.csv");
  g_print ("\n");
  bench_shapes (&bench);
  scratch_folder_remove (folder);
  return bench.is_in_step;
}

int
main (int argc, char **argv)
{
  g_return_val_if_fail (argc == 2, EXIT_FAILURE);

  if (g_str_equal (argv[1], "--equations"))
    write_equations ();
  else if (g_str_equal (argv[1], "--design"))
    save_design ();
  else if (!bench_all (argv[0], argv[1]))
    return EXIT_FAILURE;
  return EXIT_SUCCESS;
}
