/* Putting nets in dataflow order. */
#pragma once

#include "model/gain-netlist-private.h"

/* Renumbers a netlist whose nets are in the order of their file, and fills in file_order, the inputs, the
 * states and the readers. If there is a loop without an integrator, it changes nothing, and returns that
 * loop's nets, each of which reads the next.
 */
GArray *gain_dataflow_sort (GainNetlist *netlist);
