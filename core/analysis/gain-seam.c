#include "analysis/gain-seam-private.h"

/* A multiple of one net, in the formula and in the fabric. */
typedef struct
{
  guint net;
  GainInterval ideal;
  GainInterval realized;
} Part;

bool
gain_is_multiple_of (const GainNetlist *circuit, guint branch, guint test)
{
  const GainNet *cell = &circuit->nets[branch];

  return gain_cell_is_linear (cell->kind) && cell->n_operands == 1 && circuit->operands[cell->first] == test;
}

double
gain_linear_own_error (const GainEnclosure *enclosure, guint net)
{
  const GainNet *cell = &enclosure->circuit->nets[net];
  const GainTarget *target = enclosure->program->target;
  double rounding = (cell->n_operands + 2) * 8 * DBL_EPSILON;
  double size = 0;

  for (guint slot = cell->first; slot < cell->first + cell->n_operands; slot++)
    size += gain_mul_up (fabs (enclosure->weights[slot]),
                         gain_interval_peak (enclosure->nets[enclosure->circuit->operands[slot]].realized));
  return (target->added_volts * enclosure->volt[net] + (target->gain_error + rounding) * size)
         * (1 + rounding);
}

static void
add_part (GainSeam *seam, const GainEnclosure *enclosure, Part part)
{
  const GainEnclosed *net = &enclosure->nets[part.net];

  seam->exact_gap = gain_interval_add (seam->exact_gap, gain_interval_mul (part.ideal, net->exact));
  seam->realized_gap =
      gain_interval_add (seam->realized_gap, gain_interval_mul (part.realized, net->realized));
}

/* Adds @part to the one of @parts on its net, or else to the gap. */
static void
collect (GainSeam *seam, const GainEnclosure *enclosure, Part *parts, guint n_parts, Part part)
{
  for (Part *same = parts; same < parts + n_parts; same++)
    if (same->net == part.net)
      {
        same->ideal = gain_interval_add (same->ideal, part.ideal);
        same->realized = gain_interval_add (same->realized, part.realized);
        return;
      }
  add_part (seam, enclosure, part);
}

static Part
part_of_term (const GainEnclosure *enclosure, guint slot, double factor)
{
  return (Part){ enclosure->circuit->operands[slot],
                 gain_interval_scale (gain_interval_point (enclosure->circuit->weights[slot]), factor),
                 gain_interval_scale (gain_interval_point (enclosure->weights[slot]), factor) };
}

static Part
whole_net (guint net, double factor)
{
  return (Part){ net, gain_interval_point (factor), gain_interval_point (factor) };
}

/* abs and relu: a branch is a multiple of the test. */
static bool
relate_to_test (GainSeam *seam, const GainEnclosure *enclosure, guint test, const Part branches[2])
{
  const GainNetlist *circuit = enclosure->circuit;
  Part sum = whole_net (test, 0);
  bool related = false;

  for (const Part *branch = branches; branch < branches + 2; branch++)
    related |= branch->net == test || gain_is_multiple_of (circuit, branch->net, test);
  if (!related)
    return false;

  for (const Part *branch = branches; branch < branches + 2; branch++)
    if (gain_is_multiple_of (circuit, branch->net, test))
      {
        collect (seam, enclosure, &sum, 1,
                 part_of_term (enclosure, circuit->nets[branch->net].first, branch->ideal.low));
        seam->realized_gap =
            gain_interval_widen (seam->realized_gap, gain_linear_own_error (enclosure, branch->net));
      }
    else
      collect (seam, enclosure, &sum, 1, *branch);

  seam->slope = isfinite (sum.ideal.low) ? sum.ideal.low : 0;
  collect (seam, enclosure, &sum, 1, whole_net (test, -seam->slope));
  add_part (seam, enclosure, sum);
  return true;
}

/* min and max: the test is a sum over the branches. */
static void
relate_to_terms (GainSeam *seam, const GainEnclosure *enclosure, guint test, Part branches[2])
{
  const GainNetlist *circuit = enclosure->circuit;
  const GainNet *cell = &circuit->nets[test];
  guint end = gain_cell_is_linear (cell->kind) ? cell->first + cell->n_operands : cell->first;

  for (const Part *branch = branches; branch < branches + 2; branch++)
    for (guint slot = cell->first; slot < end && seam->slope == 0; slot++)
      if (circuit->operands[slot] == branch->net && isfinite (1 / circuit->weights[slot]))
        seam->slope = branch->ideal.low / circuit->weights[slot];

  if (seam->slope != 0)
    {
      for (guint slot = cell->first; slot < end; slot++)
        collect (seam, enclosure, branches, 2, part_of_term (enclosure, slot, -seam->slope));
      seam->realized_gap = gain_interval_widen (
          seam->realized_gap, gain_mul_up (fabs (seam->slope), gain_linear_own_error (enclosure, test)));
    }
  add_part (seam, enclosure, branches[0]);
  add_part (seam, enclosure, branches[1]);
}

GainSeam
gain_seam_from_wiring (const GainEnclosure *enclosure, guint select)
{
  const guint *from = enclosure->circuit->operands + enclosure->circuit->nets[select].first;
  Part branches[] = { whole_net (from[GAIN_SELECT_NEGATIVE], 1),
                      whole_net (from[GAIN_SELECT_OTHERWISE], -1) };
  GainSeam seam = { 0 };

  if (!relate_to_test (&seam, enclosure, from[GAIN_SELECT_TEST], branches))
    relate_to_terms (&seam, enclosure, from[GAIN_SELECT_TEST], branches);
  return seam;
}
