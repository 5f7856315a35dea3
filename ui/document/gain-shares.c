#include "document/gain-shares.h"

#include "document/gain-readout.h"

#include <glib/gi18n.h>

#define LEAST_SHARE 0.001
#define LEAST_CHANGE 0.005

static int
compare_largest_first (gconstpointer a, gconstpointer b)
{
  double error_a = ((const GainShare *) a)->error;
  double error_b = ((const GainShare *) b)->error;

  return (error_a < error_b) - (error_a > error_b);
}

GArray *
gain_shares_gather (const GainBudget *budget, GainGrouping grouping)
{
  g_autoptr (GHashTable) places = g_hash_table_new (NULL, NULL);
  GArray *shares = g_array_new (FALSE, FALSE, sizeof (GainShare));

  for (guint i = 0; i < budget->n_terms && budget->terms[i].error > 0; i++)
    {
      const GainBudgetTerm *term = &budget->terms[i];
      gpointer key = GUINT_TO_POINTER (grouping == GAIN_BY_NET ? term->net : (guint) term->source);
      GainShare share = { term->source, term->net, term->error, NAN };
      gpointer place;

      if (g_hash_table_lookup_extended (places, key, NULL, &place))
        {
          g_array_index (shares, GainShare, GPOINTER_TO_UINT (place)).error += term->error;
          continue;
        }
      g_hash_table_insert (places, key, GUINT_TO_POINTER (shares->len));
      g_array_append_val (shares, share);
    }
  g_array_sort (shares, compare_largest_first);
  return shares;
}

const GainBudget *
gain_shares_find_budget (const GainSchedule *earlier, const char *output_id)
{
  for (guint i = 0; earlier != NULL && i < earlier->program->circuit->n_outputs; i++)
    if (g_str_equal (earlier->program->circuit->outputs[i].id, output_id))
      return &earlier->budgets[i];
  return NULL;
}

/* Nothing is named by the empty string, so that can stand for no net. */
static const char *
get_key (const GainShare *share, GainGrouping grouping, const GainNetlist *circuit)
{
  if (grouping == GAIN_BY_SOURCE)
    return gain_source_to_string (share->source);
  return share->net != GAIN_NO_NET ? circuit->nets[share->net].id : "";
}

void
gain_shares_compare (GArray *shares,
                     GainGrouping grouping,
                     const GainNetlist *circuit,
                     const GainBudget *earlier,
                     const GainNetlist *earlier_circuit)
{
  g_autoptr (GArray) earlier_shares = gain_shares_gather (earlier, grouping);
  g_autoptr (GHashTable) by_key = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < earlier_shares->len; i++)
    {
      GainShare *share = &g_array_index (earlier_shares, GainShare, i);

      g_hash_table_insert (by_key, (char *) get_key (share, grouping, earlier_circuit), share);
    }
  for (guint i = 0; i < shares->len; i++)
    {
      GainShare *share = &g_array_index (shares, GainShare, i);
      const GainShare *match = g_hash_table_lookup (by_key, get_key (share, grouping, circuit));

      share->earlier_error = match != NULL ? match->error : 0;
    }
}

char *
gain_share_describe (double fraction)
{
  if (!(fraction > 0))
    return g_strdup ("");
  return g_strconcat (fraction < LEAST_SHARE ? "< " : "",
                      gain_readout_percent (fmax (fraction, LEAST_SHARE), GAIN_ROUND_NEAREST).text, NULL);
}

char *
gain_share_describe_change (const GainShare *share)
{
  double ratio = share->error / share->earlier_error;

  if (share->earlier_error == 0)
    return g_strdup (_ ("new"));
  if (!(fabs (ratio - 1) >= LEAST_CHANGE))
    return NULL;
  /* Two digits would round a fall by more than this to −100%. */
  if (ratio < 0.01)
    return g_strconcat ("÷", gain_readout (1 / ratio, 2, GAIN_ROUND_NEAREST).text, NULL);
  if (ratio >= 2)
    return g_strconcat ("×", gain_readout (ratio, 2, GAIN_ROUND_NEAREST).text, NULL);
  return g_strconcat (ratio > 1 ? "+" : "", gain_readout_percent (ratio - 1, GAIN_ROUND_NEAREST).text, NULL);
}

const char *
gain_source_get_option (GainSource source)
{
  switch (source)
    {
    case GAIN_SOURCE_DAC_QUANT:
    case GAIN_SOURCE_CONST_QUANT:
      return "dac.bits";
    case GAIN_SOURCE_ADC_QUANT:
      return "adc.bits";
    case GAIN_SOURCE_WEIGHT_QUANT:
      return "weights.bits";
    case GAIN_SOURCE_GAIN_ERROR:
      return "errors.gain";
    case GAIN_SOURCE_OFFSET:
      return "errors.offset";
    case GAIN_SOURCE_NOISE:
      return "errors.noise";
    case GAIN_SOURCE_MUL_INTERACTION:
    case GAIN_SOURCE_SELECT_FLIP:
    case GAIN_SOURCE_EVAL_ROUNDING:
      break;
    }
  return NULL;
}
