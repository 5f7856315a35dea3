/* Moves that change what the weights have to be. */
#include "solver/gain-rewrite-moves-private.h"

/* The share of the rails that a net is scaled to. The rest is for its errors, and the slack of its proof. */
#define FILL 0.95
/* A coarse code is a multiple of this, so it stays exact if the solver moves an exponent by a step or two. */
#define COARSE_CODES 4
/* But what is left over must fit the fine cell. Past this sum of coarse steps it could hardly be attenuated.
 */
#define MAX_COARSE_STEPS 0.5

static bool
is_zero (const GainNet *net)
{
  return net->kind == GAIN_CELL_CONST && net->range.low == 0;
}

static bool
has_two_branches (const GainNetlist *circuit, const GainNet *net)
{
  return net->kind == GAIN_CELL_SELECT
         && !is_zero (&circuit->nets[gain_net_operand (circuit, net, GAIN_SELECT_NEGATIVE)])
         && !is_zero (&circuit->nets[gain_net_operand (circuit, net, GAIN_SELECT_OTHERWISE)]);
}

/* The nets that must carry just what they do now, and those that would pass a factor on to one. */
static bool *
find_fixed (const GainSketch *sketch)
{
  const GainNetlist *circuit = sketch->guide->circuit;
  bool *fixed = g_new0 (bool, circuit->n_nets);

  for (guint i = circuit->n_nets; i-- > 0;)
    {
      const GainNet *net = &circuit->nets[i];
      guint first = net->kind == GAIN_CELL_SELECT ? GAIN_SELECT_NEGATIVE : 0;

      fixed[i] |= net->pinned || gain_sketch_net (sketch, i)->feeds_output
                  || gain_cell_info (net->kind)->keeps_scale || has_two_branches (circuit, net);
      for (guint k = first; fixed[i] && !gain_cell_is_linear (net->kind) && k < net->n_operands; k++)
        fixed[gain_net_operand (circuit, net, k)] = true;
    }
  return fixed;
}

/* As far up as the rails and the largest weight allow. */
static double
filling_factor (const GainSketch *sketch, guint index, GainInterval range, const double *factors)
{
  const int *scale_log2 = sketch->guide->schedule->program->scale_log2;
  const GainSketchNet *cell = gain_sketch_net (sketch, index);
  double volts = ldexp (gain_interval_peak (range), scale_log2[index]);
  double factor = FILL * sketch->target->half_span_volts / volts;

  for (guint k = 0; k < cell->terms->len; k++)
    {
      const GainSketchTerm *term = gain_sketch_term (cell, k);
      double physical = ldexp (fabs (term->weight), scale_log2[index] - scale_log2[term->from]);

      factor = gain_min (sketch->target->weight_max * factors[term->from] / physical, factor);
    }
  return volts > 0 && isnormal (factor) ? factor : 1;
}

/* The nearest value to a constant's whose code is a multiple of @codes, and neither zero nor too large. */
static double
snap_const (const GainSketch *sketch, guint index, int codes)
{
  const GainTarget *target = sketch->target;
  double value = gain_sketch_net (sketch, index)->net.range.low;
  double step = ldexp (codes * target->dac_step_volts, -sketch->guide->schedule->program->scale_log2[index]);
  double most = gain_max (floor ((ldexp (1, target->dac_bits - 1) - 1) / codes), 1);

  return copysign (CLAMP (round (fabs (value) / step), 1, most) * step, value);
}

static double
following_factor (const GainNetlist *circuit, const GainNet *net, const double *factors)
{
  const guint *from = circuit->operands + net->first;

  if (net->kind == GAIN_CELL_MUL)
    return factors[from[0]] * factors[from[1]];
  if (net->kind == GAIN_CELL_DIV)
    return factors[from[0]] / factors[from[1]];
  if (net->kind == GAIN_CELL_SQRT)
    return sqrt (factors[from[0]]);
  if (net->kind == GAIN_CELL_SELECT)
    return factors[from[is_zero (&circuit->nets[from[GAIN_SELECT_NEGATIVE]]) ? GAIN_SELECT_OTHERWISE
                                                                             : GAIN_SELECT_NEGATIVE]];
  return 1;
}

