/* A formula's cells: sharing them, naming them, and handing them to a netlist. */
#include "formats/gain-formula-state-private.h"
#include "model/gain-error-private.h"

#include <glib/gi18n-lib.h>

#define STRING_BLOCK_BYTES 4096

GainFormula *
gain_formula_new (const char *file)
{
  GainFormula *self = g_new0 (GainFormula, 1);

  self->builder = gain_netlist_builder_new_limited (file);
  self->file = g_strdup (file);
  self->nodes = g_array_new (FALSE, FALSE, sizeof (GainFormulaNode));
  self->cells = g_array_new (FALSE, FALSE, sizeof (GainFormulaCell));
  self->terms = g_array_new (FALSE, FALSE, sizeof (GainFormulaTerm));
  self->outputs = g_array_new (FALSE, FALSE, sizeof (GainFormulaOutput));
  self->cell_by_shape =
      g_hash_table_new_full (g_bytes_hash, g_bytes_equal, (GDestroyNotify) g_bytes_unref, NULL);
  self->ids = g_hash_table_new (g_str_hash, g_str_equal);
  self->strings = g_string_chunk_new (STRING_BLOCK_BYTES);
  return self;
}

void
gain_formula_free (GainFormula *self)
{
  gain_netlist_builder_free (self->builder);
  g_free (self->file);
  g_free (self->fault);
  g_array_unref (self->nodes);
  g_array_unref (self->cells);
  g_array_unref (self->terms);
  g_array_unref (self->outputs);
  g_hash_table_unref (self->cell_by_shape);
  g_hash_table_unref (self->ids);
  g_string_chunk_free (self->strings);
  g_free (self);
}

GainNetlistBuilder *
gain_formula_get_builder (GainFormula *self)
{
  return self->builder;
}

void
gain_formula_set_line (GainFormula *self, guint line)
{
  self->line = line;
  gain_netlist_builder_set_line (self->builder, line);
}

const char *
gain_formula_get_fault (const GainFormula *self)
{
  return self->fault;
}

/* Takes @cause. */
static void
record_fault (GainFormula *self, char *cause)
{
  self->fault = cause;
  self->fault_line = self->line;
}

/* A short text can make a large netlist, so the builder would learn of it too late. */
static void
check_limits (GainFormula *self)
{
  if (self->fault != NULL)
    return;
  if (self->cells->len > GAIN_MAX_NETS)
    record_fault (self, g_strdup_printf (_ ("the netlist passes the limit of %d nets"), GAIN_MAX_NETS));
  else if (self->terms->len > GAIN_MAX_TERMS)
    record_fault (self, g_strdup_printf (_ ("the netlist passes the limit of %d terms"), GAIN_MAX_TERMS));
  else if (self->nodes->len + self->n_visits > GAIN_MAX_FORMULA_STEPS)
    record_fault (self, g_strdup_printf (_ ("working the formula out passes the limit of %d steps"),
                                         GAIN_MAX_FORMULA_STEPS));
}

GainValue
gain_formula_add_node (GainFormula *self, GainFormulaNode node)
{
  g_array_append_val (self->nodes, node);
  check_limits (self);
  return self->nodes->len - 1;
}

GainValue
gain_formula_fail (GainFormula *self, const char *cause)
{
  if (self->fault == NULL)
    record_fault (self, g_strdup (cause));
  return gain_formula_add_node (self, (GainFormulaNode){ .form = GAIN_FORM_NUMBER, .number = 1 });
}

double
gain_formula_finite (GainFormula *self, double number)
{
  if (isfinite (number))
    return number;
  gain_formula_fail (self, _ ("this makes a number that is too large"));
  return 1;
}

static guint
add_cell (GainFormula *self, GainFormulaCell cell)
{
  cell.line = self->line;
  g_array_append_val (self->cells, cell);
  return self->cells->len - 1;
}

static int
compare_terms (const void *a, const void *b)
{
  const double *p = a;
  const double *q = b;
  guint key = p[0] == q[0] ? 1 : 0;

  return (p[key] > q[key]) - (p[key] < q[key]);
}

/* The same bytes for cells that compute the same. Adding zero makes −0 into 0. */
static GBytes *
describe_shape (const GainFormula *self, const GainFormulaCell *cell)
{
  gsize length = 2 + 2 * (gsize) cell->n_terms;
  double *shape = g_new0 (double, length);

  shape[0] = cell->kind;
  shape[1] = cell->range.low + 0.0;
  for (gsize i = 0; i < cell->n_terms; i++)
    {
      const GainFormulaTerm *term = &g_array_index (self->terms, GainFormulaTerm, cell->first + i);

      shape[2 + 2 * i] = term->cell;
      shape[3 + 2 * i] = term->weight + 0.0;
    }
  if (cell->kind == GAIN_CELL_SUM || cell->kind == GAIN_CELL_MUL)
    qsort (shape + 2, cell->n_terms, 2 * sizeof (double), compare_terms);
  return g_bytes_new_take (shape, length * sizeof (double));
}

