#include "drawing/gain-readings-private.h"

static void
read_exponents (GainReadings *self)
{
  const GainProgram *program = self->schedule->program;

  self->min_log2 = G_MAXINT;
  self->max_log2 = G_MININT;
  for (guint net = 0; net < program->circuit->n_nets; net++)
    {
      self->min_log2 = MIN (self->min_log2, program->scale_log2[net]);
      self->max_log2 = MAX (self->max_log2, program->scale_log2[net]);
    }
}

static void
read_violations (GainReadings *self)
{
  GArray *violations = self->schedule->violations;

  for (guint i = 0; i < violations->len; i++)
    {
      const GainViolation *violation = &g_array_index (violations, GainViolation, i);
      const GainViolation *known;

      if (violation->net == GAIN_NO_NET)
        continue;

      known = self->violations[violation->net];
      if (known == NULL)
        g_array_append_val (self->troubled, violation->net);
      if (known == NULL || (violation->proven && !known->proven))
        self->violations[violation->net] = violation;
    }
}

static void
read_shares (GainReadings *self, const GainGraph *graph)
{
  const GainBudget *budget = &self->schedule->budgets[self->output];
  guint output_node = self->schedule->program->circuit->n_nets + self->output;

  if (!isfinite (budget->total) || budget->total <= 0)
    return;

  for (const GainBudgetTerm *term = budget->terms; term < budget->terms + budget->n_terms; term++)
    if (term->source == GAIN_SOURCE_ADC_QUANT)
      self->shares[output_node] += term->error / budget->total;
    else if (term->net != GAIN_NO_NET)
      self->shares[term->net] += term->error / budget->total;
    else
      self->pooled_share += term->error / budget->total;

  for (guint node = 0; node < graph->n_nodes; node++)
    self->largest_share = gain_max (self->shares[node], self->largest_share);
}

/* Roughly how many volts a cell's output moves for a volt on @edge. */
static double
edge_gain (const GainSchedule *schedule, const GainGraph *graph, guint edge)
{
  const GainNode *node = &graph->nodes[graph->edges[edge].to];
  GainInterval other;

  if (gain_node_is_output (node))
    return 1;
  if (gain_cell_info (node->kind)->weighted)
    return fabs (gain_program_physical_weight (schedule->program, edge));
  if (node->kind != GAIN_CELL_MUL)
    return 1;

  other = schedule->swings[graph->edges[edge == node->first_edge ? edge + 1 : edge - 1].from];
  return gain_max (fabs (other.low), fabs (other.high)) / schedule->program->reference_volts[node->net];
}

/* By edge: of the error on its net, the part that takes this way to the output. A budget names only where an
 * error arises, so a fork divides it in proportion to the gain along each way. */
static double *
divide_forks (const GainReadings *self, const GainGraph *graph)
{
  double *parts = g_new0 (double, graph->n_edges);
  g_autofree double *influence = g_new0 (double, graph->n_nodes);
  guint n_nets = self->schedule->program->circuit->n_nets;

  influence[n_nets + self->output] = 1;
  for (guint net = n_nets; net-- > 0;)
    {
      const guint *first = graph->leaving + graph->first_leaving[net];
      const guint *end = graph->leaving + graph->first_leaving[net + 1];

      for (const guint *edge = first; edge < end; edge++)
        if (influence[graph->edges[*edge].to] > 0)
          {
            double gain = influence[graph->edges[*edge].to] * edge_gain (self->schedule, graph, *edge);

            /* A long chain must neither underflow nor overflow. */
            parts[*edge] = gain_min (gain_max (gain, 1e-100), 1e100);
            influence[net] += parts[*edge];
          }

      for (const guint *edge = first; edge < end && influence[net] > 0; edge++)
        parts[*edge] /= influence[net];
    }

  return parts;
}

static void
carry_shares (GainReadings *self, const GainGraph *graph)
{
  g_autofree double *parts = divide_forks (self, graph);
  g_autofree double *gathered = g_memdup2 (self->shares, graph->n_nodes * sizeof (double));

  /* Edges are in dataflow order, and each wire comes after the one that it continues. */
  for (guint i = 0; i < graph->n_edges; i++)
    {
      const GainEdge *edge = &graph->edges[i];
      double share = gathered[edge->from] * parts[i];

      gathered[edge->to] += share;
      self->carried[edge->wire] = (float) share;
    }

  for (guint wire = graph->n_wires; wire-- > 0;)
    if (graph->wires[wire].previous != GAIN_NONE)
      self->carried[graph->wires[wire].previous] += self->carried[wire];
}

static void
read_levels (GainReadings *self, const GainGraph *graph)
{
  int span = self->max_log2 - self->min_log2;

  for (guint node = 0; node < graph->n_nodes; node++)
    {
      guint net = graph->nodes[node].net;
      int exponent = self->schedule->program->scale_log2[net];
      double headroom_db = gain_schedule_headroom_db (self->schedule, net);

      self->levels[GAIN_LENS_EXPONENT][node] = span > 0 ? (float) (exponent - self->min_log2) / span : 0.5F;
      self->levels[GAIN_LENS_HEADROOM][node] =
          (float) gain_min (gain_max (headroom_db / GAIN_HEADROOM_SCALE_DB, 0), 1);
      self->levels[GAIN_LENS_ERROR][node] =
          self->shares[node] > 0 ? (float) sqrt (self->shares[node] / self->largest_share) : NAN;
    }
}

GainReadings *
gain_readings_new (const GainGraph *graph, GainSchedule *schedule, guint output)
{
  GainReadings *self;

  if (!gain_graph_shows (graph, schedule->program->circuit))
    return NULL;

  self = g_new0 (GainReadings, 1);
  self->schedule = gain_schedule_ref (schedule);
  self->output = MIN (output, schedule->program->circuit->n_outputs - 1);
  self->shares = g_new0 (double, graph->n_nodes);
  self->carried = g_new0 (float, graph->n_wires);
  self->violations = g_new0 (const GainViolation *, graph->n_nodes);
  self->troubled = g_array_new (FALSE, FALSE, sizeof (guint));
  for (int lens = 0; lens < GAIN_N_LENSES; lens++)
    self->levels[lens] = g_new (float, graph->n_nodes);

  read_exponents (self);
  read_violations (self);
  read_shares (self, graph);
  carry_shares (self, graph);
  read_levels (self, graph);

  return self;
}

void
gain_readings_free (GainReadings *self)
{
  for (int lens = 0; lens < GAIN_N_LENSES; lens++)
    g_free (self->levels[lens]);
  g_array_unref (self->troubled);
  g_free (self->violations);
  g_free (self->carried);
  g_free (self->shares);
  gain_schedule_unref (self->schedule);
  g_free (self);
}
