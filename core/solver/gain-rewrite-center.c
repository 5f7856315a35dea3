/* Moves that give a converter a zero point. Its net is pinned, since the zero point is counted in its steps.
 */
#include "solver/gain-rewrite-moves-private.h"

/* Far within an int, and small enough that a double still resolves a tiny part of a step. */
#define MAX_ZERO_POINT 0x1p22

typedef struct
{
  int scale_log2;
  double shift; /* a whole number of steps, in the formula's units; 0 if there is nothing to win */
} Centering;

/* The roundest whole number from @low to @high, which a constant and a weight are likeliest to give exactly.
 */
static double
roundest (double low, double high)
{
  for (int bit = ilogb (MAX_ZERO_POINT); bit > 0; bit--)
    {
      double multiple = ldexp (ceil (ldexp (low, -bit)), bit);

      if (multiple <= high)
        return multiple;
    }
  return ceil (low);
}

/* The largest exponent at which @range fits a converter, if it needs a zero point there. It stays a step from
 * each end, where the top code would clamp. */
static Centering
center (const GainTarget *target, GainInterval range, double step_volts, int most_log2)
{
  double reach = target->half_span_volts / step_volts - 1;
  double width = range.high - range.low;

  if (!isnormal (width))
    return (Centering){ 0 };
  for (int log2 = most_log2; log2 >= target->min_log2; log2--)
    {
      double least = -reach - ldexp (range.low, log2) / step_volts;
      double most = reach - ldexp (range.high, log2) / step_volts;

      if (ldexp (gain_interval_peak (range), log2) <= target->half_span_volts)
        break;
      if (ceil (least) <= most && fabs (least) < MAX_ZERO_POINT)
        {
          double spare = most - least >= 4 ? (most - least) / 4 : 0;

          return (Centering){ log2, ldexp (roundest (least + spare, most - spare) * step_volts, -log2) };
        }
    }
  return (Centering){ 0 };
}

/* Adds @value to a linear cell, together with those constants of its own that nothing else relies on. */
static void
add_constant (GainSketch *sketch, guint index, double value)
{
  GainSketchNet *cell = gain_sketch_net (sketch, index);
  guint n_kept = 0;

  for (guint k = 0; k < cell->terms->len; k++)
    {
      GainSketchTerm term = *gain_sketch_term (cell, k);
      const GainSketchNet *operand = gain_sketch_net (sketch, term.from);

      if (operand->net.kind == GAIN_CELL_CONST && !operand->net.pinned && !operand->feeds_select)
        value += term.weight * operand->net.range.low;
      else
        *gain_sketch_term (cell, n_kept++) = term;
    }
  g_array_set_size (cell->terms, n_kept);
  if (value != 0 || n_kept == 0)
    gain_sketch_add_term (
        sketch, index, gain_sketch_add_const (sketch, gain_sketch_helper_of (sketch, index), "zero", value),
        1);
}

/* Returns a new net that carries @shift more than @index. */
static guint
add_shifted (GainSketch *sketch, guint index, double shift, const char *role)
{
  GainOrigin origin = gain_sketch_net (sketch, index)->origin;
  guint sum = gain_sketch_add_linear (sketch, (GainOrigin){ origin.net, 1, origin.shift + shift }, role);

  gain_sketch_add_term (sketch, sum, index, 1);
  add_constant (sketch, sum, shift);
  return sum;
}

static void
pin (GainSketchNet *net, Centering centering)
{
  net->net.pinned = true;
  net->net.pin_log2 = centering.scale_log2;
  net->origin.shift = centering.shift;
}

/* A linear cell undoes the shift itself, and the others read a sum that does. A select's test reads that too,
 * so that it is still seen to be the difference of the branches. */
static void
undo_shifts (GainSketch *sketch, const double *shifts)
{
  const GainNetlist *circuit = sketch->guide->circuit;
  g_autofree guint *restored = g_new0 (guint, circuit->n_nets);

  for (guint i = 0; i < circuit->n_nets; i++)
    {
      GainSketchNet *net = gain_sketch_net (sketch, i);
      double constant = 0;

      if (shifts[i] != 0 && (net->feeds_nonlinear || net->feeds_output))
        restored[i] = add_shifted (sketch, i, -shifts[i], "value");
      for (guint k = 0; k < net->terms->len; k++)
        {
          GainSketchTerm *term = gain_sketch_term (net, k);

          if (shifts[term->from] == 0)
            continue;
          if (gain_cell_is_linear (net->net.kind) && !gain_sketch_net (sketch, term->from)->feeds_select)
            constant -= term->weight * shifts[term->from];
          else
            term->from = restored[term->from];
        }
      if (constant != 0)
        add_constant (sketch, i, constant);
    }
  for (guint o = 0; o < circuit->n_outputs; o++)
    if (shifts[sketch->outputs[o]] != 0)
      sketch->outputs[o] = restored[sketch->outputs[o]];
}

