#include "transient.h"

#include "formats/gain-export.h"
#include "formats/gain-spice-transient-private.h"
#include "gain-test.h"
#include "scratch-folder.h"
#include "simulate/gain-trace-private.h"

/* The exported deck, which then also writes every net at every step to the file `nets`. */
static char *
probed_deck (GainSchedule *schedule)
{
  const GainNetlist *circuit = schedule->program->circuit;
  g_autofree char *text =
      gain_test_bytes_to_text (gain_schedule_export (schedule, "spice", NULL, GAIN_EXPORT_FORCE, NULL));
  g_auto (GainIdentifiers) names = gain_identifiers_for (schedule);
  g_autoptr (GString) probe =
      g_string_new ("\nsetplot tran1\nset wr_singlescale\nset numdgt = 12\nwrdata nets");
  GString *deck = g_string_new (text);

  for (guint i = 0; i < circuit->n_nets; i++)
    g_string_append_printf (probe, " v(%s_%s)", circuit->nets[i].kind == GAIN_CELL_INPUT ? "in" : "xfabric.n",
                            names.nets[i]);
  g_string_append (probe, "\nquit\n");
  g_assert_cmpuint (g_string_replace (deck, "\nquit\n", probe->str, 0), ==, 1);
  return g_string_free (deck, FALSE);
}

/* @at is after a row's time. */
static double
deviation_at (const GainTrace *trace, double time, char *at)
{
  const GainProgram *program = trace->schedule->program;
  double rail_volts = program->target->half_span_volts;
  g_autoptr (GainSimulation) point = gain_trace_get_simulation (trace, time);
  double deviation = 0;

  for (guint net = 0; net < program->circuit->n_nets; net++)
    {
      double share = fabs (g_ascii_strtod (at, &at) - point->volts[net]) / rail_volts;

      deviation = isnan (share) ? INFINITY : fmax (deviation, share);
    }
  return deviation;
}

Transient
transient_compare (GainSchedule *schedule)
{
  const GainRun *run = &schedule->source->run;
  g_autofree double *inputs = gain_spice_choose_inputs (schedule);
  g_autoptr (GainTrace) trace =
      gain_trace_new_full (schedule, inputs, (GainTraceOptions){ .to_horizon = true }, NULL, NULL);
  g_autofree char *deck = probed_deck (schedule);
  g_autofree char *table = scratch_run_on (deck, "ngspice -b file > log && cat nets");
  Transient self = { 0, 0 };
  double time = 0;

  g_assert_null (trace->stop_reason);
  for (char *row = table, *end; (end = strchr (row, '\n')) != NULL; row = end + 1, self.n_steps++)
    {
      time = g_ascii_strtod (row, &row) / schedule->program->time_scale;
      if (time <= run->horizon * (1 + 1e-9))
        self.deviation = fmax (self.deviation, deviation_at (trace, time, row));
    }
  g_assert_cmpfloat_with_epsilon (time / run->duration, 1, 1e-9);
  return self;
}
