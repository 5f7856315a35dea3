#include "analysis/gain-course-private.h"

#include "model/gain-budget-private.h"
#include "numeric/gain-random-private.h"

#include <glib/gi18n-lib.h>

/* Of nets times parameters: a run carries each net's derivative in each. */
#define MAX_TANGENTS 2000000
#define MAX_PATHS 40
/* With more inputs than this, only those corners are tried to which the derivatives point. */
#define FEW_INPUTS 3
/* What the first paths may take, beyond three. */
#define FIRST_WORK 3e8
/* A peak between the corners is climbed if it is this much above theirs. */
#define BULGE 1.02

typedef struct
{
  GainCourse *course;
  double *where; /* by input, from 0 to 1 across its range */
  double work;   /* that is left */
  GCancellable *cancellable;
  GError *error;
} Scout;

static bool
has_path (const GainCourse *self, const double *inputs)
{
  for (guint k = 0; k < self->paths->len; k++)
    {
      guint j = 0;

      while (j < self->netlist->n_inputs && gain_course_path (self, k)->inputs[j] == inputs[j])
        j++;
      if (j == self->netlist->n_inputs)
        return true;
    }
  return false;
}

static void
take_path (GainCourse *self, GainPath *path)
{
  g_ptr_array_add (self->paths, path);
  for (gsize i = 0; i < self->netlist->n_nets; i++)
    {
      self->ranges[i] = gain_interval_hull (self->ranges[i], path->ranges[i]);
      if (!gain_interval_is_empty (path->ranges[i]))
        self->scales[i] = gain_max (gain_interval_peak (path->ranges[i]), self->scales[i]);
      if (path->extremes[2 * i].value < gain_course_path (self, self->holders[2 * i])->extremes[2 * i].value)
        self->holders[2 * i] = self->paths->len - 1;
      if (path->extremes[2 * i + 1].value
          > gain_course_path (self, self->holders[2 * i + 1])->extremes[2 * i + 1].value)
        self->holders[2 * i + 1] = self->paths->len - 1;
    }
}

static double *
place_inputs (const GainNetlist *netlist, const double *where)
{
  double *inputs = g_new0 (double, netlist->n_inputs + 1);

  for (guint j = 0; j < netlist->n_inputs; j++)
    {
      GainInterval range = netlist->nets[netlist->inputs[j]].range;

      inputs[j] = CLAMP ((1 - where[j]) * range.low + where[j] * range.high, range.low, range.high);
    }
  return inputs;
}

static bool
can_visit (const Scout *self)
{
  return self->error == NULL && self->course->paths->len < MAX_PATHS
         && (self->work > 0 || self->course->paths->len < 3);
}

/* The scales of other inputs may make what only chatters look as if it ran away. */
static void
explain_failure (Scout *self, const double *inputs)
{
  g_autoptr (GError) error = NULL;
  guint n_steps;

  if (self->error->domain == GAIN_ERROR)
    g_free (gain_find_scales (self->course->netlist, inputs, &n_steps, &error));
  if (error != NULL)
    {
      g_error_free (self->error);
      self->error = g_steal_pointer (&error);
    }
}

static void
visit (Scout *self)
{
  GainCourse *course = self->course;
  g_autofree double *inputs = place_inputs (course->netlist, self->where);
  GainPath *path;

  if (!can_visit (self) || has_path (course, inputs))
    return;
  path = gain_path_new (course->netlist, inputs, course->scales, course->tolerance, self->cancellable,
                        &self->error);
  if (path == NULL)
    {
      explain_failure (self, inputs);
      return;
    }
  self->work -= path->work;
  take_path (course, path);
}

static void
visit_diagonal (Scout *self, double where)
{
  for (guint j = 0; j < self->course->netlist->n_inputs; j++)
    self->where[j] = where;
  visit (self);
}

static void
visit_all_corners (Scout *self)
{
  guint n_inputs = self->course->netlist->n_inputs;

  for (guint corner = 0; corner < 1U << n_inputs; corner++)
    {
      for (guint j = 0; j < n_inputs; j++)
        self->where[j] = corner >> j & 1;
      visit (self);
    }
}

