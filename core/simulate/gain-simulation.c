#include "simulate/gain-evaluate-private.h"
#include "simulate/gain-simulation-private.h"

#include <glib/gi18n-lib.h>

G_DEFINE_BOXED_TYPE (GainSimulation, gain_simulation, gain_simulation_ref, gain_simulation_unref)

static const GainNetlist *
circuit_of (const GainSimulation *self)
{
  return self->schedule->program->circuit;
}

static bool
match_inputs (GainSimulation *self)
{
  const GainNetlist *source = self->schedule->source;
  const GainNetlist *circuit = circuit_of (self);

  for (guint i = 0; i < source->n_inputs; i++)
    {
      guint net = gain_netlist_find_net (circuit, source->nets[source->inputs[i]].id);

      if (net == GAIN_NO_NET || circuit->nets[net].kind != GAIN_CELL_INPUT)
        return false;
      self->circuit_inputs[i] = circuit->nets[net].input;
    }
  return source->n_inputs == circuit->n_inputs;
}

static bool
match_outputs (GainSimulation *self)
{
  const GainNetlist *source = self->schedule->source;
  const GainNetlist *circuit = circuit_of (self);
  g_autoptr (GHashTable) by_id = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < source->n_outputs; i++)
    g_hash_table_insert (by_id, (char *) source->outputs[i].id, &source->outputs[i]);
  for (guint i = 0; i < circuit->n_outputs; i++)
    {
      const GainOutput *output = g_hash_table_lookup (by_id, circuit->outputs[i].id);

      if (output == NULL)
        return false;
      self->source_outputs[i] = output->net;
    }
  return true;
}

static GainSimulation *
allocate (GainSchedule *schedule)
{
  const GainNetlist *source = schedule->source;
  const GainNetlist *circuit = schedule->program->circuit;
  GainSimulation *self = g_atomic_rc_box_new0 (GainSimulation);

  self->schedule = gain_schedule_ref (schedule);
  self->inputs = g_new0 (double, circuit->n_inputs);
  self->volts = g_new0 (double, circuit->n_nets);
  self->circuit_inputs = g_new0 (guint, source->n_inputs);
  self->source_nets = g_new0 (guint, circuit->n_nets);
  self->source_outputs = g_new0 (guint, circuit->n_outputs);
  self->source_inputs = g_new0 (double, source->n_inputs);
  self->source_values = g_new0 (double, source->n_nets);
  for (guint i = 0; i < circuit->n_nets; i++)
    self->source_nets[i] = circuit == source ? i : gain_netlist_find_net (source, circuit->nets[i].id);
  return self;
}

/**
 * gain_simulation_new:
 * @schedule: a schedule, legal or not
 * @inputs: (array length=n_inputs) (nullable): a finite value for each input; it may be outside its range
 * @n_inputs: how many inputs the circuit has
 * @error: where to put an error
 *
 * Evaluates the formula and the fabric. Only the converters clamp: any other net goes past the rails as far
 * as it is driven, so that an overload shows.
 *
 * With integrators this is the start of a run, where each has its initial value. gain_trace_new() follows the
 * run, and gain_trace_get_simulation() gives any later moment of it.
 *
 * Returns: (transfer full) (nullable): the result, which keeps a reference to @schedule
 */
GainSimulation *
gain_simulation_new (GainSchedule *schedule, const double *inputs, guint n_inputs, GError **error)
{
  g_return_val_if_fail (schedule != NULL, NULL);
  g_return_val_if_fail (n_inputs == schedule->program->circuit->n_inputs, NULL);

  g_autoptr (GainSimulation) self = allocate (schedule);
  const GainNetlist *circuit = circuit_of (self);

  if (!match_inputs (self) || !match_outputs (self))
    {
      g_set_error_literal (error, GAIN_ERROR, GAIN_ERROR_INVALID,
                           _ ("the schedule’s inputs and outputs are not those of its netlist"));
      return NULL;
    }
  for (guint i = 0; i < n_inputs; i++)
    if (!isfinite (inputs[i]))
      {
        g_set_error (error, GAIN_ERROR, GAIN_ERROR_INVALID, _ ("the input “%s” needs a finite value"),
                     circuit->nets[circuit->inputs[i]].id);
        return NULL;
      }
  gain_simulation_move (self, inputs);
  return g_steal_pointer (&self);
}

void
gain_simulation_move (GainSimulation *self, const double *inputs)
{
  const GainNetlist *source = self->schedule->source;

  for (guint i = 0; i < source->n_inputs; i++)
    {
      self->inputs[i] = inputs[i];
      self->source_inputs[i] = inputs[self->circuit_inputs[i]];
    }
  gain_evaluate_exact (source, self->source_inputs, self->source_values);
  gain_evaluate_fabric (self->schedule->program, self->inputs, (GainErrors){ NULL, NULL }, self->volts);
}

/**
 * gain_simulation_ref:
 * @self: a simulation
 *
 * Returns: (transfer full): @self, with one more reference
 */
