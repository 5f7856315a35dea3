/* The command line in German: what people read is translated, and what programs read is not. */
#include "scratch-folder.h"

#include <glib.h>
#include <string.h>

#define BLEND "input a, b in [-1, 1]\noutput y = 0.3*a*b within 0.01\n"
#define DECAY "x' = -0.5*x, x(0) = 1\noutput x within 0.05\nrun 2.5\n"
#define CLIPPING                                                                                             \
  "<netlist version='1'><input id='a' min='-9.5' max='9.5' pin-log2='0'/><output id='y' "                    \
  "from='a'/></netlist>"

/* In @script, `cli` is the program, and `file` holds @netlist. */
static char *
run_in (const char *locale, const char *netlist, const char *script)
{
  g_autofree char *command =
      g_strdup_printf ("cli () { LANGUAGE= LC_ALL=%s \"$CLI\" \"$@\"; }; %s", locale, script);

  return scratch_run_on (netlist, command);
}

static void
test_report_is_translated (void)
{
  g_autofree char *report = run_in ("de_DE.UTF-8", BLEND, "cli solve --effort live file");

  g_assert_nonnull (strstr (report, "Zulässig. Bewiesen: Kein Netz übersteuert"));
  g_assert_nonnull (strstr (report, "DAC-Rundung"));
  g_assert_null (strstr (report, "Proven"));
}

static void
test_problems_are_translated (void)
{
  g_autofree char *report = run_in ("de_DE.UTF-8", CLIPPING, "cli solve --effort live file; test $? = 1");

  g_assert_nonnull (strstr (report, "„a“ übersteuert"));
  g_assert_null (strchr (report, '{'));
}

static void
test_files_are_the_same_bytes (gconstpointer netlist)
{
  const char *script = "cli solve --effort live file -o schedule >/dev/null; cat schedule && "
                       "for format in netlist json csv c spice; do "
                       "cli export schedule --force --format $format 2>/dev/null || exit; done";
  g_autofree char *english = run_in ("C", netlist, script);
  g_autofree char *german = run_in ("de_DE.UTF-8", netlist, script);

  g_assert_nonnull (strstr (english, "<schedule"));
  g_assert_cmpstr (german, ==, english);
}

int
main (int argc, char **argv)
{
  g_setenv ("CLI", CLI_PATH, TRUE);
  g_setenv ("GAINSTAGE_LOCALEDIR", CATALOGUES, TRUE);
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/german/report-is-translated", test_report_is_translated);
  g_test_add_func ("/german/problems-are-translated", test_problems_are_translated);
  g_test_add_data_func ("/german/same-bytes/legal", BLEND, test_files_are_the_same_bytes);
  g_test_add_data_func ("/german/same-bytes/not-legal", CLIPPING, test_files_are_the_same_bytes);
  if (GAIN_HAVE_CVODES)
    g_test_add_data_func ("/german/same-bytes/with-integrators", DECAY, test_files_are_the_same_bytes);

  return g_test_run ();
}
