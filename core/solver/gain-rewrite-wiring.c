/* Moves that merge linear cells, or insert gains. */
#include "solver/gain-rewrite-moves-private.h"

/* A merge copies terms, so a long chain would take quadratic time without a limit. */
#define MAX_MERGED_TERMS 64
#define MAX_STAGES 24

/* The analysis knows min, max and relu by their wiring, so a select's operands stay as they are. */
static bool
can_dissolve (const GainSketchNet *net)
{
  return gain_cell_is_linear (net->net.kind) && !net->net.pinned && !net->feeds_select
         && (net->terms->len == 1 || (!net->feeds_nonlinear && !net->feeds_output));
}

static void
accumulate (GArray *terms, guint from, double weight)
{
  GainSketchTerm term = { from, weight };

  for (guint k = 0; k < terms->len; k++)
    if (g_array_index (terms, GainSketchTerm, k).from == from)
      {
        g_array_index (terms, GainSketchTerm, k).weight += weight;
        return;
      }
  g_array_append_val (terms, term);
}

static bool
merge_into (GainSketch *sketch, GainSketchNet *cell)
{
  guint limit = gain_sketch_can_add (sketch) ? (guint) MIN (sketch->target->fan_in, MAX_MERGED_TERMS) : 1;
  g_autoptr (GArray) before = g_steal_pointer (&cell->terms);
  bool merged = false;

  cell->terms = g_array_new (FALSE, FALSE, sizeof (GainSketchTerm));
  for (guint k = 0; k < before->len; k++)
    {
      GainSketchTerm term = g_array_index (before, GainSketchTerm, k);
      const GainSketchNet *operand = gain_sketch_net (sketch, term.from);
      guint n_others = cell->terms->len + before->len - k - 1;

      if (!can_dissolve (operand) || n_others + operand->terms->len > limit)
        {
          accumulate (cell->terms, term.from, term.weight);
          continue;
        }
      for (guint j = 0; j < operand->terms->len; j++)
        accumulate (cell->terms, gain_sketch_term (operand, j)->from,
                    gain_sketch_scale_number (cell, gain_sketch_term (operand, j)->weight, term.weight));
      merged = true;
    }
  return merged || cell->terms->len < before->len;
}

bool
gain_move_merge (GainSketch *sketch, GainSite site)
{
  bool moved = false;

  for (guint i = site.first; i < site.end; i++)
    {
      GainSketchNet *cell = gain_sketch_net (sketch, i);

      if (gain_cell_is_linear (cell->net.kind) && cell->terms->len <= MAX_MERGED_TERMS)
        moved |= merge_into (sketch, cell);
    }
  return moved;
}

/* The largest physical weight that a linear cell asks for; 0 for any other net. */
static double
largest_weight (const GainSketch *sketch, guint net)
{
  const int *scale_log2 = sketch->guide->schedule->program->scale_log2;
  const GainSketchNet *cell = gain_sketch_net (sketch, net);
  double largest = 0;

  for (guint k = 0; gain_cell_is_linear (cell->net.kind) && k < cell->terms->len; k++)
    {
      const GainSketchTerm *term = gain_sketch_term (cell, k);

      largest = gain_max (ldexp (fabs (term->weight), scale_log2[net] - scale_log2[term->from]), largest);
    }
  return largest;
}

/* The cell's terms go to a new one, which is smaller by the fabric's largest weight. That has an exact code.
 */
static void
add_stage (GainSketch *sketch, guint net)
{
  double gain = sketch->target->weight_max;
  GainSketchNet *cell = gain_sketch_net (sketch, net);
  GainOrigin origin = { cell->origin.net, cell->origin.factor / gain, cell->origin.shift / gain };
  guint stage = gain_sketch_add_linear (sketch, origin, "stage");

  for (guint k = 0; k < cell->terms->len; k++)
    gain_sketch_add_term (sketch, stage, gain_sketch_term (cell, k)->from,
                          gain_sketch_scale_number (cell, gain_sketch_term (cell, k)->weight, 1 / gain));
  g_array_set_size (cell->terms, 0);
  gain_sketch_add_term (sketch, net, stage, gain);
}

bool
gain_move_stage (GainSketch *sketch, GainSite site)
{
  double gain = sketch->target->weight_max;
  guint before = sketch->nets->len;

  for (guint i = site.first; gain > 1 && i < site.end; i++)
    {
      double n_stages = ceil (log (largest_weight (sketch, i)) / log (gain)) - 1;

      if (!(n_stages >= 1 && n_stages <= MAX_STAGES) || !gain_sketch_has_room (sketch, (guint) n_stages))
        continue;
      for (guint k = 0; k < (guint) n_stages; k++)
        add_stage (sketch, k == 0 ? i : sketch->nets->len - 1);
    }
  return sketch->nets->len > before;
}

