/* Each limit of docs/limits.md, passed under a cap on memory and processor time. */
#include "shell.h"

#include <sys/resource.h>

#ifndef __has_feature
#define __has_feature(name) 0 /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
#endif
/* A sanitizer reserves terabytes of address space, and is several times slower. */
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__) || __has_feature(address_sanitizer)        \
    || __has_feature(thread_sanitizer)
#define CAP_BYTES RLIM_INFINITY
#define CAP_SECONDS 200
#else
#define CAP_BYTES ((rlim_t) 1 << 30)
#define CAP_SECONDS 30
#endif

/* `lines N TEXT` and `run N TEXT` repeat a text, with line ends and without; in `numbered N TEXT`, & counts.
 */
#define TOOLS                                                                                                \
  "lines () { yes \"$2\" | head -n \"$1\"; }; run () { lines \"$@\" | tr -d '\\n'; }; "                      \
  "numbered () { seq \"$1\" | sed \"s|.*|$2|\"; }; "                                                         \
  "wire () { echo 'input a in [0, 1]; output a' >wire.eq; cli solve wire.eq -o s.xml >/dev/null; }; "

typedef struct
{
  const char *name;
  const char *script;
  const char *complaint;
} Refusal;

/* clang-format off */
static const Refusal refusals[] = {
  { "file/large", "truncate -s 513M n.xml; cli solve n.xml", "n.xml: *limit of 512 MiB\n" },
  { "file/endless-device", "cli check /dev/zero", "/dev/zero: *limit of 512 MiB\n" },
  { "file/endless-pipe", "wire; yes 1 2>&- | cli simulate s.xml --csv /dev/stdin", "/dev/stdin: *limit of 512 MiB\n" },

  { "xml/nets",
    "{ echo '<netlist>'; numbered 1000001 '<sum id=\"&\"/>'; } >n.xml; cli solve n.xml",
    "n.xml:1000002: *limit of 1000000 nets\n" },
  { "xml/outputs",
    "{ echo '<netlist>'; numbered 1000001 '<output id=\"&\" from=\"a\"/>'; } >n.xml; cli solve n.xml",
    "n.xml:1000002: *limit of 1000000 outputs\n" },
  { "xml/name",
    "echo \"<netlist>\n<const id='$(run 4097 x)' value='1'/>\" >n.xml; cli solve n.xml",
    "n.xml:2: *limit of 4096 bytes\n" },
  { "xml/nesting", "{ echo '<target>'; lines 100000 '<a>'; } >t.xml; wire; cli solve wire.eq -t t.xml",
    "t.xml:201: *nested*limit of 200\n" },
  { "xml/attributes", "{ run 1 '<netlist'; numbered 1001 ' a&=\"\"' | tr -d '\\n'; echo '/>'; } >n.xml; cli solve n.xml",
    "n.xml:1: *limit of 1000 attributes\n" },
  { "xml/endless-tag", "{ echo '<netlist'; numbered 500000 'a&=\"\"'; echo '/>'; } >n.xml; cli solve n.xml",
    "n.xml:*: *limit of 1000 attributes\n" },

  { "equations/name", "{ echo; run 4097 x; } >n.eq; cli solve n.eq", "n.eq:2:1: *limit of 4096 bytes\n" },
  { "equations/nesting", "{ echo 'y ='; run 1000001 '('; } >n.eq; cli solve n.eq",
    "n.eq:2:1000001: *nested*limit of 1000000\n" },
  { "equations/tokens", "run 5000001 + >n.eq; cli solve n.eq", "n.eq:1:5000001: *limit of 5000000 names*" },
  /* A derivative is multiplied out wherever it is read. */
  { "equations/terms",
    "{ numbered 2500 'input a& in [0, 1]'; echo \"x' = 0\"; numbered 2500 '+ a&'; numbered 2500 \"y& = x'\"; } >n.eq;"
    "cli solve n.eq",
    "n.eq:*: *limit of 5000000 terms\n" },
  { "equations/steps",
    "{ echo \"input a in [0, 1]; x' = a\"; lines 20000 '+ a'; numbered 20000 \"y& = x'\"; } >n.eq; cli solve n.eq",
    "n.eq:*: *limit of 20000000 steps\n" },

  { "fpcore/name", "x=$(run 4097 x); echo \"(FPCore ($x) :pre (< 0 $x 1) $x)\" >n.fpcore; cli import n.fpcore",
    "n.fpcore:1: *limit of 4096 bytes\n" },
  { "fpcore/nesting", "lines 1000001 '(' >n.fpcore; cli import n.fpcore", "n.fpcore:1000001: *nested*limit of 1000000\n" },
  { "fpcore/tokens", "lines 5000001 1 >n.fpcore; cli import n.fpcore", "n.fpcore:5000001: *limit of 5000000 names*" },

  /* A graph whose one input, x, has floats of the shape [2^28], and then of nine axes. */
  { "onnx/elements",
    "printf '\\10\\7:\\25Z\\23\\n\\1x\\22\\16\\n\\14\\10\\1\\22\\10\\n\\6\\10\\200\\200\\200\\200\\1' >n.onnx; cli import n.onnx",
    "n.onnx: *limit of 10000000 elements\n" },
  { "onnx/axes",
    "{ printf '\\10\\7:\\61Z\\57\\n\\1x\\22\\52\\n\\50\\10\\1\\22\\44'; printf '\\n\\2\\10\\1%.0s' $(seq 9); } >n.onnx;"
    "cli import n.onnx",
    "n.onnx: *8 axes*" },
  /* A graph of four million empty nodes. */
  { "onnx/memory",
    "{ printf '\\10\\7:\\200\\244\\350\\3'; lines 4000000 x | tr 'x\\n' '\\n\\0'; } >n.onnx; cli import n.onnx",
    "n.onnx: *limit of 256 MiB\n" },

  { "csv/rows", "wire; { echo a; lines 2000000 1; } >a.csv; cli simulate s.xml --csv a.csv",
    "a.csv:2000001: *limit of 2000000 rows\n" },
  { "csv/columns", "wire; { echo a; run 5000000 ';'; } >a.csv; cli simulate s.xml --csv a.csv",
    "a.csv:2: *limit of 5000000 columns\n" },
  { "csv/title", "wire; { lines 1001 title; echo a; echo 1; } >a.csv; cli simulate s.xml --csv a.csv",
    "a.csv:1: *at most 1000 other rows\n" },
  /* A row of results has 1 + 3 · 333 numbers. */
  { "csv/results",
    "{ echo 'input a in [0, 1]'; numbered 333 'output y& = a'; } >n.eq; { echo a; lines 64001 1; } >a.csv;"
    "cli solve n.eq --set adc.channels=333 --effort live -o s.xml >/dev/null; cli simulate s.xml --csv a.csv",
    "a.csv:64002: *limit of 64000000 numbers\n" },
#if GAIN_HAVE_CVODES
  { "trace",
    "echo \"x' = -x, x(0) = 1; output x; run 1\" >n.eq; cli solve n.eq --effort live -o s.xml >/dev/null;"
    "cli simulate s.xml --times 64000000",
    "*holds at most * times\n" },
#endif

  { "sweep/one-axis", "wire; cli sweep wire.eq --vary fabric.cells=1..2000000000", "*--vary: *limit is 10000\n*" },
  { "sweep/two-axes", "wire; cli sweep wire.eq --vary fabric.cells=1..101 --vary dac.channels=1..100",
    "*--vary: *limit is 10000\n*" },
};
/* clang-format on */

