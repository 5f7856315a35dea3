#include "solver/gain-trim-private.h"

#include "analysis/gain-structure-private.h"
#include "numeric/gain-lattice-private.h"
#include "numeric/gain-vector-private.h"
#include "solver/gain-tempo-private.h"

/* With more than this the codes stay the nearest, since the work grows with the cube. */
#define MAX_KNOBS 500
/* The time scale moves in steps of this share of itself, and by at most the next. */
#define TIME_STEP 1e-8
#define TIME_LEEWAY 0.02
/* With that, these keep a code within the model's tenth, or two steps. */
#define LEEWAY_SHARE 0.07
#define LEEWAY_STEPS 1.5

typedef enum
{
  KNOB_TIME_SCALE,
  KNOB_WEIGHT,
  KNOB_LEVEL,
} KnobKind;

/* Something that can be turned. What is zero in the netlist stays zero, and has none. */
typedef struct
{
  KnobKind kind;
  guint net;
  gsize parameter; /* a weight's is its slot */
  double ideal;    /* its size in the netlist */
  double strength; /* how far it would move the objective if it doubled */

  /* For the program at hand: */
  int *code;
  double step; /* in the formula's units */
  double miss; /* the nearest code less the exact one */
} Knob;

struct GainTrim
{
  gsize n;
  Knob *knobs;
  double *gram; /* n × n: the mean product of two knobs' pulls over the rows */

  /* By place in the lattice, where the coarsest knob comes last and is rounded first. */
  guint *order;
  double *matrix;
  double *wanted;
  int *low;
  int *high;
  int *turns;
  int time_code; /* always 0 before a turn */
};

static GArray *
list_knobs (const GainNetlist *netlist)
{
  GArray *knobs = g_array_new (FALSE, FALSE, sizeof (Knob));
  Knob time_scale = { KNOB_TIME_SCALE, .ideal = 1 };

  g_array_append_val (knobs, time_scale);
  for (guint i = 0, s = 0; i < netlist->n_nets; i++)
    {
      const GainNet *net = &netlist->nets[i];
      bool integrates = net->kind == GAIN_CELL_INTEGRATE;
      Knob level = { KNOB_LEVEL, i,
                     integrates ? gain_state_parameter (netlist, s++) : gain_net_parameter (netlist, i),
                     fabs (net->range.low) };

      if ((integrates || net->kind == GAIN_CELL_CONST) && level.ideal != 0)
        g_array_append_val (knobs, level);
      for (guint k = 0; gain_cell_info (net->kind)->weighted && k < net->n_operands; k++)
        {
          Knob weight = { KNOB_WEIGHT, i, net->first + k, fabs (netlist->weights[net->first + k]) };

          if (weight.ideal != 0)
            g_array_append_val (knobs, weight);
        }
    }
  return knobs;
}

/* The time scale turns every integrator's weights at once. */
static void
find_gram (GainTrim *self, const GainForecast *forecast)
{
  const GainNetlist *netlist = forecast->course->netlist;
  g_autofree double *of_time = g_new0 (double, forecast->n_rows);
  g_autofree const double **columns = g_new0 (const double *, self->n);

  for (gsize a = 0; a < self->n; a++)
    {
      const Knob *knob = &self->knobs[a];

      columns[a] = knob->kind == KNOB_TIME_SCALE ? of_time : gain_forecast_column (forecast, knob->parameter);
      if (knob->kind == KNOB_WEIGHT && netlist->nets[knob->net].kind == GAIN_CELL_INTEGRATE)
        gain_vector_add_scaled (of_time, netlist->weights[knob->parameter], columns[a], forecast->n_rows);
    }
  for (gsize a = 0; a < self->n; a++)
    {
      self->knobs[a].strength = gain_vector_peak (columns[a], forecast->n_rows) * self->knobs[a].ideal;
      for (gsize b = 0; b <= a; b++)
        self->gram[a * self->n + b] = self->gram[b * self->n + a] =
            gain_vector_dot (columns[a], columns[b], forecast->n_rows) / (double) forecast->n_rows;
    }
}

GainTrim *
gain_trim_new (const GainForecast *forecast)
{
  GArray *knobs = list_knobs (forecast->course->netlist);
  gsize n = knobs->len <= MAX_KNOBS ? knobs->len : 0;
  GainTrim *self = g_new (GainTrim, 1);

  *self = (GainTrim){ n,
                      (Knob *) g_array_free (knobs, FALSE),
                      g_new0 (double, n *n),
                      g_new0 (guint, n),
                      g_new0 (double, n *n),
                      g_new0 (double, n),
                      g_new0 (int, n),
                      g_new0 (int, n),
                      g_new0 (int, n) };
  for (guint a = 0; a < n; a++)
    self->order[a] = a;
  find_gram (self, forecast);
  return self;
}