bool
gain_move_boost (GainSketch *sketch, GainSite site)
{
  const GainTarget *target = sketch->target;
  guint before = sketch->nets->len;

  for (guint i = site.first; target->weight_max > 1 && i < site.end; i++)
    {
      double volts =
          ldexp (gain_interval_peak (site.ranges[i]), sketch->guide->schedule->program->scale_log2[i]);

      if (2 * largest_weight (sketch, i) > target->weight_max && 2 * volts < target->half_span_volts
          && gain_sketch_has_room (sketch, 1))
        add_stage (sketch, i);
    }
  return sketch->nets->len > before;
}

static guint
add_buffer (GainSketch *sketch, guint net)
{
  guint buffer = gain_sketch_add_linear (sketch, gain_sketch_net (sketch, net)->origin, "gain");

  gain_sketch_add_term (sketch, buffer, net, 1);
  return buffer;
}

/* Then its exponent is its reader's to choose, and a gain after it would add nothing. */
static bool
is_free_for_one (const GainSketchNet *net)
{
  return (gain_cell_is_linear (net->net.kind) || net->net.kind == GAIN_CELL_CONST) && !net->net.pinned
         && net->n_readers + net->feeds_output <= 1;
}

/* An output's zero point is counted in steps at its net's pin, so it must go on reading that net. */
static bool
is_centered_output (const GainSketchNet *net)
{
  return net->feeds_output && net->origin.shift != 0;
}

bool
gain_move_buffer_net (GainSketch *sketch, GainSite site)
{
  guint before = sketch->nets->len;

  for (guint i = site.first; i < site.end && gain_sketch_has_room (sketch, 1); i++)
    {
      GainSketchNet *net = gain_sketch_net (sketch, i);
      bool tied =
          net->net.pinned || !(gain_cell_is_linear (net->net.kind) || net->net.kind == GAIN_CELL_CONST);

      if (tied && net->feeds_nonlinear && !is_centered_output (net))
        net->stand_in = add_buffer (sketch, i);
    }
  return sketch->nets->len > before;
}

bool
gain_move_buffer_operands (GainSketch *sketch, GainSite site)
{
  guint before = sketch->nets->len;

  for (guint i = site.first; i < site.end && gain_sketch_has_room (sketch, 2); i++)
    {
      const GainSketchNet *cell = gain_sketch_net (sketch, i);
      guint first = cell->net.kind == GAIN_CELL_SELECT ? GAIN_SELECT_NEGATIVE : 0;
      guint last_read = GAIN_NO_NET;

      for (guint k = first; !gain_cell_is_linear (cell->net.kind) && k < cell->terms->len; k++)
        {
          GainSketchTerm *term = gain_sketch_term (cell, k);
          const GainSketchNet *operand = gain_sketch_net (sketch, term->from);
          bool is_zero = operand->net.kind == GAIN_CELL_CONST && operand->net.range.low == 0;

          if (is_zero || is_free_for_one (operand))
            continue;
          /* A square stays a square. */
          if (term->from != last_read)
            add_buffer (sketch, term->from);
          last_read = term->from;
          term->from = sketch->nets->len - 1;
        }
    }
  return sketch->nets->len > before;
}

bool
gain_move_buffer_output (GainSketch *sketch, GainSite site)
{
  guint before = sketch->nets->len;

  for (guint o = 0; o < sketch->source->n_outputs && gain_sketch_has_room (sketch, 1); o++)
    {
      guint index = sketch->outputs[o];
      const GainSketchNet *net = gain_sketch_net (sketch, index);

      if (index >= site.first && index < site.end && !is_free_for_one (net) && !is_centered_output (net))
        sketch->outputs[o] = add_buffer (sketch, index);
    }
  return sketch->nets->len > before;
}

bool
gain_move_bypass (GainSketch *sketch, GainSite site)
{
  bool moved = false;

  for (guint i = site.first; i < site.end; i++)
    {
      GainSketchNet *cell = gain_sketch_net (sketch, i);

      if (!gain_cell_is_linear (cell->net.kind) || cell->net.pinned || cell->terms->len != 1
          || gain_sketch_term (cell, 0)->weight != 1 || (cell->n_readers == 0 && !cell->feeds_output))
        continue;

      guint from = gain_sketch_term (cell, 0)->from;
      GainOrigin origin = gain_sketch_net (sketch, from)->origin;

      /* Its readers must still find the source's net that they stand for. */
      if (origin.net == cell->origin.net && origin.factor == cell->origin.factor
          && origin.shift == cell->origin.shift)
        {
          cell->stand_in = from;
          moved = true;
        }
    }
  return moved;
}
