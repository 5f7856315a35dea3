/* Makes a trace. The formula and the fabric each take their own steps, and both are read wherever the two
 * last steps overlap. */
#include "model/gain-error.h"
#include "model/gain-limits-private.h"
#include "simulate/gain-flow-private.h"
#include "simulate/gain-trace-private.h"

#include <glib/gi18n-lib.h>

#define FINE_TOLERANCE 1e-10
#define ROUGH_TOLERANCE_STEPS 1e-4 /* of the ADC, at most */
#define FINE_LOOKS 2000            /* over a run, at the least */
#define ROUGH_LOOKS 250
#define BISECTIONS 40
#define FAR_PAST_RAILS 1000 /* times H */

#define AFFORDABLE_NUMBERS (1U << 22)
#define MIN_TIMES 32
#define MAX_TIMES 16384

typedef struct
{
  GainTrace *trace;
  GainTraceOptions options;
  double end;
  guint capacity; /* in times */
  GainFlow *formula;
  GainFlow *fabric;
  GainSimulation *point; /* where both were last read */
} Recorder;

static gsize
numbers_per_time (const GainNetlist *circuit)
{
  return 1 + 2 * (gsize) circuit->n_nets + circuit->n_outputs;
}

static void
resize (GainTrace *self, gsize n_times)
{
  const GainNetlist *circuit = self->schedule->program->circuit;

  self->times = g_renew (double, self->times, n_times);
  self->values = g_renew (double, self->values, n_times * circuit->n_nets);
  self->volts = g_renew (double, self->volts, n_times * circuit->n_nets);
  self->exact = g_renew (double, self->exact, n_times * circuit->n_outputs);
}

static GainTrace *
allocate (const GainSimulation *start, GainErrors errors)
{
  GainSchedule *schedule = start->schedule;
  const GainNetlist *circuit = schedule->program->circuit;
  GainTrace *self = g_atomic_rc_box_new0 (GainTrace);

  self->schedule = gain_schedule_ref (schedule);
  self->inputs = g_memdup2 (start->inputs, circuit->n_inputs * sizeof (double));
  self->formula = circuit == schedule->source
                      ? gain_system_new_source (schedule->program, start->inputs)
                      : gain_system_new_exact (schedule->source, start->source_inputs);
  self->fabric = gain_system_new_fabric (schedule->program, start->inputs, errors);
  self->peaks_volts = g_new0 (GainPeak, circuit->n_nets);
  self->worst_errors = g_new0 (GainPeak, circuit->n_outputs);
  self->worst_decoded = g_new (double, circuit->n_outputs);
  self->worst_exact = g_new (double, circuit->n_outputs);
  self->missed_at = g_new0 (double, circuit->n_outputs);
  for (guint i = 0; i < circuit->n_outputs; i++)
    self->missed_at[i] = INFINITY;
  self->overload_net = GAIN_NO_NET;
  return self;
}

static void
read_at (Recorder *self, double time)
{
  gain_trace_place (self->point, gain_flow_get_values (self->formula, time),
                    gain_flow_get_values (self->fabric, time));
}

static void
keep (Recorder *self, double time)
{
  GainTrace *trace = self->trace;
  const GainNetlist *circuit = trace->schedule->program->circuit;

  if (trace->n_times == self->capacity)
    gain_trace_thin (trace);

  gsize step = trace->n_times++;

  trace->times[step] = time;
  memcpy (trace->volts + step * circuit->n_nets, self->point->volts, circuit->n_nets * sizeof (double));
  for (guint net = 0; net < circuit->n_nets; net++)
    trace->values[step * circuit->n_nets + net] = gain_simulation_get_value (self->point, net);
  for (guint output = 0; output < circuit->n_outputs; output++)
    trace->exact[step * circuit->n_outputs + output] = gain_simulation_get_exact (self->point, output);
}

