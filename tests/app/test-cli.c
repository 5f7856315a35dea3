/* Runs gainstage-cli as a user's shell would. */
#include "formats/gain-schedule-xml.h"
#include "gain-test.h"
#include "plain-schedule.h"
#include "shell.h"
#include "worked-schedule.h"

#include <glib/gstdio.h>
#include <json-glib/json-glib.h>
#include <string.h>

#define BLEND                                                                                                \
  "<netlist version='1' name='blend'>\n"                                                                     \
  "<input id='a' min='-1' max='1'/> <input id='Δθ' min='0' max='1'/> <mul id='p' a='a' b='Δθ'/>\n"       \
  "<gain id='g' from='p' weight='0.3'/> <output id='y' from='g' tolerance='0.01'/>\n"                        \
  "</netlist>\n"

#define DECAY "x' = -x*x, x(0) = 1\noutput x within 0.05\nrun 2 time-scale 0.01\n"

#define PINNED                                                                                               \
  "<netlist version='1'><input id='a' min='-1' max='1' pin-log2='0'/><output id='y' from='a'/></netlist>"

static void
write_worked (const Shell *shell, const char *name, const char *find, const char *replacement)
{
  g_autofree char *text = worked_schedule_text (find, replacement, NULL);

  shell_write (shell, name, text);
}

static void
set_up (Shell *shell, gconstpointer unused)
{
  shell_set_up (shell, NULL);
  shell_write (shell, "blend.xml", BLEND);
  shell_write (shell, "decay.eq", DECAY);
  write_worked (shell, "worked.xml", NULL, NULL);
}

/* The one value at a JSONPath in what was printed. */
static JsonNode *
query (const Shell *shell, const char *path)
{
  g_autoptr (JsonNode) root = json_from_string (shell->out, NULL);

  g_assert_nonnull (root);

  g_autoptr (JsonNode) matches = json_path_query (path, root, NULL);

  g_assert_cmpuint (json_array_get_length (json_node_get_array (matches)), ==, 1);
  return json_array_dup_element (json_node_get_array (matches), 0);
}

static double
number_at (const Shell *shell, const char *path)
{
  g_autoptr (JsonNode) node = query (shell, path);

  return json_node_get_double (node);
}

static void
assert_json (const Shell *shell, const char *path, const char *expected)
{
  g_autoptr (JsonNode) node = query (shell, path);
  g_autofree char *text = json_to_string (node, FALSE);

  g_assert_cmpstr (text, ==, expected);
}

static void
test_explains_itself (Shell *shell, gconstpointer unused)
{
  shell_run (shell, 0, "cli --version");
  g_assert_cmpstr (shell->out, ==, "gainstage-cli " GAIN_VERSION "\n");
  shell_run (shell, 0, "cli --help");
  assert_matches (shell->out, "*solve*check*simulate*export*Exit status*");
  shell_run (shell, 0, "cli solve --help");
  assert_matches (shell->out, "*gainstage-cli solve*--target*--require-tolerance*sky130-fpaa*dac.bits*");
}

