/* The rule of the select. Its "gap" is the negative branch less the other one. */
#include "check/gain-check-pass-private.h"

/* One from forms, one from the branches, and one for each branch that the test reads. */
#define MAX_LINES 4

/* The formula and the fabric each choose a branch by their own test. */
typedef enum
{
  EXACT,
  REALIZED,
  N_VIEWS,
} View;

/* In each view, the gap lies in slope · test + rest. */
typedef struct
{
  double slope;
  GainInterval rest[N_VIEWS];
} Line;

typedef struct
{
  GainCheckPass *pass;
  guint net;
  guint test;
  guint negative;
  guint otherwise;
  double test_added;          /* the select's own error, in the test's units */
  GainInterval seen[N_VIEWS]; /* the test, with that error */
  GainInterval gap[N_VIEWS];
  GainInterval error_gap;
  guint n_lines;
  Line lines[MAX_LINES];
} Select;

/* A branch as factor · test + rest. */
typedef struct
{
  GainInterval factor;
  GainInterval rest;
} Multiple;

static GainInterval
range_of (const Select *self, guint net, View view)
{
  return view == EXACT ? self->pass->nets[net].exact : self->pass->nets[net].realized;
}

static GainInterval
weight_of (const Select *self, guint net, guint slot, View view)
{
  const GainProgram *program = self->pass->program;

  return gain_interval_point (view == EXACT ? program->circuit->weights[slot]
                                            : gain_program_realized_weight (program, net, slot));
}

static GainInterval
own_error_of (const Select *self, guint net, View view)
{
  return gain_interval_ball (view == EXACT ? 0 : self->pass->nets[net].own_error);
}

static bool
scales_test (const Select *self, guint branch)
{
  const GainNetlist *circuit = self->pass->program->circuit;
  const GainNet *cell = &circuit->nets[branch];

  return gain_cell_is_linear (cell->kind) && cell->n_operands == 1
         && circuit->operands[cell->first] == self->test;
}

static Multiple
as_multiple (const Select *self, guint branch, View view)
{
  guint slot = self->pass->program->circuit->nets[branch].first;

  if (branch == self->test)
    return (Multiple){ .factor = gain_interval_point (1) };
  if (scales_test (self, branch))
    return (Multiple){ weight_of (self, branch, slot, view), own_error_of (self, branch, view) };
  return (Multiple){ .rest = range_of (self, branch, view) };
}

/* The rests of @line are against the test's net, and not yet against the test as the fabric sees it. */
static void
add_line (Select *self, Line line)
{
  line.rest[REALIZED] =
      gain_interval_widen (line.rest[REALIZED], gain_mul_up (fabs (line.slope), self->test_added));
  if (isfinite (line.slope))
    self->lines[self->n_lines++] = line;
}

/* As in abs and relu, whose branches are multiples of the test. */
static void
add_line_from_branches (Select *self)
{
  Line line = { as_multiple (self, self->negative, EXACT).factor.low
                - as_multiple (self, self->otherwise, EXACT).factor.low };

  for (View view = EXACT; view < N_VIEWS; view++)
    {
      Multiple negative = as_multiple (self, self->negative, view);
      Multiple otherwise = as_multiple (self, self->otherwise, view);
      GainInterval factor = gain_interval_sub (gain_interval_sub (negative.factor, otherwise.factor),
                                               gain_interval_point (line.slope));

      line.rest[view] = gain_interval_add (gain_interval_mul (factor, range_of (self, self->test, view)),
                                           gain_interval_sub (negative.rest, otherwise.rest));
    }
  add_line (self, line);
}

/* Adds to @sum what was collected on @net, and leaves zero there. */
static GainInterval
add_collected (const Select *self, GainInterval sum, guint net, View view)
{
  GainInterval factor = self->pass->collected[net];

  self->pass->collected[net] = gain_interval_point (0);
  return gain_interval_add (sum, gain_interval_mul (factor, range_of (self, net, view)));
}