/* For each extreme of each net, the corner that the path which holds it points to. */
static void
visit_steep_corners (Scout *self)
{
  const GainCourse *course = self->course;
  const GainNetlist *netlist = course->netlist;

  for (gsize k = 2 * (gsize) netlist->n_nets; k-- > 0 && can_visit (self);)
    {
      const double *pulls = gain_course_path (course, course->holders[k])->extremes[k].pulls;

      for (guint j = 0; j < netlist->n_inputs; j++)
        self->where[j] = (pulls[gain_net_parameter (netlist, netlist->inputs[j])] >= 0) == (k % 2 == 1);
      if (netlist->nets[k / 2].n_operands > 0)
        visit (self);
    }
}

static double
locate (const GainNetlist *netlist, const GainPath *path, guint input)
{
  GainInterval range = netlist->nets[netlist->inputs[input]].range;

  return range.high > range.low ? (path->inputs[input] / 2 - range.low / 2) / (range.high / 2 - range.low / 2)
                                : 0;
}

static bool
is_corner (const GainNetlist *netlist, const GainPath *path)
{
  for (guint j = 0; j < netlist->n_inputs; j++)
    if (locate (netlist, path, j) != 0 && locate (netlist, path, j) != 1)
      return false;
  return true;
}

/* The path between the corners on which @net peaks well above them, as at a resonance; or NULL. */
static const GainPath *
find_bulge (const GainCourse *self, guint net)
{
  const GainPath *highest = NULL;
  double peaks[2] = { 0, 0 }; /* between the corners, and at them */

  for (guint k = 0; k < self->paths->len; k++)
    {
      const GainPath *path = gain_course_path (self, k);
      bool corner = is_corner (self->netlist, path);

      if (!corner && gain_interval_peak (path->ranges[net]) > peaks[0])
        highest = path;
      peaks[corner] = gain_max (gain_interval_peak (path->ranges[net]), peaks[corner]);
    }
  return peaks[0] > BULGE * peaks[1] ? highest : NULL;
}

/* Tries both sides of each bulge, ever nearer. */
static void
climb_bulges (Scout *self, double reach, guint n_rounds)
{
  const GainNetlist *netlist = self->course->netlist;

  for (guint round = 0; round < n_rounds; round++)
    for (guint i = 0; i < netlist->n_nets && can_visit (self); i++)
      {
        const GainPath *bulge = find_bulge (self->course, i);

        for (guint k = 0; bulge != NULL && k < 2 * MIN (netlist->n_inputs, FEW_INPUTS); k++)
          {
            guint moved = (k / 2 + round * FEW_INPUTS) % netlist->n_inputs;

            /* Rounded, so that a place which two routes reach is one place. */
            for (guint j = 0; j < netlist->n_inputs; j++)
              self->where[j] = nearbyint (locate (netlist, bulge, j) * 0x1p20) * 0x1p-20;
            self->where[moved] += ldexp (k % 2 == 0 ? reach : -reach, -(int) round);
            visit (self);
          }
      }
}

/* Whether the centre may do what no corner does. @peaks are its own, up to the horizon. */
static bool
centre_matters (const GainCourse *self, const double *peaks)
{
  for (guint i = 0; i < self->netlist->n_nets; i++)
    if (peaks[i] > BULGE * gain_interval_peak (self->ranges[i]))
      return true;
  return self->netlist->run.horizon < self->netlist->run.duration;
}

/* Linear equations have their extremes at corners, and the derivatives say at which. */
static void
scout_first (Scout *self, double resolution)
{
  GainCourse *course = self->course;
  const GainNetlist *netlist = course->netlist;
  g_autofree double *centre = NULL;
  g_autofree double *peaks = NULL;
  guint n_steps;

  for (guint j = 0; j < netlist->n_inputs; j++)
    self->where[j] = 0.5;
  centre = place_inputs (netlist, self->where);
  if ((peaks = gain_find_scales (netlist, centre, &n_steps, &self->error)) == NULL)
    return;
  memcpy (course->scales, peaks, netlist->n_nets * sizeof (double));
  course->tolerance = CLAMP (resolution / MAX (n_steps, 100), 1e-11, 2e-6);

  visit_diagonal (self, 1);
  visit_diagonal (self, 0);
  if (netlist->n_inputs > FEW_INPUTS || gain_netlist_is_linear (netlist))
    visit_steep_corners (self);
  else
    visit_all_corners (self);
  if (gain_netlist_is_linear (netlist) || self->error != NULL)
    return;
  if (centre_matters (course, peaks) || netlist->n_inputs > FEW_INPUTS)
    visit_diagonal (self, 0.5);
  climb_bulges (self, 0.25, 4);
}