/* Those of an even grid, up to @until. */
static void
keep_even_times (Recorder *self, double until)
{
  while (self->trace->n_times < self->options.n_times)
    {
      guint step = self->trace->n_times;
      guint last = self->options.n_times - 1;
      double time = step < last ? self->end * step / last : self->end;

      if (time > until)
        return;
      read_at (self, time);
      keep (self, time);
    }
}

/* The time, to a few digits. */
static const char *
format_time (char *buffer, double time)
{
  return g_ascii_formatd (buffer, G_ASCII_DTOSTR_BUF_SIZE, "%.4g", time);
}

static void
note_nets (GainTrace *trace, const GainSimulation *point, double time)
{
  const GainProgram *program = trace->schedule->program;
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];

  for (guint net = 0; net < program->circuit->n_nets; net++)
    {
      double size = fabs (point->volts[net]);

      if (size > trace->peaks_volts[net].size)
        trace->peaks_volts[net] = (GainPeak){ size, time };
      if (size <= FAR_PAST_RAILS * program->target->half_span_volts || trace->stop_reason != NULL)
        continue;
      trace->stop_reason =
          g_strdup_printf (isnan (size) ? _ ("The run stops at t = %s, where “%s” has no voltage.")
                                        : _ ("The run stops at t = %s, where “%s” is far past the rails."),
                           format_time (buffer, time), program->circuit->nets[net].id);
    }
}

static void
note_outputs (GainTrace *trace, const GainSimulation *point, double time)
{
  const GainNetlist *circuit = trace->schedule->program->circuit;

  for (guint i = 0; i < circuit->n_outputs; i++)
    {
      double decoded = gain_simulation_get_decoded (point, i);
      double exact = gain_simulation_get_exact (point, i);
      double error = isnan (decoded - exact) ? INFINITY : fabs (decoded - exact);

      if (circuit->outputs[i].tolerance > 0 && error > circuit->outputs[i].tolerance)
        trace->missed_at[i] = fmin (trace->missed_at[i], time);
      if (time == 0 || (time <= trace->schedule->source->run.horizon && error > trace->worst_errors[i].size))
        {
          trace->worst_errors[i] = (GainPeak){ error, time };
          trace->worst_decoded[i] = decoded;
          trace->worst_exact[i] = exact;
        }
    }
}

/* Nothing clips at @before, and something does at @after. */
static double
find_overload (Recorder *self, double before, double after)
{
  for (guint i = 0; i < BISECTIONS && before < after; i++)
    {
      double middle = before + (after - before) / 2;

      read_at (self, middle);
      if (gain_simulation_first_clip (self->point) != GAIN_NO_NET)
        after = middle;
      else
        before = middle;
    }
  return after;
}

/* Moves on to @time, or only as far as the first overload if that comes before. */
static void
look (Recorder *self, double time)
{
  GainTrace *trace = self->trace;

  read_at (self, time);
  if (trace->overload_net == GAIN_NO_NET && gain_simulation_first_clip (self->point) != GAIN_NO_NET)
    {
      time = find_overload (self, trace->reached, time);
      read_at (self, time);
      trace->overload_net = gain_simulation_first_clip (self->point);
      trace->overload_time = time;
    }
  note_nets (trace, self->point, time);
  note_outputs (trace, self->point, time);
  trace->reached = time;
  if (self->options.n_times > 0)
    keep_even_times (self, time);
  else
    keep (self, time);
}

/* Makes the last step of @flow reach past what has been recorded, or says why the run stops. */
static bool
advance (Recorder *self, GainFlow *flow)
{
  GainTrace *trace = self->trace;
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];

  while (gain_flow_get_step (flow).high <= trace->reached)
    if (!gain_flow_step (flow))
      {
        const char *time = format_time (buffer, trace->reached);
        bool stuck = gain_flow_get_status (flow) == GAIN_FLOW_STUCK;

        if (flow == self->formula)
          trace->stop_reason = g_strdup_printf (
              stuck ? _ ("The run stops at t = %s: the equations change too fast to follow.")
                    : _ ("The run stops at t = %s: the equations run away, or have no value."),
              time);
        else
          trace->stop_reason = g_strdup_printf (
              stuck ? _ ("The run stops at t = %s: the fabric changes too fast to follow.")
                    : _ ("The run stops at t = %s: the fabric runs away, or has no voltage."),
              time);
        return false;
      }
  return true;
}

