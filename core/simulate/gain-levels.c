#include "simulate/gain-levels-private.h"

#include "numeric/gain-random-private.h"
#include "simulate/gain-evaluate-private.h"
#include "simulate/gain-samples-private.h"

#define MAX_SAMPLES 2000
#define MAX_RUNS 32
#define SEED 1

typedef struct
{
  double *shifted_inputs;
  double *added;
  double *gains;
  double *values;
  double *volts;
} Scratch;

static void
draw_signs (GainRandom *random, double *signs, guint count)
{
  for (guint i = 0; i < count; i++)
    signs[i] = gain_random_sign (random);
}

/* An error that is no number, outside a cell's domain, leaves the worst as it was. */
static void
keep_worst (double *worst, double error)
{
  if (fabs (error) > *worst)
    *worst = fabs (error);
}

static void
compare (GainLevels *self, const double *values, const double *volts)
{
  const GainProgram *program = self->schedule->program;
  const GainNetlist *circuit = program->circuit;

  for (guint net = 0; net < circuit->n_nets; net++)
    keep_worst (&self->net_errors_volts[net], volts[net] - ldexp (values[net], program->scale_log2[net]));
  for (guint output = 0; output < circuit->n_outputs; output++)
    {
      guint net = circuit->outputs[output].net;

      keep_worst (&self->output_errors_volts[output],
                  gain_adc_code (program, volts[net]) * program->target->adc_step_volts
                      - ldexp (values[net], program->scale_log2[net]));
    }
}

static bool
try_point (GainLevels *self, const double *inputs, const Scratch *scratch)
{
  const GainProgram *program = self->schedule->program;
  const GainNetlist *circuit = program->circuit;

  /* A zero point is meant, and is no error: the cells after it expect the shift. */
  for (guint i = 0; i < circuit->n_inputs; i++)
    scratch->shifted_inputs[i] = inputs[i] + gain_program_realized_const (program, circuit->inputs[i]);
  gain_evaluate_exact (circuit, scratch->shifted_inputs, scratch->values);
  gain_evaluate_fabric (program, inputs, (GainErrors){ scratch->added, scratch->gains }, scratch->volts);
  compare (self, scratch->values, scratch->volts);
  return true;
}

static bool
try_run (GainLevels *self, const double *inputs, const Scratch *scratch)
{
  gsize n_nets = self->schedule->program->circuit->n_nets;
  GainTraceOptions options = { .errors = { scratch->added, scratch->gains },
                               .to_horizon = true,
                               .rough = true };
  g_autoptr (GainTrace) trace = gain_trace_new_full (self->schedule, inputs, options, NULL, NULL);

  for (guint step = 0; trace != NULL && step < trace->n_times; step++)
    compare (self, trace->values + step * n_nets, trace->volts + step * n_nets);
  return trace != NULL;
}

GainLevels *
gain_levels_new (GainSchedule *schedule)
{
  const GainNetlist *circuit = schedule->program->circuit;
  bool dynamic = gain_netlist_is_dynamic (schedule->source);
  guint n_rows = dynamic ? gain_runs_affordable (schedule->source, MAX_RUNS)
                         : gain_samples_affordable (circuit, MAX_SAMPLES);
  g_autoptr (GainSamples) samples = gain_samples_new_random (circuit, n_rows, SEED);
  g_autofree double *shifted_inputs = g_new0 (double, circuit->n_inputs);
  g_autofree double *added = g_new0 (double, circuit->n_nets);
  g_autofree double *gains = g_new0 (double, circuit->n_slots);
  g_autofree double *values = g_new0 (double, circuit->n_nets);
  g_autofree double *volts = g_new0 (double, circuit->n_nets);
  Scratch scratch = { shifted_inputs, added, gains, values, volts };
  GainRandom random = { ~(guint64) SEED };
  GainLevels *self = g_new (GainLevels, 1);

  *self = (GainLevels){ gain_schedule_ref (schedule), 0, g_new0 (double, circuit->n_nets),
                        g_new0 (double, circuit->n_outputs) };
  for (guint row = 0; row < n_rows; row++)
    {
      draw_signs (&random, added, circuit->n_nets);
      draw_signs (&random, gains, circuit->n_slots);
      self->n_samples +=
          (dynamic ? try_run : try_point) (self, gain_samples_get_row (samples, row), &scratch);
    }
  return self;
}