GainSimulation *
gain_simulation_ref (GainSimulation *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear (gpointer data)
{
  GainSimulation *self = data;

  gain_schedule_unref (self->schedule);
  g_free (self->inputs);
  g_free (self->volts);
  g_free (self->circuit_inputs);
  g_free (self->source_nets);
  g_free (self->source_outputs);
  g_free (self->source_inputs);
  g_free (self->source_values);
}

/**
 * gain_simulation_unref:
 * @self: (transfer full): a simulation
 *
 * Drops a reference. The last one frees the simulation.
 */
void
gain_simulation_unref (GainSimulation *self)
{
  g_atomic_rc_box_release_full (self, clear);
}

/**
 * gain_simulation_get_value:
 * @self: a simulation
 * @net: a net
 *
 * Returns: the net's value in the source formula; NaN where that is undefined, or the source has no such net
 */
double
gain_simulation_get_value (const GainSimulation *self, guint net)
{
  g_return_val_if_fail (net < circuit_of (self)->n_nets, NAN);

  return self->source_nets[net] == GAIN_NO_NET ? NAN : self->source_values[self->source_nets[net]];
}

/**
 * gain_simulation_get_volts:
 * @self: a simulation
 * @net: a net
 *
 * Returns: the net's voltage from mid-rail; not finite after a cell that left its domain
 */
double
gain_simulation_get_volts (const GainSimulation *self, guint net)
{
  g_return_val_if_fail (net < circuit_of (self)->n_nets, NAN);

  return self->volts[net];
}

/**
 * gain_simulation_clips:
 * @self: a simulation
 * @net: a net
 *
 * An input is judged by what it asks of its DAC, before that clamps.
 *
 * Returns: whether the net is driven past the target's swing, or has no voltage at all
 */
gboolean
gain_simulation_clips (const GainSimulation *self, guint net)
{
  g_return_val_if_fail (net < circuit_of (self)->n_nets, FALSE);

  const GainProgram *program = self->schedule->program;
  const GainNet *cell = &program->circuit->nets[net];
  double volts = cell->kind == GAIN_CELL_INPUT
                     ? gain_program_dac_demand (program, net, self->inputs[cell->input])
                     : self->volts[net];

  return !(fabs (volts) <= program->target->half_span_volts);
}

guint
gain_simulation_first_clip (const GainSimulation *self)
{
  for (guint net = 0; net < circuit_of (self)->n_nets; net++)
    if (gain_simulation_clips (self, net))
      return net;
  return GAIN_NO_NET;
}

bool
gain_simulation_is_in_range (const GainSimulation *self, guint input)
{
  guint net = self->source_nets[circuit_of (self)->inputs[input]];

  return gain_interval_contains (self->schedule->source->nets[net].range, self->inputs[input]);
}

/**
 * gain_simulation_get_dac_code:
 * @self: a simulation
 * @input: an input
 *
 * Returns: the code that its DAC is given, zero point included
 */
int
gain_simulation_get_dac_code (const GainSimulation *self, guint input)
{
  g_return_val_if_fail (input < circuit_of (self)->n_inputs, 0);

  return gain_dac_code (self->schedule->program, circuit_of (self)->inputs[input], self->inputs[input]);
}

/**
 * gain_simulation_get_adc_code:
 * @self: a simulation
 * @output: an output
 *
 * Returns: the code that its ADC reads; 0 if its net has no voltage
 */
int
gain_simulation_get_adc_code (const GainSimulation *self, guint output)
{
  g_return_val_if_fail (output < circuit_of (self)->n_outputs, 0);

  double volts = self->volts[circuit_of (self)->outputs[output].net];

  return isnan (volts) ? 0 : gain_adc_code (self->schedule->program, volts);
}

/**
 * gain_simulation_get_exact:
 * @self: a simulation
 * @output: an output
 *
 * Returns: what the source formula gives, in double precision
 */
double
gain_simulation_get_exact (const GainSimulation *self, guint output)
{
  g_return_val_if_fail (output < circuit_of (self)->n_outputs, NAN);

  return self->source_values[self->source_outputs[output]];
}

/**
 * gain_simulation_get_decoded:
 * @self: a simulation
 * @output: an output
 *
 * Returns: what the fabric gives: its ADC's code, in the formula's units
 */
double
gain_simulation_get_decoded (const GainSimulation *self, guint output)
{
  g_return_val_if_fail (output < circuit_of (self)->n_outputs, NAN);

  return gain_decode (self->schedule->program, output, self->volts[circuit_of (self)->outputs[output].net]);
}

/**
 * gain_simulation_get_error:
 * @self: a simulation
 * @output: an output
 *
 * Returns: the decoded value less the exact one
 */
double
gain_simulation_get_error (const GainSimulation *self, guint output)
{
  return gain_simulation_get_decoded (self, output) - gain_simulation_get_exact (self, output);
}
