/* Choosing codes is integer least squares with a large null space: a net may be a few percent too large if
 * all that reads it is as much too small. Each attempt aims at a random point of that space, rounds the
 * coarsest codes first and lets the finer ones make up for them, and then corrects for what the linear model
 * missed. */

#include "solver/gain-tune-private.h"

#include "analysis/gain-structure-private.h"
#include "numeric/gain-lattice-private.h"
#include "numeric/gain-vector-private.h"

#define MAX_KNOBS 400

/* A code that can be moved. */
typedef struct
{
  int *code;
  guint net;
  guint slot;  /* GAIN_NO_NET for a constant */
  double step; /* of the realized weight or value */
  double exact;
  int low;
  int high;
  double leverage; /* the squared length of its column */
} Knob;

typedef struct
{
  GainProgram *program;
  const GainEstimate *estimate;
  GainRandom *random;
  gsize n_rows;
  gsize n_knobs;
  Knob *knobs;

  double *noise;    /* by row */
  double *emphasis; /* by row: its weight in the least squares */
  double *known;    /* by row */
  double *trial;    /* by row */
  double *values;   /* [net][point] */
  double *limits;   /* by net: the most that its realized values may reach */
  double *columns;  /* [knob][row]: what one step does */
  double *factor;   /* [knob][knob] */
  double *ridge;    /* by knob: what it costs to move, for the square of each step */
  double *aim;      /* by knob */
  int *integers;    /* four arrays by knob */
  double work;      /* left */
} Tuner;

static void
add_knob (GArray *knobs, Knob knob, int low, int high)
{
  double leeway = gain_code_leeway (knob.exact) * (1 - 1e-9);

  knob.low = (int) gain_min (gain_max (ceil (knob.exact - leeway), low), *knob.code);
  knob.high = (int) gain_max (gain_min (floor (knob.exact + leeway), high), *knob.code);
  if (knob.exact != 0 && knob.low < knob.high)
    g_array_append_val (knobs, knob);
}

static Knob *
find_knobs (GainProgram *program, gsize *n_knobs)
{
  g_autoptr (GArray) knobs = g_array_new (FALSE, FALSE, sizeof (Knob));
  const GainTarget *target = program->target;
  int half = 1 << (target->dac_bits - 1);

  for (guint i = 0; i < program->circuit->n_nets; i++)
    {
      const GainNet *net = &program->circuit->nets[i];
      double volt = gain_power_of_two (-program->scale_log2[i]);

      if (net->kind == GAIN_CELL_CONST)
        add_knob (knobs,
                  (Knob){ &program->level_codes[i], i, GAIN_NO_NET, target->dac_step_volts * volt,
                          gain_exact_const_code (program, i) },
                  -half, half - 1);
      for (guint slot = net->first; gain_cell_is_linear (net->kind) && slot < net->first + net->n_operands;
           slot++)
        add_knob (
            knobs,
            (Knob){ &program->codes[slot], i, slot,
                    ldexp (target->weight_step * volt, program->scale_log2[program->circuit->operands[slot]]),
                    gain_exact_weight_code (program, i, slot) },
            -target->max_code, target->max_code);
    }
  return g_array_steal (knobs, n_knobs);
}

static void
fill_column (const Tuner *self, const Knob *knob, double *column)
{
  memset (column, 0, self->n_rows * sizeof (double));
  if (knob->slot == GAIN_NO_NET)
    gain_vector_add_scaled (column, knob->step, self->estimate->pulls + knob->net * self->n_rows,
                            self->n_rows);
  else
    gain_estimate_add_weight_miss (self->estimate, column, knob->net, knob->slot, knob->step);
}

static int
compare_knobs (const void *left, const void *right)
{
  const Knob *a = left;
  const Knob *b = right;

  if (a->leverage != b->leverage)
    return a->leverage < b->leverage ? -1 : 1;
  return a->net != b->net ? (a->net < b->net ? -1 : 1) : a->slot < b->slot ? -1 : 1;
}

static void
find_columns (Tuner *self)
{
  for (Knob *knob = self->knobs; knob < self->knobs + self->n_knobs; knob++)
    {
      fill_column (self, knob, self->trial);
      knob->leverage = gain_min (gain_vector_dot (self->trial, self->trial, self->n_rows), DBL_MAX);
    }
  qsort (self->knobs, self->n_knobs, sizeof (Knob), compare_knobs);
  for (gsize k = 0; k < self->n_knobs; k++)
    fill_column (self, &self->knobs[k], self->columns + k * self->n_rows);
}