static GainValue
share_cell (GainFormula *self, GainFormulaCell cell)
{
  g_autoptr (GBytes) shape = describe_shape (self, &cell);
  guint known = GPOINTER_TO_UINT (g_hash_table_lookup (self->cell_by_shape, shape));
  guint index = known > 0 ? known - 1 : add_cell (self, cell);

  if (known == 0)
    g_hash_table_insert (self->cell_by_shape, g_steal_pointer (&shape), GUINT_TO_POINTER (index + 1));
  return gain_formula_add_node (
      self, (GainFormulaNode){ .form = GAIN_FORM_CELL, .cell = index, .first = cell.first });
}

GainValue
gain_formula_share (GainFormula *self, GainCellKind kind, const GainFormulaTerm *terms, guint n_terms)
{
  GainFormulaCell cell = { .kind = kind, .first = self->terms->len, .n_terms = n_terms };

  g_array_append_vals (self->terms, terms, n_terms);
  return share_cell (self, cell);
}

static GainValue
share_gain (GainFormula *self, double weight, GainValue from)
{
  GainFormulaTerm term = { gain_formula_node (self, from)->cell, weight };

  return gain_formula_share (self, GAIN_CELL_GAIN, &term, 1);
}

/* The same value, in the form of a cell. */
static GainValue
realize (GainFormula *self, GainValue value)
{
  double factor, number;
  GainValue core = gain_formula_fold (self, value, &factor);

  if (gain_formula_get_number (self, core, &number))
    return share_cell (self,
                       (GainFormulaCell){ .kind = GAIN_CELL_CONST, .range = gain_interval_point (number) });
  return factor == 1 ? core : share_gain (self, factor, core);
}

guint
gain_formula_to_cell (GainFormula *self, GainValue value)
{
  GainValue realized = realize (self, value);

  return gain_formula_node (self, realized)->cell;
}

static GainValue
name_cell (GainFormula *self, guint cell, const char *id)
{
  char *kept = g_string_chunk_insert (self->strings, id);

  g_hash_table_add (self->ids, kept);
  gain_formula_cell (self, cell)->id = kept;
  gain_formula_cell (self, cell)->line = self->line;
  return gain_formula_add_node (self,
                                (GainFormulaNode){ .form = GAIN_FORM_CELL, .cell = cell, .named = true });
}

GainValue
gain_formula_input (GainFormula *self, const char *id, double min, double max)
{
  return name_cell (self,
                    add_cell (self, (GainFormulaCell){ .kind = GAIN_CELL_INPUT, .range = { min, max } }), id);
}

GainValue
gain_formula_state (GainFormula *self, const char *id, double initial)
{
  GainFormulaCell cell = { .kind = GAIN_CELL_INTEGRATE, .range = gain_interval_point (initial) };

  return name_cell (self, add_cell (self, cell), id);
}

void
gain_formula_set_derivative (GainFormula *self, GainValue state, GainValue derivative)
{
  double factor;
  GainValue core = realize (self, gain_formula_fold (self, derivative, &factor));
  const GainFormulaNode *node = gain_formula_node (self, core);
  const GainFormulaCell *source = gain_formula_cell (self, node->cell);
  GainFormulaCell *integrator = gain_formula_cell (self, gain_formula_node (self, state)->cell);
  bool takes_terms = source->kind == GAIN_CELL_SUM && !node->named;

  integrator->first = self->terms->len;
  integrator->n_terms = takes_terms ? source->n_terms : 1;
  for (guint i = 0; i < integrator->n_terms; i++)
    {
      GainFormulaTerm term = takes_terms ? g_array_index (self->terms, GainFormulaTerm, node->first + i)
                                         : (GainFormulaTerm){ node->cell, 1 };

      term.weight = gain_formula_finite (self, term.weight * factor);
      g_array_append_val (self->terms, term);
    }
  check_limits (self);
}

GainValue
gain_formula_name (GainFormula *self, const char *id, GainValue value)
{
  GainValue realized = realize (self, value);
  guint cell;

  if (gain_formula_is_named (self, realized))
    realized = share_gain (self, 1, realized);
  cell = gain_formula_node (self, realized)->cell;

  /* Two names for one expression are two nets. */
  if (gain_formula_cell (self, cell)->id != NULL)
    cell = add_cell (self, *gain_formula_cell (self, cell));
  gain_formula_cell (self, cell)->first = gain_formula_node (self, realized)->first;
  return name_cell (self, cell, id);
}

