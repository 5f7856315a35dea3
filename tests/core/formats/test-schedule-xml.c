#include "formats/gain-schedule-xml.h"
#include "gain-test.h"
#include "model/gain-schedule-private.h"
#include "worked-schedule.h"

#define END "</schedule>"

static void
assert_survives_a_round_trip (const GainSchedule *schedule)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *first = gain_test_bytes_to_text (gain_schedule_to_xml (schedule));
  g_autoptr (GainSchedule) copy = worked_schedule_parse (first, &error);

  g_assert_no_error (error);
  g_assert_true (gain_schedule_equal (schedule, copy));

  g_autofree char *second = gain_test_bytes_to_text (gain_schedule_to_xml (copy));

  g_assert_cmpstr (first, ==, second);
}

static void
test_reads_cells_in_any_order (void)
{
  g_autoptr (GainSchedule) schedule = worked_schedule_new (NULL, NULL);
  guint sum = gain_test_net (schedule->source, "s");

  g_assert_true (schedule->program->circuit == schedule->source);
  g_assert_cmpint (gain_schedule_get_weight_code (schedule, sum, 1), ==, 16);
  g_assert_cmpint (gain_schedule_get_const_code (schedule, gain_test_net (schedule->source, "c")), ==, 16);
  g_assert_cmpfloat (schedule->swings[sum].low, ==, -0.3);
  g_assert_cmpint (schedule->budgets[0].terms[0].source, ==, GAIN_SOURCE_DAC_QUANT);
  assert_survives_a_round_trip (schedule);
}

static void
test_reads_sections_in_any_order (void)
{
  g_autoptr (GainSchedule) usual = worked_schedule_new (NULL, NULL);
  g_autofree char *text = worked_schedule_text (NULL);
  const char *netlist = strstr (text, "<netlist");
  const char *quantized = strstr (text, "<quantized");
  const char *budget = strstr (text, "<budget");
  g_autofree char *reversed = g_strdup_printf (
      "%.*s%.*s%.*s%.*s" END, (int) (netlist - text), text, (int) (strstr (text, END) - budget), budget,
      (int) (budget - quantized), quantized, (int) (quantized - netlist), netlist);
  g_autoptr (GainSchedule) schedule = worked_schedule_parse (reversed, NULL);

  g_assert_true (gain_schedule_equal (schedule, usual));
}

static void
test_keeps_all_that_is_optional (void)
{
  static const char *const parts[] = {
    "held-by=\"weight\" held-by-net=\"s\"",
    "zero-point=\"-3\"",
    "zero-point=\"5\"",
    "steady=\"0.01\" width=\"1.5\" found=\"0.02\" found-at=\"1 -0.1\"",
    "band=\"0.004\"",
    "volt-min=\"-INF\"",
    "cause=\"zero-divisor\" other=\"b\"",
    "<witness input=\"b\" value=\"0\"/>",
    "<remedy kind=\"drop-pin\" mode=\"uniform\" net=\"a\"",
    "<proof method=\"affine\" splits=\"0 1 . . .\"/>",
    "code=\"32\" weight=\"0.51\"",
  };
  g_autofree char *text = worked_schedule_text (
      "<mul id='p' a='a' b='b' vref", "<mul held-by='weight' held-by-net='s' id='p' a='a' b='b' vref",
      "<input id='b' scale", "<input id='b' zero-point='-3' scale", "from='s'/>", "from='s' zero-point='5'/>",
      "total=", "steady='0.01' width='1.5' found='0.02' found-at=' 1  -0.1 ' total=", "source='dac-quant'",
      "source='select-flip' band='0.004'", "'-0.3'", "'-INF'", "'32' weight='0.5'", "'32' weight='0.51'", END,
      "<violation kind='domain' net='p'> <witness input='b' value='0'/> <witness input='a' value='1'/> "
      "</violation>"
      "<remedy kind='drop-pin' mode='uniform' net='a'/> <proof method='affine' splits='0 1 . . .'/>" END,
      NULL);
  g_autoptr (GainSchedule) schedule = worked_schedule_parse (text, NULL);
  g_autofree char *written = gain_test_bytes_to_text (gain_schedule_to_xml (schedule));

  for (gsize i = 0; i < G_N_ELEMENTS (parts); i++)
    gain_assert_contains (written, parts[i]);
  assert_survives_a_round_trip (schedule);
}

