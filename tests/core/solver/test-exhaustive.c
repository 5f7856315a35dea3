/* The search against all schedules there are, for y = v · (u · x)², or y = v · u · x. One input and few bits
 * make the true worst error a finite sum to work out here, with none of the solver's analysis. */

#include "solving.h"

#define RAIL 1.0
#define BITS 6
#define STEP (2 * RAIL / (1 << BITS))
#define MAX_CODE 15
#define WEIGHT_STEP 0.125
#define LEAST_LOG2 (-5)
#define MOST_LOG2 2

typedef struct
{
  double u;
  double v;
  double x_max;
  bool squared;
} Problem;

typedef struct
{
  int log2[4]; /* x, u·x, what v reads, y */
  int u_code;
  int v_code;
} Choice;

static double
convert (double volts)
{
  return fmin (round (volts / STEP), (1 << (BITS - 1)) - 1) * STEP;
}

/* The exact value is monotone, so the worst error is at an edge of a DAC code. Infinite if a net clips. */
static double
worst_error (const Problem *problem, const Choice *choice)
{
  double scale = ldexp (1, choice->log2[0]);
  double reference = ldexp (1, 2 * choice->log2[1] - choice->log2[2]);
  double worst = 0;

  for (int code = 0; (code - 0.5) * STEP <= problem->x_max * scale; code++)
    {
      double first = choice->u_code * WEIGHT_STEP * convert (code * STEP);
      double second = problem->squared ? first * first / reference : first;
      double third = choice->v_code * WEIGHT_STEP * second;

      if (fmax (fmax (first, second), third) > RAIL)
        return INFINITY;
      for (int side = -1; side <= 1; side += 2)
        {
          double ux = problem->u * CLAMP ((code + 0.5 * side) * STEP / scale, 0, problem->x_max);

          worst = fmax (worst, fabs (ldexp (convert (third), -choice->log2[3])
                                     - problem->v * (problem->squared ? ux * ux : ux)));
        }
    }
  return worst;
}

static bool
is_faithful (int code, double weight, int shift)
{
  double exact = ldexp (weight, shift) / WEIGHT_STEP;

  return fabs (code - exact) <= fmax (0.1 * exact, 2);
}

static double
best_over_codes (const Problem *problem, Choice choice)
{
  double best = INFINITY;

  for (choice.u_code = 0; choice.u_code <= MAX_CODE; choice.u_code++)
    for (choice.v_code = 0; choice.v_code <= MAX_CODE; choice.v_code++)
      if (is_faithful (choice.u_code, problem->u, choice.log2[1] - choice.log2[0])
          && is_faithful (choice.v_code, problem->v, choice.log2[3] - choice.log2[2]))
        best = fmin (best, worst_error (problem, &choice));
  return best;
}

static double
best_of_all (const Problem *problem)
{
  const int window = MOST_LOG2 - LEAST_LOG2 + 1;
  double best = INFINITY;

  for (int index = 0; index < window * window * window * window; index++)
    {
      Choice choice = { 0 };
      int reference_log2;

      for (int k = 0, rest = index; k < 4; k++, rest /= window)
        choice.log2[k] = LEAST_LOG2 + rest % window;
      reference_log2 = 2 * choice.log2[1] - choice.log2[2];
      if (ldexp (problem->x_max, choice.log2[0]) <= RAIL
          && (problem->squared ? reference_log2 >= -2 && reference_log2 <= 0
                               : choice.log2[1] == choice.log2[2]))
        best = fmin (best, best_over_codes (problem, choice));
    }
  return best;
}

static double
solved_total (const Problem *problem)
{
  GainTarget *target =
      gain_test_target ("board12", "rails.high=2", "rails.headroom=1", "dac.bits=6", "adc.bits=6",
                        "weights.bits=5", "weights.max=1.875", "scale.min-log2=-5", "scale.max-log2=2",
                        "reference.volts=1 0.5 0.25", "errors.offset=0", NULL);
  g_autofree char *cells =
      g_strdup_printf ("<input id='x' min='0' max='%.17g'/><gain id='u' from='x' weight='%.17g'/>%s<gain "
                       "id='v' from='%s' weight='%.17g'/>"
                       "<output id='y' from='v'/>",
                       problem->x_max, problem->u, problem->squared ? "<mul id='m' a='u' b='u'/>" : "",
                       problem->squared ? "m" : "u", problem->v);
  g_autoptr (GainSchedule) schedule = solve_cells (cells, target, GAIN_MODE_PER_CHANNEL, GAIN_SOLVE_DEFAULT);

  g_assert_true (schedule->legal);
  return schedule->budgets[0].total;
}

static void
test_comes_near_the_best (void)
{
  const guint count = 24;
  g_autoptr (GRand) random = g_rand_new_with_seed (5);
  double log_ratios = 0;

  for (guint round = 0; round < count; round++)
    {
      Problem problem = { .squared = round % 2 };
      double ratio;

      problem.u = g_rand_double_range (random, 0.3, 1.8);
      problem.v = g_rand_double_range (random, 0.3, 1.8);
      problem.x_max = g_rand_double_range (random, 0.5, 2);
      ratio = solved_total (&problem) / best_of_all (&problem);
      g_test_message ("%.3f times the best", ratio);
      g_assert_cmpfloat (ratio, >=, 1);
      g_assert_cmpfloat (ratio, <, 1.3);
      log_ratios += log (ratio);
    }
  g_assert_cmpfloat (exp (log_ratios / count), <, 1.06);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/solver/search/comes-near-the-best-of-all-schedules", test_comes_near_the_best);
  return g_test_run ();
}
