#include "document/gain-shares.h"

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
      GainShare share = { term->source, term->net, term->error };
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
