/* No simulated point leaves the checker's own enclosures, on any box, whether or not the program is legal. */
#include "check/gain-check-pass-private.h"
#include "gain-test-random.h"
#include "simulate/gain-evaluate-private.h"

#define N_CASES 1500
#define N_POINTS 40
#define SLACK 1e-9 /* the simulation rounds too */

typedef struct
{
  GRand *random;
  const GainProgram *program;
  double *inputs;
  double *added;
  double *gains;
  double *values;
  double *volts;
} Sample;

/* With one exponent for all nets and references, every exponent follows. */
static GainProgram *
random_program (GRand *random, GainNetlist *netlist, GainTarget *target)
{
  GainProgram *program = gain_program_new (netlist, target);
  int scale_log2 = g_rand_int_range (random, -3, 1);

  for (guint i = 0; i < netlist->n_nets; i++)
    {
      program->scale_log2[i] = scale_log2;
      program->reference_volts[i] = ldexp (1, scale_log2);
      if (netlist->nets[i].kind == GAIN_CELL_CONST)
        program->level_codes[i] = gain_dac_code (program, i, netlist->nets[i].range.low);
    }
  for (guint slot = 0; slot < netlist->n_slots; slot++)
    program->codes[slot] = (int) round (netlist->weights[slot] / target->weight_step);
  return program;
}

static double
random_in (GRand *random, GainInterval range)
{
  double value = g_rand_double_range (random, range.low, range.high);

  if (g_rand_boolean (random))
    return g_rand_boolean (random) ? range.low : range.high;
  return CLAMP (value, range.low, range.high);
}

static bool
holds (GainCheckSide side, const GainProgram *program, guint input, double value)
{
  int code = gain_dac_code (program, program->circuit->inputs[input], value);

  return gain_interval_contains (side.values, value) && side.low_code <= code && code <= side.high_code;
}

/* Halves toward a random point, which one of the halves has to hold. */
static GainCheckSide *
random_box (GRand *random, const GainProgram *program)
{
  GainCheckSide *box = gain_check_box_new (program);
  int most_halvings = 1 << g_rand_int_range (random, 0, 5);

  for (guint k = 0; k < program->circuit->n_inputs; k++)
    for (int left = g_rand_int_range (random, 0, most_halvings); left > 0; left--)
      {
        double value = random_in (random, box[k].values);
        bool inside = holds (box[k], program, k, value);
        bool upper = !holds (gain_check_side_halve (box[k], program, k, false), program, k, value);

        box[k] = gain_check_side_halve (box[k], program, k, upper);
        g_assert_true (!inside || holds (box[k], program, k, value));
      }
  return box;
}

/* Returns false for a point that is outside the box or a domain, or that flips a select of @steadied. */
static bool
take_sample (Sample *self, const GainCheckSide *box, const bool *steadied)
{
  const GainNetlist *circuit = self->program->circuit;
  bool counts = true;

  for (guint k = 0; k < circuit->n_inputs; k++)
    {
      self->inputs[k] = random_in (self->random, box[k].values);
      counts &= holds (box[k], self->program, k, self->inputs[k]);
    }
  for (guint i = 0; i < circuit->n_nets; i++)
    self->added[i] = random_in (self->random, gain_interval_ball (1));
  for (guint slot = 0; slot < circuit->n_slots; slot++)
    self->gains[slot] = random_in (self->random, gain_interval_ball (1));

  gain_evaluate_exact (circuit, self->inputs, self->values);
  gain_evaluate_fabric (self->program, self->inputs, (GainErrors){ self->added, self->gains }, self->volts);
  for (guint i = 0; i < circuit->n_nets; i++)
    {
      counts &= fabs (self->values[i]) < 1e3 && fabs (self->volts[i]) < 1e3;
      if (steadied != NULL && steadied[i] && circuit->nets[i].kind == GAIN_CELL_SELECT)
        {
          guint test = gain_net_operand (circuit, &circuit->nets[i], GAIN_SELECT_TEST);
          double seen_volts = self->volts[test] + self->added[i] * self->program->target->added_volts;

          counts &= (seen_volts < 0) == (self->values[test] < 0);
        }
    }
  return counts;
}

static void
assert_in (double value, GainInterval range)
{
  g_assert_cmpfloat (value, >=, range.low - SLACK);
  g_assert_cmpfloat (value, <=, range.high + SLACK);
}

static void
assert_enclosed (const Sample *self, const GainCheckPass *pass)
{
  const GainNetlist *circuit = self->program->circuit;

  g_assert_false (pass->vacuous);
  for (guint i = 0; i < circuit->n_nets; i++)
    {
      double realized = ldexp (self->volts[i], -self->program->scale_log2[i]);

      assert_in (self->values[i], pass->nets[i].exact);
      assert_in (realized, pass->nets[i].realized);
      assert_in (realized - self->values[i], pass->nets[i].error);
    }
  for (guint k = 0; k < circuit->n_outputs; k++)
    {
      guint net = circuit->outputs[k].net;

      assert_in (gain_decode (self->program, k, self->volts[net]) - self->values[net],
                 gain_check_pass_output_error (pass, k));
    }
}

/* Returns how many points counted. */
static guint
try_case (guint seed, GainCheckMethod method)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  g_autoptr (GainNetlist) netlist = gain_test_random_netlist (random, 1 + seed % 12);
  g_autoptr (GainTarget) target = gain_test_random_target (random);
  g_autoptr (GainProgram) program = random_program (random, netlist, target);
  g_autoptr (GainCheckPass) pass = gain_check_pass_new (program);
  g_autofree GainCheckSide *box = random_box (random, program);
  g_autofree bool *steadied = seed % 5 == 0 ? g_new0 (bool, netlist->n_nets) : NULL;
  g_autofree double *inputs = g_new (double, netlist->n_inputs);
  g_autofree double *added = g_new (double, netlist->n_nets);
  g_autofree double *gains = g_new (double, netlist->n_slots);
  g_autofree double *values = g_new (double, netlist->n_nets);
  g_autofree double *volts = g_new (double, netlist->n_nets);
  Sample sample = { random, program, inputs, added, gains, values, volts };
  guint n_counted = 0;

  for (guint i = 0; steadied != NULL && i < netlist->n_nets; i++)
    steadied[i] = g_rand_boolean (random);
  gain_check_pass_run (pass, box, method, steadied);

  for (guint k = 0; k < N_POINTS; k++)
    if (take_sample (&sample, box, steadied))
      {
        assert_enclosed (&sample, pass);
        n_counted++;
      }
  return n_counted;
}

static void
test_encloses (gconstpointer method)
{
  guint n_cases = g_test_thorough () ? 100 * N_CASES : N_CASES;
  guint n_counted = 0;

  for (guint seed = 0; seed < n_cases; seed++)
    n_counted += try_case (seed, GPOINTER_TO_UINT (method));
  g_assert_cmpuint (n_counted, >, n_cases * N_POINTS / 4);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_data_func ("/check/encloses/with-intervals", GUINT_TO_POINTER (GAIN_CHECK_INTERVALS),
                        test_encloses);
  g_test_add_data_func ("/check/encloses/with-forms", GUINT_TO_POINTER (GAIN_CHECK_FORMS), test_encloses);
  g_test_add_data_func ("/check/encloses/with-keen-forms", GUINT_TO_POINTER (GAIN_CHECK_KEEN_FORMS),
                        test_encloses);
  return g_test_run ();
}
