#include "exercise.h"

#include "check/gain-check.h"
#include "formats/gain-equations.h"
#include "formats/gain-export.h"
#include "formats/gain-netlist-xml.h"
#include "formats/gain-report-private.h"
#include "formats/gain-samples-csv-private.h"
#include "formats/gain-schedule-xml.h"
#include "formats/gain-simulation-json-private.h"
#include "formats/gain-target-xml.h"
#include "solver/gain-solve.h"

/* Larger circuits are only read and written: many small runs find more than a few long ones. */
#define MAX_NETS 40
#define MAX_DYNAMIC_NETS 16
#define MAX_SLOTS 120
/* One run in so many does what is slow. */
#define REWRITE_ODDS 8
#define PICTURE_ODDS 16

/* Takes one decision out of @choice. */
static guint
choose (guint *choice, guint n_options)
{
  guint option = *choice % n_options;

  *choice /= n_options;
  return option;
}

static bool
is_small (const GainNetlist *netlist)
{
  return netlist->n_nets <= (gain_netlist_is_dynamic (netlist) ? MAX_DYNAMIC_NETS : MAX_NETS)
         && netlist->n_slots <= MAX_SLOTS && netlist->n_outputs <= MAX_NETS;
}

bool
exercise_outcome (gconstpointer result, const GError *error)
{
  if (result != NULL && error != NULL)
    g_error ("There is a result, and yet an error: %s", error->message);
  if (result == NULL && (error == NULL || error->message[0] == '\0'))
    g_error ("There is neither a result nor a message");
  if (error != NULL && !g_utf8_validate (error->message, -1, NULL))
    g_error ("A message is not UTF-8: %s", error->message);
  return result != NULL;
}

/* Takes @text. */
static void
expect_text (GBytes *text)
{
  gsize size = 0;
  const char *data = g_bytes_get_data (text, &size);

  if (size == 0 || !g_utf8_validate_len (data, size, NULL))
    g_error ("What was written is empty, or is not UTF-8");
  g_bytes_unref (text);
}

static void
expect_xml_round_trip (const GainNetlist *netlist)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) xml = gain_netlist_to_xml (netlist);
  g_autoptr (GainNetlist) again = gain_netlist_new_from_bytes (xml, "written.xml", &error);

  g_assert_no_error (error);
  g_assert_true (gain_netlist_equal (netlist, again));
}

/* Equations hold no name and no pins, so only the cells and the wires are compared. */
static void
expect_equations_round_trip (const GainNetlist *netlist)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) text = gain_netlist_to_equations (netlist);
  g_autoptr (GainNetlist) again = gain_netlist_new_from_equations (text, "written.eq", &error);

  g_assert_no_error (error);
  g_assert_cmpuint (again->n_nets, ==, netlist->n_nets);
  g_assert_cmpuint (again->n_slots, ==, netlist->n_slots);
  g_assert_cmpuint (again->n_outputs, ==, netlist->n_outputs);
  for (const GainNet *net = netlist->nets; net < netlist->nets + netlist->n_nets; net++)
    {
      guint index = gain_netlist_find_net (again, net->id);

      g_assert_cmpuint (index, !=, GAIN_NO_NET);

      const GainNet *twin = &again->nets[index];

      g_assert_true (twin->kind == net->kind && twin->n_operands == net->n_operands);
      g_assert_true (twin->range.low == net->range.low && twin->range.high == net->range.high);
      for (guint k = 0; k < net->n_operands; k++)
        {
          g_assert_cmpstr (again->nets[gain_net_operand (again, twin, k)].id, ==,
                           netlist->nets[gain_net_operand (netlist, net, k)].id);
          g_assert_cmpfloat (again->weights[twin->first + k], ==, netlist->weights[net->first + k]);
        }
    }
}

/* Returns the schedule as its file has it. */
static GainSchedule *
expect_schedule_round_trip (const GainSchedule *schedule)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) xml = gain_schedule_to_xml (schedule);
  GainSchedule *again = gain_schedule_new_from_bytes (xml, "written.schedule.xml", &error);

  g_assert_no_error (error);
  g_assert_true (gain_schedule_equal (schedule, again));
  return again;
}

static GStrv
find_faults (const GainSchedule *schedule)
{
  GStrv faults = NULL;

  g_assert_true (gain_check (schedule, &faults, NULL, NULL));
  g_assert_true (gain_schedule_is_legal (schedule) || faults[0] != NULL);
  expect_text (gain_check_to_report (schedule, (const char *const *) faults));
  return faults;
}

static void
export_as (GainSchedule *schedule, const char *format)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) file = gain_schedule_export (schedule, format, NULL, GAIN_EXPORT_FORCE, &error);

  exercise_outcome (file, error);
}

