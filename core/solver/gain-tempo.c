#include "solver/gain-tempo-private.h"

/* In a large system, only every so many integrators are tried as the one whose weights just fit. */
#define MAX_ANCHORS 12
/* So that rounding does not push a weight that just fits to the next rate. */
#define EASE (1 + 1e-9)

static int
compare_doubles (const void *left, const void *right)
{
  double a = *(const double *) left;
  double b = *(const double *) right;

  return (a > b) - (a < b);
}

GainTempo *
gain_tempo_new (const GainForecast *forecast, const GainTarget *target)
{
  guint n_states = forecast->course->netlist->n_states;
  GainTempo *self = g_new (GainTempo, 1);

  *self = (GainTempo){ forecast, target->rates, g_new0 (double, n_states), g_new0 (double, n_states) };
  qsort (self->rates.values, self->rates.length, sizeof (double), compare_doubles);
  return self;
}

void
gain_tempo_free (GainTempo *self)
{
  g_free (self->needs);
  g_free (self->stakes);
  g_free (self);
}

double
gain_clamp_time_scale (const GainRun *run, double time_scale)
{
  return CLAMP (time_scale, gain_max (run->min_time_scale, GAIN_MIN_TIME),
                run->max_time_scale > 0 ? run->max_time_scale : GAIN_MAX_TIME);
}

static void
weigh_integrator (GainTempo *self, const GainProgram *program, double grain, guint state)
{
  const GainNetlist *circuit = program->circuit;
  const GainTarget *target = program->target;
  guint i = circuit->states[state];
  const GainNet *net = &circuit->nets[i];
  double stake = self->forecast->largest[gain_net_parameter (circuit, i)] * target->added_volts;
  double need = 0;

  for (guint slot = net->first; slot < net->first + net->n_operands; slot++)
    {
      double gain = gain_power_of_two (program->scale_log2[circuit->operands[slot]]);

      need = gain_max (fabs (circuit->weights[slot]) / gain, need);
      stake += self->forecast->largest[slot] * grain * target->weight_step * gain;
    }
  self->needs[state] = need * gain_power_of_two (program->scale_log2[i]) / target->weight_max;
  self->stakes[state] = stake * gain_power_of_two (-program->scale_log2[i]);
}

static double
least_rate (const GainTempo *self, double need, double time_scale)
{
  guint k = 0;

  while (k + 1 < self->rates.length && self->rates.values[k] * time_scale * EASE < need)
    k++;
  return self->rates.values[k];
}

static double
cost_of (const GainTempo *self, guint n_states, double time_scale)
{
  double cost = 0;

  for (guint s = 0; s < n_states; s++)
    cost += self->stakes[s] * least_rate (self, self->needs[s], time_scale);
  return cost * time_scale;
}

/* The cost rises with the time scale, except where an integrator can drop to a lower rate. So the best is one
 * of those places. */
double
gain_tempo_choose (GainTempo *self, const GainProgram *program, double grain)
{
  const GainNetlist *circuit = program->circuit;
  double most_needed = 0;
  double shortest, best, best_cost;

  for (guint s = 0; s < circuit->n_states; s++)
    {
      weigh_integrator (self, program, grain, s);
      most_needed = gain_max (self->needs[s], most_needed);
    }
  if (self->rates.length == 0 || most_needed == 0)
    return gain_clamp_time_scale (&circuit->run, 1);

  best = shortest =
      gain_clamp_time_scale (&circuit->run, most_needed / self->rates.values[self->rates.length - 1]);
  best_cost = cost_of (self, circuit->n_states, best);
  for (guint k = self->rates.length; k-- > 0;)
    for (guint s = 0; s < circuit->n_states; s += circuit->n_states / MAX_ANCHORS + 1)
      {
        double time_scale = gain_clamp_time_scale (&circuit->run, self->needs[s] / self->rates.values[k]);
        double cost = time_scale > shortest ? cost_of (self, circuit->n_states, time_scale) : INFINITY;

        if (cost * (time_scale < best ? 1 / EASE : EASE) < best_cost)
          {
            best = time_scale;
            best_cost = cost;
          }
      }
  return best;
}

double
gain_tempo_apply (const GainTempo *self, GainProgram *program, double time_scale)
{
  const GainNetlist *circuit = program->circuit;
  double octaves = 0;

  program->time_scale = gain_clamp_time_scale (&circuit->run, time_scale);
  for (guint s = 0; self->rates.length > 0 && s < circuit->n_states; s++)
    {
      double rate = program->rates[circuit->states[s]] =
          least_rate (self, self->needs[s], program->time_scale);
      double excess = self->needs[s] / (rate * program->time_scale * EASE);

      octaves += excess > 1 ? gain_min (log2 (excess), 4 * GAIN_MAX_LOG2) : 0;
    }
  return octaves;
}