/* The gap less @slope times a linear test, with like terms collected. */
static GainInterval
rest_of_terms (const Select *self, double slope, View view)
{
  const GainNetlist *circuit = self->pass->program->circuit;
  const GainNet *test = &circuit->nets[self->test];
  GainInterval *collected = self->pass->collected;
  GainInterval rest = gain_interval_scale (own_error_of (self, self->test, view), slope);

  collected[self->negative] = gain_interval_point (1);
  collected[self->otherwise] = gain_interval_point (self->negative == self->otherwise ? 0 : -1);
  for (guint slot = test->first; slot < test->first + test->n_operands; slot++)
    {
      GainInterval *factor = &collected[circuit->operands[slot]];

      *factor =
          gain_interval_sub (*factor, gain_interval_scale (weight_of (self, self->test, slot, view), slope));
    }

  for (guint k = 0; k < test->n_operands; k++)
    rest = add_collected (self, rest, gain_net_operand (circuit, test, k), view);
  return add_collected (self, add_collected (self, rest, self->negative, view), self->otherwise, view);
}

/* As in min and max, whose test is the difference of the branches. The gap has @sign times @branch. */
static void
add_line_from_test (Select *self, guint branch, double sign)
{
  const GainNetlist *circuit = self->pass->program->circuit;
  const GainNet *test = &circuit->nets[self->test];
  double weight = 0;
  double slope;

  if (!gain_cell_is_linear (test->kind))
    return;
  for (guint slot = test->first; slot < test->first + test->n_operands; slot++)
    if (circuit->operands[slot] == branch)
      weight += circuit->weights[slot];

  slope = sign / weight;
  if (isfinite (slope))
    add_line (self,
              (Line){ slope, { rest_of_terms (self, slope, EXACT), rest_of_terms (self, slope, REALIZED) } });
}

static void
add_gap (const Select *self, GainCheckForm *sum, const GainCheckForm *forms)
{
  gain_check_form_add (sum, 1, &forms[self->negative]);
  gain_check_form_add (sum, -1, &forms[self->otherwise]);
}

static void
add_line_from_forms (Select *self)
{
  const GainCheckForm *exact = self->pass->exact_forms;
  const GainCheckForm *error = self->pass->error_forms;
  GainCheckForm *form = gain_check_pass_scratch (self->pass, self->net);
  Line line;

  add_gap (self, form, error);
  self->error_gap = gain_check_cut (self->error_gap, gain_check_form_range (form));
  add_gap (self, form, exact);
  self->gap[REALIZED] = gain_check_cut (self->gap[REALIZED], gain_check_form_range (form));

  form = gain_check_pass_scratch (self->pass, self->net);
  add_gap (self, form, exact);
  self->gap[EXACT] = gain_check_cut (self->gap[EXACT], gain_check_form_range (form));

  line.slope = gain_check_form_fit (form, &exact[self->test]);
  gain_check_form_add (form, -line.slope, &exact[self->test]);
  line.rest[EXACT] = gain_check_form_range (form);
  add_gap (self, form, error);
  gain_check_form_add (form, -line.slope, &error[self->test]);
  line.rest[REALIZED] = gain_check_form_range (form);
  add_line (self, line);
}

/* The gap while the test is in @test. It is empty if that cannot be. */
static GainInterval
gap_at (const Select *self, GainInterval test, View view, GainInterval known)
{
  for (const Line *line = self->lines; line < self->lines + self->n_lines; line++)
    known = gain_interval_meet (gain_interval_add (gain_interval_scale (test, line->slope), line->rest[view]),
                                known);
  return known;
}

static bool
can_take (const Select *self, View view, bool negative)
{
  return negative ? self->seen[view].low < 0 : self->seen[view].high >= 0;
}

static GainInterval
seen_on_side (const Select *self, View view, bool negative)
{
  return gain_interval_meet (self->seen[view],
                             negative ? (GainInterval){ -INFINITY, 0 } : (GainInterval){ 0, INFINITY });
}

/* The branch that is taken on one side, less the other one. */
static GainInterval
lead_on_side (const Select *self, View view, bool negative)
{
  GainInterval gap;

  if (!can_take (self, view, negative))
    return GAIN_INTERVAL_EMPTY;
  gap = gap_at (self, seen_on_side (self, view, negative), view, self->gap[view]);
  return negative ? gap : gain_interval_negate (gap);
}

