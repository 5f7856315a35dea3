#include "gain-test.h"
#include "model/gain-target-option-private.h"

static const char chip[] = "<target version='1' name='chip'>\n"
                           "<rails low='0' high='2' headroom='0.5'/>\n"
                           "<scale min-log2='-4' max-log2='4'/>\n"
                           "<weights bits='4' max='1.75'/>\n"
                           "<reference volts='0.3 0.25 1'/>\n"
                           "<dac bits='3' channels='2'/><adc bits='4' channels='1'/>\n"
                           "<fabric cells='9' multipliers='1' fan-in='2'/>\n"
                           "<errors offset='0.25' noise='0.125'/>\n"
                           "</target>";

static GainTarget *
read_changed (const char *find, const char *replacement, GError **error)
{
  GString *text = g_string_new (chip);
  g_autoptr (GBytes) bytes = NULL;

  g_assert_cmpuint (g_string_replace (text, find, replacement, 1), ==, 1);
  bytes = g_string_free_to_bytes (text);
  return gain_target_new_from_bytes (bytes, "chip.xml", error);
}

static void
test_derives_the_steps (void)
{
  g_autoptr (GainTarget) target = read_changed ("chip", "chip", NULL);

  g_assert_cmpint (target->mode, ==, GAIN_MODE_PER_NET);
  g_assert_cmpfloat (target->half_span_volts, ==, 0.5);
  g_assert_cmpfloat (target->dac_step_volts, ==, 0.125);
  g_assert_cmpfloat (target->adc_step_volts, ==, 0.0625);
  g_assert_cmpfloat (target->weight_step, ==, 0.25);
  g_assert_cmpfloat (target->added_volts, ==, 1);
  g_assert_cmpuint (target->n_references, ==, 2);
  g_assert_cmpint (target->reference_log2[0], ==, -2);
}

static void
test_names_the_line_and_the_cause (void)
{
  static const char *const cases[][4] = {
    { "high='2'", "high='-2'", "chip.xml:2: ", "rail" },
    { "headroom='0.5'", "headroom='0,5'", "chip.xml:2: ", "0,5" },
    { "max-log2='4'", "max-log2='-5'", "chip.xml:3: ", "exponent" },
    { "bits='4' max", "bist='4' max", "chip.xml:4: ", "bist" },
    { "0.25 1", "0.25 nan", "chip.xml:5: ", "nan" },
    { "bits='3'", "bits='99'", "chip.xml:6: ", "99" },
    { "fan-in='2'", "fan-in='2' kinds='sine'", "chip.xml:7: ", "sine" },
  };

  for (guint k = 0; k < G_N_ELEMENTS (cases); k++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (read_changed (cases[k][0], cases[k][1], &error));
      gain_assert_contains (error->message, cases[k][2]);
      gain_assert_contains (error->message, cases[k][3]);
    }
}

static void
test_keeps_its_warning_when_tuned (void)
{
  g_autoptr (GainTarget) target = read_changed ("<errors", "<erors", NULL);
  g_autoptr (GainTarget) tuned = gain_target_with_option (target, "dac.bits", "8", NULL);

  gain_assert_contains (gain_target_get_warnings (tuned)[0], "erors");
}

static void
test_judges_settings_together (void)
{
  const char *const both[] = { "rails.low=5", "rails.high=9", NULL };
  g_autoptr (GainTarget) target = read_changed ("chip", "chip", NULL);
  g_autoptr (GainTarget) moved = gain_target_with_settings (target, both, NULL);
  g_autoptr (GError) error = NULL;

  g_assert_cmpfloat (moved->half_span_volts, ==, 1);
  g_assert_null (gain_target_with_option (target, "rails.low", "5", &error));
  g_assert_error (error, GAIN_ERROR, GAIN_ERROR_INVALID);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/formats/target/derives-the-steps", test_derives_the_steps);
  g_test_add_func ("/formats/target/names-the-line-and-the-cause", test_names_the_line_and_the_cause);
  g_test_add_func ("/formats/target/keeps-its-warning-when-tuned", test_keeps_its_warning_when_tuned);
  g_test_add_func ("/formats/target/judges-settings-together", test_judges_settings_together);
  return g_test_run ();
}
