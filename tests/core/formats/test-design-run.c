/* Integrators and runs in netlists and designs. */
#include "formats/gain-design-xml-private.h"
#include "gain-test.h"

#define OPEN "<netlist version='1'>\n"
#define RUN "  <run duration='4e1'/> <!-- long -->\n"
#define DECAY                                                                                                \
  "  <integrate id='x' initial='.50'><term from='x' weight='-2'/></integrate>\n"                             \
  "  <output id='y' from='x'/>\n"
#define CLOSE "</netlist>\n"

static GainDesign *
load (const char *text, GError **error)
{
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));

  return gain_design_new_from_bytes (bytes, "f.xml", error);
}

static GainNetlist *
read_netlist (const char *text, GError **error)
{
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));

  return gain_netlist_new_from_bytes (bytes, "f.xml", error);
}

static void
assert_saves_as (const GainDesign *design, const char *expected)
{
  g_autofree char *text = gain_test_bytes_to_text (gain_design_to_xml (design));

  g_assert_cmpstr (text, ==, expected);
}

static void
assert_flaw (const GainDesign *design, const char *cause)
{
  g_autoptr (GArray) flaws = NULL;

  g_assert_null (gain_design_compile (design, &flaws));
  g_assert_cmpuint (flaws->len, ==, 1);
  gain_assert_contains (g_array_index (flaws, GainFlaw, 0).sentence, cause);
}

static void
set_run (GainDesign *design, GainRun run)
{
  gain_design_begin (design, "Edit", NULL);
  g_assert_true (gain_design_set_run (design, run, NULL));
  g_assert_cmpint (gain_design_end (design), ==, GAIN_CHANGED_FORMULA);
}

static void
test_netlist_round_trip (void)
{
  g_autoptr (GainNetlist) netlist =
      gain_test_netlist (DECAY "<run duration='4' horizon='1' min-time-scale='1e-3' max-time-scale='2'/>");
  g_autofree char *text = gain_test_bytes_to_text (gain_netlist_to_xml (netlist));
  g_autoptr (GainNetlist) read = read_netlist (text, NULL);

  g_assert_true (gain_run_equal (&netlist->run, &(GainRun){ 4, 1, 1e-3, 2 }));
  g_assert_cmpfloat (gain_netlist_get_initial (netlist, 0), ==, 0.5);
  g_assert_true (gain_netlist_equal (netlist, read));
}