/* What its own side of the test says of a branch that is a multiple of the test. */
static GainInterval
branch_from_test (const Select *self, guint branch, View view, bool negative)
{
  GainInterval test =
      gain_interval_widen (seen_on_side (self, view, negative), view == EXACT ? 0 : self->test_added);
  GainInterval term;

  test = gain_check_cut (test, range_of (self, self->test, view));
  if (branch == self->test)
    return test;
  if (!scales_test (self, branch))
    return GAIN_INTERVAL_ALL;

  term = gain_interval_mul (as_multiple (self, branch, view).factor, test);
  if (view == EXACT)
    return term;
  return gain_interval_widen (gain_check_pass_mismatch (self->pass, term),
                              gain_check_pass_added (self->pass, branch));
}

static GainInterval
join (GainInterval cases, GainInterval one_more)
{
  return gain_interval_is_empty (one_more) ? cases : gain_interval_hull (cases, one_more);
}

static GainInterval
value_on_side (const Select *self, View view, bool negative)
{
  guint taken = negative ? self->negative : self->otherwise;
  guint other = negative ? self->otherwise : self->negative;
  GainInterval lead = lead_on_side (self, view, negative);
  GainInterval value;

  if (gain_interval_is_empty (lead))
    return GAIN_INTERVAL_EMPTY;
  value = gain_interval_meet (gain_interval_add (range_of (self, other, view), lead),
                              range_of (self, taken, view));
  return gain_interval_meet (branch_from_test (self, taken, view, negative), value);
}

static GainInterval
value (const Select *self, View view)
{
  GainInterval sides = join (GAIN_INTERVAL_EMPTY, value_on_side (self, view, true));

  sides = join (sides, value_on_side (self, view, false));
  return gain_check_cut (
      gain_interval_hull (range_of (self, self->negative, view), range_of (self, self->otherwise, view)),
      sides);
}

/* The test where the fabric takes the branch that @negative says, and the formula takes the other. */
static GainInterval
flip_test (const Select *self, View view, bool negative)
{
  GainInterval miss = gain_interval_widen (self->pass->nets[self->test].error, self->test_added);
  GainInterval band = negative ? (GainInterval){ miss.low, 0 } : (GainInterval){ 0, miss.high };

  if (!(band.low < band.high) || !can_take (self, REALIZED, negative) || !can_take (self, EXACT, !negative))
    return GAIN_INTERVAL_EMPTY;
  return gain_interval_meet (self->seen[view], view == EXACT ? gain_interval_negate (band) : band);
}

static double
flip_band (const Select *self, bool negative)
{
  GainInterval test = flip_test (self, EXACT, negative);

  if (gain_interval_is_empty (test) || gain_interval_is_empty (flip_test (self, REALIZED, negative)))
    return 0;
  return gain_interval_peak (test);
}

static GainInterval
flip_error (const Select *self, bool negative, GainInterval negative_error, GainInterval otherwise_error)
{
  GainInterval gaps[N_VIEWS];

  for (View view = EXACT; view < N_VIEWS; view++)
    {
      GainInterval test = flip_test (self, view, negative);

      if (gain_interval_is_empty (test))
        return GAIN_INTERVAL_EMPTY;
      gaps[view] = gap_at (self, test, view, self->pass->keen ? self->gap[view] : GAIN_INTERVAL_ALL);
      if (gain_interval_is_empty (gaps[view]))
        return GAIN_INTERVAL_EMPTY;
    }

  if (negative)
    return gain_interval_meet (gain_interval_add (negative_error, gaps[EXACT]),
                               gain_interval_add (otherwise_error, gaps[REALIZED]));
  return gain_interval_meet (gain_interval_sub (otherwise_error, gaps[EXACT]),
                             gain_interval_sub (negative_error, gaps[REALIZED]));
}

static bool
is_steadied (const Select *self)
{
  return self->pass->steadied != NULL && self->pass->steadied[self->net];
}

