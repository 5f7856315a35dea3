#include "numeric/gain-vector-private.h"
#include "simulate/gain-cvodes-private.h"

static void
set_all (double value, N_Vector z)
{
  double *to = NV_DATA_S (z);

  for (sunindextype k = 0; k < NV_LENGTH_S (z); k++)
    to[k] = value;
}

static void
linear_sum (double a, N_Vector x, double b, N_Vector y, N_Vector z)
{
  gain_vector_blend (NV_DATA_S (z), a, NV_DATA_S (x), b, NV_DATA_S (y), (gsize) NV_LENGTH_S (z));
}

static void
scale (double a, N_Vector x, N_Vector z)
{
  linear_sum (a, x, 0, x, z);
}

static double
weighted_norm (N_Vector x, N_Vector w)
{
  return sqrt (gain_vector_weighted_square (NV_DATA_S (x), NV_DATA_S (w), (gsize) NV_LENGTH_S (x))
               / (double) NV_LENGTH_S (x));
}

/* Only the first of @vectors may be @z itself. */
static int
combine (int count, double *factors, N_Vector *vectors, N_Vector z)
{
  scale (factors[0], vectors[0], z);
  for (int k = 1; k < count; k++)
    linear_sum (1, z, factors[k], vectors[k], z);
  return 0;
}

static int
add_to_each (int count, double *factors, N_Vector x, N_Vector *y, N_Vector *z)
{
  for (int k = 0; k < count; k++)
    linear_sum (factors[k], x, 1, y[k], z[k]);
  return 0;
}

N_Vector
gain_cvodes_new_vector (gsize length, SUNContext context)
{
  N_Vector vector = N_VNew_Serial ((sunindextype) length, context);

  vector->ops->nvconst = set_all;
  vector->ops->nvscale = scale;
  vector->ops->nvlinearsum = linear_sum;
  vector->ops->nvwrmsnorm = weighted_norm;
  vector->ops->nvlinearcombination = combine;
  vector->ops->nvscaleaddmulti = add_to_each;
  return vector;
}
