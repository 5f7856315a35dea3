#include "analysis/gain-shares-private.h"

#include "numeric/gain-heap-private.h"

/* So that a schedule's size stays in step with its netlist's. */
#define NAMED_TERMS_IN_ALL 4000
#define MIN_NAMED_TERMS 50

/* The sources that arise in a net, and that the slopes carry to the outputs. */
static const GainSource carried[] = {
  GAIN_SOURCE_DAC_QUANT,  GAIN_SOURCE_WEIGHT_QUANT, GAIN_SOURCE_CONST_QUANT, GAIN_SOURCE_MUL_INTERACTION,
  GAIN_SOURCE_GAIN_ERROR, GAIN_SOURCE_OFFSET,       GAIN_SOURCE_NOISE,
};

#define N_CARRIED G_N_ELEMENTS (carried)

typedef struct
{
  const GainProgram *program;
  const GainNetlist *circuit;
  const GainSurvey *survey;
  const GainClaims *claims;
  const bool *jumps;
  gsize n_points;
  bool *on_grid;
  double
      *arising[GAIN_N_SOURCES];   /* [net][point]: the size of each carried source's error, where it arises */
  double *realized;               /* [net][point]: what the codes alone give; NULL for a coarse survey */
  GainBudgetTerm *effects;        /* scratch, for each source of each net */
  double *pulls;                  /* [net][point] */
  double *pooled[GAIN_N_SOURCES]; /* by net: all of a source's error that reaches it; made on demand */
} Sharer;

static bool
is_known (GainSource source)
{
  return source == GAIN_SOURCE_WEIGHT_QUANT || source == GAIN_SOURCE_CONST_QUANT;
}

static void
fill (double *row, double value, gsize length)
{
  for (gsize p = 0; p < length; p++)
    row[p] = value;
}

static void
note_weights (Sharer *self, guint i)
{
  const GainNet *net = &self->circuit->nets[i];
  gsize n = self->n_points;

  for (guint slot = net->first; slot < net->first + net->n_operands; slot++)
    {
      const double *values = gain_survey_values (self->survey, self->circuit->operands[slot]);
      double weight = gain_program_realized_weight (self->program, i, slot);
      double miss = weight - self->circuit->weights[slot];

      gain_vector_add_scaled (self->arising[GAIN_SOURCE_WEIGHT_QUANT] + i * n,
                              self->survey->coarse ? fabs (miss) : miss, values, n);
      if (self->program->target->gain_error > 0)
        gain_vector_add_magnitude (self->arising[GAIN_SOURCE_GAIN_ERROR] + i * n,
                                   self->program->target->gain_error * fabs (weight), values, n);
    }
}

static void
note_first_order (Sharer *self, guint i)
{
  const GainTarget *target = self->program->target;
  const GainNet *net = &self->circuit->nets[i];
  double volt = gain_power_of_two (-self->program->scale_log2[i]);
  gsize n = self->n_points;

  if (net->kind == GAIN_CELL_INPUT)
    fill (self->arising[GAIN_SOURCE_DAC_QUANT] + i * n, target->dac_step_volts / 2 * volt, n);
  else if (net->kind == GAIN_CELL_CONST)
    fill (self->arising[GAIN_SOURCE_CONST_QUANT] + i * n,
          gain_program_realized_const (self->program, i) - net->range.low, n);
  else if (gain_cell_is_linear (net->kind))
    note_weights (self, i);
  else if (gain_cell_info (net->kind)->errs)
    gain_vector_add_magnitude (self->arising[GAIN_SOURCE_GAIN_ERROR] + i * n, target->gain_error,
                               gain_survey_values (self->survey, i), n);

  if (gain_cell_info (net->kind)->errs)
    {
      fill (self->arising[GAIN_SOURCE_OFFSET] + i * n, target->offset_volts * volt, n);
      fill (self->arising[GAIN_SOURCE_NOISE] + i * n, target->sigmas * target->noise_volts * volt, n);
    }
}

/* What errors of @a and @b in the operands add beyond their slopes, where they make an error of @own. */
static double
second_order (GainCellKind kind, double a, double b, double own, double last_value)
{
  if (kind == GAIN_CELL_MUL)
    return a * b;
  if (kind == GAIN_CELL_EXP || kind == GAIN_CELL_TANH)
    return own * gain_min (a / 2, 1);
  return own * b / (fabs (last_value) + 4 * b + GAIN_TINY) * (kind == GAIN_CELL_DIV ? 1 : 0.4);
}

