#include "simulate/gain-drive-private.h"

/* Without these limits, the path through a dense network would be the whole of it. */
#define MAX_TERMS 3
#define LEAST_PART_OF_LARGEST 0.5

/* What is to be explained about a net. */
typedef enum
{
  OFF_PATH,
  WHY_LARGE,
  WHY_CANCELLED, /* a divisor at zero, say: terms of both signs have a part in that */
} Question;

static double
push_volts (const GainSimulation *point, guint net, guint slot, Question question)
{
  const GainProgram *program = point->schedule->program;
  double volts =
      gain_program_physical_weight (program, slot) * point->volts[program->circuit->operands[slot]];

  /* A term that has left its domain outweighs any other. */
  if (!isfinite (volts))
    return INFINITY;
  if (question == WHY_CANCELLED)
    return fabs (volts);
  return point->volts[net] < 0 ? -volts : volts;
}

static void
follow_terms (const GainSimulation *point, guint net, Question *questions)
{
  const GainNetlist *circuit = point->schedule->program->circuit;
  const GainNet *cell = &circuit->nets[net];
  double pushes[MAX_TERMS] = { 0 }; /* the largest first */
  guint slots[MAX_TERMS] = { 0 };

  for (guint slot = cell->first; slot < cell->first + cell->n_operands; slot++)
    {
      double push = push_volts (point, net, slot, questions[net]);

      for (guint k = MAX_TERMS; k-- > 0 && push > pushes[k];)
        {
          if (k + 1 < MAX_TERMS)
            {
              pushes[k + 1] = pushes[k];
              slots[k + 1] = slots[k];
            }
          pushes[k] = push;
          slots[k] = slot;
        }
    }

  for (guint k = 0; k < MAX_TERMS && pushes[k] > 0 && pushes[k] >= LEAST_PART_OF_LARGEST * pushes[0]; k++)
    questions[circuit->operands[slots[k]]] = WHY_LARGE;
}

static void
follow_operands (const GainSimulation *point, guint net, Question *questions)
{
  const GainNetlist *circuit = point->schedule->program->circuit;
  const GainNet *cell = &circuit->nets[net];
  const guint *from = circuit->operands + cell->first;

  if (cell->kind == GAIN_CELL_SUM || cell->kind == GAIN_CELL_INTEGRATE)
    follow_terms (point, net, questions);
  else if (cell->kind == GAIN_CELL_SELECT)
    questions[from[point->volts[from[GAIN_SELECT_TEST]] < 0 ? GAIN_SELECT_NEGATIVE : GAIN_SELECT_OTHERWISE]] =
        questions[net];
  else
    for (guint k = 0; k < cell->n_operands; k++)
      questions[from[k]] = questions[net];
}

GArray *
gain_drive_trace (const GainSimulation *point, const GainViolation *violation)
{
  const GainNetlist *circuit = point->schedule->program->circuit;
  guint n_nets = circuit->n_nets;

  g_return_val_if_fail (violation->net < n_nets, NULL);

  gboolean leaves_domain =
      gain_violation_get_kind (violation) == GAIN_VIOLATION_DOMAIN && violation->other < violation->net;
  guint start = leaves_domain ? violation->other : violation->net;
  g_autofree Question *questions = g_new0 (Question, n_nets);
  GArray *path = g_array_new (FALSE, FALSE, sizeof (guint));

  questions[start] = leaves_domain ? WHY_CANCELLED : WHY_LARGE;
  follow_operands (point, start, questions);
  /* Any other integrator is where it is for its past, of which its terms at this moment say nothing. */
  for (guint net = n_nets; net-- > 0;)
    if (questions[net] != OFF_PATH && net != start && circuit->nets[net].kind != GAIN_CELL_INTEGRATE)
      follow_operands (point, net, questions);

  for (guint net = 0; net < n_nets; net++)
    if (questions[net] != OFF_PATH || net == violation->net)
      g_array_append_val (path, net);
  return path;
}

static bool
is_at (const GainSimulation *point, const double *inputs)
{
  for (guint i = 0; i < point->schedule->program->circuit->n_inputs; i++)
    if (point->inputs[i] != inputs[i])
      return false;
  return true;
}

bool
gain_drive_needs_errors (const GainSimulation *point, guint net)
{
  const GArray *violations = point->schedule->violations;

  for (guint i = 0; i < violations->len; i++)
    {
      const GainViolation *violation = &g_array_index (violations, GainViolation, i);

      if (violation->net == net && violation->cause == GAIN_CAUSE_CLIPS && violation->witness != NULL
          && is_at (point, violation->witness))
        return gain_netlist_is_dynamic (point->schedule->source) ? point->run_fits
                                                                 : !gain_simulation_clips (point, net);
    }
  return false;
}
