#include "formats/gain-equations-private.h"
#include "gain-test-random.h"
#include "simulate/gain-evaluate-private.h"
#include "solving.h"

#include <locale.h>

#define INPUTS "input a, b in [-4, 4]\n"
#define LONG 100000

static GainNetlist *
parse (const char *text)
{
  GainEquationsMistake mistake = { 0 };
  GainNetlist *netlist = gain_equations_parse (text, &mistake);

  if (netlist == NULL)
    g_error ("%u:%u: %s, in:\n%.2000s", mistake.line, mistake.column, mistake.cause, text);
  return netlist;
}

static GainNetlist *
parse_expression (const char *expression)
{
  g_autofree char *text = g_strconcat (INPUTS "output y = ", expression, NULL);

  return parse (text);
}

static char *
to_text (const GainNetlist *netlist)
{
  return gain_test_bytes_to_text (gain_netlist_to_equations (netlist));
}

/* At a = 3 and b = −2. */
static double
first_output (const GainNetlist *netlist)
{
  g_autofree double *values = g_new0 (double, netlist->n_nets);

  gain_evaluate_exact (netlist, (double[]){ 3, -2 }, values);
  return values[netlist->outputs[0].net];
}

static void
test_any_case (void)
{
  g_autoptr (GainNetlist) clean = parse ("input a, A in [0, 1]\noutput y = sqrt(a) - A within 0.1");
  g_autoptr (GainNetlist) typed = parse ("Input a, A IN [0, 1]\nOUTPUT y = Sqrt(a) - A Within 0.1");

  g_assert_true (gain_netlist_equal (typed, clean));
}

static void
test_values (void)
{
  const struct
  {
    const char *expression;
    double value;
  } cases[] = {
    { "a - b - 1", 4 },
    { "a / b / 2", -0.75 },
    { "-a^2", -9 },
    { "a*2^3^2", 1536 },
    { "b**3", -8 },
    { "b^-2*a", 0.75 },
    { "(2*a)^5", 7776 },
    { "a^0", 1 },
    { "a² + b⁻¹", 8.5 },
    { "−a × b · 2 ÷ 4", 3 },
    { "1e-3*a + .5 + 2E−1", 0.703 },
    { "pi*a - π", 2 * G_PI },
    { "ln(a) + log(a)", log (9) },
    { "exp(b)*tanh(a)", exp (-2) * tanh (3) },
    { "√(a + 1) + sqrt(9)", 5 },
    { "2^0.5*a", 3 * G_SQRT2 },
    { "3/(2*b)", -0.75 },
    { "(4*a)/(-2*b)", 3 },
    { "abs(-3*b) + abs(a) + abs(-1)", 10 },
    { "min(a, b) + 10*max(a, b)", 28 },
    { "min(1, a, 2) + max(0, b)", 1 },
    { "a < 3 ? 1 : 2", 2 },
    { "a <= 3 ? 1 : 2", 1 },
    { "a > 3 ? 1 : 2", 2 },
    { "a >= 3 ? 1 : 2", 1 },
    { "(a > b) ? 1 : 2", 1 },
    { "a ≤ b ? 1 : 2", 2 },
    { "a < 0 ? 1 : b < 0 ? 2 : 3", 2 },
    { "a > 0 ? b > 0 ? 1 : 2 : 3", 2 },
    { "1 < 2 ? a : b", 3 },
    { "(a - a + 2)*b", -4 },
    { "a +\n b # why\n\n - (1\n + a);", -3 },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GainNetlist) netlist = parse_expression (cases[i].expression);

      g_test_message ("%s", cases[i].expression);
      g_assert_cmpfloat_with_epsilon (first_output (netlist), cases[i].value, 1e-12);
    }
}

