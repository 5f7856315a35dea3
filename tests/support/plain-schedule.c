#include "plain-schedule.h"

#include "gain-test.h"

GainSchedule *
plain_schedule_new (const char *cells_xml)
{
  g_autoptr (GainNetlist) netlist = gain_test_netlist (cells_xml);
  g_autoptr (GainTarget) target = gain_test_target ("board12", "rails.high=2.5", NULL);
  GainProgram *program = gain_program_new (netlist, target);

  program->time_scale = 1e-3;
  for (guint i = 0; i < netlist->n_nets; i++)
    {
      const GainNet *net = &netlist->nets[i];
      const GainCellInfo *info = gain_cell_info (net->kind);

      program->rates[i] = net->kind == GAIN_CELL_INTEGRATE ? 1e3 : 0;
      program->reference_volts[i] = info->referenced ? 1 : 0;
      if (net->kind == GAIN_CELL_INTEGRATE || net->kind == GAIN_CELL_CONST)
        program->level_codes[i] = (int) round (net->range.low / PLAIN_STEP);
      for (guint slot = net->first; info->weighted && slot < net->first + net->n_operands; slot++)
        program->codes[slot] = (int) round (netlist->weights[slot] / target->weight_step);
    }

  GainSchedule *schedule = gain_schedule_new (netlist, program, GAIN_MODE_PER_CHANNEL);

  schedule->legal = true;
  schedule->simulated = true;
  return schedule;
}
