/* What the solver calls proven holds, on random netlists and targets.
 *
 * GAIN_TEST_COUNT sets the number of cases, and GAIN_TEST_SEED the seed of the first. A failure names its
 * seed, and with a count of 1 the test also shows the schedule. */
#include "check/gain-check.h"
#include "formats/gain-schedule-xml.h"
#include "gain-test-random.h"
#include "model/gain-schedule-private.h"
#include "simulate/gain-evaluate-private.h"
#include "solver/gain-solve.h"

#define MAX_CELLS 12
#define N_POINTS 300
#define N_CLIMBS 16
#define SLACK 1e-12    /* of full scale, for this test's own rounding */
#define NEAR_ZERO 1e-9 /* of full scale: a witness is a double, and may only come this near a pole */

typedef struct
{
  const char *name;
  GainSolveFlags flags;
  bool extreme;
  guint count;
  guint seed; /* of a case that is kept for its own sake; or 0 */
} Family;

static const Family families[] = {
  { "live-claims-hold", GAIN_SOLVE_LIVE, false, 60 },
  { "full-claims-hold", GAIN_SOLVE_DEFAULT, false, 24 },
  { "extreme-live-claims-hold", GAIN_SOLVE_LIVE, true, 36 },
  { "extreme-full-claims-hold", GAIN_SOLVE_DEFAULT, true, 12 },
  { "rewritten-claims-hold", GAIN_SOLVE_LIVE | GAIN_SOLVE_REWRITE, false, 10 },
  { "extreme-rewritten-claims-hold", GAIN_SOLVE_LIVE | GAIN_SOLVE_REWRITE, true, 6 },
  { "a-form-as-wide-as-its-interval", GAIN_SOLVE_LIVE, false, 1, 1110 },
  { "a-rewritten-weight-underflows", GAIN_SOLVE_LIVE | GAIN_SOLVE_REWRITE, true, 1, 243 },
};

typedef struct
{
  char *name;
  GainSchedule *schedule;
  GRand *random;
  double *inputs;
  double *added;
  double *gains;
  double *shifted; /* the inputs, with their zero points */
  double *values;
  double *volts;
} Trial;

static Trial *
trial_new (guint seed, GainMode mode, const Family *family)
{
  Trial *self = g_new0 (Trial, 1);
  g_autoptr (GainNetlist) netlist = NULL;
  g_autoptr (GainTarget) target = NULL;
  g_autoptr (GError) error = NULL;
  const GainNetlist *circuit;

  self->name = g_strdup_printf ("seed %u, %s", seed, gain_mode_to_string (mode));
  self->random = g_rand_new_with_seed (seed);
  netlist = (family->extreme ? gain_test_extreme_netlist : gain_test_random_netlist) (self->random,
                                                                                      1 + seed % MAX_CELLS);
  target = (family->extreme ? gain_test_extreme_target : gain_test_random_target) (self->random);
  self->schedule = gain_solve (netlist, target, mode, family->flags, NULL, &error);
  g_assert_no_error (error);

  circuit = self->schedule->program->circuit;
  self->inputs = g_new0 (double, circuit->n_inputs);
  self->shifted = g_new0 (double, circuit->n_inputs);
  self->added = g_new0 (double, circuit->n_nets);
  self->gains = g_new0 (double, circuit->n_slots);
  self->values = g_new0 (double, circuit->n_nets);
  self->volts = g_new0 (double, circuit->n_nets);
  return self;
}

