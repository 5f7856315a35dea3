/* Integer least squares, by Babai's nearest plane. */
#pragma once

#include "numeric/gain-random-private.h"

/* Replaces the lower triangle of the positive definite @matrix, n × n, with its Cholesky factor. */
void gain_cholesky (double *matrix, gsize n);

/* Finds integers @x, each within its bounds, that nearly minimise xᵀ·G·x − 2·bᵀ·x, where @factor is the
 * Cholesky factor of G. The last is rounded first, and the earlier ones make up for it. Each rounding is
 * shifted at random by up to
 * @dither. @b is overwritten. */
void gain_lattice_round (const double *factor,
                         gsize n,
                         double *b,
                         const int *low,
                         const int *high,
                         double dither,
                         GainRandom *random,
                         int *x);
