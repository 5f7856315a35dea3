/* The error and the bound of each design's first output, beside scaling by hand and beside Gappa. */
#include "by-hand.h"
#include "gain-test.h"
#include "gainstage.h"
#include "gappa.h"
#include "measure.h"
#include "model/gain-schedule-private.h"
#include "numeric/gain-random-private.h"
#include "simulate/gain-evaluate-private.h"

#define N_SAMPLES 100000

enum
{
  ERROR_TO_HAND,
  BOUND_TO_HAND,
  BOUND_TO_FOUND,
  BOUND_TO_GAPPA,
  TIME_TO_GAPPA,
  N_RATIOS,
};

typedef struct
{
  double log_sums[N_RATIOS];
  guint counts[N_RATIOS];
} Means;

static const char *const examples[] = { "clarke-park", "crossfade", "median3",    "pid-limit",
                                        "savgol7",     "sine5",     "smoothstep", "spike" };

/* clang-format off */
static const char *const formulas[][2] = {
  { "divider",
    "<input id='a' min='1' max='4'/> <input id='b' min='0.5' max='2'/>"
    "<sum id='s'><term from='a'/><term from='b'/></sum> <div id='q' a='b' b='s'/> <output id='y' from='q'/>" },
  { "hypotenuse",
    "<input id='a' min='0.3' max='1'/> <input id='b' min='-1' max='1'/> <mul id='p' a='a' b='a'/> <mul id='q' a='b' b='b'/>"
    "<sum id='s'><term from='p'/><term from='q'/></sum> <sqrt id='r' from='s'/> <output id='y' from='r'/>" },
  { "logistic",
    "<input id='x' min='0' max='1'/> <mul id='p' a='x' b='x'/>"
    "<sum id='s'><term from='x' weight='3.7'/><term from='p' weight='-3.7'/></sum> <mul id='q' a='s' b='s'/>"
    "<sum id='t'><term from='s' weight='3.7'/><term from='q' weight='-3.7'/></sum> <output id='y' from='t'/>" },
};
/* clang-format on */

/* The same samples for any program. Half of the coordinates lie at an end of their range. */
static double
sampled_error (const GainProgram *program)
{
  const GainNetlist *circuit = program->circuit;
  g_autofree double *inputs = g_new0 (double, circuit->n_inputs);
  g_autofree double *added = g_new0 (double, circuit->n_nets);
  g_autofree double *values = g_new0 (double, circuit->n_nets);
  g_autofree double *volts = g_new0 (double, circuit->n_nets);
  guint net = circuit->outputs[0].net;
  GainRandom random = { 1 };
  double worst = 0;

  for (guint sample = 0; sample < N_SAMPLES; sample++)
    {
      for (guint i = 0; i < circuit->n_inputs; i++)
        {
          GainInterval range = circuit->nets[circuit->inputs[i]].range;
          double place = fmin (fmax (2 * gain_random_unit (&random) - 0.5, 0), 1);

          inputs[i] = range.low + place * (range.high - range.low);
        }
      for (guint i = 0; i < circuit->n_nets; i++)
        added[i] = gain_random_sign (&random);
      gain_evaluate_exact (circuit, inputs, values);
      gain_evaluate_fabric (program, inputs, (GainErrors){ added, NULL }, volts);
      worst = fmax (worst, fabs (gain_decode (program, 0, volts[net]) - values[net]));
    }
  return worst;
}

/* A ratio is NAN where the peer has no answer. */
static void
print_row (const char *name, const double ratios[N_RATIOS])
{
  g_print ("  %-14s", name);
  for (guint i = 0; i < N_RATIOS; i++)
    if (isnan (ratios[i]))
      g_print (" %12s", "-");
    else
      g_print (" %12.2f", ratios[i]);
  g_print ("\n");
}

static void
bench_design (const char *name, GainNetlist *netlist, GainTarget *target, Means *means)
{
  double start = measure_seconds ();
  g_autoptr (GainSchedule) schedule =
      gain_solve (netlist, target, GAIN_MODE_PER_CHANNEL, GAIN_SOLVE_DEFAULT, NULL, NULL);
  double seconds = measure_seconds () - start;
  g_autofree double *hand_bounds = g_new0 (double, netlist->n_outputs);
  g_autoptr (GainProgram) by_hand = scale_by_hand (netlist, target, hand_bounds);
  const GainBudget *budget = &schedule->budgets[0];
  double error = sampled_error (schedule->program);
  double peer_bound = NAN;
  double peer_seconds = NAN;

  g_assert_true (schedule->legal && error <= budget->total);
  gappa_bound (schedule->program, &peer_bound, &peer_seconds);

  const double ratios[N_RATIOS] = {
    [ERROR_TO_HAND] = by_hand != NULL ? error / sampled_error (by_hand) : NAN,
    [BOUND_TO_HAND] = by_hand != NULL ? budget->total / hand_bounds[0] : NAN,
    [BOUND_TO_FOUND] = budget->total / fmax (error, budget->found),
    [BOUND_TO_GAPPA] = budget->total / peer_bound,
    [TIME_TO_GAPPA] = seconds / peer_seconds,
  };

  print_row (name, ratios);
  for (guint i = 0; i < N_RATIOS; i++)
    if (!isnan (ratios[i]))
      {
        means->log_sums[i] += log (ratios[i]);
        means->counts[i]++;
      }
}

static void
bench_target (const char *name, const char *examples_folder)
{
  g_autoptr (GainTarget) target = gain_test_target (name, NULL);
  Means means = { 0 };
  double ratios[N_RATIOS];

  g_print ("%-16s   error/hand   bound/hand  bound/found  bound/Gappa   time/Gappa\n", name);
  for (gsize i = 0; i < G_N_ELEMENTS (examples); i++)
    {
      g_autofree char *path = g_strdup_printf ("%s/%s.xml", examples_folder, examples[i]);
      g_autoptr (GainNetlist) netlist = gain_netlist_new_from_file (path, NULL);

      g_assert_nonnull (netlist);
      bench_design (examples[i], netlist, target, &means);
    }
  for (gsize i = 0; i < G_N_ELEMENTS (formulas); i++)
    {
      g_autoptr (GainNetlist) netlist = gain_test_netlist (formulas[i][1]);

      bench_design (formulas[i][0], netlist, target, &means);
    }
  for (guint i = 0; i < N_RATIOS; i++)
    ratios[i] = means.counts[i] > 0 ? exp (means.log_sums[i] / means.counts[i]) : NAN;
  print_row ("geometric mean", ratios);
}

int
main (int argc, char **argv)
{
  g_return_val_if_fail (argc == 2, EXIT_FAILURE);

  bench_target ("board12", argv[1]);
  bench_target ("board8", argv[1]);
  return EXIT_SUCCESS;
}