/* Carries the sizes in @errors forward through @net, on top of what arises there. */
static void
carry (const Sharer *self, guint i, double *errors)
{
  const GainNet *net = &self->circuit->nets[i];
  gsize n = self->n_points;

  for (gsize slot = net->first; slot < net->first + net->n_operands; slot++)
    for (gsize p = 0; p < n; p++)
      errors[i * n + p] += gain_min (
          fabs (self->survey->slopes[slot * n + p]) * errors[self->circuit->operands[slot] * n + p], 1e200);
}

static void
note_arising (Sharer *self)
{
  gsize n = self->n_points;
  g_autofree double *errors = g_new0 (double, self->circuit->n_nets *n);

  for (guint i = 0; i < self->circuit->n_nets; i++)
    {
      const GainNet *net = &self->circuit->nets[i];

      note_first_order (self, i);
      carry (self, i, errors);
      if (gain_cell_info (net->kind)->referenced)
        {
          gsize first = gain_net_operand (self->circuit, net, 0) * n;
          gsize last = gain_net_operand (self->circuit, net, net->n_operands - 1) * n;

          for (gsize p = 0; p < n; p++)
            self->arising[GAIN_SOURCE_MUL_INTERACTION][i * n + p] =
                second_order (net->kind, errors[first + p], errors[last + p], errors[i * n + p],
                              self->survey->values[last + p]);
        }
      for (gsize s = 0; s < N_CARRIED; s++)
        for (gsize p = 0; carried[s] != GAIN_SOURCE_MUL_INTERACTION && !is_known (carried[s]) && p < n; p++)
          errors[i * n + p] += fabs (self->arising[carried[s]][i * n + p]);
    }
}

static void
add_term (GArray *terms, GainSource source, guint net, double error)
{
  GainBudgetTerm term = { source, net, gain_min (error, 1e200), 0 };

  if (error > 0)
    g_array_append_val (terms, term);
}

/* What each source does alone to @goal, from each net. Returns how many of them do anything. */
static gsize
find_effects (Sharer *self, guint goal, double *sum)
{
  gsize n = self->n_points;
  gsize count = 0;

  memset (self->pulls, 0, self->circuit->n_nets * n * sizeof (double));
  fill (self->pulls + goal * n, 1, n);
  gain_survey_pull_back (self->survey, self->pulls, goal);

  for (guint i = 0; i <= goal; i++)
    for (gsize s = 0; s < N_CARRIED && (n > 1 || self->pulls[i] != 0); s++)
      {
        const double *arising = self->arising[carried[s]] + i * n;
        double error = n > 1 ? gain_vector_peak_product (self->pulls + i * n, arising, n)
                             : fabs (self->pulls[i] * arising[0]);

        self->effects[count] = (GainBudgetTerm){ carried[s], i, gain_min (error, 1e200) };
        *sum += error > 0 ? self->effects[count++].error : 0;
      }
  return count;
}

/* Codes are chosen to make up for each other, so together they get only what is left of their roundings. */
static void
discount_cancelled (Sharer *self, guint goal, gsize count, double *sum)
{
  gsize n = self->n_points;
  double alone = 0;
  double left = 0;

  for (gsize k = 0; k < count; k++)
    alone += is_known (self->effects[k].source) ? self->effects[k].error : 0;
  for (gsize p = goal * n; p < (goal + 1) * n; p++)
    left = gain_max (fabs (self->realized[p] - self->survey->values[p]), left);
  if (!(left < alone))
    return;

  for (gsize k = 0; k < count; k++)
    self->effects[k].error *= is_known (self->effects[k].source) ? left / alone : 1;
  *sum -= alone - left;
}

/* If there are more than @room, those with less than one part in @room are pooled by source. */
static void
add_named_terms (Sharer *self, guint goal, guint room, GArray *terms)
{
  double pools[GAIN_N_SOURCES] = { 0 };
  double sum = 0;
  gsize count = find_effects (self, goal, &sum);
  double least;

  if (self->realized != NULL)
    discount_cancelled (self, goal, count, &sum);
  least = count > room ? sum / room : 0;

  for (const GainBudgetTerm *effect = self->effects; effect < self->effects + count; effect++)
    if (effect->error >= least)
      add_term (terms, effect->source, effect->net, effect->error);
    else
      pools[effect->source] += effect->error;
  for (guint source = 0; source < GAIN_N_SOURCES; source++)
    add_term (terms, source, GAIN_NO_NET, pools[source]);
}

