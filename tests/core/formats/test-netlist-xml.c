#include "gain-test-random.h"

#include <locale.h>

#define A "<input id='a' min='-1' max='1'/>"
#define Y "<output id='y' from='a'/>"
#define LINE_2(cells) "<netlist>" A Y "\n" cells "</netlist>"

static GainNetlist *
parse (const char *xml, gsize length, GError **error)
{
  g_autoptr (GBytes) bytes = g_bytes_new (xml, length);

  return gain_netlist_new_from_bytes (bytes, "f.xml", error);
}

static void
assert_refused (const char *xml, const char *message)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (parse (xml, strlen (xml), &error));
  gain_assert_contains (error->message, message);
}

static void
test_names_the_line_and_the_cause (void)
{
  assert_refused (LINE_2 ("<gain id='g' from='a' weight='0,5'/>"),
                  "f.xml:2: weight of <gain>: “0,5” is not a number");
  assert_refused (LINE_2 ("<gain id='g' from='a' weight='1e999'/>"), "“1e999” is out of range");
  assert_refused (LINE_2 ("<gain id='g' from='a' weight='nan'/>"), "“nan” is not a finite number");
  assert_refused (LINE_2 ("<gain id='g' from='a' weight='2x'/>"), "“2x” is not a finite number");
  assert_refused (LINE_2 ("<gain id='g'\nfrom='a' wieght='2'/>"),
                  "f.xml:2: <gain> has no attribute “wieght”; did you mean “weight”?");
  assert_refused (LINE_2 ("<gain id='g' form='a'/>"), "did you mean “from”?");
  assert_refused (LINE_2 ("<gain id='g' from='h'/><exp id='h' from='g'/>"), "g → h → g");
  assert_refused (LINE_2 ("<gain id='g' from='h'/>"), "f.xml:2: “g” reads “h”");
  assert_refused (LINE_2 (A), "f.xml:2: two nets are named “a”");
  assert_refused (LINE_2 ("<sum id='s'/>"), "f.xml:2: sum “s” has no terms");
  assert_refused (LINE_2 ("<input id='b' min='2' max='1'/>"), "above its max");
  assert_refused (LINE_2 ("<output id='z' from='a' tolerance='0'/>"), "must be above zero");
  assert_refused (LINE_2 ("<exp id='e' from='a' pin-log2='0.5'/>"), "not a whole number");
  assert_refused (LINE_2 ("<integrate id='x'/>"), "f.xml:2: integrator “x” has no terms");
  assert_refused (LINE_2 ("<sum id='s'>"), "f.xml:2: not well-formed");
  assert_refused ("<netlist>" A "</netlist>", "no output");
  assert_refused ("", "empty");
}

static void
test_refuses_references_to_other_files (void)
{
  assert_refused ("<!DOCTYPE netlist SYSTEM 'absent.dtd'>" LINE_2 (""), "refers to another file");
  assert_refused ("<!DOCTYPE netlist [<!ENTITY e SYSTEM 'absent.txt'>]>" LINE_2 ("&e;"),
                  "refers to another file");
  assert_refused ("<!DOCTYPE netlist [<!ENTITY % e SYSTEM 'absent.dtd'>%e;]>" LINE_2 (""),
                  "refers to another file");
}

static void
test_warns_of_unknown_elements_and_unused_nets (void)
{
  g_autoptr (GainNetlist) netlist =
      gain_test_netlist (A Y "<note x='1'><sum/></note>\n<const id='k' value='1'/>");

  g_assert_cmpuint (g_strv_length (netlist->warnings), ==, 2);
  gain_assert_contains (netlist->warnings[0], "test.xml:1: warning: <note>");
  gain_assert_contains (netlist->warnings[1], "test.xml:2: warning: net “k” is unused");
}

static void
test_warns_of_text_that_has_no_effect (void)
{
  g_autoptr (GainNetlist) netlist =
      gain_test_netlist (A "\n<gain id='g' from='a' weight='1'>0.5 &amp; more</gain>\n\nstray\n\n<output "
                           "id='y' from='g'> </output>");

  g_assert_cmpuint (g_strv_length (netlist->warnings), ==, 2);
  gain_assert_contains (netlist->warnings[0], "test.xml:2: warning: the text within <gain>");
  gain_assert_contains (netlist->warnings[1], "test.xml:4: warning: the text within <netlist>");
}

static void
test_reads_any_encoding (void)
{
  const char *const encodings[][2] = { { "UTF-8", "\xef\xbb\xbf" }, { "UTF-16", "" }, { "ISO-8859-1", "" } };
  g_autoptr (GainNetlist) clean = gain_test_netlist ("<const id='µ' value='0.5'/><output id='y' from='µ'/>");

  for (gsize i = 0; i < G_N_ELEMENTS (encodings); i++)
    {
      gsize length;
      g_autofree char *text =
          g_strdup_printf ("%s<?xml version='1.0' encoding='%s'?>\r\n<netlist name='test'><!-- c -->\r\n"
                           "<const id='µ' value=' 0.5 '/><output id='y' from='µ'/></netlist>",
                           encodings[i][1], encodings[i][0]);
      g_autofree char *xml = g_convert (text, -1, encodings[i][0], "UTF-8", NULL, &length, NULL);
      g_autoptr (GainNetlist) netlist = parse (xml, length, NULL);

      g_assert_true (gain_netlist_equal (netlist, clean));
    }
}

