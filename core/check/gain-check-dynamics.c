#include "check/gain-check-dynamics-private.h"

#include "check/gain-check-rules-private.h"
#include "check/gain-check-trial-private.h"
#include "simulate/gain-flow-private.h"

#include <glib/gi18n-lib.h>

#define SWING_ALLOWANCE 0.05 /* of its peak */
#define TOTAL_ALLOWANCE 0.25 /* of itself */
#define SLACK 1e-5           /* of full scale, for the integrator's own error */

#define SEED 6 /* the same schedule gives the same faults */
#define MAX_WORK 2e8
#define MIN_RUNS 3 /* however much work they take */
#define MAX_CORNER_INPUTS 4
#define N_INNER_POINTS 4
#define N_RANDOM_SIGNS 3
#define N_REPLAY_SIGNS 32
#define MAX_GROUPS 48
#define N_AIMED_NETS 2

typedef struct
{
  const GainSchedule *schedule;
  GPtrArray *faults; /* NULL in a replay, where only an overload counts */
  GCancellable *cancellable;
  GRand *random;
  GainCheckTrial *trial;
  GArray *sites; /* of gsize: the signs that make a difference */
  double *signs;
  guint n_runs;
  bool found;
} Search;

static void
add_site (Search *self, gsize site)
{
  g_array_append_val (self->sites, site);
}

static void
search_init (Search *self, const GainSchedule *schedule, GPtrArray *faults, GCancellable *cancellable)
{
  const GainNetlist *circuit = schedule->program->circuit;
  const GainTarget *target = schedule->program->target;

  *self = (Search){
    .schedule = schedule,
    .faults = faults,
    .cancellable = cancellable,
    .random = g_rand_new_with_seed (SEED),
    .trial = gain_check_trial_new (schedule),
    .sites = g_array_new (FALSE, FALSE, sizeof (gsize)),
    .signs = g_new0 (double, gain_check_n_signs (circuit)),
  };
  for (guint i = 0; i < circuit->n_nets; i++)
    {
      const GainNet *cell = &circuit->nets[i];
      const GainCellInfo *info = gain_cell_info (cell->kind);
      guint n_gains = info->weighted ? cell->n_operands : info->errs;

      if (cell->kind == GAIN_CELL_INPUT || (cell->kind != GAIN_CELL_CONST && target->added_volts > 0))
        add_site (self, i);
      for (guint k = 0; k < n_gains && target->gain_error > 0; k++)
        add_site (self, (gsize) circuit->n_nets + cell->first + k);
    }
}

static void
search_clear (Search *self)
{
  g_rand_free (self->random);
  gain_check_trial_free (self->trial);
  g_array_unref (self->sites);
  g_free (self->signs);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Search, search_clear)

static void
judge_swing (const GainCheckTrial *trial, guint net, GPtrArray *faults)
{
  const GainProgram *program = trial->schedule->program;
  GainInterval swing = trial->schedule->swings[net];
  double allowed_volts =
      SWING_ALLOWANCE * gain_interval_peak (swing) + SLACK * program->target->half_span_volts;
  GainCheckPeak peak =
      trial->highs[net].amount > swing.high + allowed_volts ? trial->highs[net] : trial->lows[net];
  char *sentence;

  if (gain_interval_contains (gain_interval_widen (swing, allowed_volts), peak.amount))
    return;
  sentence =
      g_strdup_printf (_ ("“%s” reaches %.6g V, too far outside its simulated swing of %.6g to %.6g V."),
                       program->circuit->nets[net].id, peak.amount, swing.low, swing.high);
  g_ptr_array_add (faults, gain_check_trial_locate (trial, sentence, peak.time));
}

static double
allowed_error (const GainSchedule *schedule, guint output)
{
  guint net = schedule->program->circuit->outputs[output].net;
  double peak = ldexp (gain_interval_peak (schedule->swings[net]), -schedule->program->scale_log2[net]);

  return (1 + TOTAL_ALLOWANCE) * schedule->budgets[output].total + SLACK * peak;
}

static void
judge_total (const GainCheckTrial *trial, guint output, GPtrArray *faults)
{
  const GainSchedule *schedule = trial->schedule;
  GainCheckPeak peak = trial->errors[output];
  char *sentence;

  if (peak.amount <= allowed_error (schedule, output))
    return;
  sentence = g_strdup_printf (_ ("Output “%s” errs by %.6g, too far above its simulated total of %.6g."),
                              schedule->program->circuit->outputs[output].id, peak.amount,
                              schedule->budgets[output].total);
  g_ptr_array_add (faults, gain_check_trial_locate (trial, sentence, peak.time));
}

/* After a mishap the claims mean nothing. */
static bool
has_faults (const GainCheckTrial *trial, GPtrArray *faults)
{
  const GainNetlist *circuit = trial->schedule->program->circuit;
  guint n_faults = faults->len;

  if (trial->mishap != NULL)
    {
      gain_check_add_fault (faults, "%s", trial->mishap);
      return true;
    }
  for (guint i = 0; i < circuit->n_nets; i++)
    judge_swing (trial, i, faults);
  for (guint k = 0; k < circuit->n_outputs; k++)
    judge_total (trial, k, faults);
  return faults->len > n_faults;
}