/* A row that is already noisy has less room for a known error, and so counts for more. */
static void
factorize (Tuner *self, double cost)
{
  gsize n = self->n_knobs;
  double loudest = 0;

  for (gsize row = 0; row < self->n_rows; row++)
    loudest = gain_max (self->noise[row], loudest);
  for (gsize row = 0; row < self->n_rows; row++)
    {
      double room = gain_max (cost, 1.1 * loudest) - self->noise[row];

      self->emphasis[row] = 1 / (room * room * (double) self->n_rows);
    }

  for (gsize i = 0; i < n; i++)
    {
      double span = (self->knobs[i].high - self->knobs[i].low) / 2.0;

      memset (self->trial, 0, self->n_rows * sizeof (double));
      gain_vector_add_product (self->trial, 1, self->emphasis, self->columns + i * self->n_rows,
                               self->n_rows);
      for (gsize j = 0; j <= i; j++)
        self->factor[i * n + j] =
            gain_vector_dot (self->trial, self->columns + j * self->n_rows, self->n_rows);
      self->ridge[i] = 0.02 / (span * span * (double) n) + 1e-11 * self->factor[i * n + i];
      self->factor[i * n + i] += self->ridge[i];
    }
  gain_cholesky (self->factor, n);
  self->work -= (double) (n * n) * (0.15 * (double) self->n_rows + 0.05 * (double) n);
}

static double
realized_peak (const Tuner *self, gsize net)
{
  gsize n = self->estimate->survey->n_points;

  return gain_vector_peak (self->values + net * n, n);
}

static double
evaluate (Tuner *self)
{
  const GainNetlist *circuit = self->program->circuit;
  const GainSurvey *survey = self->estimate->survey;
  gsize n = survey->n_points;
  double cost;

  gain_survey_realize (survey, self->program, self->values);
  memset (self->known, 0, self->n_rows * sizeof (double));
  for (guint o = 0; o < circuit->n_outputs; o++)
    {
      guint net = circuit->outputs[o].net;

      gain_vector_add_scaled (self->known + o * n, 1 / self->estimate->units[o], self->values + net * n, n);
      gain_vector_add_scaled (self->known + o * n, -1 / self->estimate->units[o],
                              gain_survey_values (survey, net), n);
    }
  cost = gain_estimate_cost (self->estimate, self->known, self->noise);
  self->work -= (circuit->n_slots + 2.0 * circuit->n_nets) * (12 + 0.25 * self->estimate->survey->n_points);
  return cost;
}

/* A net that codes make larger than the formula has it may no longer fit. */
static bool
fits (const Tuner *self)
{
  for (gsize i = 0; i < self->program->circuit->n_nets; i++)
    if (isfinite (self->limits[i]) && !(realized_peak (self, i) <= self->limits[i]))
      return false;
  return true;
}

static void
find_limits (Tuner *self, const double *peaks)
{
  const GainSurvey *survey = self->estimate->survey;

  for (gsize i = 0; i < survey->circuit->n_nets; i++)
    {
      double rail = ldexp (survey->target->half_span_volts, -self->program->scale_log2[i]);
      double sampled = gain_vector_peak (gain_survey_values (survey, i), survey->n_points);

      self->limits[i] = INFINITY;
      if (survey->circuit->nets[i].n_operands > 0 && peaks[i] > rail / 2)
        self->limits[i] = gain_max (sampled * rail / peaks[i], realized_peak (self, i));
    }
}

/* One step of Gauss–Newton over the integers. With @wander, it also aims that share of the leeway away.
 * Returns whether a code moved. */
static bool
round_again (Tuner *self, double wander, double dither)
{
  gsize n = self->n_knobs;
  int *low = self->integers;
  int *high = low + n;
  int *steps = high + n;
  bool moved = false;

  memset (self->trial, 0, self->n_rows * sizeof (double));
  gain_vector_add_product (self->trial, -1, self->emphasis, self->known, self->n_rows);
  for (gsize k = 0; k < n; k++)
    {
      low[k] = self->knobs[k].low - *self->knobs[k].code;
      high[k] = self->knobs[k].high - *self->knobs[k].code;
      self->aim[k] = gain_vector_dot (self->trial, self->columns + k * self->n_rows, self->n_rows);
      if (wander > 0)
        self->aim[k] += self->ridge[k] * wander
                        * (low[k] + (high[k] - low[k]) * (2 * gain_random_unit (self->random) - 0.5));
    }
  gain_lattice_round (self->factor, n, self->aim, low, high, dither, self->random, steps);

  for (gsize k = 0; k < n; k++)
    {
      *self->knobs[k].code += steps[k];
      moved |= steps[k] != 0;
    }
  self->work -= (double) n * (50 + 0.2 * (double) self->n_rows + 0.3 * (double) n);
  return moved;
}

