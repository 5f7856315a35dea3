/* A schedule with an integrator, worked out on paper: x' = −2x from 0.25, at an exponent of 1. With H = 1 V,
 * DAC steps of 1/128 V and weight steps of 1/64, that is a code of −32 at a rate of 1000/s and 4 ms a unit.
 */
#include "formats/gain-outcomes-private.h"
#include "formats/gain-report-private.h"
#include "formats/gain-schedule-json.h"
#include "formats/gain-schedule-xml.h"
#include "gain-test.h"
#include "model/gain-schedule-private.h"
#include "worked-schedule.h"

#define SOURCE_STATE "<integrate id='x' initial='0.25'><term from='x' weight='-2'/></integrate>"
#define STATE                                                                                                \
  "<integrate id='x' rate='1e3' initial-code='64' scale-log2='1' volt-min='0' volt-max='0.5'>"               \
  "<term from='x' code='-32' weight='-0.5'/></integrate>"
#define OVERLOAD                                                                                             \
  "<violation kind='range' net='x' excess-db='6' time='1.25' proven='true'/>"                                \
  "<remedy kind='free-time-scale' mode='per-channel'/></schedule>"

static const char worked[] =
    "<schedule version='1' mode='per-channel' legal='true' basis='simulated' time-scale='0.004'>\n"
    "<netlist version='1'><run duration='5' horizon='2' max-time-scale='1'/>" SOURCE_STATE
    "<output id='y' from='x' tolerance='0.01'/></netlist>\n"
    "<target version='1' name='paper'><rails low='0' high='2' headroom='1'/><scale min-log2='-8' "
    "max-log2='8'/>"
    "<weights bits='8' max='1.984375'/><dac bits='8' channels='1'/><adc bits='8' channels='1'/>"
    "<fabric cells='4' fan-in='4'/><integrator rates='1e3'/></target>\n"
    "<quantized>" STATE "<output id='y' from='x'/></quantized>\n"
    "<budget output='y' total='0.002' width='0.25' found='0.0019' found-at='' worst-time='0.75' "
    "within-until='3.5'>"
    "<term source='adc-quant' net='x' error='0.002'/></budget>\n"
    "</schedule>\n";

static GainSchedule *
parse_with (const char *find, const char *replacement, GError **error)
{
  g_autoptr (GString) text = g_string_new (worked);

  if (find != NULL)
    g_assert_cmpuint (g_string_replace (text, find, replacement, 1), ==, 1);
  return worked_schedule_parse (text->str, error);
}

static void
test_reads (void)
{
  g_autoptr (GainSchedule) schedule = parse_with ("</schedule>", OVERLOAD, NULL);
  g_autoptr (GainSchedule) unlabelled = parse_with ("basis='simulated'", "", NULL);
  double seconds, rate, time;
  int code;

  g_assert_false (gain_schedule_is_proven (schedule));
  g_assert_true (gain_schedule_is_proven (unlabelled));
  g_assert_true (gain_schedule_get_time_scale (schedule, &seconds) && seconds == 0.004);
  g_assert_true (gain_schedule_get_integrator (schedule, 0, &rate, &code) && rate == 1000 && code == 64);
  g_assert_true (gain_schedule_get_violation_time (schedule, 0, &time) && time == 1.25);
  g_assert_cmpfloat (gain_schedule_get_time_within_tolerance (schedule, 0), ==, 3.5);
}

