#include "solver/gain-forecast-private.h"

#include "analysis/gain-deviation-private.h"
#include "numeric/gain-vector-private.h"

/* The rows are chosen from about this many times as many. */
#define POOL_FACTOR 6
/* A weight that is off by a share d adds about this times d² of its pull, which first order does not see. */
#define CURVATURE 0.5
/* Nor does it see a select's threshold move, if the branches meet. A move by a share d of the test's peak is
 * taken to cost this times d of an output's width. */
#define THRESHOLD_COST 0.02

typedef struct
{
  const double *pulls;
  guint output;
  double distance; /* squared, to the nearest row that has been taken */
} Row;

/* Rows at an even stride, and for each parameter the one on which it pulls hardest. */
static GArray *
pool_rows (GainForecast *self, guint n_wanted)
{
  const GainCourse *course = self->course;
  guint n_outputs = course->netlist->n_outputs;
  GArray *pool = g_array_new (FALSE, TRUE, sizeof (Row));
  guint n_moments = 0;
  guint stride;

  g_array_set_size (pool, (guint) course->n_parameters);
  for (guint k = 0; k < course->paths->len; k++)
    n_moments += gain_course_path (course, k)->early->len;
  stride = (guint) ((gsize) n_moments * n_outputs / n_wanted + 1);

  for (guint k = 0; k < course->paths->len; k++)
    for (guint count = gain_course_path (course, k)->early->len, at = 0; at < count * n_outputs; at++)
      {
        Row row = { gain_path_pulls (gain_course_path (course, k), at / n_outputs, at % n_outputs),
                    at % n_outputs };
        double per_unit = 1 / course->units[row.output];

        if ((count - 1 - at / n_outputs) % stride == 0)
          g_array_append_val (pool, row);
        for (gsize p = 0; p < course->n_parameters; p++)
          if (fabs (row.pulls[p]) * per_unit >= self->largest[p])
            {
              self->largest[p] = fabs (row.pulls[p]) * per_unit;
              g_array_index (pool, Row, p) = row;
            }
      }
  return pool;
}

/* By row, then parameter: the pulls as shares of each parameter's largest. */
static double *
normalize (const GainForecast *self, const GArray *pool)
{
  gsize width = self->course->n_parameters;
  double *shares = g_new0 (double, pool->len *width);

  for (gsize k = 0; k < pool->len; k++)
    {
      const Row *row = &g_array_index (pool, Row, k);

      for (gsize p = 0; p < width; p++)
        shares[k * width + p] =
            self->largest[p] > 0 ? row->pulls[p] / self->course->units[row->output] / self->largest[p] : 0;
    }
  return shares;
}

/* The next is an output's first, or else the furthest from all that have been taken. */
static gsize
choose_row (const GArray *pool, guint only_output)
{
  const Row *rows = (const Row *) pool->data;
  double furthest = -INFINITY;
  gsize chosen = 0;

  for (gsize k = 0; k < pool->len; k++)
    if (rows[k].distance > furthest && (only_output == GAIN_NO_NET || rows[k].output == only_output))
      {
        furthest = rows[k].distance;
        chosen = k;
      }
  return chosen;
}

/* A row and its negative are one row, since only an error's size counts. */
static void
take_rows (GainForecast *self, GArray *pool)
{
  gsize width = self->course->n_parameters;
  g_autofree double *shares = normalize (self, pool);
  g_autofree double *squares = g_new0 (double, pool->len);
  Row *rows = (Row *) pool->data;

  for (gsize k = 0; k < pool->len; k++)
    rows[k].distance = squares[k] = gain_vector_dot (shares + k * width, shares + k * width, width);
  for (guint r = 0; r < self->n_rows; r++)
    {
      gsize next = choose_row (pool, r < self->course->netlist->n_outputs ? r : GAIN_NO_NET);

      self->outputs[r] = rows[next].output;
      for (gsize p = 0; p < width; p++)
        self->pulls[p * self->n_rows + r] = rows[next].pulls[p] / self->course->units[rows[next].output];
      for (gsize k = 0; k < pool->len; k++)
        rows[k].distance =
            gain_min (squares[k] + squares[next]
                          - 2 * fabs (gain_vector_dot (shares + k * width, shares + next * width, width)),
                      rows[k].distance);
    }
}

