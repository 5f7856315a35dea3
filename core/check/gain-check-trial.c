#include "check/gain-check-trial-private.h"

#include "check/gain-check-claim-private.h"
#include "simulate/gain-flow-private.h"

#include <glib/gi18n-lib.h>

#define STEP_TOLERANCE 1e-9
#define SAMPLES_PER_STEP 3
#define EDGE_STEPS 0.499999 /* from the middle of a code */
#define WORK_PER_STEP 200   /* what the integrator spends on even the smallest system */

/* The two flows, which take turns so that both span the present time. */
typedef struct
{
  GainCheckTrial *trial;
  GainFlow *fabric;
  GainFlow *exact;
  double exact_end;
  guint n_moments;       /* recorded so far */
  GainInterval *reached; /* by net: all that the fabric's has been so far, in the formula's units */
  GainInterval *exact_reached;
} Walk;

GainCheckTrial *
gain_check_trial_new (const GainSchedule *schedule)
{
  const GainNetlist *circuit = schedule->program->circuit;
  GainCheckTrial *self = g_new0 (GainCheckTrial, 1);

  self->schedule = schedule;
  self->inputs = g_new0 (double, circuit->n_inputs);
  self->lows = g_new0 (GainCheckPeak, circuit->n_nets);
  self->highs = g_new0 (GainCheckPeak, circuit->n_nets);
  self->errors = g_new0 (GainCheckPeak, circuit->n_outputs);
  return self;
}

void
gain_check_trial_free (GainCheckTrial *self)
{
  g_free (self->inputs);
  g_free (self->lows);
  g_free (self->highs);
  g_free (self->errors);
  g_free (self->mishap);
  g_free (self);
}

char *
gain_check_trial_locate (const GainCheckTrial *self, char *sentence, double time)
{
  const GainNetlist *circuit = self->schedule->program->circuit;
  g_autofree char *what = sentence;
  g_autofree char *inputs = gain_check_list_inputs (circuit, self->inputs);

  if (circuit->n_inputs == 0)
    /* Translators: a sentence that says what goes wrong, and then when. */
    return g_strdup_printf (_ ("%s It happens at t = %.6g."), what, time);
  /* Translators: a sentence that says what goes wrong, then when, then a list such as “a = 1; b = 2”. */
  return g_strdup_printf (_ ("%s It happens at t = %.6g, with %s."), what, time, inputs);
}

static void
overload (GainCheckTrial *self, char *sentence, double time)
{
  self->mishap = gain_check_trial_locate (self, sentence, time);
  self->overload = true;
}

/* Ranges, not points, since a divisor may cross zero between two samples. */
static bool
keeps_domain (const Walk *self, guint net)
{
  const GainProgram *program = self->trial->schedule->program;
  GainCellKind kind = program->circuit->nets[net].kind;
  GainInterval exact;
  guint from;

  if (!gain_check_has_domain (kind))
    return true;
  from = gain_check_guarded_net (program->circuit, net);
  exact = self->exact_reached[from];
  /* What comes to rest at zero, as a draining tank does, is integrated to a little below it. */
  if (kind == GAIN_CELL_SQRT)
    exact.low += ldexp (self->trial->slack * program->target->half_span_volts, -program->scale_log2[from]);
  return gain_check_is_in_domain (kind, exact, self->reached[from]);
}

/* What an input asks of its DAC counts, and not what is left of it after the clamp. */
static double
demanded_volts (const GainCheckTrial *self, guint net, const double *values)
{
  const GainProgram *program = self->schedule->program;
  const GainNet *cell = &program->circuit->nets[net];

  return (cell->kind == GAIN_CELL_INPUT ? self->inputs[cell->input] : values[net])
         * gain_power_of_two (program->scale_log2[net]);
}

/* @exact is NULL once those equations have ended. */
static void
look_for_overload (Walk *self, const double *values, const double *exact, double time)
{
  GainCheckTrial *trial = self->trial;
  const GainNetlist *circuit = trial->schedule->program->circuit;
  double limit_volts = trial->schedule->program->target->half_span_volts;

  for (guint i = 0; i < circuit->n_nets && trial->mishap == NULL; i++)
    {
      double volts = demanded_volts (trial, i, values);

      self->reached[i] = gain_interval_hull (self->reached[i], gain_interval_point (values[i]));
      if (exact != NULL)
        self->exact_reached[i] = gain_interval_hull (self->exact_reached[i], gain_interval_point (exact[i]));

      if (!keeps_domain (self, i))
        overload (trial, gain_check_describe_broken_domain (circuit, i), time);
      else if (!(fabs (volts) <= limit_volts * (1 + trial->slack)))
        overload (
            trial,
            g_strdup_printf (_ ("“%s” reaches %.6g V, past ±%g V."), circuit->nets[i].id, volts, limit_volts),
            time);
    }
}

static void
note_peaks (GainCheckTrial *self, const double *values, const double *exact, double time)
{
  const GainProgram *program = self->schedule->program;
  const GainNetlist *circuit = program->circuit;

  for (guint i = 0; i < circuit->n_nets; i++)
    {
      double volts = values[i] * gain_power_of_two (program->scale_log2[i]);

      if (volts < self->lows[i].amount)
        self->lows[i] = (GainCheckPeak){ volts, time };
      if (volts > self->highs[i].amount)
        self->highs[i] = (GainCheckPeak){ volts, time };
    }
  for (guint k = 0; k < circuit->n_outputs; k++)
    {
      guint net = circuit->outputs[k].net;
      double error =
          fabs (gain_decode (program, k, ldexp (values[net], program->scale_log2[net])) - exact[net]);

      if (error > self->errors[k].amount)
        self->errors[k] = (GainCheckPeak){ error, time };
    }
}

