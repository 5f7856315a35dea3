#include "formats/gain-export.h"
#include "solving.h"

#include <cairo.h>
#include <gio/gio.h>
#include <libxml/parser.h>

/* Fontconfig keeps its patterns until exit, behind offsets that LeakSanitizer cannot follow. */
const char *__lsan_default_suppressions (void);

const char *
__lsan_default_suppressions (void)
{
  return "leak:libfontconfig";
}

static GainSchedule *
solve (const char *cells_xml, GainSolveFlags flags)
{
  return solve_cells (cells_xml, gain_test_target ("board12", NULL), GAIN_MODE_PER_CHANNEL, flags);
}

static GainSchedule *
solve_square (void)
{
  return solve ("<input id='&lt;b&gt;&amp;%s' min='-1' max='1'/>"
                "<mul id='square' a='&lt;b&gt;&amp;%s' b='&lt;b&gt;&amp;%s'/>"
                "<output id='y' from='square'/>",
                0);
}

/* A made-up schedule, too long to be worth solving. */
static GainSchedule *
make_chain (guint length)
{
  g_autoptr (GString) xml = g_string_new ("<input id='n0' min='-1' max='1'/>");
  g_autoptr (GainTarget) target = gain_test_target ("board12", NULL);
  g_autoptr (GainNetlist) netlist = NULL;

  for (guint i = 1; i < length; i++)
    g_string_append_printf (xml, "<gain id='n%u' from='n%u' weight='1'/>", i, i - 1);
  g_string_append_printf (xml, "<output id='y' from='n%u'/>", length - 1);
  netlist = gain_test_netlist (xml->str);
  return gain_schedule_new (netlist, gain_program_new (netlist, target), GAIN_MODE_PER_CHANNEL);
}

static GBytes *
export_as (GainSchedule *schedule, const char *format, const char *lens)
{
  g_autoptr (GError) error = NULL;
  GBytes *bytes = gain_schedule_export (schedule, format, lens, GAIN_EXPORT_DEFAULT, &error);

  g_assert_no_error (error);
  return bytes;
}

/* The report's text, as Poppler reads it. */
static char *
read_report (GainSchedule *schedule)
{
  g_autoptr (GBytes) pdf = export_as (schedule, "pdf", NULL);
  g_autoptr (GError) error = NULL;
  g_autoptr (GSubprocess) reader =
      g_subprocess_new (G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE, &error, "pdftotext",
                        "-enc", "UTF-8", "-raw", "-", "-", NULL);
  GBytes *text = NULL;

  g_assert_no_error (error);
  g_subprocess_communicate (reader, pdf, NULL, &text, NULL, &error);
  g_assert_no_error (error);
  g_assert_true (g_subprocess_get_successful (reader));
  return gain_test_bytes_to_text (text);
}

static guint
count_pages (const char *text)
{
  guint n_pages = 0;

  for (const char *c = text; *c != '\0'; c++)
    n_pages += *c == '\f';
  return n_pages;
}

static cairo_status_t
read_stream (void *stream, unsigned char *data, unsigned int length)
{
  return g_input_stream_read (stream, data, length, NULL, NULL) == (gssize) length ? CAIRO_STATUS_SUCCESS
                                                                                   : CAIRO_STATUS_READ_ERROR;
}

static void
test_lenses_differ (gconstpointer format)
{
  g_autoptr (GainSchedule) schedule = solve_square ();
  g_autoptr (GBytes) plain = export_as (schedule, format, NULL);
  g_autoptr (GBytes) exponent = export_as (schedule, format, "exponent");
  g_autoptr (GBytes) headroom = export_as (schedule, format, "headroom");
  g_autoptr (GBytes) shares = export_as (schedule, format, "error");
  g_autoptr (GError) error = NULL;

  g_assert_true (g_bytes_equal (plain, exponent));
  g_assert_false (g_bytes_equal (exponent, headroom));
  g_assert_false (g_bytes_equal (headroom, shares));
  g_assert_null (gain_schedule_export (schedule, format, "fisheye", GAIN_EXPORT_DEFAULT, &error));
  g_assert_error (error, GAIN_ERROR, GAIN_ERROR_NOT_FOUND);
}

static void
test_huge_pictures_are_bounded (void)
{
  g_autoptr (GainSchedule) schedule = make_chain (5000);
  g_autoptr (GBytes) svg = export_as (schedule, "svg", NULL);
  g_autoptr (GBytes) again = export_as (schedule, "svg", NULL);
  g_autoptr (GBytes) png = export_as (schedule, "png", NULL);
  g_autoptr (GInputStream) stream = g_memory_input_stream_new_from_bytes (png);
  cairo_surface_t *image = cairo_image_surface_create_from_png_stream (read_stream, stream);
  xmlDoc *document =
      xmlReadMemory (g_bytes_get_data (svg, NULL), (int) g_bytes_get_size (svg), NULL, NULL, 0);

  g_assert_cmpint (cairo_surface_status (image), ==, CAIRO_STATUS_SUCCESS);
  g_assert_cmpint (cairo_image_surface_get_width (image), <=, 8192);
  g_assert_nonnull (document);
  g_assert_cmpstr ((const char *) xmlDocGetRootElement (document)->name, ==, "svg");
  g_assert_cmpuint (g_bytes_get_size (svg), <, 500000);
  g_assert_true (g_bytes_equal (svg, again));
  xmlFreeDoc (document);
  cairo_surface_destroy (image);
}

