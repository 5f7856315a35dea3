#include "model/gain-budget-private.h"

#include "model/gain-names-private.h"

#include <glib/gi18n-lib.h>
#include <math.h>

static const char *const source_names[GAIN_N_SOURCES] = {
  [GAIN_SOURCE_DAC_QUANT] = "dac-quant",
  [GAIN_SOURCE_ADC_QUANT] = "adc-quant",
  [GAIN_SOURCE_WEIGHT_QUANT] = "weight-quant",
  [GAIN_SOURCE_CONST_QUANT] = "const-quant",
  [GAIN_SOURCE_MUL_INTERACTION] = "mul-interaction",
  [GAIN_SOURCE_SELECT_FLIP] = "select-flip",
  [GAIN_SOURCE_GAIN_ERROR] = "gain-error",
  [GAIN_SOURCE_OFFSET] = "offset",
  [GAIN_SOURCE_NOISE] = "noise",
  [GAIN_SOURCE_EVAL_ROUNDING] = "eval-rounding",
};

static const char *const source_titles[GAIN_N_SOURCES] = {
  [GAIN_SOURCE_DAC_QUANT] = N_ ("DAC rounding"),
  [GAIN_SOURCE_ADC_QUANT] = N_ ("ADC rounding"),
  [GAIN_SOURCE_WEIGHT_QUANT] = N_ ("Weight rounding"),
  [GAIN_SOURCE_CONST_QUANT] = N_ ("Constant rounding"),
  [GAIN_SOURCE_MUL_INTERACTION] = N_ ("Higher-order effects"),
  [GAIN_SOURCE_SELECT_FLIP] = N_ ("Wrong branch"),
  [GAIN_SOURCE_GAIN_ERROR] = N_ ("Gain error"),
  [GAIN_SOURCE_OFFSET] = N_ ("Offset"),
  [GAIN_SOURCE_NOISE] = N_ ("Noise"),
  [GAIN_SOURCE_EVAL_ROUNDING] = N_ ("Arithmetic rounding"),
};

void
gain_budget_clear (GainBudget *self)
{
  g_free (self->worst_input);
  g_free (self->terms);
  *self = (GainBudget){ 0 };
}

double
gain_budget_bits (const GainBudget *self, double error)
{
  return log2 (self->width / (2 * error));
}

const char *
gain_source_to_string (GainSource source)
{
  return source_names[source];
}

bool
gain_source_from_string (const char *text, GainSource *source)
{
  int index = gain_names_find (source_names, G_N_ELEMENTS (source_names), text);

  if (index >= 0)
    *source = (GainSource) index;
  return index >= 0;
}

const char *
gain_source_get_title (GainSource source)
{
  return _ (source_titles[source]);
}

double
gain_range_width (GainInterval range)
{
  double width = gain_min (range.high - range.low, DBL_MAX);
  double peak = gain_interval_peak (range);

  return width > 1e-12 * peak ? width : peak > 0 ? peak : 1;
}

double
gain_sum_terms (const GArray *terms, guint first)
{
  double sum = 0;

  for (guint k = first; k < terms->len; k++)
    sum += g_array_index (terms, GainBudgetTerm, k).error;
  return sum;
}

void
gain_scale_terms (GArray *terms, guint first, double total)
{
  double sum = gain_sum_terms (terms, first);

  for (guint k = first; k < terms->len; k++)
    g_array_index (terms, GainBudgetTerm, k).error =
        g_array_index (terms, GainBudgetTerm, k).error / sum * total;
}

static int
compare_terms (gconstpointer left, gconstpointer right)
{
  const GainBudgetTerm *a = left;
  const GainBudgetTerm *b = right;

  if (a->error != b->error)
    return a->error > b->error ? -1 : 1;
  return a->net != b->net ? (a->net < b->net ? -1 : 1) : (int) a->source - (int) b->source;
}

void
gain_budget_set_terms (GainBudget *self, GArray *terms)
{
  g_array_sort (terms, compare_terms);
  self->n_terms = terms->len;
  self->terms = g_memdup2 (terms->data, terms->len * sizeof (GainBudgetTerm));
}
