#include "readers.h"

#include "exercise.h"
#include "formats/gain-design-xml-private.h"
#include "formats/gain-equations.h"
#include "formats/gain-fpcore.h"
#include "formats/gain-netlist-xml.h"
#include "formats/gain-onnx.h"
#include "formats/gain-ranges-csv-private.h"
#include "formats/gain-samples-csv-private.h"
#include "formats/gain-schedule-xml.h"
#include "formats/gain-target-xml.h"
#include "model/gain-number-private.h"
#include "solver/gain-solve.h"

#include <math.h>

#define FILE_NAME "fuzzed"
#define MAX_ONNX_INPUTS 256

static bool
was_read (gconstpointer result, const GError *error)
{
  if (error != NULL && !g_str_has_prefix (error->message, FILE_NAME))
    g_error ("A message does not name its file: %s", error->message);
  return exercise_outcome (result, error);
}

static bool
take_netlist (GainNetlist *netlist, const GError *error, GBytes *file)
{
  if (!was_read (netlist, error))
    return false;
  exercise_netlist (netlist, g_bytes_hash (file));
  return true;
}

static GainNetlist *
compile_equations (const char *equations)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) text = g_bytes_new (equations, strlen (equations));
  GainNetlist *netlist = gain_netlist_new_from_equations (text, "given.eq", &error);

  g_assert_no_error (error);
  return netlist;
}

/* Saving patches the user's own text, so an edit must leave a file that still loads. */
static void
expect_design_saves (const GainDesign *design)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) xml = gain_design_to_xml (design);
  g_autoptr (GainDesign) again = gain_design_new_from_bytes (xml, "written.xml", &error);

  g_assert_no_error (error);

  g_autoptr (GainNetlist) before = gain_design_compile (design, NULL);
  g_autoptr (GainNetlist) after = gain_design_compile (again, NULL);

  g_assert_true (before != NULL ? after != NULL && gain_netlist_equal (before, after) : after == NULL);
}

static void
edit_design (GainDesign *design, guint choice)
{
  GainPartId part = choice % MAX (gain_design_get_id_limit (design), 1);

  gain_design_begin (design, "Edit", NULL);
  if (gain_design_get_part (design, part) != NULL)
    {
      gain_design_rename (design, part, "<renamed>", NULL);
      gain_design_place (design, part, 10, 20);
    }
  gain_design_end (design);
}

/* @netlist is what the other reader made of the same file, or NULL. */
static bool
read_design (GBytes *file, const GainNetlist *netlist)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GainDesign) design = gain_design_new_from_bytes (file, FILE_NAME, &error);

  if (!was_read (design, error))
    return false;

  g_autoptr (GainNetlist) compiled = gain_design_compile (design, NULL);

  g_assert_true (netlist == NULL || (compiled != NULL && gain_netlist_equal (netlist, compiled)));
  expect_design_saves (design);
  edit_design (design, g_bytes_hash (file));
  expect_design_saves (design);
  return true;
}

static bool
read_netlist (GBytes *file)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GainNetlist) netlist = gain_netlist_new_from_bytes (file, FILE_NAME, &error);
  bool is_design = read_design (file, netlist);

  return take_netlist (netlist, error, file) || is_design;
}

static bool
read_target (GBytes *file)
{
  static const char *const formulas[] = {
    "input a, b in [-1, 1]\noutput y = 0.3*a*b + 1.9*a - 0.25",
    "input a in [1, 3]\noutput y = sqrt(a) / (a + 2)",
    "input a in [0.5, 1]\noutput y = tanh(log(a))\noutput z = exp(a)",
    "input a in [-2, 1]\noutput y = a < 0 ? 0.1*a : 1 within 0.1",
    "input a in [0, 1]\nx' = a - 2*x, x(0) = 0.5\noutput x\nrun 1",
    "x' = -x*x, x(0) = 1\noutput x\nrun 1",
  };
  g_autoptr (GError) error = NULL;
  g_autoptr (GainTarget) target = gain_target_new_from_bytes (file, FILE_NAME, &error);

  if (!was_read (target, error))
    return false;

  guint choice = g_bytes_hash (file);
  g_autoptr (GBytes) xml = gain_target_to_xml (target);
  g_autoptr (GainTarget) again = gain_target_new_from_bytes (xml, "written.xml", &error);
  g_autoptr (GainNetlist) netlist = compile_equations (formulas[choice % G_N_ELEMENTS (formulas)]);

  g_assert_no_error (error);
  g_assert_true (gain_target_equal (target, again));
  exercise_solver (netlist, target, choice / G_N_ELEMENTS (formulas));
  return true;
}

