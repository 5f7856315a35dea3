#include "analysis/gain-rules-private.h"
#include "analysis/gain-seam-private.h"

enum
{
  NEGATIVE,
  OTHERWISE,
};

/* A select as the formula sees it, or as the fabric does. */
typedef struct
{
  GainInterval test;
  GainInterval branches[2]; /* each where it is taken */
  GainInterval whole[2];    /* each over the whole box */
  GainInterval apart;       /* negative − otherwise */
  GainInterval gap;         /* apart − slope · test */
} View;

typedef struct
{
  const GainEnclosed *test;
  const GainEnclosed *branches[2];
  double offset; /* on the test */
  double slope;
  View exact;
  View realized;
  GainInterval errors_apart;
} Select;

static GainInterval
side_of (GainInterval test, int side)
{
  if (side == NEGATIVE)
    return test.low < 0 ? (GainInterval){ test.low, gain_min (test.high, 0) } : GAIN_INTERVAL_EMPTY;
  return test.high >= 0 ? (GainInterval){ gain_max (test.low, 0), test.high } : GAIN_INTERVAL_EMPTY;
}

static bool
can_take (const View *view, int side)
{
  return !gain_interval_is_empty (side_of (view->test, side));
}

/* negative − otherwise, where the test lies in @test. */
static GainInterval
apart_where (const Select *self, const View *view, GainInterval test)
{
  return gain_interval_meet (gain_interval_add (gain_interval_scale (test, self->slope), view->gap),
                             view->apart);
}

/* An empty @part is a case that cannot occur. */
static void
include (GainInterval *hull, GainInterval part)
{
  if (!gain_interval_is_empty (part))
    *hull = gain_interval_hull (*hull, part);
}

static GainInterval
or_all (GainInterval interval)
{
  return gain_interval_is_empty (interval) ? GAIN_INTERVAL_ALL : interval;
}

static GainInterval
view_range (const Select *self, const View *view)
{
  GainInterval range = GAIN_INTERVAL_EMPTY;

  for (int side = NEGATIVE; side <= OTHERWISE; side++)
    if (can_take (view, side))
      {
        GainInterval apart = apart_where (self, view, side_of (view->test, side));
        GainInterval from_other =
            gain_interval_add (view->whole[!side], side == NEGATIVE ? apart : gain_interval_negate (apart));

        include (&range, gain_interval_meet (from_other, view->branches[side]));
      }
  return or_all (range);
}

/* A branch that is the test, or a multiple of it, is known better on the side where it is taken. */
static void
narrow_branch (Select *self, const GainEnclosure *enclosure, const guint *from, int side)
{
  guint branch = from[GAIN_SELECT_NEGATIVE + side];
  GainInterval exact = side_of (self->exact.test, side);
  GainInterval realized = side == NEGATIVE ? (GainInterval){ -INFINITY, self->offset }
                                           : (GainInterval){ -self->offset, INFINITY };

  realized = gain_interval_meet (realized, self->test->realized);
  if (gain_is_multiple_of (enclosure->circuit, branch, from[GAIN_SELECT_TEST]))
    {
      guint slot = enclosure->circuit->nets[branch].first;

      exact = gain_interval_scale (exact, enclosure->circuit->weights[slot]);
      realized = gain_interval_widen (gain_interval_scale (realized, enclosure->weights[slot]),
                                      gain_linear_own_error (enclosure, branch));
    }
  else if (branch != from[GAIN_SELECT_TEST])
    return;

  self->exact.branches[side] = gain_interval_meet (exact, self->exact.branches[side]);
  self->realized.branches[side] = gain_interval_meet (realized, self->realized.branches[side]);
}

static GainInterval
form_range (GainAffine *form)
{
  return gain_interval_meet (gain_affine_range (form), GAIN_INTERVAL_ALL);
}

