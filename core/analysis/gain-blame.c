#include "analysis/gain-blame-private.h"

/* A cell's new symbols stand for what its forms could not express, and that shrinks with its operands'
 * ranges. So each passes its weight in the goal back to the inputs, in proportion to what they add to those
 * ranges. */

static double
symbol_weight (const GainAffine *form, guint symbol)
{
  return symbol < form->length ? fabs (form->coefficients[symbol]) : 0;
}

static bool
is_open_select (const GainEnclosure *enclosure, guint net)
{
  const GainNet *cell = &enclosure->circuit->nets[net];
  const GainEnclosed *test = &enclosure->nets[gain_net_operand (enclosure->circuit, cell, GAIN_SELECT_TEST)];

  return enclosure->nets[net].band > 0 || gain_interval_contains (test->exact, 0);
}

/* Each net's own share of the goal's looseness. */
static void
seed_blame (const GainEnclosure *enclosure, guint goal, bool error, double *blame)
{
  const GainEnclosed *of = &enclosure->nets[goal];
  double total = 0;

  for (guint i = 0; enclosure->affine && i <= goal; i++)
    {
      const GainNet *cell = &enclosure->circuit->nets[i];
      double weight = symbol_weight (&of->error_form, gain_exact_symbol (i))
                      + symbol_weight (&of->error_form, gain_error_symbol (i));

      if (cell->n_operands == 0 || gain_cell_is_linear (cell->kind))
        continue;
      if (!error)
        weight += symbol_weight (&of->exact_form, gain_exact_symbol (i));
      total += weight;
      if (cell->kind != GAIN_CELL_SELECT)
        for (guint k = 0; k < cell->n_operands; k++)
          blame[gain_net_operand (enclosure->circuit, cell, k)] += weight / cell->n_operands;
      else if (is_open_select (enclosure, i))
        blame[gain_net_operand (enclosure->circuit, cell, GAIN_SELECT_TEST)] += weight;
    }

  if (!isfinite (total) || total == 0)
    memset (blame, 0, (goal + 1) * sizeof (double));
  blame[goal] += isfinite (total) && total > 0 ? total / 50 : 1;
}

static double
spread (GainInterval range)
{
  return gain_min (range.high - range.low, 1e100);
}

/* About how much of a cell's range one operand causes. */
static double
influence (const GainEnclosure *enclosure, const GainNet *cell, guint operand)
{
  const guint *from = enclosure->circuit->operands + cell->first;
  GainInterval own = enclosure->nets[from[operand]].exact;

  if (gain_cell_is_linear (cell->kind))
    return fabs (enclosure->circuit->weights[cell->first + operand]) * spread (own);
  if (cell->kind == GAIN_CELL_MUL || cell->kind == GAIN_CELL_DIV)
    return gain_min (spread (own) / (gain_interval_peak (own) + GAIN_TINY), 2);
  return spread (own) > 0;
}

static void
pass_blame_back (const GainEnclosure *enclosure, guint goal, double *blame)
{
  for (guint i = goal + 1; i-- > 0;)
    {
      const GainNet *cell = &enclosure->circuit->nets[i];
      double total = GAIN_TINY;

      if (blame[i] == 0)
        continue;
      for (guint k = 0; k < cell->n_operands; k++)
        total += influence (enclosure, cell, k);
      for (guint k = 0; k < cell->n_operands; k++)
        blame[gain_net_operand (enclosure->circuit, cell, k)] +=
            blame[i] * (influence (enclosure, cell, k) / total);
    }
}

guint
gain_blame_input (const GainEnclosure *enclosure, const GainSide *box, guint net, bool error)
{
  const GainNetlist *circuit = enclosure->circuit;
  g_autofree double *blame = g_new0 (double, circuit->n_nets);
  guint worst = GAIN_NO_NET;
  double most = 0;

  seed_blame (enclosure, net, error, blame);
  pass_blame_back (enclosure, net, blame);
  for (guint j = 0; j < circuit->n_inputs; j++)
    {
      /* A narrow side counts for less, so that a misjudged input cannot take every halving. */
      double narrowness =
          spread (box[j].values) / (spread (circuit->nets[circuit->inputs[j]].range) + GAIN_TINY);
      double score = blame[circuit->inputs[j]] * sqrt (sqrt (narrowness));

      if (score > most && gain_side_can_halve (&box[j]))
        {
          most = score;
          worst = j;
        }
    }
  return worst;
}
