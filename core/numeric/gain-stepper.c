#include "numeric/gain-stepper-private.h"

#include "numeric/gain-interval-private.h"
#include "numeric/gain-vector-private.h"

#define TAYLOR_TERMS 10
/* The highest difference over the first, for a sine of which a piece spans a quarter of a radian. */
#define SMOOTH 3e-11
/* Smaller numbers are dropped, since their products would be subnormal, and slow. */
#define NEGLIGIBLE 1e-100
/* What it costs to start on a row, in multiplications. */
#define ROW_WORK 16

/* @to = @rows · @square */
static void
multiply (GainStepper *self, double *to, const double *rows, gsize n_rows, const double *square)
{
  gsize n = self->n_states;

  memset (to, 0, n_rows * n * sizeof (double));
  for (gsize row = 0; row < n_rows; row++)
    for (gsize k = 0; k < n; k++)
      if (fabs (rows[row * n + k]) > NEGLIGIBLE)
        gain_vector_add_scaled (to + row * n, rows[row * n + k], square + k * n, n);
  self->work += n_rows * n * (n + ROW_WORK);
}

/* The control points of Newton's polynomials, (degree · s choose order), by way of their powers of s. */
static void
fill_newton (GainStepper *self)
{
  double powers[GAIN_PIECE_POINTS] = { 1 };

  for (int order = 0; order < GAIN_PIECE_DEGREE; order++)
    {
      for (int i = order + 1; i >= 0; i--)
        powers[i] = ((i > 0 ? GAIN_PIECE_DEGREE * powers[i - 1] : 0) - order * powers[i]) / (order + 1);

      for (int point = 1; point < GAIN_PIECE_POINTS; point++)
        {
          double share = 1;

          for (int i = 1; i <= point; i++)
            {
              share *= (double) (point - i + 1) / (GAIN_PIECE_DEGREE - i + 1);
              self->newton[point][order] += share * powers[i];
            }
        }
    }
}

/* The leap leaves out the identity, beside which a slow mode would lose its digits. */
static void
sum_series (GainStepper *self, const double *slopes, double time)
{
  gsize n_rows = self->n_states + self->n_solutions;
  gsize size = n_rows * self->n_states;
  g_autofree double *term = g_new0 (double, size);

  gain_vector_add_scaled (term, time, slopes, size);
  for (int order = 1; order <= TAYLOR_TERMS; order++)
    {
      gain_vector_add_scaled (self->leap, 1, term, size);
      multiply (self, self->scratch, term, n_rows, slopes);
      for (gsize i = 0; i < size; i++)
        term[i] = self->scratch[i] * time / (order + 1);
    }
}

GainStepper *
gain_stepper_new (
    gsize n_states, gsize n_solutions, const double *slopes, const double *starts, double length)
{
  GainStepper *self = g_new0 (GainStepper, 1);

  self->n_states = n_states;
  self->n_solutions = n_solutions;
  self->size = n_solutions * n_states;
  self->points = g_new0 (double, self->size *GAIN_PIECE_POINTS);
  self->leap = g_new0 (double, self->size + n_states * n_states);
  self->scratch = g_new0 (double, self->size + n_states * n_states);
  self->differences = g_new0 (double, self->size *GAIN_PIECE_DEGREE);
  self->steepest = g_new0 (double, n_solutions);

  memcpy (self->points + GAIN_PIECE_DEGREE * self->size, starts, self->size * sizeof (double));
  fill_newton (self);
  sum_series (self, slopes, length / GAIN_PIECE_DEGREE);
  return self;
}

void
gain_stepper_free (GainStepper *self)
{
  g_free (self->points);
  g_free (self->leap);
  g_free (self->scratch);
  g_free (self->differences);
  g_free (self->steepest);
  g_free (self);
}

void
gain_stepper_advance (GainStepper *self)
{
  gsize n = self->n_states;
  gsize size = self->size;
  double *differences = self->differences;

  memcpy (self->points, self->points + GAIN_PIECE_DEGREE * size, size * sizeof (double));
  multiply (self, differences, self->points, self->n_solutions, self->leap);
  gain_vector_add_scaled (differences, 1, self->leap + n * n, size);
  for (gsize order = 1; order < GAIN_PIECE_DEGREE; order++)
    multiply (self, differences + order * size, differences + (order - 1) * size, self->n_solutions,
              self->leap);

  for (gsize point = 1; point < GAIN_PIECE_POINTS; point++)
    {
      double *to = self->points + point * size;

      memset (to, 0, size * sizeof (double));
      for (gsize order = 0; order < GAIN_PIECE_DEGREE; order++)
        gain_vector_add_scaled (to, self->newton[point][order], differences + order * size, size);
      gain_vector_add_scaled (to, 1, self->points, size);
    }

  for (gsize s = 0; s < self->n_solutions; s++)
    self->steepest[s] = gain_max (self->steepest[s], gain_vector_peak (differences + s * n, n));
}

bool
gain_stepper_is_smooth (const GainStepper *self)
{
  const double *highest = self->differences + (GAIN_PIECE_DEGREE - 1) * self->size;

  /* A solution that starts at rest but for rounding has no slope to be measured against. */
  for (gsize s = 0; s < self->n_solutions; s++)
    if (gain_vector_peak (highest + s * self->n_states, self->n_states)
        > SMOOTH * self->steepest[s]
              + 16 * DBL_EPSILON * gain_vector_peak (self->points + s * self->n_states, self->n_states))
      return false;
  return true;
}

void
gain_stepper_double_length (GainStepper *self)
{
  gsize n_rows = self->n_states + self->n_solutions;

  multiply (self, self->scratch, self->leap, n_rows, self->leap);
  for (gsize i = 0; i < n_rows * self->n_states; i++)
    {
      double entry = 2 * self->leap[i] + self->scratch[i];

      self->leap[i] = fabs (entry) < NEGLIGIBLE ? 0 : entry;
    }
  for (gsize s = 0; s < self->n_solutions; s++)
    self->steepest[s] *= 2;
}