static void
observe (Walk *self, double time)
{
  const double *values = gain_flow_get_values (self->fabric, time);
  const double *exact = time <= self->exact_end ? gain_flow_get_values (self->exact, time) : NULL;

  look_for_overload (self, values, exact, time);
  if (exact != NULL && time <= self->trial->schedule->program->circuit->run.horizon)
    note_peaks (self->trial, values, exact, time);
}

static void
record_until (Walk *self, double until)
{
  GainCheckTrial *trial = self->trial;
  const GainProgram *program = trial->schedule->program;

  for (; self->n_moments < GAIN_CHECK_N_MOMENTS; self->n_moments++)
    {
      double time = program->circuit->run.horizon * (self->n_moments / (GAIN_CHECK_N_MOMENTS - 1.0));
      const double *values, *exact;

      if (time > until || trial->n_aims == 0)
        return;
      values = gain_flow_get_values (self->fabric, time);
      exact = gain_flow_get_values (self->exact, time);
      for (guint k = 0; k < trial->n_aims; k++)
        {
          guint net = trial->aims[k].net;

          trial->record.at[k][self->n_moments] = trial->aims[k].is_error
                                                     ? values[net] - exact[net]
                                                     : ldexp (values[net], program->scale_log2[net]);
        }
    }
}

/* Steps @flow past @time, unless it is there already, and returns how far it reaches. */
static double
advance (Walk *self, GainFlow *flow, double time)
{
  GainCheckTrial *trial = self->trial;
  const GainNetlist *circuit = trial->schedule->program->circuit;
  g_autoptr (GError) error = NULL;

  while (trial->mishap == NULL && gain_flow_get_step (flow).high <= time)
    {
      trial->work += WORK_PER_STEP + (double) circuit->n_states * circuit->n_states
                     + 2.0 * SAMPLES_PER_STEP * (double) gain_check_n_signs (circuit);
      if (gain_flow_step (flow))
        continue;
      gain_flow_set_error (flow, &error);
      trial->mishap =
          flow == self->exact
              ? g_strdup_printf (_ ("The exact equations could not be followed: %s"), error->message)
              : g_strdup_printf (_ ("The fabric could not be followed: %s"), error->message);
    }
  return gain_flow_get_step (flow).high;
}

static void
walk_to (Walk *self, double end)
{
  GainCheckTrial *trial = self->trial;
  double horizon = trial->schedule->program->circuit->run.horizon;
  double time = 0;

  observe (self, time);
  while (time < end && trial->mishap == NULL)
    {
      double next = gain_min (advance (self, self->fabric, time), time < horizon ? horizon : end);

      if (time < self->exact_end)
        next = gain_min (next, advance (self, self->exact, time));
      if (trial->mishap != NULL)
        return;

      for (int k = SAMPLES_PER_STEP - 1; k >= 0; k--)
        observe (self, next - (next - time) * k / SAMPLES_PER_STEP);
      record_until (self, next);
      time = next;
    }
}

static double
move_to_edge (const GainProgram *program, guint net, double value, double sign)
{
  GainInterval range = program->circuit->nets[net].range;
  double step = ldexp (program->target->dac_step_volts, -program->scale_log2[net]);

  if (sign != 0)
    value = (round (value / step) + sign * EDGE_STEPS) * step;
  return gain_min (gain_max (value, range.low), range.high);
}

static void
start (Walk *self, const double *inputs, const double *signs)
{
  GainCheckTrial *trial = self->trial;
  const GainProgram *program = trial->schedule->program;
  const GainNetlist *circuit = program->circuit;

  g_clear_pointer (&trial->mishap, g_free);
  trial->overload = false;
  for (guint k = 0; k < circuit->n_inputs; k++)
    trial->inputs[k] = move_to_edge (program, circuit->inputs[k], inputs[k], signs[circuit->inputs[k]]);
  for (guint i = 0; i < circuit->n_nets; i++)
    {
      trial->lows[i] = (GainCheckPeak){ INFINITY, 0 };
      trial->highs[i] = (GainCheckPeak){ -INFINITY, 0 };
      self->reached[i] = self->exact_reached[i] = GAIN_INTERVAL_EMPTY;
    }
  for (guint k = 0; k < circuit->n_outputs; k++)
    trial->errors[k] = (GainCheckPeak){ 0, 0 };
}

void
gain_check_trial_run (
    GainCheckTrial *self, const double *inputs, const double *signs, double end, double exact_end)
{
  const GainProgram *program = self->schedule->program;
  guint n_nets = program->circuit->n_nets;
  g_autofree GainInterval *reached = g_new0 (GainInterval, n_nets);
  g_autofree GainInterval *exact_reached = g_new0 (GainInterval, n_nets);
  g_autoptr (GainSystem) fabric_system = NULL;
  g_autoptr (GainSystem) exact_system = NULL;
  g_autoptr (GainFlow) fabric = NULL;
  g_autoptr (GainFlow) exact = NULL;
  Walk walk = { self, .exact_end = exact_end, .reached = reached, .exact_reached = exact_reached };

  start (&walk, inputs, signs);
  fabric_system = gain_system_new_fabric (program, self->inputs, (GainErrors){ signs, signs + n_nets });
  exact_system = gain_system_new_source (program, self->inputs);
  walk.fabric = fabric = gain_flow_new (fabric_system, end, STEP_TOLERANCE, false);
  walk.exact = exact = gain_flow_new (exact_system, exact_end, STEP_TOLERANCE, false);
  walk_to (&walk, end);
}
