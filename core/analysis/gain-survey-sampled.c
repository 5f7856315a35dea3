/* Chooses the points of a survey: where nets are at their extremes, where selects switch, and the rest at
 * random. */

#include "analysis/gain-survey-private.h"

#include "model/gain-budget-private.h"
#include "numeric/gain-random-private.h"
#include "simulate/gain-evaluate-private.h"
#include "simulate/gain-slope-private.h"

#define THRESHOLD_POINTS 4 /* for each select */

typedef struct
{
  GainSurvey *survey;
  const GainNetlist *circuit;
  gsize n_inputs;
  GainRandom random;
  double work;      /* left */
  double *values;   /* by net, at the last point tried */
  double *pulls;    /* by net */
  double *point;    /* by input */
  double *extremes; /* [2 · net + high][input]: where each net is least and greatest */
} Sampler;

static double
slope_at (const GainSurvey *survey, const double *values, gsize stride, guint i, guint operand)
{
  const GainNet *net = &survey->circuit->nets[i];
  const guint *from = survey->circuit->operands + net->first;
  double slope;

  if (gain_cell_is_linear (net->kind))
    return survey->circuit->weights[net->first + operand];
  if (net->kind == GAIN_CELL_SELECT)
    return operand
           == (values[from[GAIN_SELECT_TEST] * stride] < 0 ? GAIN_SELECT_NEGATIVE : GAIN_SELECT_OTHERWISE);
  slope = gain_cell_slope (net->kind, operand, values[from[0] * stride],
                           values[from[net->n_operands - 1] * stride], values[i * stride],
                           gain_survey_typical_error (survey, from[0]));
  return fabs (slope) < 1e100 ? slope : 0;
}

/* At a threshold the error is that of the negative branch, less the slope times that of the test. Where a
 * select jumps, a slight pull on its test everywhere makes the band count, after all else. */
static double
select_slope_at (const GainSurvey *self, guint point, guint i, guint operand)
{
  guint test = gain_net_operand (self->circuit, &self->circuit->nets[i], GAIN_SELECT_TEST);

  if (self->thresholds[point].select == i)
    return operand == GAIN_SELECT_TEST ? -self->thresholds[point].slope : operand == GAIN_SELECT_NEGATIVE;
  if (operand == GAIN_SELECT_TEST)
    return 0.01 * self->gaps[i] / gain_range_width (self->ranges[test]);
  return slope_at (self, self->values + point, self->n_points, i, operand);
}

static void
store_slopes (GainSurvey *self, guint point)
{
  for (guint i = 0; i < self->circuit->n_nets; i++)
    {
      const GainNet *net = &self->circuit->nets[i];

      for (guint k = 0; k < net->n_operands; k++)
        self->slopes[(gsize) (net->first + k) * self->n_points + point] =
            net->kind == GAIN_CELL_SELECT ? select_slope_at (self, point, i, k)
                                          : slope_at (self, self->values + point, self->n_points, i, k);
    }
}

static void
store_values (GainSurvey *self, guint point, const double *values)
{
  for (guint i = 0; i < self->circuit->n_nets; i++)
    self->values[(gsize) i * self->n_points + point] = isfinite (values[i]) ? values[i] : 0;
}

void
gain_survey_get_point (const GainSurvey *self, guint point, double *input)
{
  for (guint j = 0; j < self->circuit->n_inputs; j++)
    input[j] = gain_survey_values (self, self->circuit->inputs[j])[point];
}

static double *
extreme_of (const Sampler *self, guint net, bool high)
{
  return self->extremes + (2 * (gsize) net + high) * self->n_inputs;
}

static GainInterval
input_range (const Sampler *self, guint input)
{
  return self->circuit->nets[self->circuit->inputs[input]].range;
}

/* Evaluates the sampler's point, and notes the records that it sets. */
static void
try_point (Sampler *self)
{
  gain_evaluate_exact (self->circuit, self->point, self->values);
  self->work -= 8.0 * self->circuit->n_nets + self->circuit->n_slots;

  for (guint i = 0; i < self->circuit->n_nets; i++)
    {
      GainInterval *range = &self->survey->ranges[i];
      double value = self->values[i];

      if (!isfinite (value))
        continue;
      if (value < range->low)
        memcpy (extreme_of (self, i, false), self->point, self->n_inputs * sizeof (double));
      if (value > range->high)
        memcpy (extreme_of (self, i, true), self->point, self->n_inputs * sizeof (double));
      *range = gain_interval_hull (*range, gain_interval_point (value));
    }
}

