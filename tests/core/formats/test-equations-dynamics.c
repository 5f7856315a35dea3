#include "formats/gain-design-xml-private.h"
#include "formats/gain-equations-private.h"
#include "gain-test.h"

#define SPRING                                                                                               \
  "input k in [20, 60]\n"                                                                                    \
  "x' = v, x(0) = 0.05\n"                                                                                    \
  "v' = -4*(k*x + 0.5*v)\n"                                                                                  \
  "output x\n"                                                                                               \
  "run 3\n"

#define LONG 20000

static GainNetlist *
parse (const char *text)
{
  GainEquationsMistake mistake = { 0 };
  GainNetlist *netlist = gain_equations_parse (text, &mistake);

  if (netlist == NULL)
    g_error ("%u:%u: %s, in:\n%.2000s", mistake.line, mistake.column, mistake.cause, text);
  return netlist;
}

static char *
to_text (const GainNetlist *netlist)
{
  return gain_test_bytes_to_text (gain_netlist_to_equations (netlist));
}

static void
assert_round_trip (const GainNetlist *netlist)
{
  g_autofree char *text = to_text (netlist);
  g_autoptr (GainNetlist) read = parse (text);

  if (!gain_netlist_equal (netlist, read))
    g_error ("this reads back as another netlist:\n%.2000s", text);
}

static void
test_spring (void)
{
  g_autoptr (GainNetlist) read = parse (SPRING);
  g_autoptr (GainNetlist) drawn = gain_test_netlist (
      "<run duration='3'/> <input id='k' min='20' max='60'/>"
      "<integrate id='x' initial='0.05'><term from='v'/></integrate>"
      "<integrate id='v'><term from='mul1' weight='-4'/><term from='v' weight='-2'/></integrate>"
      "<mul id='mul1' a='k' b='x'/> <output id='x' from='x'/>");
  g_autofree char *of_read = to_text (read);
  g_autofree char *of_drawn = to_text (drawn);

  g_assert_cmpstr (of_read, ==, of_drawn);
  g_assert_cmpuint (read->n_nets, ==, 4);
}

