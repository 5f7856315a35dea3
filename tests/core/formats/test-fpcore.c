#include "formats/gain-fpcore.h"
#include "formats/gain-import-private.h"
#include "gain-test.h"
#include "simulate/gain-evaluate-private.h"

#include <math.h>

#define OF_X_AND_Y "(FPCore (x y) :pre (and (<= -9 x 9) (<= -9 y 9))\n%s)"

static GainNetlist *
try_import (const char *text, const char *name, GError **error)
{
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));

  return gain_netlist_new_from_fpcore (bytes, "f", name, error);
}

static GainNetlist *
import (const char *text, const char *name)
{
  g_autoptr (GError) error = NULL;
  GainNetlist *netlist = try_import (text, name, &error);

  g_assert_no_error (error);
  return netlist;
}

static void
assert_refused (const char *text, const char *name, const char *message)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (try_import (text, name, &error));
  gain_assert_contains (error->message, message);
}

/* Of the last output. */
static double
value_of (const char *body, double x, double y)
{
  g_autofree char *text = g_strdup_printf (OF_X_AND_Y, body);
  g_autoptr (GainNetlist) netlist = import (text, NULL);
  g_autofree double *values = g_new0 (double, netlist->n_nets);

  gain_evaluate_exact (netlist, (const double[]){ x, y }, values);
  return values[netlist->outputs[netlist->n_outputs - 1].net];
}