static double
between (double from, double to, double share)
{
  double value = (1 - share) * from + share * to;

  return CLAMP (value, gain_min (from, to), gain_max (from, to));
}

/* From wholly inside the box to wholly on its corners. The first is nearest to zero, where roots are steep.
 */
static void
scatter (Sampler *self, guint index, guint count)
{
  static const double on_edge[] = { 1, 0, 0.6, 0.9 };

  for (guint j = 0; j < self->n_inputs; j++)
    {
      GainInterval range = input_range (self, j);
      double share = gain_random_unit (&self->random);

      if (self->n_inputs == 1)
        share = (index - 1.0) / (count - 2);
      else if (gain_random_unit (&self->random) < on_edge[index % 4] * (self->n_inputs < 4 ? 0.6 : 1))
        share = share > 0.5;
      self->point[j] = index == 0 ? CLAMP (0, range.low, range.high) : between (range.low, range.high, share);
    }
  try_point (self);
}

static void
pull_back (Sampler *self, guint goal)
{
  memset (self->pulls, 0, self->circuit->n_nets * sizeof (double));
  self->pulls[goal] = 1;
  self->work -= 4.0 * self->circuit->n_nets + self->circuit->n_slots;
  for (guint i = goal + 1; i-- > 0;)
    for (guint k = 0; self->pulls[i] != 0 && k < self->circuit->nets[i].n_operands; k++)
      self->pulls[gain_net_operand (self->circuit, &self->circuit->nets[i], k)] +=
          self->pulls[i] * slope_at (self->survey, self->values, 1, i, k);
}

/* Steps from a net's extreme towards the corner that its slopes point to, with shorter steps after a failure.
 */
static void
climb (Sampler *self, guint net, bool high)
{
  const double *extreme = extreme_of (self, net, high);
  const double *record = high ? &self->survey->ranges[net].high : &self->survey->ranges[net].low;
  double share = 1;

  for (guint round = 0; round < 8 && share > 0.01 && self->work > 0; round++)
    {
      double before;
      bool moved = false;

      memcpy (self->point, extreme, self->n_inputs * sizeof (double));
      try_point (self);
      pull_back (self, net);
      before = *record;
      for (guint j = 0; j < self->n_inputs; j++)
        {
          double pull = self->pulls[self->circuit->inputs[j]];
          double end = (pull > 0) == high ? input_range (self, j).high : input_range (self, j).low;

          moved |= pull != 0 && end != self->point[j];
          self->point[j] = pull != 0 ? between (self->point[j], end, share) : self->point[j];
        }
      if (!moved)
        return;
      try_point (self);
      share /= *record == before ? 4 : 1;
    }
}

static bool
has_point (const Sampler *self, guint count, const double *input)
{
  for (guint p = 0; p < count; p++)
    {
      guint j = 0;

      while (j < self->n_inputs && gain_survey_values (self->survey, self->circuit->inputs[j])[p] == input[j])
        j++;
      if (j == self->n_inputs)
        return true;
    }
  return false;
}

static double
branches_apart (const Sampler *self, const guint *from)
{
  return self->values[from[GAIN_SELECT_NEGATIVE]] - self->values[from[GAIN_SELECT_OTHERWISE]];
}

/* Bisects from a random point towards the test's extreme on the other side, or its nearest to zero. Returns
 * the slope of the branches' difference in the test, there. */
static double
go_to_threshold (Sampler *self, const guint *from, guint index)
{
  g_autofree double *start = g_new (double, self->n_inputs + 1);
  guint test = from[GAIN_SELECT_TEST];
  GainInterval shares = { 0, 1 };
  double slope = 0;
  const double *end;
  bool negative;

  scatter (self, index + 1, THRESHOLD_POINTS + 2);
  memcpy (start, self->point, self->n_inputs * sizeof (double));
  negative = self->values[test] < 0;
  end = extreme_of (self, test, negative);

  for (guint round = 0; round < 30; round++)
    {
      double share = gain_interval_middle (shares);

      for (guint j = 0; j < self->n_inputs; j++)
        self->point[j] = between (start[j], end[j], share);
      gain_evaluate_exact (self->circuit, self->point, self->values);
      self->work -= 4.0 * self->circuit->n_nets + self->circuit->n_slots;
      if (round < 10 && fabs (self->values[test]) > 1e-6 * gain_range_width (self->survey->ranges[test]))
        slope = branches_apart (self, from) / self->values[test];
      *((self->values[test] < 0) == negative ? &shares.low : &shares.high) = share;
    }
  return isfinite (slope) ? slope : 0;
}

