/* Differential equations and targets for property tests. The same seed gives the same result. */
#pragma once

#include "gain-test.h"

/* Up to four integrators, in any units of size and time: linear or not, settling, oscillating or stiff; now
 * and then with a pin, a tolerance, a horizon or bounds on the time scale. A few run away or leave a domain.
 */
GainNetlist *gain_test_random_system (GRand *random);
/* A built-in target, in any mode; now and then with gain errors, noise or other resolutions. */
GainTarget *gain_test_random_board (GRand *random);