static void
test_reads_what_editors_leave (void)
{
  static const char *const files[] = {
    "\ufeff<?xml version='1.0' encoding='ISO-8859-1'?><netlist name='test'><const id='µ' value='-0.5'/>",
    "\ufeff\r\n<?xml version='1.0'?><netlist name='test'><const id='µ' value='-0.5'/>",
    "<netlist name='test'><setup rewrite='False'/><const id='µ' value='−0.5\u00a0'/>",
  };
  g_autoptr (GainNetlist) clean = gain_test_netlist ("<const id='µ' value='-0.5'/><output id='y' from='µ'/>");

  for (gsize i = 0; i < G_N_ELEMENTS (files); i++)
    {
      g_autofree char *xml = g_strconcat (files[i], "<output id='y' from='µ'/></netlist>", NULL);
      g_autoptr (GError) error = NULL;
      g_autoptr (GainNetlist) netlist = parse (xml, strlen (xml), &error);

      g_assert_no_error (error);
      g_assert_true (gain_netlist_equal (netlist, clean));
    }
}

static void
test_counts_lines_that_end_in_cr (void)
{
  static const char *const encodings[] = { "UTF-8", "UTF-16LE", "UTF-16BE" };

  for (guint k = 0; k < G_N_ELEMENTS (encodings); k++)
    {
      gsize length = 0;
      /* In UTF-16, one byte of the č is that of a CR. */
      g_autofree char *xml = g_convert ("\ufeff<netlist>\r\r<č/><const id='k'/>\r</netlist>\r", -1,
                                        encodings[k], "UTF-8", NULL, &length, NULL);
      g_autoptr (GError) error = NULL;

      g_assert_null (parse (xml, length, &error));
      gain_assert_contains (error->message, ":3: <const>");
    }
}

static void
assert_round_trip (const GainNetlist *netlist, const GainTarget *target)
{
  g_autoptr (GBytes) netlist_xml = gain_netlist_to_xml (netlist);
  g_autoptr (GBytes) target_xml = gain_target_to_xml (target);
  g_autoptr (GainNetlist) read_netlist = gain_netlist_new_from_bytes (netlist_xml, "n.xml", NULL);
  g_autoptr (GainTarget) read_target = gain_target_new_from_bytes (target_xml, "t.xml", NULL);

  g_assert_true (gain_netlist_equal (netlist, read_netlist));
  g_assert_true (gain_target_equal (target, read_target));
}

static void
test_round_trips_in_a_german_locale (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  if (setlocale (LC_NUMERIC, "de_DE.UTF-8") == NULL)
    g_test_skip ("There is no German locale, so the round trips ran in the C locale");
  for (guint i = 0; i < 200; i++)
    {
      g_autoptr (GainNetlist) netlist = gain_test_random_netlist (random, i % 30);
      g_autoptr (GainTarget) target = gain_test_random_target (random);

      assert_round_trip (netlist, target);
    }
  setlocale (LC_NUMERIC, "C");
}

static void
test_keeps_odd_names (void)
{
  g_autoptr (GainNetlist) netlist =
      gain_test_netlist (A Y "<exp id='A' from='a'/><exp id='&lt;b> &amp;\"Δθ&#10;' from='A'/>");
  g_autoptr (GainTarget) target = gain_test_target ("ideal", "fabric.kinds=sum integrate", NULL);

  g_assert_cmpuint (gain_test_net (netlist, "<b> &\"Δθ\n"), ==, 2);
  assert_round_trip (netlist, target);
}

static void
test_sorts_a_long_chain (void)
{
  g_autoptr (GString) cells = g_string_new ("<output id='y' from='n100000'/>");
  g_autoptr (GainNetlist) netlist = NULL;

  for (int i = 100000; i > 0; i--)
    g_string_append_printf (cells, "<gain id='n%d' from='n%d'/>\n", i, i - 1);
  g_string_append (cells, "<input id='n0' min='0' max='1'/>");
  netlist = gain_test_netlist (cells->str);

  g_assert_cmpuint (netlist->nets[0].line, ==, 100001);
  g_assert_cmpuint (gain_test_net (netlist, "n777"), ==, 777);
  g_assert_cmpuint (netlist->readers[netlist->first_reader[777]], ==, 778);
  g_assert_cmpuint (netlist->outputs[0].net, ==, 100000);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/formats/netlist-xml/names-the-line-and-the-cause", test_names_the_line_and_the_cause);
  g_test_add_func ("/formats/netlist-xml/refuses-references-to-other-files",
                   test_refuses_references_to_other_files);
  g_test_add_func ("/formats/netlist-xml/warns-of-unknown-elements-and-unused-nets",
                   test_warns_of_unknown_elements_and_unused_nets);
  g_test_add_func ("/formats/netlist-xml/warns-of-text-that-has-no-effect",
                   test_warns_of_text_that_has_no_effect);
  g_test_add_func ("/formats/netlist-xml/reads-any-encoding", test_reads_any_encoding);
  g_test_add_func ("/formats/netlist-xml/round-trips-in-a-german-locale",
                   test_round_trips_in_a_german_locale);
  g_test_add_func ("/formats/netlist-xml/keeps-odd-names", test_keeps_odd_names);
  g_test_add_func ("/formats/netlist-xml/sorts-a-long-chain", test_sorts_a_long_chain);
  g_test_add_func ("/formats/netlist-xml/reads-what-editors-leave", test_reads_what_editors_leave);
  g_test_add_func ("/formats/netlist-xml/counts-lines-that-end-in-cr", test_counts_lines_that_end_in_cr);
  return g_test_run ();
}
