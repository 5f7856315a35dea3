/* Shares out a total by what each source does, to first order, at the output's worst moment. */
#include "analysis/gain-deviation-private.h"
#include "analysis/gain-rehearsal-private.h"

static void
add_term (GArray *terms, GainSource source, guint net, double error)
{
  GainBudgetTerm term = { source, net, error };

  if (error > 0 && isfinite (error))
    g_array_append_val (terms, term);
}

/* Codes are chosen so that their roundings cancel, and they share only the @miss that is left. */
static void
add_roundings (const GainRehearsal *self, const double *pulls, double miss, GArray *terms)
{
  const GainNetlist *circuit = self->program->circuit;

  for (guint i = 0, s = 0; i < circuit->n_nets; i++)
    {
      const GainNet *net = &circuit->nets[i];
      gsize level = net->kind == GAIN_CELL_INTEGRATE ? gain_state_parameter (circuit, s++)
                                                     : gain_net_parameter (circuit, i);
      double of_weights = 0;

      for (guint slot = net->first; slot < net->first + net->n_operands; slot++)
        of_weights += pulls[slot] * self->known[slot];
      add_term (terms, GAIN_SOURCE_WEIGHT_QUANT, i, fabs (of_weights));
      add_term (terms, net->kind == GAIN_CELL_INPUT ? GAIN_SOURCE_DAC_QUANT : GAIN_SOURCE_CONST_QUANT, i,
                fabs (pulls[level] * self->known[level]));
    }
  if (gain_sum_terms (terms, 0) > miss)
    gain_scale_terms (terms, 0, miss);
}

static void
add_errors (const GainRehearsal *self, const double *pulls, GArray *terms)
{
  const GainNetlist *circuit = self->program->circuit;
  const GainTarget *target = self->program->target;

  for (guint i = 0; i < circuit->n_nets; i++)
    {
      const GainNet *net = &circuit->nets[i];
      double own =
          fabs (pulls[gain_net_parameter (circuit, i)]) * self->spreads[gain_net_parameter (circuit, i)];
      double of_gains = 0;

      for (guint slot = net->first; slot < net->first + net->n_operands; slot++)
        of_gains += fabs (pulls[slot]) * self->spreads[slot];
      add_term (terms, GAIN_SOURCE_GAIN_ERROR, i, of_gains);
      if (net->kind == GAIN_CELL_INPUT)
        add_term (terms, GAIN_SOURCE_DAC_QUANT, i, own);
      else if (target->added_volts > 0)
        {
          add_term (terms, GAIN_SOURCE_OFFSET, i, own * target->offset_volts / target->added_volts);
          add_term (terms, GAIN_SOURCE_NOISE, i,
                    own * target->sigmas * target->noise_volts / target->added_volts);
        }
    }
}

/* What first order does not explain comes from a select that flips at another time, or else from higher
 * orders. */
static GainSource
unexplained_source (const GainRehearsal *self, double explained, double found)
{
  for (guint i = 0; found > 2 * explained && i < self->program->circuit->n_nets; i++)
    if (self->program->circuit->nets[i].kind == GAIN_CELL_SELECT)
      return GAIN_SOURCE_SELECT_FLIP;
  return GAIN_SOURCE_MUL_INTERACTION;
}

/* Makes the terms of noise add up to @of_noise, and the others to what is left of @total. */
static void
scale_noise_apart (GArray *terms, double total, double of_noise)
{
  g_autoptr (GArray) noise = g_array_new (FALSE, FALSE, sizeof (GainBudgetTerm));

  for (guint k = terms->len; k-- > 0;)
    if (g_array_index (terms, GainBudgetTerm, k).source == GAIN_SOURCE_NOISE)
      {
        g_array_append_val (noise, g_array_index (terms, GainBudgetTerm, k));
        g_array_remove_index_fast (terms, k);
      }
  if (noise->len == 0)
    add_term (noise, GAIN_SOURCE_NOISE, GAIN_NO_NET, of_noise);
  gain_scale_terms (noise, 0, of_noise);
  gain_scale_terms (terms, 0, total - of_noise);
  g_array_append_vals (terms, noise->data, noise->len);
}

void
gain_rehearsal_share_out (
    const GainRehearsal *self, guint output, double total, double of_noise, GainBudget *budget)
{
  const GainNetlist *circuit = self->program->circuit;
  const GainOutputRecord *record = &self->outputs[output];
  const GainWorstMoment *worst = gain_rehearsal_get_worst (self, output);
  const double *pulls = gain_path_pulls (gain_course_path (self->course, worst->path), worst->moment, output);
  g_autoptr (GArray) terms = g_array_new (FALSE, FALSE, sizeof (GainBudgetTerm));
  double tolerance = circuit->outputs[output].tolerance;

  *budget = (GainBudget){ .total = total,
                          .steady = total,
                          .width = self->course->widths[output],
                          .within_until = record->within_until };
  if (!isfinite (total))
    add_term (terms, GAIN_SOURCE_MUL_INTERACTION, GAIN_NO_NET, 1);
  else
    {
      add_roundings (self, pulls, fabs (worst->miss), terms);
      add_errors (self, pulls, terms);
      add_term (terms, unexplained_source (self, gain_sum_terms (terms, 0), record->found), GAIN_NO_NET,
                record->found - gain_sum_terms (terms, 0));
      add_term (terms, GAIN_SOURCE_ADC_QUANT, circuit->outputs[output].net,
                gain_adc_error (self->program, output));
      budget->found = gain_min (record->found_decoded, total);
      budget->worst_time = record->found_time;
      budget->worst_input = g_memdup2 (gain_course_path (self->course, record->found_path)->inputs,
                                       circuit->n_inputs * sizeof (double));
    }
  if (tolerance > 0 && gain_rehearsal_get_total (self, output) > tolerance)
    budget->within_until = gain_min (record->found_time, record->within_until);
  if (of_noise > 0)
    scale_noise_apart (terms, total, of_noise);
  else
    gain_scale_terms (terms, 0, total);
  gain_budget_set_terms (budget, terms);
}
