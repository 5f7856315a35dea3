/* A netlist with integrators, and a number for everything in it: the formula itself, or what a fabric makes
 * of it in one run. Both are in the formula's units and in model time, so that they compare. */
#pragma once

#include "simulate/gain-evaluate-private.h"

/* A run is not followed past this, so that a square is still a number. */
#define GAIN_HUGE 1e150

/* A net is factor · f (weight · operand, …) + added. An integrator has no factor, and that is its slope; a
 * select adds to its test. The root of a negative value is 0. */
typedef struct
{
  const GainNetlist *netlist;
  double *weights; /* by slot */
  double *factors; /* by net, as are the rest */
  double *added;
  double *levels; /* of an input or a constant; where an integrator starts */
  double *scales; /* above zero: about how large it gets, which sets how closely it is followed */
  bool is_fabric;
} GainSystem;

/* @netlist must outlive it. @inputs is by input; the scales start at 1. */
GainSystem *gain_system_new_exact (const GainNetlist *netlist, const double *inputs);
/* The same for the source of @program, with the scales that its exponents imply. */
GainSystem *gain_system_new_source (const GainProgram *program, const double *inputs);
/* The DACs round @inputs, and @errors hold still. Nothing clips. */
GainSystem *gain_system_new_fabric (const GainProgram *program, const double *inputs, GainErrors errors);
void gain_system_free (GainSystem *self);

/* @states and @slopes, which may be NULL, are in the order of GainNetlist.states; @values is by net. */
void gain_system_evaluate (const GainSystem *self, const double *states, double *values, double *slopes);

/* GAIN_SELECT_NEGATIVE or GAIN_SELECT_OTHERWISE, for the select @net. */
guint gain_system_choose_branch (const GainSystem *self, guint net, const double *values);

/* A net that has far outgrown its scale or has no value, an integrator if one has; or GAIN_NO_NET. */
guint gain_system_find_runaway (const GainSystem *self, const double *values);
/* Whether the test of some select is all but at its threshold. */
bool gain_system_is_switching (const GainSystem *self, const double *values);
/* Sets a GAIN_ERROR_RUNAWAY for a run that got no further than @values, at @time. */
void gain_system_set_failure (const GainSystem *self, const double *values, double time, GError **error);

/* What a run is sensitive to, numbered: each slot, then each net, then each integrator's initial value. A
 * slot stands for its weight; the first of a cell without weights, for the logarithm of its factor. A net
 * stands for what is added to it, or else for its level. */
static inline gsize
gain_n_parameters (const GainNetlist *netlist)
{
  return (gsize) netlist->n_slots + netlist->n_nets + netlist->n_states;
}

static inline gsize
gain_net_parameter (const GainNetlist *netlist, guint net)
{
  return (gsize) netlist->n_slots + net;
}

static inline gsize
gain_state_parameter (const GainNetlist *netlist, guint state)
{
  return (gsize) netlist->n_slots + netlist->n_nets + state;
}

/* Carries derivatives through the cells at @values. @tangents has a row of @width for each net, of which the
 * integrators' are given; @slopes, which may be NULL, gets one for each state. With @forced, a row's columns
 * are the parameters, and each acts on its own cell. */
void gain_system_differentiate (
    const GainSystem *self, const double *values, gsize width, bool forced, double *tangents, double *slopes);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GainSystem, gain_system_free)