/* The hull of the cases that can occur, given the branches' errors; or those less any one quantity. */
static GainInterval
error_cases (const Select *self, GainInterval negative_error, GainInterval otherwise_error)
{
  GainInterval cases = GAIN_INTERVAL_EMPTY;

  if (can_take (self, EXACT, true) && can_take (self, REALIZED, true))
    cases = join (cases, negative_error);
  if (can_take (self, EXACT, false) && can_take (self, REALIZED, false))
    cases = join (cases, otherwise_error);
  if (!is_steadied (self))
    {
      cases = join (cases, flip_error (self, true, negative_error, otherwise_error));
      cases = join (cases, flip_error (self, false, negative_error, otherwise_error));
    }
  return cases;
}

/* Adds @share of the negative branch, what is left of the other, and @rest. 1 − @share has to be exact. */
static void
blend (const Select *self, GainCheckForm *forms, double share, GainInterval rest)
{
  gain_check_form_add (&forms[self->net], share, &forms[self->negative]);
  gain_check_form_add (&forms[self->net], 1 - share, &forms[self->otherwise]);
  gain_check_form_add_interval (&forms[self->net], gain_interval_is_empty (rest) ? GAIN_INTERVAL_ALL : rest);
}

static void
form_exact (const Select *self)
{
  GainInterval test = self->seen[EXACT];
  GainInterval below = lead_on_side (self, EXACT, true);
  GainInterval above = lead_on_side (self, EXACT, false);
  GainInterval rest = GAIN_INTERVAL_EMPTY;
  double share = test.low >= 0 ? 0 : 1 - gain_min (gain_max (test.high, 0) / (test.high - test.low), 1);

  if (test.high < 0)
    share = 1;
  if (!gain_interval_is_empty (below))
    rest = join (rest, gain_interval_scale (below, 1 - share));
  if (!gain_interval_is_empty (above))
    rest = join (rest, gain_interval_scale (above, share));
  blend (self, self->pass->exact_forms, share, rest);
}

static void
form_error (const Select *self)
{
  double share = 0.5;

  if (!can_take (self, EXACT, false) && !can_take (self, REALIZED, false))
    share = 1;
  else if (!can_take (self, EXACT, true) && !can_take (self, REALIZED, true))
    share = 0;

  blend (self, self->pass->error_forms, share,
         error_cases (self, gain_interval_scale (self->error_gap, 1 - share),
                      gain_interval_scale (self->error_gap, -share)));
}

static Select
select_start (GainCheckPass *pass, guint net)
{
  const guint *from = pass->program->circuit->operands + pass->program->circuit->nets[net].first;
  Select self = { pass, net, from[GAIN_SELECT_TEST], from[GAIN_SELECT_NEGATIVE],
                  from[GAIN_SELECT_OTHERWISE] };

  self.test_added = gain_check_pass_added (pass, self.test);
  self.seen[EXACT] = pass->nets[self.test].exact;
  self.seen[REALIZED] = gain_interval_widen (pass->nets[self.test].realized, self.test_added);
  self.error_gap = gain_interval_sub (pass->nets[self.negative].error, pass->nets[self.otherwise].error);
  for (View view = EXACT; view < N_VIEWS; view++)
    self.gap[view] =
        gain_interval_sub (range_of (&self, self.negative, view), range_of (&self, self.otherwise, view));

  if (pass->affine)
    add_line_from_forms (&self);
  if (pass->keen)
    {
      add_line_from_branches (&self);
      add_line_from_test (&self, self.negative, 1);
      add_line_from_test (&self, self.otherwise, -1);
    }
  return self;
}

void
gain_check_enclose_select (GainCheckPass *self, guint net)
{
  Select select = select_start (self, net);
  const GainCheckNet *negative = &self->nets[select.negative];
  const GainCheckNet *otherwise = &self->nets[select.otherwise];
  GainInterval error = error_cases (&select, negative->error, otherwise->error);

  self->vacuous = is_steadied (&select) && gain_interval_is_empty (error);
  self->nets[net] = (GainCheckNet){
    .exact = value (&select, EXACT),
    .realized = value (&select, REALIZED),
    .error = gain_check_cut (GAIN_INTERVAL_ALL, error),
    .band = gain_max (flip_band (&select, true), flip_band (&select, false)),
    .on_dac_grid = negative->on_dac_grid && otherwise->on_dac_grid,
  };
  if (self->affine)
    {
      form_exact (&select);
      form_error (&select);
    }
}
