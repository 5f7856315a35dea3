/* Netlists and targets for property tests. The same seed gives the same result. */
#pragma once

#include "gain-test.h"

/* About @n_cells cells of all kinds, most of them within their domains; now and then a pin or a tolerance. */
GainNetlist *gain_test_random_netlist (GRand *random, guint n_cells);
/* Its rails, resolutions, references, mode and errors vary; it has room for any random netlist. */
GainTarget *gain_test_random_target (GRand *random);

/* The same at the edges: huge and tiny numbers, repeated operands and nests of selects; the fewest and the
 * most bits, and large errors. Many of these have no legal schedule. */
GainNetlist *gain_test_extreme_netlist (GRand *random, guint n_cells);
GainTarget *gain_test_extreme_target (GRand *random);