bool
gain_move_fill (GainSketch *sketch, GainSite site)
{
  const GainNetlist *circuit = sketch->guide->circuit;
  g_autofree bool *fixed = find_fixed (sketch);
  g_autofree double *factors = g_new0 (double, circuit->n_nets);
  bool moved = false;

  for (guint i = 0; i < circuit->n_nets; i++)
    {
      const GainNet *net = &circuit->nets[i];
      bool chosen = !fixed[i] && i >= site.first && i < site.end;

      if (chosen && gain_cell_is_linear (net->kind))
        factors[i] = filling_factor (sketch, i, site.ranges[i], factors);
      else if (chosen && net->kind == GAIN_CELL_CONST && !is_zero (net))
        factors[i] = snap_const (sketch, i, 1) / net->range.low;
      else
        factors[i] = net->n_operands > 0 ? following_factor (circuit, net, factors) : 1;
      if (!isnormal (factors[i]))
        return false;
      moved |= fabs (factors[i] - 1) > (gain_sketch_net (sketch, i)->feeds_nonlinear ? 1e-6 : 0.05);
    }
  gain_sketch_scale (sketch, factors);
  return moved;
}

/* A term, in codes of a weight at the guide's exponents. */
typedef struct
{
  guint from;
  double code_weight; /* the ideal weight that one code stands for */
  double codes;
  double coarse_codes;
  double peak_volts;
} Split;

typedef struct
{
  GainSketch *sketch;
  bool *in_seam;  /* by net */
  guint *on_grid; /* by constant: one near it that has an exact code, or 0 if there is none yet */
  int coarse_codes;
} Refiner;

/* The analysis knows min, max and abs by their wiring: a test that reads a branch, or a branch that reads the
 * test. */
static bool *
find_seams (const GainNetlist *circuit)
{
  bool *in_seam = g_new0 (bool, circuit->n_nets);

  for (const GainNet *net = circuit->nets; net < circuit->nets + circuit->n_nets; net++)
    for (guint k = 0; net->kind == GAIN_CELL_SELECT && k < net->n_operands; k++)
      {
        const guint *from = circuit->operands + net->first;
        const GainNet *cell = &circuit->nets[from[k]];

        for (guint j = 0; cell->n_operands <= 2 && j < cell->n_operands; j++)
          {
            guint read = gain_net_operand (circuit, cell, j);

            in_seam[from[k]] |=
                k == GAIN_SELECT_TEST
                    ? read == from[GAIN_SELECT_NEGATIVE] || read == from[GAIN_SELECT_OTHERWISE]
                    : read == from[GAIN_SELECT_TEST] && cell->n_operands == 1;
          }
      }
  return in_seam;
}

static bool
is_movable_const (const GainSketch *sketch, guint index)
{
  const GainNet *net = &gain_sketch_net (sketch, index)->net;

  return net->kind == GAIN_CELL_CONST && !net->pinned && !is_zero (net);
}

/* A constant is taken to be on the grid, and its weight makes up the difference. */
static Split
split_term (const Refiner *self, guint index, const GainSketchTerm *term)
{
  const GainSketch *sketch = self->sketch;
  const GainSchedule *schedule = sketch->guide->schedule;
  const int *scale_log2 = schedule->program->scale_log2;
  guint n_terms = gain_sketch_net (sketch, index)->terms->len;
  int coarse_codes =
      n_terms * self->coarse_codes * sketch->target->weight_step <= MAX_COARSE_STEPS ? self->coarse_codes : 1;
  int most = sketch->target->max_code / coarse_codes;
  Split split = {
    .from = term->from,
    .code_weight = ldexp (sketch->target->weight_step, scale_log2[term->from] - scale_log2[index]),
    .peak_volts =
        gain_min (gain_interval_peak (schedule->swings[term->from]), sketch->target->half_span_volts),
  };

  split.codes = term->weight / split.code_weight;
  if (is_movable_const (sketch, term->from))
    split.codes *= gain_sketch_net (sketch, term->from)->net.range.low
                   / snap_const (sketch, term->from, self->coarse_codes);
  split.coarse_codes = coarse_codes * CLAMP (round (split.codes / coarse_codes), -most, most);
  return split;
}