static bool
is_over (const Search *self)
{
  return self->found || (self->n_runs >= MIN_RUNS && self->trial->work > MAX_WORK)
         || g_cancellable_is_cancelled (self->cancellable);
}

static void
try_signs (Search *self, const double *point, double end, double exact_end)
{
  if (is_over (self))
    return;
  gain_check_trial_run (self->trial, point, self->signs, end, exact_end);
  self->n_runs++;
  self->found = self->faults != NULL ? has_faults (self->trial, self->faults) : self->trial->overload;
}

static double *
sign_at (Search *self, guint site)
{
  return &self->signs[g_array_index (self->sites, gsize, site)];
}

static void
set_signs (Search *self, double sign)
{
  for (guint k = 0; k < self->sites->len; k++)
    *sign_at (self, k) = sign;
}

static void
try_no_errors (Search *self, const double *point)
{
  const GainRun *run = &self->schedule->program->circuit->run;

  set_signs (self, 0);
  try_signs (self, point, run->duration, run->duration);
}

/* All errors up, all down, and @n_random mixtures. */
static void
try_blindly (Search *self, const double *point, guint n_random)
{
  const GainRun *run = &self->schedule->program->circuit->run;

  for (guint round = 0; round < 2 + n_random && self->sites->len > 0; round++)
    {
      set_signs (self, round == 0 ? 1 : -1);
      for (guint k = 0; k < self->sites->len && round >= 2; k++)
        *sign_at (self, k) = g_rand_boolean (self->random) ? 1 : -1;
      try_signs (self, point, run->duration, run->horizon);
    }
}

/* Takes the @count with the highest @scores, which it spoils. */
static void
add_aims (GainCheckTrial *trial, double *scores, guint count, bool is_error)
{
  guint n_nets = trial->schedule->program->circuit->n_nets;

  for (guint k = 0; k < count; k++)
    {
      guint best = 0;

      for (guint i = 1; i < n_nets; i++)
        best = scores[i] > scores[best] ? i : best;
      if (!(scores[best] > 0))
        return;
      trial->aims[trial->n_aims++] = (GainCheckAim){ best, is_error };
      scores[best] = 0;
    }
}

/* The outputs that came nearest to their totals in the latest run, and the cells nearest to the rails. */
static void
choose_aims (GainCheckTrial *trial)
{
  const GainNetlist *circuit = trial->schedule->program->circuit;
  g_autofree double *scores = g_new0 (double, circuit->n_nets);

  trial->n_aims = 0;
  for (guint k = 0; k < circuit->n_outputs; k++)
    scores[circuit->outputs[k].net] =
        gain_max (trial->errors[k].amount / allowed_error (trial->schedule, k), DBL_MIN);
  add_aims (trial, scores, GAIN_CHECK_MAX_AIMS - N_AIMED_NETS, true);

  for (guint i = 0; i < circuit->n_nets; i++)
    scores[i] =
        circuit->nets[i].n_operands > 0 ? gain_max (-trial->lows[i].amount, trial->highs[i].amount) : 0;
  add_aims (trial, scores, N_AIMED_NETS, false);
}

/* @records has a run with each group of errors alone, and then one with none. Sets the signs that together
 * push @aim furthest in the @direction, at the moment when they can: the worst there are, if errors add up.
 */
static void
aim_signs (Search *self, const GainCheckRecord *records, guint n_groups, guint aim, double direction)
{
  const double *base = records[n_groups].at[aim];
  double furthest = -INFINITY;
  guint worst = 0;

  for (guint moment = 0; moment < GAIN_CHECK_N_MOMENTS; moment++)
    {
      double reach = direction * base[moment];

      for (guint group = 0; group < n_groups; group++)
        reach += fabs (records[group].at[aim][moment] - base[moment]);
      worst = reach > furthest ? moment : worst;
      furthest = gain_max (furthest, reach);
    }
  for (guint k = 0; k < self->sites->len; k++)
    *sign_at (self, k) = records[k % n_groups].at[aim][worst] < base[worst] ? -direction : direction;
}

/* It measures what each error does by running with it, so that it owes nothing to the sensitivities that the
 * solver used, and sees what they miss at a select. */
static void
try_with_aim (Search *self, const double *point)
{
  const GainRun *run = &self->schedule->program->circuit->run;
  guint n_groups = MIN (self->sites->len, MAX_GROUPS);
  g_autofree GainCheckRecord *records = g_new (GainCheckRecord, n_groups + 1);

  if (n_groups < 2)
    return;
  set_signs (self, 0);
  try_signs (self, point, run->horizon, run->horizon);
  choose_aims (self->trial);

  for (guint group = 0; group <= n_groups; group++)
    {
      for (guint k = 0; k < self->sites->len; k++)
        *sign_at (self, k) = k % n_groups == group;
      try_signs (self, point, run->horizon, run->horizon);
      records[group] = self->trial->record;
    }
  for (guint k = 0; k < 2 * self->trial->n_aims; k++)
    {
      aim_signs (self, records, n_groups, k / 2, k % 2 == 0 ? 1 : -1);
      try_signs (self, point, run->duration, run->horizon);
    }
  self->trial->n_aims = 0;
}

