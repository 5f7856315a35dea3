#include "formats/gain-csv-private.h"
#include "formats/gain-ranges-csv-private.h"
#include "formats/gain-samples-csv-private.h"
#include "model/gain-netlist-builder-private.h"

#include <string.h>

static GainNetlist *
netlist_with_inputs (const char *first, const char *second)
{
  g_autoptr (GainNetlistBuilder) builder = gain_netlist_builder_new ("test");

  gain_netlist_builder_add_input (builder, first, -1, 1);
  if (second != NULL)
    gain_netlist_builder_add_input (builder, second, -1, 1);
  gain_netlist_builder_add_output (builder, first, first, 0);
  return gain_netlist_builder_finish (builder, NULL);
}

static GainSamples *
read_csv (const GainNetlist *netlist, const char *text, const char *encoding, GError **error)
{
  gsize size = 0;
  char *encoded = g_convert (text, -1, encoding, "UTF-8", NULL, &size, NULL);
  g_autoptr (GBytes) csv = g_bytes_new_take (encoded, size);

  return gain_samples_new_from_csv (csv, "s.csv", netlist, error);
}

static void
assert_reads (const GainNetlist *netlist, const char *text, const char *encoding)
{
  static const double expected[] = { 0.5, -0.25, 1, 0.001 };
  g_autoptr (GError) error = NULL;
  g_autoptr (GainSamples) samples = read_csv (netlist, text, encoding, &error);

  g_assert_no_error (error);
  g_assert_cmpmem (samples->values->data, samples->values->len * sizeof (double), expected, sizeof expected);
}

static void
test_reads_tables_as_people_save_them (void)
{
  static const char *const tables[] = {
    "a,é\n0.5,-0.25\n1,0.001\n",
    "a;é\r\n0,5;-0,25\r\n1;1E-03",
    "a\té\r0,5\t-0.25\r1\t0.001\r",
    "Run 3, of a; with \"notes\"\n\n É , time, A \n -0.25, 0, 0.5\n,,\n\n0.001,1,+1,\n\n",
    "sep=;\n\"a\";\"note\";\"é\"\n\"0,5\";\"two\nlines; \"\"quoted\"\"\";-0,25\n1;;0,001\n",
    "a,é\n\"0,5\",\"-0,25\"\n1,\"0,001\"\n",
    "a|é\n0.5|-0.25\n1|0.001\n",
    "# a,é\n5.0e-01,-2.5e-01\n1.0e+00,1.0e-03\n",
    "a,é\n0.5\u00a0,\u00a0-0.25\n1.000,0.001\n",
  };
  static const char *const encodings[] = { "UTF-8", "ISO-8859-1", "UTF-16", "UTF-16LE", "UTF-16BE" };
  g_autoptr (GainNetlist) netlist = netlist_with_inputs ("a", "é");

  for (gsize i = 0; i < G_N_ELEMENTS (tables); i++)
    for (gsize k = 0; k < G_N_ELEMENTS (encodings); k++)
      assert_reads (netlist, tables[i], encodings[k]);
  assert_reads (netlist,
                "\xef\xbb\xbf"
                "a,é\n0.5,−0.25\n1,0.001\n",
                "UTF-8");
  assert_reads (netlist, "a,e\u0301\n０．５,－０．２５\n1,0.001\n", "UTF-8");
  assert_reads (netlist, "a,é\n0.5,–0.25\n1,0.001\n", "WINDOWS-1252");
}

static void
test_reads_thousands_that_are_parted (void)
{
  static const struct
  {
    const char *table;
    double value;
  } cases[] = {
    { "x\n-1,250.5", -1250.5 }, { "x\n1.250,5", 1250.5 },    { "x\n1\u202f250,5", 1250.5 },
    { "x\n1'250", 1250 },       { "x\n1,250,000", 1250000 }, { "x\n1.250", 1.25 },
    { "x\n1,250", 1.25 },       { "x\n1.250E+03", 1250 },
  };
  g_autoptr (GainNetlist) netlist = netlist_with_inputs ("x", NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (GainSamples) samples = read_csv (netlist, cases[i].table, "UTF-8", &error);

      g_assert_no_error (error);
      g_assert_cmpfloat (gain_samples_get_row (samples, 0)[0], ==, cases[i].value);
    }
}

static void
test_guards_what_a_spreadsheet_would_convert (void)
{
  static const char *const cases[][2] = {
    { "0", "'0" },       { "007", "'007" }, { "1e5", "'1e5" }, { "3/4", "'3/4" }, { "True", "'True" },
    { "'007", "''007" }, { "-x", "'-x" },   { "e5", "e5" },    { "2x", "2x" },    { "'x", "'x" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GString) csv = g_string_new (NULL);

      gain_csv_append_text (csv, cases[i][0]);
      g_assert_cmpstr (csv->str, ==, cases[i][1]);
      g_assert_cmpstr (gain_csv_unguard (csv->str), ==, cases[i][0]);
    }
}

static void
test_reads_ranges_as_it_reads_samples (void)
{
  static const char *const tables[] = {
    "input,min,max\n0,-0.5,1250.5\n",
    "Ranges\r\nMax;Min;Name\r\n1.250,5;−0,5;'0\r\n",
    "input,min,max\n0,\"-0,5\",\"1250,5\"\n",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (tables); i++)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (GBytes) csv = g_bytes_new_static (tables[i], strlen (tables[i]));
      g_autofree GainInterval *range =
          gain_ranges_from_csv (csv, "r.csv", (const char *[]){ "0", NULL }, &error);

      g_assert_no_error (error);
      g_assert_cmpfloat (range->low, ==, -0.5);
      g_assert_cmpfloat (range->high, ==, 1250.5);
    }
}

