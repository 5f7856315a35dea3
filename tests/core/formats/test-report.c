#include "formats/gain-report-private.h"
#include "formats/gain-schedule-json.h"
#include "gain-test.h"
#include "worked-schedule.h"

#include <json-glib/json-glib.h>
#include <locale.h>

static void
test_rounds_outward (void)
{
  g_autofree char *text =
      worked_schedule_text ("total='0.03125'", "total='0.031251'", "'-0.3'", "'-0.30001'", NULL);
  g_autoptr (GainSchedule) schedule = worked_schedule_parse (text, NULL);
  g_autofree char *report = gain_test_bytes_to_text (gain_schedule_to_report (schedule));

  g_test_message ("%s", report);
  gain_assert_contains (report, "0.03126");
  gain_assert_contains (report, "-0.3001");
  /* 20·log10 (1 / 0.52) = 5.68 */
  gain_assert_contains (report, " 5.6 ");
}

static void
test_proves_nothing_of_an_illegal_schedule (void)
{
  g_autoptr (GainSchedule) schedule = worked_schedule_new ("legal='true'", "legal='false'");
  g_autofree char *report = gain_test_bytes_to_text (gain_schedule_to_report (schedule));

  g_assert_true (g_str_has_prefix (report, "Not legal"));
  g_assert_null (strstr (report, "Proven"));
  g_assert_null (strstr (report, " met"));
}

static void
test_shows_the_extremes_of_a_large_design (void)
{
  g_autoptr (GString) cells = g_string_new ("<output id='y' from='n0'/>");
  g_autoptr (GainTarget) target = gain_test_target ("board12", NULL);

  for (int i = 0; i < 101; i++)
    g_string_append_printf (cells, "<const id='n%d' value='1'/>", i);

  g_autoptr (GainNetlist) netlist = gain_test_netlist (cells->str);
  g_autoptr (GainSchedule) schedule =
      gain_schedule_new (netlist, gain_program_new (netlist, target), GAIN_MODE_PER_NET);

  for (guint i = 0; i < netlist->n_nets; i++)
    schedule->swings[i] = gain_interval_ball (0.001 * ((i + 50) % 101 + 1));

  g_autofree char *report = gain_test_bytes_to_text (gain_schedule_to_report (schedule));

  g_assert_true (g_pattern_match_simple ("*101 in all* n50 *…* n51 *", report));
  g_assert_null (strstr (report, " n0 "));
}

static void
test_json_reads_back (void)
{
  g_autofree char *text = worked_schedule_text ("total='0.03125'", "total='INF'", "'-0.3'", "'-1e-7'", "'s'",
                                                "'&lt;b>\"\\&#10;Δ'", NULL);
  g_autoptr (GainSchedule) schedule = worked_schedule_parse (text, NULL);
  g_autofree char *json = gain_test_bytes_to_text (gain_schedule_to_json (schedule));
  g_autoptr (JsonNode) document = json_from_string (json, NULL);
  JsonObject *root = json_node_get_object (document);
  JsonObject *sum = json_array_get_object_element (json_object_get_array_member (root, "nets"), 4);
  JsonObject *output = json_array_get_object_element (json_object_get_array_member (root, "outputs"), 0);

  g_assert_cmpstr (json_object_get_string_member (sum, "id"), ==, "<b>\"\\\nΔ");
  g_assert_cmpfloat (json_object_get_double_member (sum, "volt-min"), ==, -1e-7);
  g_assert_cmpfloat (json_object_get_double_member (root, "mul-vref"), ==, 0.5);
  g_assert_true (json_object_get_null_member (output, "total"));
  g_assert_true (json_object_get_boolean_member (output, "misses-tolerance"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  /* Where it can be had, everything here runs with decimal commas. */
  setlocale (LC_NUMERIC, "de_DE.UTF-8");
  g_test_add_func ("/report/rounds-outward", test_rounds_outward);
  g_test_add_func ("/report/proves-nothing-of-an-illegal-schedule",
                   test_proves_nothing_of_an_illegal_schedule);
  g_test_add_func ("/report/shows-the-extremes-of-a-large-design", test_shows_the_extremes_of_a_large_design);
  g_test_add_func ("/report/json-reads-back", test_json_reads_back);
  return g_test_run ();
}