static guint
read_on_grid (Refiner *self, guint from)
{
  GainSketch *sketch = self->sketch;

  if (!is_movable_const (sketch, from))
    return from;
  if (self->on_grid[from] == 0)
    self->on_grid[from] = gain_sketch_add_const (sketch, gain_sketch_helper_of (sketch, from), "level",
                                                 snap_const (sketch, from, self->coarse_codes));
  return self->on_grid[from];
}

/* The code that attenuates the fine cell: the least that lets it fit. 0 if the cell has no use for one. */
static double
link_code (const Refiner *self, const Split *splits, guint n_splits)
{
  const GainTarget *target = self->sketch->target;
  double rounding_volts = 0;
  double rest_volts = 0;
  double code = 1;

  for (const Split *split = splits; split < splits + n_splits; split++)
    {
      double rest = fabs (split->codes - split->coarse_codes);

      rounding_volts += fabs (split->codes - round (split->codes)) * target->weight_step * split->peak_volts;
      rest_volts += rest * split->peak_volts;
      code = gain_max (rest / (FILL * target->weight_max), code);
    }
  code = exp2 (ceil (log2 (gain_max (rest_volts / (0.9 * target->half_span_volts), code))));
  return rounding_volts > 1e-12 * target->half_span_volts && code <= target->max_code ? code : 0;
}

static void
refine_cell (Refiner *self, guint index)
{
  GainSketch *sketch = self->sketch;
  GainSketchNet *cell = gain_sketch_net (sketch, index);
  guint n_splits = cell->terms->len;
  g_autofree Split *splits = g_new0 (Split, n_splits);
  guint n_cells = n_splits >= (guint) sketch->target->fan_in ? 2 : 1;

  for (guint k = 0; k < n_splits; k++)
    {
      splits[k] = split_term (self, index, gain_sketch_term (cell, k));
      n_cells += is_movable_const (sketch, splits[k].from) && self->on_grid[splits[k].from] == 0;
    }

  double link = link_code (self, splits, n_splits) * sketch->target->weight_step;

  if (link == 0 || !gain_sketch_has_room (sketch, n_cells))
    return;

  guint fine = gain_sketch_add_linear (sketch, gain_sketch_helper_of (sketch, index), "fine");

  g_array_set_size (cell->terms, 0);
  for (const Split *split = splits; split < splits + n_splits; split++)
    {
      guint from = read_on_grid (self, split->from);

      if (split->coarse_codes != 0)
        gain_sketch_add_term (sketch, index, from, split->coarse_codes * split->code_weight);
      if (split->codes != split->coarse_codes)
        gain_sketch_add_term (sketch, fine, from,
                              (split->codes - split->coarse_codes) * split->code_weight / link);
    }
  gain_sketch_add_term (sketch, index, fine, link);
}

bool
gain_move_refine (GainSketch *sketch, GainSite site)
{
  const GainNetlist *circuit = sketch->guide->circuit;
  g_autofree bool *in_seam = find_seams (circuit);
  g_autofree guint *on_grid = g_new0 (guint, circuit->n_nets);
  bool has_bits = MIN (sketch->target->weight_bits, sketch->target->dac_bits) >= 7;
  Refiner self = { sketch, in_seam, on_grid, has_bits ? COARSE_CODES : 1 };

  for (guint i = site.first; gain_sketch_can_add (sketch) && i < site.end; i++)
    if (gain_cell_is_linear (circuit->nets[i].kind) && !self.in_seam[i])
      refine_cell (&self, i);
  return sketch->nets->len > circuit->n_nets;
}