static void
set_caps (gpointer unused)
{
  setrlimit (RLIMIT_AS, &(struct rlimit){ CAP_BYTES, CAP_BYTES });
  setrlimit (RLIMIT_CPU, &(struct rlimit){ CAP_SECONDS, CAP_SECONDS });
}

static void
run_capped (Shell *shell, int expected_status, const char *script)
{
  g_autofree char *whole = g_strconcat (TOOLS, script, NULL);

  shell->prepare = set_caps;
  shell_run (shell, expected_status, whole);
}

static void
test_refuses (Shell *shell, gconstpointer data)
{
  const Refusal *refusal = data;

  run_capped (shell, 2, refusal->script);
  g_assert_cmpstr (shell->out, ==, "");
  assert_matches (shell->err, refusal->complaint);
}

/* Rewriting makes longer names of it. */
static void
test_the_longest_name_reads_back (Shell *shell, gconstpointer unused)
{
  run_capped (shell, 0,
              "echo \"input a, b, c in [0, 1]; output $(run 4096 x) = a + b + c\" >n.eq;"
              "cli solve n.eq --rewrite --set fabric.fan-in=2 --effort live -o s.xml && cli check s.xml");
}

static void
test_a_large_schedule_reads_back (Shell *shell, gconstpointer unused)
{
  run_capped (shell, 0,
              "{ echo 'input n0 in [-1, 1]; output n100000'; seq 0 99999 >before;"
              "  numbered 100000 'n& = -n' | paste -d '\\0' - before; } >n.eq;"
              "cli solve n.eq -t ideal --set fabric.cells=100000 --set weights.max=1 -m uniform --effort "
              "live -o s.xml && cli check s.xml");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (refusals); i++)
    {
      g_autofree char *path = g_strconcat ("/limits/refuses/", refusals[i].name, NULL);

      g_test_add (path, Shell, &refusals[i], shell_set_up, test_refuses, shell_tear_down);
    }
  g_test_add ("/limits/the-longest-name-reads-back", Shell, NULL, shell_set_up,
              test_the_longest_name_reads_back, shell_tear_down);
  g_test_add ("/limits/a-large-schedule-reads-back", Shell, NULL, shell_set_up,
              test_a_large_schedule_reads_back, shell_tear_down);
  return g_test_run ();
}
