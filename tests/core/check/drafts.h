/* Schedules that are made without the solver, on a target whose numbers can be worked out by hand. */
#pragma once

#include "check/gain-check.h"
#include "gain-test.h"
#include "model/gain-schedule-private.h"
#include "model/gain-target-option-private.h"

#define STEP (1.0 / 128) /* of both converters, in volts; H is 1 V, and a weight's step is 1/64 */

static inline GainTarget *
draft_target (const char *settings)
{
  static const char xml[] =
      "<target version='1' name='round'>"
      "<rails low='0' high='2' headroom='1'/> <scale min-log2='-8' max-log2='8'/>"
      "<weights bits='8' max='1.984375'/> <reference volts='1 0.75 0.5' shared='false'/>"
      "<dac bits='8' channels='8'/> <adc bits='8' channels='8'/>"
      "<fabric cells='200000' multipliers='100' fan-in='8'/> <integrator rates='1 2'/> </target>";
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) bytes = g_bytes_new_static (xml, strlen (xml));
  g_autoptr (GainTarget) plain = gain_target_new_from_bytes (bytes, "round.xml", &error);
  g_auto (GStrv) each = g_strsplit (settings, ",", -1);
  GainTarget *target;

  g_assert_no_error (error);
  target = gain_target_with_settings (plain, (const char *const *) each, &error);
  g_assert_no_error (error);
  return target;
}

/* Every exponent is 0, every reference 1 V, every rate 1/s, and every code the nearest: volts are values. */
static inline GainProgram *
draft_program (GainNetlist *netlist, GainTarget *target)
{
  GainProgram *program = gain_program_new (netlist, target);

  program->time_scale = gain_netlist_is_dynamic (netlist) ? 1 : 0;
  for (guint i = 0; i < netlist->n_nets; i++)
    {
      const GainNet *cell = &netlist->nets[i];

      program->reference_volts[i] = gain_cell_info (cell->kind)->referenced ? 1 : 0;
      program->rates[i] = cell->kind == GAIN_CELL_INTEGRATE ? 1 : 0;
      if (cell->kind == GAIN_CELL_CONST || cell->kind == GAIN_CELL_INTEGRATE)
        program->level_codes[i] = (int) round (cell->range.low / target->dac_step_volts);
      for (guint k = 0; gain_cell_info (cell->kind)->weighted && k < cell->n_operands; k++)
        program->codes[cell->first + k] =
            (int) round (netlist->weights[cell->first + k] / target->weight_step);
    }
  return program;
}

static inline void
claim_total (GainSchedule *schedule, double total)
{
  schedule->budgets[0].total = schedule->budgets[0].steady = schedule->budgets[0].terms[0].error = total;
}

/* It claims as little as it may: swings out to the rails, and totals of 4. */
static inline GainSchedule *
draft (const char *cells, const char *settings)
{
  g_autoptr (GainNetlist) netlist = gain_test_netlist (cells);
  g_autoptr (GainTarget) target = draft_target (settings);
  GainSchedule *schedule =
      gain_schedule_new (netlist, draft_program (netlist, target), GAIN_MODE_PER_CHANNEL);

  schedule->legal = true;
  schedule->mul_reference_volts = 1;
  for (guint i = 0; i < netlist->n_nets; i++)
    schedule->swings[i] = gain_interval_ball (1);
  for (guint k = 0; k < netlist->n_outputs; k++)
    {
      schedule->budgets[k] =
          (GainBudget){ .total = 4, .steady = 4, .n_terms = 2, .terms = g_new0 (GainBudgetTerm, 2) };
      schedule->budgets[k].terms[0] = (GainBudgetTerm){ GAIN_SOURCE_DAC_QUANT, GAIN_NO_NET, 4 };
      schedule->budgets[k].terms[1] = (GainBudgetTerm){ GAIN_SOURCE_ADC_QUANT, GAIN_NO_NET, 0 };
    }
  return schedule;
}

static inline guint
net_named (const GainSchedule *schedule, const char *id)
{
  return gain_test_net (schedule->program->circuit, id);
}

/* One on each line. */
static inline char *
faults_of (const GainSchedule *schedule)
{
  g_autoptr (GError) error = NULL;
  g_auto (GStrv) faults = NULL;

  g_assert_true (gain_check (schedule, &faults, NULL, &error));
  g_assert_no_error (error);
  return g_strjoinv ("\n", faults);
}

static inline void
assert_confirmed (const GainSchedule *schedule)
{
  g_autofree char *faults = faults_of (schedule);

  g_assert_cmpstr (faults, ==, "");
}

/* @pattern may hold the wildcard `*`. */
static inline void
assert_fault (const GainSchedule *schedule, const char *pattern)
{
  g_autofree char *faults = faults_of (schedule);
  g_autofree char *anywhere = g_strdup_printf ("*%s*", pattern);

  if (!g_pattern_match_simple (anywhere, faults))
    g_test_fail_printf ("no fault is like \"%s\" among \"%s\"", pattern, faults);
}