/* Within both steps, on the horizon when that comes, and in even parts, so that no sliver is left over. */
static double
next_time (const Recorder *self)
{
  double now = self->trace->reached;
  double horizon = self->trace->schedule->source->run.horizon;
  double limit = fmin (gain_flow_get_step (self->formula).high, gain_flow_get_step (self->fabric).high);
  double stretch = now < horizon ? horizon : self->end;

  limit = fmin (limit, stretch);

  double n_parts = ceil ((limit - now) / stretch * (self->options.rough ? ROUGH_LOOKS : FINE_LOOKS));

  return n_parts > 1 ? now + (limit - now) / n_parts : limit;
}

static bool
record (Recorder *self, GCancellable *cancellable, GError **error)
{
  GainTrace *trace = self->trace;
  double rough = ldexp (ROUGH_TOLERANCE_STEPS, -trace->schedule->program->target->adc_bits);
  double tolerance = self->options.rough ? CLAMP (rough, FINE_TOLERANCE, 1e-7) : FINE_TOLERANCE;
  g_autoptr (GainFlow) formula = gain_flow_new (trace->formula, self->end, tolerance, false);
  g_autoptr (GainFlow) fabric = gain_flow_new (trace->fabric, self->end, tolerance, false);

  self->formula = formula;
  self->fabric = fabric;
  resize (trace, self->capacity);
  look (self, 0);
  while (trace->reached < self->end && trace->stop_reason == NULL && advance (self, formula)
         && advance (self, fabric))
    {
      if (g_cancellable_set_error_if_cancelled (cancellable, error))
        return false;
      look (self, next_time (self));
    }
  resize (trace, trace->n_times);
  return true;
}

static bool
can_trace (const GainSchedule *schedule, guint n_times, GError **error)
{
  const GainNetlist *circuit = schedule->program->circuit;
  guint most_times = (guint) MAX (GAIN_MAX_SIMULATED_NUMBERS / numbers_per_time (circuit), MIN_TIMES);

  if (!gain_netlist_is_dynamic (schedule->source) || !gain_netlist_is_dynamic (circuit))
    g_set_error_literal (error, GAIN_ERROR, GAIN_ERROR_INVALID,
                         _ ("the schedule has no integrators, so it has no run to trace"));
  else if (n_times > most_times)
    g_set_error (error, GAIN_ERROR, GAIN_ERROR_INVALID,
                 g_dngettext (GETTEXT_PACKAGE, "a trace of this circuit holds at most %u time",
                              "a trace of this circuit holds at most %u times", most_times),
                 most_times);
  else
    return gain_flow_is_available (error);
  return false;
}

GainTrace *
gain_trace_new_full (GainSchedule *schedule,
                     const double *inputs,
                     GainTraceOptions options,
                     GCancellable *cancellable,
                     GError **error)
{
  g_return_val_if_fail (options.n_times != 1, NULL);

  if (!can_trace (schedule, options.n_times, error))
    return NULL;

  const GainNetlist *circuit = schedule->program->circuit;
  g_autoptr (GainSimulation) point = gain_simulation_new (schedule, inputs, circuit->n_inputs, error);

  if (point == NULL)
    return NULL;

  g_autoptr (GainTrace) trace = allocate (point, options.errors);
  guint affordable = (guint) (AFFORDABLE_NUMBERS / numbers_per_time (circuit));
  Recorder recorder = {
    .trace = trace,
    .options = options,
    .end = options.to_horizon ? schedule->source->run.horizon : schedule->source->run.duration,
    .capacity = options.n_times > 0 ? options.n_times : CLAMP (affordable, MIN_TIMES, MAX_TIMES),
    .point = point,
  };

  return record (&recorder, cancellable, error) ? g_steal_pointer (&trace) : NULL;
}
