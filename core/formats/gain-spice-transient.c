#include "formats/gain-spice-transient-private.h"

#include "formats/gain-spice-bench-private.h"
#include "formats/gain-text-private.h"
#include "simulate/gain-flow-private.h"

#define GOAL 3e-4 /* of H: how far ngspice may stray from the fabric, up to the horizon */
#define MIN_RELTOL 1e-12
#define MAX_RELTOL 1e-5
#define SMALL_SIGNAL 0.01 /* of H: below this a capacitor's error counts as absolute */
#define MIN_STEPS 50
/* ngspice takes its first step unchecked, and makes it a fraction of the printing step. */
#define PRINT_STEP 1e-5 /* of the horizon */

#define N_ROWS 41
#define LOOKS_PER_ROW 10
#define N_LOOKS (1 + (N_ROWS - 1) * LOOKS_PER_ROW)
#define FLOW_TOLERANCE 1e-10
#define NUDGE 1e-5
#define UNKNOWN_SENSITIVITY 100
#define NO_VALUE "1e99"

/* What the simulator says of the run. */
typedef struct
{
  guint n_rows;     /* that it reached, of N_ROWS evenly spaced up to the horizon */
  double *expected; /* row by row, the volts of each output */
  double
      sensitivity; /* the most that a net moves, in H, for each relative change in the integrators' rates */
} Forecast;

double *
gain_spice_choose_inputs (const GainSchedule *schedule)
{
  const GainNetlist *circuit = schedule->program->circuit;
  const double *chosen = schedule->budgets[gain_schedule_worst_output (schedule)].worst_input;
  double *inputs = g_new (double, circuit->n_inputs);

  for (guint i = schedule->violations->len; i-- > 0;)
    if (g_array_index (schedule->violations, GainViolation, i).witness != NULL)
      chosen = g_array_index (schedule->violations, GainViolation, i).witness;
  for (guint i = 0; i < circuit->n_inputs; i++)
    {
      GainInterval range = circuit->nets[circuit->inputs[i]].range;

      inputs[i] = chosen != NULL ? chosen[i] : range.low / 2 + range.high / 2;
    }
  return inputs;
}

/* The fabric with every rate changed by @nudge: all the same way, or else in turn up and down. */
static GainSystem *
nudged_fabric (const GainProgram *program, const double *inputs, double nudge, bool alternate)
{
  GainSystem *system = gain_system_new_fabric (program, inputs, (GainErrors){ NULL, NULL });

  for (guint i = 0; i < program->circuit->n_states; i++)
    {
      const GainNet *net = &program->circuit->nets[program->circuit->states[i]];

      for (guint slot = net->first; slot < net->first + net->n_operands; slot++)
        system->weights[slot] *= alternate && i % 2 == 1 ? 1 - nudge : 1 + nudge;
    }
  return system;
}

/* NULL if it cannot get there. */
static const double *
follow_to (GainFlow *flow, double time)
{
  while (gain_flow_get_step (flow).high < time)
    if (!gain_flow_step (flow))
      return NULL;
  return gain_flow_get_values (flow, time);
}

static double
distance_volts (const GainProgram *program, const double *a, const double *b)
{
  double distance = 0;

  for (guint net = 0; b != NULL && net < program->circuit->n_nets; net++)
    distance = fmax (distance, ldexp (fabs (a[net] - b[net]), program->scale_log2[net]));
  return distance;
}

static void
add_row (Forecast *self, const GainProgram *program, const double *values)
{
  const GainNetlist *circuit = program->circuit;
  double *row = self->expected + (gsize) self->n_rows++ * circuit->n_outputs;

  for (guint i = 0; i < circuit->n_outputs; i++)
    row[i] = ldexp (values[circuit->outputs[i].net], program->scale_log2[circuit->outputs[i].net]);
}

static Forecast
make_forecast (const GainProgram *program, const double *inputs, double horizon)
{
  if (!gain_flow_is_available (NULL))
    return (Forecast){ .sensitivity = UNKNOWN_SENSITIVITY };

  Forecast self = { 0, g_new (double, (gsize) N_ROWS * program->circuit->n_outputs), 1 };
  g_autoptr (GainSystem) plain = nudged_fabric (program, inputs, 0, false);
  g_autoptr (GainSystem) hurried = nudged_fabric (program, inputs, NUDGE, false);
  g_autoptr (GainSystem) skewed = nudged_fabric (program, inputs, NUDGE, true);
  g_autoptr (GainFlow) plain_flow = gain_flow_new (plain, horizon, FLOW_TOLERANCE, false);
  g_autoptr (GainFlow) hurried_flow = gain_flow_new (hurried, horizon, FLOW_TOLERANCE, false);
  g_autoptr (GainFlow) skewed_flow = gain_flow_new (skewed, horizon, FLOW_TOLERANCE, false);

  for (guint look = 0; look < N_LOOKS; look++)
    {
      double time = horizon * ((double) look / (N_LOOKS - 1));
      const double *values = follow_to (plain_flow, time);

      if (values == NULL)
        break;

      double moved_volts = fmax (distance_volts (program, values, follow_to (hurried_flow, time)),
                                 distance_volts (program, values, follow_to (skewed_flow, time)));

      self.sensitivity = fmax (self.sensitivity, moved_volts / program->target->half_span_volts / NUDGE);
      if (look % LOOKS_PER_ROW == 0)
        add_row (&self, program, values);
    }
  return self;
}

