/* What the files of the formula builder share. */
#pragma once

#include "formats/gain-formula-private.h"
#include "model/gain-limits-private.h"

typedef struct
{
  guint cell;
  double weight;
} GainFormulaTerm;

/* But for an integrator, a cell reads only cells that were made before it. */
typedef struct
{
  GainCellKind kind;
  guint first, n_terms; /* in GainFormula.terms */
  GainInterval range;   /* of an input; a constant's value, or an integrator's initial one, is both ends */
  const char *id;       /* NULL until it is named */
  guint line;
  guint visit, place; /* the last fold that met it, and its place among that fold's terms */
} GainFormulaCell;

typedef enum
{
  GAIN_FORM_NUMBER,
  GAIN_FORM_CELL,
  GAIN_FORM_LINEAR,
} GainForm;

/* What a GainValue stands for. A linear one stays a tree until a cell needs it, so that a sum of n terms is
 * built in n steps and not n². */
typedef struct
{
  GainForm form;
  double number;

  guint cell;
  guint first; /* its terms in the order written here, which a shared cell may not have */
  bool named;

  guint n_parts;
  GainValue parts[2]; /* earlier values */
  double weights[2];
  guint visit;  /* the last fold that met it */
  double share; /* its weight in that fold's root */
} GainFormulaNode;

typedef struct
{
  const char *id;
  guint cell;
  double tolerance;
  guint line;
} GainFormulaOutput;

struct GainFormula
{
  GainNetlistBuilder *builder;
  char *file;
  guint line;
  char *fault;
  guint fault_line;
  guint n_folds;
  guint n_visits; /* of linear values, by all folds */

  GArray *nodes;             /* of GainFormulaNode */
  GArray *cells;             /* of GainFormulaCell */
  GArray *terms;             /* of GainFormulaTerm */
  GArray *outputs;           /* of GainFormulaOutput */
  GHashTable *cell_by_shape; /* GBytes to the index + 1 */
  GHashTable *ids;
  GStringChunk *strings;
};

/* These pointers last until the next value or cell is made. */
static inline GainFormulaNode *
gain_formula_node (const GainFormula *self, GainValue value)
{
  return &g_array_index (self->nodes, GainFormulaNode, value);
}

static inline GainFormulaCell *
gain_formula_cell (const GainFormula *self, guint cell)
{
  return &g_array_index (self->cells, GainFormulaCell, cell);
}

/* Records @cause, and returns a value to go on with. */
GainValue gain_formula_fail (GainFormula *self, const char *cause);
/* @number, or 1 and a fault if it is not finite. */
double gain_formula_finite (GainFormula *self, double number);
GainValue gain_formula_add_node (GainFormula *self, GainFormulaNode node);

/* The cell of this shape, which is made if there is none yet. */
GainValue
gain_formula_share (GainFormula *self, GainCellKind kind, const GainFormulaTerm *terms, guint n_terms);
/* The cell that puts out @value. */
guint gain_formula_to_cell (GainFormula *self, GainValue value);
/* Returns a number or a cell that, times @factor, is @value. A number's factor is 1. */
GainValue gain_formula_fold (GainFormula *self, GainValue value, double *factor);