static void
test_refuses_bad_usage (Shell *shell, gconstpointer unused)
{
  static const char *const cases[][2] = {
    { "cli", "Usage:*" },
    { "cli slove blend.xml", "*“slove” is not a command*" },
    { "cli solve", "*no file*" },
    { "cli solve blend.xml worked.xml", "*“worked.xml” is a second*" },
    { "cli solve blend.xml --fast", "*--fast*" },
    { "cli solve blend.xml --mode free", "*“free” is not a mode*" },
    { "cli solve blend.xml --effort some", "*“some” is not an effort*" },
    { "cli solve blend.xml --target board9", "*board9*board8*" },
    { "cli solve blend.xml --set dac.bits=many", "*--set*many*" },
    { "cli solve blend.xml --time-scale 1", "*--time-scale*without integrators*" },
    { "cli solve decay.eq --time-scale 0", "*“0” is not a time scale*" },
    { "cli solve decay.eq --time-scale ''", "*“” is not a time scale*" },
    { "cli solve decay.eq --time-scale 1...5", "*“1...5” is not a time scale*" },
    { "cli sweep decay.eq --time-scale 1..2ms", "*“1..2ms” is not a time scale*" },
    { "cli fewest-bits decay.eq --time-scale 2..1", "*--time-scale*above the greatest*" },
    { "cli solve absent.xml", "absent.xml:*" },
    { "sed 's/weight=/wieght=/' blend.xml >typo.xml; cli solve typo.xml", "typo.xml:3: *wieght*" },
    { "cli check blend.xml", "blend.xml:1: *" },
    { "cli export worked.xml", "*--format*netlist*" },
    { "cli export worked.xml --format midi", "*“midi” is not a format*" },
    { "cli simulate worked.xml --input a=1", "*“b” has no value*" },
    { "cli simulate worked.xml --input p=1", "*no input “p”*" },
    { "cli simulate worked.xml --input a=1 --input a=0", "*“a” is given twice*" },
    { "cli simulate worked.xml --input a=nan", "*nan*" },
    { "cli simulate worked.xml --input a=1 --csv s.csv", "*not both*" },
    { "cli simulate worked.xml --csv absent.csv", "absent.csv:*" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      shell_run (shell, 2, cases[i][0]);
      g_assert_cmpstr (shell->out, ==, "");
      assert_matches (shell->err, cases[i][1]);
    }
}

static void
test_solves_checks_and_exports (Shell *shell, gconstpointer unused)
{
  shell_run (shell, 0, "cli solve blend.xml -o s.xml");
  assert_matches (shell->out,
                  "Legal. Proven*temperature*board12*Nets*Δθ*Proven bound*(simulated)*met*Share*");
  g_assert_cmpstr (shell->err, ==, "");
  shell_run (shell, 0, "cli check s.xml");
  assert_matches (shell->out, "Confirmed*");
  shell_run (shell, 0, "cli simulate s.xml --input a=1 --input Δθ=1 --json");
  g_assert_cmpfloat_with_epsilon (number_at (shell, "$.outputs[0].value"), 0.3, 0.01);
  shell_run (shell, 0, "cli export s.xml --format netlist -o realized.xml && cli solve realized.xml");
  shell_run (shell, 0, "cli export s.xml --format json >a.json && cli solve blend.xml --json | cmp - a.json");
}

static void
test_options_reach_the_solver (Shell *shell, gconstpointer unused)
{
  shell_run (shell, 0,
             "cli solve blend.xml --target ideal --set dac.bits=11 --mode per-channel --effort live --json");
  assert_json (shell, "$.target.name", "\"ideal\"");
  assert_json (shell, "$.mode", "\"per-channel\"");
  assert_matches (shell->out, "*\"dac.bits\": 11,*");

  shell_run (shell, 0,
             "sed -n '/<target/,/<.target/p' worked.xml >paper.xml; cli solve blend.xml --target paper.xml");
  assert_matches (shell->out, "*paper: ±1 V*");
}

/* 20·log10 (1 / 0.72) = 2.853 */
static void
test_reports_a_violation (Shell *shell, gconstpointer unused)
{
  shell_write (shell, "pinned.xml", PINNED);
  shell_run (shell, 1, "cli solve pinned.xml --target sky130-fpaa -o s.xml");
  assert_matches (shell->out, "Not legal*range: *2.85 dB*Witness: a=*1\n*Remedy: *pin*");
  g_assert_null (strstr (shell->out, "Proven"));
  shell_run (shell, 1, "cli check s.xml");
  shell_run (shell, 0, "cli export s.xml --format json");
  assert_json (shell, "$.legal", "false");
  g_assert_cmpfloat_with_epsilon (number_at (shell, "$.violations[0].excess-db"), 2.853, 0.001);
  shell_run (shell, 1, "cli export s.xml --format spice -o s.cir");
  assert_matches (shell->err, "*not legal*--force*");
  shell_run (shell, 0, "test ! -e s.cir && cli export s.xml --format spice --force");
  assert_matches (shell->out, "*ILLEGAL*.subckt*");
}

/* Half a step of a 2-bit ADC is 1/8 of its swing: far above the tolerance, and above a tenth of the width. */
static void
test_a_missed_tolerance_fails_only_on_request (Shell *shell, gconstpointer unused)
{
  shell_run (shell, 0, "cli solve blend.xml --set adc.bits=2");
  assert_matches (shell->out, "Legal*misses its tolerance*missed*Drowned*");
  shell_run (shell, 1, "cli solve blend.xml --set adc.bits=2 --require-tolerance");
  shell_run (shell, 0, "cli solve blend.xml --require-tolerance");
}

static void
test_flags_win_over_a_saved_setup (Shell *shell, gconstpointer unused)
{
  shell_write (
      shell, "saved.xml",
      "<netlist version='1'><input id='a' min='-1' max='1'/><gain id='g' from='a' weight='0.5'/>"
      "<output id='y' from='g'/><setup mode='uniform'><target version='1' name='mine'>"
      "<rails low='0' high='3' headroom='1'/><scale min-log2='-9' max-log2='9'/><weights bits='8' max='2'/>"
      "<dac bits='9' channels='2'/><adc bits='7' channels='2'/><fabric cells='9' multipliers='1' fan-in='1'/>"
      "</target></setup></netlist>");
  shell_run (shell, 0, "cli solve saved.xml --set dac.bits=10");
  assert_matches (shell->out, "*mine: ±1.5 V, 10-bit DAC, 7-bit ADC*uniform*");
  shell_run (shell, 0, "cli solve saved.xml --target board8 --mode per-net");
  assert_matches (shell->out, "*board8*per-net*");
  shell_run (shell, 2, "cli solve saved.xml --rewrite --no-rewrite");
}

static void
test_a_saved_rewrite_can_be_refused (Shell *shell, gconstpointer unused)
{
  shell_write (
      shell, "wide.xml",
      "<netlist version='1'><input id='a' min='-1' max='1'/><input id='b' min='-1' max='1'/>"
      "<input id='c' min='-1' max='1'/><sum id='s'><term from='a'/><term from='b'/><term from='c'/></sum>"
      "<output id='y' from='s'/><setup rewrite='true'/></netlist>");
  shell_run (shell, 0, "cli solve wide.xml --set fabric.fan-in=2 --effort live");
  shell_run (shell, 1, "cli solve wide.xml --set fabric.fan-in=2 --effort live --no-rewrite");
}

static void
test_check_rejects_tampering (Shell *shell, gconstpointer unused)
{
  static const char *const cases[][2] = {
    { "code='32' weight='0.5'", "code='32' weight='0.51'" },
    { "code='64' weight='1'", "code='128' weight='2'" },
    { "b='b' vref='0.5'", "b='b' vref='0.3'" },
    { "b='b' vref='0.5'", "b='b' vref='0'" },
    { "out-descale-log2='1'", "out-descale-log2='2'" },
    { "a='a' b='b' vref", "a='a' b='a' vref" },
    { "<output id='y' from='s'/>", "<output id='z' from='s'/>" },
    { "error='0.0078125'", "error='0.001'" },
    { "volt-min='-0.3'", "volt-min='-0.1'" },
    { "budget", "forgotten" },
    { "<input id='a' scale-log2='-1'", "<input id='a' scale-log2='200'" },
  };

  shell_run (shell, 0, "cli check worked.xml");
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      write_worked (shell, "tampered.xml", cases[i][0], cases[i][1]);
      shell_run (shell, 1, "cli check tampered.xml");
      assert_matches (shell->out, "Not confirmed*");
    }
}

