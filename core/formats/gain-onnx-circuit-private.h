/* The cells of a network while it is read. A value stays a linear combination of nets until something
 * nonlinear needs it on a wire, so that a run of linear layers becomes one sum for each unit. */
#pragma once

#include "model/gain-limits-private.h"
#include "model/gain-netlist-builder-private.h"

/* A constant plus a run of the circuit's terms. Runs never change, so values are copied freely. */
typedef struct
{
  double constant;
  guint first;
  guint n_terms;
} GainLinear;

typedef struct GainCircuit GainCircuit;

static inline GainLinear
gain_linear_constant (double value)
{
  return (GainLinear){ .constant = value };
}

GainCircuit *gain_circuit_new (void);
void gain_circuit_free (GainCircuit *self);

/* Counts work against the limits. Once one is passed this stays false, and all results are meaningless. */
bool gain_circuit_spend (GainCircuit *self, guint64 n_steps);
/* Nets that are made from now on are named for a new layer. */
void gain_circuit_next_layer (GainCircuit *self);

GainLinear gain_circuit_input (GainCircuit *self, const char *id, GainInterval range);
/* @id is borrowed until the circuit is built. */
void gain_circuit_output (GainCircuit *self, const char *id, GainLinear value);

/* The same as a constant, if it reads nothing but inputs whose ranges are single values. */
GainLinear gain_circuit_settle (GainCircuit *self, GainLinear value);

/* One sum is open at a time. Taking it starts the next, at zero. */
void gain_circuit_add (GainCircuit *self, GainLinear value, double weight);
GainLinear gain_circuit_take_sum (GainCircuit *self);

/* These need the sum to be empty. */
GainLinear gain_circuit_affine (GainCircuit *self, GainLinear value, double weight, double offset);
GainLinear gain_circuit_rectify (GainCircuit *self, GainLinear value, double slope_below_zero);
GainLinear gain_circuit_clamp (GainCircuit *self, GainLinear value, GainLinear low, GainLinear high);

/* These may be called while a sum is open. */
void gain_circuit_add_product (GainCircuit *self, GainLinear a, GainLinear b, double weight);
void gain_circuit_add_quotient (GainCircuit *self, GainLinear a, GainLinear b);
GainLinear gain_circuit_tanh (GainCircuit *self, GainLinear value);

/* Adds the inputs, the outputs, and the cells that an output depends on. */
void gain_circuit_build (GainCircuit *self, GainNetlistBuilder *builder);