static void
find_units (GainCourse *self)
{
  for (guint o = 0; o < self->netlist->n_outputs; o++)
    {
      GainInterval span = gain_interval_point (0);
      double tolerance = self->netlist->outputs[o].tolerance;

      for (guint k = 0; k < self->paths->len; k++)
        span = gain_interval_hull (k > 0 ? span : GAIN_INTERVAL_EMPTY, gain_course_path (self, k)->spans[o]);
      self->widths[o] = gain_range_width (gain_interval_is_empty (span) ? gain_interval_point (0) : span);
      /* Errors are divided by it, and a subnormal number has no finite reciprocal. */
      self->units[o] = gain_max (tolerance > 0 ? tolerance : self->widths[o], GAIN_TINY);
    }
}

static bool
fits (const GainNetlist *netlist, GError **error)
{
  if ((double) netlist->n_nets * (double) gain_n_parameters (netlist) <= MAX_TANGENTS)
    return true;
  g_set_error (error, GAIN_ERROR, GAIN_ERROR_UNSUPPORTED,
               _ ("these differential equations are too large: their %u nets times their %.0f nets, terms "
                  "and initial values may be at most %d"),
               netlist->n_nets, (double) gain_n_parameters (netlist), MAX_TANGENTS);
  return false;
}

static bool
finish (Scout *self, GError **error)
{
  g_free (self->where);
  if (self->error != NULL)
    g_propagate_error (error, self->error);
  return self->error == NULL;
}

static void
free_path (gpointer path)
{
  gain_path_free (path);
}

GainCourse *
gain_course_new (const GainNetlist *netlist, double resolution, GCancellable *cancellable, GError **error)
{
  g_autoptr (GainCourse) self = NULL;
  Scout scout;

  if (!gain_flow_is_available (error) || !fits (netlist, error))
    return NULL;
  self = g_new (GainCourse, 1);
  *self = (GainCourse){ netlist,
                        gain_n_parameters (netlist),
                        g_new0 (double, netlist->n_nets),
                        g_ptr_array_new_with_free_func (free_path),
                        g_new (GainInterval, netlist->n_nets),
                        g_new0 (guint, 2 * (gsize) netlist->n_nets),
                        g_new0 (double, netlist->n_outputs),
                        g_new0 (double, netlist->n_outputs) };
  for (guint i = 0; i < netlist->n_nets; i++)
    self->ranges[i] = GAIN_INTERVAL_EMPTY;

  scout = (Scout){ self, g_new0 (double, netlist->n_inputs + 1), FIRST_WORK, cancellable };
  scout_first (&scout, resolution);
  if (!finish (&scout, error))
    return NULL;
  find_units (self);
  return g_steal_pointer (&self);
}

bool
gain_course_deepen (GainCourse *self, double work, GCancellable *cancellable, GError **error)
{
  guint n_inputs = self->netlist->n_inputs;
  Scout scout = { self, g_new0 (double, n_inputs + 1), work, cancellable };
  GainRandom random = { 1 };

  visit_diagonal (&scout, 0.5);
  if (n_inputs > FEW_INPUTS)
    visit_steep_corners (&scout);
  else
    visit_all_corners (&scout);
  /* Each input takes every eighth of its range once, in an order of its own. */
  for (guint k = 0; k < 8; k++)
    {
      for (guint j = 0; j < n_inputs; j++)
        scout.where[j] = ((k * (2 * j + 1) + j) % 8 + 0.5) / 8;
      visit (&scout);
    }
  for (guint k = 0; k < 8 && n_inputs > FEW_INPUTS; k++)
    {
      for (guint j = 0; j < n_inputs; j++)
        scout.where[j] = gain_random_below (&random, 2);
      visit (&scout);
    }
  climb_bulges (&scout, 1 / 16.0, 5);
  return finish (&scout, error);
}

void
gain_course_free (GainCourse *self)
{
  g_ptr_array_unref (self->paths);
  g_free (self->scales);
  g_free (self->ranges);
  g_free (self->holders);
  g_free (self->widths);
  g_free (self->units);
  g_free (self);
}