static void
test_simulates_a_point (Shell *shell, gconstpointer unused)
{
  shell_run (shell, 0, "cli simulate worked.xml --input b=0.5 --input a=0.3");
  assert_matches (shell->out, "Simulated*y*0.40625*0.4*0.00625*26\n*");
  shell_run (shell, 0, "cli simulate worked.xml --input a=1.5 --input b=1.5");
  assert_matches (shell->out, "*“a” is outside*“b” is outside*“p” clips*");
  shell_run (shell, 0, "cli simulate worked.xml --input a=1.5 --input b=1.5 --json");
  assert_json (shell, "$.basis", "\"simulated\"");
  assert_json (shell, "$.clips", "true");
}

static void
test_simulates_a_table (Shell *shell, gconstpointer unused)
{
  shell_write (shell, "s.csv", "Title\r\nB;A\r\n1;0,5\r\n\r\n1,5;1,5\r\n");
  shell_run (shell, 0, "cli simulate worked.xml --csv s.csv");
  g_assert_cmpstr (shell->out, ==,
                   "y,a,b,y.exact,y.error,clips,out-of-range\n"
                   "0.625,0.5,1,0.625,0,0,0\n"
                   "1.75,1.5,1.5,1.75,0,1,1\n");
  assert_matches (shell->err, "Simulated*line 5: a=1.5*1 of 2 (50%)*");
  shell_run (shell, 0, "cat s.csv | cli simulate worked.xml --csv /dev/stdin --json");
  assert_json (shell, "$.out-of-range-lines", "[5]");
  assert_json (shell, "$.outputs[0].values", "[0.625,1.75]");
}