static void
test_bad_runs (void)
{
  static const char *const cases[][2] = {
    { "<run/>", "needs the attribute “duration”" },
    { "<run duration='0'/>", "duration must be above zero" },
    { "<run duration='1,5'/>", "1,5" },
    { "<run duration='1' horizon='2'/>", "no longer than its duration" },
    { "<run duration='1' horizn='1'/>", "did you mean “horizon”" },
    { "<run duration='1' max-time-scale='0'/>", "above zero" },
    { "<run duration='1' min-time-scale='2' max-time-scale='1'/>", "above the greatest" },
    { "<run duration='1'/><run duration='1'/>", "only one run" },
    { "<integrate id='z' initial='nan'/>", "nan" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *text = g_strconcat (OPEN, cases[i][0], "\n" DECAY CLOSE, NULL);
      g_autoptr (GError) of_netlist = NULL;
      g_autoptr (GError) of_design = NULL;

      g_assert_null (read_netlist (text, &of_netlist));
      g_assert_null (load (text, &of_design));
      g_assert_true (g_str_has_prefix (of_netlist->message, "f.xml:2: "));
      gain_assert_contains (of_netlist->message, cases[i][1]);
      g_assert_cmpstr (of_design->message, ==, of_netlist->message);
    }
}

static void
test_saves_only_what_changed (void)
{
  g_autoptr (GainDesign) design = load (OPEN RUN DECAY CLOSE, NULL);
  g_autoptr (GString) expected = g_string_new (OPEN RUN DECAY CLOSE);

  assert_saves_as (design, expected->str);
  set_run (design, (GainRun){ 40, 2, 0, 0.5 });
  assert_saves_as (
      design,
      OPEN "  <run duration='4e1' horizon=\"2\" max-time-scale=\"0.5\"/> <!-- long -->\n" DECAY CLOSE);

  set_run (design, (GainRun){ 7, 7 });
  gain_design_begin (design, "Edit", NULL);
  g_assert_true (gain_design_set_initial (design, gain_design_find_net (design, "x"), -3, NULL));
  gain_design_end (design);
  g_string_replace (expected, "4e1", "7", 0);
  g_string_replace (expected, ".50", "-3", 0);
  assert_saves_as (design, expected->str);

  while (gain_design_peek_undo (design) != NULL)
    gain_design_undo (design);
  assert_saves_as (design, OPEN RUN DECAY CLOSE);
}

static void
test_horizon_keeps_its_value (void)
{
  g_autoptr (GainDesign) unstated = load (OPEN "<run duration='2'/>" DECAY CLOSE, NULL);
  g_autoptr (GainDesign) stated =
      load (OPEN "<run duration='4' horizon='2' min-time-scale='1'/>" DECAY CLOSE, NULL);

  set_run (unstated, (GainRun){ 4, 2 });
  assert_saves_as (unstated, OPEN "<run duration='4' horizon=\"2\"/>" DECAY CLOSE);
  set_run (stated, (GainRun){ 4, 4 });
  assert_saves_as (stated, OPEN "<run duration='4' horizon='4'/>" DECAY CLOSE);
}

static void
test_refuses_bad_edits (void)
{
  g_autoptr (GainDesign) design = load (OPEN RUN DECAY CLOSE, NULL);

  gain_design_begin (design, "Edit", NULL);
  g_assert_false (gain_design_set_run (design, (GainRun){ 1, 2 }, NULL));
  g_assert_false (gain_design_set_run (design, (GainRun){ NAN, 1 }, NULL));
  g_assert_false (gain_design_set_initial (design, gain_design_find_net (design, "x"), INFINITY, NULL));
  g_assert_false (gain_design_set_initial (design, gain_design_find_output (design, "y"), 1, NULL));
  g_assert_cmpint (gain_design_end (design), ==, 0);
}

static void
test_run_follows_integrators (void)
{
  g_autoptr (GainDesign) design = gain_design_new (NULL);
  g_autoptr (GainNetlist) compiled = NULL;
  g_autoptr (GainNetlist) saved = NULL;
  g_autofree char *text = NULL;
  GainPartId state;

  gain_design_begin (design, "Add", NULL);
  state = gain_design_add_cell (design, GAIN_CELL_INTEGRATE);
  gain_design_connect (design, state, 0, state);
  gain_design_connect (design, gain_design_add_output (design), 0, state);
  gain_design_end (design);
  compiled = gain_design_compile (design, NULL);
  text = gain_test_bytes_to_text (gain_design_to_xml (design));
  saved = read_netlist (text, NULL);
  g_assert_true (gain_netlist_get_run (compiled, NULL, NULL));
  g_assert_true (gain_netlist_equal (compiled, saved));

  gain_design_begin (design, "Remove", NULL);
  gain_design_remove (design, &state, 1);
  gain_design_end (design);
  g_assert_null (gain_design_get_run (design));
  gain_design_undo (design);
  g_assert_nonnull (gain_design_get_run (design));
}

static void
test_pastes_with_its_run (void)
{
  g_autoptr (GainDesign) source = load (OPEN RUN DECAY CLOSE, NULL);
  g_autoptr (GainDesign) design = gain_design_new (NULL);
  g_autofree char *text = gain_design_copy_parts (source, (GainPartId[]){ 0 }, 1);

  gain_design_begin (design, "Paste", NULL);
  g_array_unref (gain_design_paste (design, text, 0, 0, NULL));
  g_assert_cmpfloat (gain_design_get_run (design)->duration, ==, 40);
  g_assert_true (gain_design_set_run (design, (GainRun){ 5, 5 }, NULL));
  g_array_unref (gain_design_paste (design, text, 0, 0, NULL));
  gain_design_end (design);

  g_assert_cmpfloat (gain_design_get_run (design)->duration, ==, 5);
  g_assert_cmpuint (gain_design_get_part (design, 1)->ports[0].from, ==, 1);
  g_assert_cmpfloat (gain_design_get_part (design, 1)->range.low, ==, 0.5);
}

static void
test_flaws (void)
{
  g_autoptr (GainDesign) endless = load (OPEN DECAY CLOSE, NULL);
  g_autoptr (GainDesign) empty = load (OPEN RUN DECAY "<integrate id='z'/>" CLOSE, NULL);
  g_autoptr (GainDesign) looped = load (OPEN RUN DECAY "<mul id='m' a='x' b='m'/>" CLOSE, NULL);

  assert_flaw (endless, "no run");
  assert_flaw (empty, "“z” has no terms");
  assert_flaw (looped, "m → m");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/run/survives-a-netlist-file", test_netlist_round_trip);
  g_test_add_func ("/run/is-refused-if-it-makes-no-sense", test_bad_runs);
  g_test_add_func ("/run/design/saves-only-what-changed", test_saves_only_what_changed);
  g_test_add_func ("/run/design/keeps-the-horizon", test_horizon_keeps_its_value);
  g_test_add_func ("/run/design/refuses-bad-edits", test_refuses_bad_edits);
  g_test_add_func ("/run/design/comes-and-goes-with-integrators", test_run_follows_integrators);
  g_test_add_func ("/run/design/is-pasted-with-an-integrator", test_pastes_with_its_run);
  g_test_add_func ("/run/design/names-flaws", test_flaws);
  return g_test_run ();
}