GainForecast *
gain_forecast_new (const GainCourse *course, guint n_rows)
{
  GainForecast *self = g_new (GainForecast, 1);
  gsize count = n_rows + course->netlist->n_outputs / 8 * 8;
  g_autoptr (GArray) pool = NULL;

  *self = (GainForecast){ course,
                          count,
                          g_new0 (double, count * course->n_parameters),
                          g_new0 (double, course->n_parameters),
                          g_new0 (guint, count),
                          g_new0 (double, course->n_parameters),
                          g_new0 (double, count),
                          g_new0 (double, count) };
  pool = pool_rows (self, POOL_FACTOR * n_rows);
  take_rows (self, pool);
  return self;
}

void
gain_forecast_free (GainForecast *self)
{
  g_free (self->pulls);
  g_free (self->largest);
  g_free (self->outputs);
  g_free (self->deviations);
  g_free (self->known);
  g_free (self->noise);
  g_free (self);
}

/* A value of zero has an exact code, and one below a step errs by no more than itself. */
static void
add_grain (const GainProgram *program, double grain, double *spreads)
{
  const GainNetlist *circuit = program->circuit;

  for (guint i = 0, s = 0; i < circuit->n_nets; i++)
    {
      const GainNet *net = &circuit->nets[i];
      double volt = gain_power_of_two (-program->scale_log2[i]);
      double step = program->target->weight_step * gain_program_speed (program, i) * volt;
      guint end = gain_cell_info (net->kind)->weighted ? net->first + net->n_operands : net->first;

      for (guint slot = net->first; slot < end; slot++)
        spreads[slot] +=
            gain_min (grain * step * gain_power_of_two (program->scale_log2[circuit->operands[slot]]),
                      fabs (circuit->weights[slot]));
      if (net->kind == GAIN_CELL_INTEGRATE || net->kind == GAIN_CELL_CONST)
        spreads[net->kind == GAIN_CELL_CONST ? gain_net_parameter (circuit, i)
                                             : gain_state_parameter (circuit, s++)] +=
            gain_min (grain * program->target->dac_step_volts * volt, fabs (net->range.low));
    }
}

static double
sum_threshold_moves (const GainCourse *course, const double *spreads)
{
  const GainNetlist *circuit = course->netlist;
  double sum = 0;

  for (guint i = 0; i < circuit->n_nets; i++)
    if (circuit->nets[i].kind == GAIN_CELL_SELECT)
      sum += spreads[gain_net_parameter (circuit, i)]
             / course->scales[gain_net_operand (circuit, &circuit->nets[i], GAIN_SELECT_TEST)];
  return sum;
}

double
gain_forecast_noise (GainForecast *self, const GainProgram *program, double grain)
{
  const GainCourse *course = self->course;
  double unseen;

  gain_find_spreads (program, self->deviations);
  if (grain > 0)
    add_grain (program, grain, self->deviations);
  unseen = THRESHOLD_COST * sum_threshold_moves (course, self->deviations);
  for (gsize r = 0; r < self->n_rows; r++)
    self->noise[r] = (gain_adc_error (program, self->outputs[r]) + unseen * course->widths[self->outputs[r]])
                     / course->units[self->outputs[r]];
  for (gsize p = 0; p < course->n_parameters; p++)
    if (self->deviations[p] != 0)
      gain_vector_add_magnitude (self->noise, self->deviations[p], gain_forecast_column (self, p),
                                 self->n_rows);
  return gain_vector_peak (self->noise, self->n_rows);
}

double
gain_forecast_error (GainForecast *self, const GainProgram *program)
{
  const GainNetlist *circuit = program->circuit;
  double unseen = 0;
  double sum;

  gain_find_known_deviations (program, self->deviations);
  memset (self->known, 0, self->n_rows * sizeof (double));
  for (gsize p = 0; p < self->course->n_parameters; p++)
    if (self->deviations[p] != 0)
      gain_vector_add_scaled (self->known, self->deviations[p], gain_forecast_column (self, p), self->n_rows);
  for (guint slot = 0; slot < circuit->n_slots; slot++)
    if (circuit->weights[slot] != 0)
      unseen += CURVATURE * self->largest[slot]
                * fabs (self->deviations[slot] / circuit->weights[slot] * self->deviations[slot]);
  return gain_vector_peak_sum (self->known, self->noise, self->n_rows, &sum) + unseen;
}

double
gain_forecast_work (const GainForecast *self)
{
  return 100 + (double) self->course->n_parameters * (20 + 0.15 * (double) self->n_rows)
         + 3 * (double) self->n_rows;
}