static void
test_folding (void)
{
  static const char *const cases[][2] = {
    { "output y = 2*(a + b) - a/2 - 3", "const1 = 3\noutput y = 1.5*a + 2*b - const1\n" },
    { "output y = a + b - a", "output y = 1*b\n" },
    { "output y = 2*a*b + b*3*a", "mul1 = a*b\noutput y = 5*mul1\n" },
    { "output y = (a + b)*(b + a)", "sum1 = a + b\noutput y = sum1*sum1\n" },
    { "output y = a^4", "mul1 = a*a\noutput y = mul1*mul1\n" },
    { "output y = exp(a*b)\np = b*a", "output y = exp(p)\np = b*a\n" },
    { "mul1 = a\noutput y = a*b + mul1", "mul1 = 1*a\nmul2 = a*b\noutput y = mul2 + mul1\n" },
    { "k = 2*3\ns = a + b\noutput y = k*a + s", "k = 6\ns = a + b\nmul1 = k*a\noutput y = mul1 + s\n" },
    { "pi = a*a\noutput y = pi*b within 1/4", "pi = a*a\noutput y = pi*b within 0.25\n" },
    { "output y = max(0, a)", "const1 = 0\noutput y = a < 0 ? const1 : a\n" },
    { "output Δθ = a\noutput z = -Δθ", "z = -a\noutput Δθ = a\noutput z\n" },
    { "output a, b within 0.5", "output a within 0.5\noutput b within 0.5\n" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *text = g_strconcat (INPUTS, cases[i][0], NULL);
      g_autoptr (GainNetlist) netlist = parse (text);
      g_autofree char *written = to_text (netlist);

      g_assert_cmpstr (written + strlen (INPUTS), ==, cases[i][1]);
    }
}

static void
test_branches_meet (void)
{
  static const char *const expressions[] = { "abs(a)", "abs(a - b)", "max(a, 0)", "min(1, a)",
                                             "max(2*a, b)" };
  g_autoptr (GainTarget) target = gain_test_target ("board12", NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (expressions); i++)
    {
      g_autoptr (GainNetlist) netlist = parse_expression (expressions[i]);
      g_autoptr (GainSchedule) schedule = gain_solve (netlist, target, GAIN_MODE_PER_CHANNEL, 0, NULL, NULL);

      /* A jump would be of the order of the range, which is 8. */
      g_assert_true (gain_schedule_is_legal (schedule));
      g_assert_cmpfloat (error_from (schedule, GAIN_SOURCE_SELECT_FLIP), <, 0.2);
    }
}

static void
test_mistakes (void)
{
  static const struct
  {
    const char *text;
    guint line, column, length;
    const char *cause;
  } cases[] = {
    { "θ = a × bb", 2, 9, 2, "“bb” is not defined" },
    { "gap = a\r\n\routput y = gaq", 4, 12, 3, "did you mean “gap”" },
    { "y = a +\noutput y", 2, 7, 1, "missing after “+”" },
    { "y =", 2, 3, 1, "missing after “=”" },
    { "y = a * * b", 2, 9, 1, "missing before “*”" },
    { "y = exp(a\noutput y", 2, 8, 1, "never closed" },
    { "y = a)", 2, 6, 1, "closes nothing" },
    { "y = 2a", 2, 6, 1, "operator" },
    { "y = 0,5*a", 2, 6, 1, "decimal point" },
    { "y = max(a, 0,5)", 2, 13, 1, "decimal point" },
    { "y = min(-0,5*a, a)", 2, 11, 1, "decimal point" },
    { "y = 1e999", 2, 5, 5, "1e999" },
    { "y = 1e200*a*1e200", 2, 12, 1, "too large" },
    { "y = a/(b - b)", 2, 6, 1, "divides by zero" },
    { "y = log(0)", 2, 5, 3, "logarithm" },
    { "y = sin(a)", 2, 5, 3, "“sin”" },
    { "y = exp(a, b)", 2, 5, 3, "one argument" },
    { "y = a^0.5", 2, 6, 1, "whole number" },
    { "y = a**b", 2, 6, 2, "whole number" },
    { "y = a < b", 2, 7, 1, "comparison" },
    { "y = a ? 1 : 2", 2, 7, 1, "comparison" },
    { "y = a < b ? 1", 2, 11, 1, "no “:”" },
    { "y = a == b ? 1 : 2", 2, 7, 2, "“==”" },
    { "y = `a", 2, 5, 2, "backtick" },
    { "y = a $", 2, 7, 1, "“$”" },
    { "a = 1", 2, 1, 1, "already defined on line 1" },
    { "p = r\nq = p\nr = q + a", 2, 1, 1, "p → q → r → p" },
    { "output y = y", 2, 8, 1, "y → y" },
    { "output a\noutput a", 3, 8, 1, "two outputs" },
    { "output a within 0", 2, 17, 1, "above zero" },
    { "input c", 2, 8, 0, "needs a range" },
    { "input c in [2, 1]", 2, 13, 1, "starts above" },
    { "input c in [0, a]", 2, 16, 1, "“a” is not one" },
    { "y = a\n", 2, 6, 0, "no output" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *text = g_strconcat (INPUTS, cases[i].text, NULL);
      GainEquationsMistake mistake = { 0 };

      g_test_message ("%s", cases[i].text);
      g_assert_null (gain_equations_parse (text, &mistake));
      gain_assert_contains (mistake.cause, cases[i].cause);
      g_assert_cmpuint (mistake.line, ==, cases[i].line);
      g_assert_cmpuint (mistake.column, ==, cases[i].column);
      g_assert_cmpuint (mistake.length, ==, cases[i].length);
      g_free (mistake.cause);
    }
}

/* An editor reads the text at every keystroke. */
static void
test_half_typed (void)
{
  const char *whole =
      "# Δ\ninput `a b`, θ ∈ [-pi, 1e+1]\nq = (θ ≥ 1) ? min(θ², `a b`) : -√θ\noutput y = q within 1";

  for (const char *cut = whole; *cut != '\0'; cut = g_utf8_next_char (cut))
    for (const char *rest = cut; *rest != '\0'; rest = g_utf8_next_char (rest))
      {
        g_autofree char *text =
            g_strdup_printf ("%.*s%s", (int) (cut - whole), whole, g_utf8_next_char (rest));
        GainEquationsMistake mistake = { 0 };
        g_autoptr (GainNetlist) netlist = gain_equations_parse (text, &mistake);

        g_assert_true (netlist != NULL || (mistake.line >= 1 && mistake.line <= 4 && mistake.column >= 1));
        g_free (mistake.cause);
      }
}

static void
test_files (void)
{
  static const char *const encodings[] = { "UTF-8", "UTF-16", "UTF-16BE", "ISO-8859-1" };
  g_autoptr (GBytes) wrong = g_bytes_new_static ("\noutput y = 1 + q", 17);
  g_autoptr (GError) error = NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (encodings); i++)
    {
      gsize size = 0;
      char *data = g_convert ("# Twice\r\ninput é in [0, 4]\r\noutput y = 2×é", -1, encodings[i], "UTF-8",
                              NULL, &size, NULL);
      g_autoptr (GBytes) bytes = g_bytes_new_take (data, size);
      g_autoptr (GainNetlist) netlist = gain_netlist_new_from_equations (bytes, "folder/twice.eq", &error);
      g_autofree char *text = NULL;

      g_assert_no_error (error);
      text = to_text (netlist);
      g_assert_cmpstr (netlist->name, ==, "twice");
      g_assert_cmpstr (text, ==, "# Twice\ninput é in [0, 4]\noutput y = 2*é\n");
    }

  g_assert_null (gain_netlist_new_from_equations (wrong, "wrong.eq", &error));
  g_assert_cmpstr (error->message, ==, "wrong.eq:2:16: “q” is not defined");
}

static void
assert_round_trip (const GainNetlist *netlist)
{
  g_autofree char *text = to_text (netlist);
  g_autoptr (GainNetlist) unpinned = gain_netlist_without_pin (netlist, GAIN_NO_NET);
  g_autoptr (GainNetlist) again = parse (text);

  again->name = netlist->name;
  if (!gain_netlist_equal (unpinned, again))
    g_error ("these equations read back as another graph:\n%.2000s", text);
}

static void
test_round_trip_random (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (5);

  for (guint i = 0; i < 300; i++)
    {
      g_autoptr (GainNetlist) netlist =
          (i % 2 == 0 ? gain_test_random_netlist : gain_test_extreme_netlist) (random, 1 + i % 40);

      assert_round_trip (netlist);
    }
}

static void
test_round_trip_awkward (void)
{
  g_autoptr (GainNetlist) netlist = gain_test_netlist (
      "<mul id='early' a='b' b='a'/> <input id='a' min='0' max='0'/> <mul id='p' a='a' b='b'/>"
      "<input id='b' min='-1e-300' max='0.1'/> <mul id='twin' a='a' b='b'/>"
      "<const id='k' value='-2'/> <const id='l' value='-2'/> <div id='one' a='k' b='k'/> <sqrt id='r' "
      "from='k'/>"
      "<gain id='wire' from='a'/> <gain id='mute' from='a' weight='0'/> <sum id='lone'><term from='a'/></sum>"
      "<sum id='twice'><term from='a'/><term from='a' weight='-1'/><term from='b' weight='0'/></sum>"
      "<sum id='ab'><term from='a' weight='0'/><term from='b'/></sum>"
      "<sum id='ba'><term from='b'/><term from='a' weight='0'/></sum>"
      "<select id='same' test='k' negative='a' otherwise='a'/>"
      "<output id='wire' from='wire'/> <output id='a' from='b' tolerance='1e-3'/> <output id='b' from='a'/>"
      "<output id='y' from='k'/> <output id='p' from='p'/>");

  assert_round_trip (netlist);
}

static void
test_round_trip_names (void)
{
  static const char *const names[] = { "a",      "A",   "0",   "gnd", "x y",     "*/",      "=1+1",  "&lt;b>",
                                       "Δθ",     "`",   "a``", "#",   "pi",      "in",      "input", "output",
                                       "within", "run", "sum", "x²",  "\\u{41}", "a&#10;b", "e3" };
  g_autoptr (GString) cells = g_string_new ("<input id='x' min='0' max='1'/>");
  g_autoptr (GainNetlist) netlist = NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    g_string_append_printf (cells, "<gain id='%s' from='%s' weight='2'/> <output id='%s' from='%s'/>",
                            names[i], i > 0 ? names[i - 1] : "x", names[i], names[i]);
  netlist = gain_test_netlist (cells->str);
  assert_round_trip (netlist);
}

static void
test_long (void)
{
  g_autoptr (GString) text = g_string_new (INPUTS "output y = ");
  g_autoptr (GainNetlist) netlist = NULL;

  for (guint i = 0; i < LONG; i++)
    g_string_append_printf (text, "(x%u + ", i);
  g_string_append_c (text, 'b');
  for (guint i = 0; i < LONG; i++)
    g_string_append_c (text, ')');
  for (guint i = 0; i < LONG; i++)
    g_string_append_printf (text, "\nx%u = x%u", i, i + 1);
  g_string_append_printf (text, "\nx%u = a", LONG);

  netlist = parse (text->str);
  g_assert_cmpfloat (first_output (netlist), ==, 3 * LONG - 2);
  assert_round_trip (netlist);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  setlocale (LC_NUMERIC, "de_DE.UTF-8");
  g_test_add_func ("/equations/read/computes-what-is-typed", test_values);
  g_test_add_func ("/equations/read/shares-and-folds-all-but-names", test_folding);
  g_test_add_func ("/equations/read/abs-min-and-max-have-no-jump", test_branches_meet);
  g_test_add_func ("/equations/read/marks-a-mistake-where-it-is", test_mistakes);
  g_test_add_func ("/equations/read/survives-half-typed-text", test_half_typed);
  g_test_add_func ("/equations/read/takes-files-as-they-are-saved", test_files);
  g_test_add_func ("/equations/read/takes-keywords-in-any-case", test_any_case);
  g_test_add_func ("/equations/read/takes-any-depth-and-length", test_long);
  g_test_add_func ("/equations/round-trip/keeps-random-graphs", test_round_trip_random);
  g_test_add_func ("/equations/round-trip/keeps-what-could-be-folded", test_round_trip_awkward);
  g_test_add_func ("/equations/round-trip/keeps-odd-names", test_round_trip_names);
  return g_test_run ();
}
