/* Holds the schemas and the writers to each other, with xmllint as the judge. */
#include "formats/gain-design-xml-private.h"
#include "formats/gain-schedule-xml.h"
#include "gain-test.h"
#include "solver/gain-solve.h"

#include <gio/gio.h>

#define XMLLINT_INVALID 3

#define EVERY_KIND                                                                                           \
  "<input id='x' min='1' max='2'/> <const id='k' value='-1.5'/> <mul id='m' a='x' b='x'/>"                   \
  "<div id='d' a='m' b='x'/> <sqrt id='r' from='x'/> <exp id='e' from='g'/> <log id='l' from='x'/>"          \
  "<tanh id='t' from='x'/> <gain id='g' from='x' weight='0.1'/>"                                             \
  "<sum id='x y' pin-log2='-1'><term from='x'/><term from='k'/></sum>"                                       \
  "<select id='s' test='x y' negative='r' otherwise='l'/> <output id='y' from='s' tolerance='0.1'/>"

#define DECAY(pin)                                                                                           \
  "<run duration='3' horizon='1' min-time-scale='1e-9' max-time-scale='1'/>"                                 \
  "<integrate id='x' initial='1' " pin "><term from='x' weight='-1'/></integrate><output id='y' from='x'/>"

static char *
data_path (const char *folder, const char *name)
{
  return g_test_build_filename (G_TEST_DIST, "..", "data", folder, name, NULL);
}

static void
assert_verdict (const char *schema, const char *xml, int expected_status)
{
  g_autofree char *path = data_path ("schemas", schema);
  g_autofree char *said = NULL;
  g_autoptr (GSubprocess) xmllint =
      g_subprocess_new (G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE, NULL, "xmllint",
                        "--noout", "--schema", path, "-", NULL);

  g_assert_nonnull (xmllint);
  g_assert_true (g_subprocess_communicate_utf8 (xmllint, xml, NULL, NULL, &said, NULL));
  if (g_subprocess_get_exit_status (xmllint) != expected_status)
    g_error ("xmllint did not exit with %d:\n%s\n%s", expected_status, said, xml);
}

/* Takes @xml, which must have @feature, lest the test miss what it is for. */
static void
assert_valid (const char *schema, GBytes *xml, const char *feature)
{
  g_autofree char *text = gain_test_bytes_to_text (xml);

  gain_assert_contains (text, feature);
  assert_verdict (schema, text, 0);
}

static void
assert_folder_valid (const char *folder, const char *schema)
{
  g_autofree char *path = data_path (folder, NULL);
  g_autoptr (GDir) dir = g_dir_open (path, 0, NULL);
  guint n_files = 0;

  for (const char *name = g_dir_read_name (dir); name != NULL; name = g_dir_read_name (dir))
    if (g_str_has_suffix (name, ".xml"))
      {
        g_autofree char *file = data_path (folder, name);
        g_autofree char *text = NULL;

        g_assert_true (g_file_get_contents (file, &text, NULL, NULL));
        assert_verdict (schema, text, 0);
        n_files++;
      }
  g_assert_cmpuint (n_files, >, 0);
}

static GBytes *
solve_to_xml (const char *cells, const char *target_name, GainMode mode, GainSolveFlags flags)
{
  g_autoptr (GainNetlist) netlist = gain_test_netlist (cells);
  g_autoptr (GainTarget) target = gain_test_target (target_name, NULL);
  g_autoptr (GainSchedule) schedule = gain_solve (netlist, target, mode, flags | GAIN_SOLVE_LIVE, NULL, NULL);

  return gain_schedule_to_xml (schedule);
}

static void
test_accept_what_is_installed (void)
{
  assert_folder_valid ("examples", "netlist.xsd");
  assert_folder_valid ("targets", "target.xsd");
}

