#include "drawing/gain-readings-private.h"

#include "drawing/gain-match-private.h"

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
      guint node = violation->net != GAIN_NO_NET ? self->nodes[violation->net] : GAIN_NONE;
      const GainViolation *known;

      if (node == GAIN_NONE)
        continue;

      known = self->violations[node];
      if (known == NULL)
        g_array_append_val (self->troubled, node);
      if (known == NULL || (violation->proven && !known->proven))
        self->violations[node] = violation;
    }
}

/* Returns, by net of the circuit, the share that arises there. */
static double *
read_shares (GainReadings *self, const GainGraph *graph)
{
  const GainBudget *budget = &self->schedule->budgets[self->output];
  guint n_nets = self->schedule->program->circuit->n_nets;
  double *by_net = g_new0 (double, n_nets);
  double adc_share = 0;

  if (!isfinite (budget->total) || budget->total <= 0)
    return by_net;

  for (const GainBudgetTerm *term = budget->terms; term != NULL && term < budget->terms + budget->n_terms;
       term++)
    if (term->source == GAIN_SOURCE_ADC_QUANT)
      adc_share += term->error / budget->total;
    else if (term->net != GAIN_NO_NET)
      by_net[term->net] += term->error / budget->total;
    else
      self->pooled_share += term->error / budget->total;

  for (guint net = 0; net < n_nets; net++)
    if (self->nodes[net] != GAIN_NONE)
      self->shares[self->nodes[net]] += by_net[net];

  for (guint node = 0; node < graph->n_nodes; node++)
    {
      if (self->outputs[node] == self->output)
        self->shares[node] = adc_share;
      self->largest_share = gain_max (self->shares[node], self->largest_share);
    }

  return by_net;
}

/* Roughly how many volts the output of the cell on @net moves for a volt on @slot. */
static double
slot_gain (const GainSchedule *schedule, guint net, guint slot)
{
  const GainNetlist *circuit = schedule->program->circuit;
  const GainNet *cell = &circuit->nets[net];
  GainInterval other;

  if (gain_cell_info (cell->kind)->weighted)
    return fabs (gain_program_physical_weight (schedule->program, slot));
  if (cell->kind != GAIN_CELL_MUL)
    return 1;

  other = schedule->swings[circuit->operands[slot == cell->first ? slot + 1 : slot - 1]];
  return gain_max (fabs (other.low), fabs (other.high)) / schedule->program->reference_volts[net];
}

/* The nets that reach an output, each after its operands but for those that close a loop. */
typedef struct
{
  guint n_nets;
  guint *nets;
  guint *rank; /* by net: its place among them, from 1 */
} Upstream;

static Upstream
sort_upstream (const GainNetlist *circuit, guint root)
{
  Upstream upstream = { 0, g_new0 (guint, circuit->n_nets), g_new0 (guint, circuit->n_nets) };
  g_autofree guint *path = g_new (guint, circuit->n_nets);
  g_autofree guint *n_followed = g_new0 (guint, circuit->n_nets);
  g_autofree bool *entered = g_new0 (bool, circuit->n_nets);
  guint depth = 1;

  path[0] = root;
  while (depth > 0)
    {
      guint net = path[depth - 1];

      entered[net] = true;
      if (n_followed[net] < circuit->nets[net].n_operands)
        {
          guint from = gain_net_operand (circuit, &circuit->nets[net], n_followed[net]++);

          if (!entered[from])
            path[depth++] = from;
          continue;
        }

      upstream.nets[upstream.n_nets++] = net;
      upstream.rank[net] = upstream.n_nets;
      depth--;
    }

  return upstream;
}

/* By slot: the share that reaches the output that way. It adds to @gathered, by net, what comes from
 * upstream. A budget names only where an error arises, so a fork divides it in proportion to the gain along
 * each way. What goes round a loop is in the shares already, so no way passes a net twice. */