static void
test_names_what_ranges_lack (void)
{
  static const char table[] = "input,min\nx,0\n";
  g_autoptr (GBytes) csv = g_bytes_new_static (table, strlen (table));
  g_autoptr (GError) error = NULL;
  g_autofree GainInterval *range = gain_ranges_from_csv (csv, "r.csv", (const char *[]){ "x", NULL }, &error);

  g_assert_null (range);
  g_assert_cmpstr (error->message, ==, "r.csv:1: a table of ranges needs both “min” and “max”");
}

static void
test_reads_decimal_commas_in_one_column (void)
{
  g_autoptr (GainNetlist) netlist = netlist_with_inputs ("x", NULL);

  assert_reads (netlist, "x\n0,5\n-0,25\n1\n0,001\n", "UTF-8");
  assert_reads (netlist, "x,t\n0.5,0\n-0.25,1\n1,2\n0.001,3\n", "UTF-8");
}

static void
test_keeps_names_that_differ_in_case_apart (void)
{
  g_autoptr (GainNetlist) netlist = netlist_with_inputs ("a", "A");

  assert_reads (netlist, "A,a\n-0.25,0.5\n0.001,1\n", "UTF-8");
}

static void
test_names_the_line_and_the_cause (void)
{
  static const char *const cases[][2] = {
    { "", "s.csv:1: no column is headed “a”*" },
    { "title\na,c\n1,2\n", "s.csv:2: no column is headed “b”*" },
    { "a,b,a\n1,2,3\n", "s.csv:1: two columns are headed “a”" },
    { "a,b\n", "s.csv:1: there are no samples*" },
    { "a,b\r\n\r\n1,2x\r\n", "s.csv:3: “2x” is not a finite number*" },
    { "a,b\n1,nan\n", "s.csv:2: “nan” is not a finite number*" },
    { "a,b\n1\n", "s.csv:2: there is no value for “b”" },
    { "a,b\n0,5,0,25\n", "s.csv:2: this row has more columns*" },
    { "a,b\n\"1,250\",0\n", "s.csv:2: the comma in “1,250”*" },
    { "a;b\n1.250;0\n0,5;0\n", "s.csv:2: the point in “1.250”*" },
    { "a\tb\n0.5\t0\n1,250\t0\n", "s.csv:3: the comma in “1,250”*" },
    { "a;b\n10²;0\n", "s.csv:2: “10²” is not a finite number*" },
    { "a;b\n1 2;0\n", "s.csv:2: “1 2” is not a finite number*" },
    { "a,b\n1,1e-400\n", "s.csv:2: “1e-400” is out of range" },
    { "a,b,note\n1,2,\"big\n3,4,\n5,6,\"small\n", "s.csv:2: a quotation mark*" },
    { "a,b\n1,2\n\"1,2\n3,4\n", "s.csv:3: a quotation mark*" },
  };
  g_autoptr (GainNetlist) netlist = netlist_with_inputs ("a", "b");

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (read_csv (netlist, cases[i][0], "UTF-8", &error));
      g_assert_error (error, GAIN_ERROR, GAIN_ERROR_PARSE);
      g_test_message ("%s", error->message);
      g_assert_true (g_pattern_match_simple (cases[i][1], error->message));
    }
}

static void
test_writes_names_as_distinct_text (void)
{
  static const char expected[] = "'=1+1,'=1+1_,\"x \"\"y\"\"\",'=1+1.exact,'=1+1.error,clips,out-of-range\n"
                                 "0.75,0.5,2,0.5,0.25,0,1\n";
  g_autoptr (GainNetlist) netlist = netlist_with_inputs ("=1+1", "x \"y\"");
  g_autoptr (GainSamples) samples = read_csv (netlist, "'=1+1,\"x \"\"y\"\"\"\n0.5,2\n", "UTF-8", NULL);
  GainSampleRun run = {
    .n_rows = 1,
    .statuses = &(GainSampleStatus){ GAIN_NO_NET, 1 },
    .decoded = (double[]){ 0.75 },
    .exact = (double[]){ 0.5 },
  };
  g_autoptr (GBytes) csv = gain_sample_run_to_csv (&run, samples, netlist);

  g_assert_cmpmem (g_bytes_get_data (csv, NULL), g_bytes_get_size (csv), expected, strlen (expected));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/csv/reads-tables-as-people-save-them", test_reads_tables_as_people_save_them);
  g_test_add_func ("/csv/reads-decimal-commas-in-one-column", test_reads_decimal_commas_in_one_column);
  g_test_add_func ("/csv/keeps-names-that-differ-in-case-apart", test_keeps_names_that_differ_in_case_apart);
  g_test_add_func ("/csv/names-the-line-and-the-cause", test_names_the_line_and_the_cause);
  g_test_add_func ("/csv/writes-names-as-distinct-text", test_writes_names_as_distinct_text);
  g_test_add_func ("/csv/reads-thousands-that-are-parted", test_reads_thousands_that_are_parted);
  g_test_add_func ("/csv/reads-ranges-as-it-reads-samples", test_reads_ranges_as_it_reads_samples);
  g_test_add_func ("/csv/guards-what-a-spreadsheet-would-convert",
                   test_guards_what_a_spreadsheet_would_convert);
  g_test_add_func ("/csv/names-what-ranges-lack", test_names_what_ranges_lack);
  return g_test_run ();
}