static void
test_sweeps (Shell *shell, gconstpointer unused)
{
  shell_run (
      shell, 0,
      "cli sweep blend.xml --effort live --vary dac.bits=4,12 --vary fabric.multipliers=0..1 -o s.csv; cat "
      "s.csv");
  assert_matches (
      shell->out,
      "*dac.bits ↓*12  capacity  ✓ 0.00*“capacity” is at*y.total,y.steady\n4,0,0,capacity,0,,,,\n*");
  g_assert_cmpstr (shell->err, ==, "");
  shell_run (shell, 1, "cli sweep blend.xml --vary adc.bits=2,3 --require-tolerance --json");
  assert_json (shell, "$.points[1].settings", "{\"adc.bits\":3}");
  assert_json (shell, "$.points[1].meets-tolerances", "false");
  shell_run (shell, 2, "cli sweep blend.xml");
  assert_matches (shell->err, "*nothing varies*");
}

static void
test_finds_the_fewest_bits (Shell *shell, gconstpointer unused)
{
  shell_write (shell, "wire.xml",
               "<netlist version='1'><input id='a' min='-1' max='1'/><output id='y' from='a' "
               "tolerance='0.01'/></netlist>");
  shell_write (shell, "pinned.xml", PINNED);
  /* Half of a step of 2.64 V / 2^bits is within 0.01 from 8 bits on, and an ADC on the DAC's grid adds
   * nothing. */
  shell_run (shell, 0, "cli fewest-bits wire.xml");
  assert_matches (shell->out, "* 8 * 8 * any *no weights*");
  shell_run (shell, 1, "cli fewest-bits blend.xml --set errors.offset=0.1");
  assert_matches (shell->out, "*No bits suffice*“y”*Offset*");
  shell_run (shell, 2, "cli fewest-bits pinned.xml");
  assert_matches (shell->err, "pinned.xml: no output has a tolerance*");
}

