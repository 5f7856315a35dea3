#include "numeric/gain-lattice-private.h"

#include "numeric/gain-interval-private.h"
#include "numeric/gain-vector-private.h"

void
gain_cholesky (double *matrix, gsize n)
{
  for (gsize i = 0; i < n; i++)
    {
      double *row = matrix + i * n;

      for (gsize j = 0; j < i; j++)
        row[j] = (row[j] - gain_vector_dot (row, matrix + j * n, j)) / matrix[j * n + j];
      row[i] = sqrt (gain_max (row[i] - gain_vector_dot (row, row, i), 1e-13 * row[i] + DBL_MIN));
    }
}

void
gain_lattice_round (const double *factor,
                    gsize n,
                    double *b,
                    const int *low,
                    const int *high,
                    double dither,
                    GainRandom *random,
                    int *x)
{
  for (gsize i = 0; i < n; i++)
    b[i] = (b[i] - gain_vector_dot (factor + i * n, b, i)) / factor[i * n + i];

  for (gsize i = n; i-- > 0;)
    {
      double real =
          b[i] / factor[i * n + i] + (dither > 0 ? dither * (2 * gain_random_unit (random) - 1) : 0);

      x[i] = (int) round (gain_min (gain_max (real, low[i]), high[i]));
      if (x[i] != 0)
        gain_vector_add_scaled (b, -x[i], factor + i * n, i);
    }
}