static void
test_report_is_complete (void)
{
  const char *parts[] = { "Legal. Proven", "assumptions",   "Target: board12", "Graph", "Error budgets",
                          "(simulated)",   "Level diagram", "Proven swing",    "<b>&%s" };
  g_autoptr (GainSchedule) schedule = solve_square ();
  g_autofree char *text = read_report (schedule);
  g_autofree char *last_page = g_strdup_printf ("Page %u of %u", count_pages (text), count_pages (text));

  for (guint i = 0; i < G_N_ELEMENTS (parts); i++)
    gain_assert_contains (text, parts[i]);
  gain_assert_contains (text, last_page);
}

static void
test_report_rounds_bounds_up (void)
{
  g_autoptr (GainSchedule) schedule = solve_square ();
  g_autofree char *text = NULL;

  schedule->budgets[0].total = 0.123401;
  text = read_report (schedule);
  gain_assert_contains (text, "y 0.1235");
}

/* A made-up schedule: x' = −x for 4 units of 2 ms each. */
static void
test_simulated_report (void)
{
  g_autoptr (GainNetlist) netlist =
      gain_test_netlist ("<run duration='4'/><integrate id='x' initial='1'>"
                         "<term from='x' weight='-1'/></integrate><output id='y' from='x'/>");
  g_autoptr (GainTarget) target = gain_test_target ("board12", NULL);
  g_autoptr (GainSchedule) schedule =
      gain_schedule_new (netlist, gain_program_new (netlist, target), GAIN_MODE_PER_CHANNEL);
  const char *parts[] = { "Legal as simulated", "Simulated swing", "Simulated error", "is 2 ms",
                          "takes 8 ms",         "x 1000/s 77 1" };
  g_autofree char *text = NULL;

  schedule->legal = schedule->simulated = true;
  schedule->program->time_scale = 0.002;
  schedule->program->rates[0] = 1000;
  schedule->program->level_codes[0] = 77;
  text = read_report (schedule);

  for (guint i = 0; i < G_N_ELEMENTS (parts); i++)
    gain_assert_contains (text, parts[i]);
  g_assert_false (g_regex_match_simple ("(?i)proven|proof", text, 0, 0));
}

static void
test_report_repeats (void)
{
  g_autoptr (GainSchedule) schedule = solve_square ();
  g_autoptr (GBytes) first = export_as (schedule, "pdf", NULL);
  g_autoptr (GBytes) second = export_as (schedule, "pdf", NULL);
  const char *data = g_bytes_get_data (first, NULL);
  const char key[] = "/CreationDate";

  g_assert_true (g_bytes_equal (first, second));
  for (gsize i = 0; i + strlen (key) <= g_bytes_get_size (first); i++)
    g_assert_true (memcmp (data + i, key, strlen (key)) != 0);
}

static void
test_illegal_report_claims_nothing (void)
{
  g_autoptr (GainSchedule) schedule =
      solve ("<input id='x' min='-1' max='1'/><input id='z' min='-1' max='1'/>"
             "<div id='ratio' a='x' b='z'/><output id='y' from='ratio'/>",
             0);
  g_autofree char *text = read_report (schedule);

  gain_assert_contains (text, "Not legal");
  gain_assert_contains (text, "Problems");
  g_assert_null (strstr (text, "Proven"));
  g_assert_null (strstr (text, "(proven)"));
}

static void
test_rewritten_report (void)
{
  g_autoptr (GainSchedule) schedule = solve (
      "<input id='x' min='100' max='101'/><gain id='g' from='x' weight='0.5'/><output id='y' from='g'/>",
      GAIN_SOLVE_REWRITE);
  g_autofree char *text = read_report (schedule);

  g_assert_nonnull (schedule->origins);
  gain_assert_contains (text, "Rewritten nets");
}

static void
test_huge_report_says_what_is_left_out (void)
{
  g_autoptr (GainSchedule) schedule = make_chain (5000);
  g_autofree char *text = read_report (schedule);

  g_assert_cmpuint (count_pages (text), <, 25);
  gain_assert_contains (text, "too large for a page");
  gain_assert_contains (text, "4800 more rows are left out");
  gain_assert_contains (text, "The first 4968 nets of the path are left out");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_data_func ("/pictures/svg/repeats-and-follows-the-lens", "svg", test_lenses_differ);
  g_test_add_data_func ("/pictures/png/repeats-and-follows-the-lens", "png", test_lenses_differ);
  g_test_add_func ("/pictures/huge-ones-are-bounded", test_huge_pictures_are_bounded);
  g_test_add_func ("/pdf/has-every-section-and-page-numbers", test_report_is_complete);
  g_test_add_func ("/pdf/rounds-bounds-up", test_report_rounds_bounds_up);
  g_test_add_func ("/pdf/has-the-same-bytes-every-time", test_report_repeats);
  g_test_add_func ("/pdf/claims-no-proof-of-an-illegal-schedule", test_illegal_report_claims_nothing);
  g_test_add_func ("/pdf/gives-a-simulated-run-and-claims-no-proof", test_simulated_report);
  g_test_add_func ("/pdf/lists-rewritten-nets", test_rewritten_report);
  g_test_add_func ("/pdf/says-what-it-leaves-out", test_huge_report_says_what_is_left_out);
  return g_test_run ();
}