static bool
read_schedule (GBytes *file)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GainSchedule) schedule = gain_schedule_new_from_bytes (file, FILE_NAME, &error);

  if (!was_read (schedule, error))
    return false;
  exercise_schedule (schedule, g_bytes_hash (file));
  return true;
}

static bool
read_equations (GBytes *file)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GainNetlist) netlist = gain_netlist_new_from_equations (file, FILE_NAME, &error);

  return take_netlist (netlist, error, file);
}

static bool
read_fpcore (GBytes *file)
{
  g_autoptr (GError) error = NULL;
  g_auto (GStrv) names = gain_fpcore_list_names (file, FILE_NAME, &error);

  if (!was_read ((gconstpointer) names, error))
    return false;

  const char *name = names[g_bytes_get_size (file) % g_strv_length (names)];
  g_autoptr (GainNetlist) netlist = gain_netlist_new_from_fpcore (file, FILE_NAME, name, &error);

  return take_netlist (netlist, error, file);
}

/* A table of two samples, so that each input has the range [-1, 2]. */
static GBytes *
make_ranges (GStrv ids)
{
  g_autofree char *heading = g_strjoinv (",", ids);
  GString *table = g_string_new (heading);

  for (int value = -1; value <= 2; value += 3)
    for (guint i = 0; ids[i] != NULL; i++)
      g_string_append_printf (table, "%c%d", i == 0 ? '\n' : ',', value);
  return g_string_free_to_bytes (table);
}

static bool
read_onnx (GBytes *file)
{
  g_autoptr (GError) error = NULL;
  g_auto (GStrv) ids = gain_onnx_list_inputs (file, FILE_NAME, &error);

  if (!was_read ((gconstpointer) ids, error) || g_strv_length (ids) > MAX_ONNX_INPUTS)
    return false;

  g_autoptr (GBytes) ranges = make_ranges (ids);
  g_autoptr (GainNetlist) netlist =
      gain_netlist_new_from_onnx (file, FILE_NAME, ranges, FILE_NAME ".csv", &error);

  return take_netlist (netlist, error, file);
}

#define CSV_FORMULA "output y = a*b + 0.5*a"

static bool
read_ranges (GBytes *file)
{
  static const char *const ids[] = { "a", "b", NULL };
  g_autoptr (GError) error = NULL;
  g_autofree GainInterval *ranges = gain_ranges_from_csv (file, FILE_NAME, ids, &error);

  if (!was_read (ranges, error))
    return false;

  g_autoptr (GString) equations = g_string_new (NULL);
  char low[G_ASCII_DTOSTR_BUF_SIZE];
  char high[G_ASCII_DTOSTR_BUF_SIZE];

  for (guint i = 0; ids[i] != NULL; i++)
    g_string_append_printf (equations, "input %s in [%s, %s]\n", ids[i],
                            gain_number_format (low, ranges[i].low),
                            gain_number_format (high, ranges[i].high));
  g_string_append (equations, CSV_FORMULA);

  g_autoptr (GainNetlist) netlist = compile_equations (equations->str);

  exercise_netlist (netlist, g_bytes_hash (file));
  return true;
}

static bool
read_samples (GBytes *file)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GainNetlist) netlist = compile_equations ("input a, b in [-1, 1]\n" CSV_FORMULA);
  g_autoptr (GainSamples) samples = gain_samples_new_from_csv (file, FILE_NAME, netlist, &error);

  if (!was_read (samples, error))
    return false;

  g_autoptr (GainTarget) target = gain_target_new_from_name ("board12", NULL);
  g_autoptr (GainSchedule) schedule =
      gain_solve (netlist, target, GAIN_MODE_UNIFORM, GAIN_SOLVE_LIVE, NULL, NULL);

  for (guint i = 0; i < samples->values->len; i++)
    g_assert_true (isfinite (g_array_index (samples->values, double, i)));
  exercise_samples (schedule, samples);
  return true;
}

static bool
read_csv (GBytes *file)
{
  bool has_samples = read_samples (file);

  return read_ranges (file) || has_samples;
}

const FuzzReader *
fuzz_readers (guint *n_readers)
{
  static const FuzzReader readers[] = {
    { "netlist", read_netlist },   { "target", read_target },
    { "schedule", read_schedule }, { "equations", read_equations },
    { "fpcore", read_fpcore },     { "onnx", read_onnx },
    { "csv", read_csv },
  };

  *n_readers = G_N_ELEMENTS (readers);
  return readers;
}
