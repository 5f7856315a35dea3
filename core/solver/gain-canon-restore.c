#include "solver/gain-canon-private.h"

static guint
restore_net (const GainCanon *self, guint net)
{
  return net == GAIN_NO_NET ? net : self->nets[net];
}

static guint
restore_input (const GainCanon *self, guint input)
{
  return self->original->nets[self->nets[self->circuit->inputs[input]]].input;
}

static double *
restore_point (const GainCanon *self, const double *point)
{
  double *restored = point != NULL ? g_new (double, self->circuit->n_inputs) : NULL;

  for (guint j = 0; restored != NULL && j < self->circuit->n_inputs; j++)
    restored[restore_input (self, j)] = point[j];
  return restored;
}

static GainProgram *
restore_program (const GainCanon *self, const GainProgram *from)
{
  GainProgram *program = gain_program_new (self->original, from->target);

  for (guint i = 0; i < self->circuit->n_nets; i++)
    {
      program->scale_log2[self->nets[i]] = from->scale_log2[i];
      program->reference_volts[self->nets[i]] = from->reference_volts[i];
      program->level_codes[self->nets[i]] = from->level_codes[i];
      program->rates[self->nets[i]] = from->rates[i];
    }
  for (guint slot = 0; slot < self->circuit->n_slots; slot++)
    program->codes[self->slots[slot]] = from->codes[slot];
  program->time_scale = from->time_scale;
  return program;
}

static GainBudget
restore_budget (const GainCanon *self, GainBudget budget)
{
  budget.worst_input = restore_point (self, budget.worst_input);
  budget.terms = g_memdup2 (budget.terms, budget.n_terms * sizeof (GainBudgetTerm));
  for (guint k = 0; k < budget.n_terms; k++)
    budget.terms[k].net = restore_net (self, budget.terms[k].net);
  return budget;
}

GainSchedule *
gain_canon_restore (const GainCanon *self, const GainSchedule *from)
{
  GainSchedule *schedule =
      gain_schedule_new (self->original, restore_program (self, from->program), from->mode);

  schedule->legal = from->legal;
  schedule->simulated = from->simulated;
  schedule->scale_log2 = from->scale_log2;
  schedule->out_descale_log2 = from->out_descale_log2;
  schedule->mul_reference_volts = from->mul_reference_volts;
  for (guint i = 0; i < self->circuit->n_nets; i++)
    schedule->swings[self->nets[i]] = from->swings[i];
  for (guint o = 0; o < self->circuit->n_outputs; o++)
    schedule->budgets[self->outputs[o]] = restore_budget (self, from->budgets[o]);

  for (guint k = 0; k < from->violations->len; k++)
    {
      GainViolation violation = g_array_index (from->violations, GainViolation, k);

      violation.net = restore_net (self, violation.net);
      violation.other = restore_net (self, violation.other);
      violation.witness = restore_point (self, violation.witness);
      g_array_append_val (schedule->violations, violation);
    }

  schedule->hints.affine = from->hints.affine;
  for (guint k = 0; k < from->hints.splits->len; k++)
    {
      int split = g_array_index (from->hints.splits, int, k);

      split = split == GAIN_SPLIT_LEAF ? split : (int) restore_input (self, split);
      g_array_append_val (schedule->hints.splits, split);
    }
  return schedule;
}
