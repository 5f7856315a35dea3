/* The rules of all cells but the select. */
#include "check/gain-check-pass-private.h"

static guint
operand (const GainCheckPass *self, guint net, guint k)
{
  const GainNetlist *circuit = self->program->circuit;

  return gain_net_operand (circuit, &circuit->nets[net], k);
}

static double
dac_value (const GainCheckPass *self, guint net, double code)
{
  return ldexp (code * self->program->target->dac_step_volts, -self->program->scale_log2[net]);
}

void
gain_check_enclose_input (GainCheckPass *self, guint net, GainCheckSide side)
{
  GainCheckNet *out = &self->nets[net];
  double half_step = dac_value (self, net, 0.5);

  out->on_dac_grid = true;
  out->exact =
      gain_interval_add (side.values, gain_interval_point (gain_check_input_shift (self->program, net)));
  out->realized =
      (GainInterval){ dac_value (self, net, side.low_code), dac_value (self, net, side.high_code) };

  /* Where the DAC clamps it loses more than half a step, and most at the ends of the range. */
  out->error.low = gain_min (-half_step, gain_add_down (out->realized.high, -out->exact.high));
  out->error.high = gain_max (half_step, gain_add_up (out->realized.low, -out->exact.low));
  if (!self->affine)
    return;

  gain_check_form_add_interval (&self->exact_forms[net], out->exact);
  gain_check_pass_finish_exact (self, net);
  if (side.low_code == side.high_code)
    {
      gain_check_form_add_interval (&self->error_forms[net], out->realized);
      gain_check_form_add (&self->error_forms[net], -1, &self->exact_forms[net]);
    }
  else
    gain_check_form_add_interval (&self->error_forms[net], out->error);
}

void
gain_check_enclose_const (GainCheckPass *self, guint net)
{
  GainCheckNet *out = &self->nets[net];

  out->on_dac_grid = true;
  out->exact = self->program->circuit->nets[net].range;
  out->realized = gain_interval_point (dac_value (self, net, self->program->level_codes[net]));
  out->error = gain_interval_sub (out->realized, out->exact);
  if (!self->affine)
    return;

  gain_check_form_add_interval (&self->exact_forms[net], out->exact);
  gain_check_form_add_interval (&self->error_forms[net], out->error);
}

void
gain_check_enclose_linear (GainCheckPass *self, guint net)
{
  const GainNetlist *circuit = self->program->circuit;
  const GainNet *cell = &circuit->nets[net];
  double added = gain_check_pass_added (self, net);
  double term_peaks = 0;
  GainCheckNet out = { 0 };

  for (guint slot = cell->first; slot < cell->first + cell->n_operands; slot++)
    {
      guint from = circuit->operands[slot];
      const GainCheckNet *in = &self->nets[from];
      double ideal = circuit->weights[slot];
      double realized = gain_program_realized_weight (self->program, net, slot);
      GainInterval miss = gain_interval_sub (gain_interval_point (realized), gain_interval_point (ideal));
      GainInterval term = gain_interval_scale (in->realized, realized);

      term_peaks = gain_add_up (term_peaks, gain_interval_peak (term));
      out.exact = gain_interval_add (out.exact, gain_interval_scale (in->exact, ideal));
      out.realized =
          gain_interval_add (out.realized, self->keen ? gain_check_pass_mismatch (self, term) : term);
      out.error = gain_interval_add (out.error, gain_interval_scale (in->error, realized));
      out.error = gain_interval_add (out.error, gain_interval_mul (miss, in->exact));
      if (!self->affine)
        continue;

      gain_check_form_add (&self->exact_forms[net], ideal, &self->exact_forms[from]);
      gain_check_form_add (&self->error_forms[net], realized, &self->error_forms[from]);
      gain_check_form_add_scaled (&self->error_forms[net], miss, &self->exact_forms[from], in->exact);
    }

  out.own_error = gain_add_up (added, gain_mul_up (self->program->target->gain_error, term_peaks));
  out.realized = gain_interval_widen (out.realized, self->keen ? added : out.own_error);
  out.error = gain_interval_widen (out.error, out.own_error);
  self->nets[net] = out;
  if (self->affine)
    gain_check_form_add_interval (&self->error_forms[net], gain_interval_ball (out.own_error));
}

