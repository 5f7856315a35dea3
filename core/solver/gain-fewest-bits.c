#include "solver/gain-fewest-bits.h"

#include "model/gain-netlist-private.h"
#include "model/gain-number-private.h"
#include "model/gain-target-option-private.h"
#include "solver/gain-batch-private.h"
#include "solver/gain-bits-grid-private.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  GainTarget *target;
  GainWeightScaling scaling;
  GainBitsGrid *grid;
  GPtrArray *outcomes; /* of all that was tried, in the order that it was chosen */
  guint round_start;   /* in outcomes */
  GainProgressFunc progress;
  gpointer user_data;
} Search;

static int
least_of (const char *option)
{
  return (int) gain_target_option_find (option)->min;
}

static GainBitsGrid *
make_grid (const GainNetlist *netlist, const GainTarget *target, GainSolveFlags flags)
{
  GainBits least = { least_of ("dac.bits"), least_of ("adc.bits"), least_of ("weights.bits") };
  GainBits most = { GAIN_MAX_BITS, GAIN_MAX_BITS, GAIN_MAX_BITS };

  /* Rewriting may add weights to a design that has none. */
  if (!gain_netlist_has_weights (netlist) && !(flags & GAIN_SOLVE_REWRITE))
    least.weights = most.weights = target->weight_bits;
  return gain_bits_grid_new (least, most);
}

static GainTarget *
target_with_bits (const Search *self, GainBits bits)
{
  const GainTargetOption *limits = gain_target_option_find ("weights.max");
  double max = self->target->weight_max;
  char number[G_ASCII_DTOSTR_BUF_SIZE];

  if (self->scaling == GAIN_WEIGHTS_KEEP_FULL_SCALE && bits.weights != self->target->weight_bits)
    max = (max + self->target->weight_step) * (1 - ldexp (1, 1 - bits.weights));

  g_autofree char *line =
      g_strdup_printf ("dac.bits=%d adc.bits=%d weights.bits=%d weights.max=%s", bits.dac, bits.adc,
                       bits.weights, gain_number_format (number, CLAMP (max, limits->min, limits->max)));
  g_auto (GStrv) settings = g_strsplit (line, " ", -1);

  return gain_target_with_settings (self->target, (const char *const *) settings, NULL);
}

static GainBits
bits_of (const GainOutcome *outcome)
{
  return (GainBits){ outcome->target->dac_bits, outcome->target->adc_bits, outcome->target->weight_bits };
}

static void
keep_outcome (guint index, GainOutcome *outcome, gpointer data)
{
  Search *self = data;

  self->outcomes->pdata[self->round_start + index] = outcome;
}

static void
report_progress (double fraction_of_round, gpointer data)
{
  const Search *self = data;

  if (self->progress != NULL)
    self->progress (gain_bits_grid_progress (self->grid), self->user_data);
}

static bool
try_round (Search *self, const GainBatch *batch, const GainBits *round, guint length, GError **error)
{
  g_autoptr (GPtrArray) targets = g_ptr_array_new_with_free_func ((GDestroyNotify) gain_target_unref);

  self->round_start = self->outcomes->len;
  for (guint i = 0; i < length; i++)
    {
      g_ptr_array_add (targets, target_with_bits (self, round[i]));
      g_ptr_array_add (self->outcomes, NULL);
    }
  if (!gain_batch_run (batch, (GainTarget **) targets->pdata, length, error))
    return false;
  for (guint i = 0; i < length; i++)
    gain_bits_grid_record (self->grid, round[i],
                           gain_outcome_meets_tolerances (self->outcomes->pdata[self->round_start + i]));
  return true;
}

static int
compare_bits (gconstpointer a, gconstpointer b)
{
  GainBits p = bits_of (*(GainOutcome *const *) a);
  GainBits q = bits_of (*(GainOutcome *const *) b);
  int excess = (p.dac + p.adc + p.weights) - (q.dac + q.adc + q.weights);

  if (excess != 0)
    return excess;
  return p.dac != q.dac ? p.dac - q.dac : p.adc - q.adc;
}

static GPtrArray *
list_minimal (const Search *self)
{
  GPtrArray *minimal = g_ptr_array_new_with_free_func ((GDestroyNotify) gain_outcome_unref);

  for (guint i = 0; i < self->outcomes->len; i++)
    if (gain_bits_grid_is_minimal (self->grid, bits_of (self->outcomes->pdata[i])))
      g_ptr_array_add (minimal, gain_outcome_ref (self->outcomes->pdata[i]));
  g_ptr_array_sort (minimal, compare_bits);
  return minimal;
}

static void
unref_if_any (gpointer outcome)
{
  if (outcome != NULL)
    gain_outcome_unref (outcome);
}

/**
 * gain_find_fewest_bits:
 * @netlist: the formula
 * @target: gives all options but the bits
 * @mode: how free the exponents are
 * @flags: how hard to try
 * @scaling: what becomes of the largest weight
 * @finest: (out) (optional) (transfer full): the outcome with the most bits that a target may have, which
 *   shows what is in the way if no bits suffice; left alone on an error
 * @progress: (nullable) (scope call) (closure user_data): is told how far the work is
 * @user_data: for @progress
 * @cancellable: (nullable): stops the work
 * @error: set if no output has a tolerance, gain_solve() fails for this netlist, or the work was cancelled
 *
 * Finds the Pareto-minimal DAC, ADC and weight bits that meet all tolerances, on all cores. Each choice has
 * been solved and meets them; with one bit less in any of the three, it has been solved and does not. The
 * same arguments always give the same list.
 *
 * Returns: (transfer container) (element-type GainOutcome): the choices, with the fewest bits in all first;
 *   empty if no bits suffice; %NULL on an error
 */
GPtrArray *
gain_find_fewest_bits (GainNetlist *netlist,
                       GainTarget *target,
                       GainMode mode,
                       GainSolveFlags flags,
                       GainWeightScaling scaling,
                       GainOutcome **finest,
                       GainProgressFunc progress,
                       gpointer user_data,
                       GCancellable *cancellable,
                       GError **error)
{
  g_return_val_if_fail (netlist != NULL && target != NULL, NULL);
  g_return_val_if_fail ((guint) mode <= GAIN_MODE_PER_CHANNEL, NULL);

  if (!gain_netlist_has_tolerance (netlist))
    {
      g_set_error_literal (error, GAIN_ERROR, GAIN_ERROR_INVALID,
                           _ ("no output has a tolerance to meet; give one the error that you accept, as in "
                              "tolerance=\"0.01\""));
      return NULL;
    }

  g_autoptr (GainBitsGrid) grid = make_grid (netlist, target, flags);
  g_autoptr (GPtrArray) outcomes = g_ptr_array_new_with_free_func (unref_if_any);
  Search search = { target, scaling, grid, outcomes, 0, progress, user_data };
  GainBatch batch = { netlist, mode, flags, keep_outcome, report_progress, &search, cancellable };
  GainBits round[GAIN_BITS_ROUND];

  for (guint length; (length = gain_bits_grid_choose (grid, round)) > 0;)
    if (!try_round (&search, &batch, round, length, error))
      return NULL;
  report_progress (1, &search);
  if (finest != NULL)
    *finest = gain_outcome_ref (outcomes->pdata[0]);
  return list_minimal (&search);
}