/* Least squares are not the worst row. This takes each single step that the linear model says lowers that. */
static bool
nudge (Tuner *self, double cost)
{
  bool moved = false;

  for (gsize k = 0; k < 2 * self->n_knobs; k++)
    {
      const Knob *knob = &self->knobs[self->n_knobs - 1 - k / 2];
      int by = k % 2 ? 1 : -1;
      double after;

      if (*knob->code + by < knob->low || *knob->code + by > knob->high)
        continue;
      memcpy (self->trial, self->known, self->n_rows * sizeof (double));
      gain_vector_add_scaled (self->trial, by, self->columns + (knob - self->knobs) * self->n_rows,
                              self->n_rows);
      after = gain_estimate_cost (self->estimate, self->trial, self->noise);
      if (after < cost * (1 - 1e-4))
        {
          memcpy (self->known, self->trial, self->n_rows * sizeof (double));
          *knob->code += by;
          cost = after;
          moved = true;
        }
    }
  self->work -= (double) self->n_knobs * (40 + 1.2 * (double) self->n_rows);
  return moved;
}

/* Remembers the codes if they are the best so far. Returns their cost. */
static double
judge (Tuner *self, double *best_cost)
{
  int *best = self->integers + 3 * self->n_knobs;
  double cost = evaluate (self);

  if (cost < *best_cost * (1 - 1e-3) && fits (self))
    {
      *best_cost = cost;
      for (gsize k = 0; k < self->n_knobs; k++)
        best[k] = *self->knobs[k].code;
    }
  return cost;
}

static void
restore_best (Tuner *self)
{
  for (gsize k = 0; k < self->n_knobs; k++)
    *self->knobs[k].code = self->integers[3 * self->n_knobs + k];
}

static double
search (Tuner *self, double floor_cost)
{
  static const double wanders[] = { 0, 1, 0.3, 1, 0.1, 0.6 };
  double best_cost = INFINITY;
  double factored_at = INFINITY;

  judge (self, &best_cost);
  for (guint attempt = 0; self->work > 0 && attempt < 60 * self->n_knobs && best_cost > 1.004 * floor_cost;
       attempt++)
    {
      double cost;

      if (best_cost < 0.7 * factored_at)
        factorize (self, factored_at = best_cost);
      if (!round_again (self, wanders[attempt % G_N_ELEMENTS (wanders)], attempt % 5 == 4 ? 0.7 : 0)
          && attempt > 0)
        continue;
      cost = judge (self, &best_cost);
      for (guint again = 0; again < 3 && round_again (self, 0, 0); again++)
        cost = judge (self, &best_cost);
      for (guint again = 0; again < 6 && cost < 1.25 * best_cost && nudge (self, cost); again++)
        cost = judge (self, &best_cost);

      if (!(cost < 1.02 * best_cost))
        {
          restore_best (self);
          evaluate (self);
        }
    }
  restore_best (self);
  return best_cost;
}

double
gain_tune_codes (
    GainProgram *program, const GainEstimate *estimate, const double *peaks, GainRandom *random, double work)
{
  gsize n_knobs;
  g_autofree Knob *knobs = find_knobs (program, &n_knobs);
  gsize n = n_knobs <= MAX_KNOBS ? n_knobs : 0;
  gsize n_rows = estimate->n_rows;
  gsize n_nets = program->circuit->n_nets;
  g_autofree double *rows = g_new0 (double, 4 * n_rows);
  g_autofree double *values = g_new (double, n_nets *(estimate->survey->n_points + 1));
  g_autofree double *matrices = g_new (double, n *(n_rows + n + 2) + 1);
  g_autofree int *integers = g_new0 (int, 4 * n + 1);
  Tuner self = {
    program,
    estimate,
    random,
    n_rows,
    n,
    knobs,
    .noise = rows,
    .emphasis = rows + n_rows,
    .known = rows + 2 * n_rows,
    .trial = rows + 3 * n_rows,
    .limits = values,
    .values = values + n_nets,
    .ridge = matrices,
    .aim = matrices + n,
    .factor = matrices + 2 * n,
    .columns = matrices + n * (n + 2),
    .integers = integers,
    .work = work,
  };
  double floor_cost;
  double cost;

  gain_estimate_noise (estimate, program->scale_log2, self.noise);
  floor_cost = gain_estimate_cost (estimate, self.known, self.noise);
  cost = evaluate (&self);
  if (n == 0 || work <= 0 || cost < 1.004 * floor_cost || cost > 1e100
      || !isfinite (gain_vector_mass (values + n_nets, n_nets * estimate->survey->n_points)))
    return cost;

  find_limits (&self, peaks);
  find_columns (&self);
  return search (&self, floor_cost);
}
