#include "numeric/gain-vector-private.h"
#include "simulate/gain-cvodes-private.h"

#include <sundials/sundials_dense.h>

/* The matrix is kept for this many solves, while the step stays the same. */
#define MAX_AGE 20

typedef struct
{
  const GainSystem *system;
  gsize width;
  void *cvode;

  double gamma; /* the matrix is I − gamma · J; 0 if there is none */
  guint age;
  double **matrix; /* by column, factored */
  sunindextype *pivots;

  double *values;   /* by net */
  double *tangents; /* by net, then state */
  double *jacobian; /* by state, then state */
  double *spare;    /* a row of tangents */
} Newton;

static bool
factor (Newton *self, const double *states, double gamma)
{
  gsize n = self->system->netlist->n_states;

  gain_system_evaluate (self->system, states, self->values, NULL);
  gain_system_differentiate (self->system, self->values, n, false, self->tangents, self->jacobian);
  for (gsize row = 0; row < n; row++)
    for (gsize column = 0; column < n; column++)
      self->matrix[column][row] = (row == column) - gamma * self->jacobian[row * n + column];
  self->age = 0;
  self->gamma =
      SUNDlsMat_denseGETRF (self->matrix, (sunindextype) n, (sunindextype) n, self->pivots) == 0 ? gamma : 0;
  return self->gamma != 0;
}

/* Does what SUNDlsMat_denseGETRS() does, to all columns of @rows at once. */
static void
solve_tangents (const Newton *self, double *rows)
{
  gsize n = self->width > 0 ? self->system->netlist->n_states : 0;
  gsize width = self->width;

  for (gsize k = 0; k < n; k++)
    if ((gsize) self->pivots[k] != k)
      {
        memcpy (self->spare, rows + k * width, width * sizeof (double));
        memcpy (rows + k * width, rows + self->pivots[k] * width, width * sizeof (double));
        memcpy (rows + self->pivots[k] * width, self->spare, width * sizeof (double));
      }
  for (gsize k = 0; k < n; k++)
    for (gsize row = k + 1; row < n; row++)
      if (self->matrix[k][row] != 0)
        gain_vector_add_scaled (rows + row * width, -self->matrix[k][row], rows + k * width, width);
  for (gsize k = n; k-- > 0;)
    {
      gain_vector_blend (rows + k * width, 1 / self->matrix[k][k], rows + k * width, 0, rows + k * width,
                         width);
      for (gsize row = 0; row < k; row++)
        if (self->matrix[k][row] != 0)
          gain_vector_add_scaled (rows + row * width, -self->matrix[k][row], rows + k * width, width);
    }
}

static int
solve (SUNLinearSolver solver, SUNMatrix unused, N_Vector x, N_Vector b, double tolerance)
{
  Newton *self = solver->content;
  gsize n = self->system->netlist->n_states;
  double *answer = NV_DATA_S (x);
  N_Vector predicted, corrected, slopes, history;
  double time, gamma, inverse;
  void *user_data;

  CVodeGetNonlinearSystemData (self->cvode, &time, &predicted, &corrected, &slopes, &gamma, &inverse,
                               &history, &user_data);
  if ((gamma != self->gamma || self->age++ >= MAX_AGE) && !factor (self, NV_DATA_S (predicted), gamma))
    return 1; /* which asks for a shorter step */

  N_VScale (1, b, x);
  SUNDlsMat_denseGETRS (self->matrix, (sunindextype) n, self->pivots, answer);
  solve_tangents (self, answer + n);
  return 0;
}

static SUNLinearSolver_Type
get_type (SUNLinearSolver solver)
{
  return SUNLINEARSOLVER_MATRIX_EMBEDDED;
}

static int
free_solver (SUNLinearSolver solver)
{
  Newton *self = solver->content;

  SUNDlsMat_destroyMat (self->matrix);
  g_free (self->pivots);
  g_free (self->values);
  g_free (self->tangents);
  g_free (self->jacobian);
  g_free (self->spare);
  g_free (self);
  solver->content = NULL;
  SUNLinSolFreeEmpty (solver);
  return 0;
}

SUNLinearSolver
gain_cvodes_new_newton (const GainSystem *system, gsize width, void *cvode, SUNContext context)
{
  const GainNetlist *netlist = system->netlist;
  gsize n = netlist->n_states;
  SUNLinearSolver solver = SUNLinSolNewEmpty (context);
  Newton *self = g_new (Newton, 1);

  *self = (Newton){ system,
                    width,
                    cvode,
                    .matrix = SUNDlsMat_newDenseMat ((sunindextype) n, (sunindextype) n),
                    .pivots = g_new0 (sunindextype, n),
                    .values = g_new0 (double, netlist->n_nets),
                    .tangents = g_new0 (double, n * netlist->n_nets),
                    .jacobian = g_new0 (double, n *n),
                    .spare = g_new0 (double, width) };
  for (gsize s = 0; s < n; s++)
    self->tangents[netlist->states[s] * n + s] = 1;

  solver->content = self;
  solver->ops->gettype = get_type;
  solver->ops->solve = solve;
  solver->ops->free = free_solver;
  return solver;
}
