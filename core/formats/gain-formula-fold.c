/* Folds a linear value into one list of terms. */
#include "formats/gain-formula-state-private.h"

typedef struct
{
  GainValue value; /* a cell */
  double weight;
  guint n_mentions;
} Addend;

static void
meet_cell (GainFormula *self, GainValue value, GArray *addends)
{
  GainFormulaCell *cell = gain_formula_cell (self, gain_formula_node (self, value)->cell);

  if (cell->visit != self->n_folds)
    {
      Addend addend = { .value = value };

      cell->visit = self->n_folds;
      cell->place = addends->len;
      g_array_append_val (addends, addend);
    }
  g_array_index (addends, Addend, cell->place).n_mentions++;
}

static int
compare_latest_first (gconstpointer a, gconstpointer b)
{
  GainValue p = *(const GainValue *) a;
  GainValue q = *(const GainValue *) b;

  return (p < q) - (p > q);
}

/* Lists the cells under @root from left to right. Returns the linear values, each before its parts. */
static GArray *
explore (GainFormula *self, GainValue root, GArray *addends)
{
  g_autoptr (GArray) stack = g_array_new (FALSE, FALSE, sizeof (GainValue));
  GArray *linear = g_array_new (FALSE, FALSE, sizeof (GainValue));

  self->n_folds++;
  g_array_append_val (stack, root);
  while (stack->len > 0)
    {
      GainValue value = g_array_index (stack, GainValue, stack->len - 1);
      GainFormulaNode *node = gain_formula_node (self, value);

      g_array_set_size (stack, stack->len - 1);
      if (node->form == GAIN_FORM_CELL)
        meet_cell (self, value, addends);
      else if (node->form == GAIN_FORM_LINEAR && node->visit != self->n_folds)
        {
          node->visit = self->n_folds;
          node->share = 0;
          g_array_append_val (linear, value);
          for (guint i = node->n_parts; i-- > 0;)
            g_array_append_val (stack, node->parts[i]);
        }
    }
  self->n_visits += linear->len;
  g_array_sort (linear, compare_latest_first);
  return linear;
}

/* Weights flow down from @root, once through each value however often it is used. Returns the constant. */
static double
collect (GainFormula *self, GainValue root, GArray *addends)
{
  g_autoptr (GArray) linear = explore (self, root, addends);
  double constant = 0;

  gain_formula_node (self, root)->share = 1;
  for (guint i = 0; i < linear->len; i++)
    {
      const GainFormulaNode *node = gain_formula_node (self, g_array_index (linear, GainValue, i));

      for (guint j = 0; j < node->n_parts; j++)
        {
          GainFormulaNode *part = gain_formula_node (self, node->parts[j]);
          double weight = node->share * node->weights[j];

          if (part->form == GAIN_FORM_NUMBER)
            constant += weight * part->number;
          else if (part->form == GAIN_FORM_LINEAR)
            part->share += weight;
          else
            g_array_index (addends, Addend, gain_formula_cell (self, part->cell)->place).weight += weight;
        }
    }
  return gain_formula_finite (self, constant);
}

GainValue
gain_formula_fold (GainFormula *self, GainValue value, double *factor)
{
  g_autoptr (GArray) addends = NULL;
  g_autoptr (GArray) terms = NULL;
  GainValue last = value;
  double constant;

  *factor = 1;
  if (gain_formula_node (self, value)->form != GAIN_FORM_LINEAR)
    return value;
  if (self->fault != NULL)
    return gain_formula_number (self, 1);

  addends = g_array_new (FALSE, FALSE, sizeof (Addend));
  terms = g_array_new (FALSE, FALSE, sizeof (GainFormulaTerm));
  constant = collect (self, value, addends);
  for (guint i = 0; i < addends->len; i++)
    {
      const Addend *addend = &g_array_index (addends, Addend, i);
      GainFormulaTerm term = { .weight = gain_formula_finite (self, addend->weight) };

      /* Terms that cancel go. A weight that was written as 0 keeps its wire. */
      if (term.weight == 0 && addend->n_mentions > 1)
        continue;
      last = addend->value;
      term.cell = gain_formula_node (self, last)->cell;
      g_array_append_val (terms, term);
    }

  if (terms->len == 0)
    return gain_formula_number (self, constant);
  if (constant != 0)
    {
      GainFormulaTerm term = { gain_formula_to_cell (self, gain_formula_number (self, fabs (constant))),
                               constant < 0 ? -1 : 1 };

      g_array_append_val (terms, term);
    }
  if (terms->len > 1)
    return gain_formula_share (self, GAIN_CELL_SUM, &g_array_index (terms, GainFormulaTerm, 0), terms->len);
  *factor = g_array_index (terms, GainFormulaTerm, 0).weight;
  return last;
}
