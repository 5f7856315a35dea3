/* A box of inputs is an array of sides, by input. It holds the inputs whose value and code both lie in it. */
#pragma once

#include "model/gain-program-private.h"

typedef struct
{
  GainInterval values; /* the source's, without a zero point's shift */
  int low_code;        /* the DAC's, with the zero point */
  int high_code;
} GainCheckSide;

/* The code that a converter gives for @volts. */
int gain_check_code (double volts, double step_volts, int bits, int zero_point);
/* What the zero point of the input @net adds to its value. */
double gain_check_input_shift (const GainProgram *program, guint net);

GainCheckSide *gain_check_box_new (const GainProgram *program);
/* The two halves cover @side. */
GainCheckSide gain_check_side_halve (GainCheckSide side, const GainProgram *program, guint input, bool upper);
/* The input of @net that @box has narrowed least, or GAIN_NO_NET if halving can tell no more. */
guint gain_check_box_choose_input (const GainCheckSide *box, const GainProgram *program, guint net);