bool
gain_formula_has_name (const GainFormula *self, const char *id)
{
  return g_hash_table_contains (self->ids, id);
}

bool
gain_formula_is_named (const GainFormula *self, GainValue value)
{
  return gain_formula_node (self, value)->named;
}

void
gain_formula_output (GainFormula *self, const char *id, GainValue value, double tolerance)
{
  GainFormulaOutput output = { g_string_chunk_insert (self->strings, id), gain_formula_to_cell (self, value),
                               tolerance, self->line };

  g_array_append_val (self->outputs, output);
}

static int
compare_places (gconstpointer a, gconstpointer b)
{
  const GainFormulaCell *p = *(GainFormulaCell *const *) a;
  const GainFormulaCell *q = *(GainFormulaCell *const *) b;

  if (p->line != q->line)
    return p->line < q->line ? -1 : 1;
  return (p > q) - (p < q);
}

static void
mark_operands (const GainFormula *self, const GainFormulaCell *cell, bool *is_read)
{
  for (guint term = cell->first; term < cell->first + cell->n_terms; term++)
    is_read[g_array_index (self->terms, GainFormulaTerm, term).cell] = true;
}

/* The cells that have a name or lead to one or to an output, by line. */
static GPtrArray *
list_needed_cells (const GainFormula *self)
{
  GPtrArray *cells = g_ptr_array_new ();
  g_autofree bool *is_read = g_new0 (bool, self->cells->len + 1);

  for (guint i = 0; i < self->outputs->len; i++)
    is_read[g_array_index (self->outputs, GainFormulaOutput, i).cell] = true;
  for (guint i = 0; i < self->cells->len; i++)
    if (gain_formula_cell (self, i)->kind == GAIN_CELL_INTEGRATE)
      mark_operands (self, gain_formula_cell (self, i), is_read);

  for (guint i = self->cells->len; i-- > 0;)
    {
      GainFormulaCell *cell = gain_formula_cell (self, i);

      if (cell->id == NULL && !is_read[i])
        continue;
      g_ptr_array_add (cells, cell);
      mark_operands (self, cell, is_read);
    }
  g_ptr_array_sort (cells, compare_places);
  return cells;
}

static void
name_the_rest (GainFormula *self, GPtrArray *cells)
{
  guint counts[GAIN_N_CELL_KINDS] = { 0 };

  for (guint i = 0; i < cells->len; i++)
    {
      GainFormulaCell *cell = cells->pdata[i];

      while (cell->id == NULL)
        {
          g_autofree char *id =
              g_strdup_printf ("%s%u", gain_cell_info (cell->kind)->element, ++counts[cell->kind]);

          if (!gain_formula_has_name (self, id))
            cell->id = g_string_chunk_insert (self->strings, id);
        }
    }
}

static void
build_cell (GainFormula *self, const GainFormulaCell *cell)
{
  gain_netlist_builder_set_line (self->builder, cell->line);
  if (cell->kind == GAIN_CELL_INPUT)
    gain_netlist_builder_add_input (self->builder, cell->id, cell->range.low, cell->range.high);
  else if (cell->kind == GAIN_CELL_CONST)
    gain_netlist_builder_add_const (self->builder, cell->id, cell->range.low);
  else if (cell->kind == GAIN_CELL_INTEGRATE)
    gain_netlist_builder_add_integrator (self->builder, cell->id, cell->range.low);
  else
    gain_netlist_builder_add_cell (self->builder, cell->id, cell->kind);

  for (guint i = cell->first; i < cell->first + cell->n_terms; i++)
    {
      const GainFormulaTerm *term = &g_array_index (self->terms, GainFormulaTerm, i);

      gain_netlist_builder_add_operand (self->builder, gain_formula_cell (self, term->cell)->id,
                                        term->weight);
    }
}

GainNetlist *
gain_formula_finish (GainFormula *self, GError **error)
{
  g_autoptr (GPtrArray) cells = NULL;

  if (self->fault != NULL)
    {
      gain_error_set_at (error, GAIN_ERROR_INVALID, self->file, self->fault_line, "%s", self->fault);
      return NULL;
    }

  cells = list_needed_cells (self);
  name_the_rest (self, cells);
  for (guint i = 0; i < cells->len; i++)
    build_cell (self, cells->pdata[i]);
  for (guint i = 0; i < self->outputs->len; i++)
    {
      const GainFormulaOutput *output = &g_array_index (self->outputs, GainFormulaOutput, i);

      gain_netlist_builder_set_line (self->builder, output->line);
      gain_netlist_builder_add_output (self->builder, output->id, gain_formula_cell (self, output->cell)->id,
                                       output->tolerance);
    }
  return gain_netlist_builder_finish (self->builder, error);
}