static bool
is_zero (const GainNetlist *circuit, guint net)
{
  return circuit->nets[net].kind == GAIN_CELL_CONST && circuit->nets[net].range.low == 0;
}

/* Finds out whether a select jumps. If it does not, the error at its threshold counts, and it gets points
 * there. Returns the number of points that are then taken. */
static guint
survey_select (Sampler *self, guint select, guint taken, guint room)
{
  GainSurvey *survey = self->survey;
  const guint *from = self->circuit->operands + self->circuit->nets[select].first;
  guint test = from[GAIN_SELECT_TEST];
  double size = gain_interval_peak (survey->ranges[from[GAIN_SELECT_NEGATIVE]])
                + gain_interval_peak (survey->ranges[from[GAIN_SELECT_OTHERWISE]]);

  for (guint side = 0; side < 2; side++)
    if (from[GAIN_SELECT_NEGATIVE + side] == test
        && is_zero (self->circuit, from[GAIN_SELECT_OTHERWISE - side]))
      return taken;

  for (guint k = 0; k < THRESHOLD_POINTS && (k == 0 || self->work > 0); k++)
    {
      double slope = go_to_threshold (self, from, k);
      double miss = fabs (self->values[test]) / gain_range_width (survey->ranges[test]);
      double gap = fabs (branches_apart (self, from));

      if (miss < 1e-2 && isfinite (gap) && gap > (1e-7 + 50 * miss) * size)
        gain_survey_mark_jump (survey, select, gap);
      else if (miss < 1e-6 && taken < room && !has_point (self, taken, self->point))
        {
          store_values (survey, taken, self->values);
          survey->thresholds[taken++] = (GainThreshold){ select, slope };
        }
    }
  return taken;
}

/* Later nets first: the outputs' extremes matter most. */
static guint
take_extremes (Sampler *self, guint taken, guint room)
{
  for (guint k = 2 * self->circuit->n_nets; k-- > 0 && taken < room;)
    if (!has_point (self, taken, extreme_of (self, k / 2, k % 2)))
      {
        gain_evaluate_exact (self->circuit, extreme_of (self, k / 2, k % 2), self->values);
        store_values (self->survey, taken++, self->values);
      }
  return taken;
}

static void
find_ranges (Sampler *self)
{
  const GainNetlist *circuit = self->circuit;
  double reserve = self->work / 3;

  for (guint i = 0; i < circuit->n_nets; i++)
    self->survey->ranges[i] = GAIN_INTERVAL_EMPTY;
  for (guint p = 0; p < 128; p++)
    scatter (self, p, 128);

  for (guint i = 0; i < circuit->n_nets; i++)
    if (gain_interval_is_empty (self->survey->ranges[i]))
      {
        /* It is undefined everywhere. */
        self->survey->ranges[i] = gain_interval_ball (1);
        memcpy (extreme_of (self, i, false), self->point, self->n_inputs * sizeof (double));
        memcpy (extreme_of (self, i, true), self->point, self->n_inputs * sizeof (double));
      }
  for (guint j = 0; j < self->n_inputs; j++)
    self->survey->ranges[circuit->inputs[j]] = input_range (self, j);

  for (guint k = 2 * circuit->n_nets; k-- > 0 && self->work > reserve;)
    if (circuit->nets[k / 2].n_operands > 0)
      climb (self, k / 2, k % 2);
}

GainSurvey *
gain_survey_new_sampled (const GainNetlist *circuit, const GainTarget *target, guint n_points, double work)
{
  g_autofree double *values = g_new (double, circuit->n_nets);
  g_autofree double *pulls = g_new (double, circuit->n_nets);
  g_autofree double *point = g_new0 (double, circuit->n_inputs + 1);
  g_autofree double *extremes = g_new0 (double, 2 * (gsize) circuit->n_nets * circuit->n_inputs + 1);
  GainSurvey *survey = gain_survey_alloc (circuit, target, n_points);
  Sampler self = { survey, circuit, circuit->n_inputs, { 1 }, work, values, pulls, point, extremes };
  guint taken = 0;

  find_ranges (&self);
  for (guint i = 0; i < circuit->n_nets; i++)
    if (circuit->nets[i].kind == GAIN_CELL_SELECT)
      taken = survey_select (&self, i, taken, n_points / 4);
  taken = take_extremes (&self, taken, n_points / 2);

  for (guint p = taken; p < n_points; p++)
    {
      scatter (&self, n_points - 1 - p, n_points - taken);
      store_values (survey, p, values);
    }
  for (guint p = 0; p < n_points; p++)
    store_slopes (survey, p);
  return survey;
}