static void
fit_seam (Select *self, GainEnclosure *enclosure, guint net)
{
  const GainAffine *test = &self->test->exact_form;
  GainAffine *exact = gain_enclosure_scratch (enclosure, 0, net);
  GainAffine *error = gain_enclosure_scratch (enclosure, 1, net);
  GainAffine *realized = gain_enclosure_scratch (enclosure, 2, net);

  for (int side = NEGATIVE; side <= OTHERWISE; side++)
    {
      gain_affine_add_scaled (exact, side == NEGATIVE ? 1 : -1, &self->branches[side]->exact_form);
      gain_affine_add_scaled (error, side == NEGATIVE ? 1 : -1, &self->branches[side]->error_form);
    }
  gain_affine_add_scaled (realized, 1, exact);
  gain_affine_add_scaled (realized, 1, error);
  self->exact.apart = gain_interval_meet (gain_affine_range (exact), self->exact.apart);
  self->errors_apart = gain_interval_meet (gain_affine_range (error), self->errors_apart);
  self->realized.apart = gain_interval_meet (gain_affine_range (realized), self->realized.apart);

  self->slope = gain_vector_dot (exact->coefficients, test->coefficients, test->length)
                / gain_vector_dot (test->coefficients, test->coefficients, test->length);
  /* The coefficients of a test that hardly varies are rounding errors, and no fit to them would repeat. */
  if (!isfinite (self->slope) || test->mass <= 0x1p-40 * fabs (test->center))
    self->slope = 0;

  gain_affine_add_scaled (exact, -self->slope, test);
  gain_affine_add_scaled (realized, -self->slope, test);
  gain_affine_add_scaled (realized, -self->slope, &self->test->error_form);
  self->exact.gap = form_range (exact);
  self->realized.gap = form_range (realized);
}

static View
view_new (GainInterval test, GainInterval negative, GainInterval otherwise)
{
  return (View){
    test, { negative, otherwise }, { negative, otherwise }, gain_interval_sub (negative, otherwise)
  };
}

static Select
select_new (GainEnclosure *enclosure, guint net)
{
  const guint *from = enclosure->circuit->operands + enclosure->circuit->nets[net].first;
  const GainEnclosed *test = &enclosure->nets[from[GAIN_SELECT_TEST]];
  const GainEnclosed *negative = &enclosure->nets[from[GAIN_SELECT_NEGATIVE]];
  const GainEnclosed *otherwise = &enclosure->nets[from[GAIN_SELECT_OTHERWISE]];
  double offset = enclosure->program->target->added_volts * enclosure->volt[from[GAIN_SELECT_TEST]]
                  * (1 + 8 * DBL_EPSILON);
  Select self = {
    .test = test,
    .branches = { negative, otherwise },
    .offset = offset,
    .exact = view_new (test->exact, negative->exact, otherwise->exact),
    .realized =
        view_new (gain_interval_widen (test->realized, offset), negative->realized, otherwise->realized),
    .errors_apart = gain_interval_sub (negative->error, otherwise->error),
  };

  if (enclosure->affine)
    fit_seam (&self, enclosure, net);
  else
    {
      GainSeam seam = gain_seam_from_wiring (enclosure, net);

      self.slope = seam.slope;
      self.exact.gap = seam.exact_gap;
      self.realized.gap = seam.realized_gap;
    }
  self.realized.gap = gain_interval_widen (self.realized.gap, gain_mul_up (fabs (self.slope), offset));
  narrow_branch (&self, enclosure, from, NEGATIVE);
  narrow_branch (&self, enclosure, from, OTHERWISE);
  return self;
}

/* The fabric takes one side, and the formula the other. */
typedef struct
{
  bool possible;
  double band;
  GainInterval exact_step; /* the branch that is taken less the right one */
  GainInterval realized_step;
} Flip;

