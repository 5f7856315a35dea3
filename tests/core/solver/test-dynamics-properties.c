/* What holds of the solver's answers to seeded random differential equations. */

#include "check/gain-check.h"
#include "formats/gain-schedule-xml.h"
#include "gain-test-systems.h"
#include "solver/gain-candidate-private.h"
#include "solving.h"

/* NULL if the equations run away, which is the only error allowed. */
static GainSchedule *
solve (GainNetlist *netlist, GainTarget *target, GainMode mode, GainSolveFlags flags)
{
  g_autoptr (GError) error = NULL;
  GainSchedule *schedule = gain_solve (netlist, target, mode, flags, NULL, &error);

  if (schedule != NULL)
    g_assert_no_error (error);
  else
    {
      g_assert_error (error, GAIN_ERROR, GAIN_ERROR_RUNAWAY);
      gain_assert_contains (error->message, "time ");
    }
  return schedule;
}

static void
assert_round_trips (const GainSchedule *schedule)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) xml = gain_schedule_to_xml (schedule);
  g_autoptr (GainSchedule) read = gain_schedule_new_from_bytes (xml, "schedule.xml", &error);
  g_autoptr (GBytes) again = NULL;

  g_assert_no_error (error);
  g_assert_true (gain_schedule_equal (read, schedule));
  again = gain_schedule_to_xml (read);
  g_assert_true (g_bytes_equal (again, xml));
}

static void
assert_repeats (const GainSchedule *schedule, GainSolveFlags flags)
{
  g_autoptr (GainSchedule) again = solve (schedule->source, schedule->program->target, schedule->mode, flags);
  g_autofree char *first_xml = gain_test_bytes_to_text (gain_schedule_to_xml (schedule));
  g_autofree char *second_xml = gain_test_bytes_to_text (gain_schedule_to_xml (again));

  g_assert_cmpstr (second_xml, ==, first_xml);
}

static void
assert_explains (const GainSchedule *schedule)
{
  g_auto (GStrv) faults = NULL;
  g_autofree char *text = NULL;

  g_assert_cmpuint (schedule->violations->len, >, 0);
  g_assert_true (gain_check (schedule, &faults, NULL, NULL));
  text = g_strjoinv ("\n", faults);
  g_assert_null (strstr (text, "witness"));
}

static void
test_answers_stand_up (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (61);
  guint n_proven = 0;
  guint n_simulated = 0;
  guint n_illegal = 0;

  for (guint round = 0; round < 12; round++)
    {
      g_autoptr (GainNetlist) netlist = gain_test_random_system (random);
      g_autoptr (GainTarget) target = gain_test_random_board (random);
      GainSolveFlags flags = round == 0 ? GAIN_SOLVE_DEFAULT : GAIN_SOLVE_LIVE;
      g_autoptr (GainSchedule) schedule = solve (netlist, target, target->mode, flags);

      if (schedule == NULL)
        continue;
      assert_round_trips (schedule);
      assert_repeats (schedule, flags);
      if (schedule->legal)
        assert_checks (schedule);
      else
        assert_explains (schedule);
      n_proven += schedule->legal && !schedule->simulated;
      n_simulated += schedule->legal && schedule->simulated;
      n_illegal += !schedule->legal;
    }
  g_assert_cmpuint (n_proven, >=, 1);
  g_assert_cmpuint (n_simulated, >=, 3);
  g_assert_cmpuint (n_illegal, >=, 1);
}

static double
objective_of (GainNetlist *netlist, GainTarget *target, GainMode mode, GainSolveFlags flags)
{
  g_autoptr (GainSchedule) schedule = solve (netlist, target, mode, flags);

  return schedule != NULL && schedule->legal ? gain_schedule_objective (schedule) : INFINITY;
}

static void
test_freedom_and_effort_never_hurt (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (62);
  guint n_gains = 0;

  for (guint round = 0; round < 3; round++)
    {
      g_autoptr (GainNetlist) netlist = gain_test_random_system (random);
      g_autoptr (GainTarget) target = gain_test_random_board (random);
      double stricter_live = INFINITY;
      double stricter_full = INFINITY;

      for (GainMode mode = 0; mode <= GAIN_MODE_PER_CHANNEL; mode++)
        {
          double live = objective_of (netlist, target, mode, GAIN_SOLVE_LIVE);
          double full = objective_of (netlist, target, mode, GAIN_SOLVE_DEFAULT);

          g_assert_cmpfloat (live, <=, stricter_live);
          g_assert_cmpfloat (full, <=, stricter_full);
          g_assert_cmpfloat (full, <=, live);
          n_gains += mode > 0 && full < stricter_full;
          stricter_live = live;
          stricter_full = full;
        }
    }
  g_assert_cmpuint (n_gains, >=, 1);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/solver/dynamics/properties/answers-stand-up", test_answers_stand_up);
  g_test_add_func ("/solver/dynamics/properties/freedom-and-effort-never-hurt",
                   test_freedom_and_effort_never_hurt);
  return g_test_run ();
}
