#include "analysis/gain-box-private.h"

#include "simulate/gain-evaluate-private.h"

/* A converter divides by its step in doubles, so its edges are this uncertain. */
static double
fuzz (double value)
{
  return 4 * DBL_EPSILON * fabs (value);
}

void
gain_box_init (GainSide *box, const GainProgram *program)
{
  const GainNetlist *circuit = program->circuit;

  for (guint j = 0; j < circuit->n_inputs; j++)
    {
      guint net = circuit->inputs[j];
      GainInterval values = circuit->nets[net].range;

      box[j] = (GainSide){ values, gain_dac_code (program, net, values.low - fuzz (values.low)),
                           gain_dac_code (program, net, values.high + fuzz (values.high)) };
    }
}

bool
gain_side_can_halve (const GainSide *side)
{
  return side->low_code < side->high_code
         || side->values.high - side->values.low > 0x1p-30 * gain_interval_peak (side->values) + GAIN_TINY;
}

void
gain_side_halve (GainSide *side, const GainProgram *program, guint input, bool upper)
{
  guint net = program->circuit->inputs[input];
  GainInterval whole = side->values;
  double edge = gain_interval_middle (whole);
  double overlap = 0;

  if (side->low_code < side->high_code)
    {
      int last = side->low_code + (side->high_code - side->low_code) / 2;

      edge = ldexp ((last + 0.5) * program->target->dac_step_volts, -program->scale_log2[net]);
      overlap = fuzz (edge);
      if (upper)
        side->low_code = last + 1;
      else
        side->high_code = last;
    }

  if (upper)
    side->values.low = CLAMP (edge - overlap, whole.low, whole.high);
  else
    side->values.high = CLAMP (edge + overlap, whole.low, whole.high);
}