void
gain_levels_free (GainLevels *self)
{
  gain_schedule_unref (self->schedule);
  g_free (self->net_errors_volts);
  g_free (self->output_errors_volts);
  g_free (self);
}

static GainLevel
level_of (const GainLevels *self, guint net, double error_volts)
{
  return (GainLevel){ -gain_schedule_headroom_db (self->schedule, net),
                      20 * log10 (error_volts / self->schedule->program->target->half_span_volts) };
}

GainLevel
gain_levels_of_net (const GainLevels *self, guint net)
{
  return level_of (self, net, self->net_errors_volts[net]);
}

GainLevel
gain_levels_of_output (const GainLevels *self, guint output)
{
  return level_of (self, self->schedule->program->circuit->outputs[output].net,
                   self->output_errors_volts[output]);
}

/* The best path that ends at a net. */
typedef struct
{
  guint previous;
  guint n_followed; /* of its operands */
  guint64 merit;    /* its length, and more than any length if it passes the net that was asked for */
} Trail;

static bool
is_better (const GainLevels *self, const Trail *trails, guint net, guint rival)
{
  if (rival == GAIN_NO_NET || trails[net].merit != trails[rival].merit)
    return rival == GAIN_NO_NET || trails[net].merit > trails[rival].merit;
  return self->net_errors_volts[net] > self->net_errors_volts[rival];
}

/* An operand that has no merit yet closes a loop, and is passed over. */
static void
extend_trail (const GainLevels *self, Trail *trails, guint net, guint via)
{
  const GainNetlist *circuit = self->schedule->program->circuit;
  guint best = GAIN_NO_NET;

  for (guint i = 0; i < circuit->nets[net].n_operands; i++)
    {
      guint operand = gain_net_operand (circuit, &circuit->nets[net], i);

      if (trails[operand].merit > 0 && is_better (self, trails, operand, best))
        best = operand;
    }
  trails[net].previous = best;
  trails[net].merit = (best != GAIN_NO_NET ? trails[best].merit : 0) + 1;
  if (net == via)
    trails[net].merit += G_GUINT64_CONSTANT (1) << 32;
}

/* Depth first from @end, so that a loop is cut where it leaves the way to the output. */
static Trail *
find_trails (const GainLevels *self, guint end, guint via)
{
  const GainNetlist *circuit = self->schedule->program->circuit;
  Trail *trails = g_new0 (Trail, circuit->n_nets);
  g_autofree guint *stack = g_new (guint, circuit->n_nets);
  guint depth = 0;

  stack[depth++] = end;
  while (depth > 0)
    {
      guint net = stack[depth - 1];

      if (trails[net].n_followed == circuit->nets[net].n_operands)
        {
          extend_trail (self, trails, net, via);
          depth--;
          continue;
        }

      guint operand = gain_net_operand (circuit, &circuit->nets[net], trails[net].n_followed++);

      if (trails[operand].n_followed == 0 && trails[operand].merit == 0)
        stack[depth++] = operand;
    }
  return trails;
}

GArray *
gain_levels_trace (const GainLevels *self, guint output, guint via)
{
  guint end = self->schedule->program->circuit->outputs[output].net;
  g_autofree Trail *trails = find_trails (self, end, via);
  GArray *path = g_array_new (FALSE, FALSE, sizeof (guint));

  g_array_set_size (path, (guint) (trails[end].merit & G_MAXUINT32));
  for (guint place = path->len, net = end; place-- > 0; net = trails[net].previous)
    g_array_index (path, guint, place) = net;
  return path;
}
