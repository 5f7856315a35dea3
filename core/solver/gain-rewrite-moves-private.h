/* The ways to change a circuit and keep what it computes. Each is guided by the schedule of the sketch's
 * guide, is made once on a sketch, and returns whether it found anything to do. */
#pragma once

#include "solver/gain-rewrite-sketch-private.h"

/* Where a move is made: at the guide's nets from first up to, and without, end. */
typedef struct
{
  guint first;
  guint end;
  const GainInterval *ranges; /* by net: an estimate of its values */
} GainSite;

typedef bool (*GainMove) (GainSketch *sketch, GainSite site);

/* Takes the terms of a linear operand into the cell that reads it. */
bool gain_move_merge (GainSketch *sketch, GainSite site);
/* Spreads a weight that overflows over a chain of gains. */
bool gain_move_stage (GainSketch *sketch, GainSite site);
/* Adds one such gain to a cell whose weights keep it from filling the rails. */
bool gain_move_boost (GainSketch *sketch, GainSite site);

/* A unit gain unties two exponents. These put one between a net and all its readers, before each operand of a
 * nonlinear cell, and before an output. */
bool gain_move_buffer_net (GainSketch *sketch, GainSite site);
bool gain_move_buffer_operands (GainSketch *sketch, GainSite site);
bool gain_move_buffer_output (GainSketch *sketch, GainSite site);
/* Takes a unit gain out. */
bool gain_move_bypass (GainSketch *sketch, GainSite site);

/* Moves factors between cells, so that linear cells fill the rails and constants are on the DAC's grid. */
bool gain_move_fill (GainSketch *sketch, GainSite site);
/* Makes each weight a coarse one, which has an exact code, and a fine one in a cell that is attenuated. */
bool gain_move_refine (GainSketch *sketch, GainSite site);

/* Zero points, where they win a bit: for inputs that only linear cells read, for any input, and for outputs.
 */
bool gain_move_center_summed_input (GainSketch *sketch, GainSite site);
bool gain_move_center_input (GainSketch *sketch, GainSite site);
bool gain_move_center_output (GainSketch *sketch, GainSite site);
/* The same, going by the proven swing and not by the estimate. */
bool gain_move_center_proven_output (GainSketch *sketch, GainSite site);