static void
test_accept_written_designs (void)
{
  g_autoptr (GainNetlist) netlist = gain_test_netlist (EVERY_KIND);
  g_autoptr (GainDesign) design = gain_design_new_from_netlist (netlist);
  g_autoptr (GainTarget) base = gain_test_target ("board8", NULL);
  g_autoptr (GainTarget) tuned = gain_test_target ("board8", "fabric.kinds=sum gain", NULL);

  assert_valid ("netlist.xsd", gain_netlist_to_xml (netlist), "<select");
  assert_valid ("target.xsd", gain_target_to_xml (tuned), "kinds=");

  gain_design_begin (design, "Edit", NULL);
  gain_design_set_setup (design, &(GainSetup){ base, tuned, true, GAIN_MODE_UNIFORM, true });
  gain_design_place (design, gain_design_find_net (design, "x"), -10, 20.5);
  gain_design_place (design, gain_design_add_output (design), 0, 0);
  gain_design_add_cell (design, GAIN_CELL_MUL);
  gain_design_add_cell (design, GAIN_CELL_SUM);
  gain_design_add_cell (design, GAIN_CELL_INTEGRATE);
  gain_design_end (design);
  assert_valid ("netlist.xsd", gain_design_to_xml (design), "<tuned-from");
}

static void
test_accept_written_schedules (void)
{
  static const struct
  {
    const char *cells;
    GainMode mode;
    GainSolveFlags flags;
    const char *feature;
  } cases[] = {
    { EVERY_KIND, GAIN_MODE_PER_NET, 0, "vref=" },
    { "<input id='a' min='-1' max='1'/><output id='y' from='a'/>", GAIN_MODE_UNIFORM, 0, "legal=\"true\"" },
    { "<input id='a' min='-99' max='99' pin-log2='0'/><output id='y' from='a'/>", GAIN_MODE_PER_NET, 0,
      "<remedy" },
    { "<input id='b' min='-1' max='2'/><div id='d' a='b' b='b'/><output id='y' from='d'/>", GAIN_MODE_PER_NET,
      0, "INF" },
    { "<input id='a' min='100' max='101'/><gain id='g' from='a' weight='3'/><output id='y' from='g'/>",
      GAIN_MODE_PER_CHANNEL, GAIN_SOLVE_REWRITE, "zero-point=" },
#if GAIN_HAVE_CVODES
    { DECAY (""), GAIN_MODE_PER_CHANNEL, 0, "within-until=" },
    { DECAY ("pin-log2='1'"), GAIN_MODE_PER_CHANNEL, 0, " time=" },
#endif
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_valid ("schedule.xsd", solve_to_xml (cases[i].cells, "board12", cases[i].mode, cases[i].flags),
                  cases[i].feature);
}

/* Takes @xml. @changes has pairs of a text and its replacement. */
static void
assert_each_change_fails (const char *schema, GBytes *xml, const char *const *changes)
{
  g_autofree char *text = gain_test_bytes_to_text (xml);

  for (const char *const *change = changes; *change != NULL; change += 2)
    {
      g_autoptr (GString) wrong = g_string_new (text);

      g_assert_cmpuint (g_string_replace (wrong, change[0], change[1], 1), ==, 1);
      assert_verdict (schema, wrong->str, XMLLINT_INVALID);
    }
}

static void
test_refuse_wrong_files (void)
{
  g_autoptr (GainNetlist) netlist = gain_test_netlist (EVERY_KIND);
  g_autoptr (GainTarget) target = gain_test_target ("board8", NULL);

  assert_each_change_fails ("netlist.xsd", gain_netlist_to_xml (netlist),
                            (const char *const[]){ "weight=", "wieght=", "0.1", "0,1", "0.1", "NaN",
                                                   "id=\"t\"", "id=\"x\"", "a=\"m\"", "", NULL });
  assert_each_change_fails ("target.xsd", gain_target_to_xml (target),
                            (const char *const[]){ "bits=\"8\"", "bits=\"80\"", "<adc", "<dac", NULL });
  assert_each_change_fails ("schedule.xsd", solve_to_xml (EVERY_KIND, "board12", GAIN_MODE_PER_NET, 0),
                            (const char *const[]){ "per-net", "per-nut", " code=\"", " code=\"0.", NULL });
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/schemas/accept-what-is-installed", test_accept_what_is_installed);
  g_test_add_func ("/schemas/accept-written-designs", test_accept_written_designs);
  g_test_add_func ("/schemas/accept-written-schedules", test_accept_written_schedules);
  g_test_add_func ("/schemas/refuse-wrong-files", test_refuse_wrong_files);
  return g_test_run ();
}