static bool
center_inputs (GainSketch *sketch, GainSite site, bool summed_only)
{
  const GainTarget *target = sketch->target;
  g_autofree double *shifts = g_new0 (double, sketch->guide->circuit->n_nets);
  bool moved = false;

  for (guint i = site.first; gain_sketch_can_add (sketch) && i < site.end; i++)
    {
      GainSketchNet *net = gain_sketch_net (sketch, i);
      GainInterval range = net->net.range;

      if (net->net.kind != GAIN_CELL_INPUT || net->net.pinned
          || (summed_only && (net->feeds_nonlinear || net->feeds_output)))
        continue;

      Centering centering = center (target, range, target->dac_step_volts, target->max_log2);

      if (centering.shift == 0)
        continue;
      /* The DAC rounds before it adds the zero point. A little more range takes in a tie at either end. */
      net->net.range = gain_interval_widen (gain_interval_add (range, gain_interval_point (centering.shift)),
                                            8 * DBL_EPSILON * gain_interval_peak (range));
      pin (net, centering);
      shifts[i] = centering.shift;
      moved = true;
    }
  undo_shifts (sketch, shifts);
  return moved;
}

bool
gain_move_center_summed_input (GainSketch *sketch, GainSite site)
{
  return center_inputs (sketch, site, true);
}

bool
gain_move_center_input (GainSketch *sketch, GainSite site)
{
  return center_inputs (sketch, site, false);
}

/* The largest exponent that a linear cell's weights allow. Its constants are about to change. */
static int
highest_exponent (const GainSketch *sketch, const GainSketchNet *cell)
{
  const int *scale_log2 = sketch->guide->schedule->program->scale_log2;
  double highest = sketch->target->max_log2;

  for (guint k = 0; k < cell->terms->len; k++)
    {
      const GainSketchTerm *term = gain_sketch_term (cell, k);

      if (gain_sketch_net (sketch, term->from)->net.kind != GAIN_CELL_CONST)
        highest = gain_min (
            scale_log2[term->from] + log2 (1.01 * sketch->target->weight_max / fabs (term->weight)), highest);
    }
  return (int) floor (gain_max (highest, -GAIN_MAX_LOG2 - 1));
}

/* Returns the net for the outputs of @index to read. */
static guint
center_output (GainSketch *sketch, guint index, GainInterval range)
{
  const GainTarget *target = sketch->target;
  GainSketchNet *net = gain_sketch_net (sketch, index);
  bool in_place = gain_cell_is_linear (net->net.kind) && net->n_readers == 0;
  int after_one_more =
      sketch->guide->schedule->program->scale_log2[index] + ilogb (1.01 * target->weight_max);
  int most_log2 = in_place ? highest_exponent (sketch, net) : MIN (after_one_more, target->max_log2);
  Centering centering = center (target, range, target->adc_step_volts, most_log2);

  if (centering.shift == 0 || !gain_sketch_has_room (sketch, 2))
    return index;
  if (in_place)
    add_constant (sketch, index, centering.shift);
  else
    index = add_shifted (sketch, index, centering.shift, "centered");
  pin (gain_sketch_net (sketch, index), centering);
  return index;
}

static bool
center_outputs (GainSketch *sketch, GainSite site, bool proven)
{
  const GainSchedule *schedule = sketch->guide->schedule;
  bool moved = false;

  for (guint o = 0; gain_sketch_can_add (sketch) && o < sketch->source->n_outputs; o++)
    {
      guint net = sketch->outputs[o];
      GainInterval swing = gain_interval_scale (schedule->swings[net],
                                                gain_power_of_two (-schedule->program->scale_log2[net]));
      GainInterval range = proven ? swing : site.ranges[net];
      double width = range.high - range.low;
      /* A larger error than this is the guide's, and will be refined away. */
      double room = 0.01 * width + (proven ? 0 : gain_min (schedule->budgets[o].found, 0.05 * width));
      bool was_pinned = gain_sketch_net (sketch, net)->net.pinned;

      if (net < site.first || net >= site.end || was_pinned || !gain_interval_is_finite (range))
        continue;
      sketch->outputs[o] = center_output (sketch, net, gain_interval_widen (range, room));
      moved |= gain_sketch_net (sketch, sketch->outputs[o])->net.pinned;
    }
  return moved;
}

bool
gain_move_center_output (GainSketch *sketch, GainSite site)
{
  return center_outputs (sketch, site, false);
}

bool
gain_move_center_proven_output (GainSketch *sketch, GainSite site)
{
  return center_outputs (sketch, site, true);
}
