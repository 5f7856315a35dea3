#include "check/gain-check-linear-private.h"

#include "check/gain-check-box-private.h"
#include "check/gain-check-linear-audit-private.h"
#include "check/gain-check-rules-private.h"

#include <glib/gi18n-lib.h>

/* What is known of all runs from time 0 to one end, in volts. */
typedef struct
{
  const GainProgram *program;
  GainGuess *guess;
  GainCheckAudit *fabric;
  GainCheckAudit *formula;  /* NULL if errors do not count up to this end */
  GainInterval *dac_errors; /* by input */
  GainInterval *volts;      /* of the guess, by stage and net */
  GainInterval *errors;     /* of the guess, by stage and output */
} Runs;

static void
runs_free (Runs *self)
{
  g_clear_pointer (&self->guess, gain_guess_free);
  g_clear_pointer (&self->fabric, gain_check_audit_free);
  g_clear_pointer (&self->formula, gain_check_audit_free);
  g_free (self->dac_errors);
  g_free (self->volts);
  g_free (self->errors);
  g_free (self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Runs, runs_free)

/* A converter's reading less its input. It divides by its step in doubles, which can move a tie. */
static GainInterval
enclose_conversion (GainInterval volts, double step_volts, int bits)
{
  GainInterval codes = { -ldexp (1, bits - 1), ldexp (1, bits - 1) - 1 };
  GainInterval reach = gain_interval_scale (codes, step_volts);
  GainInterval error = gain_interval_ball (step_volts / 2);

  error.low = gain_min (error.low, gain_add_down (reach.high, -volts.high));
  error.high = gain_max (error.high, gain_add_up (reach.low, -volts.low));
  return gain_interval_widen (error, 2 * DBL_EPSILON * (gain_interval_peak (volts) + step_volts));
}

static void
enclose_inputs (Runs *self)
{
  const GainProgram *program = self->program;
  double step = program->target->dac_step_volts;
  g_autofree GainCheckSide *box = gain_check_box_new (program);

  for (guint k = 0; k < program->circuit->n_inputs; k++)
    {
      guint net = program->circuit->inputs[k];
      GainInterval wanted = gain_interval_scale (box[k].values, ldexp (1, program->scale_log2[net]));
      GainInterval driven = { box[k].low_code * step, box[k].high_code * step };

      self->fabric->inputs[net] = driven;
      if (self->formula != NULL)
        self->formula->inputs[net] = wanted;
      self->dac_errors[k] = gain_check_cut (enclose_conversion (wanted, step, program->target->dac_bits),
                                            gain_interval_sub (driven, wanted));
    }
}

static GainInterval *
empty_intervals_new (gsize count)
{
  GainInterval *intervals = g_new (GainInterval, count);

  for (gsize k = 0; k < count; k++)
    intervals[k] = GAIN_INTERVAL_EMPTY;
  return intervals;
}

/* A control point of the response to the levels and the inputs, with no errors. */
static GainInterval
enclose_driven (const Runs *self, guint net, guint point)
{
  const GainNetlist *circuit = self->program->circuit;
  const double *row = gain_sheet_row (&self->guess->fabric, net, point);
  GainInterval sum = gain_interval_point (row[0]);

  for (const guint *input = circuit->inputs; input < circuit->inputs + circuit->n_inputs; input++)
    sum = gain_interval_add (sum, gain_interval_scale (self->fabric->inputs[*input], row[1 + *input]));
  return sum;
}

/* The same less the formula's, as f·(u + e) − x·u = (f − x)·u + f·e for each input u and its DAC's error e.
 */
static GainInterval
enclose_gap (const Runs *self, guint net, guint point)
{
  const GainNetlist *circuit = self->program->circuit;
  const double *fabric = gain_sheet_row (&self->guess->fabric, net, point);
  const double *formula = gain_sheet_row (&self->guess->exact, net, point);
  GainInterval sum = gain_interval_sub (gain_interval_point (fabric[0]), gain_interval_point (formula[0]));

  for (guint k = 0; k < circuit->n_inputs; k++)
    {
      guint input = circuit->inputs[k];
      GainInterval gap = gain_interval_sub (gain_interval_point (fabric[1 + input]),
                                            gain_interval_point (formula[1 + input]));

      sum = gain_interval_add (sum, gain_interval_mul (gap, self->formula->inputs[input]));
      sum = gain_interval_add (sum, gain_interval_scale (self->dac_errors[k], fabric[1 + input]));
    }
  return sum;
}

/* A control point of what the offsets and the gain errors add. */
static GainInterval
enclose_errors (const Runs *self, guint net, guint point)
{
  const GainNetlist *circuit = self->program->circuit;
  const double *steps = gain_sheet_row (&self->guess->fabric, net, point) + 1;
  GainInterval sum = gain_interval_point (0);

  for (guint i = 0; i < circuit->n_nets; i++)
    if (circuit->nets[i].kind != GAIN_CELL_INPUT)
      sum = gain_interval_add (sum, gain_interval_scale (gain_check_audit_step (self->fabric, i), steps[i]));

  for (gsize slot = 0; self->guess->mismatch.width > 0 && slot < circuit->n_slots; slot++)
    {
      const double *drives =
          gain_sheet_row (&self->guess->mismatch, net, point) + slot * (1 + circuit->n_inputs);
      GainInterval slope = gain_interval_point (drives[0]);

      for (guint k = 0; k < circuit->n_inputs; k++)
        slope = gain_interval_add (
            slope, gain_interval_scale (self->fabric->inputs[circuit->inputs[k]], drives[1 + k]));
      sum = gain_interval_widen (sum,
                                 gain_mul_up (self->program->target->gain_error, gain_interval_peak (slope)));
    }
  return sum;
}

static void
include_point (Runs *self, gsize stage, guint point)
{
  const GainNetlist *circuit = self->program->circuit;

  for (guint i = 0; i < circuit->n_nets; i++)
    {
      gsize at = stage * circuit->n_nets + i;
      GainInterval errors = enclose_errors (self, i, point);
      GainInterval volts = gain_interval_add (enclose_driven (self, i, point), errors);
      GainInterval unheeded = self->guess->mismatch.width > 0 ? errors : volts;

      self->volts[at] = gain_interval_hull (self->volts[at], volts);
      self->fabric->unheeded[at] = gain_max (self->fabric->unheeded[at], gain_interval_peak (unheeded));
    }

  for (guint o = 0; self->formula != NULL && o < circuit->n_outputs; o++)
    {
      guint net = circuit->outputs[o].net;
      GainInterval *error = &self->errors[stage * circuit->n_outputs + o];

      *error = gain_interval_hull (
          *error, gain_interval_add (enclose_gap (self, net, point), enclose_errors (self, net, point)));
    }
}

/* The pieces must fill each stage exactly, which is counted in whole ticks. */
static bool
cover_stage (Runs *self, guint stage, double end, GCancellable *cancellable)
{
  const double run_ticks = 0x1p52;

  for (double left = run_ticks / GAIN_N_STAGES; left > 0;)
    {
      GainInterval length;
      double ticks;

      if (g_cancellable_is_cancelled (cancellable) || !gain_guess_advance (self->guess))
        return false;
      ticks = self->guess->share * run_ticks;
      if (!(ticks >= 1 && ticks <= left && ticks == floor (ticks)))
        return false;
      left -= ticks;

      length = gain_interval_scale (gain_interval_point (end), self->guess->share);
      if (!gain_check_audit_piece (self->fabric, self->guess, stage, length)
          || (self->formula != NULL && !gain_check_audit_piece (self->formula, self->guess, stage, length)))
        return false;
      for (guint point = 0; point < GAIN_PIECE_POINTS; point++)
        include_point (self, stage, point);
    }
  return true;
}

/* NULL if they cannot be bounded. */
static Runs *
runs_new (const GainProgram *program, double end, bool with_formula, GCancellable *cancellable)
{
  const GainNetlist *circuit = program->circuit;
  g_autoptr (Runs) self = g_new0 (Runs, 1);

  self->program = program;
  self->guess = gain_guess_new (program, end, with_formula, GAIN_MAX_GUESS_WORK);
  if (self->guess == NULL)
    return NULL;

  self->fabric = gain_check_audit_new (program, self->guess, false);
  self->formula = with_formula ? gain_check_audit_new (program, self->guess, true) : NULL;
  self->dac_errors = g_new0 (GainInterval, circuit->n_inputs);
  self->volts = empty_intervals_new ((gsize) GAIN_N_STAGES * circuit->n_nets);
  self->errors = empty_intervals_new ((gsize) GAIN_N_STAGES * circuit->n_outputs);
  enclose_inputs (self);

  for (guint stage = 0; stage < GAIN_N_STAGES; stage++)
    if (!cover_stage (self, stage, end, cancellable))
      return NULL;
  if (!gain_check_audit_close (self->fabric, cancellable)
      || (with_formula && !gain_check_audit_close (self->formula, cancellable)))
    return NULL;
  return g_steal_pointer (&self);
}

static GainInterval
enclose_swing (const Runs *self, guint net)
{
  const GainNetlist *circuit = self->program->circuit;
  GainInterval swing = GAIN_INTERVAL_EMPTY;

  if (circuit->nets[net].kind == GAIN_CELL_INPUT)
    return self->fabric->inputs[net];
  if (circuit->nets[net].kind == GAIN_CELL_CONST)
    return gain_interval_point (gain_check_audit_level (self->fabric, net));

  for (gsize stage = 0; stage < GAIN_N_STAGES; stage++)
    {
      gsize at = stage * circuit->n_nets + net;

      swing = gain_interval_hull (swing, gain_interval_widen (self->volts[at], self->fabric->strays[at]));
    }
  return swing;
}

/* In volts. That no net passes the rails follows from the swings, which are judged too. */
static double
bound_error (const Runs *self, guint output)
{
  const GainNetlist *circuit = self->program->circuit;
  const GainTarget *target = self->program->target;
  guint net = circuit->outputs[output].net;
  GainInterval swing = enclose_swing (self, net);
  double rail = target->half_span_volts;
  GainInterval read = { CLAMP (swing.low, -rail, rail), CLAMP (swing.high, -rail, rail) };
  GainInterval adc_error = enclose_conversion (read, target->adc_step_volts, target->adc_bits);
  double bound = 0;

  for (gsize stage = 0; stage < GAIN_N_STAGES; stage++)
    {
      GainInterval error = gain_interval_add (self->errors[stage * circuit->n_outputs + output], adc_error);

      error = gain_interval_widen (error, self->fabric->strays[stage * circuit->n_nets + net]);
      error = gain_interval_widen (error, self->formula->strays[stage * circuit->n_nets + net]);
      bound = gain_max (bound, gain_interval_peak (error));
    }
  return bound;
}

static void
give_up (const GainSchedule *schedule, GainCheckClaim claim, GPtrArray *faults)
{
  gain_check_claim_give_up (&claim, schedule);
  g_ptr_array_add (faults, claim.fault);
}

static void
judge_swings (const GainSchedule *schedule, const Runs *runs, GPtrArray *faults)
{
  double tolerance_volts = GAIN_CHECK_TOLERANCE * schedule->program->target->half_span_volts;

  for (guint i = 0; i < schedule->program->circuit->n_nets; i++)
    {
      GainInterval allowed = gain_interval_widen (schedule->swings[i], tolerance_volts);
      GainInterval swing = enclose_swing (runs, i);

      if (!(allowed.low <= swing.low && swing.high <= allowed.high))
        give_up (schedule, (GainCheckClaim){ .kind = GAIN_CLAIM_SWING, .net = i }, faults);
    }
}

static void
judge_totals (const GainSchedule *schedule, const Runs *runs, GPtrArray *faults)
{
  const GainProgram *program = schedule->program;

  for (guint o = 0; o < program->circuit->n_outputs; o++)
    {
      guint net = program->circuit->outputs[o].net;
      double allowed_volts =
          ldexp (schedule->budgets[o].total, program->scale_log2[net]) * (1 + GAIN_CHECK_TOLERANCE);

      if (!(bound_error (runs, o) <= allowed_volts))
        give_up (schedule, (GainCheckClaim){ .kind = GAIN_CLAIM_TOTAL, .net = net, .output = o }, faults);
    }
}

void
gain_check_linear (const GainSchedule *schedule, GPtrArray *faults, GCancellable *cancellable)
{
  const GainRun *run = &schedule->program->circuit->run;
  bool alike = run->horizon == run->duration;
  g_autoptr (Runs) early = runs_new (schedule->program, run->horizon, true, cancellable);
  g_autoptr (Runs) whole =
      early == NULL || alike ? NULL : runs_new (schedule->program, run->duration, false, cancellable);

  if (early == NULL || (!alike && whole == NULL))
    {
      gain_check_add_fault (faults,
                            _ ("The equations could not be bounded over the run, so no swing or total "
                               "could be confirmed."));
      return;
    }

  judge_swings (schedule, alike ? early : whole, faults);
  judge_totals (schedule, early, faults);
}
