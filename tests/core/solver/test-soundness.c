/* What the solver calls proven holds, on random netlists and targets.
 *
 * GAIN_TEST_COUNT sets the number of cases, and GAIN_TEST_SEED the seed of the first. A failure names its
 * seed, and with a count of 1 the test also shows the schedule. GAIN_TEST_BULK=1 spends less on each case:
 * see soundness-in-bulk. */
#include "check/gain-check.h"
#include "formats/gain-schedule-xml.h"
#include "gain-test-random.h"
#include "model/gain-schedule-private.h"
#include "simulate/gain-evaluate-private.h"
#include "solver/gain-solve.h"

#define MAX_CLIMBS 4000
#define SLACK 1e-12    /* of full scale, for this test's own rounding */
#define NEAR_ZERO 1e-9 /* of full scale: a witness is a double, and may only come this near a pole */

/* How much is spent on a case. */
typedef struct
{
  guint max_cells;
  guint n_points;
  guint checker_period; /* in seeds */
  bool all_modes;       /* or only the target's own */
} Depth;

static const Depth thorough = { 12, 300, 1, true };
static const Depth bulk = { 4, 30, 5, false };

typedef struct
{
  const char *name;
  GainSolveFlags flags;
  bool extreme;
  guint count;
  guint seed;         /* of a case that is kept for its own sake; or 0 */
  const Depth *depth; /* at which that case was found */
} Family;

