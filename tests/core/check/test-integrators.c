/* The rules for schedules with integrators, which need no simulation. Each case breaks one. */
#include "drafts.h"

#define CELLS                                                                                                \
  "<mul id='square' a='x' b='x'/> <output id='y' from='x'/>"                                                 \
  "<integrate id='x' initial='0.25'> <term from='x'/> <term from='square' weight='-1.5'/> </integrate>"
#define RUN "<run duration='4'/>"

/* The last thing that is found of nonlinear equations that are marked as proven: all the rules hold. */
#define RULES_HOLD "nonlinear differential equations can only be simulated"

typedef struct
{
  const char *name;
  double rate;
  double time_scale;
  int initial_code;
  const char *fault;
} ProgramCase;

static const ProgramCase programs[] = {
  { "nonlinear-is-never-proven", 1, 1, 32, RULES_HOLD },
  { "rate-makes-up-for-time-scale", 2, 0.5, 32, RULES_HOLD },
  { "unlisted-rate", 4, 0.25, 32, "“x” has a rate of 4/s, which is not one of the target’s" },
  { "no-rate", 0, 1, 32, "“x” has a rate of 0/s" },
  { "other-rate", 2, 1, 32, "The weight of “x” on “square” is realized as -3, too far" },
  { "time-scale-within-a-tenth", 1, 1.09, 32, RULES_HOLD },
  { "other-time-scale", 1, 1.25, 32, "The weight of “x” on “x” is realized as 1.25, too far" },
  { "zero-time-scale", 1, 0, 32, "The time scale, 0 s, is not a positive number" },
  { "negative-time-scale", 1, -1, 32, "is not a positive number" },
  { "infinite-time-scale", 1, INFINITY, 32, "is not a positive number" },
  { "undefined-time-scale", 1, NAN, 32, "is not a positive number" },
  { "initial-code-within-a-tenth", 1, 1, 35, RULES_HOLD },
  { "other-initial-code", 1, 1, 36, "“x” starts from 0.28125, too far from the source’s 0.25" },
  { "initial-code-off-the-grid", 1, 1, 128,
    "“x” starts from the code 128, and the DAC’s run from -128 to 127" },
};

typedef struct
{
  const char *name;
  const char *cells;
  const char *source; /* NULL if it is the same */
  const char *settings;
  const char *fault;
} ProblemCase;

static const ProblemCase problems[] = {
  { "pinned-time-scale", CELLS "<run duration='4' min-time-scale='1' max-time-scale='1'/>", NULL, "",
    RULES_HOLD },
  { "too-fast", CELLS "<run duration='4' min-time-scale='2'/>", NULL, "", "asks for at least 2 s" },
  { "too-slow", CELLS "<run duration='4' max-time-scale='0.5'/>", NULL, "", "asks for at most 0.5 s" },
  { "other-duration", CELLS RUN, CELLS "<run duration='5'/>", "", "The run is not the same" },
  { "other-horizon", CELLS "<run duration='4' horizon='1'/>", CELLS RUN, "", "The run is not the same" },
  { "static-source", CELLS RUN,
    "<const id='x' value='0.25'/> <mul id='square' a='x' b='x'/> <output id='y' from='x'/>", "",
    "“x” is not the cell" },
  { "fan-in", CELLS RUN, NULL, "fabric.fan-in=1", "“x” has too many terms: 2" },
  { "kinds", CELLS RUN, NULL, "fabric.kinds=sum mul", "“x” needs a cell of the kind “integrate”" },
  { "capacity", CELLS RUN, NULL, "fabric.cells=1", "cells are used: 2, and the target has 1" },
};

static void
test_program (gconstpointer data)
{
  const ProgramCase *change = data;
  g_autoptr (GainSchedule) schedule = draft (CELLS RUN, "");
  guint x = net_named (schedule, "x");

  schedule->program->rates[x] = change->rate;
  schedule->program->time_scale = change->time_scale;
  schedule->program->level_codes[x] = change->initial_code;
  assert_fault (schedule, change->fault);
}

static void
test_problem (gconstpointer data)
{
  const ProblemCase *problem = data;
  g_autoptr (GainSchedule) schedule = draft (problem->cells, problem->settings);

  if (problem->source != NULL)
    {
      gain_netlist_unref (schedule->source);
      schedule->source = gain_test_netlist (problem->source);
    }
  assert_fault (schedule, problem->fault);
}

static void
test_has_no_rewriting_zero_points_or_steady (void)
{
  g_autoptr (GainSchedule) schedule = draft (CELLS RUN, "");

  schedule->program->output_zero_points[0] = 1;
  assert_fault (schedule, "Output “y” has a zero point");
  schedule->budgets[0].jumps = true;
  assert_fault (schedule, "Output “y” has a steady bound");
  schedule->origins = g_new0 (GainOrigin, schedule->source->n_nets);
  assert_fault (schedule, "marked as rewritten");
}

/* x = e^−t / 2 is realized exactly, so only the ADC errs. */
static void
test_linear_claims_are_proved (void)
{
  g_autoptr (GainSchedule) schedule = draft ("<integrate id='x' initial='0.5'> <term from='x' weight='-1'/> "
                                             "</integrate> <output id='y' from='x'/>" RUN,
                                             "");

  claim_total (schedule, 0.51 * STEP);
  assert_confirmed (schedule);
  claim_total (schedule, 0.45 * STEP);
  assert_fault (schedule, "“y”");
}

/* The DAC errs by half a step, and the ADC by nothing. A simulated run would be allowed a quarter more. */
static void
test_without_them_simulated_claims_are_proved (void)
{
  g_autoptr (GainSchedule) schedule =
      draft ("<input id='a' min='0' max='0.5'/> <output id='y' from='a'/>", "");

  schedule->simulated = true;
  claim_total (schedule, 0.51 * STEP);
  assert_confirmed (schedule);
  claim_total (schedule, 0.45 * STEP);
  assert_fault (schedule, "more than its claimed total");
}

#if !GAIN_HAVE_CVODES
static void
test_cannot_simulate (void)
{
  g_autoptr (GainSchedule) schedule = draft (CELLS RUN, "");

  schedule->simulated = true;
  assert_fault (schedule, "cannot be checked here");
}
#endif

static void
add_case (const char *name, gconstpointer data, GTestDataFunc test)
{
  g_autofree char *path = g_strconcat ("/check/integrators/", name, NULL);

  g_test_add_data_func (path, data, test);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (gsize k = 0; k < G_N_ELEMENTS (programs); k++)
    add_case (programs[k].name, &programs[k], test_program);
  for (gsize k = 0; k < G_N_ELEMENTS (problems); k++)
    add_case (problems[k].name, &problems[k], test_problem);
  g_test_add_func ("/check/integrators/no-rewriting-zero-points-or-steady",
                   test_has_no_rewriting_zero_points_or_steady);
  g_test_add_func ("/check/integrators/without-them-simulated-claims-are-proved",
                   test_without_them_simulated_claims_are_proved);
  g_test_add_func ("/check/integrators/linear-claims-are-proved", test_linear_claims_are_proved);
#if !GAIN_HAVE_CVODES
  g_test_add_func ("/check/integrators/cannot-simulate", test_cannot_simulate);
#endif
  return g_test_run ();
}
