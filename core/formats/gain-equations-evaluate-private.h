#pragma once

#include "formats/gain-equations-syntax-private.h"
#include "formats/gain-formula-private.h"

/* @values maps the GainToken of each name that is defined so far to its GainValue. */
bool gain_equations_evaluate (GainEquations *equations,
                              GainFormula *formula,
                              GHashTable *values,
                              GainExpression expression,
                              GainValue *value);
/* Makes the formula's fault, if it has one, a mistake at @token. */
bool
gain_equations_check_fault (GainEquations *equations, const GainFormula *formula, const GainToken *token);

/* Whether @name means π, unless the text defines it. */
static inline bool
gain_token_is_pi (const GainToken *name)
{
  return gain_token_is_word (name, "pi") || gain_token_is_word (name, "π");
}
