#pragma once

#include "model/gain-schedule-private.h"
#include "simulate/gain-simulation.h"

struct GainSimulation
{
  GainSchedule *schedule;
  double *inputs; /* by input */
  double *volts;  /* by net */
  bool run_fits;  /* it is a moment of a trace in which nothing ever clips */

  /* The source may have other cells than the circuit, so the two are matched by id. */
  guint *circuit_inputs; /* by input of the source */
  guint *source_nets;    /* by net; GAIN_NO_NET where the source has none */
  guint *source_outputs; /* by output: the source's net */
  double *source_inputs;
  double *source_values;
};

/* Moves a simulation that nobody else holds to other inputs, without allocating. */
void gain_simulation_move (GainSimulation *self, const double *inputs);
/* Nothing is proven about an input outside its declared range. */
bool gain_simulation_is_in_range (const GainSimulation *self, guint input);
/* In dataflow order, so it is a cause; or GAIN_NO_NET. */
guint gain_simulation_first_clip (const GainSimulation *self);