#if GAIN_HAVE_CVODES
static void
test_bounds_the_time_scale (Shell *shell, gconstpointer unused)
{
  shell_run (shell, 0, "cli solve decay.eq --json");
  assert_json (shell, "$.time-scale", "0.01");
  assert_json (shell, "$.basis", "\"simulated\"");
  shell_run (shell, 0, "cli solve decay.eq --time-scale 0.002");
  assert_matches (shell->out, "Legal. Simulated*2 ms*as pinned*Machine time  4 ms*Worst found*at time*");
  shell_run (shell, 0, "cli solve decay.eq --json --time-scale 0.02..");
  g_assert_cmpfloat (number_at (shell, "$.time-scale"), >=, 0.02);
  shell_run (shell, 0, "cli solve decay.eq --json --time-scale ..1e-4");
  g_assert_cmpfloat (number_at (shell, "$.time-scale"), <=, 1e-4);
}

/* x' = x² from 1 is 1/(1 − t). */
static void
test_names_the_file_that_runs_away (Shell *shell, gconstpointer unused)
{
  static const char *const commands[] = {
    "cli solve away.eq",
    "cli sweep away.eq --vary dac.bits=4..12",
    "cli fewest-bits away.eq",
  };

  shell_write (shell, "away.eq", "x' = x*x, x(0) = 1; output x within 1; run 2");
  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    {
      shell_run (shell, 2, commands[i]);
      assert_matches (shell->err, "away.eq: *");
      g_assert_cmpstr (shell->out, ==, "");
    }
}

static void
test_sweep_says_what_was_simulated (Shell *shell, gconstpointer unused)
{
  shell_run (shell, 0, "cli sweep decay.eq --effort live --vary dac.bits=8,12 --vary adc.bits=8,12");
  assert_matches (shell->out, "*≈0.*Results marked ≈ are simulated*");
  g_assert_null (strstr (shell->out, "proven"));
  g_assert_null (strstr (shell->out, "bound"));
}
#endif

static void
add (const char *path, void (*test) (Shell *, gconstpointer))
{
  g_test_add (path, Shell, NULL, set_up, test, shell_tear_down);
}

static void
test_imports_fpcore (Shell *shell, gconstpointer unused)
{
  shell_write (shell, "two.fpcore",
               "(FPCore half (x) :pre (and (< 0 x 1) (!= x 0.5)) (/ x 2))\n(FPCore wave (x) (sin x))\n");
  shell_run (shell, 2, "cli import two.fpcore -o half.xml");
  assert_matches (shell->err, "two.fpcore: *\n  half\n  wave\n");
  shell_run (shell, 2, "cli import two.fpcore --name wave -o half.xml");
  assert_matches (shell->err, "two.fpcore:2: *sin*");
  shell_run (shell, 2, "cli import two.fpcore --name half -o two.fpcore");
  shell_run (shell, 2, "cli import two.fpcore --name half --ranges blend.xml");
  shell_run (shell, 2, "cli import blend.xml");
  shell_run (shell, 0, "cli import two.fpcore --name half -o half.xml && cli solve half.xml");
  assert_matches (shell->err, "two.fpcore:1: warning: *(!= x 0.5)*unused*");
}

static void
test_solves_equations_directly (Shell *shell, gconstpointer unused)
{
  shell_write (shell, "half.eq", "input a in [-1, 1]\noutput y = a / 2\n");
  shell_run (shell, 0, "cli import half.eq -o half.xml && cli solve half.xml -o imported.xml");
  shell_run (shell, 0, "cli solve half.eq -o direct.xml && cmp imported.xml direct.xml");
  shell_run (shell, 0, "cat half.eq | cli import /dev/stdin");
  assert_matches (shell->out, "*weight=\"0.5\"*");
}

#if GAIN_HAVE_CVODES
/* The fabric has x = e^(a·t) / 4, and H is 1 V. */
static void
write_growth (const Shell *shell)
{
  g_autoptr (GainSchedule) schedule = plain_schedule_new (
      "<run duration='4' horizon='1'/> <input id='a' min='-1' max='0'/> <mul id='ax' a='a' b='x'/>"
      "<integrate id='x' initial='0.25'><term from='ax'/></integrate> <output id='y' from='x'/>");
  g_autofree char *text = gain_test_bytes_to_text (gain_schedule_to_xml (schedule));

  shell_write (shell, "growth.xml", text);
}

