#include "analysis/gain-linear-proof-private.h"

#include "analysis/gain-claims-private.h"
#include "analysis/gain-linear-stray-private.h"
#include "simulate/gain-evaluate-private.h"

#define MAX_LIVE_WORK (GAIN_MAX_GUESS_WORK / 16)

/* A proof from time 0 to one end. All is in volts. */
typedef struct
{
  const GainProgram *program;
  GainGuess *guess;
  GainStray *fabric;
  GainStray *exact; /* NULL if only the swings are wanted */

  /* By net, for the inputs. */
  GainInterval *asked;     /* of the DAC */
  GainInterval *given;     /* by it */
  GainInterval *roundings; /* the one less the other */

  double *offsets; /* by column */
  bool *read;      /* by net: an output reads it */

  /* Of the guess, by stage and net. */
  GainInterval *swings;
  GainInterval *errors; /* the fabric less the formula */
} Pass;

/* A sum of products, each of a number and any member of an interval. */
typedef struct
{
  GainInterval range;
  double mass; /* of the products, which bounds their rounding */
} Tally;

static void
pass_free (Pass *self)
{
  g_clear_pointer (&self->guess, gain_guess_free);
  g_clear_pointer (&self->fabric, gain_stray_free);
  g_clear_pointer (&self->exact, gain_stray_free);
  g_free (self->asked);
  g_free (self->given);
  g_free (self->roundings);
  g_free (self->offsets);
  g_free (self->read);
  g_free (self->swings);
  g_free (self->errors);
  g_free (self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Pass, pass_free)

/* What a converter adds to @volts: half a step either way, and more where it clamps. */
static GainInterval
converter_error (GainInterval volts, double step_volts, int bits)
{
  double half_codes = gain_power_of_two (bits - 1);
  GainInterval error = { gain_min (-step_volts / 2, (half_codes - 1) * step_volts - volts.high),
                         gain_max (step_volts / 2, -half_codes * step_volts - volts.low) };

  return gain_interval_widen (error, 8 * DBL_EPSILON * (gain_interval_peak (volts) + step_volts));
}

static void
read_input (Pass *self, guint net)
{
  const GainProgram *program = self->program;
  GainInterval range = program->circuit->nets[net].range;
  double step = program->target->dac_step_volts;

  self->asked[net] = gain_interval_scale (range, gain_power_of_two (program->scale_log2[net]));
  self->given[net] = (GainInterval){ gain_dac_code (program, net, range.low) * step,
                                     gain_dac_code (program, net, range.high) * step };
  self->roundings[net] =
      gain_interval_meet (gain_interval_sub (self->given[net], self->asked[net]),
                          converter_error (self->asked[net], step, program->target->dac_bits));
}

/* Takes @guess. */
static Pass *
pass_new (const GainProgram *program, GainGuess *guess)
{
  const GainNetlist *circuit = program->circuit;
  gsize n = circuit->n_nets;
  Pass *self = g_new0 (Pass, 1);

  self->program = program;
  self->guess = guess;
  self->asked = g_new0 (GainInterval, n);
  self->given = g_new0 (GainInterval, n);
  self->roundings = g_new0 (GainInterval, n);
  self->offsets = g_new0 (double, 1 + n);
  self->read = g_new0 (bool, n);
  self->swings = g_new (GainInterval, n * GAIN_N_STAGES);
  self->errors = g_new (GainInterval, n * GAIN_N_STAGES);

  for (gsize at = 0; at < n * GAIN_N_STAGES; at++)
    self->swings[at] = self->errors[at] = GAIN_INTERVAL_EMPTY;
  for (guint k = 0; k < circuit->n_inputs; k++)
    read_input (self, circuit->inputs[k]);
  for (guint i = 0; i < n; i++)
    self->offsets[1 + i] = gain_cell_info (circuit->nets[i].kind)->errs ? program->target->offset_volts : 0;

  self->fabric = gain_stray_new (guess, program, false, self->given);
  if (guess->exact.width > 0)
    {
      self->exact = gain_stray_new (guess, program, true, self->asked);
      for (guint o = 0; o < circuit->n_outputs; o++)
        self->read[circuit->outputs[o].net] = true;
    }
  return self;
}

static inline Tally
tally_new (double start)
{
  return (Tally){ gain_interval_point (start), fabs (start) };
}

static inline void
tally_add (Tally *self, double factor, GainInterval range)
{
  self->range.low += gain_min (factor * range.low, factor * range.high);
  self->range.high += gain_max (factor * range.low, factor * range.high);
  self->mass += fabs (factor) * gain_interval_peak (range);
}

/* Of a tally with at most two products for each input, and @spread more either way. */
static inline GainInterval
tally_enclose (Tally self, const GainNetlist *circuit, double spread)
{
  double radius = spread + (4 * circuit->n_inputs + 8) * DBL_EPSILON * (self.mass + spread);

  return (GainInterval){ self.range.low - radius, self.range.high + radius };
}

/* The response to the drives, in which @row has a column for each net, or else only those of the drives. */
static inline Tally
tally_drives (const Pass *self, const double *row, bool by_net)
{
  const GainNetlist *circuit = self->program->circuit;
  Tally tally = tally_new (row[0]);

  for (guint k = 0; k < circuit->n_inputs; k++)
    tally_add (&tally, row[1 + (by_net ? circuit->inputs[k] : k)], self->given[circuit->inputs[k]]);
  return tally;
}

/* The most that the offsets and the gain errors move a control point. */
static double
find_spread (const Pass *self, guint net, guint point)
{
  const GainNetlist *circuit = self->program->circuit;
  const GainSheet *mismatch = &self->guess->mismatch;
  const double *row = gain_sheet_row (&self->guess->fabric, net, point);
  double spread = 0;

  for (gsize k = 1; k <= circuit->n_nets; k++)
    spread += self->offsets[k] * fabs (row[k]);
  for (gsize k = 0; k < mismatch->width; k += 1 + circuit->n_inputs)
    {
      Tally tally = tally_drives (self, gain_sheet_row (mismatch, net, point) + k, false);

      spread += self->program->target->gain_error * gain_interval_peak (tally_enclose (tally, circuit, 0));
    }
  return spread * GAIN_SUM_SLACK;
}

/* The two responses are subtracted before an input's range enters, so that what they share cancels. */
static Tally
tally_error (const Pass *self, guint net, guint point)
{
  const GainNetlist *circuit = self->program->circuit;
  const double *fabric = gain_sheet_row (&self->guess->fabric, net, point);
  const double *exact = gain_sheet_row (&self->guess->exact, net, point);
  Tally tally = tally_new (fabric[0] - exact[0]);

  for (guint k = 0; k < circuit->n_inputs; k++)
    {
      guint input = circuit->inputs[k];

      tally_add (&tally, fabric[1 + input] - exact[1 + input], self->asked[input]);
      tally_add (&tally, fabric[1 + input], self->roundings[input]);
    }
  return tally;
}

/* In every run, a piece stays between its control points. */
static void
enclose_piece (Pass *self, guint stage)
{
  const GainNetlist *circuit = self->program->circuit;

  for (guint i = 0; i < circuit->n_nets; i++)
    for (guint point = 0; point < GAIN_PIECE_POINTS; point++)
      {
        gsize at = (gsize) stage * circuit->n_nets + i;
        double spread = find_spread (self, i, point);
        Tally tally = tally_drives (self, gain_sheet_row (&self->guess->fabric, i, point), true);
        GainInterval swing = tally_enclose (tally, circuit, spread);
        double exposure = self->guess->mismatch.width > 0 ? spread : gain_interval_peak (swing);

        self->swings[at] = gain_interval_hull (self->swings[at], swing);
        self->fabric->exposures[at] = gain_max (self->fabric->exposures[at], exposure);
        if (self->read[i])
          self->errors[at] = gain_interval_hull (
              self->errors[at], tally_enclose (tally_error (self, i, point), circuit, spread));
      }
}

static bool
follow_guess (Pass *self, double end, GCancellable *cancellable)
{
  double done = 0;

  while (done < 1)
    {
      guint stage = (guint) (done * GAIN_N_STAGES);
      double share;

      if (g_cancellable_is_cancelled (cancellable) || !gain_guess_advance (self->guess))
        return false;

      /* Shares that are multiples of 2⁻⁵⁰ add up exactly. */
      share = self->guess->share;
      done += share;
      if (!(share > 0 && fmod (share, 0x1p-50) == 0 && done * GAIN_N_STAGES <= stage + 1))
        return false;

      if (!gain_stray_add_piece (self->fabric, self->guess, stage, share * end)
          || (self->exact != NULL && !gain_stray_add_piece (self->exact, self->guess, stage, share * end)))
        return false;
      enclose_piece (self, stage);
    }
  return gain_stray_finish (self->fabric) && (self->exact == NULL || gain_stray_finish (self->exact));
}

/* NULL if there is no proof. */
static Pass *
run_pass (const GainProgram *program, double end, bool with_errors, bool live, GCancellable *cancellable)
{
  GainGuess *guess = gain_guess_new (program, end, with_errors, live ? MAX_LIVE_WORK : GAIN_MAX_GUESS_WORK);
  g_autoptr (Pass) self = guess != NULL ? pass_new (program, guess) : NULL;

  return self != NULL && follow_guess (self, end, cancellable) ? g_steal_pointer (&self) : NULL;
}

static GainInterval
find_swing (const Pass *self, guint net)
{
  const GainNetlist *circuit = self->program->circuit;
  GainInterval swing = GAIN_INTERVAL_EMPTY;

  if (circuit->nets[net].kind == GAIN_CELL_INPUT)
    return self->given[net];
  if (circuit->nets[net].kind == GAIN_CELL_CONST)
    return gain_interval_point (self->fabric->levels[net]);

  for (gsize at = net; at < (gsize) GAIN_N_STAGES * circuit->n_nets; at += circuit->n_nets)
    swing = gain_interval_hull (swing, gain_interval_widen (self->swings[at], self->fabric->bounds[at]));
  return swing;
}

/* In the formula's units. */
static double
find_total (const Pass *self, guint net)
{
  const GainTarget *target = self->program->target;
  gsize n = self->program->circuit->n_nets;
  GainInterval volts =
      gain_interval_meet (find_swing (self, net), gain_interval_ball (target->half_span_volts));
  GainInterval error = GAIN_INTERVAL_EMPTY;

  for (gsize at = net; at < GAIN_N_STAGES * n; at += n)
    error = gain_interval_hull (
        error, gain_interval_widen (self->errors[at],
                                    gain_add_up (self->fabric->bounds[at], self->exact->bounds[at])));
  error = gain_interval_add (error, converter_error (volts, target->adc_step_volts, target->adc_bits));
  return gain_mul_up (gain_interval_peak (error), gain_power_of_two (-self->program->scale_log2[net]));
}

bool
gain_prove_linear (
    const GainProgram *program, bool live, GCancellable *cancellable, GainInterval *swings, double *totals)
{
  const GainNetlist *circuit = program->circuit;
  g_autofree GainClaims *claims = gain_claims_new (circuit);
  g_autoptr (Pass) pass = run_pass (program, circuit->run.horizon, true, live, cancellable);
  bool finite = true;

  if (pass == NULL)
    return false;
  for (guint o = 0; o < circuit->n_outputs; o++)
    claims->totals[o] = find_total (pass, circuit->outputs[o].net);

  if (circuit->run.horizon != circuit->run.duration)
    {
      g_clear_pointer (&pass, pass_free);
      pass = run_pass (program, circuit->run.duration, false, live, cancellable);
      if (pass == NULL)
        return false;
    }
  for (guint i = 0; i < circuit->n_nets; i++)
    claims->swings[i] = find_swing (pass, i);

  gain_claims_round (claims, program);
  for (guint i = 0; i < circuit->n_nets; i++)
    {
      swings[i] = claims->swings[i];
      finite = finite && gain_interval_is_finite (swings[i]);
    }
  for (guint o = 0; o < circuit->n_outputs; o++)
    {
      totals[o] = claims->totals[o];
      finite = finite && isfinite (totals[o]);
    }
  return finite;
}
