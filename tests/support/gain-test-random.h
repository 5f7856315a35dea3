/* Netlists and targets for property tests. The same seed gives the same result. */
#pragma once

#include "gain-test.h"

/* About @n_cells cells of all kinds, most of them within their domains; now and then a pin or a tolerance. */
GainNetlist *gain_test_random_netlist (GRand *random, guint n_cells);
/* Its rails, resolutions, references, mode and errors vary; it has room for any random netlist. */
GainTarget *gain_test_random_target (GRand *random);