static void
test_round_trip (void)
{
  static const char *const changes[][2] = {
    { NULL, NULL },
    { "'simulated'", "'proven'" },
    { "</schedule>", OVERLOAD },
    { "</quantized>", "<const id='k' code='1' scale-log2='0' volt-min='0' volt-max='1'/></quantized>" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (changes); i++)
    {
      g_autoptr (GainSchedule) schedule = parse_with (changes[i][0], changes[i][1], NULL);
      g_autofree char *text = gain_test_bytes_to_text (gain_schedule_to_xml (schedule));
      g_autoptr (GainSchedule) read = worked_schedule_parse (text, NULL);

      g_assert_true (gain_schedule_equal (schedule, read));
      g_assert_cmpuint (read->remedies->len, ==, schedule->remedies->len);
      g_assert_cmpfloat (read->budgets[0].worst_time, ==, 0.75);
      g_assert_cmpfloat (read->budgets[0].within_until, ==, 3.5);
    }
}

static void
test_refusals (void)
{
  static const char *const cases[][3] = {
    { "'simulated'", "'guessed'", "“guessed” is not a possible value of “basis”" },
    { "time-scale='0.004'", "", "no “time-scale”" },
    { "time-scale='0.004'", "time-scale='-1'", "above zero" },
    { "rate='1e3'", "", "needs the attribute “rate”" },
    { "rate='1e3'", "rate='-1'", "below zero" },
    { "initial-code='64'", "initial-code='0.5'", "initial-code" },
    { SOURCE_STATE, "<const id='x' value='1'/>", "its netlist has none" },
    { STATE, "<const id='x' code='1' scale-log2='0' volt-min='0' volt-max='1'/>", "its schedule has none" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (parse_with (cases[i][0], cases[i][1], &error));
      gain_assert_contains (error->message, cases[i][2]);
    }
}

static void
test_realizes (void)
{
  g_autoptr (GainSchedule) schedule = parse_with ("initial-code='64'", "initial-code='65'", NULL);
  g_autoptr (GainNetlist) realized = gain_schedule_realize (schedule, NULL);

  g_assert_cmpfloat (gain_netlist_get_initial (realized, 0), ==, 65.0 / 256);
  g_assert_cmpfloat_with_epsilon (gain_netlist_get_weight (realized, 0, 0), -2, 1e-15);
  g_assert_true (gain_run_equal (&realized->run, &(GainRun){ 5, 2 }));
}

static void
test_json (void)
{
  static const char *const members[] = {
    "\"basis\": \"simulated\"",
    "\"time-scale\": 0.004",
    "\"machine-seconds\": 0.02",
    "\"min-time-scale\": null",
    "\"rate\": 1000",
    "\"initial-code\": 64",
    "\"realized-initial\": 0.25",
    "\"within-until\": 3.5",
    "\"time\": 0.75",
    "\"time\": 1.25",
    "\"free-time-scale\"",
  };
  g_autoptr (GainSchedule) schedule = parse_with ("</schedule>", OVERLOAD, NULL);
  g_autofree char *json = gain_test_bytes_to_text (gain_schedule_to_json (schedule));

  for (gsize i = 0; i < G_N_ELEMENTS (members); i++)
    gain_assert_contains (json, members[i]);
}

static void
test_report (void)
{
  static const char *const cases[][3] = {
    { NULL, NULL,
      "Legal. Simulated:*4 ms for each*Machine time  20 ms*Integrators*1000*64*0.25*at time 0.75*" },
    { NULL, NULL, "*within its tolerance up to time 3.5.*" },
    { "'3.5'", "'5'", "*within its tolerance for the whole run*" },
    { " tolerance='0.01'", "", "*a tenth of its width up to time 3.5.*" },
    { "'simulated'", "'proven'", "Legal. Proven:*Proven bound*" },
    { "'0.004'", "'3e-7'", "*300 ns for each*Machine time  1.5 µs*" },
    { "'0.004'", "'0.19999999'", "*Machine time  1 s*" },
    { "</schedule>", OVERLOAD, "*“x” clips at time 1.25*without the bounds on the time scale*" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GainSchedule) schedule = parse_with (cases[i][0], cases[i][1], NULL);
      g_autofree char *report = gain_test_bytes_to_text (gain_schedule_to_report (schedule));

      if (!g_pattern_match_simple (cases[i][2], report))
        g_error ("“%s” does not match:\n%s", cases[i][2], report);
    }
}

/* Takes @report. */
static void
assert_claims_no_proof (GBytes *report)
{
  g_autofree char *text = gain_test_bytes_to_text (report);

  gain_assert_contains (text, "simulated");
  if (g_regex_match_simple ("prove|bound|at most|≤", text, G_REGEX_CASELESS, 0))
    g_error ("this claims too much:\n%s", text);
}

static void
test_simulated_is_never_proven (void)
{
  g_autoptr (GainSchedule) schedule = parse_with ("width='0.25'", "width='0.01'", NULL);
  g_autoptr (GainOutcome) outcome = gain_outcome_new (schedule);
  g_autoptr (GPtrArray) choices = g_ptr_array_new ();
  GainBitsFound found = { schedule->source, schedule->program->target, schedule->mode, choices, outcome };

  assert_claims_no_proof (gain_schedule_to_report (schedule));
  assert_claims_no_proof (gain_bits_found_to_report (&found));
  g_ptr_array_add (choices, outcome);
  assert_claims_no_proof (gain_bits_found_to_report (&found));
  assert_claims_no_proof (gain_bits_found_to_json (&found));
  assert_claims_no_proof (gain_bits_found_to_csv (&found));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/schedule/run/reads-rates-and-times", test_reads);
  g_test_add_func ("/schedule/run/survives-its-file", test_round_trip);
  g_test_add_func ("/schedule/run/refuses-what-is-malformed", test_refusals);
  g_test_add_func ("/schedule/run/realizes-weights-at-their-rate", test_realizes);
  g_test_add_func ("/schedule/run/is-in-the-json", test_json);
  g_test_add_func ("/schedule/run/is-in-the-report", test_report);
  g_test_add_func ("/schedule/run/never-calls-simulated-proven", test_simulated_is_never_proven);
  return g_test_run ();
}