static double *
add_point (GPtrArray *points, const GainNetlist *circuit)
{
  double *point = g_new0 (double, circuit->n_inputs + 1);

  g_ptr_array_add (points, point);
  return point;
}

static double
value_at (const GainNetlist *circuit, guint input, double share)
{
  GainInterval range = circuit->nets[circuit->inputs[input]].range;

  return (1 - share) * range.low + share * range.high;
}

/* Corners, the centre, points inside, and where the schedule says that its worst output errs most. */
static GPtrArray *
list_points (Search *self)
{
  const GainNetlist *circuit = self->schedule->program->circuit;
  const double *hint = self->schedule->budgets[gain_schedule_worst_output (self->schedule)].worst_input;
  guint n_corners = 1U << MIN (circuit->n_inputs, MAX_CORNER_INPUTS);
  guint n_points = circuit->n_inputs > 0 ? n_corners + 1 + N_INNER_POINTS : 1;
  GPtrArray *points = g_ptr_array_new_with_free_func (g_free);

  if (hint != NULL && circuit->n_inputs > 0)
    memcpy (add_point (points, circuit), hint, circuit->n_inputs * sizeof (double));
  for (guint index = 0; index < n_points; index++)
    {
      double *point = add_point (points, circuit);

      for (guint k = 0; k < circuit->n_inputs; k++)
        {
          double share = g_rand_double (self->random);

          if (index < n_corners)
            share = k < MAX_CORNER_INPUTS ? (index >> k) & 1 : round (share);
          point[k] = value_at (circuit, k, index == n_corners ? 0.5 : share);
        }
    }
  return points;
}

void
gain_check_simulate (const GainSchedule *schedule, GPtrArray *faults, GCancellable *cancellable)
{
  g_auto (Search) search;
  g_autoptr (GPtrArray) points = NULL;

  search_init (&search, schedule, faults, cancellable);
  if (!gain_flow_is_available (NULL))
    {
      gain_check_add_fault (faults, _ ("This schedule cannot be checked here: it was simulated, and this "
                                       "build has no CVODES to simulate it again."));
      return;
    }

  /* The cheapest first, so that a large system spreads what work it gets over its inputs. */
  search.trial->slack = SLACK;
  points = list_points (&search);
  for (guint k = 0; k < points->len; k++)
    try_no_errors (&search, points->pdata[k]);
  for (guint k = 0; k < points->len; k++)
    try_blindly (&search, points->pdata[k], N_RANDOM_SIGNS);
  for (guint k = 0; k < points->len; k++)
    try_with_aim (&search, points->pdata[k]);
}

static const GainViolation *
find_first_overload (const GainSchedule *schedule)
{
  for (guint k = 0; k < schedule->violations->len; k++)
    {
      const GainViolation *violation = &g_array_index (schedule->violations, GainViolation, k);

      if (violation->timed && violation->proven
          && (violation->witness != NULL || schedule->program->circuit->n_inputs == 0))
        return violation;
    }
  return NULL;
}

static bool
is_in_range (const GainNetlist *circuit, const double *inputs)
{
  for (guint k = 0; k < circuit->n_inputs; k++)
    if (!gain_interval_contains (circuit->nets[circuit->inputs[k]].range, inputs[k]))
      return false;
  return true;
}

/* Once one net clips the others mean nothing, so any overload bears the witness out. */
static void
replay_witness (Search *self, const GainViolation *violation, GPtrArray *faults)
{
  try_no_errors (self, violation->witness);
  try_with_aim (self, violation->witness);
  try_blindly (self, violation->witness, N_REPLAY_SIGNS);

  if (self->found)
    /* Translators: %s is sentences that say what goes wrong, and when. */
    gain_check_add_fault (faults, _ ("Simulation repeats its overload. %s"), self->trial->mishap);
  else
    gain_check_add_fault (
        faults, _ ("It names an overload at t = %.6g, which simulating its witness did not repeat."),
        violation->time);
}

void
gain_check_replay (const GainSchedule *schedule, GPtrArray *faults, GCancellable *cancellable)
{
  const GainNetlist *circuit = schedule->program->circuit;
  const GainViolation *violation = find_first_overload (schedule);
  g_auto (Search) search;

  search_init (&search, schedule, NULL, cancellable);
  if (violation == NULL || !gain_netlist_is_dynamic (circuit) || !gain_flow_is_available (NULL))
    return;
  if (is_in_range (circuit, violation->witness))
    replay_witness (&search, violation, faults);
  else
    gain_check_add_fault (faults, _ ("The witness of its overload is outside the inputs’ ranges."));
}
