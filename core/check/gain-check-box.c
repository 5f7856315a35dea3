#include "check/gain-check-box-private.h"

/* Of an input's range: below this share, rounding hides what a halving would show. */
#define NARROWEST 0x1p-44

int
gain_check_code (double volts, double step_volts, int bits, int zero_point)
{
  double half = ldexp (1, bits - 1);

  return (int) fmin (fmax (round (volts / step_volts) + zero_point, -half), half - 1);
}

double
gain_check_input_shift (const GainProgram *program, guint net)
{
  return ldexp (program->level_codes[net] * program->target->dac_step_volts, -program->scale_log2[net]);
}

GainCheckSide *
gain_check_box_new (const GainProgram *program)
{
  const GainNetlist *circuit = program->circuit;
  const GainTarget *target = program->target;
  GainCheckSide *box = g_new (GainCheckSide, circuit->n_inputs);

  for (guint k = 0; k < circuit->n_inputs; k++)
    {
      GainInterval range = circuit->nets[circuit->inputs[k]].range;
      int scale_log2 = program->scale_log2[circuit->inputs[k]];
      int zero_point = program->level_codes[circuit->inputs[k]];

      box[k] = (GainCheckSide){
        .values = range,
        .low_code = gain_check_code (ldexp (range.low, scale_log2), target->dac_step_volts, target->dac_bits,
                                     zero_point),
        .high_code = gain_check_code (ldexp (range.high, scale_log2), target->dac_step_volts,
                                      target->dac_bits, zero_point),
      };
    }
  return box;
}

GainCheckSide
gain_check_side_halve (GainCheckSide side, const GainProgram *program, guint input, bool upper)
{
  double edge = gain_interval_middle (side.values);
  double overlap = 0;

  if (side.low_code < side.high_code)
    {
      int last_code = side.low_code + (side.high_code - side.low_code) / 2;
      guint net = program->circuit->inputs[input];

      edge = ldexp ((last_code + 0.5 - program->level_codes[net]) * program->target->dac_step_volts,
                    -program->scale_log2[net]);
      overlap = 4 * DBL_EPSILON * fabs (edge);
      if (upper)
        side.low_code = last_code + 1;
      else
        side.high_code = last_code;
    }

  if (upper)
    side.values.low = CLAMP (edge - overlap, side.values.low, side.values.high);
  else
    side.values.high = CLAMP (edge + overlap, side.values.low, side.values.high);
  return side;
}

/* How much of its range an input still spans. One with several codes can always be halved. */
static double
share_left (GainCheckSide side, GainInterval range)
{
  double radius = gain_interval_radius (side.values);

  if (side.low_code < side.high_code)
    return 1 + radius / gain_interval_radius (range);
  if (radius <= NARROWEST * gain_interval_peak (range))
    return 0;
  return radius / gain_interval_radius (range);
}

guint
gain_check_box_choose_input (const GainCheckSide *box, const GainProgram *program, guint net)
{
  const GainNetlist *circuit = program->circuit;
  g_autofree bool *feeds = g_new0 (bool, (gsize) net + 1);
  guint chosen = GAIN_NO_NET;
  double largest = 0;

  feeds[net] = true;
  for (guint i = net + 1; i-- > 0;)
    {
      const GainNet *cell = &circuit->nets[i];
      double share;

      if (!feeds[i])
        continue;
      for (guint k = 0; k < cell->n_operands; k++)
        feeds[gain_net_operand (circuit, cell, k)] = true;

      share = cell->kind == GAIN_CELL_INPUT ? share_left (box[cell->input], cell->range) : 0;
      if (share > largest)
        {
          largest = share;
          chosen = cell->input;
        }
    }
  return chosen;
}