static void
export_as_text (GainSchedule *schedule)
{
  static const char *const formats[] = { "netlist", "json", "csv", "c", "spice" };

  expect_text (gain_schedule_to_report (schedule));
  for (gsize i = 0; i < G_N_ELEMENTS (formats); i++)
    export_as (schedule, formats[i]);
}

static void
simulate_point (GainSchedule *schedule, const double *inputs, guint n_inputs)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GainSimulation) point = gain_simulation_new (schedule, inputs, n_inputs, &error);

  if (!exercise_outcome (point, error))
    return;
  expect_text (gain_simulation_to_report (point));
  expect_text (gain_simulation_to_json (point));
}

static void
simulate_run (GainSchedule *schedule, const double *inputs)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GainTrace) trace =
      gain_trace_new_full (schedule, inputs, (GainTraceOptions){ .n_times = 4, .rough = true }, NULL, &error);

  if (!exercise_outcome (trace, error))
    return;
  expect_text (gain_trace_to_report (trace));
  expect_text (gain_trace_to_json (trace, true));
  expect_text (gain_trace_to_csv (trace));
}

void
exercise_samples (GainSchedule *schedule, const GainSamples *samples)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GainSampleRun) run = gain_sample_run_new (schedule, samples, NULL, &error);

  if (!exercise_outcome (run, error))
    return;
  expect_text (gain_sample_run_to_report (run, samples, schedule));
  expect_text (gain_sample_run_to_json (run, samples, schedule));
  expect_text (gain_sample_run_to_csv (run, samples, gain_schedule_get_circuit (schedule)));
}

static void
simulate (GainSchedule *schedule, guint seed)
{
  const GainNetlist *circuit = gain_schedule_get_circuit (schedule);
  g_autoptr (GainSamples) samples = gain_samples_new_random (circuit, 1, seed);
  const double *inputs = gain_samples_get_row (samples, 0);

  simulate_point (schedule, inputs, circuit->n_inputs);
  if (gain_netlist_is_dynamic (circuit))
    simulate_run (schedule, inputs);
  exercise_samples (schedule, samples);
}

void
exercise_schedule (GainSchedule *schedule, guint choice)
{
  static const char *const pictures[] = { "svg", "png", "pdf" };

  gain_schedule_unref (expect_schedule_round_trip (schedule));
  export_as_text (schedule);
  if (!is_small (gain_schedule_get_source (schedule)) || !is_small (gain_schedule_get_circuit (schedule)))
    return;

  g_strfreev (find_faults (schedule));
  simulate (schedule, choice);
  if (choose (&choice, PICTURE_ODDS) == 0)
    export_as (schedule, pictures[choose (&choice, G_N_ELEMENTS (pictures))]);
}

void
exercise_solver (GainNetlist *netlist, GainTarget *target, guint choice)
{
  GainMode mode = (GainMode) choose (&choice, GAIN_MODE_PER_CHANNEL + 1);
  bool rewrite = choose (&choice, REWRITE_ODDS) == 0 || gain_netlist_get_saved_rewrite (netlist);
  g_autoptr (GError) error = NULL;

  gain_netlist_get_saved_mode (netlist, &mode);
  g_debug ("Solving on “%s” in mode %d, rewrite %d", gain_target_get_name (target), mode, rewrite);

  g_autoptr (GainSchedule) solved =
      gain_solve (netlist, target, mode, GAIN_SOLVE_LIVE | (rewrite ? GAIN_SOLVE_REWRITE : 0), NULL, &error);

  /* Only differential equations may have no schedule at all. */
  g_assert_true (exercise_outcome (solved, error) || gain_netlist_is_dynamic (netlist));
  if (solved == NULL)
    return;
  g_assert_true (gain_schedule_is_legal (solved) == (gain_schedule_get_n_violations (solved) == 0));

  g_autoptr (GainSchedule) saved = expect_schedule_round_trip (solved);
  g_auto (GStrv) faults = find_faults (saved);

  if (gain_schedule_is_legal (saved) && faults[0] != NULL)
    g_error ("The checker refuses a legal schedule: %s", faults[0]);
  export_as_text (solved);
  simulate (solved, choice);
}

void
exercise_netlist (GainNetlist *netlist, guint choice)
{
  static const char *const names[] = { "board12", "board8", "ideal", "sky130-fpaa" };
  const char *name = names[choose (&choice, G_N_ELEMENTS (names))];

  expect_xml_round_trip (netlist);
  expect_equations_round_trip (netlist);
  if (!is_small (netlist))
    return;

  GainTarget *saved = gain_netlist_get_saved_target (netlist);
  g_autoptr (GainTarget) target =
      saved != NULL ? gain_target_ref (saved) : gain_target_new_from_name (name, NULL);

  exercise_solver (netlist, target, choice);
}