static void
test_simulate_run (Shell *shell, gconstpointer unused)
{
  write_growth (shell);
  shell_run (shell, 0, "cli simulate growth.xml -i a=0.5");
  assert_matches (
      shell->out,
      "Simulated*outside its declared range*0.004 s*x*first to clip, at t = 2.773*Simulated total*");
  shell_run (shell, 0, "cli simulate growth.xml -i a=0.5 --json --times 5");
  assert_json (shell, "$.basis", "\"simulated\"");
  assert_json (shell, "$.overload.net", "\"x\"");
  g_assert_cmpfloat_with_epsilon (number_at (shell, "$.overload.time"), 2 * log (4), 1e-6);
  g_assert_cmpfloat_with_epsilon (number_at (shell, "$.outputs[0].exact[2]"), G_E / 4, 1e-6);

  shell_run (shell, 0, "cli simulate growth.xml -i a=0 --times 2");
  assert_matches (shell->out, "time,machine-seconds,y,*\n0,0,0.25,*\n4,0.004,0.25,*");
  assert_matches (shell->err, "*Nothing clips*");
  shell_run (shell, 0, "cli simulate growth.xml -i a=0 -o traces.csv && tail -n 1 traces.csv");
  assert_matches (shell->out, "*Nothing clips*\n4,0.004,0.25,*");
  shell_run (shell, 0, "printf 'a\\n0\\n0.5\\n' > rows.csv && cli simulate growth.xml --csv rows.csv");
  assert_matches (shell->out, "y,a,y.exact,y.error,y.time,clips,out-of-range\n0.25,0,0.25,0,0,0,0\n*,1,1\n");

  shell_run (shell, 2, "cli simulate growth.xml -i a=0 --times 1");
  shell_run (shell, 2, "cli simulate growth.xml -i a=0 -o growth.xml");
  shell_run (shell, 2, "cli simulate worked.xml -i a=0 -i b=0 --times 5");
  assert_matches (shell->err, "*no integrators*");
}
#endif

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  add ("/cli/explains-itself", test_explains_itself);
  add ("/cli/refuses-bad-usage", test_refuses_bad_usage);
  add ("/cli/solves-checks-and-exports", test_solves_checks_and_exports);
  add ("/cli/solve/options-reach-the-solver", test_options_reach_the_solver);
  add ("/cli/solve/reports-a-violation", test_reports_a_violation);
  add ("/cli/solve/flags-win-over-a-saved-setup", test_flags_win_over_a_saved_setup);
  add ("/cli/solve/a-saved-rewrite-can-be-refused", test_a_saved_rewrite_can_be_refused);
  add ("/cli/solve/a-missed-tolerance-fails-only-on-request", test_a_missed_tolerance_fails_only_on_request);
  add ("/cli/check/rejects-tampering", test_check_rejects_tampering);
  add ("/cli/simulate/a-point", test_simulates_a_point);
  add ("/cli/simulate/a-table", test_simulates_a_table);
  add ("/cli/import/fpcore", test_imports_fpcore);
  add ("/cli/solve/takes-equations", test_solves_equations_directly);
#if GAIN_HAVE_CVODES
  add ("/cli/solve/bounds-the-time-scale", test_bounds_the_time_scale);
  add ("/cli/solve/names-the-file-that-runs-away", test_names_the_file_that_runs_away);
  add ("/cli/sweep/says-what-was-simulated", test_sweep_says_what_was_simulated);
#endif
  add ("/cli/sweeps", test_sweeps);
  add ("/cli/finds-the-fewest-bits", test_finds_the_fewest_bits);
#if GAIN_HAVE_CVODES
  g_test_add ("/cli/simulate/follows-a-run", Shell, NULL, set_up, test_simulate_run, shell_tear_down);
#endif
  return g_test_run ();
}
