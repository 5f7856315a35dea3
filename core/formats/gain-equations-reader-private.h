/* What the files that make a netlist of statements share. */
#pragma once

#include "formats/gain-equations-evaluate-private.h"

/* Its tables take a name as its GainToken. */
typedef struct
{
  GainEquations *equations;
  GainFormula *formula;
  GHashTable *definitions; /* a name to its GainStatement */
  GHashTable *values;      /* a name to its GainValue, once it has one */
  GHashTable *begun;       /* the statements that have been on the path */
  GArray *path;            /* each definition on it waits for the next */
} GainEquationsReader;

static inline const GainStatement *
gain_equations_statement (const GainEquationsReader *self, guint index)
{
  return &g_array_index (self->equations->statements, GainStatement, index);
}

/* Of an expression that may name no net. */
bool gain_equations_evaluate_number (GainEquationsReader *self,
                                     const GainStatement *statement,
                                     GainExpression expression,
                                     double *number);

/* Gives each state an integrator, as yet without terms, so that any definition may read it. */
bool gain_equations_add_states (GainEquationsReader *self);
bool gain_equations_add_run (GainEquationsReader *self);