static void
test_other_wires_make_another_circuit (void)
{
  g_autoptr (GainSchedule) schedule =
      worked_schedule_new ("from='a' code='16'", "from='b' ideal='0.26' code='16'");
  const GainNetlist *circuit = gain_schedule_get_circuit (schedule);

  g_assert_true (circuit != schedule->source);
  g_assert_cmpfloat (gain_netlist_get_weight (circuit, gain_test_net (circuit, "s"), 0), ==, 0.5);
  g_assert_cmpfloat (gain_netlist_get_weight (circuit, gain_test_net (circuit, "s"), 1), ==, 0.26);
  g_assert_cmpfloat (circuit->nets[gain_test_net (circuit, "c")].range.low, ==, 0.25);
  g_assert_cmpfloat (circuit->outputs[0].tolerance, ==, 0.05);
  assert_survives_a_round_trip (schedule);
}

static void
test_names_the_line_of_a_bad_form (void)
{
  static const char *const cases[][3] = {
    { "mode='per-net'", "mode='free'", "worked.xml:1: *free*" },
    { "legal='true'", "", "worked.xml:1: *legal*" },
    { "quantized", "quantised", "worked.xml:1: *<quantized>*" },
    { "code='32'", "code='1.5'", "worked.xml:15: *1.5*" },
    { "<input id='b' scale-log2='-1'", "<input id='b' scale-log2='9999'", "worked.xml:18: *9999*" },
    { "<input id='b' scale", "<input id='b' zero-piont='1' scale", "worked.xml:18: *zero-piont*" },
    { "a='a' b='b' vref", "a='a' b='s' vref", "worked.xml:*loop*" },
    { "total='0.03125'", "total='NaN'", "worked.xml:23: *NaN*" },
    { "total=", "found='1' found-at='1' total=", "worked.xml:23: *found-at*" },
    { "net='s'", "net='t'", "worked.xml:24: *“t”*" },
    { END, "<budget output='y' total='1'/>" END, "worked.xml:26: *two budgets*" },
    { END, "<quantized/>" END, "worked.xml:26: *only one*" },
    { END, "<proof method='affine' splits='2 . .'/>" END, "worked.xml:26: *splits*" },
    { END, "<proof method='affine' splits='0 .'/>" END, "worked.xml:26: *splits*" },
    { END, "<proof method='affine' splits='. 0 .'/>" END, "worked.xml:26: *splits*" },
    { END, "<violation kind='range'><witness input='a' value='1'/></violation>" END, "worked.xml:26: *“b”*" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *text = worked_schedule_text (cases[i][0], cases[i][1], NULL);
      g_autoptr (GError) error = NULL;

      g_assert_null (worked_schedule_parse (text, &error));
      if (!g_pattern_match_simple (cases[i][2], error->message))
        g_error ("“%s” does not match “%s”", error->message, cases[i][2]);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/schedule-xml/reads-cells-in-any-order", test_reads_cells_in_any_order);
  g_test_add_func ("/schedule-xml/reads-sections-in-any-order", test_reads_sections_in_any_order);
  g_test_add_func ("/schedule-xml/keeps-all-that-is-optional", test_keeps_all_that_is_optional);
  g_test_add_func ("/schedule-xml/other-wires-make-another-circuit", test_other_wires_make_another_circuit);
  g_test_add_func ("/schedule-xml/names-the-line-of-a-bad-form", test_names_the_line_of_a_bad_form);
  return g_test_run ();
}