static Flip
flip_to (const Select *self, int side)
{
  GainInterval test_error = side_of (gain_interval_widen (self->test->error, self->offset), side);
  GainInterval reach = gain_interval_hull (test_error, gain_interval_point (0));
  GainInterval exact = gain_interval_meet (side_of (self->exact.test, !side), gain_interval_negate (reach));
  GainInterval realized = gain_interval_meet (side_of (self->realized.test, side), reach);
  Flip flip = { 0 };

  if (gain_interval_is_empty (test_error) || gain_interval_is_empty (exact)
      || gain_interval_is_empty (realized))
    return flip;

  flip = (Flip){ true, gain_interval_peak (reach), apart_where (self, &self->exact, exact),
                 apart_where (self, &self->realized, realized) };
  if (side == OTHERWISE)
    {
      flip.exact_step = gain_interval_negate (flip.exact_step);
      flip.realized_step = gain_interval_negate (flip.realized_step);
    }
  return flip;
}

/* The hull of the error over the cases that can occur, given what it is on each branch. */
static GainInterval
error_over_cases (const Select *self, const Flip flips[2], const GainInterval on[2])
{
  GainInterval error = GAIN_INTERVAL_EMPTY;

  for (int side = NEGATIVE; side <= OTHERWISE; side++)
    {
      if (can_take (&self->exact, side) && can_take (&self->realized, side))
        include (&error, on[side]);
      if (flips[side].possible)
        include (&error, gain_interval_meet (gain_interval_add (on[side], flips[side].exact_step),
                                             gain_interval_add (on[!side], flips[side].realized_step)));
    }
  return error;
}

static void
form_exact (const Select *self, GainAffine *form)
{
  GainInterval test = self->exact.test;
  double share = test.high < 0 ? 1 : test.low >= 0 ? 0 : test.low / (test.low - test.high);
  GainInterval rest = GAIN_INTERVAL_EMPTY;

  /* So that 1 − share is exact. */
  share = isfinite (share) ? 1 - (1 - share) : 0.5;
  for (int side = NEGATIVE; side <= OTHERWISE; side++)
    {
      gain_affine_add_scaled (form, side == NEGATIVE ? share : 1 - share, &self->branches[side]->exact_form);
      if (can_take (&self->exact, side))
        include (&rest, gain_interval_scale (apart_where (self, &self->exact, side_of (test, side)),
                                             side == NEGATIVE ? 1 - share : -share));
    }
  gain_affine_add_interval (form, or_all (rest));
}

static void
form_error (const Select *self, const Flip flips[2], GainAffine *form)
{
  bool negative = can_take (&self->exact, NEGATIVE) || can_take (&self->realized, NEGATIVE);
  bool otherwise = can_take (&self->exact, OTHERWISE) || can_take (&self->realized, OTHERWISE);
  double share = !otherwise ? 1 : !negative ? 0 : 0.5;
  GainInterval on[] = { gain_interval_scale (self->errors_apart, 1 - share),
                        gain_interval_scale (self->errors_apart, -share) };
  GainInterval rest = error_over_cases (self, flips, on);

  gain_affine_add_scaled (form, share, &self->branches[NEGATIVE]->error_form);
  gain_affine_add_scaled (form, 1 - share, &self->branches[OTHERWISE]->error_form);
  if (!gain_interval_is_empty (rest))
    gain_affine_add_interval (form, rest);
}

void
gain_enclose_select (GainEnclosure *self, guint net)
{
  GainEnclosed *out = &self->nets[net];
  Select select = select_new (self, net);
  Flip flips[] = { flip_to (&select, NEGATIVE), flip_to (&select, OTHERWISE) };
  GainInterval on[] = { select.branches[NEGATIVE]->error, select.branches[OTHERWISE]->error };

  out->band = gain_max (flips[NEGATIVE].band, flips[OTHERWISE].band);
  if (self->never_flips != NULL && self->never_flips[net])
    flips[NEGATIVE].possible = flips[OTHERWISE].possible = false;

  out->exact = view_range (&select, &select.exact);
  out->realized = view_range (&select, &select.realized);
  out->error = error_over_cases (&select, flips, on);
  if (gain_interval_is_empty (out->error))
    {
      /* Every input of the box flips, and flips were left out. */
      self->vacuous = true;
      out->error = GAIN_INTERVAL_ALL;
      out->error_form.slack = INFINITY;
    }
  if (self->affine)
    {
      form_exact (&select, &out->exact_form);
      form_error (&select, flips, &out->error_form);
    }
}
