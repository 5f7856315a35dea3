/* Turns the expressions of FPCore into those of a formula. */
#pragma once

#include "formats/gain-formula-private.h"
#include "formats/gain-sexp-private.h"

typedef enum
{
  GAIN_FPCORE_NUMBER,
  GAIN_FPCORE_CONDITION,
  GAIN_FPCORE_ARRAY,
} GainFpcoreType;

typedef struct
{
  GainFpcoreType type;
  GainValue number;
  guint first; /* a condition is a run of GainFpcoreScope.tests, and an array one of its elements */
  guint length;
} GainFpcoreValue;

typedef struct
{
  const char *file_name;
  GainFormula *formula;
  GArray *bindings;    /* innermost last */
  GHashTable *visible; /* from a name to its binding's index + 1 */
  GArray *tests;
  GArray *elements; /* of GainValue */
} GainFpcoreScope;

GainFpcoreScope *gain_fpcore_scope_new (const char *file_name);
void gain_fpcore_scope_free (GainFpcoreScope *self);
/* @name is borrowed. */
void gain_fpcore_bind (GainFpcoreScope *self, const char *name, GainFpcoreValue value);
/* Drops all but the first @n_bindings. */
void gain_fpcore_unbind (GainFpcoreScope *self, guint n_bindings);
/* Whether @sexp is a let or a let* of the right form. */
bool gain_fpcore_is_let (const GainSexp *sexp);
bool
gain_fpcore_evaluate (GainFpcoreScope *self, const GainSexp *sexp, GainFpcoreValue *value, GError **error);

typedef struct GainFpcoreOperator GainFpcoreOperator;

/* Of the list @call. Refuses one that has no cell, or the wrong number of operands. */
const GainFpcoreOperator *
gain_fpcore_find_operator (const GainFpcoreScope *self, const GainSexp *call, GError **error);
bool gain_fpcore_apply (GainFpcoreScope *self,
                        const GainFpcoreOperator *op,
                        const GainSexp *call,
                        const GainFpcoreValue *operands,
                        GainFpcoreValue *result,
                        GError **error);
GainFpcoreValue gain_fpcore_truth (GainFpcoreScope *self, bool truth);
GArray *gain_fpcore_tests_new (void);

/* Narrows @ranges, one for each of the @names, to what the precondition @pre says. Its parts that are not
 * ranges go to @unused. */
bool gain_fpcore_read_ranges (const GainSexp *pre,
                              const char *file_name,
                              const GPtrArray *names,
                              GainInterval *ranges,
                              GPtrArray *unused,
                              GError **error);

static inline GainFpcoreValue
gain_fpcore_number (GainValue number)
{
  return (GainFpcoreValue){ .type = GAIN_FPCORE_NUMBER, .number = number };
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GainFpcoreScope, gain_fpcore_scope_free)
