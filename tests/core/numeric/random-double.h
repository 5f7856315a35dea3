/* Operands for the tests of arithmetic. */
#pragma once

#include "numeric/gain-interval-private.h"

/* Within ±2^e, for a random e. Some have few digits, so that results are often exact. */
static inline double
random_double (GRand *random, int min_log2, int max_log2)
{
  double digits =
      g_rand_boolean (random) ? g_rand_int_range (random, -8, 9) / 8.0 : g_rand_double_range (random, -1, 1);

  return ldexp (digits, g_rand_int_range (random, min_log2, max_log2 + 1));
}

static inline GainInterval
random_interval (GRand *random, int min_log2, int max_log2)
{
  double a = random_double (random, min_log2, max_log2);
  double b = random_double (random, min_log2, max_log2);

  return (GainInterval){ fmin (a, b), fmax (a, b) };
}
