#include "simulate/gain-samples-private.h"
#include "worked-schedule.h"

static GainSimulation *
simulate (GainSchedule *schedule, double a, double b)
{
  g_autoptr (GError) error = NULL;
  GainSimulation *point = gain_simulation_new (schedule, (const double[]){ a, b }, 2, &error);

  g_assert_no_error (error);
  return point;
}

static guint
net (GainSchedule *schedule, const char *id)
{
  return gain_netlist_find_net (gain_schedule_get_circuit (schedule), id);
}

/* 0.3 asks for 19.2 steps, and gets 19. Then s = 4.75 + 4.75 + 16 = 25.5 steps, which the ADC rounds up. */
static void
test_follows_the_model (void)
{
  g_autoptr (GainSchedule) schedule = worked_schedule_new (NULL, NULL);
  g_autoptr (GainSimulation) point = simulate (schedule, 0.3, 0.5);

  g_assert_cmpint (gain_simulation_get_dac_code (point, 0), ==, 19);
  g_assert_cmpint (gain_simulation_get_dac_code (point, 1), ==, 32);
  g_assert_cmpfloat (gain_simulation_get_value (point, net (schedule, "p")), ==, 0.15);
  g_assert_cmpfloat (gain_simulation_get_volts (point, net (schedule, "p")), ==, 9.5 / 128);
  g_assert_cmpint (gain_simulation_get_adc_code (point, 0), ==, 26);
  g_assert_cmpfloat (gain_simulation_get_decoded (point, 0), ==, 26.0 / 64);
  g_assert_cmpfloat_with_epsilon (gain_simulation_get_exact (point, 0), 0.4, 1e-15);
  g_assert_cmpfloat_with_epsilon (gain_simulation_get_error (point, 0), 0.00625, 1e-15);
  g_assert_cmpuint (gain_simulation_first_clip (point), ==, GAIN_NO_NET);
}

static void
test_judges_an_input_before_the_clamp (void)
{
  g_autoptr (GainSchedule) schedule = worked_schedule_new (NULL, NULL);
  g_autoptr (GainSimulation) at_the_rail = simulate (schedule, 2, 0);
  g_autoptr (GainSimulation) past_it = simulate (schedule, 2.001, 0);

  g_assert_false (gain_simulation_clips (at_the_rail, net (schedule, "a")));
  g_assert_true (gain_simulation_clips (past_it, net (schedule, "a")));
  g_assert_cmpint (gain_simulation_get_dac_code (past_it, 0), ==, 127);
  g_assert_false (gain_simulation_is_in_range (past_it, 0));
  g_assert_true (gain_simulation_is_in_range (past_it, 1));
}

static void
test_compares_another_circuit_with_the_source (void)
{
  g_autoptr (GainSchedule) schedule = worked_schedule_new ("a='a' b='b' vref", "a='a' b='a' vref");
  g_autoptr (GainSimulation) point = simulate (schedule, 0, 1); /* its own order has b first */

  g_assert_cmpfloat (gain_simulation_get_exact (point, 0), ==, 0.5);
  g_assert_cmpfloat (gain_simulation_get_decoded (point, 0), ==, 1);
}

static void
test_refuses_what_it_cannot_evaluate (void)
{
  g_autoptr (GainSchedule) schedule = worked_schedule_new (NULL, NULL);
  g_autoptr (GainSchedule) renamed =
      worked_schedule_new ("<output id='y' from='s'/>", "<output id='z' from='s'/>");
  g_autoptr (GError) not_finite = NULL;
  g_autoptr (GError) mismatch = NULL;

  g_assert_null (gain_simulation_new (schedule, (const double[]){ 0, NAN }, 2, &not_finite));
  g_assert_error (not_finite, GAIN_ERROR, GAIN_ERROR_INVALID);
  g_assert_null (gain_simulation_new (renamed, (const double[]){ 0, 0 }, 2, &mismatch));
  g_assert_error (mismatch, GAIN_ERROR, GAIN_ERROR_INVALID);
}

/* The errors are 0, 0.00625, 0, and 0: at a = b = 1.5 the product clips, and the sum is still exact. */
static void
test_summarizes_samples (void)
{
  g_autoptr (GainSchedule) schedule = worked_schedule_new ("total=", "width='1.5' total=");
  g_autoptr (GainSamples) samples = gain_samples_new (2);
  const double rows[][2] = { { 0, 0 }, { 0.3, 0.5 }, { 1, 1 }, { 1.5, 1.5 } };

  for (guint i = 0; i < G_N_ELEMENTS (rows); i++)
    gain_samples_add (samples, rows[i], i + 2);

  g_autoptr (GainSampleRun) run = gain_sample_run_new (schedule, samples, NULL, NULL);

  g_assert_cmpuint (run->n_clipped, ==, 1);
  g_assert_cmpuint (run->n_outside, ==, 1);
  g_assert_cmpuint (run->statuses[3].clipped_net, ==, net (schedule, "p"));
  g_assert_cmpuint (run->errors[0].worst_row, ==, 1);
  g_assert_cmpfloat_with_epsilon (run->errors[0].max_error, 0.00625, 1e-15);
  g_assert_cmpfloat_with_epsilon (run->errors[0].rms_error, 0.003125, 1e-15);
  g_assert_cmpfloat_with_epsilon (run->errors[0].effective_bits, 7.1144, 1e-4);
}

static void
test_counts_undefined_rows_apart (void)
{
  g_autoptr (GainSchedule) schedule = worked_schedule_new ("<mul ", "<div ");
  g_autoptr (GainSamples) samples = gain_samples_new (2);

  gain_samples_add (samples, (const double[]){ 0, 0 }, 2);
  gain_samples_add (samples, (const double[]){ 0.5, 1 }, 3);

  g_autoptr (GainSampleRun) run = gain_sample_run_new (schedule, samples, NULL, NULL);

  g_assert_cmpuint (run->errors[0].n_undefined, ==, 1);
  g_assert_cmpfloat (run->errors[0].rms_error, ==, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/simulation/follows-the-model", test_follows_the_model);
  g_test_add_func ("/simulation/judges-an-input-before-the-clamp", test_judges_an_input_before_the_clamp);
  g_test_add_func ("/simulation/compares-another-circuit-with-the-source",
                   test_compares_another_circuit_with_the_source);
  g_test_add_func ("/simulation/refuses-what-it-cannot-evaluate", test_refuses_what_it_cannot_evaluate);
  g_test_add_func ("/samples/summarizes-errors-and-clipping", test_summarizes_samples);
  g_test_add_func ("/samples/counts-undefined-rows-apart", test_counts_undefined_rows_apart);
  return g_test_run ();
}