void
gain_trim_free (GainTrim *self)
{
  g_free (self->knobs);
  g_free (self->gram);
  g_free (self->order);
  g_free (self->matrix);
  g_free (self->wanted);
  g_free (self->low);
  g_free (self->high);
  g_free (self->turns);
  g_free (self);
}

static void
read_knob (GainTrim *self, Knob *knob, GainProgram *program)
{
  double exact = 0;

  switch (knob->kind)
    {
    case KNOB_TIME_SCALE:
      knob->code = &self->time_code;
      break;
    case KNOB_WEIGHT:
      knob->code = &program->codes[knob->parameter];
      exact = gain_exact_weight_code (program, knob->net, (guint) knob->parameter);
      break;
    case KNOB_LEVEL:
      knob->code = &program->level_codes[knob->net];
      exact = gain_exact_const_code (program, knob->net);
      break;
    }
  knob->step = knob->kind == KNOB_TIME_SCALE ? TIME_STEP : knob->ideal / fabs (exact);
  knob->miss = *knob->code - exact;
}

static double
coarseness (const GainTrim *self, guint a)
{
  return self->gram[a * self->n + a] * self->knobs[a].step * self->knobs[a].step;
}

/* By insertion, since one program's order is nearly the next one's. */
static void
sort_knobs (GainTrim *self)
{
  for (gsize k = 1; k < self->n; k++)
    {
      guint moved = self->order[k];
      gsize at = k;

      for (; at > 0 && coarseness (self, self->order[at - 1]) > coarseness (self, moved); at--)
        self->order[at] = self->order[at - 1];
      self->order[at] = moved;
    }
}

/* The turns that a knob may take: within its leeway and its codes, and not across zero. */
static GainInterval
allowed_turns (const Knob *knob, const GainProgram *program)
{
  double exact = *knob->code - knob->miss;
  double leeway = gain_max (LEEWAY_SHARE * fabs (exact), LEEWAY_STEPS);
  double most =
      knob->kind == KNOB_WEIGHT ? program->target->max_code : (1 << (program->target->dac_bits - 1)) - 1;
  const GainRun *run = &program->circuit->run;

  if (knob->kind == KNOB_TIME_SCALE)
    return (GainInterval){
      (gain_clamp_time_scale (run, program->time_scale * (1 - TIME_LEEWAY)) / program->time_scale - 1)
          / TIME_STEP,
      (gain_clamp_time_scale (run, program->time_scale * (1 + TIME_LEEWAY)) / program->time_scale - 1)
          / TIME_STEP,
    };
  if (!(fabs (knob->miss) <= 1))
    return gain_interval_point (0);
  return (GainInterval){ gain_max (exact - leeway, exact > 0 ? 0 : -most) - *knob->code,
                         gain_min (exact + leeway, exact > 0 ? most : 0) - *knob->code };
}

/* The square of what a step away from the ideal is taken to cost. It is as bad as a third of the noise to
 * stray so far that second order matters. */
static double
reluctance (const Knob *knob, double noise)
{
  double share = gain_min (sqrt (noise / (knob->strength + DBL_MIN)), 0.03);
  double cost = 0.3 * noise / gain_max (share * knob->ideal / knob->step, 0.7);

  return cost * cost;
}

static void
pose_row (GainTrim *self, gsize k, const GainProgram *program, double noise)
{
  const Knob *knob = &self->knobs[self->order[k]];
  const double *gram = self->gram + self->order[k] * self->n;
  GainInterval turns = allowed_turns (knob, program);
  double own = reluctance (knob, noise);

  self->low[k] = (int) gain_min (ceil (turns.low), 0);
  self->high[k] = (int) gain_max (floor (turns.high), 0);
  self->wanted[k] = -own * knob->miss;
  for (gsize j = 0; j < self->n; j++)
    {
      const Knob *other = &self->knobs[self->order[j]];

      self->matrix[k * self->n + j] = gram[self->order[j]] * knob->step * other->step;
      self->wanted[k] -= self->matrix[k * self->n + j] * other->miss;
    }
  self->matrix[k * self->n + k] += own;
}

void
gain_trim_codes (GainTrim *self, GainProgram *program, double noise, double dither, GainRandom *random)
{
  self->time_code = 0;
  for (gsize a = 0; a < self->n; a++)
    read_knob (self, &self->knobs[a], program);
  sort_knobs (self);
  for (gsize k = 0; k < self->n; k++)
    pose_row (self, k, program, noise);

  gain_cholesky (self->matrix, self->n);
  gain_lattice_round (self->matrix, self->n, self->wanted, self->low, self->high, dither, random,
                      self->turns);
  for (gsize k = 0; k < self->n; k++)
    *self->knobs[self->order[k]].code += self->turns[k];
  program->time_scale =
      gain_clamp_time_scale (&program->circuit->run, program->time_scale * (1 + self->time_code * TIME_STEP));
}

double
gain_trim_work (const GainTrim *self)
{
  double n = (double) self->n;

  return 200 + n * (100 + n * (8 + n / 20));
}