/* At a frequency ω, a trapezoid step h errs as if the rates were off by (ωh)²/12. With trtol at 1, ngspice
 * chooses h so that (ωh)³/72 is about reltol. */
static double
choose_reltol (double sensitivity)
{
  double omega_h = sqrt (12 * GOAL / sensitivity);

  return CLAMP (omega_h * omega_h * omega_h / 72, MIN_RELTOL, MAX_RELTOL);
}

static void
append_circuit (GString *deck,
                const GainProgram *program,
                const GainIdentifiers *names,
                const double *inputs,
                double reltol)
{
  const GainNetlist *circuit = program->circuit;
  double rail_volts = program->target->half_span_volts;

  g_string_append (deck,
                   "* The test bench. Its tolerances aim at a thousandth of the rail, up to the horizon.\n");
  /* Each of Newton's steps settles at least one more cell, as every loop has a capacitor. */
  g_string_append_printf (
      deck, ".options reltol=%s trtol=1 chgtol=%s vntol=%s itl1=%u itl4=%u noinit norefvalue\n",
      gain_figure (reltol, 2).text, gain_figure (SMALL_SIGNAL * rail_volts * GAIN_SPICE_FARADS, 2).text,
      gain_figure (1e-7 * rail_volts, 2).text, 100 + 2 * circuit->n_nets, 20 + 2 * circuit->n_nets);
  for (guint i = 0; i < circuit->n_inputs; i++)
    {
      guint net = circuit->inputs[i];
      double volts = gain_dac_code (program, net, inputs[i]) * program->target->dac_step_volts;

      gain_text_line (deck, 0, "* \"%s\" is %s.", circuit->nets[net].id, gain_literal (inputs[i]).text);
      g_string_append_printf (deck, "Vin_%s in_%s 0 dc %s\n", names->nets[net], names->nets[net],
                              gain_literal (volts).text);
    }
  gain_spice_append_instance (deck, circuit, names);
}

static void
append_run (GString *deck, const GainSchedule *schedule, const GainIdentifiers *names)
{
  double run_seconds = schedule->source->run.duration * schedule->program->time_scale;
  double horizon_seconds = schedule->source->run.horizon * schedule->program->time_scale;

  g_string_append_printf (deck, "tran %s %s 0 %s\n", gain_figure (PRINT_STEP * horizon_seconds, 3).text,
                          gain_literal (run_seconds).text, gain_figure (run_seconds / MIN_STEPS, 3).text);
  for (char **name = names->outputs; *name != NULL; name++)
    g_string_append_printf (deck,
                            "\necho\n"
                            "echo Volts at out_%s over the whole run\n"
                            "let lowest = vecmin(v(out_%s))\n"
                            "let highest = vecmax(v(out_%s))\n"
                            "print lowest highest\n",
                            *name, *name, *name);
  g_string_append_printf (deck, "\nlet lin-tstart = 0\nlet lin-tstop = %s\nlet lin-tstep = %s\nlinearize",
                          gain_literal (horizon_seconds).text,
                          gain_literal (horizon_seconds / (N_ROWS - 1)).text);
  for (char **name = names->outputs; *name != NULL; name++)
    g_string_append_printf (deck, " out_%s", *name);
  g_string_append_c (deck, '\n');
}

static void
append_table (GString *deck, const Forecast *forecast, guint n_outputs, guint output, const char *name)
{
  g_string_append_printf (deck, "\necho\necho Volts at out_%s up to the horizon\nlet output = v(out_%s)\n",
                          name, name);
  if (forecast->n_rows == 0)
    {
      g_string_append (deck, "print col time output\n");
      return;
    }
  g_string_append (deck, "let expected = " NO_VALUE " * unitvec(length(output))\n");
  for (gsize row = 0; row < forecast->n_rows; row++)
    if (isfinite (forecast->expected[row * n_outputs + output]))
      g_string_append_printf (deck, "let expected[%u] = %s\n", (guint) row,
                              gain_figure (forecast->expected[row * n_outputs + output], 8).text);
  g_string_append (deck, "let difference = output - expected\nprint col time output expected difference\n");
}

void
gain_spice_append_transient (GString *deck, const GainSchedule *schedule, const GainIdentifiers *names)
{
  const GainProgram *program = schedule->program;
  g_autofree double *inputs = gain_spice_choose_inputs (schedule);
  Forecast forecast = make_forecast (program, inputs, schedule->source->run.horizon);

  append_circuit (deck, program, names, inputs, choose_reltol (forecast.sensitivity));
  g_string_append (deck, "* The expected volts are those of Gainstage's simulator, in which nothing clips.\n"
                         "* " NO_VALUE " stands where there is no value.\n"
                         ".control\n"
                         "set width = 120\n"
                         "set nobreak\n"
                         "set noprintscale\n");
  if (!schedule->legal)
    g_string_append (deck, "echo ILLEGAL SCHEDULE: exported by force\n");
  append_run (deck, schedule, names);
  for (guint i = 0; i < program->circuit->n_outputs; i++)
    append_table (deck, &forecast, program->circuit->n_outputs, i, names->outputs[i]);
  g_string_append (deck, "quit\n.endc\n");
  g_free (forecast.expected);
}
