#include "model/gain-netlist-builder-private.h"
#include "simulate/gain-flow-private.h"

/* x' = a·x + b·y + c·x·x from 1, and y' = d·x + e·y from 0. */
static GainNetlist *
new_pair (double a, double b, double c, double d, double e, double duration)
{
  g_autoptr (GainNetlistBuilder) builder = gain_netlist_builder_new ("pair");

  gain_netlist_builder_set_run (builder, (GainRun){ duration, duration });
  gain_netlist_builder_add_integrator (builder, "x", 1);
  gain_netlist_builder_add_operand (builder, "x", a);
  gain_netlist_builder_add_operand (builder, "y", b);
  gain_netlist_builder_add_operand (builder, "xx", c);
  gain_netlist_builder_add_integrator (builder, "y", 0);
  gain_netlist_builder_add_operand (builder, "x", d);
  gain_netlist_builder_add_operand (builder, "y", e);
  gain_netlist_builder_add_cell (builder, "xx", GAIN_CELL_MUL);
  gain_netlist_builder_add_operand (builder, "x", 1);
  gain_netlist_builder_add_operand (builder, "x", 1);
  gain_netlist_builder_add_output (builder, "x", "x", 0);
  return gain_netlist_builder_finish (builder, NULL);
}

static guint
run_to_end (GainFlow *flow)
{
  guint n_steps = 0;

  while (gain_flow_step (flow))
    n_steps++;
  return n_steps;
}

static void
test_follows_an_oscillator_between_steps (void)
{
  g_autoptr (GainNetlist) netlist = new_pair (0, -1, 0, 1, 0, 100);
  g_autoptr (GainSystem) system = gain_system_new_exact (netlist, NULL);
  g_autoptr (GainFlow) flow = gain_flow_new (system, 100, 1e-9, false);

  g_assert_cmpfloat (gain_flow_get_values (flow, 0)[0], ==, 1);
  while (gain_flow_step (flow))
    {
      double time = gain_interval_middle (gain_flow_get_step (flow));

      g_assert_cmpfloat_with_epsilon (gain_flow_get_values (flow, time)[0], cos (time), 1e-6);
    }
  g_assert_cmpint (gain_flow_get_status (flow), ==, GAIN_FLOW_DONE);
  g_assert_cmpfloat (gain_flow_get_step (flow).high, ==, 100);
}

/* x = exp (−t), and y follows it a billion times faster. */
static void
test_copes_with_stiffness (void)
{
  g_autoptr (GainNetlist) netlist = new_pair (-1, 0, 0, 1e9, -1e9, 2);
  g_autoptr (GainSystem) system = gain_system_new_exact (netlist, NULL);
  g_autoptr (GainFlow) flow = gain_flow_new (system, 2, 1e-8, true);
  const double *of_y;

  g_assert_cmpuint (run_to_end (flow), <, 2000);
  g_assert_cmpint (gain_flow_get_status (flow), ==, GAIN_FLOW_DONE);
  g_assert_cmpfloat_with_epsilon (gain_flow_get_values (flow, 2)[1], exp (-2), 1e-6);

  of_y = gain_flow_get_tangents (flow, 2) + gain_n_parameters (netlist);
  g_assert_cmpfloat_with_epsilon (of_y[0], 2 * exp (-2), 1e-4);
  g_assert_cmpfloat_with_epsilon (of_y[gain_net_parameter (netlist, 0)], 1 - exp (-2), 1e-4);
  g_assert_cmpfloat_with_epsilon (of_y[gain_state_parameter (netlist, 0)], exp (-2), 1e-4);
}

/* x = 1 / (1 − c·t), whose derivative in c is t·x². */
static void
test_has_the_sensitivities_of_a_product (void)
{
  g_autoptr (GainNetlist) netlist = new_pair (0, 0, -2, 0, 0, 1);
  g_autoptr (GainSystem) system = gain_system_new_exact (netlist, NULL);
  g_autoptr (GainFlow) flow = gain_flow_new (system, 1, 1e-8, true);

  run_to_end (flow);
  g_assert_cmpfloat_with_epsilon (gain_flow_get_tangents (flow, 1)[2], 1 / 9.0, 1e-5);
  g_assert_cmpfloat_with_epsilon (gain_flow_get_tangents (flow, 1)[netlist->nets[2].first], -2 / 9.0, 1e-5);
}

static void
assert_fails (GainNetlist *netlist, GainFlowStatus status, const char *message)
{
  g_autoptr (GainSystem) system = gain_system_new_exact (netlist, NULL);
  g_autoptr (GainFlow) flow = gain_flow_new (system, netlist->run.duration, 1e-8, false);
  g_autoptr (GError) error = NULL;

  run_to_end (flow);
  gain_flow_set_error (flow, &error);
  g_assert_cmpint (gain_flow_get_status (flow), ==, status);
  g_assert_error (error, GAIN_ERROR, GAIN_ERROR_RUNAWAY);
  g_assert_nonnull (strstr (error->message, message));
}

static void
test_says_why_it_stops (void)
{
  g_autoptr (GainNetlist) blows_up = new_pair (0, 0, 2, 0, 0, 1);
  g_autoptr (GainNetlist) endless = new_pair (0, -1, 0, 1, 0, 1e9);

  assert_fails (blows_up, GAIN_FLOW_RUNS_AWAY, "“x” grows without bound by time 0.5");
  assert_fails (endless, GAIN_FLOW_STUCK, "too many steps");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/flow/follows-an-oscillator-between-steps", test_follows_an_oscillator_between_steps);
  g_test_add_func ("/flow/copes-with-stiffness", test_copes_with_stiffness);
  g_test_add_func ("/flow/has-the-sensitivities-of-a-product", test_has_the_sensitivities_of_a_product);
  g_test_add_func ("/flow/says-why-it-stops", test_says_why_it_stops);
  return g_test_run ();
}