static void
test_cells (void)
{
  static const char *const cases[][2] = {
    { "x' = 10*(y - x), y' = -x", "x' = 10*y - 10*x\ny' = -x\n" },
    { "x' = 1", "x' = const1\nconst1 = 1\n" },
    { "x' = x - x", "x' = const1\nconst1 = 0\n" },
    { "x' = -9.81 - x/2", "x' = -0.5*x - const1\nconst1 = 9.81\n" },
    { "x' = 3*s\ns = 1 - x", "x' = 3*s\nconst1 = 1\ns = -x + const1\n" },
    { "s = x + y\nx' = x + y\ny' = s", "s = x + y\nx' = x + y\ny' = s\n" },
    { "x' = 2*sum(x, -3*x)", "x' = sum(2*x, -6*x)\n" },
    { "x(0) = pi - pi + 2\nx' = -x", "x' = -x, x(0) = 2\n" },
    { "x′ = −x,\n  x(0.0) = 1", "x' = -x, x(0) = 1\n" },
    { "x’ = y; yʼ = x; z´ = z", "x' = y\ny' = x\nz' = z\n" },
    { "x' = y\ny' = 2*x' - x", "x' = y\ny' = 2*y - x\n" },
    { "x'' = -x - x'/4, x(0) = 1, x'(0) = 2",
      "x' = x_dot, x(0) = 1\nx_dot' = -x - 0.25*x_dot, x_dot(0) = 2\n" },
    { "x″ = x_dot\nx_dot = -x", "x' = x_dot_\nx_dot_' = x_dot\nx_dot = -x\n" },
    { "x' = `x'`\n`x'`' = -x", "x' = `x'`\n`x'`' = -x\n" },
    { "x' = time - scale\ntime' = horizon\nscale = 2*x\nhorizon = x*x",
      "x' = time - scale\ntime' = horizon\nscale = 2*x\nhorizon = x*x\n" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *text = g_strconcat (cases[i][0], "\noutput x\nrun 1\n", NULL);
      g_autofree char *expected = g_strconcat (cases[i][1], "output x\nrun 1\n", NULL);
      g_autoptr (GainNetlist) netlist = parse (text);
      g_autofree char *written = to_text (netlist);

      g_assert_cmpstr (written, ==, expected);
      assert_round_trip (netlist);
    }
}

static void
test_runs (void)
{
  static const struct
  {
    const char *line;
    GainRun run;
  } cases[] = {
    { "run 40", { 40, 40 } },
    { "run 40 horizon 2", { 40, 2 } },
    { "run 2*pi horizon pi", { 2 * G_PI, G_PI } },
    { "run 4 time-scale 1e-3", { 4, 4, 1e-3, 1e-3 } },
    { "run 4 time-scale in [1e-4, 0.5] horizon 1", { 4, 1, 1e-4, 0.5 } },
    { "run 4 horizon 1 time-scale >= 2", { 4, 1, 2, 0 } },
    { "run 4 time-scale ≤ 1/8", { 4, 4, 0, 0.125 } },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *text = g_strconcat (cases[i].line, "\nx' = -x\noutput x", NULL);
      g_autoptr (GainNetlist) netlist = parse (text);

      g_assert_true (gain_run_equal (&netlist->run, &cases[i].run));
      assert_round_trip (netlist);
    }
}

static void
test_run_without_states (void)
{
  g_autoptr (GainNetlist) netlist = parse ("input a in [0, 1]\nrun 3\noutput a");

  g_assert_false (gain_netlist_get_run (netlist, NULL, NULL));
  gain_assert_contains (gain_netlist_get_warnings (netlist)[0], ":2: warning: the run has no effect");
}

static void
test_mistakes (void)
{
  static const struct
  {
    const char *text;
    guint line, column;
    const char *cause;
  } cases[] = {
    { "x' = a", 2, 1, "such as “run 10”" },
    { "x' = a\nrun 1\nrun 2", 4, 1, "already a run, on line 3" },
    { "x' = a\nx' = 2", 3, 1, "already has a derivative, on line 2" },
    { "x' = a\nx'' = 2", 3, 1, "already has a derivative" },
    { "x = a\nx' = 2", 3, 1, "already defined" },
    { "a' = 1", 2, 1, "already defined" },
    { "x' = a, a(0) = 1", 2, 9, "“a” takes no initial value" },
    { "x' = a, x'(0) = 1", 2, 9, "derivative “x''”" },
    { "x' = a, x(0) = 1\nx(0) = 1", 3, 1, "already has an initial value" },
    { "x' = a, x(0) = 2*a", 2, 18, "an initial value is made of numbers" },
    { "x' = a, x(1) = 2", 2, 11, "time 0" },
    { "x' = a, x(0) = 0,5", 2, 17, "decimal point" },
    { "x' = p\np = q + x\nq = 2*p", 3, 1, "p → q → p" },
    { "x' = x' + 1", 2, 1, "depends on itself" },
    { "x' = a'", 2, 6, "no line gives the derivative “a'”" },
    { "x' = t", 2, 6, "t' = 1" },
    { "x' = 1e200*sum(1e200*a, x)", 2, 1, "too large" },
    { "dx/dt = a", 2, 1, "“x' = v”" },
    { "x'' + x = 0", 2, 1, "stands alone" },
    { "x ' = a", 2, 3, "right after a name" },
    { "x'''''''''' = a", 2, 1, "too many primes" },
    { "output x' = a", 2, 8, "line of its own" },
    { "x' = a\nrun", 3, 1, "missing after “run”" },
    { "x' = a\nrun -1", 3, 5, "above zero" },
    { "x' = a\nrun a", 3, 5, "a time is made of numbers" },
    { "x' = a\nrun 1 horizon 2", 3, 1, "no longer than its duration" },
    { "x' = a\nrun 1 time-scale 0", 3, 18, "above zero" },
    { "x' = a\nrun 1 time-scale in [2, 1]", 3, 1, "above the greatest" },
    { "x' = a\nrun 2 horizon 1 horizon 1", 3, 17, "goes once" },
    { "x' = a\nrun 2\nhorizon 1", 4, 1, "line of the run" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *text = g_strconcat ("input a in [0, 1]\n", cases[i].text, "\noutput x", NULL);
      GainEquationsMistake mistake = { 0 };

      g_test_message ("%s", cases[i].text);
      g_assert_null (gain_equations_parse (text, &mistake));
      gain_assert_contains (mistake.cause, cases[i].cause);
      g_assert_cmpuint (mistake.line, ==, cases[i].line);
      g_assert_cmpuint (mistake.column, ==, cases[i].column);
      g_free (mistake.cause);
    }
}

/* As while it is typed: each text either reads, and then survives being written, or has a cause. */
static void
test_any_cut (void)
{
  static const char whole[] = "x'' = -x*y' - x', x(0) = 1,\nx'(0) = 2\ny' = x; output y\n"
                              "run 4 horizon 2 time-scale in [1, 2]";

  for (const char *cut = whole; *cut != '\0'; cut++)
    for (const char *rest = cut; rest < whole + sizeof whole; rest++)
      {
        g_autofree char *text = g_strdup_printf ("%.*s%s", (int) (cut - whole), whole, rest);
        GainEquationsMistake mistake = { 0 };
        g_autoptr (GainNetlist) netlist = gain_equations_parse (text, &mistake);

        g_assert_true ((netlist == NULL) == (mistake.cause != NULL));
        if (netlist != NULL)
          assert_round_trip (netlist);
        g_free (mistake.cause);
      }
}

static void
test_long_ring (void)
{
  g_autoptr (GString) text = g_string_new ("run 1\noutput x0\n");
  g_autoptr (GainNetlist) netlist = NULL;

  for (guint i = 0; i < LONG; i++)
    g_string_append_printf (text, "x%u' = x%u - x%u\n", i, (i + 1) % LONG, i);
  netlist = parse (text->str);
  g_assert_cmpuint (netlist->n_states, ==, LONG);
  g_assert_cmpuint (netlist->n_nets, ==, LONG);
  assert_round_trip (netlist);
}

static void
test_merge (void)
{
  g_autoptr (GainNetlist) still = parse ("input k in [20, 60]\noutput x = 2*k");
  g_autoptr (GainNetlist) spring = parse (SPRING);
  g_autoptr (GainDesign) design = gain_design_new_from_netlist (still);
  GainPartId x = gain_design_find_net (design, "x");
  g_autoptr (GainNetlist) merged = NULL;

  gain_design_begin (design, "Edit", NULL);
  gain_design_place (design, x, 5, 7);
  gain_design_replace_formula (design, spring);
  gain_design_end (design);
  merged = gain_design_compile (design, NULL);
  g_assert_true (gain_netlist_equal (merged, spring));
  g_assert_cmpfloat (gain_design_get_part (design, x)->y, ==, 7);

  gain_design_begin (design, "Edit", NULL);
  gain_design_replace_formula (design, still);
  gain_design_end (design);
  g_assert_null (gain_design_get_run (design));
  gain_design_undo (design);
  g_assert_cmpfloat (gain_design_get_run (design)->duration, ==, 3);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/equations/dynamics/a-spring-is-two-integrators-and-a-multiplier", test_spring);
  g_test_add_func ("/equations/dynamics/fold-into-the-integrator", test_cells);
  g_test_add_func ("/equations/dynamics/give-the-run-and-its-time-scale", test_runs);
  g_test_add_func ("/equations/dynamics/warn-of-a-run-without-states", test_run_without_states);
  g_test_add_func ("/equations/dynamics/point-at-mistakes", test_mistakes);
  g_test_add_func ("/equations/dynamics/survive-any-cut", test_any_cut);
  g_test_add_func ("/equations/dynamics/read-a-long-ring", test_long_ring);
  g_test_add_func ("/equations/dynamics/merge-into-a-design", test_merge);
  return g_test_run ();
}
