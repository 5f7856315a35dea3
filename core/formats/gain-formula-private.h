/* Makes a netlist of expressions. Common subexpressions are shared, numbers are folded, constant factors
 * become weights, and whatever is linear becomes one sum. A named value is a net, which nothing folds. */
#pragma once

#include "model/gain-netlist-builder-private.h"

typedef struct GainFormula GainFormula;

/* Stands for an expression of one formula. It takes cells only if a name or an output needs it. */
typedef guint GainValue;

/* @file names the source in messages. */
GainFormula *gain_formula_new (const char *file);
void gain_formula_free (GainFormula *self);

/* For the netlist's name, description and warnings. */
GainNetlistBuilder *gain_formula_get_builder (GainFormula *self);
/* The line of whatever is made, or warned of, from now on. The netlist lists its nets by line. */
void gain_formula_set_line (GainFormula *self, guint line);
/* The cause of the first arithmetic fault, such as a division by zero, or NULL. Values made after one are
 * safe to use and mean nothing. */
const char *gain_formula_get_fault (const GainFormula *self);

GainValue gain_formula_input (GainFormula *self, const char *id, double min, double max);
/* An integrator. It must be given its derivative, which may read it. */
GainValue gain_formula_state (GainFormula *self, const char *id, double initial);
/* Whatever is linear in @derivative becomes the integrator's own terms. */
void gain_formula_set_derivative (GainFormula *self, GainValue state, GainValue derivative);
GainValue gain_formula_number (GainFormula *self, double number);
/* Whether @value is made of numbers alone. A named constant is a net, and so it is not. */
bool gain_formula_get_number (const GainFormula *self, GainValue value, double *number);

GainValue gain_formula_add (GainFormula *self, GainValue a, GainValue b);
GainValue gain_formula_sub (GainFormula *self, GainValue a, GainValue b);
GainValue gain_formula_neg (GainFormula *self, GainValue a);
GainValue gain_formula_mul (GainFormula *self, GainValue a, GainValue b);
GainValue gain_formula_div (GainFormula *self, GainValue a, GainValue b);
GainValue gain_formula_power (GainFormula *self, GainValue base, int exponent);
/* @kind is GAIN_CELL_SQRT, GAIN_CELL_EXP, GAIN_CELL_LOG or GAIN_CELL_TANH. */
GainValue gain_formula_function (GainFormula *self, GainCellKind kind, GainValue a);
/* One sum cell with just these terms, of which there is at least one: none is merged with another. */
GainValue gain_formula_sum (GainFormula *self, const GainValue *terms, guint n_terms);

/* p < q ? u : v. For p ≤ q, ask for q < p ? v : u. */
GainValue gain_formula_if_less (GainFormula *self, GainValue p, GainValue q, GainValue u, GainValue v);
/* Selects whose test is zero just where their branches meet, so that they add no jump to a budget. */
GainValue gain_formula_abs (GainFormula *self, GainValue a);
GainValue gain_formula_min (GainFormula *self, GainValue a, GainValue b);
GainValue gain_formula_max (GainFormula *self, GainValue a, GainValue b);

/* Makes @value the net @id, used or not, and returns that net. A second name for a net is a gain of 1. */
GainValue gain_formula_name (GainFormula *self, const char *id, GainValue value);
/* Whether an input or a named value has @id; no two may have the same. */
bool gain_formula_has_name (const GainFormula *self, const char *id);
/* Whether @value is an input, a state, or came from gain_formula_name(). */
bool gain_formula_is_named (const GainFormula *self, GainValue value);
/* A @tolerance of 0 is none. */
void gain_formula_output (GainFormula *self, const char *id, GainValue value, double tolerance);

/* Nets without a name are called sum1, mul1, and so on. After this the formula can only be freed. */
GainNetlist *gain_formula_finish (GainFormula *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GainFormula, gain_formula_free)