static void
add_own_error (GainCheckPass *self, guint net)
{
  GainCheckNet *out = &self->nets[net];
  double added = gain_check_pass_added (self, net);
  double mismatch = gain_mul_up (self->program->target->gain_error, gain_interval_peak (out->realized));
  GainInterval own = gain_interval_ball (gain_add_up (added, mismatch));

  out->realized = gain_interval_widen (gain_check_pass_mismatch (self, out->realized), added);
  out->error = gain_interval_add (out->error, own);
  if (self->affine)
    gain_check_form_add_interval (&self->error_forms[net], own);
}

/* Adds m_a · d_b to the error of @net, where m is midway between the exact and the realized value. */
static void
add_cross_term (GainCheckPass *self, guint net, guint a, guint b)
{
  GainCheckNet *out = &self->nets[net];
  GainInterval midway =
      gain_interval_scale (gain_interval_add (self->nets[a].exact, self->nets[a].realized), 0.5);
  GainCheckForm *form;

  out->error = gain_interval_add (out->error, gain_interval_mul (midway, self->nets[b].error));
  if (!self->affine)
    return;

  form = gain_check_pass_scratch (self, net);
  gain_check_form_add (form, 1, &self->exact_forms[a]);
  gain_check_form_add (form, 0.5, &self->error_forms[a]);
  gain_check_form_add_product (&self->error_forms[net], form, midway, &self->error_forms[b],
                               self->nets[b].error);
}

/* x² = 2·m·x − m² + (x − m)² */
static void
add_square (GainCheckForm *square, const GainCheckForm *form, GainInterval range)
{
  GainInterval middle = gain_interval_point (gain_interval_middle (range));
  GainInterval rest = gain_interval_square (gain_interval_sub (range, middle));

  gain_check_form_add (square, 2 * middle.low, form);
  gain_check_form_add_interval (square, gain_interval_sub (rest, gain_interval_square (middle)));
}

void
gain_check_enclose_product (GainCheckPass *self, guint net)
{
  guint a = operand (self, net, 0);
  guint b = operand (self, net, 1);
  const GainCheckNet *left = &self->nets[a];
  const GainCheckNet *right = &self->nets[b];
  GainCheckNet *out = &self->nets[net];

  if (a == b)
    {
      out->exact = gain_interval_square (left->exact);
      out->realized = gain_interval_square (left->realized);
      if (self->affine)
        add_square (&self->exact_forms[net], &self->exact_forms[a], left->exact);
    }
  else
    {
      out->exact = gain_interval_mul (left->exact, right->exact);
      out->realized = gain_interval_mul (left->realized, right->realized);
      if (self->affine)
        gain_check_form_add_product (&self->exact_forms[net], &self->exact_forms[a], left->exact,
                                     &self->exact_forms[b], right->exact);
    }

  out->error = gain_interval_point (0);
  add_cross_term (self, net, a, b);
  add_cross_term (self, net, b, a);
  add_own_error (self, net);
}

static GainInterval
reciprocal (GainInterval range)
{
  return gain_interval_div (gain_interval_point (1), range);
}

/* x = q + (x_a − q·x_b) / x_b, for any q. */
static void
form_quotient (GainCheckPass *self, guint net, guint a, guint b)
{
  double guess = gain_interval_middle (self->nets[net].exact);
  GainCheckForm *rest = gain_check_pass_scratch (self, net);

  gain_check_form_add (rest, 1, &self->exact_forms[a]);
  gain_check_form_add (rest, -guess, &self->exact_forms[b]);
  gain_check_form_add_interval (&self->exact_forms[net], gain_interval_point (guess));
  gain_check_form_add_scaled (&self->exact_forms[net], reciprocal (self->nets[b].exact), rest,
                              gain_check_form_range (rest));

  /* D is about to use X's new symbol, whose meaning must not change after that. */
  gain_check_pass_finish_exact (self, net);
}

/* d = (d_a − x·d_b) / y_b */
void
gain_check_enclose_quotient (GainCheckPass *self, guint net)
{
  guint a = operand (self, net, 0);
  guint b = operand (self, net, 1);
  const GainCheckNet *dividend = &self->nets[a];
  const GainCheckNet *divisor = &self->nets[b];
  GainCheckNet *out = &self->nets[net];
  GainInterval miss;

  out->exact = gain_interval_div (dividend->exact, divisor->exact);
  out->realized = gain_interval_div (dividend->realized, divisor->realized);
  if (self->affine)
    form_quotient (self, net, a, b);

  miss = gain_interval_sub (gain_interval_mul (out->exact, divisor->error), dividend->error);
  if (self->affine)
    {
      GainCheckForm *form = gain_check_pass_scratch (self, net);

      gain_check_form_add_product (form, &self->exact_forms[net], out->exact, &self->error_forms[b],
                                   divisor->error);
      gain_check_form_add (form, -1, &self->error_forms[a]);
      miss = gain_check_cut (miss, gain_check_form_range (form));
      gain_check_form_add_scaled (&self->error_forms[net],
                                  gain_interval_negate (reciprocal (divisor->realized)), form, miss);
    }
  out->error = gain_interval_negate (gain_interval_div (miss, divisor->realized));
  add_own_error (self, net);
}

