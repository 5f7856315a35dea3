#include "simulate/gain-drive-private.h"
#include "solving.h"

static GainSchedule *
solve_on_board (const char *cells)
{
  return solve_cells (cells, gain_test_target ("board12", NULL), GAIN_MODE_PER_CHANNEL, 0);
}

static GainSimulation *
simulate (GainSchedule *schedule, const double *inputs)
{
  return gain_simulation_new (schedule, inputs, schedule->source->n_inputs, NULL);
}

static void
assert_path (GainSchedule *schedule,
             const double *inputs,
             const GainViolation *violation,
             const char *expected)
{
  g_autoptr (GainSimulation) point = simulate (schedule, inputs);
  g_autoptr (GArray) path = gain_drive_trace (point, violation);
  g_autoptr (GString) ids = g_string_new (NULL);

  for (guint i = 0; i < path->len; i++)
    g_string_append (ids, schedule->source->nets[g_array_index (path, guint, i)].id);
  g_assert_cmpstr (ids->str, ==, expected);
}

static void
test_largest_terms (void)
{
  g_autoptr (GainSchedule) schedule =
      solve_on_board ("<input id='a' min='-1' max='1'/><input id='b' min='-1' max='1'/>"
                      "<input id='c' min='-1' max='1'/><sum id='s'><term from='a' weight='0.1'/>"
                      "<term from='b' weight='-0.8'/><term from='c'/></sum><output id='y' from='s'/>");
  GainViolation clip = { .cause = GAIN_CAUSE_CLIPS, .net = gain_test_net (schedule->source, "s") };

  assert_path (schedule, (double[]){ 1, -1, 1 }, &clip, "bcs");
  assert_path (schedule, (double[]){ -1, 1, -1 }, &clip, "bcs");
  /* Here b pulls the other way. */
  assert_path (schedule, (double[]){ 1, 1, 1 }, &clip, "cs");
}

static void
test_taken_branch (void)
{
  g_autoptr (GainSchedule) schedule = solve_on_board (
      "<input id='t' min='-1' max='1'/><input id='n' min='-1' max='1'/><input id='p' min='-1' max='1'/>"
      "<select id='s' test='t' negative='n' otherwise='p'/><output id='y' from='s'/>");
  GainViolation clip = { .cause = GAIN_CAUSE_CLIPS, .net = gain_test_net (schedule->source, "s") };

  assert_path (schedule, (double[]){ -1, 1, 1 }, &clip, "ns");
  assert_path (schedule, (double[]){ 1, 1, 1 }, &clip, "ps");
}

static void
test_cancelling_divisor (void)
{
  g_autoptr (GainSchedule) schedule = solve_on_board (
      "<input id='x' min='1' max='2'/><input id='a' min='1' max='2'/><input id='b' min='1' max='2'/>"
      "<sum id='d'><term from='a'/><term from='b' weight='-1'/></sum>"
      "<div id='q' a='x' b='d'/><output id='y' from='q'/>");

  assert_path (schedule, (double[]){ 1, 1.5, 1.5 }, violation_of (schedule, GAIN_CAUSE_ZERO_DIVISOR), "abdq");
}

/* The rails are at 0.72 V, and the offset adds up to 0.05 V. */
static bool
needs_errors_at (const char *peak_volts)
{
  g_autofree char *cells = g_strdup_printf ("<input id='x' min='0' max='0.5' pin-log2='0'/>"
                                            "<sum id='s' pin-log2='0'><term from='x' weight='%s'/>"
                                            "<term from='x' weight='%s'/></sum><output id='y' from='s'/>",
                                            peak_volts, peak_volts);
  g_autoptr (GainSchedule) schedule = solve_cells (
      cells, gain_test_target ("sky130-fpaa", "errors.offset=0.05", NULL), GAIN_MODE_PER_CHANNEL, 0);
  const GainViolation *clip = violation_of (schedule, GAIN_CAUSE_CLIPS);
  g_autoptr (GainSimulation) point = simulate (schedule, clip->witness);

  return gain_drive_needs_errors (point, clip->net);
}

static void
test_needs_errors (void)
{
  g_assert_true (needs_errors_at ("0.71"));
  g_assert_false (needs_errors_at ("0.9"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/drive/follows-the-largest-terms-that-push", test_largest_terms);
  g_test_add_func ("/drive/follows-the-branch-that-is-taken", test_taken_branch);
  g_test_add_func ("/drive/follows-both-sides-of-a-zero-divisor", test_cancelling_divisor);
  g_test_add_func ("/drive/tells-when-only-errors-clip", test_needs_errors);
  return g_test_run ();
}