static void
test_computes_what_it_says (void)
{
  const struct
  {
    const char *body;
    double value; /* at x = 3 and y = −4 */
  } cases[] = {
    { "(/ (- (* x y) (- x)) (+ x 1/2))", -9 / 3.5 },
    { "(+ (* PI x) (* 0x1.8p1 -.5e1))", 3 * G_PI - 15 },
    { "(* −0.5 y)", 2 },
    { "(let ([x y] [y x]) (- x y))", -7 },
    { "(let* ([x y] [y x]) (+ x y))", -8 },
    { "(+ (let ([x 10]) x) x)", 13 },
    { "(+ (pow y 3) (pow y -2))", -64 + 1.0 / 16 },
    { "(* (pow x 1.5) (pow 2 y))", sqrt (27) / 16 },
    { "(fma (fabs y) (fmin x y) (fmax x y))", -13 },
    { "(! :precision binary32 (cast (hypot x y)))", 5 },
    { "(+ (log1p x) (expm1 y) (log10 x) (log2 x) (exp2 y))",
      log1p (3) + expm1 (-4) + log10 (3) + log2 (3) + 0.0625 },
    { "(+ (tanh y) (log x) (exp y) (fdim x y) (digits 3 -1 2))", tanh (-4) + log (3) + exp (-4) + 8.5 },
    { "(array x (* 2 y))", -8 },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    g_assert_cmpfloat_with_epsilon (value_of (cases[i].body, 3, -4), cases[i].value, 1e-12);
}

static void
test_conditions_hold_at_ties_too (void)
{
  for (int x = -1; x <= 2; x++)
    for (int y = -1; y <= 2; y++)
      {
        g_assert_cmpfloat (value_of ("(if (<= 0 x y 1) 5 7)", x, y), ==, 0 <= x && x <= y && y <= 1 ? 5 : 7);
        g_assert_cmpfloat (value_of ("(if (or (> x 1) (not (and (>= y 0) (< x y)))) 5 7)", x, y), ==,
                           x > 1 || !(y >= 0 && x < y) ? 5 : 7);
        g_assert_cmpfloat (value_of ("(let ([c (< x y)]) (if (and TRUE (or FALSE c)) x y))", x, y), ==,
                           MIN (x, y));
      }
}

static void
test_finds_ranges (void)
{
  static const struct
  {
    const char *pre;
    double min;
    double max;
    guint n_unused;
  } cases[] = {
    { "(< -1/4 x (* 2 PI))", -0.25, 2 * G_PI, 0 },
    { "(and (> 3 x -5) (and (>= x (- 1)) (<= x 4)))", -1, 3, 0 },
    { "(== x 2)", 2, 2, 0 },
    { "(and (let ([a 2]) (<= 0 x a)) (let ([x 7]) (<= x 1)))", 0, 2, 1 },
    { "(and (<= 0 x 4) (<= (* 2 x) 1) (<= (- x) -1) (!= x 1) (or (< x 1) (> x 2)))", 0, 4, 4 },
    { "(<= 1 (sin x) x 3)", 1, 3, 1 },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *text =
          g_strdup_printf ("(FPCore ((! :precision binary32 x)) :pre %s x)", cases[i].pre);
      g_autoptr (GainNetlist) netlist = import (text, NULL);
      GainInterval range = netlist->nets[gain_test_net (netlist, "x")].range;

      g_assert_cmpfloat (range.low, ==, cases[i].min);
      g_assert_cmpfloat (range.high, ==, cases[i].max);
      g_assert_cmpuint (g_strv_length (netlist->warnings), ==, cases[i].n_unused);
    }
}

static void
test_refuses_with_line_and_cause (void)
{
  static const char *const cases[][2] = {
    { "(FPCore (x)\r\n(sin x))", "f:2: there is no cell for “sin”" },
    { "(FPCore (x) ; (\r(while TRUE ([x x x]) x))", "f:2: there is no cell for “while”" },
    { "(FPCore (x) (pow x x))", "“pow”" },
    { "(FPCore (x) :pre (< 0 x INFINITY) x)", "the input “x” has no finite range" },
    { "(FPCore (x) :pre (< 1 x 0) x)", "no value of the input “x”" },
    { "(FPCore (x) :pre (< 0 x\n(/ 1 0)) x)", "f:2: " },
    { "(FPCore (x x) x)", "two arguments" },
    { "(FPCore ((v 3)) v)", "(v 3)" },
    { "(FPCore () (+ 1 2x))", "“2x” is neither" },
    { "(FPCore () 1e999)", "not a finite number" },
    { "(FPCore () (sqrt 1 2))", "wrong number" },
    { "(FPCore () (if 1 2 3))", "must be a condition" },
    { "(FPCore () (let (a 1) a))", "pairs" },
    { "(FPCore () :name \"a\")", "one expression" },
    { "\n(FPCore () 1", "f:2: this “(” is never closed" },
    { "(FPCore () 1]", "does not match" },
    { "(FPCore () :name \"a\\", "string is never closed" },
    { "", "no FPCore" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_refused (cases[i][0], NULL, cases[i][1]);
}

static void
test_picks_by_name (void)
{
  static const char text[] =
      "(FPCore () :name \"a b\" (sin 1)) (FPCore f () 2) (FPCore () 3) (FPCore () :name \"f\" 4)";
  g_autoptr (GBytes) bytes = g_bytes_new_static (text, strlen (text));
  g_auto (GStrv) names = gain_fpcore_list_names (bytes, "f", NULL);
  g_autofree char *list = g_strjoinv ("|", names);
  g_autoptr (GainNetlist) netlist = import (text, "f #4");

  g_assert_cmpstr (list, ==, "a b|f|#3|f #4");
  g_assert_cmpfloat (netlist->nets[0].range.low, ==, 4);
  assert_refused (text, NULL, "\n  a b\n  f\n");
  assert_refused (text, "g", "no formula is named “g”");
}

/* XML has no way to write them, so two names that differ in no other way would be saved as one. */
static void
test_keeps_out_control_characters (void)
{
  g_autoptr (GainNetlist) netlist = import ("(FPCore n\x15 () :description \"d\uFFFE\" 1)", NULL);

  g_assert_cmpstr (netlist->name, ==, "n\uFFFD");
  g_assert_cmpstr (netlist->description, ==, "d\uFFFD");
  assert_refused ("(FPCore (u\x15) :pre (<= 0 u\x15 1) u\x15)", NULL, "holds a control character");
}

static void
test_nests_to_any_depth (void)
{
  const int depth = 50000;
  g_autoptr (GString) body = g_string_new (NULL);

  for (int i = 0; i < depth; i++)
    g_string_append (body, "(+ y ");
  g_string_append (body, "x");
  for (int i = 0; i < depth; i++)
    g_string_append_c (body, ')');
  g_assert_cmpfloat (value_of (body->str, 1, 2), ==, 1 + 2 * depth);
}

static void
test_is_recognized_in_utf16 (void)
{
  gsize size = 0;
  char *text =
      g_convert ("; é\r\n(FPCore (Δθ) :pre (< 0 Δθ 1) Δθ)", -1, "UTF-16", "UTF-8", NULL, &size, NULL);
  g_autoptr (GBytes) bytes = g_bytes_new_take (text, size);
  const GainImportFormat *format = gain_import_find_format (bytes, "f.txt");
  g_autoptr (GainNetlist) netlist = format->read (&(GainImport){ bytes, "f.txt" }, NULL);

  g_assert_cmpstr (netlist->nets[0].id, ==, "Δθ");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/fpcore/computes-what-it-says", test_computes_what_it_says);
  g_test_add_func ("/fpcore/conditions-hold-at-ties-too", test_conditions_hold_at_ties_too);
  g_test_add_func ("/fpcore/finds-ranges", test_finds_ranges);
  g_test_add_func ("/fpcore/refuses-with-line-and-cause", test_refuses_with_line_and_cause);
  g_test_add_func ("/fpcore/picks-by-name", test_picks_by_name);
  g_test_add_func ("/fpcore/keeps-out-control-characters", test_keeps_out_control_characters);
  g_test_add_func ("/fpcore/nests-to-any-depth", test_nests_to_any_depth);
  g_test_add_func ("/fpcore/is-recognized-in-utf16", test_is_recognized_in_utf16);
  return g_test_run ();
}