/* Of a range that is not below zero, and may reach it. */
static GainInterval
positive_reciprocal (GainInterval range)
{
  if (range.low > 0)
    return reciprocal (range);
  return (GainInterval){ range.high > 0 ? reciprocal (gain_interval_point (range.high)).low : 0, INFINITY };
}

typedef struct
{
  GainInterval (*image) (GainInterval range);
  /* Encloses (f(q) − f(p)) / (q − p), for p in @from and q in @to. */
  GainInterval (*slope) (GainInterval from, GainInterval to);
} Function;

static GainInterval
sqrt_slope (GainInterval from, GainInterval to)
{
  GainInterval chord =
      positive_reciprocal (gain_interval_add (gain_interval_sqrt (from), gain_interval_sqrt (to)));

  /* The cell is flat below zero. */
  if (gain_interval_hull (from, to).low < 0)
    chord.low = 0;
  return chord;
}

static GainInterval
exp_slope (GainInterval from, GainInterval to)
{
  return gain_interval_exp (gain_interval_hull (from, to));
}

static GainInterval
log_slope (GainInterval from, GainInterval to)
{
  return reciprocal (gain_interval_hull (from, to));
}

static GainInterval
tanh_slope (GainInterval from, GainInterval to)
{
  return gain_interval_sub (gain_interval_point (1),
                            gain_interval_square (gain_interval_tanh (gain_interval_hull (from, to))));
}

static Function
function_of (GainCellKind kind)
{
  switch (kind)
    {
    case GAIN_CELL_SQRT:
      return (Function){ gain_interval_sqrt, sqrt_slope };
    case GAIN_CELL_EXP:
      return (Function){ gain_interval_exp, exp_slope };
    case GAIN_CELL_LOG:
      return (Function){ gain_interval_log, log_slope };
    case GAIN_CELL_TANH:
      return (Function){ gain_interval_tanh, tanh_slope };
    case GAIN_CELL_INPUT:
    case GAIN_CELL_CONST:
    case GAIN_CELL_SUM:
    case GAIN_CELL_GAIN:
    case GAIN_CELL_MUL:
    case GAIN_CELL_DIV:
    case GAIN_CELL_SELECT:
    case GAIN_CELL_INTEGRATE:
      break;
    }
  g_assert_not_reached ();
}

/* f(x) = f(m) + s·(x − m), for a slope s. */
static void
form_function (GainCheckPass *self, guint net, Function function, guint a)
{
  GainInterval range = self->nets[a].exact;
  GainInterval middle = gain_interval_point (gain_interval_middle (range));
  GainCheckForm *from_middle = gain_check_pass_scratch (self, net);

  gain_check_form_add (from_middle, 1, &self->exact_forms[a]);
  gain_check_form_add_interval (from_middle, gain_interval_negate (middle));
  gain_check_form_add_interval (&self->exact_forms[net], function.image (middle));
  gain_check_form_add_scaled (&self->exact_forms[net], function.slope (range, range), from_middle,
                              gain_interval_sub (range, middle));
}

void
gain_check_enclose_function (GainCheckPass *self, guint net)
{
  GainCellKind kind = self->program->circuit->nets[net].kind;
  Function function = function_of (kind);
  guint a = operand (self, net, 0);
  const GainCheckNet *in = &self->nets[a];
  GainCheckNet *out = &self->nets[net];
  GainInterval chord = function.slope (in->exact, in->realized);

  out->exact = function.image (in->exact);
  out->realized = function.image (in->realized);
  out->error = gain_interval_mul (chord, in->error);
  if (kind == GAIN_CELL_SQRT)
    {
      /* |√p − √q| ≤ √|p − q|, which holds where the slope is not finite. */
      GainInterval most = { -gain_interval_sqrt (gain_interval_negate (in->error)).high,
                            gain_interval_sqrt (in->error).high };

      out->error = gain_check_cut (most, out->error);
    }

  if (self->affine)
    {
      form_function (self, net, function, a);
      gain_check_form_add_scaled (&self->error_forms[net], chord, &self->error_forms[a], in->error);
    }
  add_own_error (self, net);
}