static double *
trace_shares (const GainReadings *self, double *gathered)
{
  const GainNetlist *circuit = self->schedule->program->circuit;
  Upstream upstream = sort_upstream (circuit, circuit->outputs[self->output].net);
  double *flows = g_new0 (double, circuit->n_slots + 1);
  g_autofree double *influence = g_new0 (double, circuit->n_nets);

  influence[circuit->outputs[self->output].net] = 1;
  for (guint i = upstream.n_nets; i-- > 0;)
    {
      guint net = upstream.nets[i];
      const GainNet *cell = &circuit->nets[net];

      for (guint slot = cell->first; slot < cell->first + cell->n_operands; slot++)
        if (upstream.rank[circuit->operands[slot]] < upstream.rank[net])
          {
            /* A long chain must neither underflow nor overflow. */
            flows[slot] =
                gain_min (gain_max (influence[net] * slot_gain (self->schedule, net, slot), 1e-100), 1e100);
            influence[circuit->operands[slot]] += flows[slot];
          }
    }

  for (const guint *net = upstream.nets; net < upstream.nets + upstream.n_nets; net++)
    for (guint i = 0; i < circuit->nets[*net].n_operands; i++)
      {
        guint slot = circuit->nets[*net].first + i;
        guint from = circuit->operands[slot];

        flows[slot] *= gathered[from] / influence[from];
        gathered[*net] += flows[slot];
      }

  g_free (upstream.rank);
  g_free (upstream.nets);
  return flows;
}

static void
carry_shares (GainReadings *self, const GainGraph *graph, double *by_net)
{
  g_autofree double *flows = trace_shares (self, by_net);

  for (guint i = 0; i < graph->n_edges; i++)
    {
      const GainEdge *edge = &graph->edges[i];

      if (edge->wire == GAIN_NONE)
        continue;
      if (self->slots[i] != GAIN_NONE)
        self->carried[edge->wire] = (float) flows[self->slots[i]];
      else if (self->outputs[edge->to] == self->output)
        self->carried[edge->wire] =
            (float) by_net[self->schedule->program->circuit->outputs[self->output].net];
    }

  /* Each wire comes after the one that it continues. */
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
      guint net = self->nets[node];

      self->levels[GAIN_LENS_EXPONENT][node] = self->levels[GAIN_LENS_HEADROOM][node] = NAN;
      if (net != GAIN_NO_NET)
        {
          int rise = self->schedule->program->scale_log2[net] - self->min_log2;
          double headroom = gain_schedule_headroom_db (self->schedule, net) / GAIN_HEADROOM_SCALE_DB;

          self->levels[GAIN_LENS_EXPONENT][node] = span > 0 ? (float) rise / (float) span : 0.5F;
          self->levels[GAIN_LENS_HEADROOM][node] = (float) gain_min (gain_max (headroom, 0), 1);
        }
      self->levels[GAIN_LENS_ERROR][node] =
          self->shares[node] > 0 ? (float) sqrt (self->shares[node] / self->largest_share) : NAN;
    }
}

GainReadings *
gain_readings_new (const GainGraph *graph, GainSchedule *schedule, guint output)
{
  bool shows_circuit =
      graph->node_of_part == NULL
      && (graph->whole_nodes != NULL || gain_graph_shows (graph, schedule->program->circuit));
  g_autofree double *by_net = NULL;
  GainReadings *self;

  if (!shows_circuit && graph->node_of_part == NULL && !gain_graph_shows (graph, schedule->source))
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

  gain_readings_match (self, graph, shows_circuit);
  read_exponents (self);
  read_violations (self);
  by_net = read_shares (self, graph);
  carry_shares (self, graph, by_net);
  read_levels (self, graph);

  return self;
}

void
gain_readings_set_probe (GainReadings *self, GainSimulation *probe)
{
  GainSimulation *old = self->probe;

  self->probe = probe != NULL && probe->schedule == self->schedule ? gain_simulation_ref (probe) : NULL;
  g_clear_pointer (&old, gain_simulation_unref);
}

void
gain_readings_free (GainReadings *self)
{
  for (int lens = 0; lens < GAIN_N_LENSES; lens++)
    g_free (self->levels[lens]);
  g_array_unref (self->troubled);
  g_clear_pointer (&self->probe, gain_simulation_unref);
  g_free (self->nodes);
  g_free (self->slots);
  g_free (self->outputs);
  g_free (self->factors);
  g_free (self->nets);
  g_free (self->violations);
  g_free (self->carried);
  g_free (self->shares);
  gain_schedule_unref (self->schedule);
  g_free (self);
}
