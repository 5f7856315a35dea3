#include "gain-test.h"
#include "model/gain-quant.h"
#include "model/gain-schedule-private.h"

#include <dlfcn.h>

/* H is 1 V, so a DAC step is 1/128 V and an ADC step 1/8 V; a weight's step is 1/64. */
static GainSchedule *
make_schedule (int a_log2)
{
  g_autoptr (GainNetlist) netlist =
      gain_test_netlist ("<input id='a' min='0' max='0'/><input id='b' min='1' max='2'/>"
                         "<sum id='s'><term from='a'/><term from='b'/></sum><output id='y' from='s'/>");
  g_autoptr (GainTarget) target =
      gain_test_target ("sky130-fpaa", "rails.high=2", "rails.headroom=1", "adc.bits=4", NULL);
  GainProgram *program = gain_program_new (netlist, target);

  program->scale_log2[0] = a_log2;
  program->scale_log2[2] = -2;
  program->level_codes[1] = -100;
  return gain_schedule_new (netlist, program, GAIN_MODE_PER_CHANNEL);
}

static void
test_outlives_its_producer_in_another_object (void)
{
  GainSchedule *schedule = make_schedule (-3);
  void *consumer = dlopen (g_getenv ("GAIN_QUANT_CONSUMER"), RTLD_NOW);
  void (*take) (const void *);
  double (*decode) (int, int);
  g_autoptr (GainQuant) copy = NULL;
  GainQuant *quant;
  GainQuantDesc desc;

  g_assert_nonnull (consumer);
  take = (void (*) (const void *)) dlsym (consumer, "consumer_take");
  decode = (double (*) (int, int)) dlsym (consumer, "consumer_decode");
  g_assert_true (take != NULL && decode != NULL);

  g_assert_true (gain_schedule_dup_dac_quant (schedule, &quant, NULL));
  gain_quant_borrow (quant, &desc);
  take (&desc);
  g_assert_true (gain_quant_desc_copy_out (&desc, (uint64_t[]){ 2 }, 1, &copy, NULL));
  gain_quant_unref (quant);
  gain_schedule_unref (schedule);

  g_assert_cmpfloat (decode (0, 16), ==, 1);
  g_assert_cmpfloat (decode (1, 28), ==, 1);
  gain_quant_borrow (copy, &desc);
  g_assert_cmpfloat (desc.scales[1], ==, 1.0 / 128);
  g_assert_cmpint (desc.zero_points[1], ==, -100);
  dlclose (consumer);
}

static void
test_gives_the_realized_value_of_one_code (void)
{
  g_autoptr (GainSchedule) schedule = make_schedule (-3);
  g_autoptr (GainQuant) adc = NULL;
  g_autoptr (GainQuant) weights = NULL;
  GainQuant *none;
  GainQuantDesc desc;

  g_assert_true (gain_schedule_dup_adc_quant (schedule, &adc, NULL));
  gain_quant_borrow (adc, &desc);
  g_assert_cmpfloat (desc.scales[0], ==, 0.5);
  g_assert_null (desc.zero_points);

  g_assert_true (gain_schedule_dup_weight_quant (schedule, 2, &weights, NULL));
  gain_quant_borrow (weights, &desc);
  g_assert_true (desc.len == 2 && desc.axis_plus_one == 1);
  g_assert_true (desc.scales[0] == 1.0 / 128 && desc.scales[1] == 1.0 / 16);

  g_assert_true (gain_schedule_dup_weight_quant (schedule, 0, &none, NULL));
  g_assert_null (none);
}

static void
test_refuses_a_scale_beyond_a_float (void)
{
  for (int sign = -1; sign <= 1; sign += 2)
    {
      g_autoptr (GainSchedule) schedule = make_schedule (sign * 180);
      g_autoptr (GError) error = NULL;
      GainQuant *quant;

      g_assert_false (gain_schedule_dup_dac_quant (schedule, &quant, &error));
      g_assert_error (error, GAIN_ERROR, GAIN_ERROR_INVALID);
    }
}

static void
test_invalid_is_an_error_and_empty_is_none (void)
{
  const float good[] = { 1, 2, 3 };
  const float bad[] = { 0, -1, NAN, INFINITY };
  const GainQuantDesc invalid[] = { { 1, 0, NULL },    { 1, 0, bad },  { 1, 0, bad + 1 }, { 1, 0, bad + 2 },
                                    { 1, 0, bad + 3 }, { 2, 0, good }, { 3, 3, good },    { 3, 1, good } };
  const uint64_t shape[] = { 2, 3 };
  GainQuant *quant;

  for (gsize i = 0; i < G_N_ELEMENTS (invalid); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_false (gain_quant_desc_copy_out (&invalid[i], shape, 2, &quant, &error));
      g_assert_error (error, GAIN_ERROR, GAIN_ERROR_INVALID);
    }
  g_assert_true (gain_quant_desc_copy_out (&(GainQuantDesc){ 0, 9, bad }, shape, 2, &quant, NULL));
  g_assert_null (quant);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/model/quant/outlives-its-producer-in-another-object",
                   test_outlives_its_producer_in_another_object);
  g_test_add_func ("/model/quant/gives-the-realized-value-of-one-code",
                   test_gives_the_realized_value_of_one_code);
  g_test_add_func ("/model/quant/refuses-a-scale-beyond-a-float", test_refuses_a_scale_beyond_a_float);
  g_test_add_func ("/model/quant/invalid-is-an-error-and-empty-is-none",
                   test_invalid_is_an_error_and_empty_is_none);
  return g_test_run ();
}