static const Family families[] = {
  { "live-claims-hold", GAIN_SOLVE_LIVE, false, 60 },
  { "full-claims-hold", GAIN_SOLVE_DEFAULT, false, 24 },
  { "extreme-live-claims-hold", GAIN_SOLVE_LIVE, true, 36 },
  { "extreme-full-claims-hold", GAIN_SOLVE_DEFAULT, true, 12 },
  { "rewritten-claims-hold", GAIN_SOLVE_LIVE | GAIN_SOLVE_REWRITE, false, 10 },
  { "extreme-rewritten-claims-hold", GAIN_SOLVE_LIVE | GAIN_SOLVE_REWRITE, true, 6 },
  { "a-form-as-wide-as-its-interval", GAIN_SOLVE_LIVE, false, 1, 1110, &thorough },
  { "a-rewritten-weight-underflows", GAIN_SOLVE_LIVE | GAIN_SOLVE_REWRITE, true, 1, 243, &thorough },
  { "a-witness-leaves-one-error-at-zero", GAIN_SOLVE_LIVE, true, 1, 807346, &bulk },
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

/* Takes @schedule. */
static Trial *
trial_new (guint seed, GainSchedule *schedule)
{
  Trial *self = g_new0 (Trial, 1);
  const GainNetlist *circuit = schedule->program->circuit;

  self->name = g_strdup_printf ("seed %u, %s", seed, gain_mode_to_string (schedule->mode));
  self->schedule = schedule;
  self->random = g_rand_new_with_seed (~seed);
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
          self->inputs[k] + ldexp (gain_program_dac_demand (program, net, 0), -program->scale_log2[net]);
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

/* A square is least where its operand's error is zero, and not at either limit. */
static void
drop_some_errors (Trial *self)
{
  const GainNetlist *circuit = self->schedule->program->circuit;

  for (guint i = 0; i < circuit->n_nets; i++)
    self->added[i] *= g_rand_boolean (self->random);
  for (guint slot = 0; slot < circuit->n_slots; slot++)
    self->gains[slot] *= g_rand_boolean (self->random);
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
try_points (Trial *self, guint n_points)
{
  const GainNetlist *circuit = self->schedule->program->circuit;

  for (guint point = 0; point < n_points; point++)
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

static bool
clips (const Trial *self, guint net, GainInterval reached)
{
  return gain_interval_peak (reached) > self->schedule->program->target->half_span_volts;
}

/* A divisor may step over zero between two codes, so its value and its volts count together. */
static bool
reaches_pole (const Trial *self, guint net, GainInterval reached)
{
  const GainProgram *program = self->schedule->program;
  double near_volts = NEAR_ZERO * program->target->half_span_volts;
  double value_volts = ldexp (self->values[net], program->scale_log2[net]);
  GainInterval seen = gain_interval_hull (reached, gain_interval_point (value_volts));

  return gain_interval_contains (gain_interval_widen (seen, near_volts), 0);
}

static bool
is_not_positive (const Trial *self, guint net, GainInterval reached)
{
  return reached.low < 0 || reaches_pole (self, net, reached);
}

/* Whether the volts of @net come to be so at the present inputs, with each error at zero or at its worst.
 * A gain error of 1 can switch a cell off, and then no single error moves a product of two such cells. So a
 * climb may stall far from the top, and there are many. */
static bool
can_drive (Trial *self, guint net, bool (*is_reached) (const Trial *self, guint net, GainInterval reached))
{
  GainInterval reached = GAIN_INTERVAL_EMPTY;

  gain_evaluate_fabric (self->schedule->program, self->inputs, (GainErrors){ 0 }, self->volts);
  for (guint climb = 0; climb < MAX_CLIMBS; climb++)
    {
      reached = gain_interval_hull (reached, gain_interval_point (self->volts[net]));
      if (isnan (self->volts[net]) || is_reached (self, net, reached))
        return true;
      randomize_errors (self);
      if (climb >= MAX_CLIMBS / 2)
        drop_some_errors (self);
      worsen_errors (self, net, climb % 2 == 0 ? 1 : -1);
    }
  return false;
}

static bool
witness_clips (Trial *self, guint net)
{
  const GainProgram *program = self->schedule->program;
  const GainNet *cell = &program->circuit->nets[net];

  if (cell->kind == GAIN_CELL_INPUT)
    return fabs (gain_program_dac_demand (program, net, self->inputs[cell->input]))
           > program->target->half_span_volts;
  return can_drive (self, net, clips);
}

static bool
witness_leaves_domain (Trial *self, guint net)
{
  const GainNetlist *circuit = self->schedule->program->circuit;
  const GainNet *cell = &circuit->nets[net];
  guint from = gain_net_operand (circuit, cell, cell->n_operands - 1);

  evaluate (self);
  if (cell->kind == GAIN_CELL_SQRT || isnan (self->values[from]))
    return !(self->values[from] >= 0);
  if (cell->kind == GAIN_CELL_LOG)
    return self->values[from] < 0 || can_drive (self, from, is_not_positive);
  return can_drive (self, from, reaches_pole);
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
judge (Trial *self, guint n_points, bool with_checker)
{
  const GArray *violations = self->schedule->violations;

  if (self->schedule->legal)
    try_points (self, n_points);
  else if (violations->len == 0)
    fail (self, "it is not legal, and no violation says why");
  if (self->schedule->legal && with_checker)
    ask_checker (self);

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

typedef struct
{
  const Family *family;
  const Depth *depth;
  bool shows_schedules;
  guint n_schedules;
  guint n_legal;
  guint n_checked;
} Series;

static void
try_design (Series *self, guint seed)
{
  const Family *family = self->family;
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  g_autoptr (GainNetlist) netlist = (family->extreme ? gain_test_extreme_netlist : gain_test_random_netlist) (
      random, 1 + seed % self->depth->max_cells);
  g_autoptr (GainTarget) target =
      (family->extreme ? gain_test_extreme_target : gain_test_random_target) (random);
  bool with_checker = seed % self->depth->checker_period == 0;

  for (GainMode mode = GAIN_MODE_UNIFORM; mode <= GAIN_MODE_PER_CHANNEL; mode++)
    if (self->depth->all_modes || mode == target->mode)
      {
        g_autoptr (GError) error = NULL;
        GainSchedule *schedule = gain_solve (netlist, target, mode, family->flags, NULL, &error);
        g_autoptr (Trial) trial = NULL;

        g_assert_no_error (error);
        trial = trial_new (seed, schedule);
        if (self->shows_schedules)
          {
            g_autofree char *xml = gain_test_bytes_to_text (gain_schedule_to_xml (schedule));

            g_test_message ("%s", xml);
          }
        judge (trial, self->depth->n_points, with_checker);
        self->n_schedules++;
        self->n_legal += schedule->legal;
        self->n_checked += schedule->legal && with_checker;
      }
}

static void
test_kept_case (gconstpointer data)
{
  const Family *family = data;
  Series series = { family, family->depth };

  try_design (&series, family->seed);
}

static void
test_family (gconstpointer data)
{
  const Family *family = data;
  guint first = number_from_environment ("GAIN_TEST_SEED", 1);
  guint count = number_from_environment ("GAIN_TEST_COUNT", family->count);
  Series series = { family, number_from_environment ("GAIN_TEST_BULK", 0) ? &bulk : &thorough, count == 1 };

  for (guint seed = first; seed < first + count; seed++)
    try_design (&series, seed);

  /* A solver that called nothing legal would be sound too. */
  g_test_message ("%u schedules, %u legal, %u checked", series.n_schedules, series.n_legal, series.n_checked);
  if (count >= family->count)
    g_assert_cmpuint (series.n_legal, >, series.n_schedules / (family->extreme ? 6 : 3));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (families); i++)
    {
      g_autofree char *path = g_strconcat ("/solver/soundness/", families[i].name, NULL);

      g_test_add_data_func (path, &families[i], families[i].seed != 0 ? test_kept_case : test_family);
    }
  return g_test_run ();
}