static void
add_pooled_terms (Sharer *self, guint goal, GArray *terms)
{
  gsize n = self->n_points;

  for (gsize s = 0; s < N_CARRIED; s++)
    {
      double **errors = &self->pooled[carried[s]];
      double peak = 0;

      if (*errors == NULL)
        {
          *errors = g_new0 (double, self->circuit->n_nets *n);
          gain_vector_add_magnitude (*errors, 1, self->arising[carried[s]], self->circuit->n_nets * n);
          for (guint i = 0; i < self->circuit->n_nets; i++)
            carry (self, i, *errors);
        }
      for (gsize p = 0; p < n; p++)
        peak = gain_max ((*errors)[goal * n + p], peak);
      add_term (terms, carried[s], GAIN_NO_NET, peak);
    }
}

static void
add_flip_terms (const Sharer *self, GArray *terms, double total)
{
  guint first = terms->len;
  gsize n = self->n_points;

  for (guint i = 0; i < self->circuit->n_nets; i++)
    if (self->jumps[i] && self->claims->bands[i] > 0)
      {
        add_term (terms, GAIN_SOURCE_SELECT_FLIP, i,
                  self->survey->gaps[i] * gain_vector_mass (self->pulls + i * n, n) + 1e-200);
        g_array_index (terms, GainBudgetTerm, terms->len - 1).band = self->claims->bands[i];
      }
  gain_scale_terms (terms, first, total);
}

static void
share_out_one (Sharer *self, guint output, guint n_named, GainBudget *budget)
{
  const GainTarget *target = self->program->target;
  guint net = self->circuit->outputs[output].net;
  double volt = gain_power_of_two (-self->program->scale_log2[net]);
  g_autoptr (GArray) terms = g_array_new (FALSE, FALSE, sizeof (GainBudgetTerm));

  budget->jumps =
      n_named > 0 && isfinite (budget->total) && self->claims->steadies[output] < 0.999 * budget->total;
  budget->steady = budget->jumps ? self->claims->steadies[output] : budget->total;

  if (!isfinite (budget->total))
    add_term (terms, GAIN_SOURCE_MUL_INTERACTION, GAIN_NO_NET, 1);
  else
    {
      if (n_named > 0)
        add_named_terms (self, net, n_named, terms);
      else
        add_pooled_terms (self, net, terms);
      if (!self->on_grid[net])
        add_term (terms, GAIN_SOURCE_ADC_QUANT, net, target->adc_step_volts / 2 * volt);
      add_term (terms, GAIN_SOURCE_EVAL_ROUNDING, GAIN_NO_NET, 1e-13 * target->half_span_volts * volt);
    }
  gain_scale_terms (terms, 0, budget->steady);
  if (budget->jumps)
    add_flip_terms (self, terms, budget->total - budget->steady);

  gain_budget_set_terms (budget, terms);
}

void
gain_share_out (GainSchedule *schedule,
                const GainSurvey *survey,
                const GainClaims *claims,
                const bool *jumps,
                double work)
{
  const GainNetlist *circuit = schedule->program->circuit;
  gsize size = (gsize) circuit->n_nets * survey->n_points;
  Sharer self = { schedule->program,
                  circuit,
                  survey,
                  claims,
                  jumps,
                  survey->n_points,
                  gain_find_nets_on_grid (schedule->program),
                  .effects = g_new (GainBudgetTerm, N_CARRIED * circuit->n_nets + 1),
                  .pulls = g_new0 (double, size) };
  g_autoptr (GArray) worst_first = gain_heap_new ();
  double each = (circuit->n_slots + 8.0 * circuit->n_nets) * (survey->coarse ? 3 : survey->n_points / 2.0);
  guint n_outputs_named = (guint) CLAMP (work / each, 1, circuit->n_outputs);

  for (gsize s = 0; s < N_CARRIED; s++)
    self.arising[carried[s]] = g_new0 (double, size);
  if (!survey->coarse)
    {
      self.realized = g_new0 (double, size);
      gain_survey_realize (survey, schedule->program, self.realized);
    }
  note_arising (&self);

  for (guint o = 0; o < circuit->n_outputs; o++)
    {
      schedule->budgets[o].total = claims->totals[o];
      gain_heap_push (worst_first, claims->totals[o] / gain_schedule_unit (schedule, o), o);
    }
  for (guint k = 0; k < circuit->n_outputs; k++)
    {
      guint output = gain_heap_pop (worst_first).index;

      share_out_one (&self, output,
                     k < n_outputs_named
                         ? MAX (NAMED_TERMS_IN_ALL / (k == 0 ? 2 : n_outputs_named), MIN_NAMED_TERMS)
                         : 0,
                     &schedule->budgets[output]);
    }

  for (guint source = 0; source < GAIN_N_SOURCES; source++)
    {
      g_free (self.arising[source]);
      g_free (self.pooled[source]);
    }
  g_free (self.realized);
  g_free (self.effects);
  g_free (self.pulls);
  g_free (self.on_grid);
}