static void
trial_free (Trial *self)
{
  g_free (self->name);
  gain_schedule_unref (self->schedule);
  g_rand_free (self->random);
  g_free (self->inputs);
  g_free (self->shifted);
  g_free (self->added);
  g_free (self->gains);
  g_free (self->values);
  g_free (self->volts);
  g_free (self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Trial, trial_free)

static G_GNUC_PRINTF (2, 3) bool fail (const Trial *self, const char *format, ...);

static bool
fail (const Trial *self, const char *format, ...)
{
  g_autofree char *cause = NULL;
  va_list arguments;

  va_start (arguments, format);
  cause = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  g_test_message ("%s: %s", self->name, cause);
  g_test_fail ();
  return false;
}

static void
evaluate (Trial *self)
{
  const GainProgram *program = self->schedule->program;

  for (guint k = 0; k < program->circuit->n_inputs; k++)
    {
      guint net = program->circuit->inputs[k];

      self->shifted[k] =
          self->inputs[k] + ldexp (gain_dac_demand (program, net, 0), -program->scale_log2[net]);
    }
  gain_evaluate_exact (program->circuit, self->shifted, self->values);
  gain_evaluate_fabric (program, self->inputs, (GainErrors){ self->added, self->gains }, self->volts);
}

static double
random_sign (Trial *self)
{
  return g_rand_boolean (self->random) ? 1 : -1;
}

/* A corner, zero or anywhere; and half the time moved to the edge of its DAC code. */
static double
random_input (Trial *self, guint net)
{
  const GainProgram *program = self->schedule->program;
  GainInterval range = program->circuit->nets[net].range;
  double step = ldexp (program->target->dac_step_volts, -program->scale_log2[net]);
  double anywhere = g_rand_double_range (self->random, range.low, range.high);
  double choices[] = { range.low, range.high, 0, anywhere, anywhere };
  guint choice = g_rand_int (self->random) % G_N_ELEMENTS (choices);
  double value = choices[choice];

  if (g_rand_boolean (self->random))
    value = (round (value / step) + random_sign (self) * (0.5 - 1e-9)) * step;
  return CLAMP (value, range.low, range.high);
}

static void
randomize_errors (Trial *self)
{
  const GainNetlist *circuit = self->schedule->program->circuit;

  for (guint i = 0; i < circuit->n_nets; i++)
    self->added[i] = random_sign (self);
  for (guint slot = 0; slot < circuit->n_slots; slot++)
    self->gains[slot] = random_sign (self);
}

static void
push_error (Trial *self, double *error, guint net, double direction)
{
  double before = self->volts[net];

  *error = -*error;
  evaluate (self);
  if (direction * self->volts[net] < direction * before || isnan (before))
    {
      *error = -*error;
      evaluate (self);
    }
}

/* Turns each error the way that moves @net in @direction. */
static void
worsen_errors (Trial *self, guint net, double direction)
{
  const GainNetlist *circuit = self->schedule->program->circuit;

  randomize_errors (self);
  evaluate (self);
  for (guint sweep = 0; sweep < 2; sweep++)
    {
      for (guint i = 0; i <= net; i++)
        push_error (self, &self->added[i], net, direction);
      for (guint slot = 0; slot < circuit->n_slots; slot++)
        push_error (self, &self->gains[slot], net, direction);
    }
}

static bool
takes_a_wrong_branch (const Trial *self)
{
  const GainProgram *program = self->schedule->program;

  for (guint i = 0; i < program->circuit->n_nets; i++)
    if (program->circuit->nets[i].kind == GAIN_CELL_SELECT)
      {
        guint test = gain_net_operand (program->circuit, &program->circuit->nets[i], GAIN_SELECT_TEST);
        double seen_volts = self->volts[test] + self->added[i] * program->target->added_volts;

        if ((seen_volts < 0) != (self->values[test] < 0))
          return true;
      }
  return false;
}

/* What the user's netlist gives for @output of the circuit, which may be a rewritten one. */
static double
wanted_value (const Trial *self, guint output)
{
  const GainNetlist *source = self->schedule->source;
  const GainNetlist *circuit = self->schedule->program->circuit;
  g_autofree double *inputs = g_new (double, source->n_inputs);
  g_autofree double *values = g_new (double, source->n_nets);

  for (guint k = 0; k < circuit->n_inputs; k++)
    inputs[source->nets[gain_test_net (source, circuit->nets[circuit->inputs[k]].id)].input] =
        self->inputs[k];
  gain_evaluate_exact (source, inputs, values);
  g_assert_cmpstr (source->outputs[output].id, ==, circuit->outputs[output].id);
  return values[source->outputs[output].net];
}

static bool
point_keeps_claims (const Trial *self)
{
  const GainProgram *program = self->schedule->program;
  const GainNetlist *circuit = program->circuit;
  double slack_volts = SLACK * program->target->half_span_volts;

  for (guint i = 0; i < circuit->n_nets; i++)
    if (!gain_interval_contains (gain_interval_widen (self->schedule->swings[i], slack_volts),
                                 self->volts[i]))
      return fail (self, "%s reaches %.17g V, outside its swing", circuit->nets[i].id, self->volts[i]);

  for (guint k = 0; k < circuit->n_outputs; k++)
    {
      const GainBudget *budget = &self->schedule->budgets[k];
      guint net = circuit->outputs[k].net;
      double wanted = wanted_value (self, k);
      double error = fabs (gain_decode (program, k, self->volts[net]) - wanted);
      double bound = budget->jumps && !takes_a_wrong_branch (self) ? budget->steady : budget->total;

      if (!(error <= bound + SLACK * fabs (wanted)))
        return fail (self, "%s errs by %.17g, and its bound is %.17g", circuit->outputs[k].id, error, bound);
    }
  return true;
}

static void
try_points (Trial *self)
{
  const GainNetlist *circuit = self->schedule->program->circuit;

  for (guint point = 0; point < N_POINTS; point++)
    {
      for (guint k = 0; k < circuit->n_inputs; k++)
        self->inputs[k] = random_input (self, circuit->inputs[k]);

      randomize_errors (self);
      if (point % 10 == 0)
        worsen_errors (self, circuit->outputs[point / 10 % circuit->n_outputs].net, random_sign (self));
      evaluate (self);
      if (!point_keeps_claims (self))
        return;
    }
}

static void
ask_checker (const Trial *self)
{
  g_autoptr (GError) error = NULL;
  g_auto (GStrv) faults = NULL;

  gain_check (self->schedule, &faults, NULL, &error);
  g_assert_no_error (error);
  if (faults[0] != NULL)
    fail (self, "the checker says: %s", faults[0]);
}

/* The volts that @net reaches at the present inputs, with the errors at zero or at their worst. */
static GainInterval
reach (Trial *self, guint net)
{
  const GainProgram *program = self->schedule->program;
  GainInterval reached = GAIN_INTERVAL_EMPTY;

  for (guint attempt = 0; attempt <= N_CLIMBS; attempt++)
    {
      if (attempt == 0)
        gain_evaluate_fabric (program, self->inputs, (GainErrors){ 0 }, self->volts);
      else
        worsen_errors (self, net, attempt % 2 == 0 ? 1 : -1);
      if (isnan (self->volts[net]))
        return GAIN_INTERVAL_ALL;
      reached = gain_interval_hull (reached, gain_interval_point (self->volts[net]));
    }
  return reached;
}

static bool
witness_clips (Trial *self, guint net)
{
  const GainProgram *program = self->schedule->program;
  const GainNet *cell = &program->circuit->nets[net];

  if (cell->kind == GAIN_CELL_INPUT)
    return fabs (gain_dac_demand (program, net, self->inputs[cell->input]))
           > program->target->half_span_volts;
  return gain_interval_peak (reach (self, net)) > program->target->half_span_volts;
}

/* A divisor may step over zero between two codes, so its value and its volts count together. */
static bool
witness_leaves_domain (Trial *self, guint net)
{
  const GainProgram *program = self->schedule->program;
  const GainNet *cell = &program->circuit->nets[net];
  guint from = gain_net_operand (program->circuit, cell, cell->n_operands - 1);
  GainInterval seen = reach (self, from);
  double near_volts = NEAR_ZERO * program->target->half_span_volts;

  if (cell->kind == GAIN_CELL_SQRT || isnan (self->values[from]))
    return !(self->values[from] >= 0);
  seen =
      gain_interval_hull (seen, gain_interval_point (ldexp (self->values[from], program->scale_log2[from])));
  return seen.low <= near_volts && (cell->kind == GAIN_CELL_LOG || seen.high >= -near_volts);
}

static void
try_witness (Trial *self, const GainViolation *violation)
{
  const GainNetlist *circuit = self->schedule->program->circuit;
  GainViolationKind kind = gain_violation_get_kind (violation);

  if (kind != GAIN_VIOLATION_RANGE && kind != GAIN_VIOLATION_DOMAIN)
    return;

  for (guint k = 0; k < circuit->n_inputs; k++)
    {
      self->inputs[k] = violation->witness[k];
      if (!gain_interval_contains (circuit->nets[circuit->inputs[k]].range, self->inputs[k]))
        fail (self, "the witness for %s is out of range", circuit->nets[violation->net].id);
    }
  if (!(kind == GAIN_VIOLATION_RANGE ? witness_clips : witness_leaves_domain) (self, violation->net))
    fail (self, "the witness for %s brings about no %s violation", circuit->nets[violation->net].id,
          gain_violation_kind_to_string (kind));
}

static void
judge (Trial *self)
{
  const GArray *violations = self->schedule->violations;

  if (self->schedule->legal)
    {
      try_points (self);
      ask_checker (self);
    }
  else if (violations->len == 0)
    fail (self, "it is not legal, and no violation says why");

  for (guint k = 0; k < violations->len; k++)
    if (g_array_index (violations, GainViolation, k).witness != NULL)
      try_witness (self, &g_array_index (violations, GainViolation, k));
}

static guint
number_from_environment (const char *variable, guint fallback)
{
  g_autoptr (GError) error = NULL;
  const char *text = g_getenv (variable);
  guint64 number = fallback;

  if (text != NULL)
    g_ascii_string_to_unsigned (text, 10, 0, G_MAXINT, &number, &error);
  g_assert_no_error (error);
  return (guint) number;
}

static void
test_soundness (gconstpointer data)
{
  const Family *family = data;
  guint first = family->seed != 0 ? family->seed : number_from_environment ("GAIN_TEST_SEED", 1);
  guint count = family->seed != 0 ? 1 : number_from_environment ("GAIN_TEST_COUNT", family->count);
  guint n_legal = 0;

  for (guint seed = first; seed < first + count; seed++)
    for (GainMode mode = GAIN_MODE_UNIFORM; mode <= GAIN_MODE_PER_CHANNEL; mode++)
      {
        g_autoptr (Trial) trial = trial_new (seed, mode, family);

        if (count == 1 && family->seed == 0)
          {
            g_autofree char *xml = gain_test_bytes_to_text (gain_schedule_to_xml (trial->schedule));

            g_test_message ("%s", xml);
          }
        judge (trial);
        n_legal += trial->schedule->legal;
      }

  /* A solver that called nothing legal would be sound too. */
  g_test_message ("%u of %u schedules are legal", n_legal, 3 * count);
  if (count > 1 && count >= family->count)
    g_assert_cmpuint (n_legal, >, family->extreme ? count / 2 : count);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (families); i++)
    {
      g_autofree char *path = g_strconcat ("/solver/soundness/", families[i].name, NULL);

      g_test_add_data_func (path, &families[i], test_soundness);
    }
  return g_test_run ();
}
